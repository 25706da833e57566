//! All that one run of a program is given.

use std::sync::Arc;

use crate::language::{Bytes, DataFile};
use crate::model::{Case, Tests};

#[derive(Clone, Default)]
pub struct Input {
    pub arguments: Vec<String>,
    pub stdin: Bytes,
    /// Where each part of `stdin` ends, if it is typed. Otherwise it is a file.
    pub keystrokes: Option<Vec<usize>>,
    /// Put in the program's working folder.
    pub files: Vec<DataFile>,
    /// The tests of a suite that it is to run.
    pub tests: Option<Arc<Tests>>,
    /// A time limit in place of the problem's.
    pub seconds: Option<f64>,
    /// The size of the right output, and the right files. A limit never stands in their way.
    pub expected_bytes: usize,
    pub expected_files: Vec<DataFile>,
    /// The name of the case's checker, for a helper that saves what only that one reads.
    pub checker: &'static str,
    /// Another number gives the program other random numbers, and another time of day.
    pub salt: u32,
    /// Whether an interpreter that has already started may be forked for it.
    pub may_fork: bool,
    /// What new blocks from malloc hold.
    pub heap_fill: Option<u8>,
}

impl Input {
    pub fn of(case: &Case) -> Self {
        Self {
            arguments: case.arguments.clone(),
            stdin: case.stdin.clone(),
            keystrokes: case.keystrokes(),
            files: case.files.clone(),
            tests: case.tests().cloned().map(Arc::new),
            seconds: case.seconds,
            expected_bytes: case.expected.len(),
            expected_files: case.expected_files.clone(),
            checker: case.checker.name,
            ..Self::default()
        }
    }

    pub fn from_arguments(arguments: Vec<String>) -> Self {
        Self {
            arguments,
            ..Self::default()
        }
    }

    /// For a checker program that is to judge what was `printed` on a case, as Kattis runs one.
    pub fn for_checker(case: &Case, printed: &[u8]) -> Self {
        let answer = match str::from_utf8(&case.expected) {
            Ok(_) => course_textio::decode(&case.expected).into_bytes(),
            Err(_) => case.expected.to_vec(),
        };
        let paths = ["case.in", "case.ans", "feedback/"].map(str::to_owned);
        let given = case.files.iter().map(|file| DataFile {
            name: format!("case.files/{}", file.name),
            ..file.clone()
        });
        let arguments: String = case.arguments.iter().map(|it| format!("{it}\n")).collect();
        let own = [
            DataFile::new("case.in", &case.stdin),
            DataFile::new("case.ans", &answer),
            DataFile::new("case.args", arguments.as_bytes()),
            DataFile::new("feedback/.keep", b""),
        ];
        Self {
            arguments: [&paths[..], &case.checker.arguments].concat(),
            stdin: printed.into(),
            files: own.into_iter().chain(given).collect(),
            ..Self::default()
        }
    }
}
