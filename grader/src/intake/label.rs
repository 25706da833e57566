//! Whose an entry of a download is, and what it holds.

use super::{Attempt, Person};

/// What the name of one entry at the top of a download says.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub id: String,
    pub student: Person,
    pub attempt: Attempt,
    pub feedback_prefix: Option<String>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// With the student's own name for it, which is empty for a folder that the site made.
    Work(String),
    /// Text or a link, typed into the site.
    Typed,
    /// Nothing to grade: a receipt, or a version that a later one replaces.
    Receipt,
    /// A file in a version that a later one without it replaces.
    Withdrawn(String),
}

impl Default for Content {
    fn default() -> Self {
        Self::Work(String::new())
    }
}

pub fn label(id: &str, name: &str, content: Content) -> Label {
    let student = Person {
        site_id: Some(id.to_owned()),
        ..Person::named(name.trim())
    };
    Label {
        id: id.to_owned(),
        student,
        content,
        ..Label::default()
    }
}
