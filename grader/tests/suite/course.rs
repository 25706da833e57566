//! A small course in a temporary folder, for the tests of `grader grade`: two problems, a download
//! and its results.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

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

/// In the hidden case's input and output, and nowhere else.
pub const SECRETS: [&str; 2] = ["70701", "70703"];

pub struct Course(TempDir);

/// What one run of the grader said.
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A program that reads `a` and `b` and prints an expression of them. `a + b` solves `sum`, and `2
/// * a` `twice`.
pub fn program(expression: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{\n    int a = 0, b = 0;\n    scanf(\"%d %d\", &a, \
         &b);\n    printf(\"%d\\n\", {expression});\n    return 0;\n}}\n"
    )
}

/// Passes two of `sum`'s three cases.
pub const SMALL_SUMS_ONLY: &str = "(a + b) % 1000";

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

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Hands in both problems, in `folder`.
    pub fn hand_in(&self, folder: &str, sum: &str, twice: &str) {
        self.write(&format!("{folder}/sum.c"), program(sum));
        self.write(&format!("{folder}/twice.c"), program(twice));
    }

    /// As [`Self::as_typed`], but without the slow search for mistakes.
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
        Run::from(self.command(arguments).output().unwrap())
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
            let late = if *late == "0" {
                String::new()
            } else {
                format!(", late {late}")
            };
            let look = if *look == "_" {
                String::new()
            } else {
                format!(", {look}")
            };
            format!("{student} {} = {total}{late}{look}", scores.join(" "))
        };
        reader.records().map(|row| line(row.unwrap())).collect()
    }

    /// Every file below a folder, by name.
    pub fn files(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        files_below(&self.path(folder))
    }
}

pub fn files_below(root: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let (mut pending, mut files) = (vec![root.to_owned()], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            files.push((
                path.strip_prefix(root).unwrap().to_owned(),
                fs::read(&path).unwrap(),
            ));
        }
    }
    files.sort();
    files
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
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text),
            "no `{text}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn fails_with(self, text: &str) -> Self {
        assert!(
            self.code == Some(2) && self.stderr.contains(text),
            "no failure with `{text}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }
}
