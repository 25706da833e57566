//! `grader-state/history.json`: what earlier runs saw, and no later run could work out again.
//!
//! The ledger knows it too, but changes with every mark, so markers keep the ledger out of git. Marking
//! never changes this file, so it merges cleanly and reaches every copy of the folder.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::basis::Basis;
use super::folder::{ResultsFolder, STORE_FORMAT, read_json};

const HISTORY: &str = "grader-state/history.json";

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    format: u32,
    /// By student, then by problem.
    students: BTreeMap<String, BTreeMap<String, Basis>>,
}

impl History {
    pub fn read(folder: &ResultsFolder) -> Result<Self> {
        Ok(read_json(&folder.path(HISTORY))?.unwrap_or_default())
    }

    pub fn basis(&self, student: &str, problem: &str) -> Option<&Basis> {
        self.students.get(student)?.get(problem)
    }

    pub fn set(&mut self, student: &str, problem: &str, basis: &Basis) {
        let problems = self.students.entry(student.to_owned()).or_default();
        problems.insert(problem.to_owned(), lasting_part(basis));
    }

    pub fn save(&mut self, folder: &ResultsFolder) -> Result<()> {
        self.format = STORE_FORMAT;
        folder.keep(HISTORY, serde_json::to_string_pretty(self)? + "\n")
    }
}

/// Of staff's decisions, only those that were made about an earlier submission.
fn lasting_part(basis: &Basis) -> Basis {
    let mut lasting = basis.clone();
    lasting
        .decisions
        .retain(|_, it| Some(&it.source) != basis.work.as_ref());
    // What a row says of itself, or would be taken to say, needs no record.
    lasting.marks.retain(|key, seen| {
        let stated = key.split('/').next().and_then(|it| it.rsplit(' ').next());
        stated
            .filter(|it| !it.is_empty())
            .or(basis.version.as_deref())
            != Some(seen.as_str())
    });
    lasting
}
