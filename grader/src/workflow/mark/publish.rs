//! Makes the grades and the pages again from the stored results and staff's files.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::gradebook::{Class, Judged, changes_between, keep_typed_scores};
use crate::model::Assignment;
use crate::report::class_text;
use crate::report::export::edits_since_grading;
use crate::store::{Archive, LEDGER, Ledger, ResultsFolder, SavedOptions};
use crate::workflow::event::{Event, Listener};
use crate::workflow::pages::{write_class, write_reports};
use crate::workflow::take_in::CachedSelector;
use crate::workflow::version::{FolderVersion, time_and_size};

/// A marker file, which exists while a saved change is not yet in the grades.
const UNPUBLISHED: &str = "grader-state/unpublished";
const PAUSE: Duration = Duration::from_millis(250);

/// What `grader grade` stored in a results folder, from which the class is read.
pub struct StoredClass {
    pub folder: ResultsFolder,
    pub ledger: Ledger,
    assignment: Assignment,
    options: SavedOptions,
    archive: Archive,
}

impl StoredClass {
    pub fn read(dir: &Path) -> Result<Self> {
        let folder = ResultsFolder::open(dir)?;
        let assignment = folder.outline()?;
        Ok(Self {
            ledger: Ledger::read(&folder)?,
            options: SavedOptions::remembered(&folder, &assignment)?,
            archive: Archive::read(&folder)?,
            assignment,
            folder,
        })
    }

    pub fn class(&self) -> Result<Class<'_>> {
        let selector = CachedSelector::new(&self.assignment, &self.folder);
        let class = Class::read(
            &self.assignment,
            &self.folder,
            &self.options,
            &self.archive,
            |it| selector.select(it),
        )?;
        // It only saves time, and the page must open where nothing can be written.
        let _ = selector.save();
        Ok(class)
    }

    /// Whether a student who has a grade has a program that was never run, as after a killed run.
    fn lacks_results(&self) -> Result<bool> {
        let class = self.class()?;
        let has_grade = |id: &&str| {
            self.ledger
                .record(id)
                .is_some_and(|it| it.summary.score.is_some())
        };
        for team in (0..class.team_count()).filter(|&it| class.ids(it).iter().any(has_grade)) {
            let stored = class.stored(team)?;
            let is_lacking = |it| matches!(class.judged(&stored, team, it), Judged::Failed(_));
            if (0..self.assignment.problems.len()).any(is_lacking) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A grader that kept no versions may have filled this folder. Its answers are kept before a new
/// download replaces them.
pub fn keep_first_versions(folder: &ResultsFolder) -> Result<()> {
    if !folder.has_versions()
        && let Ok(stored) = StoredClass::read(&folder.path(""))
        && let Ok(class) = stored.class()
    {
        (0..class.team_count()).try_for_each(|team| class.keep_versions(team))?;
    }
    Ok(())
}

/// Waits for any run of `grader grade`, whose folder is half old and half new.
fn publish_in_turn(dir: &Path, listener: Listener) -> Result<()> {
    let _turn = ResultsFolder::open(dir)?.wait_for_turn(|_| Ok(()))?;
    publish(dir, listener)
}

fn publish(dir: &Path, listener: Listener) -> Result<()> {
    let stored = StoredClass::read(dir)?;
    let (class, folder, last) = (stored.class()?, &stored.folder, &stored.ledger);
    let teams = Vec::from_iter(0..class.team_count());
    let mut ledger = Ledger::read(folder)?;
    ledger.records = write_reports(&class, folder, &teams, last, |team| class.stored(team))?;
    if let Some(warning) = keep_typed_scores(folder, &last.records, &ledger.records)? {
        listener(Event::Trouble(&warning))?;
    }
    write_class(&class, folder, &ledger, &last.records)?;
    ledger.save(folder)
}

/// Counts what staff have changed since the grades were written. Returns false if the grades stand as
/// they were written, since the folder lacks what is needed to work them out again.
pub fn bring_up_to_date(dir: &Path, listener: Listener) -> Result<bool> {
    let folder = ResultsFolder::open(dir).ok();
    let Some(folder) = folder.filter(ResultsFolder::has_outline) else {
        return Ok(false);
    };
    let _turn = folder.wait_for_turn(|it| listener(Event::Trouble(it)))?;
    let is_pending = dir.join(UNPUBLISHED).exists();
    let is_edited = is_pending || edits_since_grading(dir).is_some();
    let stored = StoredClass::read(dir)?;
    if !is_edited && stored.lacks_results()? {
        return Ok(false);
    }
    match publish(dir, listener) {
        // The folder may be read-only.
        Err(error) if error.is::<std::io::Error>() && !is_edited => return Ok(false),
        other => other.context("the latest marks cannot be counted")?,
    }
    if is_pending {
        folder.remove(UNPUBLISHED)?;
    }
    if stored.class()?.has_unapplied_wordings()? {
        listener(Event::Trouble(
            "warning: wordings.csv does not count yet, since an earlier version of the grader made \
             these results. Run `grader grade` again first.",
        ))?;
    }
    let changes = changes_between(&stored.ledger.records, &Ledger::read(&folder)?.records);
    if !changes.is_empty() {
        listener(Event::Trouble(class_text::changes(&changes).trim_end()))?;
    }
    Ok(true)
}

/// Publishes in the background, so that a large class does not hold the page up.
pub struct Publisher {
    dir: PathBuf,
    /// Why the last try failed. It is also held while a change is saved.
    last_error: Mutex<Option<String>>,
    is_stopped: AtomicBool,
}

impl Publisher {
    pub fn new(dir: &Path) -> Self {
        Self {
            dir: dir.to_owned(),
            last_error: Mutex::default(),
            is_stopped: AtomicBool::new(false),
        }
    }

    pub fn last_error(&self) -> MutexGuard<'_, Option<String>> {
        self.last_error
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` removes a file.
    pub fn save(&self, folder: &ResultsFolder, files: &[(String, Option<String>)]) -> Result<()> {
        let _saving = self.last_error();
        folder.keep(UNPUBLISHED, "")?;
        files.iter().try_for_each(|(path, text)| match text {
            Some(text) => folder.keep(path, text),
            None => folder.remove(path),
        })
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// A run of `grader grade` may write grades from older marks, so its ledger is watched too.
    pub fn run(&self, listener: Listener) {
        // One thread, which leaves the others to the page.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        let (mut published, ledger) = (None, self.dir.join(LEDGER));
        while !self.is_stopped.load(Ordering::Relaxed) {
            let version = FolderVersion::of(&self.dir);
            let is_behind = published != Some((version.clone(), time_and_size(&ledger)))
                || self.dir.join(UNPUBLISHED).exists();
            let mut pause = PAUSE;
            if is_behind {
                let outcome = match &pool {
                    Ok(pool) => pool.install(|| publish_in_turn(&self.dir, listener)),
                    Err(_) => publish_in_turn(&self.dir, listener),
                };
                let mut last_error = self.last_error();
                let failure = outcome.err().map(|error| format!("{error:#}"));
                if let Some(failure) = failure.as_ref().filter(|_| failure != *last_error) {
                    let _ = listener(Event::Trouble(&format!(
                        "warning: the grades are not up to date: {failure}"
                    )));
                }
                if failure.is_some() {
                    pause *= 8;
                } else if FolderVersion::of(&self.dir) == version {
                    let _ = std::fs::remove_file(self.dir.join(UNPUBLISHED));
                    published = Some((version, time_and_size(&ledger)));
                }
                *last_error = failure;
            }
            std::thread::sleep(pause);
        }
    }
}
