//! The way through a problem: build, cases, rules, memory, hints. Cases earn the points, and each
//! deduction is a share of what they earned.

use std::path::Path;

use anyhow::Result;

use super::ProblemJudge;
use super::build::{Built, Recipe};
use super::cases::{Tried, award, keep_smallest_evidence, skipped};
use super::dialects::Accepted;
use super::reproduce::ByHand;
use super::sources::Sources;
use crate::assignment::Rule;
use crate::checker::Reading;
use crate::program::Program;
use crate::result::{Check, Evidence, Kind, ProblemResult, Verdict, round_score};
use crate::rules::{self, Finding};

/// A check, and the percentage that it costs.
type Deduction = (Check, f64);

impl ProblemJudge<'_> {
    pub(super) fn grade(&self, program: &Program, sanitize: bool) -> Result<ProblemResult> {
        let (problem, cases) = (self.problem, self.cases()?);
        if problem.model.as_ref().is_none_or(|model| model.language != program.language) {
            self.workshop.prove(program.language)?;
        }
        let mut result =
            ProblemResult { sources: program.files.clone(), ..ProblemResult::new(&problem.name, problem.points) };
        let by_hand = ByHand::source(problem, program);
        let Accepted { built, recipe, note } = match self.build_in_any_dialect(program)? {
            Ok(accepted) => accepted,
            Err(failure) => {
                let log = Evidence::Text { title: "What the build said".to_owned(), text: failure.log };
                let failed = Check::new("build", Kind::Build, Verdict::BuildFailed, failure.message);
                result.checks.push(Check {
                    location: failure.location,
                    evidence: vec![log],
                    command: by_hand.build(),
                    ..failed
                });
                let mut tried: Vec<Tried> =
                    cases.iter().map(|case| skipped(case, "Not run, because the program does not build.")).collect();
                award(&mut tried, problem.points);
                result.checks.extend(tried.into_iter().map(|tried| tried.check));
                return Ok(result);
            }
        };
        result.checks.push(Check::new("build", Kind::Build, Verdict::Passed, ""));
        result.notes.extend(note.map(str::to_owned));

        let (mut tried, reading) = self.try_cases(&built, Some(program), cases)?;
        let mut deductions = self.check_rules(program, &recipe, &built, &mut result.flags)?;
        if let Some(penalty) = problem.memory_penalty.filter(|_| program.language.c_family) {
            let (check, case) = self.check_memory(program, recipe, &mut tried, sanitize)?;
            let command = case.map(|case| by_hand.sanitized().on(problem, case));
            deductions.push((Check { command, ..check }, if case.is_some() { penalty } else { 0.0 }));
        }
        self.finish(result, tried, reading, deductions, &by_hand)
    }

    pub(super) fn grade_binary(&self, binary: &Path) -> Result<ProblemResult> {
        let built = self.workshop.adopt(binary)?;
        let (tried, reading) = self.try_cases(&built, None, self.cases()?)?;
        self.finish(
            ProblemResult::new(&self.problem.name, self.problem.points),
            tried,
            reading,
            Vec::new(),
            &ByHand::binary(binary),
        )
    }

    fn finish(
        &self,
        mut result: ProblemResult,
        mut tried: Vec<Tried>,
        reading: Reading,
        mut deductions: Vec<Deduction>,
        by_hand: &ByHand,
    ) -> Result<ProblemResult> {
        let problem = self.problem;
        result.hints = self.hints(&tried)?;
        if reading == Reading::ExtraCredit && tried.iter().all(Tried::passed) {
            result.extra_credit = problem.extra_credit;
        }
        let earned = award(&mut tried, problem.points) + result.extra_credit;
        keep_smallest_evidence(&mut tried);
        observe(&tried, &mut result);

        let mut reworded = tried.iter_mut().filter_map(|tried| Some((tried.case, tried.wording.take()?)));
        if let Some((case, difference)) = reworded.by_ref().min_by_key(|(case, _)| case.hidden) {
            let message = format!("The values are right, but the wording is not the handout's. {}", difference.message);
            let check = Check::new("wording", Kind::Wording, Verdict::WrongOutput, message);
            let command = Some(by_hand.on(problem, case));
            deductions.insert(
                0,
                (
                    Check { hidden: case.hidden, evidence: difference.evidence, command, ..check },
                    problem.wording_penalty,
                ),
            );
        }
        for Tried { case, check, .. } in tried {
            let command = check.verdict.is_failure().then(|| by_hand.on(problem, case));
            result.checks.push(Check { command, ..check });
        }
        result.score = round_score(earned);
        for (check, percent) in deductions {
            let cost =
                if percent > 0.0 { round_score(earned * percent / 100.0).max(0.01).min(result.score) } else { 0.0 };
            result.score = round_score(result.score - cost);
            result.checks.push(Check { score: round_score(-cost), ..check });
        }
        Ok(result)
    }

    fn check_rules(
        &self,
        program: &Program,
        recipe: &Recipe,
        built: &Built,
        flags: &mut Vec<String>,
    ) -> Result<Vec<Deduction>> {
        let all: Vec<&Rule> = self.problem.rules.iter().flat_map(|set| &set.rules).collect();
        let preprocessed = if program.language.c_family && all.iter().any(|rule| rules::needs_preprocessing(rule)) {
            self.workshop.preprocess(program, recipe, built)?
        } else {
            Some(Vec::new())
        };
        let driven = Sources::of(program, recipe.support).is_driven();
        let mut findings = rules::check(&all, program, preprocessed.as_deref().unwrap_or_default(), driven).into_iter();
        let mut deductions = Vec::new();
        for set in &self.problem.rules {
            let mut penalty = set.penalty;
            for (rule, finding) in set.rules.iter().zip(findings.by_ref()) {
                let check = |verdict, message: &str| Check::new(&rule.name(), Kind::Rule, verdict, message);
                let unread = preprocessed.is_none() && rules::needs_preprocessing(rule);
                deductions.push(match if unread { Finding::Doubtful("The source could not be preprocessed on its own.".to_owned()) } else { finding } {
                    Finding::NotApplicable => continue,
                    Finding::Kept => (check(Verdict::Passed, ""), 0.0),
                    Finding::Broken { message, location } => (Check { location, ..check(Verdict::RuleBroken, &message) }, std::mem::take(&mut penalty)),
                    Finding::Doubtful(why) => {
                        flags.push(format!("The rule `{}` could not be decided. {why}", rule.name()));
                        (check(Verdict::Skipped, "This rule could not be decided, so it costs nothing. The instructor may look at it."), 0.0)
                    }
                });
            }
        }
        Ok(deductions)
    }
}

/// What the student or the instructor should know, beyond the verdicts.
fn observe(tried: &[Tried], result: &mut ProblemResult) {
    if tried.iter().any(|tried| tried.left_processes) {
        result.notes.push(
            "The program ended while a process that it had started was still running, and that was stopped. Use wait."
                .to_owned(),
        );
    }
    if tried.iter().any(|tried| tried.check.verdict == Verdict::Skipped) {
        result.flags.push("The program hung on each of its first cases, so the rest were not run.".to_owned());
    }
    if tried.iter().any(|tried| tried.case.fresh)
        && tried.iter().any(Tried::passed)
        && tried.iter().all(|tried| tried.passed() != tried.case.fresh)
    {
        result.flags.push("It passes every stored case and no fresh one. It may print stored answers.".to_owned());
    }
}
