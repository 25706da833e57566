//! Runs a built program on all of a problem's cases, and turns what happened into checks.

use anyhow::Result;
use rustix::process::Signal;

use super::sentences;
use super::setup::Setup;
use super::timeout_budget::TimeoutBudget;
use crate::builtin::checker_of;
use crate::compare::{Checked, Comparison, Difference, Output, Review};
use crate::language::{Program, crash_location};
use crate::model::{Case, Check, Evidence, Kind, Limits, Problem, Verdict};
use crate::run::{Built, Failure, Run, execute};
use crate::sandbox::{End, Limit};
use crate::text::{as_text, excerpt};

/// One case, as it went.
#[derive(Clone)]
pub struct CaseResult<'a> {
    pub case: &'a Case,
    pub check: Check,
    /// How right values were worded otherwise.
    pub wording: Option<Difference>,
    pub extra_credit: bool,
    /// Of a program that ended in good order, where it may be needed again.
    pub output: Option<Output>,
    /// Whether a sanitizer could get as far: the program was not stopped, and had the memory it
    /// wanted.
    pub ended_by_itself: bool,
    pub left_processes: bool,
}

impl<'a> CaseResult<'a> {
    pub fn skipped(case: &'a Case, why: &str) -> Self {
        let check = Check {
            hidden: case.hidden,
            ..Check::new(&case.name, Kind::Case, Verdict::Skipped, why)
        };
        Self {
            case,
            check,
            wording: None,
            extra_credit: false,
            output: None,
            ended_by_itself: false,
            left_processes: false,
        }
    }

    pub fn passed(&self) -> bool {
        self.check.verdict == Verdict::Passed
    }

    pub fn checked(&self) -> Option<Checked<'_>> {
        self.output.as_ref().map(|output| Checked {
            output,
            right: self.passed(),
        })
    }

    fn record(&mut self, review: Review) {
        let check = &mut self.check;
        (check.verdict, check.message, check.evidence) =
            (Verdict::Passed, String::new(), Vec::new());
        (check.staff_message, self.wording) = (review.staff_message, None);
        match review.comparison {
            Comparison::Same => {}
            Comparison::ExtraCredit => self.extra_credit = true,
            Comparison::Wording(difference) => self.wording = Some(difference),
            Comparison::Different(Difference { message, evidence }) => {
                (check.verdict, check.message, check.evidence) =
                    (Verdict::WrongOutput, message, evidence);
            }
        }
    }
}

/// The cases, under the version of the problem that suits the program best.
pub fn run_cases<'c>(
    setup: &Setup,
    built: &Built,
    program: Option<&Program>,
    cases: &'c [Case],
) -> Result<Vec<CaseResult<'c>>> {
    let problem = setup.problem;
    let mut budget = TimeoutBudget::new(problem.limits.seconds);
    let mut results = Vec::new();
    for case in cases {
        let Some(seconds) = budget.next() else {
            results.push(CaseResult::skipped(
                case,
                "Not run, because the program did not finish any of the cases before it.",
            ));
            continue;
        };
        let limits = Limits {
            seconds,
            ..problem.limits
        };
        let mut run = execute(&setup.runner, built, case, limits)?;
        // That is how the system kills when the whole machine is short of memory.
        if run.end == End::Signalled(Signal::KILL.as_raw()) {
            run = execute(&setup.runner, built, case, limits)?;
        }
        match run.end {
            End::Stopped(Limit::Computing | Limit::Sleeping) => budget.hung(),
            End::Stopped(_) if run.seconds > seconds / 20.0 => budget.hung(),
            End::Stopped(_) => {}
            _ => budget.finished(run.seconds),
        }
        results.push(judge_run(setup, built, program, case, &run)?);
    }
    let earned = |results: &[CaseResult]| {
        results
            .iter()
            .filter(|it| it.passed())
            .map(|it| it.case.weight)
            .sum::<f64>()
    };
    for version in 1..=checker_of(&problem.checker).traits().other_versions {
        if results.iter().all(CaseResult::passed) {
            break;
        }
        let mut others = results.clone();
        for other in &mut others {
            if let Some(output) = &other.output {
                other.record(setup.review(other.case, output, version)?);
            }
        }
        if earned(&others) > earned(&results) {
            results = others;
        }
    }
    Ok(results)
}

pub fn judge_run<'c>(
    setup: &Setup,
    built: &Built,
    program: Option<&Program>,
    case: &'c Case,
    run: &Run,
) -> Result<CaseResult<'c>> {
    let mut result = CaseResult::skipped(case, "");
    result.left_processes = run.left_processes;
    result.ended_by_itself = !matches!(run.end, End::Stopped(_)) && !run.notes.out_of_memory;
    let quoted = |title: &str, text: &str| {
        (!text.trim().is_empty()).then(|| Evidence::Text {
            title: title.to_owned(),
            text: excerpt(text, 12),
        })
    };
    if let Some(failure) = Failure::of(run, case, built.language) {
        let check = &mut result.check;
        check.verdict = verdict_of(&failure);
        check.cause = Some(failure.id().to_owned());
        check.message = sentences::run_failure(&failure, run);
        check.location = program.and_then(|program| crash_location(&run.stderr, program));
        check
            .evidence
            .extend(quoted("What it had printed", &as_text(&run.stdout)));
        if run.stdout.is_empty() && built.language.can_sanitize() && !cfg!(target_os = "linux") {
            check.message += " Output that was still in its buffer is lost.";
        }
    } else {
        let output = checker_of(&case.checker).output_of(case, run);
        result.record(setup.review(case, &output, 0)?);
        match (run.end, case.status) {
            (End::Exited(status), Some(wanted))
                if status != wanted && (wanted == 0 || result.passed()) =>
            {
                result.check.verdict = if wanted == 0 {
                    Verdict::Crashed
                } else {
                    Verdict::WrongOutput
                };
                result.check.message = format!(
                    "The program exited with status {status}, and should exit with {wanted}."
                );
                result.wording = None;
            }
            _ if is_needed_again(setup.problem, case, &output) => result.output = Some(output),
            _ => {}
        }
        if !result.passed() {
            result.check.message = sentences::with_causes(&result.check.message, run);
        }
    }
    if !result.passed() {
        result
            .check
            .evidence
            .extend(quoted("What it printed on stderr", &run.stderr));
    }
    Ok(result)
}

fn verdict_of(failure: &Failure) -> Verdict {
    match failure {
        Failure::Endless | Failure::Asleep => Verdict::TimedOut,
        Failure::TooMuchOutput | Failure::TooMuchStderr | Failure::TooMuchInFiles => {
            Verdict::TooMuchOutput
        }
        _ => Verdict::Crashed,
    }
}

/// Outputs are kept for other versions and for hints, though for hints not when they are huge.
fn is_needed_again(problem: &Problem, case: &Case, output: &Output) -> bool {
    let size = output.stdout.len()
        + output
            .files
            .iter()
            .map(|file| file.bytes.len())
            .sum::<usize>();
    checker_of(&case.checker).traits().other_versions > 0
        || (!problem.mistakes.is_empty() && size < 2 * case.expected.len() + (1 << 20))
}
