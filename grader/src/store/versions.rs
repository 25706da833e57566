//! Every version of every answer, so that a mark can be shown with the work that it was given for.
//!
//! Each file here is named for its content, so copies of the folder merge without conflict.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::folder::{ResultsFolder, STORE_FORMAT, read_json};
use crate::intake::{HandedFile, Spool, text_in};
use crate::language::SourceFile;
use crate::text::digest;

const VERSIONS: &str = "grader-state/versions";
const FILES: &str = "grader-state/files";
const REPAIRS: &str = "grader-state/repairs";

/// A file as a marker gets it. With neither text nor a digest, only its name is known.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    pub name: String,
    pub text: Option<String>,
    /// For [`ResultsFolder::uploaded`].
    pub digest: Option<String>,
}

impl From<&SourceFile> for Upload {
    fn from(file: &SourceFile) -> Self {
        Self {
            name: file.name.clone(),
            text: Some(file.text.clone()),
            digest: None,
        }
    }
}

impl From<&HandedFile> for Upload {
    fn from(file: &HandedFile) -> Self {
        Self {
            name: file.path.clone(),
            text: file.text.clone(),
            digest: file.digest.clone(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Version {
    format: u32,
    files: Vec<Upload>,
}

/// What one file in `fixes/` was made for.
#[derive(Serialize, Deserialize)]
pub struct RepairRecord {
    format: u32,
    /// In the results folder.
    path: String,
    /// A digest of the program as it was handed in, by problem.
    pub sources: BTreeMap<String, String>,
}

impl RepairRecord {
    pub fn new(path: &str, sources: BTreeMap<String, String>) -> Self {
        Self {
            format: STORE_FORMAT,
            path: path.to_owned(),
            sources,
        }
    }

    /// Where the record belongs, while the repair at `path` has this text. Git may change line ends.
    pub fn place(path: &str, text: &str) -> String {
        let key = digest([path].into_iter().chain(text.lines()));
        format!("{REPAIRS}/{key}.json")
    }
}

/// Such a name comes from a sheet or a request, and must not lead out of its folder.
fn is_plain(name: &str) -> bool {
    name.chars()
        .all(|it| it.is_ascii_alphanumeric() || it == '-')
}

impl ResultsFolder {
    pub fn has_versions(&self) -> bool {
        self.path(VERSIONS).exists()
    }

    pub fn keep_version(&self, student: &str, id: &str, files: Vec<Upload>) -> Result<()> {
        let version = Version {
            format: STORE_FORMAT,
            files,
        };
        let name = format!("{VERSIONS}/{student}/{id}.json");
        self.write(&name, serde_json::to_vec(&version)?)
    }

    /// `None` if it is not in this copy of the folder.
    pub fn version(&self, student: &str, id: &str) -> Option<Vec<Upload>> {
        let path = is_plain(id).then(|| self.path(&format!("{VERSIONS}/{student}/{id}.json")))?;
        Some(read_json::<Version>(&path).ok()??.files)
    }

    /// Those of all the student's answers, without repairs.
    pub fn versions_as_handed_in(&self, student: &str) -> Vec<Vec<Upload>> {
        let names = self
            .list(&format!("{VERSIONS}/{student}"))
            .unwrap_or_default();
        let ids = names.iter().filter_map(|it| it.strip_suffix(".json"));
        ids.filter(|it| !it.contains('-'))
            .filter_map(|it| self.version(student, it))
            .collect()
    }

    pub(super) fn keep_upload(&self, digest: &str, spool: &Spool) -> Result<()> {
        let name = format!("{FILES}/{digest}");
        if !self.path(&name).exists()
            && let Some(bytes) = spool.get(digest).context("cannot store an upload")?
        {
            self.keep(&name, bytes)?;
        }
        Ok(())
    }

    pub fn uploaded(&self, digest: &str) -> Option<Vec<u8>> {
        fs::read(self.upload_path(digest)?).ok()
    }

    pub fn upload_path(&self, digest: &str) -> Option<PathBuf> {
        is_plain(digest).then(|| self.path(FILES).join(digest))
    }

    /// The file's words, if it has any that can be read.
    pub fn text_of(&self, file: &Upload) -> Option<SourceFile> {
        let stored = || text_in(&file.name, &self.uploaded(file.digest.as_ref()?)?);
        Some(SourceFile {
            name: file.name.clone(),
            text: file.text.clone().or_else(stored)?,
        })
    }

    pub fn texts_of(&self, files: &[Upload]) -> Vec<SourceFile> {
        files.iter().filter_map(|it| self.text_of(it)).collect()
    }

    /// Whether the last run met a repair at this path, with whatever text.
    pub fn has_repair_record(&self, path: &str) -> Result<bool> {
        let record =
            |name: &String| read_json::<RepairRecord>(&self.path(REPAIRS).join(name)).ok()?;
        Ok(self
            .list(REPAIRS)?
            .iter()
            .filter_map(record)
            .any(|it| it.path == path))
    }

    /// Forgets the repairs that were edited or removed, so that one which is put back is a new one.
    pub fn forget_old_repairs(&self) -> Result<()> {
        for name in self.list(REPAIRS)? {
            let name = format!("{REPAIRS}/{name}");
            if let Some(RepairRecord { path, .. }) = read_json(&self.path(&name))? {
                let text = course_textio::read(&self.path(&path));
                if !text.is_ok_and(|text| RepairRecord::place(&path, &text) == name) {
                    self.remove(&name)?;
                }
            }
        }
        Ok(())
    }
}
