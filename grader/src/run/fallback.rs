//! Finds what builds a program that the usual recipe refuses: more of the student's sources, or
//! another standard of the language.

use anyhow::Result;

use super::built::{Build, BuildCause, BuildFailure};
use super::runner::Runner;
use super::spec::BuildSpec;
use crate::language::{DataFile, Fallback, UNDEFINED};

/// How many of the sources beside a program are offered to the linker.
const MOST_OFFERED: usize = 16;

impl BuildSpec {
    /// The first that has a plain build. If there is none, it is this one, with its failure.
    pub fn with_fallbacks(self, runner: &Runner) -> Result<Self> {
        let failure = match self.plain(runner)? {
            Build::Failed(it) if it.cause == BuildCause::Errors && self.recipe.custom.is_none() => {
                it
            }
            _ => return Ok(self),
        };
        if let Some(larger) = self.with_more_sources(runner)? {
            return Ok(larger);
        }
        let fallbacks = self.program.language.fallbacks.iter();
        for fallback in fallbacks.filter(|it| self.may_help(it, failure)) {
            let mut other = self.with_program(self.program.clone());
            other.fallback = Some(fallback);
            other.recipe.flags.extend(fallback.flags.clone());
            if fallback.flags.is_empty() && other.as_compiled().files == self.program.files {
                continue;
            } else if other.plain(runner)?.as_built().is_some() {
                return Ok(other);
            } else if let Some(larger) = other.with_more_sources(runner)? {
                return Ok(larger);
            }
        }
        Ok(self)
    }

    fn may_help(&self, fallback: &Fallback, failure: &BuildFailure) -> bool {
        // An instructor who names a standard gets that one alone.
        let mut flags = self.recipe.flags.iter();
        let names_standard = flags.any(|flag| flag.starts_with("-std") || flag == "-ansi");
        let is_likely = match &fallback.after {
            Some(id) => failure.errors.iter().any(|error| error.id == *id),
            None => !is_only_unlinked(failure),
        };
        is_likely && (!names_standard || fallback.flags.is_empty())
    }

    /// Where something is undefined, the other sources beside the program are added one by one. The
    /// linker says which of them belong: one that brings any other error is left out again.
    fn with_more_sources(&self, runner: &Runner) -> Result<Option<Self>> {
        if !matches!(self.plain(runner)?, Build::Failed(failure) if is_only_unlinked(failure)) {
            return Ok(None);
        }
        let language = self.program.language;
        let beside = self.program.surroundings.beside.iter();
        let offered = beside
            .filter(|file| language.is_source(&file.name))
            .filter_map(DataFile::as_source)
            .filter(|file| !language.outline(&file.text).has_entry);
        let mut program = self.program.clone();
        for source in offered.take(MOST_OFFERED) {
            program.files.push(source);
            let larger = self.with_program(program.clone());
            match larger.plain(runner)? {
                Build::Built(_) => return Ok(Some(larger)),
                Build::Failed(failure) if is_only_unlinked(failure) => {}
                Build::Failed(_) => drop(program.files.pop()),
            }
        }
        Ok(None)
    }
}

fn is_only_unlinked(failure: &BuildFailure) -> bool {
    // The compiler's last line says only that the linker failed.
    let mut errors = failure
        .errors
        .iter()
        .filter(|error| error.id != "other" || error.location.is_some());
    failure.id() == UNDEFINED && errors.all(|error| error.id == UNDEFINED)
}
