//! Judges one test of a suite, by what its framework says of it.

use anyhow::{Context, Result};

use super::checker::{Checker, Review, Setting, Traits};
use super::difference::{Checked, Difference, Output};
use super::test_reports::test_reports;
use crate::model::{Case, Evidence, TestChoice, TestOutcome, TestReport, Tests, name_and_place_in};
use crate::text::{both_ends, excerpt, printable, shortened};

pub struct TestChecker;

impl Checker for TestChecker {
    fn name(&self) -> &'static str {
        "test"
    }

    fn traits(&self) -> Traits {
        Traits {
            reads_extensions: &[".xml"],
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

/// A TAP line may say something else when it fails, or hold a value. Then its place tells whose it is.
pub fn own_report<'r>(tests: &Tests, reports: &'r [TestReport]) -> Option<&'r TestReport> {
    if tests.choice == TestChoice::Any {
        return reports.iter().rfind(|it| tests.ids.contains(&it.id));
    }
    let (name, place) = name_and_place_in(tests.ids.first()?);
    let is_in_place = |it: &&TestReport| place.is_some() && name_and_place_in(&it.id).1 == place;
    let named = reports
        .iter()
        .rfind(|it| it.id.starts_with(name) && name_and_place_in(&it.id).0 == name);
    // Of two lines in one place, one is the program's. A failure stands.
    let in_place = reports.iter().filter(is_in_place);
    named.or_else(|| in_place.min_by_key(|it| it.outcome == TestOutcome::Passed))
}

/// The test's own report, or else that of what kept it from running.
pub fn report_on<'r>(tests: &Tests, reports: &'r [TestReport]) -> Option<&'r TestReport> {
    own_report(tests, reports).or_else(|| {
        reports
            .iter()
            .find(|it| it.id.is_empty() && it.outcome != TestOutcome::Passed)
    })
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
    let message = match report.message.trim() {
        "" if tests.choice != TestChoice::Any && report.name != tests.title => &report.name,
        message => message,
    };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_line_with_other_words_is_known_by_its_place_in_the_same_plan() {
        let mut tests = Tests {
            ids: Vec::new(),
            title: "f(3) = 6".to_owned(),
            choice: TestChoice::All,
            start_seconds: 0.0,
            forks: true,
        };
        let read = |tests: &Tests, stream: &str| {
            let output = Output {
                stdout: stream.as_bytes().into(),
                ..Output::default()
            };
            test_reports(tests, &output)
        };
        tests.ids = vec![
            read(&tests, "ok 1 - f(3) = 6\nok 2 - b\n1..2")[0]
                .id
                .clone(),
        ];
        for (stream, said) in [
            ("ok 1 - f(3) = 6.0\nok 2 - b\n1..2", "passed"),
            ("ok 1 - new\nok 2 - f(3) = 6", "passed"),
            (
                "ok 1 - x\nnot ok 1 - f(3) = 9\nok 2 - b\n1..2",
                "failed: f(3) = 9",
            ),
            ("ok 1 - b\n1..1", "no result"),
            ("ok 1 - b", "no result"),
        ] {
            let verdict = verdict_on(&tests, report_on(&tests, &read(&tests, stream)));
            let told = verdict.map_or_else(|it| it.message, |()| "passed".to_owned());
            assert!(told.contains(said), "{stream}: {told}");
        }
    }
}
