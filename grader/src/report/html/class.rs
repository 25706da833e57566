//! The class page: what its template is given.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use minijinja::{Value, context};

use crate::class::{Class, Concern, Ledger, Standing};
use crate::report::class_text::{facts, shared_looks};
use crate::result::round_score;
use crate::visible::excerpt;

const CASES_PER_PROBLEM: usize = 3;

pub fn class_page(class: &Class, ledger: &Ledger, similar_pairs: usize) -> Result<String> {
    let (assignment, standings) = (class.assignment, &ledger.standings[..]);
    let problems = assignment.problems.iter().map(|problem| context!(name => &problem.name, points => problem.points));
    let left_out = ledger.left_out.values().flatten().map(|item| (&item.what, &item.why)).collect::<BTreeSet<_>>();
    let page = context! {
        title => &assignment.title,
        max => assignment.max_score(),
        due => class.due(),
        similar_pairs,
        repair_penalty => assignment.repairs.penalty,
        problems => Value::from_iter(problems),
        spread => spread(standings, assignment.max_score()),
        looks => looks(standings),
        rows => Value::from_iter(standings.iter().map(row)),
        builds => builds(standings),
        mistakes => mistakes(standings),
        cases => cases(standings),
        left_out => Value::from_iter(left_out.into_iter().map(|(what, why)| context!(what, why))),
    };
    super::render("class.html", page)
}

/// A link to a student's page, at the first of `problems`.
fn who(standing: &Standing, problems: &[&str], say_problems: bool) -> Value {
    context!(id => standing.id(), name => &standing.summary.name, problems => Value::from_iter(problems.iter().copied()), say_problems)
}

fn spread(standings: &[Standing], max: f64) -> Value {
    let summaries = standings.iter().map(|standing| &standing.summary).filter(|summary| summary.handed_in);
    let mut scores: Vec<f64> = summaries.filter_map(|summary| summary.score).collect();
    scores.sort_by(f64::total_cmp);
    let count = scores.len();
    let mut bins = [0_usize; 10];
    scores.iter().for_each(|score| bins[(round_score(score / max * 100.0) as usize / 10).min(9)] += 1);
    context! {
        count,
        median => (count > 0).then(|| f64::midpoint(scores[(count - 1) / 2], scores[count / 2])),
        mean => (count > 0).then(|| (scores.iter().sum::<f64>() / count as f64 * 10.0).round() / 10.0),
        full => scores.iter().filter(|score| **score >= max).count(),
        bins => Value::from_iter(bins),
    }
}

fn looks(standings: &[Standing]) -> Value {
    Value::from_iter(shared_looks(standings).into_iter().map(|look| {
        context! {
            concern => look.concern.words(),
            urgent => look.concern <= Concern::Outdated,
            text => excerpt(look.text, 20),
            who => Value::from_iter(look.students.iter().map(|(standing, problems)| who(standing, problems, true))),
        }
    }))
}

fn row(standing: &Standing) -> Value {
    let search = standing.problems.iter().flat_map(|cell| {
        let hints = cell.hints.iter().map(|hint| hint.id.as_str());
        hints.chain(cell.failed_cases.iter().chain(&cell.deductions).map(String::as_str))
    });
    let cells = standing.problems.iter().map(|cell| context!(score => cell.score, finding => cell.finding()));
    context! {
        id => standing.id(),
        name => &standing.summary.name,
        total => standing.summary.score,
        cells => Value::from_iter(cells),
        concerns => Value::from_iter(standing.concerns()),
        facts => Value::from_iter(facts(standing)),
        search => search.collect::<Vec<_>>().join(" "),
    }
}

fn builds(standings: &[Standing]) -> Value {
    Value::from_iter(standings.iter().flat_map(|standing| {
        standing.problems.iter().filter_map(move |cell| {
            Some(context!(error => cell.build_error.as_ref()?, who => who(standing, &[&cell.name], true)))
        })
    }))
}

/// Known mistakes, and what cost a share of the score.
fn mistakes(standings: &[Standing]) -> Value {
    let mut made: BTreeMap<(&str, &str), (&str, Vec<Value>)> = BTreeMap::new();
    for standing in standings {
        for cell in &standing.problems {
            let deductions = cell.deductions.iter().map(|name| (name.as_str(), ""));
            let all: BTreeMap<_, _> =
                deductions.chain(cell.hints.iter().map(|hint| (&*hint.id, &*hint.text))).collect();
            for (name, text) in all {
                made.entry((&cell.name, name)).or_insert((text, Vec::new())).1.push(who(
                    standing,
                    &[&cell.name],
                    false,
                ));
            }
        }
    }
    let mut made = Vec::from_iter(made);
    made.sort_by_key(|(_, (_, who))| Reverse(who.len()));
    Value::from_iter(made.into_iter().map(|((problem, name), (text, who))| context!(problem, name, text, who)))
}

fn cases(standings: &[Standing]) -> Value {
    let mut ran: BTreeMap<&str, usize> = BTreeMap::new();
    let mut failed: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    for cell in standings.iter().flat_map(|standing| &standing.problems) {
        *ran.entry(&cell.name).or_default() += usize::from(cell.ran_cases);
        cell.failed_cases.iter().for_each(|case| *failed.entry((&cell.name, case)).or_default() += 1);
    }
    let mut failed = Vec::from_iter(failed);
    failed.sort_by_key(|((problem, _), failed)| Reverse(failed * 10_000 / ran[problem].max(1)));
    let mut listed: BTreeMap<&str, usize> = BTreeMap::new();
    let worst = failed.into_iter().filter(|((problem, _), _)| {
        *listed.entry(problem).and_modify(|listed| *listed += 1).or_insert(1) <= CASES_PER_PROBLEM
    });
    Value::from_iter(worst.map(|((problem, name), failed)| context!(problem, name, failed, ran => ran[problem])))
}
