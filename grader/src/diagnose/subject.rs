//! The program that is being diagnosed, built again and run on some of the cases that it failed.

use anyhow::Result;

use crate::builtin::checker_of;
use crate::judge::{LEAK, ProblemJudge, Setup};
use crate::language::{Location, Program};
use crate::model::{Case, Check, Finding, Kind, ProblemResult, Verdict};
use crate::run::{Build, Built, Recipe, Run, build, execute};
use crate::text::{digest, printable, shortened};

/// How many of the cases with a wrong output are run again.
const MOST_RERUNS: usize = 6;

pub struct Subject<'a> {
    pub setup: &'a Setup<'a>,
    /// With any sources that the linker turned out to need.
    pub program: Program,
    pub recipe: Recipe<'a>,
    pub built: Built,
    /// The public ones first, and among them the smallest.
    pub failed: Vec<(&'a Case, &'a Check)>,
    /// In the same order.
    pub passed: Vec<&'a Case>,
    /// The memory check, if it failed.
    pub memory_error: Option<&'a Check>,
    /// The first few of the failed cases that ended in good order.
    pub reruns: Vec<Rerun<'a>>,
}

pub struct Rerun<'a> {
    pub case: &'a Case,
    pub printed: Vec<u8>,
    /// What the checker was given of that, which may be without the prompts.
    pub judged: Vec<u8>,
}

impl<'a> Subject<'a> {
    /// `None` for a program that does not build, and for one whose runs are all right.
    pub fn examine(
        judge: &'a ProblemJudge,
        program: &Program,
        result: &'a ProblemResult,
    ) -> Result<Option<Self>> {
        let failure = |kind| result.failures().find(|check| check.kind == kind);
        // A leak has its finding already.
        let memory_error = failure(Kind::Memory).filter(|it| it.cause.as_deref() != Some(LEAK));
        if failure(Kind::Case).or(memory_error).is_none() {
            return Ok(None);
        }
        let checks = result.checks.iter().filter(|it| it.kind == Kind::Case);
        let mut cases: Vec<_> = judge.prepare()?.iter().zip(checks).collect();
        cases.sort_by_key(|(case, _)| (case.hidden, case.size(), &case.name));
        let (failed, passed): (Vec<_>, Vec<_>) = cases
            .into_iter()
            .partition(|(_, check)| check.verdict.is_failure());
        let setup = judge.setup();
        let attempt = setup.build(program)?;
        let Build::Built(built) = attempt.build else {
            return Ok(None);
        };
        let wrong = failed
            .iter()
            .filter(|(_, check)| check.verdict == Verdict::WrongOutput);
        let mut reruns = Vec::new();
        for (case, _) in wrong.take(MOST_RERUNS) {
            let run = execute(&setup.runner, &built, case, setup.problem.limits)?;
            let mut output = checker_of(&case.checker).output_of(case, &run);
            setup.review(case, &mut output, 0)?;
            reruns.push(Rerun {
                case,
                printed: run.stdout,
                judged: output.stdout,
            });
        }
        Ok(Some(Self {
            setup,
            program: attempt.program,
            recipe: attempt.recipe,
            built,
            failed,
            passed: passed.into_iter().map(|(case, _)| case).collect(),
            memory_error,
            reruns,
        }))
    }

    pub fn wrong_output(&self) -> Option<String> {
        let names = self.failed.iter().map(|(case, _)| case.name.as_bytes());
        let outputs = self.reruns.iter().map(|it| it.judged.as_slice());
        (!self.reruns.is_empty()).then(|| digest(names.chain(outputs)))
    }

    /// The recipe for a copy with probes, whose warnings are not the student's.
    pub fn lenient_recipe(&self) -> Recipe<'a> {
        self.recipe.lenient(self.program.language)
    }

    /// `None` if the probes broke it.
    pub fn build_copy(&self, copy: &Program) -> Result<Option<Built>> {
        let attempt = build(&self.setup.runner, copy, self.lenient_recipe())?;
        Ok(attempt.build.built())
    }

    pub fn run(&self, built: &Built, case: &Case) -> Result<Run> {
        execute(&self.setup.runner, built, case, self.setup.problem.limits)
    }
}

/// What a run on this case showed. No student gets what comes from a hidden one.
pub fn seen_on(case: &Case, id: &str, text: String, location: Option<Location>) -> Finding {
    Finding {
        id: id.to_owned(),
        text,
        location,
        hidden: case.hidden,
        for_staff: case.hidden,
        ..Finding::default()
    }
}

/// Starts a sentence: "With the input `3`", or "In case `long`".
pub fn on_case(case: &Case) -> String {
    if let Some(call) = case.call() {
        return format!(
            "In the call `{}`",
            printable(&shortened(&call.expression.replace('`', "'"), 60))
        );
    } else if let Some(tests) = case.tests() {
        return format!("In the test `{}`", printable(&tests.title));
    }
    let input = str::from_utf8(&case.stdin).unwrap_or_default();
    let input = input.trim_end_matches('\n');
    let is_all = case.is_plain() && case.arguments.is_empty() && case.files.is_empty();
    let is_plain = input.trim() == input && !input.contains(['\n', '`']);
    if is_all && is_plain && (1..=30).contains(&input.len()) {
        format!("With the input `{}`", printable(input))
    } else {
        format!("In case `{}`", printable(&case.name))
    }
}
