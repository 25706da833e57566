//! `grader course`: a whole term, from its `course.toml`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{graded_status, show};
use crate::workflow::course::{CourseRequest, grade_course};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds course.toml
    dir: PathBuf,
    /// How many programs to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print what would change, and change no grade and no page
    #[arg(long)]
    dry_run: bool,
    /// Do not look for where the mistakes are, or try passing programs on more inputs. The grades are the same
    #[arg(long)]
    no_diagnose: bool,
    /// Run students' code even where this machine cannot confine it
    #[arg(long)]
    unconfined: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let request = CourseRequest {
        course: args.dir,
        jobs: args.jobs,
        dry_run: args.dry_run,
        no_diagnose: args.no_diagnose,
        unconfined: args.unconfined,
    };
    grade_course(&request, &show).map(graded_status)
}
