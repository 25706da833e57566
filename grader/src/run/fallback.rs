//! Builds an answer, with further tries for one that is right in another standard than the usual
//! one.

use anyhow::Result;

use super::build::{Build, BuildCause, BuildFailure, Built, build_once};
use super::recipe::Recipe;
use super::runner::Runner;
use crate::language::{Fallback, Program};
use crate::sandbox::End;
use crate::text::paths;

/// What came of a build, and how it was done.
pub struct BuildAttempt<'a> {
    /// A failure is always that of the first try.
    pub build: Build,
    /// For the builds that follow.
    pub recipe: Recipe<'a>,
    pub fallback: Option<&'static Fallback>,
}

pub fn build<'a>(
    runner: &Runner,
    program: &Program,
    recipe: Recipe<'a>,
) -> Result<BuildAttempt<'a>> {
    let failure = match build_quickly(runner, program, &recipe)? {
        Build::Failed(failure) => failure,
        build => {
            return Ok(BuildAttempt {
                build,
                recipe,
                fallback: None,
            });
        }
    };
    // An instructor who names a standard gets that one alone.
    let is_fixed = recipe.custom.is_some()
        || recipe
            .flags
            .iter()
            .any(|flag| flag.starts_with("-std") || *flag == "-ansi");
    let is_likely = |fallback: &&Fallback| {
        failure
            .errors
            .iter()
            .any(|error| error.id == fallback.after)
    };
    for fallback in program
        .language
        .fallbacks
        .iter()
        .filter(|_| !is_fixed)
        .filter(is_likely)
    {
        let mut recipe = recipe.clone();
        recipe
            .flags
            .extend(fallback.flags.iter().map(String::as_str));
        if let build @ Build::Built(_) = build_once(runner, program, &recipe)? {
            return Ok(BuildAttempt {
                build,
                recipe,
                fallback: Some(fallback),
            });
        }
    }
    Ok(BuildAttempt {
        build: Build::Failed(failure),
        recipe,
        fallback: None,
    })
}

/// A flag that only saves time must not be why a build fails, and messages on a preprocessed source
/// have lost its macros and columns. So a failure is tried again without it.
fn build_quickly(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Build> {
    let flags = &runner.toolchain(program.language)?.flags;
    let keep = flags
        .keep_preprocessed
        .as_ref()
        .filter(|_| recipe.keep_preprocessed);
    if let Some(flag) = keep
        .map(|(flag, _)| flag)
        .or(flags.quick.as_ref())
        .filter(|_| recipe.custom.is_none())
    {
        let mut quick: Recipe = recipe.clone();
        quick.flags.push(flag);
        match build_once(runner, program, &quick)? {
            Build::Failed(BuildFailure {
                cause: BuildCause::Errors,
                ..
            }) => {}
            build => return Ok(build),
        }
    }
    build_once(runner, program, recipe)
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
