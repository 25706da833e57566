//! Which inputs catch which changes to the model.

use std::collections::BTreeMap;

use anyhow::Result;

use super::pool::Pool;

impl Pool<'_> {
    /// Runs every mutant on the problem's own cases, until it fails one that counts.
    pub(super) fn find_survivors(&mut self) -> Result<()> {
        // Where only students' tests earn points, no case has weight.
        let weighs = self.stored.iter().any(|it| it.case.weight > 0.0)
            || self.judge.setup().problem.student_tests.is_empty();
        let counting = self
            .stored
            .iter()
            .filter(|it| it.case.weight > 0.0 || !weighs);
        let counting = Vec::from_iter(counting.rev().map(|it| (&it.case, it.steps)));
        self.survivors = (0..self.mutants.all.len()).collect();
        // Most fail on the first.
        let (first, others) = counting.split_at(counting.len().min(1));
        for cases in [first].into_iter().chain(others.chunks(8)) {
            let failures = self.mutants.failures(&self.survivors, cases)?;
            for (column, mutant) in std::mem::take(&mut self.survivors).into_iter().enumerate() {
                if failures.iter().any(|row| row[column] == Some(true)) {
                    self.caught += usize::from(self.mutants.all[mutant].is_slip);
                } else if failures.iter().all(|row| row[column].is_some()) {
                    self.survivors.push(mutant);
                }
            }
        }
        Ok(())
    }

    /// Runs whichever of these mutants have not yet been run on these candidates.
    pub(super) fn try_mutants(&mut self, mutants: &[usize], candidates: &[usize]) -> Result<()> {
        let is_new =
            |mutant: &usize, candidate: &usize| !self.catches.contains_key(&(*mutant, *candidate));
        let rows = candidates
            .iter()
            .filter(|it| mutants.iter().any(|mutant| is_new(mutant, it)));
        let rows = Vec::from_iter(rows.copied());
        let columns = Vec::from_iter(
            mutants
                .iter()
                .filter(|it| rows.iter().any(|row| is_new(it, row)))
                .copied(),
        );
        let cases = rows.iter().map(|&it| &self.candidates[it].tried);
        let cases = Vec::from_iter(cases.map(|it| (&it.case, it.steps)));
        for (&row, failures) in rows.iter().zip(self.mutants.failures(&columns, &cases)?) {
            let results = columns.iter().zip(failures);
            self.catches
                .extend(results.map(|(&column, fails)| ((column, row), fails == Some(true))));
        }
        Ok(())
    }

    pub(super) fn catches(&self, candidate: usize, mutant: usize) -> bool {
        self.catches.get(&(mutant, candidate)) == Some(&true)
    }

    /// For each of these mutants, the first of the candidates that catches it and may be offered.
    pub(super) fn first_catchers(
        &mut self,
        mutants: &[usize],
        mut candidates: &[usize],
    ) -> Result<BTreeMap<usize, usize>> {
        let (mut found, mut pending, mut together) = (BTreeMap::new(), mutants.to_vec(), 30);
        while !pending.is_empty() && !candidates.is_empty() {
            let some;
            (some, candidates) = candidates.split_at(candidates.len().min(together));
            self.try_mutants(&pending, some)?;
            for &mutant in &pending {
                for &candidate in some {
                    if self.catches(candidate, mutant) && self.confirm(candidate)? {
                        found.insert(mutant, candidate);
                        break;
                    }
                }
            }
            pending.retain(|it| !found.contains_key(it));
            together *= 4;
        }
        Ok(found)
    }
}
