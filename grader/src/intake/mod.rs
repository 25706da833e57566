//! A folder, an archive or a mailbox, read into [`Submission`]s.

mod code;
mod download;
mod gather;
mod gradescope;
mod limits;
mod mail;
mod names;
#[cfg(test)]
mod samples;
mod select;
mod shelf;
mod sites;
mod submission;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::gather::Gatherer;
pub use self::names::{listed, mentions, squeezed, words};
pub use self::select::{Selection, select};
use self::shelf::{Kind, Node, Packing, Shelf};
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

/// A whole class. What is wrong with one student's work is recorded in their submission, and is no error.
pub fn read_class(path: &Path, assignment: &Assignment) -> Result<Download> {
    download::read(path, assignment)
}

/// One student's folder, file or archive.
pub fn read_one(path: &Path, assignment: &Assignment) -> Result<Submission> {
    let (mut disk, node) = (Shelf::default(), Node::given(path)?);
    let cannot_read = || format!("cannot read {}", path.display());
    let name = if node.kind == Kind::Folder {
        disk.children(&node, 0).with_context(cannot_read)?;
        String::new()
    } else {
        let start = shelf::first_bytes(disk.open(&node).with_context(cannot_read)?).with_context(cannot_read)?;
        let unmarked = Packing::of(&start).is_some() && names::extension(&node.name).is_empty();
        if unmarked { format!("{}.zip", node.name) } else { node.name.clone() }
    };
    let student = Person { name: node.name.clone(), ..Person::default() };
    let mut gatherer = Gatherer::new(assignment, Site::Folder, &node.name, student);
    gatherer.add(&mut disk, &node, &name);
    ensure!(
        !(gatherer.overflowed && node.kind == Kind::Folder),
        "{} has more than {} files and folders, too many for one submission. Name the folder or file with your work",
        path.display(),
        limits::ENTRIES
    );
    Ok(gatherer.finish())
}
