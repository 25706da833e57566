//! What the tests of authoring share: a shell that finds the grader, and quick ways to write and
//! check a problem.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::course::{Course, Run};

/// A file of the checkout.
pub fn in_project(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

/// A C program with this body.
pub fn c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {{\n{body}\n}}\n"
    )
}

/// `name: verdict` for each case, or for the file or the build if that failed.
pub fn verdicts(problem: &Value) -> Vec<String> {
    let checks = problem["checks"].as_array().unwrap().iter();
    let told = checks.filter(|check| {
        check["verdict"] != "skipped" && (check["kind"] == "case" || check["verdict"] != "passed")
    });
    told.map(|check| {
        format!(
            "{}: {}",
            check["name"].as_str().unwrap(),
            check["verdict"].as_str().unwrap()
        )
    })
    .collect()
}

/// The check of this name.
#[track_caller]
pub fn check<'a>(problem: &'a Value, name: &str) -> &'a Value {
    let mut checks = problem["checks"].as_array().unwrap().iter();
    checks
        .find(|check| check["name"] == name)
        .unwrap_or_else(|| panic!("no `{name}` in {problem}"))
}

#[track_caller]
pub fn message<'a>(problem: &'a Value, name: &str) -> &'a str {
    check(problem, name)["message"].as_str().unwrap()
}

/// The lines of `verdicts` that are not a pass.
pub fn failures(problem: &Value) -> Vec<String> {
    verdicts(problem)
        .into_iter()
        .filter(|it| !it.ends_with(": passed"))
        .collect()
}

impl Course {
    /// The result of these files on the problem of `a`, with the memory checks on.
    #[track_caller]
    pub fn result_of(&self, files: &[(&str, &str)]) -> Value {
        let _ = std::fs::remove_dir_all(self.path("work"));
        self.write_all("work", files);
        let run = self.run("check a work --format json");
        assert!(matches!(run.code, Some(0 | 1)), "{}", run.stderr);
        serde_json::from_str::<Value>(&run.stdout).unwrap()["problems"][0].take()
    }

    /// Runs shell commands in a folder, with the grader on `PATH`. It stops at the first that
    /// fails.
    pub fn shell(&self, folder: &str, commands: &str) -> Run {
        let own = Path::new(env!("CARGO_BIN_EXE_grader")).parent().unwrap();
        let path = format!("{}:{}", own.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", commands])
            .current_dir(self.path(folder))
            .env("PATH", path)
            .env("TMPDIR", self.path("tmp"));
        Run::from(shell.output().unwrap())
    }

    pub fn write_all(&self, folder: &str, files: &[(&str, &str)]) {
        files
            .iter()
            .for_each(|(name, text)| self.write(&format!("{folder}/{name}"), text));
    }

    /// Writes the assignment `a`, whose one problem `p` has these further keys, from line 5 on, and
    /// these files.
    pub fn problem(&self, keys: &str, files: &[(&str, &str)]) {
        self.write(
            "a/assignment.toml",
            format!("format = 1\n[[problem]]\nname = 'p'\npoints = 12\n{keys}\n"),
        );
        self.write_all("a/p", files);
    }

    /// The problems in the result of `grader check` with these arguments.
    #[track_caller]
    pub fn checked(&self, arguments: &str) -> Vec<Value> {
        let run = self.run(&format!("check {arguments} --format json --no-sanitize"));
        assert!(matches!(run.code, Some(0 | 1)), "{}", run.stderr);
        serde_json::from_str::<Value>(&run.stdout).unwrap()["problems"]
            .as_array()
            .unwrap()
            .clone()
    }

    /// Grades `class` on `a`, one program at a time, with this value of `GRADER_SHORTCUTS`. Returns
    /// each student's problems, in the order of their names.
    #[track_caller]
    pub fn graded_with_shortcuts(&self, shortcuts: &str) -> Vec<Value> {
        let mut grade = self.command(&format!("grade a class --out {shortcuts} --jobs 1"));
        Run::from(grade.env("GRADER_SHORTCUTS", shortcuts).output().unwrap()).succeeds();
        let problems = |(_, bytes): (PathBuf, Vec<u8>)| {
            let result: Value = serde_json::from_slice(&bytes).unwrap();
            result["problems"].as_array().unwrap().clone()
        };
        let files = self.files(&format!("{shortcuts}/students")).into_iter();
        files
            .filter(|(name, _)| name.ends_with("result.json"))
            .flat_map(problems)
            .collect()
    }

    /// The same, once they are known to be equal with shortcuts and without.
    #[track_caller]
    pub fn graded_both_ways(&self) -> Vec<Value> {
        let [quick, plain] = ["always", "never"].map(|it| self.graded_with_shortcuts(it));
        assert_eq!(quick.len(), plain.len());
        for (quick, plain) in quick.iter().zip(&plain) {
            assert_eq!(quick, plain);
        }
        quick
    }

    /// The result of a C program with this body on the problem of `a`.
    #[track_caller]
    pub fn answer(&self, body: &str) -> Value {
        self.write("work/p.c", c(body));
        self.checked("a work").remove(0)
    }

    /// The names of the files below a folder, and all that is in them.
    pub fn everything_in(&self, folder: &str) -> String {
        let file = |(name, bytes): (PathBuf, Vec<u8>)| {
            format!("{}\n{}\n", name.display(), String::from_utf8_lossy(&bytes))
        };
        self.files(folder).into_iter().map(file).collect()
    }
}
