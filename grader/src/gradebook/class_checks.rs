//! What the check of the class against the model has found, as it concerns each answer.

use std::sync::{PoisonError, RwLockReadGuard};

use anyhow::Result;

use super::answer::digest_of;
use super::class::Class;
use crate::store::{ClassChecks, Concern};

impl Class<'_> {
    pub fn checks(&self) -> RwLockReadGuard<'_, ClassChecks> {
        self.checks.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn store_checks(&self, mut checks: ClassChecks) -> Result<()> {
        checks.save(self.folder)?;
        *self.checks.write().unwrap_or_else(PoisonError::into_inner) = checks;
        Ok(())
    }

    /// By which the checks know the program that a team is graded on.
    pub fn program_digest(&self, team: usize, problem: usize) -> Option<String> {
        Some(digest_of(&self.program(team, problem)?.files))
    }

    /// A sentence for each made input on which the program fails.
    pub fn made_input_failures(&self, team: usize, problem: usize) -> Vec<(Concern, String)> {
        let checks = self.checks();
        let check = checks.problems.get(&self.assignment.problems[problem].name);
        let failures = check.into_iter().flat_map(|it| {
            let sure = it.failures.iter().map(|it| (Concern::ProbablyWrong, it));
            sure.chain(
                it.doubtful_failures
                    .iter()
                    .map(|it| (Concern::WrongIfAllowed, it)),
            )
        });
        let is_own = |programs: &std::collections::BTreeSet<String>| {
            self.program_digest(team, problem)
                .is_some_and(|it| programs.contains(&it))
        };
        failures
            .filter(|(_, it)| is_own(&it.1))
            .map(|(concern, it)| (concern, it.0.clone()))
            .collect()
    }

    /// Each problem whose model the class agrees against, with a sentence.
    pub fn doubted_models(&self) -> Vec<(String, String)> {
        let checks = self.checks();
        let all = checks.problems.iter();
        all.filter_map(|(name, it)| Some((name.clone(), it.against_model.clone()?)))
            .collect()
    }
}
