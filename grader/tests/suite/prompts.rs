//! Prompts and wording: what is free, what is told, and what kits and `verify` make of them.

use serde_json::Value;

use crate::support::{Course, c, check, verdicts};

fn adder(first: &str, second: &str, result: &str) -> String {
    c(&format!(
        "int a, b; printf(\"{first}\"); scanf(\"%d\", &a); printf(\"{second}\"); scanf(\"%d\", \
         &b); printf(\"{result}\\n\", a + b);"
    ))
}

fn assignment(keys: &str) -> Course {
    let model = adder("First: ", "Second: ", "The sum is %d");
    let files = [
        ("solution/p.c", &*model),
        ("cases/lines.in", "2\n3\n"),
        ("cases/words.in", "40 2\n"),
        ("cases/secret.in", "700\n77\n"),
    ];
    let course = Course::with_problem(
        &format!("files = ['p.c']\n{keys}\n[problem.cases.secret]\nhidden = true"),
        &files,
    );
    course.run("record a").succeeds();
    course
}

fn graded(course: &Course, source: String) -> Value {
    course.write("work/p.c", source);
    course.checked("a work").remove(0)
}

#[test]
fn free_prompts_are_free_with_the_model_in_a_kit_and_from_the_recording_alone() {
    let course = assignment("prompts = 'free'");
    let own = adder("Welcome!\\nNumber 1?\\n", "", "The sum is %d");
    assert_eq!(graded(&course, own.clone())["score"], 12.0);
    assert_eq!(graded(&course, adder("", "", "Sum: %d"))["score"], 0.0);

    course.run("starter a kit").succeeds();
    assert_lacks!(course.everything_in("kit"), "777");
    course.write("kit/p.c", &own);
    course.shell("kit", "grader check --no-sanitize").succeeds();

    std::fs::remove_dir_all(course.path("a/p/solution")).unwrap();
    assert_eq!(graded(&course, own)["score"], 12.0);
    course.write("a/p/cases/lines.out", "First: Second: The sum is 6\n");
    course
        .run("check a work")
        .fails_with("does not fit the expected output of case `lines`");
}

#[test]
fn other_words_round_the_values_cost_only_the_wording_share() {
    let course = assignment("prompts = 'free'\nchecker = 'values'");
    assert_eq!(
        graded(&course, adder("No. 1: ", "No. 2: ", "Sum: %d."))["score"],
        10.8
    );
    assert_eq!(graded(&course, adder("", "", "%d or 5"))["score"], 0.0);
}

#[test]
fn a_strict_assignment_says_when_only_prompts_or_wording_differ() {
    let course = assignment("wording_penalty = 5");
    course.write("class/ann/p.c", adder("A? ", "B? ", "The sum is %d"));
    course.write("class/bob/p.c", adder("x: ", "y: ", "The sum is %d"));
    course.write("class/cy/p.c", adder("First: ", "Second: ", "Total %d"));
    course.write("class/dee/p.c", adder("A? ", "B? ", "The sum is -%d"));
    let run = course
        .run("grade a class --out out --no-sanitize")
        .succeeds();
    run.says("2 students: ann, bob")
        .says("`prompts = \"free\"` in the problem would")
        .says("`checker = \"values\"`");
    course
        .run("check a class/ann --no-sanitize")
        .says("only the prompts differ")
        .says("A? «2»");
    assert_lacks!(course.read("out/students/dee/result.json"), "only-");
    course
        .run("verify a")
        .succeeds()
        .says("assignment.toml:6: `wording_penalty` has no effect");
}

#[test]
fn a_case_may_count_only_its_status_or_only_some_lines() {
    let keys =
        "language = 'c'\nchecker = 'contains'\n[problem.cases.usage]\noutput = 'any'\nstatus = 1";
    let course = Course::with_problem(
        keys,
        &[("cases/hello.args", "x"), ("cases/hello.out", "hello\n")],
    );
    let answer = |status| {
        course.answer(&format!(
            "puts(\"Well, hello there\"); return argc == 1 ? {status} : 0;"
        ))
    };
    assert_eq!(verdicts(&answer(1)), ["hello: passed", "usage: passed"]);
    let wrong = answer(2);
    assert_eq!(verdicts(&wrong), ["hello: passed", "usage: wrong-output"]);
    let printed = &check(&wrong, "usage")["evidence"][0]["text"];
    assert_contains!(printed.to_string(), "hello there");
}
