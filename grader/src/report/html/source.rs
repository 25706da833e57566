//! A source file as numbered, coloured lines, with each finding and each marker's comment under the
//! line that it is about.

use std::collections::BTreeMap;

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::highlight::coloured;
use super::notebook::{self, Row};
use super::templates::prose;
use crate::language::notebook::Script;
use crate::language::{Languages, Location, SourceFile};
use crate::model::{Kind, ProblemResult};
use crate::text::{count, printable, shortened};

const MAX_LINES: usize = 3000;
const MAX_LINE_CHARS: usize = 400;

pub fn listing(file: &SourceFile, result: &ProblemResult) -> Value {
    let mut findings = findings(file, result);
    let marks = result
        .adjustments
        .iter()
        .filter_map(|it| Some((it.lines.as_ref()?, it)));
    let marks = Vec::from_iter(marks.filter(|(lines, _)| lines.file == file.name));
    let has_findings = !findings.is_empty() || !marks.is_empty();
    let is_prose = result.checks.is_empty() && Languages::all().of_code(&file.name).is_none();
    // In an essay, a line is a paragraph.
    let longest = if is_prose { usize::MAX } else { MAX_LINE_CHARS };
    let (script, lines) = (Script::of(file), file.text.lines().count());
    let mut rows = match &script {
        Some(script) => notebook::rows(file, script, result, longest),
        None => plain_rows(file, longest),
    };
    let cut = rows.get(MAX_LINES).map_or(0, |it| lines + 1 - it.first);
    rows.truncate(MAX_LINES);
    // The lines between two findings are one piece, since a template is slow to take thousands one
    // by one.
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    for Row {
        first,
        last,
        html,
        attributes,
        before,
        after,
    } in rows
    {
        let is_commented = marks
            .iter()
            .any(|(it, _)| it.first <= last && first <= it.last);
        let messages = (first..=last).filter_map(|it| findings.remove(&it));
        let messages = Vec::from_iter(messages.flatten());
        let class = match (messages.is_empty(), is_commented) {
            (false, _) => " class=\"found\"",
            (true, true) => " class=\"commented\"",
            (true, false) => "",
        };
        piece += &format!("{before}<div data-line=\"{first}\"{attributes}{class}>{html}</div>\n");
        let ending_here = marks
            .iter()
            .filter(|(it, _)| (first..=last).contains(&it.last));
        let marks = Vec::from_iter(ending_here.map(|(_, mark)| mark));
        if !messages.is_empty() || !marks.is_empty() {
            let lines = Value::from_safe_string(std::mem::take(&mut piece));
            let at = script.as_ref().and_then(|it| it.location(first));
            let at = at.unwrap_or_else(|| Location::new(&file.name, first));
            pieces.push(context!(lines, at => Serde(&at), messages, marks => Serde(&marks)));
        }
        piece += &after;
    }
    pieces.push(context!(lines => Value::from_safe_string(piece)));
    let size = script.map_or(count(lines, "line"), |it| count(it.cells.len(), "cell"));
    context!(name => &file.name, shown_name => file.shown_name(), size, has_findings, is_prose, pieces, cut)
}

/// With one more than is shown, if there is any.
fn plain_rows(file: &SourceFile, longest: usize) -> Vec<Row> {
    let lines = file
        .text
        .lines()
        .take(MAX_LINES + 1)
        .map(|it| shortened(it, longest));
    let html = coloured(&printable(&Vec::from_iter(lines).join("\n")), &file.name);
    let row = |(html, line): (&str, usize)| Row {
        first: line,
        last: line,
        html: html.to_owned(),
        ..Row::default()
    };
    html.split('\n').zip(1..).map(row).collect()
}

/// By line: the findings and the checks that point there, and the compiler's own messages.
fn findings(file: &SourceFile, result: &ProblemResult) -> BTreeMap<usize, Vec<Value>> {
    let mut findings: BTreeMap<usize, Vec<Value>> = BTreeMap::new();
    for finding in &result.findings {
        if let Some(line) = finding.location.as_ref().and_then(|at| file.line_at(at)) {
            findings
                .entry(line)
                .or_default()
                .push(prose(&finding.full_text()));
        }
    }
    // A finding says it better than a check on the same line.
    let explained: Vec<usize> = findings.keys().copied().collect();
    let mut add = |line: usize, message: &str| {
        let messages = findings.entry(line).or_default();
        let message = prose(message);
        let says_it = |earlier: &Value| earlier.to_string().contains(&message.to_string());
        if !explained.contains(&line) && !messages.iter().any(says_it) && messages.len() < 3 {
            messages.push(message);
        }
    };
    for check in result.failures() {
        let errors = check.errors.iter().filter(|_| check.kind == Kind::Build);
        let errors = errors.map(|error| (&error.location, &error.message));
        for (location, message) in [(&check.location, &check.message)]
            .into_iter()
            .chain(errors)
        {
            if let Some(line) = location.as_ref().and_then(|at| file.line_at(at)) {
                add(line, message);
            }
        }
    }
    findings
}
