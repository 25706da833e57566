//! The class page: what its template is given.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use minijinja::{Value, context};

use super::similarity::SimilaritySummary;
use super::student::diff;
use super::templates::render;
use crate::gradebook::{Cause, Class, MistakeGroup, by_mistake};
use crate::language::Location;
use crate::model::{Assignment, Finding, Verdict, round_score};
use crate::report::class_text::{facts, shared_review_items};
use crate::store::{Concern, Ledger, ProblemRecord, StudentRecord, find_record};
use crate::text::{excerpt, listed};

pub fn class_page(class: &Class, ledger: &Ledger, alike: &SimilaritySummary) -> Result<String> {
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
    let is_missing = |it: &&StudentRecord| {
        it.review_items
            .iter()
            .any(|it| it.concern == Concern::Missing)
    };
    let mut names = Vec::from_iter(records.iter().map(|it| it.summary.name.as_str()));
    names.sort_unstable();
    let namesakes = names.chunk_by(|a, b| a == b).filter(|it| it.len() > 1);
    let page = context! {
        title => &assignment.title,
        max => assignment.max_score(),
        due => class.due(),
        similar_pairs => alike.pairs,
        shared_solutions => alike.solutions,
        repair_penalty => assignment.repairs.penalty,
        problems => Value::from_iter(problems),
        spread => spread(records, assignment.max_score()),
        doubted_models => Value::from_iter(class.doubted_models().into_iter().map(|(problem, text)| context!(problem, text))),
        review_items => review_items(records),
        missing => Value::from_iter(records.iter().filter(is_missing).map(|it| who(it, &[], false))),
        namesakes => Value::from_iter(namesakes.map(|it| it[0])),
        rows => Value::from_iter(records.iter().map(|it| row(it, records, alike))),
        builds => builds(records),
        mistakes => mistakes(assignment, records),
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
    let items = shared_review_items(records).into_iter();
    Value::from_iter(items.filter(|it| it.concern != Concern::Missing).map(|item| {
        context! {
            concern => item.concern.words(),
            urgent => item.concern <= Concern::Outdated,
            text => excerpt(item.text, 20),
            who => Value::from_iter(item.students.iter().map(|(record, problems)| who(record, problems, true))),
        }
    }))
}

fn row(record: &StudentRecord, records: &[StudentRecord], alike: &SimilaritySummary) -> Value {
    let unfinished = record
        .problems
        .iter()
        .filter_map(|cell| match cell.verdict? {
            _ if cell.ran_cases || !record.summary.handed_in => None,
            Verdict::BuildFailed => Some(format!("{}: build failed", cell.name)),
            Verdict::Missing => Some(format!("{}: missing", cell.name)),
            _ => None,
        });
    let name = format!("{} {}", record.summary.name, record.id());
    let search = record.problems.iter().flat_map(|cell| {
        let hints = cell.hints.iter().map(|hint| hint.id.as_str());
        let findings = cell.findings.iter().map(|finding| finding.id.as_str());
        hints.chain(findings).chain(
            cell.failed_cases
                .iter()
                .chain(cell.descriptions.values())
                .chain(&cell.deductions)
                .map(String::as_str),
        )
    });
    let cells = record
        .problems
        .iter()
        .map(|cell| context!(score => cell.score, unmarked => cell.is_unmarked(), finding => summary(cell)));
    context! {
        id => record.id(),
        name => &record.summary.name,
        total => record.summary.score,
        so_far => !record.summary.unmarked.is_empty(),
        cells => Value::from_iter(cells),
        concerns => Value::from_iter(record.concerns().into_iter().map(str::to_owned).chain(unfinished)),
        is_alike => record.partners.iter().chain([&record.summary.student]).any(|it| alike.students.contains(it)),
        spellings => format!("{name} {}", deunicode::deunicode(&name)),
        facts => Value::from_iter(facts(record)),
        partners => Value::from_iter(record.partners.iter().filter_map(|it| find_record(records, it)).map(|it| who(it, &[], false))),
        search => search.collect::<Vec<_>>().join("|"),
    }
}

fn builds(records: &[StudentRecord]) -> Value {
    Value::from_iter(records.iter().flat_map(|record| {
        record.problems.iter().filter_map(move |cell| {
            Some(context!(error => cell.build_error.as_ref()?, who => who(record, &[&cell.name], true)))
        })
    }))
}

fn mistakes(assignment: &Assignment, records: &[StudentRecord]) -> Value {
    let problems: Vec<_> = assignment
        .automatic()
        .map(|it| (it.name.as_str(), it.points))
        .collect();
    Value::from_iter(by_mistake(&problems, records).iter().map(mistake))
}

fn mistake(group: &MistakeGroup) -> Value {
    let (_, first) = group.students[0];
    let (title, text) = match group.cause {
        Cause::Known(id, hint) => (id.to_owned(), hint.to_owned()),
        Cause::Finding(id) => {
            let example = first
                .findings
                .first()
                .map(|it| format!("For example: {}", it.text));
            (heading(id), example.unwrap_or_default())
        }
        Cause::Deduction(name) => (name.to_owned(), String::new()),
        Cause::SameOutput(_) => (
            "The same wrong output".to_owned(),
            format!(
                "They fail {}.",
                listed(first.failed_cases.iter().map(|it| first.title_of(it)))
            ),
        ),
        Cause::Other(verdict) => (format!("Other: {verdict}"), String::new()),
    };
    let diagnosed = group
        .students
        .iter()
        .filter(|(_, cell)| !cell.findings.is_empty());
    let diagnosed = diagnosed.map(|(record, cell)| {
        let findings = cell.findings.iter().map(|it| {
            context!(text => it.full_text(), place => it.location.as_ref().map(Location::to_string))
        });
        context! {
            who => who(record, &[group.problem], false),
            findings => Value::from_iter(findings),
            fix => cell.suggested_fix.as_deref().map(diff),
        }
    });
    context! {
        title,
        text,
        problem => group.problem,
        lost => group.points_lost,
        who => Value::from_iter(group.students.iter().map(|(record, _)| who(record, &[group.problem], false))),
        diagnosed => Value::from_iter(diagnosed),
    }
}

/// `integer-division` gives "Integer division".
fn heading(id: &str) -> String {
    let (first, rest) = id.split_at(id.ceil_char_boundary(1));
    first.to_uppercase() + &rest.replace('-', " ")
}

/// What a cell of the table says went wrong. A finding says more than a verdict does.
fn summary(cell: &ProblemRecord) -> Option<String> {
    let words = cell.main_fault()?;
    let is_verdict = cell.verdict.is_some_and(|it| it.words() == words) && cell.ran_cases;
    let found = Finding::mistake_among(&cell.findings).filter(|_| is_verdict);
    Some(found.map_or(words.to_owned(), |it| it.id.replace('-', " ")))
}

fn cases(records: &[StudentRecord]) -> Value {
    let mut ran: BTreeMap<&str, usize> = BTreeMap::new();
    let mut failed: BTreeMap<(&str, &str), (f64, Vec<&StudentRecord>)> = BTreeMap::new();
    for record in records {
        for cell in &record.problems {
            *ran.entry(&cell.name).or_default() += usize::from(cell.ran_cases);
            for (index, case) in cell.failed_cases.iter().enumerate() {
                let (lost, students) = failed.entry((&cell.name, case)).or_default();
                *lost += cell.case_costs.get(index).unwrap_or(&0.0);
                students.push(record);
            }
        }
    }
    let mut failed = Vec::from_iter(failed);
    failed.sort_by(|(_, a), (_, b)| {
        round_score(b.0)
            .total_cmp(&round_score(a.0))
            .then(b.1.len().cmp(&a.1.len()))
    });
    Value::from_iter(
        failed
            .into_iter()
            .map(|((problem, name), (lost, students))| {
                let who = Value::from_iter(students.iter().map(|it| who(it, &[problem], false)));
                let cell = students[0].cell(problem);
                let name = cell
                    .and_then(|it| it.descriptions.get(name))
                    .map_or(name, String::as_str);
                context!(problem, name, lost, who, ran => ran[problem])
            }),
    )
}
