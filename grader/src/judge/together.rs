//! Judges a program's dialogues once more when all have been run, since only together they show
//! what is a prompt and what a wording stands for.

use anyhow::Result;

use super::case_result::CaseResult;
use super::setup::Setup;
use crate::compare::{reconcile, results_of};
use crate::language::Program;

pub fn review_together(
    setup: &Setup,
    program: Option<&Program>,
    results: &mut [CaseResult],
) -> Result<()> {
    let dialogues = results
        .iter_mut()
        .filter_map(|it| Some((it.dialogue.take()?, it)));
    let mut dialogues = Vec::from_iter(dialogues);
    let is_exact = dialogues
        .iter()
        .all(|(output, it)| *output.stdout == *it.case.expected);
    if dialogues.len() < 2 || is_exact {
        return Ok(());
    }
    let outputs = Vec::from_iter(dialogues.iter().map(|(output, it)| (it.case, output)));
    let turns = setup
        .with_judge(outputs[0].0, program, |it| it.turns_of(&outputs))?
        .turns;
    let mut reviews = Vec::new();
    for (&(case, printed), turns) in outputs.iter().zip(&turns) {
        let mut judged = printed.clone();
        let review = setup.with_judge(case, program, |it| {
            it.review(case, &mut judged, Some(turns))
        })?;
        reviews.push((case, review, judged));
    }
    let by_values = reviews.iter_mut().filter(|it| it.0.judges_values());
    let by_values = by_values.filter(|it| !it.1.is_wrong() || !it.1.rewordings.is_empty());
    let mut by_values = Vec::from_iter(by_values.map(|it| (it.0, results_of(it.0), &mut it.1)));
    reconcile(&setup.values().0, &mut by_values);
    for (((printed, result), (case, review, judged)), turns) in
        dialogues.iter_mut().zip(reviews).zip(&turns)
    {
        result.record_again(review, printed, judged);
        if !result.passed() {
            result.leniency = setup.with_judge(case, program, |it| {
                it.leniency_needed(case, printed, Some(turns))
            })?;
        }
    }
    Ok(())
}
