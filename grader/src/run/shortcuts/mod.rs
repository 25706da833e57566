//! Quicker ways to build and to start programs. Each may only succeed: where one fails, the plain
//! way is taken, and gives the verdict and the messages.

mod compiler;
mod files;
mod headers;
mod interpreter;
mod pending;

use anyhow::Result;

pub use self::files::{add_fork_server, lay_out};
pub use self::interpreter::interpreter_server;
pub use self::pending::PendingBuild;
use super::runner::Runner;
use crate::sandbox::End;

/// What the build printed on stderr, if a shortcut has done it.
pub fn try_build(runner: &Runner, build: &PendingBuild) -> Result<Option<Vec<u8>>> {
    if build.recipe.custom.is_some() {
        return Ok(None);
    }
    if let Some(log) = compiler::compile(runner, build)? {
        return Ok(Some(log));
    }
    if interpreter::check(runner, build)? {
        return Ok(Some(Vec::new()));
    }
    let Some(header) = headers::precompiled(runner, build)? else {
        return Ok(None);
    };
    let include = [
        "-include".to_owned(),
        header.join(headers::NAME).display().to_string(),
    ];
    let readable = [build.recipe.readable(), vec![header]].concat();
    let command = [build.command, &include].concat();
    let outcome = runner.link(build.program.language, command, build.folder, &readable)?;
    Ok((outcome.end == End::Exited(0)).then_some(outcome.stderr))
}
