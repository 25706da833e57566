//! The kinds of build, and what each gives the compiler, in the order in which that is tried.

use anyhow::Result;

use super::attempt::{Attempt, Launch};
use super::host::host;
use super::memory_use::watched;
use super::recipe::Recipe;
use super::runner::Runner;
use super::sources::Sources;
use super::trial::with_driver;
use crate::language::Program;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BuildKind {
    /// What is graded. Its log has the warnings that mean a bug.
    Plain,
    /// For its log alone, which has every warning that may cost points.
    AllWarnings,
    /// Stops at the first misuse of memory, and can say on which line.
    Sanitized,
    /// Tells quickly whether there is any misuse of memory to look into, but not where.
    Screen,
    /// A screen that also has the plain build's warnings, and notes reads of unset memory. For a
    /// simple program it is the only build.
    ScreenWithWarnings,
    /// Variables that were given no value hold a pattern.
    PatternFilled,
    /// Variables that were given no value hold zeros.
    ZeroFilled,
    /// Notes what memory it keeps its data in.
    Watched,
    /// Starts in the driver that runs many versions in one process.
    Trials,
}

/// Empty if there is no such kind of build.
pub fn attempts(
    runner: &Runner,
    program: &Program,
    recipe: &Recipe,
    kind: BuildKind,
) -> Result<Vec<Attempt>> {
    let language = program.language;
    let by = |recipe: Recipe| Attempt::new(program.clone(), recipe);
    let hosted = |recipe: &Recipe| {
        let is_usual = recipe.custom.is_none() && recipe.harnesses.is_empty();
        let host = is_usual.then(|| host(runner, language)).flatten();
        host.map(|host| Attempt::hosted(runner, &host, program, recipe))
            .transpose()
    };
    Ok(match kind {
        BuildKind::Plain => plain(runner, program, recipe)?,
        BuildKind::AllWarnings => {
            let flags = language.all_warnings.iter().flatten();
            vec![by(Recipe {
                warns_of_all: true,
                keep_preprocessed: false,
                harnesses: Default::default(),
                injected_flags: Vec::from_iter(flags.filter(|_| language.can_sanitize()).cloned()),
                ..recipe.clone()
            })]
        }
        BuildKind::Sanitized => {
            let recipe = recipe.sanitized(runner, language)?;
            vec![by(recipe.with_flags(["-fno-omit-frame-pointer", "-g"]))]
        }
        BuildKind::Screen => {
            let standalone = by(recipe.screening(runner, language)?);
            hosted(recipe)?.into_iter().chain([standalone]).collect()
        }
        BuildKind::ScreenWithWarnings => Vec::from_iter(hosted(&recipe.warning())?),
        BuildKind::PatternFilled | BuildKind::ZeroFilled => {
            let which = usize::from(kind == BuildKind::ZeroFilled);
            let Some(flags) = &language.fill_unset else {
                return Ok(Vec::new());
            };
            let filled = recipe.clone().with_flags([&flags[which]]);
            let allowing = &runner.toolchain(language)?.flags.allows_zero_fill;
            let allowed = allowing.as_ref().map(|it| filled.clone().with_flags([it]));
            [filled].into_iter().chain(allowed).map(by).collect()
        }
        BuildKind::Watched => Vec::from_iter(watched(runner, language, recipe)?.map(by)),
        BuildKind::Trials => Vec::from_iter(for_trials(runner, program, recipe)?),
    })
}

/// Nothing that the grader adds for its own ends may be why a build fails, and messages on a
/// preprocessed source have lost its macros and columns. So the last attempt adds nothing that
/// could change an error.
fn plain(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Vec<Attempt>> {
    let by = |recipe: Recipe| Attempt::new(program.clone(), recipe);
    if recipe.custom.is_some() {
        return Ok(vec![by(recipe.warning())]);
    }
    let repeatable = program.with_repeatable_randomness();
    let mut all = Vec::from_iter(repeatable.map(|it| Attempt::new(it, recipe.warning())));

    let flags = &runner.toolchain(program.language)?.flags;
    let keeping = flags.keep_preprocessed.as_ref();
    let keeping = keeping.filter(|_| recipe.keep_preprocessed);
    let quick = keeping.map(|(flag, _)| flag).or(flags.quick.as_ref());
    let mut warning = recipe.warning();
    warning.flags.extend(quick.cloned());
    all.push(by(warning));
    if quick.is_some() || program.language.silent_hides_errors {
        all.push(by(recipe.clone()));
    }
    Ok(all)
}

fn for_trials(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Option<Attempt>> {
    let sources = Sources::of(program, &recipe.support);
    let template = program.language.fixes();
    let launch = match template.and_then(|it| it.trial.start.as_ref()) {
        Some(template) => Launch::Driver(template, [sources.main_class(), sources.main.name]),
        None => Launch::Usual,
    };
    let driven = with_driver(runner, program, recipe)?;
    Ok(driven.map(|(program, recipe)| Attempt {
        program,
        recipe,
        launch,
    }))
}
