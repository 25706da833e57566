//! A test as a command's TAP or JUnit XML tells of it, and the id and the name that it is given.

use std::collections::HashMap;

use regex::regex;

use crate::model::{TestOutcome, TestReport, command_test_id};

#[derive(Default)]
pub struct ReadTest {
    /// The files, classes and suites around it, outermost first.
    pub groups: Vec<String>,
    /// Empty for what went wrong outside any test.
    pub name: String,
    /// Its name where another test has the same.
    pub full_name: String,
    /// What its runner chooses it by, if that is not its name.
    pub filter: Option<String>,
    /// Its number and its plan at each depth, as in `2/5 1/3`. Empty if one of them is unknown.
    pub place: String,
    pub report: TestReport,
}

impl ReadTest {
    pub fn outside_tests(message: String) -> Self {
        let report = TestReport {
            outcome: TestOutcome::Error,
            message,
            ..TestReport::default()
        };
        Self {
            report,
            ..Self::default()
        }
    }

    pub fn has_failed(&self) -> bool {
        matches!(
            self.report.outcome,
            TestOutcome::Failed | TestOutcome::Error
        )
    }

    /// A runner gives a test one result, so another that differs is the program's. A failure stands.
    pub fn merge(&mut self, other: Self) {
        let is_disputed = self.has_failed() != other.has_failed();
        if other.has_failed() {
            self.report = other.report;
        }
        if is_disputed {
            self.report.tampering = vec!["prints what looks like a test's result".to_owned()];
        }
    }
}

/// Without what differs from run to run: an address, and the folder that a file lies in.
fn stable(name: &str) -> String {
    let name = regex!(r"\b0x[0-9a-fA-F]{9,}\b").replace_all(name, "0x");
    let name = regex!(r"^(?:file://)?/.*/([^/]+\.\w+)$").replace(&name, "$1");
    name.replace(['\t', '\n'], " ")
}

pub fn identified(tests: Vec<ReadTest>) -> Vec<TestReport> {
    let mut homes = HashMap::<&str, Vec<&str>>::new();
    for test in &tests {
        homes.entry(&test.name).or_default().push(&test.full_name);
    }
    let (mut seen, mut reports) = (HashMap::new(), Vec::new());
    for test in &tests {
        let mut report = test.report.clone();
        if !test.name.is_empty() {
            let path = test.groups.iter().chain([&test.name]);
            let path = Vec::from_iter(path.map(|it| stable(it))).join(" > ");
            let times = *seen
                .entry(path.clone())
                .and_modify(|it| *it += 1)
                .or_insert(1);
            let is_shared = homes[&*test.name].iter().any(|it| **it != test.full_name);
            let suffix = match times {
                1 => String::new(),
                _ => format!(" ({times})"),
            };
            let filter = stable(test.filter.as_ref().unwrap_or(&test.name));
            report.id = command_test_id(&(path + &suffix), &test.place, &filter);
            report.name = stable(if is_shared {
                &test.full_name
            } else {
                &test.name
            }) + &suffix;
        }
        reports.push(report);
    }
    reports
}
