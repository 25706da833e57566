//! What the tests share. A course in a temporary folder runs the grader, and the rest writes its
//! inputs or reads what came out.

pub mod browser;
mod course;
mod files;
mod problem;
mod programs;
mod results;
mod run;
pub mod sandboxed;

pub use self::course::{Course, MANIFEST, NO_SEARCH, SECRETS};
pub use self::files::{files_below, in_project, project_text, unzip, zip};
pub use self::programs::{SMALL_SUMS_ONLY, c, compile, program, source};
pub use self::results::{
    check, checks, failures, first_command, first_failure, first_verdicts, message, problem_named,
    verdicts,
};
pub use self::run::{Run, Runnable, eventually};

/// Shows the text if it lacks one of the parts.
macro_rules! assert_contains {
    ($text:expr, $($part:expr),+ $(,)?) => {
        match &$text {
            text => { $(assert!(text.contains($part), "no {:?} in:\n{text}", $part);)+ }
        }
    };
}

/// Shows the text if it has one of the parts.
macro_rules! assert_lacks {
    ($text:expr, $($part:expr),+ $(,)?) => {
        match &$text {
            text => { $(assert!(!text.contains($part), "{:?} is in:\n{text}", $part);)+ }
        }
    };
}
