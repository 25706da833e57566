//! Learns which of the model's fixed words are choices: those that vary with the input.
//!
//! Two kinds of line are alternatives if they have as many values, either can come at one place in
//! the output, and the cases do not print them in step. `9 is not prime` and `7 is prime` are, and
//! `Min: 1` and `Max: 9` are not. The choices of a line are the words in which it differs from its
//! nearest alternatives.

use std::collections::{BTreeMap, BTreeSet};

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::items::{Item, Kind, items};
use super::reading::{Line, Role, is_grade};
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
    /// What it comes after: a kind of line, or a prompt.
    contexts: BTreeSet<String>,
    is_between_reads: bool,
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
            contexts: BTreeSet::new(),
            is_between_reads: false,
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
        // A title over a list, or a list over its total. The list may be empty.
        let is_stacked = |single: bool, on_top: bool| {
            outputs.iter().all(|order| {
                let end = if on_top { order.first() } else { order.last() };
                end == Some(&single) && order.iter().filter(|it| **it == single).count() == 1
            })
        };
        let ways = [(true, true), (true, false), (false, true), (false, false)];
        outputs.iter().all(is_paired)
            || ways.iter().any(|it| is_stacked(it.0, it.1))
            || (outputs.len() > 1 && outputs.iter().all(|order| *order == outputs[0]))
    }

    fn outputs(&self) -> BTreeSet<usize> {
        self.places.iter().map(|it| it.0).collect()
    }

    /// Whether it is a line of words that is always followed by values, which never come without it.
    fn is_heading(&self, kinds: &[Self]) -> bool {
        let own = self.stems.join(" ");
        let below = Vec::from_iter(kinds.iter().filter(|it| it.contexts.contains(&own)));
        let belongs = |it: &&Self| {
            let is_after_row =
                |context: &String| below.iter().any(|it| it.stems.join(" ") == *context);
            it.values() > 0 && it.contexts.iter().all(|it| *it == own || is_after_row(it))
        };
        let covered = BTreeSet::from_iter(below.iter().flat_map(|it| it.outputs()));
        self.values() == 0 && below.iter().all(belongs) && covered == self.outputs()
    }

    fn is_as_often_in_all(&self, outputs: usize) -> bool {
        let counts = self.places.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len);
        counts.eq(std::iter::repeat_n(self.places.len() / outputs, outputs))
    }

    fn is_alternative_to(&self, other: &Self) -> bool {
        // In a short list, two forms of one sentence may never happen to follow the same line.
        let is_alike = self.values() > 0 && !self.line.words().is_disjoint(&other.line.words());
        // One is the other with a remark at its end.
        let count = |it: &Self| it.line.with(Role::Value).count();
        let is_extended = (self.stems.starts_with(&other.stems)
            || other.stems.starts_with(&self.stems))
            && count(self) == count(other)
            && self.line.items.len().min(other.line.items.len()) > 1;
        !std::ptr::eq(self, other)
            && self.values() == other.values()
            && (is_extended
                || ((is_alike || !self.contexts.is_disjoint(&other.contexts))
                    && !self.is_in_step_with(other)))
    }

    /// Its items in which it differs from the nearest of these.
    fn differences(&self, others: &[&Self]) -> Vec<Vec<usize>> {
        let diff = |other: &Self| capture_diff_slices(Algorithm::Myers, &self.stems, &other.stems);
        let all = Vec::from_iter(others.iter().map(|it| (it, diff(it))));
        let shared = |changes: &[DiffOp]| {
            let equal = changes
                .iter()
                .filter(|it| matches!(it, DiffOp::Equal { .. }));
            equal.map(|it| it.old_range().len()).sum::<usize>()
        };
        let most = all.iter().map(|it| shared(&it.1)).max();
        let own = |other: &Self, change: &DiffOp| match *change {
            DiffOp::Equal { .. } => 0..0,
            // Where the other only adds `not`, the word that it is about is the choice.
            DiffOp::Insert { new_index, .. } if other.stems[new_index] != "not" => 0..0,
            DiffOp::Insert { old_index, .. } => (old_index..self.items.len())
                .find(|&at| !is_filler(self.items[at].text))
                .map_or(0..0, |at| at..at + 1),
            _ => change.old_range(),
        };
        let nearest = all.iter().filter(|it| Some(shared(&it.1)) == most);
        nearest
            .map(|(other, changes)| changes.iter().flat_map(|it| own(other, it)).collect())
            .collect()
    }
}

/// What the model printed after one prompt.
pub struct Answer<'a> {
    /// The index of its case.
    pub output: usize,
    pub prompt: String,
    pub lines: Vec<Line<'a>>,
}

#[derive(Default)]
pub struct Variation {
    /// Their stems.
    pub choices: BTreeSet<String>,
    /// The lines that have no alternative, blanked.
    pub fixed_lines: BTreeSet<String>,
    /// The lines of words alone that say something by being there, blanked.
    pub messages: BTreeSet<String>,
}

pub fn variation(answers: &[Answer], outputs: usize) -> Variation {
    let (mut kinds, mut number) = (BTreeMap::new(), 0);
    for (index, answer) in answers.iter().enumerate() {
        let is_last = answers
            .get(index + 1)
            .is_none_or(|it| it.output != answer.output);
        let mut context = answer.prompt.clone();
        let is_rule = |it: &&Line| {
            it.items
                .iter()
                .all(|it| it.0.kind == Kind::Drawing && it.1 != Role::Value)
        };
        for line in answer.lines.iter().filter(|it| !is_rule(it)) {
            let kind = LineKind::of(line);
            let kind = kinds.entry(kind.stems.clone()).or_insert(kind);
            kind.places.push((answer.output, number));
            kind.contexts
                .insert(std::mem::replace(&mut context, kind.stems.join(" ")));
            kind.is_between_reads |= !is_last && answer.lines.len() == 1;
            number += 1;
        }
    }
    let kinds = Vec::from_iter(kinds.into_values().take(MOST_KINDS));
    let numbered = kinds.iter().filter(|kind| kind.values() > 0);
    let mut labels = BTreeSet::from_iter(numbered.flat_map(|kind| kind.stems.clone()));
    let asked = BTreeSet::from_iter(answers.iter().map(|it| &it.prompt));
    labels.extend(
        asked
            .iter()
            .flat_map(|it| items(it, true))
            .map(|it| it.stem()),
    );
    // Such as a balance, which comes in every answer to a command.
    let is_steady = |kind: &LineKind| {
        let others = answers.windows(2).filter(|it| it[0].output == it[1].output);
        let others = Vec::from_iter(others.map(|it| &it[0].lines).filter(|it| !it.is_empty()));
        let has_it = |lines: &&Vec<Line>| {
            lines
                .iter()
                .filter(|it| LineKind::of(it).stems == kind.stems)
                .count()
                == 1
        };
        kind.values() > 0 && others.len() > 2 && others.iter().all(has_it)
    };
    let varying = Vec::from_iter(
        kinds
            .iter()
            .filter(|it| !is_steady(it) && !it.is_heading(&kinds)),
    );
    let mut found = Variation::default();
    for kind in &kinds {
        let varies = varying.iter().any(|it| std::ptr::eq(*it, kind));
        let others = varying
            .iter()
            .copied()
            .filter(|it| varies && kind.is_alternative_to(it));
        let differences = kind.differences(&Vec::from_iter(others));
        if differences.is_empty() {
            found.fixed_lines.insert(kind.line.blanked());
        }
        let is_empty_list = |it: &LineKind| {
            it.stems
                .strip_prefix(&kind.stems[..])
                .is_some_and(|it| it == [VALUE])
        };
        let is_always_there =
            differences.is_empty() && kind.is_as_often_in_all(outputs) && !kind.is_between_reads;
        if varies && kind.values() == 0 && !is_always_there && !kinds.iter().any(is_empty_list) {
            found.messages.insert(kind.line.blanked());
        }
        for differing in differences {
            found
                .choices
                .extend(telling_words(kind, differing.into_iter(), &labels));
        }
    }
    found
}

/// Symbols and small words are choices only where there is nothing else, as with the grade `A`. So,
/// in a line without values, are `labels`: of `The result is undefined`, beside `Result: 5`, only
/// the last word counts.
fn telling_words(
    kind: &LineKind,
    differing: impl Iterator<Item = usize>,
    labels: &BTreeSet<String>,
) -> Vec<String> {
    let is_fixed = |at: &usize| kind.stems[*at] != VALUE;
    let mut items = Vec::from_iter(differing.filter(is_fixed).map(|at| kind.items[at]));
    let has_values = kind.line.with(Role::Value).next().is_some();
    let is_label = |it: &Item| !has_values && labels.contains(&it.stem());
    let is_small =
        |it: &Item| it.kind != Kind::Word || (is_filler(it.text) && !is_grade(kind.line, it));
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
