//! Notices what staff have typed into `grades.csv`, which every run writes anew.

use std::fs;

use anyhow::Result;

use super::staff::STUDENT;
use crate::sheet::{self, Sheet};
use crate::store::{ResultsFolder, StudentRecord, find_record};
use crate::text::count;

const GRADES: &str = "grades.csv";
/// The problems' columns come after the first two. The last two have spaces in their names, so that
/// no problem can have those.
pub const GRADES_COLUMNS: [&str; 6] = [
    "student",
    "name",
    "total",
    "max",
    "days late",
    "needs a look",
];
const MOST_LISTED: usize = 20;

/// If the file has a score that no run gave it, or another column, keeps a copy and returns a warning.
pub fn keep_typed_scores(
    folder: &ResultsFolder,
    before: &[StudentRecord],
    now: &[StudentRecord],
) -> Result<Option<String>> {
    let (Ok(bytes), Some(first)) = (fs::read(folder.path(GRADES)), before.first()) else {
        return Ok(None);
    };
    let sheet = Sheet::parse(GRADES, &bytes).ok();
    let read = sheet
        .as_ref()
        .and_then(|it| Some((it.rows.first()?, it.records(&[STUDENT]).ok()?)));
    let is_score = |title: &String| title == "total" || first.cell(title).is_some();
    let is_own = |title: &String| {
        is_score(title)
            || GRADES_COLUMNS.contains(&&**title)
            || now.iter().take(1).any(|it| it.cell(title).is_some())
    };
    let mut overrides = Vec::new();
    if let Some((header, records)) = &read {
        for record in records {
            let id = record.get(STUDENT);
            for (title, typed) in header
                .cells
                .iter()
                .zip(record.cells())
                .filter(|(title, _)| is_score(title))
            {
                // A run that was killed may have written the new score already.
                let is_given = |records| {
                    let score = find_record(records, id)
                        .map(|it| it.cell(title).map_or(it.summary.score, |cell| cell.score));
                    score.is_some_and(|score| {
                        score == sheet::number(typed).ok() && (score.is_some() || typed.is_empty())
                    })
                };
                if !is_given(before) && !is_given(now) && !typed.is_empty() {
                    overrides.push(sheet::line([id, title, typed]));
                }
            }
        }
    }
    if overrides.is_empty()
        && read.is_some_and(|(header, _)| header.cells.iter().all(|it| it.is_empty() || is_own(it)))
    {
        return Ok(None);
    }
    let name = (1..)
        .map(|number| format!("grades-as-typed-{number}.csv"))
        .find(|it| fs::read(folder.path(it)).map_or(true, |old| old == bytes))
        .unwrap_or_default();
    folder.keep(&name, &bytes)?;
    let rows: String = overrides
        .iter()
        .take(MOST_LISTED)
        .map(|row| format!("  {row}"))
        .collect();
    let advice = match overrides.len() {
        0 => "To set a score, use overrides.csv.".to_owned(),
        typed => format!(
            "To make {} count, put such rows in overrides.csv:\n{rows}",
            count(typed, "typed score")
        ),
    };
    let (old, copy) = (folder.path(GRADES), folder.path(&name));
    Ok(Some(format!(
        "warning: {} was edited, but each run writes it anew. Your version is kept as {}. {}",
        old.display(),
        copy.display(),
        advice.trim_end()
    )))
}
