//! Runs the model on an input as a person would type it, to see whether that input fits it.

use anyhow::Result;

use crate::judge::Setup;
use crate::language::sanitizer::SanitizerReport;
use crate::model::Case;
use crate::run::{Built, Failure, Input, execute_with};
use crate::sandbox::End;

/// How much of its input a program took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    Part,
    Whole,
    /// It waited for more, and met the end.
    ToTheEnd,
}

pub struct CleanRun {
    pub reading: Reading,
    pub stdout: Vec<u8>,
    pub status: i32,
}

/// `None` if the program fails, or misuses memory. Its random numbers and its clock are not the
/// usual ones, so an answer that rests on them shows.
pub fn clean_run(setup: &Setup, built: &Built, case: &Case) -> Result<Option<CleanRun>> {
    let by_words = Case {
        free_prompts: case.call().is_none_or(|it| !it.input.is_empty()),
        ..case.clone()
    };
    let input = Input {
        salt: 1,
        may_fork: true,
        ..Input::of(&by_words)
    };
    let run = execute_with(&setup.runner, built, case, &input, setup.problem.limits)?;
    let is_clean = Failure::of(&run, case, built.language).is_none()
        && SanitizerReport::parse(&run.stderr).is_none();
    let (End::Exited(status), true) = (run.end, is_clean) else {
        return Ok(None);
    };
    let ends = input.keystrokes.unwrap_or_default();
    let last = case.stdin.trim_ascii_end().len();
    let needed = ends
        .len()
        .min(1 + ends.iter().filter(|it| **it < last).count());
    let reading = match run.reads.len() {
        waits if waits > ends.len() => Reading::ToTheEnd,
        waits if waits >= needed => Reading::Whole,
        _ => Reading::Part,
    };
    Ok(Some(CleanRun {
        reading,
        stdout: run.stdout,
        status,
    }))
}

/// The input gets a last newline if it lacks one, since every program would meet its end otherwise.
pub fn reading(setup: &Setup, built: &Built, case: &Case) -> Result<Option<Reading>> {
    let mut ended = case.clone();
    if !case.stdin.ends_with(b"\n") {
        ended.stdin = [&case.stdin[..], b"\n"].concat().into();
    }
    Ok(clean_run(setup, built, &ended)?.map(|it| it.reading))
}
