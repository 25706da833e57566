//! Learns the shape of a problem's inputs from its examples and its model, and makes more.

mod choose_layout;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result};
use fastrand::Rng;

use super::domain::Domain;
use super::doubt::{DoubtKind, Doubts};
use super::features::features;
use super::layout::{self, FIXED};
use super::literals::Literals;
use super::made_input::{AFTER_ARGUMENT, MadeInput, SECTION, input_key};
use super::order::{free_orders, in_order};
use super::reading::{clean_run, reading};
use super::tree::{Field, FieldKind, Part, fields, lists, walk_mut};
use super::values::number;
use super::{call, mutate};
use crate::judge::Setup;
use crate::language::harness::called_in;
use crate::language::{Language, Program};
use crate::model::Case;

const LONGEST_EXAMPLE: usize = 4000;
const MOST_FIELDS: usize = 60;
const MOST_EXAMPLES: usize = 60;

#[derive(Clone)]
pub struct Maker {
    pub language: &'static Language,
    pattern: String,
    at_marks: bool,
    /// The smallest first.
    pub examples: Vec<MadeInput>,
    domain: Domain,
}

impl Maker {
    /// The model is run a few times, to tell a count from a value.
    pub fn new(setup: &Setup, model: &Program, cases: &[&Case]) -> Result<Self> {
        let is_example = |case: &&Case| {
            let is_text = str::from_utf8(&case.stdin).is_ok_and(|it| !it.contains(SECTION));
            (case.is_plain() || case.call().is_some())
                && is_text
                && case.stdin.len() < LONGEST_EXAMPLE
        };
        let mut cases = Vec::from_iter(cases.iter().copied().filter(is_example));
        cases.sort_by_key(|it| it.stdin.len());
        cases.truncate(MOST_EXAMPLES);
        let texts = Vec::from_iter(
            cases
                .iter()
                .filter_map(|it| typed(it))
                .filter(|it| !it.trim().is_empty()),
        );
        let mut maker = Self::untaught(model.language, Literals::of(model), &texts);
        let built = setup.model()?.context("there is no model")?;
        maker.choose_layout(&cases, &|case| reading(setup, built, case))?;
        maker.learn(&cases);
        maker.try_fraction(&|case| Ok(clean_run(setup, built, case)?.map(|it| it.stdout)))?;
        Ok(maker)
    }

    /// A model that reads a whole number fails on `3.5` at the end of its input, or takes it for 3.
    fn try_fraction(&mut self, output: &dyn Fn(&Case) -> Result<Option<Vec<u8>>>) -> Result<()> {
        let Some(example) = self.examples.iter().find(|it| it.like.is_plain()) else {
            return Ok(());
        };
        let all = fields(&example.parts);
        let is_whole = |it: &&&Field| number(&it.text).is_some() && !it.text.contains('.');
        let Some(last) = all.last().filter(is_whole) else {
            return Ok(());
        };
        let with = |fraction: &str| {
            let text = format!("{}{fraction}", last.text);
            let parts = mutate::with_value(&example.parts, all.len() - 1, &text);
            output(&example.with(parts).case())
        };
        // One that reads characters tells `3.0` from `3`.
        if let Some(half) = with(".5")?
            && let Some(whole) = with("")?.filter(|it| *it != half)
            && with(".0")? == Some(whole)
        {
            let values = self.domain.values.entry(last.slot.clone());
            values.or_default().takes_fractions = true;
        }
        Ok(())
    }

    fn untaught(language: &'static Language, model: Literals, typed: &[&str]) -> Self {
        let mut domain = Domain::default();
        domain.model = model;
        Self {
            language,
            pattern: FIXED.to_owned(),
            at_marks: layout::has_fixed_marks(typed),
            examples: Vec::new(),
            domain,
        }
    }

    fn learn(&mut self, cases: &[&Case]) {
        self.examples = cases.iter().filter_map(|it| self.read(it)).collect();
        // A list of one item does not show what comes between two.
        let all = self.examples.iter().flat_map(|it| lists(&it.parts));
        let longer = all.filter(|it| it.items.len() > 1);
        let separators =
            BTreeMap::from_iter(longer.map(|it| (it.slot.clone(), it.separator.clone())));
        for example in &mut self.examples {
            walk_mut(&mut example.parts, &mut |part| {
                if let Part::List(list) = part
                    && let Some(separator) =
                        separators.get(&list.slot).filter(|_| list.items.len() < 2)
                {
                    list.separator.clone_from(separator);
                }
            });
            self.domain.learn(&example.parts);
        }
    }

    /// `None` for a case that is neither a call nor a run on some text.
    pub fn read(&self, case: &Case) -> Option<MadeInput> {
        let typed = |pattern, text| layout::read(pattern, text, self.at_marks, &self.domain.model);
        let mut parts = Vec::new();
        if let Some(call) = case.call() {
            let name =
                Vec::from_iter(called_in(&call.expression).into_iter().map(|it| it.1)).join(" ");
            for (code, name) in [
                (&call.setup, format!("before {name}")),
                (&call.expression, name),
            ] {
                parts.extend(call::read(code, &name, self.language));
                parts.push(Part::fixed(SECTION));
            }
            if self.language.can_sanitize() {
                call::link_lengths(&mut parts);
            }
            parts.extend(typed(FIXED, &call.input)?);
        } else {
            for (place, argument) in case.arguments.iter().enumerate() {
                let is_option = argument.starts_with('-') && number(argument).is_none();
                let slot = format!("argument {place} of {}", case.arguments.len());
                parts.push(
                    match is_option || case.files.iter().any(|it| it.name == *argument) {
                        true => Part::fixed(argument),
                        false => Part::field(slot, argument, FieldKind::Word),
                    },
                );
                parts.push(Part::fixed(AFTER_ARGUMENT));
            }
            parts.push(Part::fixed(SECTION));
            let text = self::typed(case)?;
            parts.extend(typed(&self.pattern, text).or_else(|| typed(FIXED, text))?);
        }
        let like = Arc::new(case.clone());
        Some(MadeInput { like, parts })
    }

    /// At most so many that no `taken` key stands for, the same on every run. Random ones are also
    /// made from `promising` inputs.
    pub fn make(
        &self,
        promising: &[MadeInput],
        most: usize,
        taken: &mut BTreeSet<String>,
    ) -> Vec<MadeInput> {
        let (domain, random) = (
            &self.domain,
            &mut Rng::with_seed(1 + promising.len() as u64),
        );
        let short = |it: &MadeInput| {
            it.with(mutate::with_lengths(&it.parts, domain, |length| {
                length.min(6)
            }))
        };
        let varied = self
            .examples
            .iter()
            .filter(|it| !fields(&it.parts).is_empty());
        let mut bases = Vec::from_iter(varied.map(short));
        // One example for each function, or for each form of input.
        let outline = |it: &MadeInput| {
            BTreeSet::from_iter(fields(&it.parts).iter().map(|it| it.slot.clone()))
        };
        let forms = BTreeMap::from_iter(bases.iter().rev().map(|it| (outline(it), it)));
        let mut planned = [Vec::new(), Vec::new()];
        for example in forms.into_values().take(12) {
            planned[0].extend(
                mutate::boundaries(&example.parts, domain, random)
                    .into_iter()
                    .map(|it| example.with(it)),
            );
            planned[1].extend(
                mutate::tiny(&example.parts, domain, random)
                    .into_iter()
                    .map(|it| example.with(it)),
            );
        }
        let mut made = Vec::new();
        let mut offer = |input: MadeInput, most_doubts: usize, room: usize| {
            let key = (made.len() < room).then(|| input_key(&input.case()));
            let is_wanted = || input.is_valid() && self.doubts(&input).len() <= most_doubts;
            let is_new =
                key.is_some_and(|it| !taken.contains(&it) && is_wanted() && taken.insert(it));
            made.extend(is_new.then_some(input));
            (is_new, made.len() >= room)
        };
        for (mut inputs, room) in planned.into_iter().zip([most * 2 / 5, most * 7 / 10]) {
            // Where not all fit, those that do are spread over the functions and the fields.
            random.shuffle(&mut inputs);
            inputs.sort_by_key(|it| it.size().0.min(1));
            for input in inputs {
                offer(input, 2, room);
            }
        }
        bases.extend_from_slice(promising);
        for _ in 0..if bases.is_empty() { 0 } else { 4 * most } {
            let mut input = bases[random.usize(..bases.len())].clone();
            for _ in 0..random.usize(1..5) {
                input.parts = mutate::mutated(&input.parts, domain, random);
            }
            match offer(input.clone(), usize::from(random.u8(..4) == 0), most) {
                (_, true) => break,
                (true, _) if random.u8(..3) == 0 && self.doubts(&input).is_empty() => {
                    bases.push(input)
                }
                _ => {}
            }
        }
        made
    }

    /// As [`Self::make`], but most lie between the examples, and the others are one step outside.
    pub fn make_between(
        &self,
        promising: &[MadeInput],
        most: usize,
        taken: &mut BTreeSet<String>,
    ) -> Vec<MadeInput> {
        let (domain, random) = (&self.domain, &mut Rng::with_seed(taken.len() as u64));
        let bases = self.examples.iter().chain(promising).cloned();
        let mut bases = Vec::from_iter(bases.filter(|it| (1..=MOST_FIELDS).contains(&it.size().0)));
        // These show whether order matters.
        let turned = |it: &MadeInput| {
            let all = [false, true]
                .into_iter()
                .flat_map(|falls| in_order(&it.parts, falls));
            Vec::from_iter(all.map(|(_, parts)| it.with(parts)))
        };
        let turned = bases.iter().flat_map(turned).take(most / 8);
        let mut made = Vec::from_iter(turned.filter(|it| taken.insert(input_key(&it.case()))));
        let (mut outside, mut seen) = (0, BTreeSet::new());
        for _ in 0..if bases.is_empty() { 0 } else { 8 * most } {
            let edit = [mutate::mutated, mutate::redrawn][random.usize(..2)];
            let base = &bases[random.usize(..bases.len())];
            let input = base.with(edit(&base.parts, domain, random));
            let key = input_key(&input.case());
            if made.len() == most
                || taken.contains(&key)
                || !seen.insert(key.clone())
                || !input.is_valid()
            {
                continue;
            }
            match self.all_doubts(&input).len() {
                0 => bases.push(input.clone()),
                1 if 3 * outside < most && random.u8(..3) == 0 => outside += 1,
                _ => continue,
            }
            taken.insert(key);
            made.push(input);
        }
        made
    }

    /// Those that are one step smaller and raise no new doubt, the smallest first.
    pub fn smaller(&self, input: &MadeInput) -> Vec<MadeInput> {
        let (size, doubts) = (input.size(), self.doubts(input));
        let all = mutate::smaller(&input.parts, &self.domain)
            .into_iter()
            .map(|it| input.with(it));
        let mut all =
            Vec::from_iter(all.filter(|it| {
                it.size() < size && it.is_valid() && self.doubts(it).is_subset(&doubts)
            }));
        all.sort_by_cached_key(MadeInput::size);
        all.dedup_by_key(|it| it.case().name);
        all
    }

    /// The serious ones.
    pub fn doubts(&self, input: &MadeInput) -> Doubts {
        let all = self.all_doubts(input).into_iter();
        all.filter(|it| !it.kind.is_slight()).collect()
    }

    pub fn all_doubts(&self, input: &MadeInput) -> Doubts {
        self.domain.doubts(&input.parts)
    }

    /// How far outside the examples it is, in hundredths.
    pub fn distance(&self, input: &MadeInput) -> u64 {
        (100.0 * self.domain.distance(&input.parts)).ceil() as u64
    }

    /// Whether the model's code could show that the task allows an input with this doubt.
    pub fn can_settle(&self, doubt: DoubtKind) -> bool {
        let is_unseen = doubt == DoubtKind::Negative && !self.domain.model.notices_signs;
        doubt.is_of_the_input() && !is_unseen
    }

    /// From now on, what this input has is taken to be allowed.
    pub fn trust(&mut self, input: &MadeInput) {
        self.domain.learn(&input.parts);
    }

    /// Returns whether the model's answers show that some order does not matter.
    pub fn learn_orders<'a>(
        &mut self,
        answers: impl Iterator<Item = (&'a MadeInput, &'a str)>,
    ) -> bool {
        self.domain.in_any_order = free_orders(answers.map(|it| (&it.0.parts[..], it.1)));
        !self.domain.in_any_order.is_empty()
    }

    pub fn features(&self, input: &MadeInput) -> Vec<String> {
        features(&input.parts, &self.domain.model)
    }
}

fn typed(case: &Case) -> Option<&str> {
    str::from_utf8(&case.stdin).ok().filter(|_| case.is_plain())
}

#[cfg(test)]
mod tests;
