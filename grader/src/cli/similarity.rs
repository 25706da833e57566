//! `grader similarity`: the pairs of submissions that are worth a look.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{show, succeeded};
use crate::workflow::similarity::find_pairs;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in assignment's name, or a folder
    assignment: PathBuf,
    /// The course site's download, a mailbox, or a folder with one folder for each student
    submissions: PathBuf,
    /// Where similarity.html and similarity.csv go: a new folder, or the one that `grade` wrote
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// An earlier year's submissions or results folder, to compare with too. May be repeated
    #[arg(long, value_name = "DIR")]
    also: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    find_pairs(
        &args.assignment,
        &args.submissions,
        &args.out,
        &args.also,
        &show,
    )
    .map(succeeded)
}
