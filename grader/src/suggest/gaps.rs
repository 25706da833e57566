//! Which changes to the model the cases miss, and which of its lines they never run.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;

use super::mutants::Line;
use super::pool::Pool;
use super::shown::{doubts_in_words, shown_input};
use crate::inputs::input_key;
use crate::text::{count, listed};

const SHRINKING_ROUNDS: usize = 3;
/// For the real runs of changed models on cases that are too slow for trials, in microseconds.
const SLOW_CASES_BUDGET: u64 = 10_000_000;

pub struct Gaps {
    pub caught: usize,
    /// For each mutant that the cases miss, a candidate that catches it.
    pub(super) missed: BTreeMap<usize, usize>,
    pub(super) unrun: BTreeSet<Line>,
    /// Changes that may be missed, and that there was no time to make sure of.
    pub untried: usize,
}

impl Gaps {
    pub fn find(pool: &mut Pool) -> Result<Self> {
        let slips = pool
            .survivors
            .iter()
            .copied()
            .filter(|&it| pool.mutants.all[it].is_slip);
        let (slips, ranked) = (Vec::from_iter(slips), pool.ranked(|_| true));
        let reached =
            BTreeSet::from_iter(pool.stored.iter().flat_map(|it| it.lines.iter().copied()));
        let mut gaps = Self {
            caught: pool.caught,
            unrun: &pool.mutants.lines - &reached,
            missed: pool.first_catchers(&slips, &ranked)?,
            untried: 0,
        };
        if pool.is_cut_short() {
            let all = pool.mutants.all.iter().filter(|it| it.is_slip).count();
            let is_told_apart = |it: &&usize| ranked.iter().any(|&by| pool.catches(by, **it));
            gaps.untried = match pool.mutants.budget.is_spent() {
                true => all - pool.caught,
                false => slips.iter().filter(is_told_apart).count(),
            } - gaps.missed.len();
        }
        if pool.stored.len() < pool.judge.prepare()?.len() {
            gaps.unrun.clear();
            gaps.try_slow_cases(pool)?;
        }
        if pool.is_open {
            gaps.shrink(pool)?;
        }
        Ok(gaps)
    }

    /// Grades each missed change as a student's program is graded.
    fn try_slow_cases(&mut self, pool: &Pool) -> Result<()> {
        let (judge, model) = (pool.judge, &pool.spec.program);
        let cases = judge.prepare()?.len() as u64;
        let cost = model
            .language
            .fixes()
            .map_or(1, |it| 2 * it.costs.build + cases * it.costs.process);
        let affordable = self
            .missed
            .keys()
            .take((SLOW_CASES_BUDGET / cost).max(4) as usize);
        let programs =
            Vec::from_iter(affordable.map(|&it| (it, pool.mutants.changed_program(model, it))));
        self.untried += self.missed.len() - programs.len();
        let is_missed = |(mutant, program): &(usize, _)| {
            let graded =
                judge.grade_with(&judge.setup().problem.without_student_tests(program), false)?;
            let is_missed =
                !graded.cases.is_empty() && graded.failed().all(|it| it.case.weight == 0.0);
            anyhow::Ok((*mutant, is_missed))
        };
        let verdicts: BTreeMap<usize, bool> =
            programs.par_iter().map(is_missed).collect::<Result<_>>()?;
        self.caught += verdicts.values().filter(|is_missed| !**is_missed).count();
        self.missed
            .retain(|mutant, _| verdicts.get(mutant) == Some(&true));
        Ok(())
    }

    /// Looks for smaller inputs that catch the same changes.
    fn shrink(&mut self, pool: &mut Pool) -> Result<()> {
        let mut done = BTreeSet::new();
        for _ in 0..SHRINKING_ROUNDS {
            let catchers = self.missed.values().filter(|it| done.insert(**it)).take(12);
            let smaller = catchers.flat_map(|&it| {
                let own = &pool.candidates[it];
                let mut all = pool.maker.smaller(&own.input);
                all.retain(|it| pool.maker.all_doubts(it).is_subset(&own.doubts));
                all.into_iter().take(12)
            });
            let smaller =
                Vec::from_iter(smaller.filter(|it| pool.taken.insert(input_key(&it.case()))));
            if smaller.is_empty() {
                break;
            }
            let mut new = Vec::from_iter(pool.add(smaller)?);
            pool.doubt_choices()?;
            new.sort_by_cached_key(|&it| pool.rank(it));
            let may_shrink = |it: &(&usize, &usize)| {
                new.first()
                    .is_some_and(|&first| pool.rank(first) < pool.rank(*it.1))
            };
            let mutants = Vec::from_iter(self.missed.iter().filter(may_shrink).map(|it| *it.0));
            for (mutant, candidate) in pool.first_catchers(&mutants, &new)? {
                if pool.rank(candidate) < pool.rank(self.missed[&mutant]) {
                    self.missed.insert(mutant, candidate);
                }
            }
        }
        Ok(())
    }

    pub fn missed_count(&self) -> usize {
        self.missed.len() + self.untried
    }

    /// How many changes are caught, and then a line for each one that is missed.
    pub fn report(&self, pool: &Pool) -> Vec<String> {
        let all = count(self.caught + self.missed_count(), "change");
        let mut missed = Vec::from_iter(self.missed.iter().map(|(&mutant, &candidate)| {
            let (place, change) = pool.mutants.described(mutant);
            let it = &pool.candidates[candidate];
            let doubt =
                doubts_in_words(&it.doubts).map(|it| format!(", if the task allows that ({it})"));
            (
                place,
                format!(
                    "{change}. To catch it, add {}{}",
                    shown_input(&it.tried.case),
                    doubt.unwrap_or_default()
                ),
            )
        }));
        missed.sort_by_key(|(place, _)| (place.file.clone(), place.line));
        let lead = format!("The cases catch {} of {all} to the model", self.caught);
        let untried = format!(
            "There was no time to try {} in full",
            count(self.untried, "change")
        );
        let lines = missed
            .into_iter()
            .map(|(place, text)| format!("{place}: {text}"));
        [lead]
            .into_iter()
            .chain(lines)
            .chain((self.untried > 0).then_some(untried))
            .collect()
    }

    /// The lines of the model that no case runs, in words.
    pub fn unrun_lines(&self, pool: &Pool) -> Option<String> {
        let places = self
            .unrun
            .iter()
            .map(|&line| pool.mutants.location(line).to_string());
        (!self.unrun.is_empty()).then(|| format!("no case runs {}", listed(places)))
    }
}
