//! Turns a workbook's first sheet into CSV text, with each row on the line of its number.

use std::io::Cursor;

use anyhow::Result;
use calamine::{Data, Reader};

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// Also gives the names of the sheets that hold anything. The first is the one that was read.
pub fn as_csv(bytes: &[u8]) -> Result<(String, Vec<String>)> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let (mut text, mut names) = (String::new(), Vec::new());
    for name in book.sheet_names() {
        let cells = book.worksheet_range(&name)?;
        let Some((first_row, _)) = cells.start() else {
            continue;
        };
        if names.is_empty() {
            text = "\n".repeat(first_row as usize);
            text.extend(cells.rows().map(|row| super::line(row.iter().map(written))));
        }
        names.push(name);
    }
    Ok((text, names))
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
