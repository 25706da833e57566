//! Tells whether the model only asks again for a value, by running it without that value.

use anyhow::Result;

use super::setup::Setup;
use crate::builtin::checker_of;
use crate::compare::{Output, Transcript, shape};
use crate::model::{Case, Turn};
use crate::run::execute;
use crate::text::digest;

/// A program may ask again for so many values at once.
const MOST_VALUES: usize = 3;

/// For a turn of a student's. Without a model or a recording, it is taken to, so that staff decide.
pub fn asks_again(setup: &Setup, case: &Case, turn: usize) -> Result<bool> {
    match case.dialogue.get(turn).map(|it| (it, it.asks_again)) {
        None => Ok(false),
        Some((_, Some(known))) => Ok(known),
        Some((own, None)) if setup.problem.model.is_none() => Ok(own.is_silent()),
        Some(_) => {
            let parts = Vec::from_iter(case.dialogue.iter().map(Turn::printed));
            model_asks_again(setup, case, &parts, turn)
        }
    }
}

/// `parts` is the model's output, cut at each read. It asks again if it goes on just the same when
/// what was typed before this turn is left out.
pub fn model_asks_again(setup: &Setup, case: &Case, parts: &[String], turn: usize) -> Result<bool> {
    let pieces = Transcript::of(case, &Output::default()).pieces;
    let (Some(model), true) = (setup.model()?, (1..=pieces.len()).contains(&turn)) else {
        return Ok(false);
    };
    let request = |turn: usize| parts[turn].lines().next_back().map(shape);
    let mut asked = (0..turn).rev().filter(|&it| {
        it == 0 || !parts[it].is_empty() || case.stdin[pieces[it].start - 1] == b'\n'
    });
    let same = asked
        .clone()
        .take(MOST_VALUES)
        .find(|&it| request(it) == request(turn));
    let first = same.or(asked.next()).unwrap_or(0);
    let (start, end) = (pieces[first].start, pieces[turn - 1].end);
    let shorter = Case {
        stdin: [&case.stdin[..start], &case.stdin[end..]].concat().into(),
        dialogue: Vec::new(),
        ..case.clone()
    };
    let wanted = parts[..=first].concat() + &parts[turn + 1..].concat();
    let key = digest([case.name.as_bytes(), &shorter.stdin, wanted.as_bytes()]);
    if let Some(&known) = setup.known_asks().get(&key) {
        return Ok(known);
    }
    let run = execute(&setup.runner, model, &shorter, setup.problem.limits)?;
    let output = checker_of(&case.checker).output_of(&shorter, &run);
    let is_same =
        run.stderr.is_empty() && Transcript::of(&shorter, &output).parts.concat() == wanted;
    setup.known_asks().insert(key, is_same);
    Ok(is_same)
}
