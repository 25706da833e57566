//! Builds and runs changed copies of a graded program, such as one that has probes in it.

use anyhow::Result;

use crate::judge::GradedProgram;
use crate::language::Program;
use crate::model::Case;
use crate::run::{BuildKind, BuildSpec, Built, Run, execute};

/// With the recipe that built the program, but for flags that would make errors of the probes'
/// warnings.
pub fn probed_spec(graded: &GradedProgram, copy: Program) -> BuildSpec {
    let mut spec = graded.spec.with_program(copy);
    spec.recipe = spec.recipe.lenient(spec.program.language);
    spec
}

/// `None` if the probes broke it.
pub fn build_probed(graded: &GradedProgram, copy: Program) -> Result<Option<Built>> {
    probed_spec(graded, copy).into_built(&graded.setup().runner, BuildKind::Plain)
}

pub fn run_probed(graded: &GradedProgram, built: &Built, case: &Case) -> Result<Run> {
    let setup = graded.setup();
    execute(&setup.runner, built, case, setup.problem.limits)
}
