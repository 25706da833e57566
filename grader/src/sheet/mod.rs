//! CSV files and workbooks as Excel and people save them: read with line numbers, changed in place,
//! and written safely.

mod edit;
mod split;
mod table;
mod workbook;

use std::fmt::Display;
use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};

pub use self::edit::{Cells, Columns, Edit};
pub use self::split::Row;
pub use self::table::{Column, Record};
use crate::text::{printable, shortened};

const MAX_BYTES: u64 = 64 << 20;

pub struct Sheet {
    /// The file's name, as messages show it.
    pub name: String,
    /// Every row that is not blank, the header among them.
    pub rows: Vec<Row>,
    /// Set if its encoding was guessed, or if `rows` are those of only one of a workbook's sheets.
    pub warning: Option<String>,
    /// Its text is then that of its first visible sheet, as CSV.
    pub is_workbook: bool,
    /// That sheet's name.
    tab: String,
    other_tabs: Vec<Sheet>,
    uncalculated: Vec<String>,
    delimiter: char,
    bytes: Vec<u8>,
    text: String,
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let cannot_read = || format!("cannot read {name}");
        let size = fs::metadata(path).with_context(cannot_read)?.len();
        ensure!(
            size <= MAX_BYTES,
            "{name} is past the limit of 64 MB for a sheet"
        );
        Self::parse(&name, &fs::read(path).with_context(cannot_read)?)
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let unreadable = || {
            format!(
                "{name} is no CSV file, and no workbook that can be read. Save it as \"CSV UTF-8\""
            )
        };
        if workbook::is_workbook(bytes) {
            return Self::of_tabs(name, workbook::tabs(bytes).with_context(unreadable)?);
        }
        let text = course_textio::decode(bytes);
        ensure!(!text.contains('\0'), unreadable());

        let (delimiter, rows) = split::rows(&text).map_err(|line| {
            anyhow!("{name}:{line}: a quote opens here and is never closed. Add the closing \"")
        })?;
        // UTF-16 has zeros.
        let is_legacy = str::from_utf8(bytes).is_err() && !bytes.contains(&0);
        let mut cells = rows
            .iter()
            .flat_map(|row| row.cells.iter().map(move |cell| (row.line, cell)));
        let warning = cells.find(|(_, cell)| is_legacy && !cell.is_ascii()).map(|(line, cell)| {
            format!(
                "{name}:{line}: this file is not Unicode, so it was read as Western European (Windows-1252), \
                 which gives `{}`. If that is wrong, save it as \"CSV UTF-8\" or as a workbook.",
                shortened(cell, 40)
            )
        });
        Ok(Self {
            name: name.to_owned(),
            warning,
            is_workbook: false,
            tab: String::new(),
            other_tabs: Vec::new(),
            uncalculated: Vec::new(),
            rows,
            delimiter,
            bytes: bytes.to_vec(),
            text,
        })
    }

    fn of_tabs(name: &str, tabs: Vec<workbook::Tab>) -> Result<Self> {
        let mut sheets = Vec::new();
        for tab in tabs {
            let text: String = tab.rows.into_iter().map(line).collect();
            sheets.push(Self {
                is_workbook: true,
                tab: tab.name,
                uncalculated: tab.uncalculated,
                ..Self::parse(name, text.as_bytes())?
            });
        }
        ensure!(
            !sheets.is_empty(),
            "{name} has nothing on any sheet that is visible. Unhide the sheet, or remove the file"
        );
        let mut first = sheets.remove(0);
        first.warning = (!sheets.is_empty())
            .then(|| format!("{name} has several sheets. Only `{}` was read.", first.tab));
        first.other_tabs = sheets;
        Ok(first)
    }

    /// For a sheet that is used whole. It fails if any formula lacks its value.
    pub fn calculated(self) -> Result<Self> {
        for row in &self.rows {
            row.cells
                .iter()
                .try_for_each(|it| self.ensure_calculated(row, it))?;
        }
        Ok(self)
    }

    fn ensure_calculated(&self, row: &Row, cell: &str) -> Result<()> {
        let formula = cell.trim_start_matches('\'');
        if formula.starts_with('=') && self.uncalculated.iter().any(|it| it == formula) {
            bail!(self.error(
                row,
                format!(
                    "the workbook stores no value for the formula `{}`. Open it in a spreadsheet, \
                     recalculate it, and save it as .xlsx or CSV",
                    shortened(formula, 60)
                )
            ));
        }
        Ok(())
    }

    /// The whole file, decoded.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// An error at a row's file and line.
    pub fn error(&self, row: &Row, message: impl Display) -> Error {
        anyhow!("{}:{}: {message}", self.name, row.line)
    }

    /// A number as this sheet writes them: with a decimal comma where semicolons part the cells,
    /// unless it already has decimal points and no decimal comma.
    pub fn written(&self, value: f64) -> String {
        let has = |mark| {
            self.rows
                .iter()
                .flat_map(|row| &row.cells)
                .any(|c| c.contains(mark) && number(c).is_ok())
        };
        let comma = if has(',') == has('.') {
            self.delimiter == ';'
        } else {
            has(',')
        };
        if comma {
            value.to_string().replace('.', ",")
        } else {
            value.to_string()
        }
    }

    /// The file with new text in one column of some rows. Every other byte stays as it was.
    pub fn rewritten<'a>(
        &self,
        column: usize,
        changes: impl IntoIterator<Item = (&'a Row, String)>,
    ) -> Vec<u8> {
        let mut changes: Vec<_> = changes.into_iter().collect();
        changes.sort_by_key(|(row, _)| row.line);
        changes.dedup_by_key(|(row, _)| row.line);
        let edit = |(row, value): (&Row, String)| {
            let end = row.spans.last().map_or(0, |span| span.end);
            let span = row.spans.get(column).cloned().unwrap_or(end..end);
            let mut text: String = (row.spans.len()..=column).map(|_| self.delimiter).collect();
            text += &encoded(
                &value,
                self.delimiter,
                self.text[span.clone()].starts_with('"'),
            );
            (span, text)
        };
        course_textio::splice(&self.bytes, &Vec::from_iter(changes.into_iter().map(edit)))
    }
}

/// One line of a new sheet. A cell that a spreadsheet would run stays text.
pub fn line<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    let cells: Vec<String> = cells
        .into_iter()
        .map(|cell| encoded(&printable(cell.as_ref()), ',', false))
        .collect();
    cells.join(",") + "\n"
}

/// Reads a number with a decimal point or a decimal comma. The error quotes the text.
pub fn number(text: &str) -> Result<f64> {
    let plain = text
        .trim()
        .trim_start_matches('\'')
        .replace(['−', '–'], "-");
    let plain = match plain
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
    {
        Some(accountants) => format!("-{accountants}"),
        None => plain,
    };
    if let Some((whole, fraction)) = plain.trim_start_matches(['+', '-']).split_once(',')
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && fraction.len() == 3
        && fraction.bytes().all(|byte| byte.is_ascii_digit())
    {
        bail!(
            "`{text}` could be {whole}{fraction} or {whole}.{fraction}. Write it as one of those"
        );
    }
    let value = plain
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite());
    value.with_context(|| format!("`{text}` is not a number. Write it like 12 or -2.5"))
}

fn encoded(cell: &str, delimiter: char, always_quoted: bool) -> String {
    let guard = if is_formula(cell) { "'" } else { "" };
    // Where a spreadsheet splits at semicolons or tabs, what follows one could be a formula too.
    if always_quoted || cell.contains([delimiter, ';', '\t', '"', '\n', '\r']) {
        format!("\"{guard}{}\"", cell.replace('"', "\"\""))
    } else {
        format!("{guard}{cell}")
    }
}

/// Also one that seems to be guarded already, since reading takes one guard off.
fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'')
        .trim_start()
        .starts_with(['=', '+', '-', '@'])
        && number(cell).is_err()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_reads_as_it_was_written() {
        for text in ["=1", "'=' should be '=='", "''-x", "'a'"] {
            let sheet =
                Sheet::parse("s.csv", (line(["a", "b"]) + &line([text, "x"])).as_bytes()).unwrap();
            assert_eq!(sheet.records(&[&["a"]]).unwrap()[0].get(&["a"]), text);
        }
    }

    fn cells(bytes: &[u8]) -> Vec<(usize, Vec<String>)> {
        Sheet::parse("s.csv", bytes)
            .unwrap()
            .rows
            .into_iter()
            .map(|row| (row.line, row.cells))
            .collect()
    }

    #[test]
    fn a_sheet_reads_the_same_however_it_was_saved() {
        let clean = cells("id,note\nzoë,\"a, b; \"\"c\"\"\"\n".as_bytes());
        assert_eq!(
            clean[1],
            (2, vec!["zoë".to_owned(), "a, b; \"c\"".to_owned()])
        );
        let utf16: Vec<u8> = "\u{feff}id\tnote\r\nzoë\ta, b; \"c\"\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let saved: [&[u8]; 4] = [
            "\u{feff}id;note\r\nzoë;\"a, b; \"\"c\"\"\"\r\n;\r\n".as_bytes(),
            b"id,note\rzo\xEB,\"a, b; \"\"c\"\"\"",
            "\"id\", \"note\"\n zoë\u{a0}, \"a, b; \"\"c\"\"\" \n\n".as_bytes(),
            &utf16,
        ];
        for bytes in saved {
            assert_eq!(cells(bytes), clean, "{}", String::from_utf8_lossy(bytes));
        }
    }

    #[test]
    fn lines_are_counted_through_blank_rows_and_cells_of_several_lines() {
        let lines: Vec<usize> = cells(b"sep=;\r\na;b\r\n\r\n\"x\r\ny\";1,5\r\nz;2\r\n")
            .iter()
            .map(|r| r.0)
            .collect();
        assert_eq!(lines, [2, 4, 6]);
    }

    #[test]
    fn an_unclosed_quote_is_an_error_at_its_line() {
        let error = Sheet::parse("s.csv", b"a,b\n1,\"oops\n2,fine\n")
            .err()
            .unwrap();
        assert!(
            error.to_string().starts_with("s.csv:2: a quote opens"),
            "{error}"
        );
    }

    #[test]
    fn rewriting_a_column_changes_no_other_byte() {
        let sheet = Sheet::parse(
            "s.csv",
            b"id;mark;x\r\n\"Zo\xEB\" ;\"\";=1\r\n\r\nb\r\nc;EX;",
        )
        .unwrap();
        let changes = [
            (&sheet.rows[2], sheet.written(3.0)),
            (&sheet.rows[1], sheet.written(1.5)),
        ];
        assert_eq!(
            sheet.rewritten(1, changes),
            b"id;mark;x\r\n\"Zo\xEB\" ;\"1,5\";=1\r\n\r\nb;3\r\nc;EX;"
        );
    }

    #[test]
    fn formulas_stay_text_and_numbers_stay_numbers() {
        assert_eq!(
            line(["=1+1", "-2.5", "@a,b", " +x", "a;=b"]),
            "'=1+1,-2.5,\"'@a,b\",' +x,\"a;=b\"\n"
        );
    }

    #[test]
    fn numbers_are_read_or_refused_but_never_guessed() {
        for (text, value) in [
            ("12,5", 12.5),
            ("+2", 2.0),
            ("−3", -3.0),
            ("(2.5)", -2.5),
            ("0,125", 0.125),
        ] {
            assert_eq!(number(text).unwrap(), value);
        }
        for text in ["1,250", "50%", "", "inf", "1.2,3", "8/10"] {
            assert!(number(text).is_err(), "{text}");
        }
    }
}
