//! A submission's result for a terminal: the scores, and for each problem what to fix first.

use std::io::IsTerminal;

use clap::builder::styling::{AnsiColor, Style};

use super::style::{BAD, DIM, GOOD, indented};
use super::terminal_evidence::draw;
use crate::language::{Location, SourceFile};
use crate::model::{
    Check, Finding, Kind, Note, ProblemResult, StyleNote, SubmissionResult, Verdict,
};
use crate::text::{count, points, printable, shortened, shown_score};

const BOLD: Style = Style::new().bold();

const HINT: Style = AnsiColor::Yellow.on_default().bold();

const WIDTH: usize = 96;
/// How many of a problem's other failed cases are listed.
const LISTED: usize = 6;

/// With `one_at_a_time`, the report leads with a single failure, and gives only scores for the
/// rest.
pub fn render(result: &SubmissionResult, one_at_a_time: bool) -> String {
    let mut text = String::new();
    let mut troubled: Vec<&ProblemResult> = result
        .problems
        .iter()
        .filter(|problem| problem.failures().next().is_some() || !problem.findings.is_empty())
        .collect();
    if one_at_a_time {
        // Something that the student is working on comes before something not yet begun.
        troubled
            .sort_by_key(|problem| (is_untouched(problem), problem.failures().next().is_none()));
        troubled.truncate(1);
    }
    for problem in troubled {
        text += &explain(problem, one_at_a_time);
        text.push('\n');
    }
    for problem in result.problems.iter().filter(|it| !it.style.is_empty()) {
        text += &format!(
            "{BOLD}{}{BOLD:#}: style, which costs no points\n{}\n",
            problem.name,
            style_notes(problem)
        );
    }
    let width = result
        .problems
        .iter()
        .map(|problem| problem.name.chars().count())
        .max()
        .unwrap_or(0)
        .max("total".len());
    for problem in &result.problems {
        if problem.unmarked {
            text += &format!("{:<width$} {DIM}not marked yet{DIM:#}\n", problem.name);
            continue;
        }
        let style = if problem.failures().next().is_none() {
            GOOD
        } else {
            BAD
        };
        let score = format!(
            "{:>6} / {:<4}",
            shown_score(problem.score),
            problem.max_score
        );
        let (name, summary) = (&problem.name, summary(problem));
        text += &format!("{name:<width$} {style}{score}{style:#} {summary}\n");
    }
    let (total, max) = (shown_score(result.score), result.max_score);
    let so_far = if result.is_provisional() {
        " so far"
    } else {
        ""
    };
    text += &format!(
        "{BOLD}{:<width$} {total:>6} / {max}{BOLD:#}{so_far}\n",
        "total"
    );
    let of_problems = result.problems.iter().flat_map(|problem| {
        let unchecked = problem
            .checks
            .iter()
            .filter(|check| check.verdict == Verdict::Skipped && check.kind != Kind::Case);
        let notes = problem
            .notes
            .iter()
            .filter(|note| **note != Note::NotBegun)
            .cloned()
            .map(String::from);
        notes
            .chain(problem.undecided_notes())
            .chain(unchecked.map(|check| check.message.clone()))
            .map(|note| format!("{}: {note}", problem.name))
    });
    for note in result.notes.iter().cloned().chain(of_problems) {
        text += &format!("{DIM}{}{DIM:#}", wrapped(&format!("Note: {note}"), ""));
    }
    text
}

pub fn style_notes(problem: &ProblemResult) -> String {
    let notes = problem.style.iter().take(StyleNote::MOST_SHOWN);
    notes
        .map(|it| wrapped(&it.text, "    ") + &quoted_line(&it.location, problem))
        .collect()
}

fn is_untouched(problem: &ProblemResult) -> bool {
    problem.notes.contains(&Note::NotBegun)
}

fn summary(problem: &ProblemResult) -> String {
    let cases = || {
        problem
            .checks
            .iter()
            .filter(|check| check.kind == Kind::Case)
    };
    let passed = cases()
        .filter(|check| check.verdict == Verdict::Passed)
        .count();
    let mut parts = match problem
        .failures()
        .find(|check| matches!(check.kind, Kind::File | Kind::Build))
    {
        Some(check) => vec![check.verdict.words().to_owned()],
        None if problem.checks.is_empty() => Vec::new(),
        None => vec![format!(
            "{passed} of {} passed",
            count(cases().count(), "case")
        )],
    };
    parts.extend(is_untouched(problem).then(|| "not begun yet".to_owned()));
    parts.extend(
        (problem.extra_credit > 0.0).then(|| format!("{} extra credit", problem.extra_credit)),
    );
    parts.extend(problem.undecided.then(|| "waits for staff".to_owned()));
    let deductions = problem.checks.iter().filter(|check| check.score < 0.0);
    parts.extend(deductions.map(|check| format!("{} {}", check.score, check.name)));
    parts.join(", ")
}

/// A problem's hints and failures. With `first_only`, just the failure to fix first.
fn explain(problem: &ProblemResult, first_only: bool) -> String {
    let (mut cases, others): (Vec<&Check>, Vec<&Check>) = problem
        .failures()
        .partition(|check| check.kind == Kind::Case);
    cases.sort_by_key(|check| {
        (
            check.command.is_none(),
            check.larger || check.evidence.is_empty(),
        )
    });
    let heading = if first_only && problem.failures().next().is_some() {
        format!("Fix this first, in {}", problem.name)
    } else {
        problem.name.clone()
    };
    let mut text = format!("{BOLD}{heading}{BOLD:#}\n");
    if is_untouched(problem) {
        text += &format!("  {}\n\n", String::from(Note::NotBegun));
    }
    // A memory error's message can be a finding too, and is told once.
    let mut untold = problem.clone();
    let is_told = |text: &str| !first_only && others.iter().any(|check| check.message == text);
    untold.findings.retain(|finding| !is_told(&finding.text));
    let shown = cases.first().map_or(&[][..], |check| &check.evidence);
    for finding in &mut untold.findings {
        finding.evidence.retain(|it| !shown.contains(it));
    }
    let mut findings = findings(&untold);
    for check in cases
        .iter()
        .take(1)
        .chain(&others)
        .take(if first_only { 1 } else { usize::MAX })
    {
        text += &in_full(check, problem);
        for hint in problem.hints.iter().filter(|_| check.kind == Kind::Case) {
            let (id, hint) = (printable(&hint.id), wrapped(&hint.text, "    "));
            text += &format!("\n  {HINT}Hint: {id}{HINT:#}\n{hint}");
        }
        text.push('\n');
        // They follow the first failure, and its hints.
        text += &std::mem::take(&mut findings);
    }
    text += &findings;
    if cases.len() > 1 && !first_only {
        text += "  Also failed:\n";
        for check in cases[1..].iter().take(LISTED) {
            let message = check.message.lines().next().unwrap_or_default();
            // A call's or a test's message starts by naming it.
            let named = format!("`{}`", check.title());
            let line = match message.trim_start_matches("The test ").starts_with(&named) {
                true => message.to_owned(),
                false => format!("{}: {message}", check.title()),
            };
            text += &format!("    {}\n", printable(&shortened(&line, WIDTH - 5)));
        }
        if let Some(more @ 1..) = (cases.len() - 1).checked_sub(LISTED) {
            text += &format!("    and {more} more\n");
        }
    }
    format!("{}\n", text.trim_end())
}

/// One failed check, with all that is known about it.
pub fn in_full(check: &Check, problem: &ProblemResult) -> String {
    let name = if let Some(description) = &check.description {
        description.clone()
    } else if check.kind == Kind::Case {
        format!("case {}", check.name)
    } else {
        check.name.clone()
    };
    let cost = if check.score < 0.0 {
        format!(" ({})", points(check.score))
    } else {
        String::new()
    };
    let mut text = format!(
        "  {BAD}{}: {}{cost}{BAD:#}\n{}",
        printable(&name),
        check.verdict.words(),
        wrapped(&check.message, "    ")
    );
    if let Some(at) = check
        .location
        .as_ref()
        .filter(|_| check.kind != Kind::Build)
    {
        text += &quoted_line(at, problem);
    }
    if let Some(message) = &check.staff_message {
        text += &wrapped(&format!("For staff: {message}"), "    ");
    }
    let commands = check.command.iter().map(|command| {
        format!(
            "{DIM}To see it yourself:{DIM:#}\n{}",
            indented(&printable(command), "  ")
        )
    });
    for block in check.evidence.iter().map(draw).chain(commands) {
        text += &format!("\n{}", indented(&block, "    "));
    }
    text
}

/// A problem's findings and its fix, each followed by a blank line.
pub fn findings(problem: &ProblemResult) -> String {
    let told = |finding: &Finding| {
        let mut text = format!(
            "  {HINT}Found: {}{HINT:#}\n{}",
            printable(&finding.id),
            wrapped(&finding.full_text(), "    ")
        );
        text.extend(finding.location.iter().map(|at| quoted_line(at, problem)));
        for block in finding.evidence.iter().map(draw) {
            text += &format!("\n{}", indented(&block, "    "));
        }
        text + "\n"
    };
    let fix = problem.suggested_fix.iter().map(|diff| {
        format!(
            "  {HINT}A fix{HINT:#}\n{}\n",
            indented(&printable(&problem.shown_diff(diff)), "    ")
        )
    });
    problem.findings.iter().map(told).chain(fix).collect()
}

fn quoted_line(at: &Location, problem: &ProblemResult) -> String {
    let line_in = |source: &SourceFile| {
        let index = source.line_at(at)?.saturating_sub(1);
        source.text.lines().nth(index).map(str::to_owned)
    };
    let line = problem.sources.iter().find_map(line_in).unwrap_or_default();
    format!(
        "      {}\n",
        printable(&format!("{at}: {}", shortened(line.trim(), WIDTH)))
    )
}

/// A sentence broken into lines for a terminal, and left whole for a file or a pipe, which may be
/// searched.
fn wrapped(text: &str, indent: &str) -> String {
    let width = if std::io::stdout().is_terminal() {
        WIDTH - indent.len()
    } else {
        usize::MAX
    };
    let mut lines: Vec<String> = Vec::new();
    for paragraph in printable(text).lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty() && line.chars().count() + word.trim_end().chars().count() > width {
                lines.push(std::mem::take(&mut line));
            }
            line += word;
        }
        lines.push(line);
    }
    indented(&lines.join("\n"), indent)
}
