//! `grader-state/assignment.json`: enough of the assignment to work out grades from stored results.
//! Its cases and the instructor's programs are there only by name.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::folder::{ResultsFolder, STORE_FORMAT, read_json};
use crate::load;
use crate::model::{Assignment, FileTree, PRIVATE_FOLDERS};

const OUTLINE: &str = "grader-state/assignment.json";

#[derive(Serialize, Deserialize)]
struct StoredAssignment {
    format: u32,
    name: String,
    files: BTreeMap<String, String>,
    /// Each problem's, from before its files were emptied.
    fingerprints: Vec<String>,
}

impl ResultsFolder {
    pub fn save_outline(&self, assignment: &Assignment) -> Result<()> {
        let mut files = BTreeMap::new();
        for file in assignment.tree.under("") {
            let mut parts = file.name.split('/');
            let is_problems = parts
                .next()
                .is_some_and(|it| assignment.problem(it).is_ok());
            let is_support = assignment
                .problems
                .iter()
                .flat_map(|it| &it.support_origins)
                .any(|it| it.path == file.name);
            let folder = parts.next().filter(|_| is_problems && !is_support);
            let text = match folder.unwrap_or_default() {
                "mistakes" | "submissions" => continue,
                folder if folder == "cases" || PRIVATE_FOLDERS.contains(&folder) => String::new(),
                _ => course_textio::decode(&file.bytes),
            };
            let is_binary = text.contains('\0');
            files.insert(file.name, if is_binary { String::new() } else { text });
        }
        let problems = assignment.problems.iter();
        let outline = StoredAssignment {
            format: STORE_FORMAT,
            name: assignment.name.clone(),
            files,
            fingerprints: problems.map(|it| it.fingerprint.to_string()).collect(),
        };
        self.write(OUTLINE, serde_json::to_vec(&outline)?)
    }

    pub fn has_outline(&self) -> bool {
        self.path(OUTLINE).exists()
    }

    /// The assignment as it was last graded. It has no cases, so it cannot be used to run programs.
    pub fn outline(&self) -> Result<Assignment> {
        let outline: StoredAssignment = read_json(&self.path(OUTLINE))?.with_context(|| {
            format!(
                "{} is not ready to be marked. Run `grader grade` with it as --out first",
                self.path("").display()
            )
        })?;
        let mut tree = FileTree::new(&outline.name);
        for (name, text) in outline.files {
            tree.insert(&name, text.into_bytes());
        }
        let damaged = || {
            format!(
                "{} cannot be used. Run `grader grade` again",
                self.path(OUTLINE).display()
            )
        };
        let mut assignment = load::unchecked(&outline.name, tree).with_context(damaged)?;
        for (problem, fingerprint) in assignment.problems.iter_mut().zip(&outline.fingerprints) {
            problem.fingerprint = fingerprint.parse().with_context(damaged)?;
        }
        Ok(assignment)
    }
}
