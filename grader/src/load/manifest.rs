//! What the manifests of an assignment and of a course share.

use std::path::Path;

use anyhow::{Result, bail};

use super::fault::TomlFile;
use super::spec::Version;
use crate::model::ASSIGNMENT_FORMAT;

/// Fails unless it is the one that this grader reads.
pub fn read_format(manifest: &TomlFile, what: &str) -> Result<()> {
    let format = manifest.parse::<Version>()?.format;
    if *format.get_ref() != ASSIGNMENT_FORMAT {
        let advice = if *format.get_ref() > ASSIGNMENT_FORMAT {
            "It needs a newer grader"
        } else {
            "There is no such format"
        };
        let message = format!(
            "this {what} has format {format}, and this grader reads format \
             {ASSIGNMENT_FORMAT}. {advice}"
        );
        bail!(manifest.fault(format.span(), &message));
    }
    Ok(())
}

/// The name of the folder, even if it is given as `.` or by its manifest.
pub fn folder_name(source: &Path) -> String {
    let folder = source.canonicalize().unwrap_or_else(|_| source.to_owned());
    let folder = if folder.is_file() {
        folder.parent().unwrap_or(&folder)
    } else {
        &folder
    };
    folder
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
