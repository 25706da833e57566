//! Runs a built program on all of a problem's cases, with a second try where the way that the input
//! was given may be to blame.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use rustix::process::Signal;

use super::case_result::{CaseResult, judge_run};
use super::dialogues::learn_dialogues;
use super::setup::Setup;
use super::suites::run_tests;
use crate::builtin::checker_of;
use crate::compare::{Leniency, without_last_request};
use crate::language::Program;
use crate::model::{Case, Reply, Verdict};
use crate::run::{Built, RunOptions, execute_with};
use crate::sandbox::{End, Limit};
use crate::text::as_text;

/// The cases, under the version of the problem that suits the program best.
pub fn run_cases<'c>(
    setup: &Setup,
    built: &Built,
    program: Option<&Program>,
    cases: &'c [Case],
) -> Result<Vec<CaseResult<'c>>> {
    let (quickly, is_bare) = (AtomicBool::new(true), AtomicBool::new(false));
    // The suites' tests come last.
    let (singles, tests) = cases.split_at(cases.partition_point(|it| it.tests().is_none()));
    let mut results = setup.runner.spare.try_map(singles, |case| {
        if case.call().is_some() {
            return make_call(setup, built, program, case, &is_bare);
        }
        let run = |quickly| {
            run_case(
                setup,
                built,
                program,
                case,
                None,
                RunOptions {
                    quickly,
                    ..RunOptions::default()
                },
            )
        };
        let mut typed = run(quickly.load(Relaxed))?;
        // A failure counts only when the program was started the plain way, which is no faster.
        if typed.was_forked && !typed.passed() && !typed.timed_out {
            quickly.store(false, Relaxed);
            typed = run(false)?;
        }
        try_one_more_enter(setup, built, program, typed)
    })?;
    for suite in tests.chunk_by(|a, b| a.entry.harness() == b.entry.harness()) {
        // A run for a public test holds no hidden one.
        let (hidden, public): (Vec<_>, Vec<_>) = suite.iter().partition(|it| it.hidden);
        let mut all = run_tests(setup, built, program, &public)?;
        all.extend(run_tests(setup, built, program, &hidden)?);
        all.sort_by_key(|it| std::ptr::from_ref(it.case));
        results.extend(all);
    }
    try_input_as_file(setup, built, program, &mut results)?;
    let mut results = try_other_versions(setup, results)?;
    try_free_prompts(setup, built, cases, &mut results)?;
    Ok(results)
}

/// A script's top-level code may set up what its functions need, or may be in their way. So a call
/// counts if it is right with that code or without. What worked last time is tried first.
fn make_call<'c>(
    setup: &Setup,
    built: &Built,
    program: Option<&Program>,
    case: &'c Case,
    is_bare: &AtomicBool,
) -> Result<CaseResult<'c>> {
    let run = |is_bare: bool, quickly: bool| {
        let bare = case.call().filter(|_| is_bare).map(|call| Case {
            stdin: call.request(true),
            ..case.clone()
        });
        run_case(
            setup,
            built,
            program,
            case,
            bare,
            RunOptions {
                quickly,
                ..RunOptions::default()
            },
        )
    };
    let was_bare = is_bare.load(Relaxed);
    let first = run(was_bare, true)?;
    if first.passed() {
        return Ok(first);
    }
    // A failure counts only when the program was started the plain way.
    let whole = if was_bare || (first.was_forked && !first.timed_out) {
        run(false, false)?
    } else {
        first
    };
    let (has_begun, has_top_level) = (whole.reply.has_begun, whole.reply.has_top_level);
    if whole.passed() || !built.language.scripted || (has_begun && !has_top_level) {
        return Ok(whole);
    }
    let bare = run(true, false)?;
    is_bare.fetch_or(bare.passed(), Relaxed);
    Ok(if bare.passed() || !has_begun {
        bare
    } else {
        whole
    })
}

/// A last "Press Enter" gets its Enter. That counts only if the answer is then right.
fn try_one_more_enter<'c>(
    setup: &Setup,
    built: &Built,
    program: Option<&Program>,
    typed: CaseResult<'c>,
) -> Result<CaseResult<'c>> {
    let case = typed.case;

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
            RunOptions::default(),
        )
    });

    Ok(retried
        .transpose()?
        .filter(CaseResult::passed)
        .unwrap_or(typed))
}

/// A program may also need its input as a file, to read it twice or to ask how much is left. The
/// smallest case that failed tells, whatever the order of the cases.
fn try_input_as_file(
    setup: &Setup,
    built: &Built,
    program: Option<&Program>,
    results: &mut [CaseResult],
) -> Result<()> {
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
            RunOptions {
                from_file: true,
                ..RunOptions::default()
            },
        )?;
        if from_file.passed() {
            *typed = from_file;
        } else if index == 0 && from_file.printed == typed.printed {
            break;
        }
    }

    Ok(())
}

fn try_other_versions<'c>(
    setup: &Setup,
    mut results: Vec<CaseResult<'c>>,
) -> Result<Vec<CaseResult<'c>>> {
    let problem = setup.problem;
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
                let again = run_case(setup, built, None, free, None, RunOptions::default())?;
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
    options: RunOptions,
) -> Result<CaseResult<'c>> {
    let once = || {
        execute_with(
            &setup.runner,
            built,
            changed.as_ref().unwrap_or(case),
            setup.problem.limits,
            options,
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
    if case.call().is_some() {
        result.reply = Reply {
            printed: String::new(),
            ..Reply::parse(&run.stdout)
        };
    }
    result.wanted_more = case.is_plain()
        && has_read_all
        && result.check.cause.is_some()
        && (!result.timed_out || without_last_request(&as_text(&run.stdout)).is_some());
    result.prompted = run.reads.first().is_some_and(|&printed| printed > 0);
    result.printed = Some(run.digest());
    (result.seconds, result.was_forked) = (run.seconds, run.was_forked);
    result.input = (changed, options);
    Ok(result)
}
