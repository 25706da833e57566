//! What came of checking one rule.

use crate::language::Location;

#[derive(Clone, Debug, PartialEq)]
pub enum RuleVerdict {
    Kept,
    Broken {
        message: String,
        location: Option<Location>,
    },
    /// Flags the instructor and takes nothing off.
    Doubtful(String),
    /// The rule means nothing in the program's language.
    NotApplicable,
}

/// What a search of the source came to.
#[derive(Clone)]
pub enum Sighting {
    Certain(Option<Location>),
    Possible(Option<Location>),
}

impl Sighting {
    /// The first that is certain, or else the first.
    pub fn best(sightings: impl IntoIterator<Item = Self>) -> Option<Self> {
        sightings
            .into_iter()
            .min_by_key(|sighting| matches!(sighting, Self::Possible(_)))
    }
}

pub fn broken(message: impl Into<String>, location: Option<Location>) -> RuleVerdict {
    let message = message.into();
    RuleVerdict::Broken { message, location }
}

pub fn doubt(sentence: &str, location: Option<Location>) -> RuleVerdict {
    RuleVerdict::Doubtful(match location {
        Some(Location { file, line, .. }) => format!("{sentence} See {file}, line {line}."),
        None => sentence.to_owned(),
    })
}
