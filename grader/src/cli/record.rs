//! `grader record`: writes an assignment's expected outputs from its model solutions.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{passed_status, show};
use crate::workflow::record::record_outputs;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 when every output is up to date, 1 if changes were shown and not \
        written, 2 for an error."
)]
pub struct Args {
    /// The assignment's folder
    dir: PathBuf,
    /// Overwrite outputs that have changed without asking
    #[arg(long, short)]
    yes: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    record_outputs(&args.dir, || Ok(args.yes || confirmed()?), &show).map(passed_status)
}

fn confirmed() -> Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    write!(io::stderr(), "Overwrite them? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
