//! The inputs that are made for a problem, each with the model's answer.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;

use super::mutants::{Answer, Line, Mutants, with_calls};
use super::validators::Validators;
use crate::builtin::checker_of;
use crate::compare::GENERAL_CHECKERS;
use crate::edits::candidates::{Evidence, Mutation};
use crate::inputs::{Doubt, Doubts, MadeInput, Maker, Reading, input_key};
use crate::judge::ProblemJudge;
use crate::language::words_of;
use crate::model::{Case, Entry, Problem, Reply};
use crate::mutation::score::{Scorer, wanted};
use crate::run::BuildSpec;
use crate::text::as_text;

/// How many inputs are made at first, and how many more from those that were promising.
const INPUTS: [usize; 2] = [400, 160];
/// Where every call has to be compiled.
const COMPILED_CALLS: usize = 120;
const GENERATED: u32 = 16;
const MOST_STORED: usize = 64;
const LONGEST_STORED: usize = 14_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Only the changes that show which inputs are fair.
    Fairness,
    AllSlips,
}

/// An input, and what the model does on it.
pub struct Tried {
    /// With the model's answer as what is expected.
    pub case: Case,
    pub steps: u64,
    pub status: i32,
    pub lines: BTreeSet<Line>,
    /// The part of the answer that counts.
    pub answer: String,
    pub features: Vec<String>,
}

pub struct Candidate {
    pub input: MadeInput,
    pub tried: Tried,
    pub doubts: Doubts,
    /// From the examples.
    pub distance: u64,
    /// Whether it may be offered. `None` until the model has really run on it.
    pub is_usable: Option<bool>,
}

/// How much speaks against an input.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Doubted {
    Not,
    Slightly,
    Seriously,
}

impl Candidate {
    pub fn serious_doubts(&self) -> impl Iterator<Item = &Doubt> {
        self.doubts.iter().filter(|it| !it.kind.is_slight())
    }

    pub fn doubted(&self) -> Doubted {
        match self.serious_doubts().next() {
            Some(_) => Doubted::Seriously,
            None if self.doubts.is_empty() => Doubted::Not,
            None => Doubted::Slightly,
        }
    }
}

/// What is known of which inputs are fair.
#[derive(Default)]
pub struct Fairness {
    pub validators: Validators,
    /// The keys of the inputs that the generator made.
    pub generated: BTreeSet<String>,
    /// So many of the candidates have their doubts worked out.
    pub assessed: usize,
    /// No input with all of these doubts is valid.
    pub invalid: Vec<Doubts>,
    /// How much the model reads of each example.
    pub readings: HashMap<String, Option<Reading>>,
    pub real_runs: usize,
}

pub struct Pool<'a> {
    pub(super) judge: &'a ProblemJudge<'a>,
    pub(super) maker: Maker,
    /// The model, with a driver for all the calls.
    pub(super) spec: BuildSpec,
    pub(super) mutants: Mutants<'a>,
    /// The problem's own cases that are quick to run.
    pub(super) stored: Vec<Tried>,
    pub(super) candidates: Vec<Candidate>,
    /// The mutants that pass `stored`, and how many slips fail it.
    pub(super) survivors: Vec<usize>,
    pub(super) caught: usize,
    /// By the mutant and the candidate.
    pub(super) catches: HashMap<(usize, usize), bool>,
    pub(super) fairness: Fairness,
    /// Whether more inputs can be tried at little cost.
    pub(super) is_open: bool,
    pub(super) taken: BTreeSet<String>,
}

/// Whether all that it checks is what the program prints or returns.
fn runs_in_trials(case: &Case) -> bool {
    (case.is_plain() || case.call().is_some()) && case.expected_files.is_empty()
}

/// Whether the model's answer to another input could be recorded in the same way.
fn can_vary(problem: &Problem, case: &Case) -> bool {
    let is_general = GENERAL_CHECKERS
        .iter()
        .any(|it| it.name() == case.checker.name);
    let is_recorded = !checker_of(&case.checker).traits().expects_own_work && !case.any_output;
    let is_usual = is_general && is_recorded && case.checker == problem.checker;
    runs_in_trials(case) && (case.call().is_some() || is_usual)
}

/// `examples` are those of the cases that [`can_vary`].
fn why_no_input(cases: &[Case], examples: &[&Case]) -> &'static str {
    if !examples.is_empty() || cases.is_empty() {
        "no case has an input that can be varied"
    } else if cases.iter().all(|it| it.tests().is_some()) {
        "its cases are all tests in test files, whose inputs are not varied"
    } else if cases.iter().any(|it| !it.expected_files.is_empty()) {
        "inputs are not varied for a case that draws, plots or writes a file"
    } else {
        "inputs are varied only for calls, and for cases whose printed answer the problem's own checker compares with the model's"
    }
}

/// For the one driver of [`with_calls`].
fn for_one_driver(mut case: Case) -> Case {
    if let Entry::Call(harness, _) = &mut case.entry {
        *harness = 0;
    }
    case
}

/// A driver that is compiled needs a `number` for each call.
pub(super) fn case_of(input: &MadeInput, number: Option<usize>) -> Case {
    let mut case = for_one_driver(input.case());
    case.hidden = false;
    if let Entry::Call(_, call) = &mut case.entry {
        let call = Arc::make_mut(call);
        call.number = number.unwrap_or(call.number);
        call.minds_result |= call.catches;
        call.catches = !call.only_prints();
        case.stdin = call.request(false);
    }
    case
}

impl<'a> Pool<'a> {
    /// The inner `Err` says why no input can be made for this problem.
    pub fn explore(
        judge: &'a ProblemJudge<'a>,
        depth: Depth,
    ) -> Result<Result<Self, &'static str>> {
        let (setup, all) = (judge.setup(), judge.prepare()?);
        let problem = setup.problem;
        let Some(model) = setup.model_spec()? else {
            return Ok(Err("there is no model"));
        };
        let language = model.program.language;
        let (Some(fixes), None) = (language.fixes(), &problem.custom) else {
            return Ok(Err(
                "the model's language, or its own `build`, does not allow that",
            ));
        };
        let generated = judge.generated(GENERATED)?;
        let examples = all.iter().filter(|it| !it.fresh).chain(&generated);
        let examples = Vec::from_iter(examples.filter(|it| can_vary(problem, it)));
        let maker = Maker::new(setup, &model.program, &examples)?;
        let has_calls = examples.iter().any(|it| it.call().is_some());
        let is_compiled = has_calls && language.call_driver().is_some_and(|it| it.is_compiled);
        // Each set of arguments takes a process, and so does each answer that a checker program sees.
        let is_slow =
            |it: &&Case| !it.arguments.is_empty() || checker_of(&it.checker).traits().runs_program;
        let sizes = match (examples.iter().any(is_slow), is_compiled) {
            (true, _) => [(1_200_000 / fixes.costs.process as usize).clamp(12, 100), 0],
            (false, true) => [COMPILED_CALLS, 0],
            (false, false) => INPUTS,
        };
        let mut taken = BTreeSet::from_iter(all.iter().filter(|it| !it.fresh).map(input_key));
        let is_new = |it: &&Case| it.fresh && it.stdin.len() < 1000 && taken.insert(input_key(it));
        let mut inputs = Vec::from_iter(
            examples
                .iter()
                .copied()
                .filter(is_new)
                .filter_map(|it| maker.read(it)),
        );
        inputs.extend(maker.make(&[], sizes[0] * 3 / 4, &mut taken));
        inputs.extend(maker.make_between(&[], sizes[0] / 4, &mut taken));
        if inputs.is_empty() {
            return Ok(Err(why_no_input(all, &examples)));
        }

        let mut quick = Vec::from_iter(
            all.iter()
                .filter(|it| runs_in_trials(it) && it.size() < LONGEST_STORED),
        );
        quick.sort_by_key(|it| it.size());
        let quick = Vec::from_iter(
            quick
                .into_iter()
                .take(MOST_STORED)
                .cloned()
                .map(for_one_driver),
        );
        let numbered = (100_000..).zip(&inputs);
        let made =
            Vec::from_iter(numbered.map(|(number, it)| case_of(it, is_compiled.then_some(number))));
        let spec = with_calls(model, quick.iter().chain(&made));
        let is_wanted = |it: &Mutation| depth == Depth::AllSlips || it.evidence != Evidence::None;
        let (scorer, runs_main) = (
            Scorer::for_program(setup, model, all)?,
            all.iter().any(Case::is_plain),
        );
        let Some(mutants) = Mutants::build((setup, &spec), runs_main, is_wanted, scorer)? else {
            return Ok(Err("the model cannot be built with changes in it"));
        };
        let mut pool = Self {
            judge,
            fairness: Fairness {
                validators: Validators::build(setup, &examples)?,
                generated: generated.iter().map(input_key).collect(),
                ..Fairness::default()
            },
            maker,
            spec,
            mutants,
            stored: Vec::new(),
            candidates: Vec::new(),
            survivors: Vec::new(),
            caught: 0,
            catches: HashMap::new(),
            is_open: sizes[1] > 0,
            taken,
        };
        for (answer, case) in pool.mutants.answers(&quick)?.into_iter().zip(quick) {
            let input = pool.maker.read(&case);
            let tried = answer.and_then(|it| pool.tried(case, it, input.as_ref()));
            pool.stored.extend(tried);
        }
        if pool.stored.is_empty() {
            return Ok(Err(
                "the model is too slow on its cases, or cannot be run again in one process",
            ));
        }
        pool.find_survivors()?;
        pool.add_cases(inputs, made)?;
        if pool.learn_orders() && pool.is_open {
            let more = pool.maker.make_between(&[], sizes[1] / 2, &mut pool.taken);
            pool.add(more)?;
        }
        pool.trust_purposes()?;
        if pool.is_open {
            let [fair, likely] = [Doubted::Not, Doubted::Slightly].map(|most| {
                let promising = pool.varied(|it| it.doubted() <= most, 40).into_iter();
                Vec::from_iter(promising.map(|it| pool.candidates[it].input.clone()))
            });
            let mut more = pool.maker.make(&likely, sizes[1] / 2, &mut pool.taken);
            more.extend(
                pool.maker
                    .make_between(&fair, sizes[1] / 2, &mut pool.taken),
            );
            pool.add(more)?;
            pool.trust_purposes()?;
        }
        pool.doubt_choices()?;
        Ok(Ok(pool))
    }

    fn tried(&mut self, case: Case, answer: Answer, input: Option<&MadeInput>) -> Option<Tried> {
        let Answer {
            trial,
            status,
            lines,
        } = answer;
        let steps = trial.steps;
        // A checker program need not cope with an input that is outside the task.
        self.mutants
            .scorer
            .passes(&case, trial.into())
            .then_some(())?;
        Some(Tried {
            answer: as_text(&wanted(&case)),
            case,
            steps,
            status,
            lines,
            features: input.map(|it| self.maker.features(it)).unwrap_or_default(),
        })
    }

    /// Returns the places of the new candidates.
    pub(super) fn add(&mut self, inputs: Vec<MadeInput>) -> Result<Range<usize>> {
        let cases = inputs.iter().map(|it| case_of(it, None)).collect();
        self.add_cases(inputs, cases)
    }

    fn add_cases(&mut self, inputs: Vec<MadeInput>, cases: Vec<Case>) -> Result<Range<usize>> {
        let (start, answers) = (self.candidates.len(), self.mutants.answers(&cases)?);
        for ((input, case), answer) in inputs.into_iter().zip(cases).zip(answers) {
            if let Some(answer) = answer
                && let Some(case) = self.expecting(case, &answer)
                && let Some(tried) = self.tried(case, answer, Some(&input))
            {
                self.candidates.push(Candidate {
                    input,
                    tried,
                    doubts: Doubts::new(),
                    distance: 0,
                    is_usable: None,
                });
            }
        }
        self.reassess();
        Ok(start..self.candidates.len())
    }

    /// The case with this as what is expected, if a case can have it.
    pub(super) fn expecting(&self, mut case: Case, answer: &Answer) -> Option<Case> {
        let stdout = &answer.trial.stdout;
        (stdout.len() < case.expected.len()).then_some(())?;
        case.expected = stdout[..].into();
        if let Some(call) = case.call() {
            let mut reply = Reply::parse(stdout);
            let raised = reply
                .error()
                .and_then(|(types, _)| Some(types.first()?.to_string()));
            // Only what the model raises by name is raised on purpose.
            let words = || {
                self.spec
                    .program
                    .files
                    .iter()
                    .flat_map(|it| words_of(&it.text))
            };
            let is_meant = |name: &String| call.leaves.is_empty() && words().any(|it| it == name);
            let is_void = call.minds_result && reply.returned.as_deref() == Some("");
            (answer.status == 0 && !is_void && raised.as_ref().is_none_or(is_meant))
                .then_some(())?;
            reply.raised = raised;
            case.expected = reply.to_bytes();
        } else {
            case.status = case.status.and(Some(answer.status));
        }
        case.dialogue = self
            .mutants
            .scorer
            .turns(&case, &case.expected)
            .unwrap_or_default();
        checker_of(&case.checker)
            .validate(&case)
            .ok()
            .map(|()| case)
    }

    /// The candidates that may yet be offered: those with the fewest doubts first, then the nearest
    /// to the examples, and then the smallest.
    pub(super) fn ranked(&self, is_wanted: impl Fn(&Candidate) -> bool) -> Vec<usize> {
        let all = self.candidates.iter().enumerate();
        let usable = all.filter(|(_, it)| it.is_usable != Some(false) && is_wanted(it));
        let mut places = Vec::from_iter(usable.map(|(place, _)| place));
        places.sort_by_cached_key(|&it| self.rank(it));
        places
    }

    pub(super) fn rank(&self, candidate: usize) -> impl Ord + use<> {
        let it = &self.candidates[candidate];
        (
            it.serious_doubts().count(),
            it.doubts.len(),
            it.distance,
            it.input.size(),
        )
    }

    /// So many that differ as much as they can, in their features and in their way through the model.
    pub(super) fn varied(&self, is_wanted: impl Fn(&Candidate) -> bool, most: usize) -> Vec<usize> {
        let (mut counts, ranked) = (HashMap::new(), self.ranked(is_wanted));
        let mut smallest = ranked.clone();
        smallest.sort_by_cached_key(|&it| self.candidates[it].input.size());
        let mut by_novelty = Vec::from_iter(smallest.into_iter().map(|place| {
            let (it, tried) = (&self.candidates[place], &self.candidates[place].tried);
            let features = tried.features.iter().map(Some).chain([None]);
            let earlier = |feature| {
                *counts
                    .entry((feature, &tried.lines, it.serious_doubts().next()))
                    .and_modify(|it| *it += 1)
                    .or_insert(0)
            };
            (features.map(earlier).min(), place)
        }));
        by_novelty.sort_by_key(|it| it.0);
        let chosen = BTreeSet::from_iter(by_novelty.into_iter().take(most).map(|it| it.1));
        ranked
            .into_iter()
            .filter(|it| chosen.contains(it))
            .collect()
    }
}
