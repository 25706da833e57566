//! The smallest input that shows a mistake.

use anyhow::Result;

use super::evaluator::Evaluator;
use super::examples::size;
use super::peers::{Peers, runs_clean};
use crate::builtin::checker_of;
use crate::compare::{Comparison, call_in_words};
use crate::judge::GradedProgram;
use crate::model::{Case, Evidence};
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
    /// Empty for a call, a test or a dialogue.
    pub input: String,
    /// For those, all that there is to say.
    pub sentence: Option<String>,
    pub wanted: String,
    /// `Err` if it does not end in good order.
    pub printed: Result<String, Failure>,
    pub evidence: Vec<Evidence>,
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
            let smaller = Vec::from_iter(answers.into_iter().map(|(case, _)| case));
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
    let input = case.is_plain().then(|| as_text(&case.stdin));
    let mut counterexample = Counterexample {
        input: input.unwrap_or_default(),
        sentence: None,
        wanted: as_text(&wanted(case)),
        printed: Ok(String::new()),
        evidence: Vec::new(),
    };
    if let Some(failure) = Failure::of(&run, case, built.language) {
        let outcome = match run.end {
            End::Stopped(_) => "never returns",
            _ => "crashes",
        };
        let call = case.call().map(call_in_words);
        counterexample.sentence = call.map(|call| format!("{call} {outcome}."));
        counterexample.printed = Err(failure);
        return Ok(Some(counterexample));
    }
    let checker = checker_of(&case.checker);
    let mut output = checker.output_of(case, &run);
    let Comparison::Different(difference) = setup
        .review(case, Some(graded.program()), &mut output)?
        .comparison
    else {
        return Ok(None);
    };
    counterexample.sentence = case.call().map(|_| difference.message.clone());
    if case.tests().is_some() {
        return Ok(None);
    }
    // Only such a checker wants the very words of the expected output.
    if checker.traits().reads_dialogue
        && !checker.traits().reads_values
        && difference.file.is_none()
        && case.arguments.is_empty()
        && case.files.is_empty()
    {
        counterexample.printed = Ok(as_text(&output.stdout));
    } else {
        counterexample.wanted.clear();
    }
    counterexample.evidence = difference.evidence;
    Ok(Some(counterexample))
}
