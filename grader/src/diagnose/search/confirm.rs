//! Turns a version that passes its trials into a fix: as small as it can be, and graded for real.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::best_first::{Passing, Search};
use super::patch::Patch;
use crate::judge::GradedProgram;
use crate::model::{Check, Kind, ProblemResult};

/// How many of one batch's versions are graded.
const MOST_GRADED: usize = 2;
/// Once there is a fix, this much more is spent on finding a likelier one, for each point of its rank.
const FOR_A_LIKELIER_FIX: u64 = 100_000;
/// How much lower its rank has to be.
const LIKELIER_BY: f32 = 1.5;

/// What a change to right lines adds to a rank.
const FOR_RIGHT_LINES: f32 = 12.0;

/// With fewer further inputs, an unlikely change could be fitted to the cases and not be caught. So
/// only about two of the usual slips are then believed.
const FEWEST_FURTHER: usize = 3;
const MOST_UNCHECKED_RANK: f32 = 6.5;

/// A change that is more than this many times too large is another program, and shows nothing.
const NEAR_FIX_TIMES: usize = 2;

#[derive(Default)]
pub struct Found {
    /// Passes every case, runs clean, agrees with the model on further inputs, and is small.
    pub fix: Option<(Patch, ProblemResult)>,
    /// Whether more than the cases speaks for the fix.
    pub is_checked: bool,
    /// See [`Search::changes_right_lines`].
    pub changes_right_lines: bool,
    /// Passes every case, but is no fix. It still shows where a mistake is.
    pub near_fix: Option<Patch>,
}

pub fn best_patches(graded: &GradedProgram, mut search: Search) -> Result<Found> {
    let (original, mut found, mut tried) = (search.target.text(), Found::default(), HashSet::new());
    let mut grader = FixGrader {
        graded,
        known: HashMap::new(),
    };
    let mut best_rank = f32::INFINITY;
    let has_further = search.evaluator.inputs.len() >= search.evaluator.case_count + FEWEST_FURTHER;
    let most_rank = if has_further {
        f32::INFINITY
    } else {
        MOST_UNCHECKED_RANK
    };
    while let Some(passing) = search.next(most_rank.min(best_rank - LIKELIER_BY))? {
        let mut tries = 0;
        for Passing {
            patch,
            agrees,
            is_from_correct,
        } in passing
        {
            let is_checked = has_further || is_from_correct || patch.is_about_text();
            if !is_checked && patch.rank() >= most_rank {
                continue;
            }
            let may_shrink =
                !is_from_correct && patch.steps().count() > 1 && patch.size(original) <= 40;
            if !agrees || !(search.is_small(&patch, 1) || may_shrink) {
                if (agrees && search.is_small(&patch, NEAR_FIX_TIMES)) || patch.is_about_text() {
                    found.offer_near_fix(original, patch);
                }
            } else if rank_of(&search, &patch) < best_rank
                && tries < MOST_GRADED
                && tried.insert(patch.apply(original))
            {
                tries += 1;
                let patch = smallest(&mut search, patch)?;
                if !search.is_small(&patch, 1) {
                    found.offer_near_fix(original, patch);
                } else if let Some(result) = grader.result_if_passing(&mut search, &patch)? {
                    best_rank = rank_of(&search, &patch);
                    found.changes_right_lines = best_rank > patch.rank();
                    let doubt = (best_rank - LIKELIER_BY).clamp(0.0, 12.0);
                    search
                        .budget
                        .keep_at_most(FOR_A_LIKELIER_FIX * doubt as u64);
                    (found.fix, found.is_checked) = (Some((patch, result)), is_checked);
                    // The next is larger.
                    tries += usize::from(is_from_correct);
                }
            }
        }
    }
    if let Some(near_fix) = found.near_fix.take().filter(|_| found.fix.is_none()) {
        let result = grader.result_if_passing(&mut search, &near_fix)?;
        found.near_fix = result.map(|_| near_fix);
    }
    Ok(found)
}

fn rank_of(search: &Search, patch: &Patch) -> f32 {
    patch.rank()
        + if search.changes_right_lines(patch) {
            FOR_RIGHT_LINES
        } else {
            0.0
        }
}

impl Found {
    fn offer_near_fix(&mut self, original: &str, patch: Patch) {
        let best = self.near_fix.as_ref();
        if best.is_none_or(|it| patch.size(original) < it.size(original)) {
            self.near_fix = Some(patch);
        }
    }
}

/// Drops each edit that the fix does not need.
fn smallest(search: &mut Search, mut patch: Patch) -> Result<Patch> {
    for index in (0..patch.piece_count()).rev() {
        let smaller = patch.without_piece(search.target.text(), index);
        if smaller.piece_count() == 0 {
            continue;
        }
        match search.try_alone(&smaller)? {
            Some(scores) if scores.distance == 0.0 => patch = smaller,
            Some(scores) => {
                let results = search.evaluator.inputs.iter().zip(&scores.each);
                let failed = results.filter(|((case, _), score)| !case.hidden && !score.passes());
                let witness = failed.min_by_key(|((case, _), _)| case.size());
                let piece = patch.piece_mut(index);
                piece.is_beyond_cases = scores.passes_cases;
                piece.witness = witness.map(|((case, _), score)| ((*case).clone(), score.clone()));
            }
            None => {}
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
        let (before, after) = (
            &self.graded.result,
            self.graded.regrade(target.with_text(&text))?,
        );
        let cost = 2 * costs.build + after.checks.len() as u64 * costs.process;
        search.budget.spend(cost);
        let is_old = |check: &Check| {
            let mut failures = before.failures();
            let was_there = failures.any(|it| it.kind == check.kind && it.name == check.name);
            let is_about_tests = self
                .graded
                .cases
                .iter()
                .all(|it| it.case.name != check.name)
                && check.kind == Kind::Case;
            (matches!(check.kind, Kind::Rule | Kind::Wording) || is_about_tests) && was_there
        };
        let passing = Some(after).filter(|it| it.failures().all(is_old));
        self.known.insert(text, passing.clone());
        Ok(passing)
    }
}
