//! Outputs whose lines are right in themselves: some are missing, extra, or in another order.

use std::ops::Range;

use super::edit::{Aspect, Shape, quoted};
use crate::compare::alignment::{Edit, Outputs, hunks};
use crate::compare::line_ranges;

pub fn shape(outputs: Outputs) -> Option<Shape> {
    let (expected, expected_bytes) = lines(outputs.expected);
    let (actual, actual_bytes) = lines(outputs.actual);
    let answer = |(id, does)| Shape::new(id, Aspect::Answer, does, outputs.whole());
    if expected.len() == actual.len() {
        return reordered(expected, actual).map(answer);
    }
    let hunks = hunks(&expected, &actual);
    let number = expected.len().abs_diff(actual.len());
    if hunks.iter().all(|hunk| hunk.actual.is_empty()) {
        let first = hunks[0].expected.start;
        let is_at_end = first == actual.len();
        return Some(answer(missing(expected[first], number, is_at_end)));
    }
    if !hunks.iter().all(|hunk| hunk.expected.is_empty()) {
        return None;
    }
    let first = hunks[0].actual.start;
    let is_repeated = first > 0 && actual[first - 1] == actual[first];
    let (id, does) = match (number, quoted(actual[first])) {
        (_, line) if is_repeated => ("repeated-line", format!("prints {line} once too often")),
        (1, line) => ("extra-line", format!("prints an extra line, {line}")),
        (more, line) => {
            let does = format!("prints {more} extra lines, the first of which is {line}");
            ("extra-line", does)
        }
    };
    let edits = hunks.into_iter().flat_map(|hunk| {
        let next = expected_bytes.get(hunk.expected.start);
        let at = next.map_or(outputs.expected.len(), |line| line.start);
        actual_bytes[hunk.actual].iter().map(move |line| Edit {
            expected: at..at,
            actual: line.clone(),
        })
    });
    Some(Shape {
        id,
        aspect: Aspect::Words,
        does,
        edits: edits.collect(),
    })
}

/// The lines that are not blank: their text without trailing space, and where they are.
fn lines(text: &str) -> (Vec<&str>, Vec<Range<usize>>) {
    let ranges = line_ranges(text, 0..text.len()).into_iter();
    let lines = ranges.map(|range| (text[range.clone()].trim_end(), range));
    lines.filter(|(line, _)| !line.is_empty()).unzip()
}

fn reordered(mut expected: Vec<&str>, mut actual: Vec<&str>) -> Option<(&'static str, String)> {
    let (wanted, given) = expected.iter().zip(&actual).find(|(a, b)| a != b)?;
    let does = format!(
        "prints the right lines in another order: {} comes where {} should",
        quoted(given),
        quoted(wanted)
    );
    expected.sort_unstable();
    actual.sort_unstable();
    (expected == actual).then_some(("wrong-order", does))
}

fn missing(first: &str, number: usize, is_at_end: bool) -> (&'static str, String) {
    let first = quoted(first);
    match (is_at_end, number) {
        (true, 1) => (
            "missing-last-line",
            format!("stops one line early, without {first}"),
        ),
        (true, _) => (
            "stops-early",
            format!("stops {number} lines early, just before {first}"),
        ),
        (false, 1) => ("missing-line", format!("leaves out the line {first}")),
        (false, _) => (
            "missing-line",
            format!("leaves out {number} lines, the first of which is {first}"),
        ),
    }
}
