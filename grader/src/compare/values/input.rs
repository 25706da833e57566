//! What a case gives the program. Each line of an output asks about it, so it is indexed.

use std::collections::{BTreeSet, HashSet};
use std::sync::OnceLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::items::{Item, Kind, items};
use crate::model::Case;
use crate::text::as_text;

#[derive(Default)]
pub struct Input {
    pub text: String,
    /// In lower case.
    words: HashSet<String>,
    /// Their values, in order.
    pub numbers: Vec<String>,
    distinct_numbers: HashSet<String>,
    lines: OnceLock<Lines>,
    line_finder: OnceLock<Option<AhoCorasick>>,
}

/// What only some comparisons need.
struct Lines {
    /// Trimmed, and without the blank ones.
    trimmed: BTreeSet<String>,
    letters: HashSet<String>,
    marks: HashSet<char>,
    lower_case: String,
    is_one_text: bool,
}

impl Input {
    pub fn of(case: &Case) -> Self {
        let text = format!("{}\n{}", case.arguments.join(" "), as_text(&case.stdin));
        let mut input = Self::default();
        for item in text.lines().flat_map(|line| items(line, false)) {
            if item.kind == Kind::Word {
                input.words.insert(item.text.to_lowercase());
            } else if item.kind == Kind::Number {
                input.numbers.push(item.value());
            }
        }
        input.distinct_numbers = input.numbers.iter().cloned().collect();
        Self { text, ..input }
    }

    pub fn has_word(&self, item: &Item) -> bool {
        item.kind == Kind::Word && self.words.contains(&item.text.to_lowercase())
    }

    pub fn has_value(&self, item: &Item) -> bool {
        self.distinct_numbers.contains(&item.value())
    }

    /// For a character that is no letter, digit or blank.
    pub fn has_mark(&self, mark: char) -> bool {
        self.lines().marks.contains(&mark)
    }

    /// Whether this text in lower case is part of it, in any case.
    pub fn has_in_any_case(&self, text: &str) -> bool {
        self.lines().lower_case.contains(text)
    }

    pub fn has_line(&self, trimmed: &str) -> bool {
        self.lines().trimmed.contains(trimmed)
    }

    /// Whether a line has just the letters and digits that `text` has.
    pub fn has_line_spelt_as(&self, text: &str) -> bool {
        self.lines().letters.contains(&letters(text))
    }

    /// Whether any line is more than one word or number.
    pub fn is_one_text(&self) -> bool {
        self.lines().is_one_text
    }

    /// The typed lines, trimmed, that are part of `text`.
    pub fn lines_in<'t>(&self, text: &'t str) -> BTreeSet<&'t str> {
        let finder = self.line_finder.get_or_init(|| {
            let mut builder = AhoCorasick::builder();
            builder.kind(Some(AhoCorasickKind::NoncontiguousNFA));
            builder.build(&self.lines().trimmed).ok()
        });
        let found = finder.iter().flat_map(|it| it.find_overlapping_iter(text));
        found.map(|it| &text[it.range()]).collect()
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| {
            let all = || self.text.lines();
            let trimmed = all().map(str::trim).filter(|it| !it.is_empty());
            Lines {
                trimmed: trimmed.map(str::to_owned).collect(),
                letters: all().map(letters).collect(),
                marks: self.text.chars().filter(|&c| is_mark(c)).collect(),
                lower_case: self.text.to_lowercase(),
                is_one_text: all().any(|it| !it.chars().all(char::is_alphanumeric)),
            }
        })
    }
}

fn is_mark(c: char) -> bool {
    !c.is_alphanumeric() && !c.is_whitespace()
}

fn letters(text: &str) -> String {
    text.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_lines_are_found_though_they_overlap() {
        let input = Input::of(&Case {
            stdin: " to bé \n\nbé or\nor not\nbé\n".as_bytes().into(),
            ..Case::default()
        });
        let found = Vec::from_iter(input.lines_in("Said: to bé or no"));
        assert_eq!(found, ["bé", "bé or", "to bé"]);
    }
}
