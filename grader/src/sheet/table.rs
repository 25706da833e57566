//! A sheet whose columns are known by name, in any order and below any title rows.

use std::fmt::Display;

use anyhow::{Error, Result, anyhow, bail};

use super::{Row, Sheet};

/// A column's name, then other names that it may have. Case, spaces and punctuation do not count.
pub type Column = &'static [&'static str];

/// A row below the header.
pub struct Record<'a> {
    sheet: &'a Sheet,
    header: &'a Row,
    pub(super) row: &'a Row,
}

impl Sheet {
    /// Of these columns, the first in the highest row that names any.
    pub fn first_of(&self, columns: &[Column]) -> Option<Column> {
        self.tabs().flat_map(|it| &it.rows).find_map(|row| {
            columns
                .iter()
                .copied()
                .find(|column| position(row, column).is_some())
        })
    }

    /// The index of the first row that names every `required` column. An empty file has none.
    pub(super) fn header(&self, required: &[Column]) -> Result<Option<usize>> {
        let Some(first) = self.rows.first() else {
            return Ok(None);
        };
        let found = |row: &Row| {
            required
                .iter()
                .filter(|column| position(row, column).is_some())
                .count()
        };
        let Some(index) = self
            .rows
            .iter()
            .position(|row| found(row) == required.len())
        else {
            let nearest = self
                .rows
                .iter()
                .rev()
                .max_by_key(|row| found(row))
                .unwrap_or(first);
            let missing = required
                .iter()
                .find(|column| position(nearest, column).is_none())
                .map_or("", |c| c[0]);
            let all: Vec<&str> = required.iter().map(|column| column[0]).collect();
            let message = format!(
                "there is no column `{missing}`. The header must name: {}",
                all.join(",")
            );
            return Err(self.error(nearest, message));
        };
        let header = &self.rows[index];
        for at in required
            .iter()
            .filter_map(|column| position(header, column))
        {
            if header.cells[at + 1..]
                .iter()
                .any(|other| same(other, &header.cells[at]))
            {
                bail!(self.error(
                    header,
                    format!("there are two columns `{}`. Rename one", header.cells[at])
                ));
            }
        }
        Ok(Some(index))
    }

    fn tabs(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.other_tabs)
    }

    /// The rows below the header. In a workbook, they come from the one sheet that has such rows.
    pub fn records(&self, required: &[Column]) -> Result<Vec<Record<'_>>> {
        let is_header = |row: &Row| required.iter().all(|it| position(row, it).is_some());
        let mut tables = Vec::from_iter(self.tabs().filter(|it| it.rows.iter().any(is_header)));
        if tables.len() > 1 {
            tables.retain(|it| !it.rows.last().is_some_and(is_header));
            if tables.is_empty() {
                return Ok(Vec::new());
            }
        }
        if let [one, other, ..] = tables[..] {
            bail!(
                "{}: the sheets `{}` and `{}` both have these columns. Hide the one that does not \
                 count, or put all the rows on one",
                self.name,
                one.tab,
                other.tab
            );
        }
        tables.first().unwrap_or(&self).own_records(required)
    }

    fn own_records(&self, required: &[Column]) -> Result<Vec<Record<'_>>> {
        let Some(index) = self.header(required)? else {
            return Ok(Vec::new());
        };
        let header = &self.rows[index];
        let is_comment =
            |row: &Row| row.cell(0).starts_with('#') && row.cells[1..].iter().all(String::is_empty);
        let is_rule = |row: &Row| {
            !row.cells
                .iter()
                .any(|cell| cell.contains(char::is_alphanumeric))
        };
        (self.rows[index + 1..].iter())
            .filter(|row| row.cells != header.cells && !is_comment(row) && !is_rule(row))
            .map(|row| {
                if row
                    .cells
                    .iter()
                    .skip(header.cells.len())
                    .any(|cell| !cell.is_empty())
                {
                    let advice = format!("Put quotes round a cell that holds `{}`", self.delimiter);
                    bail!(self.error(
                        row,
                        format!("this row has more cells than the header. {advice}")
                    ));
                }
                let record = Record {
                    sheet: self,
                    header,
                    row,
                };
                required
                    .iter()
                    .try_for_each(|it| record.calculated(it).map(drop))?;
                Ok(record)
            })
            .collect()
    }
}

impl<'a> Record<'a> {
    pub fn has(&self, column: Column) -> bool {
        position(self.header, column).is_some()
    }

    /// The cell's text, which is empty if there is no such column.
    pub fn get(&self, column: Column) -> &'a str {
        let cell = position(self.header, column).map_or("", |at| self.row.cell(at));
        // Both ways of keeping a cell text: '=x, as this grader writes it, and ="007".
        let guarded = cell
            .strip_prefix('\'')
            .filter(|rest| super::is_formula(rest));
        guarded
            .or_else(|| cell.strip_prefix("=\"")?.strip_suffix('"'))
            .unwrap_or(cell)
    }

    /// Like `get`, but a workbook's formula that has no stored value is an error.
    pub fn calculated(&self, column: Column) -> Result<&'a str> {
        let text = self.get(column);
        self.sheet.ensure_calculated(self.row, text).map(|()| text)
    }

    /// `None` for an empty cell.
    pub fn number(&self, column: Column) -> Result<Option<f64>> {
        let text = self.calculated(column)?;
        (!text.is_empty())
            .then(|| super::number(text).map_err(|error| self.error(error)))
            .transpose()
    }

    pub fn titles(&self) -> &'a [String] {
        &self.header.cells
    }

    pub fn cells(&self) -> &'a [String] {
        &self.row.cells
    }

    pub fn line(&self) -> usize {
        self.row.line
    }

    /// `FILE:LINE`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.sheet.name, self.row.line)
    }

    pub fn error(&self, message: impl Display) -> Error {
        anyhow!("{}: {message}", self.place())
    }
}

pub(super) fn position(header: &Row, column: Column) -> Option<usize> {
    column
        .iter()
        .find_map(|name| header.cells.iter().position(|cell| same(cell, name)))
}

fn same(a: &str, b: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars()
            .filter(|c| c.is_alphanumeric())
            .flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}
