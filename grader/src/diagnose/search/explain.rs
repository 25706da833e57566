//! Puts a patch into words: where each mistake is and why, and apart from that, what to change.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::mistakes::Mistake;
use super::patch::Step;
use crate::edits::change::{line_end, line_number, line_start};
use crate::edits::tokens::tokens;
use crate::language::{Edit, Location, Slip, SourceFile, apply_edits_in, fill};
use crate::model::Finding;
use crate::text::{listed, shortened};

/// The tables of `sentences.toml`, by the slip's id.
#[derive(Deserialize)]
struct Sentences {
    usual: HashMap<String, String>,
    added: HashMap<String, String>,
    array: HashMap<String, String>,
    after_example: HashMap<String, String>,
}

static SENTENCES: LazyLock<Sentences> =
    LazyLock::new(|| toml::from_str(include_str!("sentences.toml")).expect("it is valid"));

fn quoted(code: &str) -> String {
    let first_line = code.trim().lines().next().unwrap_or_default();
    let code = first_line.trim_end_matches([' ', '{', ';', '\r']);
    format!("`{}`", shortened(&code.replace('`', "'"), 60))
}

pub fn finding(file: &SourceFile, mistake: &Mistake, is_fix: bool) -> Finding {
    let (text, step, edit) = (&file.text, &mistake.step, mistake.edit);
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
        (false, _) if tokens(&edit.text).ends_with(&tokens(&text[edit.range.clone()])) => {
            format!("before line {}", step.line)
        }
        (false, _) => format!("after line {}", line_number(text, edit.range.end)),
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
    let mut sentences = vec![fill(sentence, &values)];
    if step.slip.is_about_text() && !mistake.other_lines.is_empty() {
        let noun = if mistake.other_lines.len() > 1 {
            "lines"
        } else {
            "line"
        };
        let lines = listed(mistake.other_lines.iter().map(usize::to_string));
        sentences.push(format!("The same goes for {noun} {lines}."));
    }
    // Where several lines are written anew, nothing says which of them was wrong.
    let [first, last] = mistake.changed;
    let is_rewritten = step.is_secret && step.slip.is_vague() && first < last;
    match (&mistake.example, SENTENCES.after_example.get(id)) {
        (example, _) if is_rewritten => {
            let last = last.min(text.lines().count());
            let place =
                format!("The grader could mend the program by rewriting lines {first} to {last}.");
            sentences = example
                .iter()
                .map(|it| it.sentence.clone())
                .chain([place])
                .collect();
        }
        (Some(example), Some(_))
            if example.line == Some(step.line) && step.slip != Slip::MissingStatement =>
        {
            sentences = vec![example.sentence.clone()]
        }
        (Some(example), Some(cause)) => {
            sentences = vec![example.sentence.clone(), fill(cause, &values)]
        }
        (example, _) => sentences.extend(example.iter().map(|it| it.sentence.clone())),
    }
    if mistake.is_beyond_cases {
        sentences.push("It matters for inputs other than those of the cases.".to_owned());
    }
    let line = match is_rewritten {
        true => step.line.clamp(first, last),
        false => step.line,
    };
    Finding {
        id: id.to_owned(),
        text: sentences.join(" "),
        evidence: mistake
            .example
            .iter()
            .flat_map(|it| it.evidence.clone())
            .collect(),
        location: Some(Location::new(&file.name, line.min(text.lines().count()))),
        fix_text: is_fix.then(|| fix_text(text, step, edit)),
        ..Finding::default()
    }
}

/// Says no more than that the change passes the cases.
pub fn doubtful_finding(file: &SourceFile, mistake: &Mistake) -> Finding {
    let line = mistake.step.line.min(file.text.lines().count());
    Finding {
        id: "possible-cause".to_owned(),
        text: format!(
            "The cases pass once line {line} is changed, but the mistake may be elsewhere."
        ),
        evidence: Vec::new(),
        ..finding(file, mistake, true)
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
        _ if added.trim_matches(['{', '}', ' ']).is_empty() => "Take it out.".to_owned(),
        _ => format!("Write `{added}`."),
    }
}

#[test]
fn every_slip_has_a_sentence() {
    // serde's message for an unknown name lists all the known ones, between backticks.
    let message = serde_json::from_str::<Slip>("\"?\"")
        .unwrap_err()
        .to_string();
    let slips = std::collections::HashSet::<&str>::from_iter(message.split('`').skip(3).step_by(2));
    assert_eq!(slips, SENTENCES.usual.keys().map(String::as_str).collect());
}
