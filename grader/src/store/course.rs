//! What a course tells the results folder of one of its assignments, and what that tells the course.

use anyhow::Result;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::folder::{ResultsFolder, STORE_FORMAT, read_json};
use crate::intake::Person;
use crate::model::LatePolicy;

/// The folder remembers these, so that `grade` and `mark` give the scores that `course` does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CourseSettings {
    pub late: Option<LatePolicy>,
    /// The deadline, if it is the course that sets it.
    pub due: Option<String>,
    /// How many each student starts the term with.
    pub late_days: u32,
    /// The course's `extensions.csv` by name, and the text of its rows for this assignment.
    pub extensions: Option<(String, String)>,
    /// Everyone so far. The first `roster_rows` are the roster's, in its order. The next `former_rows`
    /// were on an earlier roster.
    pub members: Vec<Member>,
    pub roster_rows: usize,
    pub former_rows: usize,
}

/// One person through the term.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Member {
    /// The `student` of `term.csv`, and a folder's name.
    pub id: String,
    pub person: Person,
    /// Those that stay the same from one assignment to the next.
    pub ids: Vec<String>,
    /// What earlier rosters called them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_names: Vec<String>,
    /// Before this assignment.
    pub late_days_used: u32,
}

/// One student's part in the term, on one assignment.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TermRecord {
    pub member: Member,
    pub late_days_spent: u32,
    /// The points that those give back.
    pub saved: f64,
    /// Their own last deadline, with any extension.
    pub due: Option<Timestamp>,
}

const MEMBERS: &str = "grader-state/members.json";

#[derive(Serialize, Deserialize)]
struct SavedMembers {
    format: u32,
    members: Vec<Member>,
}

impl ResultsFolder {
    /// In a course's results: everyone who is or was on its roster.
    pub fn members(&self) -> Result<Vec<Member>> {
        let saved: Option<SavedMembers> = read_json(&self.path(MEMBERS))?;
        Ok(saved.map(|it| it.members).unwrap_or_default())
    }

    pub fn save_members(&self, members: Vec<Member>) -> Result<()> {
        self.keep_json(
            MEMBERS,
            &SavedMembers {
                format: STORE_FORMAT,
                members,
            },
        )
    }
}
