//! Turns a version that passes its trials into a fix: as small as it can be, and graded for real.

use std::collections::HashSet;

use anyhow::Result;

use super::best_first::{Search, Version};
use super::patch::Patch;
use crate::judge::ProblemJudge;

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
    pub fix: Option<Patch>,
    /// Passes every case, but is no fix. It still shows where a mistake is.
    pub pointer: Option<Patch>,
}

pub fn best_patches(
    judge: &ProblemJudge,
    result: &ProblemResult,
    mut search: Search,
) -> Result<Found> {
    let (original, mut found, mut graded) =
        (search.target.text(), Found::default(), HashSet::new());
    let rank = |patch: &Option<Patch>| patch.as_ref().map_or(f32::INFINITY, Patch::rank);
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
                && graded.insert(patch.apply(original))
            {
                tries += 1;
                let patch = smallest(&mut search, patch)?;
                if !patch.is_small(original) {
                    found.point_with(patch);
                } else if passes(judge, result, &mut search, &patch)? {
                    found.fix = Some(patch);
                    search.budget.keep_at_most(FOR_A_LIKELIER_FIX);
                }
            } else if agrees || patch.is_about_text() {
                found.point_with(patch);
            }
        }
    }
    if let Some(pointer) = found.pointer.take().filter(|_| found.fix.is_none()) {
        found.pointer = passes(judge, result, &mut search, &pointer)?.then_some(pointer);
    }
    Ok(found)
}

impl Found {
    fn point_with(&mut self, patch: Patch) {
        if self
            .pointer
            .as_ref()
            .is_none_or(|it| patch.rank() < it.rank())
        {
            self.pointer = Some(patch);
        }
    }
}

/// Without every piece that it passes without.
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

/// Whether it passes every case and the memory check, and breaks no rule that the program kept.
fn passes(
    judge: &ProblemJudge,
    before: &ProblemResult,
    search: &mut Search,
    patch: &Patch,
) -> Result<bool> {
    let (target, costs) = (search.target, search.target.fixes.costs);
    let after = judge.grade_with(&target.with_text(&patch.tidily(target.text())), true)?;
    search
        .budget
        .spend(2 * costs.build + after.checks.len() as u64 * costs.process);
    let is_old = |check: &Check| {
        let was_there = before
            .failures()
            .any(|it| it.kind == check.kind && it.name == check.name);
        matches!(check.kind, Kind::Rule | Kind::Wording) && was_there
    };
    Ok(after.failures().all(is_old))
}
