//! When each answer was due and when it came: `--due`, `extensions.csv`, `times.csv` and
//! `worksheet.csv`.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, bail};
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};

use super::people::People;
use super::staff::{STUDENT, Staff};
use super::time::{Deadline, WrittenTime, shown};
use super::worksheet::{FULL_NAME, Worksheet};
use crate::intake::{Site, When};
use crate::model::LatePolicy;
use crate::sheet::{Column, Record, Sheet};
use crate::text::{count, names_clash};

pub const DUE: Column = &["due", "until", "deadline", "due date"];
pub const DAYS: Column = &["days", "extra days"];
const TIME: Column = &["time", "submitted", "submitted at", "submission time"];

/// By student, and by problem or else for all.
type PerAnswer<T> = HashMap<(usize, Option<usize>), T>;

pub struct Calendar {
    pub due: Deadline,
    policy: Option<LatePolicy>,
    /// The assignment's own and the course's, of which the longest counts.
    extensions: Vec<PerAnswer<Deadline>>,
    times: PerAnswer<Timestamp>,
    /// When each student last changed anything on Moodle.
    pub worksheet: HashMap<usize, Timestamp>,
}

/// What the student is told about an answer that came after the class's deadline.
pub struct Lateness {
    /// 0 within an extension or the grace period.
    pub days: u32,
    pub percent: f64,
    pub message: String,
    pub(super) policy: Option<LatePolicy>,
}

impl Lateness {
    /// As it would be with so many free days spent on it.
    pub fn after_spending(&self, spent: u32) -> Self {
        let days = self.days.saturating_sub(spent);
        Self {
            days,
            percent: self.policy.map_or(0.0, |it| it.penalty(days)),
            message: self.message.clone(),
            policy: self.policy,
        }
    }
}

impl Calendar {
    pub fn read(
        staff: &Staff,
        due: Option<Deadline>,
        course_policy: Option<LatePolicy>,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Self>> {
        let sheets = [
            staff.sheet("extensions")?,
            staff.sheet("times")?,
            staff.sheet("worksheet")?,
        ];
        let policy = staff.assignment.late.or(course_policy);
        let Some(due) = due else {
            let has_groups = |sheet| Worksheet::of(sheet).is_some_and(|it| !it.groups().is_empty());
            if let Some(sheet) = sheets
                .iter()
                .flatten()
                .find(|sheet| sheet.rows.len() > 1 && !has_groups(sheet))
            {
                bail!(
                    "{} means nothing without a deadline. Give --due, or `due` in a course, or move the file away",
                    sheet.name
                );
            }
            warnings.extend(staff.assignment.late.map(|_| {
                "The assignment has a late policy, but without --due nobody is late.".to_owned()
            }));
            return Ok(None);
        };
        if policy.is_none() {
            warnings.push(
                "The assignment has no [late] table, so lateness is shown but costs nothing."
                    .to_owned(),
            );
        }
        let mut calendar = Self {
            due,
            policy,
            extensions: Vec::new(),
            times: HashMap::new(),
            worksheet: HashMap::new(),
        };
        let [extensions, times, worksheet] = sheets;
        if let Some(sheet) = extensions {
            let records = sheet.records(&[STUDENT, sheet.first_of(&[DUE, DAYS]).unwrap_or(DUE)])?;
            calendar.add_extensions(staff, &with_students(staff, records)?, warnings)?;
        }
        times.map_or(Ok(()), |sheet| calendar.read_times(staff, &sheet, warnings))?;
        worksheet.map_or(Ok(()), |sheet| {
            calendar.read_worksheet(staff.people, &sheet, warnings)
        })?;
        Ok(Some(calendar))
    }

    /// What `times.csv` says for the first of these students who is in it.
    pub fn stated_time(&self, students: &[usize], problem: usize) -> Option<Timestamp> {
        students
            .iter()
            .find_map(|&student| entry(&self.times, student, problem))
            .copied()
    }

    /// A clock's reading is taken to be in the deadline's zone.
    pub fn moment(&self, when: When) -> Option<Timestamp> {
        match when {
            When::Exact(time) => Some(time),
            When::Civil(clock) => self.due.0.time_zone().to_timestamp(clock).ok(),
        }
    }

    /// A group has its longest extension.
    pub fn deadline(&self, members: &[usize], problem: usize) -> &Deadline {
        let tables = self.extensions.iter();
        let all = tables.flat_map(|table| {
            members
                .iter()
                .filter_map(move |&it| entry(table, it, problem))
        });
        all.max_by_key(|deadline| deadline.0.timestamp())
            .unwrap_or(&self.due)
    }

    /// `None` for an answer that came by the class's deadline.
    pub fn lateness(&self, members: &[usize], problem: usize, time: Timestamp) -> Option<Lateness> {
        if time <= self.due.0.timestamp() {
            return None;
        }
        let due = self.deadline(members, problem);
        let grace =
            SignedDuration::from_mins(self.policy.map_or(0, |policy| policy.grace_minutes.into()));
        let days = Deadline(due.0.saturating_add(grace)).days_late(time);
        let verdict = match days {
            0 if time <= due.0.timestamp() => "on time".to_owned(),
            0 => "within the grace period".to_owned(),
            days => format!("{} late", count(days as usize, "day")),
        };
        let message = format!(
            "Handed in {}, due {}{}: {verdict}.",
            shown(&time.to_zoned_datetime(due.0.time_zone().clone())),
            shown(&due.0),
            match members {
                _ if *due == self.due => "",
                [_] => " with your extension",
                _ => " for your group",
            },
        );
        let lateness = Lateness {
            days,
            percent: 0.0,
            message,
            policy: self.policy,
        };
        Some(lateness.after_spending(0))
    }

    /// Each row comes with its student.
    pub fn add_extensions(
        &mut self,
        staff: &Staff,
        records: &[(usize, Record)],
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let mut dates = Dates::new(&self.due, records.iter().map(|it| it.1.get(DUE)), warnings);
        let table = per_answer(staff, records, "extension", |record| {
            let deadline = match (record.get(DUE), record.number(DAYS)?) {
                ("", Some(days)) if days.fract() == 0.0 && (0.0..=3650.0).contains(&days) => {
                    self.due.after_days(days as u32)
                }
                ("", Some(_)) => Err(anyhow!("`days` must be a whole number from 0 to 3650")),
                ("", None) | (_, Some(_)) => Err(anyhow!(
                    "an extension has either a `due` time or a number of `days`"
                )),
                (text, None) => (dates.read(text, &record.place()))
                    .and_then(|(written, date)| written.deadline(date, self.due.0.time_zone())),
            };
            let deadline = deadline.map_err(|error| record.error(error))?;
            if deadline.0 < self.due.0 {
                bail!(record.error(format!(
                    "{} is before the deadline, {}",
                    shown(&deadline.0),
                    shown(&self.due.0)
                )));
            }
            Ok(Some(deadline))
        })?;
        self.extensions.push(table);
        Ok(())
    }

    fn read_times(
        &mut self,
        staff: &Staff,
        sheet: &Sheet,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let records = with_students(staff, sheet.records(&[STUDENT, TIME])?)?;
        let mut dates = Dates::new(&self.due, records.iter().map(|it| it.1.get(TIME)), warnings);
        self.times = per_answer(staff, &records, "time", |record| {
            dates.moment(record.get(TIME), &record.place())
        })?;
        Ok(())
    }

    /// A group's time is on its members' rows.
    fn read_worksheet(
        &mut self,
        people: &People,
        sheet: &Sheet,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let found = Worksheet::of(sheet).and_then(|it| Some((it.submitted()?, it)));
        let (column, worksheet) = found.with_context(|| {
            format!(
                "{}:1: there is no column `Last modified (submission)`. Save Moodle's grading \
                 worksheet here",
                sheet.name
            )
        })?;
        let rows = &worksheet.rows;
        let mut dates = Dates::new(&self.due, rows.iter().map(|row| row.cell(column)), warnings);
        let students = people
            .students
            .iter()
            .enumerate()
            .filter(|(_, student)| student.site == Site::Moodle && !student.is_group);
        let participants: HashMap<&str, usize> = students
            .filter_map(|(index, student)| Some((student.person.site_id.as_deref()?, index)))
            .collect();
        // The worksheet lists the whole course, so a row without a submission is no mistake.
        for row in rows {
            if let Some(&student) = participants.get(worksheet.number(row))
                && !names_clash(
                    people.students[student].given_name(),
                    worksheet.cell(row, FULL_NAME),
                )
                && let Some(time) =
                    dates.moment(row.cell(column), &format!("{}:{}", sheet.name, row.line))?
            {
                let groups = people.students[student]
                    .partner_in
                    .iter()
                    .filter_map(|id| people.with_id(id));
                for owner in groups.chain([student]) {
                    self.worksheet
                        .entry(owner)
                        .and_modify(|it| *it = time.max(*it))
                        .or_insert(time);
                }
            }
        }
        Ok(())
    }
}

fn with_students<'s>(staff: &Staff, records: Vec<Record<'s>>) -> Result<Vec<(usize, Record<'s>)>> {
    records
        .into_iter()
        .map(|it| Ok((staff.student(&it)?, it)))
        .collect()
}

/// Reads `what` from each row. Two rows about one answer must agree.
fn per_answer<T: PartialEq>(
    staff: &Staff,
    records: &[(usize, Record)],
    what: &str,
    mut read: impl FnMut(&Record) -> Result<Option<T>>,
) -> Result<PerAnswer<T>> {
    let (mut table, mut places) = (HashMap::new(), HashMap::new());
    for (student, record) in records {
        let key = (*student, staff.some_problem(record)?);
        let Some(value) = read(record)? else { continue };
        let place = places.entry(key).or_insert_with(|| record.place());
        if table.get(&key).is_some_and(|other| *other != value) {
            bail!(record.error(format!(
                "this student has another {what} at {place}. Keep one"
            )));
        }
        table.insert(key, value);
    }
    Ok(table)
}

fn entry<T>(table: &PerAnswer<T>, student: usize, problem: usize) -> Option<&T> {
    table
        .get(&(student, Some(problem)))
        .or_else(|| table.get(&(student, None)))
}

/// Reads one column's dates, where 3/10/2024 could be in March or in October.
struct Dates<'a> {
    due: &'a Deadline,
    /// Whether every row can be read with the month first, and with the day first.
    possible: [bool; 2],
    warnings: &'a mut Vec<String>,
}

impl<'a> Dates<'a> {
    fn new<'b>(
        due: &'a Deadline,
        column: impl Iterator<Item = &'b str>,
        warnings: &'a mut Vec<String>,
    ) -> Self {
        let all: Vec<WrittenTime> = column
            .filter_map(|text| WrittenTime::parse(text).ok())
            .collect();
        Self {
            due,
            possible: [0, 1].map(|order| all.iter().all(|one| one.readings[order].is_some())),
            warnings,
        }
    }

    fn read(&mut self, text: &str, place: &str) -> Result<(WrittenTime, Date)> {
        let written = WrittenTime::parse(text)?;
        let distance = |date: Date| date.duration_since(self.due.0.date()).as_hours().abs() / 24;
        let date = match (written.date(), written.readings, self.possible) {
            (Some(date), ..)
            | (_, [Some(date), _], [true, false])
            | (_, [_, Some(date)], [false, true]) => date,
            (_, [Some(one), Some(other)], _) => {
                let (near, far) = if distance(one) < distance(other) {
                    (one, other)
                } else {
                    (other, one)
                };
                if distance(near) > 21 || distance(far) < 56 {
                    bail!("`{text}` could be {one} or {other}. Write it as one of those");
                }
                self.warnings.push(format!(
                    "{place}: `{text}` is read as {near}, near the deadline, and not as {far}."
                ));
                near
            }
            _ => bail!("`{text}` is not a date"),
        };
        Ok((written, date))
    }

    /// `None` for an empty cell, or Moodle's dash.
    fn moment(&mut self, text: &str, place: &str) -> Result<Option<Timestamp>> {
        if matches!(text, "" | "-") {
            return Ok(None);
        }
        let moment = self
            .read(text, place)
            .and_then(|(written, date)| written.moment(date, self.due.0.time_zone()));
        moment.map(Some).context(place.to_owned())
    }
}
