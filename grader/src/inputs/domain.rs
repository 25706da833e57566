//! What all of a problem's examples share, and the ways in which another input does not.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use regex::regex;

use super::doubt::{Doubt, DoubtKind, Doubts};
use super::invariants::invariants;
use super::literals::Literals;
use super::tree::{Field, List, Part, Slot, edit_fields, fields, lists, render, scalars, walk_mut};
use super::values::{Values, number};

/// With so many neighbours in order, the order is no accident.
const TELLING_PAIRS: usize = 8;

#[derive(Clone, Default)]
pub struct Domain {
    pub model: Literals,
    pub values: BTreeMap<Slot, Values>,
    pub lists: BTreeMap<Slot, Lists>,
    /// How two numbers outside any list, or such a number and a list's length, have compared.
    orders: BTreeMap<(Slot, Slot), BTreeSet<Ordering>>,
    /// Of how many examples each invariant holds. `None` once one breaks it.
    invariants: BTreeMap<Doubt, Option<usize>>,
}

#[derive(Clone, Default)]
pub struct Lists {
    pub items: Vec<Vec<Part>>,
    lengths: BTreeSet<usize>,
    /// How each item has compared with the next, where they differed.
    steps: Vec<Ordering>,
}

impl Lists {
    /// `Less` if every list rises.
    fn order(&self) -> Option<Ordering> {
        let first = *self.steps.first()?;
        self.steps.iter().all(|it| *it == first).then_some(first)
    }

    pub fn has_several_lengths(&self) -> bool {
        self.lengths.len() > 1
    }

    fn longest_usual(&self) -> usize {
        (2 * self.lengths.last().unwrap_or(&0)).max(6)
    }
}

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

fn steps(list: &List) -> Vec<Ordering> {
    let keys = list.keys();
    let steps = keys.windows(2).map(|it| compare(it[0], it[1]));
    steps.filter(|it| it.is_ne() && !list.is_set).collect()
}

/// Each pair of slots, how they compare, and the doubt if no example compares so.
fn comparisons(parts: &[Part]) -> Vec<((Slot, Slot), Ordering, DoubtKind)> {
    let numbers = scalars(parts).into_iter().take(8);
    let numbers = Vec::from_iter(numbers.filter_map(|it| Some((&it.slot, number(&it.text)?))));
    let mut all = Vec::new();
    for (at, (slot, value)) in numbers.iter().enumerate() {
        for (other, others) in &numbers[at + 1..] {
            let slots = (Slot::clone(slot), Slot::clone(other));
            all.push((slots, value.total_cmp(others), DoubtKind::Order));
        }
        if let Some(list) = lists(parts).first() {
            let slots = (Slot::clone(slot), format!("length of {}", list.slot).into());
            let is_past = *value < 0.0 || *value >= list.items.len() as f64;
            let order = if is_past {
                Ordering::Greater
            } else {
                Ordering::Less
            };
            all.push((slots, order, DoubtKind::PastTheList));
        }
    }
    all
}

impl Domain {
    pub fn learn(&mut self, parts: &[Part]) {
        let mut text = String::new();
        render(parts, &mut text);
        let has_time_or_date = regex!(r"\d:\d\d\b|\d[/-]\d+[/-]\d").is_match(&text);
        for (doubt, holds) in invariants(parts, &self.model) {
            let count = self.invariants.entry(doubt).or_insert(Some(0));
            *count = count.filter(|_| holds).map(|it| it + 1);
        }
        for field in fields(parts) {
            self.values
                .entry(field.slot.clone())
                .or_default()
                .learn(&field.text, has_time_or_date);
        }
        for list in lists(parts) {
            let known = self.lists.entry(list.slot.clone()).or_default();
            known.lengths.insert(list.items.len());
            known.steps.extend(steps(list));
            // A row must be as wide as the others in its own input.
            let stands_alone = |it: &&Vec<Part>| lists(it).iter().all(|it| it.count.is_none());
            known
                .items
                .extend(list.items.iter().filter(stands_alone).take(12).cloned());
        }
        for (slots, order, _) in comparisons(parts) {
            self.orders.entry(slots).or_default().insert(order);
        }
    }

    pub fn doubts(&self, parts: &[Part]) -> Doubts {
        let mut doubts = Doubts::new();
        let mut add = |kind: Option<DoubtKind>, slot: &Slot| {
            doubts.extend(kind.map(|kind| Doubt {
                kind,
                slot: slot.clone(),
            }));
        };
        let (fields, lists) = (fields(parts), lists(parts));
        for field in &fields {
            let known = self.values.get(&field.slot);
            add(
                known.and_then(|it| it.doubt(field, &self.model)),
                &field.slot,
            );
            let is_fraction = known.is_some_and(|it| it.is_new_fraction(&field.text));
            add(is_fraction.then_some(DoubtKind::Fraction), &field.slot);
        }
        for (doubt, holds) in invariants(parts, &self.model) {
            // One number often equals one length by chance.
            let fewest = 1 + usize::from(doubt.kind == DoubtKind::NotTheLength);
            let is_promised = self.invariants.get(&doubt) >= Some(&Some(fewest));
            add((is_promised && !holds).then_some(doubt.kind), &doubt.slot);
        }
        // A size that is given alone often has to be 2 or more.
        if let ([only], []) = (&fields[..], &lists[..]) {
            let numbers = self.values.get(&only.slot).and_then(|it| it.numbers);
            let is_new =
                only.text == "1" && numbers.is_some_and(|it| it.low > 1.0 && it.low < 10.0);
            add(is_new.then_some(DoubtKind::One), &only.slot);
        }
        for list in lists {
            let Some(known) = self.lists.get(&list.slot) else {
                continue;
            };
            let length = list.items.len();
            let may_vary = list.is_elastic || known.has_several_lengths();
            let kind = match length {
                _ if known.lengths.contains(&length) => None,
                0 => Some(DoubtKind::Empty),
                _ => (!may_vary || length > known.longest_usual()).then_some(DoubtKind::Length),
            };
            add(kind, &list.slot);
            let breaks = |order| steps(list).iter().any(|it| *it != order);
            add(
                known
                    .order()
                    .is_some_and(breaks)
                    .then_some(DoubtKind::Order),
                &list.slot,
            );
        }
        for (slots, order, kind) in comparisons(parts) {
            let seen = self.orders.get(&slots);
            let is_turned =
                seen.is_some_and(|it| !it.contains(&order) && it.contains(&order.reverse()));
            let counts = order.is_gt() || order.is_lt() && kind == DoubtKind::Order;
            add((is_turned && counts).then_some(kind), &Slot::default());
        }
        doubts
    }

    /// The same values in the order that the examples have, if that order may be an accident.
    pub fn in_usual_order(&self, parts: &[Part]) -> Vec<Part> {
        let mut parts = parts.to_vec();
        walk_mut(&mut parts, &mut |part| {
            if let Part::List(list) = part
                && let Some(known) = self
                    .lists
                    .get(&list.slot)
                    .filter(|it| it.steps.len() < TELLING_PAIRS)
                && let Some(order) = known.order()
            {
                sort(list);
                if order.is_gt() {
                    list.items.reverse();
                }
            }
        });
        let first_seen = |it: &Field| number(self.values.get(&it.slot)?.seen.first()?);
        let own = scalars(&parts).into_iter();
        let mut own = Vec::from_iter(own.filter_map(|it| Some((first_seen(it)?, it.clone()))));
        own.sort_by(|a, b| compare(&a.1, &b.1));
        let rising = Vec::from_iter(own.iter().map(|it| it.1.text.clone()));
        own.sort_by(|a, b| a.0.total_cmp(&b.0));
        edit_fields(&mut parts, |_, field| {
            if let Some(rank) = own.iter().position(|it| it.1.slot == field.slot) {
                field.text.clone_from(&rising[rank]);
            }
        });
        parts
    }
}
