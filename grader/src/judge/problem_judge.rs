//! One problem's judge: what it works out once for all programs, and what authors ask of it.

use anyhow::Result;

use super::case_result::judge_run;
use super::cases::run_cases;
use super::dialogues::{learn, recording_of, with_free_prompts};
use super::fresh::{answered, generate, prepare_cases};
use super::hints::Edited;
use super::setup::Setup;
use super::student_tests::StudentTestJudge;
use crate::compare::Vocabulary;
use crate::language::{Program, Surroundings};
use crate::model::{Case, Recording, Suite, TestReport};
use crate::run::{BuildKind, BuildSpec, Input, Once, Run, execute, execute_with};
use crate::sandbox::End;
use crate::style::Linter;
use crate::text::digest;

const GENERATED_SEED: u64 = 2;

pub struct ProblemJudge<'a> {
    pub(super) setup: Setup<'a>,
    /// The stored cases and then the fresh ones, once the model has passed them all.
    cases: Once<Vec<Case>>,
    pub(super) edited: Vec<Edited<'a>>,
    pub(super) student_tests: StudentTestJudge,
}

impl<'a> ProblemJudge<'a> {
    pub(super) fn new(setup: Setup<'a>) -> Self {
        let problem = setup.problem;
        Self {
            edited: Edited::all(&problem.mistakes),
            cases: Once::default(),
            student_tests: StudentTestJudge::default(),
            setup,
        }
    }

    pub fn setup(&self) -> &Setup<'a> {
        &self.setup
    }

    /// Differs whenever the result of [`Self::grade`] might, in one build of the grader.
    pub fn key(&self, program: &Program) -> Result<String> {
        let Setup {
            problem,
            options,
            runner,
            ..
        } = &self.setup;
        let settings = format!(
            "{} {} {} {} {:?}",
            problem.fingerprint,
            program.language.name,
            options.seed,
            options.sanitize,
            Linter::of(program.language)
                .filter(|_| problem.style)
                .map(|it| it.stamp(runner))
        );
        let Surroundings {
            beside,
            originals,
            own_paths,
            with_tests,
        } = &program.surroundings;
        let groups = [beside, originals].into_iter().chain(with_tests.values());
        let bytes = Vec::from_iter(
            groups.map(|files| digest(files.iter().flat_map(|it| [it.name.as_bytes(), &it.bytes]))),
        );
        let surroundings = serde_json::to_string(&(bytes, own_paths))?;
        let compiler = &runner.toolchain(program.language)?.version;
        let files = program
            .files
            .iter()
            .flat_map(|file| [&file.name, &file.text]);

        Ok(digest(
            [&settings, compiler, &surroundings]
                .into_iter()
                .chain(files),
        ))
    }

    /// Makes the fresh cases and runs the model as a canary, once.
    pub fn prepare(&self) -> Result<&[Case]> {
        self.cases
            .get(|| prepare_cases(&self.setup))
            .map(Vec::as_slice)
    }

    /// The kind of mistake in each wrong program that students' tests are to catch.
    pub fn mistakes_to_catch(&self) -> Result<Vec<String>> {
        let (wrong, _) = self.student_tests.prepare(&self.setup, self.prepare()?)?;
        let place = |name: &String| format!(" in `{name}`");
        Ok(wrong
            .iter()
            .map(|it| it.mistake.clone() + &it.function.as_ref().map(place).unwrap_or_default())
            .collect())
    }

    pub fn all_tests(&self, harness: usize, suite: &Suite) -> Result<Vec<TestReport>> {
        super::suites::all_tests(&self.setup, harness, suite)
    }

    /// The case with what the model prints and writes as its expected output.
    pub fn answered(&self, case: &Case) -> Result<Case> {
        answered(&self.setup, case.clone())
    }

    /// So many inputs from the problem's generator, if it has one. They are the same on every run.
    pub fn generated(&self, count: u32) -> Result<Vec<Case>> {
        let blanks = self
            .setup
            .problem
            .generator
            .iter()
            .flat_map(|it| it.cases.first());
        let numbers = |blank| (1..=count).map(move |number| (number, blank));
        generate(&self.setup, GENERATED_SEED, blanks.flat_map(numbers))
    }

    /// New cases, each with the dialogue that it would have among the problem's own.
    pub fn as_further_cases(&self, mut cases: Vec<Case>) -> Result<Vec<Case>> {
        let is_dialogue = |case: &Case| case.is_plain() && case.sets_prompts_apart();
        if !cases.iter().any(is_dialogue) {
            return Ok(cases);
        }
        // This is worked out once, from whichever cases first need it.
        with_free_prompts(&self.setup, self.prepare()?)?;
        let all = self
            .smallest_dialogues()?
            .chain(cases.iter().filter(|it| is_dialogue(it)).cloned());
        let learnt = learn(&self.setup, all.collect())?.cases;
        for case in &mut cases {
            if let Some(learnt) = learnt.iter().find(|it| it.name == case.name) {
                case.dialogue.clone_from(&learnt.dialogue);
            }
        }
        Ok(cases)
    }

    /// A few of the problem's own cases, beside which prompts can be told from results.
    fn smallest_dialogues(&self) -> Result<impl Iterator<Item = Case>> {
        let cases = self.prepare()?.iter();
        let mut cases = Vec::from_iter(cases.filter(|it| it.is_plain() && it.sets_prompts_apart()));
        cases.sort_by_key(|it| it.size());
        Ok(cases.into_iter().take(6).cloned())
    }

    /// The names of those of the further cases that a program fails, in whatever way staff might
    /// decide its wordings.
    pub fn failed_among(&self, spec: BuildSpec, cases: Vec<Case>) -> Result<Vec<String>> {
        let (setup, spec) = (&self.setup, spec.with_fallbacks(&self.setup.runner)?);
        let Some(built) = spec.built(&setup.runner, BuildKind::Plain)? else {
            return Ok(Vec::new());
        };
        let all = Vec::from_iter(self.smallest_dialogues()?.chain(cases));
        let results = run_cases(setup, built, Some(&spec.program), &all)?.into_iter();
        let failed = results.filter(|it| !it.passed() && it.check.wordings.is_empty());
        Ok(failed.map(|it| it.case.name.clone()).collect())
    }

    /// What a kit needs to know of the model's runs. `cases` have their dialogues.
    pub fn recording<'c>(
        &self,
        cases: impl IntoIterator<Item = &'c Case>,
        vocabulary: &Vocabulary,
    ) -> Result<Recording> {
        recording_of(&self.setup, vocabulary, cases)
    }

    /// New cases with their dialogues, and what they show of the model's words.
    pub fn with_dialogues(&self, cases: Vec<Case>) -> Result<(Vec<Case>, Vocabulary)> {
        learn(&self.setup, cases).map(|it| (it.cases, it.vocabulary))
    }

    /// A case on which the model gives another answer when the random numbers and the clock are
    /// others.
    pub fn unrepeatable<'c>(&self, cases: &'c [Case]) -> Result<Option<&'c Case>> {
        let setup = &self.setup;
        let Some(model) = setup.model()? else {
            return Ok(None);
        };
        // A dialogue and a test judge for themselves.
        for case in cases
            .iter()
            .filter(|it| it.is_plain() || it.call().is_some())
        {
            let salted = Input {
                salt: 1,
                ..Input::of(case)
            };
            let run = execute_with(&setup.runner, model, case, &salted, setup.problem.limits)?;
            let is_right =
                |run: &Run| judge_run(setup, model, None, case, run).map(|result| result.passed());
            if !is_right(&run)? {
                let again = execute(&setup.runner, model, case, setup.problem.limits)?;
                let both_ended = [&run, &again]
                    .iter()
                    .all(|run| matches!(run.end, End::Exited(_)));
                if is_right(&again)? || (both_ended && again.stdout != run.stdout) {
                    return Ok(Some(case));
                }
            }
        }
        Ok(None)
    }

    /// The seconds that its slowest stored case took, or `None` if it does not pass them all.
    pub fn time(&self, program: &Program) -> Result<Option<f64>> {
        let setup = &self.setup;
        let spec = setup.build(program)?;
        let Some(built) = spec.built(&setup.runner, BuildKind::Plain)? else {
            return Ok(None);
        };
        let mut slowest = 0.0_f64;
        for case in &setup.problem.cases {
            let run = execute(&setup.runner, built, case, setup.problem.limits)?;
            slowest = slowest.max(run.seconds);
            if !judge_run(setup, built, Some(program), case, &run)?.passed() {
                return Ok(None);
            }
        }
        Ok(Some(slowest))
    }
}
