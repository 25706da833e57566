//! The sanitizer pass.
//!
//! Cases are never judged on its build, which cannot run under a limit on address space, and is
//! slow.

use anyhow::Result;

use super::case_result::CaseResult;
use super::sentences;
use super::setup::Setup;
use crate::language::Program;
use crate::language::c::sanitizer::SanitizerReport;
use crate::model::{Case, Check, Kind, Limits, Verdict};
use crate::run::{Recipe, blame, build_sanitized, execute_so, sanitizer_state};
use crate::sandbox::End;

/// The memory check, and the case that showed an error. Crashed cases also learn their line.
pub fn check_memory<'c>(
    setup: &Setup,
    program: &Program,
    recipe: &Recipe,
    cases: &mut [CaseResult<'c>],
    wanted: bool,
) -> Result<(Check, Option<&'c Case>)> {
    let (problem, runner) = (setup.problem, &setup.runner);
    let check = |verdict, message: &str| Check::new("memory", Kind::Memory, verdict, message);
    let skipped = |why: &str| {
        Ok((
            check(
                Verdict::Skipped,
                &format!("Memory was not checked, because {why}. This costs nothing."),
            ),
            None,
        ))
    };
    if !wanted {
        return skipped("the sanitizer pass is off");
    } else if problem.custom.is_some() {
        return skipped("the problem has a build command of its own");
    } else if !cases.iter().any(|case| case.ended_by_itself) {
        return skipped("the program finished no case");
    } else if let Some(why) = sentences::sanitizer_fault(sanitizer_state(runner, program.language)?)
    {
        return skipped(why);
    }
    let Some(built) = build_sanitized(runner, program, recipe)? else {
        return skipped("the program does not build with the sanitizer");
    };
    let usual = problem.limits;
    let limits = Limits {
        seconds: 3.0 * usual.seconds,
        memory_mb: 2 * usual.memory_mb + 256,
        ..usual
    };
    let mut located = false;
    for result in cases.iter_mut().filter(|case| case.ended_by_itself) {
        let run = execute_so(
            runner,
            &built,
            result.input.0.as_ref().unwrap_or(result.case),
            limits,
            result.input.1,
        )?;
        if matches!(run.end, End::Stopped(_)) {
            return skipped("the program did not finish under the sanitizer");
        }
        let Some(report) =
            SanitizerReport::parse(&run.stderr).filter(|_| run.end != End::Exited(0))
        else {
            continue;
        };
        let crashed = result.check.verdict == Verdict::Crashed;
        if (report.ran_data && !crashed) || (report.error.is_none() && (located || !crashed)) {
            continue;
        }
        let location = blame(runner, &report, &built, program)?;
        if crashed {
            (result.check.location, located) = (location.clone(), true);
        }
        if let Some(error) = report.error {
            let found = check(
                Verdict::MemoryError,
                &sentences::memory_error(error, report.writes, location.as_ref()),
            );
            let cause = serde_json::to_value(error)?.as_str().map(str::to_owned);
            return Ok((
                Check {
                    location,
                    cause,
                    hidden: result.case.hidden,
                    ..found
                },
                Some(result.case),
            ));
        }
    }
    Ok((check(Verdict::Passed, ""), None))
}
