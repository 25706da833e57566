//! Decides whether a program's output means the same as what was expected, and if not, says why.

pub mod alignment;
mod calls;
mod checker;
mod contains;
mod dialogue;
pub mod diff;
mod difference;
pub mod drawing;
mod equality;
mod extra_lines;
mod general;
mod junit_xml;
mod meanings;
mod mismatch;
mod pixels;
mod plot;
mod program;
mod prompt_wordings;
mod prompts;
mod read_test;
mod rewording;
mod shown_dialogue;
mod suites;
mod taken;
mod tap;
mod test_reports;
mod values;
mod words;

pub use self::calls::{CallChecker, call_in_words, setup_of};
pub use self::checker::{Checker, Review, Setting, Traits};
pub use self::contains::{expected_lines, has_line};
pub use self::dialogue::{
    DialogueJudge, Leniency, pattern_without_prompts, results_of, with_own_output,
};
pub use self::difference::{
    Agreement, Checked, Comparison, Difference, Judgement, Output, transcript,
};
use self::general::TextChecker;
pub use self::general::compare_tokens;
use self::program::{Interactive, ProgramChecker};
pub use self::prompts::{
    PromptPattern, Transcript, find_prompts, own_output, results_in, without_last_request,
};
pub use self::suites::{TestChecker, own_report, report_on, verdict_on};
pub use self::taken::what_was_taken;
pub use self::test_reports::test_reports;
pub use self::values::{Values, Vocabulary, literals_of, reconcile};
pub use self::words::{line_ranges, numbers, shape};

/// The `values` checker before it has seen a problem's cases.
pub static UNINFORMED: Values = Values(Vocabulary::EMPTY);

/// The checkers that suit any assignment.
pub const GENERAL_CHECKERS: [&dyn Checker; 10] = [
    &TextChecker::Exact,
    &TextChecker::Lines,
    &TextChecker::Tokens,
    &UNINFORMED,
    &TextChecker::Contains,
    &TextChecker::Regex,
    &ProgramChecker,
    &Interactive,
    &drawing::DrawingChecker,
    &plot::PlotChecker,
];
