//! Each table of a `.toml` file here has the arguments of [`check`], with the outputs by verdict.

mod doubts;
mod reviews;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::*;
use crate::language::{Languages, Program, SourceFile};
use crate::model::TokenOptions;

/// A program whose literals hold this text.
fn source(text: &str) -> Program {
    let text = format!("{text:?}");
    Program {
        language: Languages::shipped().named("python").unwrap(),
        files: vec![SourceFile {
            name: "p.py".to_owned(),
            text,
        }],
        surroundings: Default::default(),
    }
}

/// The model's runs are inputs and outputs, and its fixed text is `literals`. The student's outputs
/// are for the first few, and every word in them but a typed name is fixed text, and so is a number after `of`.
fn reviews(
    literals: &str,
    model: &[(&str, &str)],
    printed: &[&str],
    options: TokenOptions,
) -> Vec<Review> {
    let case = |(input, output): &(&str, &str)| {
        let mut case = Case::default();
        (case.stdin, case.expected) = (input.as_bytes().into(), output.as_bytes().into());
        case.checker.options = options;
        case
    };
    let cases = Vec::from_iter(model.iter().map(case));
    let results = Vec::from_iter(cases.iter().map(|it| (it, as_text(&it.expected))));
    let literals = Some(literals_of(&source(literals)));
    let values = Values(Vocabulary::learn(&results, literals, &BTreeSet::new()));
    let own = printed
        .join("\n")
        .replace(|c: char| c.is_ascii_digit(), "{}")
        + "\nof 10";
    let typed = model.iter().flat_map(|it| it.0.split_whitespace());
    let names = typed.filter(|it| it.len() > 1 && it.starts_with(char::is_uppercase));
    let own = names.fold(own, |own, name| own.replace(name, "{}"));
    let own = || Some(literals_of(&source(&own)));
    let review = |((case, expected), printed): (&(&Case, String), &&str)| {
        values.judge(case, expected, printed, &own)
    };
    let mut reviews = Vec::from_iter(results.iter().zip(printed).map(review));
    let all = results
        .iter()
        .zip(&mut reviews)
        .map(|(it, review)| (it.0, it.1.clone(), review));
    reconcile(&values.0, &mut Vec::from_iter(all));
    reviews
}

fn verdict(reviews: &[Review]) -> &'static str {
    let mut wordings = reviews.iter().flat_map(|it| &it.rewordings);
    match wordings.clone().next() {
        _ if reviews.iter().any(Review::is_wrong) => "wrong",
        _ if wordings.any(|it| it.wording.undecided) => "undecided",
        Some(_) => "wording",
        None => "right",
    }
}

/// Each of `printed` is the student's outputs, divided by ` // `, and the verdict on them.
#[track_caller]
fn check(literals: &str, model: &[(&str, &str)], printed: &[(&str, &str)]) {
    let judged = |printed: &str| {
        let outputs = Vec::from_iter(printed.split(" // "));
        verdict(&reviews(literals, model, &outputs, TokenOptions::default()))
    };
    let found = Vec::from_iter(printed.iter().map(|it| (it.0, judged(it.0))));
    assert_eq!(found, printed);
    assert_eq!(judged(model[0].1), "right");
}

#[derive(Deserialize)]
struct Task {
    literals: String,
    model: Vec<(String, String)>,
    #[serde(flatten)]
    by_verdict: BTreeMap<String, Vec<String>>,
}

fn check_tasks(text: &str) {
    for task in &toml::from_str::<BTreeMap<String, Vec<Task>>>(text).unwrap()["task"] {
        let model = Vec::from_iter(task.model.iter().map(|it| (&*it.0, &*it.1)));
        let all = task.by_verdict.iter();
        let printed = all.flat_map(|(verdict, all)| all.iter().map(|it| (&**it, &**verdict)));
        check(&task.literals, &model, &Vec::from_iter(printed));
    }
}

#[test]
fn choices() {
    check_tasks(include_str!("choices.toml"));
}

#[test]
fn labels() {
    check_tasks(include_str!("labels.toml"));
}

#[test]
fn messages() {
    check_tasks(include_str!("messages.toml"));
}

#[test]
fn numbers() {
    check_tasks(include_str!("numbers.toml"));
}

#[test]
fn texts() {
    check_tasks(include_str!("texts.toml"));
}
