//! Moodle's grading worksheet, whose columns are in the teacher's language and may have been moved.

use std::collections::{HashMap, HashSet};

use crate::intake::Person;
use crate::sheet::{Column, Row, Sheet};
use crate::text::squeezed;

const IDENTIFIER: Column = &[
    "identifier",
    "identifiant",
    "identificador",
    "identificativo",
    "identificatie",
];
pub const FULL_NAME: Column = &[
    "full name",
    "vollständiger name",
    "nom complet",
    "nombre completo",
    "nome completo",
    "nome e cognome",
    "volledige naam",
];
pub const EMAIL: Column = &[
    "email",
    "email address",
    "mail",
    "e-mail-adresse",
    "adresse de courriel",
    "courriel",
    "dirección de correo",
    "correo electrónico",
    "indirizzo email",
    "endereço de email",
    "e-mailadres",
];
pub const GROUP: Column = &[
    "group",
    "gruppe",
    "groupe",
    "grupo",
    "gruppo",
    "groep",
    "grupa",
    "grupp",
    "группа",
];
pub const GRADE: Column = &[
    "grade",
    "bewertung",
    "note",
    "calificación",
    "valutazione",
    "nota",
    "cijfer",
    "beoordeling",
];
pub const MAXIMUM: Column = &[
    "maximum grade",
    "bestwertung",
    "note maximale",
    "calificación máxima",
    "voto massimo",
    "nota máxima",
    "maximumcijfer",
];

pub struct Worksheet<'a> {
    pub header: &'a Row,
    /// One for each participant.
    pub rows: Vec<&'a Row>,
    pub identifier: usize,
}

impl<'a> Worksheet<'a> {
    /// `None` if no header has a column of cells like `Participant 12` below it.
    pub fn of(sheet: &'a Sheet) -> Option<Self> {
        let width = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
        let top = sheet
            .rows
            .iter()
            .position(|row| width(row) >= 3)
            .unwrap_or(0);
        let header = sheet.rows.get(top)?;
        let below = || {
            sheet.rows[top + 1..]
                .iter()
                .filter(|row| width(row) > 1 && row.cells != header.cells)
        };
        // Groups may be called `Team 1` too, but come more than once.
        let holds_participants = |column: &usize| {
            let cells = Vec::from_iter(below().filter_map(|row| participant(row.cell(*column))));
            let (words, numbers): (HashSet<&str>, HashSet<&str>) = cells.iter().copied().unzip();
            words.len() == 1 && numbers.len() == cells.len() && 2 * cells.len() > below().count()
        };
        let identifier =
            position(header, IDENTIFIER).or(position(header, &["id"]).filter(holds_participants));
        let identifier = identifier.or((0..header.cells.len()).find(holds_participants))?;
        let rows =
            Vec::from_iter(below().filter(|row| participant(row.cell(identifier)).is_some()));
        let has_header = participant(header.cell(identifier)).is_none();
        (has_header && !rows.is_empty()).then_some(Self {
            header,
            rows,
            identifier,
        })
    }

    /// Whether it is more than a list whose ids end in digits.
    pub fn is_moodles(&self) -> bool {
        let is_classroom = self.column(&["github username"]).is_some();
        !is_classroom
            && (self.column(IDENTIFIER).is_some()
                || (self.submitted().is_some() && self.column(GRADE).is_some()))
    }

    pub fn column(&self, names: Column) -> Option<usize> {
        position(self.header, names)
    }

    /// Of the two columns `Last modified (…)`, the one that is not the grade's.
    pub fn submitted(&self) -> Option<usize> {
        self.header.cells.iter().position(|cell| {
            let what = cell.strip_suffix(')').and_then(|it| it.rsplit_once('('));
            what.is_some_and(|(_, what)| GRADE.iter().all(|name| squeezed(name) != squeezed(what)))
        })
    }

    /// Empty if there is no such column.
    pub fn cell(&self, row: &'a Row, names: Column) -> &'a str {
        self.column(names).map_or("", |at| row.cell(at))
    }

    pub fn number(&self, row: &'a Row) -> &'a str {
        participant(row.cell(self.identifier)).unwrap_or_default().1
    }

    pub fn person(&self, row: &'a Row) -> Person {
        Person {
            name: self.cell(row, FULL_NAME).to_owned(),
            site_id: Some(self.number(row).to_owned()),
            number: None,
            email: Some(self.cell(row, EMAIL).to_owned()).filter(|it| !it.is_empty()),
        }
    }

    /// Each group's members, by its [squeezed] name.
    pub fn groups(&self) -> HashMap<String, Vec<Person>> {
        let mut groups = HashMap::<_, Vec<_>>::new();
        for row in &self.rows {
            let group = squeezed(self.cell(row, GROUP));
            if group.is_empty() {
                continue;
            }
            groups.entry(group).or_default().push(self.person(row));
        }
        groups
    }
}

fn position(header: &Row, names: Column) -> Option<usize> {
    names.iter().find_map(|name| header.column_named(name))
}

/// `Participant 12` is a word and a number.
pub fn participant(cell: &str) -> Option<(&str, &str)> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    (word.len() < cell.len() && word.contains(char::is_alphabetic))
        .then(|| (word.trim_end(), &cell[word.len()..]))
}
