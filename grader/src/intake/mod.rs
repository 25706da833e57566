//! A folder, an archive or a mailbox, read into [`Submission`]s.

mod autolab;
mod canvas;
mod container;
mod content;
mod data;
mod document;
mod download;
mod gather;
mod gradescope;
mod label;
mod limits;
mod mail;
mod names;
mod owners;
mod plain;
#[cfg(test)]
mod samples;
mod select;
mod sites;
mod sorter;
mod spool;
mod submission;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::container::{ArchiveFormat, Container, Kind, Node};
pub use self::document::text_in;
pub use self::download::{read_class, read_class_into};
use self::gather::SubmissionBuilder;
pub use self::names::ReportForm;
pub use self::owners::address_in;
pub use self::select::{Selection, files_named, related_files, select};
pub use self::sorter::LeftOut;
pub use self::spool::Spool;
pub use self::submission::{Attempt, HandedFile, Person, Site, Submission, When};
use crate::model::Assignment;
use crate::text::paths;

/// One student's folder, file or archive.
pub fn read_one(path: &Path, assignment: &Assignment) -> Result<Submission> {
    let (mut disk, node) = (Container::default(), Node::given(path)?);
    let cannot_read = || format!("cannot read {}", path.display());
    let name = if node.kind == Kind::Folder {
        disk.children(&node, 0).with_context(cannot_read)?;
        String::new()
    } else {
        let start = container::first_bytes(disk.open(&node).with_context(cannot_read)?)
            .with_context(cannot_read)?;
        let unmarked =
            ArchiveFormat::of(&start).is_some() && paths::extension(&node.name).is_empty();
        if unmarked {
            format!("{}.zip", node.name)
        } else {
            node.name.clone()
        }
    };
    let student = Person::named(&node.name);
    let mut builder = SubmissionBuilder::new(assignment, None, Site::Folder, &node.name, student);
    builder.add(&mut disk, &node, &name);
    ensure!(
        !(builder.overflowed && node.kind == Kind::Folder),
        "{} has more than {} files and folders, too many for one submission. Name the folder or \
         file with your work",
        path.display(),
        limits::ENTRIES
    );
    Ok(builder.finish())
}
