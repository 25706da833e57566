//! Tries a program that is meant to be right, while an assignment is being made.

use anyhow::Result;

use super::Judge;
use super::dialects::Accepted;
use crate::assignment::Problem;
use crate::language::Language;
use crate::program::Program;

impl Judge<'_> {
    /// Fails if this machine lacks the language's compiler or interpreter.
    pub fn find_tool(&self, language: &Language) -> Result<()> {
        self.workshop.toolchain(language).map(drop)
    }

    /// The seconds that its slowest stored case took, or `None` if it does not pass them all.
    pub fn time(&self, problem: &Problem, program: &Program) -> Result<Option<f64>> {
        let judge = self.of(problem)?;
        let Ok(Accepted { built, .. }) = judge.build_in_any_dialect(program)? else { return Ok(None) };
        let mut slowest = 0.0_f64;
        for case in &problem.cases {
            let run = self.workshop.run(&built, case, problem.limits)?;
            slowest = slowest.max(run.seconds);
            if !judge.judge_run(&built, Some(program), case, run)?.passed() {
                return Ok(None);
            }
        }
        Ok(Some(slowest))
    }
}
