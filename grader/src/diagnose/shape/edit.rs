//! A difference between two outputs, as data.

use std::ops::Range;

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

/// A part of the expected output, and what the actual one has in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub expected: Range<usize>,
    pub actual: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Outputs<'a> {
    pub expected: &'a str,
    pub actual: &'a str,
}

impl Shape {
    pub(super) fn new(
        id: &'static str,
        aspect: Aspect,
        does: impl Into<String>,
        edit: Edit,
    ) -> Self {
        Self {
            id,
            aspect,
            does: does.into(),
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

impl Edit {
    /// Without so many bytes at the start and at the end of both sides.
    pub fn narrowed(&self, start: usize, end: usize) -> Self {
        Self {
            expected: self.expected.start + start..self.expected.end - end,
            actual: self.actual.start + start..self.actual.end - end,
        }
    }
}

impl<'a> Outputs<'a> {
    pub fn whole(self) -> Edit {
        Edit {
            expected: 0..self.expected.len(),
            actual: 0..self.actual.len(),
        }
    }

    /// The expected side and the actual one.
    pub fn sides(self, edit: &Edit) -> (&'a str, &'a str) {
        (
            &self.expected[edit.expected.clone()],
            &self.actual[edit.actual.clone()],
        )
    }

    /// The edit without what its sides start and end with alike, when `cut` into pieces.
    pub fn trimmed(self, edit: &Edit, cut: impl Fn(&'a str) -> Vec<&'a str>) -> Edit {
        let (expected, actual) = self.sides(edit);
        let (expected, actual) = (cut(expected), cut(actual));
        let is_same = |(a, b): &(&&str, &&str)| a == b;
        let start = expected.iter().zip(&actual).take_while(is_same).count();
        let (rest, other) = (expected[start..].iter().rev(), actual[start..].iter().rev());
        let end = rest.zip(other).take_while(is_same).map(|(it, _)| it.len());
        edit.narrowed(expected[..start].iter().map(|it| it.len()).sum(), end.sum())
    }
}

/// A piece of output, between backticks.
pub fn quoted(text: &str) -> String {
    format!("`{}`", revealed(&shortened(text, 50)).replace('`', "'"))
}
