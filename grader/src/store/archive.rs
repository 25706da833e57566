//! Every submission that the folder has been given, so that a second download adds to the first.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::folder::{ResultsFolder, STORE_FORMAT, read_json};
use crate::intake::{Site, Spool, Submission, address_in};
use crate::text::digest;

const SUBMISSIONS: &str = "grader-state/submissions";

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// Digests of a download's path and of what it held for this student, oldest first.
    seen: Vec<(String, String)>,
    /// Digests of the whole downloads that this student was in, oldest first. Unlike a path, such a
    /// digest outlasts a move.
    #[serde(default)]
    downloads: Vec<String>,
    submission: Submission,
    #[serde(skip)]
    changed: bool,
}

pub struct Archive(BTreeMap<String, Stored>);

/// A digest of a download's full path.
pub fn origin(download: &Path) -> String {
    let path = download.canonicalize().unwrap_or(download.to_owned());
    digest([path.as_os_str().as_encoded_bytes()])
}

fn digest_of(submissions: &[Submission], with_uploads: bool) -> String {
    digest(submissions.iter().map(|it| {
        let files = it.files.iter().flat_map(|file| {
            let upload = file.digest.as_deref().filter(|_| with_uploads);
            [
                &*file.path,
                file.text.as_deref().or(upload).unwrap_or_default(),
            ]
        });
        digest(files.chain([&*it.id]))
    }))
}

impl Archive {
    pub fn read(folder: &ResultsFolder) -> Result<Self> {
        let read = |name: &String| {
            let path = folder.path(SUBMISSIONS).join(name);
            let stored: Stored =
                read_json(&path)?.with_context(|| format!("{} has gone", path.display()))?;
            Ok((stored.submission.id.clone(), stored))
        };
        folder
            .list(SUBMISSIONS)?
            .par_iter()
            .map(read)
            .collect::<Result<_>>()
            .map(Self)
    }

    /// Returns for how many students this download is older than one that was given since.
    pub fn add(&mut self, origin: &str, mut submissions: Vec<Submission>) -> Result<usize> {
        self.keep_ids(&mut submissions);
        let [download, by_text] = [true, false].map(|all| digest_of(&submissions, all));
        // Earlier graders told downloads apart by their text alone.
        let is_this = |it: &String| *it == download || *it == by_text;
        let mut superseded = 0;
        for submission in submissions {
            let sighting = (
                origin.to_owned(),
                digest([serde_json::to_vec(&submission)?]),
            );
            let Some(stored) = self.0.get_mut(&submission.id) else {
                let stored = Stored {
                    format: STORE_FORMAT,
                    seen: vec![sighting],
                    downloads: vec![download.clone()],
                    submission,
                    changed: true,
                };
                self.0.insert(stored.submission.id.clone(), stored);
                continue;
            };
            // An older download, given again, must not undo a newer one. But a folder that is edited
            // in place may well go back to what it held before.
            let is_as_last = stored.seen.last().is_some_and(|last| last.1 == sighting.1);
            let is_in_place = stored.seen.last().is_some_and(|last| last.0 == sighting.0);
            let is_latest = stored.downloads.last().is_some_and(is_this);
            let was_seen = stored.seen.contains(&sighting)
                || stored.downloads.iter().any(is_this)
                || (stored.downloads.is_empty() && stored.seen.iter().any(|it| it.1 == sighting.1));
            if was_seen && !is_as_last && !is_in_place && !is_latest {
                superseded += 1;
            } else if !(is_as_last && is_in_place && is_latest) {
                if !is_as_last {
                    stored.submission.merge(submission);
                }
                stored.seen.retain(|it| *it != sighting);
                stored.seen.push(sighting);
                stored.downloads.retain(|it| !is_this(it));
                stored.downloads.push(download.clone());
                stored.changed = true;
            }
        }
        Ok(superseded)
    }

    /// A file's name may hold a student's address and a number that changes with each upload. The
    /// student keeps the id that they were first given.
    fn keep_ids(&self, submissions: &mut [Submission]) {
        let mut known = BTreeMap::<String, Vec<&String>>::new();
        for id in self.0.keys() {
            if let Some(address) = address_in(id) {
                known.entry(address).or_default().push(id);
            }
        }
        for new in submissions.iter_mut().filter(|it| it.site == Site::Folder) {
            let earlier = address_in(&new.id).and_then(|it| known.get(&it));
            if let Some(&[id]) = earlier.map(Vec::as_slice) {
                new.id.clone_from(id);
            }
        }
    }

    /// In order of id.
    pub fn submissions(&self) -> impl Iterator<Item = &Submission> {
        self.0.values().map(|stored| &stored.submission)
    }

    /// Stores those that are `wanted`, with their files from `spool`.
    pub fn save(
        &self,
        folder: &ResultsFolder,
        spool: &Spool,
        wanted: impl Fn(&str) -> bool + Sync,
    ) -> Result<()> {
        let all = self.0.par_iter().filter(|(id, _)| wanted(id));
        all.try_for_each(|(id, stored)| {
            let mut uploads = stored.submission.files.iter().flat_map(|it| &it.digest);
            uploads.try_for_each(|it| folder.keep_upload(it, spool))?;
            if stored.changed {
                folder.keep_json(&format!("{SUBMISSIONS}/{id}.json"), stored)?;
            }
            Ok(())
        })
    }
}
