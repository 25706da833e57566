//! Reads a workbook's first sheet as rows of text.

use std::io::Cursor;

use anyhow::Result;
use calamine::{Data, Reader};

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// Also gives the names of the sheets that hold anything. The first is the one that was read.
pub fn rows(bytes: &[u8]) -> Result<(Vec<Vec<String>>, Vec<String>)> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let (mut rows, mut names) = (Vec::new(), Vec::new());
    for name in book.sheet_names() {
        let cells = book.worksheet_range(&name)?;
        let Some((first_row, _)) = cells.start() else {
            continue;
        };
        if names.is_empty() {
            // Empty rows keep each of the others at its number.
            rows = vec![Vec::new(); first_row as usize];
            rows.extend(cells.rows().map(|row| row.iter().map(written).collect()));
        }
        names.push(name);
    }
    Ok((rows, names))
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
