//! Quicker ways to build and to start programs. Where one fails, the plain way is taken, and
//! gives the verdict and the messages. Only a resident compiler's errors stand, being the same.

mod compiler;
mod files;
mod headers;
mod interpreter;
mod pending;

use anyhow::Result;

pub use self::files::{add_fork_server, lay_out};
pub use self::interpreter::interpreter_server;
pub use self::pending::{Finished, PendingBuild};
use super::runner::Runner;
use crate::sandbox::End;

/// `None` if the build is left to the plain way.
pub fn try_build(runner: &Runner, build: &PendingBuild) -> Result<Option<Finished>> {
    if build.recipe.custom.is_some() {
        return Ok(None);
    }
    if let Some(finished) = compiler::compile(runner, build)? {
        return Ok(Some(finished));
    }
    let built = |printed| Finished {
        is_built: true,
        printed,
    };
    if interpreter::check(runner, build)? {
        return Ok(Some(built(Vec::new())));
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
    Ok((outcome.end == End::Exited(0)).then(|| built(outcome.stderr)))
}
