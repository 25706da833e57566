//! Brings a download into a results folder.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::event::{Event, Listener};
use crate::intake;
use crate::intake::{LeftOut, Selection, Site, Spool, Submission};
use crate::language::{Program, SourceFile, Surroundings};
use crate::model::Assignment;
use crate::store::{Archive, ResultsFolder, origin};
use crate::text::{count, digest};

/// Chooses each submission's answers. That parses every source, so a rerun reads it from the cache.
pub struct CachedSelector<'a> {
    assignment: &'a Assignment,
    folder: &'a ResultsFolder,
    fingerprint: String,
    unsaved: Mutex<Vec<(String, Vec<StoredSelection>)>>,
}

/// A selection's JSON leaves out its program, which is kept here as its language's name and its parts.
type StoredSelection = (Selection, Option<(String, Vec<SourceFile>, Surroundings)>);

impl<'a> CachedSelector<'a> {
    pub fn new(assignment: &'a Assignment, folder: &'a ResultsFolder) -> Self {
        let problems = assignment.problems.iter();
        Self {
            assignment,
            folder,
            fingerprint: digest(problems.map(|it| it.fingerprint.as_bytes())),
            unsaved: Mutex::default(),
        }
    }

    pub fn select(&self, submission: &Submission) -> Vec<Selection> {
        let key = digest([
            self.fingerprint.as_bytes(),
            &serde_json::to_vec(submission).unwrap_or_default(),
        ]);
        let stored = self.folder.cached(&key).unwrap_or_else(|_| {
            let store = |mut selection: Selection| {
                let parts = |it: Program| (it.language.name.clone(), it.files, it.surroundings);
                let program = selection.program.take().map(parts);
                (selection, program)
            };
            let stored: Vec<StoredSelection> = intake::select(self.assignment, submission)
                .into_iter()
                .map(store)
                .collect();
            self.unsaved
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((key, stored.clone()));
            stored
        });
        let program = |(name, files, surroundings): (String, _, _)| {
            Some(Program {
                language: self.assignment.languages.named(&name)?,
                files,
                surroundings,
            })
        };
        stored
            .into_iter()
            .map(|(selection, stored)| Selection {
                program: stored.and_then(program),
                ..selection
            })
            .collect()
    }

    pub fn save(self) -> Result<()> {
        let unsaved = self
            .unsaved
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        unsaved
            .par_iter()
            .try_for_each(|(key, stored)| self.folder.cache(key, stored))
    }
}

/// Results inside the download would be read as a student, and the download is never edited.
pub fn keep_apart(out: &Path, submissions: &Path) -> Result<()> {
    let download = submissions
        .canonicalize()
        .with_context(|| format!("cannot read {}", submissions.display()))?;
    let nearest = std::path::absolute(out)?
        .ancestors()
        .find_map(|folder| folder.canonicalize().ok());
    ensure!(
        nearest.is_none_or(|folder| !folder.starts_with(&download)),
        "{} is inside the submissions, {}. Give --out a folder outside them",
        out.display(),
        submissions.display()
    );
    Ok(())
}

/// Without Landlock a program runs as another user, and only permissions keep it from hidden cases and
/// classmates' work. A folder that is not there yet will be as open as the one above it.
pub fn ensure_closed(path: &Path) -> Result<()> {
    const OTHERS_READ: u32 = 0o004;
    const OTHERS_ENTER: u32 = 0o001;
    let absolute = std::path::absolute(path)?;
    let nearest = absolute.ancestors().find_map(|it| it.canonicalize().ok());
    let is_closed = |part: &Path| {
        let needed = if part.is_dir() {
            OTHERS_ENTER
        } else {
            OTHERS_READ
        };
        part.metadata().is_ok_and(|it| it.mode() & needed == 0)
    };
    ensure!(
        nearest.is_some_and(|it| it.ancestors().any(is_closed)),
        "this machine has no Landlock, so a student's program could read {}. Run `chmod o-rwx` on \
         a folder that holds the assignment, the submissions and the results, or add --unconfined",
        path.display()
    );
    Ok(())
}

/// Adds the download to those that the folder has had before.
pub fn take_in(
    path: &Path,
    folder: &ResultsFolder,
    assignment: &Assignment,
    spool: &Spool,
    listener: Listener,
) -> Result<(Archive, Vec<LeftOut>)> {
    const MOST_LEFT_OUT: usize = 10;
    let say = |line: &str| listener(Event::Progress(line));
    let download = intake::read_class_into(path, assignment, spool)?;
    let cannot_write = || format!("cannot write in {}", folder.path("").display());
    spool.ensure_whole().with_context(cannot_write)?;
    let mut archive = Archive::read(folder)?;
    // Each site numbers students in its own way, so two would be taken for one.
    let clashes = |site: &Site| {
        site.numbers_students() && download.site.numbers_students() && *site != download.site
    };
    if let Some(other) = archive
        .submissions()
        .map(|earlier| earlier.site)
        .find(clashes)
    {
        let (path, site, other) = (path.display(), download.site.title(), other.title());
        bail!("{path} is {site}, and the results folder is for {other}. Give it another --out");
    }
    let (origin, read) = (origin(path), download.submissions.len());
    let superseded = archive.add(&origin, download.submissions)?;
    let earlier = archive.submissions().count() - read;
    let kept = if earlier > 0 {
        format!(", and kept {earlier} from before")
    } else {
        String::new()
    };
    say(&format!(
        "Read {} from {}{kept}.",
        count(read, "submission"),
        download.site.title()
    ))?;
    if superseded > 0 {
        say(&format!(
            "  This download was graded before. Later work by {} is kept.",
            count(superseded, "student")
        ))?;
    }
    for LeftOut { what, why } in download.left_out.iter().take(MOST_LEFT_OUT) {
        say(&format!("  Left out {what}: {why}"))?;
    }
    if download.left_out.len() > MOST_LEFT_OUT {
        say(&format!(
            "  The class page lists {} more that were left out.",
            download.left_out.len() - MOST_LEFT_OUT
        ))?;
    }
    ensure!(
        read + earlier > 0,
        "{} holds no submissions. Give the course site's download, or a folder with one folder \
         for each student",
        path.display()
    );
    Ok((archive, download.left_out))
}
