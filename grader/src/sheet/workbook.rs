//! Reads a workbook's visible sheets as rows of text.

use std::io::{Cursor, read_to_string};

use anyhow::Result;
use calamine::{Data, Reader, SheetVisible, Sheets};
use regex::regex;

use crate::text::printable;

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
        if sheet.visible != SheetVisible::Visible {
            continue;
        }
        let mut cells = book.worksheet_range(&sheet.name)?;
        let Some((first_row, first_column)) = cells.start() else {
            continue;
        };
        let formulas = book.worksheet_formula(&sheet.name).unwrap_or_default();
        let ((top, left), mut uncalculated) = (formulas.start().unwrap_or_default(), Vec::new());
        for (row, column, formula) in formulas.used_cells() {
            let place = (top + row as u32, left + column as u32);
            let value = cells.get_value(place).unwrap_or(&Data::Empty);
            // What lies above or to the left of every value is under no heading.
            let is_inside = place.0 >= first_row && place.1 >= first_column;
            if is_inside && (*value == Data::Empty || *value == placeholder) {
                let formula = formula.trim_start_matches("of:").trim_start_matches('=');
                let text = format!("={}", printable(formula).trim());
                cells.set_value(place, Data::String(text.clone()));
                uncalculated.push(text);
            }
        }
        // Empty rows keep each of the others at its number.
        let mut rows = vec![Vec::new(); first_row as usize];
        rows.extend(cells.rows().map(|row| row.iter().map(written).collect()));
        tabs.push(Tab {
            name: sheet.name,
            rows,
            uncalculated,
        });
    }
    Ok(tabs)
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
