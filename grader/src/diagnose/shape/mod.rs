//! The shape of the difference between two outputs: spacing, capitals, decimals, a label, an extra
//! or missing line, the order, every number one too high.

mod edit;
mod lines;
mod numbers;
mod spacing;
#[cfg(test)]
mod tests;
mod wording;

pub use self::edit::{Aspect, Shape};
pub use crate::compare::alignment::Edit;
use crate::compare::alignment::{Change, ChangeKind, Outputs};

/// Longer outputs have no shape.
const MOST_BYTES: usize = 200_000;

/// Each way in which `actual` differs: first in how it is written, from top to bottom, and then in
/// its values. A wrong answer that follows no pattern has no shape.
pub fn shapes(expected: &str, actual: &str) -> Vec<Shape> {
    if expected == actual || expected.len().max(actual.len()) > MOST_BYTES {
        return Vec::new();
    }
    let outputs = Outputs { expected, actual };
    if outputs.kind() != ChangeKind::Spacing
        && let Some(shape) = of_whole_output(outputs)
    {
        return vec![shape];
    }
    match outputs.changes() {
        Some(changes) => merged(of_changes(outputs, changes)),
        None => Vec::from_iter(text_before(outputs).or_else(|| numbers::miscounted(outputs))),
    }
}

/// A shape that accounts for every difference at once.
fn of_whole_output(outputs: Outputs) -> Option<Shape> {
    if outputs.actual.trim().is_empty() {
        let (does, whole) = ("prints nothing".to_owned(), outputs.whole());
        return Some(Shape::new("no-output", Aspect::Answer, does, whole));
    }
    lines::shape(outputs).or_else(|| numbers::notation(outputs))
}

fn of_changes(outputs: Outputs, changes: Vec<Change>) -> Vec<Shape> {
    let (mut found, mut pairs) = (Vec::new(), Vec::new());
    for change in changes {
        match change.kind {
            ChangeKind::Number => pairs.push(change.edit),
            ChangeKind::Spacing => found.push(spacing::shape(outputs, &change.edit)),
            _ => found.push(wording::shape(outputs, change)),
        }
    }
    found.extend(numbers::shapes(outputs, &pairs));
    found
}

/// A prompt that has numbers in it, such as `Enter 3 marks: `.
fn text_before(outputs: Outputs) -> Option<Shape> {
    let before = outputs.actual.trim_end();
    let before = before.strip_suffix(outputs.expected.trim_end())?;
    let edit = Edit {
        expected: 0..0,
        actual: 0..before.len(),
    };

    let is_prose = before.contains(char::is_alphabetic) && !before.ends_with(char::is_alphanumeric);
    is_prose.then(|| Shape::extra_text(outputs.actual, edit))
}

/// One shape for each id, with the sentence of the first and the edits of all.
fn merged(found: Vec<Shape>) -> Vec<Shape> {
    let mut kept: Vec<Shape> = Vec::new();
    for shape in found {
        match kept.iter_mut().find(|other| other.id == shape.id) {
            Some(first) => first.edits.extend(shape.edits),
            None => kept.push(shape),
        }
    }
    kept.sort_by_key(|it| (it.aspect == Aspect::Answer, it.edits[0].actual.start));
    kept
}
