//! The one record of judging a program, which is all that diagnosis has to go on.

use anyhow::Result;

use super::case_result::CaseResult;
use super::leaks::LEAK;
use super::problem_judge::ProblemJudge;
use super::run_record::WrongOutput;
use super::setup::Setup;
use crate::language::Program;
use crate::model::{Case, Check, Kind, ProblemResult, Verdict};
use crate::run::{BuildKind, BuildSpec, Built};

/// Of how many cases a wrong output, or what a crash printed, is kept.
const MOST_OUTPUTS: usize = 6;

pub struct GradedProgram<'a> {
    pub judge: &'a ProblemJudge<'a>,
    /// The files and the recipe that really built, with the builds that were made.
    pub spec: BuildSpec,
    /// How many of those files were chosen as the answer. The linker asked for the others.
    pub chosen_files: usize,
    /// Each case with its run: the public ones first, and among them the smallest. Empty if the
    /// program does not build.
    pub cases: Vec<CaseResult<'a>>,
    /// It still holds the details of hidden cases.
    pub result: ProblemResult,
}

impl<'a> GradedProgram<'a> {
    /// Puts the cases in order, and lets go of the outputs that nothing will read.
    pub(super) fn compacted(mut self) -> Self {
        let cases = &mut self.cases;
        cases.sort_by_key(|it| (it.case.hidden, it.case.size(), &it.case.name));
        let (mut wrong, mut crashed) = (0, 0);
        for it in cases {
            wrong += usize::from(it.check.verdict == Verdict::WrongOutput);
            crashed += usize::from(it.check.verdict == Verdict::Crashed);
            it.output = None;
            if wrong > MOST_OUTPUTS || it.check.verdict != Verdict::WrongOutput {
                it.run.wrong_output = None;
            }
            if crashed > MOST_OUTPUTS {
                it.run.stderr = String::new();
            }
        }
        self
    }

    pub fn setup(&self) -> &'a Setup<'a> {
        self.judge.setup()
    }

    pub fn program(&self) -> &Program {
        &self.spec.program
    }

    /// The result of a changed copy of the program, with the same tests of the student's.
    pub fn regrade(&self, mut program: Program) -> Result<ProblemResult> {
        let tests = self
            .result
            .sources
            .iter()
            .filter(|it| self.setup().problem.is_student_test(&it.name));
        program.files.extend(tests.cloned());
        Ok(self.judge.grade_as_saved(&program, true, true)?.result)
    }

    pub fn built(&self, kind: BuildKind) -> Result<Option<&Built>> {
        self.spec.built(&self.setup().runner, kind)
    }

    pub fn failed(&self) -> impl Iterator<Item = &CaseResult<'a>> {
        self.cases.iter().filter(|it| !it.passed())
    }

    pub fn passed(&self) -> impl Iterator<Item = &'a Case> {
        self.cases.iter().filter(|it| it.passed()).map(|it| it.case)
    }

    /// The memory check, if it failed on anything but a leak.
    pub fn memory_error(&self) -> Option<&Check> {
        let failed = self.result.failures().find(|it| it.kind == Kind::Memory);
        failed.filter(|it| it.cause.as_deref() != Some(LEAK))
    }

    /// The first few.
    pub fn wrong_outputs(&self) -> impl Iterator<Item = (&'a Case, &WrongOutput)> {
        let cases = self.cases.iter();
        cases.filter_map(|it| Some((it.case, it.run.wrong_output.as_ref()?)))
    }

    /// Roughly how much memory it holds.
    pub fn bytes(&self) -> usize {
        const PER_CASE: usize = 2000;
        let outputs = self.wrong_outputs();
        let outputs = outputs.map(|(_, it)| it.printed.len() + it.judged.len());
        let cases = self.cases.iter().map(|it| PER_CASE + it.run.stderr.len());
        let files = self.program().files.iter().map(|it| 2 * it.text.len());
        outputs.chain(cases).chain(files).sum()
    }
}
