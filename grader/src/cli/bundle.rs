//! `grader bundle`: an autograder to upload, and the command that its scripts run.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

use super::check::grade_selection;
use crate::assignment::Assignment;
use crate::authoring::autograder;
use crate::intake;
use crate::judge::{DEFAULT_SEED, Judge, Options};
use crate::report::{gradescope, terminal};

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

pub fn run(args: &Args) -> Result<ExitCode> {
    let Args { site: Site::Gradescope, out, seed, .. } = args;
    let assignment = Assignment::open(&args.assignment)?;
    ensure!(
        !assignment.kit,
        "{} is a starter kit, with only the public cases. Give the assignment itself",
        args.assignment.display()
    );
    ensure!(
        !out.exists() || is_a_bundle(out),
        "{} is already there, and is not an earlier bundle. Choose another name",
        out.display()
    );
    let binary = args.binary.clone().map_or_else(std::env::current_exe, Ok)?;
    let grader = fs::read(&binary).with_context(|| format!("cannot read {}", binary.display()))?;
    let zip = autograder::pack(&assignment, *seed, &binary.to_string_lossy(), &grader)?;
    prepare(&assignment, Options { seed: *seed, sanitize: false, allow_unconfined: true })?;

    // It appears whole or not at all, and only its owner can read the hidden cases in it.
    let write = || -> Result<()> {
        let mut staged = tempfile::NamedTempFile::new_in(std::path::absolute(out)?.parent().unwrap_or(out))?;
        staged.write_all(&zip)?;
        Ok(staged.persist(out).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", out.display()))?;
    let lead = format!("Wrote {}. Upload it under Configure Autograder, and keep it from students.", out.display());
    super::print_with_notes(&lead, &autograder::notes(&assignment), "")
}

fn is_a_bundle(path: &Path) -> bool {
    let archive =
        fs::read(path).ok().filter(|bytes| !bytes.is_empty()).map(|bytes| zip::ZipArchive::new(Cursor::new(bytes)));
    match archive {
        Some(archive) => {
            archive.is_ok_and(|zip| ["grader", "run_autograder"].iter().all(|name| zip.index_for_name(name).is_some()))
        }
        None => path.metadata().is_ok_and(|file| file.is_file() && file.len() == 0),
    }
}

/// Runs every model, so that a broken assignment is found before a student finds it.
fn prepare(assignment: &Assignment, options: Options) -> Result<()> {
    let judge = Judge::new(assignment, options)?;
    assignment.problems.iter().filter(|problem| !problem.manual).try_for_each(|problem| judge.prepare(problem))
}

#[derive(clap::Args)]
pub struct Autograde {
    assignment: PathBuf,
    /// Without it, only the models are run
    submission: Option<PathBuf>,
    #[arg(long)]
    seed: u64,
}

/// Prints `results.json`. Whatever goes to stderr, only staff see.
pub fn autograde(args: &Autograde) -> Result<ExitCode> {
    let assignment = Assignment::open(&args.assignment)?;
    let options = Options { seed: args.seed, sanitize: true, allow_unconfined: false };
    let Some(path) = &args.submission else { return prepare(&assignment, options).map(|()| ExitCode::SUCCESS) };
    let judge = Judge::new(&assignment, options)?;
    let submission = intake::read_one(path, &assignment)?;
    let mut results = Vec::new();
    // One at a time, since the container is small.
    let chosen = assignment.problems.iter().zip(intake::select(&assignment, &submission));
    for (problem, selection) in chosen.filter(|(problem, _)| !problem.manual) {
        let result = grade_selection(&judge, problem, selection);
        let mut result = result.inspect_err(|error| super::tell(&format!("error: {error:#}"))).ok();
        if let Some(result) = &mut result {
            for check in result.failures().filter(|check| check.hidden) {
                super::tell(&anstream::adapter::strip_str(&terminal::in_full(check, result)).to_string());
            }
            result.conceal_hidden_cases();
        }
        results.push((problem, result));
    }
    super::print(&gradescope::render(&submission.notes, &results)?)?;
    Ok(ExitCode::SUCCESS)
}
