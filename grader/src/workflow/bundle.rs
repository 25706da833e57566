//! An autograder to upload, and the command that its scripts run.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::check::grade_selection;
use super::event::{Event, Listener, report_made};
use super::seed::seed_from;
use crate::authoring::autograder;
use crate::judge::{Judge, Options, ensure_memory_checked};
use crate::model::{Assignment, Check, DEFAULT_SEED, WORDINGS};
use crate::report::{gradescope, terminal};
use crate::text::without_escapes;
use crate::{intake, load};

/// `binary` is the grader to pack, if not the one that is running.
pub fn write_bundle(
    source: &Path,
    out: &Path,
    seed: Option<u64>,
    binary: Option<PathBuf>,
    listener: Listener,
) -> Result<()> {
    let assignment = load::open_whole(source)?;
    ensure!(
        !out.exists() || is_a_bundle(out),
        "{} is already there, and is not an earlier bundle. Choose another name",
        out.display()
    );
    let binary = binary.map_or_else(std::env::current_exe, Ok)?;
    let grader = fs::read(&binary).with_context(|| format!("cannot read {}", binary.display()))?;
    let zip = autograder::pack(&assignment, seed, &binary.to_string_lossy(), &grader)?;
    let options = Options {
        seed: seed.unwrap_or(DEFAULT_SEED),
        ..Options::FOR_AUTHORING
    };
    prepare(&assignment, options)?;

    // It appears whole or not at all, and only its owner can read the hidden cases in it.
    let write = || -> Result<()> {
        let mut staged =
            tempfile::NamedTempFile::new_in(std::path::absolute(out)?.parent().unwrap_or(out))?;
        staged.write_all(&zip)?;
        Ok(staged.persist(out).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", out.display()))?;
    let lead = format!(
        "Wrote {}. Upload it under Configure Autograder, and keep it from students.",
        out.display()
    );
    report_made(listener, &lead, &autograder::notes(&assignment), "")
}

/// An empty file may be replaced too.
fn is_a_bundle(path: &Path) -> bool {
    let zip = File::open(path)
        .ok()
        .and_then(|it| ZipArchive::new(it).ok());
    let names = ["grader", "run_autograder"];
    zip.is_some_and(|zip| names.iter().all(|it| zip.index_for_name(it).is_some()))
        || fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0)
}

fn prepare(assignment: &Assignment, options: Options) -> Result<()> {
    Judge::new(assignment, options)?.prepare_all(assignment)
}

/// Reports `results.json`, or with no submission only runs the models. Only staff see the warnings.
pub fn grade_upload(
    source: &Path,
    submission: Option<PathBuf>,
    seed: Option<u64>,
    diagnose: bool,
    listener: Listener,
) -> Result<()> {
    let assignment = load::open(source)?;
    let read = |path: PathBuf| intake::read_one(&path, &assignment);
    let submission = submission.map(read).transpose()?;
    let options = Options {
        // A student sees the fresh cases that failed, and may then hand in again.
        seed: seed.unwrap_or_else(|| {
            submission
                .as_ref()
                .map_or(DEFAULT_SEED, |it| seed_from([it]))
        }),
        sanitize: true,
        allow_unconfined: false,
    };
    let Some(submission) = submission else {
        return prepare(&assignment, options);
    };
    let judge = Judge::new(&assignment, options)?;
    judge.check_inherited_limits()?;
    let mut results = Vec::new();
    // One at a time, since the container is small.
    let chosen = assignment
        .problems
        .iter()
        .zip(intake::select(&assignment, &submission));
    for (problem, selection) in chosen.filter(|(problem, _)| !problem.manual) {
        let diagnosed = diagnose.then_some(&assignment);
        let graded = grade_selection(&judge, problem, selection, diagnosed, listener)
            .and_then(|result| ensure_memory_checked(problem, &result).map(|()| result));
        let result = match graded {
            Ok(mut result) => {
                for check in result.failures().filter(|check| check.hidden) {
                    listener(Event::Trouble(&without_escapes(&terminal::in_full(
                        check, &result,
                    ))))?;
                }
                if !result.findings.is_empty() {
                    let findings = without_escapes(&terminal::findings(&result));
                    listener(Event::Trouble(&format!("{}\n{findings}", problem.name)))?;
                }
                let waiting = result.checks.iter().flat_map(Check::waiting);
                for text in BTreeSet::from_iter(waiting.map(|it| &it.text)) {
                    listener(Event::Trouble(&format!(
                        "{}: `{text}` is undecided. Give it a row in the assignment's {WORDINGS}.",
                        problem.name
                    )))?;
                }
                result.conceal(assignment.show);
                Some(result)
            }
            Err(error) => listener(Event::Trouble(&format!("error: {error:#}"))).map(|()| None)?,
        };
        results.push((problem, result));
    }
    listener(Event::Report(&gradescope::render(
        &submission.notes,
        &results,
    )?))
}
