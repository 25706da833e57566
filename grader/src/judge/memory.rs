//! The memory check: the sanitizer's errors, and reads of memory that was never set.

use anyhow::Result;

use super::case_result::CaseResult;
use super::screen::{first_doubt, sanitizer_limits};
use super::setup::Setup;
use super::unset::{UNSET_MEMORY, Unset};
use super::{missing_input, sentences, unset};
use crate::language::sanitizer::SanitizerReport;
use crate::model::{Case, Check, Kind, Verdict};
use crate::run::{BuildKind, BuildSpec, blame, sanitizer_state};
use crate::sandbox::End;

/// The cause of a check that was skipped because the sanitizer does not work on this machine.
pub const NO_SANITIZER: &str = "no-sanitizer";
/// The cause of one that was skipped because this program does not build or finish with it.
pub const NOT_SANITIZED: &str = "not-sanitized";

/// The check, and the case that showed an error.
pub type MemoryCheck<'c> = (Check, Option<&'c Case>);

fn check(verdict: Verdict, message: &str) -> Check {
    Check::new("memory", Kind::Memory, verdict, message)
}

pub fn passed<'c>() -> MemoryCheck<'c> {
    (check(Verdict::Passed, ""), None)
}

fn skipped<'c>(why: &str) -> MemoryCheck<'c> {
    let message = format!("Memory was not checked, because {why}. This costs nothing.");
    (check(Verdict::Skipped, &message), None)
}

/// Skipped, though the program may have an error.
fn unchecked<'c>(cause: &str, why: &str) -> MemoryCheck<'c> {
    let check = Check {
        cause: Some(cause.to_owned()),
        ..check(
            Verdict::Skipped,
            &format!("Memory was not checked, because {why}."),
        )
    };
    (check, None)
}

/// Crashed cases also learn their line.
pub fn check_memory<'c>(
    setup: &Setup,
    spec: &BuildSpec,
    cases: &mut [CaseResult<'c>],
    is_wanted: bool,
) -> Result<MemoryCheck<'c>> {
    if !is_wanted {
        return Ok(skipped("the sanitizer pass is off"));
    } else if !cases.iter().any(|case| case.run.ended_by_itself) {
        return Ok(skipped("the program finished no case"));
    }
    let mut doubt = None;
    if let Some(screen) = spec.built(&setup.runner, BuildKind::Screen)? {
        doubt = first_doubt(setup, screen, cases)?;
        // A sanitizer that cannot start would have stopped the program.
        if doubt.is_none() {
            return Ok(passed());
        }
    }
    let found = find_error(setup, spec, cases)?;
    let Some(result) = doubt.filter(|_| found.1.is_none()) else {
        return Ok(found);
    };
    let (message, location) = match unset::find(setup, spec, &result)? {
        None => return Ok(found),
        Some(Unset::Variable(name, at)) => {
            (sentences::unset_memory(Some((&name, &at)), false), Some(at))
        }
        Some(other) => (
            sentences::unset_memory(None, matches!(other, Unset::Heap)),
            None,
        ),
    };
    let cause = Some(UNSET_MEMORY.to_owned());
    let found = Check {
        location,
        cause,
        hidden: result.case.hidden,
        ..check(Verdict::MemoryError, &message)
    };
    Ok((found, Some(result.case)))
}

fn find_error<'c>(
    setup: &Setup,
    spec: &BuildSpec,
    cases: &mut [CaseResult<'c>],
) -> Result<MemoryCheck<'c>> {
    let runner = &setup.runner;
    if let Some(why) = sentences::sanitizer_fault(sanitizer_state(runner, spec.program.language)?) {
        return Ok(unchecked(NO_SANITIZER, why));
    }
    let Some(built) = spec.built(runner, BuildKind::Sanitized)? else {
        let why = "the program does not build with the sanitizer";
        // A build of the instructor's own may leave the sanitizer out for everyone.
        let problem = setup.problem;
        return Ok(
            match problem.custom.is_some() || problem.suites().next().is_some() {
                true => skipped(why),
                false => unchecked(NOT_SANITIZED, why),
            },
        );
    };
    let mut located = false;
    for result in cases
        .iter_mut()
        .filter(|it| it.is_checked_for_memory(built))
    {
        let run = result.run_again(setup, built, sanitizer_limits(setup))?;
        if matches!(run.end, End::Stopped(_)) {
            let why = "the program did not finish under the sanitizer";
            return Ok(unchecked(NOT_SANITIZED, why));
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
        if report.error.is_some() && missing_input::explains(setup, built, result.case, &run)? {
            continue;
        }
        let part = built.part_for(result.case).unwrap_or(built);
        let location = blame(&report, part, &spec.program);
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
    Ok(passed())
}
