//! Decides which made inputs are surely within the task, and which must not be offered at all.

use std::collections::BTreeSet;

use anyhow::Result;
use regex::regex;

use super::mutants::Line;
use super::pool::{Candidate, Doubted, Pool, Tried};
use crate::edits::candidates::Evidence;
use crate::inputs::{Doubt, DoubtKind, Doubts, Reading, clean_run, input_key, reading};
use crate::run::{BuildKind, TrialEnd, TrialOutcome};

const MOST_REAL_RUNS: usize = 150;

/// The largest number in a text, the most decimals, and whether it has one that is no number.
fn extremes(text: &str) -> (f64, usize, bool) {
    let numbers = Vec::from_iter(
        regex!(r"[0-9]+(\.[0-9]+)?(e\+?[0-9]+)?")
            .find_iter(text)
            .map(|it| it.as_str()),
    );
    let values = numbers.iter().filter_map(|it| it.parse::<f64>().ok());
    let decimals = numbers
        .iter()
        .filter_map(|it| Some(it.split_once('.')?.1.len()));
    let is_odd = regex!(r"(?i-u)\b(nan|inf|infinity)\b|-0\.0+\b").is_match(text);
    (
        values.fold(0.0, f64::max),
        decimals.max().unwrap_or(0),
        is_odd,
    )
}

impl Pool<'_> {
    /// Works out the doubts of the candidates that are new, or of all if the maker has learnt more.
    pub(super) fn reassess(&mut self) {
        let answers = Vec::from_iter(self.stored.iter().map(|it| &*it.answer));
        // A function that runs off its end has not provided for the input.
        let names_none = self
            .spec
            .program
            .files
            .iter()
            .any(|it| regex!(r"\breturn\b.*\bNone\b").is_match(&it.text));
        let is_silent = |it: &str| it.trim().is_empty() || it.trim() == "None" && !names_none;
        let may_be_silent = answers.iter().any(|it| is_silent(it));
        let has_generator = self.judge.setup().problem.generator.is_some();
        let (largest, decimals, has_odd) = extremes(&answers.join(" "));
        let has_minus = |text: &str| regex!(r"\B-[0-9]").is_match(text);
        let may_be_negative = answers.iter().any(|it| has_minus(it));
        let is_odd = |tried: &Tried| {
            let turns_negative = has_minus(&tried.answer) && !has_minus(&input_key(&tried.case));
            let own = extremes(&tried.answer);
            let is_huge =
                own.0 > largest.max(999_998.0) && own.0 > extremes(&input_key(&tried.case)).0;
            turns_negative && !may_be_negative
                || is_huge
                || own.1 > decimals.max(6)
                || own.2 && !has_odd
        };
        let assessed = std::mem::replace(&mut self.fairness.assessed, self.candidates.len());
        let fairness = &self.fairness;
        for it in &mut self.candidates[assessed..] {
            it.doubts = self.maker.all_doubts(&it.input);
            // A question of yes or no may be asked of any value.
            if ["true", "false"].contains(&&*it.tried.answer.trim().to_lowercase()) {
                it.doubts.retain(|it| it.kind != DoubtKind::Absent);
            }
            it.distance = self.maker.distance(&it.input);
            let others = [
                (
                    is_silent(&it.tried.answer) && !may_be_silent,
                    DoubtKind::NoAnswer,
                ),
                (
                    has_generator && !fairness.generated.contains(&input_key(&it.tried.case)),
                    DoubtKind::NotGenerated,
                ),
                (is_odd(&it.tried), DoubtKind::OddAnswer),
                (
                    fairness.validators.has_unknown && it.tried.case.is_plain(),
                    DoubtKind::NotValidated,
                ),
            ];
            it.doubts.extend(
                others
                    .into_iter()
                    .filter(|it| it.0)
                    .map(|it| Doubt::about_all(it.1)),
            );
            if it.is_usable == Some(true) && fairness.validators.are_complete(&it.tried.case) {
                it.doubts.clear();
            }
        }
        self.rule_out_refused();
    }

    /// A refusal holds for every input that raises the same doubts. If it raised none, it holds for
    /// those of the same kind that go the same way through the model.
    fn rule_out_refused(&mut self) {
        for refusal in &self.judge.setup().problem.refused {
            let like = self
                .maker
                .examples
                .iter()
                .find_map(|it| refusal.as_case(&it.like));
            let Some(input) = like.and_then(|it| self.maker.read(&it)) else {
                continue;
            };
            let key = input_key(&input.case());
            let same = self
                .candidates
                .iter()
                .find(|it| input_key(&it.tried.case) == key);
            let doubts = same.map_or_else(|| self.maker.all_doubts(&input), |it| it.doubts.clone());
            let kind = |it: &Candidate| (it.tried.features.clone(), it.tried.lines.clone());
            let own_kind = same.map(kind);
            let is_alike = |it: &Candidate| match doubts.is_empty() {
                true => Some(kind(it)) == own_kind,
                false => doubts.is_subset(&it.doubts),
            };
            for candidate in self.candidates.iter_mut().filter(|it| is_alike(it)) {
                candidate.is_usable = Some(false);
            }
        }
    }

    /// Takes for an example each input that the model provides for: one that alone reaches some
    /// line, or that alone shows a step or a boundary to be needed.
    pub(super) fn trust_purposes(&mut self) -> Result<()> {
        let mut reached = self.lines_reached(|it| self.candidates[it].doubts.is_empty());
        for candidate in self.ranked(|it| self.can_be_settled(it)) {
            let lines = self.candidates[candidate].tried.lines.clone();
            if !lines.is_subset(&reached) && self.confirm(candidate)? {
                reached.extend(lines);
                self.trust(candidate);
            }
        }
        self.reassess();
        let mutants = self.survivors_with(Evidence::HandledOnPurpose);
        // A change may only reach another of two equal values, or trip over a form that is promised.
        let is_accident = |it: &Doubt| {
            use DoubtKind::{Order, Repeat};
            matches!(it.kind, Order | Repeat) || it.kind.is_of_the_form()
        };
        let candidates =
            self.ranked(|it| self.can_be_settled(it) && !it.doubts.iter().any(is_accident));
        for candidate in self.first_catchers(&mutants, &candidates)?.into_values() {
            if !self.candidates[candidate].doubts.is_empty() {
                self.trust(candidate);
            }
        }
        self.reassess();
        Ok(())
    }

    fn trust(&mut self, candidate: usize) {
        self.maker.trust(&self.candidates[candidate].input);
        self.fairness.assessed = 0;
    }

    /// Returns whether the model takes no notice of some order that the examples may happen to have.
    pub(super) fn learn_orders(&mut self) -> bool {
        let stored = self
            .stored
            .iter()
            .filter_map(|it| Some((self.maker.read(&it.case)?, &*it.answer)));
        let stored = Vec::from_iter(stored);
        let made = self
            .candidates
            .iter()
            .map(|it| (&it.input, &*it.tried.answer));
        let is_free = self
            .maker
            .learn_orders(stored.iter().map(|it| (&it.0, it.1)).chain(made));
        if is_free {
            self.fairness.assessed = 0;
            self.reassess();
        }
        is_free
    }

    /// Whether a limit on the work has been reached, so that something may have gone untried.
    pub(super) fn is_cut_short(&self) -> bool {
        self.fairness.real_runs == MOST_REAL_RUNS || self.mutants.budget.is_spent()
    }

    /// Of two kinds of doubt, the model may provide for only one. Where nothing is typed, a right
    /// program that reads a word is still waiting for it.
    fn can_be_settled(&self, candidate: &Candidate) -> bool {
        let kinds = BTreeSet::from_iter(candidate.serious_doubts().map(|it| it.kind));
        let case = &candidate.tried.case;
        let is_blank = case.arguments.is_empty() && case.stdin.trim_ascii().is_empty();
        !is_blank && kinds.len() < 2 && kinds.into_iter().all(|it| self.maker.can_settle(it))
    }

    /// By the problem's own cases, and by the candidates that count.
    fn lines_reached(&self, counts: impl Fn(usize) -> bool) -> BTreeSet<Line> {
        let candidates = self
            .candidates
            .iter()
            .enumerate()
            .filter(|(place, _)| counts(*place));
        let tried = candidates.map(|(_, it)| &it.tried).chain(&self.stored);
        tried.flat_map(|it| it.lines.iter().copied()).collect()
    }

    fn survivors_with(&self, evidence: Evidence) -> Vec<usize> {
        let survivors = self.survivors.iter().copied();
        survivors
            .filter(|&it| self.mutants.all[it].evidence == evidence)
            .collect()
    }

    /// Doubts each input whose answer rests on a tie or a rounding, unless some case's does too.
    pub(super) fn doubt_choices(&mut self) -> Result<()> {
        for (evidence, kind) in [
            (Evidence::Tie, DoubtKind::Tie),
            (Evidence::Selection, DoubtKind::Tie),
            (Evidence::Rounding, DoubtKind::Rounding),
        ] {
            let mutants = self.survivors_with(evidence);
            let candidates = self.ranked(|it| evidence != Evidence::Tie || it.input.has_tie());
            self.try_mutants(&mutants, &candidates)?;
            for mutant in mutants {
                let resting = Vec::from_iter(
                    candidates
                        .iter()
                        .copied()
                        .filter(|&it| self.catches(it, mutant)),
                );
                // A model with a branch for equal values has made its choice on purpose.
                let reached = self.lines_reached(|it| !self.candidates[it].input.has_tie());
                let has_branch = |it: &usize| !self.candidates[*it].tried.lines.is_subset(&reached);
                if kind == DoubtKind::Tie && resting.iter().all(has_branch) {
                    continue;
                }
                for candidate in resting {
                    let it = &mut self.candidates[candidate];
                    if it.is_usable != Some(true)
                        || !self.fairness.validators.are_complete(&it.tried.case)
                    {
                        it.doubts.insert(Doubt::about_all(kind));
                    }
                }
            }
        }
        self.reassess();
        Ok(())
    }

    /// Whether the validators accept the input, and the model, really run on it, reads all of it,
    /// runs clean and gives the same answer again.
    pub(super) fn confirm(&mut self, candidate: usize) -> Result<bool> {
        let it = &self.candidates[candidate];
        let (doubts, tried) = (Doubts::from_iter(it.serious_doubts().cloned()), &it.tried);
        if let Some(known) = &it.is_usable {
            return Ok(*known);
        }
        let fairness = &mut self.fairness;
        if fairness.real_runs == MOST_REAL_RUNS
            || fairness.invalid.iter().any(|it| it.is_subset(&doubts))
        {
            return Ok(false);
        }
        fairness.real_runs += 1;
        let is_valid = fairness
            .validators
            .accept(self.judge.setup(), &tried.case)?;
        fairness
            .invalid
            .extend((!is_valid && it.doubted() == Doubted::Seriously).then_some(doubts));
        let is_usable = is_valid && self.runs_as_tried(candidate)?;
        let it = &mut self.candidates[candidate];
        it.is_usable = Some(is_usable);
        if is_usable && self.fairness.validators.are_complete(&it.tried.case) {
            it.doubts.clear();
        }
        Ok(is_usable)
    }

    fn runs_as_tried(&mut self, candidate: usize) -> Result<bool> {
        let Candidate { input, tried, .. } = &self.candidates[candidate];
        let (setup, case) = (self.judge.setup(), &tried.case);
        let spec = setup
            .model_spec()?
            .filter(|_| case.is_plain())
            .unwrap_or(&self.spec);
        let mut built = None;
        if spec.program.language.can_sanitize() {
            built = spec.built(&setup.runner, BuildKind::Sanitized)?;
        }
        if built.is_none() {
            built = spec.built(&setup.runner, BuildKind::Plain)?;
        }
        let Some(built) = built else { return Ok(false) };
        let Some(run) = clean_run(setup, built, case)? else {
            return Ok(false);
        };
        let mut reads_all = true;
        if case.is_plain() && !case.stdin.is_empty() {
            let readings = &mut self.fairness.readings;
            let own = match case.stdin.ends_with(b"\n") {
                true => Some(run.reading),
                false => reading(setup, built, case)?,
            };
            if own != Some(Reading::Whole) && !readings.contains_key(&input.like.name) {
                readings.insert(input.like.name.clone(), reading(setup, built, &input.like)?);
            }
            reads_all = own == Some(Reading::Whole) || own == readings[&input.like.name];
        }
        let trial = TrialOutcome {
            end: TrialEnd::Exited(run.status),
            stdout: run.stdout,
            ..TrialOutcome::default()
        };
        Ok(reads_all
            && run.status == tried.status
            && self.mutants.scorer.passes(case, trial.into()))
    }
}
