//! A notebook as a Python script, which is how it is graded, compared and marked:
//!
//! ```text
//! # ==== notebook hw.ipynb
//! # ==== cell 1 text
//! #: What the cell says.
//! # ==== cell 2 code mean
//! def mean(values): ...
//! ```
//!
//! A cell's heading has its number among all the cells, its kind, and nbgrader's id if it has one.
//! The kind of a test cell is `test:POINTS`.

use std::borrow::Cow;

use super::magics::SKIPPED;
use crate::language::source::{Location, SourceFile};
use crate::text::paths;

pub const HEADING: &str = "# ==== notebook ";
pub const CELL: &str = "# ==== cell ";

pub struct Script<'a> {
    file: &'a SourceFile,
    /// The notebook's own, in the script's folder.
    pub name: String,
    pub cells: Vec<ScriptCell<'a>>,
}

pub struct ScriptCell<'a> {
    pub number: usize,
    pub is_text: bool,
    pub name: &'a str,
    /// The script's line that its heading is on. Its own first line is the next.
    pub heading: usize,
    /// A text's are as they were written.
    pub lines: Vec<&'a str>,
}

impl<'a> Script<'a> {
    /// `None` for a file that was no notebook.
    pub fn of(file: &'a SourceFile) -> Option<Self> {
        let mut lines = file.text.strip_prefix(HEADING)?.lines();
        let name = paths::join(paths::folder(&file.name), lines.next()?);
        let mut cells: Vec<ScriptCell> = Vec::new();
        for (line, heading) in lines.zip(2..) {
            if let Some(words) = line.strip_prefix(CELL) {
                let mut words = words.splitn(3, ' ');
                cells.push(ScriptCell {
                    number: words.next()?.parse().ok()?,
                    is_text: words.next()? == "text",
                    name: words.next().unwrap_or_default(),
                    heading,
                    lines: Vec::new(),
                });
            } else if let Some(cell) = cells.last_mut() {
                let text = line.strip_prefix("#: ").filter(|_| cell.is_text);
                cell.lines.push(text.unwrap_or(line));
            }
        }
        Some(Self { file, name, cells })
    }

    /// Where one of the script's lines is in the notebook. A heading counts as its cell's first line.
    pub fn location(&self, line: usize) -> Option<Location> {
        let after = self.cells.partition_point(|it| it.heading <= line);
        let cell = self.cells.get(after.saturating_sub(1))?;
        Some(Location {
            file: self.name.clone(),
            line: line.saturating_sub(cell.heading).max(1),
            cell: Some(cell.number),
        })
    }

    /// The script's line at a place, which is given in either way.
    pub fn line_at(&self, at: &Location) -> Option<usize> {
        let Some(number) = at.cell else {
            return (at.file == self.file.name).then_some(at.line);
        };
        let cell = self.cells.iter().find(|it| it.number == number)?;
        (at.file == self.name).then_some(cell.heading + at.line)
    }
}

impl SourceFile {
    pub fn is_notebook(&self) -> bool {
        self.text.starts_with(HEADING)
    }

    /// The name that its author knows it by.
    pub fn shown_name(&self) -> String {
        Script::of(self).map_or_else(|| self.name.clone(), |it| it.name)
    }

    /// The line of its text that a place names, if that is in this file.
    pub fn line_at(&self, at: &Location) -> Option<usize> {
        match Script::of(self) {
            Some(script) => script.line_at(at),
            None => (at.file == self.name).then_some(at.line),
        }
    }
}

/// A line of code as it was written.
pub fn without_skip_mark(line: &str) -> String {
    let line = regex::regex!(r"(pass|from \w+ import \*)  # \(skipped\) ").replace(line, "");
    line.strip_prefix(SKIPPED).unwrap_or(&line).to_owned()
}

/// What Python is given for a source. A notebook's script is handed to `grader_notebook.py`, which
/// runs each cell by itself, and follows as comments so that its lines keep their numbers.
pub fn runnable(text: &str) -> Cow<'_, str> {
    if !text.starts_with(HEADING) {
        return text.into();
    }
    // Python reads a JSON string as it is.
    let script = serde_json::Value::from(text);
    let comments = String::from_iter(text.lines().skip(1).map(|it| format!("# {it}\n")));
    format!("__import__(\"grader_notebook\").run(globals(), {script})\n{comments}").into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::notebook::Notebook;

    #[test]
    fn a_line_is_found_in_its_cell_and_back() {
        let json = r##"{"cells": [{"cell_type": "markdown", "source": ["# One\r\n", "two"]},
            {"cell_type": "code", "source": "x = 1\n# ==== cell 9 code\ny = 2"}]}"##;
        let file = SourceFile {
            name: "hw.py".to_owned(),
            text: Notebook::read(json.as_bytes())
                .unwrap()
                .script("a/HW.ipynb"),
        };
        let script = Script::of(&file).unwrap();
        assert_eq!(script.cells[0].lines, ["# One", "two"]);
        assert_eq!(script.cells.len(), 2);
        let line = 1 + file.text.lines().position(|it| it == "y = 2").unwrap();
        let at = script.location(line).unwrap();
        assert_eq!(at.to_string(), "HW.ipynb, cell 2, line 3");
        assert_eq!(file.line_at(&at), Some(line));
    }
}
