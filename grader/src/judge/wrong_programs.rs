//! The wrong programs that a student's tests are to catch: the instructor's known mistakes, or else a
//! few changes to the model that the problem's own cases prove wrong.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::cases::run_cases;
use super::setup::Setup;
use crate::edits::candidates::usual_slips;
use crate::edits::code::Code;
use crate::language::{Program, Slip, apply_edits};
use crate::model::{Case, Verdict};
use crate::run::BuildKind;
use crate::sandbox::End;

const MOST_CHOSEN: usize = 6;
const MOST_TRIED: usize = 30;

pub struct WrongProgram {
    pub program: Program,
    /// The kind of its mistake, to follow "Its mistake is".
    pub mistake: String,
    /// The function that it is in, if that is known.
    pub function: Option<String>,
    pub hint: Option<String>,
}

/// `cases` are those that the model passes. The choice is the same on every run.
pub fn wrong_programs(setup: &Setup, cases: &[Case]) -> Result<Vec<WrongProgram>> {
    let problem = setup.problem;
    let known = problem.mistakes.iter().flat_map(|mistake| {
        mistake.variants.iter().map(|variant| WrongProgram {
            program: variant.program.clone(),
            mistake: format!("`{}`", mistake.id),
            function: None,
            hint: Some(mistake.hint.clone()),
        })
    });
    let mut chosen = Vec::from_iter(known);
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    let model = problem
        .model
        .as_ref()
        .context("students' tests need a model")?;
    let mut pending = changes_to(&problem.without_student_tests(model));
    let (mut counts, mut failed_cases) = (HashMap::<String, usize>::new(), Vec::new());
    let mut repeats = Vec::new();
    for _ in 0..MOST_TRIED.min(pending.len()) {
        // The kind, the function and the line that have been tried least come first.
        let tried = |at: &usize| {
            pending[*at]
                .1
                .iter()
                .map(|it| counts.get(it).unwrap_or(&0))
                .sum::<usize>()
        };
        let (wrong, features) = pending.remove((0..pending.len()).min_by_key(tried).unwrap_or(0));
        features
            .into_iter()
            .for_each(|it| *counts.entry(it).or_default() += 1);
        match failures_of(setup, &wrong.program, cases)? {
            // One that fails just as another does is likely to be caught by the same test.
            Some(failed) if failed_cases.contains(&failed) => repeats.push(wrong),
            Some(failed) => {
                failed_cases.push(failed);
                chosen.push(wrong);
            }
            None => {}
        }
        if chosen.len() == MOST_CHOSEN {
            break;
        }
    }
    chosen.extend(repeats.into_iter().take(MOST_CHOSEN - chosen.len()));
    ensure!(
        !chosen.is_empty(),
        "{}: the students' tests have no wrong program to catch. Add a known mistake to {}/mistakes/, \
         or add calls that tell a changed function of the model from the right one",
        problem.place,
        problem.name
    );
    Ok(chosen)
}

/// Each with what makes it like another. Only a function that a test can call is changed.
fn changes_to(model: &Program) -> Vec<(WrongProgram, [String; 3])> {
    let mut all = Vec::new();
    let files = model.files.iter().enumerate();
    for (index, file) in files.filter(|it| model.language.is_source(&it.1.name)) {
        let Some((tree, fixes)) = model
            .language
            .parse([&*file.text])
            .zip(model.language.fixes())
        else {
            continue;
        };
        let code = Code::new(&tree, fixes);
        for change in usual_slips(&code)
            .into_iter()
            .filter(|it| it.is_slip)
            .map(|it| it.change)
        {
            let node = code.node_around(&change.edits[0].range);
            let function = code.function_around(node);
            let name = function.function_name().map(|it| it.text());
            let Some(name) = name.filter(|it| *it != "main" && !code.reads(function)) else {
                continue;
            };
            let mut program = model.clone();
            program.files[index].text = apply_edits(&file.text, &change.edits);
            let mistake = kind_of(change.slip).to_owned();
            let features = [
                mistake.clone(),
                name.to_owned(),
                format!("{index}:{}", node.row()),
            ];
            let function = Some(name.to_owned());
            all.push((
                WrongProgram {
                    program,
                    mistake,
                    function,
                    hint: None,
                },
                features,
            ));
        }
    }
    all
}

fn kind_of(slip: Slip) -> &'static str {
    match slip {
        Slip::WrongComparison => "a wrong comparison, as at a boundary",
        Slip::LoopEndsEarly | Slip::LoopEndsLate | Slip::LastItemLeftOut | Slip::WrongLoop => {
            "a loop that starts or ends in the wrong place"
        }
        Slip::WrongOperator | Slip::IntegerDivision | Slip::WrongBrackets => "a wrong operator",
        Slip::WrongConstant | Slip::OffByOne => "a number that is slightly off",
        Slip::WrongFirstValue => "a wrong starting value",
        Slip::WrongCondition | Slip::MissingCondition | Slip::WrongElse | Slip::MissingElse => {
            "a wrong condition"
        }
        Slip::ExtraStatement | Slip::ExtraOutput | Slip::MissingStatement => {
            "a step or a check left out"
        }
        _ => "a wrong expression",
    }
}

/// The cases that a program fails. `None` if it passes them all, does not build, or may never end.
fn failures_of(setup: &Setup, program: &Program, cases: &[Case]) -> Result<Option<Vec<String>>> {
    let spec = setup.build(program)?;
    let Some(built) = spec.built(&setup.runner, BuildKind::Plain)? else {
        return Ok(None);
    };
    // An endless loop would otherwise take the whole limit on every case.
    for case in cases.iter().filter(|it| it.tests().is_none()) {
        if matches!(setup.run_briefly(built, case, 1.0)?.end, End::Stopped(_)) {
            return Ok(None);
        }
    }
    let results = run_cases(setup, built, Some(program), cases)?;
    let failed = Vec::from_iter(
        results
            .iter()
            .filter(|it| !it.passed() && it.check.wordings.is_empty()),
    );
    let ends = failed
        .iter()
        .all(|it| matches!(it.check.verdict, Verdict::WrongOutput | Verdict::Crashed));
    Ok(
        (ends && !failed.is_empty())
            .then(|| failed.iter().map(|it| it.case.name.clone()).collect()),
    )
}
