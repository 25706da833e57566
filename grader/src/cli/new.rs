//! `grader new`: starts an assignment.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::assignment::{Assignment, MANIFEST, Tree};
use crate::authoring;
use crate::intake::listed;
use crate::visible::count;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make
    dir: PathBuf,
    /// An assignment to copy, a Kattis problem package, or a folder of inputs and outputs
    #[arg(long, value_name = "SOURCE")]
    from: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let folder = &args.dir;
    // Before the import too, which may take a while.
    Tree::check_unused(folder)?;
    let draft = authoring::draft(&authoring::folder_name(folder), args.from.as_deref())?;
    draft.tree.write_to_new(folder)?;
    let problems = Assignment::open_to_record(folder)?.problems;
    let problems = problems.iter().map(|problem| format!("{} ({})", problem.name, count(problem.cases.len(), "case")));
    let shown = folder.to_string_lossy();
    super::print_with_notes(
        &format!("Wrote {shown}, with {}.", listed(problems)),
        &draft.notes,
        &format!(
            "Next, edit {} and run `grader verify {}`.",
            folder.join(MANIFEST).display(),
            shlex::try_quote(&shown)?
        ),
    )
}
