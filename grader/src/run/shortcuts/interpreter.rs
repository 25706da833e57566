//! An interpreter that is started once, and forked for each script.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::files::{add_fork_server, lay_out};
use super::pending::PendingBuild;
use crate::language::Language;
use crate::run::runner::Runner;
use crate::run::sources::argument;
use crate::sandbox::{End, Job, Server};

/// Setting it up costs about as much as starting the interpreter so many times.
const DUE: usize = 10;

fn server_folder(runner: &Runner, language: &Language) -> Option<PathBuf> {
    let key = vec!["interpreter".to_owned(), language.name.clone()];
    runner.prepared.request(key, DUE, || {
        let folder = lay_out(runner, language)?;
        add_fork_server(&folder)?;
        let linking = runner.linking().context("there is no C compiler")?;
        runner.build_shared_object(linking, &folder, "fork_server")?;
        Ok(folder)
    })
}

/// For a command of the language's `run`, which ends with the script.
pub fn interpreter_server(
    runner: &Runner,
    language: &Language,
    command: &[String],
) -> Option<Server> {
    let script = language.shortcuts.serve.as_ref()?;
    let (folder, own_words) = (server_folder(runner, language)?, command.len() - 1);
    let command = [
        &command[..own_words],
        &[folder.join(script).display().to_string()],
    ]
    .concat();
    Some(Server {
        command,
        folder,
        own_words,
    })
}

/// Whether the language's `check` passes the sources.
pub fn check(runner: &Runner, build: &PendingBuild) -> Result<bool> {
    let language = build.program.language;
    let Some(template) = &language.shortcuts.check else {
        return Ok(false);
    };
    let mut command = template.fill(&runner.toolchain(language)?.placeholders());
    let Some(server) = interpreter_server(runner, language, &command) else {
        return Ok(false);
    };
    let script = &mut command[server.own_words];
    *script = server.folder.join(&script).display().to_string();
    command.extend(build.sources.iter().map(|file| argument(&file.name)));
    let job = runner.tool_job(
        language,
        command,
        build.folder,
        std::slice::from_ref(&server.folder),
    )?;
    let job = Job {
        server: Some(server),
        ..job
    };
    Ok(runner.sandbox.run(job)?.end == End::Exited(0))
}
