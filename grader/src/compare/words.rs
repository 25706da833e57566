//! Cuts output into lines, numbers and words, and tells what kind of line or word one is.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// A plain decimal number, as a program prints it.
pub static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-?[0-9]+(?:\.[0-9]+)?").expect("the pattern is valid"));

/// Where the numbers are. A dash that follows a letter or a digit is a hyphen, and not a sign.
pub fn numbers(text: &str) -> Vec<Range<usize>> {
    let without_hyphen = |found: regex::Match| {
        let is_joined = text[..found.start()].ends_with(char::is_alphanumeric);
        found.start() + usize::from(is_joined && found.as_str().starts_with('-'))..found.end()
    };
    NUMBER.find_iter(text).map(without_hyphen).collect()
}

/// The lines of a part of a text, each with its newline, and the last one even if it is empty.
pub fn line_ranges(text: &str, part: Range<usize>) -> Vec<Range<usize>> {
    let newlines = text[part.clone()].match_indices('\n');
    let ends = newlines
        .map(|(at, _)| part.start + at + 1)
        .chain([part.end]);
    let mut start = part.start;
    ends.map(|end| std::mem::replace(&mut start, end)..end)
        .collect()
}

/// The whole text as runs of digits, words, and each other character by itself.
pub fn pieces(text: &str) -> Vec<&str> {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)[0-9]+|\p{Alphabetic}+|.").expect("the pattern is valid")
    });
    PIECE.find_iter(text).map(|it| it.as_str()).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item<'a> {
    Number(&'a str),
    /// Or a run of symbols, or a whole line that is a drawing.
    Word(&'a str),
}

impl<'a> Item<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Number(text) | Self::Word(text)) = self;
        text
    }
}

/// With `groups`, `1,234` is one number. Punctuation that only sets things off is left out.
pub fn items(line: &str, groups: bool) -> Vec<Item<'_>> {
    static ITEM: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        ["", r"[0-9]{1,3}(?:,[0-9]{3})+(?-u:\b)|"].map(|grouped| {
            let number = format!(r"(?:(?:{grouped}[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?");
            let pattern = format!(r"(?:-\p{{Sc}}?)?{number}|\p{{L}}[\p{{L}}\p{{M}}]*(?:['’]\p{{L}}+)?[+#]*-?|[<>]=?|[=!]=");
            Regex::new(&pattern).expect("the pattern is valid")
        })
    });
    if !line.contains(char::is_alphanumeric) {
        return Vec::from_iter((!line.trim().is_empty()).then(|| Item::Word(line.trim_end())));
    }
    let item = |found: regex::Match<'_>| {
        let (before, after) = (&line[..found.start()], &line[found.end()..]);
        let mut text = &line[found.range()];
        // A dash or a dot that touches a word is a hyphen or a full stop.
        if before.ends_with(|c: char| c.is_alphanumeric() || "-.".contains(c)) {
            text = text.trim_start_matches(['-', '.']);
        }
        if text.starts_with(char::is_alphabetic) && after.starts_with(char::is_alphanumeric) {
            text = text.trim_end_matches(['-', '+']);
        }
        if text.ends_with(|c: char| c.is_ascii_digit()) {
            Item::Number(text)
        } else {
            Item::Word(text)
        }
    };
    ITEM[usize::from(groups)]
        .find_iter(line)
        .map(item)
        .collect()
}

/// A line in lower case, with `0` for each number and single spaces. The lines of one `printf` have
/// one shape.
pub fn shape(line: &str) -> String {
    NUMBER
        .replace_all(&line.to_lowercase(), "0")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether a line reads as a request: it ends as a question does, or leaves the cursor waiting
/// after some words.
pub fn asks(line: &str) -> bool {
    let is_words = line
        .split_whitespace()
        .filter(|word| word.starts_with(char::is_alphabetic))
        .count()
        > 1;
    let is_open = !line.ends_with('\n')
        && is_words
        && !line.trim_end().ends_with(|c: char| c.is_ascii_digit());
    line.trim_end().ends_with([':', '?', '>', '=']) || is_open
}

/// Words that any sentence may have.
pub fn is_filler(word: &str) -> bool {
    const FILLERS: &str = "a an the is are was were be it its of in on to for and or that this your you i \
        with by as at has have there";
    FILLERS
        .split(' ')
        .any(|filler| filler.eq_ignore_ascii_case(word))
}
