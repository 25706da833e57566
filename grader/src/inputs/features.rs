//! What kind of input one is, in words that can name a case.

use std::collections::BTreeSet;

use super::literals::Literals;
use super::order::compare;
use super::tree::{Field, FieldKind, Part, fields, lists, scalars};
use super::values::number;

#[derive(Default)]
struct Features(Vec<String>);

/// The most telling first.
pub fn features(parts: &[Part], model: &Literals) -> Vec<String> {
    let mut all = Features::default();
    let (fields, scalars, lists) = (fields(parts), scalars(parts), lists(parts));
    let numbers = Vec::from_iter(fields.iter().filter_map(|it| number(&it.text)));
    all.add(lists.iter().any(|it| it.items.is_empty()), "empty");
    all.add(fields.iter().any(|it| it.text.is_empty()), "empty-text");
    all.add(
        numbers.len() > 1 && numbers.iter().all(|it| *it < 0.0),
        "all-negative",
    );
    all.add(numbers.iter().any(|it| *it < 0.0), "negative");
    all.add(numbers.contains(&0.0), "zero");
    if let [only] = numbers[..]
        && !model.divisors.is_empty()
        && model.divisors != [10.0]
    {
        match model.divisors.iter().find(|it| only % **it == 0.0) {
            Some(divisor) => all.add(true, &format!("multiple-of-{divisor}")),
            None => all.add(true, "no-multiple"),
        }
    }
    for constant in model.bounds.iter().filter(|it| **it > 3.0) {
        let is_at = |step: f64| numbers.iter().any(|it| *it == constant + step);
        all.add(is_at(0.0), &format!("at-{constant}"));
        let is_beside = |step| {
            is_at(step)
                && numbers
                    .iter()
                    .all(|it| !model.bounds.contains(it) || *it <= 3.0)
        };
        all.add(is_beside(-1.0), &format!("just-below-{constant}"));
        all.add(is_beside(1.0), &format!("just-above-{constant}"));
    }
    for field in fields.iter().filter(|it| model.has_word(&it.text)) {
        all.add(
            field.text.chars().all(|it| it.is_ascii_alphanumeric()),
            &field.text.to_lowercase(),
        );
    }
    let numeric = Vec::from_iter(
        scalars
            .iter()
            .copied()
            .filter(|it| number(&it.text).is_some()),
    );
    if let Some(list) = lists.first() {
        let keys = list.keys();
        if let Some(sought) = scalars.first().filter(|_| !keys.is_empty()) {
            all.place_among(sought, &keys);
        }
        all.add(keys.len() == 1, "one-item");
        all.order_of(&keys);
        all.add(keys.len() == 2, "two-items");
        all.add(keys.len() > 4, "many-items");
    } else if let (2..=3, true) = (numeric.len(), numeric.len() == scalars.len()) {
        all.ranks_of(&numeric);
    } else {
        all.order_of(&numeric);
    }
    let sorts_otherwise = |a: &f64, b: &f64| 0.0 < *a && a < b && a.to_string() > b.to_string();
    all.add(
        numbers
            .iter()
            .any(|a| numbers.iter().any(|b| sorts_otherwise(a, b))),
        "short-and-long-numbers",
    );
    all.add(numbers.iter().any(|it| it.fract() != 0.0), "fraction");
    match (&fields[..], &numbers[..]) {
        ([only], [value]) if value.fract() == 0.0 && lists.iter().all(|it| !it.is_elastic) => {
            all.digits_of(&only.text, *value)
        }
        _ => all.add(numbers.iter().any(|it| it.abs() >= 10.0), "several-digits"),
    }
    let words = fields
        .iter()
        .filter(|it| number(&it.text).is_none() && it.kind != FieldKind::Command);
    if let Some(word) = words
        .max_by_key(|it| it.text.len())
        .filter(|it| !model.has_word(&it.text))
    {
        all.letters_of(&word.text);
    }
    all.0
}

impl Features {
    fn add(&mut self, holds: bool, name: &str) {
        if holds && !self.0.iter().any(|it| it == name) {
            self.0.push(name.to_owned());
        }
    }

    fn place_among(&mut self, sought: &Field, keys: &[&Field]) {
        let orders = Vec::from_iter(keys.iter().map(|it| compare(sought, it)));
        let found = orders.iter().filter(|it| it.is_eq()).count();
        let is_number = number(&sought.text).is_some();
        self.add(found > 1, "equals-several");
        self.add(orders[0].is_eq(), "equals-first");
        self.add(orders[orders.len() - 1].is_eq(), "equals-last");
        self.add(
            orders.len() > 2 && orders[1..orders.len() - 1].iter().any(|it| it.is_eq()),
            "equals-middle",
        );
        let [is_below, is_above] = [-1, 1].map(|side| orders.iter().all(|it| *it as i8 == side));
        self.add(is_number && is_below, "below-all");
        self.add(is_number && is_above, "above-all");
        self.add(
            found == 0 && !(is_number && (is_below || is_above)),
            "not-in-list",
        );
    }

    fn order_of(&mut self, keys: &[&Field]) {
        let steps = Vec::from_iter(keys.windows(2).map(|it| compare(it[0], it[1])));
        let distinct = BTreeSet::from_iter(keys.iter().map(|it| &it.text)).len();
        if steps.is_empty() {
            return;
        }
        self.add(distinct == 1, "all-equal");
        self.add(distinct > 1 && distinct < keys.len(), "repeats");
        if number(&keys[0].text).is_some() {
            self.add(steps.iter().all(|it| it.is_lt()), "rising");
            self.add(steps.iter().all(|it| it.is_gt()), "falling");
            let ends = [keys[0], keys[keys.len() - 1]];
            for (side, name) in [(1, "largest-in-middle"), (-1, "smallest-in-middle")] {
                let is_past_ends =
                    |it: &&Field| ends.iter().all(|end| compare(it, end) as i8 == side);
                self.add(keys.iter().any(is_past_ends), name);
            }
        }
    }

    /// `middle-low-high` for `5 2 9`.
    fn ranks_of(&mut self, numbers: &[&Field]) {
        let word = |own: &&Field| {
            let has = |side: i8| numbers.iter().any(|it| compare(it, own) as i8 == side);
            match (has(-1), has(1)) {
                (true, true) => "middle",
                (true, false) => "high",
                (false, true) => "low",
                (false, false) => "equal",
            }
        };
        match Vec::from_iter(numbers.iter().map(word)) {
            words if words[0] == "equal" => self.add(true, "all-equal"),
            words => self.add(true, &words.join("-")),
        }
    }

    fn digits_of(&mut self, text: &str, value: f64) {
        self.add(value == 1.0, "one");
        self.add(value == 2.0, "two");
        self.add(value != 0.0 && text.ends_with('0'), "ends-in-zero");
        self.add(text.trim_end_matches('0').contains('0'), "zero-inside");
        self.add(value > 1.0 && value.sqrt().fract() == 0.0, "square");
        let digits = text.trim_start_matches('-').len();
        self.add(
            true,
            ["one-digit", "two-digits", "three-digits", "many-digits"][digits.min(4) - 1],
        );
        self.add(value > 2.0, if value % 2.0 == 0.0 { "even" } else { "odd" });
    }

    fn letters_of(&mut self, text: &str) {
        let letters = Vec::from_iter(text.chars());
        self.add(letters.len() == 1, "one-character");
        self.add(
            letters.len() > 1 && letters.iter().eq(letters.iter().rev()),
            "mirrored",
        );
        self.add(
            letters.windows(2).any(|it| it[0] == it[1]),
            "doubled-character",
        );
        self.add(
            letters.len() > 2 && letters.first() == letters.last(),
            "same-ends",
        );
        self.add(text.contains(char::is_uppercase), "capitals");
        self.add(text.contains(' '), "several-words");
        self.add(
            text.contains(|it: char| it.is_ascii_punctuation()),
            "punctuation",
        );
        self.add(
            letters.len() > 1,
            ["even-length", "odd-length"][letters.len() % 2],
        );
    }
}
