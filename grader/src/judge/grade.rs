//! The way through a problem: build, cases, rules, memory, hints.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::case_result::CaseResult;
use super::cases::run_cases;
use super::graded::GradedProgram;
use super::memory::MemoryCheck;
use super::problem_judge::ProblemJudge;
use super::remarks::{
    explain_build, flag_missing_library, flag_refusal_to_start, observe, tell_of_leniency,
};
use super::reproduce::ByHand;
use super::score::{Deduction, add_checks, keep_smallest_evidence};
use super::source_rules::check_rules;
use super::{failed_cells, hints, leaks, memory, missing_input, screen, sentences, warnings};
use crate::language::Program;
use crate::model::{Case, Check, Evidence, Finding, Kind, Note, ProblemResult, Verdict};
use crate::run::{Build, BuildFailure, BuildKind, BuildSpec, Built, adopt, prove};

impl ProblemJudge<'_> {
    /// Each wording has its default. See [`ProblemResult::decide_wordings`].
    pub fn grade(&self, program: &Program) -> Result<GradedProgram<'_>> {
        self.grade_with(program, self.setup.options.sanitize)
    }

    /// For the instructor's programs, which need not come with tests of their own.
    pub fn grade_with(&self, program: &Program, sanitize: bool) -> Result<GradedProgram<'_>> {
        let has_tests = program
            .files
            .iter()
            .any(|it| self.setup.problem.is_student_test(&it.name));
        self.grade_as_saved(program, sanitize, has_tests)
    }

    /// A source that is not UTF-8 is graded as it was saved. If that loses points, so is its
    /// conversion to UTF-8, and the better result counts.
    pub(super) fn grade_as_saved(
        &self,
        program: &Program,
        sanitize: bool,
        needs_tests: bool,
    ) -> Result<GradedProgram<'_>> {
        let as_saved = self.grade_once(program, sanitize, needs_tests)?;
        if program.surroundings.originals.is_empty() || as_saved.result.has_full_marks() {
            return Ok(as_saved);
        }
        let mut converted = program.clone();
        converted.surroundings.originals.clear();
        let converted = self.grade_once(&converted, sanitize, needs_tests)?;
        let merit = |GradedProgram { result, .. }: &GradedProgram| {
            (result.score, result.checks[0].verdict == Verdict::Passed)
        };
        let is_better = merit(&as_saved) > merit(&converted);
        Ok(if is_better { as_saved } else { converted })
    }

    fn grade_once(
        &self,
        program: &Program,
        sanitize: bool,
        needs_tests: bool,
    ) -> Result<GradedProgram<'_>> {
        let (setup, problem, runner) = (&self.setup, self.setup.problem, &self.setup.runner);
        let is_screened = sanitize && self.memory_penalty(program).is_some();
        let mut result = ProblemResult::new(&problem.name, problem.points);
        let mut tests = match needs_tests {
            true => self
                .student_tests
                .grade(setup, self.prepare()?, program, &mut result)?,
            false => Vec::new(),
        };
        let (test_files, own): (Vec<_>, Vec<_>) = program
            .files
            .iter()
            .cloned()
            .partition(|it| problem.is_student_test(&it.name));
        if own.is_empty() {
            return self.grade_tests_alone(program, result, tests);
        }
        let (spec, screened) = self.build_and_screen(program, is_screened)?;
        result.sources = [&spec.program.files[..], &test_files].concat();
        let kind = match screened {
            Some(_) => BuildKind::ScreenWithWarnings,
            None => BuildKind::Plain,
        };
        let build = spec.build(runner, kind)?.context("there is no build")?;
        let version = &runner.toolchain(spec.program.language)?.version;
        explain_build(build, &spec.as_compiled(), version, &mut result);
        let more_flags = spec.fallback.map_or(&[][..], |it| &it.flags);
        let by_hand = ByHand::source(problem, &spec.as_compiled(), more_flags);

        let cases = match build {
            Build::Failed(failure) => {
                self.fail_build(&mut result, failure, program, &by_hand)?;
                self.skip_cases(
                    &mut result,
                    "Not run, because the program does not build.",
                    tests,
                )?;
                Vec::new()
            }
            Build::Built(built) => {
                let check = Check::new("build", Kind::Build, Verdict::Passed, "");
                result.checks.push(check);
                let note = spec.fallback.map(|it| Note::Text(it.note.clone()));
                result.notes.extend(note);
                let (mut cases, memory) = match screened {
                    Some(cases) => (cases, memory::passed()),
                    None => self.run_and_check_memory(&spec, built, is_screened)?,
                };
                let mut deductions = check_rules(setup, &spec, built, &cases, &mut result.flags)?;
                deductions.extend(warnings::check(setup, &spec)?);
                deductions.extend(self.memory_deductions(
                    &spec,
                    &cases,
                    memory,
                    &by_hand,
                    &mut result,
                )?);
                self.add_up(&mut result, &mut cases, &mut tests, deductions, &by_hand)?;
                failed_cells::report(&cases, &spec.program, &mut result);
                flag_refusal_to_start(&cases, &spec.program, &mut result);
                cases
            }
        };
        let graded = GradedProgram {
            judge: self,
            spec,
            chosen_files: own.len(),
            cases,
            result,
        };
        Ok(graded.compacted())
    }

    /// For an answer that is nothing but the student's tests.
    fn grade_tests_alone<'j>(
        &'j self,
        program: &Program,
        mut result: ProblemResult,
        tests: Vec<CaseResult<'j>>,
    ) -> Result<GradedProgram<'j>> {
        result.sources.clone_from(&program.files);
        if self.prepare()?.iter().any(|it| it.weight > 0.0) {
            let message = "The tests were handed in, but not the program that they are for.";
            result
                .checks
                .push(Check::new("file", Kind::File, Verdict::Missing, message));
        }
        self.skip_cases(&mut result, "Not run, because there is no program.", tests)?;
        Ok(GradedProgram {
            judge: self,
            spec: self.setup.spec(program)?,
            chosen_files: program.files.len(),
            cases: Vec::new(),
            result,
        })
    }

    fn memory_penalty(&self, program: &Program) -> Option<f64> {
        let penalty = self.setup.problem.memory_penalty;
        penalty.filter(|_| program.language.can_sanitize())
    }

    /// Finds the recipe that builds the program. A simple one whose screen passes every case needs
    /// no other build, and those results come with it.
    fn build_and_screen(
        &self,
        program: &Program,
        is_screened: bool,
    ) -> Result<(BuildSpec, Option<Vec<CaseResult<'_>>>)> {
        let (setup, runner) = (&self.setup, &self.setup.runner);
        let spec = setup.spec(program)?;
        let build_first = || {
            let model = setup.problem.model.as_ref();
            if model.is_none_or(|model| model.language != program.language) {
                prove(runner, program.language)?;
            }
            if is_screened && let Some(screen) = screen::build_if_simple(setup, &spec)? {
                return Ok(Some(screen));
            }
            spec.plain(runner).map(|_| None)
        };
        let (cases, screen) = runner.spare.join(|| self.prepare(), build_first);
        let cases = cases?;
        if let Some(screen) = screen?
            && let Some(results) = screen::passes_all(setup, screen, program, cases)?
        {
            return Ok((spec, Some(results)));
        }
        Ok((spec.with_fallbacks(runner)?, None))
    }

    fn run_and_check_memory(
        &self,
        spec: &BuildSpec,
        built: &Built,
        is_screened: bool,
    ) -> Result<(Vec<CaseResult<'_>>, MemoryCheck<'_>)> {
        let (setup, runner, cases) = (&self.setup, &self.setup.runner, self.prepare()?);
        // A spare core builds the screen meanwhile. The memory check reports any error in that.
        let (results, _) = runner.spare.join(
            || run_cases(setup, built, Some(&spec.program), cases),
            || is_screened.then(|| spec.built(runner, BuildKind::Screen)),
        );
        let mut results = results?;
        missing_input::explain_failures(setup, built, &mut results)?;
        let memory = memory::check_memory(setup, spec, &mut results, is_screened)?;
        Ok((results, memory))
    }

    /// A leak that costs nothing becomes a finding.
    fn memory_deductions(
        &self,
        spec: &BuildSpec,
        cases: &[CaseResult],
        (check, failed_on): MemoryCheck,
        by_hand: &ByHand,
        result: &mut ProblemResult,
    ) -> Result<Vec<Deduction>> {
        let problem = self.setup.problem;
        let Some(penalty) = self.memory_penalty(&spec.program) else {
            return Ok(Vec::new());
        };
        let is_clean = check.verdict == Verdict::Passed;
        let command = failed_on.and_then(|case| by_hand.sanitized().on(problem, case));
        let cost = failed_on.map_or(0.0, |_| penalty);
        let mut deductions = vec![(Check { command, ..check }, cost)];
        // A run that the sanitizer stops never comes to free anything.
        if is_clean {
            let leak = leaks::find(&self.setup, spec, cases)?;
            if problem.leak_penalty > 0.0 {
                let cost = leak.as_ref().map_or(0.0, |_| problem.leak_penalty);
                deductions.push((leaks::check(leak.as_ref()), cost));
            } else {
                result.findings.extend(leak.map(|it| it.finding()));
                result.findings.truncate(Finding::MOST);
            }
        }
        Ok(deductions)
    }

    fn fail_build(
        &self,
        result: &mut ProblemResult,
        failure: &BuildFailure,
        program: &Program,
        by_hand: &ByHand,
    ) -> Result<()> {
        let problem = self.setup.problem;
        let message = sentences::build_failure(failure, problem, program.language);
        result.checks.push(Check {
            cause: Some(failure.id().to_owned()),
            location: failure.location(),
            errors: failure.errors.clone(),
            command: by_hand.build(),
            evidence: vec![Evidence::Text {
                title: "What the build said".to_owned(),
                text: failure.log.clone(),
            }],
            ..Check::new("build", Kind::Build, Verdict::BuildFailed, message)
        });
        Ok(())
    }

    /// Gives the result its score where only the student's tests could be run.
    fn skip_cases<'j>(
        &'j self,
        result: &mut ProblemResult,
        why: &str,
        tests: Vec<CaseResult<'j>>,
    ) -> Result<()> {
        let skipped = self
            .prepare()?
            .iter()
            .map(|case| CaseResult::skipped(case, why));
        let mut all = Vec::from_iter(skipped.chain(tests));
        add_checks(
            result,
            self.setup.problem,
            all.iter_mut(),
            Vec::new(),
            Vec::new(),
            |_| None,
        );
        flag_missing_library(result);
        Ok(())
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
        let mut cases = run_cases(&self.setup, &built, None, self.prepare()?)?;
        let mut result = ProblemResult::new(&problem.name, problem.points);
        self.add_up(
            &mut result,
            &mut cases,
            &mut [],
            Vec::new(),
            &ByHand::binary(&binary),
        )?;
        result.decide_wordings(&problem.wordings);
        Ok(result)
    }

    /// Gives the result its score, its hints and its checks. The cases' evidence moves there.
    fn add_up<'c>(
        &self,
        result: &mut ProblemResult,
        cases: &mut [CaseResult<'c>],
        student_tests: &mut [CaseResult<'c>],
        deductions: Vec<Deduction>,
        by_hand: &ByHand,
    ) -> Result<()> {
        let problem = self.setup.problem;
        result.hints = hints::for_cases(&self.setup, &self.edited, cases)?;
        keep_smallest_evidence(cases);
        let earlier = result.flags.len();
        observe(cases, result);
        tell_of_leniency(cases, result);
        let flags = result.flags[earlier..].to_vec();
        let command = |case: &Case| by_hand.on(problem, case);
        let all = cases.iter_mut().chain(student_tests);
        add_checks(result, problem, all, deductions, flags, command);
        flag_missing_library(result);
        Ok(())
    }
}
