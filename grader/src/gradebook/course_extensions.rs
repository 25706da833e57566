//! A course's `extensions.csv`, which also says who is excused from what.

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;

use super::late::{Calendar, DAYS, DUE};
use super::members::members_called;
use super::staff::{PROBLEM, STUDENT, Staff};
use super::time::{Deadline, WrittenTime};
use crate::model::{Course, CourseAssignment};
use crate::sheet::{self, Column, Record, Sheet};
use crate::store::Member;
use crate::text::{paths, unknown};

const ASSIGNMENT: Column = &["assignment"];

pub struct CourseExtensions(Sheet);

fn excuses(record: &Record) -> bool {
    [DUE, DAYS]
        .iter()
        .any(|it| ["excused", "ex", "exempt"].contains(&&*record.get(it).to_lowercase()))
}

fn applies(record: &Record, assignment: &CourseAssignment) -> bool {
    record.get(ASSIGNMENT).is_empty() || assignment.is_called(record.get(ASSIGNMENT))
}

/// The rows of such a sheet that are about these students, each with the place of its own.
fn rows_about<'s>(
    sheet: &'s Sheet,
    members: &[Option<Member>],
) -> Result<Vec<(usize, Record<'s>)>> {
    let with_student = |record: Record<'s>| {
        let members = members
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((at, it.as_ref()?)));
        match members_called(members, record.get(STUDENT))[..] {
            [student] => Some((student, record)),
            _ => None,
        }
    };
    Ok(sheet
        .records(&[STUDENT])?
        .into_iter()
        .filter_map(with_student)
        .collect())
}

/// Gives the calendar the rows for its assignment. Returns the students who are excused.
pub(super) fn add_course_extensions(
    sheet: &Sheet,
    members: &[Option<Member>],
    staff: &Staff,
    calendar: Option<&mut Calendar>,
    warnings: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let (excused, others): (Vec<_>, Vec<_>) = rows_about(sheet, members)?
        .into_iter()
        .partition(|it| excuses(&it.1));
    let (standing, own): (Vec<_>, Vec<_>) = others
        .into_iter()
        .partition(|it| it.1.get(ASSIGNMENT).is_empty());
    if let Some(calendar) = calendar {
        calendar.add_extensions(staff, &standing, warnings)?;
        calendar.add_extensions(staff, &own, warnings)?;
    }
    Ok(excused.into_iter().map(|it| it.0).collect())
}

impl CourseExtensions {
    /// Checks all that can be checked without knowing the students.
    pub fn new(sheet: Sheet, course: &Course) -> Result<Self> {
        for record in sheet.records(&[STUDENT, sheet.first_of(&[DUE, DAYS]).unwrap_or(DAYS)])? {
            let name = record.get(ASSIGNMENT);
            let named = course.assignments.iter().find(|it| it.is_called(name));
            let is_assignment = |cell: &&String| {
                course
                    .assignments
                    .iter()
                    .any(|it| it.is_called(cell.trim()))
            };
            let why = match named {
                None if !record.has(ASSIGNMENT) && let Some(name) = record.cells().iter().find(is_assignment) => {
                    format!("`{name}` is an assignment. Give its column the heading `assignment`")
                }
                None if !name.is_empty() => unknown("assignment", name, course.assignments.iter().map(|it| &*it.name)),
                None if excuses(&record) || !record.get(DUE).is_empty() || !record.get(PROBLEM).is_empty() => {
                    "this row needs its `assignment`. Without one, it can only give more `days` on them all".to_owned()
                }
                Some(_) if excuses(&record) && !record.get(PROBLEM).is_empty() => {
                    "a student is excused from a whole assignment. For one problem, use overrides.csv".to_owned()
                }
                Some(it) if it.due.is_none() && !excuses(&record) => format!("`{name}` has no `due` to extend"),
                _ => continue,
            };
            bail!(record.error(why));
        }
        Ok(Self(sheet))
    }

    /// The sheet's name, and a text with only the rows that apply, each on its own line as before.
    pub fn for_assignment(
        &self,
        assignment: &CourseAssignment,
    ) -> Result<Option<(String, String)>> {
        let mut records = self.0.records(&[STUDENT])?;
        records.retain(|it| applies(it, assignment));
        let Some(first) = records.first() else {
            return Ok(None);
        };
        let mut text = sheet::line(first.titles());
        for record in &records {
            text += &"\n".repeat(record.line().saturating_sub(1 + text.lines().count()));
            text += &sheet::line(record.cells());
        }
        // By its name alone, since the course's folder may be reached by several paths.
        Ok(Some((
            format!("the course's {}", paths::base(&self.0.name)),
            text,
        )))
    }

    /// For a member who has no row in an assignment's results: whether they are excused from it, and
    /// until when they may still hand in.
    pub(super) fn for_absent(
        &self,
        assignment: &CourseAssignment,
        members: &[Member],
        member: usize,
    ) -> (bool, Option<Timestamp>) {
        let mut records = self.0.records(&[STUDENT]).unwrap_or_default();
        records.retain(|it| {
            applies(it, assignment)
                && members_called(members.iter().enumerate(), it.get(STUDENT)) == [member]
        });
        let until = |record: &Record| {
            let due = Deadline::with_zone(&assignment.due.as_ref()?.0).ok()?;
            let extended = match WrittenTime::parse(record.get(DUE)) {
                Ok(written) => {
                    written.deadline(*written.readings.iter().flatten().max()?, due.0.time_zone())
                }
                Err(_) => due.after_days(record.number(DAYS).ok()?? as u32),
            };
            Some(extended.ok()?.0.timestamp())
        };
        (
            records.iter().any(excuses),
            records.iter().filter_map(until).max(),
        )
    }

    /// Fails at a row that names nobody, or several.
    pub fn ensure_known(&self, members: &[Member]) -> Result<()> {
        for record in self.0.records(&[STUDENT])? {
            let name = record.get(STUDENT);
            let found = members_called(members.iter().enumerate(), name).len();
            let why = if found == 0 {
                "is nobody in this course"
            } else {
                "could be several students"
            };
            ensure!(
                found == 1,
                record.error(format!(
                    "`{name}` {why}. Write the id from the roster or from term.csv"
                ))
            );
        }
        Ok(())
    }
}
