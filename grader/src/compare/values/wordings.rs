//! Lists the lines that a student words otherwise, and says how far the evidence settles each.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::context::{Context, quoted};
use super::doubts::doubt;
use super::items::{Item, Kind};
use super::labels::Doubt;
use super::lines::Aligned;
use super::pairing::{Paired, Place, at};
use super::reading::{Line, Role};
use crate::compare::general::tokens_match;
use crate::compare::rewording::Rewording;
use crate::compare::words::{denies, shape};
use crate::model::NOTHING;

/// One of the student's lines, beside the model's.
struct Beside<'a> {
    context: &'a Context<'a>,
    ours: &'a Line<'a>,
    theirs: Option<&'a Line<'a>>,
    /// The choices that it lacks, and those that it adds.
    lacked: Vec<&'a Item<'a>>,
    added: Vec<&'a Item<'a>>,
}

/// An `Err` is a sentence for the student.
pub fn of(
    context: &Context,
    paired: &Paired,
    aligned: &Aligned,
    mut doubts: HashMap<usize, Doubt>,
) -> Result<Vec<Rewording>, String> {
    let (model, student) = (&paired.model, &paired.student);
    let (mut missing, mut extra) = (
        by_line(model, &aligned.missing),
        by_line(student, &aligned.extra),
    );
    // A line in the form of a message or, with input in it, of a result, is a second answer.
    let forms = LazyCell::new(|| {
        let results = student.iter().zip(&aligned.model_line);
        HashMap::<_, _>::from_iter(
            results
                .filter_map(|(ours, theirs)| Some((ours.blanked(), model[(*theirs)?].is_message))),
        )
    });
    let is_second_answer = |number: usize| {
        let is_message = forms.get(&student[number].blanked());
        is_message.is_some_and(|&it| it || paired.echoing.contains(&number))
    };
    let is_row = |line: &Line| line.words().is_empty() && line.with(Role::Value).count() > 1;
    let joins = paired
        .values
        .windows(2)
        .filter(|it| it[0].1.0 == it[1].1.0 && it[0].0.0 != it[1].0.0);
    let merged = BTreeSet::from_iter(
        joins
            .filter(|it| is_row(&model[it[1].0.0]))
            .map(|it| it[0].1.0),
    );
    let mut found = BTreeMap::new();
    for (number, ours) in student.iter().enumerate() {
        let counterpart = aligned.model_line[number];
        let line = Beside {
            context,
            ours,
            theirs: counterpart.map(|it| &model[it]),
            lacked: counterpart
                .and_then(|it| missing.remove(&it))
                .unwrap_or_default(),
            added: extra.remove(&number).unwrap_or_default(),
        };
        if line.is_same() {
            continue;
        }
        line.other_answer().map_or(Ok(()), Err)?;
        if counterpart.is_none() && is_second_answer(number) {
            return Err(format!(
                "The output has a line too many: {}.",
                quoted(ours.text)
            ));
        }
        let (mut own, has_values) = (line.rewording(), ours.with(Role::Value).next().is_some());
        let own = if let Some(own) = line.as_substitute(own.clone())? {
            own
        } else if let Some(added) = line
            .added
            .iter()
            .find(|it| line.lone_message().is_none() && (!has_values || it.stem() == "not"))
        {
            own.for_that_line()
                .undecided(format!("{} may change its meaning.", quoted(added.text)))
        } else if let Some(doubt) = doubts.remove(&number) {
            let own = if doubt.depends_on_line {
                own.for_that_line()
            } else {
                own
            };
            own.undecided(doubt.reason)
        } else if counterpart.is_some_and(|it| paired.shortened.contains(&it)) {
            own.for_that_line()
                .undecided("It lacks a number that was typed.".to_owned())
        } else if merged.contains(&number) {
            own.for_that_line()
                .undecided("It runs several of the model's rows together.".to_owned())
        } else if line.lacks_a_plus() {
            own.wording.text += " (without +)";
            own.undecided("It lacks a `+` that the model prints.".to_owned())
        } else if let Some(reason) = line.theirs.and_then(|it| doubt(it, ours)) {
            own.for_that_line().undecided(reason)
        } else if paired.numbered.contains(&number) {
            own.undecided("It has a number that the model's line lacks.".to_owned())
        } else if paired.echoing.contains(&number) && line.answer_was_typed() {
            own.may_be_chance = true;
            own.undecided("It repeats input, which may be taken for the answer.".to_owned())
        } else if line.computes_a_word(&own) {
            own.undecided("It has a word that is not in the program's own text.".to_owned())
        } else {
            own
        };
        found.insert(number, own);
    }
    // A heading may be the only place where its values' labels differ.
    for (number, doubt) in BTreeMap::from_iter(doubts) {
        let has_no_value = |it: &usize| student[*it].with(Role::Value).next().is_none();
        if let Some(own) = (0..number)
            .rfind(has_no_value)
            .and_then(|it| found.get_mut(&it))
        {
            *own = own.clone().undecided(doubt.reason);
        }
    }
    // A message may have become part of the line beside it.
    let (lost, left_out): (Vec<usize>, Vec<usize>) = aligned
        .left_out
        .iter()
        .partition(|it| model[**it].is_message || missing.contains_key(it));
    for number in lost
        .iter()
        .chain(missing.keys().filter(|it| !lost.contains(it)))
    {
        let lacked = missing.get(number).map_or(&[][..], Vec::as_slice);
        let is_beside = |(own, it): &(&usize, &mut Rewording)| {
            let mut values = paired
                .values
                .iter()
                .filter(|it| it.1.0 == **own)
                .map(|it| it.0.0);
            (values.any(|it| it.abs_diff(*number) == 1)
                || aligned.model_line[**own].is_some_and(|it| it.abs_diff(*number) == 1))
                && !it.is_substitute
                && !it.new_words.is_empty()
                && !it.new_words.iter().any(|word| is_computed(context, word))
        };
        let beside = found
            .iter_mut()
            .find(is_beside)
            .filter(|_| !lacked.iter().any(|it| it.is_letter()));
        let own = beside
            .ok_or_else(|| lacks(lacked.first().map_or(model[*number].text, |it| it.text)))?
            .1;
        own.wording.model = model[*number].blanked();
        own.stands_for.extend(meaning_of(&model[*number]));
        *own = substitute(own.clone(), &model[*number]);
    }
    let nothing = |&it: &usize| {
        Rewording::new(NOTHING.to_owned(), "", Some(model[it].blanked())).for_that_line()
    };
    Ok(found
        .into_values()
        .chain(left_out.iter().map(nothing))
        .collect())
}

fn by_line<'a>(lines: &'a [Line<'a>], places: &[Place]) -> BTreeMap<usize, Vec<&'a Item<'a>>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    places
        .iter()
        .for_each(|&it| all.entry(it.0).or_default().push(at(lines, it)));
    all
}

fn lacks(text: &str) -> String {
    format!(
        "The output lacks {}, or has it in another place.",
        quoted(text.trim())
    )
}

fn choices(line: &Line) -> BTreeSet<String> {
    line.with(Role::Choice).map(Item::stem).collect()
}

/// A message that has no alternative says only that it is there.
fn meaning_of(line: &Line) -> BTreeSet<String> {
    let mut meaning = choices(line);
    meaning.extend(line.is_message.then(String::new));
    meaning
}

fn is_computed(context: &Context, stem: &String) -> bool {
    context.literals.is_some_and(|it| !it.contains(stem))
}

fn substitute(mut own: Rewording, theirs: &Line) -> Rewording {
    own.is_substitute = true;
    let reason = format!("It may not mean {}.", quoted(theirs.text.trim()));
    own.for_that_line().undecided(reason)
}

impl Beside<'_> {
    fn rewording(&self) -> Rewording {
        let mut own = Rewording::new(
            self.ours.blanked(),
            self.ours.text,
            self.theirs.map(Line::blanked),
        );
        own.new_words = self.new_words();
        own.stands_for = self.theirs.map(meaning_of).unwrap_or_default();
        own
    }

    fn new_words(&self) -> BTreeSet<String> {
        let theirs = self.theirs.map(Line::words).unwrap_or_default();
        let is_echo = |it: &&Item| it.is_letter() && self.context.input.has_word(it);
        let echoes =
            BTreeSet::from_iter(self.ours.with(Role::Label).filter(is_echo).map(Item::stem));
        &(&self.ours.words() - &theirs) - &(&choices(self.ours) | &echoes)
    }

    /// Whether only spaces differ, and numbers within the tolerance.
    fn is_same(&self) -> bool {
        let options = self.context.case.checker.options;
        let is_equal = |(a, b): (&Item, &Item)| match a.kind {
            Kind::Number => {
                a.text.contains(',') == b.text.contains(',')
                    && tokens_match(options, &a.digits(), &b.digits())
            }
            _ => tokens_match(options, a.text, b.text),
        };
        self.theirs.is_some_and(|theirs| {
            let (want, own) = (theirs.with(Role::Value), self.ours.with(Role::Value));
            self.lacked.is_empty()
                && tokens_match(options, &theirs.blanked(), &self.ours.blanked())
                && want.clone().count() == own.clone().count()
                && want.zip(own).all(is_equal)
        })
    }

    /// The choices that it lacks and may not leave out.
    fn needed(&self) -> impl Iterator<Item = &Item<'_>> {
        let commanded = &self.context.vocabulary.commanded;
        self.lacked
            .iter()
            .copied()
            .filter(|it| !commanded.contains(&it.stem()))
    }

    /// A sentence, if the line says what the model says for other inputs.
    fn other_answer(&self) -> Option<String> {
        let vocabulary = self.context.vocabulary;
        let (said, wanted) = (
            choices(self.ours),
            self.theirs.map(choices).unwrap_or_default(),
        );
        let is_not = |it: &Item| it.stem() == "not";
        let is_shorter = self
            .needed()
            .any(|it| is_not(it) || self.new_words().is_empty());
        let adds = |answer: &BTreeSet<String>| {
            self.added
                .iter()
                .any(|it| answer.contains(&it.stem()) && (!is_not(it) || answer.len() > 1))
        };
        let qualifiers = self.qualifiers();
        let is_plain = |it: &BTreeSet<String>| self.lacked.is_empty() || qualifiers.is_subset(it);
        let mut given = vocabulary
            .answers
            .iter()
            .filter(|it| it.is_subset(&said) && **it != wanted && is_plain(it));
        // `not` in a message that is reworded says nothing by itself.
        let is_denied =
            self.added.iter().any(|it| is_not(it)) && self.lacked.is_empty() && !wanted.is_empty();
        let is_misplaced = self
            .theirs
            .is_none_or(|it| it.is_message && shape(it.text) != shape(self.ours.text))
            && (!said.is_empty() || vocabulary.messages.contains(&self.ours.blanked()))
            && vocabulary.result_shapes.contains(&shape(self.ours.text));
        let is_other = given.any(|it| is_shorter || adds(it)) || is_denied || is_misplaced;
        is_other.then(|| match (self.added.first(), self.lacked.first()) {
            (Some(own), Some(want)) => {
                format!(
                    "The output has {} where {} was expected.",
                    quoted(own.text),
                    quoted(want.text)
                )
            }
            (Some(own), None) => format!("The output has a value too many: {}.", quoted(own.text)),
            (None, Some(want)) => lacks(want.text),
            (None, None) => match self.theirs.map(|it| quoted(it.text)) {
                Some(want) => format!(
                    "The output has {} where {want} was expected.",
                    quoted(self.ours.text)
                ),
                None => format!(
                    "The output has a line too many: {}.",
                    quoted(self.ours.text)
                ),
            },
        })
    }

    /// `None` if it lacks no choice that it needs.
    fn as_substitute(&self, own: Rewording) -> Result<Option<Rewording>, String> {
        let Some((theirs, first)) = self.theirs.zip(self.needed().next()) else {
            if let Some(message) = self.lone_message().filter(|_| self.computes_a_word(&own)) {
                return Err(lacks(message.text));
            }
            let message = self.lone_message().filter(|it| !self.echoes_message(it));
            return Ok(message.map(|it| substitute(own, it)));
        };
        let (wanted, kept) = (choices(theirs), choices(self.ours));
        let numbers = |line: &Line| {
            line.items
                .iter()
                .filter(|it| it.0.kind == Kind::Number)
                .count()
        };
        let has_some = !wanted.is_disjoint(&kept)
            || !self.qualifiers().is_empty()
            || numbers(self.ours) > numbers(theirs);
        if own.new_words.iter().any(|it| is_computed(self.context, it))
            || self.needed().any(Item::is_letter)
            || (own.new_words.is_empty() && !has_some)
        {
            return Err(lacks(first.text));
        }
        Ok(Some(substitute(own, theirs)))
    }

    /// The model's line, if it is a message that has no alternative.
    fn lone_message(&self) -> Option<&Line<'_>> {
        self.theirs
            .filter(|it| it.is_message && choices(it).is_empty())
    }

    /// Whether it has a word of that message, and nothing that may turn it round.
    fn echoes_message(&self, message: &Line) -> bool {
        let (theirs, ours) = (message.words(), self.ours.words());
        theirs.intersection(&ours).any(|it| it != "not") && doubt(message, self.ours).is_none()
    }

    /// Its denials and comparisons that the model's line lacks. With one, as in `not even` or
    /// `above zero`, a word for another answer may be part of the right one.
    fn qualifiers(&self) -> BTreeSet<String> {
        let compares = ["than", "above", "below", "over", "under", "<", ">"];
        let of = |line: &Line| {
            let all = line.items.iter().map(|it| it.0.stem());
            BTreeSet::from_iter(all.filter(|it| denies(it) || compares.contains(&&**it)))
        };
        &of(self.ours) - &self.theirs.map(of).unwrap_or_default()
    }

    /// Whether it has a word that is neither in the program's own text nor typed, such as `Infinity`.
    fn computes_a_word(&self, own: &Rewording) -> bool {
        let typed = || self.context.input.text.to_lowercase();
        own.new_words
            .iter()
            .any(|it| is_computed(self.context, it) && !typed().contains(it))
    }

    fn lacks_a_plus(&self) -> bool {
        let mut values = self.theirs.iter().flat_map(|it| it.with(Role::Value));
        values.any(|it| it.text.starts_with('+')) && !self.ours.text.contains('+')
    }

    /// Whether the model's line says nothing but what was typed.
    fn answer_was_typed(&self) -> bool {
        let input = self.context.input;
        let is_typed = |it: &Item| input.has_word(it) || input.numbers.contains(&it.value());
        self.theirs
            .is_none_or(|it| it.with(Role::Value).all(is_typed) && meaning_of(it).is_empty())
    }
}
