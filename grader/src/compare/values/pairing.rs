//! Pairs each of the model's values with the student's, and says what is wrong if that fails.

use std::collections::HashSet;

use super::context::{Context, quoted};
use super::items::{Item, Kind, items};
use super::reading::{Line, Role, phrases_at};
use crate::compare::general::tokens_match;
use crate::compare::words::is_filler;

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
    Echoes,
    NumberedLabels,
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
    let tries = [Extras::Echoes, Extras::NumberedLabels];
    if !tries
        .iter()
        .any(|&it| paired.try_with(context, &wanted, it))
    {
        // The model may repeat input beside an answer, as in `7 is prime`.
        let typed: HashSet<&String> = input.numbers.iter().collect();
        let is_typed = |it: &Item| it.kind == Kind::Number && typed.contains(&it.value());
        let is_echo = |place: &Place| {
            let line = &paired.model[place.0];
            let has_answer = line.with(Role::Choice).next().is_some()
                || line.with(Role::Value).any(|it| !is_typed(it));
            has_answer && is_typed(at(&paired.model, *place))
        };
        let (echoes, answers): (Vec<Place>, Vec<Place>) = wanted.iter().copied().partition(is_echo);
        if echoes.is_empty() || !paired.try_with(context, &answers, Extras::None) {
            return Err(paired.first_fault(context, &wanted));
        }
        paired.shortened = echoes.iter().map(|it| it.0).collect();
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
            match left.split_last() {
                _ if allowed == Extras::NumberedLabels && self.is_in_label(own, &values) => {
                    in_labels.insert(own);
                    extra.push(own);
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
            Extras::Echoes => numbered.is_empty(),
            Extras::NumberedLabels => numbered.concat().iter().all(|it| in_labels.contains(it)),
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

    /// Whether it is part of a label, as in `out of 10`. A second guess after `or` is not.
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
                phrases.iter().any(is_literal) && !is_bare && !is_beside_value
            }
            Kind::Word => {
                let is_label =
                    is_filler(item.text) || context.vocabulary.words.contains(&item.stem());
                is_literal(&item.stem()) || (is_label && context.literals.is_none())
            }
            // A mark in a label may be of the same kind as a bar.
            Kind::Symbols => item.text.chars().count() == 1 && at + 1 < line.items.len(),
            Kind::Drawing => false,
        }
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
        item.kind == Kind::Number && (is_before_value || is_aside())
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
        let is_them = |typed: &[String]| {
            let mut typed = Vec::from_iter(typed.iter().cloned());
            typed.sort();
            typed == numbers
        };
        let typed = &context.input.numbers;
        // A number that only goes on with a list of results is one of them.
        let is_listed = |pair: &[(Item, Role)]| {
            let between = &line.text[pair[0].0.bytes.end..pair[1].0.bytes.start];
            let is_extra = |it: &(Item, Role)| {
                places
                    .iter()
                    .any(|&own| at(&self.student, own).bytes == it.0.bytes)
            };
            pair.iter()
                .all(|it| it.0.kind == Kind::Number && it.1 == Role::Value)
                && between.trim_matches([' ', ',', '\t']).is_empty()
                && is_extra(&pair[0]) != is_extra(&pair[1])
        };
        if places.len() > MOST_TYPED || line.items.windows(2).any(is_listed) {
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
        let mut wanted = wanted.iter().copied().peekable();
        for own in places(&self.student, Role::Value) {
            let shown = quoted(at(&self.student, own).text);
            match wanted.peek() {
                Some(&want) if self.are_equal(context, want, own) => drop(wanted.next()),
                _ if self.is_fixed_text(context, own) => {}
                Some(&want) => {
                    let want = quoted(at(&self.model, want).text);
                    return format!("The output has {shown} where the value {want} was expected.");
                }
                None => return format!("The output has a value too many: {shown}."),
            }
        }
        let want = wanted.next().map(|it| quoted(at(&self.model, it).text));
        want.map_or(
            "The output does not have just the expected values.".to_owned(),
            |want| format!("The output lacks the value {want}."),
        )
    }
}
