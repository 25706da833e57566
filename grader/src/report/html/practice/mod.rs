//! The practice page: the task, the form, and the report that goes in its place.

use std::collections::BTreeMap;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::markdown::markdown_to_html;
use super::student::report;
use super::templates::render;
use crate::language::Language;
use crate::model::{
    Assignment, Case, Check, Kind, Problem, ProblemResult, SubmissionResult, Verdict,
};
use crate::text::{as_text, digest, excerpt, is_binary};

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
        before => result.map_or_else(|| form.before.clone(), |it| passed_checks(task.assignment, it)),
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
    context!(arguments => shlex::try_join(case.arguments.iter().map(String::as_str)).unwrap_or_default(), input => shown(&case.stdin), output => shown(&case.expected))
}

/// `before` is what [`passed_checks`] gave for the last result, if there was one.
pub fn practice_report(
    assignment: &Assignment,
    result: &SubmissionResult,
    before: &str,
) -> Result<String> {
    let before: Outcomes = serde_json::from_str(before).unwrap_or_default();
    let now = outcomes(assignment, result);
    // An edit of the assignment is no change of the student's.
    let compared = || {
        result
            .problems
            .iter()
            .filter_map(|it| Some((it, before.get(&it.name)?, now.get(&it.name)?)))
            .filter(|(_, old, new)| old.2 == new.2)
    };
    let changed = |passes_now: bool| {
        let of_problem = |(problem, old, new): (&ProblemResult, &Outcome, &Outcome)| {
            let title = |name: &String| {
                problem
                    .checks
                    .iter()
                    .find(|it| it.name == *name)
                    .map_or(name.clone(), |it| it.title().to_owned())
            };
            let was = old.1.iter().filter(|it| *it.1 != passes_now);
            let checks = Vec::from_iter(
                was.filter(|it| new.1.get(it.0) == Some(&passes_now))
                    .map(|it| title(it.0)),
            );
            let has_moved = if passes_now {
                new.0 > old.0
            } else {
                new.0 < old.0
            };

            (!checks.is_empty() || has_moved).then(|| context!(name => &problem.name, checks => Value::from_iter(checks), old => old.0, new => new.0))
        };
        Value::from_iter(compared().filter_map(of_problem))
    };
    let part = context! {
        is_again => !now.is_empty() && before == now,
        better => changed(true),
        worse => changed(false),
        all_pass => result.problems.iter().all(|it| it.passes_cases() && it.failures().next().is_none()),
        ..report(assignment, "", &[], result)
    };
    render("practice_report.html", part)
}

/// A problem's score, whether each of its checks passed, and a digest of the problem as it then was.
type Outcome = (f64, BTreeMap<String, bool>, String);
/// By the name of each problem that was answered.
type Outcomes = BTreeMap<String, Outcome>;

fn outcomes(assignment: &Assignment, result: &SubmissionResult) -> Outcomes {
    let outcome = |problem: &ProblemResult| {
        // A program that fails its cases may not have come to the fault that another check looks for.
        let is_known = |it: &&Check| match it.verdict {
            Verdict::Skipped => false,
            Verdict::Passed => {
                matches!(it.kind, Kind::Case | Kind::File | Kind::Build | Kind::Rule)
                    || problem.passes_cases()
            }
            _ => true,
        };
        let checks = problem
            .checks
            .iter()
            .filter(is_known)
            .map(|it| (it.name.clone(), it.verdict == Verdict::Passed));
        let spec = assignment.problem(&problem.name);
        let version = spec.map(|it| format!("{:.8}", digest([it.fingerprint.as_bytes()])));
        (
            problem.name.clone(),
            (
                problem.score.unwrap_or(0.0),
                checks.collect(),
                version.unwrap_or_default(),
            ),
        )
    };
    result
        .problems
        .iter()
        .filter(|it| !it.sources.is_empty())
        .map(outcome)
        .collect()
}

/// The page carries this from one check to the next, since the server keeps nothing.
pub fn passed_checks(assignment: &Assignment, result: &SubmissionResult) -> String {
    serde_json::json!(outcomes(assignment, result)).to_string()
}
