//! A program as source: what a student's answer, a model solution or a checker is built from.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::definition::Language;
use super::edit::{Edit, apply_edits};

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
    pub surroundings: Surroundings,
}

/// How a program lay on the student's machine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Surroundings {
    /// The other files of its folder, under their own names. The tools take what they need of them.
    pub beside: Vec<DataFile>,
    /// The bytes of those of its files that were not saved as UTF-8.
    pub originals: Vec<DataFile>,
    /// Each file's path in the submission, where that is not its name in the program.
    pub own_paths: BTreeMap<String, String>,
    /// For each file of the student's own tests, the other files that are run with it.
    #[serde(default)]
    pub with_tests: BTreeMap<String, Vec<DataFile>>,
}

/// A file that need not be text. Its name is a relative path with `/` between the parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DataFile {
    pub name: String,
    pub bytes: Bytes,
}

impl Program {
    pub fn new(language: &'static Language, files: Vec<SourceFile>) -> Self {
        Self {
            language,
            files,
            surroundings: Surroundings::default(),
        }
    }

    /// A file's bytes as the student saved them, unless it has been edited since.
    pub fn bytes_of<'a>(&'a self, file: &'a SourceFile) -> &'a [u8] {
        let is_its = |it: &&DataFile| {
            it.name == file.name && course_textio::decode(&it.bytes).starts_with(&file.text)
        };
        self.surroundings
            .originals
            .iter()
            .find(is_its)
            .map_or(file.text.as_bytes(), |it| &it.bytes)
    }

    /// A copy that takes its random numbers from the language's helper, and shows how it ends.
    /// `None` if it needs no edit.
    pub fn with_repeatable_randomness(&self) -> Option<Self> {
        let (language, frontend) = (self.language, self.language.frontend?);
        let edits_of = frontend.repeatable?;
        let mut edited = self.clone();
        for file in edited
            .files
            .iter_mut()
            .filter(|it| language.is_source(&it.name))
        {
            let edits = edits_of(&language.parse([file.text.as_str()])?).into_iter();
            let edits = Vec::from_iter(edits.map(|(range, new)| Edit::new(range, new)));
            file.text = apply_edits(&file.text, &edits);
        }
        (edited.files != self.files).then(|| {
            edited
                .files
                .extend(frontend.helper.map(|(name, text)| SourceFile {
                    name: name.to_owned(),
                    text: text.to_owned(),
                }));
            edited
        })
    }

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
    /// In a notebook, the cell that the line is counted in. Only a finished result has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<usize>,
}

impl Location {
    pub fn new(file: &str, line: usize) -> Self {
        Self {
            file: file.to_owned(),
            line,
            cell: None,
        }
    }

    /// "line 2", or "cell 3, line 2".
    pub fn in_file(&self) -> String {
        let cell = self.cell.map_or(String::new(), |it| format!("cell {it}, "));
        format!("{cell}line {}", self.line)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.cell {
            Some(_) => write!(f, "{}, {}", self.file, self.in_file()),
            None => write!(f, "{}:{}", self.file, self.line),
        }
    }
}

pub type Bytes = Arc<[u8]>;

impl DataFile {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        Self {
            name: name.to_owned(),
            bytes: bytes.into(),
        }
    }

    /// `None` if it is not text.
    pub fn as_source(&self) -> Option<SourceFile> {
        let text = course_textio::decode(&self.bytes);
        (!text.contains('\0')).then(|| SourceFile {
            name: self.name.clone(),
            text,
        })
    }
}
