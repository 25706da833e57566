//! What a score rests on, by which a later run tells what has changed.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::model::{Scoring, Step, WordingDecision};

/// What a score rests on, mostly as digests.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Basis {
    pub source: String,
    /// How a grader that kept no versions told the files of a manual problem that are not in `source`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uploads: Option<String>,
    /// All the answer's files as they were handed in. `None` from such a grader.
    pub work: Option<String>,
    /// The id of the version that markers were shown.
    pub version: Option<String>,
    /// The version that each row's marker saw, by `VERSION/PLACE/WORDS`: the row's own `version`, and
    /// digests of the rest.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<String, String>,
    pub problem: String,
    pub seed: u64,
    pub sanitize: bool,
    pub automatic: Option<f64>,
    /// The highest such score so far, with a digest of the program that earned it. A score
    /// that rests on wordings is in `scorings` instead, since a decision may yet change it.
    #[serde(rename = "best_without_wordings")]
    pub best: Option<(String, f64)>,
    /// The same from a grader that listed no wordings, so that it may rest on any.
    #[serde(rename = "best", skip_serializing_if = "Option::is_none")]
    pub best_before_wordings: Option<(String, f64)>,
    /// One for each version of the assignment, each with a digest of its program.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scorings: Vec<(String, Scoring)>,
    /// What staff had decided about each wording in those.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub wordings: BTreeMap<String, Option<WordingDecision>>,
    pub decisions: BTreeMap<Step, RecordedDecision>,
    /// The work as it was when Moodle's worksheet first gave it a time, and that time.
    pub worksheet: Option<(String, Timestamp)>,
    /// The same for `times.csv`.
    pub stated: Option<(String, Timestamp)>,
}

/// A repair, a mark, a late penalty or an override, with what it was made about.
#[derive(Clone, Serialize, Deserialize)]
pub struct RecordedDecision {
    /// It changes when the decision does.
    pub content: String,
    /// The work that staff had before them.
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uploads: Option<String>,
}
