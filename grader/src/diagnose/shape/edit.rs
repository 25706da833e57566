//! One way in which an output is wrong, with its sentence and its places.

use crate::compare::alignment::Edit;
use crate::text::{revealed, shortened};

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub id: &'static str,
    pub aspect: Aspect,
    /// What the program does, reading on from a subject: "leaves out the space after `Sum:`".
    pub does: String,
    /// Every place that differs in this way. `does` tells of the first.
    pub edits: Vec<Edit>,
}

/// What differs, which decides whether a print statement can be to blame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Spacing,
    Words,
    /// How a right number is written.
    Notation,
    /// What was worked out.
    Answer,
}

impl Shape {
    pub fn new(id: &'static str, aspect: Aspect, does: String, edit: Edit) -> Self {
        Self {
            id,
            aspect,
            does,
            edits: vec![edit],
        }
    }

    /// Text that is printed where none is expected.
    pub fn extra_text(actual: &str, edit: Edit) -> Self {
        let text = quoted(actual[edit.actual.clone()].trim());
        let does = format!("prints {text}, which is not expected");
        Self::new("extra-text", Aspect::Words, does, edit)
    }

    /// `subject` is "The program" or "Line 7". The sentence may quote both outputs.
    pub fn sentence(&self, subject: &str) -> String {
        format!("{subject} {}.", self.does)
    }

    /// The expected output, with this difference alone put in.
    pub fn applied(&self, expected: &str, actual: &str) -> String {
        let mut text = expected.to_owned();
        for edit in self.edits.iter().rev() {
            text.replace_range(edit.expected.clone(), &actual[edit.actual.clone()]);
        }
        text
    }
}

/// A piece of output, between backticks.
pub fn quoted(text: &str) -> String {
    format!("`{}`", revealed(&shortened(text, 50)).replace('`', "'"))
}
