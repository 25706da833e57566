//! How unlikely it is, in this class, that two programs share their details by chance.

use std::collections::{HashMap, HashSet};

use super::details::{Detail, Details, Kind};
use super::tokens::Tokens;

/// Each token is in some twenty fingerprints, and honest answers often share a rare plan.
const CODE_WORTH: f32 = 1.0 / 40.0;
/// Any pair could be alike by chance, so the evidence must exceed the logarithm of the number of
/// pairs. It must do so by this much.
const MARGIN: f32 = 2.5;

/// How many of the programs have each detail, and each setting. The starter's are left out.
pub struct Rarity {
    holders: HashMap<u64, usize>,
    pub programs: usize,
}

impl Rarity {
    pub fn new(programs: &[&Tokens], starter: &[Tokens]) -> Self {
        let mut holders = HashMap::new();
        for program in programs {
            let settings: HashSet<u64> =
                program.details.iter().filter_map(|it| it.setting).collect();
            for hash in program.details.iter().map(|it| it.hash).chain(settings) {
                *holders.entry(hash).or_default() += 1;
            }
        }
        for detail in starter.iter().flat_map(|it| it.details.iter()) {
            holders.remove(&detail.hash);
        }
        Self {
            holders,
            programs: programs.len(),
        }
    }

    /// The rare details that both have, each with the number of programs that have it.
    pub fn shared<'a>(
        &self,
        [a, b]: [&'a Details; 2],
    ) -> impl Iterator<Item = (&'a Detail, usize)> {
        a.shared_with(b)
            .filter_map(|detail| Some((detail, *self.holders.get(&detail.hash)?)))
            .filter(|&(detail, holders)| self.surprise(detail, holders) > 0.0)
    }

    fn surprise(&self, detail: &Detail, holders: usize) -> f32 {
        surprise(
            holders,
            detail.setting.map_or(self.programs, |it| self.holders[&it]),
        )
    }

    /// `code` is the summed surprise of the fingerprints that the two share. Habits of spacing are
    /// often an editor's, so they only add to other details.
    pub fn rules_out_chance(&self, pair: [&Details; 2], code: f32) -> bool {
        let details = self
            .shared(pair)
            .map(|(detail, holders)| worth(detail.kind) * self.surprise(detail, holders));
        let pairs = self.programs * (self.programs - 1) / 2;
        self.shared(pair).any(|(it, _)| it.kind != Kind::Layout)
            && details.sum::<f32>() + code * CODE_WORTH >= (pairs as f32).ln() + MARGIN
    }
}

/// Minus the logarithm of the chance that one more program has the thing. It is 0 for what over a
/// tenth of the class has, unless that is three programs or fewer.
pub fn surprise(holders: usize, programs: usize) -> f32 {
    match holders > 1 && holders <= (programs / 10).max(3).min(programs) {
        true => ((programs - 1) as f32 / (holders - 1) as f32).ln(),
        false => 0.0,
    }
}

/// One comment or one habit makes several details, so each of those is worth less.
fn worth(kind: Kind) -> f32 {
    match kind {
        Kind::Comment => 1.0 / 3.0,
        Kind::Layout => 0.5,
        Kind::Name | Kind::Text => 1.0,
        Kind::Mistake => 1.5,
        Kind::WholeLayout => 3.0,
    }
}
