//! Runs one passing program on the made inputs, to see where it differs from the model.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::mutants::with_calls;
use super::pool::{Doubted, Pool, Tried};
use crate::judge::ProblemJudge;
use crate::language::Program;
use crate::model::Case;
use crate::mutation::budget::Budget;
use crate::mutation::score::Scorer;
use crate::mutation::target::{Target, longest_file};
use crate::mutation::trial_build::{VariantRun, Versions};
use crate::run::{BuildSpec, Built, TrialEnd};
use crate::text::{as_text, digest, shortened};

const FAIR_INPUTS: usize = 70;
const DOUBTFUL_INPUTS: usize = 20;
/// The stored cases show whether a program behaves in trials as it does when it is graded.
const CONTROLS: usize = 6;
/// Where each input takes a process, or a run of a checker program.
const SLOW_INPUTS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Vote {
    Agrees,
    /// With its own answer, which is empty if it gives none.
    Differs(String),
    Crashes,
    /// It complains or asks again, as if the input were outside the task.
    Refuses,
    Unknown,
}

impl Vote {
    pub fn is_against(&self) -> bool {
        !matches!(self, Self::Agrees | Self::Unknown)
    }
}

/// The inputs that a class is tried on.
pub struct Ballot<'a> {
    judge: &'a ProblemJudge<'a>,
    /// The controls, and then one for each of `candidates`. Each has the model's steps and answer.
    cases: Vec<(Case, u64, String)>,
    controls: usize,
    pub(super) candidates: Vec<usize>,
    /// How many of those every check of the class has.
    pub(super) usual: usize,
}

/// Whether a process for each input costs less than building the program again, to run them in one.
pub fn reuses_judged_build(spec: &BuildSpec) -> bool {
    let runs = (CONTROLS + FAIR_INPUTS + DOUBTFUL_INPUTS) as u64;
    let costs = spec.program.language.fixes().map(|it| it.costs);
    spec.recipe.harnesses.is_empty() && costs.is_some_and(|it| runs * it.process < it.build)
}

impl<'a> Ballot<'a> {
    pub fn new(pool: &Pool<'a>) -> Self {
        let is_slow = !pool.is_open && pool.stored.iter().all(|it| it.case.is_plain());
        let [fair, doubtful] = if is_slow {
            [SLOW_INPUTS, SLOW_INPUTS / 3]
        } else {
            [FAIR_INPUTS, DOUBTFUL_INPUTS]
        };
        let controls = pool
            .stored
            .iter()
            .filter(|it| !it.case.fresh)
            .take(CONTROLS);
        let cases = Vec::from_iter(controls.map(Self::entry));
        let mut ballot = Self {
            judge: pool.judge,
            controls: cases.len(),
            cases,
            candidates: Vec::new(),
            usual: 0,
        };
        ballot.add(pool, pool.varied(|it| it.doubts.is_empty(), fair / 3));
        let known = &ballot.candidates;
        let mut likely = pool.varied(|it| it.doubted() <= Doubted::Slightly, fair - known.len());
        likely.retain(|it| !known.contains(it));
        ballot.add(pool, likely);
        ballot.add(
            pool,
            pool.varied(|it| it.serious_doubts().count() == 1, doubtful),
        );
        ballot.usual = ballot.candidates.len();
        ballot
    }

    fn entry(tried: &Tried) -> (Case, u64, String) {
        (tried.case.clone(), tried.steps, tried.answer.clone())
    }

    pub fn add(&mut self, pool: &Pool, candidates: Vec<usize>) {
        for candidate in candidates {
            if !self.candidates.contains(&candidate) {
                self.candidates.push(candidate);
                self.cases
                    .push(Self::entry(&pool.candidates[candidate].tried));
            }
        }
    }

    /// Differs if the inputs do.
    pub fn digest(&self) -> String {
        digest(self.cases.iter().map(|it| &it.0.name))
    }

    /// One for each candidate. `judged` is the build that the program was graded on.
    pub fn votes_of(&self, program: &Program, judged: Option<Built>) -> Result<Vec<Vote>> {
        let setup = self.judge.setup();
        let own = setup.spec(program)?;
        if judged.is_some()
            && let Some(votes) = self.try_votes(&own, true, judged)?
        {
            return Ok(votes);
        } else if let Some(votes) = self.try_votes(&own, false, None)? {
            return Ok(votes);
        }
        // It needs another recipe, or cannot be run again in one process.
        let mut votes = self
            .try_votes(&setup.build(program)?, true, None)?
            .unwrap_or_default();
        votes.resize(self.candidates.len(), Vote::Unknown);
        Ok(votes)
    }

    fn try_votes(
        &self,
        own: &BuildSpec,
        is_plain: bool,
        judged: Option<Built>,
    ) -> Result<Option<Vec<Vote>>> {
        let (setup, budget) = (self.judge.setup(), &mut Budget::seconds(8.0));
        let most = if is_plain && judged.is_none() {
            self.controls + 3 * SLOW_INPUTS
        } else {
            usize::MAX
        };
        let cases = &self.cases[..self.cases.len().min(most)];
        let spec = with_calls(own, cases.iter().map(|it| &it.0));
        let Some(target) = Target::new(setup, &spec, longest_file(&spec.program)) else {
            return Ok(None);
        };
        let target = Target { is_plain, ..target };
        let build = match judged {
            Some(built) => Some(target.trial_build(built, target.text(), Versions::Plain)),
            None => target.build_alone(target.text(), budget)?,
        };
        let Some(build) = build else {
            return Ok(None);
        };
        let fuel = |steps: u64| (20_000 + 300 * steps).min(target.most_fuel());
        let fuelled = Vec::from_iter(cases.iter().map(|(case, steps, _)| (case, fuel(*steps))));
        let runs = build.run_unchanged(setup, &fuelled, budget)?;

        // Most print the same prompts around every answer, and then need no build to find them.
        let controls = cases.iter().zip(&runs).take(self.controls);
        let frames = Vec::from_iter(controls.map(|((.., answer), run)| frame(run, answer)));
        let own_frame = frames
            .first()
            .filter(|first| first.is_some() && frames.iter().all(|it| it == *first));
        let (always, fewest) = shared_words(&runs[..self.controls.min(runs.len())]);
        let (mut scorer, mut votes, mut words) = (None, Vec::new(), BTreeSet::new());
        for ((case, _, answer), run) in cases.iter().zip(runs) {
            let is_framed =
                case.is_plain() && case.status.is_none() && own_frame == Some(&frame(&run, answer));
            let (end, printed) = (run.trial.end.clone(), as_text(&run.trial.stdout));
            let has_run = run.trial.steps > 0 || end != TrialEnd::Crashed;
            if scorer.is_none() && !is_framed {
                scorer = Some(Scorer::for_program(setup, own, self.judge.prepare()?)?);
            }
            let score = scorer
                .as_mut()
                .filter(|_| !is_framed)
                .map(|it| it.score(case, run));
            let is_silent = case.is_plain()
                && printed.split_whitespace().count() < fewest
                && printed.split_whitespace().all(|it| always.contains(it));
            let mut own_words = printed
                .split(|it: char| !it.is_alphabetic())
                .filter(|it| it.len() > 3);
            let is_usual = |word: &str| {
                words.contains(word) || answer.contains(word) || case.name.contains(word)
            };
            votes.push(match score {
                Some(Ok(score)) if !score.passes() && has_run => match end {
                    TrialEnd::Crashed => Vote::Crashes,
                    TrialEnd::Exited(0) if is_silent => Vote::Differs(String::new()),
                    TrialEnd::Exited(0) if own_words.all(is_usual) => {
                        Vote::Differs(shortened(as_text(&score.printed).trim(), 200))
                    }
                    _ => Vote::Refuses,
                },
                Some(score) if !score.as_ref().is_ok_and(|it| it.passes()) => Vote::Unknown,
                _ => {
                    words.extend(own_words.map(str::to_owned));
                    Vote::Agrees
                }
            });
        }
        let (controls, votes) = votes.split_at(self.controls);
        Ok(controls
            .iter()
            .all(|it| *it == Vote::Agrees)
            .then(|| votes.to_vec()))
    }
}

/// The words that all these runs print, and how many words the shortest has.
fn shared_words(runs: &[VariantRun]) -> (BTreeSet<String>, usize) {
    let texts = Vec::from_iter(runs.iter().map(|it| as_text(&it.trial.stdout)));
    let sets = texts
        .iter()
        .map(|it| it.split_whitespace().map(str::to_owned).collect());
    let lengths = texts.iter().map(|it| it.split_whitespace().count());
    let shared = sets.reduce(|a: BTreeSet<String>, b| &a & &b);
    (shared.unwrap_or_default(), lengths.min().unwrap_or(0))
}

/// How it ended, and what it printed before and after this answer.
fn frame(run: &VariantRun, answer: &str) -> Option<(TrialEnd, String, String)> {
    let (printed, answer) = (as_text(&run.trial.stdout), answer.trim());
    let (before, after) = printed.rsplit_once(answer).filter(|_| !answer.is_empty())?;
    Some((run.trial.end.clone(), before.to_owned(), after.to_owned()))
}
