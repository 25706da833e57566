//! `grader check`: one submission.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{passed_status, show};
use crate::model::DEFAULT_SEED;
use crate::workflow::check::{CheckRequest, Format, check_one};

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 for full marks, 1 for less, 2 if it could not grade.")]
pub struct Args {
    /// A built-in assignment's name, or a folder [default: the starter kit that you are in]
    assignment: Option<PathBuf>,
    /// The submission: a folder, a file or an archive [default: .]
    path: Option<PathBuf>,
    /// Check only this problem
    #[arg(long, value_name = "P")]
    problem: Option<String>,
    /// Check the built programs in this folder, on the cases alone
    #[arg(long, value_name = "DIR", conflicts_with = "path")]
    bin_dir: Option<PathBuf>,
    /// Make the fresh cases from this seed
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Skip the sanitizer pass
    #[arg(long)]
    no_sanitize: bool,
    /// Do not look for where the mistakes are. The score is the same
    #[arg(long)]
    no_diagnose: bool,
    /// Show what is for staff too: the details of hidden cases, every finding and the fix
    #[arg(long)]
    show_hidden: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let request = CheckRequest {
        assignment: args.assignment,
        path: args.path,
        problem: args.problem,
        bin_dir: args.bin_dir,
        seed: args.seed,
        sanitize: !args.no_sanitize,
        diagnose: !args.no_diagnose,
        show_hidden: args.show_hidden,
        format: args.format,
    };
    check_one(&request, &show).map(passed_status)
}
