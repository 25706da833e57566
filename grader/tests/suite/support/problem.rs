//! Writing an assignment `a` with one problem, and grading answers to it.

use std::fmt::Display;

use serde_json::Value;

use super::course::Course;
use super::programs::c;
use super::run::Runnable;

impl Course {
    /// A new course with [`Self::problem`].
    pub fn with_problem(keys: &str, files: &[(&str, &str)]) -> Self {
        let course = Self::new();
        course.problem(keys, files);
        course
    }

    /// Writes the assignment `a`, whose one problem `p` has these further keys, from line 5 on, and
    /// these files.
    pub fn problem(&self, keys: &str, files: &[(&str, &str)]) {
        let manifest = format!("format = 1\n[[problem]]\nname = 'p'\npoints = 12\n{keys}\n");
        self.write("a/assignment.toml", manifest);
        self.write_all("a/p", files);
    }

    /// The problems in the result of `grader check` with these arguments.
    #[track_caller]
    pub fn checked(&self, arguments: &str) -> Vec<Value> {
        let arguments = format!("check {arguments} --format json --no-sanitize");
        self.run(&arguments).problems()
    }

    /// The result of a C program with this body.
    #[track_caller]
    pub fn answer(&self, body: &str) -> Value {
        self.write("work/p.c", c(body));
        self.checked("a work").remove(0)
    }

    /// The result of these files, with the memory checks on.
    #[track_caller]
    pub fn result_of(&self, files: &[(&str, &str)]) -> Value {
        let _ = std::fs::remove_dir_all(self.path("work"));
        self.write_all("work", files);
        self.run("check a work --format json").problems().remove(0)
    }

    /// Gives each program to a student in `class`: `s0`, `s1` and so on.
    pub fn write_class(&self, file: &str, programs: impl IntoIterator<Item = impl Display>) {
        for (number, program) in programs.into_iter().enumerate() {
            self.write(&format!("class/s{number}/{file}"), program.to_string());
        }
    }

    /// Grades `class` into `out`, and looks for its mistakes.
    #[track_caller]
    pub fn diagnose_class(&self) {
        self.as_typed("grade a class --out out").run().succeeds();
    }

    /// Grades `class`, one program at a time, with this value of `GRADER_SHORTCUTS`. Returns each
    /// student's problems, in the order of their names.
    #[track_caller]
    pub fn graded_with_shortcuts(&self, shortcuts: &str) -> Vec<Value> {
        let mut grade = self.command(&format!("grade a class --out {shortcuts} --jobs 1"));
        grade.env("GRADER_SHORTCUTS", shortcuts).run().succeeds();
        let mut problems = Vec::new();
        for (name, bytes) in self.files(&format!("{shortcuts}/students")) {
            if name.ends_with("result.json") {
                let result: Value = serde_json::from_slice(&bytes).unwrap();
                problems.extend_from_slice(result["problems"].as_array().unwrap());
            }
        }
        problems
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
}
