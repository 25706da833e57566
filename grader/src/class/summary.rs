//! `class.json`: each student's final score, and who they are on the course site.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::folder::{FORMAT, Folder, read_json};
use super::standing::Standing;
use crate::assignment::Assignment;
use crate::intake::{Person, Site};

const SUMMARY: &str = "class.json";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub format: u32,
    pub assignment: String,
    pub title: String,
    /// Without extra credit.
    pub max_score: f64,
    /// In the order of `grades.csv`, with a row for each member of a group.
    pub students: Vec<StudentSummary>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StudentSummary {
    /// The `student` of `grades.csv`.
    pub student: String,
    /// The name to show: the roster's if there is one.
    pub name: String,
    /// The final score. `None` while the grader could not grade this student, which is never a zero.
    pub score: Option<f64>,
    /// False for a student on the roster who has no work of their own or of their group, and no mark by hand.
    pub handed_in: bool,
    /// The manual problems that still lack a mark.
    pub unmarked: Vec<String>,
    pub site: Site,
    /// What the download says, with the roster filling its gaps.
    pub person: Person,
    /// How a file's name must start for the site's bulk upload to return it to this student.
    pub feedback_prefix: Option<String>,
}

impl Summary {
    pub fn new(assignment: &Assignment, standings: &[Standing]) -> Self {
        Self {
            format: FORMAT,
            assignment: assignment.name.clone(),
            title: assignment.title.clone(),
            max_score: assignment.max_score(),
            students: standings.iter().map(|standing| standing.summary.clone()).collect(),
        }
    }

    pub fn save(&self, folder: &Folder) -> Result<()> {
        folder.write(SUMMARY, serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn load(folder: &Path) -> Result<Self> {
        read_json(&folder.join(SUMMARY))?.with_context(|| {
            format!("{} has no {SUMMARY}. Give the folder that `grader grade --out` wrote", folder.display())
        })
    }
}

impl StudentSummary {
    /// The student's page in the results folder.
    pub fn report(&self, folder: &Path) -> PathBuf {
        folder.join("students").join(&self.student).join("report.html")
    }
}
