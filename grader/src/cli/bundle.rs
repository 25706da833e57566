//! `grader bundle`: an autograder to upload, and the command that its scripts run.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{show, succeeded};
use crate::model::DEFAULT_SEED;
use crate::workflow::bundle::{grade_upload, write_bundle};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in assignment's name, or a folder
    assignment: PathBuf,
    /// The site that will run it
    #[arg(long = "for", value_enum, value_name = "SITE")]
    site: Site,
    /// The file to write
    #[arg(long, short, value_name = "ZIP")]
    out: PathBuf,
    /// Make the fresh cases from this seed
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Pack this build of the same version of the grader [default: the one that is running]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Site {
    Gradescope,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args {
        assignment,
        site: Site::Gradescope,
        out,
        seed,
        binary,
    } = args;
    write_bundle(&assignment, &out, seed, binary, &show).map(succeeded)
}

#[derive(clap::Args)]
pub struct Autograde {
    assignment: PathBuf,
    /// Without it, only the models are run
    submission: Option<PathBuf>,
    #[arg(long)]
    seed: u64,
    /// Do not look for where the mistakes are
    #[arg(long)]
    no_diagnose: bool,
}

/// Prints `results.json`. Whatever goes to stderr, only staff see.
pub fn autograde(args: Autograde) -> Result<ExitCode> {
    grade_upload(
        &args.assignment,
        args.submission.as_deref(),
        args.seed,
        !args.no_diagnose,
        &show,
    )
    .map(succeeded)
}
