//! A source file as numbered, coloured lines, with each finding under the line that it is about.

use std::collections::BTreeMap;

use minijinja::{Value, context};

use super::highlight::coloured;
use super::templates::prose;
use crate::language::SourceFile;
use crate::model::{Kind, ProblemResult};
use crate::text::{printable, shortened};

const MAX_LINES: usize = 3000;
const MAX_LINE_CHARS: usize = 400;

pub fn listing(file: &SourceFile, result: &ProblemResult) -> Value {
    let mut findings = findings(file, result);
    let has_findings = !findings.is_empty();
    let shown: Vec<String> = file
        .text
        .lines()
        .take(MAX_LINES)
        .map(|line| shortened(line, MAX_LINE_CHARS))
        .collect();
    let coloured = coloured(&printable(&shown.join("\n")), &file.name);
    // The lines between two findings are one piece, since a template is slow to take thousands one
    // by one.
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    for (line, number) in coloured.split('\n').zip(1..) {
        piece += &format!(
            "<div data-line=\"{number}\"{}>{line}</div>\n",
            if findings.contains_key(&number) {
                " class=\"found\""
            } else {
                ""
            }
        );
        if let Some(messages) = findings.remove(&number) {
            pieces.push(context!(lines => Value::from_safe_string(std::mem::take(&mut piece)), number, messages));
        }
    }
    pieces.push(context!(lines => Value::from_safe_string(piece)));
    let lines = file.text.lines().count();
    context!(name => &file.name, lines, has_findings, pieces, cut => lines - shown.len())
}

/// By line: the findings and the checks that point there, and the compiler's own messages.
fn findings(file: &SourceFile, result: &ProblemResult) -> BTreeMap<usize, Vec<Value>> {
    let mut findings: BTreeMap<usize, Vec<Value>> = BTreeMap::new();
    for finding in &result.findings {
        if let Some(at) = finding.location.as_ref().filter(|at| at.file == file.name) {
            findings
                .entry(at.line)
                .or_default()
                .push(prose(&finding.full_text()));
        }
    }
    // A finding says it better than a check on the same line.
    let explained: Vec<usize> = findings.keys().copied().collect();
    let mut add = |line: usize, message: &str| {
        let messages = findings.entry(line).or_default();
        let says_it = |earlier: &Value| earlier.as_str().is_some_and(|it| it.contains(message));
        if !explained.contains(&line) && !messages.iter().any(says_it) && messages.len() < 3 {
            messages.push(message.into());
        }
    };
    for check in result.failures() {
        if let Some(location) = check
            .location
            .as_ref()
            .filter(|location| location.file == file.name)
        {
            add(location.line, &check.message);
        }
        for error in check.errors.iter().filter(|_| check.kind == Kind::Build) {
            if let Some(location) = error
                .location
                .as_ref()
                .filter(|location| location.file == file.name)
            {
                add(location.line, &error.message);
            }
        }
    }
    findings
}
