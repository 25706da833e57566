//! Lines up two programs for a reader, by greedy string tiling: the longest matching passages
//! first.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::index::{LONG_RUN, runs};
use super::tokens::Token;

/// A run that is repeated more often is tried in its first places only, which keeps the work
/// linear.
const MOST_PLACES: usize = 8;

/// Lines of one file, counted from 0.
pub struct Span {
    pub file: usize,
    pub rows: RangeInclusive<usize>,
}

/// The passages that match, in the order of the first program. None is made only of `usual` runs.
pub fn matching(a: &[Token], b: &[Token], usual: &HashSet<u64>) -> Vec<[Span; 2]> {
    let (runs_a, runs_b) = (runs(a, LONG_RUN), runs(b, LONG_RUN));
    let mut places: HashMap<u64, Vec<usize>> = HashMap::new();
    for (at, &run) in runs_b.iter().enumerate() {
        places.entry(run).or_default().push(at);
    }
    let in_one_file =
        |tokens: &[Token], at: usize| tokens[at].file == tokens[at + LONG_RUN - 1].file;
    let agree = |i: usize, j: usize| {
        i < runs_a.len()
            && runs_b.get(j) == Some(&runs_a[i])
            && in_one_file(a, i)
            && in_one_file(b, j)
    };
    // How far each diagonal has been followed.
    let mut followed: HashMap<usize, usize> = HashMap::new();
    let mut found = Vec::new();
    let is_telling = |i: usize| !usual.contains(&runs_a[i]);
    for i in (0..runs_a.len()).filter(|&i| is_telling(i)) {
        for &j in places
            .get(&runs_a[i])
            .into_iter()
            .flatten()
            .take(MOST_PLACES)
        {
            let reached = followed.entry(i.wrapping_sub(j)).or_default();
            if i < *reached {
                continue;
            }
            // A passage runs on through a usual line or two, but not through a whole function of
            // the starter.
            let mut length = 0;
            for step in (0..).take_while(|step| agree(i + step, j + step)) {
                if is_telling(i + step) {
                    length = step + LONG_RUN;
                } else if step > length + LONG_RUN {
                    break;
                }
            }
            *reached = i + length;
            found.push((i, j, length));
        }
    }
    found.sort_by_key(|&(i, j, length)| (Reverse(length), i, j));

    let (mut taken_a, mut taken_b) = (vec![false; a.len()], vec![false; b.len()]);
    let mut tiles = Vec::new();
    for (i, j, length) in found.into_iter().take(2000) {
        let is_free = |step: &usize| !taken_a[i + step] && !taken_b[j + step];
        let start = (0..length).find(is_free).unwrap_or(length);
        let length = (start..length).take_while(is_free).count();
        if length >= LONG_RUN {
            taken_a[i + start..][..length].fill(true);
            taken_b[j + start..][..length].fill(true);
            tiles.push((i + start, j + start, length));
        }
    }
    tiles.sort_unstable();
    tiles
        .into_iter()
        .map(|(i, j, length)| [span(&a[i..][..length]), span(&b[j..][..length])])
        .collect()
}

fn span(tokens: &[Token]) -> Span {
    Span {
        file: tokens[0].file as usize,
        rows: tokens[0].row as usize..=tokens[tokens.len() - 1].row as usize,
    }
}
