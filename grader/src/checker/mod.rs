//! Compares a program's output with what was expected.

use crate::assignment::Case;

/// Why a case cannot be checked, if it cannot.
pub fn validate(case: &Case) -> Result<(), String> {
    str::from_utf8(&case.expected).map(drop).map_err(|error| error.to_string())
}
