//! Every submission that the folder has been given, so that a second download adds to the first.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::folder::{ResultsFolder, STORE_FORMAT, read_json};
use crate::intake::Submission;
use crate::text::digest;

const SUBMISSIONS: &str = "grader-state/submissions";

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// Digests of a download's path and of what it held for this student, oldest first.
    seen: Vec<(String, String)>,
    submission: Submission,
    #[serde(skip)]
    changed: bool,
}

pub struct Archive(BTreeMap<String, Stored>);

/// Tells one download from another.
pub fn origin(download: &Path) -> String {
    digest([download
        .canonicalize()
        .unwrap_or_else(|_| download.to_owned())
        .as_os_str()
        .as_encoded_bytes()])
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

    pub fn add(&mut self, origin: &str, submission: Submission) -> Result<()> {
        let sighting = (
            origin.to_owned(),
            digest([serde_json::to_vec(&submission)?]),
        );
        let Some(stored) = self.0.get_mut(&submission.id) else {
            self.0.insert(
                submission.id.clone(),
                Stored {
                    format: STORE_FORMAT,
                    seen: vec![sighting],
                    submission,
                    changed: true,
                },
            );
            return Ok(());
        };
        // An older download, given again, must not undo a newer one. But a folder that is edited in
        // place may well go back to what it held before.
        let went_back = stored
            .seen
            .last()
            .is_some_and(|last| last.0 == sighting.0 && last.1 != sighting.1);
        if went_back || !stored.seen.contains(&sighting) {
            stored.submission.merge(submission);
            stored.seen.push(sighting);
            stored.changed = true;
        }
        Ok(())
    }

    /// In order of id.
    pub fn submissions(&self) -> impl Iterator<Item = &Submission> {
        self.0.values().map(|stored| &stored.submission)
    }

    /// Stores those that have changed and are `wanted`.
    pub fn save(&self, folder: &ResultsFolder, wanted: impl Fn(&str) -> bool + Sync) -> Result<()> {
        (self
            .0
            .par_iter()
            .filter(|(id, stored)| stored.changed && wanted(id)))
        .try_for_each(|(id, stored)| folder.keep_json(&format!("{SUBMISSIONS}/{id}.json"), stored))
    }
}
