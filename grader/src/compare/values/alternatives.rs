//! Learns which of the model's fixed words are choices: those that vary with the input.
//!
//! Two kinds of line are alternatives if they have as many values, and the cases do not print them
//! in step. `9 is not prime` and `7 is prime` are, and `Min: 1` and `Max: 9` are not. The choices
//! of a line are the words in which it differs from its nearest alternatives.

use std::collections::{BTreeMap, BTreeSet};

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::items::{Item, Kind, items};
use super::reading::{Line, Role};
use crate::compare::words::is_filler;

/// With more kinds of line than this, only so many are compared with each one.
const MOST_KINDS: usize = 300;
const VALUE: &str = "_";

/// One kind of line.
struct LineKind<'a> {
    line: &'a Line<'a>,
    /// One for each item, with values in a row as one.
    stems: Vec<String>,
    items: Vec<&'a Item<'a>>,
    /// Each time that it is printed: in which output, and on which line.
    places: Vec<(usize, usize)>,
}

impl<'a> LineKind<'a> {
    fn of(line: &'a Line<'a>) -> Self {
        let stem = |(item, role): &'a (Item, Role)| match role {
            Role::Value => (VALUE.to_owned(), item),
            _ => (item.stem(), item),
        };
        let mut all = Vec::from_iter(line.items.iter().map(stem));
        all.dedup_by(|a, b| a.0 == VALUE && b.0 == VALUE);
        let (stems, items) = all.into_iter().unzip();
        Self {
            line,
            stems,
            items,
            places: Vec::new(),
        }
    }

    fn values(&self) -> usize {
        self.stems.iter().filter(|it| *it == VALUE).count()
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

    /// Whether it is a line of words that stands above each block of the other, and nowhere else.
    fn is_heading_of(&self, other: &Self, outputs: &[Vec<Line>]) -> bool {
        let above = |&(output, line): &(usize, usize)| {
            let is_rule = |at: &usize| outputs[output][*at].items[0].0.kind == Kind::Drawing;
            (0..line)
                .rev()
                .find(|at| !is_rule(at))
                .map(|at| (output, at))
        };
        let above = other.places.iter().map(above);
        let above = above.filter(|it| it.is_none_or(|it| other.places.binary_search(&it).is_err()));
        self.values() == 0 && other.values() > 0 && above.eq(self.places.iter().copied().map(Some))
    }

    /// Whether it is printed once in every output, at one distance from its start or from its end.
    fn is_everywhere(&self, outputs: &[Vec<Line>]) -> bool {
        let from_end = |&(output, line): &(usize, usize)| outputs[output].len() - line;
        let (places, first) = (&self.places, &self.places[0]);
        places.iter().map(|place| place.0).eq(0..outputs.len())
            && (places.iter().all(|it| it.1 == first.1)
                || places.iter().all(|it| from_end(it) == from_end(first)))
    }

    fn is_as_often_in_all(&self, outputs: usize) -> bool {
        let counts = self.places.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len);
        counts.eq(std::iter::repeat_n(self.places.len() / outputs, outputs))
    }
}

/// Their stems, and the lines that do not vary, blanked. The `steady` ones are known not to.
pub fn choices_of(
    outputs: &[Vec<Line>],
    prompts: &BTreeSet<&str>,
    steady: &BTreeSet<String>,
) -> (BTreeSet<String>, BTreeSet<String>) {
    let mut kinds = BTreeMap::new();
    for (output, lines) in outputs.iter().enumerate() {
        for (number, line) in lines.iter().enumerate() {
            let kind = LineKind::of(line);
            let kind = kinds.entry(kind.stems.clone()).or_insert(kind);
            kind.places.push((output, number));
        }
    }
    let kinds = Vec::from_iter(kinds.into_values().take(MOST_KINDS));
    let numbered = kinds.iter().filter(|kind| kind.values() > 0);
    let mut labels = BTreeSet::from_iter(numbered.flat_map(|kind| kind.stems.clone()));
    let asked = prompts.iter().flat_map(|it| it.lines());
    labels.extend(asked.flat_map(|it| items(it, true)).map(|it| it.stem()));
    let varies = |kind: &&LineKind| {
        !kind.is_everywhere(outputs)
            && !steady.contains(&kind.line.blanked())
            && !kinds.iter().any(|it| kind.is_heading_of(it, outputs))
    };
    let (varying, fixed): (Vec<_>, Vec<_>) = kinds.iter().partition(varies);
    let mut choices = BTreeSet::new();
    for &kind in &varying {
        let is_alternative = |other: &&&LineKind| {
            !std::ptr::eq(kind, **other)
                && other.values() == kind.values()
                && !kind.is_in_step_with(other)
        };
        let differences: Vec<_> = (varying.iter().filter(is_alternative))
            .map(|other| {
                (
                    other,
                    capture_diff_slices(Algorithm::Myers, &kind.stems, &other.stems),
                )
            })
            .collect();
        let shared = |changes: &Vec<DiffOp>| {
            let equal = changes
                .iter()
                .filter(|it| matches!(it, DiffOp::Equal { .. }));
            equal.map(|it| it.old_range().len()).sum::<usize>()
        };
        let most = differences.iter().map(|it| shared(&it.1)).max();
        for (other, changes) in differences.iter().filter(|it| Some(shared(&it.1)) == most) {
            let own = changes.iter().flat_map(|change| match *change {
                DiffOp::Equal { .. } => 0..0,
                // Where the other only adds `not`, the word that it is about is the choice.
                DiffOp::Insert { new_index, .. } if other.stems[new_index] != "not" => 0..0,
                DiffOp::Insert { old_index, .. } => (old_index..kind.items.len())
                    .find(|&at| !is_filler(kind.items[at].text))
                    .map_or(0..0, |at| at..at + 1),
                _ => change.old_range(),
            });
            choices.extend(telling_words(kind, own, &labels));
        }
        // A line of words alone, with no alternative, says something by how often it is there.
        if most.is_none() && kind.values() == 0 && !kind.is_as_often_in_all(outputs.len()) {
            choices.extend(telling_words(kind, 0..kind.items.len(), &labels));
        }
    }
    (choices, fixed.iter().map(|it| it.line.blanked()).collect())
}

/// Symbols and small words are choices only where there is nothing else, as with the grade `A`. So,
/// in a line without values, are `labels`: of `The result is undefined`, beside `Result: 5`, only
/// the last word counts. A rule is never one.
fn telling_words(
    kind: &LineKind,
    differing: impl Iterator<Item = usize>,
    labels: &BTreeSet<String>,
) -> Vec<String> {
    let is_fixed = |at: &usize| kind.stems[*at] != VALUE && kind.items[*at].kind != Kind::Drawing;
    let mut items = Vec::from_iter(differing.filter(is_fixed).map(|at| kind.items[at]));
    let has_values = kind.line.with(Role::Value).next().is_some();
    let is_label = |it: &Item| !has_values && labels.contains(&it.stem());
    let is_small = |it: &Item| it.kind != Kind::Word || (is_filler(it.text) && it.text != "A");
    for is_plain in [&is_small as &dyn Fn(&Item) -> bool, &is_label] {
        if !items.iter().all(|it| is_plain(it)) {
            items.retain(|it| !is_plain(it));
        }
    }
    // Of a whole message, the word that makes its point is enough.
    let follows_verb = |it: &Item| kind.line.text[..it.bytes.start].ends_with(" is ");
    let is_point = |it: &&Item| {
        ["invalid", "error"].contains(&&*it.stem())
            || (it.text.ends_with("ed") && it.text.len() > 5)
            || follows_verb(it)
    };
    let is_whole = !has_values
        && kind
            .line
            .words()
            .iter()
            .all(|word| labels.contains(word) || items.iter().any(|it| it.stem() == *word));
    if let (true, [point]) = (
        is_whole,
        &Vec::from_iter(items.iter().copied().filter(is_point))[..],
    ) && point.stem() != "not"
    {
        items = vec![point];
    }
    items.into_iter().map(Item::stem).collect()
}
