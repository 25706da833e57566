//! The host: a fork server that has loaded the sanitizer, and runs programs that are built as shared
//! objects.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::attempt::Attempt;
use super::recipe::Recipe;
use super::runner::Runner;
use super::shortcuts::{add_fork_server, lay_out};
use super::tool::{run_if_caught, single_file};
use crate::language::sanitizer::OVERFLOW;
use crate::language::{Language, Template};
use crate::sandbox::{End, Folder};

/// Setting a host up costs about as much as it saves on so many programs.
const DUE: usize = 3;

/// Its folder. `None` until it is worth making, and where it does not work.
pub fn host(runner: &Runner, language: &'static Language) -> Option<PathBuf> {
    let template = language.shortcuts.host.as_ref()?;
    let key = vec!["host".to_owned(), language.name.clone()];
    let make = || build_and_test(runner, language, template);
    runner.prepared.request(key, DUE, make)
}

fn build_and_test(
    runner: &Runner,
    language: &'static Language,
    template: &Template,
) -> Result<Folder> {
    let folder = lay_out(runner, language)?;
    add_fork_server(&folder)?;
    let recipe = Recipe::default().sanitized(runner, language)?;
    let recipe = recipe.with_flags(["-std=gnu17", "-Wno-error"]);
    let command = recipe.command_on(runner, language, template, ["", ""])?;
    let outcome = runner.link(language, command, &folder, &[])?;
    ensure!(outcome.end == End::Exited(0), "it does not build");
    folder.seal()?;

    let faulty = single_file(language, OVERFLOW);
    let attempt = Attempt::hosted(runner, folder.path(), &faulty, &Recipe::default())?;
    let built = attempt.build(runner)?.built();
    let run = run_if_caught(runner, &built.context("nothing builds for it")?)?;
    ensure!(
        run.is_some_and(|it| it.notes.read_unset),
        "it misses an error"
    );
    Ok(folder)
}
