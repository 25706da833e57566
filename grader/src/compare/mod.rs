//! Decides whether a program's output means the same as what was expected, and if not, says why.

mod checker;
mod dialogue;
pub mod diff;
mod difference;
mod general;
mod program;
mod prompts;
mod values;
mod vocabulary;
mod words;

pub use self::checker::{Checker, Review, Setting, Traits};
pub use self::dialogue::{
    Leniency, leniency_needed, results_of, review_dialogue, without_last_request,
};
pub use self::difference::{Agreement, Checked, Comparison, Difference, Output};
pub use self::general::compare_tokens;
use self::general::{Contains, Exact, Lines, RegexChecker, Tokens};
use self::program::ProgramChecker;
pub use self::prompts::{ModelRun, cut_at_reads, dialogues};
use self::values::Values;
pub use self::vocabulary::learn;
pub use self::words::items;

/// The checkers that suit any assignment.
pub const GENERAL_CHECKERS: [&dyn Checker; 7] = [
    &Exact,
    &Lines,
    &Tokens,
    &Values,
    &Contains,
    &RegexChecker,
    &ProgramChecker,
];
