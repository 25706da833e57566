//! What may hold of a whole input. If it holds of every example, the task may promise it.

use std::collections::{BTreeMap, BTreeSet};

use regex::regex;

use super::doubt::{Doubt, DoubtKind};
use super::literals::Literals;
use super::tree::{Field, FieldKind, Part, fields, lists, render, scalars};
use super::values::number;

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
        let mut counts = BTreeMap::new();
        for item in &items {
            *counts.entry(&item[0].text).or_insert(0) += 1;
        }
        let largest = counts.keys().filter_map(|it| number(it)).reduce(f64::max);
        let tallies = [
            (
                "most repeats",
                counts.values().max().map(|it| *it as f64),
                2..=3,
            ),
            (
                "lone items",
                Some(counts.values().filter(|it| **it == 1).count() as f64),
                0..=1,
            ),
            (
                "past the length",
                largest.map(|it| it - items.len() as f64),
                -1..=1,
            ),
        ];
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
    if let ([(slot, a), (_, b), (_, c)], []) = (&numbers[..], &outer[..]) {
        add(
            DoubtKind::NoTriangle,
            slot.to_string(),
            a + b > *c && a + c > *b && b + c > *a,
        );
    }
    all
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
