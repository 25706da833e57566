//! Lists the lines that a student words otherwise, and says how far the evidence settles each.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::context::{Context, quoted};
use super::items::{Item, Kind};
use super::labels::Doubt;
use super::lines::Aligned;
use super::pairing::{Paired, Place, at};
use super::reading::{Input, Line, Role};
use super::vocabulary::Vocabulary;
use crate::compare::checker::Review;
use crate::compare::general::tokens_match;
use crate::compare::rewording::Rewording;
use crate::compare::words::shape;
use crate::model::{Case, NOTHING};

/// An `Err` is a sentence for the student.
pub fn of(
    context: &Context,
    paired: &Paired,
    aligned: &Aligned,
    mut doubts: HashMap<usize, Doubt>,
) -> Result<Vec<Rewording>, String> {
    let (model, student) = (&paired.model, &paired.student);
    let by_line = |lines: &[Line], places: &[Place]| {
        let mut all = BTreeMap::<usize, Vec<(String, String)>>::new();
        for &place in places {
            let item = at(lines, place);
            all.entry(place.0)
                .or_default()
                .push((item.stem(), quoted(item.text)));
        }
        all
    };
    let (mut missing, extra) = (
        by_line(model, &aligned.missing),
        by_line(student, &aligned.extra),
    );
    let mut found = Vec::new();
    for (number, line) in student.iter().enumerate() {
        let counterpart = aligned.model_line[number];
        let theirs = counterpart.map(|it| &model[it]);
        let (lacked, added) = (
            counterpart.and_then(|it| missing.remove(&it)),
            extra.get(&number),
        );
        if theirs.is_some_and(|it| is_same(context, it, line)) && lacked.is_none() {
            continue;
        }
        let mut own = Rewording::new(line.blanked(), line.text, theirs.map(Line::blanked));
        own.new_words = &line.words() - &theirs.map(Line::words).unwrap_or_default();
        own.stands_for = theirs.map(choices).unwrap_or_default();
        let is_computed = |word: &String| context.literals.is_some_and(|it| !it.contains(word));
        let computed = own.new_words.iter().any(is_computed);
        if let Some(fault) = other_answer(context.vocabulary, line, &own, lacked.as_deref(), added)
        {
            return Err(fault);
        } else if let Some((theirs, lacked)) = theirs.zip(lacked) {
            let is_code =
                |it: &Item| it.is_letter() && lacked.iter().any(|(stem, _)| *stem == it.stem());
            let has_some = lacked.len() < theirs.with(Role::Choice).count();
            if computed
                || theirs.with(Role::Choice).any(is_code)
                || (own.new_words.is_empty() && !has_some)
            {
                return Err(lacks(&lacked[0].1));
            }
            own.is_substitute = true;
            own = own
                .for_that_line()
                .undecided(format!("It may not mean {}.", quoted(theirs.text.trim())));
        } else if let Some(added) = added {
            own = own
                .for_that_line()
                .undecided(format!("{} may change its meaning.", added[0].1));
        } else if let Some(doubt) = doubts.remove(&number) {
            own = if doubt.depends_on_line {
                own.for_that_line()
            } else {
                own
            }
            .undecided(doubt.reason);
        } else if counterpart.is_some_and(|it| paired.shortened.contains(&it)) {
            own = own
                .for_that_line()
                .undecided("It lacks a number that was typed.".to_owned());
        } else if paired.echoing.contains(&number) && is_all_typed(context.input, theirs) {
            own = own.undecided("It repeats input, which may be taken for the answer.".to_owned());
        } else if computed
            && !own
                .new_words
                .iter()
                .all(|it| context.input.text.to_lowercase().contains(it))
        {
            own = own.undecided("It has a word that is not in the program's own text.".to_owned());
        }
        found.push(own);
    }
    // A heading may be the only place where its values' labels differ.
    for (number, doubt) in BTreeMap::from_iter(doubts) {
        let heading = (0..number)
            .rev()
            .find(|&it| student[it].with(Role::Value).next().is_none());
        let line = &student[heading.unwrap_or(number)];
        let own = found
            .iter_mut()
            .find(|it| it.wording.text == line.blanked());
        own.into_iter()
            .for_each(|it| *it = it.clone().undecided(doubt.reason.clone()));
    }
    if let Some(lacked) = missing.values().next() {
        return Err(lacks(&lacked[0].1));
    }
    let left_out = aligned.left_out.iter().map(|&it| Some(model[it].blanked()));
    found.extend(left_out.map(|it| Rewording::new(NOTHING.to_owned(), "", it).for_that_line()));
    Ok(found)
}

fn lacks(word: &str) -> String {
    format!("The output lacks {word}, or has it in another place.")
}

fn choices(line: &Line) -> BTreeSet<String> {
    line.with(Role::Choice).map(Item::stem).collect()
}

/// Whether the line has no value that was not typed.
fn is_all_typed(input: &Input, line: Option<&Line>) -> bool {
    let is_typed = |it: &Item| input.has_word(it) || input.numbers.contains(&it.value());
    line.is_none_or(|it| it.with(Role::Value).all(is_typed) && choices(it).is_empty())
}

/// Whether only spaces differ, and numbers within the tolerance.
fn is_same(context: &Context, model: &Line, student: &Line) -> bool {
    let options = context.case.checker.options;
    let (theirs, ours) = (model.with(Role::Value), student.with(Role::Value));
    let is_equal = |(a, b): (&Item, &Item)| {
        a.text == b.text
            || (a.kind == Kind::Number
                && tokens_match(options, &a.digits(), &b.digits())
                && a.text.contains(',') == b.text.contains(','))
            || (a.kind != Kind::Number && tokens_match(options, a.text, b.text))
    };
    tokens_match(options, &model.blanked(), &student.blanked())
        && theirs.clone().count() == ours.clone().count()
        && theirs.zip(ours).all(is_equal)
}

/// Whether the line says what the model says for other inputs.
fn other_answer(
    vocabulary: &Vocabulary,
    line: &Line,
    own: &Rewording,
    lacked: Option<&[(String, String)]>,
    added: Option<&Vec<(String, String)>>,
) -> Option<String> {
    let (said, lacked) = (choices(line), lacked.unwrap_or_default());
    let is_negated = |words: &[(String, String)]| words.iter().any(|it| it.0 == "not");
    let mut given = vocabulary
        .answers
        .iter()
        .filter(|it| it.is_subset(&said) && **it != own.stands_for);
    let added = added.map_or(&[][..], Vec::as_slice);
    let is_other = given.any(|answer| {
        let is_shorter = !lacked.is_empty() && (own.new_words.is_empty() || is_negated(lacked));
        is_shorter
            || added
                .iter()
                .any(|it| answer.contains(&it.0) && (it.0 != "not" || answer.len() > 1))
    });
    // `not` in a message that is reworded says nothing by itself.
    let is_denied = is_negated(added) && lacked.is_empty() && !own.stands_for.is_empty();
    (is_other || is_denied).then(|| match (added.first(), lacked.first()) {
        (Some(own), Some(want)) => {
            format!("The output has {} where {} was expected.", own.1, want.1)
        }
        (Some(own), None) => format!("The output has a value too many: {}.", own.1),
        (None, want) => lacks(want.map_or("", |it| &it.1)),
    })
}

/// Settles what only all of a program's cases together can show. Each comes with its results.
pub fn reconcile(vocabulary: &Vocabulary, reviews: &mut [(&Case, String, &mut Review)]) {
    // How often the model prints each kind of line, each block of such lines and each prompt.
    let mut counts = HashMap::<String, Vec<usize>>::new();
    // How often the student prints each line that stands for none, and each set of added words.
    let mut own_counts = HashMap::<(String, String), Vec<usize>>::new();
    let mut meanings = HashMap::<&str, BTreeSet<&BTreeSet<String>>>::new();
    let key = |it: &Rewording| match it.wording.model.as_str() {
        "" => (String::new(), it.wording.text.clone()),
        model => (model.to_owned(), format!("{:?}", it.new_words)),
    };
    let none = vec![0; reviews.len()];
    for (index, (case, results, review)) in reviews.iter().enumerate() {
        let lines = vocabulary.read(results.lines(), &Input::of(case), true);
        let kinds = Vec::from_iter(lines.iter().map(Line::blanked));
        let blocks = kinds
            .chunk_by(|a, b| a == b)
            .map(|it| format!("block\n{}", it[0]));
        let prompts = case
            .dialogue
            .iter()
            .map(|it| format!("prompt\n{}", shape(&it.prompt)));
        for kind in blocks.chain(prompts).chain(kinds.iter().cloned()) {
            counts.entry(kind).or_insert_with(|| none.clone())[index] += 1;
        }
        for own in review.rewordings.iter().filter(|it| it.is_result) {
            own_counts.entry(key(own)).or_insert_with(|| none.clone())[index] += own.count;
            meanings
                .entry(&own.blanked)
                .or_default()
                .insert(&own.stands_for);
        }
    }
    let ambiguous = meanings.iter().filter(|it| it.1.len() > 1);
    let ambiguous = BTreeSet::from_iter(ambiguous.map(|it| it.0.to_string()));
    for (_, _, review) in reviews {
        for own in review.rewordings.iter_mut().filter(|it| it.is_result) {
            let (times, shown) = (&own_counts[&key(own)], quoted(&own.wording.example));
            let model = counts.get(&own.wording.model);
            if own.is_substitute && ambiguous.contains(&own.blanked) {
                *own = own
                    .clone()
                    .wrong(format!("The program prints {shown} for different answers."));
            } else if own.new_words.is_empty() || own.wording.undecided {
            } else if let Some(model) = model {
                if model
                    .iter()
                    .zip(times)
                    .any(|(&theirs, &ours)| theirs > 0 && ours == 0)
                {
                    *own = own
                        .clone()
                        .undecided("Its words vary with the input.".to_owned());
                }
            } else if times.iter().any(|it| *it != times[0])
                && counts.values().all(|it| it != times)
            {
                let reason = format!(
                    "The program prints {shown} for some inputs, and no such result is expected."
                );
                *own = own.clone().wrong(reason);
            }
        }
        review.settle();
    }
}
