//! Scores versions of a program on the problem's cases, and on further inputs.

use std::collections::BTreeSet;

use anyhow::Result;

use super::peers::{MOST_BYTES, Peers};
use crate::builtin::checker_of;
use crate::edits::candidates::Clue;
use crate::edits::change::Change;
use crate::judge::GradedProgram;
use crate::model::Case;
use crate::mutation::budget::Budget;
use crate::mutation::score::{Score, Scorer, wanted};
use crate::mutation::target::Target;
use crate::mutation::trial_build::{TrialBuild, Variant};
use crate::text::as_text;

/// Of the failed cases, and of the passed ones. A fix is graded on all of them in the end.
const MOST_CASES: usize = 8;
/// How much the further inputs count, once the cases pass.
const FURTHER_WEIGHT: f32 = 0.2;
const SAMENESS_WEIGHT: f32 = 0.6;
/// A change that makes the first failure this much worse is looked at no further.
const SLACK: f32 = 0.08;
const MOST_SURVIVORS: usize = 500;

pub struct Evaluator<'a> {
    /// The problem's cases and then the further inputs, each with its fuel.
    pub inputs: Vec<(&'a Case, u64)>,
    pub case_count: usize,
    /// The numbers of a few cases that take different paths, and of each input that has failed a
    /// version which passed those.
    pub deciding: Vec<usize>,
    pub scorer: Scorer<'a>,
    /// How many trials there have been, and what they have cost.
    trials: (u64, u64),
    /// For each case, whether the program fails it and which rows it reaches.
    pub coverage: Vec<(bool, BTreeSet<usize>)>,
}

/// A version's scores on the first so many inputs. It has the further ones if it passes the cases.
#[derive(Clone)]
pub struct Scores {
    pub each: Vec<Score>,
    /// 0 if all pass.
    pub distance: f32,
    pub passes_cases: bool,
}

impl Scores {
    pub fn first_failure(&self) -> Option<usize> {
        self.each.iter().position(|it| !it.passes())
    }

    /// Equal for versions that behave alike.
    pub fn behaviour(&self) -> Vec<(u32, std::rc::Rc<[u8]>)> {
        let behaviour = |it: &Score| (it.distance.to_bits(), it.printed.clone());
        self.each.iter().map(behaviour).collect()
    }
}

/// The small public ones first.
pub fn chosen_cases<'a>(graded: &GradedProgram<'a>) -> Vec<&'a Case> {
    let all = graded.cases.iter().filter(|it| it.case.size() < MOST_BYTES);
    let some = |fails: bool| {
        let alike = Vec::from_iter(all.clone().filter(|it| it.passed() != fails));
        let count = alike.len().min(MOST_CASES);
        (0..count).map(move |at| alike[at * alike.len() / count].case)
    };
    some(true).chain(some(false)).collect()
}

impl<'a> Evaluator<'a> {
    /// With the scores of the program as it is.
    pub fn new(
        graded: &GradedProgram<'a>,
        peers: &'a Peers,
        (target, build): (&Target<'a>, &TrialBuild),
        cases: &[&'a Case],
        budget: &mut Budget,
    ) -> Result<(Self, Scores)> {
        let judge = graded.judge;
        let mut scorer = Scorer::for_program(target.setup, &graded.spec, judge.prepare()?)?;
        let model = peers.model(judge)?;
        let needed = |case: &Case| model.and_then(|it| it.steps_on(case));
        let generous = |case: &Case| {
            let fuel = needed(case).map_or(u64::MAX, |it| 20_000 + 300 * it);
            fuel.min(target.most_fuel())
        };
        let mut inputs = Vec::from_iter(cases.iter().map(|&case| (case, generous(case))));
        let outcomes = build.run_unchanged(target.setup, &inputs, budget)?;
        let mut coverage = Vec::new();
        for ((case, fuel), outcome) in inputs.iter_mut().zip(outcomes) {
            let steps = outcome.trial.steps;
            let own = if steps < *fuel { steps } else { 0 };
            *fuel = (300 + 6 * own.max(needed(case).map_or(300, |it| 4 * it))).min(*fuel);
            let rows = build.rows_of(&outcome.trial);
            coverage.push((!scorer.score(case, outcome)?.passes(), rows));
        }
        // A long run says no more than a short one, and costs as much as many.
        let work = |(case, fuel): &(&Case, u64)| fuel / 20 + case.expected.len() as u64;
        let covered = inputs.iter().zip(&coverage);
        let failing = covered.filter(|(_, (fails, _))| *fails);
        let least = failing.map(|(input, _)| work(input)).min().unwrap_or(0);
        let most = (2 * least).max(400_000 / target.fixes.costs.thousand_steps);
        let covered = inputs.into_iter().zip(coverage);
        let kept = covered.filter(|(input, _)| work(input) <= most);
        let (mut inputs, coverage): (Vec<_>, Vec<_>) = kept.unzip();
        let case_count = inputs.len();
        let is_first_of_path = |&at: &usize| !coverage[..at].contains(&coverage[at]);
        let deciding = (0..case_count).filter(is_first_of_path).collect();
        let further = peers.further(judge)?.iter();
        let further = further.map(|(case, steps)| (case, 1000 + 100 * steps));
        let further = further.filter(|(case, fuel)| work(&(case, fuel / 4)) <= 2 * most);
        inputs.extend(further);
        let mut evaluator = Self {
            inputs,
            case_count,
            deciding,
            scorer,
            trials: (0, 0),
            coverage,
        };
        let scores = evaluator.evaluate_unchanged(target, build, budget)?;
        Ok((evaluator, scores))
    }

    pub fn clue(&self, scores: &Scores) -> Option<Clue> {
        let failure = scores.first_failure()?;
        let case = self.inputs[failure].0;
        let public = self.inputs[..self.case_count]
            .iter()
            .filter(|(case, _)| !case.hidden);
        Some(Clue {
            printed: as_text(&scores.each[failure].printed),
            wanted: as_text(&wanted(case)),
            also_wanted: public.map(|(case, _)| as_text(&wanted(case))).collect(),
            is_hidden: case.hidden,
            has_free_prompts: case.sets_prompts_apart(),
        })
    }

    /// For each variant, its scores on these inputs.
    pub fn run(
        &mut self,
        (target, build, changes): (&Target, &TrialBuild, &[Change]),
        inputs: &[usize],
        variants: &[Variant],
        budget: &mut Budget,
    ) -> Result<Vec<Vec<Score>>> {
        let mut scores = vec![Vec::new(); variants.len()];
        let inputs = &Vec::from_iter(inputs.iter().map(|&it| self.inputs[it]));
        let left = budget.left();
        let outcomes = build.run(target.setup, changes, inputs, variants, budget)?;
        self.trials.0 += outcomes.len() as u64;
        self.trials.1 += (left - budget.left()).saturating_sub(target.fixes.costs.process);
        for (index, outcome) in outcomes.into_iter().enumerate() {
            let (case, reviews) = (inputs[index / variants.len()].0, self.scorer.reviews);
            let runs_program = checker_of(&case.checker).traits().runs_program;
            let outcome = if runs_program && budget.is_spent() {
                Default::default()
            } else {
                outcome
            };
            scores[index % variants.len()].push(self.scorer.score(case, outcome)?);
            budget.spend((self.scorer.reviews - reviews) * Scorer::cost(case));
        }
        Ok(scores)
    }

    /// The scores of the build's own text.
    pub fn evaluate_unchanged(
        &mut self,
        target: &Target,
        build: &TrialBuild,
        budget: &mut Budget,
    ) -> Result<Scores> {
        let mut all = self.evaluate(target, build, &[], &[Vec::new()], budget)?;
        Ok(all.remove(0))
    }

    /// Tries each variant on the cases and, if it passes them, on the further inputs.
    pub fn evaluate(
        &mut self,
        target: &Target,
        build: &TrialBuild,
        changes: &[Change],
        variants: &[Variant],
        budget: &mut Budget,
    ) -> Result<Vec<Scores>> {
        let subject = (target, build, changes);
        let most_passing = (200_000 / 40 / self.trial_cost()).clamp(8, 200) as usize;
        let mean =
            |all: &[Score]| all.iter().map(|it| it.distance).sum::<f32>() / all.len().max(1) as f32;
        let on_cases = self.run(
            subject,
            &Vec::from_iter(0..self.case_count),
            variants,
            budget,
        )?;
        let scores = |each: Vec<Score>| Scores {
            distance: FURTHER_WEIGHT + mean(&each) + self.sameness(&each),
            passes_cases: each.iter().all(Score::passes),
            each,
        };
        let mut all = Vec::from_iter(on_cases.into_iter().map(scores));
        let scored = all.iter_mut().zip(variants);
        let passing = scored.filter(|(it, _)| it.passes_cases);
        let (passing, variants): (Vec<_>, Vec<_>) = passing
            .take(most_passing)
            .map(|(it, variant)| (it, variant.clone()))
            .unzip();
        let further_inputs = &Vec::from_iter(self.case_count..self.inputs.len());
        let further = self.run(subject, further_inputs, &variants, budget)?;
        for (scores, further) in passing.into_iter().zip(further) {
            scores.distance = FURTHER_WEIGHT * mean(&further).min(1.0);
            scores.each.extend(further);
        }
        Ok(all)
    }

    /// The share of the pairs of cases that want different outputs, and get the same one. Printing
    /// one thing whatever the input comes close to short answers, and leads nowhere.
    fn sameness(&self, scores: &[Score]) -> f32 {
        let all = Vec::from_iter(self.inputs.iter().map(|it| &it.0.expected).zip(scores));
        let pairs = (0..all.len()).flat_map(|at| all[..at].iter().zip(std::iter::repeat(all[at])));
        let differing = Vec::from_iter(pairs.filter(|(a, b)| a.0 != b.0));
        let same = differing
            .iter()
            .filter(|(a, b)| a.1.printed == b.1.printed && !(a.1.passes() && b.1.passes()));
        SAMENESS_WEIGHT * same.count() as f32 / differing.len().max(1) as f32
    }

    /// Those of the variants that change the first failure without making it much worse, with their
    /// scores. Most do neither, and cost one trial.
    pub fn evaluate_promising(
        &mut self,
        (target, build, changes): (&Target, &TrialBuild, &[Change]),
        before: &Scores,
        variants: Vec<Variant>,
        budget: &mut Budget,
    ) -> Result<Vec<(Variant, Scores)>> {
        let Some(failure) = before.first_failure() else {
            return Ok(Vec::new());
        };
        let (old, subject) = (&before.each[failure], (target, build, changes));
        let first = self.run(subject, &[failure], &variants, budget)?;
        let is_promising = |(_, new): &(Variant, Vec<Score>)| {
            let differs = new[0].printed != old.printed || new[0].distance != old.distance;
            differs && new[0].distance <= old.distance + SLACK
        };
        let mut survivors = Vec::from_iter(variants.into_iter().zip(first).filter(is_promising));
        survivors.sort_by(|a, b| a.1[0].distance.total_cmp(&b.1[0].distance));
        let affordable =
            (budget.left() / 3).min(500_000) / self.trial_cost() / self.case_count as u64;
        survivors.truncate(MOST_SURVIVORS.min(affordable.max(10) as usize));
        let mut variants = Vec::from_iter(survivors.into_iter().map(|(variant, _)| variant));
        variants.sort();
        let scores = self.evaluate(target, build, changes, &variants, budget)?;
        Ok(variants.into_iter().zip(scores).collect())
    }

    /// The average so far, for deciding how many to try.
    pub fn trial_cost(&self) -> u64 {
        1 + self.trials.1 / self.trials.0.max(1)
    }

    /// From 0 to 1: how much a row belongs to the failing runs alone, by Ochiai's formula.
    pub fn suspicion(&self, row: usize) -> f32 {
        let reaching = Vec::from_iter(self.coverage.iter().filter(|(_, rows)| rows.contains(&row)));
        let failing = self.coverage.iter().filter(|(fails, _)| *fails).count();
        let both = reaching.iter().filter(|(fails, _)| *fails).count();
        both as f32 / ((failing * reaching.len()) as f32).sqrt().max(1.0)
    }
}
