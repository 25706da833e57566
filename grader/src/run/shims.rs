//! Gives flags to the compiler in a build command of the instructor's, such as `make`.

use std::path::PathBuf;

use anyhow::Result;

use super::runner::Runner;
use super::toolchain::on_path;
use crate::language::{Language, Languages};
use crate::sandbox::Folder;

pub struct Shims {
    pub folder: Folder,
    /// A shell's commands that have what follows find them first.
    pub prefix: String,
}

impl Shims {
    /// A script for each name of each compiler that has a sanitizer, which calls that with more
    /// flags.
    pub fn new(runner: &Runner, language: &Language, flags: &[String]) -> Result<Self> {
        let (folder, flags) = (
            runner.sandbox.folder()?,
            shlex::try_join(flags.iter().map(String::as_str))?,
        );
        let quoted =
            |path: PathBuf| anyhow::Ok(shlex::try_quote(&path.to_string_lossy())?.into_owned());
        let mut prefix = format!(
            "export PATH={}:\"$PATH\"; ",
            quoted(folder.path().to_owned())?
        );
        let family = Languages::shipped()
            .iter()
            .filter(|it| it.can_sanitize() && language.can_sanitize());
        for name in family.flat_map(|it| &it.tools).chain(&language.tools) {
            let is_usual = *name == language.tools[0];
            let tool = if is_usual {
                Some(runner.toolchain(language)?.tool.clone())
            } else {
                on_path(name)
            };
            if let Some(tool) = tool.filter(|_| folder.read(name, 1).is_none()) {
                folder.write(
                    name,
                    format!("#!/bin/sh\nexec {} \"$@\" {flags}\n", quoted(tool)?).as_bytes(),
                )?;
            }
        }
        if let Some(variable) = &language.tool_variable {
            prefix += &format!("export {variable}={}; ", language.tools[0]);
        }
        folder.seal()?;
        Ok(Self { folder, prefix })
    }
}
