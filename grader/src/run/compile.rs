//! Runs the compiler once, to turn a program's source into something that runs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wildmatch::WildMatch;

use super::built::{Build, BuildCause, BuildFailure, Built, Start};
use super::recipe::Recipe;
use super::runner::Runner;
use super::shims::{Shims, redirect_compilers, with_plain_compiler_names};
use super::shortcuts::{Finished, PendingBuild, try_build};
use super::sources::{Sources, argument};
use super::toolchain::on_path;
use crate::language::sanitizer::has_sanitizer;
use crate::language::{BuildLog, Languages, Program, RunNeeds, Template};
use crate::sandbox::{End, Folder, Limit};
use crate::text::excerpt;

/// Without any harness.
pub fn compile(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Build> {
    let language = program.language;
    let toolchain = runner.toolchain(language)?;
    let folder = match recipe.lay_out(runner, program) {
        Err(error) if is_a_bad_name(&error) => {
            let log = error.root_cause().to_string();
            return Ok(Build::Failed(BuildFailure::new(
                BuildCause::BadFileName,
                log,
            )));
        }
        other => other?,
    };
    let mut sources = Sources::of(program, &recipe.support);
    let mut all = sources.own.iter().chain(&sources.support);
    if let Some(start) = all.find(|file| Some(&file.name) == recipe.start.as_ref()) {
        sources.main = start.clone();
    }
    let support = if recipe.library.is_some() {
        &[]
    } else {
        &sources.support[..]
    };
    let named = Vec::from_iter(sources.own.iter().chain(support));
    let compiled = named.iter().map(|file| argument(&file.name));
    let mut values = recipe.placeholders(runner, language)?;
    values.extend([
        ("{sources}", compiled.collect()),
        ("{class}", vec![sources.main_class()]),
    ]);
    let with = |more: &[(&'static str, String)]| {
        let more = more
            .iter()
            .map(|(name, value)| (*name, vec![value.clone()]));
        values.iter().cloned().chain(more).collect::<Vec<_>>()
    };
    let needs_shims = recipe.custom.is_some() && !recipe.injected_flags.is_empty();
    let shims = needs_shims.then(|| Shims::new(runner, language, &recipe.injected_flags));
    let shims = shims.transpose()?;
    let library_build = language
        .library_build
        .as_ref()
        .filter(|_| recipe.is_library);
    let command = match (&recipe.custom, library_build.or(language.build.as_ref())) {
        (Some(custom), _) => {
            let script = match &shims {
                Some(shims) => {
                    redirect_compilers(&folder)?;
                    format!(
                        "{}{}",
                        shims.prefix,
                        with_plain_compiler_names(&custom.build)
                    )
                }
                None => custom.build.clone(),
            };
            Some(["/bin/sh", "-c", &script].map(str::to_owned).into())
        }
        (None, template) => {
            let values = with(&[
                ("{main}", argument(&sources.main.name)),
                ("{dir}", ".".to_owned()),
            ]);
            template
                .map(|template| with_program_found(template.fill(&values)))
                .transpose()?
        }
    };
    // The folders and archives that the problem's flags name outside the build.
    let search_path = language
        .search_path(&recipe.flag_words())
        .pop()
        .unwrap_or_default();
    let outside = search_path.split(':').filter(|path| path.starts_with('/'));
    let outside: Vec<PathBuf> = outside
        .map(|path| path.trim_end_matches('*').into())
        .collect();
    let mut printed = Vec::new();
    if let Some(command) = command {
        let pending = PendingBuild {
            program,
            recipe,
            sources: &named,
            command: &command,
            folder: &folder,
        };
        printed = match try_build(runner, &pending)? {
            Some(Finished {
                is_built: true,
                printed,
            }) => printed,
            Some(Finished { printed, .. }) => {
                let failure = failure(End::Exited(1), [&printed, &[]], program, &folder, recipe);
                return Ok(Build::Failed(failure));
            }
            None => {
                let mut readable = [recipe.readable(), outside.clone()].concat();
                readable.extend(shims.iter().map(|it| it.folder.path().to_owned()));
                let outcome = runner.link(language, command, &folder, &readable)?;
                if outcome.end != End::Exited(0) {
                    let printed = [&outcome.stderr[..], &outcome.stdout];
                    let failure = failure(outcome.end, printed, program, &folder, recipe);
                    return Ok(Build::Failed(failure));
                }
                outcome.stderr
            }
        };
    }
    folder.seal()?;

    let mut words = match &recipe.custom {
        Some(custom) => custom.run.clone(),
        None => language
            .run
            .fill(&with(&[("{main}", format!("./{}", sources.main.name))])),
    };
    // `run = "sum"` means what was built, and not the system's program of that name.
    let is_made = |name: &str| !name.starts_with('/') && folder.read(name, 1).is_some();
    if is_made(&words[0])
        && !words[0].starts_with("./")
        && program.files.iter().all(|file| file.name != words[0])
    {
        words[0].insert_str(0, "./");
    }
    if let Some(name) = words[0]
        .strip_prefix("./")
        .filter(|name| !is_made(name) && !recipe.is_library)
    {
        return Ok(Build::Failed(BuildFailure::new(
            BuildCause::NothingMade(name.to_owned()),
            String::new(),
        )));
    }
    let words = with_program_found(words)?;
    let mut readable = toolchain.readable.clone();
    // A suite's command may be the compiler itself.
    let may_build = recipe.custom.is_some() && recipe.start.is_some();
    readable.retain(|path| {
        may_build
            || match language.run_needs {
                RunNeeds::Nothing => false,
                RunNeeds::Libraries => path.is_dir(),
                RunNeeds::Tool => true,
            }
    });
    readable.extend(words[0].starts_with('/').then(|| PathBuf::from(&words[0])));
    readable.extend(outside.into_iter().chain(toolchain.asked_for.clone()));
    let is_own_command = recipe.custom.is_some();
    let asks_for_sanitizer = is_own_command
        || recipe
            .flags
            .iter()
            .any(|flag| flag.starts_with("-fsanitize"));
    let made = words[0]
        .strip_prefix("./")
        .filter(|_| asks_for_sanitizer && (is_own_command || !recipe.sanitizes))
        .and_then(|name| folder.read(name, 64 << 20));
    let sanitized =
        (recipe.sanitizes && !is_own_command) || made.is_some_and(|binary| has_sanitizer(&binary));
    let is_left_behind = |name: &str| {
        let is_product = language
            .by_products
            .iter()
            .any(|it| WildMatch::new(it).matches(name));
        is_product || (language.is_code(name) && !language.scripted && !is_own_command)
    };
    let needed = folder
        .files()
        .into_iter()
        .filter(|name| !is_left_behind(name))
        .collect();
    let given = recipe
        .support
        .iter()
        .chain(&program.surroundings.beside)
        .map(|file| &file.name);
    let mut given = given.chain(program.files.iter().map(|file| &file.name));
    let has_data = language.scripted
        || is_own_command
        || !search_path.is_empty()
        || given.any(|name| !language.is_code(name));
    // Programs run in a folder of their own, so `./` is made to lead to the build's.
    let located = |word: String| {
        word.strip_prefix("./")
            .map_or(word.clone(), |name| format!("{{dir}}/{name}"))
    };
    let command = Template(words.into_iter().map(located).collect());
    Ok(Build::Built(Built {
        language,
        folder,
        command,
        readable,
        sanitized,
        needed,
        has_data,
        start: if is_own_command {
            Start::Other
        } else {
            Start::Usual
        },
        log: BuildLog::new(&printed),
        entry: [sources.main_class(), sources.main.name.clone()],
        parts: Vec::new(),
        judge: recipe.judge.clone(),
    }))
}

/// A program that was built elsewhere. It is run as those of a language that stand alone are.
pub fn adopt(runner: &Runner, binary: &Path) -> Result<Built> {
    let language = Languages::shipped()
        .iter()
        .find(|language| language.run_needs == RunNeeds::Nothing);
    let language = language.context("no language makes programs that stand alone")?;
    let cannot_read = || {
        format!(
            "cannot read {}. Has it been built? Try `cargo build --release`",
            binary.display()
        )
    };
    let folder = runner.sandbox.folder()?;
    folder.write("program", &std::fs::read(binary).with_context(cannot_read)?)?;
    folder.seal()?;
    let command = Template(vec!["{dir}/program".to_owned()]);
    Ok(Built {
        language,
        command,
        readable: Vec::new(),
        folder,
        sanitized: false,
        needed: vec!["program".to_owned()],
        has_data: false,
        start: Start::Other,
        log: BuildLog::new(&[]),
        entry: Default::default(),
        parts: Vec::new(),
        judge: None,
    })
}

/// With the whole path of a program that is named without one.
fn with_program_found(mut words: Vec<String>) -> Result<Vec<String>> {
    let name = &words[0];
    if !name.starts_with(['/', '.', '{']) {
        let found =
            on_path(name).with_context(|| format!("`run` names `{name}`, which is not on PATH"))?;
        words[0] = found.display().to_string();
    }
    Ok(words)
}

fn is_a_bad_name(error: &anyhow::Error) -> bool {
    use std::io::ErrorKind::{
        AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory,
    };
    let kind = error
        .downcast_ref::<std::io::Error>()
        .map(std::io::Error::kind);
    matches!(
        kind,
        Some(AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory)
    )
}

fn failure(
    end: End,
    [stderr, stdout]: [&[u8]; 2],
    program: &Program,
    folder: &Folder,
    recipe: &Recipe,
) -> BuildFailure {
    let mut log = BuildLog::new(stderr);
    if log.0.trim().is_empty() {
        log = BuildLog::new(stdout);
    }
    for path in recipe
        .readable()
        .iter()
        .map(PathBuf::as_path)
        .chain([folder.path()])
    {
        log.0 = log.0.replace(&format!("{}/", path.display()), "");
    }
    let cause = match end {
        End::Stopped(Limit::Stdout | Limit::Stderr) | End::Exited(_) | End::Signalled(_) => {
            BuildCause::Errors
        }
        End::Stopped(limit) => BuildCause::Stopped(limit),
    };
    BuildFailure {
        cause,
        errors: log.errors(program),
        log: excerpt(&log.0, 30),
        whole_log: log,
    }
}
