//! The similarity page: what its template is given.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use minijinja::{HtmlEscape, Value, context};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::templates::render;
use crate::language::SourceFile;
use crate::language::notebook::Script;
use crate::model::Assignment;
use crate::similarity::{Assessment, Comparison, Pair, Span};
use crate::store::{StudentRecord, find_record};
use crate::text::{printable, shortened};

/// For each problem. They keep the page to a size that a browser opens at once.
const MOST_LISTED: usize = 500;
const MOST_SHOWN: usize = 50;
const MAX_LINES: usize = 2000;
const MAX_LINE_CHARS: usize = 400;
const COLOURS: usize = 5;

/// What the class page says of this one.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SimilaritySummary {
    #[serde(rename = "worth_a_look")]
    pub pairs: usize,
    /// How many solutions much of the class shares.
    pub solutions: usize,
    /// Those who are in such a pair, or have such a solution.
    pub students: BTreeSet<String>,
}

impl SimilaritySummary {
    pub fn of(comparisons: &[Comparison]) -> Self {
        let mut summary = Self::default();
        for comparison in comparisons {
            summary.pairs += comparison.listed().count();
            summary.solutions += comparison.solutions.len();
            let paired = comparison.listed().flat_map(|pair| pair.entries);
            let entries = paired.chain(comparison.solutions.concat());
            let entries = entries.map(|index| &comparison.entries[index]);
            let ids = entries.filter(|it| !it.earlier).map(|it| it.id.clone());
            summary.students.extend(ids);
        }
        summary
    }
}

/// `records` are those of the students who have a report to link to.
pub fn similarity_page(
    assignment: &Assignment,
    comparisons: &[Comparison],
    records: &[StudentRecord],
) -> Result<String> {
    let problems = comparisons.iter().enumerate().map(|(number, comparison)| {
        Section {
            number,
            comparison,
            records,
        }
        .problem()
    });
    render(
        "similarity.html",
        context!(title => &assignment.title, is_graded => !records.is_empty(), problems => Value::from_iter(problems)),
    )
}

/// One problem's part of the page.
struct Section<'a> {
    number: usize,
    comparison: &'a Comparison<'a>,
    records: &'a [StudentRecord],
}

impl Section<'_> {
    fn problem(&self) -> Value {
        let comparison = self.comparison;
        let people =
            |entries: &[usize]| Value::from_iter(entries.iter().map(|&it| self.person(it)));
        let listed: Vec<&Pair> = comparison.listed().take(MOST_LISTED).collect();
        let pairs = listed
            .par_iter()
            .enumerate()
            .map(|(rank, it)| self.pair(it, rank));
        let solutions = comparison.solutions.iter().map(|members| {
            context!(members => people(members), files => self.files(members[0], &[], "", 0))
        });
        context! {
            name => &comparison.problem.name,
            programs => comparison.entries.len(),
            pairs => Value::from_iter(pairs.collect::<Vec<_>>()),
            total => comparison.listed().count(),
            groups => Value::from_iter(comparison.groups().iter().map(|it| people(it))),
            solutions => Value::from_iter(solutions),
            handed_out => comparison.handed_out.map(|(entry, lines)| context!(person => self.person(entry), lines)),
            short => comparison.short_programs,
            incomplete => Value::from_iter(comparison.incomplete().map(|it| it.name.as_str())),
        }
    }

    fn person(&self, entry: usize) -> Value {
        let entry = &self.comparison.entries[entry];
        let has_report = !entry.earlier && find_record(self.records, &entry.id).is_some();
        let has_namesake = self
            .comparison
            .entries
            .iter()
            .filter(|it| it.name == entry.name)
            .count()
            > 1;
        let name = if has_namesake {
            format!("{} ({})", entry.name, entry.id)
        } else {
            entry.name.clone()
        };
        context!(id => &entry.id, name, has_report, says_id => !has_namesake && entry.id != entry.name)
    }

    fn pair(&self, pair: &Pair, rank: usize) -> Value {
        let (anchor, with_sources) = (format!("p{}-{rank}", self.number), rank < MOST_SHOWN);
        let passages = match with_sources {
            true => self.comparison.passages(pair),
            false => Vec::new(),
        };
        let sides = pair.entries.into_iter().enumerate().map(|(side, entry)| {
            context! {
                person => self.person(entry),
                statement => shortened(&self.comparison.statement(entry), 600),
                files => with_sources.then(|| self.files(entry, &passages, &anchor, side)),
            }
        });
        context! {
            score => format!("{:.2}", pair.score),
            declared => pair.declared.word(),
            is_short => pair.finding == Assessment::ShortButAlike,
            reason => self.comparison.reason(pair),
            passages => passages.len(),
            with_sources,
            sides => Value::from_iter(sides),
        }
    }

    fn files(&self, entry: usize, passages: &[[Span; 2]], anchor: &str, side: usize) -> Value {
        let files = self.comparison.entries[entry].files();
        Value::from_iter(files.into_iter().enumerate().map(|(index, file)| {
            let spans = passages.iter().map(|both| &both[side]).enumerate();
            let spans = spans.filter(|(_, span)| span.file == index);
            let lines = Value::from_safe_string(listing(file, spans, anchor, side));
            let cut = file.text.lines().count().saturating_sub(MAX_LINES);
            context!(name => file.shown_name(), cut, lines)
        }))
    }
}

/// Numbered lines, with each passage coloured and headed by a link to its twin on the other side.
fn listing<'a>(
    file: &SourceFile,
    spans: impl Iterator<Item = (usize, &'a Span)>,
    anchor: &str,
    side: usize,
) -> String {
    let (text, notebook) = (&file.text, Script::of(file));
    let lines: Vec<&str> = text.lines().take(MAX_LINES).collect();
    let mut colours = vec![None; lines.len()];
    let mut starts = vec![Vec::new(); lines.len()];
    let mut pieces = vec![String::new(); lines.len()];
    for (passage, span) in spans {
        for (piece, rows) in span.rows.iter().enumerate() {
            if let Some(names) = pieces.get_mut(*rows.start()) {
                *names += &format!(" {passage}-{piece}");
            }
        }
        if let Some(start) = starts.get_mut(*span.rows[0].start()) {
            start.push(passage + 1);
        }
        for row in span
            .rows
            .iter()
            .cloned()
            .flatten()
            .filter(|&row| row < lines.len())
        {
            colours[row] = Some(passage % COLOURS);
        }
    }
    let mut html = String::with_capacity(text.len() * 2);
    // Writing to a string cannot fail.
    let rows = lines.iter().zip(colours).zip(starts).zip(pieces);
    for (number, (((line, colour), starts), pieces)) in (1..).zip(rows) {
        // A notebook's lines are numbered within their cells.
        if let Some(cells) = notebook.as_ref().map(|it| &it.cells) {
            if let Some(cell) = cells.iter().find(|it| it.heading == number) {
                let _ = writeln!(
                    html,
                    "<li class=\"cell\" value=\"0\">Cell {}</li>",
                    cell.number
                );
                continue;
            } else if number == 1 {
                continue;
            }
        }
        let _ = match (colour, pieces.trim()) {
            (Some(colour), "") => write!(html, "<li class=\"m{colour}\">"),
            (Some(colour), pieces) => {
                write!(html, "<li class=\"m{colour}\" data-pieces=\"{pieces}\">")
            }
            (None, _) => write!(html, "<li>"),
        };
        for passage in starts {
            let other = 1 - side;
            let _ = write!(
                html,
                "<a id=\"{anchor}-{side}-{passage}\" \
                 href=\"#{anchor}-{other}-{passage}\">{passage}</a>"
            );
        }
        let _ = writeln!(
            html,
            "{}</li>",
            HtmlEscape(&printable(&shortened(line, MAX_LINE_CHARS)))
        );
    }
    html
}
