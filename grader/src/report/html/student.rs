//! A student's page: what its template is given.

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::templates::render;
use super::{board, source};
use crate::gradebook::FinalResult;
use crate::language::Location;
use crate::language::notebook::Script;
use crate::model::{
    Adjustment, Assignment, Check, Evidence, Finding, Kind, Lines, ProblemResult, SubmissionResult,
    Verdict, round_score,
};

/// `result` is what [`FinalResult::for_student`] gives. Of `final_result`, only the names and the
/// repairs are shown.
pub fn student_page(
    assignment: &Assignment,
    final_result: &FinalResult,
    result: &SubmissionResult,
) -> Result<String> {
    let names = final_result.names().join(" and ");
    render(
        "student.html",
        report(assignment, &names, &final_result.repairs, result),
    )
}

/// For one submission that is checked by itself.
pub fn check_page(assignment: &Assignment, result: &SubmissionResult) -> Result<String> {
    render(
        "student.html",
        report(assignment, "Your check", &[], result),
    )
}

pub(super) fn report(
    assignment: &Assignment,
    names: &str,
    repairs: &[Option<String>],
    result: &SubmissionResult,
) -> Value {
    let problems = result.problems.iter().enumerate().map(|(at, result)| {
        let is_manual = assignment.problem(&result.name).is_ok_and(|it| it.manual);
        problem(
            result,
            repairs.get(at).and_then(Option::as_deref),
            is_manual,
        )
    });
    context! {
        title => &assignment.title,
        names,
        score => result.score,
        max => result.max_score,
        so_far => result.is_provisional(),
        sum => result.problems.iter().map(|problem| problem.score).sum::<Option<f64>>(),
        notes => Serde(&result.notes),
        adjustments => Serde(&result.adjustments),
        problems => Value::from_iter(problems),
    }
}

pub(super) fn problem(result: &ProblemResult, repair: Option<&str>, manual: bool) -> Value {
    let with = |verdict| {
        result
            .checks
            .iter()
            .filter(move |check| check.verdict == verdict)
    };
    let cases = || {
        result
            .checks
            .iter()
            .filter(|check| check.kind == Kind::Case && check.verdict != Verdict::GraderError)
    };
    let deductions = result
        .checks
        .iter()
        .filter(|check| check.kind != Kind::Case && check.score != 0.0);
    let earned = round_score(cases().map(|check| check.score).sum());
    let steps = result
        .adjustments
        .iter()
        .map(|step| step.score)
        .chain(deductions.clone().map(|check| check.score));
    // One failed case is enough to start from: the first that has something to show.
    let failed_cases = result.failures().filter(|check| check.kind == Kind::Case);
    let first = failed_cases
        .min_by_key(|check| (check.hidden, check.larger || check.evidence.is_empty()))
        .map(|check| &check.name);
    let (failures, more_failures): (Vec<_>, Vec<_>) = result
        .failures()
        .partition(|check| check.kind != Kind::Case || Some(&check.name) == first);
    context! {
        name => &result.name,
        score => result.score,
        max => result.max_score,
        manual,
        unmarked => result.unmarked,
        cases => cases().count(),
        cases_passed => cases().filter(|check| check.verdict == Verdict::Passed).count(),
        earned,
        extra_credit => result.extra_credit,
        deductions => Value::from_iter(deductions.map(check)),
        // Each case's score is rounded for itself, and the arithmetic must add up on the page.
        rounding => result.score.map(|score| round_score(score - earned - result.extra_credit - steps.sum::<f64>())),
        adjustments => Value::from_iter(result.adjustments.iter().map(|it| adjustment(it, result))),
        style => Serde(&result.style),
        hints => Serde(&result.hints),
        findings => Value::from_iter(result.findings.iter().map(finding)),
        suggested_fix => result.suggested_fix.as_deref().map(|it| diff(&result.shown_diff(it))),
        notes => Serde(&result.notes),
        undecided => Value::from_iter(result.undecided_notes()),
        failures => Value::from_iter(failures.into_iter().map(check)),
        more_failures => Value::from_iter(more_failures.into_iter().map(check)),
        passed => Value::from_iter(with(Verdict::Passed).map(|it| context!(name => it.title(), score => it.score))),
        skipped => Value::from_iter(with(Verdict::Skipped).map(check)),
        repair => repair.map(|it| diff(&result.shown_diff(it))),
        sources => Value::from_iter(result.sources.iter().map(|file| source::listing(file, result))),
    }
}

/// With the place that it is about, in words, and where that ends.
fn adjustment(step: &Adjustment, result: &ProblemResult) -> Value {
    let Some(Lines { file, first, last }) = &step.lines else {
        return Value::from(Serde(step));
    };
    let script = result
        .sources
        .iter()
        .find(|it| it.name == *file)
        .and_then(Script::of);
    let at = |line: usize| {
        script
            .as_ref()
            .and_then(|it| it.location(line))
            .unwrap_or_else(|| Location::new(file, line))
    };
    let (start, end) = (at(*first), at(*last));
    let lines = match start.in_file() {
        one if start == end => one,
        one if start.cell == end.cell => {
            format!("{} to {}", one.replace("line", "lines"), end.line)
        }
        one => format!("{one} to {}", end.in_file()),
    };
    context!(place => format!("{}, {lines}", start.file), end => Serde(&end), ..Value::from(Serde(step)))
}

fn finding(finding: &Finding) -> Value {
    context! {
        text => finding.full_text(),
        location => Serde(&finding.location),
        evidence => Value::from_iter(finding.evidence.iter().map(evidence)),
    }
}

fn evidence(evidence: &Evidence) -> Value {
    match evidence {
        Evidence::Boards { boards } => {
            context!(type => "boards", boards => Value::from_iter(boards.iter().map(board::picture)))
        }
        other => Value::from(Serde(other)),
    }
}

fn check(check: &Check) -> Value {
    context! {
        name => check.title(),
        verdict => check.verdict.words(),
        score => check.score,
        max => check.max_score,
        message => &check.message,
        hidden => check.hidden,
        location => Serde(&check.location),
        command => check.command.as_deref(),
        evidence => Value::from_iter(check.evidence.iter().map(evidence)),
    }
}

/// The lines of a unified diff.
pub(super) fn diff(unified: &str) -> Value {
    Value::from_iter(unified.lines().map(diff_line))
}

fn diff_line(text: &str) -> Value {
    let side = match text.as_bytes() {
        [b'@', ..] | [b'-', b'-', b'-', b' ', ..] | [b'+', b'+', b'+', b' ', ..] => "heading",
        [b'+', ..] => "expected",
        [b'-', ..] => "actual",
        _ => "both",
    };
    context!(side, text)
}
