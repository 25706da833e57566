//! What the examples have in one slot: how another value would be unlike them, and which to try.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use regex::regex;

use super::doubt::DoubtKind;
use super::literals::Literals;
use super::span::Span;
use super::tree::{Field, FieldKind};

/// A number as people write it. A long string of digits is a word.
pub fn number(word: &str) -> Option<f64> {
    let is_plain = word.len() <= 11
        && word
            .bytes()
            .all(|it| matches!(it, b'0'..=b'9' | b'-' | b'.'));
    word.parse().ok().filter(|_| is_plain)
}

#[derive(Clone, Default)]
pub struct Values {
    pub seen: Vec<String>,
    /// With repeats.
    count: usize,
    characters: BTreeSet<char>,
    character_count: usize,
    /// `None` unless all are numbers.
    pub numbers: Option<Numbers>,
    /// Whether the model reads a fraction here, although the examples are whole.
    pub takes_fractions: bool,
    pub span: Span,
    length: Span,
    /// By the class of character.
    letters: BTreeMap<&'static str, Span>,
    /// Each two kinds of character that follow one another, and each three characters.
    neighbours: BTreeSet<Vec<char>>,
    /// The punctuation of each value.
    marks: BTreeSet<String>,
}

#[derive(Clone, Copy)]
pub struct Numbers {
    pub low: f64,
    pub high: f64,
    decimals: usize,
    /// To which they are padded with zeros.
    width: usize,
    /// Whether it is part of a time or a date, which has a largest value.
    is_in_form: bool,
    /// Whether some have no decimal point.
    has_whole: bool,
}

impl Numbers {
    fn of(seen: &[String], is_in_form: bool) -> Option<Self> {
        let all = seen
            .iter()
            .map(|it| number(it))
            .collect::<Option<Vec<_>>>()?;
        let is_padded = seen.iter().any(|it| regex!(r"^0\d").is_match(it))
            || is_in_form && seen.iter().all(|it| it.len() == 2);
        let is_binary = seen.iter().all(|it| it.chars().all(|it| "01".contains(it)))
            && seen
                .iter()
                .any(|it| it.len() > 2 && it.matches('1').count() > 1);
        let decimals = |it: &String| it.split_once('.').map_or(0, |it| it.1.len());
        let is_one_width = seen.iter().all(|it| it.len() == seen[0].len());
        (!is_binary && (!is_padded || is_one_width)).then(|| Self {
            is_in_form,
            low: all.iter().copied().fold(f64::MAX, f64::min),
            high: all.iter().copied().fold(f64::MIN, f64::max),
            decimals: seen.iter().map(decimals).max().unwrap_or(0),
            width: if is_padded { seen[0].len() } else { 0 },
            has_whole: seen.iter().any(|it| !it.contains('.')),
        })
    }

    pub fn written(self, value: f64) -> String {
        let (decimals, width) = (self.decimals, self.width);
        let scale = 10_f64.powi(decimals as i32);
        let value = (value * scale).round() / scale + 0.0;
        match decimals == 0 || self.has_whole {
            true => format!("{value:0width$}"),
            false => format!("{value:0width$.decimals$}"),
        }
    }

    /// Halves at the finest, which every language holds exactly.
    fn any_up_to(self, high: f64, random: &mut Rng) -> f64 {
        let low = if self.low < 0.0 { self.low } else { 1.0 };
        let value = low + (high.max(3.0) - low) * random.f64().powi(random.i32(1..4));
        (value * 2.0).round() / 2.0
    }
}

fn class_of(character: char) -> Option<&'static str> {
    let classes = [
        "abcdefghijklmnopqrstuvwxyz",
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "1023456789",
    ];
    classes.into_iter().find(|it| it.contains(character))
}

/// With the text's two ends as characters. Unless `exactly`, letters and digits stand for their class.
fn neighbours(text: &str, exactly: bool) -> Vec<Vec<char>> {
    let kind = |it| {
        class_of(it)
            .filter(|_| !exactly)
            .and_then(|it| it.chars().next())
            .unwrap_or(it)
    };
    let all = Vec::from_iter(format!("\n{text}\n").chars().map(kind));
    all.windows(2 + usize::from(exactly))
        .map(<[char]>::to_vec)
        .collect()
}

fn marks(text: &str) -> String {
    text.matches(|it: char| it.is_ascii_punctuation()).collect()
}

/// The words that can stand wherever this one does.
fn set_of(word: &str) -> Option<Vec<&'static str>> {
    let sets = [
        "true false",
        "True False",
        "January February March April May June July August September October November December",
        "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    ];
    let mut sets = sets.into_iter().map(|it| Vec::from_iter(it.split(' ')));
    sets.find(|it| it.contains(&word))
}

impl Values {
    pub fn learn(&mut self, text: &str, is_in_form: bool) {
        self.count += 1;
        self.character_count += text.len();
        self.characters.extend(text.chars());
        number(text).into_iter().for_each(|it| self.span.learn(it));
        self.length.learn(text.chars().count() as f64);
        for (class, letter) in text
            .chars()
            .filter_map(|it| Some((class_of(it)?, it as u8)))
        {
            self.letters.entry(class).or_default().learn(letter.into());
        }
        self.marks.insert(marks(text));
        self.neighbours.extend(
            [false, true]
                .into_iter()
                .flat_map(|it| neighbours(text, it)),
        );
        for text in set_of(text).unwrap_or_default().into_iter().chain([text]) {
            if !self.has(text) {
                self.seen.push(text.to_owned());
                self.numbers = Numbers::of(&self.seen, is_in_form);
            }
        }
    }

    fn has(&self, text: &str) -> bool {
        self.seen.iter().any(|it| it == text)
    }

    /// Whether the words come from a small set, as months and operators do.
    pub fn is_closed(&self, model: &Literals) -> bool {
        let is_known = |it: &String| model.has_word(it) || !it.contains(char::is_alphanumeric);
        // The last one may be left to an `else`.
        let named = self
            .seen
            .iter()
            .filter(|it| it.len() > 2 && model.has_word(it))
            .count();
        let is_named = named > 0 && named + 1 == self.seen.len() && self.count > 2;
        self.seen.iter().all(|it| set_of(it).is_some())
            || is_named
            || self
                .seen
                .iter()
                .all(|it| it.len() < 12 && !it.is_empty() && is_known(it))
            || self.count > 2 && 3 * self.seen.len() <= 2 * self.count
    }

    /// Whether the characters come from a small set, as the digits of a binary number do.
    fn has_closed_alphabet(&self, model: &Literals) -> bool {
        // The last one may be left to an `else`.
        let named = self
            .characters
            .iter()
            .filter(|it| model.has_character(**it))
            .count();
        let is_named = named > 2 && named + 1 >= self.characters.len();
        let is_binary = self.characters.iter().all(|it| "01".contains(*it));
        is_binary
            || is_named
            || self.characters.len() <= 6 && self.character_count >= 3 * self.characters.len()
    }

    fn fixed_length(&self) -> Option<usize> {
        let length = self.seen.first()?.chars().count();
        let is_shared = self.seen.iter().all(|it| it.chars().count() == length);
        (is_shared && (self.seen.len() > 1 || length == 1)).then_some(length)
    }

    /// The largest number that is of a kind with the examples' own.
    fn ceiling(numbers: Numbers, model: &Literals) -> f64 {
        let largest = numbers.high.max(-numbers.low);
        match model.has_thresholds || numbers.width > 0 || numbers.is_in_form {
            true => largest,
            false => (2.0 * largest).clamp(9.0, largest.max(1e9)),
        }
    }

    pub fn is_new_fraction(&self, text: &str) -> bool {
        self.numbers.is_some_and(|it| it.decimals == 0) && text.contains('.')
    }

    pub fn doubt(&self, field: &Field, model: &Literals) -> Option<DoubtKind> {
        let text = &field.text;
        if self.has(text) {
            return None;
        } else if field.kind == FieldKind::Command {
            return Some(DoubtKind::NewCommand);
        } else if let Some(numbers) = self.numbers {
            if numbers.width == 0 && regex!(r"^-?0\d|^-0$").is_match(text) {
                return Some(DoubtKind::NewCharacter);
            }
            return self.doubt_number(numbers, number(text), model);
        }
        let longest = self.seen.iter().map(String::len).max().unwrap_or(0);
        let is_like = |character: char| {
            let is_of_its_class =
                |class: &str| self.characters.iter().any(|it| class.contains(*it));
            self.characters.contains(&character)
                || !self.has_closed_alphabet(model)
                    && class_of(character).is_some_and(is_of_its_class)
        };
        let oddity = regex!(r"^ | $|  |^0\d+$");
        let is_odd = oddity.is_match(text) && !self.seen.iter().any(|it| oddity.is_match(it));
        if text.is_empty() {
            Some(DoubtKind::Empty)
        } else if self.is_closed(model) {
            // An `else` takes any word, whichever one the task has.
            Some(if model.has_word(text) {
                DoubtKind::NewWord
            } else {
                DoubtKind::UnknownWord
            })
        } else if !text.chars().all(|it| {
            is_like(it)
                || model.has_character(it)
                || it.is_alphanumeric() && !self.has_closed_alphabet(model)
        }) {
            Some(DoubtKind::UnknownCharacter)
        } else if is_odd || !text.chars().all(is_like) {
            Some(DoubtKind::NewCharacter)
        } else {
            let differs = self
                .fixed_length()
                .is_some_and(|it| it != text.chars().count());
            (differs || text.len() > (2 * longest).clamp(8, longest.max(40)))
                .then_some(DoubtKind::Length)
        }
    }

    /// How a value that raises no [`Self::doubt`] fails to lie between the examples' own.
    pub fn slight_doubt(&self, text: &str, model: &Literals) -> Option<DoubtKind> {
        if self.has(text) {
            return None;
        } else if self.numbers.is_some() {
            return self
                .span
                .doubt(number(text)?, [DoubtKind::Below, DoubtKind::Above]);
        }
        // Few characters suggest a notation, which has rules for their order.
        let distinct = self.characters.len();
        let is_code = |it: &String| it.len() <= 3 && !it.contains(char::is_lowercase);
        let is_notation = self.has_closed_alphabet(model)
            || self.seen.iter().all(is_code)
            || distinct <= 4 && self.character_count >= 2 * distinct;
        // So do the marks in an address, or in a file's name.
        let keeps_marks = self.marks.contains("") || self.marks.contains(&marks(text));
        let is_usual = neighbours(text, is_notation)
            .iter()
            .all(|it| self.neighbours.contains(it));
        (!is_usual || !keeps_marks)
            .then_some(DoubtKind::NewNeighbours)
            .or((self.new_letters(text) > 0).then_some(DoubtKind::NewLetter))
            .or(self.length.doubt(
                text.chars().count() as f64,
                [DoubtKind::Shorter, DoubtKind::Longer],
            ))
    }

    /// How many of its characters are outside the range of the examples' own.
    pub fn new_letters(&self, text: &str) -> usize {
        let is_new = |it: &char| {
            let span = class_of(*it).and_then(|class| self.letters.get(class));
            span.is_some_and(|span| span.distance((*it as u8).into()) > 0.0)
        };
        text.chars().filter(is_new).count()
    }

    fn doubt_number(
        &self,
        numbers: Numbers,
        value: Option<f64>,
        model: &Literals,
    ) -> Option<DoubtKind> {
        let Numbers { low, high, .. } = numbers;
        let Some(value) = value else {
            return Some(DoubtKind::NewWord);
        };
        // Years and codes.
        let digits = self.seen[0].len();
        let is_code = digits >= 4
            && low > 0.0
            && numbers.decimals == 0
            && self.seen.iter().all(|it| it.len() == digits);
        let [floor, past] = match is_code {
            true => [digits - 1, digits].map(|it| 10_f64.powi(it as i32)),
            false => [0.0, f64::MAX],
        };
        let (floor, is_past_digits) = (floor.min(low), value >= past.max(high + 1.0));
        match value {
            0.0 if low > 0.0 || high < 0.0 => Some(DoubtKind::Zero),
            ..0.0 if low >= 0.0 => Some(DoubtKind::Negative),
            _ if value > 0.0 && high < 0.0 => Some(DoubtKind::Positive),
            _ if value > 0.0 && value < floor => Some(DoubtKind::Smaller),
            _ if value < -Self::ceiling(numbers, model) => Some(DoubtKind::Smaller),
            _ if value > Self::ceiling(numbers, model) || is_past_digits => Some(DoubtKind::Larger),
            _ => None,
        }
    }

    /// Three small values in rising order. A number's start from `first`.
    pub fn smallest_three(&self, first: f64, model: &Literals) -> [String; 3] {
        let like = |text: String| Field {
            slot: "".into(),
            text,
            kind: FieldKind::Word,
        };
        std::array::from_fn(|step| match self.numbers {
            Some(numbers) => {
                let small = numbers.written(first + step as f64);
                match self.doubt(&like(small.clone()), model) {
                    Some(DoubtKind::Smaller) => numbers.written(numbers.low + step as f64),
                    _ => small,
                }
            }
            None => {
                let alphabet = self.alphabet(model);
                let letter = alphabet.get(step).map(char::to_string);
                let letter = letter.filter(|it| self.doubt(&like(it.clone()), model).is_none());
                letter.unwrap_or_else(|| self.seen[step % self.seen.len()].clone())
            }
        })
    }

    /// The simplest characters first.
    fn alphabet(&self, model: &Literals) -> Vec<char> {
        let classes = BTreeSet::from_iter(self.characters.iter().filter_map(|it| class_of(*it)));
        let classes = classes
            .into_iter()
            .rev()
            .filter(|_| !self.has_closed_alphabet(model));
        let firsts = classes.flat_map(|it| it.chars().take(3).chain(it.chars().last()));
        firsts.chain(self.characters.iter().copied()).collect()
    }

    /// Values for a field: at the model's boundaries, at the edges of the examples, and at random.
    pub fn choices(&self, field: &Field, model: &Literals, random: &mut Rng) -> Vec<String> {
        if field.kind == FieldKind::Command {
            return model
                .words
                .iter()
                .filter(|it| !self.has(it))
                .cloned()
                .collect();
        }
        let mut all = match self.numbers.zip(number(&field.text)) {
            Some((numbers, own)) => {
                let values = Self::number_choices(numbers, own, model, random).into_iter();
                let half = (self.takes_fractions && own.fract() == 0.0).then(|| format!("{own}.5"));
                let padded = (model.has_word("0") && own > 0.0).then(|| format!("00{own}"));
                values
                    .map(|it| numbers.written(it))
                    .chain(half)
                    .chain(padded)
                    .collect()
            }
            None if self.seen.iter().all(|it| set_of(it).is_some()) => Vec::new(),
            None => self.word_choices(&field.text, model, random),
        };
        all.extend((0..2).filter_map(|_| random.choice(&self.seen).cloned()));
        all.retain(|text| match field.kind {
            FieldKind::Text => !text.contains(['"', '\'', '\\']),
            FieldKind::Character => text.len() == 1 && !text.contains(['\'', '\\']),
            _ => !text.is_empty() && !text.contains(' '),
        });
        all
    }

    fn number_choices(numbers: Numbers, own: f64, model: &Literals, random: &mut Rng) -> Vec<f64> {
        let step = 10_f64.powi(-(numbers.decimals as i32));
        let ceiling = Self::ceiling(numbers, model);
        let mut all = vec![
            0.0,
            1.0,
            2.0,
            3.0,
            -1.0,
            -own,
            own + 1.0,
            own - 1.0,
            own + 0.5,
        ];
        for &constant in model
            .numbers
            .iter()
            .filter(|it| **it > 1.0 || it.fract() != 0.0)
        {
            let multiple = (own / constant).floor() * constant;
            all.extend([
                constant,
                constant - step,
                constant + step,
                multiple,
                multiple + constant,
                multiple - constant,
                constant * constant + own,
            ]);
            all.extend(
                [own + constant, -constant]
                    .into_iter()
                    .filter(|_| random.bool()),
            );
        }
        let round = [
            10.0,
            100.0,
            101.0,
            1000.0,
            (own / 10.0).floor() * 10.0,
            ceiling.floor(),
        ];
        all.extend(round.into_iter().filter(|it| *it <= ceiling));
        all.extend((0..6).map(|_| numbers.any_up_to(ceiling, random)));
        all.retain(|it| it.abs() <= ceiling.max(1e6));
        all
    }

    fn word_choices(&self, own: &str, model: &Literals, random: &mut Rng) -> Vec<String> {
        let mut all = model.words.clone();
        all.extend([own.to_uppercase(), own.to_lowercase(), String::new()]);
        let operators = ["+", "-", "*", "/"];
        all.extend(
            operators
                .iter()
                .filter(|_| operators.contains(&own))
                .map(|&it| it.to_owned()),
        );
        let usual = self.alphabet(model);
        let special = Vec::from_iter(model.words.iter().flat_map(|it| it.chars()));
        for edit in 0..if self.is_closed(model) { 1 } else { 16 } {
            let mut letters = Vec::from_iter(own.chars());
            let from = if edit % 3 == 2 && !special.is_empty() {
                &special
            } else {
                &usual
            };
            let new = random.choice(from).copied().unwrap_or('a');
            let at = random.usize(..letters.len().max(1));
            match edit % 8 {
                _ if letters.is_empty() => letters.push(new),
                0 | 1 => letters[at] = new,
                2 => letters.insert(at + edit / 8, new),
                3 => letters.insert(at, letters[at]),
                4 => letters.truncate(at + 1),
                5 => letters[at] = letters[at].to_ascii_uppercase(),
                6 => {
                    letters = (0..random.usize(1..6))
                        .filter_map(|_| random.choice(usual.iter().take(2)).copied())
                        .collect()
                }
                _ => {
                    letters.truncate(at.min(2) + 1);
                    letters.extend(letters.clone().into_iter().rev().skip(edit / 8));
                }
            }
            all.push(letters.into_iter().collect());
        }
        // A length that the model may test for.
        for length in model.numbers.iter().filter(|it| (3.0..=30.0).contains(*it)) {
            let length = *length as usize + random.usize(..3) - 1;
            all.push(own.chars().cycle().take(length).collect());
        }
        all
    }
}
