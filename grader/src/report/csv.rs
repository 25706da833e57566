//! `grades.csv` and `similarity.csv`.

use crate::gradebook::GRADES_COLUMNS;
use crate::model::Assignment;
use crate::sheet;
use crate::similarity::Comparison;
use crate::store::{StudentRecord, Summary};

/// A score that is not known is left empty.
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
            .chain([record.summary.score, Some(summary.max_score)]);
        let mut cells = vec![record.id().to_owned(), record.summary.name.clone()];
        cells.extend(scores.map(|score| score.map(|score| score.to_string()).unwrap_or_default()));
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
