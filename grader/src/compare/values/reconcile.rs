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
            if own.is_substitute && ambiguous.contains(&own.blanked) {
                *own = own.clone().wrong(format!(
                    "The output lacks {}. The program prints {shown} for other answers too.",
                    quoted(&own.wording.model)
                ));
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
                *own = own.clone().added(reason);
            }
        }
        review.settle();
    }
}
