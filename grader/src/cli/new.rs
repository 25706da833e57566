//! `grader new`: starts an assignment.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{show, succeeded};
use crate::workflow::authoring::new_assignment;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    dir: PathBuf,
    /// An assignment to copy, a Kattis problem package, a folder of inputs and outputs, or a
    /// solution with its test files
    #[arg(long, value_name = "SOURCE")]
    from: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    new_assignment(&args.dir, args.from.as_deref(), &show).map(succeeded)
}
