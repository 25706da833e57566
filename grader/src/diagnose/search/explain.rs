//! Puts a patch into words: where each mistake is and why, and apart from that, what to change.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::counterexample::Counterexample;
use super::patch::{Patch, Step};
use crate::language::{Edit, Location, Slip, SourceFile, apply_edits_in, fill};
use crate::model::{Evidence, Finding};
use crate::mutation::change::{line_end, line_number, line_start};
use crate::run::Failure;
use crate::text::{excerpt, listed, shortened};

/// The tables of `sentences.toml`, by the slip's id.
#[derive(Deserialize)]
struct Sentences {
    usual: HashMap<String, String>,
    added: HashMap<String, String>,
    array: HashMap<String, String>,
}

static SENTENCES: LazyLock<Sentences> =
    LazyLock::new(|| toml::from_str(include_str!("sentences.toml")).expect("it is valid"));

/// Those that fail a case come first, and of those the likeliest.
pub fn findings(
    file: &SourceFile,
    patch: &Patch,
    counterexample: Option<Counterexample>,
    is_fix: bool,
) -> Vec<Finding> {
    let mut steps = Vec::from_iter(patch.steps());
    steps.sort_by(|a, b| a.0.rank.total_cmp(&b.0.rank));
    steps.sort_by_key(|(step, _)| patch.is_beyond_cases(step));
    // A change that is no fix may hold guesses, which only happen to help.
    steps.retain(|(step, _)| {
        is_fix || step.slip.is_about_text() || step.slip == Slip::UnsetVariable
    });
    let is_whole = patch.steps().count() == 1;
    let mut lines = HashSet::new();
    steps.retain(|(step, _)| lines.insert(step.line));
    let mut findings = Vec::from_iter(steps.iter().map(|(step, edit)| {
        let mut finding = finding(file, step, edit, is_fix);
        if patch.is_beyond_cases(step) {
            finding.text += " It matters for inputs other than those of the cases.";
        }
        finding
    }));
    let Some((first, (step, _))) = findings.first_mut().zip(steps.first()) else {
        return findings;
    };
    let others = patch.lines_of(&file.text, step);
    if step.slip.is_about_text() && !others.is_empty() {
        let noun = if others.len() > 1 { "lines" } else { "line" };
        let lines = listed(others.iter().map(usize::to_string));
        first.text += &format!(" The same goes for {noun} {lines}.");
    }
    if let Some(counterexample) = counterexample {
        let sentence = counterexample.sentence.clone();
        if is_whole && let Some(sentence) = sentence.or_else(|| example(&counterexample)) {
            first.text += &format!(" {sentence}");
        }
        let title = "The smallest input found that goes wrong".to_owned();
        let has_input = !counterexample.input.trim().is_empty();
        first.evidence.extend(has_input.then(|| Evidence::Text {
            title,
            text: excerpt(&counterexample.input, 12),
        }));
        first.evidence.extend(counterexample.evidence);
    }
    findings
}

fn quoted(code: &str) -> String {
    let first_line = code.trim().lines().next().unwrap_or_default();
    let code = first_line.trim_end_matches([' ', '{', ';', '\r']);
    format!("`{}`", shortened(&code.replace('`', "'"), 60))
}

fn finding(file: &SourceFile, step: &Step, edit: &Edit, is_fix: bool) -> Finding {
    let text = &file.text;
    // A long statement is quoted by the line of it that changes.
    let first_line = line_number(text, step.about.start);
    let is_elsewhere = step.slip == Slip::WrongStatement && first_line != step.line;
    let about = match step.about.is_empty() || is_elsewhere {
        true => text.lines().nth(step.line - 1).unwrap_or_default(),
        false => &text[step.about.clone()],
    };
    let is_new = edit.range.is_empty();
    let place = match (is_new, edit.text.starts_with('\n')) {
        (true, true) => format!("after line {}", step.line - 1),
        (true, false) => format!("before line {}", step.line),
        (false, _) => format!("next to line {}", step.line),
    };
    let values = [
        ("code", &*quoted(about)),
        ("line", &step.line.to_string()),
        ("place", &place),
    ];
    let is_array = text[step.about.end..].trim_start().starts_with('[');
    let id = serde_json::to_value(step.slip).unwrap_or_default();
    let id = id.as_str().unwrap_or_default();
    let sentence = match (SENTENCES.array.get(id), SENTENCES.added.get(id)) {
        (Some(sentence), _) if is_array => sentence,
        (_, Some(sentence)) if is_new => sentence,
        _ => &SENTENCES.usual[id],
    };
    Finding {
        id: id.to_owned(),
        text: fill(sentence, &values),
        location: Some(Location {
            file: file.name.clone(),
            line: step.line.min(text.lines().count()),
        }),
        fix_text: is_fix.then(|| fix_text(text, step, edit)),
        ..Finding::default()
    }
}

fn fix_text(text: &str, step: &Step, edit: &Edit) -> String {
    let lines = line_start(text, edit.range.start)..line_end(text, edit.range.end);
    let old = &text[lines.clone()];
    let new = apply_edits_in(text, lines, [edit]);
    let added = new
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && old.lines().all(|it| it.trim() != *line));
    let added = shortened(&Vec::from_iter(added).join(" ").replace('`', "'"), 160);
    match step.slip {
        Slip::MisplacedStatement => "The suggested fix shows where it belongs.".to_owned(),
        _ if edit.range.is_empty() => format!("Add `{}`.", edit.text.trim().replace('\n', " ")),
        _ if added.is_empty() => "Take it out.".to_owned(),
        _ => format!("Write `{added}`."),
    }
}

/// One sentence on a short input, where the difference can be seen in a line.
fn example(counterexample: &Counterexample) -> Option<String> {
    let input = &counterexample.input;
    let lines = Vec::from_iter(input.lines().filter(|it| !it.trim().is_empty()));
    if lines.is_empty() || lines.len() > 3 || input.len() > 48 || input.contains('`') {
        return None;
    }
    let input = Vec::from_iter(lines.iter().map(|it| format!("`{it}`"))).join(" then ");
    let outcome = match &counterexample.printed {
        Err(Failure::Endless | Failure::Stuck | Failure::ReadsForever | Failure::TooMuchOutput) => {
            "never ends".to_owned()
        }
        Err(_) => "crashes".to_owned(),
        Ok(_) if counterexample.wanted.is_empty() => return None,
        Ok(printed) => {
            let (mut printed, mut wanted) = (printed.lines(), counterexample.wanted.lines());
            let mut pairs = std::iter::from_fn(|| {
                Some((printed.next(), wanted.next())).filter(|it| *it != (None, None))
            });
            let shown = |line: Option<&str>| {
                line.map(str::trim)
                    .filter(|it| !it.is_empty() && it.len() <= 48 && !it.contains('`'))
                    .map(str::to_owned)
            };
            match pairs.find(|(a, b)| a != b)? {
                (None, wanted) => format!("never prints `{}`", shown(wanted)?),
                (printed, None) => format!("also prints `{}`", shown(printed)?),
                (a, b) => {
                    let (a, b) = shown(a)
                        .zip(shown(b))
                        .filter(|(a, b)| !a.split_whitespace().eq(b.split_whitespace()))?;
                    format!("prints `{a}` where it should print `{b}`")
                }
            }
        }
    };
    Some(format!("With the input {input}, the program {outcome}."))
}

#[test]
fn every_slip_has_a_sentence() {
    // serde's message for an unknown name lists all the known ones, between backticks.
    let message = serde_json::from_str::<Slip>("\"?\"")
        .unwrap_err()
        .to_string();
    let slips = HashSet::<&str>::from_iter(message.split('`').skip(3).step_by(2));
    assert_eq!(slips, SENTENCES.usual.keys().map(String::as_str).collect());
}
