//! A submission's result as JUnit XML: a suite for each problem, and a test case for each check.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Property, Report, TestCase, TestCaseStatus, TestSuite};

use super::terminal::{findings, in_full};
use crate::model::{Check, ProblemResult, SubmissionResult, Verdict};
use crate::text::{printable, shown_score, without_escapes};

pub fn render(result: &SubmissionResult) -> Result<String> {
    let mut report = Report::new(result.assignment.as_str());
    for problem in &result.problems {
        let mut suite = TestSuite::new(problem.name.as_str());
        suite.add_property(Property::new("score", shown_score(problem.score)));
        suite.add_property(Property::new("max_score", problem.max_score.to_string()));
        for hint in &problem.hints {
            suite.add_property(Property::new(format!("hint.{}", hint.id), &*hint.text));
        }
        for finding in &problem.findings {
            let place = finding.location.as_ref().map(|at| format!("{at}: "));
            let text = printable(&(place.unwrap_or_default() + &finding.full_text()));
            suite.add_property(Property::new(format!("finding.{}", finding.id), text));
        }
        for check in &problem.checks {
            suite.add_test_case(test_case(check, problem, &result.assignment));
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}

fn test_case(check: &Check, problem: &ProblemResult, assignment: &str) -> TestCase {
    let mut status = match check.verdict {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::GraderError => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_message(printable(&check.message));
    if check.verdict.is_failure() {
        status.set_type(check.verdict.words().replace(' ', "-"));
        let mut description = in_full(check, problem);
        // Most viewers show no properties, so the first failure has the findings too.
        let is_first = problem
            .failures()
            .next()
            .is_some_and(|first| std::ptr::eq(first, check));
        if is_first && !problem.findings.is_empty() {
            description += &format!("\n{}", findings(problem));
        }
        status.set_description(without_escapes(&description));
    }
    let mut case = TestCase::new(check.name.as_str(), status);
    case.set_classname(format!("{assignment}.{}", problem.name));
    case
}
