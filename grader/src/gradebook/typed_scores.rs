//! Notices what staff have typed into `grades.csv`, which every run writes anew.

use std::collections::HashSet;
use std::fs;

use anyhow::Result;

use super::staff::STUDENT;
use crate::sheet::{self, Sheet};
use crate::store::{GRADES, ResultsFolder, StudentRecord};
use crate::text::count;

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

const REVIEW: &str = GRADES_COLUMNS[5];

/// A student, a column's title, and what the cell holds.
type Cell = (String, String, String);

/// A number is written in one way, since a spreadsheet may save it in another.
fn cell(student: &str, title: &str, text: &str) -> Cell {
    let text = sheet::number(text).map_or(text.to_owned(), |it| it.to_string());
    (student.to_owned(), title.to_owned(), text)
}

/// The scores and the `needs a look` of a sheet, and any columns that staff have added.
fn cells_of_sheet(sheet: &Sheet) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    for record in sheet.records(&[STUDENT]).ok()? {
        let titled = record.titles().iter().zip(record.cells());
        let counted = titled.filter(|(title, _)| {
            ["total", REVIEW].contains(&title.as_str()) || !GRADES_COLUMNS.contains(&title.as_str())
        });
        cells.extend(counted.map(|(title, text)| cell(record.get(STUDENT), title, text)));
    }
    Some(cells)
}

fn cells_of_record(record: &StudentRecord) -> impl Iterator<Item = Cell> {
    let scores = record.problems.iter().map(|it| (&*it.name, it.score));
    let scores = scores.chain([("total", record.summary.score)]);
    let texts = scores.filter_map(|(title, score)| Some((title, score?.to_string())));
    let texts = texts.chain([(REVIEW, record.concerns().join(" / "))]);
    texts.map(|(title, text)| cell(record.id(), title, &text))
}

/// If the file has anything that no run wrote in it, keeps a copy and returns a warning.
pub fn keep_typed_scores(
    folder: &ResultsFolder,
    before: &[StudentRecord],
    now: &[StudentRecord],
) -> Result<Option<String>> {
    let unfinished = folder.unfinished_grades()?;
    let bytes = fs::read(folder.path(GRADES)).ok();
    let Some(bytes) = bytes.filter(|_| !before.is_empty() || !unfinished.is_empty()) else {
        return Ok(None);
    };
    let records = || before.iter().chain(now);
    let mut written: HashSet<Cell> = records().flat_map(cells_of_record).collect();
    written.extend(unfinished.iter().filter_map(cells_of_sheet).flatten());
    let sheet = Sheet::parse(GRADES, &bytes).ok();
    let mut typed = sheet.as_ref().and_then(cells_of_sheet);
    if let Some(cells) = &mut typed {
        cells.retain(|it| !it.2.is_empty() && !written.contains(it));
        if cells.is_empty() {
            return Ok(None);
        }
    }
    let is_score = |title: &str| title == "total" || records().any(|it| it.cell(title).is_some());
    let scores = typed.iter().flatten().filter(|it| is_score(&it.1));
    let overrides = Vec::from_iter(scores.map(|(id, title, text)| sheet::line([id, title, text])));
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
