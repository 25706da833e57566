//! The small pieces of a program's code by which it is compared.

use std::collections::HashMap;

use super::token::{Token, mix, statements};

/// Short runs survive edits, and long ones are seldom alike by chance.
pub const SHORT_RUN: usize = 6;
pub const LONG_RUN: usize = 12;
/// How many tokens on each side of a name belong to its link.
const REACH: usize = 2;

/// Each list is sorted, and has no fingerprint twice.
pub struct Fingerprints {
    pub all: Vec<u64>,
    /// The long runs alone, by which a program's length is measured.
    pub long: Vec<u64>,
}

impl Fingerprints {
    pub fn of(code: &[Token]) -> Self {
        let distinct = |mut hashes: Vec<u64>| {
            hashes.sort_unstable();
            hashes.dedup();
            hashes
        };
        let long = distinct(runs(code, LONG_RUN));
        let all = distinct([&long[..], &runs(code, SHORT_RUN), &links(code)].concat());
        Self { all, long }
    }
}

/// The fingerprint of each run of `length` tokens. Names count only by where they repeat within the
/// run, so `a[i] = b[i]` is like `x[k] = y[k]` and unlike `x[k] = y[j]`.
pub fn runs(tokens: &[Token], length: usize) -> Vec<u64> {
    let since_last_use = |at: usize| {
        let same = |back: &usize| tokens[at].name != 0 && tokens[at - back].name == tokens[at].name;
        (1..length.min(at + 1)).find(same).unwrap_or(0)
    };
    let distances: Vec<usize> = (0..tokens.len()).map(since_last_use).collect();
    let fingerprint = |(run, distances): (&[Token], &[usize])| {
        let tokens = run.iter().zip(distances).enumerate();
        let codes = tokens.map(|(at, (token, &back))| {
            let back = if back <= at { back as u64 } else { 0 };
            token.class.wrapping_add(back)
        });
        codes.fold(length as u64, mix)
    };
    let runs = tokens.windows(length).zip(distances.windows(length));
    runs.map(fingerprint).collect()
}

/// For each use of a name, the tokens round it joined to those round its last use. No link changes
/// when other statements are put between the two, or are reordered.
fn links(code: &[Token]) -> Vec<u64> {
    let (mut links, mut last_use) = (Vec::new(), HashMap::new());
    for statement in statements(code) {
        let names = statement.iter().enumerate().filter(|(_, it)| it.name != 0);
        for (at, token) in names {
            let round = &statement[at.saturating_sub(REACH)..statement.len().min(at + REACH + 1)];
            let here = round.iter().fold(0, |hash, it| {
                mix(hash, it.class ^ u64::from(it.name == token.name))
            });
            if let Some(last) = last_use.insert(token.name, here) {
                links.push(mix(last, here));
            }
        }
    }
    links
}
