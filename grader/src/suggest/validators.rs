//! A problem's input validators, which are run as Kattis runs them.

use anyhow::Result;

use crate::judge::Setup;
use crate::model::Case;
use crate::run::{APPROVED, Built, Input, TOOL_LIMITS, build_tool, execute_tool};
use crate::sandbox::End;

#[derive(Default)]
pub struct Validators {
    built: Vec<Built>,
    /// Whether there is one that cannot be built, or that refuses one of the problem's own inputs.
    pub has_unknown: bool,
}

fn accepts(setup: &Setup, validator: &Built, case: &Case) -> Result<bool> {
    let input = Input {
        stdin: case.stdin.clone(),
        ..Input::default()
    };
    let run = execute_tool(&setup.runner, validator, &input, TOOL_LIMITS)?;
    Ok(run.end == End::Exited(APPROVED))
}

impl Validators {
    pub fn build(setup: &Setup, examples: &[&Case]) -> Result<Self> {
        let mut all = Self::default();
        let Some(example) = examples.iter().find(|it| it.is_plain()) else {
            return Ok(all);
        };
        for program in &setup.problem.input_validators {
            match program
                .as_ref()
                .and_then(|it| build_tool(&setup.runner, it).ok())
            {
                Some(built) if accepts(setup, &built, example)? => all.built.push(built),
                _ => all.has_unknown = true,
            }
        }
        Ok(all)
    }

    pub fn accept(&self, setup: &Setup, case: &Case) -> Result<bool> {
        for validator in self.built.iter().filter(|_| case.is_plain()) {
            if !accepts(setup, validator, case)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether an input that they accept is surely within the task.
    pub fn are_complete(&self, case: &Case) -> bool {
        !self.built.is_empty() && !self.has_unknown && case.is_plain()
    }
}
