//! Changes to a source's text.

use std::ops::Range;

use super::syntax::Node;

/// Replaces a range of bytes. An empty range makes it an insertion.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { range, text }
    }

    /// Replaces a node.
    pub fn of(node: Node, text: impl Into<String>) -> Self {
        Self::new(node.bytes(), text)
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }
}

/// The edits may come in any order, but must not overlap. Insertions at one offset keep their order.
pub fn apply_edits<'e>(text: &str, edits: impl IntoIterator<Item = &'e Edit>) -> String {
    apply_edits_in(text, 0..text.len(), edits)
}

/// Like [`apply_edits`], but gives only the part of `text` that holds the edits.
pub fn apply_edits_in<'e>(
    text: &str,
    part: Range<usize>,
    edits: impl IntoIterator<Item = &'e Edit>,
) -> String {
    let mut edits = Vec::from_iter(edits);
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let (mut result, mut done) = (String::new(), part.start);
    for edit in edits {
        result += &text[done..edit.range.start];
        result += &edit.text;
        done = edit.range.end;
    }
    result + &text[done..part.end]
}
