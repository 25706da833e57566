//! Finds the layout of the typed input, by trying on the model those that fit the examples.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Maker, typed};
use crate::inputs::layout::{self, FIXED};
use crate::inputs::made_input::MadeInput;
use crate::inputs::reading::Reading;
use crate::inputs::tree::{Part, edit_list, fields, lists, render};
use crate::model::Case;

/// Of the layouts that fit the examples, so many are tried on the model.
const MOST_LAYOUTS: usize = 5;
impl Maker {
    /// The first that fits most examples, and by which the model takes a longer and a shorter input.
    pub(super) fn choose_layout(
        &mut self,
        cases: &[&Case],
        reading: &dyn Fn(&Case) -> Result<Option<Reading>>,
    ) -> Result<()> {
        let has_input = |it: &&Case| typed(it).is_some_and(|it| !it.trim().is_empty());
        let cases = Vec::from_iter(cases.iter().copied().filter(has_input));
        let Some(&sample) = cases.get(cases.len() / 2) else {
            return Ok(());
        };
        let usual = reading(sample)?;
        let mut fitting = Vec::new();
        for pattern in layout::patterns(usual == Some(Reading::ToTheEnd))
            .into_iter()
            .chain([FIXED.to_owned()])
        {
            let read = |case: &&Case| {
                layout::read(&pattern, typed(case)?, self.at_marks, &self.domain.model)
            };
            let all = Vec::from_iter(cases.iter().filter_map(read));
            let last = |it: &&Case| typed(it)?.split_whitespace().next_back().map(str::to_owned);
            let marks = BTreeSet::from_iter(cases.iter().filter_map(last));
            let has_mark = marks.iter().all(|it| self.domain.model.may_end_input(it))
                && (marks.len() == 1 || marks.iter().all(|it| it.starts_with('-')))
                || marks.len() == 1 && cases.len() > 2;
            let is_one_length = all.iter().all(|it| it.len() == all[0].len());
            if 2 * all.len() > cases.len()
                && (has_mark || !pattern.ends_with('s'))
                && (is_one_length || pattern != FIXED)
            {
                let crosses = |it: &&&Case| {
                    read(it)
                        .zip(typed(it))
                        .is_some_and(|(parts, text)| crosses_lines(&parts, text))
                };
                let misfits = (
                    cases.len() - all.len(),
                    cases.iter().filter(crosses).count(),
                );
                fitting.push((has_mixed_slot(&all), misfits, pattern));
            }
        }
        fitting.sort_by_key(|it| (it.0, it.1));
        let is_taken = |input: &MadeInput| {
            let is_usual = |it| Some(it) == usual || it == Reading::Whole;
            anyhow::Ok(reading(&input.case())?.is_some_and(is_usual))
        };
        let mut refused = BTreeSet::new();
        for (.., pattern) in fitting {
            self.pattern = pattern;
            let probes = cases
                .iter()
                .filter_map(|it| self.read(it))
                .map(|it| other_lengths(&it));
            let probes = probes.max_by_key(Vec::len).unwrap_or_default();
            let mut fits =
                self.pattern == FIXED || !probes.is_empty() && refused.len() < MOST_LAYOUTS;
            for probe in probes.iter().take(4) {
                let key = probe.case().stdin;
                if fits && (refused.contains(&key) || !is_taken(probe)?) {
                    refused.insert(key);
                    fits = false;
                }
            }
            if fits {
                return Ok(());
            }
        }
        self.pattern = FIXED.to_owned();
        Ok(())
    }
}

/// Whether a list takes in a part of a line and then goes on to the next, which suggests that too.
fn crosses_lines(parts: &[Part], text: &str) -> bool {
    let starts_within = |pair: &[Part]| matches!(pair, [Part::Fixed(gap), Part::List(list)] if gap == " " && list.items.len() > 1 && list.separator.contains('\n'));
    let mut again = String::new();
    render(parts, &mut again);
    again.trim().lines().count() != text.trim().lines().count()
        || parts.windows(2).any(starts_within)
}

/// Whether numbers and words stand in one slot, which suggests that the layout is wrong.
fn has_mixed_slot(examples: &[Vec<Part>]) -> bool {
    let all = examples.iter().flat_map(|it| fields(it));
    let is_numeric = |text: &str| {
        text.trim_start_matches('-')
            .starts_with(|it: char| it.is_ascii_digit())
    };
    let kinds = BTreeSet::from_iter(all.map(|it| (&it.slot, is_numeric(&it.text))));
    BTreeSet::from_iter(kinds.iter().map(|it| it.0)).len() < kinds.len()
}

/// The input with one item more, and with one fewer, in each of its kinds of list.
fn other_lengths(input: &MadeInput) -> Vec<MadeInput> {
    let (mut all, mut slots) = (Vec::new(), BTreeSet::new());
    for (place, list) in lists(&input.parts).into_iter().enumerate() {
        let length = list.items.len();
        if length > 0 && slots.insert(&list.slot) {
            // A model may need two items, as for the second largest.
            for length in [length + 1]
                .into_iter()
                .chain((length > 2).then(|| length - 1))
            {
                let mut parts = input.parts.clone();
                edit_list(&mut parts, place, |it| it.resize(length));
                all.push(input.with(parts));
            }
        }
    }
    all
}
