//! Scores pairs of programs through an index from each fingerprint to the programs that have it.

use std::collections::HashSet;

use rayon::prelude::*;

use super::tokens::{Token, Tokens, mix};

/// Short runs survive edits, and long ones are seldom alike by chance.
const SHORT_RUN: usize = 6;
pub const LONG_RUN: usize = 12;
/// A fingerprint that more programs have counts for nothing, which also bounds the work that it
/// makes.
const MOST_HOLDERS: usize = 200;
/// A small class says little about what is usual, so every class is taken to have this many more
/// members.
const UNSEEN_PROGRAMS: f32 = 10.0;
/// Unmatched weight that is added to every program, so that a small coincidence is never a large
/// share.
const CODE_PRIOR: f32 = 40.0;
const WORDING_PRIOR: f32 = 10.0;
/// The most that shared names, strings and comments can close of the gap to a score of 1.
const WORDING_SHARE: f32 = 1.0 / 3.0;
/// A program with fewer long runs of its own is too short to tell.
const FEWEST_RUNS: usize = 100;
/// The same where the model solution is short itself. What makes a right answer longer is then
/// likely to be a frame from the handout or a lecture, which the starter need not match.
const FEWEST_RUNS_BEYOND_SHORT_MODEL: usize = 300;
const SHORT_MODEL: usize = 150;
/// The score from which a pair is worth a look.
pub const THRESHOLD: f32 = 0.4;
/// Scores that rest on common code are squeezed, in order, between this and the threshold.
const SQUEEZED_FROM: f32 = 0.3;

/// The fingerprint of each run of `length` tokens. Names count only by where they repeat within the
/// run, so `a[i] = b[i]` is like `x[k] = y[k]` and unlike `x[k] = y[j]`.
pub fn runs(tokens: &[Token], length: usize) -> Vec<u64> {
    let since_last_use = |at: usize| {
        let same = |back: &usize| tokens[at].name != 0 && tokens[at - back].name == tokens[at].name;
        (1..length.min(at + 1)).find(same).unwrap_or(0)
    };
    let distances: Vec<usize> = (0..tokens.len()).map(since_last_use).collect();
    let fingerprint = |(run, distances): (&[Token], &[usize])| {
        run.iter()
            .zip(distances)
            .enumerate()
            .fold(length as u64, |hash, (at, (token, &back))| {
                mix(
                    hash,
                    token
                        .class
                        .wrapping_add(if back <= at { back as u64 } else { 0 }),
                )
            })
    };
    tokens
        .windows(length)
        .zip(distances.windows(length))
        .map(fingerprint)
        .collect()
}

pub struct Index {
    code: Postings,
    wording: Postings,
    /// The starter's fingerprints, and those that much of the class has.
    pub usual: HashSet<u64>,
    /// How many different long runs each program has that are not usual.
    own_runs: Vec<usize>,
    fewest_runs: usize,
}

impl Index {
    pub fn new(programs: &[&Tokens], starter: &[Tokens], model: Option<&Tokens>) -> Self {
        let all_runs =
            |tokens: &Tokens| [runs(&tokens.code, SHORT_RUN), runs(&tokens.code, LONG_RUN)];
        let mut usual: HashSet<u64> = starter.iter().flat_map(all_runs).flatten().collect();
        usual.extend(starter.iter().flat_map(|tokens| &tokens.wording));
        let distinct = |mut hashes: Vec<u64>| {
            hashes.sort_unstable();
            hashes.dedup();
            hashes
        };
        let is_short = |model: &Tokens| {
            distinct(runs(&model.code, LONG_RUN))
                .iter()
                .filter(|run| !usual.contains(run))
                .count()
                < SHORT_MODEL
        };
        let fewest_runs = if model.is_some_and(is_short) {
            FEWEST_RUNS_BEYOND_SHORT_MODEL
        } else {
            FEWEST_RUNS
        };
        let both: Vec<[Vec<u64>; 2]> = programs
            .par_iter()
            .map(|tokens| all_runs(tokens).map(distinct))
            .collect();
        let wording: Vec<Vec<u64>> = programs
            .par_iter()
            .map(|tokens| distinct(tokens.wording.clone()))
            .collect();
        let wording = Postings::new(wording.iter().map(|hashes| hashes.iter()), &usual).0;
        let (code, common) = Postings::new(both.iter().map(|runs| runs.iter().flatten()), &usual);
        usual.extend(common);
        let own_runs = both
            .par_iter()
            .map(|[_, long]| long.iter().filter(|run| !usual.contains(run)).count())
            .collect();
        Self {
            code,
            wording,
            usual,
            own_runs,
            fewest_runs,
        }
    }

    pub fn is_too_short(&self, program: usize) -> bool {
        self.own_runs[program] < self.fewest_runs
    }

    /// Every other program that shares some code with this one, and the pair's score from 0 to 1.
    pub fn scores(&self, program: usize) -> Vec<(usize, f32)> {
        let (code, wording) = (
            self.code.shared_with(program),
            self.wording.shared_with(program),
        );
        let score = |other: usize| {
            let alike = self.code.shares(code[other], [program, other], CODE_PRIOR);
            let worded_alike = self
                .wording
                .shares(wording[other], [program, other], WORDING_PRIOR);
            // Full trust at half as long again as the shortest. What is too short stays under the
            // threshold.
            let spare = self.own_runs[program]
                .min(self.own_runs[other])
                .saturating_sub(self.fewest_runs);
            let trust = THRESHOLD
                + (1.0 - THRESHOLD) * (2.0 * spare as f32 / self.fewest_runs as f32).min(1.0);
            let [all, unusual] = [0, 1].map(|kind| {
                trust * (alike[kind] + (1.0 - alike[kind]) * WORDING_SHARE * worded_alike[kind])
            });
            // What much of the class has may rank a pair, but never accuses it.
            let squeezed = SQUEEZED_FROM
                + (all - SQUEEZED_FROM) * (THRESHOLD - SQUEEZED_FROM) / (1.01 - SQUEEZED_FROM);
            (
                other,
                if unusual < THRESHOLD {
                    all.min(squeezed)
                } else {
                    all
                },
            )
        };
        (0..code.len())
            .filter(|&other| other != program && code[other][0] > 0.0)
            .map(score)
            .collect()
    }
}

/// A weight of fingerprints: of all of them, and of those alone that are not usual.
type Weight = [f32; 2];

fn add(sum: &mut Weight, weight: Weight) {
    *sum = [sum[0] + weight[0], sum[1] + weight[1]];
}

struct Postings {
    /// The programs that have each shared fingerprint, one list after another.
    holders: Vec<u32>,
    /// For each program, the lists that it is in, as their start and length.
    lists: Vec<Vec<(u32, u32)>>,
    /// A fingerprint's weight, by how many programs have it.
    weights: Vec<Weight>,
    totals: Vec<Weight>,
}

impl Postings {
    /// Also returns the fingerprints that much of the class has.
    fn new<'a>(
        programs: impl Iterator<Item = impl Iterator<Item = &'a u64>>,
        starter: &HashSet<u64>,
    ) -> (Self, Vec<u64>) {
        let (mut entries, mut count) = (Vec::new(), 0);
        for hashes in programs {
            entries.extend(hashes.map(|&hash| (hash, count as u32)));
            count += 1;
        }
        entries.par_sort_unstable();
        let both = |holders| {
            [
                weight(holders, count),
                if holders > most_for_unusual(count) {
                    0.0
                } else {
                    weight(holders, count)
                },
            ]
        };
        let weights: Vec<Weight> = (0..=MOST_HOLDERS).map(both).collect();
        let mut postings = Self {
            holders: Vec::new(),
            lists: vec![Vec::new(); count],
            weights,
            totals: vec![[0.0; 2]; count],
        };
        let mut common = Vec::new();
        for list in entries
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|list| !starter.contains(&list[0].0))
        {
            if list.len() > most_for_unusual(count) {
                common.push(list[0].0);
            }
            let Some(&weight) = postings.weights.get(list.len()) else {
                continue;
            };
            let place = (postings.holders.len() as u32, list.len() as u32);
            for &(_, program) in list {
                add(&mut postings.totals[program as usize], weight);
                if list.len() > 1 {
                    postings.holders.push(program);
                    postings.lists[program as usize].push(place);
                }
            }
        }
        (postings, common)
    }

    /// The weight that each program has in common with this one.
    fn shared_with(&self, program: usize) -> Vec<Weight> {
        let mut shared = vec![[0.0; 2]; self.totals.len()];
        for &(start, length) in &self.lists[program] {
            let weight = self.weights[length as usize];
            for &other in &self.holders[start as usize..][..length as usize] {
                add(&mut shared[other as usize], weight);
            }
        }
        shared
    }

    /// The mean of the two programs' shares, so that padding one of them can at most halve it.
    fn shares(&self, shared: Weight, pair: [usize; 2], prior: f32) -> [f32; 2] {
        [0, 1].map(|kind| {
            pair.iter()
                .map(|&program| shared[kind] / (self.totals[program][kind] + prior))
                .sum::<f32>()
                / 2.0
        })
    }
}

/// How surprising it is that a second program has a fingerprint, times the chance that a third
/// lacks it. It is nearly 1 for what only two have, and nearly 0 for what most have.
fn weight(holders: usize, programs: usize) -> f32 {
    let class = programs as f32 + UNSEEN_PROGRAMS;
    let chance = ((holders.max(2) - 1) as f32 / class).min(1.0);
    -chance.ln() / class.ln() * (1.0 - chance)
}

/// A third of a class, but up to half of a small one, where a few friends can be a third.
fn most_for_unusual(programs: usize) -> usize {
    (programs / 3).clamp((programs / 2).clamp(4, 10), MOST_HOLDERS)
}
