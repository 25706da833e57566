//! Reads a call, in any language, into parts: its literals are values, and its brackets are lists.

use std::sync::LazyLock;

use regex::regex;

use super::layout::{has_fixed_marks, split};
use super::tree::{FieldKind, List, Part, lists, walk_mut};
use crate::language::{Language, Lexicon, TokenKind};

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    Lexicon::read(
        r#"quotes = [['"', "line"], ["'", "line"]]
           number = '^\d\w*(\.\d\w*)?'"#,
    )
});
const DEEPEST: usize = 8;

/// `name` sets the slots apart from those of other functions.
pub fn read(code: &str, name: &str, language: &Language) -> Vec<Part> {
    let tokens = LEXICON.tokens(code).map(|it| (it.kind, it.start, it.text));
    let mut reader = Reader {
        code,
        tokens: tokens.collect(),
        next: 0,
        done: 0,
        is_scripted: language.scripted,
    };
    let mut parts = Vec::new();
    for place in 0.. {
        parts.extend(reader.item(&format!("{name} {place}"), 0));
        match reader.take() {
            Some(text) => parts.push(Part::fixed(text)),
            None => break,
        }
    }
    parts.push(Part::fixed(&code[reader.done..]));
    parts
}

/// For a language whose arrays do not know their length: the size in a declaration, and the first
/// argument that equals a list's length, become that list's count.
pub fn link_lengths(parts: &mut [Part]) {
    let mut lengths = Vec::from_iter(
        lists(parts)
            .iter()
            .map(|it| (it.slot.clone(), it.items.len())),
    );
    lengths.dedup_by(|a, b| a.0 == b.0);
    for (list, length) in lengths {
        let (mut has_size, mut has_argument) = (false, false);
        for part in parts.iter_mut() {
            let is_taken = match part {
                Part::Field(field) if field.text == length.to_string() => &mut has_argument,
                Part::Fixed(text) if *text == length.to_string() => &mut has_size,
                _ => continue,
            };
            if !std::mem::replace(is_taken, true) {
                *part = Part::Count(list.clone(), length);
            }
        }
        walk_mut(parts, &mut |part| match part {
            Part::List(it) if it.slot == list && has_argument => {
                it.is_elastic |= it.count.replace(list.clone()).is_none();
            }
            // The function must then know the length by itself.
            Part::List(it) if it.slot == list && has_size => it.count = Some(list.clone()),
            _ => {}
        });
    }
}

struct Reader<'a> {
    code: &'a str,
    tokens: Vec<(TokenKind, usize, &'a str)>,
    next: usize,
    /// The offset up to which the code is in the parts.
    done: usize,
    is_scripted: bool,
}

impl<'a> Reader<'a> {
    /// The next token, with the space before it.
    fn take(&mut self) -> Option<&'a str> {
        let (_, start, text) = *self.tokens.get(self.next)?;
        self.next += 1;
        let from = std::mem::replace(&mut self.done, start + text.len());
        Some(&self.code[from..self.done])
    }

    /// Up to a comma, a semicolon or a closing bracket.
    fn item(&mut self, slot: &str, depth: usize) -> Vec<Part> {
        let (mut parts, mut values) = (Vec::new(), 0);
        while let Some(&(kind, start, text)) = self.tokens.get(self.next)
            && !matches!(text, "," | ";" | ")" | "]" | "}")
        {
            let before = self.next.checked_sub(1).map(|at| self.tokens[at]);
            let follows_value = before.is_some_and(|(kind, _, text)| {
                kind != TokenKind::Mark && text != "in" || matches!(text, ")" | "]")
            });
            parts.push(Part::fixed(&self.code[self.done..start]));
            self.done = start;
            self.take();
            let is_number = |it: &&(TokenKind, usize, &str)| it.0 == TokenKind::Number;
            let is_sign = text == "-" && !follows_value;
            if is_sign && self.tokens.get(self.next).filter(is_number).is_some() {
                self.take();
            }
            let (text, slot) = (&self.code[start..self.done], format!("{slot}.{values}"));
            let number = regex!(r"^(-?\d+(?:\.\d+)?)([fFlLdD]?)$").captures(text);
            match (text, number) {
                (_, Some(number)) => parts.extend([
                    Part::field(slot + " number", &number[1], FieldKind::Word),
                    Part::fixed(&number[2]),
                ]),
                ("true" | "false" | "True" | "False", _) => {
                    parts.push(Part::field(slot + " truth", text, FieldKind::Word));
                }
                ("(" | "[" | "{", _) if depth < DEEPEST => {
                    let before = before.map_or("", |it| it.2);
                    parts.extend(self.bracketed(text, (before, follows_value), &slot, depth));
                }
                _ if kind == TokenKind::Quoted => parts.extend(self.quoted(text, &slot)),
                _ => {
                    parts.push(Part::fixed(text));
                    continue;
                }
            }
            values += 1;
        }
        parts
    }

    fn quoted(&self, text: &str, slot: &str) -> Vec<Part> {
        let (quote, body) = (&text[..1], &text[1..text.len() - 1]);
        let mut parts = vec![Part::fixed(quote)];
        if body.contains('\\') {
            parts.push(Part::fixed(body));
        } else if quote == "'" && !self.is_scripted {
            parts.push(Part::field(
                format!("{slot} text"),
                body,
                FieldKind::Character,
            ));
        } else if body.contains(char::is_numeric) && has_fixed_marks(&[body]) {
            let (lead, words) = split(body, true);
            parts.push(Part::fixed(lead));
            for (place, word) in words.iter().enumerate() {
                parts.push(Part::field(
                    format!("{slot} {place}"),
                    word.text,
                    FieldKind::Word,
                ));
                parts.push(Part::fixed(word.gap));
            }
        } else {
            parts.push(Part::field(format!("{slot} text"), body, FieldKind::Text));
        }
        parts.push(Part::fixed(quote));
        parts
    }

    /// A list if its items are alike. Otherwise each has a slot of its own, as arguments do.
    fn bracketed(
        &mut self,
        opener: &str,
        (before, follows_value): (&str, bool),
        slot: &str,
        depth: usize,
    ) -> Vec<Part> {
        let start = (self.next, self.done);
        let mut parts = vec![Part::fixed(opener)];
        let is_in_list = slot.contains(" item");
        let is_collection = matches!(before, "of" | "asList");
        let may_be_list = match opener {
            "(" => is_collection || self.is_scripted && !follows_value && !is_in_list,
            "[" => !follows_value,
            _ => !follows_value || matches!(before, "]" | ")"),
        };
        if may_be_list && let Some(mut list) = self.list(opener, slot, depth) {
            let declares_many = regex!(r"\[|vector|set|map|list").is_match(&self.code[..start.1]);
            list.is_tuple = opener == "(" && !is_collection;
            list.is_set = opener == "{" && self.is_scripted;
            list.is_elastic = !is_in_list
                && !list.is_tuple
                && (opener != "{" || self.is_scripted || declares_many);
            parts.push(Part::List(list));
            parts.extend(self.take().map(|it| Part::fixed(it.trim_start())));
            return parts;
        }
        (self.next, self.done) = start;
        for place in 0.. {
            for part in self.item(&format!("{slot} {place}"), depth + 1) {
                parts.push(match part {
                    // An index, or the size of an array.
                    Part::Field(field) if opener == "[" => Part::Fixed(field.text),
                    other => other,
                });
            }
            let mark = self.take().unwrap_or_default();
            parts.push(Part::fixed(mark));
            if !mark.ends_with([',', ';']) {
                break;
            }
        }
        parts
    }

    /// Reads up to the closing bracket.
    fn list(&mut self, opener: &str, slot: &str, depth: usize) -> Option<List> {
        let (mut items, mut commas) = (Vec::new(), 0);
        loop {
            self.done = self.tokens.get(self.next)?.1;
            let item = self.item(&format!("{slot} item"), depth + 1);
            items.extend((!item.is_empty()).then_some(item));
            match self.tokens.get(self.next)?.2 {
                "," => self.take(),
                ";" => return None,
                _ => break,
            };
            commas += 1;
        }
        let outline = |item: &[Part]| {
            let slot = |part: &Part| match part {
                Part::Field(field) => Some(field.slot.clone()),
                Part::List(list) => Some(list.slot.clone()),
                _ => None,
            };
            Vec::from_iter(item.iter().filter_map(slot))
        };
        let are_alike = items.iter().all(|it| outline(it) == outline(&items[0]));
        let is_grouping = opener == "(" && self.is_scripted && commas == 0 && !items.is_empty();
        let is_comprehension = |it: &Part| matches!(it, Part::Fixed(word) if word == "for");
        if is_grouping
            || opener != "[" && !are_alike
            || items.iter().flatten().any(is_comprehension)
        {
            return None;
        }
        let mut list = List {
            slot: slot.into(),
            items,
            separator: ", ".to_owned(),
            ..List::default()
        };
        keep_rectangular(&mut list);
        Some(list)
    }
}

/// Rows of one length keep one length, and a square stays one.
fn keep_rectangular(list: &mut List) {
    let widths = Vec::from_iter(
        list.items
            .iter()
            .filter_map(|it| Some(lists(it).first()?.items.len())),
    );
    if widths.len() < list.items.len().max(1) || widths.iter().any(|it| *it != widths[0]) {
        return;
    }
    let is_square = widths[0] == widths.len() && widths[0] > 2;
    list.count = is_square.then(|| list.slot.clone());
    for part in list.items.iter_mut().flatten() {
        if let Part::List(row) = part {
            row.count = list.count.clone().or(Some(row.slot.clone()));
            row.is_elastic = is_square;
        }
    }
}
