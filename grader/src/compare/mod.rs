//! Decides whether a program's output means the same as what was expected, and if not, says why.

pub mod alignment;
mod calls;
mod checker;
mod dialogue;
pub mod diff;
mod difference;
mod equality;
mod general;
mod program;
mod prompts;
mod suites;
mod test_reports;
mod values;
mod vocabulary;
mod words;

pub use self::calls::{CallChecker, call_in_words, setup_of};
pub use self::checker::{Checker, Review, Setting, Traits};
pub use self::dialogue::{
    Leniency, leniency_needed, results_of, review_dialogue, without_last_request,
};
pub use self::difference::{
    Agreement, Checked, Comparison, Difference, Judgement, Output, transcript,
};
use self::general::TextChecker;
pub use self::general::compare_tokens;
use self::program::{Interactive, ProgramChecker};
pub use self::prompts::{ModelRun, cut_at_reads, dialogues};
pub use self::suites::{TestChecker, report_on, verdict_on};
pub use self::test_reports::test_reports;
use self::values::Values;
pub use self::vocabulary::learn;
pub use self::words::{items, line_ranges, numbers};

/// The checkers that suit any assignment.
pub const GENERAL_CHECKERS: [&dyn Checker; 8] = [
    &TextChecker::Exact,
    &TextChecker::Lines,
    &TextChecker::Tokens,
    &Values,
    &TextChecker::Contains,
    &TextChecker::Regex,
    &ProgramChecker,
    &Interactive,
];
