//! Test frameworks, and how their tests are built with a program.

use std::collections::BTreeMap;

use super::messages::BuildLog;
use super::source::{DataFile, Program, SourceFile};
use super::syntax::Tree;

#[derive(Debug)]
pub struct Framework {
    /// As written in `assignment.toml`.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// Tells two of one name apart: it is chosen if a test file has this text.
    pub sign: &'static str,
    /// For an import: a pattern that only its test files match, if there is one.
    pub mark: Option<&'static str>,
    /// For an import: what a test file may mention, with Debian's package and the jar for that.
    pub libraries: &'static [[&'static str; 3]],
    /// Its driver, by name and text, with the file that it starts in first. `model/suite.rs`
    /// describes what that reads and prints.
    pub files: &'static [(&'static str, &'static str)],
    /// What it may take to start, on top of a test's limit.
    pub start_seconds: f64,
    /// Its runner starts processes if a file of the suite has one of these texts.
    pub forks_for: &'static [&'static str],
    /// The files beside a test file that go with it. A student's of these names are left out.
    pub settings: &'static [&'static str],
    pub pip: &'static [&'static str],
    /// Debian's package, and the jars that it brings.
    pub jars: Option<(&'static str, &'static [&'static str])>,
    /// For one whose tests are compiled apart, and linked with the program.
    pub linking: Option<&'static Linking>,
    pub adapter: Option<TestAdapter>,
    /// For one whose tests are written among the model's code: a source with only the tests left.
    pub only_tests: Option<fn(&Tree) -> String>,
}

/// Fits a program and a suite's sources to each other, where they are compiled together.
#[derive(Debug)]
pub struct TestAdapter {
    pub prepare: fn(&mut TestBuild),
    /// Takes out of the tests what a failed build's log blames. Returns whether anything changed.
    pub take_out_unbuilt: fn(&mut TestBuild, &BuildLog) -> bool,
}

/// Copies of a program and of a suite's sources.
pub struct TestBuild {
    pub own: Program,
    pub tests: Vec<SourceFile>,
    /// The names that students are asked to give their files.
    pub answers: Vec<String>,
    /// The suite's other files, and the driver's.
    pub support: Vec<DataFile>,
    /// For the driver, in `grader_harness/notes.txt`: a kind, a subject and a reason.
    pub notes: Vec<[String; 3]>,
}

#[derive(Debug)]
pub struct Linking {
    /// The name of another language whose programs it can test.
    pub also_tests: &'static str,
    /// For a suite with these files, each with its text.
    pub runner_source: fn(&BTreeMap<String, String>) -> RunnerSource,
    /// Patterns: the names of its macros, and code that only a cheat would have.
    pub macros: &'static str,
    pub internals: &'static str,
}

/// A framework's own code, with its driver.
pub struct RunnerSource {
    pub text: String,
    /// Debian's.
    pub packages: &'static [&'static str],
    pub link_flags: &'static [&'static str],
}
