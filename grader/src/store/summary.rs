//! `class.json`: each student's final score, and who they are on the course site.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::folder::{ResultsFolder, STORE_FORMAT, read_json};
use super::ledger::{StudentRecord, StudentSummary};
use crate::model::Assignment;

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
    /// In a course's export, where a sheet's only column may be another assignment's.
    #[serde(skip)]
    pub is_one_of_many: bool,
}

impl Summary {
    /// An export leaves these students' cells as they are.
    pub fn hold_back(&mut self, ids: &std::collections::HashSet<String>) {
        for student in &mut self.students {
            student.is_waiting = ids.contains(&student.student);
        }
    }

    pub fn new(assignment: &Assignment, records: &[StudentRecord]) -> Self {
        Self {
            format: STORE_FORMAT,
            is_one_of_many: false,
            assignment: assignment.name.clone(),
            title: assignment.title.clone(),
            max_score: assignment.max_score(),
            students: records
                .iter()
                .map(|record| record.summary.clone())
                .collect(),
        }
    }

    pub fn save(&self, folder: &ResultsFolder) -> Result<()> {
        folder.write(SUMMARY, serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn load(folder: &Path) -> Result<Self> {
        read_json(&folder.join(SUMMARY))?.with_context(|| {
            format!(
                "{} has no {SUMMARY}. Give the folder that `grader grade --out` wrote",
                folder.display()
            )
        })
    }
}
