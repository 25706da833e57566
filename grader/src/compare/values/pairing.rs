//! Pairs each of the model's values with the student's.

use std::collections::{HashMap, HashSet};

use super::context::Context;
use super::items::{Item, Kind, items, meanings_of};
use super::reading::{Line, Role};
use crate::compare::general::tokens_match;
use crate::compare::words::complains;

/// A line, and an item in it.
pub type Place = (usize, usize);

#[derive(Clone, Default)]
pub struct Paired<'a> {
    pub model: Vec<Line<'a>>,
    pub student: Vec<Line<'a>>,
    /// Each of the model's values, with the student's.
    pub values: Vec<(Place, Place)>,
    /// The student's lines that repeat input which the model does not.
    pub echoing: HashSet<usize>,
    /// The student's lines that have a number in their label, as `Day 3: 5.0` has.
    pub numbered: HashSet<usize>,
    /// The model's lines whose repeated input the student leaves out.
    pub shortened: HashSet<usize>,
    /// The student's lines with a typed word that the model's lacks, and whether it comes before
    /// one that the model's has.
    pub named: HashMap<usize, bool>,
    /// The student's lines in which a word and a number have changed places.
    pub reordered: HashSet<usize>,
}

/// What the student may print beside the wanted values.
#[derive(Clone, Copy, PartialEq)]
enum Extras {
    None,
    /// Fixed numbers are never taken for values, as the second in `3 out of 3` could be.
    EchoesAndFixedNumbers,
    Echoes,
    NumberedAnswers,
    NumberedLabels,
    /// As in `Cannot take 500, you have 100`, where the model has a message.
    NumberedComplaints,
    /// As in `Dune is already out`, or `Ann beats Bob` for `Ann wins`.
    Names,
}

pub fn places<'s>(lines: &'s [Line], role: Role) -> impl DoubleEndedIterator<Item = Place> + 's {
    lines.iter().enumerate().flat_map(move |(number, line)| {
        let own = (0..line.items.len()).filter(move |&at| line.items[at].1 == role);
        own.map(move |at| (number, at))
    })
}

pub fn at<'s, 'a>(lines: &'s [Line<'a>], (line, item): Place) -> &'s Item<'a> {
    &lines[line].items[item].0
}

/// Whatever could be one of the model's values is a value, for now.
fn read_student<'a>(context: &Context, model: &[Line], actual: &'a str) -> Vec<Line<'a>> {
    let words = |role| {
        let all = model.iter().flat_map(move |line| line.with(role));
        all.filter(|it| it.kind == Kind::Word)
    };
    let computed: HashSet<String> = words(Role::Value)
        .map(|it| it.text.to_lowercase())
        .collect();
    let is_echoed = words(Role::Value).any(|it| context.input.has_word(it));
    let role = |item: Item<'a>| {
        let is_value = match item.kind {
            Kind::Number => true,
            Kind::Word => {
                computed.contains(&item.text.to_lowercase())
                    || (is_echoed && context.input.has_word(&item))
            }
            Kind::Symbols | Kind::Drawing => context.vocabulary.is_drawn(&item),
        };
        match is_value {
            true => (item, Role::Value),
            false => context.vocabulary.with_role(item),
        }
    };
    let line = |text: &'a str| Line {
        is_message: false,
        text,
        items: items(text, context.groups).into_iter().map(role).collect(),
    };
    actual
        .lines()
        .filter(|it| !it.trim().is_empty())
        .map(line)
        .collect()
}

impl<'a> Paired<'a> {
    /// Nothing is paired yet.
    pub fn read(context: &Context, expected: &'a str, actual: &'a str) -> Self {
        let model = (context.vocabulary).read(expected.lines(), context.input, context.groups);
        Self {
            student: read_student(context, &model, actual),
            model,
            ..Self::default()
        }
    }

    /// Whether every value has found its pair.
    pub fn pair(&mut self, context: &Context) -> bool {
        let [wanted, given] =
            [&self.model, &self.student].map(|it| Vec::from_iter(places(it, Role::Value)));
        let has_message = self.model.iter().any(|it| it.is_message);
        let tries = [
            Extras::EchoesAndFixedNumbers,
            Extras::Echoes,
            Extras::NumberedAnswers,
            Extras::NumberedLabels,
        ];
        if context.from_start {
            let [wanted, given] = [wanted, given].map(|it| Vec::from_iter(it.into_iter().rev()));
            return (tries[..2].iter()).any(|&it| self.try_with(context, &wanted, &given, it));
        }
        (tries.into_iter())
            .chain(has_message.then_some(Extras::NumberedComplaints))
            .any(|it| self.try_with(context, &wanted, &given, it))
            || self.try_without_repeated_input(context, &wanted, &given)
            || self.try_with(context, &wanted, &given, Extras::Names)
            || self.try_in_other_order(context, wanted, given)
    }

    /// The model's values that only repeat input beside an answer, as in `7 is prime`.
    pub fn repeated_input(&self, context: &Context) -> Vec<Place> {
        let is_typed = |it: &Item| it.kind == Kind::Number && context.input.has_value(it);
        let is_echo = |place: &Place| {
            let line = &self.model[place.0];
            let goes_on = |from: usize, to: usize| line.lists(from) && !is_typed(&line.items[to].0);
            let (before, after) = (place.1.wrapping_sub(1), place.1 + 1);
            let is_listed = goes_on(before, before) || goes_on(place.1, after);
            // In `0.0 km`, the number is the answer. A letter may be a grade.
            let is_answer = |it: &Item| it.is_letter() || !meanings_of(it).any(|it| it.is_unit());
            let has_answer = line.with(Role::Choice).any(is_answer)
                || line.with(Role::Value).any(|it| !is_typed(it));
            has_answer && !is_listed
        };
        let typed = places(&self.model, Role::Value).filter(|&it| is_typed(at(&self.model, it)));
        typed.filter(is_echo).collect()
    }

    fn try_without_repeated_input(
        &mut self,
        context: &Context,
        wanted: &[Place],
        given: &[Place],
    ) -> bool {
        let (echoes, mut answers) = (self.repeated_input(context), wanted.to_vec());
        answers.retain(|it| echoes.binary_search(it).is_err());
        if echoes.is_empty() || !self.try_with(context, &answers, given, Extras::None) {
            return false;
        }
        // Where one number was typed, the student cannot have meant another.
        let is_open = |it: &usize| {
            context.input.numbers.len() > 1 || self.model[*it].with(Role::Choice).next().is_none()
        };
        self.shortened = echoes.iter().map(|it| it.0).filter(is_open).collect();
        true
    }

    /// `Ann wins round 1` for `Round 1: Ann wins`. The numbers keep their order, and so do the words.
    fn try_in_other_order(
        &mut self,
        context: &Context,
        mut wanted: Vec<Place>,
        mut given: Vec<Place>,
    ) -> bool {
        wanted.sort_by_key(|&it| (it.0, at(&self.model, it).kind == Kind::Word));
        given.sort_by_key(|&it| (it.0, at(&self.student, it).kind == Kind::Word));
        if !self.try_with(context, &wanted, &given, Extras::EchoesAndFixedNumbers) {
            return false;
        }
        let turned = self.values.windows(2).filter(|it| it[0].1 > it[1].1);
        // Without a label between them, they are parts of one text.
        let is_parted = |it: &[(Place, Place)]| {
            let between = [
                &self.model[it[0].0.0].items[..it[1].0.1],
                &self.student[it[0].1.0].items[..it[0].1.1],
            ];
            between.iter().any(|items| {
                let mut rest = items.iter().skip_while(|it| it.1 != Role::Value);
                rest.any(|it| it.1 != Role::Value)
            })
        };
        self.reordered = turned.clone().map(|it| it[0].1.0).collect();
        turned.into_iter().all(is_parted)
    }

    /// From the end, since a program repeats its input before it gives the answer.
    fn try_with(
        &mut self,
        context: &Context,
        wanted: &[Place],
        given: &[Place],
        allowed: Extras,
    ) -> bool {
        let (mut left, mut values, mut extra) = (wanted, Vec::new(), Vec::new());
        let mut in_labels = HashSet::new();
        let in_messages = match allowed {
            Extras::Names => self.choices_of_messages(),
            _ => HashSet::new(),
        };
        for (untried, &own) in given.iter().enumerate().rev() {
            if left.len() > untried + 1 {
                return false;
            }
            let is_label = match allowed {
                Extras::NumberedAnswers => self.counts_answers(own),
                Extras::NumberedLabels => self.is_in_label(own, &values),
                Extras::NumberedComplaints => {
                    complains(self.student[own.0].text)
                        && at(&self.student, own).kind == Kind::Number
                }
                Extras::Names => {
                    let mut choices = self.student[own.0].with(Role::Choice);
                    context.input.has_word(at(&self.student, own))
                        && choices.any(|it| in_messages.contains(&it.stem()))
                }
                _ => false,
            };
            match left.split_last() {
                _ if is_label => {
                    in_labels.insert(own);
                    extra.push(own);
                }
                _ if allowed == Extras::EchoesAndFixedNumbers
                    && at(&self.student, own).kind == Kind::Number
                    && self.is_fixed_text(context, own) =>
                {
                    extra.push(own)
                }
                Some((&want, rest)) if self.are_equal(context, want, own) => {
                    values.push((want, own));
                    left = rest;
                }
                _ => extra.push(own),
            }
        }
        if !left.is_empty() {
            return false;
        }
        let (fixed, echoes): (Vec<Place>, Vec<Place>) = extra
            .into_iter()
            .partition(|&it| self.is_fixed_text(context, it));
        values.sort_unstable();
        let (names, others): (Vec<Place>, Vec<Place>) = (echoes.iter())
            .partition(|&&it| allowed == Extras::Names && self.is_name(context, it, &values));
        let numbered = Vec::from_iter(
            others
                .chunk_by(|a, b| a.0 == b.0)
                .filter(|it| !self.is_echo(context, it) || self.is_rival(context, it, &values)),
        );
        let is_allowed = match allowed {
            Extras::None => echoes.is_empty(),
            Extras::EchoesAndFixedNumbers | Extras::Echoes | Extras::Names => numbered.is_empty(),
            Extras::NumberedAnswers | Extras::NumberedLabels | Extras::NumberedComplaints => {
                numbered.concat().iter().all(|it| in_labels.contains(it))
            }
        };
        if !is_allowed {
            return false;
        }
        self.numbered = numbered.iter().map(|it| it[0].0).collect();
        for (line, item) in fixed {
            let item = &mut self.student[line].items[item];
            *item = context.vocabulary.with_role(item.0.clone());
        }
        for name in names {
            let next = values.get(values.partition_point(|it| it.1 < name));
            let is_first = next
                .is_some_and(|it| it.1.0 == name.0 && at(&self.student, it.1).kind == Kind::Word);
            *self.named.entry(name.0).or_default() |= is_first;
        }
        (self.values, self.echoing) = (values, echoes.iter().map(|it| it.0).collect());
        true
    }

    pub fn are_equal(&self, context: &Context, want: Place, own: Place) -> bool {
        let (want, own) = (at(&self.model, want), at(&self.student, own));
        let options = context.case.checker.options;
        match (want.kind, own.kind) {
            (Kind::Number, Kind::Number) => {
                want.text == own.text || tokens_match(options, &want.value(), &own.value())
            }
            _ => tokens_match(options, want.text, own.text),
        }
    }
}
