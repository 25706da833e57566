//! Grades a student's own tests. They must pass the model, and earn a share for each wrong program
//! that they catch.
//!
//! A test that runs beside the model can read it. So nothing that such a run prints or reports is
//! shown, but for which of the tests that the student's file names have passed.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use super::case_result::CaseResult;
use super::setup::Setup;
use super::student_suite::StudentSuite;
use super::suites::{case_of, reports_of, tests_of};
use super::wrong_programs::{WrongProgram, wrong_programs};
use crate::compare::verdict_on;
use crate::language::{Program, SourceFile, words_of};
use crate::model::{
    Case, Evidence, Harness, Limits, Note, ProblemResult, StudentTests, Suite, TestOutcome,
    TestReport, Verdict,
};
use crate::run::{BuildKind, BuildSpec, Once, Recipe, Unbuilt, execute};
use crate::sandbox::End;
use crate::text::{both_ends, count, listed, printable};

/// A run of all a student's tests may take so many times a case's limit.
const CASES_OF_TIME: f64 = 5.0;

#[derive(Default)]
pub struct StudentTestJudge {
    /// With, for each of the problem's tables, a case for each of them. A kit has none, and one case.
    prepared: Once<(Vec<WrongProgram>, Vec<Vec<Case>>)>,
    /// A search for a fix grades the same tests again.
    known: Mutex<HashMap<String, Outcome>>,
}

/// How one test file did.
#[derive(Clone, Default)]
struct Outcome {
    /// For each wrong program.
    caught: Vec<bool>,
    /// Whether any test counts.
    has_tests: bool,
    notes: Vec<String>,
    flags: Vec<String>,
}

/// One run of a test file.
struct TestRun {
    reports: Vec<TestReport>,
    is_whole: bool,
    /// Why it did not build or start.
    trouble: String,
}

impl TestRun {
    /// Of the tests with these ids, or of all.
    fn of(setup: &Setup, program: &Program, suite: &Suite, ids: Vec<String>) -> Result<Self> {
        let recipe = Recipe {
            harnesses: [Harness::Suite(Box::new(suite.clone()))].into(),
            is_library: true,
            custom: None,
            ..setup.recipe(program.language)?.clone()
        };
        let spec = BuildSpec::new(setup.problem.without_student_tests(program), recipe);
        let Some(built) = spec.built(&setup.runner, BuildKind::Plain)? else {
            let trouble = "The program does not build.".to_owned();
            return Ok(Self {
                reports: Vec::new(),
                is_whole: true,
                trouble,
            });
        };
        let mut tests = tests_of(suite, None);
        tests.ids = ids;
        let (case, usual) = (case_of(0, tests.clone()), setup.problem.limits);
        let limits = Limits {
            seconds: CASES_OF_TIME * usual.seconds,
            ..usual
        };
        let run = execute(&setup.runner, built, &case, limits)?;
        let (mut reports, mut trouble) = (Vec::<TestReport>::new(), String::new());
        for report in reports_of(&case, &tests, &run) {
            reports.retain(|it| it.id != report.id);
            match report.id.is_empty() {
                true => trouble = format!("{}\n{}", report.message, report.trace),
                false => reports.push(report),
            }
        }
        if let Some(Unbuilt::Refused { log, .. }) = &run.unbuilt {
            trouble.clone_from(log);
        }
        let is_whole = run.unbuilt.is_some()
            || (run.end == End::Exited(0) && reports.iter().all(|it| !it.ends_run));
        Ok(Self {
            reports,
            is_whole,
            trouble,
        })
    }

    fn passed(&self) -> Vec<String> {
        let passed = self
            .reports
            .iter()
            .filter(|it| it.outcome == TestOutcome::Passed);
        passed.map(|it| it.id.clone()).collect()
    }
}

impl StudentTestJudge {
    /// `cases` are the problem's others.
    pub fn prepare(
        &self,
        setup: &Setup,
        cases: &[Case],
    ) -> Result<&(Vec<WrongProgram>, Vec<Vec<Case>>)> {
        let problem = setup.problem;
        self.prepared.get(|| {
            // Tests that run beside the model can read it, so nobody gets to try that at will.
            let is_judged = problem.model.is_some()
                && !problem.kit_layout.in_kit
                && !problem.student_tests.is_empty();
            let wrong = if is_judged {
                wrong_programs(setup, cases)?
            } else {
                Vec::new()
            };
            let cases_of = |table: &StudentTests| {
                let blank = case_of(0, tests_of(&table.suite(&SourceFile::default(), &[]), None));
                let case = |name: String, description: String, weight| Case {
                    name,
                    description: Some(description),
                    weight,
                    ..blank.clone()
                };
                let (file, share) = (&table.file, table.weight / wrong.len() as f64);
                let catching = |number| {
                    case(
                        format!("{file}-{number}"),
                        format!("{file} catches wrong program {number}"),
                        share,
                    )
                };
                match is_judged {
                    true => (1..=wrong.len()).map(catching).collect(),
                    false => vec![case(
                        file.clone(),
                        format!("{file} passes your own code"),
                        0.0,
                    )],
                }
            };
            let cases = problem.student_tests.iter().map(cases_of).collect();
            Ok((wrong, cases))
        })
    }

    /// `program` holds the test files that were handed in. What else there is to say goes in `result`.
    pub fn grade(
        &self,
        setup: &Setup,
        cases: &[Case],
        program: &Program,
        result: &mut ProblemResult,
    ) -> Result<Vec<CaseResult<'_>>> {
        let ((wrong, all_cases), mut results) = (self.prepare(setup, cases)?, Vec::new());
        for (table, cases) in setup.problem.student_tests.iter().zip(all_cases) {
            let failed = |case, verdict, message: &str| {
                let mut failed = CaseResult::skipped(case, message);
                failed.check.verdict = verdict;
                failed
            };
            let Some(file) = program.files.iter().find(|it| it.name == table.file) else {
                let message = format!("{} was not handed in.", table.file);
                results.extend(
                    cases
                        .iter()
                        .map(|it| failed(it, Verdict::Missing, &message)),
                );
                continue;
            };
            let tests = StudentSuite::new(table, file, program);
            let suite = tests.for_program(setup, program)?;
            if wrong.is_empty() {
                results.push(on_own_code(setup, program, &suite, &cases[0])?);
                continue;
            }
            let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
            let cached = known().get(&tests.key).cloned();
            let outcome = cached.map_or_else(|| on_models(setup, &tests, wrong), Ok)?;
            known().insert(tests.key.clone(), outcome.clone());
            result
                .notes
                .extend(outcome.notes.into_iter().map(Note::Text));
            result.flags.extend(outcome.flags);
            for ((case, wrong), is_caught) in cases.iter().zip(wrong).zip(outcome.caught) {
                results.push(match (is_caught, outcome.has_tests) {
                    (true, _) => failed(case, Verdict::Passed, ""),
                    (false, true) => {
                        failed(case, Verdict::NotCaught, &slipped_through(wrong, program))
                    }
                    (false, false) => failed(
                        case,
                        Verdict::NotCaught,
                        "None of your tests passes the model solution, so none counts.",
                    ),
                });
            }
            if !outcome.has_tests
                && let Some(first) = results
                    .iter_mut()
                    .find(|it| std::ptr::eq(it.case, &cases[0]))
            {
                let own = on_own_code(setup, program, &suite, first.case)?.check;
                result.flags.extend((own.verdict == Verdict::Passed).then(|| {
                    format!("{} passes the student's own code, and none of it passes the model. It may need a name or a file that only the student has.", table.file)
                }));
                first.check.message += &format!(" On your own code: {}", own.message);
                first.check.evidence = own.evidence;
            }
        }
        Ok(results)
    }
}

fn on_models(setup: &Setup, tests: &StudentSuite, wrong: &[WrongProgram]) -> Result<Outcome> {
    let model = setup.problem.model.as_ref().context("there is no model")?;
    let (mut suite, mut outcome) = (tests.for_model(setup, model)?, Outcome::default());
    let run = |program, suite: &Suite, ids| {
        TestRun::of(setup, &tests.in_their_package(program), suite, ids)
    };
    let mut first = run(model, &suite, Vec::new())?;
    if first.reports.is_empty() && suite.test_files.len() > 1 {
        let further = suite.test_files.split_off(1);
        suite.files.retain(|it| !further.contains(&it.name));
        first = run(model, &suite, Vec::new())?;
        outcome.notes.push(format!(
            "The tests cannot start on the model solution, so they were tried without {}.",
            listed(further)
        ));
    } else if !first.reports.is_empty() && !first.trouble.is_empty() {
        outcome.notes.push(
            "One of the test files cannot start on the model solution, and counts for nothing."
                .to_owned(),
        );
    }
    // A test that passes only by chance, or only after one that fails, would seem to catch everything.
    let counting = match first.passed() {
        passed if passed.is_empty() => passed,
        passed => run(model, &suite, passed)?.passed(),
    };
    outcome.has_tests = !counting.is_empty();
    for wrong in wrong {
        let is_caught = outcome.has_tests && {
            let passed = run(&wrong.program, &suite, counting.clone())?.passed();
            counting.iter().any(|it| !passed.contains(it))
        };
        outcome.caught.push(is_caught);
    }
    let words = BTreeSet::from_iter(tests.sources.iter().flat_map(|it| words_of(&it.text)));
    let idle = first
        .reports
        .iter()
        .filter(|it| !counting.contains(&it.id) && it.outcome != TestOutcome::Skipped);
    // Only a name that the student wrote: a test can be given any other while it runs.
    let name = |report: &TestReport| {
        let base = report.name.split(['[', '(']).next().unwrap_or_default();
        let own = words_of(base).last().and_then(|it| words.get(it));
        own.map_or("one with a made-up name".to_owned(), |it| {
            let is_row = |other: &TestReport| {
                counting.contains(&other.id) && other.name.split(['[', '(']).next() == Some(base)
            };
            let part = if base != report.name && first.reports.iter().any(is_row) {
                "some rows of "
            } else {
                ""
            };
            format!("{part}`{}`", printable(it))
        })
    };
    let names = BTreeSet::from_iter(idle.map(name));
    if !names.is_empty() {
        outcome.notes.push(format!(
            "These tests in {} do not pass the model solution, and count for nothing: {}.",
            listed(&suite.test_files),
            listed(names)
        ));
    }
    if !first.is_whole {
        let text = format!(
            "On the model solution, {} ended early or ran out of time. The tests that it had not come to count for nothing.",
            suite.name
        );
        outcome.notes.push(text.clone());
        outcome.flags.push(text);
    }
    Ok(outcome)
}

/// A function is named only if the student knows it already.
fn slipped_through(wrong: &WrongProgram, program: &Program) -> String {
    let is_known = |name: &&String| {
        program
            .files
            .iter()
            .any(|file| words_of(&file.text).any(|it| it == *name))
    };
    let place = wrong
        .function
        .as_ref()
        .filter(is_known)
        .map_or(String::new(), |it| format!(" in `{it}`"));
    let hint = wrong.hint.as_ref().map_or(String::new(), |it| {
        format!(" Its author would be told: {it}")
    });
    format!(
        "Your tests all pass a wrong program. Its mistake{place} is {}.{hint}",
        wrong.mistake
    )
}

fn on_own_code<'c>(
    setup: &Setup,
    program: &Program,
    suite: &Suite,
    case: &'c Case,
) -> Result<CaseResult<'c>> {
    let (run, mut result) = (
        TestRun::of(setup, program, suite, Vec::new())?,
        CaseResult::skipped(case, ""),
    );
    let check = &mut result.check;
    let failed = run
        .reports
        .iter()
        .find(|it| matches!(it.outcome, TestOutcome::Failed | TestOutcome::Error));
    check.verdict = Verdict::WrongOutput;
    if let Some(Err(difference)) = failed.map(|it| verdict_on(&tests_of(suite, Some(it)), Some(it)))
    {
        (check.message, check.evidence) = (difference.message, difference.evidence);
    } else if !run.trouble.is_empty() {
        check.message = "The tests cannot start.".to_owned();
        let (title, text) = ("Why".to_owned(), both_ends(run.trouble.trim(), 20));
        check.evidence.push(Evidence::Text { title, text });
    } else if !run.is_whole {
        check.message = "The tests ended early, or ran out of time.".to_owned();
    } else if run.passed().is_empty() {
        check.message = format!("No test was found in {}.", suite.name);
    } else {
        (check.verdict, check.message) = (
            Verdict::Passed,
            format!("All of its {} pass.", count(run.passed().len(), "test")),
        );
    }
    Ok(result)
}
