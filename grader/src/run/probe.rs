//! The programs that are not a student's, and so must work.

use anyhow::{Context, Result, bail, ensure};

use super::built::{Build, Built};
use super::execute::execute;
use super::harness::build_once;
use super::recipe::Recipe;
use super::runner::{Runner, TOOL_LIMITS};
use crate::language::{Language, Program, SourceFile};
use crate::model::Case;
use crate::text::excerpt;

/// Builds and runs a trivial program, so that a broken toolchain is never taken for a broken
/// submission.
pub fn prove(runner: &Runner, language: &'static Language) -> Result<()> {
    runner.toolchain(language)?;
    runner
        .tools(language)
        .proven
        .get(|| prove_now(runner, language))
        .copied()
}

/// A build that fails in a way that the machine may have caused is tried again, after the toolchain
/// has been proven anew.
pub fn build_surely(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Build> {
    match build_once(runner, program, recipe)? {
        Build::Failed(failure) if failure.is_doubtful() => {
            prove_now(runner, program.language)?;
            build_once(runner, program, recipe)
        }
        build => Ok(build),
    }
}

fn prove_now(runner: &Runner, language: &'static Language) -> Result<()> {
    let Some(hello) = &language.hello else {
        return Ok(());
    };
    let say_hello = || {
        let built = build_tool(runner, &single_file(language, hello))?;
        let run = execute(runner, &built, &Case::default(), TOOL_LIMITS)?;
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
    match build_once(runner, program, &Recipe::default())? {
        Build::Built(built) => Ok(built),
        Build::Failed(failure) => bail!("it does not build.\n{}", failure.log),
    }
}

pub fn single_file(language: &'static Language, text: &str) -> Program {
    let name = format!("Hello.{}", language.extensions[0]);
    Program::new(
        language,
        vec![SourceFile {
            name,
            text: text.to_owned(),
        }],
    )
}
