//! Sets each of the student's lines beside the model's, and finds the choices that it lacks or adds.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::items::{Item, Kind, meanings_of};
use super::pairing::{Paired, Place, at, places};
use super::reading::{Line, Role, is_grade};
use crate::compare::meanings::Meaning;
use crate::compare::words::{complains, is_filler};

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
    let (theirs, ours): (Vec<Place>, Vec<Place>) = paired.values.iter().copied().unzip();
    // A word may stand on either side of the one value of its line.
    let is_in_place = |want: Place, own: Place| {
        let span =
            |all: &[Place], line: usize| (before(all, (line, 0)), before(all, (line + 1, 0)));
        let ((a, b), (c, d)) = (span(&theirs, want.0), span(&ours, own.0));
        let is_near = match (b - a, d - c) {
            (1, 1) => a == c,
            (0, 1) => a == c || a == d,
            (1, 0) => c == a || c == b,
            _ => false,
        };
        is_near || before(&theirs, want) == before(&ours, own)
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
    extra.retain(|&it: &Place| {
        !may_be_a_label(&student[it.0], at(student, it), &labels) && !is_unit_of_echo(it)
    });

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
    let is_message = |line: &Line| line.is_message || line.with(Role::Choice).next().is_some();
    let is_rule = |line: &Line| line.words().is_empty();
    let shares = |a: &Line, b: &Line| !BTreeSet::is_disjoint(&a.words(), &b.words());
    // Such as `Primes from 2 to 9:`.
    let is_title = |line: &Line| {
        line.text.ends_with(':') && line.with(Role::Value).next().is_some() && !complains(line.text)
    };
    let fits = [
        &(|a: &Line, b: &Line| a.text == b.text) as &dyn Fn(&Line, &Line) -> bool,
        &|a, b| !is_rule(a) && a.words() == b.words(),
        &|a, b| {
            is_message(a)
                && !is_title(b)
                && (shares(a, b) || (complains(a.text) && complains(b.text)))
        },
        &|a, b| is_message(a) && !is_title(b) && !is_rule(b),
        &|a, b| !is_message(a) && is_rule(a) == is_rule(b),
    ];
    for fits in fits {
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
