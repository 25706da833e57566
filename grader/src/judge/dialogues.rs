//! Gives a problem's cases what is learnt from all of them together: the model's prompts, and the
//! words that are values.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::setup::Setup;
use crate::builtin::checker_of;
use crate::compare::{ModelRun, compare_tokens, cut_at_reads, dialogues, items, learn, results_of};
use crate::model::{Case, RECORDING, Recording};
use crate::run::{Run, execute};

/// From the model's runs, or without a model from what `record` stored of them.
pub fn learn_dialogues(setup: &Setup, cases: Vec<Case>) -> Result<Vec<Case>> {
    Ok(learn_and_keep_runs(setup, cases)?.0)
}

/// The cases as they would be if prompts were free. Empty if there is no model, or if each would be
/// typed just as it is now.
pub fn with_free_prompts<'s>(setup: &'s Setup, cases: &[Case]) -> Result<&'s [Case]> {
    let free = |case: &Case| Case {
        free_prompts: true,
        ..case.clone()
    };
    let learn = || {
        let differs = |case: &Case| free(case).keystrokes() != case.keystrokes();
        match setup.problem.model.is_some() && cases.iter().any(differs) {
            true => learn_dialogues(setup, cases.iter().map(free).collect()),
            false => Ok(Vec::new()),
        }
    };
    setup.freed_cases.get(learn).map(Vec::as_slice)
}

/// With the runs of the model that this took, by their cases' names.
pub fn learn_and_keep_runs(
    setup: &Setup,
    mut cases: Vec<Case>,
) -> Result<(Vec<Case>, HashMap<String, Run>)> {
    let (problem, mut kept) = (setup.problem, HashMap::new());
    let is_read =
        |case: &Case| checker_of(&case.checker).traits().reads_dialogue && !case.any_output;
    let recording = problem
        .recording
        .as_ref()
        .filter(|_| problem.model.is_none());
    let mut found = recording.map(|it| it.dialogues.clone()).unwrap_or_default();
    if let Some(model) = setup.model()? {
        let mut runs = Vec::new();
        for case in cases
            .iter()
            .filter(|case| is_read(case) && case.keystrokes().is_some())
        {
            let run = execute(&setup.runner, model, case, problem.limits)?;
            runs.push(ModelRun {
                case,
                parts: cut_at_reads(&checker_of(&case.checker).output_of(case, &run)),
            });
            kept.insert(case.name.clone(), run);
        }
        found = runs
            .iter()
            .map(|run| run.case.name.clone())
            .zip(dialogues(&runs))
            .collect();
    }
    for case in &mut cases {
        let Some(dialogue) = found.remove(&case.name) else {
            continue;
        };
        let printed: String = dialogue
            .iter()
            .flat_map(|turn| [&*turn.result, &turn.prompt])
            .collect();
        let checker = checker_of(&case.checker);
        let expected = course_textio::decode(&case.expected);
        let is_same = expected.split_whitespace().eq(printed.split_whitespace())
            || (checker.traits().takes_options
                && compare_tokens(case.checker.options, &expected, &printed).is_ok());
        // An expected output that was written by hand is taken to have no prompts.
        ensure!(
            is_same || recording.is_none(),
            "{}: {}/{RECORDING} does not fit the expected output of case `{}`. Run `grader \
             record` with a model, or remove that file",
            problem.place,
            problem.name,
            case.name
        );
        case.dialogue = if is_same { dialogue } else { Vec::new() };
    }
    let prompts = BTreeSet::from_iter(
        cases
            .iter()
            .flat_map(|case| &case.dialogue)
            .map(|turn| &*turn.prompt),
    );
    let results = Vec::from_iter(cases.iter().filter(|case| is_read(case)).map(results_of));
    let mut vocabulary = learn(&results, &Vec::from_iter(prompts).join("\n"));
    vocabulary.values.extend(
        recording
            .into_iter()
            .flat_map(|it| it.values.iter().cloned()),
    );
    let vocabulary = Arc::new(vocabulary);
    cases
        .iter_mut()
        .for_each(|case| case.vocabulary = vocabulary.clone());
    Ok((cases, kept))
}

/// Of these cases alone, so that nothing of a hidden one is in it.
pub fn recording_of<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Recording {
    let mut recording = Recording::default();
    for case in cases.into_iter().filter(|case| !case.fresh) {
        if case.dialogue.iter().any(|turn| !turn.prompt.is_empty()) {
            recording
                .dialogues
                .insert(case.name.clone(), case.dialogue.clone());
        }
        if checker_of(&case.checker).traits().reads_values {
            let results = results_of(case);
            let words = results
                .lines()
                .flat_map(|line| items(line, true))
                .map(|item| item.text().to_owned());
            recording
                .values
                .extend(words.filter(|word| case.vocabulary.values.contains(word)));
        }
    }
    recording
}
