//! Outputs whose lines are right in themselves: some are missing, extra, or in another order.

use std::ops::Range;

use super::edit::{Aspect, Edit, Outputs, Shape, quoted};
use crate::text::count;

/// A line that is not blank, without the white space at its end.
struct Line<'a> {
    text: &'a str,
    /// With its newline.
    bytes: Range<usize>,
}

pub fn shape(outputs: Outputs) -> Option<Shape> {
    let (expected, actual) = (lines(outputs.expected), lines(outputs.actual));
    let answer = |id, does: String| Shape::new(id, Aspect::Answer, does, outputs.whole());
    if expected.len() == actual.len() {
        let pairs = expected.iter().zip(&actual);
        let (wanted, given) = pairs.into_iter().find(|(a, b)| a.text != b.text)?;
        let does = format!(
            "prints the right lines in another order: {} comes where {} should",
            quoted(given.text),
            quoted(wanted.text)
        );
        return (sorted(&expected) == sorted(&actual)).then(|| answer("wrong-order", does));
    }
    if let Some(missing) = left_over(&expected, &actual) {
        let first = quoted(expected[missing[0]].text);
        return Some(match (missing[0] == actual.len(), missing.len()) {
            (true, 1) => answer(
                "missing-last-line",
                format!("stops one line early, without {first}"),
            ),
            (true, more) => answer(
                "stops-early",
                format!("stops {more} lines early, just before {first}"),
            ),
            (false, 1) => answer("missing-line", format!("leaves out the line {first}")),
            (false, more) => answer(
                "missing-line",
                format!("leaves out {more} lines, the first of which is {first}"),
            ),
        });
    }
    let extra = left_over(&actual, &expected)?;
    let first = &actual[extra[0]];
    let is_repeated = extra[0] > 0 && actual[extra[0] - 1].text == first.text;
    let (id, does) = match (extra.len(), quoted(first.text)) {
        (_, line) if is_repeated => ("repeated-line", format!("prints {line} once too often")),
        (1, line) => ("extra-line", format!("prints an extra line, {line}")),
        (more, line) => (
            "extra-line",
            format!(
                "prints {}, the first of which is {line}",
                count(more, "extra line")
            ),
        ),
    };
    let edit = |(earlier, index): (usize, &usize)| {
        let next = expected.get(index - earlier);
        let at = next.map_or(outputs.expected.len(), |line| line.bytes.start);
        Edit {
            expected: at..at,
            actual: actual[*index].bytes.clone(),
        }
    };
    Some(Shape {
        id,
        aspect: Aspect::Words,
        does,
        edits: extra.iter().enumerate().map(edit).collect(),
    })
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut end = 0;
    let all = text.split_inclusive('\n').map(|line| {
        end += line.len();
        Line {
            text: line.trim_end(),
            bytes: end - line.len()..end,
        }
    });
    all.filter(|line| !line.text.is_empty()).collect()
}

fn sorted<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    let mut texts: Vec<&str> = lines.iter().map(|line| line.text).collect();
    texts.sort_unstable();
    texts
}

/// The indexes of the other lines of `longer`, if it has all of `shorter` in their order.
fn left_over(longer: &[Line], shorter: &[Line]) -> Option<Vec<usize>> {
    let mut wanted = shorter.iter().peekable();
    let is_left = |index: &usize| {
        wanted
            .next_if(|it| it.text == longer[*index].text)
            .is_none()
    };
    let left: Vec<usize> = (0..longer.len()).filter(is_left).collect();
    (left.len() + shorter.len() == longer.len()).then_some(left)
}
