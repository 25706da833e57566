//! A second build, which stops at the first misuse of memory and says where.

use anyhow::Result;

use super::build::{Build, Built};
use super::execute::execute;
use super::probe::{build_surely, single_file};
use super::recipe::Recipe;
use super::runner::{Runner, SanitizerState, TOOL_LIMITS};
use super::toolchain::on_path;
use crate::language::c::sanitizer::{OVERFLOW, SanitizerReport};
use crate::language::{Language, Location, Program, locate};
use crate::model::{Case, Limits};
use crate::text::as_text;

/// Older copies of addr2line cannot read clang's DWARF 5.
const FLAGS: [&str; 4] = [
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-gdwarf-4",
    "-O0",
];

pub fn sanitizer_state(runner: &Runner, language: &'static Language) -> Result<SanitizerState> {
    let probe = || {
        let Some(built) =
            build_sanitized(runner, &single_file(language, OVERFLOW), &Recipe::default())?
        else {
            return Ok(SanitizerState::NotInstalled);
        };
        let run = execute(
            runner,
            &built,
            &Case::default(),
            Limits {
                seconds: 5.0,
                ..TOOL_LIMITS
            },
        )?;
        let is_caught =
            SanitizerReport::parse(&run.stderr).is_some_and(|report| report.error.is_some());
        Ok(if is_caught {
            SanitizerState::Works
        } else {
            SanitizerState::DoesNotStart
        })
    };
    runner.tools(language).sanitizer.get(probe).copied()
}

pub fn build_sanitized(
    runner: &Runner,
    program: &Program,
    recipe: &Recipe,
) -> Result<Option<Built>> {
    let mut recipe: Recipe = recipe.clone();
    let flags = &runner.toolchain(program.language)?.flags;
    recipe.flags.extend(
        flags
            .sanitize
            .iter()
            .chain(&flags.quick)
            .map(String::as_str)
            .chain(FLAGS),
    );
    Ok(match build_surely(runner, program, &recipe)? {
        Build::Built(built) => Some(Built {
            sanitized: true,
            ..built
        }),
        Build::Failed(_) => None,
    })
}

/// The first line of the student's own in the report's stack.
pub fn blame(
    runner: &Runner,
    report: &SanitizerReport,
    built: &Built,
    program: &Program,
) -> Result<Option<Location>> {
    if let Some(location) = report.stack.iter().find_map(|line| locate(line, program)) {
        return Ok(Some(location));
    }
    let offsets = report.offsets();
    let Some(tool) = on_path("addr2line").filter(|_| !offsets.is_empty()) else {
        return Ok(None);
    };
    let start = [&tool.to_string_lossy(), "-i", "-e", "program"].map(str::to_owned);
    let command = start.into_iter().chain(offsets).collect();
    let outcome = runner.run_tool(built.language, command, &built.folder, &[tool])?;
    Ok(as_text(&outcome.stdout)
        .lines()
        .find_map(|line| locate(line, program)))
}
