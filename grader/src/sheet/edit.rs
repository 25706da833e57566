//! Changes some rows of a sheet that people also type in, and leaves the others as they are.

use std::ops::Range;

use anyhow::Result;

use super::table::position;
use super::{Column, Record, Row, Sheet, encoded, line};

pub type Cells = Vec<(Column, String)>;

/// The columns of a sheet that the grader writes as well as reads.
pub struct Columns {
    pub required: &'static [Column],
    /// They are added to a header that lacks them.
    pub optional: &'static [Column],
}

impl Columns {
    fn all(&self) -> impl Iterator<Item = Column> {
        // A required column may be one of two, which are then both optional.
        let is_listed = |names: &&Column| self.optional.iter().any(|it| it[0] == names[0]);
        let required = self.required.iter().filter(move |it| !is_listed(it));
        required.chain(self.optional).copied()
    }

    /// The first line of a new sheet.
    pub fn header(&self) -> String {
        line(self.all().map(|names| names[0]))
    }
}

pub enum Edit {
    Keep,
    Remove,
    Set(Cells),
}

impl Sheet {
    /// The new text, with `added` at its end.
    pub fn edited(
        &self,
        columns: &Columns,
        mut edit: impl FnMut(&Record) -> Edit,
        added: &[Cells],
    ) -> Result<String> {
        let Some(index) = self.header(columns.required)? else {
            let new = Self::parse(&self.name, columns.header().as_bytes())?;
            return new.edited(columns, edit, added);
        };
        let (old, mut header) = (&self.rows[index], self.rows[index].clone());
        let lacking = columns.all().filter(|it| position(old, it).is_none());
        header.cells.extend(lacking.map(|it| it[0].to_owned()));
        let line_of = |before: &[String], changes: &[(Column, String)]| {
            let mut cells = before.to_vec();
            cells.resize(header.cells.len(), String::new());
            for (column, text) in changes {
                position(&header, column)
                    .into_iter()
                    .for_each(|at| cells[at].clone_from(text));
            }
            let cells = cells.iter().map(|it| encoded(it, self.delimiter, false));
            Vec::from_iter(cells).join(&self.delimiter.to_string()) + "\n"
        };
        // Sheets that were joined end to end repeat their header.
        let headers = self.rows.iter().filter(|it| it.cells == old.cells);
        let mut changes =
            Vec::from_iter(headers.map(|it| (self.bytes_of(it), line_of(&header.cells, &[]))));
        for record in self.records(columns.required)? {
            let text = match edit(&record) {
                Edit::Keep => continue,
                Edit::Remove => String::new(),
                Edit::Set(cells) => line_of(&record.row.cells, &cells),
            };
            changes.push((self.bytes_of(record.row), text));
        }
        changes.sort_by_key(|(range, _)| range.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in changes {
            text.extend([&self.text[copied..range.start], &new]);
            copied = range.end;
        }
        text += &self.text[copied..];
        if !text.ends_with('\n') {
            text.push('\n');
        }
        text.extend(added.iter().map(|cells| line_of(&[], cells)));
        Ok(text)
    }

    /// Where a row lies in the text, with its newline.
    fn bytes_of(&self, row: &Row) -> Range<usize> {
        let start = row.spans.first().map_or(0, |it| it.start);
        let end = row.spans.last().map_or(0, |it| it.end);
        self.text[..start].rfind('\n').map_or(0, |at| at + 1)
            ..self.text[end..]
                .find('\n')
                .map_or(self.text.len(), |at| end + at + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static COLUMNS: [Column; 3] = [&["id"], &["mark"], &["note"]];

    fn edited(text: &str) -> String {
        let edit = |record: &Record| match record.get(COLUMNS[0]) {
            "gone" => Edit::Remove,
            "set" => Edit::Set(vec![(COLUMNS[1], "5".to_owned())]),
            _ => Edit::Keep,
        };
        let added = vec![
            (COLUMNS[0], "new".to_owned()),
            (COLUMNS[2], "=a;b".to_owned()),
        ];
        let sheet = Sheet::parse("s.csv", text.as_bytes()).unwrap();
        let columns = Columns {
            required: &COLUMNS[..2],
            optional: &COLUMNS[2..],
        };
        sheet.edited(&columns, edit, &[added]).unwrap()
    }

    #[test]
    fn titles_comments_other_columns_and_other_rows_stay() {
        assert_eq!(
            edited("Week 3\nMark;Room;ID\n1;\"a\nb\"; gone \n# later\n2;B1;set\n\n\"3,5\" ;;kept"),
            "Week 3\nMark;Room;ID;note\n# later\n5;B1;set;\n\n\"3,5\" ;;kept\n;;new;\"'=a;b\"\n"
        );
    }

    #[test]
    fn an_empty_sheet_gets_its_header() {
        assert_eq!(edited(""), "id,mark,note\nnew,,\"'=a;b\"\n");
    }
}
