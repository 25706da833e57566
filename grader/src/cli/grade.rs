//! `grader grade`: a whole class, from its download to its results folder.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{graded_status, show};
use crate::store::Given;
use crate::workflow::grade::{GradeRequest, grade_class};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in assignment's name, or a folder
    assignment: PathBuf,
    /// The course site's download, a mailbox, or a folder with one folder for each student
    submissions: PathBuf,
    /// The results folder. It remembers --roster, --due, --seed, --no-sanitize and --keep-higher
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many programs to grade at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Who should have handed in. `none` forgets the roster
    #[arg(long, value_name = "SHEET")]
    roster: Option<PathBuf>,
    /// The deadline with its zone, such as '2024-09-20 23:59 America/Chicago'. `none` forgets it
    #[arg(long, value_name = "TIME")]
    due: Option<String>,
    /// What the fresh cases are made from [default: one that no student can know]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Grade only part I of N, counted from 0, into the cache. A plain run then writes the class's
    /// files
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    /// Regrade this student alone, and show the hidden cases that failed
    #[arg(long, value_name = "ID", conflicts_with = "shard")]
    student: Option<String>,
    /// Skip the sanitizer pass, which finds memory errors
    #[arg(long, overrides_with = "sanitize")]
    no_sanitize: bool,
    /// Undo a remembered --no-sanitize
    #[arg(long)]
    sanitize: bool,
    /// Print what would change, and change no grade and no page
    #[arg(long, conflicts_with = "shard")]
    dry_run: bool,
    /// Where a changed assignment would lower a program's score, keep the earlier one
    #[arg(long, overrides_with = "no_keep_higher")]
    keep_higher: bool,
    /// Undo a remembered --keep-higher
    #[arg(long)]
    no_keep_higher: bool,
    /// Do not look for where the mistakes are, or try passing programs on more inputs. The grades are the same
    #[arg(long)]
    no_diagnose: bool,
    /// Run students' code even where this machine cannot confine it
    #[arg(long)]
    unconfined: bool,
}

fn shard(text: &str) -> Result<(usize, usize), String> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers
        .filter(|(index, count)| index < count)
        .ok_or("write I/N with I from 0 to N-1, such as 0/4".to_owned())
}

pub fn run(args: Args) -> Result<ExitCode> {
    let given = Given {
        seed: args.seed,
        sanitize: (args.sanitize || args.no_sanitize).then_some(args.sanitize),
        keep_higher: (args.keep_higher || args.no_keep_higher).then_some(args.keep_higher),
        due: args.due,
        roster: args.roster,
        course: None,
    };
    let request = GradeRequest {
        assignment: args.assignment,
        submissions: Some(args.submissions),
        out: args.out,
        jobs: args.jobs,
        given,
        shard: args.shard,
        student: args.student,
        unconfined: args.unconfined,
        no_diagnose: args.no_diagnose,
        dry_run: args.dry_run,
    };
    grade_class(&request, &show).map(graded_status)
}
