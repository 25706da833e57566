//! Which rounds are to be displayed: half at the beginning and half at the end, rounded either way.

use std::collections::BTreeSet;

use super::game::Game;
use crate::compare::Agreement;

type Rounds = BTreeSet<i64>;

/// Every right choice, the usual one first.
fn allowed(last: i64, displayed: i64) -> Vec<Rounds> {
    let (up, down) = ((displayed + 1) / 2, displayed / 2);
    let mut halves = vec![(up, down), (down, up), (up, up), (down, down)];
    if displayed == last {
        // The handout's own example shows the first 9 boards for "9 9".
        halves.extend([(displayed, 0), (displayed + 1, 0)]);
    }
    let rounds =
        |(early, late): (i64, i64)| (0..=last).filter(move |&t| t < early || t > last - late);
    halves.into_iter().map(|it| rounds(it).collect()).collect()
}

pub fn check(game: &Game, shown: &[i64]) -> Result<(), String> {
    let allowed = allowed(game.rounds, game.displayed);
    let set: Rounds = shown.iter().copied().collect();
    // Side by side, the order may be any. With more to display than there are rounds, the halves
    // may overlap.
    if allowed.contains(&set) && (set.len() == shown.len() || game.displayed > game.rounds) {
        return Ok(());
    }
    let usual: Vec<i64> = allowed[0].iter().copied().collect();
    Err(format!(
        "The wrong rounds are displayed. Showing {} boards of t=0 to t={} means {}, and yours \
         shows {}.",
        game.displayed,
        game.rounds,
        in_words(&usual),
        in_words(shown)
    ))
}

/// "t = 0 to 4, 6, 7".
fn in_words(rounds: &[i64]) -> String {
    let stretch = |stretch: &[i64]| match stretch {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => Vec::from_iter(stretch.iter().map(i64::to_string)).join(", "),
    };
    let mut stretches = rounds.chunk_by(|a, b| a + 1 == *b);
    let mut shown = Vec::from_iter(stretches.by_ref().take(12).map(stretch));
    shown.extend(stretches.next().map(|_| "…".to_owned()));
    format!("t = {}", shown.join(", "))
}

/// Two programs may round differently and yet have made the same mistake. So they are compared by
/// which of these descriptions fit their rounds: every round, one too few, one too many, no t=0.
pub fn agreement(game: &Game, student: &[i64], edited: &[i64]) -> Agreement {
    let describe = |shown: &[i64]| {
        let last = game.rounds;
        let set: Rounds = shown.iter().copied().collect();
        let fits = |last, rounds: &Rounds| allowed(last, game.displayed).contains(rounds);
        let with = |round| set.iter().copied().chain([round]).collect::<Rounds>();
        let lowered: Rounds = set.iter().map(|round| round - 1).collect();
        let within: Rounds = set.range(..=last).copied().collect();
        [
            set.iter().copied().eq(0..=last),
            !set.contains(&last) && (fits(last - 1, &set) || fits(last, &with(last))),
            set.contains(&(last + 1)) && (fits(last + 1, &set) || fits(last, &within)),
            !set.contains(&0)
                && (fits(last, &with(0)) || fits(last, &lowered) || fits(last - 1, &lowered)),
        ]
    };
    let (student_is_right, edited_is_right) =
        (check(game, student).is_ok(), check(game, edited).is_ok());
    let mut fitting = describe(student).into_iter().zip(describe(edited));
    let same = student == edited || fitting.any(|(ours, theirs)| ours && theirs);
    // Where the halves nearly meet, one way of rounding hides a slip that another shows.
    if !same && student_is_right != edited_is_right && game.displayed >= game.rounds {
        return Agreement::NoEvidence;
    }
    Agreement::of(Some(same), student_is_right, edited_is_right)
}
