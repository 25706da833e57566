//! What a program produced, and how that stands to what was expected.

use std::collections::BTreeMap;

use crate::language::DataFile;
use crate::model::Evidence;
use crate::run::Run;
use crate::sandbox::{End, Exchange};
use crate::text::{as_text, excerpt, without_escapes};

/// What one run of a program produced.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// For a test that a framework's driver ran, that driver's results.
    pub stdout: Vec<u8>,
    pub stderr: String,
    /// The length of stdout each time that it waited for input.
    pub reads: Vec<usize>,
    /// The files that it wrote, of those that its checker reads.
    pub files: Vec<DataFile>,
    /// What the checker program made of it, if the two had a dialogue.
    pub judgement: Option<Judgement>,
}

/// What came of a checker program's run.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub end: End,
    pub stderr: String,
    /// By the stem of each file that it left in `feedback/`.
    pub feedback: BTreeMap<&'static str, String>,
    /// Whether it read on after the student's program had ended.
    pub saw_the_end: bool,
    /// The output or the dialogue that it judged, to show to the student.
    pub shown: Option<Evidence>,
}

impl Judgement {
    pub fn of(run: &Run, shown: Option<Evidence>) -> Self {
        let read = |name: &'static str| {
            let bytes = run.folder.read(&format!("feedback/{name}.txt"), 1 << 16)?;
            Some((name, excerpt(as_text(&bytes).trim(), 12)))
        };
        let names = ["teammessage", "judgemessage", "wording", "extra_credit"];
        Self {
            end: run.end,
            stderr: run.stderr.clone(),
            feedback: names.into_iter().filter_map(read).collect(),
            saw_the_end: run.exchange.saw_the_end,
            shown,
        }
    }
}

/// A dialogue with a checker program, each line marked with who said it.
pub fn transcript(exchange: &Exchange) -> Option<Evidence> {
    let mut text = String::new();
    for (index, turn) in exchange.turns.iter().enumerate() {
        if exchange.left_out > 0 && index == exchange.turns.len() / 2 {
            text += &format!("({} more turns)\n", exchange.left_out);
        }
        let who = if turn.is_own { "program" } else { "checker" };
        text.extend(
            excerpt(&as_text(&turn.bytes), 4)
                .lines()
                .map(|line| format!("{who}: {line}\n")),
        );
    }
    (!text.is_empty()).then(|| Evidence::Text {
        title: "The dialogue".to_owned(),
        text: text.trim_end().to_owned(),
    })
}

impl Output {
    /// Its stdout as lines of text, without the escapes that colour a terminal or clear it.
    pub fn plain_text(&self) -> String {
        without_escapes(&as_text(&self.stdout).replace("\r\n", "\n"))
    }
}

#[derive(Debug)]
pub enum Comparison {
    Same,
    /// A right answer to the harder version of the problem.
    ExtraCredit,
    /// The right values, put in other words.
    Wording(Difference),
    Different(Difference),
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub message: String,
    pub evidence: Vec<Evidence>,
    /// The written file that it is in, if it is not in stdout.
    pub file: Option<String>,
}

impl Difference {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            evidence: Vec::new(),
            file: None,
        }
    }

    pub fn showing(mut self, evidence: Evidence) -> Self {
        self.evidence.push(evidence);
        self
    }

    /// Adds the start of what the program printed, for when there is nothing to set it against.
    pub fn quoting(self, printed: &str) -> Self {
        if printed.trim().is_empty() {
            return Self::new("The program printed nothing.");
        }
        self.showing(Evidence::Text {
            title: "What it printed".to_owned(),
            text: excerpt(printed, 16),
        })
    }
}

impl From<Result<(), Difference>> for Comparison {
    fn from(result: Result<(), Difference>) -> Self {
        result.map_or_else(Self::Different, |()| Self::Same)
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
    /// `same` is `None` where one of the two shows nothing.
    pub fn of(same: Option<bool>, student_is_right: bool, edited_is_right: bool) -> Self {
        match (same, student_is_right, edited_is_right) {
            (Some(true), false, false) => Self::SameMistake,
            (None | Some(true), _, _) | (_, true, true) => Self::NoEvidence,
            (Some(false), _, _) => Self::Conflict,
        }
    }
}
