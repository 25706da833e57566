//! Small changes to a line of the model's that may change what it says.

use std::collections::BTreeSet;

use super::context::quoted;
use super::items::{Item, Kind};
use super::reading::{Line, Role};
use crate::compare::meanings::meanings;
use crate::compare::words::is_filler;

/// A sentence on the first such change.
pub fn doubt(theirs: &Line, ours: &Line) -> Option<String> {
    let checks = [
        other_scale,
        other_fixed_numbers,
        other_brackets,
        other_relation,
        other_word,
    ];
    checks.iter().find_map(|check| check(theirs, ours))
}

/// `5 million`, `5k`, `minus 5`, `m/s` and `cm^2` are not `5`, `m` and `cm`.
fn other_scale(theirs: &Line, ours: &Line) -> Option<String> {
    let scales = |line: &Line| {
        let pattern = regex::regex!(
            r"(?i)\d\s*(k\b|thousand|million|billion)|(minus|negative) \d|\d\s*\p{L}{1,3}(/)\p{L}|[\d\p{L}](\^\d|[²³])"
        );
        let found = pattern
            .captures_iter(line.text)
            .filter_map(|it| it.iter().skip(1).flatten().next());
        BTreeSet::from_iter(found.map(|it| {
            it.as_str()
                .to_lowercase()
                .replace('²', "^2")
                .replace('³', "^3")
        }))
    };
    let has_values = theirs.with(Role::Value).next().is_some();
    let is_spelt_out = ["sq", "cub", " per "]
        .iter()
        .any(|it| ours.text.contains(it) || theirs.text.contains(it));
    let mut differing = &scales(theirs) ^ &scales(ours);
    let first = differing
        .pop_first()
        .filter(|_| has_values && !is_spelt_out)?;
    Some(format!("Only one of the two lines has {}.", quoted(&first)))
}

/// `out of 100` is not `out of 10`.
fn other_fixed_numbers(theirs: &Line, ours: &Line) -> Option<String> {
    let numbers = |line: &Line| {
        let fixed = line.with(Role::Label).filter(|it| it.kind == Kind::Number);
        BTreeSet::from_iter(fixed.map(Item::value))
    };
    let (theirs, ours) = (numbers(theirs), numbers(ours));
    (!ours.is_subset(&theirs) && !theirs.is_subset(&ours))
        .then(|| "Its fixed numbers are not the model's.".to_owned())
}

/// In an interval such as `(6, 8]`, the brackets are part of the answer.
fn other_brackets(theirs: &Line, ours: &Line) -> Option<String> {
    let brackets = |line: &Line| String::from_iter(line.text.matches(['(', ')', '[', ']']));
    let is_interval = |it: &String| it.contains("(]") || it.contains("[)");
    let both = [theirs, ours].map(brackets);
    (both[0] != both[1] && both.iter().any(is_interval))
        .then(|| "Its brackets are not the model's.".to_owned())
}

/// The words between two names say how they stand to each other: `Ann beats Bob`.
fn other_relation(theirs: &Line, ours: &Line) -> Option<String> {
    let between = |line: &Line| {
        let is_name = |it: &(Item, Role)| it.1 == Role::Value && it.0.kind == Kind::Word;
        let (first, last) = (
            line.items.iter().position(is_name)?,
            line.items.iter().rposition(is_name)?,
        );
        let words = line.items[first..last]
            .iter()
            .filter(|it| it.1 != Role::Value && it.0.kind == Kind::Word);
        let is_telling = |it: &&(Item, Role)| {
            !is_filler(it.0.text) && !line.text[it.0.bytes.end..].starts_with(':')
        };
        Some(BTreeSet::from_iter(
            words.filter(is_telling).map(|it| it.0.stem()),
        ))
    };
    let (theirs, ours) = (between(theirs)?, between(ours)?);
    let own = ours
        .difference(&theirs)
        .next()
        .filter(|_| !theirs.is_subset(&ours))?;
    Some(format!(
        "The words between the names differ, from {}.",
        quoted(own)
    ))
}

/// A sentence that is the model's but for one word, which is not known to mean the same.
fn other_word(theirs: &Line, ours: &Line) -> Option<String> {
    let pairs = theirs
        .items
        .iter()
        .zip(&ours.items)
        .filter(|it| it.0.1 != Role::Value);
    let (same, other): (Vec<_>, Vec<_>) = pairs.partition(|(a, b)| a.0.stem() == b.0.stem());
    let [((want, _), (own, _))] = other[..] else {
        return None;
    };
    let kept = same
        .iter()
        .filter(|it| it.0.0.kind == Kind::Word && !is_filler(it.0.0.text));
    let is_sentence = kept.count()
        > usize::from(theirs.with(Role::Value).next().is_some() && theirs.text.contains(':'));
    let is_synonym = meanings(want.text)
        .iter()
        .any(|it| meanings(own.text).contains(it));
    let is_article =
        |it: &Item| ["a", "the", "your", "this", "that"].contains(&&*it.text.to_lowercase());
    let are_words = want.kind == Kind::Word && own.kind == Kind::Word && !is_article(want);
    (theirs.items.len() == ours.items.len() && is_sentence && are_words && !is_synonym)
        .then(|| format!("{} may not mean {}.", quoted(own.text), quoted(want.text)))
}
