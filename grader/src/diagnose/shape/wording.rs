//! Differences in the text between two numbers: capitals, punctuation and words.

use std::ops::Range;

use super::edit::{Aspect, Edit, Outputs, Shape, quoted};
use super::spacing;

/// Line by line, if both sides of `gap` have as many.
pub fn shapes(outputs: Outputs, gap: &Edit) -> Vec<Shape> {
    if let Some(found) = spacing::shapes(outputs, gap) {
        return found;
    }
    let (expected, actual) = outputs.sides(gap);
    let wanted = lines(expected, gap.expected.start);
    let given = lines(actual, gap.actual.start);
    if wanted.len() != given.len() {
        return in_part(outputs, gap);
    }
    let pairs = wanted.into_iter().zip(given);
    pairs
        .flat_map(|(expected, actual)| in_part(outputs, &Edit { expected, actual }))
        .collect()
}

/// Each with its newline, and the last one even if it is empty.
fn lines(text: &str, offset: usize) -> Vec<Range<usize>> {
    let ends = text.match_indices('\n').map(|(at, _)| at + 1);
    let mut start = offset;
    ends.chain([text.len()])
        .map(|end| std::mem::replace(&mut start, offset + end)..offset + end)
        .collect()
}

fn in_part(outputs: Outputs, part: &Edit) -> Vec<Shape> {
    if let Some(found) = spacing::shapes(outputs, part) {
        return found;
    }
    let (expected, actual) = outputs.sides(part);
    if expected.trim().is_empty() || actual.trim().is_empty() {
        return vec![of_words(outputs, outputs.trimmed(part, pieces))];
    }
    // The white space at either end is a matter of its own.
    let inside = |text: &str, range: &Range<usize>| {
        range.end - text.trim_start().len()..range.start + text.trim_end().len()
    };
    let core = Edit {
        expected: inside(expected, &part.expected),
        actual: inside(actual, &part.actual),
    };
    let before = Edit {
        expected: part.expected.start..core.expected.start,
        actual: part.actual.start..core.actual.start,
    };
    let after = Edit {
        expected: core.expected.end..part.expected.end,
        actual: core.actual.end..part.actual.end,
    };
    let words = of_words(outputs, outputs.trimmed(&core, pieces));
    let [before, after] = [before, after].map(|run| spacing::of_run(outputs, &run));
    before.into_iter().chain([words]).chain(after).collect()
}

/// Words, and each other character by itself.
pub fn pieces(text: &str) -> Vec<&str> {
    let (mut rest, mut pieces) = (text, Vec::new());
    while let Some(first) = rest.chars().next() {
        let word = rest.len() - rest.trim_start_matches(char::is_alphanumeric).len();
        let (piece, after) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
        rest = after;
    }
    pieces
}

fn of_words(outputs: Outputs, edit: Edit) -> Shape {
    let (expected, actual) = outputs.sides(&edit);
    let (wanted, given) = (quoted(expected.trim()), quoted(actual.trim()));
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let is_punctuation = letters(expected) == letters(actual);
    let instead = format!("prints {given} where {wanted} is expected");
    let (id, does) = match (expected.trim(), actual.trim()) {
        (_, "") if is_punctuation => ("missing-punctuation", format!("leaves out {wanted}")),
        (_, "") => ("missing-text", format!("leaves out {wanted}")),
        ("", _) => (
            match is_punctuation {
                true => "extra-punctuation",
                false => "extra-text",
            },
            format!("prints {given}, which is not expected"),
        ),
        _ if is_punctuation => ("wrong-punctuation", instead),
        _ if expected.to_lowercase() == actual.to_lowercase() => (
            "wrong-capitals",
            instead + ": capital and small letters count as different",
        ),
        _ => ("wrong-words", instead),
    };
    Shape::new(id, Aspect::Words, does, edit)
}
