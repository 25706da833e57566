//! Finds out whether a program asked for input that its case does not give.
//!
//! In C, such a read fails without a word, and shows only later: as a null pointer, or as a
//! variable that was never set. But a program may also be right to read until its input ends. So
//! the case is run again with more input. If that changes what the program does, and still more
//! changes nothing, then it wanted more than it got.

use anyhow::Result;

use super::case_result::CaseResult;
use super::sentences::READ_PAST_END;
use super::setup::Setup;
use crate::compare::call_in_words;
use crate::language::sanitizer::SanitizerReport;
use crate::model::{Case, Limits, Verdict};
use crate::run::{Built, Failure, Input, Run, execute_with};
use crate::sandbox::End;

/// How many lines are added to the input.
const MORE_LINES: usize = 20;
/// The failed cases are tried from the smallest up, until so many have failed for other reasons.
const MOST_MISSES: usize = 3;

type Behaviour = (End, blake3::Hash);

fn behaviour(run: &Run) -> Behaviour {
    (run.end, run.digest())
}

#[derive(PartialEq)]
enum Shortage {
    /// With more input, the program ends in good order.
    Proven,
    /// It waits for input where the case has none at all, but goes wrong with some too.
    Seen,
}

/// Says so in each failed case that lacks input.
pub fn explain_failures(setup: &Setup, built: &Built, results: &mut [CaseResult]) -> Result<()> {
    let read_past_end = Failure::ReadPastEnd.id();
    let may_lack_input = |it: &&mut CaseResult| {
        // No wait is seen in a call, whose input is a file. Only C and C++ need the test, since a
        // read that fails in the others raises an error.
        let is_silent_call = it.case.call().is_some() && built.language.can_sanitize();
        let is_explained =
            it.leniency.is_some() || it.check.cause.as_deref() == Some(read_past_end);
        let may_have_asked = it.run.wanted_more || (is_silent_call && it.run.ended_by_itself);
        !it.passed() && may_have_asked && !is_explained
    };
    let mut failed = Vec::from_iter(results.iter_mut().filter(may_lack_input));
    failed.sort_by_key(|it| (it.case.size(), &it.case.stdin, &it.case.arguments));
    let mut misses = 0;
    for result in failed {
        let Some(before) = result.run.end.zip(result.run.digest) else {
            continue;
        };
        let crashed = result.check.verdict == Verdict::Crashed;
        let probe = Probe {
            setup,
            case: result.case,
            limits: setup.problem.limits,
        };
        let Some(shortage) = probe.shortage(built, before, crashed)? else {
            misses += 1;
            if misses == MOST_MISSES {
                break;
            }
            continue;
        };
        result.lacks_input = true;
        let check = &mut result.check;
        if shortage == Shortage::Proven && check.verdict != Verdict::WrongOutput {
            // The advice for the crash or the loop that followed would mislead.
            let call = result.case.call().map(call_in_words);
            let lead_in = call.map_or(String::new(), |it| format!("{it} did not return. "));
            check.message = lead_in + READ_PAST_END;
            check.cause = Some(read_past_end.to_owned());
        } else {
            check.message = format!("{} {READ_PAST_END}", check.message);
            check.cause.get_or_insert(read_past_end.to_owned());
        }
    }
    Ok(())
}

/// Whether this run of a build that checks memory went as it did for want of input.
pub fn explains(setup: &Setup, built: &Built, case: &Case, run: &Run) -> Result<bool> {
    if !case.is_plain() && case.call().is_none() {
        return Ok(false);
    }
    let limits = run.limits;
    let shortage = Probe {
        setup,
        case,
        limits,
    }
    .shortage(built, behaviour(run), false)?;
    Ok(shortage == Some(Shortage::Proven))
}

struct Probe<'a> {
    setup: &'a Setup<'a>,
    case: &'a Case,
    limits: Limits,
}

impl Probe<'_> {
    /// `before` is what the program did on the case's own input.
    fn shortage(
        &self,
        built: &Built,
        before: Behaviour,
        crashed: bool,
    ) -> Result<Option<Shortage>> {
        let mut found = None;
        for line in self.further_lines() {
            let more = self.run(built, &line, MORE_LINES)?;
            let is_changed = behaviour(&more) != before;
            let is_orderly = Failure::of(&more, self.case, built.language).is_none()
                && SanitizerReport::parse(&more.stderr).is_none();
            if is_changed && is_orderly {
                let still_more = self.run(built, &line, 2 * MORE_LINES)?;
                if behaviour(&still_more) == behaviour(&more) {
                    found = Some((Shortage::Proven, line));
                    break;
                }
            }
            let has_waited = self.case.stdin.is_empty() && !more.reads.is_empty();
            if has_waited && (is_changed || crashed) {
                found = Some((Shortage::Seen, line));
            }
        }
        let Some((shortage, line)) = found else {
            return Ok(None);
        };
        let Some(model) = self.setup.model()? else {
            return Ok(Some(shortage).filter(|it| *it == Shortage::Proven));
        };
        // If the model would use more input too, the task is to read until the input ends.
        let [own, more] = [0, MORE_LINES].map(|lines| self.run(model, &line, lines));
        Ok((behaviour(&own?) == behaviour(&more?)).then_some(shortage))
    }

    /// What the program may be asking for: a line like the last one, or a number.
    fn further_lines(&self) -> Vec<Vec<u8>> {
        let given = self.case.call().map(|call| call.input.as_bytes());
        let given = given.unwrap_or(&self.case.stdin).trim_ascii_end();
        let last = given.rsplit(|&byte| byte == b'\n').next();
        let last = last.filter(|it| (1..200).contains(&it.len()) && *it != b"1");
        let lines = last.into_iter().chain([&b"1"[..]]);
        lines.map(|line| [line, b"\n"].concat()).collect()
    }

    /// With so many copies of a line after the case's input.
    fn run(&self, built: &Built, line: &[u8], copies: usize) -> Result<Run> {
        let mut stdin = self.case.stdin.to_vec();
        if copies > 0 && stdin.last().is_some_and(|&last| last != b'\n') {
            stdin.push(b'\n');
        }
        stdin.extend(line.repeat(copies));
        let input = Input {
            keystrokes: self.case.keystrokes_for(&stdin),
            stdin: stdin.into(),
            may_fork: true,
            ..Input::of(self.case)
        };
        execute_with(&self.setup.runner, built, self.case, &input, self.limits)
    }
}
