//! What a Kattis package's `problem.yaml` says.

use serde::Deserialize;

use super::constants::Constants;
use super::flags::{Words, words};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Package {
    pub problem_format_version: Option<String>,
    /// One name, or one for each language.
    pub name: serde_json::Value,
    pub r#type: Words,
    pub validation: Words,
    pub validator_flags: Words,
    pub limits: Option<PackageLimits>,
    pub constants: Option<Constants>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct PackageLimits {
    pub time_limit: Option<f64>,
    pub time_multiplier: Option<f64>,
    pub time_multipliers: Option<Multipliers>,
    pub memory: Option<f64>,
    pub output: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Multipliers {
    pub ac_to_time_limit: Option<f64>,
}

impl Package {
    pub fn is_legacy(&self) -> bool {
        let version = self.problem_format_version.as_ref();
        version.is_none_or(|it| it.starts_with("legacy"))
    }

    /// The words of `type` and of `validation`.
    pub fn kinds(&self) -> Vec<String> {
        [words(&self.r#type), words(&self.validation)].concat()
    }

    pub fn is_interactive(&self) -> bool {
        self.kinds().iter().any(|kind| kind == "interactive")
    }
}
