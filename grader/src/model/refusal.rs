//! An input that the instructor has said is outside the task, so that it is not suggested again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::case::{Case, Entry};

/// The file in a problem's folder that lists them.
pub const REFUSALS: &str = "refused.toml";
/// The folder in a problem's folder that holds its Kattis input validators.
pub const INPUT_VALIDATORS: &str = "input_validators";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Refusals {
    pub refused: Vec<Refusal>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Refusal {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arguments: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    setup: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    call: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    input: String,
}

impl Refusal {
    pub fn of(case: &Case) -> Self {
        match case.call() {
            Some(call) => Self {
                setup: call.setup.clone(),
                call: call.expression.clone(),
                input: call.input.clone(),
                ..Self::default()
            },
            None => Self {
                arguments: case.arguments.clone(),
                input: String::from_utf8_lossy(&case.stdin).into_owned(),
                ..Self::default()
            },
        }
    }

    /// With the settings of another case. `None` if only one of the two is a call.
    pub fn as_case(&self, like: &Case) -> Option<Case> {
        let mut case = like.clone();
        match &mut case.entry {
            Entry::Call(_, call) if !self.call.is_empty() => {
                let call = Arc::make_mut(call);
                (call.setup, call.expression) = (self.setup.clone(), self.call.clone());
                call.input.clone_from(&self.input);
            }
            Entry::Main if self.call.is_empty() => {
                (case.arguments, case.stdin) =
                    (self.arguments.clone(), self.input.as_bytes().into());
            }
            _ => return None,
        }
        Some(case)
    }
}
