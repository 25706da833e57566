//! `marks/*.csv` and `overrides.csv`: the points that staff give by hand.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use anyhow::{Result, bail};

use super::groups::Teams;
use super::staff::{COMMENT, PROBLEM, STUDENT, Staff};
use crate::model::round_score;
use crate::sheet::{Column, Record};

pub const POINTS: Column = &["points"];
const SCORE: Column = &["score"];

/// One row.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub points: f64,
    pub comment: String,
    /// `FILE:LINE`.
    pub place: String,
    /// Its sheet, and the student whom it names.
    pub origin: (usize, usize),
}

#[derive(Default)]
pub struct Marks {
    /// By team and problem. A manual problem has at most one.
    pub added: HashMap<(usize, usize), Vec<Mark>>,
    /// By team and problem.
    pub overrides: HashMap<(usize, usize), Mark>,
    /// By student: the one way to treat a group's members differently.
    pub totals: HashMap<usize, Mark>,
}

impl Marks {
    pub fn read(staff: &Staff, teams: &Teams) -> Result<Self> {
        let mut marks = Self::default();
        for (index, sheet) in staff.sheets("marks", |_| true)?.iter().enumerate() {
            for record in sheet.records(&[STUDENT, PROBLEM, POINTS])? {
                marks.add(staff, teams, &record, index)?;
            }
        }
        if let Some(sheet) = staff.sheet("overrides")? {
            for record in sheet.records(&[STUDENT, PROBLEM, SCORE])? {
                marks.add_override(staff, teams, &record)?;
            }
        }
        Ok(marks)
    }

    fn add(&mut self, staff: &Staff, teams: &Teams, record: &Record, sheet: usize) -> Result<()> {
        let (student, problem) = (staff.student(record)?, staff.problem(record)?);
        let manual = staff.assignment.problems[problem].manual;
        let points = record.number(POINTS)?;
        if points.is_none() && (manual || record.get(COMMENT).is_empty()) {
            return Ok(());
        }
        let mark = Mark::new(record, POINTS, points.unwrap_or(0.0), (sheet, student))?;
        if manual && mark.points < 0.0 {
            bail!(record.error(
                "a manual problem starts from 0. Write the points earned, not those taken off"
            ));
        }
        let earlier = self.added.entry((teams.of[student], problem)).or_default();
        if let Some(first) = earlier.first_mut().filter(|_| manual) {
            return first.agree(&mark, record);
        }
        // The same row in a copy of a sheet, or for each member of a group, is one mark.
        if !earlier.iter().any(|other| other.repeats(&mark)) {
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
        match problem {
            Some(problem) => insert_once(
                &mut self.overrides,
                (teams.of[student], problem),
                mark,
                record,
            ),
            None => insert_once(&mut self.totals, student, mark, record),
        }
    }
}

impl Mark {
    fn new(record: &Record, column: Column, points: f64, origin: (usize, usize)) -> Result<Self> {
        let (written, comment) = (record.get(column), record.get(COMMENT));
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
        })
    }

    fn repeats(&self, other: &Self) -> bool {
        self.points == other.points && self.comment == other.comment && self.origin != other.origin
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
