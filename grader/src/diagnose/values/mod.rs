//! Runs a program beside a corrected copy of itself, and finds the first value or decision that
//! goes wrong.
//!
//! The copy has the student's own variables, so nothing here holds another program's code or names.

mod divergence;
mod parting;
mod points;
mod recording;
mod table;

pub use self::divergence::{Divergence, SideBySide};
pub use self::recording::{Recorder, Visit};
pub use self::table::{names_in, table, values_in};
