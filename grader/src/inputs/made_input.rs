//! One input, as parts that can be edited and as a case that can be run.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::tree::{Part, fields, lists, render, scalars};
use super::values::number;
use crate::model::{Call, Case, Entry};

/// Parts a case's arguments or setup, its call, and what is typed.
pub const SECTION: &str = "\0";
pub const AFTER_ARGUMENT: &str = "\x1f";

#[derive(Clone)]
pub struct MadeInput {
    /// The example that it was made from, whose settings it has.
    pub like: Arc<Case>,
    pub(super) parts: Vec<Part>,
}

/// Equal for inputs that differ only in their spacing.
pub fn input_key(case: &Case) -> String {
    let text = match case.call() {
        Some(call) => [&*call.setup, &call.expression, &call.input].join(SECTION),
        None => {
            case.arguments.join(AFTER_ARGUMENT)
                + SECTION
                + String::from_utf8_lossy(&case.stdin).trim()
        }
    };
    let gap = if case.is_plain() { " " } else { "" };
    Vec::from_iter(text.split_whitespace())
        .join(gap)
        .replace('\'', "\"")
}

impl MadeInput {
    pub(super) fn with(&self, parts: Vec<Part>) -> Self {
        let like = self.like.clone();
        Self { like, parts }
    }

    /// A case for which nothing is expected yet.
    pub fn case(&self) -> Case {
        let mut text = String::new();
        render(&self.parts, &mut text);
        let mut sections = text.split(SECTION).map(str::to_owned);
        let mut next = || sections.next().unwrap_or_default();
        let original = self
            .like
            .name
            .trim_start_matches("like ")
            .split(", with ")
            .next();
        let mut case = Case {
            name: format!("like {}, with {text}", original.unwrap_or_default()),
            description: None,
            // The length of this sets how much output is kept.
            expected: vec![0; 2 * self.like.expected.len().min(2000) + 1000].into(),
            dialogue: Vec::new(),
            fresh: false,
            ..Case::clone(&self.like)
        };
        if let Entry::Call(_, call) = &mut case.entry {
            let call: &mut Call = Arc::make_mut(call);
            (call.setup, call.expression, call.input) = (next(), next(), next());
            call.shapes.clear();
            case.stdin = call.request(false);
        } else {
            case.arguments = next()
                .split_terminator(AFTER_ARGUMENT)
                .map(str::to_owned)
                .collect();
            case.stdin = next().into_bytes().into();
        }
        case
    }

    /// How many values it has, how long they are, and how large.
    pub fn size(&self) -> (usize, usize, u64) {
        let fields = fields(&self.parts);
        let numbers = fields.iter().filter_map(|it| number(&it.text));
        let sum: f64 = numbers.map(|it| it.abs() * 4.0).sum();
        (
            fields.len(),
            fields.iter().map(|it| it.text.len()).sum(),
            sum as u64,
        )
    }

    /// Whether two items of a list, or two values outside any list, are equal.
    pub fn has_tie(&self) -> bool {
        let all = fields(&self.parts);
        let in_slots = BTreeSet::from_iter(all.iter().map(|it| (&it.slot, &it.text)));
        let scalars = scalars(&self.parts);
        let texts = BTreeSet::from_iter(scalars.iter().map(|it| &it.text));
        in_slots.len() < all.len()
            || texts.len() < scalars.len()
            || all.iter().any(|it| number(&it.text).is_none())
    }

    pub(super) fn is_valid(&self) -> bool {
        let sets = lists(&self.parts).into_iter().filter(|it| it.is_set);
        sets.into_iter().all(|set| {
            let keys = set.keys();
            BTreeSet::from_iter(keys.iter().map(|it| &it.text)).len() == keys.len()
        })
    }
}
