//! A program's output, divided into its prompts and its results.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// The name of a [`Recording`] in a problem's folder.
pub const RECORDING: &str = "dialogue.json";

/// What a program printed between two reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub result: String,
    pub prompt: String,
    /// All that was printed, where that is not just the result and then the prompt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole: Option<String>,
    /// The lines of the prompt that may be results.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubtful: Vec<String>,
    /// Whether the model has ignored what was just typed, and asks for it again. It is stored for
    /// where there is no model to try.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asks_again: Option<bool>,
}

impl Turn {
    pub fn printed(&self) -> String {
        let in_order = || format!("{}{}", self.result, self.prompt);
        self.whole.clone().unwrap_or_else(in_order)
    }

    pub fn is_silent(&self) -> bool {
        self.result.trim().is_empty()
    }
}

/// What `record` stores of the model's runs, for where there is no model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    /// The words of the results that vary with the input.
    pub values: BTreeSet<String>,
    /// The words of the results that are written in the model's source.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub literals: BTreeSet<String>,
    pub dialogues: BTreeMap<String, Vec<Turn>>,
}

impl Recording {
    pub fn to_json(&self) -> Vec<u8> {
        (serde_json::to_string_pretty(self).expect("it is plain data") + "\n").into_bytes()
    }
}
