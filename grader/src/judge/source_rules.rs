//! Holds a built program to its problem's rules on the source.

use anyhow::Result;

use super::score::Deduction;
use super::setup::Setup;
use crate::builtin::LIBRARY_EFFECTS;
use crate::model::{Check, Kind, Rule, Verdict};
use crate::rules;
use crate::rules::{Circumstances, RuleVerdict};
use crate::run::{BuildSpec, Built, Sources, preprocess};

pub fn check_rules(
    setup: &Setup,
    spec: &BuildSpec,
    built: &Built,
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
    let circumstances = Circumstances {
        preprocessed: preprocessed.as_deref(),
        driven: Sources::of(program, &recipe.support).is_driven(),
        library: &LIBRARY_EFFECTS,
    };
    let mut verdicts = rules::check(&all, program, circumstances).into_iter();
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
