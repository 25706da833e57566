//! Names the first value that is wrong, missing or extra, if the two outputs leave no doubt of it.

use std::collections::{BTreeSet, HashSet};

use super::context::{Context, quoted};
use super::items::Kind;
use super::pairing::{Paired, Place, at, places};
use super::reading::{Line, Role};
use crate::compare::words::complains;

/// So many values of each output are weighed, from a few before the first that differs.
const MOST_VALUES: usize = 100;
const LEAD: usize = 10;

/// What one step through both lists of values costs. Repeated input is no fault.
const REPEATED: usize = 1;
const REPLACED: usize = 3;
const REPLACED_BY_UNLIKE: usize = 4;
const UNPAIRED: usize = 6;

/// A sentence for the student.
pub fn first_fault(context: &Context, paired: &Paired) -> String {
    let optional = paired.repeated_input(context);
    let (model, student) = (&paired.model, &paired.student);
    let wanted = Vec::from_iter(places(model, Role::Value));
    let given = Vec::from_iter(places(student, Role::Value));
    let is_equal = |want: Place, own: Place| paired.are_equal(context, want, own);
    let same = wanted.iter().zip(&given);
    let same = same.take_while(|it| is_equal(*it.0, *it.1)).count();
    let [wanted, given] = [&wanted, &given].map(|it| &it[same.saturating_sub(LEAD)..]);
    let (rows, columns) = (wanted.len().min(MOST_VALUES), given.len().min(MOST_VALUES));
    let extra = given[..columns].iter();
    let extra = Vec::from_iter(extra.map(|&it| cost_if_extra(context, paired, it)));
    let goes_on = |lines: &[Line], (line, item): Place| lines[line].lists(item.wrapping_sub(1));
    // Each way on from a pair of places, with its cost.
    let steps = |row: usize, column: usize| {
        let mut steps = Vec::new();
        if (row == rows && rows < wanted.len()) || (column == columns && columns < given.len()) {
            return steps;
        }
        if let Some(want) = wanted.get(row) {
            let is_optional = optional.binary_search(want).is_ok();
            let cost = if is_optional { REPEATED } else { UNPAIRED };
            steps.push((row + 1, column, cost));
        }
        steps.extend(extra.get(column).map(|&cost| (row, column + 1, cost)));
        if let Some((&want, &own)) = wanted.get(row).zip(given.get(column)) {
            let cost = match is_equal(want, own) {
                true => 0,
                false if at(model, want).kind != at(student, own).kind => return steps,
                false if goes_on(model, want) == goes_on(student, own) => REPLACED,
                false => REPLACED_BY_UNLIKE,
            };
            let may_be_extra = cost > 0 && extra[column] <= REPEATED;
            steps.push((row + 1, column + 1, cost + usize::from(may_be_extra)));
        }
        steps
    };
    let mut least = vec![vec![0; columns + 1]; rows + 1];
    for row in (0..=rows).rev() {
        for column in (0..=columns).rev() {
            let ways = steps(row, column).into_iter();
            let totals = ways.map(|(row, column, cost)| cost + least[row][column]);
            least[row][column] = totals.min().unwrap_or(0);
        }
    }
    // The first fault on each of the cheapest ways, and the repeated input before those.
    let (mut faults, mut repeated) = (BTreeSet::new(), BTreeSet::new());
    let (mut open, mut seen) = (vec![(0, 0)], HashSet::new());
    while let Some((row, column)) = open.pop() {
        for (down, across, cost) in steps(row, column) {
            let want = (down > row).then(|| at(model, wanted[row]).text);
            let own = (across > column).then(|| at(student, given[column]).text);
            if cost + least[down][across] > least[row][column] {
            } else if cost > REPEATED {
                faults.insert((want, own));
            } else {
                repeated.extend((cost == REPEATED).then_some((want, own)));
                open.extend(seen.insert((down, across)).then_some((down, across)));
            }
        }
    }
    let is_whole = rows == wanted.len() && columns == given.len();
    if faults.is_empty() && is_whole {
        faults = repeated;
    }
    match Vec::from_iter(faults)[..] {
        [(Some(want), Some(own))] => {
            let (want, own) = (quoted(want), quoted(own));
            format!("The output has {own} where the value {want} was expected.")
        }
        [(None, Some(own))] => format!("The output has a value too many: {}.", quoted(own)),
        [(Some(want), None)] if !given.iter().any(|&it| at(student, it).text == want) => {
            format!("The output lacks the value {}.", quoted(want))
        }
        ref all @ [(Some(want), _), ..] if all.iter().all(|it| it.0 == Some(want)) => {
            format!("The value {} is missing from its place.", quoted(want))
        }
        _ => "The output does not have just the expected values, in their order.".to_owned(),
    }
}

fn cost_if_extra(context: &Context, paired: &Paired, own: Place) -> usize {
    let (line, input) = (&paired.student[own.0], context.input);
    let is_typed = |at: usize| {
        let item = &line.items[at].0;
        input.has_word(item) || input.has_value(item)
    };
    let (before, after) = (own.1.wrapping_sub(1), own.1 + 1);
    let is_listed =
        (line.lists(before) && !is_typed(before)) || (line.lists(own.1) && !is_typed(after));
    let has_label = line.with(Role::Value).count() < line.items.len();
    let gives_reason = line.items[own.1].0.kind == Kind::Number
        && complains(line.text)
        && paired.model.iter().any(|it| it.is_message);
    if paired.is_fixed_text(context, own) {
        0
    } else if (is_typed(own.1) && has_label && !is_listed)
        || gives_reason
        || paired.is_in_label(own, &[])
    {
        REPEATED
    } else {
        UNPAIRED
    }
}
