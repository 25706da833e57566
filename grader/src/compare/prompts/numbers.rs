//! Tells the counters and echoes in a prompt from computed values.

use super::waits::{Line, Wait};

/// How far from the start or the end of the input an echo is looked for.
const FURTHEST_ECHO: usize = 8;

/// How the numbers of a line come about, from the least telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Numbers {
    Fixed,
    Counter,
    Echo,
    Computed,
}

type Seen<'a> = (&'a Wait<'a>, f64);

/// `seen` is every time that the line was printed before one read, in order. A request may also
/// repeat or skip back, as when a value is asked for again.
pub fn numbers_in(seen: &[(&Wait, &Line)], is_request: bool) -> Numbers {
    let slots = seen.iter().map(|it| it.1.numbers.len()).min().unwrap_or(0);
    let slot = |slot: usize| {
        let seen = Vec::from_iter(seen.iter().map(|(wait, line)| (*wait, line.numbers[slot])));
        if seen.iter().all(|it| it.1 == seen[0].1) {
            Numbers::Fixed
        } else if is_echo(&seen) {
            Numbers::Echo
        } else if is_counter(&seen, is_request) || is_same_series(&seen, is_request) {
            Numbers::Counter
        } else {
            Numbers::Computed
        }
    };
    (0..slots).map(slot).max().unwrap_or(Numbers::Fixed)
}

/// Whether it is always the number typed at one place. A largest value is typed too, but anywhere.
fn is_echo(seen: &[Seen]) -> bool {
    let is_at = |place: &dyn Fn(usize) -> Option<usize>| {
        seen.iter().all(|(wait, number)| {
            let typed = place(wait.numbers.len()).and_then(|it| wait.numbers.get(it));
            typed.is_some_and(|it| it.1.abs() == number.abs())
        })
    };
    (0..FURTHEST_ECHO).any(|at| is_at(&|_| Some(at)) || is_at(&|all| all.checked_sub(at + 1)))
}

fn by_run<'a>(seen: &'a [Seen<'a>]) -> impl Iterator<Item = &'a [Seen<'a>]> + Clone {
    seen.chunk_by(|a, b| a.0.run == b.0.run)
}

fn is_counter(seen: &[Seen], is_request: bool) -> bool {
    let is_near_typed = |(wait, number): &Seen| {
        let is_near = |it: &(usize, f64)| [-1.0, 0.0, 1.0].contains(&(number - it.1));
        wait.numbers.iter().rev().take(1000).any(is_near)
    };
    // A request that follows a first read starts one lower if that value was not counted.
    let slack = if is_request { 1.0 } else { 0.0 };
    let starts_alike = by_run(seen).all(|run| (run[0].1 - seen[0].1).abs() <= slack);
    let counts = |run: &[Seen], step: f64| {
        let follows = |pair: &[Seen]| {
            let (moved, now) = (pair[1].1 - pair[0].1, &pair[1]);
            let restarts = moved != 0.0 && now.1 == run[0].1;
            let is_loose = is_request && (moved.abs() <= 1.0 || is_near_typed(now));
            moved == step || restarts || is_loose || now.0.follows_unseen
        };
        (starts_alike || (is_near_typed(&run[0]) && (is_request || run.len() > 1)))
            && run.windows(2).all(follows)
    };
    let ahead = |(wait, number): &Seen| number - wait.turn as f64;
    let counts_reads = is_request && seen.iter().all(|it| ahead(it) == ahead(&seen[0]));
    counts_reads
        || [1.0, -1.0]
            .iter()
            .any(|&step| by_run(seen).all(|run| counts(run, step)))
}

/// Whether every run goes through the same numbers whatever is typed, as 25, 10 and 5 for coins.
fn is_same_series(seen: &[Seen], is_request: bool) -> bool {
    let series = |run: &[Seen]| {
        let mut numbers = Vec::from_iter(run.iter().map(|it| it.1));
        numbers.dedup();
        numbers
    };
    let mut all = Vec::from_iter(by_run(seen).map(series));
    all.sort_by_key(|it| std::cmp::Reverse(it.len()));
    match all.get(1) {
        Some(second) => second.len() > 1 && all.iter().all(|it| all[0].starts_with(it)),
        None => is_request,
    }
}
