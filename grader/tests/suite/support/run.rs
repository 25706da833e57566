//! Running a command, and checking what it said.

use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub trait Runnable {
    fn run(&mut self) -> Run;
}

impl Runnable for Command {
    fn run(&mut self) -> Run {
        Run::from(self.output().unwrap())
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Run {
    /// Stdout, and then stderr.
    pub fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.all());
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    /// On stdout.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no `{text}` in:\n{}",
            self.all()
        );
        self
    }

    /// On stderr.
    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(
            self.stderr.contains(text),
            "no `{text}` in:\n{}",
            self.all()
        );
        self
    }

    #[track_caller]
    pub fn fails_with(self, text: &str) -> Self {
        self.exits(2).warns(text)
    }

    /// The result that `check --format json` printed.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(matches!(self.code, Some(0 | 1)), "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn problems(&self) -> Vec<Value> {
        self.json()["problems"].as_array().unwrap().clone()
    }
}

/// The limit is only there so that a fault ends the test.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !holds() {
        assert!(Instant::now() < deadline, "this never came true: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
