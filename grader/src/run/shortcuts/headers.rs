//! Precompiled headers. A program gets only those that it starts by including, so it means what it
//! would without them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::pending::PendingBuild;
use crate::run::recipe::Recipe;
use crate::run::runner::Runner;
use crate::sandbox::End;
use crate::text::paths;

pub const NAME: &str = "precompiled.h";

/// Making one costs two or three builds. The usual header saves half of a build, and the others
/// together a fifth more.
const USUAL_DUE: usize = 3;
const ALL_DUE: usize = 10;
/// Each takes some 50 MB of the disk.
const MOST: usize = 12;

/// The folder with the one that holds most of this program's headers.
pub fn precompiled(runner: &Runner, build: &PendingBuild) -> Result<Option<PathBuf>> {
    let language = build.program.language;
    let (Some(template), [source]) = (&language.shortcuts.precompile, build.sources) else {
        return Ok(None);
    };
    if build.folder.files().iter().any(|name| hides_a_header(name)) {
        return Ok(None);
    }
    let headers = language.outline(&source.text).leading_includes;
    let recipe = Recipe {
        warns: false,
        ..build.recipe.clone()
    };
    let command = recipe.command_on(runner, language, template, [NAME, ""])?;
    let start = ["headers".to_owned(), command.join(" ")];
    let request = |headers: &[String], due| {
        let headers = BTreeSet::from_iter(headers);
        let key = start
            .iter()
            .chain(headers.iter().copied())
            .cloned()
            .collect();
        runner.prepared.request(key, due, || {
            let is_affordable =
                runner.prepared.made(&start[..1]).len() < MOST && runner.sandbox.has_spare_room();
            ensure!(is_affordable, "there is no room");
            let folder = runner.sandbox.folder()?;
            let lines: String = headers
                .iter()
                .map(|it| format!("#include {it}\n"))
                .collect();
            folder.write(NAME, lines.as_bytes())?;
            let outcome =
                runner.run_tool(language, command.clone(), &folder, &build.recipe.readable())?;
            ensure!(outcome.end == End::Exited(0), "it does not compile");
            folder.seal().map(|()| folder)
        })
    };
    let usual = language
        .shortcuts
        .usual_header
        .iter()
        .find(|it| headers.contains(it));
    if let Some(usual) = usual {
        request(std::slice::from_ref(usual), USUAL_DUE);
    }
    if headers.iter().any(|header| Some(header) != usual) {
        request(&headers, ALL_DUE);
    }
    let made = runner.prepared.made(&start).into_iter();
    let fitting = made.filter(|(held, _)| held.iter().all(|header| headers.contains(header)));
    Ok(fitting
        .max_by_key(|(held, _)| held.len())
        .map(|(_, folder)| folder))
}

/// Whether a system header's own `#include` might find this file in place of the system's.
fn hides_a_header(name: &str) -> bool {
    let is_a_systems = Path::new("/usr/include").join(name).exists();
    is_a_systems
        || paths::extension(name).is_empty()
        || name.starts_with("bits/")
        || name.starts_with("sys/")
}
