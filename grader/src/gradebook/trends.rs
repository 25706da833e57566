//! What only a whole term shows: mistakes that come back, and students who fall away.

use std::collections::{BTreeMap, BTreeSet};

use super::term::{Term, TermCell, TermRow};
use crate::model::Finding;

/// "Lately" is so many assignments.
const LATELY: usize = 2;
/// A student has fallen away whose mean is this much lower lately, after allowing for the class's.
const FALL: f64 = 0.25;

/// The ids of the known mistakes and findings in a student's answers. With `is_for_student`, only
/// those that they were told of.
fn mistakes_in<'t>(
    cell: &TermCell<'t>,
    shows_findings: bool,
    is_for_student: bool,
) -> BTreeSet<&'t str> {
    let problems = cell.record.into_iter().flat_map(|it| &it.problems);
    let ids = problems
        .filter(|it| it.verdict.is_some())
        .filter_map(|problem| {
            let finding = Finding::mistake_among(&problem.findings);
            let finding = finding.filter(|it| !is_for_student || (shows_findings && !it.for_staff));
            problem
                .known_mistake()
                .map(|it| &it.id)
                .or(finding.map(|it| &it.id))
        });
    ids.map(String::as_str).collect()
}

impl Term<'_> {
    fn mistakes<'t>(
        &self,
        row: &TermRow<'t>,
        is_for_student: bool,
    ) -> impl Iterator<Item = (usize, &'t str)> {
        let cells = self.columns.iter().zip(&row.cells).enumerate();
        cells.flat_map(move |(at, (column, cell))| {
            let shows_findings = column.results.as_ref().is_some_and(|it| it.shows_findings);
            mistakes_in(cell, shows_findings, is_for_student)
                .into_iter()
                .map(move |it| (at, it))
        })
    }

    /// Each mistake that a student made in several assignments, with their names.
    pub fn recurring<'t>(
        &self,
        row: &TermRow<'t>,
        is_for_student: bool,
    ) -> Vec<(&'t str, Vec<&str>)> {
        let mut places = BTreeMap::<&str, Vec<&str>>::new();
        for (at, id) in self.mistakes(row, is_for_student) {
            places
                .entry(id)
                .or_default()
                .push(&self.columns[at].assignment.name);
        }
        places.into_iter().filter(|it| it.1.len() > 1).collect()
    }

    /// For each mistake, the commonest first: how many students made it in each assignment.
    pub fn mistake_counts<'t>(&self, rows: &[TermRow<'t>]) -> Vec<(&'t str, Vec<usize>)> {
        let mut counts = BTreeMap::<&str, Vec<usize>>::new();
        for (at, id) in rows.iter().flat_map(|it| self.mistakes(it, false)) {
            counts
                .entry(id)
                .or_insert_with(|| vec![0; self.columns.len()])[at] += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|it| std::cmp::Reverse(it.1.iter().sum::<usize>()));
        counts
    }
}

/// Whether most of the class has a score on an assignment, so that their mean says something.
pub fn is_settled(rows: &[TermRow], column: usize) -> bool {
    2 * rows
        .iter()
        .filter(|it| it.cells[column].share.is_some())
        .count()
        > rows.len()
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    (count > 0.0).then_some(sum / count)
}

/// Of a series in order: the mean of its earlier part, and of its last values. The earlier part is
/// at least as long.
pub fn before_and_lately(series: &[f64]) -> Option<(f64, f64)> {
    let (before, lately) = series.split_at(series.len() - LATELY.min(series.len() / 2));
    mean(before.iter().copied()).zip(mean(lately.iter().copied()))
}

/// Each such row with its shares before and lately, the steepest first. A harder assignment lists nobody.
pub fn fallen_away<'r, 't>(rows: &'r [TermRow<'t>]) -> Vec<(&'r TermRow<'t>, f64, f64)> {
    let columns = rows.first().map_or(0, |it| it.cells.len());
    let median = |at: usize| {
        let mut shares = Vec::from_iter(rows.iter().filter_map(|it| it.cells[at].share));
        shares.sort_by(f64::total_cmp);
        shares
            .get(shares.len() / 2)
            .copied()
            .filter(|_| is_settled(rows, at))
    };
    let medians = Vec::from_iter((0..columns).map(median));
    let fall = |row: &'r TermRow<'t>| {
        let pairs =
            row.cells.iter().zip(&medians).filter_map(|(it, median)| {
                Some((it.share.filter(|_| it.weight > 0.0)?, (*median)?))
            });
        let (own, usual): (Vec<_>, Vec<_>) = pairs.unzip();
        let ((before, lately), usual) = before_and_lately(&own).zip(before_and_lately(&usual))?;
        (before - lately - (usual.0 - usual.1).max(0.0) >= FALL).then_some((row, before, lately))
    };
    let mut fallen = Vec::from_iter(rows.iter().filter_map(fall));
    fallen.sort_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1)));
    fallen
}
