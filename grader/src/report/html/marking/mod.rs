//! The marking page: its frame, its scripts, and one answer to put in it.

use anyhow::Result;
use minijinja::{Value, context};

use super::markdown::markdown_to_html;
use super::source::listing;
use super::student::{diff, problem};
use super::templates::{in_address, render};
use crate::gradebook::AnswerView;
use crate::language::SourceFile;
use crate::model::{Assignment, ProblemResult};
use crate::store::Upload;
use crate::text::paths;

const SCRIPTS: [(&str, &str); 9] = [
    ("answer.js", include_str!("answer.js")),
    ("rows.js", include_str!("rows.js")),
    ("undo.js", include_str!("undo.js")),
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
    let prose = ProblemResult::default();
    let shown =
        |files: &[Upload], result| Value::from_iter(files.iter().map(|it| file(it, result)));
    let old_versions = view.old_versions.iter().map(|old| {
        let files = old.files.as_ref().map(|it| shown(it, &prose));
        context!(markers => &old.markers, files, diff => diff(&old.diff))
    });
    let page = context! {
        problem => problem(&ProblemResult { sources: Vec::new(), ..result.clone() }, view.repair.as_deref(), manual),
        version => &view.version,
        files => shown(&view.files, &unmarked),
        others => shown(&view.others, &prose),
        lacks => view.lacks.as_deref(),
        old_versions => Value::from_iter(old_versions),
        is_unmarked => view.is_unmarked,
        score_if_fixed => view.score_if_fixed,
        penalty => assignment.repairs.penalty,
        concerns => Value::from_iter(view.concerns.iter().map(String::as_str)),
    };
    render("answer.html", page)
}

fn file(file: &Upload, result: &ProblemResult) -> Value {
    let extension = paths::extension(&file.name);
    let address = file
        .digest
        .as_ref()
        .map(|it| format!("file/{it}/{}", in_address(paths::base(&file.name))));
    let is_pnm = ["pbm", "pgm", "ppm", "pnm"].contains(&&*extension);
    let kind = match extension.as_str() {
        _ if address.is_none() => "",
        _ if is_pnm => "picture",
        "pdf" if file.text.is_none() => "pdf",
        "png" | "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "svg" => "picture",
        _ => "",
    };
    let text = file.text.as_ref().filter(|_| kind.is_empty());
    let source = text.map(|it| SourceFile {
        name: file.name.clone(),
        text: it.clone(),
    });
    context! {
        name => &file.name,
        address,
        kind,
        is_pnm,
        markdown => text.filter(|_| ["md", "markdown"].contains(&&*extension)).map(|it| Value::from_safe_string(markdown_to_html(it))),
        listing => source.map(|it| listing(&it, result)),
    }
}
