//! The search down from correct programs. It makes every difference between the student's program and
//! a correct one, and then takes back those that the cases do not need.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::Result;

use super::evaluator::Evaluator;
use super::patch::Patch;
use super::slip::slip_of;
use crate::edits::change::Change;
use crate::edits::code::Code;
use crate::mutation::alignment::{Alignment, Kind, Pool};
use crate::mutation::budget::Budget;
use crate::mutation::target::Target;
use crate::mutation::trial_build::TrialBuild;

const MOST_ROUNDS: usize = 10;
/// With more differences, the other program has little in common with this one.
const MOST_DIFFERENCES: usize = 60;
/// About how many runs of neighbouring differences are taken back in one round.
const MOST_RUNS: usize = 70;
/// How many of one round's smallest sets are tried on every input, for each alignment.
const MOST_CHECKED: usize = 2;
/// How many alignments are reduced further after the first round.
const MOST_FOLLOWED: usize = 3;
/// The rank of a borrowed change, and what each of its tokens adds.
const RANK: (f32, f32) = (2.4, 0.15);

/// The numbers of some of one alignment's differences, in order.
type Chosen = Vec<usize>;

/// The nearest first. No two make the same edits.
pub fn alignments(code: &Code, correct: &[Code], budget: &mut Budget) -> Vec<Alignment> {
    let mut all: Vec<Alignment> = Vec::new();
    for (number, other) in correct.iter().enumerate() {
        budget.spend((code.text().len() + other.text().len()) as u64);
        let is_apart = number == 0 || code.fixes.trial.switch.is_none();
        let suffix = if is_apart {
            String::new()
        } else {
            format!("_{number}")
        };
        let is_usable = |it: &Alignment| {
            (1..=MOST_DIFFERENCES).contains(&it.switched().len()) && !all.contains(it)
        };
        all.extend(Alignment::new(code, other, &suffix).filter(is_usable));
    }
    all.sort_by_cached_key(|it| it.size(&it.with_declarations(&it.switched())));
    all
}

/// Whether a change makes a program less like the correct ones that were nearest to it.
pub fn leads_away([before, after]: [&Code; 2], correct: &[Code]) -> bool {
    let distance = |code: &Code| {
        let alignments = correct
            .iter()
            .take(MOST_FOLLOWED)
            .filter_map(|it| Alignment::new(code, it, ""));
        alignments.map(|it| it.size(&it.switched())).min()
    };
    distance(before)
        .zip(distance(after))
        .is_some_and(|(before, after)| after > before)
}

/// For each alignment that works, the fewest differences found that pass every input. The smallest
/// comes first.
pub fn fewest_differences(
    (target, code): (&Target, &Code),
    pool: &Pool,
    evaluator: &mut Evaluator,
    budget: &mut Budget,
) -> Result<Vec<Vec<Change>>> {
    let Some(build) = target.pooled(code, pool, budget)? else {
        return Ok(Vec::new());
    };
    let mut reduction = Reduction {
        target,
        pool,
        build,
        evaluator,
        budget,
    };
    let wholes = pool.alignments.iter().map(Alignment::switched).enumerate();
    let is_built = |(at, all): &(usize, Chosen)| reduction.build.holds(pool.variant(*at, all)[0]);
    let wholes = Vec::from_iter(wholes.filter(is_built));
    let mut best = BTreeMap::from_iter(reduction.passing(wholes)?);
    let mut checked_sets = HashSet::new();
    let mut tried = HashSet::new();
    let mut needless = BTreeMap::<usize, Vec<Chosen>>::new();
    let size = |(at, chosen): &(usize, Chosen)| {
        pool.alignments[*at].size(&pool.alignments[*at].with_declarations(chosen))
    };
    for round in 0..MOST_ROUNDS {
        let mut sizes = Vec::from_iter(best.clone());
        sizes.sort_by_cached_key(size);
        // Those that are far behind seldom catch up.
        sizes.truncate(if round == 0 {
            usize::MAX
        } else {
            MOST_FOLLOWED
        });
        let mut sets = Vec::new();
        for (at, chosen) in sizes {
            let removals = removals(
                &pool.alignments[at],
                &chosen,
                &needless.remove(&at).unwrap_or_default(),
            );
            let left = removals
                .iter()
                .map(|removed| (at, without(&chosen, removed)));
            sets.extend(
                left.filter(|it| !it.1.is_empty() && !tried.contains(it))
                    .collect::<BTreeSet<_>>(),
            );
        }
        if sets.is_empty() || reduction.budget.is_spent() {
            break;
        }
        tried.extend(sets.iter().cloned());
        let mut passing = reduction.passing(sets)?;
        passing.sort_by_cached_key(size);
        let mut checked = Vec::new();
        for set @ (at, chosen) in &passing {
            let removed = needless.entry(*at).or_default();
            removed.push(without(&best[at], chosen));
            match removed.len() <= MOST_CHECKED && checked.len() < MOST_CHECKED * MOST_FOLLOWED {
                true => checked.push(set.clone()),
                false => drop(tried.remove(set)),
            }
        }
        let agreeing = reduction.agreeing(checked)?;
        checked_sets.extend(agreeing.iter().cloned());
        best.extend(agreeing.into_iter().rev());
    }
    let mut best = Vec::from_iter(best);
    best.sort_by_cached_key(size);
    best.truncate(MOST_FOLLOWED);
    let (mut best, unchecked): (Vec<_>, Vec<_>) =
        best.into_iter().partition(|it| checked_sets.contains(it));
    let unchecked = reduction.passing(unchecked)?;
    best.extend(reduction.agreeing(unchecked)?);
    let mut all = Vec::from_iter(
        best.iter()
            .map(|(at, chosen)| changes(code, &pool.alignments[*at], chosen)),
    );
    all.sort_by_cached_key(|it| {
        Patch::default()
            .then(code.text(), &Vec::from_iter(it))
            .size(code.text())
    });
    Ok(all)
}

fn without(chosen: &[usize], removed: &[usize]) -> Chosen {
    chosen
        .iter()
        .copied()
        .filter(|it| !removed.contains(it))
        .collect()
}

/// What is worth taking back together. `needless` could each be taken back in the last round.
fn removals(alignment: &Alignment, chosen: &[usize], needless: &[Chosen]) -> Vec<Chosen> {
    let mut all = Vec::new();
    let mut together = BTreeSet::new();
    for removed in needless {
        together.extend(removed);
        all.push(Vec::from_iter(together.iter().copied()));
    }
    // Two ways to do one thing differ in several statements in a row, or in all that use one name.
    let short = (MOST_RUNS / chosen.len()).max(2);
    for length in (1..chosen.len()).filter(|&it| it <= short || it.is_power_of_two()) {
        let step = if length <= short { 1 } else { length / 2 };
        all.extend(chosen.windows(length).step_by(step).map(<[usize]>::to_vec));
    }
    all.extend(chosen.iter().map(|&only| without(chosen, &[only])));
    let mut by_word = BTreeMap::<&str, Chosen>::new();
    for &number in chosen {
        for word in BTreeSet::from_iter(alignment.differences[number].words()) {
            by_word.entry(word).or_default().push(number);
        }
    }
    all.extend(by_word.into_values());
    all
}

/// A declaration goes with the first change that needs it.
fn changes(code: &Code, alignment: &Alignment, chosen: &[usize]) -> Vec<Change> {
    let (mut changes, mut declared) = (Vec::new(), HashSet::new());
    for &number in chosen {
        let difference = &alignment.differences[number];
        let is_new = |it: &usize| {
            matches!(alignment.differences[*it].kind, Kind::Declares(_)) && declared.insert(*it)
        };
        let needed = alignment
            .with_declarations(&[number])
            .into_iter()
            .filter(is_new);
        let needed = needed.flat_map(|it| alignment.differences[it].edits.clone());
        let (slip, about) = slip_of(code, &difference.edits[0]);
        changes.push(Change {
            edits: difference.edits.iter().cloned().chain(needed).collect(),
            slip,
            about,
            rank: RANK.0 + RANK.1 * difference.size as f32,
            is_secret: true,
        });
    }
    changes
}

struct Reduction<'r, 'a> {
    target: &'r Target<'r>,
    pool: &'r Pool,
    build: TrialBuild,
    evaluator: &'r mut Evaluator<'a>,
    budget: &'r mut Budget,
}

impl Reduction<'_, '_> {
    /// Those that pass the inputs that decide most sets.
    fn passing(&mut self, mut sets: Vec<(usize, Chosen)>) -> Result<Vec<(usize, Chosen)>> {
        let inputs = self.evaluator.deciding.clone();
        // Most that fail do so at once. A driver that starts slowly is started once all the same.
        let (first, rest) = inputs.split_at(inputs.len().min(1));
        let saved = (sets.len() * rest.len()) as u64 * self.evaluator.trial_cost() / 2;
        let stages = match saved > self.target.fixes.costs.process {
            true => vec![first, rest],
            false => vec![&inputs[..]],
        };
        for stage in stages {
            let failures = self.first_failures(&sets, stage)?;
            let kept = sets
                .into_iter()
                .zip(failures)
                .filter(|(_, failure)| failure.is_none());
            sets = kept.map(|(set, _)| set).collect();
        }
        Ok(sets)
    }

    /// Those that pass the other inputs too.
    fn agreeing(&mut self, sets: Vec<(usize, Chosen)>) -> Result<Vec<(usize, Chosen)>> {
        let others = without(
            &Vec::from_iter(0..self.evaluator.inputs.len()),
            &self.evaluator.deciding,
        );
        let failures = self.first_failures(&sets, &others)?;
        self.evaluator
            .deciding
            .extend(BTreeSet::from_iter(failures.iter().flatten()));
        let kept = sets
            .into_iter()
            .zip(failures)
            .filter(|(_, failure)| failure.is_none());
        Ok(kept.map(|(set, _)| set).collect())
    }

    fn first_failures(
        &mut self,
        sets: &[(usize, Chosen)],
        inputs: &[usize],
    ) -> Result<Vec<Option<usize>>> {
        let variants = Vec::from_iter(
            sets.iter()
                .map(|(at, chosen)| self.pool.variant(*at, chosen)),
        );
        let subject = (self.target, &self.build, &self.pool.changes[..]);
        let scores = self
            .evaluator
            .run(subject, inputs, &variants, self.budget)?;
        Ok(scores
            .iter()
            .map(|each| each.iter().position(|it| !it.passes()).map(|at| inputs[at]))
            .collect())
    }
}
