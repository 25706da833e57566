//! The ways into a program besides its `main`.

use super::call::Call;
use super::suite::Suite;

/// Each is built with the program, apart from the others. So a run of a public case holds nothing
/// of a hidden call or suite.
#[derive(Clone, Debug)]
pub enum Harness {
    Calls(Vec<Call>),
    Suite(Box<Suite>),
}
