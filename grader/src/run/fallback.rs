//! Builds an answer, with further tries for one that is right in another standard than the usual
//! one.

use anyhow::Result;

use super::built::{Build, BuildCause, BuildFailure, Built};
use super::harness::build_once;
use super::probe::build_surely;
use super::recipe::Recipe;
use super::runner::Runner;
use crate::language::{DataFile, Fallback, Program, SourceFile, UNDEFINED};
use crate::sandbox::End;
use crate::text::paths;

/// What came of a build, and how it was done.
pub struct BuildAttempt<'a> {
    /// A failure is always that of the first try.
    pub build: Build,
    /// For the builds that follow.
    pub recipe: Recipe<'a>,
    pub fallback: Option<&'static Fallback>,
    /// The program, with any sources that the linker turned out to need.
    pub program: Program,
}

/// How many of the sources beside a program are offered to the linker.
const MOST_OFFERED: usize = 16;

pub fn build<'a>(
    runner: &Runner,
    program: &Program,
    recipe: Recipe<'a>,
) -> Result<BuildAttempt<'a>> {
    let first = attempt(runner, program.clone(), recipe.clone(), None)?;
    let Build::Failed(
        failure @ BuildFailure {
            cause: BuildCause::Errors,
            ..
        },
    ) = &first.build
    else {
        return Ok(first);
    };
    // An instructor who names a standard gets that one alone.
    let names_standard = recipe
        .flags
        .iter()
        .any(|flag| flag.starts_with("-std") || *flag == "-ansi");
    let is_likely = |fallback: &&Fallback| {
        let is_allowed = recipe.custom.is_none() && (!names_standard || fallback.flags.is_empty());
        is_allowed
            && fallback
                .after
                .as_ref()
                .map_or(!is_only_unlinked(&first.build), |id| {
                    failure.errors.iter().any(|error| error.id == *id)
                })
    };
    for fallback in program.language.fallbacks.iter().filter(is_likely) {
        let (mut edited, mut recipe) = (program.clone(), recipe.clone());
        recipe
            .flags
            .extend(fallback.flags.iter().map(String::as_str));
        if let Some(pattern) = &fallback.remove {
            edited
                .files
                .iter_mut()
                .for_each(|file| file.text = pattern.replace(&file.text, "").into_owned());
        }
        if recipe.flags.len() > first.recipe.flags.len() || edited.files != program.files {
            let other = attempt(runner, edited, recipe, Some(fallback))?;
            if matches!(other.build, Build::Built(_)) {
                return Ok(other);
            }
        }
    }
    Ok(first)
}

/// Where something is undefined, the other sources beside the program are added one by one. The
/// linker says which of them belong: one that brings any other error is left out again.
fn attempt<'a>(
    runner: &Runner,
    program: Program,
    recipe: Recipe<'a>,
    fallback: Option<&'static Fallback>,
) -> Result<BuildAttempt<'a>> {
    let (language, build) = (
        program.language,
        build_repeatably(runner, &program, &recipe)?,
    );
    if is_only_unlinked(&build) && recipe.custom.is_none() {
        let beside = program
            .surroundings
            .beside
            .iter()
            .filter(|file| language.is_source(&file.name));
        let offered = beside
            .filter_map(DataFile::as_source)
            .filter(|file| !language.outline(&file.text).has_entry);
        let mut larger = program.clone();
        for source in offered.take(MOST_OFFERED) {
            larger.files.push(source);
            match build_surely(runner, &larger, &recipe)? {
                build @ Build::Built(_) => {
                    return Ok(BuildAttempt {
                        build,
                        recipe,
                        fallback,
                        program: larger,
                    });
                }
                build if is_only_unlinked(&build) => {}
                _ => drop(larger.files.pop()),
            }
        }
    }
    Ok(BuildAttempt {
        build,
        recipe,
        fallback,
        program,
    })
}

fn is_only_unlinked(build: &Build) -> bool {
    let Build::Failed(failure) = build else {
        return false;
    };
    // The compiler's last line says only that the linker failed.
    let mut errors = failure
        .errors
        .iter()
        .filter(|error| error.id != "other" || error.location.is_some());
    failure.id() == UNDEFINED && errors.all(|error| error.id == UNDEFINED)
}

/// Builds the program with the edits that make its random numbers repeat, or else as it is.
fn build_repeatably(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Build> {
    let language = program.language;
    let means = language
        .frontend
        .and_then(|frontend| frontend.repeatable.zip(frontend.helper));
    if let Some((edits, (name, text))) = means.filter(|_| recipe.custom.is_none()) {
        let mut edited = program.clone();
        for file in edited
            .files
            .iter_mut()
            .filter(|file| language.is_source(&file.name))
        {
            let edits = language
                .parse([file.text.as_str()])
                .map(|tree| edits(&tree));
            edits
                .into_iter()
                .flatten()
                .rev()
                .for_each(|(range, new)| file.text.replace_range(range, new));
        }
        if edited.files != program.files {
            edited.files.push(SourceFile {
                name: name.to_owned(),
                text: text.to_owned(),
            });
            if let build @ Build::Built(_) = build_once(runner, &edited, &recipe.warning())? {
                return Ok(build);
            }
        }
    }
    build_quickly(runner, program, recipe)
}

/// A flag that only saves time or brings warnings must not be why a build fails, and messages on a
/// preprocessed source have lost its macros and columns. So a failure is tried again without them.
fn build_quickly(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Build> {
    let flags = &runner.toolchain(program.language)?.flags;
    let keep = flags
        .keep_preprocessed
        .as_ref()
        .filter(|_| recipe.keep_preprocessed);
    let quick = keep.map(|(flag, _)| flag).or(flags.quick.as_ref());
    let mut first: Recipe = recipe.warning();
    if recipe.custom.is_some() || (quick.is_none() && !program.language.silent_hides_errors) {
        return build_surely(runner, program, &first);
    }
    first.flags.extend(quick.map(String::as_str));
    match build_once(runner, program, &first)? {
        Build::Failed(BuildFailure {
            cause: BuildCause::Errors,
            ..
        }) => build_surely(runner, program, recipe),
        build => Ok(build),
    }
}

/// Each of a built program's sources after the preprocessor. `None` if that fails, or if the
/// language has none.
pub fn preprocess(
    runner: &Runner,
    program: &Program,
    recipe: &Recipe,
    built: &Built,
) -> Result<Option<Vec<String>>> {
    let language = program.language;
    let Some(template) = &language.preprocess else {
        return Ok(None);
    };
    // What the build kept is quicker, where its name leaves no doubt whose it is.
    let kept = runner.toolchain(language)?.flags.keep_preprocessed.as_ref();
    if let (Some((_, name)), [only], None) = (kept, &program.files[..], recipe.custom)
        && let Some(text) = built
            .folder
            .read(&name.replace("{name}", paths::stem(&only.name)), 64 << 20)
    {
        return Ok(Some(vec![String::from_utf8_lossy(&text).into_owned()]));
    }
    // A custom build ran the student's own commands in its folder, and may have changed the
    // sources.
    let fresh = recipe
        .custom
        .map(|_| recipe.lay_out(runner, program))
        .transpose()?;
    let mut texts = Vec::new();
    for source in program.sources() {
        let command = recipe.command_on(runner, language, template, [&source.name, ""])?;
        let outcome = runner.run_tool(
            language,
            command,
            fresh.as_ref().unwrap_or(&built.folder),
            &recipe.readable(),
        )?;
        if outcome.end != End::Exited(0) {
            return Ok(None);
        }
        texts.push(String::from_utf8_lossy(&outcome.stdout).into_owned());
    }
    Ok(Some(texts))
}
