//! A second build, which stops at the first misuse of memory and says where.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use elf::ElfBytes;
use elf::endian::AnyEndian;

use super::built::{Build, Built, Start};
use super::execute::{Run, execute};
use super::harness::build_once;
use super::probe::{build_surely, single_file};
use super::recipe::Recipe;
use super::runner::{Runner, SanitizerState, TOOL_LIMITS};
use super::shortcuts::{add_fork_server, lay_out};
use super::toolchain::on_path;
use crate::language::c::sanitizer::{OVERFLOW, SanitizerReport};
use crate::language::{Language, Location, Program, locate};
use crate::model::{Case, Limits};
use crate::sandbox::{End, MB, Server};
use crate::text::as_text;

const FLAGS: [&str; 2] = ["-fno-sanitize-recover=all", "-O0"];
/// For saying where. Older copies of addr2line cannot read clang's DWARF 5.
const LOCATING: [&str; 2] = ["-fno-omit-frame-pointer", "-gdwarf-4"];
/// Setting a host up costs about as much as it saves on so many programs.
const HOST_DUE: usize = 3;

pub fn sanitizer_state(runner: &Runner, language: &'static Language) -> Result<SanitizerState> {
    let probe = || {
        let Some(built) =
            build_sanitized(runner, &single_file(language, OVERFLOW), &Recipe::default())?
        else {
            return Ok(SanitizerState::NotInstalled);
        };
        Ok(if is_caught(&run_probe(runner, &built)?) {
            SanitizerState::Works
        } else {
            SanitizerState::DoesNotStart
        })
    };
    runner.tools(language).sanitizer.get(probe).copied()
}

/// Runs a build of [`OVERFLOW`].
fn run_probe(runner: &Runner, built: &Built) -> Result<Run> {
    let limits = Limits {
        seconds: 5.0,
        ..TOOL_LIMITS
    };
    execute(runner, built, &Case::default(), limits)
}

fn is_caught(run: &Run) -> bool {
    SanitizerReport::parse(&run.stderr).is_some_and(|report| report.error.is_some())
}

fn with_sanitizer<'a>(
    runner: &'a Runner,
    language: &Language,
    recipe: &Recipe<'a>,
) -> Result<Recipe<'a>> {
    let (mut recipe, flags) = (recipe.clone(), &runner.toolchain(language)?.flags);
    let flags = flags.sanitize.iter().chain(&flags.quick);
    recipe.flags.extend(flags.map(String::as_str).chain(FLAGS));
    // A Makefile may choose either compiler, and these mean the same to both.
    recipe
        .slipped_in
        .extend(["-fsanitize=address", "-w"].into_iter().chain(FLAGS));
    recipe.sanitizes = true;
    Ok(recipe)
}

/// `None` also where a custom build did not take the flags.
fn if_sanitized(build: Build) -> Option<Built> {
    let is_sanitized = |built: &Built| {
        built.sanitized
            || built
                .parts
                .iter()
                .flat_map(|it| &it.outcome)
                .any(|it| it.sanitized)
    };
    build.built().filter(is_sanitized)
}

pub fn build_sanitized(
    runner: &Runner,
    program: &Program,
    recipe: &Recipe,
) -> Result<Option<Built>> {
    let mut recipe = with_sanitizer(runner, program.language, recipe)?;
    recipe.flags.extend(LOCATING);
    recipe.slipped_in.extend(LOCATING);
    Ok(if_sanitized(build_surely(runner, program, &recipe)?))
}

/// A build with one of the language's `fill_unset` flags, if the compiler has it.
pub fn build_filled(
    runner: &Runner,
    program: &Program,
    recipe: &Recipe,
    flag: &str,
) -> Result<Option<Built>> {
    let mut recipe: Recipe = recipe.clone();
    recipe.flags.push(flag);
    recipe.slipped_in.push(flag);
    let allowing = &runner.toolchain(program.language)?.flags.allows_zero_fill;
    match (build_once(runner, program, &recipe)?.built(), allowing) {
        (None, Some(allowing)) => {
            recipe.flags.push(allowing);
            recipe.slipped_in.push(allowing);
            Ok(build_once(runner, program, &recipe)?.built())
        }
        (built, _) => Ok(built),
    }
}

/// For a first look: sanitized, and with a pattern in the variables that have no value yet.
fn screening<'a>(
    runner: &'a Runner,
    language: &'static Language,
    recipe: &Recipe<'a>,
) -> Result<Recipe<'a>> {
    let mut recipe = with_sanitizer(runner, language, recipe)?;
    let filling = language
        .fill_unset
        .iter()
        .map(|[pattern, _]| pattern.as_str());
    recipe.flags.extend(filling.clone());
    recipe.slipped_in.extend(filling);
    Ok(recipe)
}

/// A build that tells whether there is anything to look into. It cannot say where.
pub fn build_screen(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Option<Built>> {
    if let Some(built) = build_loadable(runner, program, recipe)? {
        return Ok(Some(built));
    }
    let recipe = screening(runner, program.language, recipe)?;
    Ok(if_sanitized(build_once(runner, program, &recipe)?))
}

/// A screen that is quicker to link and to start, since a host has loaded the sanitizer
/// already. Its runs note a read of an unset array, or of an unset variable whose address is taken.
pub fn build_loadable(
    runner: &Runner,
    program: &Program,
    recipe: &Recipe,
) -> Result<Option<Built>> {
    let language = program.language;
    let is_usual = recipe.custom.is_none() && recipe.harnesses.is_empty();
    let Some(template) = language.shortcuts.host.as_ref().filter(|_| is_usual) else {
        return Ok(None);
    };
    let key = vec!["host".to_owned(), language.name.clone()];
    let host = runner.prepared.request(key, HOST_DUE, || {
        let folder = lay_out(runner, language)?;
        add_fork_server(&folder)?;
        let mut recipe = with_sanitizer(runner, language, &Recipe::default())?;
        recipe.flags.extend(["-std=gnu17", "-Wno-error"]);
        let command = recipe.command_on(runner, language, template, ["", ""])?;
        let outcome = runner.link(language, command, &folder, &[])?;
        ensure!(outcome.end == End::Exited(0), "it does not build");
        folder.seal()?;
        let probe = load_in(
            runner,
            folder.path(),
            &single_file(language, OVERFLOW),
            &Recipe::default(),
        )?;
        let run = run_probe(runner, &probe.context("nothing builds for it")?)?;
        ensure!(
            is_caught(&run) && run.notes.read_unset,
            "it misses an error"
        );
        Ok(folder)
    });
    host.map_or(Ok(None), |host| load_in(runner, &host, program, recipe))
}

fn load_in(
    runner: &Runner,
    host: &Path,
    program: &Program,
    recipe: &Recipe,
) -> Result<Option<Built>> {
    let mut recipe = screening(runner, program.language, recipe)?;
    let by_call = &runner.toolchain(program.language)?.flags.checks_by_call;
    let loadable = program.language.shortcuts.loadable.iter().chain(by_call);
    recipe.flags.extend(loadable.map(String::as_str));
    let built = build_once(runner, program, &recipe)?.built();
    let server = Server {
        command: vec![host.join("host").display().to_string()],
        folder: host.to_owned(),
        own_words: 0,
    };
    Ok(built.map(|built| Built {
        start: Start::Loaded(server),
        ..built
    }))
}

/// Whether its code and global variables are far from any limit on address space, which a
/// sanitized program runs without.
pub fn is_small(built: &Built) -> bool {
    let size = || {
        let bytes = built.folder.read("program", 64 * MB)?;
        let segments = ElfBytes::<AnyEndian>::minimal_parse(&bytes)
            .ok()?
            .segments()?;
        Some(segments.iter().map(|segment| segment.p_memsz).sum::<u64>())
    };
    size().is_some_and(|size| size < 256 * MB)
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
    let lines = lines_at(runner, built, report.offsets(), program)?;
    Ok(lines.into_iter().flatten().next())
}

/// For each offset in a built program, its line, if that is one of the student's own.
pub fn lines_at(
    runner: &Runner,
    built: &Built,
    offsets: Vec<String>,
    program: &Program,
) -> Result<Vec<Option<Location>>> {
    let binary = built.command.0[0].strip_prefix("{dir}/");
    let Some((tool, binary)) = on_path("addr2line")
        .zip(binary)
        .filter(|_| !offsets.is_empty())
    else {
        return Ok(Vec::new());
    };
    let start = [
        tool.to_string_lossy().into_owned(),
        "-e".to_owned(),
        format!("./{binary}"),
    ];
    let command = start.into_iter().chain(offsets).collect();
    let outcome = runner.run_tool(built.language, command, &built.folder, &[tool])?;
    Ok(as_text(&outcome.stdout)
        .lines()
        .map(|line| locate(line, program))
        .collect())
}
