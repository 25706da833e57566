//! The practice page: the task, the form, and the report that goes in its place.

use std::collections::BTreeSet;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::markdown::markdown_to_html;
use super::student::report;
use super::templates::render;
use crate::language::Language;
use crate::model::{Assignment, Case, Check, Problem, ProblemResult, SubmissionResult, Verdict};
use crate::text::{as_text, excerpt, is_binary};

pub const PRACTICE_SCRIPT: &str = include_str!("page.js");
const MOST_EXAMPLES: usize = 2;

pub struct PracticeTask<'a> {
    /// Its public part.
    pub assignment: &'a Assignment,
    /// Each with all its points, and its instructions in Markdown.
    pub problems: Vec<(&'a Problem, f64, String)>,
    /// Each zip's name, with its language unless it is the usual one.
    pub starters: Vec<(String, Option<&'a str>)>,
    /// The files that pasted code may stand for.
    pub names: Vec<String>,
    pub most_mb: usize,
}

#[derive(Default, serde::Serialize)]
pub struct PracticeForm {
    pub name: String,
    pub code: String,
    /// The [`passed_checks`] of the last result.
    pub before: String,
    pub error: String,
}

pub fn practice_index(title: &str, assignments: &[(String, String)]) -> Result<String> {
    render(
        "practice_index.html",
        context!(title, assignments => Serde(assignments)),
    )
}

pub fn practice_page(
    task: &PracticeTask,
    form: &PracticeForm,
    result: Option<&SubmissionResult>,
) -> Result<String> {
    let problem = |(problem, points, instructions): &(&Problem, f64, String)| {
        let mut cases = Vec::from_iter(problem.cases.iter().filter(|it| is_example(it)));
        cases.sort_by_key(|it| it.size());
        let asked = |names: &mut dyn Iterator<Item = &String>| {
            let tests = problem.student_tests.iter().map(|it| it.file.as_str());
            Value::from_iter(names.map(|it| problem.asked_name(it)).chain(tests))
        };
        let way = |language: &&Language| {
            let own = Vec::from_iter(problem.files_in(language).map(str::to_owned));
            context!(language => &language.title, files => asked(&mut own.iter()))
        };
        context! {
            name => &problem.name,
            points,
            manual => problem.manual,
            files => asked(&mut problem.files.iter()),
            ways => Value::from_iter(problem.languages.iter().map(way)),
            instructions => Value::from_safe_string(markdown_to_html(instructions)),
            examples => Value::from_iter(cases.into_iter().take(MOST_EXAMPLES).map(example)),
        }
    };
    let report = result
        .map(|it| practice_report(task.assignment, it, &form.before))
        .transpose()?;
    let page = context! {
        title => &task.assignment.title,
        tasks => Value::from_iter(task.problems.iter().map(problem)),
        starters => Serde(&task.starters),
        names => Serde(&task.names),
        most_mb => task.most_mb,
        form => Serde(form),
        // As it was typed, since it comes back with the next check.
        code => Value::from_safe_string(minijinja::HtmlEscape(&form.code).to_string()),
        before => result.map_or_else(|| form.before.clone(), passed_checks),
        report => report.map(Value::from_safe_string),
    };
    render("practice.html", page)
}

/// Whether its input and output tell all of it.
fn is_example(case: &Case) -> bool {
    let has_files = !case.files.is_empty() || !case.expected_files.is_empty();
    case.is_plain()
        && !has_files
        && !case.any_output
        && !case.expected.is_empty()
        && !is_binary(&case.expected)
        && ["exact", "lines", "tokens", "values"].contains(&case.checker.name)
}

fn example(case: &Case) -> Value {
    let shown = |bytes: &[u8]| excerpt(&as_text(bytes), 12);
    context!(arguments => case.arguments.join(" "), input => shown(&case.stdin), output => shown(&case.expected))
}

/// `before` is what [`passed_checks`] gave for the last result, if there was one.
pub fn practice_report(
    assignment: &Assignment,
    result: &SubmissionResult,
    before: &str,
) -> Result<String> {
    let before: Option<BTreeSet<(String, String)>> = serde_json::from_str(before).ok();
    let changed = |passes_now: bool| {
        let of_problem = |problem: &ProblemResult| {
            let is_changed = |check: &&Check| {
                let passed = before
                    .as_ref()
                    .map(|it| it.contains(&(problem.name.clone(), check.name.clone())));
                passed == Some(!passes_now) && (check.verdict == Verdict::Passed) == passes_now
            };
            let checks = Vec::from_iter(problem.checks.iter().filter(is_changed).map(Check::title));
            (!checks.is_empty())
                .then(|| context!(name => &problem.name, checks => Value::from_iter(checks)))
        };
        Value::from_iter(result.problems.iter().filter_map(of_problem))
    };
    let part = context! {
        is_again => before.is_some(),
        better => changed(true),
        worse => changed(false),
        all_pass => result.problems.iter().all(|it| it.passes_cases() && it.failures().next().is_none()),
        ..report(assignment, "", &[], result)
    };
    render("practice_report.html", part)
}

/// The page carries this from one check to the next, since the server keeps nothing.
pub fn passed_checks(result: &SubmissionResult) -> String {
    let checks = result
        .problems
        .iter()
        .flat_map(|problem| problem.checks.iter().map(move |check| (problem, check)));
    let passed = checks.filter(|it| it.1.verdict == Verdict::Passed);
    serde_json::json!(Vec::from_iter(
        passed.map(|(problem, check)| [&problem.name, &check.name])
    ))
    .to_string()
}
