//! What one comparison by values has to go on.

use std::collections::BTreeSet;

use super::input::Input;
use super::vocabulary::Vocabulary;
use crate::model::Case;
use crate::text::{revealed, shortened};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub case: &'a Case,
    pub vocabulary: &'a Vocabulary,
    pub input: &'a Input,
    /// Those of the student's source, if that is known.
    pub literals: Option<&'a BTreeSet<String>>,
    /// Whether `1,234` is one number.
    pub groups: bool,
    /// Whether the first of two equal values is taken for the answer, and not the last.
    pub from_start: bool,
}

pub fn quoted(text: &str) -> String {
    format!("`{}`", revealed(&shortened(text, 60)))
}

pub fn in_place_of(own: &str, want: &str) -> String {
    format!(
        "The output has {} where {} was expected.",
        quoted(own),
        quoted(want)
    )
}

pub fn may_not_mean(own: &str, want: &str) -> String {
    format!(
        "{} may not mean {}.",
        quoted(own.trim()),
        quoted(want.trim())
    )
}
