//! A compiler that keeps running between builds, where starting it is most of the cost.
//!
//! It is confined like any build. It is given sources alone, so that it can run nothing of a
//! student's, and its folder is emptied after each.

use std::path::PathBuf;
use std::sync::PoisonError;
use std::time::Duration;

use anyhow::Result;

use super::files::lay_out;
use super::pending::{Finished, PendingBuild};
use crate::language::{Language, Template};
use crate::run::runner::Runner;
use crate::sandbox::{Folder, MB, Resident};

/// Its first build costs about as much as two plain ones.
const DUE: usize = 3;

const INSTALLED_JARS: &str = "/usr/share/java/";

/// Where it leaves its messages.
const LOG: &str = ".log";

/// It replies with the digit of the compiler's exit status.
const BUILT: u8 = b'0';
const REFUSED: u8 = b'1';

pub fn compile(runner: &Runner, build: &PendingBuild) -> Result<Option<Finished>> {
    let language = build.program.language;
    let Some(template) = &language.shortcuts.resident_compiler else {
        return Ok(None);
    };
    let is_for_trials = |flag: &String| {
        language
            .fixes()
            .is_some_and(|it| it.trial.flags.contains(flag))
    };
    // An instructor's flags may name files, or let code run in the compiler.
    let is_harmless = |flag: &String| {
        let is_installed = |path: &str| path == "." || path.starts_with(INSTALLED_JARS);
        is_for_trials(flag)
            || language.path_flags.contains(flag)
            || flag.split(':').all(is_installed)
    };
    if !build.recipe.flags.iter().all(is_harmless)
        || build.command.iter().any(|it| it.contains(char::is_control))
    {
        return Ok(None);
    }
    let pool = || {
        runner
            .tools(language)
            .idle_compilers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    };
    let idle = pool().pop();
    let Some((mut compiler, folder)) = idle.or_else(|| start(runner, language, template)) else {
        return Ok(None);
    };
    let given = build.folder.files();
    let sources = given.iter().filter(|name| language.is_source(name));
    if copy(sources, build.folder, &folder).is_err() {
        return Ok(None);
    }
    let patience = Duration::from_secs_f64(language.build_seconds / 3.0);
    let Some(reply) = compiler.ask(&build.command[1..].join("\t"), patience) else {
        return Ok(None);
    };
    let made = folder.files();
    let made = made
        .iter()
        .filter(|name| !language.is_source(name) && *name != LOG);
    let log = folder.read(LOG, MB);
    let is_built = reply == BUILT && copy(made, &folder, build.folder).is_ok();
    // A file that it was not given might have made the difference. So might a jar that links to
    // another folder, but no verdict rests on a trial.
    let is_sure = build.recipe.flags.is_empty() || build.recipe.flags.iter().any(is_for_trials);
    let is_refused =
        reply == REFUSED && is_sure && given.iter().all(|name| language.is_source(name));
    if folder.remove_files().is_ok() {
        pool().push((compiler, folder));
    }
    let log = log.filter(|_| is_built || is_refused);
    Ok(log.map(|printed| Finished { is_built, printed }))
}

fn start(runner: &Runner, language: &Language, template: &Template) -> Option<(Resident, Folder)> {
    const FOR_EVER: f64 = 1e7;
    let key = vec!["compiler".to_owned(), language.name.clone()];
    let own = runner
        .prepared
        .request(key, DUE, || lay_out(runner, language))?;
    let mut values = runner.toolchain(language).ok()?.placeholders();
    values.push(("{dir}", vec![own.display().to_string()]));
    let folder = runner.sandbox.folder().ok()?;
    let jars = Some(PathBuf::from(INSTALLED_JARS)).filter(|it| it.is_dir());
    let readable = Vec::from_iter(jars.into_iter().chain([own]));
    let mut job = runner
        .tool_job(language, template.fill(&values), &folder, &readable)
        .ok()?;
    job.limits.seconds = FOR_EVER;
    Some((runner.sandbox.keep_running(job).ok()?, folder))
}

fn copy<'a>(mut names: impl Iterator<Item = &'a String>, from: &Folder, to: &Folder) -> Result<()> {
    names.try_for_each(|name| to.write(name, &from.read(name, 128 * MB).unwrap_or_default()))
}
