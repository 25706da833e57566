//! Compares pieces of code token by token.

use std::sync::LazyLock;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::language::{Lexicon, Node};

/// Near enough for a fragment in any language. The words of a comment count as tokens.
static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    Lexicon::read(
        r#"
        quotes = [['"', "line"], ["'", "line"]]
        operators = [
            "++", "--", "&&", "||", "<<", ">>", "->", "::", "//", "**",
            "+=", "-=", "*=", "/=", "%=", "==", "!=", "<=", ">=",
        ]
        number = '^[0-9]+\.[0-9]+'
        ascii_words = true
        "#,
    )
});

/// Each with its offset.
pub fn placed_tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    LEXICON.tokens(text).map(|it| (it.start, it.text))
}

pub fn tokens(text: &str) -> Vec<&str> {
    placed_tokens(text).map(|(_, token)| token).collect()
}

/// The tokens in a node, without comments and the parts that are left out. A string is one token.
pub fn token_nodes<'t>(whole: Node<'t>, is_left_out: impl Fn(Node<'t>) -> bool) -> Vec<Node<'t>> {
    let (mut tokens, mut done) = (Vec::new(), 0);
    for node in whole.descendants() {
        let is_skipped = node.is_comment() || is_left_out(node);
        if node.index >= done && (is_skipped || node.is_leaf() || node.is_quoted()) {
            done = node.end();
            tokens.extend((!is_skipped).then_some(node));
        }
    }
    tokens
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// Numbers that are equal where the tokens are, and quicker to compare.
pub fn fingerprints(text: &str) -> Vec<u32> {
    let hash = |token: &str| {
        let bytes = token.bytes();
        bytes.fold(0_u32, |sum, byte| {
            sum.wrapping_mul(131).wrapping_add(byte.into())
        })
    };
    placed_tokens(text).map(|(_, token)| hash(token)).collect()
}

/// How many tokens must be added, removed or replaced to turn one into the other.
pub fn distance(one: &[u32], other: &[u32]) -> usize {
    rapidfuzz::distance::levenshtein::distance(one.iter().copied(), other.iter().copied())
}

/// The tokens of `new`, with the white space of `old` around those that stay.
pub fn in_the_layout_of(old: &str, new: &str) -> String {
    let (old_starts, old_tokens): (Vec<usize>, Vec<&str>) = placed_tokens(old).unzip();
    let (new_starts, new_tokens): (Vec<usize>, Vec<&str>) = placed_tokens(new).unzip();
    // Each token goes with the white space before it.
    let end = |starts: &[usize], tokens: &[&str], count: usize| {
        count
            .checked_sub(1)
            .map_or(0, |last| starts[last] + tokens[last].len())
    };
    let mut result = String::new();
    for operation in capture_diff_slices(Algorithm::Myers, &old_tokens, &new_tokens) {
        let (tag, kept, added) = operation.as_tag_tuple();
        let (text, starts, tokens, range) = match tag {
            DiffTag::Equal => (old, &old_starts, &old_tokens, kept),
            _ => (new, &new_starts, &new_tokens, added),
        };
        result += &text[end(starts, tokens, range.start)..end(starts, tokens, range.end)];
    }
    // Two tokens may have run together, or into a comment.
    if tokens(&result) == new_tokens && !result.contains("//") {
        result.trim_start().to_owned()
    } else {
        new.trim_start().to_owned()
    }
}

/// Their distance, from 0 for equal lists to 1.
pub fn unlikeness(one: &[u32], other: &[u32]) -> f32 {
    distance(one, other) as f32 / one.len().max(other.len()).max(1) as f32
}
