//! The class page: what its template is given.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use minijinja::{Value, context};

use super::templates::render;
use crate::gradebook::Class;
use crate::model::round_score;
use crate::report::class_text::{facts, shared_review_items};
use crate::store::{Concern, Ledger, StudentRecord};
use crate::text::excerpt;

const CASES_PER_PROBLEM: usize = 3;

pub fn class_page(class: &Class, ledger: &Ledger, similar_pairs: usize) -> Result<String> {
    let (assignment, records) = (class.assignment, &ledger.records[..]);
    let problems = assignment
        .problems
        .iter()
        .map(|problem| context!(name => &problem.name, points => problem.points));
    let left_out = ledger
        .left_out
        .values()
        .flatten()
        .map(|item| (&item.what, &item.why))
        .collect::<BTreeSet<_>>();
    let page = context! {
        title => &assignment.title,
        max => assignment.max_score(),
        due => class.due(),
        similar_pairs,
        repair_penalty => assignment.repairs.penalty,
        problems => Value::from_iter(problems),
        spread => spread(records, assignment.max_score()),
        review_items => review_items(records),
        rows => Value::from_iter(records.iter().map(row)),
        builds => builds(records),
        mistakes => mistakes(records),
        cases => cases(records),
        left_out => Value::from_iter(left_out.into_iter().map(|(what, why)| context!(what, why))),
    };
    render("class.html", page)
}

/// A link to a student's page, at the first of `problems`.
fn who(record: &StudentRecord, problems: &[&str], say_problems: bool) -> Value {
    context!(id => record.id(), name => &record.summary.name, problems => Value::from_iter(problems.iter().copied()), say_problems)
}

fn spread(records: &[StudentRecord], max: f64) -> Value {
    let summaries = records
        .iter()
        .map(|record| &record.summary)
        .filter(|summary| summary.handed_in);
    let mut scores: Vec<f64> = summaries.filter_map(|summary| summary.score).collect();
    scores.sort_by(f64::total_cmp);
    let count = scores.len();
    let mut bins = [0_usize; 10];
    scores
        .iter()
        .for_each(|score| bins[(round_score(score / max * 100.0) as usize / 10).min(9)] += 1);
    context! {
        count,
        median => (count > 0).then(|| f64::midpoint(scores[(count - 1) / 2], scores[count / 2])),
        mean => (count > 0).then(|| (scores.iter().sum::<f64>() / count as f64 * 10.0).round() / 10.0),
        full => scores.iter().filter(|score| **score >= max).count(),
        bins => Value::from_iter(bins),
    }
}

fn review_items(records: &[StudentRecord]) -> Value {
    Value::from_iter(shared_review_items(records).into_iter().map(|item| {
        context! {
            concern => item.concern.words(),
            urgent => item.concern <= Concern::Outdated,
            text => excerpt(item.text, 20),
            who => Value::from_iter(item.students.iter().map(|(record, problems)| who(record, problems, true))),
        }
    }))
}

fn row(record: &StudentRecord) -> Value {
    let search = record.problems.iter().flat_map(|cell| {
        let hints = cell.hints.iter().map(|hint| hint.id.as_str());
        hints.chain(
            cell.failed_cases
                .iter()
                .chain(&cell.deductions)
                .map(String::as_str),
        )
    });
    let cells = record
        .problems
        .iter()
        .map(|cell| context!(score => cell.score, finding => cell.finding()));
    context! {
        id => record.id(),
        name => &record.summary.name,
        total => record.summary.score,
        cells => Value::from_iter(cells),
        concerns => Value::from_iter(record.concerns()),
        facts => Value::from_iter(facts(record)),
        search => search.collect::<Vec<_>>().join(" "),
    }
}

fn builds(records: &[StudentRecord]) -> Value {
    Value::from_iter(records.iter().flat_map(|record| {
        record.problems.iter().filter_map(move |cell| {
            Some(context!(error => cell.build_error.as_ref()?, who => who(record, &[&cell.name], true)))
        })
    }))
}

/// Known mistakes, and what cost a share of the score.
fn mistakes(records: &[StudentRecord]) -> Value {
    let mut made: BTreeMap<(&str, &str), (&str, Vec<Value>)> = BTreeMap::new();
    for record in records {
        for cell in &record.problems {
            let deductions = cell.deductions.iter().map(|name| (name.as_str(), ""));
            let all: BTreeMap<_, _> = deductions
                .chain(cell.hints.iter().map(|hint| (&*hint.id, &*hint.text)))
                .collect();
            for (name, text) in all {
                made.entry((&cell.name, name))
                    .or_insert((text, Vec::new()))
                    .1
                    .push(who(record, &[&cell.name], false));
            }
        }
    }
    let mut made = Vec::from_iter(made);
    made.sort_by_key(|(_, (_, who))| Reverse(who.len()));
    Value::from_iter(
        made.into_iter()
            .map(|((problem, name), (text, who))| context!(problem, name, text, who)),
    )
}

fn cases(records: &[StudentRecord]) -> Value {
    let mut ran: BTreeMap<&str, usize> = BTreeMap::new();
    let mut failed: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    for cell in records.iter().flat_map(|record| &record.problems) {
        *ran.entry(&cell.name).or_default() += usize::from(cell.ran_cases);
        cell.failed_cases
            .iter()
            .for_each(|case| *failed.entry((&cell.name, case)).or_default() += 1);
    }
    let mut failed = Vec::from_iter(failed);
    failed.sort_by_key(|((problem, _), failed)| Reverse(failed * 10_000 / ran[problem].max(1)));
    let mut listed: BTreeMap<&str, usize> = BTreeMap::new();
    let worst = failed.into_iter().filter(|((problem, _), _)| {
        *listed
            .entry(problem)
            .and_modify(|listed| *listed += 1)
            .or_insert(1)
            <= CASES_PER_PROBLEM
    });
    Value::from_iter(
        worst.map(|((problem, name), failed)| context!(problem, name, failed, ran => ran[problem])),
    )
}
