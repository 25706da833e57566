//! One small change to a source, which the search may try.

use std::ops::Range;

use crate::language::{Node, Slip};

/// An empty range is a place between two statements. Every other edit replaces something.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Change {
    /// They do not overlap. The first is where the mistake is.
    pub edits: Vec<Edit>,
    pub slip: Slip,
    /// The code that a finding quotes.
    pub about: Range<usize>,
    /// The lower, the likelier. The usual slips are near 1, and a guess at a new condition near 7.
    pub rank: f32,
    /// Whether it holds another program's code, or text from a hidden case.
    pub is_secret: bool,
}

impl Edit {
    pub fn of(node: Node, text: impl Into<String>) -> Self {
        Self {
            range: node.bytes(),
            text: text.into(),
        }
    }
}

/// Whether `inner` is part of `outer`. A place between statements is no part of either of them.
pub fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    if inner.is_empty() && outer != inner {
        outer.start < inner.start && inner.end < outer.end
    } else {
        outer.start <= inner.start && inner.end <= outer.end
    }
}

pub fn collide(one: &Range<usize>, other: &Range<usize>) -> bool {
    one == other || (one.start < other.end && other.start < one.end)
}

/// That part of `text`, with the edits made.
pub fn edited<'e>(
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

/// The start of the line that an offset is in.
pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The offset of the newline that ends it, or the end of the text.
pub fn line_end(text: &str, at: usize) -> usize {
    text[at..]
        .find('\n')
        .map_or(text.len(), |length| at + length)
}
