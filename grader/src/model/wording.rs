//! A wording: something that a program prints and the model does not, with its values blanked.

use serde::{Deserialize, Serialize};

/// The text of a wording that stands for a line which the program leaves out.
pub const NOTHING: &str = "(nothing)";

/// What a wording costs, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WordingDecision {
    Right,
    /// The problem's `wording_penalty`.
    Wording,
    /// Each case in which it is printed.
    Wrong,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    /// Such as `Average: _`. Where its meaning depends on what it stands for, it names that too:
    /// `Too big (for Too high)`.
    pub text: String,
    /// What the model prints in its place, if anything.
    pub model: String,
    /// One such line, as it was printed. Without one, `text` is a sentence about a picture.
    pub example: String,
    pub decision: WordingDecision,
    /// Whether the evidence does not settle it, so that `decision` holds only until staff decide.
    pub undecided: bool,
    /// A sentence on why it is undecided or wrong.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

impl Wording {
    /// The first of those that cost the most, and among them one that is undecided.
    pub fn worst<'a>(all: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        let cost = |it: &&Self| std::cmp::Reverse((it.decision, it.undecided));
        all.into_iter().min_by_key(cost)
    }
}
