//! Runs a built program on all of a problem's cases.

use anyhow::Result;

use super::case_result::CaseResult;
use super::retries::{CaseRunner, Change};
use super::setup::Setup;
use super::test_runs::TestRuns;
use super::together::review_together;
use crate::builtin::checker_of;
use crate::compare::Setting;
use crate::language::Program;
use crate::model::Case;
use crate::run::Built;

/// In the order of the cases, under the version of the problem that suits the program best.
pub fn run_cases<'c>(
    setup: &'c Setup<'c>,
    built: &Built,
    program: Option<&Program>,
    cases: &'c [Case],
) -> Result<Vec<CaseResult<'c>>> {
    let runner = CaseRunner {
        setup,
        cases,
        built,
        program,
    };
    // The suites' tests come last.
    let (singles, tests) = cases.split_at(cases.partition_point(|it| it.tests().is_none()));
    let (calls, plain): (Vec<_>, Vec<_>) = singles.iter().partition(|it| it.call().is_some());
    let mut results = runner.run_with_retries(&plain, Change::None)?;

    // Top-level code that was in the way of the first call is likely to be in the way of all.
    let (first, others) = calls.split_at(calls.len().min(1));
    let first = runner.run_with_retries(first, Change::None)?;
    let change = match first.iter().any(CaseResult::had_no_top_level) {
        true => Change::NoTopLevel,
        false => Change::None,
    };
    results.extend(first);
    results.extend(runner.run_with_retries(others, change)?);

    for suite in tests.chunk_by(|a, b| a.entry.harness() == b.entry.harness()) {
        let runs = TestRuns {
            setup,
            built,
            program,
        };
        results.extend(runs.run_all(suite)?);
    }
    results.sort_by_key(|it| std::ptr::from_ref(it.case));
    review_together(setup, program, &mut results)?;
    try_other_versions(setup, results)
}

fn try_other_versions<'c>(
    setup: &Setup,
    mut results: Vec<CaseResult<'c>>,
) -> Result<Vec<CaseResult<'c>>> {
    let problem = setup.problem;
    let earned = |results: &[CaseResult]| {
        results
            .iter()
            .filter(|it| it.passed())
            .map(|it| it.case.weight)
            .sum::<f64>()
    };
    for version in 1..=checker_of(&problem.checker).traits().other_versions {
        if results.iter().all(CaseResult::passed) {
            break;
        }
        let mut others = results.clone();
        for other in &mut others {
            if let Some(output) = &other.output {
                let setting = Setting {
                    version,
                    ..Setting::default()
                };
                other.record(
                    setup
                        .checker(other.case)
                        .review(other.case, output, setting)?,
                );
            }
        }
        if earned(&others) > earned(&results) {
            results = others;
        }
    }

    Ok(results)
}
