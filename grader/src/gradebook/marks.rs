//! `marks/*.csv` and `overrides.csv`: the points that staff give by hand.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::groups::Teams;
use super::rubric::{self, Rubric};
use super::staff::{COMMENT, ITEM, POINTS, PROBLEM, STUDENT, Staff};
use crate::model::{Lines, round_score};
use crate::sheet::{Cells, Column, Columns, Record, Sheet};
use crate::text::{digest, paths, unknown};

const SCORE: Column = &["score"];
/// What markers may call their points by mistake.
const MISNAMED_POINTS: Column = &["score", "mark", "marks", "grade", "point", "pts"];
const FILE: Column = &["file"];
const LINE: Column = &["line"];
const VERSION: Column = &["version"];
pub const COLUMNS: Columns = Columns {
    required: &[STUDENT, PROBLEM, &["points", "item"]],
    optional: &[POINTS, COMMENT, ITEM, FILE, LINE, VERSION],
};

/// What a row of a marker's sheet says about an answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MarkRow {
    /// A row with an item has none of its own.
    pub points: Option<f64>,
    pub comment: String,
    pub item: String,
    pub lines: Option<Lines>,
    /// The id of the version that it was written on, and then of each for which it was saved again.
    pub version: String,
}

/// What a row does to a score.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub points: f64,
    pub comment: String,
    /// `FILE:LINE`.
    pub place: String,
    /// Its sheet, and the student whom it names.
    pub origin: (usize, usize),
    pub item: Option<String>,
    pub lines: Option<Lines>,
    pub kind: MarkKind,
    /// Its place in [`Marks::rows`].
    pub row: usize,
    /// The version in which its `lines` are counted, if its row says.
    pub written_on: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MarkKind {
    #[default]
    Added,
    /// The one mark of a manual problem that starts from 0.
    Whole,
    /// It has no points, so a manual problem still lacks its mark.
    Remark,
    /// A comment that takes points off a manual problem that starts from 0, and so needs a mark to
    /// take them from.
    Deduction,
}

#[derive(Default)]
pub struct Marks {
    pub rubric: Rubric,
    /// By team and problem.
    pub added: HashMap<(usize, usize), Vec<Mark>>,
    /// The same as they were written, each with its marker.
    pub rows: HashMap<(usize, usize), Vec<(String, MarkRow)>>,
    /// Where two markers give different whole marks, what to tell them.
    pub disputes: BTreeMap<(usize, usize), String>,
    /// By team and problem.
    pub overrides: HashMap<(usize, usize), Mark>,
    /// By student: the one way to treat a group's members differently.
    pub totals: HashMap<usize, Mark>,
}

impl Marks {
    pub fn read(staff: &Staff, teams: &Teams) -> Result<Self> {
        let rubric = rubric::read(staff)?;
        let mut marks = Self::of_sheets(staff, teams, rubric, &staff.sheets("marks", |_| true)?)?;
        if let Some(sheet) = staff.sheet("overrides")? {
            for record in sheet.records(&[STUDENT, PROBLEM, SCORE])? {
                marks.add_override(staff, teams, &record)?;
            }
        }
        Ok(marks)
    }

    pub fn of_sheets(
        staff: &Staff,
        teams: &Teams,
        rubric: Rubric,
        sheets: &[Sheet],
    ) -> Result<Self> {
        let mut marks = Self {
            rubric,
            ..Self::default()
        };
        for (index, sheet) in sheets.iter().enumerate() {
            for record in sheet.records(COLUMNS.required)? {
                marks.add(staff, teams, &record, (index, marker_of(&sheet.name)))?;
            }
        }
        for (&(_, problem), added) in &mut marks.added {
            let problem = &staff.assignment.problems[problem];
            if problem.starts_full && added.iter().any(|it| it.kind != MarkKind::Remark) {
                let start = Mark {
                    points: problem.points,
                    comment: "Full marks, to start from".to_owned(),
                    ..Mark::default()
                };
                added.insert(0, start);
            }
        }
        Ok(marks)
    }

    /// The row as it counts. Without a rubric, `item` may be some column of the marker's own.
    pub fn row(&self, record: &Record, problem: usize) -> Result<MarkRow> {
        let (items, name) = (&self.rubric[problem], record.get(ITEM));
        let points = record.number(POINTS)?;
        if !record.has(POINTS) && !record.get(MISNAMED_POINTS).is_empty() {
            bail!(record.error("there is no column `points`. Give the points that heading"));
        }
        let item = rubric::find(items, name);
        if item.is_none() && !name.is_empty() && !(items.is_empty() && points.is_some()) {
            let known = items.iter().map(|it| it.item.as_str());
            bail!(record.error(format!(
                "{} (The items are those of rubric.csv that the assignment has not dropped)",
                unknown("item", name, known)
            )));
        }
        let numbers = record.get(LINE).split(|c: char| !c.is_ascii_digit());
        let numbers = Vec::from_iter(numbers.filter_map(|it| it.parse::<usize>().ok()));
        let lines = numbers
            .iter()
            .min()
            .zip(numbers.iter().max())
            .map(|(&first, &last)| Lines {
                file: record.get(FILE).to_owned(),
                first,
                last,
            });
        Ok(MarkRow {
            points: points.filter(|_| item.is_none()),
            comment: record.calculated(COMMENT)?.to_owned(),
            item: item.map_or(String::new(), |it| it.item.clone()),
            lines,
            // A sheet may have a column of that name for something else.
            version: Some(record.get(VERSION))
                .filter(|it| {
                    regex::regex!("^(v([0-9a-f]{12})?(-[0-9a-f]{6})?( |$))+$").is_match(it)
                })
                .unwrap_or_default()
                .to_owned(),
        })
    }

    fn add(
        &mut self,
        staff: &Staff,
        teams: &Teams,
        record: &Record,
        (sheet, marker): (usize, &str),
    ) -> Result<()> {
        let (student, problem) = (staff.student(record)?, staff.problem(record)?);
        let slot = (teams.of[student], problem);
        let spec = &staff.assignment.problems[problem];
        let row = self.row(record, problem)?;
        if row.points.is_none() && row.comment.is_empty() && row.item.is_empty() {
            return Ok(());
        }
        let mut mark = Mark::new(record, POINTS, row.points.unwrap_or(0.0), (sheet, student))?;
        mark.lines.clone_from(&row.lines);
        let earlier = self.added.entry(slot).or_default();
        let item = rubric::find(&self.rubric[problem], &row.item);
        // An item counts once, however many rows give it.
        if let Some(item) =
            item.filter(|_| earlier.iter().all(|it| it.item.as_ref() != Some(&row.item)))
        {
            mark.comment = format!("{}\n{}", item.text, mark.comment).trim().to_owned();
            (mark.points, mark.item) = (item.points, Some(item.item.clone()));
        } else if row.points.is_none() {
            mark.kind = MarkKind::Remark;
            let is_new_place =
                |it: &Mark| it.item.as_ref() != Some(&row.item) || it.lines != row.lines;
            if let Some(item) =
                item.filter(|_| row.lines.is_some() && earlier.iter().all(is_new_place))
            {
                mark.comment = format!("{}\n{}", item.text, mark.comment).trim().to_owned();
            }
        } else if spec.manual && !spec.starts_full && row.lines.is_none() {
            mark.kind = MarkKind::Whole;
        } else if spec.manual && !spec.starts_full && mark.points < 0.0 {
            mark.kind = MarkKind::Deduction;
        }
        let rows = self.rows.entry(slot).or_default();
        mark.row = rows.len();
        mark.written_on = row
            .lines
            .as_ref()
            .and(row.version.split(' ').next())
            .unwrap_or_default()
            .to_owned();
        rows.push((marker.to_owned(), row));
        if mark.kind == MarkKind::Whole && mark.points < 0.0 {
            bail!(record.error(
                "a manual problem starts from 0. Write the points earned, not those taken off"
            ));
        }
        let is_empty = mark.kind == MarkKind::Remark && mark.comment.is_empty();
        if let Some(first) = earlier
            .iter_mut()
            .find(|it| [it.kind, mark.kind] == [MarkKind::Whole; 2])
        {
            if let Err(dispute) = first.agree(&mark, record) {
                self.disputes.insert(slot, dispute.to_string());
            }
        } else if !is_empty && !earlier.iter().any(|other| other.repeats(&mark)) {
            // The same row in a copy of a sheet, or for each member of a group, is one mark.
            earlier.push(mark);
        }
        Ok(())
    }

    fn add_override(&mut self, staff: &Staff, teams: &Teams, record: &Record) -> Result<()> {
        let student = staff.student(record)?;
        let is_total = record.get(PROBLEM).eq_ignore_ascii_case("total");
        let problem = (!is_total).then(|| staff.problem(record)).transpose()?;
        let mark = match record.number(SCORE)? {
            Some(score) if score >= 0.0 => Mark::new(record, SCORE, score, (0, student))?,
            Some(_) => bail!(record.error(
                "an override is the new score, so it cannot be negative. To take \
                 points off, use marks/"
            )),
            None => bail!(record.error("the score is missing. Write it, or delete the row")),
        };
        match problem.map(|problem| (teams.of[student], problem)) {
            Some(slot) => insert_once(&mut self.overrides, slot, mark, record),
            None => insert_once(&mut self.totals, student, mark, record),
        }
    }
}

impl Mark {
    fn new(record: &Record, column: Column, points: f64, origin: (usize, usize)) -> Result<Self> {
        let (written, comment) = (record.get(column), record.calculated(COMMENT)?);
        let digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        if digits(comment) && digits(written.trim_start_matches(['+', '-'])) {
            bail!(record.error(format!(
                "this may be a decimal comma, cut into two cells. Write {written}.{comment}, or \
                 put words in the comment"
            )));
        }
        if points.abs() > 1e6 {
            bail!(record.error(format!("`{written}` is past the limit of a million points")));
        }
        Ok(Self {
            points: round_score(points),
            comment: comment.to_owned(),
            place: record.place(),
            origin,
            ..Self::default()
        })
    }

    pub fn repeats(&self, other: &Self) -> bool {
        let versions = [&self.written_on, &other.written_on];
        (versions[0] == versions[1] || versions.iter().any(|it| it.is_empty()))
            && (self.points, &self.comment, &self.item, &self.lines)
                == (other.points, &other.comment, &other.item, &other.lines)
            && self.origin != other.origin
    }

    /// Takes in a second row about the same score, which must give the same points.
    fn agree(&mut self, other: &Self, record: &Record) -> Result<()> {
        if self.points != other.points {
            let (id, problem) = (record.get(STUDENT), record.get(PROBLEM));
            bail!(record.error(format!(
                "`{id}` gets {} for `{problem}` here, but {} at {}. Agree on one",
                other.points, self.points, self.place
            )));
        }
        if !self.comment.contains(&other.comment) {
            self.comment = format!("{}\n{}", self.comment, other.comment)
                .trim()
                .to_owned();
        }
        Ok(())
    }
}

impl MarkRow {
    /// Lines are written as `5 to 8`, since a spreadsheet would take `5-8` for a date.
    pub fn cells(&self, sheet: &Sheet) -> Cells {
        let (file, line) = match &self.lines {
            Some(it) if it.first == it.last => (it.file.clone(), it.first.to_string()),
            Some(it) => (it.file.clone(), format!("{} to {}", it.first, it.last)),
            None => Default::default(),
        };
        let points = self.points.map(|it| sheet.written(it));
        vec![
            (POINTS, points.unwrap_or_default()),
            (COMMENT, self.comment.clone()),
            (ITEM, self.item.clone()),
            (FILE, file),
            (LINE, line),
            (VERSION, self.version.clone()),
        ]
    }
}

/// It changes when the marks do. A new price for an item is no change.
pub fn digest_of(marks: &[Mark]) -> String {
    let row = |it: &Mark| {
        it.item
            .clone()
            .unwrap_or(format!("{} {}", it.points, it.comment))
    };
    digest(marks.iter().map(row))
}

/// Whose sheet this is.
pub fn marker_of(path: &str) -> &str {
    paths::stem(path).trim_end_matches(".csv")
}

fn insert_once<K: Eq + Hash>(
    marks: &mut HashMap<K, Mark>,
    key: K,
    mark: Mark,
    record: &Record,
) -> Result<()> {
    match marks.entry(key) {
        Entry::Occupied(mut first) => first.get_mut().agree(&mark, record),
        Entry::Vacant(place) => {
            place.insert(mark);
            Ok(())
        }
    }
}
