//! Reads a roster: a list of one's own, or a Canvas gradebook or Moodle worksheet as it is.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use crate::intake::Person;
use crate::sheet::{Column, Record, Sheet};

const STUDENT: Column = &["student"];
const LOGIN: Column = &[
    "username",
    "login",
    "sis login id",
    "netid",
    "user id",
    "user",
];
const ID: Column = &["id"];
const NUMBER: Column = &[
    "student id",
    "sid",
    "student number",
    "id number",
    "sis user id",
    "orgdefinedid",
    "number",
];
const EMAIL: Column = &["email", "email address", "mail"];
const PARTICIPANT: Column = &["identifier"];
const NAME: Column = &["name", "full name", "student name"];
const FIRST: Column = &["first name", "given name"];
const LAST: Column = &["last name", "surname", "family name"];

pub struct Entry {
    pub person: Person,
    /// Every id that the row gives, the best one for `grades.csv` first.
    pub ids: Vec<String>,
    /// Moodle's number. It is kept apart since it may equal another student's id.
    pub participant: Option<String>,
}

pub fn read(sheet: &Sheet) -> Result<Vec<Entry>> {
    let known = [STUDENT, LOGIN, ID, NUMBER, EMAIL, PARTICIPANT, NAME, LAST];
    let Some(column) = sheet.first_of(&known) else {
        bail!(
            "{}:1: a roster needs a header with a column `student`, `id`, `username`, `email` or \
             `name`",
            sheet.name
        );
    };
    let mut entries = Vec::new();
    let mut lines = HashMap::new();
    for record in sheet.records(&[column])? {
        let Some(entry) = entry(&record)? else {
            continue;
        };
        let id = entry
            .ids
            .first()
            .or(entry.participant.as_ref())
            .unwrap_or(&entry.person.name)
            .clone();
        if let Some(earlier) = lines.insert(id.to_lowercase(), record.place()) {
            bail!(record.error(format!(
                "`{id}` is already at {earlier}. Keep one row for each student"
            )));
        }
        entries.push(entry);
    }
    ensure!(!entries.is_empty(), "{} lists no students", sheet.name);
    Ok(entries)
}

/// `None` for the rows of a Canvas gradebook that are not students.
fn entry(record: &Record) -> Result<Option<Entry>> {
    let get = |column| {
        Some(record.get(column))
            .filter(|text| !text.is_empty())
            .map(str::to_owned)
    };
    let mut student = get(STUDENT);
    let mut name = get(NAME).or_else(|| {
        Some(
            format!("{} {}", record.get(FIRST), get(LAST)?)
                .trim()
                .to_owned(),
        )
    });
    let is_canvas = record.has(ID) && record.has(&["section"]) && !record.has(NAME);
    if name.is_none()
        && (is_canvas
            || student
                .as_ref()
                .is_some_and(|text| text.contains([' ', ','])))
    {
        name = student.take();
    }
    let ids: Vec<String> = [student, get(LOGIN), get(ID), get(NUMBER), get(EMAIL)]
        .into_iter()
        .flatten()
        .collect();
    let heading = name
        .as_ref()
        .is_none_or(|name| name.contains("Points Possible"));
    if is_canvas
        && (ids.is_empty() && heading
            || matches!(name.as_deref(), Some("Student, Test" | "Test Student")))
    {
        return Ok(None);
    }
    let participant = final_digits(record.get(PARTICIPANT)).map(str::to_owned);
    if ids.is_empty() && name.is_none() && participant.is_none() {
        bail!(record.error("this row names no student. Fill it in or delete it"));
    }
    let site_id = participant
        .clone()
        .or_else(|| get(ID).filter(|_| is_canvas));
    let person = Person {
        name: name.unwrap_or_default(),
        site_id,
        number: get(NUMBER),
        email: get(EMAIL),
    };
    Ok(Some(Entry {
        person,
        ids,
        participant,
    }))
}

/// The number in Moodle's `Participant 123`, which is in the teacher's language.
pub fn final_digits(text: &str) -> Option<&str> {
    Some(&text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..])
        .filter(|digits| !digits.is_empty())
}
