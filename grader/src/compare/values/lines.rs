//! Sets each of the student's lines beside the model's, and finds the choices that it lacks or adds.

use std::collections::{BTreeMap, HashSet};

use super::items::{Item, Kind, meanings_of};
use super::pairing::{Paired, Place, at, places};
use super::reading::{Line, Role, is_grade};
use crate::compare::meanings::Meaning;
use crate::compare::words::{complains, is_filler, refuses};

/// How far ahead a choice is looked for.
const LOOKAHEAD: usize = 50;

pub struct Aligned {
    /// For each of the student's lines, the model's line that it stands for.
    pub model_line: Vec<Option<usize>>,
    /// The model's choices that the student lacks, and the student's that the model lacks.
    pub missing: Vec<Place>,
    pub extra: Vec<Place>,
    /// The model's lines that no line stands for.
    pub left_out: Vec<usize>,
}

/// How many of the `paired` items, which are in order, come before a place.
fn before(paired: &[Place], place: Place) -> usize {
    paired.partition_point(|it| *it < place)
}

pub fn align(paired: &Paired) -> Aligned {
    let (model, student) = (&paired.model, &paired.student);
    let (theirs, mut ours): (Vec<Place>, Vec<Place>) = paired.values.iter().copied().unzip();
    ours.sort_unstable();
    // A word may stand on either side of the one value of its line, and a lone one of them all.
    let is_in_place = |want: Place, own: Place| {
        let span =
            |all: &[Place], line: usize| (before(all, (line, 0)), before(all, (line + 1, 0)));
        let ((a, b), (c, d)) = (span(&theirs, want.0), span(&ours, own.0));
        let is_near = match (b - a, d - c) {
            (1, 1) => a == c,
            (0, 1) => a == c || a == d,
            (1, 0) => c == a || c == b,
            _ => {
                let is_outside = |all: &[Place], it: Place| [a, b].contains(&before(all, it));
                let is_remark = is_outside(&theirs, want)
                    && is_outside(&ours, own)
                    && model[want.0].with(Role::Choice).count() == 1;
                (a, b) == (c, d) && (is_remark || paired.reordered.contains(&own.0))
            }
        };
        // The `Ann` of `Ann: 1` is the label of that score, and no part of `Ann wins`.
        let is_label = |pair: &(Place, Place)| {
            let is_it = |it: &&Item| it.stem() == at(student, own).stem();
            let times = |line: &Line, role| line.with(role).filter(is_it).count();
            times(&model[pair.0.0], Role::Label) >= times(&student[own.0], Role::Choice)
        };
        // The `not` of `13 is not a month` is no part of `2023 is not a leap year`.
        let is_other_denial = || {
            let own_words = student[own.0].words();
            at(student, own).stem() == "not"
                && own_words.len() > 1
                && (&own_words & &model[want.0].words()).len() < 2
        };
        (is_near || before(&theirs, want) == before(&ours, own))
            && !(a < b && c == d && is_other_denial())
            && !(a == b && paired.values[c..d].iter().any(is_label))
    };
    let own = Vec::from_iter(places(student, Role::Choice));
    let (mut done, mut choices, mut missing, mut extra) = (0, Vec::new(), Vec::new(), Vec::new());
    for want in places(model, Role::Choice) {
        let stem = at(model, want).stem();
        let mut ahead = done..own.len().min(done + LOOKAHEAD);
        match ahead.find(|&it| at(student, own[it]).stem() == stem && is_in_place(want, own[it])) {
            Some(found) => {
                extra.extend(&own[done..found]);
                choices.push((want, own[found]));
                done = found + 1;
            }
            None => missing.push(want),
        }
    }
    extra.extend(&own[done..]);
    let labels = model
        .iter()
        .flat_map(|it| it.with(Role::Label))
        .map(Item::stem);
    let labels: HashSet<String> = labels.collect();
    // The unit of repeated input is no answer, as in `100 C is 212 F`.
    let is_unit_of_echo = |(line, item): Place| {
        let value = student[line].items[..item]
            .iter()
            .rposition(|it| it.1 == Role::Value);
        value.is_some_and(|it| ours.binary_search(&(line, it)).is_err())
            && meanings_of(at(student, (line, item))).any(Meaning::is_unit)
    };
    let (mut model_line, mut taken) = (vec![None; student.len()], HashSet::new());
    for (want, own) in paired.values.iter().chain(&choices) {
        model_line[own.0].get_or_insert(want.0);
        taken.insert(want.0);
    }
    // The other lines are paired within each gap between those.
    let (mut theirs, mut ours) = (theirs.clone(), ours.clone());
    theirs.extend(choices.iter().map(|it| it.0));
    ours.extend(choices.iter().map(|it| it.1));
    theirs.sort_unstable();
    ours.sort_unstable();
    let mut gaps = BTreeMap::<usize, [Vec<usize>; 2]>::new();
    for line in (0..model.len()).filter(|it| !taken.contains(it)) {
        gaps.entry(before(&theirs, (line, 0))).or_default()[0].push(line);
    }
    for line in (0..student.len()).filter(|&it| model_line[it].is_none()) {
        gaps.entry(before(&ours, (line, 0))).or_default()[1].push(line);
    }
    let mut left_out = Vec::new();
    for [wanted, own] in gaps.into_values() {
        left_out.extend(pair_in_gap(paired, wanted, own, &mut model_line));
    }
    // A label may have a line of its own, above its values.
    for below in 1..student.len() {
        let (title, theirs) = (&student[below - 1], model_line[below]);
        let is_its_label = |it: &usize| {
            let lost = &model[*it].words() - &student[below].words();
            !lost.is_disjoint(&title.words()) && !model[*it].is_message
        };
        if model_line[below - 1].is_none() && title.text.ends_with(':') {
            model_line[below - 1] = theirs.filter(is_its_label);
        }
    }
    // `Bob` is a label in a score, but an answer in `Bob wins`, where that stands for `Ann wins`.
    let lacking = HashSet::<usize>::from_iter(missing.iter().map(|it| it.0));
    let is_rival = |own: Place| {
        model_line[own.0].is_some_and(|it| {
            let (theirs, ours) = (model[it].words(), student[own.0].words());
            let in_labels = |it: &Item| labels.contains(&it.stem());
            lacking.contains(&it)
                && model[it].is_message
                && model[it].with(Role::Choice).any(in_labels)
                && !theirs.is_disjoint(&ours)
                && !theirs.contains(&at(student, own).stem())
                && ours.contains(&at(student, own).stem())
        })
    };
    extra.retain(|&it: &Place| {
        is_rival(it)
            || !(may_be_a_label(&student[it.0], at(student, it), &labels) || is_unit_of_echo(it))
    });
    Aligned {
        model_line,
        missing,
        extra,
        left_out,
    }
}

fn may_be_a_label(line: &Line, item: &Item, labels: &HashSet<String>) -> bool {
    let is_small = is_filler(item.text) && !is_grade(line, item);
    is_small || item.kind == Kind::Symbols || labels.contains(&item.stem())
}

/// Equal lines first, then the messages, and then the rest. Returns the model's that are left.
fn pair_in_gap(
    paired: &Paired,
    mut wanted: Vec<usize>,
    mut own: Vec<usize>,
    model_line: &mut [Option<usize>],
) -> Vec<usize> {
    let is_rule = |line: &Line| line.words().is_empty();
    let shares = |a: &Line, b: &Line| !a.words().is_disjoint(&b.words());
    let fits = [
        Some(&(|a: &Line, b: &Line| a.text == b.text) as &dyn Fn(&Line, &Line) -> bool),
        Some(&|a, b| !is_rule(a) && a.words() == b.words()),
        Some(&|a, b| {
            !is_answer(a) && !is_rule(a) && a.words().is_subset(&b.words()) && !complains(b.text)
        }),
        None,
        Some(&|a, b| !is_answer(a) && shares(a, b)),
        Some(&|a, b| !is_answer(a) && is_rule(a) == is_rule(b)),
    ];
    for fits in fits {
        let Some(fits) = fits else {
            let pairs = BTreeMap::from_iter(pair_messages(paired, &wanted, &own));
            pairs.iter().for_each(|it| model_line[*it.1] = Some(*it.0));
            wanted.retain(|it| !pairs.contains_key(it));
            own.retain(|&it| model_line[it].is_none());
            continue;
        };
        wanted.retain(|&want| {
            let mut near = own.iter().take(LOOKAHEAD);
            let found = near.position(|&it| fits(&paired.model[want], &paired.student[it]));
            found
                .map(|it| model_line[own.remove(it)] = Some(want))
                .is_none()
        });
    }
    wanted
}

fn is_answer(line: &Line) -> bool {
    line.is_message || line.with(Role::Choice).next().is_some()
}

/// As many of the model's messages as can be, in their order, each with the likeliest line.
fn pair_messages(paired: &Paired, wanted: &[usize], own: &[usize]) -> Vec<(usize, usize)> {
    // Such as `Primes from 2 to 9:`.
    let is_title = |line: &Line| {
        line.text.ends_with(':') && line.with(Role::Value).next().is_some() && !complains(line.text)
    };
    let traits = |line: &Line| (line.words(), complains(line.text), refuses(line.text));
    let wanted = wanted.iter().filter(|&&it| is_answer(&paired.model[it]));
    let wanted = Vec::from_iter(wanted.map(|&it| (it, traits(&paired.model[it]))));
    let own = own.iter().map(|&it| (it, &paired.student[it]));
    let own = own.filter(|it| !wanted.is_empty() && !is_title(it.1));
    let own = Vec::from_iter(own.map(|it| (it.0, traits(it.1))));
    let (mut rest, mut pairs) = (&own[..], Vec::new());
    for wanted in wanted.chunks(LOOKAHEAD) {
        let own = &rest[..rest.len().min(2 * LOOKAHEAD)];
        let fit = |row: usize, column: usize| {
            let (a, b) = (&wanted[row].1, &own[column].1);
            let signs = [!a.0.is_disjoint(&b.0), a.1 && b.1, a.2 && b.2];
            let likeness = 2 * usize::from(signs[0]) + signs.iter().filter(|it| **it).count();
            likeness
                + if b.0.is_empty() && likeness == 0 {
                    0
                } else {
                    6
                }
        };
        let mut best = vec![vec![0; own.len() + 1]; wanted.len() + 1];
        for row in (0..wanted.len()).rev() {
            for column in (0..own.len()).rev() {
                let skipped = best[row + 1][column].max(best[row][column + 1]);
                best[row][column] = skipped.max(fit(row, column) + best[row + 1][column + 1]);
            }
        }
        let (mut row, mut column, mut used) = (0, 0, 0);
        while best[row][column] > 0 {
            let fit = fit(row, column);
            if fit > 0 && best[row][column] == fit + best[row + 1][column + 1] {
                pairs.push((wanted[row].0, own[column].0));
                (row, column, used) = (row + 1, column + 1, column + 1);
            } else if best[row][column] == best[row][column + 1] {
                column += 1;
            } else {
                row += 1;
            }
        }
        rest = &rest[used..];
    }
    pairs
}
