//! Pairs each of the model's values with the student's, and says what is wrong if that fails.

use std::collections::HashSet;

use super::context::{Context, quoted};
use super::items::{Item, Kind, items, meanings_of};
use super::reading::{Line, Role, phrases_at};
use crate::compare::general::tokens_match;
use crate::compare::words::{complains, is_filler};

/// An explanation passes over no more repeated input than this.
const MOST_ECHOES: usize = 20;

/// A line, and an item in it.
pub type Place = (usize, usize);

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

/// An `Err` is a sentence for the student.
pub fn pair<'a>(
    context: &Context,
    expected: &'a str,
    actual: &'a str,
) -> Result<Paired<'a>, String> {
    let Context {
        vocabulary,
        input,
        groups,
        ..
    } = *context;
    let model = vocabulary.read(expected.lines(), input, groups);
    let student = read_student(context, &model, actual);
    let mut paired = Paired {
        model,
        student,
        values: Vec::new(),
        echoing: HashSet::new(),
        numbered: HashSet::new(),
        shortened: HashSet::new(),
    };
    let wanted = Vec::from_iter(places(&paired.model, Role::Value));
    let tries = [
        Extras::EchoesAndFixedNumbers,
        Extras::Echoes,
        Extras::NumberedAnswers,
        Extras::NumberedLabels,
    ];
    let has_message = paired.model.iter().any(|it| it.is_message);
    if !tries
        .iter()
        .chain(has_message.then_some(&Extras::NumberedComplaints))
        .any(|&it| paired.try_with(context, &wanted, it))
    {
        // The model may repeat input beside an answer, as in `7 is prime`.
        let typed: HashSet<&String> = input.numbers.iter().collect();
        let is_typed = |it: &Item| it.kind == Kind::Number && typed.contains(&it.value());
        let is_echo = |place: &Place| {
            let line = &paired.model[place.0];
            let goes_on = |from: usize, to: usize| line.lists(from) && !is_typed(&line.items[to].0);
            let (before, after) = (place.1.wrapping_sub(1), place.1 + 1);
            let is_listed = goes_on(before, before) || goes_on(place.1, after);
            // In `0.0 km`, the number is the answer. A letter may be a grade.
            let is_answer = |it: &Item| it.is_letter() || !meanings_of(it).any(|it| it.is_unit());
            let has_answer = line.with(Role::Choice).any(is_answer)
                || line.with(Role::Value).any(|it| !is_typed(it));
            has_answer && !is_listed && is_typed(at(&paired.model, *place))
        };
        let (echoes, answers): (Vec<Place>, Vec<Place>) = wanted.iter().copied().partition(is_echo);
        if echoes.is_empty() || !paired.try_with(context, &answers, Extras::None) {
            return Err(paired.first_fault(context, &wanted));
        }
        // Where one number was typed, the student cannot have meant another.
        let is_open = |it: &usize| {
            input.numbers.len() > 1 || paired.model[*it].with(Role::Choice).next().is_none()
        };
        paired.shortened = echoes.iter().map(|it| it.0).filter(is_open).collect();
    }
    Ok(paired)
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

impl Paired<'_> {
    /// From the end, since a program repeats its input before it gives the answer.
    fn try_with(&mut self, context: &Context, wanted: &[Place], allowed: Extras) -> bool {
        let (mut left, mut values, mut extra) = (wanted, Vec::new(), Vec::new());
        let mut in_labels = HashSet::new();
        for own in places(&self.student, Role::Value).rev() {
            let is_label = match allowed {
                Extras::NumberedAnswers => self.counts_answers(own),
                Extras::NumberedLabels => self.is_in_label(own, &values),
                Extras::NumberedComplaints => {
                    complains(self.student[own.0].text)
                        && at(&self.student, own).kind == Kind::Number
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
        let (fixed, echoes): (Vec<Place>, Vec<Place>) = extra
            .into_iter()
            .partition(|&it| self.is_fixed_text(context, it));
        let numbered = Vec::from_iter(
            echoes
                .chunk_by(|a, b| a.0 == b.0)
                .filter(|it| !self.is_echo(context, it)),
        );
        let is_allowed = match allowed {
            Extras::None => echoes.is_empty(),
            Extras::EchoesAndFixedNumbers | Extras::Echoes => numbered.is_empty(),
            Extras::NumberedAnswers | Extras::NumberedLabels | Extras::NumberedComplaints => {
                numbered.concat().iter().all(|it| in_labels.contains(it))
            }
        };
        if !left.is_empty() || !is_allowed {
            return false;
        }
        self.numbered = numbered.iter().map(|it| it[0].0).collect();
        for (line, item) in fixed {
            let item = &mut self.student[line].items[item];
            *item = context.vocabulary.with_role(item.0.clone());
        }
        values.reverse();
        (self.values, self.echoing) = (values, echoes.iter().map(|it| it.0).collect());
        true
    }

    fn are_equal(&self, context: &Context, want: Place, own: Place) -> bool {
        let (want, own) = (at(&self.model, want), at(&self.student, own));
        let options = context.case.checker.options;
        match (want.kind, own.kind) {
            (Kind::Number, Kind::Number) => {
                want.text == own.text || tokens_match(options, &want.value(), &own.value())
            }
            _ => tokens_match(options, want.text, own.text),
        }
    }

    /// Whether it is part of a label, as in `out of 10`. A second guess after `or` is not, nor is a
    /// term of a sum or a product.
    fn is_fixed_text(&self, context: &Context, (line, at): Place) -> bool {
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
                phrases.iter().any(is_literal) && !is_bare && !is_beside_value && !is_term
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
    fn counts_answers(&self, (line, item): Place) -> bool {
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
    fn is_in_label(&self, place: Place, later: &[(Place, Place)]) -> bool {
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
    fn is_echo(&self, context: &Context, places: &[Place]) -> bool {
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
            let mut typed = Vec::from_iter(typed.iter().cloned());
            typed.sort();
            typed == numbers
        };
        let typed = &context.input.numbers;
        // A number that only goes on with a list of results is one of them.
        let is_extra = |at: usize| places.contains(&(number, at));
        let is_listed = |at: usize| line.lists(at) && is_extra(at) != is_extra(at + 1);
        if places.len() > MOST_TYPED || (0..line.items.len()).any(is_listed) {
            return false;
        }
        // The answer must not be taken from the repeated text itself.
        let is_repeated = |text: &str| {
            let Some(start) = line.text.find(text).filter(|_| !text.is_empty()) else {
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
        (others.is_empty() || context.input.text.lines().map(str::trim).any(is_repeated))
            && (numbers.is_empty()
                || (typed.len() <= MOST_TYPED && typed.windows(numbers.len()).any(is_them)))
    }

    fn first_fault(&self, context: &Context, wanted: &[Place]) -> String {
        let all = Vec::from_iter(places(&self.student, Role::Value));
        let (mut wanted, mut echoes) = (wanted, Vec::new());
        let has_message = self.model.iter().any(|it| it.is_message);
        for (done, &own) in all.iter().enumerate() {
            let (line, item) = (&self.student[own.0], at(&self.student, own));
            let left = || {
                Vec::from_iter(
                    all[done..]
                        .iter()
                        .filter(|it| !self.is_fixed_text(context, **it)),
                )
            };
            // Input is repeated in a title, or before another value, or before the wanted one.
            let is_echo = |want: Place| {
                let (left, input) = (left(), context.input);
                let spare = &left[..=left.len().saturating_sub(wanted.len())];
                (input.has_word(item) || input.numbers.contains(&item.value()))
                    && line.with(Role::Value).count() < line.items.len()
                    && spare.len() > 1
                    && (line.text.ends_with(':')
                        || spare[1].0 == own.0
                        || line
                            .with(Role::Value)
                            .filter(|it| it.value() == item.value())
                            .count()
                            > 1
                        || spare.iter().any(|it| self.are_equal(context, want, **it)))
            };
            // Such a number would be allowed, so the fault is elsewhere.
            let is_beside_the_point = || {
                let is_wanted = |at: usize, own| {
                    (wanted.get(at)).is_some_and(|&it| self.are_equal(context, it, own))
                };
                let introduces =
                    |next: &Place| next.0 == own.0 && next.1 > own.1 + 1 && is_wanted(0, *next);
                item.kind == Kind::Number
                    && ((has_message && complains(line.text))
                        || self.is_in_label(own, &[])
                        || (context.input.numbers.contains(&item.value())
                            && all.get(done + 1).is_some_and(introduces)
                            && !is_wanted(1, own)))
            };
            let is_later = || {
                let later = wanted.get(wanted.len().saturating_sub(left().len()));
                later.is_some_and(|&it| self.are_equal(context, it, own))
            };
            let shown = quoted(item.text);
            match wanted {
                [want, rest @ ..] if self.are_equal(context, *want, own) => wanted = rest,
                _ if self.is_fixed_text(context, own) => {}
                [] => return format!("The output has a value too many: {shown}."),
                [want, ..] if echoes.len() < MOST_ECHOES && is_echo(*want) => echoes.push(shown),
                _ if echoes.len() < MOST_ECHOES && is_beside_the_point() => echoes.push(shown),
                _ if is_later() => break,
                [want, ..] => {
                    let want = quoted(at(&self.model, *want).text);
                    return format!("The output has {shown} where the value {want} was expected.");
                }
            }
        }
        match (wanted.first(), echoes.last()) {
            (Some(&want), _) => format!(
                "The output lacks the value {}.",
                quoted(at(&self.model, want).text)
            ),
            (None, Some(shown)) => format!("The output has a value too many: {shown}."),
            (None, None) => "The output does not have just the expected values.".to_owned(),
        }
    }
}
