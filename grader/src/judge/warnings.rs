//! The check for a compiler's warnings, where they cost points.

use anyhow::Result;

use super::score::Deduction;
use super::setup::Setup;
use crate::language::Program;
use crate::model::{Check, Evidence, Kind, Verdict};
use crate::run::{Build, Recipe, build_alone};
use crate::text::{count, printable};

/// Only those about the student's own lines count.
pub fn check(setup: &Setup, program: &Program, recipe: &Recipe) -> Result<Option<Deduction>> {
    let penalty = setup.problem.warning_penalty;
    let Some(flags) = program
        .language
        .all_warnings
        .as_ref()
        .filter(|_| penalty > 0.0)
    else {
        return Ok(None);
    };
    let recipe = Recipe {
        warns_of_all: true,
        keep_preprocessed: false,
        slipped_in: flags
            .iter()
            .filter(|_| program.language.can_sanitize())
            .map(String::as_str)
            .collect(),
        ..recipe.clone()
    };
    // A newer compiler makes errors of some.
    let log = match build_alone(&setup.runner, program, &recipe)? {
        Build::Built(built) => built.log,
        Build::Failed(failure) => failure.whole_log,
    };
    let mut warnings = log.complaints(program);
    warnings.retain(|it| {
        it.location
            .as_ref()
            .is_some_and(|at| recipe.support.iter().all(|file| file.name != at.file))
    });
    warnings.dedup();
    let Some(first) = warnings.first() else {
        return Ok(Some((
            Check::new("warnings", Kind::Rule, Verdict::Passed, ""),
            0.0,
        )));
    };
    let message = format!(
        "The compiler gives {}, and this assignment wants none. The first is: {}",
        count(warnings.len(), "warning"),
        printable(&first.message)
    );
    let lines = warnings
        .iter()
        .filter_map(|it| Some(format!("{}: {}", it.location.as_ref()?, it.message)));
    let all = Evidence::Text {
        title: "The warnings".to_owned(),
        text: Vec::from_iter(lines).join("\n"),
    };
    let check = Check {
        location: first.location.clone(),
        evidence: Vec::from_iter((warnings.len() > 1).then_some(all)),
        ..Check::new("warnings", Kind::Rule, Verdict::RuleBroken, message)
    };
    Ok(Some((check, penalty)))
}
