//! Runs a suite's tests on a program, and finds those that fail only after others.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result};

use super::case_result::{CaseResult, judge_report, judge_run};
use super::run_record::RunRecord;
use super::setup::Setup;
use super::suites::{reports_of, request_for};
use super::tampering::tampering_in;
use crate::compare::{own_report, report_on};
use crate::language::Program;
use crate::model::{Case, TestChoice, TestOutcome, TestReport, Tests};
use crate::run::{Built, Input, Run, execute_with};
use crate::sandbox::End;
use crate::text::{printable, shortened};

/// The cause of a test that fails after others, and passes alone.
pub const SHARED_STATE: &str = "shared-state";

/// How many of a run's failed tests are tried alone. Once a few have failed alone too, only those
/// for which the driver names a variable are.
const MOST_TRIED_ALONE: usize = 16;
const MOST_TRIED_IN_VAIN: usize = 4;

pub struct TestRuns<'a> {
    pub setup: &'a Setup<'a>,
    pub built: &'a Built,
    pub program: Option<&'a Program>,
}

/// One run of some tests, read once for them all.
struct SharedRun {
    run: Run,
    reports: Vec<TestReport>,
    record: RunRecord,
}

/// What a suite's runs have come to.
struct Progress<'c> {
    has_hidden: bool,
    runs: u32,
    /// The tests that came to their end, and let the run go on.
    ended: Vec<&'c Case>,
    /// Those that were blamed for a teardown.
    torn_down: Vec<&'c Case>,
}

/// Whether it passed, and was then reported again for what failed after it.
fn bears_teardown(case: &Case, reports: &[TestReport]) -> bool {
    let passed = |it: &TestReport| it.outcome == TestOutcome::Passed;
    let last = report_of(case, reports).filter(|it| !passed(it));
    last.is_some_and(|last| reports.iter().any(|it| it.id == last.id && passed(it)))
}

fn report_of<'r>(case: &Case, reports: &'r [TestReport]) -> Option<&'r TestReport> {
    own_report(case.tests()?, reports)
}

impl TestRuns<'_> {
    /// Runs one suite's tests. A framework's run for a public test holds no hidden one.
    pub fn run_all<'c>(&self, cases: &'c [Case]) -> Result<Vec<CaseResult<'c>>> {
        let (hidden, public): (Vec<_>, Vec<_>) = cases.iter().partition(|it| it.hidden);
        let mut so_far = Progress {
            has_hidden: !hidden.is_empty(),
            runs: 0,
            ended: Vec::new(),
            torn_down: Vec::new(),
        };
        let mut results = self.run_together(&public, &mut so_far)?;
        results.extend(self.run_together(&hidden, &mut so_far)?);
        if so_far.runs > 1 && !so_far.torn_down.is_empty() {
            self.count_teardowns_once(&mut results, &mut so_far)?;
        }
        results.iter_mut().for_each(show_public_message);
        Ok(results)
    }

    /// Each run has its own teardowns, and the framework's runner has one run. So that one decides.
    fn count_teardowns_once<'c>(
        &self,
        results: &mut [CaseResult<'c>],
        so_far: &mut Progress<'c>,
    ) -> Result<()> {
        let shared = self.run_ended(so_far)?;
        let bore = |case: &Case| so_far.torn_down.iter().any(|it| std::ptr::eq(*it, case));
        let is_changed = |case: &Case| bore(case) != bears_teardown(case, &shared.reports);
        // What this run says of a public test may tell of the hidden ones.
        let would_tell = |it: &CaseResult| {
            so_far.has_hidden && !it.case.hidden && !bore(it.case) && is_changed(it.case)
        };
        if shared.run.end == End::Exited(0) && !results.iter().any(would_tell) {
            for result in results.iter_mut().filter(|it| is_changed(it.case)) {
                let again = self.judge(result.case, &shared)?;
                if again.passed() == bore(result.case) {
                    replace(result, again);
                }
            }
        }
        Ok(())
    }

    fn run_ended(&self, so_far: &mut Progress) -> Result<SharedRun> {
        so_far.ended.sort_by_key(|it| std::ptr::from_ref(*it));
        self.run(&so_far.ended, false, 0, so_far.runs)
    }

    /// Runs tests together, as their framework would. Where that run ends early, the test that it
    /// had come to is run alone, and the rest together again. A test may build on earlier ones, so
    /// one that fails in a run without those is tried once more after them.
    fn run_together<'c>(
        &self,
        cases: &[&'c Case],
        so_far: &mut Progress<'c>,
    ) -> Result<Vec<CaseResult<'c>>> {
        let (mut pending, mut results) = (cases.to_vec(), Vec::new());
        let (mut alone, mut crashed_run, mut doubted) = (0, None, Vec::new());
        while let Some(&first) = pending.first() {
            let tests = first.tests().context("a suite has only tests")?;
            let mut suites = self.setup.problem.suites();
            let is_sequential =
                suites.any(|(at, it)| first.entry.harness() == Some(at) && it.is_sequential());
            let batch = &pending[..if alone > 0 { 1 } else { pending.len() }];
            let shared = self.run(batch, alone > 0, 0, 1)?;
            let SharedRun { run, reports, .. } = &shared;
            let could_not_start = run.unbuilt.is_some()
                || (run.end == End::Exited(0) && reports.iter().any(|it| it.id.is_empty()));
            let is_final = alone > 0 || could_not_start || tests.choice == TestChoice::All;
            let mut done = batch.to_vec();
            done.retain(|it| is_final || report_of(it, reports).is_some());

            let mut judged = Vec::new();
            for case in &done {
                let mut result = self.judge(case, &shared)?;
                // The memory check needs each run only once.
                result.run.ended_by_itself &= judged.is_empty();
                judged.push(result);
            }
            if let Some(crashed) = crashed_run.take().filter(|_| judged[0].passed()) {
                judged[0] = self.judge(first, &crashed)?;
                blame_shared_state(&mut judged[0], &[]);
            } else if alone == 0 && tests.choice != TestChoice::All && !is_sequential {
                self.try_failures_alone(&mut judged, reports)?;
            }
            if let Some(result) = judged.first_mut() {
                result.tampering = tampering_in(self.setup, run, reports)?;
            }
            let lacks_earlier =
                !is_sequential && !so_far.ended.is_empty() && tests.choice == TestChoice::Any;
            for mut result in judged {
                let is_blamed = result.check.cause.as_deref() == Some(SHARED_STATE);
                match report_of(result.case, reports) {
                    // A build's log, or all that a command printed, tells of the hidden tests too.
                    None if so_far.has_hidden
                        && !result.case.hidden
                        && (run.unbuilt.is_some() || tests.choice != TestChoice::Any) =>
                    {
                        result.check.evidence.clear();
                    }
                    Some(report) if !report.ends_run && !is_blamed => {
                        so_far.ended.push(result.case);
                        if bears_teardown(result.case, reports) {
                            so_far.torn_down.push(result.case);
                        } else if lacks_earlier && !result.passed() {
                            doubted.push(results.len());
                        }
                    }
                    _ => {}
                }
                results.push(result);
            }
            so_far.runs += 1;

            pending.retain(|case| done.iter().all(|it| !std::ptr::eq(*it, *case)));
            // A run of many may be stopped only because it has one test's time for them all.
            let has_crashed = !matches!(run.end, End::Stopped(_) | End::Exited(0))
                && reports.iter().all(|it| !it.ends_run);
            let is_after_others = alone == 0 && !done.is_empty() && tests.choice == TestChoice::Any;
            crashed_run = (has_crashed && is_after_others).then_some(shared);
            alone = match alone {
                0 if done.is_empty() || tests.choice == TestChoice::OneOrAll => pending.len(),
                0 => 1,
                more => more - 1,
            };
        }
        if !doubted.is_empty() {
            let shared = self.run_ended(so_far)?;
            for at in doubted {
                let again = self.judge(results[at].case, &shared)?;
                if again.passed() {
                    replace(&mut results[at], again);
                }
            }
        }
        Ok(results)
    }

    /// It has the time of so many `runs`.
    fn run(&self, batch: &[&Case], is_alone: bool, salt: u32, runs: u32) -> Result<SharedRun> {
        let (first, limits) = (batch[0], self.setup.problem.limits);
        let tests = first.tests().context("a suite has only tests")?;
        let each = batch.iter().filter_map(|it| it.tests());
        let ids = each.flat_map(|it| it.ids.clone());
        let is_named = tests.choice == TestChoice::Any || is_alone;
        let together = Tests {
            ids: ids.filter(|_| is_named).collect(),
            ..tests.clone()
        };
        let seconds = batch.iter().map(|it| it.seconds.unwrap_or(limits.seconds));
        let input = Input {
            stdin: request_for(&together, RandomState::new().hash_one(())),
            // Each test that ends in this time has kept to its own limit.
            seconds: match tests.choice {
                TestChoice::All => Some(seconds.sum()),
                _ => seconds.reduce(f64::min).map(|it| it * f64::from(runs)),
            },
            tests: Some(together.clone().into()),
            salt,
            ..Input::default()
        };
        let run = execute_with(&self.setup.runner, self.built, first, &input, limits)?;
        Ok(SharedRun {
            reports: reports_of(first, &together, &run),
            record: RunRecord::of(first, &run),
            run,
        })
    }

    fn judge<'c>(&self, case: &'c Case, shared: &SharedRun) -> Result<CaseResult<'c>> {
        let (
            Self {
                setup,
                built,
                program,
            },
            SharedRun {
                run,
                reports,
                record,
            },
        ) = (self, shared);
        let tests = case.tests().context("a suite has only tests")?;
        // A kit's list may know a command's test by its name alone, and has the run read for it.
        let is_known_by_name = tests.choice != TestChoice::Any
            && reports.iter().any(|it| tests.ids.contains(&it.name));
        match report_on(tests, reports).filter(|_| !is_known_by_name) {
            Some(report) => {
                judge_report(setup, built, *program, case, (run, record.clone()), report)
            }
            None => judge_run(setup, built, *program, case, run),
        }
    }

    fn try_failures_alone(&self, results: &mut [CaseResult], reports: &[TestReport]) -> Result<()> {
        let (mut tried, mut in_vain) = (0, 0);
        for result in results.iter_mut().filter(|it| !it.passed()) {
            let report =
                report_of(result.case, reports).filter(|_| !bears_teardown(result.case, reports));
            let Some(report) = report.filter(|it| it.id != reports[0].id) else {
                continue;
            };
            let is_likely = in_vain < MOST_TRIED_IN_VAIN || !report.shared_state.is_empty();
            if is_likely && tried < MOST_TRIED_ALONE {
                tried += 1;
                // With other random numbers too, since a wrong program may pass by luck.
                if self.passes_alone(result.case, 0)? && self.passes_alone(result.case, 1)? {
                    blame_shared_state(result, &report.shared_state);
                } else {
                    in_vain += 1;
                }
            }
        }
        Ok(())
    }

    fn passes_alone(&self, case: &Case, salt: u32) -> Result<bool> {
        let shared = self.run(&[case], true, salt, 1)?;
        Ok(self.judge(case, &shared)?.passed())
    }
}

fn replace<'c>(result: &mut CaseResult<'c>, mut again: CaseResult<'c>) {
    again.run.ended_by_itself &= result.run.ended_by_itself;
    again.tampering = std::mem::take(&mut result.tampering);
    *result = again;
}

fn blame_shared_state(result: &mut CaseResult, variables: &[String]) {
    let names = variables.iter().take(4);
    let names = Vec::from_iter(names.map(|it| format!("`{}`", printable(&shortened(it, 80)))));
    let place = match names.is_empty() {
        true => "a global or static variable, a file, or an object that the tests share".to_owned(),
        false => names.join(" or "),
    };
    let check = &mut result.check;
    check.cause = Some(SHARED_STATE.to_owned());
    check.message = format!(
        "{} It passes when it is run alone, so the cause is shared state: something that an \
         earlier test left behind, probably in {place}.",
        as_sentence(&check.message)
    );
}

fn as_sentence(text: &str) -> String {
    let text = text.trim_end().trim_end_matches('.');
    format!("{text}{}", if text.ends_with('?') { "" } else { "." })
}

/// Such a case is hidden from all that would quote it, and its check is public.
fn show_public_message(result: &mut CaseResult) {
    let (has_passed, check) = (result.passed(), &mut result.check);
    let Some(message) = &result.case.public_message else {
        return;
    };
    check.hidden = false;
    if !has_passed {
        let name = printable(&check.name);
        let public = format!("The test `{name}` failed: {}", printable(message));
        check.staff_message = Some(std::mem::replace(&mut check.message, public));
        check.evidence.clear();
    }
}
