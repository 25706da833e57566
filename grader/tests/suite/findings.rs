//! Who gets which findings, and how `grade` makes, keeps and shows them.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Course, NO_SEARCH, Run, Runnable, SECRETS, program};

const LOOKING: &str = "Looking for the mistakes in";

/// Its `printf`, on line 5, has a label that is not wanted.
fn labelled(label: &str) -> String {
    program("a + b").replace("\"%d\\n\"", &format!("\"{label}: %d\\n\""))
}

/// Line 5 uses an index that only the hidden case makes too large, and that is its secret.
fn crashes_when_hidden() -> String {
    program("a + b + (a < 0 ? 0 : zeros[a])").replace("int main", "int zeros[9]; int main")
}

/// Ann is right, and Bob and Cat make the same kind of mistake.
fn class(keys: &str) -> Course {
    let course = Course::with_keys(keys);
    course.hand_in("in/ann", "a + b", "2 * a");
    for (student, label) in [("bob", "Sum"), ("cat", "Total")] {
        course.write(&format!("in/{student}/sum.c"), labelled(label));
        course.write(&format!("in/{student}/twice.c"), program("2 * a"));
    }
    course
}

impl Course {
    fn diagnosing(&self, arguments: &str) -> Run {
        self.as_typed(arguments).run()
    }

    /// Returns all that it said.
    fn grade_and_diagnose(&self, flags: &str) -> String {
        self.diagnosing(&format!("grade hw in {flags}"))
            .succeeds()
            .all()
    }

    fn sum_of(&self, student: &str) -> Value {
        self.result(student)["problems"][0].clone()
    }
}

#[test]
fn a_finding_reaches_every_format_of_check() {
    let course = class(NO_SEARCH);
    let result = course.diagnosing("check hw in/bob --format json").json();
    let finding = &result["problems"][0]["findings"][0];
    assert_eq!(
        finding["location"].to_string(),
        r#"{"file":"sum.c","line":5}"#
    );
    let id = finding["id"].as_str().unwrap();
    course
        .diagnosing("check hw in/bob")
        .says(&format!("Found: {id}"))
        .says("sum.c:5: printf(");
    course
        .diagnosing("check hw in/bob --format junit")
        .says(&format!("Found: {id}"));

    let quick = course.run("check hw in/bob --format json").json();
    assert_eq!(quick["problems"][0]["findings"].to_string(), "[]");
    assert_eq!(
        quick["problems"][0]["checks"],
        result["problems"][0]["checks"]
    );
}

#[test]
fn the_class_page_groups_students_by_their_mistake_and_no_grade_changes() {
    let course = class(NO_SEARCH);
    course.grade("");
    let grades = course.read("out/grades.csv");
    assert_lacks!(course.read("out/index.html"), "Each student's findings");

    assert_contains!(
        course.grade_and_diagnose("--out out"),
        "Found a mistake in 2 programs"
    );
    assert_eq!(course.read("out/grades.csv"), grades);
    let page = course.read("out/index.html");
    assert_eq!(page.matches("Each student's findings").count(), 1);
    assert_contains!(page, "2 students · <b>24</b> points lost");
    assert_contains!(course.report("bob"), "sum.c, line 5.");
    assert_eq!(course.sum_of("ann")["findings"].to_string(), "[]");
}

#[test]
fn a_diagnosis_is_made_once_and_is_the_same_however_it_is_made() {
    let course = class("");
    assert_contains!(course.grade_and_diagnose("--out out"), LOOKING);
    let students = course.everything_in("out/students");
    assert_lacks!(course.grade_and_diagnose("--out out"), LOOKING);
    course.grade("");
    assert_eq!(course.everything_in("out/students"), students);

    let shards = ["0/2", "1/2"].map(|it| format!("--out shared --shard {it}"));
    let said = shards.map(|flags| course.grade_and_diagnose(&flags));
    assert_contains!(said.concat(), LOOKING);
    assert_lacks!(course.grade_and_diagnose("--out shared"), LOOKING);
    assert_eq!(course.everything_in("shared/students"), students);

    course.write("in/cat/sum.c", labelled("Answer"));
    let said = course.grade_and_diagnose("--out out");
    assert_contains!(said, &format!("{LOOKING} 1 program."));
}

#[test]
fn the_grades_are_whole_before_diagnosis_starts_and_a_stopped_run_is_taken_up() {
    let course = class(NO_SEARCH);
    let mut grade = course.as_typed("grade hw in --out out");
    let grade = grade.stdout(Stdio::piped());
    let mut child = grade.spawn().unwrap();
    let mut said = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().contains(LOOKING)));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(
        course.grades(),
        [
            "ann 12 8 = 20",
            "bob 0 8 = 8, flagged",
            "cat 0 8 = 8, flagged"
        ]
    );

    course.grade_and_diagnose("--out out");
    course.grade_and_diagnose("--out whole");
    assert_eq!(course.sum_of("cat")["findings"][0]["location"]["line"], 5);
    assert_eq!(
        course.everything_in("out/students"),
        course.everything_in("whole/students")
    );
}

#[test]
fn with_show_none_only_staff_get_the_findings() {
    let course = class(&format!("{NO_SEARCH}show = 'none'"));
    course.grade_and_diagnose("--out out");
    assert_eq!(course.sum_of("bob")["findings"].to_string(), "[]");
    assert_lacks!(course.report("bob"), "line 5");
    assert_contains!(course.read("out/index.html"), "sum.c:5");
    assert_lacks!(course.diagnosing("check hw in/bob").stdout, "Found:");
    course
        .diagnosing("check hw in/bob --show-hidden")
        .says("Found:");
}

#[test]
fn no_student_gets_a_value_from_a_hidden_case() {
    let course = class("[diagnosis]\nshow = 'fix'");
    std::fs::remove_dir_all(course.path("in/cat")).unwrap();
    course.write("in/bob/sum.c", crashes_when_hidden());
    course.grade_and_diagnose("--out out");
    assert_contains!(course.read("out/index.html"), SECRETS[0]);
    let checks = ["text", "json", "junit"].map(|format| {
        let run = course.diagnosing(&format!("check hw in/bob --format {format}"));
        run.exits(1).all()
    });
    let seen = course.everything_in("out/students") + &checks.concat();
    assert_lacks!(seen, "secret", SECRETS[0], SECRETS[1]);
}

#[test]
fn a_kit_finds_the_line_without_the_model_and_keeps_to_show() {
    for (show, is_told) in [("line", true), ("none", false)] {
        let course = class(&format!("{NO_SEARCH}show = '{show}'"));
        course.run("starter hw kit").succeeds();
        course.write("work/sum.c", labelled("Sum"));
        let report = course.diagnosing("check kit work").stdout;
        assert_eq!(report.contains("sum.c:5: printf("), is_told, "{report}");
    }
}
