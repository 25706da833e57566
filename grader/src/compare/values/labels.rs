//! Whether each value stands under its own label, heading and unit.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::context::{Context, in_place_of, may_not_mean, quoted};
use super::doubts::unmatched;
use super::items::{Item, Kind, meanings_of, name_of, root};
use super::pairing::{Paired, Place};
use super::reading::{Line, Role};
use crate::compare::meanings::{Meaning, meanings};
use crate::compare::words::is_filler;

/// The labels of one value, each by its meaning if that is known, and otherwise by its stem.
type Labels<'a> = BTreeMap<String, (&'a str, Option<Meaning>)>;

pub struct Doubt {
    pub reason: String,
    /// Whether the same words would be right for another of the model's lines.
    pub depends_on_line: bool,
}

/// The doubts about the student's lines, by their numbers. An `Err` is a sentence for the student.
pub fn check(context: &Context, paired: &Paired) -> Result<HashMap<usize, Doubt>, String> {
    let (model, student) = (labels_in(&paired.model), labels_in(&paired.student));
    let none = Labels::new();
    let known = BTreeSet::from_iter(model.values().flat_map(|it| it.keys()));
    // Each label that has given way to another value's, and the student's word for that.
    let mut replaced = BTreeMap::<(&String, &String), &str>::new();
    let mut doubts = HashMap::new();
    let is_in_order = |it: &&(Place, Place)| !paired.reordered.contains(&it.1.0);
    let mut counts = HashMap::<usize, usize>::new();
    (paired.values.iter()).for_each(|it| *counts.entry(it.1.0).or_default() += 1);
    for &(want, own) in paired.values.iter().filter(is_in_order) {
        let (theirs, ours) = (
            model.get(&want).unwrap_or(&none),
            student.get(&own).unwrap_or(&none),
        );
        let lines = [&paired.model[want.0], &paired.student[own.0]];
        let is_in_place = want.1 == own.1 && lines[0].items.len() == lines[1].items.len();
        other_outcome(context, lines, [theirs, ours], is_in_place)?;
        let (lost, gained) = (only_in(theirs, ours), only_in(ours, theirs));
        let is_foreign = lost.len() == theirs.len() && gained.iter().all(|it| known.contains(it.0));
        let mut doubt = |reason: String, depends_on_line| {
            doubts.entry(own.0).or_insert(Doubt {
                reason,
                depends_on_line,
            });
        };
        for (old, (old_text, old_meaning)) in &lost {
            for (new, (new_text, new_meaning)) in &gained {
                let meanings = old_meaning.zip(*new_meaning);
                let is_symbol = |it: &str| !it.contains(char::is_alphabetic);
                if meanings.is_some_and(|(a, b)| a.family != "angle" && b.family != "angle")
                    && is_symbol(old_text)
                    && is_symbol(new_text)
                {
                    return Err(in_place_of(new_text, old_text));
                }
                if known.contains(new) {
                    if let Some(other) = replaced.get(&(*new, *old)) {
                        let [one, other] = [other, new_text].map(|it| quoted(it));
                        return Err(format!(
                            "The labels {one} and {other} are in each other's places."
                        ));
                    }
                    replaced.insert((old, new), new_text);
                }
                if meanings.is_some_and(|(a, b)| a.family == b.family) {
                    let is_unit = old_meaning.is_some_and(Meaning::is_unit);
                    doubt(
                        may_not_mean(new_text, old_text),
                        known.contains(new) || !is_unit,
                    );
                }
            }
        }
        // A line with one answer has its label anywhere, as in `Interest over 3 years: 5`.
        let is_named = || {
            counts[&own.0] == 1
                && !lines[0].words().is_empty()
                && unmatched(lines[0], &[Role::Label, Role::Choice], &lines[1..]).is_empty()
        };
        if is_foreign && !lost.is_empty() && !gained.is_empty() && !is_named() {
            doubt(may_not_mean(lines[1].text, lines[0].text), true);
        }
        if let Some(unit) = unit_of(lines[1], own.1)
            && ours.values().any(|it| it.0 == unit)
            && is_strange_unit(context, unit, theirs)
        {
            doubt(
                format!("The model does not give this value in {}.", quoted(unit)),
                true,
            );
        }
        let is_bare = |line: &Line| {
            line.with(Role::Value).all(|it| it.kind == Kind::Number)
                && line.with(Role::Value).count() == 2
        };
        let is_labelled = lines[1].text[..lines[1].items[own.1].0.bytes.start]
            .trim_end()
            .ends_with([':', '=']);
        if theirs.is_empty()
            && !ours.is_empty()
            && is_labelled
            && is_bare(lines[0])
            && lines[0].lists(want.1.wrapping_sub(1))
        {
            doubt(
                "It names values that the model tells apart only by their order.".to_owned(),
                true,
            );
        }
        // A unit may stand anywhere in the line, or in a heading.
        let named = paired.student[own.0]
            .items
            .iter()
            .flat_map(|it| meanings_of(&it.0));
        let families = BTreeSet::from_iter(
            named
                .chain(ours.values().filter_map(|it| it.1))
                .map(|it| it.family),
        );
        if let Some(unit) = unit_of(&paired.model[want.0], want.1) {
            let known = meanings(unit);
            let is_there = known.iter().any(|it| families.contains(it.family))
                || (known.is_empty() && paired.student[own.0].text.contains(unit));
            if !is_there {
                doubt(format!("The unit {} is missing.", quoted(unit)), false);
            }
        }
    }
    Ok(doubts)
}

/// Whether the model gives the value in another unit of that kind, or nowhere speaks of this one.
fn is_strange_unit(context: &Context, unit: &str, theirs: &Labels) -> bool {
    let (own, theirs) = (
        meanings(unit),
        Vec::from_iter(theirs.values().filter_map(|it| it.1)),
    );
    let has_rival = own
        .iter()
        .any(|own| theirs.iter().any(|it| it.family == own.family));
    let is_known = |own: &Meaning| {
        own.family == "money"
            || context.vocabulary.meanings.contains(own)
            || context
                .vocabulary
                .literals
                .iter()
                .any(|it| meanings(it).contains(own))
    };
    !own.is_empty()
        && !own.iter().any(|it| theirs.contains(it))
        && (has_rival || !own.iter().any(is_known))
}

fn only_in<'s, 'a>(
    labels: &'s Labels<'a>,
    others: &Labels,
) -> Vec<(&'s String, &'s (&'a str, Option<Meaning>))> {
    Vec::from_iter(labels.iter().filter(|it| !others.contains_key(it.0)))
}

/// Fails if a word has given way to one of its family that the model prints for something else, as
/// `wins` to `loses`. Unless it is a unit, it must be the only change: `Bo loses` may mean `Ann wins`.
fn other_outcome(
    context: &Context,
    [model, student]: [&Line; 2],
    [theirs, ours]: [&Labels; 2],
    is_in_place: bool,
) -> Result<(), String> {
    // A word with two meanings, such as `min`, is kept if either is.
    let changed = |labels, others: &Labels| {
        let all = only_in(labels, others).into_iter().map(|it| it.1.0);
        BTreeSet::from_iter(
            all.filter(|it| !meanings(it).iter().any(|it| others.contains_key(it.name))),
        )
    };
    let (lost, gained) = (changed(theirs, ours), changed(ours, theirs));
    let says_too = |line: &Line| line.items.iter().any(|it| it.0.stem() == "too");
    let is_printed = |it: &Meaning| context.vocabulary.meanings.contains(it);
    let is_kept = |old| {
        student
            .items
            .iter()
            .any(|it| meanings_of(&it.0).any(|it| it == old))
    };
    let contradicts = |old: Meaning, new: &Meaning| match old.family {
        family if family != new.family || family == "word" || new.name == "sum" => false,
        _ if old.is_unit() => is_in_place || !is_kept(old),
        // `Higher` may mean `Too low`.
        "direction" if !(says_too(model) && says_too(student)) => false,
        _ => lost.len() == 1 && gained.len() == 1 && !is_kept(old),
    };
    for (want, own) in lost.iter().flat_map(|a| gained.iter().map(move |b| (a, b))) {
        let is_other = |new| meanings(want).iter().any(|&old| contradicts(old, new));
        if meanings(own)
            .iter()
            .any(|new| is_printed(new) && is_other(new))
        {
            return Err(in_place_of(own, want));
        }
    }
    Ok(())
}

/// The same for a message, all of whose words belong together.
pub fn check_message<'a>(context: &Context, lines: [&Line<'a>; 2]) -> Result<(), String> {
    let labels = lines.map(|line| {
        let mut labels = Labels::new();
        line.items.iter().for_each(|it| add(&mut labels, &it.0));
        labels
    });
    other_outcome(context, lines, labels.each_ref(), false)
}

/// A known unit that stands by a number, or a letter that touches it, as in `2i`.
fn unit_of<'a>(line: &Line<'a>, at: usize) -> Option<&'a str> {
    let number = Some(&line.items[at].0).filter(|it| it.kind == Kind::Number)?;
    let near = at.saturating_sub(1)..line.items.len().min(at + 2);
    let is_unit = |item: &&Item| {
        let touches = item.bytes.start == number.bytes.end;
        let is_placed =
            item.bytes.start >= number.bytes.start || item.bytes.end == number.bytes.start;
        (is_placed && meanings_of(item).any(|it| it.is_unit() && it.family != "angle"))
            || (touches && item.is_letter())
    };
    line.items[near]
        .iter()
        .map(|it| &it.0)
        .find(is_unit)
        .map(name_of)
}

fn add<'a>(labels: &mut Labels<'a>, item: &Item<'a>) {
    let mut known = meanings_of(item).peekable();
    if known.peek().is_none()
        && item.kind == Kind::Word
        && !is_filler(item.text)
        && item.stem() != "th"
    {
        labels.insert(root(item), (item.text, None));
    }
    labels.extend(known.map(|it| (it.name.to_owned(), (name_of(item), Some(it)))));
}

fn labels_in<'a>(lines: &[Line<'a>]) -> HashMap<Place, Labels<'a>> {
    let (mut all, mut heading) = (HashMap::<Place, Labels>::new(), None);
    for (number, line) in lines.iter().enumerate() {
        let values =
            Vec::from_iter((0..line.items.len()).filter(|&at| line.items[at].1 == Role::Value));
        if values.is_empty() {
            heading = if line.words().is_empty() {
                heading
            } else {
                Some(line)
            };
            continue;
        }
        // An answer such as `Ann wins` is no heading for the sentence below it.
        let heads = |it: &&Line| it.with(Role::Choice).next().is_none() || line.words().is_empty();
        let columns = heading
            .filter(heads)
            .and_then(|it| columns_of(it, values.len()));
        heading = heading.filter(|_| columns.is_some());
        for (&value, column) in values.iter().zip(columns.into_iter().flatten()) {
            let labels = all.entry((number, value)).or_default();
            column.iter().for_each(|it| add(labels, &it.0));
        }
        for (at, (item, role)) in line.items.iter().enumerate() {
            if *role != Role::Value || item.kind == Kind::Number {
                add(
                    all.entry((number, owner(line, &values, at))).or_default(),
                    item,
                );
            }
        }
    }
    all
}

/// A heading's items by column, if it has so many.
fn columns_of<'s, 'a>(heading: &'s Line<'a>, count: usize) -> Option<Vec<&'s [(Item<'a>, Role)]>> {
    let between = |a: &Item, b: &Item| &heading.text[a.bytes.end..b.bytes.start];
    let by_gaps = heading.items.chunk_by(|(a, _), (b, _)| {
        let gap = between(a, b);
        !(gap.contains("  ") || gap.contains(['\t', ',']) || b.text == "|")
    });
    let by_spaces = heading
        .items
        .chunk_by(|(a, _), (b, _)| !between(a, b).contains(' '));
    let has_word = |it: &&[(Item, Role)]| it.iter().any(|it| it.0.text != "|");
    let ways = [
        by_gaps.filter(has_word).collect::<Vec<_>>(),
        by_spaces.filter(has_word).collect(),
    ];
    ways.into_iter().find(|it| it.len() == count && count > 1)
}

/// The value that the item at this index belongs to.
fn owner(line: &Line, values: &[usize], at: usize) -> usize {
    let next = values.partition_point(|&it| it < at);
    let (before, after) = match (next.checked_sub(1).map(|it| values[it]), values.get(next)) {
        (Some(before), Some(&after)) if after != at => (before, after),
        (before, after) => return after.copied().or(before).unwrap_or(at),
    };
    let item = |at: usize| &line.items[at].0;
    let gap = |from: usize, to: usize| &line.text[item(from).bytes.end..item(to).bytes.start];
    let is_parted =
        |text: &str| text.contains([',', ';', '(', '|', '\t', '=']) || text.contains("  ");
    let ends_with_word = values.last() != Some(&(line.items.len() - 1));
    let belongs_before = if is_parted(gap(before, at)) || gap(at, after).is_empty() {
        false
    } else if gap(at, after).trim_start().starts_with([':', '=']) {
        let is_unit =
            meanings_of(item(at)).any(Meaning::is_unit) && !gap(at, after).starts_with(':');
        at == before + 1 && (gap(before, at).is_empty() || is_unit)
    } else {
        is_parted(gap(at, after))
            || matches!(gap(before, at), "" | "°" | " °")
            || (at == before + 2
                && item(before + 1).stem().starts_with("deg")
                && meanings_of(item(at)).any(Meaning::is_unit))
            || (at == before + 1 && (ends_with_word || meanings_of(item(at)).any(Meaning::is_unit)))
    };
    if belongs_before { before } else { after }
}
