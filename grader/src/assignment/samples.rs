//! A problem's `submissions` folder: sample answers, filed under what should become of them.

use super::DataFile;
use super::fault::unknown;
use super::load::Reader;

#[derive(Debug)]
pub struct Sample {
    /// Its file's or its folder's.
    pub name: String,
    pub outcome: Outcome,
    pub files: Vec<DataFile>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
    /// Less than full marks, for any reason.
    Rejected,
}

impl Outcome {
    pub const ALL: [Self; 5] =
        [Self::Accepted, Self::WrongAnswer, Self::TimeLimitExceeded, Self::RunTimeError, Self::Rejected];

    /// The names are those of a Kattis package.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
            Self::Rejected => "rejected",
        }
    }

    pub fn of_folder(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|outcome| outcome.folder() == name)
    }
}

impl Reader<'_> {
    pub fn samples(&mut self, problem: &str) -> Vec<Sample> {
        let mut samples = Vec::new();
        let top = format!("{problem}/submissions");
        for verdict in self.tree.entries(&top).into_keys().filter(|name| !name.ends_with(".md")) {
            let folder = format!("{top}/{verdict}");
            let Some(outcome) = Outcome::of_folder(&verdict) else {
                let why = unknown("verdict", &verdict, Outcome::ALL.map(Outcome::folder));
                self.faults.add(format!("{}: {why}", self.tree.shown(&folder)));
                continue;
            };
            let entries = self.tree.entries(&folder).into_iter().filter(|(name, _)| !name.ends_with(".md"));
            samples.extend(entries.map(|(name, files)| Sample { name, outcome, files }));
        }
        samples
    }
}
