//! Lines up two programs for a reader, by greedy string tiling: the longest matching pieces first.
//! Neighbouring pieces are then merged into one passage.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::fingerprints::{LONG_RUN, SHORT_RUN, runs};
use super::token::Token;

/// A run that is repeated more often is tried in its first places only, which keeps the work
/// linear.
const MOST_PLACES: usize = 8;

/// Pieces that are at most this many tokens apart, in both programs, are one passage.
const MOST_GAP: usize = 16;

/// A passage's lines in one file, counted from 0.
pub struct Span {
    pub file: usize,
    /// Of each piece. What was put between the pieces is left out.
    pub rows: Vec<RangeInclusive<usize>>,
}

/// Tokens that match: where they start in each program, and how many they are.
type Piece = ([usize; 2], usize);

/// The passages that match, in the order of the first program. None is made only of `usual` runs.
pub fn matching(a: &[Token], b: &[Token], usual: &HashSet<u64>) -> Vec<[Span; 2]> {
    let pieces = pieces(a, b, usual);
    let are_neighbours = |&(first, first_length): &Piece, &(next, next_length): &Piece| {
        // Two statements may have changed places, but code that has moved further is apart.
        let shift = (next[0] + first[1]).abs_diff(next[1] + first[0]);
        shift <= 2 * MOST_GAP
            && [a, b].into_iter().enumerate().all(|(side, tokens)| {
                tokens[first[side]].file == tokens[next[side]].file
                    && next[side] <= first[side] + first_length + MOST_GAP
                    && first[side] <= next[side] + next_length + MOST_GAP
            })
    };
    pieces
        .chunk_by(are_neighbours)
        .filter(|passage| passage.iter().map(|(_, length)| length).sum::<usize>() >= LONG_RUN)
        .map(|passage| [span(a, 0, passage), span(b, 1, passage)])
        .collect()
}

fn pieces(a: &[Token], b: &[Token], usual: &HashSet<u64>) -> Vec<Piece> {
    // A piece may be common in each of its short runs, and still be rare as a whole.
    let long_runs = runs(a, LONG_RUN);
    let (runs_a, runs_b) = (runs(a, SHORT_RUN), runs(b, SHORT_RUN));
    let mut places: HashMap<u64, Vec<usize>> = HashMap::new();
    for (at, &run) in runs_b.iter().enumerate() {
        places.entry(run).or_default().push(at);
    }
    let in_one_file =
        |tokens: &[Token], at: usize| tokens[at].file == tokens[at + SHORT_RUN - 1].file;
    let agree = |i: usize, j: usize| {
        i < runs_a.len()
            && runs_b.get(j) == Some(&runs_a[i])
            && in_one_file(a, i)
            && in_one_file(b, j)
    };
    // How far each diagonal has been followed.
    let mut followed: HashMap<usize, usize> = HashMap::new();
    let mut found = Vec::new();
    let is_telling = |i: usize| {
        let mut long =
            (i.saturating_sub(LONG_RUN - SHORT_RUN)..=i).filter_map(|at| long_runs.get(at));
        !usual.contains(&runs_a[i])
            || (long.clone().count() > 0 && long.all(|it| !usual.contains(it)))
    };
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
            // A piece runs on through a usual line or two, but not through a whole function of
            // the starter.
            let mut length = 0;
            for step in (0..).take_while(|step| agree(i + step, j + step)) {
                if is_telling(i + step) {
                    length = step + SHORT_RUN;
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
        if length >= SHORT_RUN {
            taken_a[i + start..][..length].fill(true);
            taken_b[j + start..][..length].fill(true);
            tiles.push(([i + start, j + start], length));
        }
    }
    tiles.sort_unstable();
    tiles
}

fn span(tokens: &[Token], side: usize, pieces: &[Piece]) -> Span {
    let rows = |&(starts, length): &Piece| {
        tokens[starts[side]].row as usize..=tokens[starts[side] + length - 1].row as usize
    };
    Span {
        file: tokens[pieces[0].0[side]].file as usize,
        rows: pieces.iter().map(rows).collect(),
    }
}
