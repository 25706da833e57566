//! A program with the recipe that builds it, and each kind of build of it, made at most once.

use std::borrow::Cow;

use anyhow::{Context, Result};

use super::built::{Build, BuildCause, Built};
use super::kind::{BuildKind, attempts};
use super::once::Once;
use super::recipe::Recipe;
use super::runner::Runner;
use super::tool::prove_again;
use crate::language::{Fallback, Program};

const KINDS: usize = BuildKind::Trials as usize + 1;

pub struct BuildSpec {
    /// The student's own text, with any sources beside it that the linker turned out to need.
    pub program: Program,
    pub recipe: Recipe,
    /// What it took to build a program that the usual recipe refuses. Its flags are in `recipe`.
    pub fallback: Option<&'static Fallback>,
    builds: [Once<Option<Build>>; KINDS],
}

impl BuildSpec {
    pub fn new(program: Program, recipe: Recipe) -> Self {
        Self {
            program,
            recipe,
            fallback: None,
            builds: Default::default(),
        }
    }

    /// For a changed copy, which is built just as this program is.
    pub fn with_program(&self, program: Program) -> Self {
        Self {
            fallback: self.fallback,
            ..Self::new(program, self.recipe.clone())
        }
    }

    /// The program as the compiler gets it. Its lines have the numbers of the student's.
    pub fn as_compiled(&self) -> Cow<'_, Program> {
        let mut program = Cow::Borrowed(&self.program);
        if let Some(pattern) = self.fallback.and_then(|it| it.remove.as_ref()) {
            for file in &mut program.to_mut().files {
                file.text = pattern.replace(&file.text, "").into_owned();
            }
        }
        program
    }

    /// `None` if the language, the problem or the machine has no such kind of build.
    pub fn build(&self, runner: &Runner, kind: BuildKind) -> Result<Option<&Build>> {
        let with_warnings = self.builds[BuildKind::ScreenWithWarnings as usize].known();
        if let (BuildKind::Screen, Some(Some(screen @ Build::Built(_)))) = (kind, with_warnings) {
            return Ok(Some(screen));
        }
        let build = self.builds[kind as usize].get(|| self.build_uncached(runner, kind))?;
        Ok(build.as_ref())
    }

    /// `None` also if that build fails.
    pub fn built(&self, runner: &Runner, kind: BuildKind) -> Result<Option<&Built>> {
        Ok(self.build(runner, kind)?.and_then(Build::as_built))
    }

    pub fn plain(&self, runner: &Runner) -> Result<&Build> {
        self.build(runner, BuildKind::Plain)?
            .context("every language has a plain build")
    }

    /// The same as [`Self::built`], for a copy that is needed in only one kind.
    pub fn into_built(self, runner: &Runner, kind: BuildKind) -> Result<Option<Built>> {
        Ok(self.build_uncached(runner, kind)?.and_then(Build::built))
    }

    /// The build that the cases were run on: the plain one, or a simple program's screen.
    pub fn into_judged(mut self) -> Option<Built> {
        let take = |kind| {
            std::mem::take(&mut self.builds[kind as usize])
                .into_known()??
                .built()
        };
        [BuildKind::Plain, BuildKind::ScreenWithWarnings]
            .into_iter()
            .find_map(take)
    }

    /// The first of the kind's attempts that builds, or else the last one's failure.
    pub fn build_uncached(&self, runner: &Runner, kind: BuildKind) -> Result<Option<Build>> {
        let mut pending = attempts(runner, &self.as_compiled(), &self.recipe, kind)?.into_iter();
        while let Some(attempt) = pending.next() {
            let is_last = pending.len() == 0;
            let mut build = attempt.build(runner)?;
            if is_last && matches!(&build, Build::Failed(failure) if failure.is_doubtful()) {
                prove_again(runner, self.program.language)?;
                build = attempt.build(runner)?;
            }
            match build {
                // A build command of the instructor's may not pass the flags on.
                Build::Built(built) if attempt.recipe.sanitizes && !built.has_sanitized_part() => {}
                Build::Failed(failure)
                    if !is_last && !matches!(failure.cause, BuildCause::Stopped(_)) => {}
                build => return Ok(Some(build)),
            }
        }
        Ok(None)
    }
}
