//! Builds a program with the drivers that call its functions and run a course's tests.
//!
//! The student's code is first built alone, so that its errors and warnings are its own. Whatever
//! then fails to build with a driver fails only the cases that need it.

mod calls;
mod linked_suites;
mod missing;
mod suites;
mod unit;

use anyhow::Result;

pub use self::missing::missing_at_run;
use super::built::{Build, BuildFailure, Part, Unbuilt};
use super::compile::compile;
use super::recipe::Recipe;
use super::runner::Runner;
use crate::language::Program;
use crate::model::Harness;

pub fn compile_with_drivers(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Build> {
    let mut parts = Vec::new();
    let mut built = match compile(runner, program, recipe)? {
        Build::Built(built) => built,
        Build::Failed(failure)
            if recipe.harnesses.is_empty() || recipe.is_library || recipe.custom.is_some() =>
        {
            return Ok(Build::Failed(failure));
        }
        // Its functions may be there though its `main` is not.
        Build::Failed(failure) => {
            let library = Recipe {
                is_library: true,
                ..recipe.clone()
            };
            let Build::Built(built) = compile(runner, program, &library)? else {
                return Ok(Build::Failed(failure));
            };
            parts.push(Part {
                harness: None,
                calls: None,
                outcome: Err(failure.into()),
            });
            built
        }
    };
    let quiet = Recipe {
        warns: false,
        keep_preprocessed: false,
        is_library: false,
        custom: None,
        harnesses: Default::default(),
        ..recipe.lenient(program.language)
    };
    for (index, harness) in recipe.harnesses.iter().enumerate() {
        let outcomes = match harness {
            Harness::Calls(calls) => calls::build(runner, program, &quiet, calls)?,
            Harness::Suite(suite) => vec![(None, suites::build(runner, program, &quiet, suite)?)],
        };
        parts.extend(outcomes.into_iter().map(|(calls, outcome)| Part {
            harness: Some(index),
            calls,
            outcome,
        }));
    }
    built.parts = parts;
    Ok(Build::Built(built))
}

impl From<BuildFailure> for Unbuilt {
    fn from(failure: BuildFailure) -> Self {
        let error = failure.errors.into_iter().next().map(|it| it.message);
        Self::Refused {
            error: error.unwrap_or_default(),
            log: failure.log,
        }
    }
}
