//! CS 113's Life: the right boards for the right rounds, in any layout, bounded or growing.

mod game;
mod layout;
mod margins;
mod numbering;
mod schedule;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use self::game::{Game, History, World};
use self::numbering::{Numbered, Shown, shows};
use super::board::{Cell, Picture, WrongBoard, bounds};
use crate::compare::{
    Agreement, Checked, Checker, Comparison, Difference, Output, Review, Setting, Traits,
};
use crate::model::Case;

pub struct Life;

impl Checker for Life {
    fn name(&self) -> &'static str {
        "cs113-life"
    }

    fn traits(&self) -> Traits {
        Traits {
            cases_in_order: true,
            gives_extra_credit: true,
            other_versions: 1,
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, setting: Setting) -> Result<Review> {
        Ok(match setting.version {
            0 => compare(case, output, World::Bounded).into(),
            _ => compare(case, output, World::Growing)
                .map_or_else(Comparison::Different, |()| Comparison::ExtraCredit)
                .into(),
        })
    }

    fn validate(&self, case: &Case) -> Result<(), String> {
        Game::of(case)?;
        <dyn Checker>::validate_stored(self, case)
    }

    fn agreement(&self, case: &Case, student: Checked, edited: Checked) -> Agreement {
        if student.right && edited.right {
            Agreement::NoEvidence
        } else {
            agreement(case, student.output, edited.output)
        }
    }

    fn mistake_across(&self, runs: &[(&Case, Option<Checked>)]) -> Option<&'static str> {
        swaps_rows_and_columns(runs).then_some("rows-columns-swapped")
    }
}

fn compare(case: &Case, output: &Output, world: World) -> Result<(), Difference> {
    let game = Game::of(case).map_err(Difference::new)?;
    let history = game.play(world).map_err(Difference::new)?;
    let text = output.plain_text();
    let shown = numbering::best(&text, &game, &history);
    // Life in other symbols, such as `*`, leaves only scraps of dots to be found.
    let pictures = || shown.boards.iter().map(|board| &board.picture);
    let misshapen = shown.cropped || pictures().any(|picture| picture.ragged);
    let scraps = misshapen
        && !game.start.live.is_empty()
        && pictures().all(|picture| picture.live.is_empty());
    if shown.boards.is_empty() || scraps {
        let message = "No board was found in the output. A board is rows of `.` and `o`, with `O` or \
            `:` for the home base.";
        return Err(Difference::new(message).quoting(&text));
    }
    let Some(rounds) = shown.rounds() else {
        let numbered = shown.boards.iter().take_while(|it| it.round.is_some());
        let position = numbered.count() + 1;
        let message =
            format!("Board {position} has no heading with the number of its round, such as `t=0`.");
        return Err(Difference::new(message).quoting(&text));
    };
    let wrong = shown.boards.iter().filter(|board| !board.right);
    let wrong = wrong.filter_map(|board| Some((board.round?, board)));
    let played = wrong.filter(|(round, _)| (0..=game.rounds).contains(round));
    match played.min_by_key(|(round, _)| *round) {
        Some((round, board)) => Err(explain(&history, round, &board.picture, &shown, world)),
        None if numbering::worth_reading(&text, &game).len() < text.len() => Err(Difference::new(
            "The program prints far more boards than the game asks for.",
        )
        .quoting(&text)),
        None => schedule::check(&game, &rounds).map_err(Difference::new),
    }
}

fn explain(
    history: &History,
    round: i64,
    picture: &Picture,
    shown: &Shown,
    world: World,
) -> Difference {
    let Some(expected) = history.at(round) else {
        return Difference::new(format!("There is no round {round}."));
    };
    if picture.rows == 0 {
        return Difference::new(format!(
            "There is a heading for t={round}, and no board under it."
        ));
    }
    let whole = !shown.cropped && world == World::Bounded;
    let actual = picture.shifted(if whole {
        (0, 0)
    } else {
        best_shift(picture, expected)
    });
    let before = history
        .at(round - 1)
        .map(|before| (format!("t={}", round - 1), before));
    let wrong = WrongBoard {
        name: format!("t={round}"),
        before,
        expected,
        actual: &actual,
        alive: 'o',
    };
    let is_transposed = picture.size() == (expected.columns, expected.rows);
    if picture.ragged || (round == 0 && is_transposed && expected.rows != expected.columns) {
        return WrongBoard {
            actual: picture,
            ..wrong
        }
        .by_size();
    }
    let mut difference = wrong.by_cell();
    if round > 0 && shown.boards.iter().all(|it| it.round != Some(round - 1)) {
        difference.message +=
            " Your program does not display the round before, so the mistake may be older.";
    }
    if world == World::Growing {
        difference.message += " (Your board grows, so it is held to a plane without edges.)";
    }
    difference
}

/// Where a cropped or grown board most likely lies on the expected one.
fn best_shift(picture: &Picture, expected: &Picture) -> Cell {
    if let ([home], [expected_home]) = (&picture.homes[..], &expected.homes[..]) {
        return (expected_home.0 - home.0, expected_home.1 - home.1);
    }
    let (rows, columns) = expected.size();
    let centred = ((rows - picture.rows) / 2, (columns - picture.columns) / 2);
    let mut shifts = vec![centred, (0, 0)];
    if let Some(((low, high), (expected_low, expected_high))) =
        bounds(picture.marks()).zip(bounds(expected.marks()))
    {
        for down in [expected_low.0 - low.0, expected_high.0 - high.0] {
            shifts.extend(
                [expected_low.1 - low.1, expected_high.1 - high.1].map(|right| (down, right)),
            );
        }
    }
    let misses = |(down, right): &Cell| {
        let is_dead = |(row, column): &&Cell| !expected.is_alive((row + down, column + right));
        picture.live.iter().filter(is_dead).count()
    };
    shifts.into_iter().min_by_key(misses).unwrap_or_default()
}

fn agreement(case: &Case, student: &Output, edited: &Output) -> Agreement {
    let compared = || {
        let game = Game::of(case).ok()?;
        let bounded = game.play(World::Bounded).ok()?;
        let growing = game.play(World::Growing).ok()?;
        let [student, edited] =
            [student, edited].map(|output| numbering::best(&output.plain_text(), &game, &bounded));
        let (student_rounds, edited_rounds) = (student.rounds()?, edited.rounds()?);
        let right = |board: &Numbered| {
            let grown = || growing.at(board.round?);
            board.right || grown().is_some_and(|grown| shows(&board.picture, grown, false))
        };
        let by_round = BTreeMap::from_iter(student.boards.iter().rev().map(|it| (it.round, it)));
        let boards = edited.boards.iter().filter_map(|theirs| {
            let ours = *by_round.get(&theirs.round)?;
            let is_same = shows(&ours.picture, &theirs.picture, false);
            Some(Agreement::of(Some(is_same), right(ours), right(theirs)))
        });
        let schedules = schedule::agreement(&game, &student_rounds, &edited_rounds);
        boards.chain([schedules]).max()
    };
    compared().unwrap_or(Agreement::NoEvidence)
}

/// There are too many ways to mix rows up with columns to list them as edits. What they share is
/// that every square board comes out right, and hardly any other.
fn swaps_rows_and_columns(runs: &[(&Case, Option<Checked>)]) -> bool {
    let (mut square, mut other) = (Vec::new(), Vec::new());
    // A program that only cuts wide boards off, or tall ones, gets the other shape right.
    let mut wrong_shapes = BTreeSet::new();
    for (case, checked) in runs {
        let Ok(game) = Game::of(case) else {
            return false;
        };
        let right = checked.is_some_and(|checked| checked.right);
        wrong_shapes.extend((!right).then(|| game.start.rows.cmp(&game.start.columns)));
        if game.start.rows == game.start.columns {
            square.push(right)
        } else {
            other.push(right)
        }
    }
    let wrong = other.iter().filter(|right| !**right).count();
    wrong_shapes.len() == 2
        && square.len() >= 3
        && square.iter().all(|right| *right)
        && wrong >= 3
        && 2 * wrong >= other.len()
}

#[cfg(test)]
mod tests;
