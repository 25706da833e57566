//! Makes new inputs for a problem, for the test of its cases and for the search for a fix.
//!
//! Each example is read into [`tree::Part`]s: values, lists and their counts. New inputs are edits of
//! those. Nothing says what the task allows, so each input comes with its [`Doubt`]s: the ways in
//! which it is unlike all the examples.

mod call;
mod domain;
mod doubt;
mod features;
mod invariants;
mod layout;
mod literals;
mod made_input;
mod maker;
mod mutate;
mod order;
mod reading;
mod span;
mod tree;
mod values;

pub use self::doubt::{Doubt, DoubtKind, Doubts};
pub use self::made_input::{MadeInput, input_key};
pub use self::maker::Maker;
pub use self::reading::{Reading, clean_run, reading};
