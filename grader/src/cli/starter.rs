//! `grader starter`: the kit that students start from.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{show, succeeded};
use crate::workflow::authoring::write_kit;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in assignment's name, or a folder
    assignment: PathBuf,
    /// The folder to make
    dir: PathBuf,
    /// The language of the stubs, such as c, c++, rust, python or java [default: each problem's
    /// first]
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// Put a copy of this program in the kit, for students on the same kind of machine
    #[arg(long)]
    with_grader: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    write_kit(
        &args.assignment,
        &args.dir,
        args.language.as_deref(),
        args.with_grader,
        &show,
    )
    .map(succeeded)
}
