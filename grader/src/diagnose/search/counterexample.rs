//! The smallest input that shows a mistake.

use anyhow::Result;

use super::evaluator::Evaluator;
use super::extra_inputs::size;
use super::peers::{Peers, runs_clean};
use crate::builtin::checker_of;
use crate::compare::Comparison;
use crate::diagnose::example::{Example, wrong_line};
use crate::judge::GradedProgram;
use crate::model::Case;
use crate::mutation::budget::Budget;
use crate::mutation::score::wanted;
use crate::mutation::target::Target;
use crate::mutation::trial_build::TrialBuild;
use crate::run::{BuildKind, Failure};
use crate::sandbox::End;
use crate::text::as_text;

const MOST_ROUNDS: usize = 8;
/// In one round.
const MOST_TRIED: usize = 40;

/// What the student's program really does on an input that is no hidden case's.
pub struct Counterexample {
    pub case: Case,
    /// `None` if what goes wrong cannot be said in a sentence.
    pub example: Option<Example>,
}

/// `fixed` is the text of a fix. Without one, no input is shrunk, and one that is not a case's own
/// is used only where classmates have agreed with the model.
pub fn counterexample<'a>(
    graded: &GradedProgram,
    peers: &Peers,
    (target, build): (&Target<'a>, &TrialBuild),
    evaluator: &mut Evaluator<'a>,
    fixed: Option<&str>,
) -> Result<Option<Counterexample>> {
    let (judge, budget) = (graded.judge, &mut Budget::seconds(1.2));
    let is_vouched_for = fixed.is_some() || !peers.programs.is_empty();
    let trusted = match is_vouched_for {
        true => &evaluator.inputs[..],
        false => &evaluator.inputs[..evaluator.case_count],
    };
    let public = trusted.iter().filter(|(case, _)| !case.hidden);
    let public = Vec::from_iter(public.map(|it| it.0.clone()));
    let fuel = trusted.iter().map(|it| it.1).max().unwrap_or(0);
    let mut passing =
        |build: &TrialBuild, cases: &[Case], budget: &mut Budget| -> Result<Vec<bool>> {
            let fuelled = Vec::from_iter(cases.iter().map(|case| (case, fuel)));
            let outcomes = build.run_unchanged(target.setup, &fuelled, budget)?;
            let passes = |(case, outcome)| Ok(evaluator.scorer.score(case, outcome)?.passes());
            cases.iter().zip(outcomes).map(passes).collect()
        };
    let verdicts = public.iter().zip(passing(build, &public, budget)?);
    let failed = verdicts.filter(|(_, passes)| !passes);
    let Some((start, _)) = failed.min_by_key(|(case, _)| size(case)) else {
        return Ok(None);
    };

    let mut smallest = start.clone();
    if let Some((model, fixed)) = peers.model(judge)?.zip(fixed)
        && !model.examples.smaller(start, 1).is_empty()
        && let Some(fixed) = target.build_alone(fixed, budget)?
    {
        for _ in 0..MOST_ROUNDS {
            let answers =
                model.answer(judge, model.examples.smaller(&smallest, MOST_TRIED), budget)?;
            let smaller = Vec::from_iter(
                answers
                    .into_iter()
                    .map(|(case, _)| case)
                    .filter(|it| !it.hidden),
            );
            let before = passing(build, &smaller, budget)?;
            let after = passing(&fixed, &smaller, budget)?;
            let mut verdicts = smaller.into_iter().zip(before.into_iter().zip(after));
            match verdicts.find(|(_, verdicts)| *verdicts == (false, true)) {
                Some((case, _)) if runs_clean(target.setup, &case)? => smallest = case,
                _ => break,
            }
            if budget.is_spent() {
                break;
            }
        }
    }
    really_run(graded, &smallest)
}

/// `None` if the program passes when it is run as it is graded.
fn really_run(graded: &GradedProgram, case: &Case) -> Result<Option<Counterexample>> {
    let setup = graded.setup();
    let Some(built) = graded.built(BuildKind::Plain)? else {
        return Ok(None);
    };
    let run = setup.run_briefly(built, case, 2.0)?;
    let found = |example| {
        Ok(Some(Counterexample {
            case: case.clone(),
            example,
        }))
    };
    if let Some(failure) = Failure::of(&run, case, built.language) {
        let is_endless = matches!(
            failure,
            Failure::Endless | Failure::Stuck | Failure::ReadsForever | Failure::TooMuchOutput
        );
        let clause = match is_endless || matches!(run.end, End::Stopped(_)) {
            true => "the program never ends",
            false => "the program crashes",
        };
        return found(Some(Example::new(case, clause)).filter(|_| case.tests().is_none()));
    } else if case.tests().is_some() {
        return found(None);
    }
    let checker = checker_of(&case.checker);
    let mut output = checker.output_of(case, &run);
    let review = setup.review(case, Some(graded.program()), &mut output)?;
    let Comparison::Different(difference) = review.comparison else {
        return Ok(None);
    };
    if case.call().is_some() {
        return found(Some(Example {
            sentence: difference.message,
            line: None,
            evidence: difference.evidence,
        }));
    }
    // Only such a checker wants the very words of the expected output.
    let traits = checker.traits();
    let is_literal = traits.reads_dialogue && !traits.reads_values && difference.file.is_none();
    let does =
        is_literal.then(|| wrong_line(&as_text(&output.stdout), &as_text(&wanted(case)), "s"));
    let clause = does
        .flatten()
        .map_or("the output is not right".to_owned(), |it| {
            format!("the program {it}")
        });
    let mut example = Example::new(case, &clause);
    example.evidence.extend(difference.evidence);
    found(Some(example))
}
