//! Submissions written as different students would write them, each graded and held to its label.

use std::path::Path;

use serde_json::Value;

use crate::course::{Course, Run, files_below};
use crate::sandboxed::first_failure;

/// The share of named mistakes that must get their hint.
const LEAST_HINTED: f64 = 0.9;

/// Each submission's file name, and its result on its problem.
fn grade(assignment: &str, compiler: &str, shortcuts: &str) -> Vec<(String, Value)> {
    let course = Course::new();
    let mut students = Vec::new();
    for (path, source) in files_below(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/corpus")
            .join(assignment),
    ) {
        let (problem, name) = (
            path.parent().unwrap().display().to_string(),
            path.file_stem().unwrap().display().to_string(),
        );
        let file = if assignment == "cs113-hw4" {
            format!("hw4-{problem}.c")
        } else {
            "homework.c".to_owned()
        };
        course.write(&format!("in/{problem}-{name}/{file}"), source);
        students.push((problem, name));
    }
    Run::from(
        course
            .command(&format!("grade {assignment} in --out out"))
            .envs([("CC", compiler), ("GRADER_SHORTCUTS", shortcuts)])
            .output()
            .unwrap(),
    )
    .succeeds();
    let result = |(problem, name): (String, String)| {
        let all = course.json(&format!("out/students/{problem}-{name}/result.json"));
        (
            name,
            all["problems"]
                .as_array()
                .unwrap()
                .iter()
                .find(|result| result["name"] == problem)
                .unwrap()
                .clone(),
        )
    };
    students.into_iter().map(result).collect()
}

fn hints(result: &Value) -> Vec<&str> {
    result["hints"]
        .as_array()
        .unwrap()
        .iter()
        .map(|hint| hint["id"].as_str().unwrap())
        .collect()
}

fn assert_labels_hold(results: &[(String, Value)]) {
    let (mut faults, mut unhinted, mut named) = (Vec::new(), Vec::new(), 0);
    for (name, result) in results {
        let label = name.split("--").next().unwrap();
        let [score, most] = ["score", "max_score"].map(|key| result[key].as_f64().unwrap());
        let holds = match label {
            "correct" => score == most && first_failure(result).0 == "passed",
            "extra-credit" => score == most + 10.0,
            _ => score < most && !matches!(first_failure(result).0, "missing" | "build-failed"),
        };
        // The handouts do not ask for memory to be freed, and many correct answers free none.
        let is_false = |finding: &Value| finding["id"] != "memory-leak";
        let is_accused = label == "correct"
            && result["findings"]
                .as_array()
                .is_some_and(|it| it.iter().any(is_false));
        if !holds || is_accused || hints(result).iter().any(|hint| *hint != label) {
            faults.push(format!(
                "{name}: {score} of {most}, {}, {:?}, {:?}",
                result["findings"],
                hints(result),
                first_failure(result)
            ));
        }
        if !["correct", "extra-credit", "other"].contains(&label) {
            named += 1;
            unhinted.extend(hints(result).is_empty().then_some(name));
        }
    }
    println!(
        "{} submissions; {} of {named} named mistakes got their hint; not {unhinted:?}",
        results.len(),
        named - unhinted.len()
    );
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(
        named > 0 && (named - unhinted.len()) as f64 >= LEAST_HINTED * named as f64,
        "{unhinted:#?}"
    );
}

#[test]
fn cs113_submissions_get_what_their_labels_say() {
    assert_labels_hold(&grade("cs113-hw4", "cc", ""));
}

#[test]
fn cs1312_submissions_get_what_their_labels_say_with_shortcuts_and_without() {
    let [quick, plain] = ["always", "never"].map(|it| grade("cs1312-hw9", "cc", it));
    assert_labels_hold(&quick);
    for (quick, plain) in quick.iter().zip(&plain) {
        assert_eq!(quick, plain);
    }
}

#[test]
#[ignore = "needs gcc, and clang with its sanitizers"]
fn gcc_and_clang_give_the_same_verdicts() {
    let verdicts = |(name, result): &(String, Value)| {
        // A program that seeds from the clock may pass the 1 x 1 board by luck.
        let checks = result["checks"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|check| !name.starts_with("seed-ignored") || check["kind"] != "case");
        let verdicts: Vec<String> = checks
            .map(|check| format!("{} {}", check["name"], check["verdict"]))
            .collect();
        format!("{name} {:?} {verdicts:?}", hints(result))
    };
    for assignment in ["cs113-hw4", "cs1312-hw9"] {
        let (gcc, clang) = (
            grade(assignment, "gcc", "never"),
            grade(assignment, "clang", "always"),
        );
        assert_labels_hold(&clang);
        gcc.iter()
            .zip(&clang)
            .for_each(|(gcc, clang)| assert_eq!(verdicts(gcc), verdicts(clang)));
    }
}
