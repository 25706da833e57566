//! Reads a roster: a list of one's own, or a course site's list, gradebook or worksheet as it is.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::worksheet::{EMAIL, FULL_NAME, Worksheet};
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
    "github username",
    "anmeldename",
    "benutzername",
    "nom d'utilisateur",
    "nombre de usuario",
    "nome de usuário",
    "gebruikersnaam",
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
    "matrikelnummer",
    "id-nummer",
    "numéro d'identification",
    "número de id",
    "codice identificativo",
    "matricola",
    "número de identificação",
    "studentnummer",
];
/// GitHub Classroom's, which may be a name, an address or a number.
const IDENTIFIER: Column = &["identifier"];
/// Beside a column of first names, some of these hold only the last name.
const NAME: Column = &["name", "student name", "nom", "naam"];
const FIRST: Column = &[
    "first name",
    "given name",
    "vorname",
    "prénom",
    "nombre",
    "nome",
    "voornaam",
];
const LAST: Column = &[
    "last name",
    "surname",
    "family name",
    "nachname",
    "nom de famille",
    "apellido(s)",
    "apellido",
    "cognome",
    "sobrenome",
    "apelido",
    "achternaam",
];

#[derive(Default)]
pub struct Entry {
    pub person: Person,
    /// Every id that the row gives, the best one for `grades.csv` first.
    pub ids: Vec<String>,
    /// Those from a column that does not say what kind of id it holds.
    pub unlabelled_ids: Vec<String>,
    /// Moodle's number. It is kept apart since it may equal another student's id.
    pub participant: Option<String>,
    /// In a course, what earlier rosters called them.
    pub other_names: Vec<String>,
    /// Set for someone who has left a course's roster: whether they get a row even without work.
    pub former: Option<bool>,
}

pub fn read(sheet: &Sheet) -> Result<Vec<Entry>> {
    let known = [
        STUDENT, LOGIN, ID, NUMBER, EMAIL, IDENTIFIER, FULL_NAME, NAME, LAST, FIRST,
    ];
    let worksheet = Worksheet::of(sheet).filter(Worksheet::is_moodles);
    let numbers: HashMap<usize, &str> = worksheet
        .iter()
        .flat_map(|it| it.rows.iter().map(|row| (row.line, it.number(row))))
        .collect();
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
        let Some(entry) = entry(&record, numbers.get(&record.line()).copied())? else {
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
fn entry(record: &Record, participant: Option<&str>) -> Result<Option<Entry>> {
    // Brightspace puts `#` before ids, to keep them text.
    let get = |column| {
        Some(record.get(column).trim_start_matches('#'))
            .filter(|text| !text.is_empty())
            .map(str::to_owned)
    };
    let (mut student, first) = (get(STUDENT), record.get(FIRST));
    let is_last_name = |name: &String| !name.contains(first) && !record.has(LAST);
    let mut name = get(FULL_NAME)
        .or(get(NAME).filter(|it| !is_last_name(it)))
        .or_else(|| {
            let whole = format!("{first} {}", get(LAST).or(get(NAME)).unwrap_or_default());
            Some(whole.trim().to_owned()).filter(|it| !it.is_empty())
        });
    let (mut email, mut number) = (get(EMAIL), get(NUMBER));
    if let Some(identifier) = get(IDENTIFIER).filter(|_| participant.is_none()) {
        let meant = match identifier.contains('@') {
            true => &mut email,
            false if identifier.contains([' ', ',']) => &mut name,
            false => &mut number,
        };
        meant.get_or_insert(identifier);
    }
    // In German, `ID` heads Moodle's own numbers.
    let id = get(ID)
        .filter(|id| participant.is_none_or(|it| !id.ends_with(it) || record.has(IDENTIFIER)));
    let is_canvas = record.has(ID) && record.has(&["section"]) && !record.has(NAME);
    if name.is_none()
        && (is_canvas
            || student
                .as_ref()
                .is_some_and(|text| text.contains([' ', ','])))
    {
        name = student.take();
    }
    let unlabelled_ids = student.iter().chain(&id).cloned().collect();
    let ids: Vec<String> = [student, get(LOGIN), id, number.clone(), email.clone()]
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
    let participant = participant.map(str::to_owned);
    if ids.is_empty() && name.is_none() && participant.is_none() {
        bail!(record.error("this row names no student. Fill it in or delete it"));
    }
    let site_id = participant
        .clone()
        .or_else(|| get(ID).filter(|_| is_canvas));
    let person = Person {
        name: name.unwrap_or_default(),
        site_id,
        number,
        email,
    };
    Ok(Some(Entry {
        person,
        ids,
        unlabelled_ids,
        participant,
        ..Entry::default()
    }))
}
