//! Proposes small changes to a program's source. It builds and runs nothing.

pub mod candidates;
pub mod change;
pub mod code;
pub mod gaps;
pub mod tokens;
pub mod values;
pub mod variables;
