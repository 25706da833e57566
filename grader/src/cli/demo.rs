//! `grader demo`: grades a small sample class, and says what to try next.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{graded_status, show};
use crate::workflow::demo::run_demo;

#[derive(clap::Args)]
pub struct Args {
    /// Where the sample class and its results go
    #[arg(long, value_name = "DIR", default_value = "demo-results")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    run_demo(&args.out, &show).map(graded_status)
}
