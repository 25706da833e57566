//! Builds the programs that are not a student's, and so must work.

use anyhow::{Context, Result, bail, ensure};

use super::built::{Build, Built};
use super::compile::compile;
use super::execute::{Run, execute_tool};
use super::input::Input;
use super::recipe::Recipe;
use super::runner::{Runner, TOOL_LIMITS};
use crate::language::sanitizer::SanitizerReport;
use crate::language::{Language, Program, SourceFile};
use crate::model::Limits;
use crate::text::excerpt;

/// Builds and runs a trivial program, once, so that a broken toolchain is never taken for a broken
/// submission.
pub fn prove(runner: &Runner, language: &'static Language) -> Result<()> {
    runner.toolchain(language)?;
    let proven = &runner.tools(language).proven;
    proven.get(|| prove_again(runner, language)).copied()
}

/// For when a build has failed in a way that the machine may have caused.
pub fn prove_again(runner: &Runner, language: &'static Language) -> Result<()> {
    let Some(hello) = &language.hello else {
        return Ok(());
    };
    let say_hello = || {
        let built = build_tool(runner, &single_file(language, hello))?;
        let run = execute_tool(runner, &built, &Input::default(), TOOL_LIMITS)?;
        ensure!(
            run.stdout == b"hello\n",
            "it {}. {}",
            run.end,
            excerpt(&run.stderr, 10)
        );
        Ok(())
    };
    let why = || {
        format!(
            "a trivial {} program does not work here, so nobody was graded on it",
            language.title
        )
    };
    say_hello().with_context(why)
}

pub fn build_tool(runner: &Runner, program: &Program) -> Result<Built> {
    match compile(runner, program, &Recipe::default())? {
        Build::Built(built) => Ok(built),
        Build::Failed(failure) => bail!("it does not build.\n{}", failure.log),
    }
}

/// Runs a sanitized build of a program that misuses memory. `None` if the sanitizer misses that.
pub fn run_if_caught(runner: &Runner, built: &Built) -> Result<Option<Run>> {
    let limits = Limits {
        seconds: 5.0,
        ..TOOL_LIMITS
    };
    let run = execute_tool(runner, built, &Input::default(), limits)?;
    let is_caught = SanitizerReport::parse(&run.stderr).is_some_and(|it| it.error.is_some());
    Ok(is_caught.then_some(run))
}

pub fn single_file(language: &'static Language, text: &str) -> Program {
    let file = SourceFile {
        name: format!("Hello.{}", language.extensions[0]),
        text: text.to_owned(),
    };
    Program::new(language, vec![file])
}
