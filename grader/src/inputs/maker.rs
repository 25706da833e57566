//! Learns the shape of a problem's inputs from its examples and its model, and makes more.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result};
use fastrand::Rng;

use super::domain::Domain;
use super::doubt::{DoubtKind, Doubts};
use super::features::features;
use super::layout::{self, FIXED};
use super::literals::Literals;
use super::order::{free_orders, in_order};
use super::reading::{Reading, clean_run, reading};
use super::tree::{Field, FieldKind, Part, edit_list, fields, lists, render, scalars, walk_mut};
use super::values::number;
use super::{call, mutate};
use crate::judge::Setup;
use crate::language::harness::called_in;
use crate::language::{Language, Program};
use crate::model::{Call, Case, Entry};

const LONGEST_EXAMPLE: usize = 4000;
const MOST_FIELDS: usize = 60;
const MOST_EXAMPLES: usize = 60;
/// Of the layouts that fit the examples, so many are tried on the model.
const MOST_LAYOUTS: usize = 5;
/// Parts a case's arguments or setup, its call, and what is typed.
const SECTION: &str = "\0";
const AFTER_ARGUMENT: &str = "\x1f";

#[derive(Clone)]
pub struct MadeInput {
    /// The example that it was made from, whose settings it has.
    pub like: Arc<Case>,
    parts: Vec<Part>,
}

#[derive(Clone)]
pub struct Maker {
    pub language: &'static Language,
    pattern: String,
    at_marks: bool,
    /// The smallest first.
    pub examples: Vec<MadeInput>,
    domain: Domain,
}

/// Equal for inputs that differ only in their spacing.
pub fn input_key(case: &Case) -> String {
    let text = match case.call() {
        Some(call) => [&*call.setup, &call.expression, &call.input].join(SECTION),
        None => {
            case.arguments.join(AFTER_ARGUMENT) + SECTION + &String::from_utf8_lossy(&case.stdin)
        }
    };
    let gap = if case.is_plain() { " " } else { "" };
    Vec::from_iter(text.split_whitespace())
        .join(gap)
        .replace('\'', "\"")
}

impl MadeInput {
    fn with(&self, parts: Vec<Part>) -> Self {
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

    fn is_valid(&self) -> bool {
        let sets = lists(&self.parts).into_iter().filter(|it| it.is_set);
        sets.into_iter().all(|set| {
            let keys = set.keys();
            BTreeSet::from_iter(keys.iter().map(|it| &it.text)).len() == keys.len()
        })
    }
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

    /// The first that fits most examples, and by which the model takes a longer and a shorter input.
    fn choose_layout(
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
                fitting.push((has_mixed_slot(&all), cases.len() - all.len(), pattern));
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

#[cfg(test)]
mod tests;
