//! Cuts a sheet's text into rows and cells.
//!
//! The `csv` crate tells neither where a cell lies in the file nor that a quote was left open, and
//! an open quote would swallow every mark below it.

use std::collections::HashMap;
use std::ops::Range;

use crate::text::squeezed;

/// How many rows have each number of cells, from two up.
type RowsByWidth = HashMap<usize, usize>;

/// The delimiter and the rows, or the line of a quote that is never closed.
pub fn rows(text: &str) -> Result<(char, Vec<Row>), usize> {
    let stated = text
        .trim_start_matches('"')
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next());
    let likeliest = || {
        let fit_of = |&delimiter: &u8| fit(&split(text, delimiter, false).1);
        b"|\t;,".iter().copied().max_by_key(fit_of).unwrap_or(b',')
    };
    let delimiter = stated.filter(u8::is_ascii).unwrap_or_else(likeliest);
    let (mut rows, _, open_quote) = split(text, delimiter, true);
    rows.retain(|row| stated.is_none() || row.line > 1);
    open_quote.map_or(Ok((char::from(delimiter), rows)), Err)
}

/// The right delimiter cuts the most rows, and most of those into equally many cells.
fn fit(by_width: &RowsByWidth) -> (usize, Option<(usize, usize)>) {
    (
        by_width.values().sum(),
        by_width.iter().map(|(&width, &rows)| (rows, width)).max(),
    )
}

/// Blank rows are counted and not kept: a spreadsheet may save a million of them.
fn split(text: &str, delimiter: u8, keeps_rows: bool) -> (Vec<Row>, RowsByWidth, Option<usize>) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    let (mut rows, mut line, mut open_quote) = (Vec::new(), 1, None);
    let (mut row, mut by_width) = (Row::default(), RowsByWidth::new());
    while at < bytes.len() {
        row.line = line;
        row.cells.clear();
        row.spans.clear();
        loop {
            let start = at;
            let mut cell = String::new();
            let opening = start
                + bytes[start..]
                    .iter()
                    .take_while(|&&byte| byte == b' ')
                    .count();
            if bytes.get(opening) == Some(&b'"') {
                match closing_quote(text, opening + 1) {
                    Some(closing) => {
                        cell = text[opening + 1..closing].replace("\"\"", "\"");

                        at = closing + 1;
                    }
                    None => open_quote = open_quote.or(Some(line)),
                }
            }
            let rest = bytes[at..]
                .iter()
                .take_while(|byte| ![delimiter, b'\n'].contains(byte))
                .count();
            // Text after the closing quote of a cell of several lines: that quote was opening a
            // later cell.
            if cell.contains('\n') && !text[at..at + rest].trim().is_empty() {
                open_quote = open_quote.or(Some(line));
            }
            line += cell.matches('\n').count();
            cell.push_str(&text[at..at + rest]);
            at += rest;
            row.cells.push(cell.trim_matches(is_blank).to_owned());
            row.spans.push(start..at);
            if bytes.get(at) != Some(&delimiter) {
                break;
            }
            at += 1;
        }
        at += 1;
        line += 1;
        if row.cells.len() > 1 {
            *by_width.entry(row.cells.len()).or_default() += 1;
        }
        if keeps_rows && row.cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(std::mem::take(&mut row));
        }
    }
    (rows, by_width, open_quote)
}

fn closing_quote(text: &str, mut at: usize) -> Option<usize> {
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}

/// Also what comes along when text is pasted, and the end-of-file mark of old programs.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

#[derive(Clone, Default)]
pub struct Row {
    /// The line that the row starts on, counted from 1.
    pub line: usize,
    /// Without their quotes, and without blanks at either end.
    pub cells: Vec<String>,
    pub(super) spans: Vec<Range<usize>>,
}

impl Row {
    /// A cell beyond the row's end is empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// In a header, the column that has this name, whatever its case, accents and punctuation.
    pub fn column_named(&self, name: &str) -> Option<usize> {
        let name = squeezed(name);
        self.cells.iter().position(|cell| squeezed(cell) == name)
    }

    /// Those of these columns that it has, in the order of `names`.
    pub fn columns_named(&self, names: &[&str]) -> Vec<usize> {
        Vec::from_iter(names.iter().filter_map(|name| self.column_named(name)))
    }
}
