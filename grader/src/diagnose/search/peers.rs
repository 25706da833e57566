//! The correct programs for one problem, and what is learned from them once for all its students.

use std::collections::BTreeMap;

use anyhow::Result;

use super::extra_inputs::{Examples, size};
use crate::builtin::checker_of;
use crate::judge::{ProblemJudge, Setup};
use crate::language::Program;
use crate::model::Case;
use crate::mutation::budget::Budget;
use crate::mutation::score::Scorer;
use crate::mutation::target::{Target, longest_file};
use crate::mutation::trial_build::{TrialBuild, VariantRun};
use crate::run::{BuildKind, Failure, Once, TrialEnd, execute};

/// How many further inputs are made, and how many of them are kept.
const MOST_MADE: usize = 80;
const MOST_KEPT: usize = 40;
/// How many classmates are asked whether an input is a fair one. One in eight may disagree.
const MOST_ASKED: usize = 8;
/// Longer inputs and outputs are left to the real runs.
pub const MOST_BYTES: usize = 14_000;

#[derive(Default)]
pub struct Peers {
    /// Classmates' programs with full marks, all in one language.
    pub programs: Vec<Program>,
    model: Once<Option<Model>>,
    further: Once<Vec<(Case, u64)>>,
}

/// The model solution, ready for inputs that no case has.
pub struct Model {
    build: TrialBuild,
    pub examples: Examples,
    /// By the case's name.
    steps: BTreeMap<String, u64>,
}

fn run_all(
    target: &Target,
    build: &TrialBuild,
    cases: &[Case],
    budget: &mut Budget,
) -> Result<Vec<VariantRun>> {
    let fuelled = Vec::from_iter(cases.iter().map(|case| (case, target.most_fuel())));
    build.run_unchanged(target.setup, &fuelled, budget)
}

impl Peers {
    pub fn model(&self, judge: &ProblemJudge) -> Result<Option<&Model>> {
        let setup = judge.setup();
        let make = || {
            let budget = &mut Budget::seconds(3.0);
            let Some(target) = Model::target(setup)?.filter(|it| !it.is_plain) else {
                return Ok(None);
            };
            let Some(build) = target.build_alone(target.text(), budget)? else {
                return Ok(None);
            };
            let small = judge.prepare()?.iter().filter(|it| it.size() < MOST_BYTES);
            let cases = Vec::from_iter(small.take(64).cloned());
            let runs = run_all(&target, &build, &cases, budget)?;
            let steps = runs.iter().map(|it| it.trial.steps);
            Ok(Some(Model {
                build,
                examples: Examples::of(judge, &target.spec.program)?,
                steps: cases.iter().map(|it| it.name.clone()).zip(steps).collect(),
            }))
        };
        self.model.get(make).map(Option::as_ref)
    }

    /// Inputs that no case has, on which the model runs clean and the classmates agree with it.
    /// Each has the number of steps that the model takes on it.
    pub fn further(&self, judge: &ProblemJudge) -> Result<&[(Case, u64)]> {
        self.further
            .get(|| self.make_further(judge))
            .map(Vec::as_slice)
    }

    fn make_further(&self, judge: &ProblemJudge) -> Result<Vec<(Case, u64)>> {
        let (setup, cases) = (judge.setup(), judge.prepare()?);
        let Some(model) = self.model(judge)? else {
            return Ok(Vec::new());
        };
        let budget = &mut Budget::seconds(4.0);
        let answers = model.answer(judge, model.examples.further(MOST_MADE), budget)?;
        let (made, steps): (Vec<_>, Vec<_>) = answers.into_iter().unzip();

        let (mut asked, mut dissent) = (0, vec![0; made.len()]);
        for program in self.programs.iter().take(MOST_ASKED) {
            if !made.is_empty()
                && !budget.is_spent()
                && let spec = setup.spec(program)?
                && let Some(target) = Target::new(setup, &spec, longest_file(program))
                && let Some(build) = target.build_alone(target.text(), budget)?
            {
                let mut scorer = Scorer::for_program(setup, &spec, cases)?;
                let outcomes = run_all(&target, &build, &made, budget)?;
                for ((case, outcome), count) in made.iter().zip(outcomes).zip(&mut dissent) {
                    *count += usize::from(!scorer.score(case, outcome)?.passes());
                }
                asked += 1;
            }
        }
        let mut kept = Vec::new();
        for ((case, steps), dissent) in made.into_iter().zip(steps).zip(dissent) {
            if kept.len() < MOST_KEPT && dissent * MOST_ASKED <= asked && runs_clean(setup, &case)?
            {
                kept.push((case, steps));
            }
        }
        kept.sort_by_key(|(case, _)| size(case));
        Ok(kept)
    }
}

impl Model {
    fn target<'a>(setup: &'a Setup<'a>) -> Result<Option<Target<'a>>> {
        let spec = setup.model_spec()?;
        Ok(spec.and_then(|it| Target::new(setup, it, longest_file(&it.program))))
    }

    pub fn steps_on(&self, case: &Case) -> Option<u64> {
        self.steps.get(&case.name).copied()
    }

    /// Those of the cases on which it ends well, with what it printed as their expected output,
    /// and its steps.
    pub fn answer(
        &self,
        judge: &ProblemJudge,
        cases: Vec<Case>,
        budget: &mut Budget,
    ) -> Result<Vec<(Case, u64)>> {
        let is_plain_text = |case: &Case| {
            let traits = checker_of(&case.checker).traits();
            !(traits.expects_pattern || traits.expects_own_work || case.any_output)
        };
        let Some(target) = Self::target(judge.setup())?.filter(|_| cases.iter().all(is_plain_text))
        else {
            return Ok(Vec::new());
        };
        let outcomes = run_all(&target, &self.build, &cases, budget)?;
        let answered = |(case, VariantRun { trial, .. }): (Case, VariantRun)| {
            let is_whole = trial.stdout.len() < case.expected.len();
            let ends_well = trial.end == TrialEnd::Exited(case.status.unwrap_or(0));
            let mut case = Case {
                expected: trial.stdout.into(),
                ..case
            };
            case.hidden |= self.examples.is_secret(&case);
            (is_whole && ends_well && checker_of(&case.checker).validate(&case).is_ok())
                .then_some((case, trial.steps))
        };
        let mut cases = Vec::from_iter(cases.into_iter().zip(outcomes).filter_map(answered));
        if cases.iter().any(|(case, _)| case.sets_prompts_apart()) {
            // Only a real run shows which of its words are prompts.
            let cost = target.fixes.costs.process;
            cases.truncate((budget.left() / 2 / cost) as usize);
            budget.spend(cases.len() as u64 * cost);
            let learnt = judge.with_dialogues(cases.iter().map(|it| it.0.clone()).collect());
            let learnt = learnt.map(|it| it.0).unwrap_or_default();
            cases = learnt
                .into_iter()
                .zip(cases.iter().map(|it| it.1))
                .collect();
        }
        Ok(cases)
    }
}

/// Whether the sanitizer, if there is one, has nothing to say about the model on this input.
pub fn runs_clean(setup: &Setup, case: &Case) -> Result<bool> {
    let spec = setup
        .model_spec()?
        .filter(|it| it.program.language.can_sanitize());
    let built = spec.map(|it| it.built(&setup.runner, BuildKind::Sanitized));
    let Some(built) = built.transpose()?.flatten() else {
        return Ok(true);
    };
    let run = execute(&setup.runner, built, case, setup.problem.limits)?;
    Ok(Failure::of(&run, case, built.language).is_none()
        && *run.stdout == *case.expected
        && !run.stderr.contains("Sanitizer"))
}
