//! Writes an assignment's expected outputs from its model solutions.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use similar::TextDiff;

use super::event::{Event, Listener};
use super::record_calls::CallResults;
use crate::builtin::checker_of;
use crate::compare::what_was_taken;
use crate::judge::{Judge, Options, sentences};
use crate::language::Bytes;
use crate::load;
use crate::model::{Case, FileTree, MANIFEST, Problem, RECORDING, Recording};
use crate::text::{as_text, count, digest, excerpt, is_binary, revealed, saved_like};

/// Returns whether every output is up to date. A changed one is overwritten only if that is
/// `allowed`.
pub fn record_outputs(
    folder: &Path,
    allowed: impl FnOnce() -> Result<bool>,
    listener: Listener,
) -> Result<bool> {
    // An edit starts the recording again. The answer then holds only for the same changes.
    let (mut ask, mut agreed) = (Some(allowed), String::new());
    let mut allowed = |changes: &str| match ask.take() {
        Some(ask) => {
            agreed = changes.to_owned();
            ask()
        }
        None => Ok(agreed == changes),
    };
    loop {
        match record(folder, &mut allowed, listener)? {
            Some(is_up_to_date) => return Ok(is_up_to_date),
            None => listener(Event::Progress(
                "The assignment was edited meanwhile, so it is read again.",
            ))?,
        }
    }
}

/// `None` if it stopped because the folder is no longer as it was read.
fn record(
    folder: &Path,
    allowed: &mut dyn FnMut(&str) -> Result<bool>,
    listener: Listener,
) -> Result<Option<bool>> {
    ensure!(
        folder.join(MANIFEST).is_file(),
        "{} has no {MANIFEST}. `grader new DIR --from NAME` copies a built-in assignment",
        folder.display()
    );
    let assignment = load::open_to_record(folder)?;
    let judge = Judge::new(&assignment, Options::FOR_AUTHORING)?;

    let (mut new, mut changed, mut unchanged) = (FileTree::default(), FileTree::default(), 0);
    let (mut text, mut recordings) = (String::new(), Vec::new());
    let mut replaced = Vec::new();
    let mut calls = CallResults::of(&assignment)?;
    for (index, problem) in assignment
        .problems
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.manual)
    {
        if problem.model.is_none() {
            text += &format!(
                "{} has no model in {0}/solution/, so nothing is recorded for it.\n",
                problem.name
            );
            continue;
        }
        let (files, recording) = answers(
            &judge,
            problem,
            calls.add(&judge, index, problem)?,
            &mut text,
        )?;
        recordings.extend(recording.map(|bytes| (format!("{}/{RECORDING}", problem.name), bytes)));
        for (case, name, bytes) in files {
            match assignment.tree.get(&name) {
                None => new.insert(&name, bytes),
                // A pattern is the instructor's own work, and a file saved on Windows is no change.
                Some(old)
                    if checker_of(&case.checker).traits().expects_own_work
                        || *old == bytes
                        || course_textio::decode(old).as_bytes() == &*bytes =>
                {
                    unchanged += 1
                }
                Some(old) => {
                    text += &format!(
                        "{} has changed:\n{}\n\n",
                        assignment.tree.shown(&name),
                        difference(old, &bytes)
                    );
                    replaced.push(digest([name.as_bytes(), old, &bytes]));
                    // A carriage return that the model prints is a part of its answer.
                    match str::from_utf8(&bytes)
                        .ok()
                        .filter(|it| !it.contains(['\r', '\0']))
                    {
                        Some(text) if !old.contains(&0) && str::from_utf8(old).is_ok() => {
                            changed.insert(&name, saved_like(old, text))
                        }
                        _ => changed.insert(&name, bytes),
                    }
                }
            }
        }
    }
    let (written, differing) = (
        new.under("").len() + calls.new,
        changed.under("").len() + calls.changes.len(),
    );
    unchanged += calls.unchanged;
    if calls.new > 0 {
        new.insert(MANIFEST, calls.saved(&calls.filled));
    }
    if !calls.changes.is_empty() {
        changed.insert(MANIFEST, calls.saved(&calls.overwritten));
        text += &format!("{}\n\n", calls.changes.join("\n"));
    }
    let mut expected = assignment.tree.clone();
    if is_edited(folder, &expected)? {
        return Ok(None);
    }
    new.write_to(folder)?;
    expected.extend("", new.under(""));
    let say = |text: &str| listener(Event::Progress(text));
    say(&format!(
        "{text}{} written, {unchanged} unchanged, {differing} changed.",
        count(written, "new output")
    ))?;
    if differing > 0 {
        if !allowed(&[replaced, calls.changes].concat().join("\n"))? {
            say("Nothing was overwritten. If the model is right, run this again with --yes.")?;
            return Ok(Some(false));
        }
        if is_edited(folder, &expected)? {
            return Ok(None);
        }
        changed.write_to(folder)?;
        say(&format!("{} overwritten.", count(differing, "output")))?;
    }
    // They go with the outputs as they now are.
    let mut tree = FileTree::default();
    recordings
        .into_iter()
        .for_each(|(name, bytes)| tree.insert(&name, bytes));
    tree.write_to(folder)?;
    Ok(Some(true))
}

fn is_edited(folder: &Path, expected: &FileTree) -> Result<bool> {
    let now = load::open_to_record(folder)
        .context("the assignment was edited meanwhile, so nothing was overwritten")?;
    Ok(now.tree.under("") != expected.under(""))
}

/// A file of expected output, by its name in the assignment.
type Answer<'a> = (&'a Case, String, Bytes);

/// Every such file, and the recording of the dialogues if the problem needs one. What was taken for
/// prompts and for values is added to `told`.
fn answers<'a>(
    judge: &Judge,
    problem: &'a Problem,
    calls: Vec<Case>,
    told: &mut String,
) -> Result<(Vec<Answer<'a>>, Option<Vec<u8>>)> {
    let (mut files, mut all) = (Vec::new(), calls);
    for case in problem.cases.iter().filter(|it| it.is_plain()) {
        let (answered, stem) = (
            judge.of(problem).answered(case)?,
            format!("{}/cases/{}", problem.name, case.name),
        );
        let is_own_work =
            checker_of(&case.checker).traits().expects_own_work && !case.expected.is_empty();
        all.push(if is_own_work {
            case.clone()
        } else {
            answered.clone()
        });
        files.extend((!case.any_output).then(|| (case, format!("{stem}.out"), answered.expected)));
        files.extend(
            answered
                .expected_files
                .into_iter()
                .map(|file| (case, format!("{stem}.outfiles/{}", file.name), file.bytes)),
        );
    }
    if let Some(case) = judge.of(problem).unrepeatable(&all)? {
        bail!(
            "{}, so nothing was recorded",
            sentences::unrepeatable(problem, case)
        );
    }
    let mut recording = None;
    if problem.is_lenient() {
        let (cases, vocabulary) = judge.of(problem).with_dialogues(all)?;
        let taken = what_was_taken(&cases, &vocabulary).into_iter();
        told.extend(taken.map(|it| format!("{}: {it}\n", problem.name)));
        recording = Some(judge.of(problem).recording(&cases, &vocabulary)?);
    }
    let recording =
        recording.filter(|it| *it != Recording::default() || problem.recording.is_some());
    Ok((files, recording.map(|it| it.to_json())))
}

fn difference(old: &[u8], new: &[u8]) -> String {
    if is_binary(old) || is_binary(new) {
        return "  It is not text, so the change is not shown.".to_owned();
    }
    let (old, new) = (as_text(old), as_text(new));
    let diff = TextDiff::configure()
        .timeout(std::time::Duration::from_secs(1))
        .diff_lines(&old, &new);
    let unified = diff.unified_diff().context_radius(1).to_string();
    excerpt(
        &unified
            .split_terminator('\n')
            .map(|line| format!("  {}\n", revealed(line)))
            .collect::<String>(),
        20,
    )
}
