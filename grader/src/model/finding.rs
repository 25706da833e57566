//! What diagnosis found in a program, and how much of that a student is shown.

use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use crate::language::Location;

/// A mistake in a program: where it is, and why it is one. It never changes a score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The kind of mistake, in words that can head a group of students: `integer-division`.
    pub id: String,
    /// What is between backticks is code.
    pub text: String,
    /// Left out rather than guessed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    #[serde(default)]
    pub evidence: Vec<Evidence>,
    /// A further sentence that gives the fix away. Students get it only with [`Show::Fix`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix_text: Option<String>,
    /// Whether only hidden cases show the mistake, so that the finding tells that one failed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Whether it says anything of a hidden case's data. No student gets it then.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub for_staff: bool,
}

/// What a linter says of one line. It costs no points.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StyleNote {
    pub id: String,
    pub text: String,
    pub location: Location,
}

impl StyleNote {
    /// To a student.
    pub const MOST_SHOWN: usize = 5;
}

impl Finding {
    /// How many one problem has at most.
    pub const MOST: usize = 3;
    /// The id of one that says where a wrong result comes out. Many mistakes lead there.
    pub const WRONG_RESULT: &str = "wrong-result";

    /// The first, unless it only says where a wrong result comes out. Students are grouped by it.
    pub fn mistake_among(findings: &[Self]) -> Option<&Self> {
        findings.first().filter(|it| it.id != Self::WRONG_RESULT)
    }

    /// Its text, and the fix if that is still there to be told.
    pub fn full_text(&self) -> String {
        match &self.fix_text {
            Some(fix) => format!("{} {fix}", self.text),
            None => self.text.clone(),
        }
    }
}

/// How much of a diagnosis students get. Staff get all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Show {
    None,
    /// Where the mistake is, and why.
    #[default]
    Line,
    Fix,
}
