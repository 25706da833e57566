//! Differences in the text between two numbers: capitals, punctuation and words.

use super::edit::{Aspect, Shape, quoted};
use crate::compare::alignment::{Change, ChangeKind, Outputs};

pub fn shape(outputs: Outputs, Change { kind, edit }: Change) -> Shape {
    let (expected, actual) = outputs.sides(&edit);
    let (wanted, given) = (quoted(expected.trim()), quoted(actual.trim()));
    let is_punctuation = kind == ChangeKind::Punctuation;
    let instead = format!("prints {given} where {wanted} is expected");
    let extra = format!("prints {given}, which is not expected");
    let (id, does) = match (expected.trim(), actual.trim()) {
        (_, "") if is_punctuation => ("missing-punctuation", format!("leaves out {wanted}")),
        (_, "") => ("missing-text", format!("leaves out {wanted}")),
        ("", _) if is_punctuation => ("extra-punctuation", extra),
        ("", _) => ("extra-text", extra),
        _ if is_punctuation => ("wrong-punctuation", instead),
        _ if kind == ChangeKind::Capitals => (
            "wrong-capitals",
            instead + ": capital and small letters count as different",
        ),
        _ => ("wrong-words", instead),
    };
    Shape::new(id, Aspect::Words, does, edit)
}
