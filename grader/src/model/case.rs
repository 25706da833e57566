//! One case: what a program is given, and what it must produce.

use std::sync::Arc;

use super::call::Call;
use super::dialogue::Turn;
use crate::language::{Bytes, DataFile};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub seconds: f64,
    /// The problem's own `seconds`, where a run is given more or less. A case's own limit changes
    /// in the same proportion.
    pub usual_seconds: f64,
    pub memory_mb: u64,
    pub stack_mb: u64,
    pub output_mb: u64,
    pub processes: bool,
}

/// One test, or several to be run together.
#[derive(Clone, Debug)]
pub struct Tests {
    /// Empty for all of the suite's.
    pub ids: Vec<String>,
    /// The test's own name, which a hidden case does not have for its own.
    pub title: String,
    pub choice: TestChoice,
    /// What a run may take on top of a test's limit.
    pub start_seconds: f64,
    /// Whether its runner starts processes.
    pub forks: bool,
}

/// Which of a suite's tests can be run without the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TestChoice {
    Any,
    OneOrAll,
    All,
}

#[derive(Clone, Debug)]
pub struct CustomBuild {
    /// A shell command, run in the folder that holds the sources.
    pub build: String,
    /// The program that it makes, and any first arguments.
    pub run: Vec<String>,
}

/// How a case gets at the program. A number is that of one of the problem's harnesses.
#[derive(Clone, Debug, Default)]
pub enum Entry {
    #[default]
    Main,
    /// The program talks with the checker program, which is given the case's input.
    Dialogue,
    Call(usize, Arc<Call>),
    Tests(usize, Tests),
}

impl Entry {
    pub fn harness(&self) -> Option<usize> {
        match self {
            Self::Main | Self::Dialogue => None,
            Self::Call(harness, _) | Self::Tests(harness, _) => Some(*harness),
        }
    }
}

/// The keys that every kind of case has. Each that is set replaces an earlier value.
#[derive(Clone, Debug, Default)]
pub struct CaseSettings {
    pub weight: Option<f64>,
    pub hidden: Option<bool>,
    pub hint: Option<String>,
    pub description: Option<String>,
    pub seconds: Option<f64>,
}

impl CaseSettings {
    pub fn apply(&self, case: &mut Case) {
        case.weight = self.weight.unwrap_or(case.weight);
        case.hidden = self.hidden.unwrap_or(case.hidden);
        case.hint = self.hint.clone().or(case.hint.take());
        case.description = self.description.clone().or(case.description.take());
        case.seconds = self.seconds.or(case.seconds);
    }
}

/// Whether a name fits a pattern, in which `*` stands for any text.
pub fn name_fits(pattern: &str, name: &str) -> bool {
    // No case has a NUL in its name, so `?` stays an ordinary character.
    wildmatch::WildMatchPattern::<'*', '\0'>::new(pattern).matches(name)
}

/// Whether a `[problem.cases.PATTERN]` table is for this case. A pattern that hides cases also fits in
/// any subfolder and with any capitals, since a case that it missed would be handed out.
pub fn table_fits(pattern: &str, hidden: Option<bool>, name: &str) -> bool {
    let loosely = || {
        name_fits(
            &format!("*/{pattern}").to_lowercase(),
            &format!("/{name}").to_lowercase(),
        )
    };
    name_fits(pattern, name) || hidden == Some(true) && pattern.contains('*') && loosely()
}

/// A checker, as `assignment.toml` names it and sets it up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CheckerChoice {
    pub name: &'static str,
    pub options: TokenOptions,
    pub aspects: Aspects,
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

/// Which of a drawing's aspects count. Where one is not set, staff decide.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aspects {
    pub place: Option<bool>,
    pub turn: Option<bool>,
    pub size: Option<bool>,
    pub colour: Option<bool>,
}

/// Lines that other cases expect, and that a right answer to this one has no cause to print.
#[derive(Clone, Debug, Default)]
pub struct OtherAnswers {
    pub lines: Vec<String>,
    /// Whether a run of the model has shown that it prints none of them.
    pub are_wrong: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    pub name: String,
    /// Shown in place of the name.
    pub description: Option<String>,
    pub entry: Entry,
    /// Its own time limit.
    pub seconds: Option<f64>,
    pub arguments: Vec<String>,
    pub stdin: Bytes,
    /// Put in the program's working folder.
    pub files: Vec<DataFile>,
    pub expected: Bytes,
    /// The files that the program must write.
    pub expected_files: Vec<DataFile>,
    /// How far off each of a pixel's four values may be, of 255.
    pub pixel_tolerance: u8,
    pub status: Option<i32>,
    pub checker: CheckerChoice,
    pub weight: f64,
    pub hint: Option<String>,
    pub hidden: bool,
    /// For a hidden test whose name and verdict are public: all that is told of its failure.
    pub public_message: Option<String>,
    /// Made from the seed, not stored.
    pub fresh: bool,
    /// Whether only its status and its files count.
    pub any_output: bool,
    /// Whether what a program prints to ask for input is free.
    pub free_prompts: bool,
    /// The expected output, cut where the model read. Empty where that is not known.
    pub dialogue: Vec<Turn>,
    /// Only for the `contains` checker.
    pub other_answers: Option<OtherAnswers>,
}

impl Case {
    /// Where each part of the input ends, as it is typed: by lines, or where prompts are set apart,
    /// by words, so that a prompt between two values on a line is seen. The middle of a long
    /// input goes in large parts. `None` for input that is given as a file.
    pub fn keystrokes(&self) -> Option<Vec<usize>> {
        self.keystrokes_for(&self.stdin)
    }

    /// The same, for another input to this case.
    pub fn keystrokes_for(&self, stdin: &[u8]) -> Option<Vec<usize>> {
        const MOST_PARTS: usize = 500;
        /// Of a long input, so many parts are typed one by one at its end.
        const LAST_PARTS: usize = 100;
        /// A part must fit into a pipe.
        const MOST_BYTES: usize = 16_000;
        let is_apart = self.sets_prompts_apart();
        let start = match self.call() {
            Some(call) if is_apart => Some(self.stdin.len() - call.input.len()),
            _ => self.is_plain().then_some(0),
        };
        let start = start.filter(|&it| it < stdin.len().min(2 * MOST_BYTES))?;
        let is_end = |&end: &usize| {
            let is_between_words = || stdin[end - 1] == b' ' && !stdin[end].is_ascii_whitespace();
            end == stdin.len()
                || stdin[end - 1] == b'\n'
                || (is_apart && is_between_words())
                || end % MOST_BYTES == 0
        };
        if !is_apart && (stdin.len() >= 2 * MOST_BYTES || str::from_utf8(stdin).is_err()) {
            return None;
        }
        let mut ends = Vec::from_iter((start.max(1)..=stdin.len()).filter(is_end));
        if ends.len() > MOST_PARTS {
            let middle = ends[MOST_PARTS - LAST_PARTS]..ends[ends.len() - LAST_PARTS];
            ends.retain(|end| !middle.contains(end) || end % MOST_BYTES == 0);
            return is_apart.then_some(ends);
        }
        Some(ends)
    }

    /// Whether it is a run of `main` on a fixed input.
    pub fn is_plain(&self) -> bool {
        matches!(self.entry, Entry::Main)
    }

    pub fn call(&self) -> Option<&Call> {
        match &self.entry {
            Entry::Call(_, call) => Some(call),
            _ => None,
        }
    }

    pub fn tests(&self) -> Option<&Tests> {
        match &self.entry {
            Entry::Tests(_, tests) => Some(tests),
            _ => None,
        }
    }

    /// Whether its output is judged without the prompts.
    pub fn sets_prompts_apart(&self) -> bool {
        self.free_prompts || self.judges_values()
    }

    pub fn judges_values(&self) -> bool {
        self.checker.name == "values"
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
