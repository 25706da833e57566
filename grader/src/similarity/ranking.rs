//! Chooses the pairs to keep, and says of each how sure its likeness is.

use std::collections::HashSet;

use rayon::prelude::*;

use super::index::{Index, Likeness};
use super::{Assessment, Comparison, Declared, Pair};

/// The score from which long programs are worth a look.
const THRESHOLD: f32 = 0.4;
/// Under this score, no detail makes short programs worth a look.
const SHORT_THRESHOLD: f32 = 0.25;
/// About how many pairs are ranked for one problem, beyond those that are listed.
const RANKED_PAIRS: usize = 10_000;
const FEWEST_NEIGHBOURS: usize = 5;

impl Comparison<'_> {
    /// Highest score first.
    pub(super) fn rank(&self, index: &Index) -> Vec<Pair> {
        let count = self.entries.len();
        let neighbours = (RANKED_PAIRS / count.max(1)).max(FEWEST_NEIGHBOURS);
        let named = self.named();
        let mut solution_of = vec![None; count];
        for (number, members) in self.solutions.iter().enumerate() {
            members
                .iter()
                .for_each(|&it| solution_of[it] = Some(number));
        }
        let pair = |[a, b]: [usize; 2], likeness: Likeness| Pair {
            entries: [a, b],
            score: if self.is_same_text([a, b]) {
                1.0
            } else {
                likeness.score
            },
            declared: match (named[a].contains(&b), named[b].contains(&a)) {
                (true, true) => Declared::Both,
                (false, false) => Declared::No,
                _ => Declared::One,
            },
            finding: match solution_of[a].is_some() && solution_of[a] == solution_of[b] {
                true => Assessment::SharedSolution,
                false => self.finding(index, [a, b], &likeness),
            },
        };
        let closest = |entry: usize| {
            let mut pairs = Vec::from_iter(
                index
                    .alike(entry)
                    .map(|(other, likeness)| pair([entry.min(other), entry.max(other)], likeness)),
            );
            if pairs.len() > neighbours {
                let by_score = |a: &Pair, b: &Pair| b.score.total_cmp(&a.score);
                pairs.select_nth_unstable_by(neighbours, by_score);
                pairs
                    .extract_if(neighbours.., |it| !it.is_listed())
                    .for_each(drop);
            }
            pairs
        };
        let mut pairs: Vec<Pair> = (0..count)
            .into_par_iter()
            .filter(|&it| !self.entries[it].earlier)
            .flat_map_iter(closest)
            .collect();
        pairs.sort_by_key(|it| it.entries);
        pairs.dedup_by_key(|it| it.entries);
        pairs.sort_by(|a, b| b.score.total_cmp(&a.score));
        pairs
    }

    fn finding(&self, index: &Index, pair: [usize; 2], likeness: &Likeness) -> Assessment {
        // The score that is needed falls from 1 to the threshold, as the shorter program grows to
        // half as long again as a short one.
        let length = index.length(pair[0]).min(index.length(pair[1]));
        let trust = THRESHOLD + (1.0 - THRESHOLD) * (2.0 * (length - 1.0)).clamp(0.0, 1.0);
        // What much of the class has may rank a pair, but never lists it.
        if length >= 1.0 && trust * likeness.score.min(likeness.unusual) >= THRESHOLD {
            Assessment::WorthALook
        } else if length >= 1.5 || likeness.score < SHORT_THRESHOLD {
            Assessment::Ordinary
        } else if self
            .rarity
            .rules_out_chance(self.details(pair), likeness.surprise)
        {
            Assessment::ShortButAlike
        } else {
            Assessment::TooShort
        }
    }

    /// Whom each entry's statement names.
    fn named(&self) -> Vec<HashSet<usize>> {
        self.readings
            .par_iter()
            .map(|reading| self.directory.named_in(&reading.statement))
            .collect()
    }
}
