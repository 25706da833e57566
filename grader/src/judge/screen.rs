//! The screen: a quick run of a C or C++ program under the sanitizer, which clears most programs.
//!
//! Where it can be shown that the plain build would do just the same, this is the only build.

use anyhow::Result;

use super::case_result::{CaseResult, judge_run};
use super::setup::Setup;
use super::together::review_together;
use crate::language::Program;
use crate::language::sanitizer::SanitizerReport;
use crate::model::{Call, Case, Limits, Reply, Verdict};
use crate::run::{BuildKind, BuildSpec, Built, Run, execute};
use crate::sandbox::End;

/// The proof takes more than linear time.
const MOST_BYTES: usize = 16_000;

/// The screen of a program that may need no other build. A read of unset memory would be seen, and
/// no flag or file of the instructor's bears on it.
pub fn build_if_simple<'s>(setup: &Setup, spec: &'s BuildSpec) -> Result<Option<&'s Built>> {
    let (problem, language) = (setup.problem, spec.program.language);
    let is_alone = problem.support.is_empty()
        && problem.harnesses.is_empty()
        && problem.custom.is_none()
        && problem.flags_in(language).is_empty();
    let is_proven = |text: &str| text.len() <= MOST_BYTES && language.hides_no_unset_read(text);
    match &spec.program.files[..] {
        [only] if is_alone && is_proven(&only.text) => {
            spec.built(&setup.runner, BuildKind::ScreenWithWarnings)
        }
        _ => Ok(None),
    }
}

/// The cases' results, if the screen passes them all well within the plain build's limits.
pub fn passes_all<'c>(
    setup: &Setup,
    screen: &Built,
    program: &Program,
    cases: &'c [Case],
) -> Result<Option<Vec<CaseResult<'c>>>> {
    // What the compiler warns of, such as a missing `return`, may turn out otherwise in each build.
    if !screen.log.0.is_empty() || !screen.is_small() {
        return Ok(None);
    }
    let usual = setup.problem.limits;
    let limits = Limits {
        seconds: usual.seconds / 8.0,
        ..usual
    };
    let mut results = Vec::new();
    for case in cases {
        let run = execute(&setup.runner, screen, case, limits)?;
        if !is_clean(&run) || !run.was_forked || run.notes.read_unset {
            return Ok(None);
        }
        let result = judge_run(setup, screen, Some(program), case, &run)?;
        if !result.passed() {
            return Ok(None);
        }
        results.push(CaseResult {
            may_leak: shows_leak(case, &run),
            ..result
        });
    }
    review_together(setup, Some(program), &mut results)?;
    Ok(results.iter().all(CaseResult::passed).then_some(results))
}

/// The first case on which the screen stops, or does not print what the plain build printed. If
/// there is none, each case learns whether it leaks.
pub fn first_doubt<'c>(
    setup: &Setup,
    screen: &Built,
    results: &mut [CaseResult<'c>],
) -> Result<Option<CaseResult<'c>>> {
    let is_screened = |it: &CaseResult| it.is_checked_for_memory(screen);
    let ended = Vec::from_iter(results.iter().filter(|it| is_screened(it)));
    // A doubt ends the search, as the grader's own error does.
    let search = setup.runner.spare.try_map(&ended, |&result| {
        let (case, limits) = (result.case, sanitizer_limits(setup));
        let run = result.run_again(setup, screen, limits).map_err(Err)?;
        let agrees = result.check.verdict != Verdict::Crashed
            && is_clean(&run)
            && result.run.digest == Some(run.digest());
        agrees.then_some(shows_leak(case, &run)).ok_or(Ok(result))
    });
    let mut leaks = match search {
        Ok(leaks) => leaks.into_iter(),
        Err(doubt) => return doubt.map(|it| Some(it.clone())),
    };
    for result in results {
        result.may_leak = is_screened(result) && leaks.next() == Some(true);
    }
    Ok(None)
}

pub fn sanitizer_limits(setup: &Setup) -> Limits {
    let usual = setup.problem.limits;
    Limits {
        seconds: 3.0 * usual.seconds,
        memory_mb: 2 * usual.memory_mb + 256,
        ..usual
    }
}

fn is_clean(run: &Run) -> bool {
    matches!(run.end, End::Exited(_)) && SanitizerReport::parse(&run.stderr).is_none()
}

/// Only a run that ends well has to tidy up. What a call makes is its caller's, unless the call has
/// a `cleanup`.
pub fn shows_leak(case: &Case, run: &Run) -> bool {
    let is_cleaned_up =
        |call: &Call| call.cleanup.is_some() && Reply::parse(&run.stdout).returned.is_some();
    run.end == End::Exited(0)
        && !run.notes.leaks.is_empty()
        && case.call().is_none_or(is_cleaned_up)
}
