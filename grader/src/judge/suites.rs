//! Finds a suite's tests by running it on the model.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::sentences;
use super::setup::Setup;
use crate::builtin::checker_of;
use crate::compare::{Checker, TestChecker, test_reports, verdict_on};
use crate::language::Bytes;
use crate::model::{
    Case, CheckerChoice, Entry, Limits, Suite, TEST_LIST, TestChoice, TestList, TestOutcome,
    TestReport, Tests, name_fits, table_fits, without_records,
};
use crate::run::{Failure, Input, Run, Unbuilt, execute, execute_with};
use crate::text::{both_ends, unknown};

/// For the model's run of a whole suite.
const LISTING_SECONDS: f64 = 120.0;

pub(super) fn case_of(harness: usize, tests: Tests) -> Case {
    Case {
        stdin: request_for(&tests, 0),
        entry: Entry::Tests(harness, tests),
        ..Case::new("", CheckerChoice::named(TestChecker.name()))
    }
}

/// A framework's driver reads the key for its results, and then the tests to run.
pub(super) fn request_for(tests: &Tests, key: u64) -> Bytes {
    if tests.choice != TestChoice::Any {
        return Bytes::default();
    }
    let ids: String = tests.ids.iter().flat_map(|id| [id, "\n"]).collect();
    format!("{key:016x}\n{ids}").as_bytes().into()
}

pub(super) fn tests_of(suite: &Suite, report: Option<&TestReport>) -> Tests {
    Tests {
        ids: report.iter().map(|it| it.id.clone()).collect(),
        title: report.map(|it| it.name.clone()).unwrap_or_default(),
        choice: suite.runner.choice(),
        start_seconds: suite.runner.start_seconds(),
        forks: suite.forks(),
    }
}

pub(super) fn reports_of(case: &Case, tests: &Tests, run: &Run) -> Vec<TestReport> {
    test_reports(tests, &checker_of(&case.checker).output_of(case, run))
}

/// A test that is reported again keeps its place.
fn keep_last_of_each(reports: &mut Vec<TestReport>) {
    for report in std::mem::take(reports) {
        match reports.iter_mut().find(|it| it.id == report.id) {
            Some(earlier) => *earlier = report,
            None => reports.push(report),
        }
    }
}

/// A test whose parameters differ from run to run is named by its place, as in `test_square[#2]`.
fn number_changing_names(reports: &mut [TestReport], other_run: &[TestReport]) {
    let mut places = HashMap::new();
    for report in reports {
        let Some((base, _)) = report.name.split_once('[') else {
            continue;
        };
        let place = places.entry(base.to_owned()).or_insert(0);
        *place += 1;
        let is_same = |it: &TestReport| it.id == report.id && it.name == report.name;
        if !other_run.iter().any(is_same) {
            report.name = format!("{base}[#{place}]");
        }
    }
}

/// The tests that the model passes. One that it skips is no test.
pub(super) fn test_list<'s>(setup: &'s Setup) -> Result<&'s TestList> {
    setup.test_list.get(|| list_tests(setup))
}

fn list_tests(setup: &Setup) -> Result<TestList> {
    let problem = setup.problem;
    let Some(model) = setup.model()? else {
        return Ok(problem.test_list.clone().unwrap_or_default());
    };
    let mut list = TestList::new();
    for (harness, suite) in problem.suites() {
        let (all, who) = (tests_of(suite, None), setup.name_of("model solution"));
        let case = case_of(harness, all.clone());
        let limits = Limits {
            seconds: LISTING_SECONDS,
            ..problem.limits
        };
        let run = execute(&setup.runner, model, &case, limits)?;
        let mut reports = reports_of(&case, &all, &run);
        keep_last_of_each(&mut reports);
        if all.choice == TestChoice::Any && reports.iter().any(|it| it.name.contains('[')) {
            let salted = Input {
                salt: 1,
                ..Input::of(&case)
            };
            let again = execute_with(&setup.runner, model, &case, &salted, limits)?;
            number_changing_names(&mut reports, &reports_of(&case, &all, &again));
        }
        for pattern in &suite.left_out {
            let names = || reports.iter().map(|it| it.name.as_str());
            // A suite that cannot start is told of below.
            ensure!(
                names().any(|name| name.is_empty() || name_fits(pattern, name))
                    || reports.is_empty(),
                "{}: in `leave_out`: {}",
                problem.place,
                unknown("test", pattern, names())
            );
        }
        let is_left_out =
            |name: &str| !name.is_empty() && suite.left_out.iter().any(|it| name_fits(it, name));
        reports.retain(|it| it.outcome != TestOutcome::Skipped && !is_left_out(&it.name));
        for report in &reports {
            if let Some(what) = &report.not_understood {
                bail!(
                    "{}: in {}, the test `{}` is marked in a way that the grader does not \
                     understand, so nobody was graded on it: {what}",
                    problem.place,
                    suite.name,
                    report.name
                );
            }
            if let Err(difference) = verdict_on(&tests_of(suite, Some(report)), Some(report)) {
                let way_out = match &*report.name {
                    "" => String::new(),
                    name => {
                        format!("\nTo do without this test, give the suite leave_out = [{name:?}].")
                    }
                };
                bail!(
                    "{who} does not pass {}, so nobody was graded on it. {}\n{}{way_out}",
                    suite.name,
                    sentences::with_refusal(
                        &difference.message.replace(" `` ", "s "),
                        &report.trace,
                        model.language
                    ),
                    both_ends(&report.trace, 12)
                );
            }
        }
        let failure = Failure::of(&run, &case, model.language);
        let log = match &run.unbuilt {
            Some(Unbuilt::Refused { log, .. }) => log.clone(),
            _ => without_records(&run.stdout) + &run.stderr,
        };
        if let Some(failure) = failure {
            bail!(
                "{who}, on {}: {}\n{}",
                suite.name,
                sentences::run_failure(&failure, &run),
                both_ends(&log, 16)
            );
        }
        ensure!(
            !reports.is_empty(),
            "{}: no test in {} ran with the model.\n{}",
            problem.place,
            suite.name,
            both_ends(&log, 16)
        );
        list.insert(suite.name.clone(), reports);
    }
    Ok(list)
}

/// Every test of a suite, with those that the model skips and those that are left out.
pub fn all_tests(setup: &Setup, harness: usize, suite: &Suite) -> Result<Vec<TestReport>> {
    let Some(model) = setup.model()? else {
        return Ok(Vec::new());
    };
    let limits = Limits {
        seconds: LISTING_SECONDS,
        ..setup.problem.limits
    };
    let all = tests_of(suite, None);
    let case = case_of(harness, all.clone());
    let mut reports = reports_of(&case, &all, &execute(&setup.runner, model, &case, limits)?);
    keep_last_of_each(&mut reports);
    Ok(reports)
}

/// As `Stack.test_pop` or `test_stack.Stack.test_pop` is, for a Python test.
fn is_full_name(name: &str, test: &TestReport) -> bool {
    let id = test
        .id
        .replace(".py::", ".")
        .replace("::", ".")
        .replace('/', ".");
    name.contains('.') && format!(".{id}").ends_with(&format!(".{name}"))
}

/// A hidden one is named by its number, since a test's own name may give its data away.
pub fn test_cases(setup: &Setup, others: &[Case]) -> Result<Vec<Case>> {
    let problem = setup.problem;
    let (mut cases, mut names) = (
        Vec::<Case>::new(),
        Vec::from_iter(others.iter().map(|it| it.name.clone())),
    );
    for (harness, suite) in problem.suites() {
        let listed = test_list(setup)?.get(&suite.name);
        let listed = listed.with_context(|| {
            format!(
                "{}: {}/{TEST_LIST} does not have {}",
                problem.place, problem.name, suite.name
            )
        })?;
        // As on Gradescope, a test without a weight earns nothing beside tests that have one.
        let is_weighted = listed.iter().any(|it| it.weight.is_some_and(|it| it > 0.0));
        let usual_weight = if is_weighted { 0.0 } else { 1.0 };
        for report in listed {
            let mut case = case_of(harness, tests_of(suite, Some(report)));
            suite.settings.apply(&mut case);
            case.weight *= report
                .weight
                .filter(|it| *it >= 0.0)
                .unwrap_or(usual_weight);
            case.hidden |= report.hidden;
            let fitting = problem.case_settings.iter().filter(|(pattern, it)| {
                table_fits(pattern, it.hidden, &report.name) || is_full_name(pattern, report)
            });
            fitting.for_each(|(_, settings)| settings.apply(&mut case));
            // A hidden suite's files must reach no report.
            case.hidden |= suite.settings.hidden == Some(true);
            let name = match case.hidden {
                true => format!(
                    "hidden-test-{}",
                    1 + cases
                        .iter()
                        .filter(|it| it.hidden && it.public_message.is_none())
                        .count()
                ),
                false => report.name.clone(),
            };
            let mut free = (1..).map(|times| {
                if times == 1 {
                    name.clone()
                } else {
                    format!("{name} ({times})")
                }
            });
            case.name = free.find(|it| !names.contains(it)).unwrap_or_default();
            case.description = case.description.or(report
                .description
                .clone()
                .filter(|it| !case.hidden && !it.is_empty()));
            names.extend(
                [case.name.clone()]
                    .into_iter()
                    .chain(case.hidden.then(|| report.name.clone())),
            );
            case.public_message = report.public_message.clone().filter(|_| !case.hidden);
            case.hidden |= case.public_message.is_some();
            cases.push(case);
        }
    }
    for (pattern, settings) in problem.case_settings.iter().filter(|_| !cases.is_empty()) {
        let known = || names.iter().map(String::as_str);
        let mut tests = test_list(setup)?.values().flatten();
        ensure!(
            known().any(|name| table_fits(pattern, settings.hidden, name))
                || tests.any(|it| is_full_name(pattern, it)),
            "{}: {}",
            problem.place,
            unknown("case", pattern, known())
        );
    }
    Ok(cases)
}
