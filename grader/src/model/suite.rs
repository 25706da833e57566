//! A course's own test files, and what is learnt of their tests.
//!
//! A framework's driver reads the ids of the tests to run, one on each line, and runs all if there
//! are none. As each ends, it prints [`MARK`](super::call::MARK), `test`, and a [`TestReport`] as one
//! line of JSON. `grader_harness/tests.txt` names the test files, or their classes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::case::{CaseSettings, CustomBuild, TestChoice};
use crate::language::Framework;
use crate::language::{DataFile, Language};

/// The file in a problem's folder that lists each suite's tests, for where there is no model.
pub const TEST_LIST: &str = "tests.json";

/// By the suite's name.
pub type TestList = BTreeMap<String, Vec<TestReport>>;

/// Stands for one test's name in a suite's command.
pub const TEST_PLACEHOLDER: &str = "{test}";

#[derive(Clone, Debug)]
pub struct Suite {
    /// Its `path`, or else its command.
    pub name: String,
    pub runner: TestRunner,
    /// By their paths in the problem's folder. They replace a student's of the same name.
    pub files: Vec<DataFile>,
    /// Those of them that hold tests, or set the framework up.
    pub test_files: Vec<String>,
    /// The names of tests that are no cases, or patterns of them.
    pub left_out: Vec<String>,
    /// What each of its tests starts from.
    pub settings: CaseSettings,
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
    /// Empty for what went wrong outside any test, and kept some from running.
    pub id: String,
    pub name: String,
    pub outcome: TestOutcome,
    #[serde(skip_serializing)]
    pub message: String,
    #[serde(skip_serializing)]
    pub trace: String,
    /// The share of its points that it gives though it failed.
    #[serde(skip_serializing)]
    pub partial_credit: f64,
    /// What the test file says of the test.
    pub description: Option<String>,
    pub weight: Option<f64>,
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TestOutcome {
    Passed,
    #[default]
    Failed,
    /// Something was raised that is no failed assertion.
    Error,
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
