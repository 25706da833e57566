//! Sample answers, filed under what should become of them.

use crate::language::DataFile;

#[derive(Debug)]
pub struct Sample {
    /// Its file's or its folder's.
    pub name: String,
    pub expectation: Expectation,
    pub files: Vec<DataFile>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expectation {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
    /// Less than full marks, for any reason.
    Rejected,
}

impl Expectation {
    pub const ALL: [Self; 5] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimitExceeded,
        Self::RunTimeError,
        Self::Rejected,
    ];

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
        Self::ALL
            .into_iter()
            .find(|expectation| expectation.folder() == name)
    }
}
