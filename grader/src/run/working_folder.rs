//! Fills the folder that a program runs in.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use anyhow::{Context, Result};

use super::built::Built;
use super::input::Input;
use crate::sandbox::{Folder, MB};

/// A program with more than this is linked to, since a copy for each run would be slow.
const MOST_COPIED_BYTES: u64 = 16 * MB;
const MOST_COPIED_FILES: usize = 1000;

/// With the case's files. Where there is any data, the program is copied to it, so that the two lie
/// in one folder as they did on the student's machine. Returns the names that were copied: none,
/// for a program that runs where it was built.
pub fn fill(folder: &Folder, built: &Built, input: &Input) -> Result<Vec<String>> {
    for file in &input.files {
        folder.write(&file.name, &file.bytes)?;
    }
    let of_case = input.files.iter().chain(&input.expected_files);
    let of_case = Vec::from_iter(of_case.map(|file| Path::new(&file.name)));
    if !built.has_data && of_case.is_empty() {
        return Ok(Vec::new());
    }
    let is_free = |name: &&String| {
        let name = Path::new(name);
        let clashes = |own: &&Path| own.starts_with(name) || name.starts_with(own);
        !of_case.iter().any(clashes)
    };
    let names = Vec::from_iter(built.needed.iter().filter(is_free).cloned());
    let size = |name: &String| {
        let metadata = built.folder.path().join(name).metadata();
        metadata.map_or(0, |file| file.len())
    };
    let is_started = |name: &&Path| {
        let word = format!("{{dir}}/{}", name.display());
        built.command.0.contains(&word)
    };
    if of_case.iter().any(is_started)
        || names.len() > MOST_COPIED_FILES
        || names.iter().map(size).sum::<u64>() > MOST_COPIED_BYTES
    {
        link(built.folder.path(), folder.path(), Path::new(""), &of_case)
            .context("cannot link to the program's files")?;
        return Ok(Vec::new());
    }
    for name in &names {
        let bytes = built.folder.read(name, MOST_COPIED_BYTES);
        folder.write(name, &bytes.with_context(|| format!("cannot read {name}"))?)?;
    }
    Ok(names)
}

/// Makes a link in `to` for all that is in the folder `inner` of `from`, but for the case's files.
fn link(from: &Path, to: &Path, inner: &Path, of_case: &[&Path]) -> std::io::Result<()> {
    for entry in fs::read_dir(from.join(inner))? {
        let entry = entry?;
        let (name, kind) = (inner.join(entry.file_name()), entry.file_type()?);
        if kind.is_symlink() || of_case.contains(&&*name) {
            continue;
        }
        if !of_case.iter().any(|own| own.starts_with(&name)) {
            symlink(entry.path(), to.join(&name))?;
        } else if kind.is_dir() {
            fs::create_dir_all(to.join(&name))?;
            fs::set_permissions(to.join(&name), fs::Permissions::from_mode(0o777))?;
            link(from, to, &name, of_case)?;
        }
    }
    Ok(())
}
