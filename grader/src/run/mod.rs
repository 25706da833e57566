//! Builds a program, and runs what was built on an input. Both return facts, and know nothing of
//! scores.
//!
//! Whatever the program does is a value. An `Err` is always the grader's or the machine's.

mod attempt;
mod built;
mod compile;
mod ending;
mod execute;
mod fallback;
mod harness;
mod host;
mod input;
mod kind;
mod lines;
mod memory_use;
mod notes;
mod objects;
mod once;
mod prepared;
mod preprocess;
mod recipe;
mod runner;
mod sanitize;
mod shims;
mod shortcuts;
mod sources;
mod spare;
mod spec;
mod tool;
mod toolchain;
mod trial;
mod working_folder;

pub use self::built::{Build, BuildCause, BuildFailure, Built, Unbuilt};
pub use self::compile::adopt;
pub use self::ending::Failure;
pub use self::execute::{APPROVED, REJECTED, Run, execute, execute_tool, execute_with};
pub use self::harness::missing_at_run;
pub use self::input::Input;
pub use self::kind::BuildKind;
pub use self::lines::{blame, lines_at};
pub use self::memory_use::MemoryUse;
pub use self::once::Once;
pub use self::preprocess::preprocess;
pub use self::recipe::{Library, Recipe};
pub use self::runner::{Runner, SanitizerState, TOOL_LIMITS, check_inherited_limits};
pub use self::sanitize::sanitizer_state;
pub use self::sources::{Sources, argument};
pub use self::spec::BuildSpec;
pub use self::tool::{build_tool, prove};
pub use self::toolchain::{Toolchain, installation_of, on_path};
pub use self::trial::{Trial, TrialEnd, TrialOutcome, run_trials};
