//! What the readers of the instructor's sheets share: finding a file, and the student and problem
//! of a row.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::people::People;
use crate::model::Assignment;
use crate::sheet::{Column, Record, Sheet};
use crate::store::ResultsFolder;
use crate::text::{closest, paths};

pub const STUDENT: Column = &["student"];
pub const PROBLEM: Column = &["problem"];
pub const POINTS: Column = &["points"];
pub const ITEM: Column = &["item"];
pub const COMMENT: Column = &["comment", "comments"];

const KNOWN: [&str; 8] = [
    "wordings",
    "rubric",
    "shares",
    "overrides",
    "extensions",
    "times",
    "groups",
    "worksheet",
];
const WORKBOOKS: [&str; 5] = ["xlsx", "xlsm", "xls", "ods", "numbers"];

pub struct Staff<'a> {
    pub folder: &'a ResultsFolder,
    pub assignment: &'a Assignment,
    pub people: &'a People<'a>,
    /// About the sheets that have been read.
    pub warnings: RefCell<Vec<String>>,
}

/// A folder in which staff keep sheets.
pub struct SheetFolder<'a> {
    pub folder: &'a ResultsFolder,
    pub warnings: &'a RefCell<Vec<String>>,
}

impl SheetFolder<'_> {
    /// The sheets in a folder whose names, without `.csv`, are `wanted`. A workbook gives way to a CSV
    /// file of its name, unless that has only a header.
    pub fn sheets(&self, folder: &str, wanted: impl Fn(&str) -> bool) -> Result<Vec<Sheet>> {
        let names = self.folder.list(folder)?;
        let mut sheets = Vec::new();
        for name in &names {
            let lower = name.to_lowercase();
            let (stem, extension) = lower.rsplit_once('.').unwrap_or((&lower, ""));
            let path = self.folder.path(folder).join(name);
            if !wanted(stem.trim_end_matches(".csv")) {
                continue;
            }
            let is_workbook = WORKBOOKS.contains(&extension);
            let copy = names
                .iter()
                .find(|it| is_workbook && it.to_lowercase() == format!("{stem}.csv"));
            let copy = copy
                .map(|it| Sheet::read(&path.with_file_name(it)))
                .transpose()?;
            if let Some(copy) = copy.as_ref().filter(|it| it.rows.len() > 1) {
                let cells =
                    |sheet: &Sheet| Vec::from_iter(sheet.rows.iter().map(|row| row.cells.concat()));
                if Sheet::read(&path).is_ok_and(|book| cells(&book) != cells(copy)) {
                    let (book, copy) = (path.display(), &copy.name);
                    ensure!(
                        !is_newer(&path, Path::new(copy)),
                        "{book} was changed after {copy}, and only one of them can count. Remove one"
                    );
                    let warning =
                        format!("{book} is not read, since {copy} lies beside it. Remove one.");
                    self.warnings.borrow_mut().push(warning);
                }
            } else if is_workbook
                || matches!(extension, "csv" | "tsv")
                || lower.ends_with(".csv.txt")
            {
                let sheet = Sheet::read(&path)?;
                // Every sheet of a workbook is searched for the rows.
                let warning = sheet.warning.clone().filter(|_| !sheet.is_workbook);
                self.warnings.borrow_mut().extend(warning);
                sheets.retain(|it: &Sheet| copy.as_ref().is_none_or(|copy| copy.name != it.name));
                sheets.push(sheet);
            }
        }
        Ok(sheets)
    }

    /// `NAME.csv`, if it is there.
    pub fn sheet(&self, name: &str) -> Result<Option<Sheet>> {
        let mut sheets = self.sheets("", |stem| stem == name)?;
        if let [first, second, ..] = &sheets[..] {
            bail!(
                "{} and {} are the same sheet twice. Keep one",
                first.name,
                second.name
            );
        }
        Ok(sheets.pop())
    }
}

impl Staff<'_> {
    fn sheet_folder(&self) -> SheetFolder<'_> {
        SheetFolder {
            folder: self.folder,
            warnings: &self.warnings,
        }
    }

    pub fn sheets(&self, folder: &str, wanted: impl Fn(&str) -> bool) -> Result<Vec<Sheet>> {
        self.sheet_folder().sheets(folder, wanted)
    }

    pub fn sheet(&self, name: &str) -> Result<Option<Sheet>> {
        self.sheet_folder().sheet(name)
    }

    /// The sheet `name` in a folder, whatever its capitals and its ending, or else an empty one. With
    /// it comes the path to write it to.
    pub fn to_edit(&self, folder: &str, name: &str) -> Result<(String, Sheet)> {
        let usual = paths::join(folder, &format!("{name}.csv"));
        Ok(
            match self
                .sheets(folder, |stem| stem == name.to_lowercase())?
                .pop()
            {
                Some(sheet) => {
                    ensure!(
                        !sheet.is_workbook,
                        "{} is a workbook, which the marking page cannot change. Save it as CSV beside it",
                        sheet.name
                    );
                    (paths::join(folder, paths::base(&sheet.name)), sheet)
                }
                None => {
                    let sheet = Sheet::parse(&self.folder.path(&usual).display().to_string(), b"")?;
                    (usual, sheet)
                }
            },
        )
    }

    /// Warnings about files that look as if they were meant to count, and do not.
    pub fn overlooked(&self) -> Result<Vec<String>> {
        let is_sheet = |name: &str| {
            [".csv", ".tsv", ".csv.txt"]
                .iter()
                .any(|end| name.to_lowercase().ends_with(end))
        };
        let is_workbook = |name: &str| {
            WORKBOOKS
                .iter()
                .any(|end| name.to_lowercase().ends_with(end))
        };
        let stem = |name: &str| {
            name.to_lowercase()
                .split('.')
                .next()
                .unwrap_or_default()
                .to_owned()
        };
        let for_marks = "Marks go in marks/NAME.csv.";
        let beside = self
            .folder
            .list("")?
            .into_iter()
            .filter(|name| is_sheet(name) || is_workbook(name))
            .filter_map(|name| {
                let stem = stem(&name);
                let advice = match closest(&stem, KNOWN, 0.9).map(|index| KNOWN[index]) {
                    Some(known) if known == stem => return None,
                    Some(known) => format!("Should it be {known}.csv?"),
                    None if stem == "similarity" || self.is_roster_or_export(&name) => return None,
                    None => for_marks.to_owned(),
                };
                Some((name, advice))
            });
        let inside = self
            .folder
            .list("marks")?
            .into_iter()
            .filter(|name| !is_sheet(name) && !is_workbook(name));
        let all = beside.chain(inside.map(|name| (format!("marks/{name}"), for_marks.to_owned())));
        Ok(all
            .map(|(name, advice)| {
                format!(
                    "{} is not read. {advice}",
                    self.folder.path(&name).display()
                )
            })
            .collect())
    }

    /// Whether a sheet lacks the `problem` column that marks and overrides have.
    fn is_roster_or_export(&self, name: &str) -> bool {
        Sheet::read(&self.folder.path(name))
            .map_or(true, |sheet| sheet.first_of(&[PROBLEM]).is_none())
    }

    pub fn student(&self, record: &Record) -> Result<usize> {
        self.people
            .find(record.get(STUDENT))
            .map_err(|error| record.error(error))
    }

    /// `None` for an empty cell.
    pub fn some_problem(&self, record: &Record) -> Result<Option<usize>> {
        let name = record.get(PROBLEM);
        let found = self
            .assignment
            .problems
            .iter()
            .position(|problem| problem.name.eq_ignore_ascii_case(name));
        if found.is_none() && !name.is_empty() {
            self.assignment
                .problem(name)
                .map_err(|error| record.error(error))?;
        }
        Ok(found)
    }

    /// The cell may be empty only where there is no choice.
    pub fn problem(&self, record: &Record) -> Result<usize> {
        let only = (self.assignment.problems.len() == 1).then_some(0);
        self.some_problem(record)?.or(only).ok_or_else(|| {
            let names: Vec<&str> = self
                .assignment
                .problems
                .iter()
                .map(|problem| problem.name.as_str())
                .collect();
            record.error(format!(
                "the problem is missing. Write one of: {}",
                names.join(", ")
            ))
        })
    }
}

/// By more than copying the two would explain.
fn is_newer(one: &Path, other: &Path) -> bool {
    let time = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    let times = time(one).zip(time(other));
    times.is_some_and(|(one, other)| one > other + Duration::from_secs(2))
}
