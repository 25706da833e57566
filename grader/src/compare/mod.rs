//! Decides whether a program's output means the same as what was expected, and if not, says why.

mod checker;
pub mod diff;
mod difference;
mod general;
mod program;

pub use self::checker::{Checker, Review, Setting, Traits};
pub use self::difference::{Agreement, Checked, Comparison, Difference, Output};
use self::general::{Exact, Lines, RegexChecker, Tokens};
use self::program::ProgramChecker;

/// The checkers that suit any assignment.
pub const GENERAL_CHECKERS: [&dyn Checker; 5] =
    [&Exact, &Lines, &Tokens, &RegexChecker, &ProgramChecker];
