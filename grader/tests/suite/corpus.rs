//! Submissions written as different students would write them, each graded and held to its label.

use serde_json::Value;

use crate::support::{
    Course, Runnable, checks, files_below, first_failure, in_project, problem_named,
};

const CS113: &str = "cs113-hw4";
const CS1312: &str = "cs1312-hw9";

struct Submission {
    problem: String,
    /// `LABEL--description`
    name: String,
    source: Vec<u8>,
}

impl Submission {
    fn label(&self) -> &str {
        self.name.split("--").next().unwrap()
    }

    fn has_known_mistake(&self) -> bool {
        !["correct", "extra-credit", "other"].contains(&self.label())
    }

    fn student(&self) -> String {
        format!("{}-{}", self.problem, self.name)
    }
}

fn corpus(assignment: &str) -> Vec<Submission> {
    let files = files_below(&in_project(&format!("grader/tests/corpus/{assignment}")));
    Vec::from_iter(files.into_iter().map(|(path, source)| Submission {
        problem: path.parent().unwrap().display().to_string(),
        name: path.file_stem().unwrap().display().to_string(),
        source,
    }))
}

/// Returns each submission's result on its problem, once all are known to fit their labels.
fn grade(assignment: &str, class: &[Submission], compiler: &str, shortcuts: &str) -> Vec<Value> {
    let course = Course::new();
    for submission in class {
        let file = match assignment {
            CS113 => format!("hw4-{}.c", submission.problem),
            _ => "homework.c".to_owned(),
        };
        course.write(
            &format!("in/{}/{file}", submission.student()),
            &submission.source,
        );
    }
    let mut grade = course.command(&format!("grade {assignment} in --out out --seed 1"));
    grade.envs([("CC", compiler), ("GRADER_SHORTCUTS", shortcuts)]);
    grade.run().succeeds();
    let result = |it: &Submission| problem_named(&course.result(&it.student()), &it.problem);
    let results: Vec<Value> = class.iter().map(result).collect();
    let faults = Vec::from_iter(class.iter().zip(&results).filter_map(fault));
    assert!(faults.is_empty(), "with {compiler}: {faults:#?}");
    results
}

fn hints(result: &Value) -> Vec<&str> {
    let hints = result["hints"].as_array().unwrap().iter();
    hints.map(|hint| hint["id"].as_str().unwrap()).collect()
}

fn fault((submission, result): (&Submission, &Value)) -> Option<String> {
    let (label, failure, hints) = (submission.label(), first_failure(result), hints(result));
    let [score, most] = ["score", "max_score"].map(|key| result[key].as_f64().unwrap());
    let findings = &result["findings"];
    // The handouts do not ask for memory to be freed, and many correct answers free none.
    let is_false = |finding: &Value| finding["id"] != "memory-leak";
    let is_accused = findings
        .as_array()
        .is_some_and(|it| it.iter().any(is_false));
    let is_scored_rightly = match label {
        "correct" => score == most && failure.0 == "passed" && !is_accused,
        "extra-credit" => score == most + 10.0,
        _ => score < most && !matches!(failure.0, "missing" | "build-failed"),
    };
    let wanted_hint = submission.has_known_mistake().then_some(label);
    let student = submission.student();
    (!is_scored_rightly || hints != wanted_hint.as_slice())
        .then(|| format!("{student}: {score} of {most}, {findings}, {hints:?}, {failure:?}"))
}

fn assert_same_verdicts(class: &[Submission], gcc: &[Value], clang: &[Value]) {
    for ((submission, gcc), clang) in class.iter().zip(gcc).zip(clang) {
        // A program that seeds from the clock may pass the 1 x 1 board by luck.
        let is_sure = |it: &&Value| submission.label() != "seed-ignored" || it["kind"] != "case";
        let told = |it: &Value| format!("{} {}", it["name"], it["verdict"]);
        let verdicts = |result| Vec::from_iter(checks(result).filter(is_sure).map(told));
        assert_eq!(verdicts(gcc), verdicts(clang), "{}", submission.student());
    }
}

#[test]
fn it_has_as_many_programs_as_the_docs_say() {
    let all = Vec::from_iter([CS113, CS1312].into_iter().flat_map(corpus));
    let known = all.iter().filter(|it| it.has_known_mistake());
    assert_eq!((all.len(), known.count()), (270, 119));
}

#[test]
fn a_sample_gets_what_its_labels_say() {
    let cs113 = [
        "life-extra-credit",
        "madlib-correct",
        "madlib-keeps-brackets",
    ];
    let cs1312 = ["life-correct", "random-correct", "random-integer-division"];
    for (assignment, starts) in [(CS113, cs113), (CS1312, cs1312)] {
        let first = |start| {
            let mut all = corpus(assignment).into_iter();
            all.find(|it| it.student().starts_with(start)).unwrap()
        };
        grade(assignment, &starts.map(first), "cc", "");
    }
}

#[test]
#[ignore = "takes minutes, and needs gcc, and clang with its sanitizers"]
fn all_of_cs113_gets_what_its_labels_say_with_gcc_and_clang() {
    let class = corpus(CS113);
    let gcc = grade(CS113, &class, "gcc", "");
    assert_same_verdicts(&class, &gcc, &grade(CS113, &class, "clang", "never"));
}

#[test]
#[ignore = "takes minutes, and needs gcc, and clang with its sanitizers"]
fn all_of_cs1312_gets_what_its_labels_say_with_gcc_and_clang_and_with_shortcuts_or_without() {
    let class = corpus(CS1312);
    let [quick, plain] = ["always", "never"].map(|it| grade(CS1312, &class, "gcc", it));
    for (quick, plain) in quick.iter().zip(&plain) {
        assert_eq!(quick, plain);
    }
    assert_same_verdicts(&class, &plain, &grade(CS1312, &class, "clang", "always"));
}
