//! Reads a workbook's visible sheets as rows of text.

use std::collections::BTreeMap;
use std::io::{Cursor, read_to_string};

use anyhow::{Result, ensure};
use calamine::{CellType, Data, Range, Reader, SheetType, SheetVisible, Sheets};
use regex::regex;

use crate::text::printable;

/// No spreadsheet has more.
const MAX_ROWS: u32 = 1 << 24;

/// By row and column.
type Placed<T> = BTreeMap<(u32, u32), T>;

/// One of a workbook's sheets.
pub struct Tab {
    pub name: String,
    pub rows: Vec<Vec<String>>,
    /// The formulas whose values are not stored. Each stands in its cell in place of the value.
    pub uncalculated: Vec<String>,
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// Those that are visible and hold anything.
pub fn tabs(bytes: &[u8]) -> Result<Vec<Tab>> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    // Scripts that write workbooks put a placeholder where a formula's value belongs.
    let placeholder = match book {
        Sheets::Xls(_) => Data::String(String::new()),
        _ if awaits_calculation(bytes) => Data::Float(0.0),
        _ => Data::Empty,
    };
    let mut tabs = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let (mut cells, formulas) = cells_and_formulas(&mut book, &sheet.name)?;
        let Some((first_row, first_column)) =
            (cells.keys().copied()).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))
        else {
            continue;
        };
        let mut uncalculated = Vec::new();
        for (place, formula) in formulas {
            let value = cells.get(&place).unwrap_or(&Data::Empty);
            // What lies above or to the left of every value is under no heading.
            let is_inside = place.0 >= first_row && place.1 >= first_column;
            if is_inside && (*value == Data::Empty || *value == placeholder) {
                let formula = formula.trim_start_matches("of:").trim_start_matches('=');
                let text = format!("={}", printable(formula).trim());
                cells.insert(place, Data::String(text.clone()));
                uncalculated.push(text);
            }
        }
        cells.retain(|_, cell| !matches!(cell, Data::String(text) if text.trim().is_empty()));
        let width = cells.keys().map(|it| it.1 - first_column + 1).max();
        let mut rows = Vec::new();
        for (&(row, column), cell) in &cells {
            ensure!(row < MAX_ROWS, "it has a cell in row {row}");
            // Empty rows keep each of the others at its number.
            rows.resize(row as usize + 1, Vec::new());
            let row = &mut rows[row as usize];
            row.resize(width.unwrap_or(0) as usize, String::new());
            row[(column - first_column) as usize] = written(cell);
        }
        tabs.push(Tab {
            name: sheet.name,
            rows,
            uncalculated,
        });
    }
    Ok(tabs)
}

/// An `.xlsx` sheet is read cell by cell, since a range holds all the empty ones before a stray one.
fn cells_and_formulas(
    book: &mut Sheets<Cursor<&[u8]>>,
    sheet: &str,
) -> Result<(Placed<Data>, Placed<String>)> {
    let Sheets::Xlsx(book) = book else {
        let formulas = book.worksheet_formula(sheet).unwrap_or_default();
        return Ok((placed(&book.worksheet_range(sheet)?), placed(&formulas)));
    };
    let (mut cells, mut formulas) = (Placed::new(), Placed::new());
    let mut reader = book.worksheet_cells_reader(sheet)?;
    while let Some(cell) = reader.next_cell()? {
        let value = Data::from(cell.get_value().clone());
        cells.extend((value != Data::Empty).then(|| (cell.get_position(), value)));
    }
    drop(reader);
    let mut reader = book.worksheet_cells_reader(sheet)?;
    while let Ok(Some(cell)) = reader.next_formula() {
        let formula = cell.get_value();
        formulas.extend((!formula.is_empty()).then(|| (cell.get_position(), formula.clone())));
    }
    Ok((cells, formulas))
}

fn placed<T: CellType>(range: &Range<T>) -> Placed<T> {
    let (top, left) = range.start().unwrap_or_default();
    (range.used_cells())
        .map(|(row, column, it)| ((top + row as u32, left + column as u32), it.clone()))
        .collect()
}

/// Whether an `.xlsx` file asks for its formulas to be worked out when it is next opened.
fn awaits_calculation(bytes: &[u8]) -> bool {
    let settings = || {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
        read_to_string(zip.by_name("xl/workbook.xml").ok()?).ok()
    };
    settings().is_some_and(|it| regex!(r#"fullCalcOnLoad=["'](?:1|true)"#).is_match(&it))
}

/// A date is written with no more than it says, since a deadline lasts to the end of its day or
/// minute.
fn written(cell: &Data) -> String {
    let time = match cell {
        Data::DateTime(time) if time.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        Data::DateTimeIso(time) => time.replace('T', " "),
        other => return other.to_string(),
    };
    let shorter = time.strip_suffix(" 00:00:00").or(time.strip_suffix(":00"));
    shorter.unwrap_or(&time).to_owned()
}
