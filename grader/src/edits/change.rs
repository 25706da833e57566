//! One small change to a source, which the search may try.

use std::ops::Range;

use crate::language::{Edit, Slip};

pub const MOST_TOKENS: usize = 25;

#[derive(Clone, Debug)]
pub struct Change {
    /// They do not overlap. The first is where the mistake is. One with an empty range is between
    /// two statements.
    pub edits: Vec<Edit>,
    pub slip: Slip,
    /// The code that a finding quotes.
    pub about: Range<usize>,
    /// The lower, the likelier. The usual slips are near 1, and a guess at a new condition near 7.
    pub rank: f32,
    /// Whether it holds another program's code, or text from a hidden case.
    pub is_secret: bool,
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

/// The line that an offset is in, counted from 1.
pub fn line_number(text: &str, at: usize) -> usize {
    text[..at].matches('\n').count() + 1
}

/// The start of the line that an offset is in.
pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The offset of the newline that ends it, or the end of the text.
pub fn line_end(text: &str, at: usize) -> usize {
    at + text[at..].find('\n').unwrap_or(text.len() - at)
}
