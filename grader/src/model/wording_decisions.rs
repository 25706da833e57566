//! What staff have decided about one problem's wordings.

use std::collections::BTreeMap;

use super::wording::{NOTHING, Wording, WordingDecision};

/// The sheet, at the top of an assignment or of a results folder.
pub const WORDINGS: &str = "wordings.csv";

/// By [`wording_key`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WordingDecisions(pub BTreeMap<String, WordingRow>);

#[derive(Clone, Debug, PartialEq)]
pub struct WordingRow {
    pub decision: WordingDecision,
    /// `FILE:LINE`.
    pub place: String,
}

/// The form in which two texts are compared.
pub fn wording_key(text: &str) -> String {
    // A sheet cannot tell this apostrophe from the one that keeps a formula text.
    let bare = text.trim().trim_start_matches('\'');
    let is_formula = bare.trim_start().starts_with(['=', '+', '-', '@']);
    Vec::from_iter(if is_formula { bare } else { text }.split_whitespace()).join(" ")
}

impl WordingDecision {
    pub const ALL: [Self; 3] = [Self::Right, Self::Wording, Self::Wrong];

    /// As a sheet has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wording => "wording",
            Self::Wrong => "wrong",
        }
    }
}

impl Wording {
    /// The keys of the rows that cover it: its own, then that of its text without ` (for ...)`.
    pub fn keys(&self) -> impl Iterator<Item = String> {
        let short = self.text.strip_suffix(&format!(" (for {})", self.model));
        let short = short.filter(|it| *it != NOTHING);
        [&*self.text].into_iter().chain(short).map(wording_key)
    }
}

impl WordingDecisions {
    pub fn row(&self, wording: &Wording) -> Option<&WordingRow> {
        wording.keys().find_map(|key| self.0.get(&key))
    }

    pub fn on(&self, wording: &Wording) -> Option<WordingDecision> {
        self.row(wording).map(|it| it.decision)
    }

    /// Where both have a row for a text, that of `other` counts.
    pub fn overruled_by(&self, other: &Self) -> Self {
        let rows = self.0.clone().into_iter().chain(other.0.clone());
        Self(rows.collect())
    }
}
