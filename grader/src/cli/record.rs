//! `grader record`: writes an assignment's expected outputs from its model solutions.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use similar::TextDiff;

use crate::assignment::{Assignment, Bytes, Case, Checker, MANIFEST, Problem, Tree};
use crate::judge::{DEFAULT_SEED, Judge, Options};
use crate::visible::{as_text, count, excerpt, revealed};

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 when every output is up to date, 1 if changes were shown and not written, 2 for an error."
)]
pub struct Args {
    /// The assignment's folder
    dir: PathBuf,
    /// Overwrite outputs that have changed without asking
    #[arg(long, short)]
    yes: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let folder = &args.dir;
    ensure!(
        folder.join(MANIFEST).is_file(),
        "{} has no {MANIFEST}. `grader new DIR --from NAME` copies a built-in assignment",
        folder.display()
    );
    let assignment = Assignment::open_to_record(folder)?;
    let judge = Judge::new(&assignment, Options { seed: DEFAULT_SEED, sanitize: false, allow_unconfined: true })?;

    let (mut new, mut changed, mut unchanged) = (Tree::default(), Tree::default(), 0);
    let mut text = String::new();
    for problem in assignment.problems.iter().filter(|problem| !problem.manual) {
        if problem.model.is_none() {
            text += &format!("{} has no model in {0}/solution/, so nothing is recorded for it.\n", problem.name);
            continue;
        }
        for (case, name, bytes) in answers(&judge, problem)? {
            match assignment.tree.get(&name) {
                None => new.insert(&name, bytes),
                // A pattern is the instructor's own work, and a file saved on Windows is no change.
                Some(old)
                    if case.checker == Checker::Regex
                        || *old == bytes
                        || course_textio::decode(old).as_bytes() == &*bytes =>
                {
                    unchanged += 1
                }
                Some(old) => {
                    text += &format!("{} has changed:\n{}\n\n", assignment.tree.shown(&name), difference(old, &bytes));
                    changed.insert(&name, bytes);
                }
            }
        }
    }
    new.write_to(folder)?;
    let (new, differing) = (new.under("").len(), changed.under("").len());
    super::print(&format!(
        "{text}{} written, {unchanged} unchanged, {differing} changed.\n",
        count(new, "new output")
    ))?;
    if differing > 0 {
        if !args.yes && !confirmed()? {
            super::print("Nothing was overwritten. If the model is right, run this again with --yes.\n")?;
            return Ok(ExitCode::FAILURE);
        }
        changed.write_to(folder)?;
        super::print(&format!("{} overwritten.\n", count(differing, "output")))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Every file of expected output, by its name in the assignment.
fn answers<'a>(judge: &Judge, problem: &'a Problem) -> Result<Vec<(&'a Case, String, Bytes)>> {
    let mut files = Vec::new();
    for case in &problem.cases {
        let (answered, stem) = (judge.answered(problem, case)?, format!("{}/cases/{}", problem.name, case.name));
        files.push((case, format!("{stem}.out"), answered.expected));
        files.extend(
            answered
                .expected_files
                .into_iter()
                .map(|file| (case, format!("{stem}.outfiles/{}", file.name), file.bytes)),
        );
    }
    Ok(files)
}

fn difference(old: &[u8], new: &[u8]) -> String {
    let (old, new) = (as_text(old), as_text(new));
    let diff = TextDiff::configure().timeout(std::time::Duration::from_secs(1)).diff_lines(&old, &new);
    let unified = diff.unified_diff().context_radius(1).to_string();
    excerpt(&unified.split_terminator('\n').map(|line| format!("  {}\n", revealed(line))).collect::<String>(), 20)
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
