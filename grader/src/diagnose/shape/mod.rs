//! The shape of the difference between two outputs: spacing, capitals, decimals, a label, an extra
//! or missing line, the order, every number one too high.

mod edit;
mod lines;
mod numbers;
mod spacing;
#[cfg(test)]
mod tests;
mod wording;

use self::edit::Outputs;
pub use self::edit::{Aspect, Edit, Shape};

/// Longer outputs have no shape.
const MOST_BYTES: usize = 200_000;

/// Each way in which `actual` differs: those of the text in their order, and then that of the
/// values. There is none if it is just another answer.
pub fn shapes(expected: &str, actual: &str) -> Vec<Shape> {
    if expected == actual || expected.len().max(actual.len()) > MOST_BYTES {
        return Vec::new();
    }
    let outputs = Outputs { expected, actual };
    let found = if let Some(found) = spacing::shapes(outputs, &outputs.whole()) {
        found
    } else if actual.trim().is_empty() {
        let does = "prints nothing";
        vec![Shape::new(
            "no-output",
            Aspect::Answer,
            does,
            outputs.whole(),
        )]
    } else if let Some(found) = lines::shape(outputs).or_else(|| numbers::notation(outputs)) {
        vec![found]
    } else if let Some((pairs, gaps)) = numbers::paired(outputs) {
        let around = gaps.iter().flat_map(|gap| wording::shapes(outputs, gap));
        around.chain(numbers::shapes(outputs, &pairs)).collect()
    } else {
        Vec::from_iter(text_before(outputs).or_else(|| numbers::miscounted(outputs)))
    };
    merged(found)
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
