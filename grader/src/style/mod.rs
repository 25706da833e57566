//! Notes on a program's style, from its language's linter. They cost no points.

mod linter;
mod notes;
mod tree;

use std::collections::{HashMap, HashSet};

use anyhow::Result;

pub use self::linter::Linter;
use crate::language::{Program, words_of};
use crate::model::{Harness, Problem, StyleNote};
use crate::run::Runner;

/// For one program.
const MOST_KEPT: usize = 100;

/// The notes, of which the first are the most useful, or why there are none.
pub fn check(
    runner: &Runner,
    problem: &Problem,
    program: &Program,
) -> Result<Result<Vec<StyleNote>, String>> {
    let Some(linter) = Linter::of(program.language) else {
        return Ok(Ok(Vec::new()));
    };
    Ok(linter
        .run(runner, Some(problem), program)?
        .map(|mut notes| {
            tree::amend(&mut notes, program, &linter.known.from_tree);
            notes.retain(|it| {
                !is_on_starter(it, problem, program) && !is_needed(it, problem, program)
            });
            in_order(notes)
        }))
}

/// What the student was handed is not their style. But they fill a function that they were handed.
fn is_on_starter(note: &StyleNote, problem: &Problem, program: &Program) -> bool {
    let file = program
        .files
        .iter()
        .find(|it| it.name == note.location.file);
    let line = file.and_then(|it| it.text.lines().nth(note.location.line - 1));
    let mut starter = problem.starter.iter().filter_map(|it| it.as_source());
    !["long-function", "deep-nesting"].contains(&&*note.id)
        && starter.any(|it| it.text.lines().any(|it| Some(it) == line))
}

/// Whether the advice would break the program: its name is the assignment's, or another file uses it.
fn is_needed(note: &StyleNote, problem: &Problem, program: &Program) -> bool {
    let has_name = |text: &str| words_of(text).any(|it| it == notes::subject(note));
    let mut support = problem.support.iter().filter_map(|it| it.as_source());
    match &*note.id {
        "name-case" => {
            let mut model = problem.model.iter().flat_map(|it| &it.files);
            let is_called = |harness: &Harness| match harness {
                Harness::Calls(calls) => calls
                    .iter()
                    .any(|it| has_name(&it.expression) || has_name(&it.setup)),
                Harness::Suite(_) => false,
            };
            problem.files.iter().any(|it| has_name(it))
                || problem.harnesses.iter().any(is_called)
                || model.any(|it| has_name(&it.text))
                || support.any(|it| has_name(&it.text))
        }
        "unused-function" => {
            let mut files = program.files.iter();
            files.any(|it| it.name != note.location.file && has_name(&it.text))
                || support.any(|it| has_name(&it.text))
        }
        _ => false,
    }
}

/// One of each kind, the weightiest first, and then the second of each kind.
fn in_order(mut notes: Vec<StyleNote>) -> Vec<StyleNote> {
    notes.sort_by(|a, b| {
        (&a.location.file, a.location.line).cmp(&(&b.location.file, b.location.line))
    });
    let mut seen = HashSet::new();
    notes.retain(|it| seen.insert((it.id.clone(), it.location.to_string())));
    let mut earlier = HashMap::<String, usize>::new();
    let mut ranked = Vec::from_iter(notes.into_iter().map(|note| {
        let turn = earlier.entry(note.id.clone()).or_default();
        *turn += 1;
        ((*turn, notes::rank(&note.id)), note)
    }));
    ranked.sort_by_key(|it| it.0);
    ranked.into_iter().take(MOST_KEPT).map(|it| it.1).collect()
}
