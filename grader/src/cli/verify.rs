//! `grader verify`: tests an assignment's tests, on its model, starter, known mistakes and sample
//! submissions.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{passed_status, show};
use crate::model::DEFAULT_SEED;
use crate::workflow::verify::verify_assignment;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the assignment is sound, 1 if a test of its tests failed, 2 if \
        it cannot be used at all."
)]
pub struct Args {
    /// A built-in assignment's name, or a folder
    assignment: PathBuf,
    /// Verify only this problem
    #[arg(long, value_name = "P")]
    problem: Option<String>,
    /// Make the fresh cases from this seed
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

pub fn run(args: Args) -> Result<ExitCode> {
    verify_assignment(&args.assignment, args.problem.as_deref(), args.seed, &show)
        .map(passed_status)
}
