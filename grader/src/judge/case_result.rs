//! Runs a built program on all of a problem's cases, and turns what happened into checks.

use anyhow::Result;
use rustix::process::Signal;

use super::dialogues::learn_dialogues;
use super::sentences;
use super::setup::Setup;
use crate::builtin::checker_of;
use crate::compare::{
    Checked, Comparison, Difference, Leniency, Output, Review, leniency_needed,
    without_last_request,
};
use crate::language::{Program, crash_location};
use crate::model::{Case, Check, Evidence, Kind, Problem, Verdict};
use crate::run::{Built, Failure, Manner, Run, execute_so};
use crate::sandbox::{End, Limit};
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
    wanted_more: bool,
    timed_out: bool,
    /// Whether it printed anything before its first read.
    prompted: bool,
    printed: Option<blake3::Hash>,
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
            Comparison::Different(Difference {
                message, evidence, ..
            }) => {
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
    let mut results = Vec::new();
    for case in cases {
        let typed = run_case(setup, built, program, case, None, Manner::default())?;
        // A last "Press Enter" gets its Enter. That counts only if the answer is then right.
        let ending = if case.stdin.is_empty() || case.stdin.ends_with(b"\n") {
            "\n"
        } else {
            "\n\n"
        };
        let with_enter = || Case {
            stdin: [&case.stdin, ending.as_bytes()].concat().into(),
            ..case.clone()
        };
        let retried = typed.wanted_more.then(|| {
            run_case(
                setup,
                built,
                program,
                case,
                Some(with_enter()),
                Manner::default(),
            )
        });
        results.push(
            retried
                .transpose()?
                .filter(CaseResult::passed)
                .unwrap_or(typed),
        );
    }
    // A program may also need its input as a file, to read it twice or to ask how much is left. The
    // smallest case that failed tells, whatever the order of the cases.
    let mut failed: Vec<&mut CaseResult> = results
        .iter_mut()
        .filter(|it| !it.passed() && !it.timed_out && it.case.keystrokes().is_some())
        .collect();
    failed.sort_by_key(|it| {
        (
            it.case.size(),
            it.case.stdin.clone(),
            it.case.expected.clone(),
        )
    });
    for (index, typed) in failed.into_iter().enumerate() {
        let from_file = run_case(
            setup,
            built,
            program,
            typed.case,
            None,
            Manner {
                from_file: true,
                salt: 0,
            },
        )?;
        if from_file.passed() {
            *typed = from_file;
        } else if index == 0 && from_file.printed == typed.printed {
            break;
        }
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
            if let Some(mut output) = other.output.clone() {
                other.record(setup.review(other.case, &mut output, version)?);
            }
        }
        if earned(&others) > earned(&results) {
            results = others;
        }
    }
    try_free_prompts(setup, built, cases, &mut results)?;
    Ok(results)
}

/// A prompt between two values of one line is seen only where prompts are free. So to tell whether
/// only prompts differ on such a case, it is run again as if they were. No verdict changes.
fn try_free_prompts(
    setup: &Setup,
    built: &Built,
    cases: &[Case],
    results: &mut [CaseResult],
) -> Result<()> {
    let freed = |case: &Case| Case {
        free_prompts: true,
        ..case.clone()
    };
    let is_typed_otherwise = cases
        .iter()
        .any(|case| freed(case).keystrokes() != case.keystrokes());
    for result in results
        .iter_mut()
        .filter(|it| !it.passed() && it.leniency.is_none())
    {
        let case = result.case;
        let has_prompts =
            result.prompted || case.dialogue.iter().any(|turn| !turn.prompt.is_empty());
        let is_known = !case.dialogue.is_empty() && setup.problem.model.is_some();
        if has_prompts && is_known && result.ended_by_itself && is_typed_otherwise {
            let all = setup
                .freed_cases
                .get(|| learn_dialogues(setup, cases.iter().map(freed).collect()))?;
            if let Some(free) = all.iter().find(|it| it.name == case.name) {
                let again = run_case(setup, built, None, free, None, Manner::default())?;
                result.leniency = again
                    .leniency
                    .or(again.passed().then_some(Leniency::FreePrompts));
            }
        }
        // One case that is wrong in itself settles it.
        if result.leniency.is_none() {
            break;
        }
    }
    Ok(())
}

/// Every run has the whole of its limit, unless the sandbox knows the program to be stuck.
fn run_case<'c>(
    setup: &Setup,
    built: &Built,
    program: Option<&Program>,
    case: &'c Case,
    changed: Option<Case>,
    manner: Manner,
) -> Result<CaseResult<'c>> {
    let once = || {
        execute_so(
            &setup.runner,
            built,
            changed.as_ref().unwrap_or(case),
            setup.problem.limits,
            manner,
        )
    };
    let mut run = once()?;
    // That is how the system kills when the whole machine is short of memory.
    if run.end == End::Signalled(Signal::KILL.as_raw()) {
        run = once()?;
    }
    let mut result = judge_run(setup, built, program, case, &run)?;
    // What follows the added Enter would be an answer to it, and not to the case.
    let parts = case.keystrokes().map_or(0, |ends| ends.len());
    let after_enter = run
        .reads
        .get(parts)
        .and_then(|&at| run.stdout.get(at..))
        .filter(|_| changed.is_some());
    if after_enter.is_some_and(|rest| rest.iter().any(u8::is_ascii_digit)) {
        result.check.verdict = Verdict::WrongOutput;
    }
    let has_read_all = run.reads.len() > parts || run.notes.end_of_input || case.stdin.is_empty();
    result.timed_out = matches!(run.end, End::Stopped(Limit::Computing | Limit::Sleeping));
    result.wanted_more = has_read_all
        && result.check.cause.is_some()
        && (!result.timed_out || without_last_request(&as_text(&run.stdout)).is_some());
    result.prompted = run.reads.first().is_some_and(|&printed| printed > 0);
    result.printed = Some(blake3::hash(&run.stdout));
    result.input = (changed, manner);
    Ok(result)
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
