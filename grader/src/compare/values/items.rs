//! Cuts a line of output into numbers, words and symbols.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::compare::meanings::{Meaning, meanings};
use crate::compare::words::{is_filler, singular};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// With its sign, and any currency between the two.
    Number,
    Word,
    /// Such as an operator, a currency or a bar of a chart.
    Symbols,
    /// A whole line that has no digit, and no letter but `O` and `X`, with its indentation.
    Drawing,
}

#[derive(Clone, Debug)]
pub struct Item<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it is in its line.
    pub bytes: Range<usize>,
}

impl Item<'_> {
    /// One spelling for its capitals, plural and possessive. `isn't` is `not`, and a single letter is kept.
    pub fn stem(&self) -> String {
        let lower = self.text.to_lowercase();
        match &*lower {
            _ if self.kind != Kind::Word => self.text.to_owned(),
            _ if self.is_letter() && self.text != "a" => self.text.to_owned(),
            "is" | "are" | "was" | "were" => "is".to_owned(),
            "an" => "a".to_owned(),
            "st" | "nd" | "rd" | "th" => "th".to_owned(),
            "cannot" | "never" | "non" => "not".to_owned(),
            _ if lower.ends_with("n't") || lower.ends_with("n’t") => "not".to_owned(),
            _ => singular(lower.strip_suffix("'s").unwrap_or(&lower)).to_owned(),
        }
    }

    /// Such as the grades `A` and `B+`.
    pub fn is_letter(&self) -> bool {
        self.kind == Kind::Word && self.text.matches(char::is_alphabetic).count() == 1
    }

    /// A number without its currency and its commas.
    pub fn digits(&self) -> String {
        let is_kept = |c: &char| c.is_ascii_alphanumeric() || "-+.".contains(*c);
        self.text
            .replace('−', "-")
            .chars()
            .filter(is_kept)
            .collect()
    }

    /// One spelling for `1,000.50` and `01000.5`, exact however many digits there are.
    pub fn value(&self) -> String {
        let digits = self.digits();
        if digits.contains(['e', 'E']) {
            return digits
                .parse()
                .map_or(digits.clone(), |it: f64| it.to_string());
        }
        let bare = digits.trim_start_matches(['-', '+']);
        let (whole, fraction) = bare.split_once('.').unwrap_or((bare, ""));
        let (whole, fraction) = (
            whole.trim_start_matches('0'),
            fraction.trim_end_matches('0'),
        );
        let is_negative = digits.starts_with('-') && whole.len() + fraction.len() > 0;
        let sign = if is_negative { "-" } else { "" };
        let value = format!("{sign}{whole:0>1}.{fraction}");
        value.trim_end_matches('.').to_owned()
    }
}

/// With `groups`, `1,234` is one number. Punctuation that only sets things off is left out.
pub fn items(line: &str, groups: bool) -> Vec<Item<'_>> {
    static ITEM: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        ["", r"[0-9]{1,3}(?:,[0-9]{3})+(?-u:\b)|"].map(|grouped| {
            let number =
                format!(r"(?:(?:{grouped}[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?");
            let word = r"\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)?[+#]*-?";
            let symbol = r#"[<>!=]=|[^\s\p{L}\p{N}.,:;!?'’"“”()\[\]{}]"#;
            let pattern = format!(r"(?:[-−+]\p{{Sc}}?)?{number}|{word}|{symbol}");
            Regex::new(&pattern).expect("the pattern is valid")
        })
    });
    let item = |kind, bytes: Range<usize>| Item {
        kind,
        text: &line[bytes.clone()],
        bytes,
    };
    let is_mark = |c: char| !c.is_alphanumeric() || "OoXx".contains(c);
    if line.chars().all(is_mark) && !matches!(line.trim(), "O" | "X" | "o" | "x") {
        let drawing = item(Kind::Drawing, 0..line.trim_end().len());
        return Vec::from_iter((!drawing.text.is_empty()).then_some(drawing));
    }
    let mut all: Vec<Item> = Vec::new();
    for found in ITEM[usize::from(groups)].find_iter(line) {
        let (text, mut bytes) = (found.as_str(), found.range());
        let (before, after) = (&line[..bytes.start], &line[bytes.end..]);
        if text.starts_with(char::is_alphabetic) {
            // A dash between two words is a hyphen, and `#` or `+` is part of a short word only.
            let letters = text.trim_end_matches(['-', '+', '#']);
            if after.starts_with(char::is_alphanumeric) || letters.chars().count() > 1 {
                bytes.end = bytes.start + letters.len();
            }
            let marks = bytes.end..found.end();
            let name = letters.strip_suffix("'s").or(letters.strip_suffix("’s"));
            if let Some(name) =
                name.filter(|it| it.starts_with(char::is_uppercase) && !is_filler(it))
            {
                bytes.end = bytes.start + name.len();
            }
            all.push(item(Kind::Word, bytes));
            all.extend((marks.len() > 1).then(|| item(Kind::Symbols, marks)));
        } else if text.ends_with(|c: char| c.is_ascii_digit()) {
            // A dash or a dot that touches what comes before is no part of the number.
            let touches = before.ends_with(|c: char| c.is_alphanumeric() || "-.)".contains(c));
            let follows_minus = (before.strip_suffix('-'))
                .is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
            if touches && !follows_minus && text.starts_with(['-', '+', '.']) {
                bytes.start += 1;
                let is_operator =
                    !text.starts_with('.') && before.ends_with(|c: char| c.is_ascii_digit());
                all.extend(is_operator.then(|| item(Kind::Symbols, bytes.start - 1..bytes.start)));
            }
            all.push(item(Kind::Number, bytes));
        } else {
            match all.last_mut() {
                Some(last)
                    if last.bytes.end == bytes.start
                        && last.kind == Kind::Symbols
                        && last.text.ends_with(text) =>
                {
                    *last = item(Kind::Symbols, last.bytes.start..bytes.end);
                }
                _ => all.push(item(Kind::Symbols, bytes)),
            }
        }
    }
    // A lone dash is an operator only between two numbers.
    let is_number = |at: usize| all.get(at).is_some_and(|it| it.kind == Kind::Number);
    let is_kept =
        |at: usize| all[at].text != "-" || (is_number(at.wrapping_sub(1)) && is_number(at + 1));
    let kept = Vec::from_iter((0..all.len()).filter(|&at| is_kept(at)));
    kept.into_iter().map(|at| all[at].clone()).collect()
}

/// One spelling for `remove`, `removed` and `removing`.
pub fn root(item: &Item) -> String {
    let stem = item.stem();
    let root = stem.strip_suffix("ed").or(stem.strip_suffix("ing"));
    root.filter(|it| it.len() > 2).unwrap_or(&stem).to_owned()
}

pub fn meanings_of(item: &Item) -> impl Iterator<Item = Meaning> + use<> {
    meanings(name_of(item)).iter().copied()
}

/// That of a number is its currency, which may stand after its sign.
pub fn name_of<'a>(item: &Item<'a>) -> &'a str {
    match item.kind {
        Kind::Number => item
            .text
            .trim_matches(|c: char| c.is_ascii() && c != '$' || c == '−'),
        _ => item.text,
    }
}
