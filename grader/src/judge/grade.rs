//! The way through a problem: build, cases, rules, memory, hints.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::case_result::{CaseResult, judge_run};
use super::cases::run_cases;
use super::dialogues::{learn_dialogues, recording_of};
use super::fresh::{answered, prepare_cases};
use super::hints::Edited;
use super::remarks::{findings_of, flag_missing_library, observe, tell_of_leniency};
use super::reproduce::ByHand;
use super::score::{Deduction, award, deduct, keep_smallest_evidence};
use super::setup::Setup;
use super::source_rules::check_rules;

use super::{hints, leaks, memory, screen, sentences, warnings};
use crate::language::Program;
use crate::model::{
    Case, Check, Evidence, Finding, Kind, Note, Problem, ProblemResult, Recording, Verdict,
};
use crate::run::{
    Build, BuildAttempt, BuildFailure, Built, Once, Run, RunOptions, adopt, build_screen, execute,
    execute_with, prove,
};
use crate::sandbox::End;
use crate::text::digest;

pub struct ProblemJudge<'a> {
    pub(super) setup: Setup<'a>,
    /// The stored cases and then the fresh ones, once the model has passed them all.
    cases: Once<Vec<Case>>,
    edited: Vec<Edited<'a>>,
}

impl<'a> ProblemJudge<'a> {
    pub(super) fn new(setup: Setup<'a>) -> Self {
        let problem = setup.problem;
        Self {
            edited: Edited::all(&problem.mistakes),
            cases: Once::default(),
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
            "{} {} {} {}",
            problem.fingerprint, program.language.name, options.seed, options.sanitize
        );
        let surroundings = serde_json::to_string(&program.surroundings)?;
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

    /// The case with what the model prints and writes as its expected output.
    pub fn answered(&self, case: &Case) -> Result<Case> {
        answered(&self.setup, case.clone())
    }

    /// What a kit needs to know of the model's runs. `cases` have their expected outputs.
    pub fn recording(&self, cases: Vec<Case>) -> Result<Recording> {
        Ok(recording_of(&learn_dialogues(&self.setup, cases)?))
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
            let run = execute_with(
                &setup.runner,
                model,
                case,
                setup.problem.limits,
                RunOptions {
                    salt: 1,
                    ..RunOptions::default()
                },
            )?;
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
        let Build::Built(built) = setup.build(program)?.build else {
            return Ok(None);
        };
        let mut slowest = 0.0_f64;
        for case in &setup.problem.cases {
            let run = execute(&setup.runner, &built, case, setup.problem.limits)?;
            slowest = slowest.max(run.seconds);
            if !judge_run(setup, &built, Some(program), case, &run)?.passed() {
                return Ok(None);
            }
        }
        Ok(Some(slowest))
    }

    /// The result still holds the details of hidden cases.
    pub fn grade(&self, program: &Program) -> Result<ProblemResult> {
        self.grade_with(program, self.setup.options.sanitize)
    }

    /// A source that is not UTF-8 is graded as it was saved. If that loses points, so is its
    /// conversion to UTF-8, and the better result counts.
    pub fn grade_with(&self, program: &Program, sanitize: bool) -> Result<ProblemResult> {
        let as_saved = self.grade_once(program, sanitize)?;
        if program.surroundings.originals.is_empty() || as_saved.has_full_marks() {
            return Ok(as_saved);
        }
        let mut converted = program.clone();
        converted.surroundings.originals.clear();
        let converted = self.grade_once(&converted, sanitize)?;
        let has_built = |result: &ProblemResult| result.checks[0].verdict == Verdict::Passed;
        Ok(
            if (as_saved.score, has_built(&as_saved)) > (converted.score, has_built(&converted)) {
                as_saved
            } else {
                converted
            },
        )
    }

    /// The screen of a program that may need no other build, or else the plain build.
    fn build_first(
        &self,
        program: &Program,
        is_screened: bool,
    ) -> Result<(Option<Built>, Option<BuildAttempt<'_>>)> {
        let setup = &self.setup;
        let model = setup.problem.model.as_ref();
        if model.is_none_or(|model| model.language != program.language) {
            prove(&setup.runner, program.language)?;
        }
        if is_screened && let Some(screen) = screen::build_if_simple(setup, program)? {
            return Ok((Some(screen), None));
        }
        Ok((None, Some(setup.build(program)?)))
    }

    fn grade_once(&self, program: &Program, sanitize: bool) -> Result<ProblemResult> {
        let (setup, problem) = (&self.setup, self.setup.problem);
        let mut result = ProblemResult {
            sources: program.files.clone(),
            ..ProblemResult::new(&problem.name, problem.points)
        };
        let penalty = problem
            .memory_penalty
            .filter(|_| program.language.can_sanitize());
        let is_screened = sanitize && penalty.is_some();
        let spare = &setup.runner.spare;
        let (cases, first) =
            spare.join(|| self.prepare(), || self.build_first(program, is_screened));
        let (cases, (mut screen, plain)) = (cases?, first?);
        let passed = screen
            .as_ref()
            .map(|it| screen::passes_all(setup, it, program, cases));
        let passed = passed.transpose()?.flatten();
        let BuildAttempt {
            build,
            recipe,
            fallback,
            program: whole,
        } = match screen.take_if(|_| passed.is_some()) {
            Some(only) => BuildAttempt {
                build: Build::Built(only),
                recipe: setup.recipe(program.language)?,
                fallback: None,
                program: program.clone(),
            },
            None => plain.map_or_else(|| setup.build(program), Ok)?,
        };
        let screen = screen.filter(|_| fallback.is_none() && whole.files == program.files);
        result
            .sources
            .extend(whole.files.iter().skip(program.files.len()).cloned());
        let program = &whole;
        result.findings = findings_of(&build, program);
        let by_hand = ByHand::source(
            problem,
            program,
            fallback.map_or(&[], |fallback| &fallback.flags),
        );
        let built = match build {
            Build::Built(built) => built,
            Build::Failed(failure) => {
                result.checks.push(Check {
                    command: by_hand.build(),
                    ..failed_build(failure, problem, program)
                });
                let skip = |case| {
                    CaseResult::skipped(case, "Not run, because the program does not build.")
                };
                let mut skipped: Vec<CaseResult> = cases.iter().map(skip).collect();
                award(&mut skipped, problem.points);
                result
                    .checks
                    .extend(skipped.into_iter().map(|case| case.check));
                flag_missing_library(&mut result);
                return Ok(result);
            }
        };
        result
            .checks
            .push(Check::new("build", Kind::Build, Verdict::Passed, ""));
        result
            .notes
            .extend(fallback.map(|fallback| Note::Text(fallback.note.clone())));

        let (results, memory) = match passed {
            Some(results) => (results, memory::passed()),
            None => {
                let screen = || match screen {
                    None if is_screened => build_screen(&setup.runner, program, &recipe),
                    known => Ok(known),
                };
                let (results, screen) =
                    spare.join(|| run_cases(setup, &built, Some(program), cases), screen);
                let (mut results, screen) = (results?, screen?);
                let wanted = sanitize && penalty.is_some();
                let memory = memory::check_memory(
                    setup,
                    program,
                    &recipe,
                    screen.as_ref(),
                    &mut results,
                    wanted,
                )?;
                (results, memory)
            }
        };
        let mut deductions = check_rules(setup, program, &recipe, &built, &mut result.flags)?;
        deductions.extend(warnings::check(setup, program, &recipe)?);
        if let Some(penalty) = penalty {
            let (check, case) = memory;
            let is_clean = check.verdict == Verdict::Passed;
            let command = case.and_then(|case| by_hand.sanitized().on(problem, case));
            deductions.push((
                Check { command, ..check },
                if case.is_some() { penalty } else { 0.0 },
            ));
            // A run that the sanitizer stops never comes to free anything.
            if is_clean {
                let leak = leaks::find(setup, program, &recipe, &results)?;
                if problem.leak_penalty > 0.0 {
                    let cost = if leak.is_some() {
                        problem.leak_penalty
                    } else {
                        0.0
                    };
                    deductions.push((leaks::check(leak.as_ref()), cost));
                } else {
                    result.findings.extend(leak.map(|it| it.finding()));
                    result.findings.truncate(Finding::MOST);
                }
            }
        }
        self.finish(result, results, deductions, &by_hand)
    }

    /// Grades the program in `folder` that the problem names as its `binary`, on the cases alone.
    pub fn grade_binary(&self, folder: &Path) -> Result<ProblemResult> {
        let problem = self.setup.problem;
        let needs_key = || {
            format!(
                "{}: --bin-dir needs a `binary` key in this problem",
                problem.place
            )
        };
        let binary = folder.join(problem.binary.as_ref().with_context(needs_key)?);
        let is_plain = problem.cases.iter().all(Case::is_plain) && problem.harnesses.is_empty();
        ensure!(
            is_plain,
            "{}: --bin-dir cannot check calls, suites or dialogues",
            problem.place
        );
        let built = adopt(&self.setup.runner, &binary)?;
        let results = run_cases(&self.setup, &built, None, self.prepare()?)?;
        self.finish(
            ProblemResult::new(&problem.name, problem.points),
            results,
            Vec::new(),
            &ByHand::binary(&binary),
        )
    }

    fn finish(
        &self,
        mut result: ProblemResult,
        mut cases: Vec<CaseResult>,
        mut deductions: Vec<Deduction>,
        by_hand: &ByHand,
    ) -> Result<ProblemResult> {
        let problem = self.setup.problem;
        result.hints = hints::for_cases(&self.setup, &self.edited, &cases)?;
        if cases.iter().all(CaseResult::passed) && cases.iter().any(|case| case.extra_credit) {
            result.extra_credit = problem.extra_credit;
        }
        let earned = award(&mut cases, problem.points) + result.extra_credit;
        keep_smallest_evidence(&mut cases);
        observe(&cases, &mut result);
        tell_of_leniency(&mut cases, &mut result);
        let reworded = cases
            .iter_mut()
            .filter_map(|it| Some((it.case, it.wording.take()?)))
            .filter(|_| problem.wording_penalty > 0.0);
        if let Some((case, difference)) = reworded.min_by_key(|(case, _)| case.hidden) {
            let message = format!(
                "The values are right, but the wording is not the handout's. {}",
                difference.message
            );
            let check = Check {
                hidden: case.hidden,
                evidence: difference.evidence,
                command: by_hand.on(problem, case),
                ..Check::new(
                    "wording",
                    Kind::Wording,
                    Verdict::WrongOutput,
                    message.trim_end(),
                )
            };
            deductions.insert(0, (check, problem.wording_penalty));
        }
        for CaseResult { case, check, .. } in cases {
            let command = check
                .verdict
                .is_failure()
                .then(|| by_hand.on(problem, case));
            result.checks.push(Check {
                command: command.flatten(),
                ..check
            });
        }
        let (score, deductions) = deduct(earned, deductions);
        result.score = Some(score);
        result.checks.extend(deductions);
        flag_missing_library(&mut result);
        Ok(result)
    }
}

fn failed_build(failure: BuildFailure, problem: &Problem, program: &Program) -> Check {
    let message = sentences::build_failure(&failure, problem, program.language);
    Check {
        cause: Some(failure.id().to_owned()),
        location: failure.location(),
        errors: failure.errors,
        evidence: vec![Evidence::Text {
            title: "What the build said".to_owned(),
            text: failure.log,
        }],
        ..Check::new("build", Kind::Build, Verdict::BuildFailed, message)
    }
}
