//! Settles what only all of a program's cases together can show of its wordings.

use std::collections::{BTreeSet, HashMap};

use super::context::quoted;
use super::reading::{Input, Line};
use super::vocabulary::Vocabulary;
use crate::compare::checker::Review;
use crate::compare::rewording::Rewording;
use crate::compare::words::shape;
use crate::model::Case;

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
            if own.is_substitute && ambiguous.contains(&own.blanked) {
                let mut reason = format!("The output lacks {}.", quoted(&own.wording.model));
                if !(own.stands_for.contains("") && own.blanked.contains('_')) {
                    reason += &format!(" The program prints {shown} for other answers too.");
                }
                *own = own.clone().wrong(reason);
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
                let reason = format!(
                    "The program prints {shown} for some inputs, and no such result is expected."
                );
                *own = own.clone().added(reason);
            }
        }
        review.settle();
    }
}
