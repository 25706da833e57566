//! Reads typed input into parts, by one of the ways that first courses lay it out.
//!
//! A layout is a pattern:
//!
//! | | |
//! |---|---|
//! | `w` | A word or a number |
//! | `n`, `m` | A count |
//! | `N(…)`, `M(…)` | So many of these |
//! | `L(…)`, `E(…)` | These until the line ends, or until the input ends |
//! | `S(…)s` | These until the last word, which marks the end |
//! | `c` | A command, and the words up to the next such one |

use regex::regex;

use super::literals::Literals;
use super::tree::{FieldKind, List, Part, Slot};

/// Stands for a place of its own for each word.
pub const FIXED: &str = "";

/// A word, and what follows it.
pub struct Word<'t> {
    pub text: &'t str,
    pub gap: &'t str,
}

/// What comes before the first word, and the words. With `at_marks`, `12:30` is two words.
pub fn split(text: &str, at_marks: bool) -> (&str, Vec<Word<'_>>) {
    let finder = match at_marks {
        // An address or a date has no fractions.
        true if regex!(r"\d\.\d+\.\d").is_match(text) => regex!(r"\w+"),
        true => regex!(r"(?:\B-)?\d+(?:\.\d+)?\b|\w+|\B[-+*/%<>=]\B"),
        false => regex!(r"\S+"),
    };
    let found = Vec::from_iter(finder.find_iter(text));
    let start = |at: usize| found.get(at).map_or(text.len(), |it| it.start());
    let words = found.iter().enumerate().map(|(at, it)| Word {
        text: it.as_str(),
        gap: &text[it.end()..start(at + 1)],
    });
    (&text[..start(0)], words.collect())
}

/// Whether the marks in these texts are part of a form, as in a time, and are not free text.
pub fn has_fixed_marks(texts: &[&str]) -> bool {
    let marks = |text: &&str| {
        let (lead, words) = split(text, true);
        let gaps = words.iter().map(|it| it.gap).chain([lead]);
        let marks = gaps.flat_map(str::chars).filter(|it| !it.is_whitespace());
        std::collections::BTreeSet::from_iter(marks)
    };
    let all = Vec::from_iter(texts.iter().map(marks).filter(|it| !it.is_empty()));
    let is_among_numbers = texts.iter().all(|it| !it.contains(char::is_alphabetic));
    let is_shared = all.len() == texts.len() && all.len() > 1;
    // The empty squares of a board.
    let has_squares = texts.iter().any(|it| it.contains(".."));
    !has_squares
        && !all.is_empty()
        && all.iter().all(|it| *it == all[0])
        && (is_among_numbers || is_shared)
}

/// The patterns in which something repeats, the likeliest first.
pub fn patterns(reads_to_the_end: bool) -> Vec<String> {
    let mut all = Vec::new();
    let to_the_end = [
        "E(w)", "E(ww)", "E(www)", "E(c)", "E(L(w))", "wE(w)", "wE(L(w))",
    ];
    all.extend(
        to_the_end
            .iter()
            .filter(|_| reads_to_the_end)
            .map(|&it| it.to_owned()),
    );
    all.extend(["nmN(M(w))", "nmM(N(w))", "nN(N(w))", "nmN(w)M(w)"].map(str::to_owned));
    for tail in ["", "w", "ww", "N(w)", "mM(w)", "mM(ww)", "mM(c)"] {
        for head in ["n", "wn", "nw", "nww", "wwn"] {
            for item in ["w", "ww", "www", "wwww", "mM(w)", "c", "L(w)"] {
                all.push(format!("{head}N({item}){tail}"));
            }
        }
    }
    for head in ["", "w", "ww"] {
        all.extend(["c", "w", "ww", "L(w)"].map(|item| format!("{head}S({item})s")));
    }
    let by_lines = [
        "L(w)",
        "wL(ww)",
        "L(w)w",
        "wL(w)",
        "L(w)L(w)",
        "L(w)L(w)L(w)",
    ];
    all.extend(by_lines.into_iter().chain(to_the_end).map(str::to_owned));
    all
}

/// `None` if the text does not fit the pattern.
pub fn read(pattern: &str, text: &str, at_marks: bool, model: &Literals) -> Option<Vec<Part>> {
    let (lead, words) = split(text, at_marks);
    let mut parts = vec![Part::fixed(lead)];
    if pattern == FIXED {
        for (at, word) in words.iter().enumerate() {
            let slot = format!("word {at} of {}", words.len());
            parts.push(Part::field(slot, word.text, FieldKind::Word));
            parts.push(Part::fixed(word.gap));
        }
        return Some(parts);
    }
    let mut reader = Reader {
        pattern,
        words: &words,
        next: 0,
        counts: [(Slot::default(), 0), (Slot::default(), 0)],
        commands: commands(&words, model),
    };
    parts.extend(reader.sequence(0)?);
    (reader.next == words.len()).then_some(parts)
}

/// The words that the model has. Where a command shares a line with its operands, also any word that
/// starts a line, since the model may leave one to an `else`.
fn commands(words: &[Word], model: &Literals) -> Vec<bool> {
    let starts_line = |at: usize| at == 0 || words[at - 1].gap.contains('\n');
    let is_named = |at: usize| model.has_word(words[at].text);
    let is_by_lines =
        (1..words.len()).any(|at| starts_line(at - 1) && is_named(at - 1) && !starts_line(at));
    let is_unnamed = |at: usize| {
        is_by_lines && starts_line(at) && words[at].text.chars().all(char::is_alphabetic)
    };
    Vec::from_iter((0..words.len()).map(|at| is_named(at) || is_unnamed(at)))
}

struct Reader<'a> {
    pattern: &'a str,
    words: &'a [Word<'a>],
    next: usize,
    /// The latest `n` and `m`.
    counts: [(Slot, usize); 2],
    /// For each word, whether it is one.
    commands: Vec<bool>,
}

impl Reader<'_> {
    /// From this offset of the pattern up to its end, or to the bracket that closes there.
    fn sequence(&mut self, mut at: usize) -> Option<Vec<Part>> {
        let mut parts = Vec::new();
        while let Some(&letter) = self.pattern.as_bytes().get(at).filter(|it| **it != b')') {
            let slot = Slot::from(at.to_string());
            if letter.is_ascii_uppercase() {
                parts.push(Part::List(self.list(letter, slot, at + 2)?));
                at = self.after_bracket(at + 1);
                continue;
            }
            let word = self.words.get(self.next)?;
            self.next += 1;
            parts.push(match letter {
                b'n' | b'm' => {
                    let length = word.text.parse().ok()?;
                    self.counts[usize::from(letter == b'm')] = (slot.clone(), length);
                    Part::Count(slot, length)
                }
                b's' => Part::fixed(word.text),
                b'c' if !self.commands[self.next - 1] => return None,
                b'c' => Part::field(slot, word.text, FieldKind::Command),
                _ => Part::field(slot, word.text, FieldKind::Word),
            });
            parts.push(Part::fixed(word.gap));
            let operands = self.commands[self.next..].iter();
            let operands = operands.take_while(|it| letter == b'c' && !**it).count();
            let operands = self.words[self.next..][..operands].iter();
            for (place, operand) in operands.enumerate() {
                let slot = format!("{} {place}", word.text);
                parts.push(Part::field(slot, operand.text, FieldKind::Word));
                parts.push(Part::fixed(operand.gap));
                self.next += 1;
            }
            at += 1;
        }
        Some(parts)
    }

    fn after_bracket(&self, opening: usize) -> usize {
        let mut depth = 0;
        let closing = self.pattern[opening..].find(|letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth == 0
        });
        opening + closing.unwrap_or_default() + 1
    }

    fn list(&mut self, until: u8, slot: Slot, body: usize) -> Option<List> {
        let count = b"NM".iter().position(|it| *it == until);
        let count = count.map(|which| self.counts[which].clone());
        let (mut items, mut gaps) = (Vec::new(), Vec::new());
        while match (&count, until) {
            (Some((_, length)), _) => items.len() < *length,
            (_, b'S') => self.next + 1 < self.words.len(),
            (_, b'L') if gaps.last().is_some_and(|it: &String| it.contains('\n')) => false,
            _ => self.next < self.words.len(),
        } {
            let before = self.next;
            let mut item = self.sequence(body).filter(|_| self.next > before)?;
            gaps.push(match item.last_mut()? {
                Part::Fixed(gap) | Part::List(List { closer: gap, .. }) => std::mem::take(gap),
                _ => String::new(),
            });
            items.push(item);
        }
        let closer = gaps.pop().unwrap_or_default();
        let has_lines = self
            .words
            .iter()
            .rev()
            .skip(1)
            .any(|it| it.gap.contains('\n'));
        let is_mid_line = !closer.contains('\n') && self.next < self.words.len();
        // A number that only happens to count a part of its line is no count.
        if count.is_some() && !items.is_empty() && has_lines && is_mid_line {
            return None;
        }
        let is_one_word = self.pattern[body..].starts_with("w)");
        let is_own_line = until == b'S' && closer.contains('\n');
        let usual = if is_one_word && !is_own_line || until == b'L' {
            " "
        } else {
            "\n"
        };
        // A model that reads to the end may only be taking one word, a character at a time.
        let is_elastic = until != b'L' && (until != b'E' || items.len() > 1);
        Some(List {
            slot,
            items,
            separator: gaps.into_iter().next().unwrap_or(usual.to_owned()),
            closer,
            count: count.map(|(slot, _)| slot),
            is_elastic,
            ..List::default()
        })
    }
}
