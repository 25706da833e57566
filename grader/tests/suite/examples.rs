//! The examples and the tutorial do what they say.

use std::os::unix::fs::symlink;

use serde_json::Value;

use crate::support::{Course, Run, first_command, in_project, project_text};

fn with_example(name: &str) -> Course {
    let course = Course::new();
    let example = in_project(&format!("examples/{name}"));
    symlink(example, course.path("example")).unwrap();
    course
}

/// It is sound, and the stubs in its kit build and earn nothing. Returns their result.
fn is_sound(language: &str) -> (Course, Value) {
    let course = with_example(language);
    let run = course
        .run("verify example")
        .succeeds()
        .says("submissions/accepted/")
        .says("submissions/wrong_answer/");
    assert_lacks!(run.stdout, "not tried");

    course.run("starter example kit").succeeds();
    let problem = course.checked("kit kit").remove(0);
    assert_eq!(problem["checks"][0]["verdict"], "passed", "{problem}");
    assert_eq!(problem["score"], 0.0, "{problem}");
    (course, problem)
}

/// Its kit also gives a command that works.
fn holds(language: &str) {
    let (course, problem) = is_sound(language);
    course.shell("kit", first_command(&problem)).succeeds();
}

#[test]
fn the_c_example_holds() {
    holds("c");
}

#[test]
fn the_rust_example_holds() {
    holds("rust");
}

#[test]
#[ignore = "needs g++ and make"]
fn the_cpp_example_holds() {
    holds("c++");
}

#[test]
#[ignore = "needs Python"]
fn the_python_example_holds() {
    holds("python");
}

#[test]
#[ignore = "needs Java"]
fn the_java_example_holds() {
    holds("java");
}

#[test]
fn the_makefile_example_holds() {
    holds("makefile");
}

#[test]
#[ignore = "needs Python"]
fn the_examples_of_calls_tests_dialogues_and_chance_are_sound() {
    for name in ["functions", "unittest", "interactive", "random"] {
        is_sound(name);
    }
}

#[test]
#[ignore = "needs Python, pytest and matplotlib"]
fn the_examples_of_notebooks_pictures_and_students_tests_are_sound() {
    for name in ["notebook", "turtle", "plot", "picture", "student-tests"] {
        is_sound(name);
    }
}

#[test]
#[ignore = "needs Java and JUnit"]
fn the_junit_example_is_sound() {
    with_example("junit")
        .run("verify example")
        .succeeds()
        .says("in_a_package: full marks")
        .says("no_withdraw: wrong output");
}

#[test]
#[ignore = "needs Node.js, Go, GHC, Racket and Ruby"]
fn the_example_in_six_more_languages_is_sound() {
    is_sound("languages");
}

#[test]
#[ignore = "needs every language"]
fn doctor_tries_every_language() {
    let run = Course::new().run("doctor").succeeds();
    let (_, languages) = run.stdout.split_once("Languages").unwrap();
    let (languages, _) = languages.split_once("Linters").unwrap();
    assert_eq!(languages.matches(" yes").count(), 11, "{languages}");
}

/// Each `sh` block is run, and every line of a `text` block must be in what the one before it
/// printed.
fn run_as_written(page: &str) -> Course {
    let course = Course::new();
    let mut last: Option<Run> = None;
    for block in project_text(page).split("```").skip(1).step_by(2) {
        last = Some(match block.split_once('\n').unwrap() {
            ("sh", commands) => course.shell("", commands).succeeds(),
            ("text", lines) => lines.lines().fold(last.unwrap(), Run::says),
            (kind, _) => panic!("a `{kind}` block would go untested"),
        });
    }
    course
}

#[test]
fn the_tutorial_runs_as_written() {
    let course = run_as_written("docs/tutorial.md");
    assert_contains!(course.read("results/grades.csv"), "sample-a");
}

#[test]
fn the_worked_term_runs_as_written() {
    let course = run_as_written("docs/course.md");
    assert_contains!(
        course.read("term/results/students/sample-b/term.html"),
        "excused"
    );
}
