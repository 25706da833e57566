//! Whether the order of an input's values matters. The examples may be in order by accident.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::tree::{Field, List, Part, Slot, edit_fields, fields, lists, render, scalars, walk_mut};
use super::values::number;

/// Numbers by their values, and then words.
pub fn compare(one: &Field, other: &Field) -> Ordering {
    match (number(&one.text), number(&other.text)) {
        (Some(one), Some(other)) => one.total_cmp(&other),
        (None, None) => one.text.cmp(&other.text),
        (one, other) => one.is_none().cmp(&other.is_none()),
    }
}

pub fn sort(list: &mut List) {
    list.items
        .sort_by(|a, b| match (fields(a).first(), fields(b).first()) {
            (Some(a), Some(b)) => compare(a, b),
            (a, b) => a.is_some().cmp(&b.is_some()),
        });
}

/// The numbers outside any list, if there are several, and a name for them all.
pub fn single_numbers(parts: &[Part]) -> Option<(Slot, Vec<&Field>)> {
    let mut all = scalars(parts);
    all.retain(|it| number(&it.text).is_some());
    let name = Vec::from_iter(all.iter().map(|it| &*it.slot)).join(" and ");
    (all.len() > 1).then(|| (name.into(), all))
}

/// For each kind of list and for the single numbers, the input with those in order.
pub fn in_order(parts: &[Part], falls: bool) -> Vec<(Slot, Vec<Part>)> {
    let mut all = Vec::new();
    for slot in BTreeSet::from_iter(lists(parts).iter().map(|it| it.slot.clone())) {
        let mut parts = parts.to_vec();
        walk_mut(&mut parts, &mut |part| {
            if let Part::List(list) = part
                && list.slot == slot
            {
                sort(list);
                if falls {
                    list.items.reverse();
                }
            }
        });
        all.push((slot, parts));
    }
    if let Some((name, own)) = single_numbers(parts) {
        let (mut sorted, mut parts) = (own.clone(), parts.to_vec());
        sorted.sort_by(|a, b| compare(a, b));
        if falls {
            sorted.reverse();
        }
        edit_fields(&mut parts, |_, field| {
            if let Some(place) = own.iter().position(|it| it.slot == field.slot) {
                field.text.clone_from(&sorted[place].text);
            }
        });
        all.push((name, parts));
    }
    all
}

/// The slots whose values the model answers alike in any order, as far as these answers show.
pub fn free_orders<'a>(answers: impl Iterator<Item = (&'a [Part], &'a str)>) -> BTreeSet<Slot> {
    let (mut first, mut pairs) = (HashMap::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for (parts, answer) in answers {
        for (slot, sorted) in in_order(parts, false) {
            let mut text = String::new();
            render(&sorted, &mut text);
            if let Some(other) = first.insert((slot.clone(), text), answer) {
                pairs.entry(slot).or_default().insert((answer, other));
            }
        }
    }
    // One answer may be the same by chance.
    pairs.retain(|_, it| it.len() > 1 && it.iter().all(|(one, other)| one == other));
    pairs.into_keys().collect()
}
