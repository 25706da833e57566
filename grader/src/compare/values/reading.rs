//! An output as lines of items, each of which is a value, a choice or a label.

use std::collections::BTreeSet;

use super::input::Input;
use super::items::{Item, Kind, items};
use crate::compare::words::{is_filler, singular};
use crate::language::{Program, fixed_pieces, unescaped};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It is computed or echoed, and must be the same.
    Value,
    /// Fixed text that is printed only for some inputs, such as `yes`.
    Choice,
    Label,
}

#[derive(Clone)]
pub struct Line<'a> {
    pub text: &'a str,
    pub items: Vec<(Item<'a>, Role)>,
    /// Whether it is a line of the model's that has no value, and is printed for some inputs only.
    pub is_message: bool,
}

impl<'a> Line<'a> {
    pub fn with(&self, role: Role) -> impl DoubleEndedIterator<Item = &Item<'a>> + Clone {
        self.items
            .iter()
            .filter(move |it| it.1 == role)
            .map(|it| &it.0)
    }

    /// The stems of its words, other than values and small words.
    pub fn words(&self) -> BTreeSet<String> {
        let is_word = |it: &&(Item, Role)| {
            it.0.kind == Kind::Word && it.1 != Role::Value && !is_filler(it.0.text)
        };
        self.items
            .iter()
            .filter(is_word)
            .map(|it| it.0.stem())
            .collect()
    }

    /// Whether this item and the next are numbers with only spaces or commas between them.
    pub fn lists(&self, at: usize) -> bool {
        let is_number = |it: &(Item, Role)| it.0.kind == Kind::Number && it.1 == Role::Value;
        self.items
            .get(at..)
            .and_then(|it| it.get(..2))
            .is_some_and(|pair| {
                let between = &self.text[pair[0].0.bytes.end..pair[1].0.bytes.start];
                pair.iter().all(is_number) && between.trim_matches([' ', ',', '\t']).is_empty()
            })
    }

    /// With `_` for each value or text, and single spaces. A long list of values is cut short.
    pub fn blanked(&self) -> String {
        let (mut text, mut done, mut repeats) = (String::new(), 0, 0);
        let mut follows_word = false;
        for item in self.with(Role::Value) {
            let between = &self.text[done..item.bytes.start];
            let is_word = item.kind == Kind::Word;
            if std::mem::replace(&mut follows_word, is_word) && is_word && between == " " {
                done = item.bytes.end;
                continue;
            }
            let goes_on = done > 0 && !between.contains(char::is_alphanumeric);
            repeats = if goes_on { repeats + 1 } else { 0 };
            match repeats {
                0..4 => text += &format!("{between}_"),
                4 => text += " ...",
                _ => {}
            }
            done = item.bytes.end;
        }
        text += &self.text[done..];
        Vec::from_iter(text.split_whitespace()).join(" ")
    }
}

/// The stems of the words in a program's literals. A number there is listed with each of its
/// neighbours, as `of 10`.
pub fn literals_of(program: &Program) -> BTreeSet<String> {
    // A language has these words of its own.
    let mut all = BTreeSet::from(["true", "false"].map(|it| singular(it).to_owned()));
    for literal in program.literals() {
        let text = unescaped(literal);
        let words = text.lines().flat_map(|line| items(line, true));
        all.extend(words.filter(|it| it.kind == Kind::Word).map(|it| it.stem()));
        for piece in fixed_pieces(literal) {
            for items in piece.lines().map(|line| items(line, true)) {
                let words = items.iter().filter(|it| it.kind == Kind::Word);
                all.extend(words.map(Item::stem));
                all.extend((0..items.len()).flat_map(|at| phrases_at(&items, at)));
            }
        }
    }
    all
}

/// A number with the item before it, and with the one after it.
pub fn phrases_at(items: &[Item], at: usize) -> Vec<String> {
    let pairs = [at.wrapping_sub(1), at].into_iter();
    let pairs = pairs.filter(|_| items[at].kind == Kind::Number);
    let phrase = |at: usize| {
        Some(format!(
            "{} {}",
            items.get(at)?.stem(),
            items.get(at + 1)?.stem()
        ))
    };
    pairs.filter_map(phrase).collect()
}

/// A line in which every number and every typed word is a value.
pub fn blanked(line: &str, input: &Input) -> String {
    let role = |item: &Item| {
        let is_echo = input.has_word(item) && !is_filler(item.text);
        match item.kind == Kind::Number || is_echo {
            true => Role::Value,
            false => Role::Label,
        }
    };
    let items = items(line, true)
        .into_iter()
        .map(|it| (it.clone(), role(&it)));
    Line {
        text: line,
        items: items.collect(),
        is_message: false,
    }
    .blanked()
}

/// Whether it is the letter `A`, and does not start a sentence.
pub fn is_grade(line: &Line, item: &Item) -> bool {
    let starts_sentence =
        item.bytes.start == 0 && line.items.get(1).is_some_and(|it| !is_filler(it.0.text));
    item.text == "A" && !starts_sentence
}
