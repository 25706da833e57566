//! The commands and the patterns in a language's definition.

use std::sync::OnceLock;

use regex::Regex;
use serde::Deserialize;

use crate::text::unknown;

/// A command, split into words as a shell would. A word may hold `{tool}` (the compiler or
/// interpreter), `{bin}` (the folder that it is in), `{dir}` (the program's folder), `{main}` (the
/// source where the program starts), `{class}` (that file's class or stem), `{name}` (what a
/// student would call the built program) or `{memory}` (the limit in MB). `{sources}`, `{objects}`
/// and `{flags}` each stand for a list of words.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Template(pub Vec<String>);

const PLACEHOLDERS: [&str; 11] = [
    "path_flags",
    "tool",
    "bin",
    "dir",
    "main",
    "class",
    "name",
    "memory",
    "sources",
    "objects",
    "flags",
];

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        let names = line
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0));
        let mut words =
            names.filter(|name| !name.is_empty() && name.chars().all(char::is_lowercase));
        if let Some(name) = words.find(|name| !PLACEHOLDERS.contains(name)) {
            return Err(unknown("placeholder", name, PLACEHOLDERS));
        }
        let words = shlex::split(&line).filter(|words| !words.is_empty());
        words
            .map(Self)
            .ok_or("this must be a command, with its quotes closed".to_owned())
    }
}

impl Template {
    /// A placeholder that is given no value stays as it is.
    pub fn fill(&self, values: &[(&str, Vec<String>)]) -> Vec<String> {
        let fill = |word: &String| match values.iter().find(|(name, _)| name == word) {
            Some((_, list)) => list.clone(),
            None => {
                let replace = |word: String, (name, list): &(&str, Vec<String>)| {
                    word.replace(name, &list.join(" "))
                };
                vec![values.iter().fold(word.clone(), replace)]
            }
        };
        self.0.iter().flat_map(fill).collect()
    }

    /// The program that it starts, if that is to be found on `PATH`.
    pub fn program(&self) -> Option<&str> {
        self.0
            .first()
            .map(String::as_str)
            .filter(|word| !word.starts_with(['{', '.']))
    }
}

/// A regular expression of a shipped language, compiled when it is first used.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Pattern {
    source: String,
    #[serde(skip)]
    compiled: OnceLock<Regex>,
}

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        self.compiled
            .get_or_init(|| Regex::new(&self.source).expect("the pattern is valid"))
    }
}
