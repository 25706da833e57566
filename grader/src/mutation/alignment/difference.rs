//! One way in which a correct program differs from the student's.

use std::ops::Range;

use crate::edits::tokens::is_word;
use crate::language::{Edit, words_of};
use crate::mutation::schema::Form;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The code that a switch chooses a version of.
    Switched(Range<usize>, Form),
    /// It declares these names, and does no harm while nothing uses them. An import may name none.
    Declares(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub kind: Kind,
    pub edits: Vec<Edit>,
    /// The differences from this number up to its own lie inside its switch.
    pub first_inner: usize,
    /// About how many tokens it changes.
    pub size: usize,
}

impl Difference {
    /// The words of its new text, with those between quotes.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.edits.iter().flat_map(|it| words_of(&it.text));
        words.filter(|it| is_word(it))
    }
}
