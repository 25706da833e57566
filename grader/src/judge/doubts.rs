//! Scores that rest on something the grader could not check. They are flagged or refused.

use anyhow::{Result, bail};

use super::graded::GradedProgram;
use super::memory::{NO_SANITIZER, NOT_SANITIZED};
use super::problem_judge::ProblemJudge;
use crate::language::Program;
use crate::model::{Check, Problem, ProblemResult, Verdict};
use crate::style;

impl ProblemJudge<'_> {
    /// Like [`Self::grade`], for a student's answer, whose result a person will read.
    pub fn grade_and_flag(&self, program: &Program) -> Result<GradedProgram<'_>> {
        let mut graded = self.grade_as_saved(program, self.setup.options.sanitize, true)?;
        let result = &mut graded.result;
        if let Some(check) = skipped_memory_check(self.setup.problem, result, NOT_SANITIZED) {
            let flag = format!("{} Nothing was taken off.", check.message);
            result.flags.push(flag);
        }
        let has_two_answers = graded.cases.iter().find(|it| {
            it.passed() && it.case.other_answers.is_some() && it.check.staff_message.is_some()
        });
        if let Some(case) = has_two_answers.map(|it| it.case) {
            let case = match case.hidden {
                true => "a hidden case".to_owned(),
                false => format!("case `{}`", case.name),
            };
            result.flags.push(format!(
                "It passes {case}, but prints another case's answer there too, or a denial. The \
                 `contains` checker cannot tell which it means."
            ));
        }
        let is_built = result
            .checks
            .iter()
            .all(|it| it.verdict != Verdict::BuildFailed);
        if self.setup.problem.style && is_built {
            match style::check(&self.setup.runner, self.setup.problem, program)? {
                Ok(notes) => result.style = notes,
                Err(why) => result
                    .notes
                    .push(format!("Style was not checked: {why}.").into()),
            }
        }
        Ok(graded)
    }
}

/// Fails if the score might be lower on a machine whose sanitizer works.
pub fn ensure_memory_checked(problem: &Problem, result: &ProblemResult) -> Result<()> {
    match skipped_memory_check(problem, result, NO_SANITIZER) {
        Some(check) => bail!(
            "{} Install the sanitizer. To grade without it, give `grade` --no-sanitize, or set \
             `memory = false` in the problem",
            check.message
        ),
        None => Ok(()),
    }
}

/// The memory check, if it was skipped for this cause and could have cost points.
fn skipped_memory_check<'r>(
    problem: &Problem,
    result: &'r ProblemResult,
    cause: &str,
) -> Option<&'r Check> {
    let has_penalty = problem.memory_penalty > Some(0.0) || problem.leak_penalty > 0.0;
    let mut checks = result.checks.iter();
    let check = checks.find(|it| it.cause.as_deref() == Some(cause));
    check.filter(|_| has_penalty && result.score > Some(0.0))
}
