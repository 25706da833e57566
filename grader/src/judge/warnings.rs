//! The check for a compiler's warnings, where they cost points.

use anyhow::Result;

use super::score::Deduction;
use super::setup::Setup;
use crate::model::{Check, Evidence, Kind, Verdict};
use crate::run::{BuildKind, BuildSpec};
use crate::text::{count, printable};

/// Only those about the student's own lines count.
pub fn check(setup: &Setup, spec: &BuildSpec) -> Result<Option<Deduction>> {
    let penalty = setup.problem.warning_penalty;
    if penalty <= 0.0 || spec.program.language.all_warnings.is_none() {
        return Ok(None);
    }
    // A newer compiler makes errors of some, so a failed build has its log too.
    let build = spec.build(&setup.runner, BuildKind::AllWarnings)?;
    let mut warnings = build.map_or(Vec::new(), |it| it.log().complaints(&spec.program));
    warnings.retain(|it| {
        it.location
            .as_ref()
            .is_some_and(|at| spec.recipe.support.iter().all(|file| file.name != at.file))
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
