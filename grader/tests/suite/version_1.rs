//! An assignment and a results folder from version 1, which every later version must open.

use crate::support::{Course, files_below, in_project};

const EXPORTED: &str = "\"Sample, Ann\",101,ann,A,24.5\n\"Sample, Bob\",102,bob,A,12.4\n\
    \"Sample, Cy\",103,cy,A,16\n\"Sample, Dee\",104,dee,A,24.5\n\
    \"Sample, Eve\",105,eve,A,0\n";

fn copy() -> Course {
    let course = Course::new();
    for (name, bytes) in files_below(&in_project("grader/tests/version-1")) {
        course.write(name.to_str().unwrap(), bytes);
    }
    course
}

#[test]
fn it_is_exported_as_it_is_and_regraded_to_the_same_grades() {
    let course = copy();
    let export = || {
        course
            .run("export results --to canvas --sheet gradebook.csv --feedback reports.zip")
            .succeeds()
    };
    export().says(EXPORTED);
    let grades = course.read("results/grades.csv");
    let run = course
        .run("grade assignment second --out results")
        .succeeds();
    run.says("Graded 6 programs;").says("No grade changed.");
    assert_eq!(course.read("results/grades.csv"), grades);
    export().says(EXPORTED);
}

#[test]
fn a_file_of_a_newer_format_is_refused_by_name() {
    let grade = "grade assignment second --out results";
    for (file, command) in [
        ("results/class.json", "export results --to canvas"),
        ("results/grader-state/options.json", grade),
        ("results/grader-state/ledger.json", grade),
        ("results/grader-state/submissions/101.json", grade),
    ] {
        let course = copy();
        course.write(file, r#"{"format": 2, "students": "in some new shape"}"#);
        let before = course.files("results");
        course.run(command).fails_with(&format!(
            "{file} has format 2, and this grader reads format 1"
        ));
        assert!(
            course.files("results") == before,
            "the folder was changed after {file} was refused"
        );
    }
}
