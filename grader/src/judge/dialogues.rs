//! Learns from all of a problem's cases together: the model's prompts, and the words that matter.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::asks_again::model_asks_again;
use super::setup::Setup;
use crate::builtin::checker_of;
use crate::compare::{
    Transcript, Vocabulary, compare_tokens, find_prompts, literals_of, own_output,
    pattern_without_prompts, results_in, results_of,
};
use crate::model::{Case, RECORDING, Recording, Turn};
use crate::run::{Run, execute};

/// For so many turns of a problem, a recording says whether the model asks again.
const MOST_RECORDED_TRIES: usize = 60;

pub struct Learnt {
    /// Each with its dialogue.
    pub cases: Vec<Case>,
    pub vocabulary: Vocabulary,
    /// The runs of the model that this took, by their cases' names.
    pub runs: HashMap<String, Run>,
}

/// The cases as they would be if prompts were free. Empty if there is no model, or if each would be
/// typed just as it is now.
pub fn with_free_prompts<'s>(setup: &'s Setup, cases: &[Case]) -> Result<&'s [Case]> {
    let free = |case: &Case| Case {
        free_prompts: case.is_plain(),
        ..case.clone()
    };
    let differs = |case: &Case| free(case).keystrokes() != case.keystrokes();
    let freed = || match setup.problem.model.is_some() && cases.iter().any(differs) {
        true => Ok(learn(setup, cases.iter().map(free).collect())?.cases),
        false => Ok(Vec::new()),
    };
    setup.freed_cases.get(freed).map(Vec::as_slice)
}

fn is_dialogue(case: &Case) -> bool {
    let is_call = case.call().is_some() && case.free_prompts;
    (checker_of(&case.checker).traits().reads_dialogue || is_call) && !case.any_output
}

/// From the model's runs, or without a model from what `record` stored of them.
pub fn learn(setup: &Setup, mut cases: Vec<Case>) -> Result<Learnt> {
    let (problem, mut runs) = (setup.problem, HashMap::new());
    let recording = problem
        .recording
        .as_ref()
        .filter(|_| problem.model.is_none());
    let mut found = recording.map(|it| it.dialogues.clone()).unwrap_or_default();
    if let Some(model) = setup.model()? {
        let mut transcripts = Vec::new();
        let is_typed = |case: &&Case| is_dialogue(case) && case.keystrokes().is_some();
        for case in cases.iter().filter(is_typed) {
            let run = execute(&setup.runner, model, case, problem.limits)?;
            transcripts.push(Transcript::of(
                case,
                &checker_of(&case.checker).output_of(case, &run),
            ));
            runs.insert(case.name.clone(), run);
        }
        let names = Vec::from_iter(transcripts.iter().map(|it| it.case.name.clone()));
        let asks_again = |run: &Transcript, turn| {
            Ok(run.case.sets_prompts_apart()
                && model_asks_again(setup, run.case, &run.parts, turn)?)
        };
        let turns = find_prompts(transcripts, problem.model.as_ref(), None, &asks_again)?.turns;
        found = names.into_iter().zip(turns).collect();
    }
    for case in &mut cases {
        let Some(dialogue) = found.remove(&case.name) else {
            continue;
        };
        let fits = fits(case, &dialogue);
        ensure!(
            fits || recording.is_none(),
            "{}: {}/{RECORDING} does not fit the expected output of case `{}`. Run `grader \
             record` with a model, or remove that file",
            problem.place,
            problem.name,
            case.name
        );
        // An expected output that was written by hand is taken to have no prompts.
        case.dialogue = if fits { dialogue } else { Vec::new() };
    }
    let is_text = |case: &&Case| is_dialogue(case);
    let results = Vec::from_iter(cases.iter().filter(is_text).map(|it| (it, results_of(it))));
    let recorded = recording.cloned().unwrap_or_default();
    let literals = problem.model.as_ref().map(literals_of);
    let literals = literals.or(Some(recorded.literals).filter(|it| !it.is_empty()));
    Ok(Learnt {
        vocabulary: Vocabulary::learn(&results, literals, &recorded.values),
        cases,
        runs,
    })
}

/// Whether the expected output is that of this dialogue, with its prompts or without.
fn fits(case: &Case, dialogue: &[Turn]) -> bool {
    let traits = checker_of(&case.checker).traits();
    let expected = course_textio::decode(&case.expected[own_output(case, &case.expected)]);
    let is_it = |text: String| {
        let text = if traits.expects_pattern {
            regex::escape(&text)
        } else {
            text
        };
        expected.split_whitespace().eq(text.split_whitespace())
            || (traits.takes_options
                && compare_tokens(case.checker.options, &expected, &text).is_ok())
    };
    is_it(dialogue.iter().map(Turn::printed).collect())
        || is_it(results_in(dialogue))
        || (traits.expects_pattern && pattern_without_prompts(&case.expected, dialogue).is_some())
}

/// Of these cases alone, so that nothing of a hidden one is in it.
pub fn recording_of<'a>(
    setup: &Setup,
    vocabulary: &Vocabulary,
    cases: impl IntoIterator<Item = &'a Case>,
) -> Result<Recording> {
    let (mut recording, mut tries) = (Recording::default(), 0..MOST_RECORDED_TRIES);
    for case in cases.into_iter().filter(|case| !case.fresh) {
        let mut dialogue = case.dialogue.clone();
        let parts = Vec::from_iter(dialogue.iter().map(Turn::printed));
        let reads = dialogue.len().saturating_sub(1);
        for (index, turn) in dialogue.iter_mut().enumerate().take(reads).skip(1) {
            if turn.is_silent() && setup.problem.model.is_some() && tries.next().is_some() {
                turn.asks_again = Some(model_asks_again(setup, case, &parts, index)?);
            }
        }
        if dialogue
            .iter()
            .any(|it| !it.prompt.is_empty() || it.asks_again == Some(true))
        {
            recording.dialogues.insert(case.name.clone(), dialogue);
        }
        if case.judges_values() {
            vocabulary.record(&results_of(case), &mut recording);
        }
    }
    Ok(recording)
}
