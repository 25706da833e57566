//! Finds out whether the sanitizer works on this machine.

use anyhow::Result;

use super::kind::BuildKind;
use super::recipe::Recipe;
use super::runner::{Runner, SanitizerState};
use super::spec::BuildSpec;
use super::tool::{run_if_caught, single_file};
use crate::language::Language;
use crate::language::sanitizer::OVERFLOW;

pub fn sanitizer_state(runner: &Runner, language: &'static Language) -> Result<SanitizerState> {
    let test = || {
        let faulty = BuildSpec::new(single_file(language, OVERFLOW), Recipe::default());
        Ok(match faulty.built(runner, BuildKind::Sanitized)? {
            None => SanitizerState::NotInstalled,
            Some(built) if run_if_caught(runner, built)?.is_some() => SanitizerState::Works,
            Some(_) => SanitizerState::DoesNotStart,
        })
    };
    runner.tools(language).sanitizer.get(test).copied()
}
