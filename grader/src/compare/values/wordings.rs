//! Lists the lines that a student words otherwise, and says how far the evidence settles each.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::beside::{Beside, is_computed, lacks, meaning_of, substitute};
use super::context::{Context, quoted};
use super::doubts::{differs_by_total, doubt, is_denial, unmatched};
use super::items::{Item, Kind};
use super::labels::{Doubt, check_message};
use super::lines::Aligned;
use super::pairing::{Paired, Place, at};
use super::reading::{Line, Role};
use crate::compare::rewording::Rewording;
use crate::compare::words::complains;
use crate::model::{NOTHING, WordingDecision};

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
    let joins = paired
        .values
        .windows(2)
        .filter(|it| it[0].1.0 == it[1].1.0 && it[0].0.0 != it[1].0.0);
    // For each of the student's lines, the model's further lines whose values it has.
    let mut joined = BTreeMap::<usize, Vec<&Line>>::new();
    joins.for_each(|it| joined.entry(it[0].1.0).or_default().push(&model[it[1].0.0]));
    let mut found = BTreeMap::new();
    for (number, ours) in student.iter().enumerate() {
        let counterpart = aligned.model_line[number];
        let joined = joined.remove(&number).unwrap_or_default();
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
        if let Some(fault) = line.other_answer() {
            if !line.may_explain_its_answer() {
                return Err(fault);
            }
            let reason = format!("{} has a word of another answer.", quoted(ours.text.trim()));
            let own = line.rewording().for_that_line();
            found.insert(number, own.failing_until_decided(&reason));
            continue;
        }
        if let Some(message) = line.theirs.filter(|it| it.is_message) {
            check_message(context, [message, ours])?;
        }
        let is_complaint = paired.numbered.contains(&number) && complains(ours.text);
        if counterpart.is_none() && (is_complaint || is_second_answer(number)) {
            if let Some(&lost) = aligned.left_out.iter().find(|it| model[**it].is_message) {
                return Err(lacks(model[lost].text));
            }
            return Err(format!(
                "The output has a line too many: {}.",
                quoted(ours.text)
            ));
        }
        let (mut own, has_values) = (line.rewording(), ours.with(Role::Value).next().is_some());
        let named = paired.named.get(&number);
        if named == Some(&true) {
            own.wording.text += " (answer last)";
        }
        let own = if let Some(own) = line.as_substitute(own.clone())? {
            own
        } else if named.is_some() && counterpart.is_none() {
            let reason = format!("The model has no line like {}.", quoted(ours.text.trim()));
            own.failing_until_decided(&reason)
        } else if named.is_some() && line.theirs.is_some_and(|it| !it.is_message) {
            own.for_that_line()
                .undecided("It has a typed word that the model's line lacks.".to_owned())
        } else if let Some(message) = line.theirs.filter(|it| it.is_message)
            && paired.echoing.contains(&number)
            && !complains(ours.text)
            && !unmatched(message, &[Role::Label, Role::Choice], &[ours]).is_empty()
        {
            // `List: milk` is no `The list is empty`.
            substitute(own, message)
        } else if paired.reordered.contains(&number) {
            own.for_that_line()
                .undecided("Its values are in another order.".to_owned())
        } else if let Some(added) = line.added.iter().find(|it| {
            let is_denied = |it: &Line| it.is_message && it.items.iter().any(|it| is_denial(&it.0));
            line.lone_message().is_none()
                && !(it.stem() == "not" && line.theirs.is_some_and(is_denied))
                && (!has_values || it.stem() == "not" || (line.is_fixed() && it.kind == Kind::Word))
        }) {
            own.is_substitute = added.stem() == "not";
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
        } else if line.lacks_a_plus() {
            own.wording.text += " (without +)";
            own.undecided("It lacks a `+` that the model prints.".to_owned())
        } else if let Some(theirs) = line.theirs.filter(|_| line.lone_message().is_none())
            && let Some(reason) = doubt(theirs, &joined, ours)
            && !differs_by_total(context, theirs, ours)
        {
            own.for_that_line().undecided(reason)
        } else if paired.numbered.contains(&number) {
            own.undecided("It has a number that the model's line lacks.".to_owned())
        } else if paired.echoing.contains(&number) && line.answer_was_typed(model) {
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
    let unpaired = student.iter().zip(&aligned.model_line);
    let unpaired = unpaired.filter(|it| it.1.is_none() && !it.0.text.ends_with(':'));
    let unpaired = unpaired.flat_map(|it| it.0.with(Role::Choice));
    let unpaired = BTreeSet::from_iter(unpaired.map(Item::stem));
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
                && it.wording.decision != WordingDecision::Wrong
                && !it.new_words.is_empty()
                && !it.new_words.iter().any(|word| is_computed(context, word))
        };
        let is_misplaced = |it: &Item| unpaired.contains(&it.stem());
        let beside = found
            .iter_mut()
            .find(is_beside)
            .filter(|_| !lacked.iter().any(|it| it.is_letter() || is_misplaced(it)));
        let own = beside
            .ok_or_else(|| lacks(lacked.first().map_or(model[*number].text, |it| it.text)))?
            .1;
        own.wording.model = model[*number].blanked();
        own.may_hold_message = true;
        own.stands_for.insert(own.wording.model.clone());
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
