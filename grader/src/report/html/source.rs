//! A source file as numbered, coloured lines, with each finding and each marker's comment under the
//! line that it is about.

use std::collections::BTreeMap;

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::highlight::coloured;
use super::templates::prose;
use crate::language::{Languages, SourceFile};
use crate::model::{Kind, ProblemResult};
use crate::text::{printable, shortened};

const MAX_LINES: usize = 3000;
const MAX_LINE_CHARS: usize = 400;
/// In an essay, a line is a paragraph.
const MAX_PARAGRAPH_CHARS: usize = 20_000;

pub fn listing(file: &SourceFile, result: &ProblemResult) -> Value {
    let mut findings = findings(file, result);
    let marks = result
        .adjustments
        .iter()
        .filter_map(|it| Some((it.lines.as_ref()?, it)));
    let marks = Vec::from_iter(marks.filter(|(lines, _)| lines.file == file.name));
    let has_findings = !findings.is_empty() || !marks.is_empty();
    let is_prose = result.checks.is_empty() && Languages::all().of_code(&file.name).is_none();
    let longest = if is_prose {
        MAX_PARAGRAPH_CHARS
    } else {
        MAX_LINE_CHARS
    };
    let shown: Vec<String> = file
        .text
        .lines()
        .take(MAX_LINES)
        .map(|line| shortened(line, longest))
        .collect();
    let coloured = coloured(&printable(&shown.join("\n")), &file.name);
    // The lines between two findings are one piece, since a template is slow to take thousands one
    // by one.
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    for (line, number) in coloured.split('\n').zip(1..) {
        let is_commented = marks
            .iter()
            .any(|(it, _)| (it.first..=it.last).contains(&number));
        let class = match (findings.contains_key(&number), is_commented) {
            (true, _) => " class=\"found\"",
            (false, true) => " class=\"commented\"",
            (false, false) => "",
        };
        piece += &format!("<div data-line=\"{number}\"{class}>{line}</div>\n");
        let messages = findings.remove(&number).unwrap_or_default();
        let ending_here = marks.iter().filter(|(it, _)| it.last == number);
        let marks = Vec::from_iter(ending_here.map(|(_, mark)| mark));
        if !messages.is_empty() || !marks.is_empty() {
            let lines = Value::from_safe_string(std::mem::take(&mut piece));
            pieces.push(context!(lines, number, messages, marks => Serde(&marks)));
        }
    }
    pieces.push(context!(lines => Value::from_safe_string(piece)));
    let lines = file.text.lines().count();
    context!(name => &file.name, lines, has_findings, is_prose, pieces, cut => lines - shown.len())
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
            if let Some(at) = location.as_ref().filter(|at| at.file == file.name) {
                add(at.line, message);
            }
        }
    }
    findings
}
