//! The marking page: its frame, its scripts, and one answer to put in it.

use anyhow::Result;
use minijinja::{Value, context};

use super::student::problem;
use super::templates::render;
use crate::gradebook::AnswerView;
use crate::model::{Assignment, ProblemResult};

const SCRIPTS: [(&str, &str); 6] = [
    ("main.js", include_str!("main.js")),
    ("actions.js", include_str!("actions.js")),
    ("draw.js", include_str!("draw.js")),
    ("server.js", include_str!("server.js")),
    ("wordings.js", include_str!("wordings.js")),
    ("state.js", include_str!("state.js")),
];

pub fn marking_script(name: &str) -> Option<&'static str> {
    SCRIPTS.iter().find(|it| it.0 == name).map(|it| it.1)
}

/// `folder` tells one results folder from another.
pub fn marking_page(assignment: &Assignment, marker: &str, folder: &str) -> Result<String> {
    let problems = assignment
        .problems
        .iter()
        .map(|it| context!(name => &it.name, manual => it.manual));
    render(
        "marking.html",
        context!(title => &assignment.title, marker, folder, problems => Value::from_iter(problems)),
    )
}

pub fn marking_answer(assignment: &Assignment, index: usize, view: &AnswerView) -> Result<String> {
    let (result, manual) = (&view.result, assignment.problems[index].manual);
    // The page itself puts the marks beside the code, so that they can be changed there.
    let unmarked = ProblemResult {
        adjustments: Vec::new(),
        ..result.clone()
    };
    let sources = result
        .sources
        .iter()
        .map(|file| super::source::listing(file, &unmarked));
    let page = context! {
        problem => problem(&ProblemResult { sources: Vec::new(), ..result.clone() }, view.repair.as_deref(), manual),
        sources => Value::from_iter(sources),
        is_unmarked => view.is_unmarked,
        score_if_fixed => view.score_if_fixed,
        penalty => assignment.repairs.penalty,
        concerns => Value::from_iter(view.concerns.iter().map(String::as_str)),
    };
    render("answer.html", page)
}
