//! The pieces of text in which an output differs from the one that is wanted.

use std::sync::LazyLock;

use regex::Regex;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::changes::{Clue, distinct};
use crate::diagnose::search::code::escaped;

/// Only so much of an output is looked at.
const MOST_BYTES: usize = 2000;

pub static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-?[0-9]+(\.[0-9]+)?").expect("the pattern is valid"));
static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)[0-9]+|\p{L}+|.").expect("the pattern is valid"));

/// Text that was printed, and what should stand in its place. Both are escaped.
pub struct Difference {
    pub before: String,
    pub printed: String,
    pub wanted: String,
}

pub fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_BYTES)]
}

pub fn differences(clue: &Clue) -> Vec<Difference> {
    let words = |text| Vec::from_iter(WORD.find_iter(start_of(text)).map(|it| it.as_str()));
    let (printed, wanted) = (words(&clue.printed), words(&clue.wanted));
    let operations = capture_diff_slices(Algorithm::Myers, &printed, &wanted).into_iter();
    let changed = operations
        .map(|it| it.as_tag_tuple())
        .filter(|it| it.0 != DiffTag::Equal);
    let texts = changed.map(|(_, old, new)| {
        let before = &printed[old.start.saturating_sub(1)..old.start];
        [before, &printed[old], &wanted[new]].map(|words| escaped(&words.concat()))
    });
    // A number that is wanted has to be worked out, and not written in.
    let texts = texts
        .filter(|[.., wanted]| wanted.len() <= 60 && (wanted == "0" || !NUMBER.is_match(wanted)));
    let texts = texts.map(|[before, printed, wanted]| {
        [
            if NUMBER.is_match(&before) {
                String::new()
            } else {
                before
            },
            printed,
            wanted,
        ]
    });
    let difference = |[before, printed, wanted]: [String; 3]| Difference {
        before,
        printed,
        wanted,
    };
    distinct(8, texts).into_iter().map(difference).collect()
}

pub fn wanted_lines(clue: &Clue) -> Vec<&str> {
    let outputs = [&clue.wanted].into_iter().chain(&clue.also_wanted);
    let lines = outputs.flat_map(|it| start_of(it).lines());
    distinct(
        12,
        lines.filter(|it| it.len() <= 80 && !NUMBER.is_match(it)),
    )
}
