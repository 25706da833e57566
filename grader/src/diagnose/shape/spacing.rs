//! Differences in spaces and newlines.

use super::edit::{Aspect, Shape, quoted};
use crate::compare::alignment::{Edit, Outputs};

/// Both sides of `run` are all of the white space between two other characters, if there is any.
pub fn shape(outputs: Outputs, run: &Edit) -> Shape {
    let (expected, actual) = outputs.sides(run);
    let before = &outputs.actual[..run.actual.start];
    let last_word = before.split_whitespace().next_back();
    let place = last_word.map_or("at the start".to_owned(), |word| {
        format!("after {}", quoted(word))
    });
    let edit = outputs.trimmed(run, |text| text.split_inclusive(|_| true).collect());
    let newlines = |text: &str| text.matches('\n').count();
    let (wanted, given) = (newlines(expected), newlines(actual));
    let after = &outputs.actual[edit.actual.start..];
    let starts_a_line = last_word.is_none() || given > 0;
    let ends_a_line = after.trim_start_matches([' ', '\t']).starts_with('\n');
    let is_last = run.expected.end == outputs.expected.len();
    let (needed, printed) = (spaces(expected), spaces(actual));
    let (id, does) = match (wanted, given) {
        (1.., 0) if is_last => (
            "missing-final-newline",
            format!("does not end the output with a newline (`\\n`) {place}"),
        ),
        (1.., 0) if last_word.is_some() => (
            "missing-newline",
            format!("does not start a new line {place}"),
        ),
        (0, 1..) if last_word.is_some() && is_last => (
            "extra-final-newline",
            "ends the output with a newline (`\\n`), and none is expected".to_owned(),
        ),
        (0, 1..) if last_word.is_some() => (
            "extra-newline",
            format!("starts a new line {place}, where the line should go on"),
        ),
        _ if wanted > given => (
            "missing-blank-line",
            format!("leaves out a blank line {place}"),
        ),
        _ if wanted < given => (
            "extra-blank-line",
            format!("prints a blank line {place}, where none is expected"),
        ),
        _ if edit.expected.is_empty() && (ends_a_line || is_last) => (
            "trailing-space",
            format!("prints {printed} at the end of a line, {place}"),
        ),
        _ if starts_a_line => {
            let indent = |text: &str| spaces(text.rsplit('\n').next().unwrap_or_default());
            let (given, wanted) = (indent(actual), indent(expected));
            let does = format!("starts a line with {given}, where it should have {wanted}");
            ("wrong-indentation", does)
        }
        _ if printed == spaces("") => ("missing-space", format!("leaves out {needed} {place}")),
        _ if expected.is_empty() => (
            "extra-space",
            format!("prints {printed} {place}, where none is expected"),
        ),
        _ => (
            "wrong-spacing",
            format!("prints {printed} {place}, where there should be {needed}"),
        ),
    };
    Shape::new(id, Aspect::Spacing, does, edit)
}

/// White space in words, but for its newlines.
fn spaces(text: &str) -> String {
    let text = text.replace('\n', "");
    match text.as_str() {
        "" => "no space".to_owned(),
        " " => "a space".to_owned(),
        "\t" => "a tab".to_owned(),
        _ if text.bytes().all(|byte| byte == b' ') => format!("{} spaces", text.len()),
        _ => quoted(&text),
    }
}
