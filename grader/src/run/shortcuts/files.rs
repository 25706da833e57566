//! The grader's own sources that the shortcuts are made from.

use anyhow::Result;

use crate::language::Language;
use crate::run::runner::Runner;
use crate::sandbox::{FORK_SERVER_SOURCE, Folder};

/// A new folder with the language's files.
pub fn lay_out(runner: &Runner, language: &Language) -> Result<Folder> {
    let folder = runner.sandbox.folder()?;
    for (name, text) in language.frontend.iter().flat_map(|it| it.shortcut_files) {
        folder.write(name, text.as_bytes())?;
    }
    Ok(folder)
}

pub fn add_fork_server(folder: &Folder) -> Result<()> {
    folder.write("fork_server.c", FORK_SERVER_SOURCE.as_bytes())
}
