//! Turns a version that passes its trials into a fix: as small as it can be, and graded for real.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::best_first::{Search, Version};
use super::patch::Patch;
use crate::judge::GradedProgram;
use crate::model::{Check, Kind, ProblemResult};

/// How many of one batch's versions are graded.
const MOST_GRADED: usize = 2;
/// Once there is a fix, this much more is spent on finding a likelier one.
const FOR_A_LIKELIER_FIX: u64 = 900_000;
/// How much lower its rank has to be.
const LIKELIER_BY: f32 = 1.5;

/// With fewer further inputs, an unlikely change could be fitted to the cases and not be caught. So
/// only about two of the usual slips are then believed.
const FEWEST_FURTHER: usize = 3;
const MOST_UNCHECKED_RANK: f32 = 6.5;

#[derive(Default)]
pub struct Found {
    /// Passes every case, runs clean, agrees with the model on further inputs, and is small.
    pub fix: Option<(Patch, ProblemResult)>,
    /// Passes every case, but is no fix. It still shows where a mistake is.
    pub near_fix: Option<Patch>,
}

pub fn best_patches(graded: &GradedProgram, mut search: Search) -> Result<Found> {
    let (original, mut found, mut tried) = (search.target.text(), Found::default(), HashSet::new());
    let mut grader = FixGrader {
        graded,
        known: HashMap::new(),
    };
    let rank = |fix: &Option<(Patch, _)>| fix.as_ref().map_or(f32::INFINITY, |it| it.0.rank());
    let has_further = search.evaluator.inputs.len() >= search.evaluator.case_count + FEWEST_FURTHER;
    let most_rank = if has_further {
        f32::INFINITY
    } else {
        MOST_UNCHECKED_RANK
    };
    while let Some(mut passing) = search.next(most_rank.min(rank(&found.fix) - LIKELIER_BY))? {
        passing.retain(|it| it.patch.rank() < most_rank || it.patch.is_about_text());
        let mut tries = 0;
        for Version { patch, scores } in passing {
            let agrees = scores.distance == 0.0;
            let is_fix = agrees
                && patch.size(original).1 <= 40
                && (patch.is_small(original) || patch.steps().count() > 1);
            if is_fix
                && patch.rank() < rank(&found.fix)
                && tries < MOST_GRADED
                && tried.insert(patch.apply(original))
            {
                tries += 1;
                let patch = smallest(&mut search, patch)?;
                if !patch.is_small(original) {
                    found.offer_near_fix(patch);
                } else if let Some(result) = grader.result_if_passing(&mut search, &patch)? {
                    found.fix = Some((patch, result));
                    search.budget.keep_at_most(FOR_A_LIKELIER_FIX);
                }
            } else if agrees || patch.is_about_text() {
                found.offer_near_fix(patch);
            }
        }
    }
    if let Some(near_fix) = found.near_fix.take().filter(|_| found.fix.is_none()) {
        let result = grader.result_if_passing(&mut search, &near_fix)?;
        found.near_fix = result.map(|_| near_fix);
    }
    Ok(found)
}

impl Found {
    fn offer_near_fix(&mut self, patch: Patch) {
        let best = self.near_fix.as_ref();
        if best.is_none_or(|it| patch.rank() < it.rank()) {
            self.near_fix = Some(patch);
        }
    }
}

/// Drops each edit that the fix does not need.
fn smallest(search: &mut Search, mut patch: Patch) -> Result<Patch> {
    for index in (0..patch.piece_count().min(8)).rev() {
        let smaller = patch.without_piece(search.target.text(), index);
        let is_affordable = !search.budget.is_spent() || search.target.fixes.costs.build < 100_000;
        if smaller.piece_count() == 0 || !is_affordable {
            continue;
        }
        match search.try_alone(&smaller)? {
            Some(scores) if scores.distance == 0.0 => patch = smaller,
            Some(scores) if scores.passes_cases => patch.note_beyond_cases(index),
            _ => {}
        }
    }
    Ok(patch)
}

/// Grades versions of a program for real, each at most once.
struct FixGrader<'g> {
    graded: &'g GradedProgram<'g>,
    /// By the changed file's text.
    known: HashMap<String, Option<ProblemResult>>,
}

impl FixGrader<'_> {
    /// `None` unless it passes every case and the memory check, and breaks no rule that the program
    /// kept.
    fn result_if_passing(
        &mut self,
        search: &mut Search,
        patch: &Patch,
    ) -> Result<Option<ProblemResult>> {
        let (target, costs) = (search.target, search.target.fixes.costs);
        let text = patch.apply_tidily(target.text());
        if let Some(known) = self.known.get(&text) {
            return Ok(known.clone());
        }
        let (judge, before) = (self.graded.judge, &self.graded.result);
        let after = judge.grade_with(&target.with_text(&text), true)?.result;
        let cost = 2 * costs.build + after.checks.len() as u64 * costs.process;
        search.budget.spend(cost);
        let is_old = |check: &Check| {
            let mut failures = before.failures();
            let was_there = failures.any(|it| it.kind == check.kind && it.name == check.name);
            matches!(check.kind, Kind::Rule | Kind::Wording) && was_there
        };
        let passing = Some(after).filter(|it| it.failures().all(is_old));
        self.known.insert(text, passing.clone());
        Ok(passing)
    }
}
