//! `grades.csv`, `similarity.csv`, and a term's sheets.

use anyhow::{Result, ensure};

use crate::gradebook::{GRADES_COLUMNS, Term, TermRow};
use crate::model::Assignment;
use crate::sheet;
use crate::similarity::Comparison;
use crate::store::{StudentRecord, Summary};
use crate::text::listed;

/// A score that is not known, or is excused, is left empty.
pub fn grades(assignment: &Assignment, summary: &Summary, records: &[StudentRecord]) -> String {
    let problems = assignment
        .problems
        .iter()
        .map(|problem| problem.name.as_str());
    let (before, after) = GRADES_COLUMNS.split_at(2);
    let header = before
        .iter()
        .copied()
        .chain(problems)
        .chain(after.iter().copied());
    let mut text = sheet::line(header);
    for record in records {
        let scores = record
            .problems
            .iter()
            .map(|cell| cell.score)
            .chain([record.summary.score])
            .map(|it| it.filter(|_| !record.summary.excused))
            .chain([Some(summary.max_score)]);
        let mut cells = vec![record.id().to_owned(), record.summary.name.clone()];
        cells.extend(scores.map(cell_for));
        cells.extend([
            record.days_late().to_string(),
            record.concerns().join(" / "),
        ]);
        text += &sheet::line(cells);
    }
    text
}

/// `similarity.csv`, highest score first.
pub fn similarity(comparisons: &[Comparison]) -> String {
    let mut pairs: Vec<_> = comparisons
        .iter()
        .flat_map(|it| it.pairs.iter().map(move |pair| (it, pair)))
        .collect();
    pairs.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    let mut text = sheet::line([
        "problem",
        "student_a",
        "student_b",
        "score",
        "declared",
        "finding",
        "why",
    ]);
    for (comparison, pair) in pairs {
        let [a, b] = pair
            .entries
            .map(|entry| comparison.entries[entry].id.as_str());

        text += &sheet::line([
            &comparison.problem.name,
            a,
            b,
            &format!("{:.4}", pair.score),
            pair.declared.word(),
            pair.finding.word(),
            &comparison.reason(pair),
        ]);
    }
    text
}

fn cell_for(number: Option<f64>) -> String {
    number.map(|it| it.to_string()).unwrap_or_default()
}

fn points_in(row: &TermRow) -> impl Iterator<Item = String> {
    row.cells.iter().map(|it| cell_for(it.standing.points()))
}

/// `term.csv`. What does not count yet is left empty.
pub fn term(term: &Term, rows: &[TermRow]) -> String {
    let names = term.columns.iter().map(|it| it.assignment.name.as_str());
    let last = ["late days left", "percent", "needs a look"];
    let mut text = sheet::line(["student", "name"].into_iter().chain(names).chain(last));
    for row in rows {
        let missing = term.missing(row).map(|it| format!("{it}: missing"));
        let first = [row.member.id.clone(), row.member.person.name.clone()];
        let last = [
            row.late_days_left.to_string(),
            cell_for(row.percent),
            Vec::from_iter(missing.chain(row.concerns.clone())).join(" / "),
        ];
        text += &sheet::line(first.into_iter().chain(points_in(row)).chain(last));
    }
    text
}

/// What Moodle's gradebook imports, and what to know of it. Moodle finds a student by one column.
pub fn moodle_gradebook(term: &Term) -> Result<(Vec<u8>, Vec<String>)> {
    type Key = fn(&TermRow) -> Option<String>;
    let keys: [(&str, Key); 3] = [
        ("Username", |it| it.member.ids.first().cloned()),
        ("ID number", |it| it.member.person.number.clone()),
        ("Email address", |it| {
            let mut ids = it.member.person.email.iter().chain(&it.member.ids);
            ids.find(|id| id.contains('@')).cloned()
        }),
    ];
    let rows = term.rows();
    let known = |key: &(&str, Key)| rows.iter().filter_map(key.1).count();
    let (heading, key) = keys.into_iter().max_by_key(known).unwrap_or(keys[0]);
    ensure!(
        known(&(heading, key)) > 0,
        "Moodle's gradebook finds students by their address, number or user name, and its downloads have none. Give the course a `roster` with one of those"
    );
    let is_graded = |at: &usize| term.columns[*at].results.is_some();
    let graded = Vec::from_iter((0..term.columns.len()).filter(is_graded));
    let titles = graded.iter().map(|&at| term.columns[at].assignment);
    let titles = titles.map(|it| it.column.as_ref().unwrap_or(&it.name).as_str());
    let mut text = sheet::line([heading].into_iter().chain(titles));
    for (row, id) in rows.iter().filter_map(|it| Some((it, key(it)?))) {
        let points = graded
            .iter()
            .map(|&at| cell_for(row.cells[at].standing.points()));
        text += &sheet::line([id].into_iter().chain(points));
    }
    let mut remarks = vec![format!(
        "In Moodle, choose Grades, Import, CSV file. Map from and to `{heading}`, and map each other column to its grade item, which must be out of the same points."
    )];
    let left_out = listed(
        rows.iter()
            .filter(|it| key(it).is_none())
            .map(|it| &it.member.id),
    );
    remarks.extend(
        (!left_out.is_empty())
            .then(|| format!("warning: these have no `{heading}`, and are left out: {left_out}")),
    );
    let flagged = listed(
        rows.iter()
            .filter(|it| !it.concerns.is_empty())
            .map(|it| &it.member.id),
    );
    remarks.extend((!flagged.is_empty()).then(|| {
        format!("warning: these still need a look, which the term's page explains: {flagged}")
    }));
    Ok((text.into_bytes(), remarks))
}
