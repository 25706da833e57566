//! Decides which of the numbers above a board is its round.
//!
//! A heading may hold others: `Picture 3: generation 7 of 9, 12 alive`. Each consistent way to
//! choose is tried, and the program gets the one that suits it best.

use std::collections::HashSet;
use std::rc::Rc;

use super::game::{Game, History};
use super::layout::{self, Heading, Layout};
use super::{margins, schedule};
use crate::builtin::board::{Cell, Picture, bounds};

fn means_round(word: &str) -> bool {
    let words = "t round generation gen time step turn iteration after";
    words.split(' ').any(|it| it == word)
}

const MAX_WORDS: usize = 20;

/// The boards that a program printed.
#[derive(Default)]
pub struct Shown {
    pub boards: Vec<Numbered>,
    /// Whether any board has another size than the game file's.
    pub cropped: bool,
}

pub struct Numbered {
    pub round: Option<i64>,
    pub picture: Rc<Picture>,
    pub right: bool,
}

impl Shown {
    /// The rounds in the order shown, if there are boards and each has one.
    pub fn rounds(&self) -> Option<Vec<i64>> {
        let rounds: Option<Vec<_>> = self.boards.iter().map(|board| board.round).collect();
        rounds.filter(|rounds| !rounds.is_empty())
    }

    fn on_schedule(&self, game: &Game) -> bool {
        self.rounds()
            .is_some_and(|rounds| schedule::check(game, &rounds).is_ok())
    }

    fn right(&self) -> usize {
        self.boards.iter().filter(|board| board.right).count()
    }

    fn passes(&self, game: &Game) -> bool {
        self.right() == self.boards.len() && self.on_schedule(game)
    }
}

/// Which of a heading's numbers is taken for the round.
#[derive(Clone, Copy, PartialEq)]
enum Choice<'a> {
    /// The number at a word or a slot. With `empties`, one that has no board under it is an empty
    /// board.
    Word {
        word: &'a str,
        empties: bool,
    },
    FromEnd(usize),
    /// The first number below the board.
    Caption,
}

/// The start of a text, with as many cells and numbers as the most generous right answer could
/// have. A program that goes on beyond that shows too many boards there already, and reading on
/// would only cost time.
pub fn worth_reading<'a>(text: &'a str, game: &Game) -> &'a str {
    let side = |length: i64| length + 2 * game.rounds + 12;
    let boards = game.rounds + game.displayed + 4;
    let mut cells = boards * side(game.start.rows) * side(game.start.columns);
    let mut rows = 2 * boards * side(game.start.rows);
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        // Prose has an `o` or a full stop too, but is not made of them.
        let drawn = line.chars().filter(|&c| layout::is_cell(c)).count();
        if 4 * drawn > line.chars().filter(|c| c.is_alphabetic()).count() {
            (cells, rows) = (cells - drawn as i64, rows - 1);
        }
        if cells < 0 || rows < 0 {
            break;
        }
        length += line.len();
    }
    &text[..length]
}

pub fn best(text: &str, game: &Game, history: &History) -> Shown {
    let text = worth_reading(text, game);
    let plain = best_above(text, game, history);
    if plain.passes(game) {
        return plain;
    }
    // Numbers beside rows are more often row numbers than headings, so that reading is taken only if
    // it does better.
    let beside = margins::lifted(text)
        .into_iter()
        .map(|text| best_above(&text, game, history));
    let merit = |shown: &Shown| (shown.passes(game), shown.right(), !shown.cropped);
    beside
        .filter(|shown| shown.on_schedule(game) && merit(shown) > merit(&plain))
        .max_by_key(merit)
        .unwrap_or(plain)
}

fn best_above(text: &str, game: &Game, history: &History) -> Shown {
    let mut best = (None, Shown::default());
    for Layout { boards, rest } in layout::readings(text, game.start.columns as usize) {
        let boards: Vec<(Heading, Rc<Picture>)> = boards
            .into_iter()
            .map(|(heading, picture)| (heading, Rc::new(picture)))
            .collect();
        for choice in choices(&boards, &rest) {
            let shown = number(&boards, &rest, choice, game, history);
            if shown.passes(game) {
                return shown;
            }
            let rounds = Vec::from_iter(shown.boards.iter().map(|board| board.round));
            let rises = |pair: &&[Option<i64>]| pair[0].is_some() && pair[0] < pair[1];
            let rising = rounds.windows(2).filter(rises).count();
            let (has_boards, numbered) = (!rounds.is_empty(), !rounds.contains(&None));
            let on_schedule = shown.on_schedule(game);
            let merit = Some((has_boards, on_schedule, numbered, rising, shown.right()));
            if merit > best.0 {
                best = (merit, shown);
            }
        }
    }
    best.1
}

/// A bounded number of them, the likeliest first.
fn choices<'a>(boards: &'a [(Heading, Rc<Picture>)], rest: &'a Heading) -> Vec<Choice<'a>> {
    let samples = [boards.last(), boards.get(1), boards.first()];
    let headings = samples.into_iter().flatten().map(|(heading, _)| heading);
    let numbers = headings.chain([rest]).flat_map(|heading| &heading.numbers);
    let mut words: Vec<&str> = numbers.clone().map(|number| &*number.word).collect();
    words.extend(numbers.map(|number| &*number.slot));
    // A ruler over the columns has many slots, and none of them is worth a try before the others.
    let is_bare = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    words.sort_by_key(|word| (!means_round(word), is_bare(word)));
    let mut seen = HashSet::new();
    words.retain(|word| seen.insert(*word));
    let by_word = words
        .into_iter()
        .take(MAX_WORDS)
        .flat_map(|word| [false, true].map(|empties| Choice::Word { word, empties }));
    by_word
        .chain((0..3).map(Choice::FromEnd))
        .chain([Choice::Caption])
        .collect()
}

fn number(
    boards: &[(Heading, Rc<Picture>)],
    rest: &Heading,
    choice: Choice,
    game: &Game,
    history: &History,
) -> Shown {
    let mut numbered: Vec<(Option<i64>, Rc<Picture>)> = Vec::new();
    let extinct = |round: i64| history.at(round).is_some_and(|it| it.live.is_empty());
    let empties_at = match choice {
        Choice::Word { word, empties } => empties.then_some(word),
        _ => None,
    };
    let add_empties = |numbered: &mut Vec<(Option<i64>, _)>, heading: &Heading, own| {
        let Some(word) = empties_at else { return };
        for number in heading.numbers.iter().filter(|it| it.is_at(word)) {
            let round = Some(number.value);
            let is_later = numbered.last().is_some_and(|(last, _)| *last < round);
            if round != own && is_later && extinct(number.value) {
                numbered.push((round, Rc::default()));
            }
        }
    };
    // The round of a heading that had only a dotted rule under it.
    let mut carried = None;
    for (index, (heading, picture)) in boards.iter().enumerate() {
        let below = boards.get(index + 1).map_or(rest, |(next, _)| next);
        let (round, sure) = round_of(heading, below, choice, index == 0);
        let dots = picture.is_blank()
            && picture.size() != game.start.size()
            && picture.rows.min(picture.columns) <= 1;
        if dots && !(sure && round.is_some_and(extinct)) {
            add_empties(&mut numbered, heading, None);
            carried = round.filter(|_| sure);
            continue;
        }
        add_empties(&mut numbered, heading, round);
        numbered.push((round.or(carried.take()), picture.clone()));
    }
    add_empties(&mut numbered, rest, None);

    let cropped = numbered
        .iter()
        .any(|(_, picture)| picture.size() != game.start.size());
    let judged = |(round, picture): (Option<i64>, Rc<Picture>)| {
        let expected = round.and_then(|round| history.at(round));
        let right = expected
            .is_some_and(|expected| shows(&picture, expected, !cropped && history.is_bounded()));
        Numbered {
            round,
            picture,
            right,
        }
    };
    Shown {
        boards: numbered.into_iter().map(judged).collect(),
        cropped,
    }
}

/// The round, and whether it was found where `choice` says and not by falling back.
fn round_of(
    heading: &Heading,
    below: &Heading,
    choice: Choice,
    first: bool,
) -> (Option<i64>, bool) {
    let mut nearest_first = heading.numbers.iter().rev();
    let chosen = match choice {
        Choice::Word { word, .. } => nearest_first.clone().find(|number| number.is_at(word)),
        Choice::FromEnd(back) => nearest_first.clone().nth(back),
        Choice::Caption => return (below.numbers.first().map(|number| number.value), true),
    };
    if let Some(number) = chosen {
        return (Some(number.value), true);
    }
    let named = nearest_first.clone().find(|it| means_round(&it.word));
    let fallback = named.or(nearest_first.next()).map(|number| number.value);
    ((first && heading.initial).then_some(0).or(fallback), false)
}

/// Whether a printed board shows `expected`. `in_place` is for a program that prints whole boards,
/// whose cells must then be where they belong.
pub fn shows(picture: &Picture, expected: &Picture, in_place: bool) -> bool {
    if picture.ragged
        || picture.live.len() != expected.live.len()
        || picture.homes.len() > expected.homes.len()
    {
        return false;
    }
    let Some((anchor, expected_anchor)) = picture.marks().next().zip(expected.marks().next())
    else {
        // Nothing is alive, and a board cropped to nothing need not reach the home base.
        return expected.homes.is_empty() || !in_place;
    };
    let (down, right) = (anchor.0 - expected_anchor.0, anchor.1 - expected_anchor.1);
    let mut shifted = expected.shifted((down, right));
    shifted.homes.retain(|&home| picture.holds(home));
    // A cropped board may happen to have the whole board's size.
    let evenly_cropped = || {
        let even = |(low, high): (Cell, Cell)| {
            let (bottom, right) = (picture.rows - 1 - high.0, picture.columns - 1 - high.1);
            [low.1, bottom, right] == [low.0; 3]
        };
        bounds(picture.marks()).is_some_and(even)
            || bounds(picture.live.iter().copied()).is_some_and(even)
    };
    shifted.live == picture.live
        && shifted.homes == picture.homes
        && (!in_place || anchor == expected_anchor || evenly_cropped())
}
