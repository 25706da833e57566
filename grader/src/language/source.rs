//! A program as source: what a student's answer, a model solution or a checker is built from.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::definition::Language;

/// A text file, decoded to UTF-8 with `\n` line ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceFile {
    /// A relative path with `/` between its parts, none of them `..`.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub language: &'static Language,
    /// Sources, and whatever they need beside them: headers, a Makefile.
    pub files: Vec<SourceFile>,
}

impl Program {
    /// The files that the compiler is given.
    pub fn sources(&self) -> impl Iterator<Item = &SourceFile> {
        self.files
            .iter()
            .filter(|file| self.language.is_source(&file.name))
    }
}

/// A line of a file, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}
