//! Scores pairs of programs through an index from each fingerprint to the programs that have it.

use std::collections::HashSet;

use rayon::prelude::*;

use super::evidence::surprise;
use super::fingerprints::Fingerprints;
use super::tokens::Tokens;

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
const WORDING_SHARE: f32 = 0.5;
/// A program with fewer long runs of its own is short.
const FEWEST_RUNS: usize = 100;
/// The same where the model solution is short itself. What makes a right answer longer is then
/// likely to be a frame from the handout or a lecture, which the starter need not match.
const FEWEST_RUNS_BEYOND_SHORT_MODEL: usize = 300;
const SHORT_MODEL: usize = 150;

pub struct Likeness {
    /// From 0 to 1.
    pub score: f32,
    /// The same without what much of the class has.
    pub unusual: f32,
    /// Summed over the rare fingerprints that the two share.
    pub surprise: f32,
}

pub struct Index {
    code: Postings,
    wording: Postings,
    /// The starter's fingerprints, and those that much of the class has.
    pub usual: HashSet<u64>,
    /// How many different long runs each program has that are not usual.
    own_runs: Vec<usize>,
    pub fewest_runs: usize,
}

impl Index {
    /// `starter` has the starter's fingerprints and wording.
    pub fn new(
        programs: &[&Tokens],
        fingerprints: &[Fingerprints],
        starter: &HashSet<u64>,
        model: Option<&Tokens>,
    ) -> Self {
        let own_runs = |of: &Fingerprints, usual: &HashSet<u64>| {
            of.long.iter().filter(|run| !usual.contains(run)).count()
        };
        let is_short =
            |model: &Tokens| own_runs(&Fingerprints::of(&model.code), starter) < SHORT_MODEL;
        let fewest_runs = if model.is_some_and(is_short) {
            FEWEST_RUNS_BEYOND_SHORT_MODEL
        } else {
            FEWEST_RUNS
        };
        let wording = Vec::from_iter(programs.iter().map(|it| it.details.wording()));
        let wording = Postings::new(wording.iter(), starter).0;
        let (code, common) = Postings::new(fingerprints.iter().map(|it| &it.all), starter);
        let usual = HashSet::from_iter(starter.iter().copied().chain(common));
        let own_runs = fingerprints
            .par_iter()
            .map(|it| own_runs(it, &usual))
            .collect();
        Self {
            code,
            wording,
            usual,
            own_runs,
            fewest_runs,
        }
    }

    /// Under 1 for a short program.
    pub fn length(&self, program: usize) -> f32 {
        self.own_runs[program] as f32 / self.fewest_runs as f32
    }

    /// Every other program that shares some code with this one.
    pub fn alike(&self, program: usize) -> impl Iterator<Item = (usize, Likeness)> {
        let wording = self.wording.shared_with(program);
        let code = self.code.shared_with(program).into_iter().enumerate();
        code.filter(move |(other, code)| *other != program && code[0] > 0.0)
            .map(move |(other, code)| {
                let alike = self.code.shares(code, [program, other], CODE_PRIOR);
                let worded_alike =
                    self.wording
                        .shares(wording[other], [program, other], WORDING_PRIOR);
                let [score, unusual] = [0, 1].map(|kind| {
                    alike[kind] + (1.0 - alike[kind]) * WORDING_SHARE * worded_alike[kind]
                });
                (
                    other,
                    Likeness {
                        score,
                        unusual,
                        surprise: code[2],
                    },
                )
            })
    }
}

/// Of some fingerprints: their weight, the weight of those that are not usual, and their surprise.
type Weight = [f32; 3];

fn add(sum: &mut Weight, weight: Weight) {
    *sum = [0, 1, 2].map(|kind| sum[kind] + weight[kind]);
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
        programs: impl Iterator<Item = &'a Vec<u64>>,
        starter: &HashSet<u64>,
    ) -> (Self, Vec<u64>) {
        let (mut entries, mut count) = (Vec::new(), 0);
        for hashes in programs {
            entries.extend(hashes.iter().map(|&hash| (hash, count as u32)));
            count += 1;
        }
        entries.par_sort_unstable();
        let weigh = |holders| {
            let (all, is_usual) = (weight(holders, count), holders > most_for_unusual(count));
            [
                all,
                if is_usual { 0.0 } else { all },
                surprise(holders, count),
            ]
        };
        let weights: Vec<Weight> = (0..=MOST_HOLDERS).map(weigh).collect();
        let mut postings = Self {
            holders: Vec::new(),
            lists: vec![Vec::new(); count],
            weights,
            totals: vec![[0.0; 3]; count],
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
        let mut shared = vec![[0.0; 3]; self.totals.len()];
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
