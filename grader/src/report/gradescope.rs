//! A submission's result as Gradescope's `results.json`.

use anyhow::Result;
use serde_json::{Value, json};

use super::terminal::{findings, in_full, style_notes};
use crate::model::{Check, Kind, Problem, ProblemResult, Verdict, round_score};
use crate::text::{count, points, printable, without_escapes};

// When Gradescope shows a test to the student.
const VISIBLE: &str = "visible";
const ONCE_PUBLISHED: &str = "after_published";
const HIDDEN: &str = "hidden";

const NOT_GRADED: &str = "The autograder failed on this problem, so this is not your grade for it. It is not \
    your program's fault: please tell your instructor.";

const UNDECIDED: &str = "Staff are not asked automatically. They decide such a line for everyone with \
    a row in the assignment's wordings.csv, and then upload the autograder again.";

/// A problem has no result if the grader failed on it. Hidden cases must already be concealed.
pub fn render(notes: &[String], results: &[(&Problem, Option<ProblemResult>)]) -> Result<String> {
    let (mut output, mut tests, mut flags) = (notes.to_vec(), Vec::new(), Vec::new());
    for (problem, result) in results {
        let name = &problem.name;
        let Some(result) = result else {
            output.push(format!("{name}: {NOT_GRADED}"));
            tests.push(test(
                name,
                (0.0, problem.points),
                false,
                NOT_GRADED,
                VISIBLE,
            ));
            continue;
        };
        // The hint of a hidden case would tell that it failed.
        let is_hidden = |id: &str| {
            result
                .checks
                .iter()
                .any(|check| check.hidden && check.name == id)
        };
        let hints = result
            .hints
            .iter()
            .filter(|hint| !is_hidden(&hint.id))
            .map(|hint| format!("Hint: {}", hint.text));
        let notes = result.notes.iter().cloned().map(String::from);
        output.extend(notes.chain(hints).map(|line| format!("{name}: {line}")));
        let undecided = result.undecided_lines();
        output.extend(undecided.iter().map(|line| format!("{name}: {line}")));
        output.extend(undecided.first().map(|_| format!("{name}: {UNDECIDED}")));
        flags.extend(
            result
                .undecided
                .then(|| format!("{name}: A wording is undecided. {UNDECIDED}")),
        );
        flags.extend(result.flags.iter().map(|flag| format!("{name}: {flag}")));
        tests.extend(of_findings(result));
        if !result.style.is_empty() {
            let notes = without_escapes(&style_notes(result));
            tests.push(test(
                &format!("{name}: style"),
                (0.0, 0.0),
                true,
                &notes,
                VISIBLE,
            ));
        }
        tests.extend(result.checks.iter().map(|check| of_check(check, result)));
        if result.extra_credit > 0.0 {
            let has_hidden = result.checks.iter().any(|check| check.hidden);
            let shown = if has_hidden { ONCE_PUBLISHED } else { VISIBLE };
            let name = format!("{name}: extra credit");
            tests.push(test(&name, (result.extra_credit, 0.0), true, "", shown));
        }
        tests.extend(hidden_summary(result));
    }
    let score: f64 = results
        .iter()
        .flat_map(|(_, result)| result)
        .filter_map(|result| result.score)
        .sum();
    let whole = json!({
        "score": round_score(score),
        "output": printable(&output.join("\n")),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": { "grader_error": results.iter().any(|(_, result)| result.is_none()), "flags": flags },
        "tests": tests,
    });
    Ok(serde_json::to_string_pretty(&whole)? + "\n")
}

fn test(
    name: &str,
    (score, max_score): (f64, f64),
    passed: bool,
    output: &str,
    visibility: &str,
) -> Value {
    json!({
        "name": printable(name),
        "score": score,
        "max_score": max_score,
        "status": if passed { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
        "visibility": visibility,
    })
}

fn of_check(check: &Check, result: &ProblemResult) -> Value {
    let output = match check.verdict.is_failure() && !check.hidden {
        true => without_escapes(&in_full(check, result)),
        false => printable(&check.message),
    };
    // A rule or a memory pass that was skipped costs nothing.
    let passed = check.verdict == Verdict::Passed
        || (check.verdict == Verdict::Skipped && check.kind != Kind::Case);
    let max_score = if check.kind == Kind::File {
        result.max_score
    } else {
        check.max_score
    };
    let visibility = if check.hidden { HIDDEN } else { VISIBLE };
    let name = format!("{}: {}", result.name, check.title());
    test(&name, (check.score, max_score), passed, &output, visibility)
}

/// The findings, as tests that are worth no points. Those that would reveal that a hidden case
/// failed are shown only once the grades are published.
fn of_findings(result: &ProblemResult) -> impl Iterator<Item = Value> {
    let is_fix_hidden = result.fails_only_hidden_cases();
    [(false, VISIBLE), (true, ONCE_PUBLISHED)]
        .into_iter()
        .filter_map(move |(hidden, visibility)| {
            let mut part = result.clone();
            part.findings.retain(|finding| finding.hidden == hidden);
            part.suggested_fix.take_if(|_| is_fix_hidden != hidden);
            let output = without_escapes(&findings(&part));
            let name = format!(
                "{}: where to look{}",
                result.name,
                if hidden { " for the hidden cases" } else { "" }
            );
            (!output.is_empty())
                .then(|| test(&name, (0.0, 0.0), false, output.trim_end(), visibility))
        })
}

/// So that a student can see where the points went, once the grades are out.
fn hidden_summary(result: &ProblemResult) -> Option<Value> {
    let hidden = || result.checks.iter().filter(|check| check.hidden);
    let cases = hidden().filter(|check| check.kind == Kind::Case).count();
    let passed = hidden()
        .filter(|check| check.verdict == Verdict::Passed)
        .count();
    let deductions: String = hidden()
        .filter(|check| check.score < 0.0)
        .map(|check| format!(" {}: {}.", points(check.score), check.verdict.words()))
        .collect();
    let output = format!(
        "{passed} of {} passed.{deductions}",
        count(cases, "hidden case")
    );
    let name = format!("{}: hidden cases", result.name);
    let all_passed = passed == hidden().count();
    (cases > 0).then(|| test(&name, (0.0, 0.0), all_passed, &output, ONCE_PUBLISHED))
}
