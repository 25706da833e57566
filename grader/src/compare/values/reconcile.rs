//! Settles what only all of a program's cases together can show of its wordings.

use std::collections::{BTreeSet, HashMap};

use super::context::{in_place_of, quoted};
use super::input::Input;
use super::repeats::have_one_form;
use super::vocabulary::Vocabulary;
use crate::compare::checker::Review;
use crate::compare::rewording::Rewording;
use crate::compare::words::shape;
use crate::model::Case;

/// The model's lines, blanked, each with how often it comes in a row.
fn kinds_of(vocabulary: &Vocabulary, results: &str, input: &Input) -> Vec<(String, usize)> {
    let lines = Vec::from_iter(results.lines().filter(|it| !it.trim().is_empty()));
    let runs = lines.chunk_by(|a, b| have_one_form(a, b));
    runs.map(|it| (vocabulary.wording_of(it[0], input).0, it.len()))
        .collect()
}

/// Each review comes with its case, and the model's results there.
pub fn reconcile(vocabulary: &Vocabulary, reviews: &mut [(&Case, String, &mut Review)]) {
    // How often the model prints each kind of line, each block of such lines and each prompt.
    let mut counts = HashMap::<String, Vec<usize>>::new();
    // How often the student prints each set of added words, for each line of the model's or for none.
    let mut own_counts = HashMap::<(String, String), Vec<usize>>::new();
    let mut meanings = HashMap::<&str, BTreeSet<&BTreeSet<String>>>::new();
    let key = |it: &Rewording| (it.wording.model.clone(), format!("{:?}", it.new_words));
    // Each line that is printed, with the index of its case.
    let mut printed = BTreeSet::new();
    let none = vec![0; reviews.len()];
    for (index, (case, results, review)) in reviews.iter().enumerate() {
        let kinds = kinds_of(vocabulary, results, &Input::of(case));
        let blocks = kinds
            .chunk_by(|a, b| a.0 == b.0)
            .map(|it| format!("block\n{}", it[0].0));
        let prompts = case
            .dialogue
            .iter()
            .map(|it| format!("prompt\n{}", shape(&it.prompt)));
        let lines = kinds.iter().map(|it| (it.0.clone(), it.1));
        for (kind, times) in blocks.chain(prompts).map(|it| (it, 1)).chain(lines) {
            counts.entry(kind).or_insert_with(|| none.clone())[index] += times;
        }
        for own in review.rewordings.iter().filter(|it| it.is_result) {
            own_counts.entry(key(own)).or_insert_with(|| none.clone())[index] += own.count;
            printed.insert((index, own.blanked.clone()));
            meanings
                .entry(&own.blanked)
                .or_default()
                .insert(&own.stands_for);
        }
    }
    let ambiguous = meanings.iter().filter(|it| it.1.len() > 1);
    let ambiguous = BTreeSet::from_iter(ambiguous.map(|it| it.0.to_string()));
    let all = reviews
        .iter()
        .flat_map(|it| &it.2.rewordings)
        .map(|it| &it.wording);
    let settled = BTreeSet::from_iter(all.filter(|it| !it.undecided).map(|it| it.text.clone()));
    let substitutes = reviews.iter().flat_map(|it| &it.2.rewordings);
    let substitutes = substitutes.filter(|it| it.is_substitute && !it.other_choices.is_empty());
    let borrowings = substitutes.map(|it| (it.stands_for.clone(), it.other_choices.clone()));
    let borrowings = BTreeSet::from_iter(borrowings);
    // Each of two messages has words of the other's, in place of its own.
    let is_swapped = |own: &Rewording| {
        borrowings.iter().any(|(stands_for, borrowed)| {
            !own.other_choices.is_disjoint(stands_for) && !borrowed.is_disjoint(&own.stands_for)
        })
    };
    for (_, _, review) in reviews {
        for own in review.rewordings.iter_mut().filter(|it| it.is_result) {
            let (times, shown) = (&own_counts[&key(own)], quoted(&own.wording.example));
            if own.may_be_chance && settled.contains(&own.wording.text) {
                (own.wording.undecided, own.wording.reason) = (false, String::new());
            }
            let model = counts.get(&own.wording.model);
            // It may have been taken for another of the model's lines there.
            let is_elsewhere =
                |at: usize| times[at] == 0 && printed.contains(&(at, own.blanked.clone()));
            let is_lone_message = own.stands_for.iter().eq([""]);
            if own.is_substitute && is_swapped(own) {
                *own = own
                    .clone()
                    .wrong(in_place_of(&own.wording.example, &own.wording.model));
            } else if own.is_substitute && ambiguous.contains(&own.blanked) {
                let model = quoted(&own.wording.model);
                *own = match own.may_hold_message {
                    true => own.clone().wrong(format!("The output lacks {model}.")),
                    // That rests on which line was taken for which, so staff are asked.
                    false => own.clone().failing_until_decided(&format!(
                        "The program prints {shown} for {model}, but not only for that."
                    )),
                };
            } else if own.new_words.is_empty() || own.wording.undecided || is_lone_message {
            } else if let Some(model) = model {
                if (0..model.len()).any(|at| model[at] > 0 && times[at] == 0 && !is_elsewhere(at)) {
                    *own = own
                        .clone()
                        .undecided("Its words vary with the input.".to_owned());
                }
            } else if (0..times.len()).any(|at| times[at] != own.count && !is_elsewhere(at))
                && counts.values().all(|it| it != times)
            {
                let reason = match ambiguous.contains(&own.blanked) {
                    true => format!("The output has a line too many: {shown}."),
                    false => format!(
                        "The program prints {shown} for some inputs, and no such result is expected."
                    ),
                };
                *own = own.clone().added(reason);
            }
        }
        review.settle();
    }
}
