//! Makes a result speak of a notebook's cells, where it spoke of the lines of its script.

use regex::{Captures, Regex, regex};

use super::evidence::Evidence;
use super::result::ProblemResult;
use crate::language::notebook::Script;
use crate::language::{Location, SourceFile};

impl ProblemResult {
    /// Is done last, since diagnosis goes by the script. To do it again changes nothing.
    pub fn locate_in_cells(&mut self) {
        for file in &self.sources {
            let Some(cells) = Cells::of(file) else {
                continue;
            };
            for check in &mut self.checks {
                cells.relocate(&mut check.location);
                cells.with_file_name(&mut check.message);
                check
                    .evidence
                    .iter_mut()
                    .for_each(|it| cells.in_evidence(it, false));
            }
            for finding in &mut self.findings {
                let is_here = cells.relocate(&mut finding.location);
                for text in [&mut finding.text].into_iter().chain(&mut finding.fix_text) {
                    cells.with_file_name(text);
                    if is_here {
                        *text = cells.with_bare_lines(text);
                    }
                }
                finding
                    .evidence
                    .iter_mut()
                    .for_each(|it| cells.in_evidence(it, is_here));
            }
            self.style.retain_mut(|note| {
                let mut place = Some(note.location.clone());
                cells.relocate(&mut place);
                place.map(|it| note.location = it).is_some()
            });
            self.flags
                .iter_mut()
                .for_each(|it| cells.with_file_name(it));
        }
    }

    /// A unified diff of its sources, for a person to read.
    pub fn shown_diff(&self, diff: &str) -> String {
        let mut cells = None;
        let shown = |line: &str| {
            if let Some(name) = line.strip_prefix("--- ") {
                let file = self.sources.iter().find(|it| it.name == name);
                cells = file
                    .and_then(Cells::of)
                    .or(cells.take().filter(|_| file.is_none()));
            }
            let Some(cells) = &cells else {
                return format!("{line}\n");
            };
            let hunk = regex!(r"^@@ -(\d+)").captures(line);
            match (
                hunk.and_then(|it| cells.words_for(&it[1])),
                line.split_once(' '),
            ) {
                (Some(place), _) => format!("@@ {place} @@\n"),
                (_, Some((sign @ ("---" | "+++"), _))) => format!("{sign} {}\n", cells.script.name),
                _ => format!("{line}\n"),
            }
        };
        diff.lines().map(shown).collect()
    }
}

struct Cells<'a> {
    file: &'a SourceFile,
    script: Script<'a>,
    /// `"hw.py", line 3`, `hw.py, line 3` and `hw.py:3`.
    place: Regex,
}

impl<'a> Cells<'a> {
    fn of(file: &'a SourceFile) -> Option<Self> {
        let script = Script::of(file)?;
        let name = regex::escape(&file.name);
        let place = Regex::new(&format!(r#"(?:\./)?\b{name}("?)(?:, line |:)(\d+)"#)).ok()?;
        Some(Self {
            file,
            script,
            place,
        })
    }

    fn words_for(&self, line: &str) -> Option<String> {
        Some(self.script.location(line.parse().ok()?)?.in_file())
    }

    /// Returns whether it was in the script.
    fn relocate(&self, location: &mut Option<Location>) -> bool {
        let own = location.take_if(|it| it.cell.is_none() && it.file == self.file.name);
        own.inspect(|it| *location = self.script.location(it.line))
            .is_some()
    }

    fn with_file_name(&self, text: &mut String) {
        let replaced = self.place.replace_all(text, |found: &Captures| {
            let place = self.words_for(&found[2]).unwrap_or_default();
            format!("{}{}, {place}", self.script.name, &found[1])
        });
        *text = replaced.into_owned();
    }

    /// What is between backticks is the student's own, and stays.
    fn with_bare_lines(&self, text: &str) -> String {
        let lines =
            regex!(r"`[^`]*`|cell \d+, line \d+|\b([Ll])ines? (\d+)(?: to (\d+))?( of the)?");
        let replaced = lines.replace_all(text, |found: &Captures| {
            let place = |group| self.words_for(found.get(group)?.as_str());
            let Some(mut words) = place(2).filter(|_| found.get(4).is_none()) else {
                return found[0].to_owned();
            };
            words.extend(place(3).map(|last| format!(" to {last}")));
            match &found[1] {
                "L" => words.replacen('c', "C", 1),
                _ => words,
            }
        });
        replaced.replace("on cell ", "in cell ")
    }

    /// A table of variables has the line in its first column.
    fn in_evidence(&self, evidence: &mut Evidence, may_be_table: bool) {
        const COLUMN: &str = "after line";
        let Evidence::Text { text, .. } = evidence else {
            return;
        };
        self.with_file_name(text);
        if may_be_table && text.starts_with(COLUMN) {
            let row = |row: &str| {
                let (line, rest) = row.split_at_checked(COLUMN.len()).unwrap_or((row, ""));
                let place = self.words_for(line.trim());
                format!("{:<18}{rest}", place.as_deref().unwrap_or("after"))
            };
            *text = Vec::from_iter(text.lines().map(row)).join("\n");
        }
    }
}
