//! A folder, an archive or a mailbox, read into [`Submission`]s.

mod select;
mod submission;

use std::path::Path;

use anyhow::{Context, Result};

pub use self::select::{Selection, select};
pub use self::submission::{Attempt, HandedFile, Person, Site, Submission, When};
use crate::assignment::Assignment;

/// A class's work, as it was downloaded.
#[derive(Debug)]
pub struct Download {
    pub site: Site,
    /// In order of `id`, no two with the same.
    pub submissions: Vec<Submission>,
    pub left_out: Vec<LeftOut>,
}

/// Something in the download that is no student's work.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct LeftOut {
    pub what: String,
    pub why: String,
}

pub fn read_class(path: &Path, assignment: &Assignment) -> Result<Download> {
    let mut submissions = Vec::new();
    for entry in path.read_dir().with_context(|| format!("cannot read {}", path.display()))? {
        submissions.push(read_one(&entry?.path(), assignment)?);
    }
    submissions.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(Download { site: Site::Folder, submissions, left_out: Vec::new() })
}

/// One student's folder, file or archive.
pub fn read_one(path: &Path, _assignment: &Assignment) -> Result<Submission> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let paths = if path.is_file() {
        vec![path.to_owned()]
    } else {
        let entries = path.read_dir().with_context(|| format!("cannot read {}", path.display()))?;
        entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?
    };
    let mut files = Vec::new();
    for path in paths.iter().filter(|path| path.is_file()) {
        let text = course_textio::read(path).ok();
        files.push(HandedFile { path: name(path), text, ..HandedFile::default() });
    }
    let student = Person { name: name(path), ..Person::default() };
    Ok(Submission { id: name(path), student, files, ..Submission::default() })
}
