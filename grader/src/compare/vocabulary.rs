//! Learns from a problem's expected outputs which words are values: those that vary with the input.
//!
//! Two kinds of line are alternatives if they have as many numbers, and the cases do not print them
//! in step. `9 is not prime` and `7 is prime` are, and `Min: 1` and `Max: 9` are not. The values of
//! a line are the words in which it differs from its nearest alternatives.

use std::collections::{BTreeMap, BTreeSet};

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::words::{Item, is_filler, items, shape};
use crate::model::Vocabulary;
use crate::text::words;

/// With more kinds of line than this, only so many are compared with each one.
const MOST_KINDS: usize = 300;

/// One kind of line.
struct LineKind<'a> {
    items: Vec<Item<'a>>,
    stems: Vec<String>,
    /// Each time that it is printed: in which output, and on which line.
    places: Vec<(usize, usize)>,
}

impl LineKind<'_> {
    fn numbers(&self) -> usize {
        self.items
            .iter()
            .filter(|item| matches!(item, Item::Number(_)))
            .count()
    }

    /// Whether every output that has one of the two has both, and in the same arrangement.
    fn is_in_step_with(&self, other: &Self) -> bool {
        let mut all: Vec<_> = [self, other]
            .iter()
            .zip([true, false])
            .flat_map(|(kind, own)| kind.places.iter().map(move |place| (*place, own)))
            .collect();
        all.sort_unstable();
        let outputs: Vec<Vec<bool>> = all
            .chunk_by(|a, b| a.0.0 == b.0.0)
            .map(|it| it.iter().map(|(_, own)| *own).collect())
            .collect();
        let first = outputs[0][0];
        let is_paired = |order: &Vec<bool>| order.chunks(2).all(|pair| pair == [first, !first]);
        // A heading over a list, or a list over its total.
        let is_stacked = |order: &Vec<bool>| {
            let runs: Vec<&[bool]> = order.chunk_by(|a, b| a == b).collect();
            matches!(runs[..], [upper, lower] if upper[0] == first && upper.len().min(lower.len()) == 1)
        };
        outputs.iter().all(is_paired)
            || outputs.iter().all(is_stacked)
            || (outputs.len() > 1 && outputs.iter().all(|order| *order == outputs[0]))
    }
}

/// "1 coin is" and "2 coins are" are one kind of line.
fn stem(item: &Item) -> String {
    match *item {
        Item::Number(_) => "0".to_owned(),
        Item::Word("is" | "are" | "was" | "were") => "is".to_owned(),
        Item::Word("an") => "a".to_owned(),
        Item::Word("st" | "nd" | "rd" | "th") => "th".to_owned(),
        Item::Word(word) => word.to_owned(),
    }
}

/// `outputs` are without their prompts, which are all in `prompts`.
pub fn learn(outputs: &[String], prompts: &str) -> Vocabulary {
    let mut kinds: BTreeMap<Vec<String>, LineKind> = BTreeMap::new();
    for (output, text) in outputs.iter().enumerate() {
        for (number, line) in text.lines().enumerate().take(10_000) {
            let items = items(line, true);
            let mut stems: Vec<String> = items.iter().map(stem).collect();
            for index in
                (1..items.len()).filter(|&index| matches!(items[index - 1], Item::Number(_)))
            {
                stems[index] = singular(&stems[index]).to_owned();
            }
            let mut key = stems.clone();
            key.dedup_by(|a, b| a == "0" && b == "0");
            kinds
                .entry(key)
                .or_insert(LineKind {
                    items,
                    stems,
                    places: Vec::new(),
                })
                .places
                .push((output, number));
        }
    }
    kinds.remove(&Vec::new());
    // Printed once in every output, at the same distance from its start or from its end.
    let lengths = Vec::from_iter(outputs.iter().map(|text| text.lines().count()));
    let everywhere = |kind: &LineKind| {
        let from_end = |&(output, line): &(usize, usize)| lengths[output] - line;
        let (places, first) = (&kind.places, &kind.places[0]);
        places.iter().map(|place| place.0).eq(0..outputs.len())
            && (places.iter().all(|it| it.1 == first.1)
                || places.iter().all(|it| from_end(it) == from_end(first)))
    };
    let (mut values, asked) = (BTreeSet::new(), words(prompts));
    let numbered = kinds
        .values()
        .filter(|kind| kind.numbers() > 0)
        .flat_map(|kind| &kind.items);
    let labels: BTreeSet<String> = numbered
        .map(|item| item.text().to_lowercase())
        .chain(asked)
        .collect();
    for kind in kinds.values().filter(|kind| !everywhere(kind)) {
        let is_alternative = |other: &&LineKind| {
            !std::ptr::eq(kind, *other)
                && other.numbers() == kind.numbers()
                && !everywhere(other)
                && !kind.is_in_step_with(other)
        };
        let others = kinds.values().take(MOST_KINDS).filter(is_alternative);
        let differences: Vec<_> = others
            .map(|other| capture_diff_slices(Algorithm::Myers, &kind.stems, &other.stems))
            .collect();
        let shared = |changes: &Vec<DiffOp>| {
            changes
                .iter()
                .filter(|it| matches!(it, DiffOp::Equal { .. }))
                .map(|it| it.old_range().len())
                .sum::<usize>()
        };
        let most = differences.iter().map(shared).max();
        for changes in differences
            .iter()
            .filter(|changes| Some(shared(changes)) == most)
        {
            let own = changes.iter().flat_map(|change| match change {
                DiffOp::Equal { .. } => &[],
                // Where the other only adds a word, such as `not`, the word that it is about is the
                // value.
                DiffOp::Insert { old_index, .. } => kind.items[*old_index..]
                    .iter()
                    .find(|it| !is_filler(it.text()))
                    .map_or(&[][..], std::slice::from_ref),
                _ => &kind.items[change.old_range()],
            });
            values.extend(value_words(&Vec::from_iter(own.copied()), kind, &labels));
        }
        // A line of words alone, with no alternative, says something by being there or not.
        if most.is_none()
            && kind.numbers() == 0
            && BTreeSet::from_iter(kind.places.iter().map(|place| place.0)).len() < outputs.len()
        {
            values.extend(value_words(&kind.items, kind, &labels));
        }
    }
    let result_shapes = outputs
        .iter()
        .flat_map(|text| text.lines().take(10_000))
        .map(shape)
        .filter(|it| !it.is_empty());
    Vocabulary {
        values,
        result_shapes: result_shapes.collect(),
        is_informed: outputs.iter().any(|text| *text != outputs[0]),
    }
}

pub fn singular(word: &str) -> &str {
    let stem = ["ies", "sses", "es", "s", "ss", "e", "y"]
        .iter()
        .filter_map(|ending| word.strip_suffix(ending));
    stem.min_by_key(|stem| stem.len())
        .filter(|stem| stem.len() > 1)
        .unwrap_or(word)
}

/// Fillers are values only where there is nothing else, as with the grade `A`. So, in a line
/// without numbers, are `labels`: of `The result is undefined`, beside `Result: 5`, only the last
/// word counts.
fn value_words(items: &[Item], kind: &LineKind, labels: &BTreeSet<String>) -> Vec<String> {
    let mut words: Vec<&str> = items
        .iter()
        .filter(|item| matches!(item, Item::Word(_)))
        .map(|item| item.text())
        .collect();
    let is_label = |word: &str| kind.numbers() == 0 && labels.contains(&word.to_lowercase());
    for is_plain in [&is_filler as &dyn Fn(&str) -> bool, &is_label] {
        if !words.iter().all(|word| is_plain(word)) {
            words.retain(|word| !is_plain(word));
        }
    }
    words.into_iter().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_words_that_vary_with_the_input_are_values() {
        for (outputs, values) in [
            (&["7 is prime", "9 is not prime"][..], "not prime"),
            (&["The average is 1.50", "The average is 2.00"], ""),
            (&["Min: 1\nMax: 9", "Min: 2\nMax: 3", "No data"], "No data"),
            (&["1 odd\n2 even\n4 even", "2 even\n3 odd"], "even odd"),
            (
                &[
                    "Too high\nToo low\nYou took 3 guesses",
                    "You took 1 guess",
                    "Too low\nYou took 2 guesses",
                ],
                "high low",
            ),
            (&["Your grade is A", "Your grade is B+"], "A B+"),
            (&["Squares:\n1\n4", "Squares:\n1"], ""),
            (
                &[
                    "Result: 5",
                    "The result is undefined",
                    "That choice is invalid",
                ],
                "invalid undefined",
            ),
        ] {
            let outputs: Vec<String> = outputs.iter().map(|&text| text.to_owned()).collect();
            assert_eq!(
                Vec::from_iter(learn(&outputs, "Choice: ").values).join(" "),
                values,
                "{outputs:?}"
            );
        }
    }
}
