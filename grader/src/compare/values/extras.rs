//! What a student may print beside the values: repeated input, and numbers that are part of a label.

use std::collections::HashSet;

use super::context::Context;
use super::items::{Item, Kind};
use super::pairing::{Paired, Place, at};
use super::reading::{Line, Role, phrases_at};
use crate::compare::words::is_filler;

impl Paired<'_> {
    /// The stems that the model has in its messages, and beside no value.
    pub fn choices_of_messages(&self) -> HashSet<String> {
        let [messages, others] = [true, false].map(|is_message| {
            let lines = self.model.iter().filter(|it| it.is_message == is_message);
            HashSet::from_iter(lines.flat_map(|it| it.with(Role::Choice)).map(Item::stem))
        });
        &messages - &others
    }

    /// Whether an extra word shares its line with an answer that was typed just as it was, as the
    /// names of two players are.
    pub fn is_rival(&self, context: &Context, extra: &[Place], values: &[(Place, Place)]) -> bool {
        let number = extra[0].0;
        let word = |it: Place| Some(at(&self.student, it)).filter(|it| it.kind == Kind::Word);
        let is_other = |answer: &Item| {
            let mut words = extra.iter().filter_map(|&it| word(it));
            words.any(|it| it.text != answer.text) && context.input.has_line(answer.text)
        };
        let rest = values[values.partition_point(|it| it.1.0 < number)..].iter();
        let beside = rest.take_while(|it| it.1.0 == number);
        beside.filter_map(|it| word(it.1)).any(is_other)
    }

    /// Whether it is a typed word in a sentence, and no further item of a list of such words.
    pub fn is_name(&self, context: &Context, own: Place, values: &[(Place, Place)]) -> bool {
        let (line, next) = (
            &self.student[own.0],
            values.partition_point(|it| it.1 < own),
        );
        let is_listed = |other: &(Place, Place)| {
            let (number, other) = other.1;
            let is_telling = |it: &(Item, Role)| {
                it.1 != Role::Value && it.0.kind == Kind::Word && !is_filler(it.0.text)
            };
            number == own.0
                && line.items[other].0.kind == Kind::Word
                && !line.items[other.min(own.1)..other.max(own.1)]
                    .iter()
                    .any(is_telling)
        };
        let near = &values[next.saturating_sub(1)..values.len().min(next + 1)];
        context.input.has_word(at(&self.student, own))
            && !line.words().is_empty()
            && !near.iter().any(is_listed)
    }

    /// Whether it is part of a label, as in `out of 10`. A second guess after `or` is not, nor is a
    /// term of a sum or a product.
    pub fn is_fixed_text(&self, context: &Context, (line, at): Place) -> bool {
        let line = &self.student[line];
        let item = &line.items[at].0;
        let is_literal = |text: &String| context.literals.is_some_and(|it| it.contains(text));
        match item.kind {
            Kind::Number => {
                let near = at.saturating_sub(1)..line.items.len().min(at + 2);
                let items = Vec::from_iter(line.items[near.clone()].iter().map(|it| it.0.clone()));
                let phrases = phrases_at(&items, at - near.start);
                let is_guess = |it: &Item| it.text.eq_ignore_ascii_case("or");
                let is_bare = line.items.iter().all(|it| it.0.kind == Kind::Number);
                let is_beside_value =
                    line.with(Role::Value).count() == 2 && items.iter().any(is_guess);
                let is_term = matches!(&line.items[at + 1..], [sign, next, ..]
                    if ["+", "*", "x", "×"].contains(&sign.0.text) && next.0.kind == Kind::Number);
                let is_models = phrases
                    .iter()
                    .any(|it| context.vocabulary.literals.contains(it));
                phrases.iter().any(is_literal)
                    && !is_bare
                    && !is_beside_value
                    && (is_models || !is_term)
            }
            Kind::Word => {
                let is_label =
                    is_filler(item.text) || context.vocabulary.words.contains(&item.stem());
                is_literal(&item.stem()) || (is_label && context.literals.is_none())
            }
            // A mark in a label may be of the same kind as a bar, but not in the bars' column.
            Kind::Symbols => {
                let has_bar = |other: &Line| {
                    other.items.len() == line.items.len()
                        && other.items[at].0.text.starts_with(&item.text.repeat(2))
                };
                item.text.chars().count() == 1
                    && at + 1 < line.items.len()
                    && !self.student.iter().take(100).any(has_bar)
            }
            Kind::Drawing => false,
        }
    }

    /// Whether it numbers the answers from 1, as in `Ann wins round 2`.
    pub fn counts_answers(&self, (line, item): Place) -> bool {
        const MOST_ANSWERS: usize = 1000;
        let word = self.student[line].items[..item].last();
        let word = word.filter(|it| it.0.kind == Kind::Word && it.1 == Role::Label);
        let is_counted = |it: &&[(Item, Role)]| {
            word.is_some_and(|word| word.0.text.eq_ignore_ascii_case(it[0].0.text))
                && it[1].0.kind == Kind::Number
        };
        let lines = self.student[..=line].iter().take(MOST_ANSWERS);
        let times = lines.flat_map(|it| it.items.windows(2)).filter(is_counted);
        self.student[line].with(Role::Choice).next().is_some()
            && word.is_some()
            && at(&self.student, (line, item)).text == times.count().to_string()
    }

    /// Whether it is a number among words, with a colon and then a right value after it, or
    /// in an aside that the model lacks, as in `3 dimes (10c)`.
    pub fn is_in_label(&self, place: Place, later: &[(Place, Place)]) -> bool {
        let (line, item) = (&self.student[place.0], at(&self.student, place));
        let colon = line.text.find(": ").filter(|&it| it >= item.bytes.end);
        let is_before_value = colon.is_some_and(|it| line.text[..it].contains(char::is_alphabetic))
            && later.last().is_some_and(|it| it.1.0 == place.0);
        let is_aside = || {
            let mut asides = regex::regex!(r"\([^()]*\p{L}[^()]*\)").find_iter(line.text);
            asides.any(|it| it.range().contains(&item.bytes.start))
                && !self.model.iter().take(100).any(|it| it.text.contains('('))
        };
        item.kind == Kind::Number && (is_before_value || is_aside() || self.counts_answers(place))
    }

    /// Whether these values of one line are just some numbers that were typed in a row, or a
    /// typed line.
    pub fn is_echo(&self, context: &Context, places: &[Place]) -> bool {
        const MOST_TYPED: usize = 2000;
        let (number, line) = (places[0].0, &self.student[places[0].0]);
        let extra = places.iter().map(|&it| at(&self.student, it));
        let (numbers, others): (Vec<_>, Vec<_>) = extra.partition(|it| it.kind == Kind::Number);
        let mut numbers = Vec::from_iter(numbers.iter().map(|it| it.value()));
        numbers.sort();
        // One number may be said twice, as in `4 x 4`.
        if numbers.len() == 2 && line.text.contains(char::is_alphabetic) {
            numbers.dedup();
        }
        let is_them = |typed: &[String]| {
            let mut typed = Vec::from_iter(typed);
            typed.sort();
            typed.into_iter().eq(&numbers)
        };
        let typed = &context.input.numbers;
        let starts_well = |typed: &&[String]| numbers.binary_search(&typed[0]).is_ok();
        // A number that only goes on with a list of results is one of them.
        let is_extra = |at: usize| places.contains(&(number, at));
        let is_listed = |at: usize| line.lists(at) && is_extra(at) != is_extra(at + 1);
        if places.len() > MOST_TYPED || (0..line.items.len()).any(is_listed) {
            return false;
        }
        // The answer must not be taken from the repeated text itself.
        let is_repeated = |text: &str| {
            let Some(start) = line.text.find(text) else {
                return false;
            };
            let is_extra = |item: &Item| others.iter().any(|it| it.text == item.text);
            let is_spare = |(at, (item, role)): (usize, &(Item, Role))| {
                let is_inside = (start..start + text.len()).contains(&item.bytes.start);
                let is_word = item.kind == Kind::Word && *role == Role::Value;
                !is_inside
                    || !is_word
                    || is_extra(item)
                    || self.is_fixed_text(context, (number, at))
            };
            others.iter().all(|it| text.contains(it.text))
                && line.items.iter().enumerate().all(is_spare)
        };
        (others.is_empty()
            || context
                .input
                .lines_in(line.text)
                .into_iter()
                .any(is_repeated))
            && (numbers.is_empty()
                || (typed.len() <= MOST_TYPED
                    && typed
                        .windows(numbers.len())
                        .filter(starts_well)
                        .any(is_them)))
    }
}
