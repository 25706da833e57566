//! `grader-state/results/STUDENT.json`: the judge's results, from which grades and pages can be made
//! again without running anything. Unlike the cache, they serve any build of the grader.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::folder::{ResultsFolder, STORE_FORMAT, read_json};
use crate::language::SourceFile;
use crate::model::ProblemResult;

#[derive(Default, Serialize, Deserialize)]
pub struct StoredResults {
    format: u32,
    /// By a problem's name and a digest of the program's files.
    pub results: BTreeMap<String, StoredResult>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredResult {
    /// A digest of the problem and the options that it was graded under.
    pub basis: String,
    /// Or why the grader failed.
    pub result: Result<ProblemResult, String>,
    /// False if it is from a grader that listed none.
    #[serde(default)]
    pub lists_wordings: bool,
    /// The two fields that a result leaves out of its own JSON.
    pub fix_is_for_staff: bool,
    pub wrong_output: Option<String>,
    pub fix: Option<StoredFix>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredFix {
    /// Named as they would be in `fixes/STUDENT/`.
    pub files: Vec<SourceFile>,
    /// The key of the fixed program's result.
    pub key: String,
}

impl StoredResults {
    /// Those of all a team's members.
    pub fn read(folder: &ResultsFolder, students: &[&str]) -> Result<Self> {
        let mut all = Self::default();
        for student in students {
            let own: Option<Self> = read_json(&folder.path(&file_of(student)))?;
            all.results
                .extend(own.into_iter().flat_map(|it| it.results));
        }
        Ok(all)
    }

    pub fn remove(folder: &ResultsFolder, student: &str) -> Result<()> {
        folder.remove(&file_of(student))
    }

    pub fn save(&mut self, folder: &ResultsFolder, students: &[&str]) -> Result<()> {
        self.format = STORE_FORMAT;
        let json = serde_json::to_vec(self)?;
        students
            .iter()
            .try_for_each(|it| folder.write(&file_of(it), &json))
    }
}

fn file_of(student: &str) -> String {
    format!("grader-state/results/{student}.json")
}
