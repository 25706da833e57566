//! A small course in a temporary folder: the assignment `hw` with two problems, a download `in`, and
//! its results `out`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::files::files_below;
use super::programs::program;
use super::run::{Run, Runnable};

pub const MANIFEST: &str = r#"format = 1
title = "Sums"

[[problem]]
name = "sum"
points = 12
files = ["sum.c"]
memory = false
cases.secret.hidden = true

[[problem]]
name = "twice"
points = 8
files = ["twice.c"]
memory = false
"#;

/// For the end of a manifest: mistakes are diagnosed, but without the slow search for a fix.
pub const NO_SEARCH: &str = "\n[diagnosis]\nsearch_seconds = 0\n";

/// In the hidden case's input and output, and nowhere else.
pub const SECRETS: [&str; 2] = ["70701", "70703"];

pub struct Course(TempDir);

impl Course {
    pub fn new() -> Self {
        let course = Self(tempfile::tempdir().unwrap());
        course.write("hw/assignment.toml", MANIFEST);
        course.write("hw/sum/solution/sum.c", program("a + b"));
        let secret = format!("{} 2", SECRETS[0]);
        let cases = [
            ("sum/cases/small", "1 2", "3"),
            ("sum/cases/negative", "-4 1", "-3"),
            ("sum/cases/secret", &secret, SECRETS[1]),
            ("twice/cases/five", "5", "10"),
        ];
        for (case, input, output) in cases {
            course.write(&format!("hw/{case}.in"), format!("{input}\n"));
            course.write(&format!("hw/{case}.out"), format!("{output}\n"));
        }
        fs::create_dir(course.path("tmp")).unwrap();
        course
    }

    /// With more keys or tables at the end of `hw`'s manifest.
    pub fn with_keys(keys: &str) -> Self {
        let course = Self::new();
        course.write("hw/assignment.toml", format!("{MANIFEST}{keys}"));
        course
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn write_all(&self, folder: &str, files: &[(&str, &str)]) {
        for (name, text) in files {
            self.write(&format!("{folder}/{name}"), text);
        }
    }

    /// Copies a folder of the project.
    pub fn copy_in(&self, from: &str, to: &str) {
        for (name, bytes) in files_below(&super::in_project(from)) {
            self.write(&format!("{to}/{}", name.display()), bytes);
        }
    }

    pub fn write_script(&self, name: &str, commands: &str) {
        self.write(name, format!("#!/bin/sh\n{commands}\n"));
        self.set_mode(name, 0o755);
    }

    pub fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn result(&self, student: &str) -> Value {
        self.json(&format!("out/students/{student}/result.json"))
    }

    pub fn report(&self, student: &str) -> String {
        self.read(&format!("out/students/{student}/report.html"))
    }

    /// Hands in both problems, in `folder`.
    pub fn hand_in(&self, folder: &str, sum: &str, twice: &str) {
        self.write(&format!("{folder}/sum.c"), program(sum));
        self.write(&format!("{folder}/twice.c"), program(twice));
    }

    /// As [`Self::as_typed`], but with no diagnosis, which is slow.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.as_typed(arguments);
        if arguments.starts_with("check") || arguments.starts_with("grade ") {
            command.arg("--no-diagnose");
        }
        command
    }

    /// The grader with these arguments, split at spaces, in the course's folder.
    pub fn as_typed(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_grader"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env("TMPDIR", self.path("tmp"));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).run()
    }

    /// Runs shell commands in a folder, with the grader on `PATH`. It stops at the first that
    /// fails.
    pub fn shell(&self, folder: &str, commands: &str) -> Run {
        let own = Path::new(env!("CARGO_BIN_EXE_grader")).parent().unwrap();
        let path = format!("{}:{}", own.display(), std::env::var("PATH").unwrap());
        Command::new("sh")
            .args(["-ec", commands])
            .current_dir(self.path(folder))
            .env("PATH", path)
            .env("TMPDIR", self.path("tmp"))
            .run()
    }

    /// Grades `in` into `out`, which must succeed.
    #[track_caller]
    pub fn grade(&self, flags: &str) -> Run {
        self.run(&format!("grade hw in --out out {flags}"))
            .succeeds()
    }

    /// `out/grades.csv` without its header, names and maximum: `ann 12 8 = 20, tags`, one student
    /// to a line.
    pub fn grades(&self) -> Vec<String> {
        let mut reader = csv::Reader::from_path(self.path("out/grades.csv")).unwrap();
        let line = |row: csv::StringRecord| {
            let cells: Vec<&str> = row
                .iter()
                .map(|cell| if cell.is_empty() { "_" } else { cell })
                .collect();
            let [student, _, scores @ .., total, _, late, look] = &cells[..] else {
                panic!("too few cells: {row:?}")
            };
            let mut line = format!("{student} {} = {total}", scores.join(" "));
            if *late != "0" {
                line += &format!(", late {late}");
            }
            if *look != "_" {
                line += &format!(", {look}");
            }
            line
        };
        reader.records().map(|row| line(row.unwrap())).collect()
    }

    /// Every file below a folder, by name.
    pub fn files(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        files_below(&self.path(folder))
    }

    /// The names of the files below a folder, and all that is in them.
    pub fn everything_in(&self, folder: &str) -> String {
        let file = |(name, bytes): (PathBuf, Vec<u8>)| {
            format!("{}\n{}\n", name.display(), String::from_utf8_lossy(&bytes))
        };
        self.files(folder).into_iter().map(file).collect()
    }
}
