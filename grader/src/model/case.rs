//! One case: what a program is given, and what it must produce.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::language::{Bytes, DataFile};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub seconds: f64,
    pub memory_mb: u64,
    pub stack_mb: u64,
    pub output_mb: u64,
    pub processes: bool,
}

/// A checker, as `assignment.toml` names it and sets it up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CheckerChoice {
    pub name: &'static str,
    pub options: TokenOptions,
    /// For a checker program.
    pub arguments: Vec<String>,
}

impl CheckerChoice {
    pub fn named(name: &'static str) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenOptions {
    pub ignore_case: bool,
    pub exact_spacing: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub name: String,
    pub arguments: Vec<String>,
    pub stdin: Bytes,
    /// Put in the program's working folder.
    pub files: Vec<DataFile>,
    pub expected: Bytes,
    /// The files that the program must write.
    pub expected_files: Vec<DataFile>,
    pub status: Option<i32>,
    pub checker: CheckerChoice,
    pub weight: f64,
    pub hint: Option<String>,
    pub hidden: bool,
    /// Made from the seed, not stored.
    pub fresh: bool,
    /// Whether only its status and its files count.
    pub any_output: bool,
    /// Whether what a program prints to ask for input is free.
    pub free_prompts: bool,
    /// The model's output, cut where it read. Empty where that is not known.
    pub dialogue: Vec<Turn>,
    pub vocabulary: Arc<Vocabulary>,
}

/// What the model printed between two reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub result: String,
    pub prompt: String,
}

/// What a problem's expected outputs, taken together, show about its words.
#[derive(Debug, Default)]
pub struct Vocabulary {
    /// The words and phrases that vary with the input.
    pub values: BTreeSet<String>,
    /// The lines of results, with their numbers left out.
    pub result_shapes: BTreeSet<String>,
    /// Whether there were different outputs to learn from.
    pub is_informed: bool,
}

/// What `record` stores of the model's runs, for where there is no model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub values: BTreeSet<String>,
    pub dialogues: BTreeMap<String, Vec<Turn>>,
}

impl Recording {
    pub fn to_json(&self) -> Vec<u8> {
        (serde_json::to_string_pretty(self).expect("it is plain data") + "\n").into_bytes()
    }
}

/// Its name in the problem's folder.
pub const RECORDING: &str = "dialogue.json";

impl Case {
    /// Where each part of the input ends, as it is typed: by lines, or where prompts are set apart,
    /// by words, so that a prompt between two values on a line is seen. `None` for input that
    /// nobody would type.
    pub fn keystrokes(&self) -> Option<Vec<usize>> {
        const MOST_PARTS: usize = 500;
        let text = str::from_utf8(&self.stdin)
            .ok()
            .filter(|text| (1..32_000).contains(&text.len()))?;
        let ends = |by_words: bool| {
            let bytes = text.as_bytes();
            let is_between_words =
                |end: usize| bytes[end - 1] == b' ' && !bytes[end].is_ascii_whitespace();
            let is_end = |&end: &usize| {
                end == bytes.len() || bytes[end - 1] == b'\n' || (by_words && is_between_words(end))
            };
            Some((1..=bytes.len()).filter(is_end).collect::<Vec<_>>())
                .filter(|ends| ends.len() <= MOST_PARTS)
        };
        ends(self.sets_prompts_apart()).or_else(|| ends(false))
    }

    /// Whether its output is judged without the prompts.
    pub fn sets_prompts_apart(&self) -> bool {
        self.free_prompts || self.checker.name == "values"
    }

    pub fn size(&self) -> usize {
        self.stdin.len()
            + self.expected.len()
            + self
                .files
                .iter()
                .map(|file| file.bytes.len())
                .sum::<usize>()
    }

    /// A public case of weight 1, with no input and no expected output yet.
    pub fn new(name: &str, checker: CheckerChoice) -> Self {
        Self {
            name: name.to_owned(),
            checker,
            weight: 1.0,
            ..Self::default()
        }
    }
}
