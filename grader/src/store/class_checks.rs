//! `grader-state/class-checks.json`: where passing programs differed from the model on made inputs.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::folder::{ResultsFolder, STORE_FORMAT, read_json};

const FILE: &str = "grader-state/class-checks.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ClassChecks {
    format: u32,
    /// By the problem's name.
    pub problems: BTreeMap<String, ProblemCheck>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemCheck {
    /// A digest of the problem, and one of the grader and the programs that were tried.
    pub problem: String,
    pub class: String,
    /// For each input, what staff are told, and the digests of the programs that fail on it.
    pub failures: Vec<(String, BTreeSet<String>)>,
    /// The same, for inputs that the task may not allow.
    pub doubtful_failures: Vec<(String, BTreeSet<String>)>,
    pub against_model: Option<String>,
}

impl ClassChecks {
    pub fn read(folder: &ResultsFolder) -> Result<Self> {
        Ok(read_json(&folder.path(FILE))?.unwrap_or_default())
    }

    pub fn save(&mut self, folder: &ResultsFolder) -> Result<()> {
        self.format = STORE_FORMAT;
        match self.problems.is_empty() {
            true => folder.remove(FILE),
            false => folder.write(FILE, serde_json::to_vec(self)?),
        }
    }
}
