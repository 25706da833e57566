//! What may hold of a whole input. If it holds of every example, the task may promise it.

use std::collections::{BTreeMap, BTreeSet};

use regex::regex;

use super::doubt::{Doubt, DoubtKind};
use super::literals::Literals;
use super::tree::{Field, FieldKind, List, Part, Slot, fields, lists, render, scalars};
use super::values::number;

/// So many slots are compared with one another.
const MOST_RELATED: usize = 6;

/// Each one that applies, as the doubt about an input that breaks it, and whether it holds here.
pub fn invariants(parts: &[Part], model: &Literals) -> Vec<(Doubt, bool)> {
    let mut all = Vec::new();
    let mut add = |kind, slot: String, holds| {
        all.push((
            Doubt {
                kind,
                slot: slot.into(),
            },
            holds,
        ))
    };
    let text = String::from_iter(fields(parts).iter().map(|it| it.text.clone() + " "));
    let mut whole = String::new();
    render(parts, &mut whole);
    add(
        DoubtKind::Unpaired,
        String::new(),
        is_paired(&text) && is_paired(&whole),
    );
    add(
        DoubtKind::Unpaired,
        "any".to_owned(),
        text.contains(['"', '(', '[', '{']),
    );

    // A name, or a pair.
    for field in scalars(parts)
        .iter()
        .filter(|it| it.kind == FieldKind::Text)
    {
        for words in [2, 3] {
            let holds = field.text.split_whitespace().count() == words;
            add(
                DoubtKind::Length,
                format!("{words} in {}", field.slot),
                holds,
            );
        }
    }
    for list in lists(parts) {
        // A command may well be given twice.
        let items = list.items.iter().map(|it| scalars(it));
        let items = Vec::from_iter(
            items.filter(|it| it.first().is_some_and(|it| it.kind != FieldKind::Command)),
        );
        let keys = items.iter().map(|it| &it[..1]);
        add(DoubtKind::Repeat, list.slot.to_string(), are_distinct(keys));
        let keys = Vec::from_iter(items.iter().map(|it| &*it[0].text));
        let counts = tally(&keys);
        let largest = keys.iter().filter_map(|it| number(it)).reduce(f64::max);
        let tallies = [
            ("most repeats", counts.last().map(|it| *it as f64), 2..=3),
            (
                "lone items",
                Some(counts.iter().filter(|it| **it == 1).count() as f64),
                0..=1,
            ),
            ("repeats", Some((keys.len() - counts.len()) as f64), 1..=1),
            (
                "past the length",
                largest.map(|it| it - items.len() as f64),
                -1..=1,
            ),
        ];
        for (name, holds) in patterns(&items) {
            add(
                DoubtKind::Pattern,
                format!("{name} of {}", list.slot),
                holds,
            );
        }
        for (name, own, values) in tallies.into_iter().filter(|_| !items.is_empty()) {
            for value in values {
                let slot = format!("{name} of {}: {value}", list.slot);
                add(DoubtKind::Pattern, slot, own == Some(value.into()));
            }
        }
        if items.iter().any(|it| it.len() > 1) {
            let records = items.iter().map(|it| &it[..]);
            add(
                DoubtKind::Repeat,
                format!("all of {}", list.slot),
                are_distinct(records),
            );
        }
    }

    let (mut slots, all_fields) = (BTreeMap::<_, Vec<&str>>::new(), fields(parts));
    for field in &all_fields {
        slots.entry(&field.slot).or_default().push(&field.text);
    }
    let listed = BTreeSet::from_iter(
        lists(parts)
            .into_iter()
            .flat_map(List::keys)
            .map(|it| &it.slot),
    );
    for (slot, own) in slots.iter().take(MOST_RELATED) {
        let (is_listed, is_word) = (listed.contains(slot), number(own[0]).is_none());
        let items = match is_listed {
            true => own.clone(),
            false => Vec::from_iter(own[0].split_inclusive(|_| true).filter(|_| is_word)),
        };
        let counts = tally(&items);
        if let [.., most] = counts[..] {
            add(
                DoubtKind::Pattern,
                format!("majority of {slot}"),
                is_listed && 2 * most > items.len(),
            );
            let is_alone = model.picks_commonest && !counts.ends_with(&[most, most]);
            add(DoubtKind::Pattern, format!("commonest of {slot}"), is_alone);
        }
        // What is looked up, or taken out.
        let holds_all = |(other, others): (&&Slot, &Vec<&str>)| {
            let is_in = |it: &&str| match listed.contains(other) {
                true => others.contains(it),
                false => is_word && others[0].contains(it),
            };
            other != slot && own.iter().all(is_in)
        };
        add(
            DoubtKind::Absent,
            slot.to_string(),
            slots.iter().any(holds_all),
        );
    }
    // An expression has one operator fewer than it has numbers.
    let [operators, operands] =
        [regex!(r"[+*/]|-\B"), regex!(r"\b\d[\d.]*")].map(|it| it.find_iter(&whole).count());
    add(
        DoubtKind::Pattern,
        "operators".to_owned(),
        operators > 0 && operators + 1 == operands,
    );

    let numbers = scalars(parts)
        .into_iter()
        .filter_map(|it| Some((&it.slot, number(&it.text)?)));
    let numbers = Vec::from_iter(numbers);
    let outer = parts.iter().filter_map(|it| match it {
        Part::List(list) => Some((&list.slot, list.items.len())),
        _ => None,
    });
    let outer = Vec::from_iter(outer);
    for pair in outer.windows(2) {
        add(
            DoubtKind::UnequalLengths,
            pair[0].0.to_string(),
            pair[0].1 == pair[1].1,
        );
    }
    if let [one, other] = scalars(parts)[..]
        && (model.reads_only_text || number(&one.text).or(number(&other.text)).is_none())
    {
        add(
            DoubtKind::UnequalLengths,
            one.slot.to_string(),
            one.text.len() == other.text.len(),
        );
    }
    for ((slot, value), (_, length)) in numbers.iter().take(3).zip(outer.iter().take(1).cycle()) {
        for offset in [-1.0, 0.0, 1.0] {
            add(
                DoubtKind::NotTheLength,
                format!("{slot} {offset}"),
                *value == *length as f64 + offset,
            );
        }
    }
    let some = &numbers[..numbers.len().min(MOST_RELATED)];
    let is_leap =
        |it: f64| it > 31.0 && it % 4.0 == 0.0 && (it % 100.0 != 0.0 || it % 400.0 == 0.0);
    let february = 28 + u8::from(some.iter().any(|it| is_leap(it.1)));
    let months = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    for (slot, value) in some {
        for (other, second) in some.iter().filter(|it| it.0 != *slot) {
            let pair = format!("{slot} and {other}");
            add(
                DoubtKind::Remainder,
                pair.clone(),
                some.len() == 2 && value % second == 0.0,
            );
            let days = months
                .get((*second as usize).wrapping_sub(1))
                .map_or(0, |it| *it);
            // Any other number is past the examples' own range, or no part of a date.
            if days > 0 && *value <= 31.0 {
                add(DoubtKind::NoDate, pair, *value <= days.into());
            }
        }
        // The model takes 755 apart with 10 and 8, and 2215 with 100 and 60.
        for base in model
            .divisors
            .iter()
            .filter(|it| [10.0, 100.0].contains(it))
        {
            let digits = || (0..6).map(|place| (value.abs() / base.powi(place)).floor() % base);
            for limit in model.numbers.iter().filter(|it| (2.0..*base).contains(it)) {
                let holds = digits().all(|it| it < *limit);
                add(DoubtKind::Digit, format!("{slot} {base} {limit}"), holds);
            }
        }
    }
    if let ([(slot, a), (_, b), (_, c)], []) = (&numbers[..], &outer[..]) {
        add(
            DoubtKind::NoTriangle,
            slot.to_string(),
            a + b > *c && a + c > *b && b + c > *a,
        );
    }
    all
}

/// Of the numbers in a list's items, by name. A list that is too short to show one has none.
fn patterns(items: &[Vec<&Field>]) -> Vec<(&'static str, bool)> {
    let all = Vec::from_iter(items.iter().flatten().filter_map(|it| number(&it.text)));
    let steps = Vec::from_iter(all.windows(2).map(|it| it[1] - it[0]));
    let sum: f64 = all.iter().sum();
    let mut found = vec![(
        "shares",
        [1.0, 100.0].iter().any(|it| (sum - it).abs() < 1e-9),
    )];
    if all.len() == 2 * items.len() {
        found.push(("intervals", steps.iter().step_by(2).all(|it| *it > 0.0)));
        found.push(("disjoint intervals", steps.iter().all(|it| *it > 0.0)));
    } else if all.len() > 2 {
        let falls = steps.iter().filter(|it| **it < 0.0).count();
        found.push(("even steps", steps.iter().all(|it| *it == steps[0])));
        found.push(("rotation", falls == 1 && all[0] > all[all.len() - 1]));
    }
    found
}

/// How often each value comes, the rarest first.
fn tally(items: &[&str]) -> Vec<usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    let mut counts = Vec::from_iter(counts.into_values());
    counts.sort_unstable();
    counts
}

fn are_distinct<'f>(mut items: impl Iterator<Item = &'f [&'f Field]>) -> bool {
    let mut seen = BTreeSet::new();
    items.all(|item| seen.insert(Vec::from_iter(item.iter().map(|it| &it.text))))
}

/// Whether it closes every quote and bracket that it opens.
fn is_paired(text: &str) -> bool {
    let mut rest = regex!(r#"\\.|[^"()\[\]{}]"#)
        .replace_all(text, "")
        .into_owned();
    while let Some(pair) = regex!(r#""[^"]*"|\(\)|\[\]|\{\}"#).find(&rest) {
        rest.replace_range(pair.range(), "");
    }
    rest.is_empty()
}
