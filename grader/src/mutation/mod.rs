//! Makes small changes to a program, builds them all at once behind switches, and runs them on many
//! inputs in one process. The search for a fix and the test of an assignment's cases both use it.

pub mod alignment;
pub mod budget;
pub mod candidates;
pub mod change;
pub mod code;
pub mod gaps;
pub mod schema;
pub mod score;
pub mod target;
pub mod tokens;
pub mod trial_build;
pub mod values;
pub mod variables;
