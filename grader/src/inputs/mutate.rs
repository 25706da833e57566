//! Edits of an input: every tiny one, each boundary in each place, random ones, and smaller ones.

use fastrand::Rng;

use super::domain::Domain;
use super::order::sort;
use super::tree::{FieldKind, List, Part, edit_fields, edit_list, fields, lists};
use super::values::number;

type Parts = Vec<Part>;

/// Of the ways to give one input's fields three values each.
const MOST_COMBINATIONS: usize = 81;

pub fn with_value(parts: &[Part], place: usize, text: &str) -> Parts {
    let mut changed = parts.to_vec();
    edit_fields(&mut changed, |at, field| {
        if at == place {
            text.clone_into(&mut field.text);
        }
    });
    changed
}

fn with_list(parts: &[Part], place: usize, edit: impl FnMut(&mut List)) -> Parts {
    let mut changed = parts.to_vec();
    edit_list(&mut changed, place, edit);
    changed
}

/// `length` is given each list's own. A list whose length seems to be fixed keeps it.
pub fn with_lengths(parts: &[Part], domain: &Domain, length: impl Fn(usize) -> usize) -> Parts {
    let (mut parts, mut place) = (parts.to_vec(), 0);
    while let Some(list) = lists(&parts).get(place) {
        let known = domain.lists.get(&list.slot);
        if list.is_elastic || known.is_some_and(|it| it.has_several_lengths()) {
            edit_list(&mut parts, place, |list| {
                list.resize(length(list.items.len()))
            });
        }
        place += 1;
    }
    parts
}

/// With lists of up to three items, and three values for each field. That has every order and tie.
pub fn tiny(example: &[Part], domain: &Domain, random: &mut Rng) -> Vec<Parts> {
    let mut all = Vec::new();
    let has_lists = !lists(example).is_empty();
    for length in (1..=3).filter(|it| has_lists || *it == 1) {
        let sized = with_lengths(example, domain, |_| length);
        let ways = 3_usize.saturating_pow(fields(&sized).len() as u32);
        for (first, most) in [
            (1.0, MOST_COMBINATIONS),
            (-3.0, 6),
            (-1.0, 9),
            (3.0, if has_lists { 0 } else { 27 }),
        ] {
            for way in 0..ways.min(most) {
                let mut digits = if ways <= most { way } else { random.usize(..) };
                let mut changed = sized.clone();
                edit_fields(&mut changed, |_, field| {
                    if let Some(values) = domain.values.get(&field.slot)
                        && field.kind != FieldKind::Command
                    {
                        let three = values.smallest_three(first, &domain.model);
                        field.text.clone_from(&three[digits % 3]);
                        digits /= 3;
                    }
                });
                all.push(changed);
            }
        }
    }
    all
}

/// Each list emptied, and each of the first fields with each value that is worth trying.
pub fn boundaries(example: &[Part], domain: &Domain, random: &mut Rng) -> Vec<Parts> {
    let places = 0..lists(example).len().min(3);
    let mut all = Vec::from_iter(places.map(|at| with_list(example, at, |it| it.items.clear())));
    let shortest = with_lengths(example, domain, |length| length.min(1));
    for (place, field) in fields(&shortest).into_iter().enumerate().take(6) {
        let values = domain.values.get(&field.slot).into_iter();
        let choices =
            Vec::from_iter(values.flat_map(|it| it.choices(field, &domain.model, random)));
        all.extend(
            choices
                .iter()
                .map(|text| with_value(&shortest, place, text)),
        );
    }
    all
}

/// With one change, chosen at random.
pub fn mutated(parts: &[Part], domain: &Domain, random: &mut Rng) -> Parts {
    let (all_fields, list_count) = (fields(parts), lists(parts).len());
    if list_count > 0 && (all_fields.is_empty() || random.u8(..5) < 2) {
        return with_list(parts, random.usize(..list_count), |it| {
            change_list(it, domain, random)
        });
    }
    let Some(place) = random.choice(0..all_fields.len()) else {
        return parts.to_vec();
    };
    let (field, values) = (
        all_fields[place],
        domain.values.get(&all_fields[place].slot),
    );
    let numbers = values.and_then(|it| it.numbers);
    let [one, other] = [(); 2].map(|()| random.usize(..all_fields.len()));
    let value = |at: usize| numbers.and(number(&all_fields[at].text));
    let is_word =
        |at: usize| all_fields[at].kind == field.kind && number(&all_fields[at].text).is_none();
    let is_alike = |at: usize| {
        let own = domain
            .values
            .get(&all_fields[at].slot)
            .and_then(|it| it.numbers);
        own.zip(value(place))
            .is_some_and(|(it, value)| it.written(value) == field.text)
    };
    let text = match (random.u8(..8), numbers.zip(value(one).zip(value(other)))) {
        (0 | 1, Some((numbers, (one, _)))) => numbers.written(one),
        (2, Some((numbers, (one, other)))) => {
            let ways = [one + other, one * other, one + 1.0, one - 1.0];
            numbers.written(ways[random.usize(..ways.len())])
        }
        (3, Some((numbers, (value, _)))) if is_alike(one) => {
            let swapped = with_value(parts, one, &field.text);
            return with_value(&swapped, place, &numbers.written(value));
        }
        (0..=2, None) if is_word(one) && is_word(place) && field.kind != FieldKind::Command => {
            all_fields[one].text.clone()
        }
        _ => {
            let choices = values.map(|it| it.choices(field, &domain.model, random));
            random
                .choice(choices.unwrap_or_default())
                .unwrap_or(field.text.clone())
        }
    };
    with_value(parts, place, &text)
}

/// With about half of its numbers, and maybe its lengths, drawn anew from between the examples' own.
pub fn redrawn(parts: &[Part], domain: &Domain, random: &mut Rng) -> Parts {
    let (shared, mut parts) = (domain.shared_span(parts), parts.to_vec());
    if let Some(place) = random
        .choice(0..lists(&parts).len())
        .filter(|_| random.bool())
    {
        edit_list(&mut parts, place, |list| {
            let length = domain
                .lists
                .get(&list.slot)
                .and_then(|it| it.length.any(random));
            list.resize(length.map_or(list.items.len(), |it| it as usize));
        });
    }
    edit_fields(&mut parts, |_, field| {
        let span = shared.as_ref().filter(|it| it.1.contains(&field.slot));
        if let Some(values) = domain.values.get(&field.slot).filter(|_| random.bool())
            && let Some(numbers) = values.numbers
            && let Some(value) = span.map_or(values.span, |it| it.0).any(random)
        {
            field.text = numbers.written(value);
        }
    });
    parts
}

fn change_list(list: &mut List, domain: &Domain, random: &mut Rng) {
    let Some(at) = random.choice(0..list.items.len()) else {
        return;
    };
    let known = domain.lists.get(&list.slot);
    let other = known.and_then(|it| random.choice(&it.items));
    let place = random.usize(..=list.items.len());
    match (random.u8(..9), other) {
        (0 | 1, _) if list.items.len() > 1 => drop(list.items.remove(at)),
        (2 | 3, Some(other)) => list.items.insert(place, other.clone()),
        (2..=4, _) => list.items.insert(place, list.items[at].clone()),
        (5, _) => list.items.reverse(),
        (6, _) => sort(list),
        // A length that the model may test for.
        (7, _) => {
            let lengths = domain
                .model
                .numbers
                .iter()
                .filter(|it| (3.0..=12.0).contains(*it));
            let length = random
                .choice(Vec::from_iter(lengths))
                .map_or(4, |it| *it as usize);
            list.resize(length + random.usize(..2));
        }
        _ => random.shuffle(&mut list.items),
    }
}

/// Inputs that are one step smaller.
pub fn smaller(parts: &[Part], domain: &Domain) -> Vec<Parts> {
    let mut all = Vec::new();
    for (place, list) in lists(parts).into_iter().enumerate().take(4) {
        let count = list.items.len();
        for length in [count.saturating_sub(1), count / 2, count / 4, 1] {
            let starts = (0..=count.saturating_sub(length))
                .step_by(length.max(1))
                .take(8);
            for start in starts.filter(|_| (1..count).contains(&length)) {
                all.push(with_list(parts, place, |it| {
                    drop(it.items.drain(start..start + length))
                }));
            }
        }
    }
    for (place, field) in fields(parts).into_iter().enumerate().take(12) {
        let Some(values) = domain
            .values
            .get(&field.slot)
            .filter(|_| field.kind != FieldKind::Command)
        else {
            continue;
        };
        let mut simpler = Vec::from(values.smallest_three(1.0, &domain.model));
        let letters = Vec::from_iter(field.text.chars());
        match values.numbers.zip(number(&field.text)) {
            Some((numbers, own)) => {
                let nearer = [own / 2.0, own / 10.0, own - own.signum()];
                simpler.extend(nearer.map(|it| numbers.written(it.trunc())));
            }
            None if letters.len() > 1 => {
                let half = letters.len() / 2;
                simpler.extend([&letters[..half], &letters[half..]].map(String::from_iter));
                let without =
                    |at: usize| String::from_iter([&letters[..at], &letters[at + 1..]].concat());
                simpler.extend((0..letters.len().min(8)).map(without));
            }
            None => {}
        }
        all.extend(simpler.iter().map(|text| with_value(parts, place, text)));
    }
    all
}
