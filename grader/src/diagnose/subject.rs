//! The program that is being diagnosed, built again and run on some of the cases that it failed.

use anyhow::Result;

use crate::builtin::checker_of;
use crate::judge::ProblemJudge;
use crate::language::Program;
use crate::model::{Case, Check, Kind, ProblemResult, Verdict};
use crate::run::{Build, execute};
use crate::text::digest;

/// How many of the cases with a wrong output are run again.
const MOST_RERUNS: usize = 6;

pub struct Subject<'a> {
    /// The public ones first, and among them the smallest.
    pub failed: Vec<(&'a Case, &'a Check)>,
    /// Of the first few of those that ended in good order.
    pub outputs: Vec<Vec<u8>>,
}

impl<'a> Subject<'a> {
    /// `None` for a program that does not build.
    pub fn examine(
        judge: &'a ProblemJudge,
        program: &Program,
        result: &'a ProblemResult,
    ) -> Result<Option<Self>> {
        if result.failures().any(|check| check.kind == Kind::Build) {
            return Ok(None);
        }
        let checks = result.checks.iter().filter(|it| it.kind == Kind::Case);
        let mut failed: Vec<_> = judge.prepare()?.iter().zip(checks).collect();
        failed.retain(|(_, check)| check.verdict.is_failure());
        failed.sort_by_key(|(case, _)| (case.hidden, case.size(), &case.name));
        let setup = judge.setup();
        let Build::Built(built) = setup.build(program)?.build else {
            return Ok(None);
        };
        let wrong = failed
            .iter()
            .filter(|(_, check)| check.verdict == Verdict::WrongOutput);
        let mut outputs = Vec::new();
        for (case, _) in wrong.take(MOST_RERUNS) {
            let run = execute(&setup.runner, &built, case, setup.problem.limits)?;
            let mut output = checker_of(&case.checker).output_of(case, &run);
            setup.review(case, &mut output, 0)?;
            outputs.push(output.stdout);
        }
        Ok(Some(Self { failed, outputs }))
    }

    pub fn wrong_output(&self) -> Option<String> {
        let names = self.failed.iter().map(|(case, _)| case.name.as_bytes());
        let outputs = self.outputs.iter().map(Vec::as_slice);
        (!self.outputs.is_empty()).then(|| digest(names.chain(outputs)))
    }
}
