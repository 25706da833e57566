//! Builds many small changes to a program at once, behind switches, and runs them on many
//! inputs in one process. The search for a fix and the test of an assignment's cases both use it.

pub mod alignment;
pub mod budget;
pub mod schema;
pub mod score;
pub mod target;
pub mod trial_build;
