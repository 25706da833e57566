//! What all of a problem's examples share, and the ways in which another input does not.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use regex::regex;

use super::doubt::{Doubt, DoubtKind, Doubts};
use super::invariants::invariants;
use super::literals::Literals;
use super::order::{compare, single_numbers};
use super::span::Span;
use super::tree::{Field, FieldKind, List, Part, Slot, fields, lists, render, scalars};
use super::values::{Values, number};

/// With so many neighbours in order, the order is no accident.
const TELLING_PAIRS: usize = 3;

#[derive(Clone, Default)]
pub struct Domain {
    pub model: Literals,
    pub values: BTreeMap<Slot, Values>,
    pub lists: BTreeMap<Slot, Lists>,
    /// How two numbers outside any list, or such a number and a list's length, have compared.
    orders: BTreeMap<(Slot, Slot), BTreeSet<Ordering>>,
    /// Of how many examples each invariant holds. `None` once one breaks it.
    invariants: BTreeMap<Doubt, Option<usize>>,
    /// Of all the single numbers of an input together.
    shared: BTreeMap<Slot, Span>,
    /// Whether the examples are boards of Xs and Os. Which of those a game allows is not known.
    has_boards: bool,
    /// The lists, and the single numbers, whose order the model takes no notice of.
    pub in_any_order: BTreeSet<Slot>,
}

#[derive(Clone, Default)]
pub struct Lists {
    pub items: Vec<Vec<Part>>,
    lengths: BTreeSet<usize>,
    pub length: Span,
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

fn steps(list: &List) -> Vec<Ordering> {
    let keys = list.keys();
    let steps = keys.windows(2).map(|it| compare(it[0], it[1]));
    steps.filter(|it| it.is_ne() && !list.is_set).collect()
}

/// Each pair of slots, how they compare, and the doubt if no example compares so.
fn comparisons(parts: &[Part]) -> Vec<((Slot, Slot), Ordering, DoubtKind)> {
    let numbers = scalars(parts).into_iter().take(8);
    let numbers = Vec::from_iter(numbers.filter_map(|it| Some((&it.slot, number(&it.text)?))));
    let text = scalars(parts)
        .into_iter()
        .find(|it| it.kind == FieldKind::Text);
    let sequence = lists(parts).first().map(|it| (&it.slot, it.items.len()));
    let sequence = sequence.or(text.map(|it| (&it.slot, it.text.len())));
    let mut all = Vec::new();
    for (at, (slot, value)) in numbers.iter().enumerate() {
        for (other, others) in &numbers[at + 1..] {
            let slots = (Slot::clone(slot), Slot::clone(other));
            all.push((slots, value.total_cmp(others), DoubtKind::Order));
        }
        if let Some((name, length)) = sequence {
            let slots = (Slot::clone(slot), format!("length of {name}").into());
            let is_past = *value < 0.0 || *value >= length as f64;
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
        let cells = String::from_iter(fields(parts).iter().map(|it| it.text.to_lowercase()));
        let letters = BTreeSet::from_iter(cells.chars().filter(|it| it.is_alphabetic()));
        self.has_boards |= cells.len() > 3 && letters.into_iter().eq(['o', 'x']);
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
            known.length.learn(list.items.len() as f64);
            known.steps.extend(steps(list));
            // A row must be as wide as the others in its own input.
            let stands_alone = |it: &&Vec<Part>| lists(it).iter().all(|it| it.count.is_none());
            known
                .items
                .extend(list.items.iter().filter(stands_alone).take(12).cloned());
        }
        if let Some((name, own)) = single_numbers(parts) {
            let span = self.shared.entry(name).or_default();
            own.iter()
                .filter_map(|it| number(&it.text))
                .for_each(|it| span.learn(it));
        }
        for (slots, order, _) in comparisons(parts) {
            self.orders.entry(slots).or_default().insert(order);
        }
    }

    /// The span that any of the input's single numbers may lie in, if their order does not matter. Two
    /// that are only added or multiplied may still mean different things.
    pub fn shared_span(&self, parts: &[Part]) -> Option<(Span, Vec<Slot>)> {
        let (name, own) = single_numbers(parts)
            .filter(|it| it.1.len() > 2 && self.in_any_order.contains(&it.0))?;
        Some((
            *self.shared.get(&name)?,
            own.iter().map(|it| it.slot.clone()).collect(),
        ))
    }

    /// How far its numbers, letters and lengths are from the examples'.
    pub fn distance(&self, parts: &[Part]) -> f64 {
        let shared = self.shared_span(parts);
        let of_field = |it: &Field| {
            let span = shared
                .as_ref()
                .filter(|own| own.1.contains(&it.slot))
                .map(|it| it.0);
            let values = self.values.get(&it.slot)?;
            Some(match number(&it.text) {
                Some(value) => span.unwrap_or(values.span).distance(value),
                None => values.new_letters(&it.text) as f64,
            })
        };
        let of_list = |it: &List| {
            Some(
                self.lists
                    .get(&it.slot)?
                    .length
                    .distance(it.items.len() as f64),
            )
        };
        let numbers = fields(parts).into_iter().filter_map(of_field);
        numbers
            .chain(lists(parts).into_iter().filter_map(of_list))
            .sum()
    }

    pub fn doubts(&self, parts: &[Part]) -> Doubts {
        let mut doubts = Doubts::new();
        let mut add = |kind: Option<DoubtKind>, slot: &Slot| {
            doubts.extend(kind.map(|kind| Doubt {
                kind,
                slot: slot.clone(),
            }));
        };
        add(
            self.has_boards.then_some(DoubtKind::Board),
            &Slot::default(),
        );
        let shared = self.shared_span(parts);
        for field in fields(parts) {
            let known = self.values.get(&field.slot);
            let is_among = |(span, slots): &(Span, Vec<Slot>)| {
                let kinds = [DoubtKind::Below, DoubtKind::Above];
                slots.contains(&field.slot)
                    && number(&field.text).is_some_and(|it| span.doubt(it, kinds).is_none())
            };
            let doubt = |it: &Values| {
                it.doubt(field, &self.model)
                    .or_else(|| it.slight_doubt(&field.text, &self.model))
            };
            add(
                known
                    .filter(|_| !shared.as_ref().is_some_and(is_among))
                    .and_then(doubt),
                &field.slot,
            );
            let is_fraction = known.is_some_and(|it| it.is_new_fraction(&field.text));
            add(is_fraction.then_some(DoubtKind::Fraction), &field.slot);
        }
        for (doubt, holds) in invariants(parts, &self.model) {
            // These often hold of one example by chance.
            let fewest = 1 + usize::from(matches!(
                doubt.kind,
                DoubtKind::NotTheLength | DoubtKind::Pattern
            ));
            let is_promised = self.invariants.get(&doubt) >= Some(&Some(fewest));
            add((is_promised && !holds).then_some(doubt.kind), &doubt.slot);
        }
        for list in lists(parts) {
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
            let kinds = [DoubtKind::Shorter, DoubtKind::Longer];
            add(
                kind.or(known.length.doubt(length as f64, kinds)),
                &list.slot,
            );
            let is_free =
                self.in_any_order.contains(&list.slot) && known.steps.len() < TELLING_PAIRS;
            let breaks = |order| !is_free && steps(list).iter().any(|it| *it != order);
            add(
                known
                    .order()
                    .is_some_and(breaks)
                    .then_some(DoubtKind::Order),
                &list.slot,
            );
        }
        let is_free = single_numbers(parts).is_some_and(|it| self.in_any_order.contains(&it.0));
        for (slots, order, kind) in comparisons(parts) {
            let seen = self.orders.get(&slots);
            let is_turned =
                seen.is_some_and(|it| !it.contains(&order) && it.contains(&order.reverse()));
            let counts = match kind {
                DoubtKind::Order => order.is_ne() && !is_free,
                _ => order.is_gt(),
            };
            add((is_turned && counts).then_some(kind), &Slot::default());
        }
        doubts
    }
}
