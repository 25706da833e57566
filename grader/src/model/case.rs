//! One case: what a program is given, and what it must produce.

use std::sync::Arc;

use crate::language::SourceFile;

pub type Bytes = Arc<[u8]>;

/// A file that need not be text. Its name is a relative path with `/` between the parts.
#[derive(Clone, Debug, PartialEq)]
pub struct DataFile {
    pub name: String,
    pub bytes: Bytes,
}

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
}

impl Case {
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
