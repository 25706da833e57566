//! Judges one test of a suite, by what its framework says of it.

use anyhow::{Context, Result};

use super::checker::{Checker, Review, Setting, Traits};
use super::difference::{Checked, Difference, Output};
use super::test_reports::test_reports;
use crate::model::{Case, Evidence, TestOutcome, TestReport, Tests};
use crate::text::{both_ends, excerpt, printable, shortened};

pub struct TestChecker;

impl Checker for TestChecker {
    fn name(&self) -> &'static str {
        "test"
    }

    fn traits(&self) -> Traits {
        Traits {
            reads_extension: Some(".xml"),
            expects_own_work: true,
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, _: Setting) -> Result<Review> {
        let tests = case.tests().context("this case is no test")?;
        Ok(verdict_on(tests, report_on(tests, &test_reports(tests, output))).into())
    }

    fn same(&self, case: &Case, student: Checked, edited: Checked) -> Option<bool> {
        let tests = case.tests()?;
        let told = |output| {
            report_on(tests, &test_reports(tests, output))
                .map(|it| (it.outcome, it.message.clone()))
        };
        Some(told(student.output)? == told(edited.output)?)
    }
}

/// The test's own report, or else that of what kept it from running.
pub fn report_on<'r>(tests: &Tests, reports: &'r [TestReport]) -> Option<&'r TestReport> {
    let own = reports.iter().rfind(|it| tests.ids.contains(&it.id));
    own.or(reports
        .iter()
        .find(|it| it.id.is_empty() && it.outcome != TestOutcome::Passed))
}

pub fn verdict_on(tests: &Tests, report: Option<&TestReport>) -> Result<(), Difference> {
    let test = format!("The test `{}`", printable(&tests.title));
    let Some(report) = report else {
        return Err(Difference::new(format!(
            "{test} gave no result. Does the program call exit?"
        )));
    };
    let what = match report.outcome {
        TestOutcome::Passed => return Ok(()),
        _ if report.id.is_empty() => "could not start",
        TestOutcome::Failed => "failed",
        TestOutcome::Error => "stopped with an error",
        TestOutcome::Skipped => "was skipped, which earns nothing",
    };
    let message = report.message.trim();
    let first = printable(&shortened(message.lines().next().unwrap_or_default(), 300));
    let mut difference = Difference::new(if first.is_empty() {
        format!("{test} {what}.")
    } else {
        format!("{test} {what}: {first}")
    });
    let is_frameworks = |line: &&str| {
        [
            "org.junit",
            "org.opentest4j",
            "java.base/",
            "grader_harness",
            "\t... ",
        ]
        .iter()
        .any(|it| line.contains(it) && line.starts_with('\t'))
    };
    let trace = Vec::from_iter(report.trace.lines().filter(|it| !is_frameworks(it))).join("\n");
    if !trace.is_empty() && trace != message {
        difference = difference.showing(Evidence::Text {
            title: "Where".to_owned(),
            text: both_ends(&trace, 20),
        });
    } else if message.contains('\n') {
        difference = difference.showing(Evidence::Text {
            title: "What the test said".to_owned(),
            text: excerpt(message, 20),
        });
    }
    Err(difference)
}
