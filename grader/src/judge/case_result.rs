//! Turns one run on a case into a check.

use anyhow::{Context, Result, bail};

use super::run_record::RunRecord;
use super::sentences;
use super::setup::Setup;
use crate::builtin::checker_of;
use crate::compare::{
    Checked, Comparison, Difference, Leniency, Output, Review, call_in_words, report_on, setup_of,
    test_reports, transcript, verdict_on, without_last_request,
};
use crate::language::{Program, crash_location, runtime_error};
use crate::model::{
    Case, Check, Evidence, Kind, Limits, Problem, Reply, TestOutcome, TestReport, Verdict,
    without_records,
};
use crate::run::{APPROVED, Built, Failure, Run, Unbuilt, execute_with, missing_at_run};
use crate::sandbox::End;
use crate::text::{as_text, both_ends, printable};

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
    /// The share of its points that a failed test gives all the same.
    pub partial_credit: f64,
    /// Under which setting a failed case would pass.
    pub leniency: Option<Leniency>,
    pub run: RunRecord,
    /// Of a program that ended in good order, where it may be needed again.
    pub output: Option<Output>,
    /// All that it printed, until its dialogues have been judged together.
    pub dialogue: Option<Output>,
    /// Until a run under the sanitizer has shown otherwise.
    pub may_leak: bool,
    /// Whether it failed after it had asked for input that the case does not give.
    pub lacks_input: bool,
    /// What the program did to the tests in this run.
    pub tampering: Vec<String>,
}

impl<'a> CaseResult<'a> {
    pub fn skipped(case: &'a Case, why: &str) -> Self {
        let check = Check {
            hidden: case.hidden,
            description: case.description.clone(),
            ..Check::new(&case.name, Kind::Case, Verdict::Skipped, why)
        };
        Self {
            case,
            check,
            wording: None,
            extra_credit: false,
            partial_credit: 0.0,
            leniency: None,
            run: RunRecord::default(),
            output: None,
            dialogue: None,
            may_leak: true,
            lacks_input: false,
            tampering: Vec::new(),
        }
    }

    pub fn passed(&self) -> bool {
        self.check.verdict == Verdict::Passed
    }

    /// Whether it is a call that was made without the script's top-level code.
    pub fn had_no_top_level(&self) -> bool {
        self.case.call().is_some() && !self.run.input.stdin.starts_with(&self.case.stdin)
    }

    /// What a program does with input that it never got says nothing about its use of memory.
    pub fn is_checked_for_memory(&self, sanitized: &Built) -> bool {
        self.run.ended_by_itself && !self.lacks_input && sanitized.sanitizes(self.case)
    }

    /// Runs another build of the program on the very input that gave this result.
    pub fn run_again(&self, setup: &Setup, built: &Built, limits: Limits) -> Result<Run> {
        execute_with(&setup.runner, built, self.case, &self.run.input, limits)
    }

    pub fn checked(&self) -> Option<Checked<'_>> {
        self.output.as_ref().map(|output| Checked {
            output,
            right: self.passed(),
        })
    }

    /// A failure that stands keeps what was said of its run.
    pub fn record_again(&mut self, review: Review, printed: &Output, judged: Output) {
        let judged_before = self.run.wrong_output.as_ref().map(|it| &it.judged);
        let is_hard = review.is_wrong() && review.rewordings.is_empty();
        if is_hard && self.check.wordings.is_empty() && judged_before == Some(&judged.stdout) {
            return;
        }
        self.record(review);
        (self.leniency, self.run.wrong_output) = (None, None);
        if !self.passed() {
            self.run.keep_wrong_output(&printed.stdout, &judged.stdout);
        }
        self.output = self.output.take().and(Some(judged));
    }

    pub fn record(&mut self, review: Review) {
        let check = &mut self.check;
        (check.verdict, check.message, check.evidence) =
            (Verdict::Passed, String::new(), Vec::new());
        (check.staff_message, self.wording) = (review.staff_message, None);
        check.wordings = review.rewordings.into_iter().map(|it| it.wording).collect();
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
    let record = RunRecord::of(case, run);
    // A test that has its result is not to blame for how a run of many went on.
    if let Some(tests) = case.tests() {
        let reports = test_reports(tests, &checker_of(&case.checker).output_of(case, run));
        if let Some(report) = report_on(tests, &reports) {
            return judge_report(setup, built, program, case, (run, record), report);
        }
    }
    let mut result = CaseResult::skipped(case, "");
    result.run = record;
    let quoted = |title: &str, text: &str| {
        (!text.trim().is_empty()).then(|| Evidence::Text {
            title: title.to_owned(),
            text: both_ends(text, 12),
        })
    };
    let printed_text = || {
        if case.is_plain() {
            as_text(&run.stdout)
        } else {
            without_records(&run.stdout)
        }
    };
    let failure = Failure::of(run, case, built.language);
    let failure = failure.filter(|it| !is_last_pause(it, run));
    let missing = match (&failure, program, case.call()) {
        (Some(Failure::Uncaught(error)), Some(program), Some(call)) => {
            missing_at_run(program, call, error)
        }
        _ => None,
    };
    let failure = missing.map(Failure::Unbuilt).or(failure);
    if let Some(failure) = failure {
        check_machine(&failure, run, built)?;
        if verdict_of(&failure) == Verdict::Crashed {
            result.run.keep_stderr(&run.stderr);
        }
        let check = &mut result.check;
        check.verdict = verdict_of(&failure);
        check.cause = Some(failure.id().to_owned());
        check.message = lead_in(case, run) + &sentences::run_failure(&failure, run);
        check.message = sentences::with_refusal(&check.message, &run.stderr, built.language);
        if matches!(failure, Failure::Unflushed | Failure::Deadlock) {
            check.message += &sentences::how_to_flush(built.language);
        }
        check.location = program.and_then(|program| crash_location(&run.stderr, program));
        check
            .evidence
            .extend(case.call().into_iter().flat_map(setup_of));
        check.evidence.extend(match &failure {
            Failure::Unbuilt(Unbuilt::Refused { log, .. }) => quoted("What the build said", log),
            _ if run.judge.is_some() => transcript(&run.exchange),
            _ => quoted("What it had printed", &printed_text()),
        });
        if run.stdout.is_empty() && built.language.can_sanitize() && !cfg!(target_os = "linux") {
            check.message += " Output that was still in its buffer is lost.";
        }
    } else {
        let checker = checker_of(&case.checker);
        let printed = checker.output_of(case, run);
        let mut output = printed.clone();
        result.record(setup.review(case, program, &mut output)?);
        if !result.passed() {
            result.leniency =
                setup.with_judge(case, program, |it| it.leniency_needed(case, &printed, None))?;
        }
        let is_small =
            printed.stdout.len() < 4 * (case.expected.len() + case.stdin.len()) + (1 << 20);
        result.dialogue = (case.sets_prompts_apart() && is_small).then_some(printed);
        match (run.end, case.status) {
            (End::Exited(status), Some(wanted))
                if status != wanted && !run.was_rejected_first() =>
            {
                let was_right = result.passed();
                let check = &mut result.check;
                (check.verdict, check.cause) =
                    (Verdict::WrongOutput, Some(WRONG_STATUS.to_owned()));
                let message = format!(
                    "{}The program exited with status {status}, and should exit with {wanted}. {}",
                    lead_in(case, run),
                    check.message
                );
                check.message = message.trim_end().to_owned();
                check
                    .evidence
                    .extend(quoted("What it printed", &printed_text()).filter(|_| was_right));
                check.wordings.clear();
                (result.wording, result.leniency, result.dialogue) = (None, None, None);
            }
            _ if is_needed_again(setup.problem, case, &output) => {
                result.output = Some(output.clone());
            }
            _ => {}
        }
        if !result.passed() {
            result.run.keep_wrong_output(&run.stdout, &output.stdout);
            let message = sentences::with_causes(&result.check.message, run);
            result.check.message = sentences::with_refusal(&message, &run.stderr, built.language);
        }
    }
    if !result.passed() {
        result.check.evidence.extend(quoted(
            "What it printed on stderr",
            &without_drivers(case, &run.stderr),
        ));
    }
    Ok(result)
}

/// Judges a test by its report. Many tests share one run, so this does not go through its output.
pub fn judge_report<'c>(
    setup: &Setup,
    built: &Built,
    program: Option<&Program>,
    case: &'c Case,
    (run, record): (&Run, RunRecord),
    report: &TestReport,
) -> Result<CaseResult<'c>> {
    let mut result = CaseResult::skipped(case, "");
    result.run = record;
    let tests = case.tests().context("this case is no test")?;
    result.record(verdict_on(tests, Some(report)).into());
    if !setup.problem.mistakes.is_empty() {
        let output = checker_of(&case.checker).output_of(case, run);
        result.output = is_needed_again(setup.problem, case, &output).then_some(output);
    }
    result.partial_credit = report.partial_credit.clamp(0.0, 1.0);
    let (has_passed, check) = (result.passed(), &mut result.check);
    if !has_passed {
        result.run.keep_wrong_output(&[], check.message.as_bytes());
        let message = sentences::with_causes(&check.message, run);
        check.message = sentences::with_refusal(&message, &report.trace, built.language);
    }
    check.location = program.and_then(|program| crash_location(&report.trace, program));
    if report.outcome == TestOutcome::Error {
        let failure = runtime_error(&report.trace, built.language).map(Failure::from);
        let failure = failure.unwrap_or(Failure::Uncaught(String::new()));
        (check.verdict, check.cause) = (Verdict::Crashed, Some(failure.id().to_owned()));
    }
    Ok(result)
}

/// Fails if a limit that the grader inherited may be to blame for a failure.
pub fn check_machine(failure: &Failure, run: &Run, built: &Built) -> Result<()> {
    match failure.inherited_limit(run, built.language) {
        Some(flag) => bail!(sentences::inherited_limit(flag)),
        None => Ok(()),
    }
}

/// Whether a program that its checker has approved only failed to get an Enter that it asked for.
fn is_last_pause(failure: &Failure, run: &Run) -> bool {
    let is_approved = run
        .judge
        .as_ref()
        .is_some_and(|it| it.end == End::Exited(APPROVED));
    is_approved
        && matches!(failure, Failure::ReadPastEnd | Failure::ReadsForever)
        && without_last_request(&as_text(&run.stdout)).is_some()
}

/// Says which call or test a failed run was.
fn lead_in(case: &Case, run: &Run) -> String {
    match (case.call(), case.tests()) {
        (Some(call), _) if run.unbuilt.is_some() => {
            format!("{} could not be tried. ", call_in_words(call))
        }
        (Some(call), _) if Reply::parse(&run.stdout).returned.is_some() => format!(
            "{} returned, but then something went wrong. ",
            call_in_words(call)
        ),
        (Some(call), _) => format!("{} did not return. ", call_in_words(call)),
        (_, Some(tests)) => format!("The test `{}` gave no result. ", printable(&tests.title)),
        _ => String::new(),
    }
}

/// Without the frames of a trace that lie in a driver or in the runtime.
fn without_drivers(case: &Case, stderr: &str) -> String {
    let is_drivers = |line: &str| {
        let marks = [
            "grader_harness",
            "GraderCalls",
            "graderCode",
            "node:internal",
        ];
        !case.is_plain()
            && line.trim_start().starts_with("at ")
            && marks.iter().any(|it| line.contains(it))
    };
    stderr
        .split_inclusive('\n')
        .filter(|line| !is_drivers(line))
        .collect()
}

fn verdict_of(failure: &Failure) -> Verdict {
    match failure {
        Failure::Unbuilt(Unbuilt::Missing { .. }) => Verdict::Missing,
        Failure::Unbuilt(_) => Verdict::BuildFailed,
        Failure::Deadlock
        | Failure::Unflushed
        | Failure::Endless
        | Failure::Stuck
        | Failure::ReadsForever
        | Failure::Asleep => Verdict::TimedOut,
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
