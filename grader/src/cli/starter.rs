//! `grader starter`: the kit that students start from.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;

use crate::assignment::Assignment;
use crate::authoring::kit::{self, GRADER};
use crate::language::{LANGUAGES, Language};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in assignment's name, or a folder
    assignment: PathBuf,
    /// The folder to make
    dir: PathBuf,
    /// The language of the shells [default: each problem's first]
    #[arg(long, value_name = "L", value_parser = PossibleValuesParser::new(LANGUAGES.map(|language| language.name)))]
    language: Option<String>,
    /// Put a copy of this program in the kit, for students on the same kind of machine
    #[arg(long)]
    with_grader: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (assignment, folder) = (Assignment::open(&args.assignment)?, &args.dir);
    let draft = kit::draft(&assignment, args.language.as_deref().and_then(Language::named))?;
    ensure!(
        !draft.tree.entries("").contains_key(GRADER),
        "a kit keeps the name `{GRADER}` for the grader, and the assignment has a file or folder of that name. Rename it"
    );
    draft.tree.write_to_new(folder)?;
    if args.with_grader {
        let copy = folder.join(GRADER);
        std::fs::copy(std::env::current_exe()?, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
    }
    let check = if args.with_grader { "./grader check" } else { "grader check" };
    let lead = format!("Wrote {}. In it, complete the parts marked FIXME, and run `{check}`.", folder.display());
    super::print_with_notes(&lead, &draft.notes, "")
}
