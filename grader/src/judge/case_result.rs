//! Turns one run on a case into a check.

use anyhow::Result;

use super::sentences;
use super::setup::Setup;
use crate::builtin::checker_of;
use crate::compare::{Checked, Comparison, Difference, Leniency, Output, Review, leniency_needed};
use crate::language::{Program, crash_location};
use crate::model::{Case, Check, Evidence, Kind, Problem, Verdict};
use crate::run::{Built, Failure, Manner, Run};
use crate::sandbox::End;
use crate::text::{as_text, both_ends};

/// The cause of a case that failed by its exit status.
pub const WRONG_STATUS: &str = "wrong-status";

/// One case, as it went.
#[derive(Clone)]
pub struct CaseResult<'a> {
    pub case: &'a Case,
    pub check: Check,
    /// How right values were worded otherwise.
    pub wording: Option<Difference>,
    pub extra_credit: bool,
    /// Under which setting a failed case would pass.
    pub leniency: Option<Leniency>,
    /// The case as the program came to be run on it, if with one more Enter, and how.
    pub input: (Option<Case>, Manner),
    /// Whether it crashed or hung, having asked for more input than there was.
    pub wanted_more: bool,
    pub timed_out: bool,
    /// Whether it printed anything before its first read.
    pub prompted: bool,
    pub printed: Option<blake3::Hash>,
    pub seconds: f64,
    pub was_forked: bool,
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
            leniency: None,
            input: Default::default(),
            wanted_more: false,
            timed_out: false,
            prompted: false,
            printed: None,
            seconds: 0.0,
            was_forked: false,
            output: None,
            ended_by_itself: false,
            left_processes: false,
        }
    }

    pub fn passed(&self) -> bool {
        self.check.verdict == Verdict::Passed
    }

    pub fn as_run(&self) -> (&Case, Manner) {
        (self.input.0.as_ref().unwrap_or(self.case), self.input.1)
    }

    pub fn checked(&self) -> Option<Checked<'_>> {
        self.output.as_ref().map(|output| Checked {
            output,
            right: self.passed(),
        })
    }

    pub fn record(&mut self, review: Review) {
        let check = &mut self.check;
        (check.verdict, check.message, check.evidence) =
            (Verdict::Passed, String::new(), Vec::new());
        (check.staff_message, self.wording) = (review.staff_message, None);
        match review.comparison {
            Comparison::Same => {}
            Comparison::ExtraCredit => self.extra_credit = true,
            Comparison::Wording(difference) => self.wording = Some(difference),
            Comparison::Different(Difference {
                message, evidence, ..
            }) => {
                (check.verdict, check.message, check.evidence) =
                    (Verdict::WrongOutput, message, evidence);
            }
        }
    }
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
            text: both_ends(text, 12),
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
        let checker = checker_of(&case.checker);
        let printed = checker.output_of(case, run);
        let mut output = printed.clone();
        result.record(setup.review(case, &mut output, 0)?);
        if !result.passed() {
            result.leniency = leniency_needed(checker, case, &printed)?;
        }
        match (run.end, case.status) {
            (End::Exited(status), Some(wanted)) if status != wanted => {
                let was_right = result.passed();
                let check = &mut result.check;
                (check.verdict, check.cause) =
                    (Verdict::WrongOutput, Some(WRONG_STATUS.to_owned()));
                let message = format!(
                    "The program exited with status {status}, and should exit with {wanted}. {}",
                    check.message
                );
                check.message = message.trim_end().to_owned();
                check
                    .evidence
                    .extend(quoted("What it printed", &as_text(&run.stdout)).filter(|_| was_right));
                (result.wording, result.leniency) = (None, None);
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
        Failure::Endless | Failure::Stuck | Failure::ReadsForever | Failure::Asleep => {
            Verdict::TimedOut
        }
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
