//! One student, and the ids that a download knows them by.

use unicode_normalization::UnicodeNormalization;

use crate::intake::{Person, Site, Submission};

#[derive(Clone)]
pub struct Student<'a> {
    /// The `student` of `grades.csv`, and a folder's name.
    pub id: String,
    pub name: String,
    pub person: Person,
    pub site: Site,
    pub submission: Option<&'a Submission>,
    /// Whether there is a roster and it lacks this student.
    pub unlisted: bool,
    /// The ids of the submissions that name this student as a partner.
    pub partner_in: Vec<&'a str>,
    /// Whether this is a Moodle group, whose members are known. They get its grade, and it gets no row.
    pub is_group: bool,
    /// The name in the download, if it has nothing in common with the one on the roster.
    pub clashing_name: Option<String>,
    pub roster_ids: Vec<String>,
    /// Their place among the roster's students.
    pub roster_row: Option<usize>,
    /// The ids of other rows that may be the same person's.
    pub doubles: Vec<String>,
}

impl Student<'_> {
    pub fn new(id: String, person: &Person, site: Site) -> Self {
        Self {
            name: if person.name.is_empty() {
                id.clone()
            } else {
                person.name.clone()
            },
            id,
            person: person.clone(),
            site,
            submission: None,
            unlisted: false,
            partner_in: Vec::new(),
            is_group: false,
            clashing_name: None,
            roster_ids: Vec::new(),
            roster_row: None,
            doubles: Vec::new(),
        }
    }

    /// Empty where the download has only an id, or hides the name.
    pub fn given_name(&self) -> &str {
        let name = &self.person.name;
        let is_hidden = self.submission.is_some_and(|it| it.is_anonymous());
        if self.site == Site::Folder || is_hidden || *name == self.id {
            ""
        } else {
            name
        }
    }

    /// The id, the names and the address by which a source file may mention the student.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        let names = [&self.id, &self.name, &self.person.name];
        names.into_iter().chain(&self.person.email)
    }

    /// What the download knows the student by, apart from the name and the site's own number.
    pub fn ids(&self) -> impl Iterator<Item = String> {
        let id = self.submission.map(|work| &work.id);
        let own = [id, self.person.site_id.as_ref()]
            .into_iter()
            .filter(|_| !self.site.invents_ids());
        let others = [self.person.number.as_ref(), self.person.email.as_ref()];
        own.chain(others).flatten().map(|id| plain(id))
    }
}

/// An id in lower case, with its accents composed, and without the leading zeros or the `.0` that a
/// spreadsheet may drop or add.
pub fn plain(id: &str) -> String {
    let number = Some(id.strip_suffix(".0").unwrap_or(id))
        .filter(|id| id.bytes().all(|byte| byte.is_ascii_digit()));
    number
        .map_or(id, |number| number.trim_start_matches('0'))
        .to_lowercase()
        .nfc()
        .collect()
}
