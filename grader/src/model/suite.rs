//! A course's own test files, and what passes between the grader and a framework's driver.
//!
//! **Input.** The first line of the driver's stdin is the run's key. Each other line is the id of a
//! test to run, and with none it runs all. It reads them before any of the student's code runs, and
//! closes stdin. `grader_harness/tests.txt` names the test files, or their classes.
//!
//! **Results.** As each test ends, the driver adds a line to [`TEST_RESULTS`], in the folder that
//! it started in: the key, a space, and a [`TestReport`] as JSON. Stdout and stderr are the
//! student's, and hold no result. A line without the key is forged: it is ignored, and flagged.
//!
//! - The last line with a test's id counts. So a parent or a teardown that fails after its tests
//!   reports one of them again, and a setup that fails reports each test that it kept from running.
//! - A driver that has run all that it can exits with 0. After any other end, the tests that have
//!   no line are run again.
//! - A [trial](crate::run::Trial)'s driver gives that file as the trial's output, and removes it.

use std::collections::BTreeMap;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::case::{CaseSettings, CustomBuild, TestChoice};
use crate::language::Framework;
use crate::language::{DataFile, Language, SourceFile};
use crate::text::{as_text, paths};

/// The file in a problem's folder that lists each suite's tests, for where there is no model.
pub const TEST_LIST: &str = "tests.json";

/// The file in a run's working folder to which a driver adds its results.
pub const TEST_RESULTS: &str = ".grader-tests";

/// By the suite's name.
pub type TestList = BTreeMap<String, Vec<TestReport>>;

/// Stands for one test's name in a suite's command.
pub const TEST_PLACEHOLDER: &str = "{test}";

/// The id of a command's test: its full name, its place in a TAP plan if it has one, and the text
/// that stands for [`TEST_PLACEHOLDER`].
pub fn command_test_id(full_name: &str, place: &str, filter: &str) -> String {
    format!("{full_name}\t{place}\t{filter}")
}

/// The full name and the place.
pub fn name_and_place_in(command_test_id: &str) -> (&str, Option<&str>) {
    let mut parts = command_test_id.split('\t');
    match std::array::from_fn(|_| parts.next()) {
        [Some(name), Some(place), Some(_), None] => (name, Some(place).filter(|it| !it.is_empty())),
        [Some(name), Some(_), None, _] => (name, None),
        _ => (command_test_id, None),
    }
}

pub fn filter_in(command_test_id: &str) -> &str {
    command_test_id.rsplit('\t').next().unwrap_or_default()
}

#[derive(Clone, Debug)]
pub struct Suite {
    /// Its `path`, or else its command.
    pub name: String,
    pub runner: TestRunner,
    /// By their paths in the problem's folder. They replace a student's of the same name.
    pub files: Vec<DataFile>,
    /// Those of them that hold tests, or set the framework up.
    pub test_files: Vec<String>,
    /// The names that students are asked to give their files.
    pub answers: Vec<String>,
    /// The names of tests that are no cases, or patterns of them.
    pub left_out: Vec<String>,
    /// What each of its tests starts from.
    pub settings: CaseSettings,
}

impl Suite {
    /// Whether every run goes through all its tests in their order, so that none can be run alone.
    pub fn is_sequential(&self) -> bool {
        matches!(self.runner, TestRunner::Framework(_, it) if it.name == "nbgrader")
    }

    /// Whether its runner starts processes.
    pub fn forks(&self) -> bool {
        let TestRunner::Framework(_, framework) = self.runner else {
            return true;
        };
        let is_used = |sign: &&str| {
            self.files
                .iter()
                .any(|it| as_text(&it.bytes).contains(sign))
        };
        framework.forks_for.iter().any(is_used)
    }
}

/// A file of tests that each student writes.
#[derive(Debug)]
pub struct StudentTests {
    pub file: String,
    pub language: &'static Language,
    /// The versions of its framework. The last suits any file.
    pub frameworks: Vec<&'static Framework>,
    pub weight: f64,
}

impl StudentTests {
    /// Whether a source has `test` in its name, and tests in it.
    pub fn holds_tests(&self, name: &str, text: &str) -> bool {
        let marks = self.language.frameworks().iter().filter_map(|it| it.mark);
        paths::base(name).to_lowercase().contains("test")
            && self.language.is_source(name)
            && marks.flat_map(Regex::new).any(|it| it.is_match(text))
    }

    /// One student's file, as a suite. `answers` are the problem's `files`.
    pub fn suite(&self, file: &SourceFile, answers: &[String]) -> Suite {
        let mut frameworks = self.frameworks.iter();
        let framework = frameworks.find(|it| file.text.contains(it.sign));
        let of_its_class = self.language.outline(&file.text).file_name;
        let name = of_its_class.unwrap_or_else(|| self.file.clone());
        Suite {
            name: self.file.clone(),
            runner: TestRunner::Framework(self.language, framework.unwrap_or(&self.frameworks[0])),
            files: vec![DataFile::new(&name, file.text.as_bytes())],
            test_files: vec![name],
            answers: answers.to_vec(),
            left_out: Vec::new(),
            settings: CaseSettings::default(),
        }
    }

    /// One for each version of its framework, to find what must be installed.
    pub fn possible_suites(&self) -> impl Iterator<Item = Suite> {
        self.frameworks.iter().map(|it| Suite {
            runner: TestRunner::Framework(self.language, it),
            ..self.suite(&SourceFile::default(), &[])
        })
    }
}

#[derive(Clone, Debug)]
pub enum TestRunner {
    Framework(&'static Language, &'static Framework),
    /// It writes JUnit XML or TAP.
    Command(CustomBuild),
}

impl TestRunner {
    /// What a run may take on top of a test's own limit.
    pub fn start_seconds(&self) -> f64 {
        match self {
            Self::Framework(_, framework) => framework.start_seconds,
            Self::Command(_) => 3.0,
        }
    }

    pub fn choice(&self) -> TestChoice {
        match self {
            Self::Framework(..) => TestChoice::Any,
            Self::Command(command)
                if command.run.iter().any(|it| it.contains(TEST_PLACEHOLDER)) =>
            {
                TestChoice::OneOrAll
            }
            Self::Command(_) => TestChoice::All,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TestReport {
    /// The test's full name and its place, on one line: the same in every run, so never a
    /// parameter's value. Empty for what went wrong outside any test, which then stands for each
    /// test that has no report.
    pub id: String,
    /// What people call it. Two tests may have the same.
    pub name: String,
    pub outcome: TestOutcome,
    /// Its first line names the subtest that failed, if one did.
    #[serde(skip_serializing)]
    pub message: String,
    #[serde(skip_serializing)]
    pub trace: String,
    /// The driver could not go on after it, as when the program called `System.exit`.
    #[serde(skip_serializing)]
    pub ends_run: bool,
    /// The share of its points that it gives though it failed.
    #[serde(skip_serializing)]
    pub partial_credit: f64,
    /// What the test file says of the test.
    pub description: Option<String>,
    pub weight: Option<f64>,
    pub hidden: bool,
    /// What the student is told of any failure, in place of the message and the trace. The model's
    /// run settles it. Such a test is as secret as a hidden one, but for its name.
    #[serde(skip_serializing)]
    pub public_message: Option<String>,
    /// What the test file says of the test that the driver does not understand, such as
    /// `@GradedTest has the visibility "secret"`. In the model's run, it stops all grading.
    #[serde(skip_serializing)]
    pub not_understood: Option<String>,
    /// For a failed test: the student's variables that may hold what an earlier test left, such as
    /// `Menu.scanner`. They are named if the test passes alone.
    #[serde(skip_serializing)]
    pub shared_state: Vec<String>,
    /// What the student's code was seen to do to the tests, for staff. Each reads on from "The
    /// program", as in `replaces unittest.TestCase.assertEqual`.
    #[serde(skip_serializing)]
    pub tampering: Vec<String>,
}

/// A driver's lines that have the key of its `request`, and the others.
pub fn split_test_results(request: &[u8], results: &[u8]) -> (String, String) {
    let (request, results) = (as_text(request), as_text(results));
    let key = format!("{} ", request.lines().next().unwrap_or_default());
    // A run that was stopped may have left half a line.
    let lines = results.split_inclusive('\n');
    lines.partition(|line| line.starts_with(&key) || key.starts_with(line))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TestOutcome {
    /// Also for a test that must fail, and did.
    Passed,
    #[default]
    Failed,
    /// Something was raised that is no failed assertion.
    Error,
    /// Also for a test that the runner would accept whatever it did. If the model skips a test, it
    /// is no case.
    Skipped,
}

/// What must be installed for a problem, besides its language.
#[derive(Clone, Debug, Default)]
pub struct Requirements {
    pub pip: Vec<String>,
    pub apt: Vec<String>,
    /// The whole paths of those that are not in the assignment's folder.
    pub jars: Vec<String>,
}
