//! Which of a batch's results the search goes on from.

use std::collections::HashSet;

use super::evaluator::Scores;
use super::patch::Patch;
use crate::edits::change::Change;
use crate::edits::code::Code;
use crate::edits::tokens::{is_word, tokens};
use crate::mutation::trial_build::{TrialBuild, Variant};

/// Each picks one variant. It is the share of the distance that a variant must gain to be worth one
/// more point of rank, so a low one favours what comes closest, and a high one the likeliest.
const RANK_WEIGHTS: [f32; 4] = [0.04, 0.15, 0.015, 0.04];
/// How many of those that pass the cases are looked at.
const MOST_PASSING: usize = 12;
/// A change competes with the likeliest one if its rank is no more than this much higher.
const RIVAL_RANK: f32 = 1.5;

pub type Tried = (Variant, Scores);

fn rank(variant: &Variant, changes: &[Change]) -> f32 {
    variant.iter().map(|&it| 1.0 + changes[it].rank).sum()
}

/// The best by each weight. Of those that fail alike, the likeliest stands for all.
pub fn most_promising<'t>(
    tried: impl Iterator<Item = &'t Tried>,
    changes: &[Change],
    before: &Scores,
) -> Vec<&'t Tried> {
    let mut all = Vec::from_iter(tried.filter(|(_, scores)| scores.distance > 0.0));
    all.sort_by(|a, b| rank(&a.0, changes).total_cmp(&rank(&b.0, changes)));
    let mut seen = HashSet::new();
    all.retain(|(_, scores)| seen.insert(scores.behaviour()));
    let take_best = |weight: f32| {
        let merit = |(variant, scores): &Tried| {
            scores.distance / before.distance + weight * rank(variant, changes)
        };
        let best = (0..all.len()).min_by(|&a, &b| merit(all[a]).total_cmp(&merit(all[b])))?;
        Some(all.remove(best))
    };
    RANK_WEIGHTS.into_iter().filter_map(take_best).collect()
}

/// Those that pass the cases: first those that pass everything, and among them the likeliest.
pub fn passing<'t>(tried: &'t [Tried], changes: &[Change]) -> Vec<&'t Tried> {
    let mut all = Vec::from_iter(tried.iter().filter(|(_, scores)| scores.passes_cases));
    let order = |(variant, scores): &Tried| {
        rank(variant, changes) + if scores.distance > 0.0 { 100.0 } else { 0.0 }
    };
    all.sort_by(|a, b| order(a).total_cmp(&order(b)));
    all.truncate(MOST_PASSING);
    all
}

/// Which of the patches that pass to start from: the first, unless another makes the same line as a
/// correct program has it, but for names. The first then mends it by chance, as `c >= 'a' || c > 'z'`
/// does for a missing `&&`.
pub fn first_to_confirm(patches: &[&Patch], original: &str, correct: &[Code]) -> usize {
    fn shape(text: &str) -> String {
        let tokens = tokens(text)
            .into_iter()
            .filter(|it| !matches!(*it, "{" | "}"));
        let is_name = |it: &str| is_word(it) && !matches!(it, "and" | "or" | "not");
        tokens
            .flat_map(|it| [if is_name(it) { "_" } else { it }, " "])
            .collect()
    }
    let correct = Vec::from_iter(correct.iter().map(|it| shape(it.text())));
    let is_known = |text: &str, line: usize| {
        let shape = shape(text.lines().nth(line - 1).unwrap_or_default());
        correct.iter().any(|it| it.contains(&shape))
    };
    let place = |it: &Patch| Vec::from_iter(it.steps().map(|(it, _)| (it.line, it.is_secret)));
    let is_rival = |it: &&Patch| {
        let is_mended = |line| !is_known(original, line) && is_known(&it.apply(original), line);
        place(it) == place(patches[0])
            && it.rank() <= patches[0].rank() + RIVAL_RANK
            && matches!(place(it)[..], [(line, _)] if is_mended(line))
    };
    patches.iter().position(is_rival).unwrap_or(0)
}

/// Each of the best changes with each other change, which may help only once the first is made.
pub fn pairs(build: &TrialBuild, changes: &[Change], firsts: &[&Tried]) -> Vec<Variant> {
    let with = |second: usize| {
        let firsts = firsts.iter().map(|(variant, _)| variant[0]);
        let free = firsts.filter(move |&first| build.can_combine(changes, first, second));
        free.map(move |first| vec![first, second])
    };
    let held = (0..changes.len()).filter(|&it| build.holds(it));
    held.flat_map(with).collect()
}
