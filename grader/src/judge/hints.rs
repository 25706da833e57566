//! Names a student's mistake by finding the edited model that goes wrong in just the same way.

use std::sync::OnceLock;

use anyhow::{Result, bail};

use super::case_result::{CaseResult, judge_run};
use super::setup::Setup;
use crate::builtin::checker_of;
use crate::compare::{Agreement, Checked, Output};
use crate::model::{Hint, Limits, Mistake, Variant};
use crate::run::{Build, BuildSpec, Built, Once, execute};

/// How many hints from cases are shown at once.
const MAX_CASE_HINTS: usize = 3;

/// A case's output, if the program ended in good order, and whether that was right.
type Ending = Option<(Output, bool)>;

/// The model with one mistake put in. It is built and run only as far as some student needs.
pub struct Edited<'a> {
    mistake: &'a Mistake,
    variant: &'a Variant,
    spec: Once<BuildSpec>,
    runs: OnceLock<Vec<Once<Ending>>>,
}

impl<'a> Edited<'a> {
    pub fn all(mistakes: &'a [Mistake]) -> Vec<Self> {
        let edited = |mistake, variant| Self {
            mistake,
            variant,
            spec: Once::default(),
            runs: OnceLock::new(),
        };
        mistakes
            .iter()
            .flat_map(|mistake| {
                mistake
                    .variants
                    .iter()
                    .map(move |variant| edited(mistake, variant))
            })
            .collect()
    }
}

pub fn for_cases(setup: &Setup, edited: &[Edited], cases: &[CaseResult]) -> Result<Vec<Hint>> {
    let known = mistake(setup, edited, cases)?;
    let mut hints = Vec::from_iter(known.map(|mistake| Hint {
        id: mistake.id.clone(),
        text: mistake.hint.clone(),
    }));
    for case in cases
        .iter()
        .filter(|it| it.check.verdict.is_failure())
        .map(|it| it.case)
    {
        if let Some(text) = case.hint.as_ref().filter(|&text| {
            hints.len() < MAX_CASE_HINTS && hints.iter().all(|hint| hint.text != *text)
        }) {
            hints.push(Hint {
                id: case.name.clone(),
                text: text.clone(),
            });
        }
    }
    Ok(hints)
}

/// No hint is better than a wrong one, so a program that fits two mistakes gets neither.
fn mistake<'a>(
    setup: &Setup<'a>,
    all: &[Edited<'a>],
    cases: &[CaseResult],
) -> Result<Option<&'a Mistake>> {
    if cases.iter().all(CaseResult::passed) {
        return Ok(None);
    }
    let mut fitting: Vec<&Mistake> = Vec::new();
    // Each thread starts at another edit, so that they share the building and do not wait for each
    // other.
    let start =
        rayon::current_thread_index().unwrap_or(0) * all.len() / rayon::current_num_threads();
    for edited in all[start..].iter().chain(&all[..start]) {
        if !fitting.iter().any(|found| found.id == edited.mistake.id) && fits(setup, edited, cases)?
        {
            fitting.push(edited.mistake);
        }
    }
    let runs: Vec<_> = cases.iter().map(|it| (it.case, it.checked())).collect();
    Ok(match fitting[..] {
        [] => checker_of(&setup.problem.checker)
            .mistake_across(&runs)
            .and_then(|id| {
                setup
                    .problem
                    .mistakes
                    .iter()
                    .find(|mistake| mistake.id == id)
            }),
        [only] => Some(only),
        _ => None,
    })
}

fn fits(setup: &Setup, edited: &Edited, cases: &[CaseResult]) -> Result<bool> {
    let observed = cases
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((index, it.case, it.checked()?)));
    // The failed cases first, since they rule most edits out at once.
    let (failed, passed): (Vec<_>, Vec<_>) = observed.partition(|(_, _, student)| !student.right);
    let mut same_mistake = false;
    for (position, &(index, case, student)) in failed.iter().chain(&passed).enumerate() {
        if position == failed.len() && !same_mistake {
            break;
        }
        let runs = edited
            .runs
            .get_or_init(|| cases.iter().map(|_| Once::default()).collect());
        let run = runs[index].get(|| {
            let built = build_edited(setup, edited)?;
            // An edit may make the model hang, and that must not hold up a class.
            let limits = Limits {
                seconds: setup.problem.limits.seconds / 2.0,
                ..setup.problem.limits
            };
            let result = judge_run(
                setup,
                built,
                None,
                case,
                &execute(&setup.runner, built, case, limits)?,
            )?;
            let right = result.passed();
            Ok(result.output.map(|output| (output, right)))
        })?;
        match run.as_ref().map(|(output, right)| {
            setup.checker(case).agreement(
                case,
                student,
                Checked {
                    output,
                    right: *right,
                },
            )
        }) {
            Some(Agreement::Conflict) => return Ok(false),
            Some(Agreement::SameMistake) => same_mistake = true,
            Some(Agreement::NoEvidence) | None => {}
        }
    }
    Ok(same_mistake)
}

fn build_edited<'e>(setup: &Setup, edited: &'e Edited) -> Result<&'e Built> {
    let Edited { variant, spec, .. } = edited;
    match spec
        .get(|| setup.build(&variant.program))?
        .plain(&setup.runner)?
    {
        Build::Built(built) => Ok(built),
        Build::Failed(failure) => bail!(
            "{}: the model does not build with this edit.\n{}",
            variant.place,
            failure.log
        ),
    }
}
