//! Holds a built program to its problem's rules on the source.

use std::cell::OnceCell;
use std::cmp::Reverse;

use anyhow::Result;

use super::case_result::CaseResult;
use super::score::Deduction;
use super::screen::sanitizer_limits;
use super::setup::Setup;
use crate::builtin::LIBRARY_EFFECTS;
use crate::model::{Check, Kind, Rule, Verdict};
use crate::rules;
use crate::rules::{Circumstances, RuleVerdict};
use crate::run::{BuildKind, BuildSpec, Built, MemoryUse, Sources, preprocess};
use crate::sandbox::End;

pub fn check_rules(
    setup: &Setup,
    spec: &BuildSpec,
    built: &Built,
    cases: &[CaseResult],
    flags: &mut Vec<String>,
) -> Result<Vec<Deduction>> {
    let (program, recipe) = (&spec.program, &spec.recipe);
    let sets = &setup.problem.rules;
    let all: Vec<&Rule> = sets.iter().flat_map(|set| &set.rules).collect();
    if all.is_empty() {
        return Ok(Vec::new());
    }
    let preprocessed = if recipe.keep_preprocessed {
        preprocess(&setup.runner, spec, built)?
    } else {
        None
    };
    let watched = OnceCell::new();
    let watch = || {
        *watched
            .get_or_init(|| memory_use(setup, spec, cases))
            .as_ref()
            .ok()?
    };
    let links_more = recipe
        .flags
        .iter()
        .any(|it| it.starts_with("-l") && it != "-lm");
    let circumstances = Circumstances {
        preprocessed: preprocessed.as_deref(),
        driven: Sources::of(program, &recipe.support).is_driven(),
        library: &LIBRARY_EFFECTS,
        has_support: links_more || recipe.custom.is_some() || !recipe.support.is_empty(),
        watch: Some(&watch),
    };
    let mut verdicts = rules::check(&all, program, circumstances).into_iter();
    watched.into_inner().transpose()?;
    let mut deductions = Vec::new();
    for set in sets {
        let mut penalty = set.penalty;
        for (rule, verdict) in set.rules.iter().zip(verdicts.by_ref()) {
            let check =
                |verdict, message: &str| Check::new(&rule.name(), Kind::Rule, verdict, message);
            deductions.push(match verdict {
                RuleVerdict::NotApplicable => continue,
                RuleVerdict::Kept => (check(Verdict::Passed, ""), 0.0),
                RuleVerdict::Broken { message, location } => (
                    Check {
                        location,
                        ..check(Verdict::RuleBroken, &message)
                    },
                    std::mem::take(&mut penalty),
                ),
                RuleVerdict::Doubtful(why) => {
                    flags.push(format!(
                        "The rule `{}` could not be decided. {why}",
                        rule.name()
                    ));
                    let message = "This rule could not be decided, so it costs nothing. The \
                        instructor may look at it.";
                    (check(Verdict::Skipped, message), 0.0)
                }
            });
        }
    }
    Ok(deductions)
}

/// Runs the cases again, the largest first, until one shows data in the heap. That there is none
/// is known only if the program finishes them all.
fn memory_use(setup: &Setup, spec: &BuildSpec, cases: &[CaseResult]) -> Result<Option<MemoryUse>> {
    let mut finished = Vec::from_iter(cases.iter().filter(|it| it.run.ended_by_itself));
    finished.sort_by_key(|it| Reverse(it.case.size()));
    let built = (!finished.is_empty()).then(|| spec.built(&setup.runner, BuildKind::Watched));
    let Some(built) = built.transpose()?.flatten() else {
        return Ok(None);
    };
    let mut total = None::<MemoryUse>;
    let mut is_partial = cases
        .iter()
        .any(|it| !it.run.ended_by_itself && !it.passed());
    for result in finished {
        let run = result.run_again(setup, built, sanitizer_limits(setup))?;
        let gave_up = run.end != End::Exited(0) && !result.passed();
        is_partial |= gave_up || run.notes.memory_use.is_none();
        total = total
            .into_iter()
            .chain(run.notes.memory_use)
            .reduce(MemoryUse::with);
        if total.is_some_and(|it| it.heap.values > 0) {
            break;
        }
    }
    Ok(total.map(|it| MemoryUse { is_partial, ..it }))
}
