//! Each time that a program waits for input, with the lines that it printed just before.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::{Regex, regex};

use super::transcript::Transcript;
use crate::compare::words::{asks, shape, singular};
use crate::text::as_text;

/// Stands in a form for a number or for echoed input.
pub const BLANK: char = '\u{FFFC}';
/// Stands in a form for the ending of a word that is counted.
pub const ENDING: char = '\u{FFFB}';
/// No prompt has more lines, or a longer one.
const MOST_LINES: usize = 100;
const LONGEST_LINE: usize = 1000;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let number = r"(-?[0-9]+(?:[.,][0-9]+)*)(?:(?:st|nd|rd|th)\b)?";
    Regex::new(&format!(r"{number}|\p{{L}}+")).expect("the pattern is valid")
});

/// A line that is not blank.
pub struct Line<'a> {
    pub text: &'a str,
    /// Its offset in its part of the output.
    pub start: usize,
    /// The text with its numbers and its echoed words blanked.
    pub form: String,
    pub numbers: Vec<f64>,
    pub echoes_words: bool,
    /// Whether it is the start of the last line, up to the end of a sentence or a result.
    pub is_inline: bool,
}

/// What was typed in one run.
#[derive(Default)]
pub struct Typed {
    /// Each word in lower case, with the first turn that comes after it.
    words: HashMap<String, usize>,
    /// Each number in order, with the first turn that comes after it.
    numbers: Vec<(usize, f64)>,
}

pub struct Wait<'a> {
    pub run: usize,
    pub turn: usize,
    /// From the last one back.
    pub lines: Vec<Line<'a>>,
    /// The numbers that had been typed by then.
    pub numbers: &'a [(usize, f64)],
    /// Whether reads went unseen just before it.
    pub follows_unseen: bool,
    /// Which line is the request: the last, or the one above a bare mark such as `> `.
    pub request: usize,
}

impl Wait<'_> {
    /// The form of its request, by which the waits at one read are told from those at another.
    pub fn read(&self) -> &str {
        self.lines.get(self.request).map_or("", |it| &it.form)
    }
}

fn number(found: &regex::Captures) -> Option<f64> {
    let digits = found.get(1)?.as_str().replace(',', "");
    Some(digits.parse().unwrap_or(0.0))
}

impl Typed {
    pub fn of(run: &Transcript) -> Self {
        let mut typed = Self::default();
        let call = run
            .case
            .call()
            .map(|it| format!("{} {}", it.setup, it.expression).replace(',', " "));
        let given = call.unwrap_or(run.case.arguments.join(" "));
        let pieces = (1..run.parts.len()).map(|turn| as_text(run.typed_before(turn)));
        let all = std::iter::once(given).chain(pieces);
        for (turn, text) in all.enumerate() {
            for found in TOKEN.captures_iter(&text) {
                match number(&found) {
                    Some(number) => typed.numbers.push((turn, number)),
                    None => drop(typed.words.entry(found[0].to_lowercase()).or_insert(turn)),
                }
            }
        }
        typed
    }

    fn has(&self, word: &str, turn: usize) -> bool {
        let first = self.words.get(&word.to_lowercase());
        first.is_some_and(|&first| first <= turn)
    }
}

/// The last lines that are not blank, from the last one back, each with its offset.
fn last_lines(part: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = part.split_inclusive('\n').rev();
    let placed = lines.scan(part.len(), |end, line| {
        *end -= line.len();
        Some((*end, line))
    });
    let written = placed.filter(|(_, line)| !line.trim().is_empty());
    written
        .take(MOST_LINES)
        .take_while(|(_, line)| line.len() <= LONGEST_LINE)
}

/// `result_at` is where a result is known to end within the last line of a turn of a run.
pub fn waits<'a>(
    runs: &'a [Transcript],
    typed: &'a [Typed],
    result_at: &dyn Fn(usize, usize, &str) -> Option<usize>,
) -> Vec<Wait<'a>> {
    let mut turns = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        for (turn, part) in run.parts[..run.parts.len() - 1].iter().enumerate() {
            // A read of a whole line waits again after each word of it.
            let is_read = !part.is_empty() || !run.typed_before(turn).ends_with(b" ");
            if is_read && !run.hides_reads(turn) {
                turns.push((index, turn, Vec::from_iter(last_lines(part))));
            }
        }
    }
    // A word is an echo only if the program never prints it before it has been typed.
    let (mut own_words, mut whole_asks) = (HashSet::new(), HashSet::new());
    for (run, turn, lines) in &turns {
        let words = lines.iter().flat_map(|(_, line)| TOKEN.find_iter(line));
        let words = words.filter(|it| !typed[*run].has(it.as_str(), *turn));
        own_words.extend(words.map(|it| it.as_str().to_lowercase()));
        let last = lines.first().filter(|(_, line)| asks(line));
        whole_asks.extend(last.map(|(_, line)| shape(line)));
    }
    let wait = |(run, turn, lines): (usize, usize, Vec<(usize, &'a str)>)| {
        let is_typed = |word: &str| typed[run].has(word, turn);
        let line = |start, text| Line::new(start, text, &is_typed, &own_words);
        let mut all = Vec::new();
        for (back, (start, text)) in lines.into_iter().enumerate() {
            let cut = || result_at(run, turn, text).or_else(|| start_of_ask(text, &whole_asks));
            match (back == 0).then(cut).flatten() {
                Some(at) => all.extend([
                    line(start + at, &text[at..]),
                    Line {
                        is_inline: true,
                        ..line(start, &text[..at])
                    },
                ]),
                None => all.push(line(start, text)),
            }
        }
        let numbers = &typed[run].numbers;
        Wait {
            run,
            turn,
            lines: all,
            numbers: &numbers[..numbers.partition_point(|it| it.0 <= turn)],
            follows_unseen: runs[run].hides_reads(turn.saturating_sub(1)),
            request: 0,
        }
    };
    let mut waits = Vec::from_iter(turns.into_iter().map(wait));
    let is_mark = |wait: &Wait| {
        let last = wait.lines.first();
        last.is_some_and(|it| asks(it.text) && !it.text.contains(char::is_alphanumeric))
    };
    let has_words_above = |wait: &Wait| wait.lines.get(1).is_some_and(Line::has_words);
    if waits.iter().filter(|it| is_mark(it)).all(has_words_above) {
        for wait in waits.iter_mut().filter(|it| is_mark(it)) {
            wait.request = 1;
        }
    }
    waits
}

/// Where the request starts in a line that says something else first: at a request that is also
/// printed alone, or else at the last sentence.
fn start_of_ask(line: &str, whole_asks: &HashSet<String>) -> Option<usize> {
    let breaks = regex!(r"[.,;!] +| - ");
    let glues = regex!(r"[^\p{L}\s] *(\p{L})|\p{Ll}(\p{Lu})");
    let starts = glues.captures_iter(line).take(50);
    let mut starts = starts.filter_map(|it| Some(it.get(1).or(it.get(2))?.start()));
    let glued = || starts.find(|&at| whole_asks.contains(&shape(&line[at..])));
    let sentence = || {
        let ends = breaks.find_iter(line).map(|it| it.end());
        ends.filter(|&at| line[at..].contains(char::is_alphabetic))
            .last()
    };
    let start = asks(line).then(glued)?.or_else(sentence);
    start.filter(|&at| line[..at].contains(char::is_alphanumeric) && asks(&line[at..]))
}

impl<'a> Line<'a> {
    /// Typed words in a row are one echo if any of them is not the program's own.
    fn new(
        start: usize,
        text: &'a str,
        is_typed: &dyn Fn(&str) -> bool,
        own_words: &HashSet<String>,
    ) -> Self {
        let mut line = Self {
            text,
            start,
            form: String::new(),
            numbers: Vec::new(),
            echoes_words: false,
            is_inline: false,
        };
        let (text, mut done) = (text.trim(), 0);
        let tokens = Vec::from_iter(TOKEN.captures_iter(text));
        let is_typed_word = |it: &regex::Captures| it.get(1).is_none() && is_typed(&it[0]);
        for group in tokens.chunk_by(|a, b| is_typed_word(a) && is_typed_word(b)) {
            let is_echo = |it: &regex::Captures| {
                is_typed_word(it) && !own_words.contains(&it[0].to_lowercase())
            };
            let (number, is_echo) = (number(&group[0]), group.iter().any(is_echo));
            if is_echo || number.is_some() {
                line.form += &text[done..group[0].get_match().start()];
                line.form.push(BLANK);
                done = group[group.len() - 1].get_match().end();
            }
            line.numbers.extend(number);
            line.echoes_words |= is_echo;
        }
        line.form += &text[done..];
        line.form = Vec::from_iter(line.form.split_whitespace()).join(" ");
        // `1 number` and `3 numbers` are one form.
        let counted = regex!(r"\x{FFFC} (\p{L}+)");
        let stem = |it: &regex::Captures| format!("{BLANK} {}{ENDING}", singular(&it[1]));
        line.form = counted.replace_all(&line.form, stem).into_owned();
        line
    }

    pub fn has_words(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }
}
