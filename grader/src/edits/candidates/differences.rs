//! The pieces of text in which an output differs from the one that is wanted.

use regex::{Regex, regex};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::changes::{Clue, distinct};
use crate::edits::code::escaped;

/// Only so much of an output is looked at.
const MOST_BYTES: usize = 2000;

pub fn number_pattern() -> &'static Regex {
    regex!(r"-?[0-9]+(\.[0-9]+)?")
}

/// Text that was printed, and what should stand in its place. Both are escaped.
#[derive(PartialEq)]
pub struct Difference {
    pub before: String,
    pub printed: String,
    pub wanted: String,
}

pub fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_BYTES)]
}

pub fn differences(clue: &Clue) -> Vec<Difference> {
    let (word, number) = (regex!(r"(?s)[0-9]+|\p{L}+|."), number_pattern());
    let words = |text| Vec::from_iter(word.find_iter(start_of(text)).map(|it| it.as_str()));
    let (printed, wanted) = (words(&clue.printed), words(&clue.wanted));
    let operations = capture_diff_slices(Algorithm::Myers, &printed, &wanted).into_iter();
    let changed = operations
        .map(|it| it.as_tag_tuple())
        .filter(|it| it.0 != DiffTag::Equal);
    let all = changed.map(|(_, old, new)| {
        let before = printed[..old.start]
            .last()
            .filter(|it| !number.is_match(it));
        Difference {
            before: before.map_or_else(String::new, |it| escaped(it)),
            printed: escaped(&printed[old].concat()),
            wanted: escaped(&wanted[new].concat()),
        }
    });
    // A number that is wanted has to be worked out, and not written in.
    let is_text = |wanted: &str| wanted.len() <= 60 && (wanted == "0" || !number.is_match(wanted));
    distinct(8, all.filter(|it| is_text(&it.wanted)))
}

pub fn wanted_lines(clue: &Clue) -> Vec<&str> {
    let outputs = [&clue.wanted].into_iter().chain(&clue.also_wanted);
    let lines = outputs.flat_map(|it| start_of(it).lines());
    let lines = lines.filter(|it| it.len() <= 80 && !number_pattern().is_match(it));
    distinct(12, lines)
}
