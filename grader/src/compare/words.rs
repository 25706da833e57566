//! Cuts output into lines, numbers and words, and tells what kind of line or word one is.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// The list has spaces between its words, and is cut only once.
macro_rules! is_one_of {
    ($word:expr, $list:literal) => {{
        static LIST: LazyLock<Vec<&str>> = LazyLock::new(|| $list.split(' ').collect());
        LIST.iter().any(|it| it.eq_ignore_ascii_case($word))
    }};
}

macro_rules! has_one_of {
    ($line:expr, $list:literal) => {
        ($line.split(|c: char| !c.is_alphabetic())).any(|word| is_one_of!(word, $list))
    };
}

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

/// A line in lower case, with `0` for each number and single spaces. The lines of one `printf` have
/// one shape.
pub fn shape(line: &str) -> String {
    NUMBER
        .replace_all(&line.to_lowercase(), "0")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether a line ends as a question does, or tells the reader to type.
pub fn is_request(line: &str) -> bool {
    line.trim_end().ends_with([':', '?', '>', '='])
        || has_one_of!(line, "enter type choose select pick give")
}

/// Whether a line is a request, or leaves the cursor waiting after some words.
pub fn asks(line: &str) -> bool {
    let words = line.split_whitespace();
    let has_words = words
        .filter(|it| it.starts_with(char::is_alphabetic))
        .count()
        > 1;
    let is_open = !line.ends_with('\n') && !line.trim_end().ends_with(|c: char| c.is_ascii_digit());
    is_request(line) || (has_words && is_open)
}

/// Whether a line sounds like a complaint about the input.
pub fn complains(line: &str) -> bool {
    has_one_of!(
        line,
        "invalid error unknown unrecognised unrecognized bad wrong sorry not no \
        must cannot t please try again valid oops too negative positive range insufficient only exceeds"
    )
}

/// Whether a line refuses the input, and need not say why.
pub fn refuses(line: &str) -> bool {
    has_one_of!(
        line,
        "invalid error unknown unrecognised unrecognized illegal cannot"
    ) || regex::regex!(
        r"(?i)out of range|no such|can['’]t|not (an? )?(valid|option|allowed|recogni)"
    )
    .is_match(line)
}

/// Words that any refusal may have.
pub fn is_about_input(word: &str) -> bool {
    is_one_of!(
        word,
        "invalid error unknown unrecognised unrecognized illegal bad sorry not no such valid allowed \
        range choice option selection command entry must between enter type choose pick select give \
        try again"
    )
}

/// Whether a text has a word that denies something.
pub fn denies(text: &str) -> bool {
    has_one_of!(text, "no not non none never neither nor cannot")
        || text.contains("n't")
        || text.contains("n’t")
}

/// Words that announce a value and do not say which.
pub fn is_vague(word: &str) -> bool {
    is_one_of!(
        word,
        "result results answer value values number numbers output input here now \
        got get took take takes need needs gives back will would should so out entered read found please it's that's you're"
    )
}

/// A word without the ending that its plural would change.
pub fn singular(word: &str) -> &str {
    let endings = ["ies", "ys", "sses", "es", "s", "ss", "e", "y"].iter();
    let stems = endings.filter_map(|ending| word.strip_suffix(ending));
    // A `note` denies nothing.
    let stem = stems
        .filter(|it| *it != "not")
        .min_by_key(|stem| stem.len());
    stem.filter(|stem| stem.len() > 1).unwrap_or(word)
}

/// Words that any sentence may have.
pub fn is_filler(word: &str) -> bool {
    is_one_of!(
        word,
        "a an the is are was were be it its of in on to for and or that this your you i \
        with by as at has have there too"
    )
}
