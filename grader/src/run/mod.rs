//! Builds a program, and runs what was built on an input. Both return facts, and know nothing of
//! scores.
//!
//! Whatever the program does is a value. An `Err` is always the grader's or the machine's.

mod build;
mod built;
mod ending;
mod execute;
mod fallback;
mod harness;
mod once;
mod prepared;
mod probe;
mod recipe;
mod runner;
mod sanitize;
mod shims;
mod shortcuts;
mod sources;
mod spare;
mod toolchain;
mod trial;

pub use self::build::{adopt, build_alone};
pub use self::built::{Build, BuildCause, BuildFailure, Built, Unbuilt};
pub use self::ending::Failure;
pub use self::execute::{APPROVED, REJECTED, Run, RunOptions, execute, execute_with};
pub use self::fallback::{BuildAttempt, build, preprocess};
pub use self::once::Once;
pub use self::probe::{build_tool, prove};
pub use self::recipe::{Library, Recipe};
pub use self::runner::{Runner, SanitizerState, TOOL_LIMITS, check_inherited_limits};
pub use self::sanitize::{
    blame, build_filled, build_loadable, build_sanitized, build_screen, is_small, lines_at,
    sanitizer_state,
};
pub use self::sources::{Sources, argument};
pub use self::toolchain::{Toolchain, on_path};
pub use self::trial::{Trial, TrialEnd, TrialOutcome, build_for_trials, run_trials};
