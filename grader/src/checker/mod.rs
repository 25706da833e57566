//! Decides whether a program's output means the same as what was expected, and if not, says why.

mod board;
mod cs113_life;
mod cs1312_life;
mod diff;
mod koch;
mod madlib;
#[cfg(test)]
mod properties;
mod text;

use crate::assignment::{Case, Checker, DataFile};
use crate::result::Evidence;

/// What one run of a program produced.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The files that it wrote, of those that the checker [`reads`].
    pub files: Vec<DataFile>,
}

#[derive(Debug)]
pub enum Comparison {
    Same,
    /// The right values, put in other words.
    Wording(Difference),
    Different(Difference),
}

#[derive(Debug)]
pub struct Difference {
    pub message: String,
    pub evidence: Vec<Evidence>,
}

impl Difference {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), evidence: Vec::new() }
    }

    fn showing(mut self, evidence: Evidence) -> Self {
        self.evidence.push(evidence);
        self
    }

    /// Adds the start of what the program printed, for when there is nothing to set it against.
    fn quoting(self, printed: &str) -> Self {
        if printed.trim().is_empty() {
            return Self::new("The program printed nothing.");
        }
        self.showing(Evidence::Text { title: "What it printed".to_owned(), text: crate::visible::excerpt(printed, 16) })
    }
}

impl From<Result<(), Difference>> for Comparison {
    fn from(result: Result<(), Difference>) -> Self {
        result.map_or_else(Self::Different, |()| Self::Same)
    }
}

/// One of the right answers, where a problem has more than one. A program keeps to one throughout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Required,
    ExtraCredit,
}

pub fn readings(checker: &Checker) -> &'static [Reading] {
    match checker {
        Checker::Cs113Life => &[Reading::Required, Reading::ExtraCredit],
        _ => &[Reading::Required],
    }
}

/// Why a case cannot be checked, if it cannot.
pub fn validate(case: &Case) -> Result<(), String> {
    match case.checker {
        Checker::Regex => return text::pattern(&case.expected).map(drop),
        Checker::Koch => return koch::validate(case),
        Checker::Cs1312Life => return cs1312_life::validate(case),
        Checker::Madlib => madlib::validate(case)?,
        Checker::Cs113Life => cs113_life::validate(case)?,
        _ => return Ok(()),
    }
    // These two work the answer out from the input, and what is stored must agree with them.
    let stored = Output { stdout: course_textio::decode(&case.expected).into_bytes(), ..Output::default() };
    match compare_stdout(case, &stored, Reading::Required) {
        Comparison::Different(difference) => {
            Err(format!("this is not a right answer to its case. {}", difference.message))
        }
        _ => Ok(()),
    }
}

/// Whether the checker needs the file of this name, if the program wrote one.
pub fn reads(case: &Case, name: &str) -> bool {
    match case.checker {
        Checker::Koch => koch::is_drawing(name),
        _ => case.expected_files.iter().any(|file| file.name == name),
    }
}

/// For [`Checker::Program`] this compares only the files. The judge runs that program on stdout.
pub fn compare(case: &Case, output: &Output, reading: Reading) -> Comparison {
    if case.checker == Checker::Koch {
        return koch::compare(case, output).into();
    }
    match (compare_stdout(case, output, reading), text::compare_files(&case.checker, &case.expected_files, output)) {
        (Comparison::Different(difference), _) | (_, Err(difference)) => Comparison::Different(difference),
        (comparison, Ok(())) => comparison,
    }
}

fn compare_stdout(case: &Case, output: &Output, reading: Reading) -> Comparison {
    match &case.checker {
        Checker::Program(_) | Checker::Koch => Comparison::Same,
        Checker::Madlib => madlib::compare(case, output).into(),
        Checker::Cs113Life => cs113_life::compare(case, output, reading).into(),
        Checker::Cs1312Life => cs1312_life::compare(case, output),
        Checker::Regex => text::compare_to_pattern(&case.expected, &output.stdout).into(),
        checker => text::compare(checker, &case.expected, &output.stdout).into(),
    }
}

/// An output, and whether it passed its case.
#[derive(Clone, Copy)]
pub struct Checked<'a> {
    pub output: &'a Output,
    pub right: bool,
}

/// How a student's output stands to that of the model with a mistake put in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    /// Both are right, or one of them shows nothing.
    NoEvidence,
    SameMistake,
    Conflict,
}

impl Agreement {
    fn of(same: bool, student_is_right: bool, edited_is_right: bool) -> Self {
        match (same, student_is_right, edited_is_right) {
            (_, true, true) => Self::NoEvidence,
            (false, _, _) => Self::Conflict,
            (true, false, false) => Self::SameMistake,
            (true, _, _) => Self::NoEvidence,
        }
    }
}

pub fn agreement(case: &Case, student: Checked, edited: Checked) -> Agreement {
    let same = match &case.checker {
        _ if student.right && edited.right => None,
        Checker::Cs113Life => return cs113_life::agreement(case, student.output, edited.output),
        Checker::Cs1312Life => cs1312_life::same(student.output, edited.output),
        Checker::Koch => koch::same(case, student.output, edited.output),
        Checker::Madlib => madlib::same(case, student, edited),
        checker => text::same(checker, student.output, edited.output),
    };
    same.map_or(Agreement::NoEvidence, |same| Agreement::of(same, student.right, edited.right))
}

/// The id of a mistake that shows only across cases, so that no edit to the model can stand for it.
/// A case that the program did not finish has no output.
pub fn diagnose(checker: &Checker, runs: &[(&Case, Option<Checked>)]) -> Option<&'static str> {
    match checker {
        Checker::Cs113Life => cs113_life::swaps_rows_and_columns(runs).then_some("rows-columns-swapped"),
        Checker::Cs1312Life => cs1312_life::ignores_seed(runs).then_some("seed-ignored"),
        _ => None,
    }
}

/// Output as lines of text, without the escapes that colour a terminal or clear it.
fn plain_text(stdout: &[u8]) -> String {
    use std::sync::LazyLock;
    static ESCAPE: LazyLock<regex::Regex> =
        LazyLock::new(|| regex::Regex::new("\x1b\\[[0-9;?]*[A-Za-z]").expect("it is valid"));
    let text = crate::visible::as_text(stdout).replace("\r\n", "\n");
    if text.contains('\x1b') { ESCAPE.replace_all(&text, "").into_owned() } else { text }
}
