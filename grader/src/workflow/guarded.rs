//! Runs a diagnosis so that nothing in it can cost anyone a grade.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};

use crate::diagnose::{Diagnosis, Peers, diagnose};
use crate::judge::GradedProgram;

/// Even a panic is only an error.
pub fn diagnose_guarded(
    graded: &GradedProgram,
    peers: &Peers,
    search_seconds: f64,
) -> Result<Diagnosis> {
    catch_unwind(AssertUnwindSafe(|| diagnose(graded, peers, search_seconds))).unwrap_or_else(
        |_| {
            Err(anyhow!(
                "the grader has a bug. Please report it, with this program"
            ))
        },
    )
}
