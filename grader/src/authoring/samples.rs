//! Sample submissions as programs, and the choice of a model among those that are meant to be
//! right.

use anyhow::Result;
use rayon::prelude::*;

use crate::intake::{self, HandedFile, Submission};
use crate::judge::{Judge, Options};
use crate::language::notebook::as_script;
use crate::language::{DataFile, Program};
use crate::model::{Assignment, DEFAULT_SEED, FileTree, Problem};

/// In a path, they mark a model solution.
pub const MODEL_WORDS: [&str; 6] = [
    "solution",
    "solutions",
    "sol",
    "model",
    "reference",
    "correct",
];

/// What these files come to when a student hands them in for this problem, or why they are no
/// answer.
pub fn answer(
    assignment: &Assignment,
    problem: &Problem,
    files: &[DataFile],
) -> Result<Program, String> {
    let handed = |file: &DataFile| HandedFile {
        path: format!("{}/{}", problem.name, file.name),
        text: as_script(file)
            .ok()
            .and_then(|it| Some(it.as_source()?.text)),
        ..HandedFile::default()
    };
    let submission = Submission {
        files: files.iter().map(handed).collect(),
        ..Submission::default()
    };
    let mut selections = assignment
        .problems
        .iter()
        .zip(intake::select(assignment, &submission));
    let (_, selection) = selections
        .find(|(other, _)| other.name == problem.name)
        .ok_or_else(String::new)?;
    selection.program.ok_or(selection.missing)
}

/// A candidate that passed every case.
pub struct Passed {
    pub name: String,
    pub program: Program,
    pub seconds: f64,
}

/// Runs each candidate, confined, and returns those that pass, the likeliest model first. A model
/// that failed would stop all grading, so none is taken on trust.
pub fn try_out(
    assignment: &Assignment,
    problem: &Problem,
    candidates: &[(String, Vec<DataFile>)],
    notes: &mut Vec<String>,
) -> Vec<Passed> {
    let mut passed = Vec::new();
    if candidates.is_empty() {
        return passed;
    }
    let options = Options {
        seed: DEFAULT_SEED,
        sanitize: false,
        allow_unconfined: false,
    };
    let Ok(judge) = Judge::new(assignment, options) else {
        notes.push(
            "No solution was tried, since programs cannot be confined here. See `grader doctor`."
                .to_owned(),
        );
        return passed;
    };
    let trial = |(name, files): &(String, Vec<DataFile>)| {
        let not_tried = |why: String| format!("{name} could not be tried: {why}");
        let program = answer(assignment, problem, files).map_err(not_tried)?;
        let seconds = judge
            .of(problem)
            .time(&program)
            .map_err(|error| not_tried(format!("{error:#}")))?;
        let seconds = seconds.ok_or_else(|| format!("{name} does not pass every case here."))?;
        Ok(Passed {
            name: name.clone(),
            program,
            seconds,
        })
    };
    let trials = candidates.par_iter().with_max_len(1).map(trial);
    for outcome in trials.collect::<Vec<_>>() {
        match outcome {
            Ok(candidate) => passed.push(candidate),
            Err(note) => notes.push(note),
        }
    }
    // By quarter seconds, and then in the order of the languages, which has the commonest first.
    passed.sort_by_key(|it| {
        let mut languages = assignment.languages.iter();
        let rank = languages.position(|language| language == it.program.language);
        ((it.seconds * 4.0) as u64, rank)
    });
    passed
}

/// Puts the first of them in as the model, if there is one.
pub fn adopt_model(tree: &mut FileTree, problem: &str, passed: &[Passed]) -> String {
    let Some(model) = passed.first() else {
        return format!(
            "{problem} has no model solution. It can be graded without one, but `record` needs it."
        );
    };
    for file in &model.program.files {
        tree.insert(
            &format!("{problem}/solution/{}", file.name),
            file.text.as_bytes(),
        );
    }
    format!("{} is the model solution of {problem}.", model.name)
}
