//! What is kept of the run that gave a case its verdict.

use rustix::process::Signal;

use crate::compare::{own_output, without_last_request};
use crate::model::{Case, Reply};
use crate::run::{Input, Run};
use crate::sandbox::{End, Limit};
use crate::text::as_text;

/// A program can print up to its limit on every case, so only this much more than is right is kept.
const MOST_EXCESS_BYTES: usize = 256 << 10;

#[derive(Clone, Default)]
pub struct RunRecord {
    /// It may differ from the case's own, as by one more Enter.
    pub input: Input,
    /// Of what it printed and wrote. `None` for a case that was not run.
    pub digest: Option<blake3::Hash>,
    pub end: Option<End>,
    pub seconds: f64,
    pub was_forked: bool,
    /// That is how the system ends a process when the whole machine is short of memory.
    pub was_killed: bool,
    pub timed_out: bool,
    /// Whether a sanitizer could get as far: the program was not stopped, and had the memory it
    /// wanted.
    pub ended_by_itself: bool,
    pub left_processes: bool,
    /// Whether it printed anything before its first read.
    pub prompted: bool,
    /// Whether it may have been waiting for more input than there was.
    pub wanted_more: bool,
    /// Whether its last words ask for an Enter.
    pub pauses: bool,
    /// Whether it printed a digit after it had asked for more input than the case has.
    pub printed_number_late: bool,
    /// For a call: whether that was reached, and whether the script has top-level code.
    pub has_begun: bool,
    pub has_top_level: bool,
    /// See [`Run::failed_cells`].
    pub failed_cells: Vec<(usize, String)>,
    /// Kept for a wrong output, unless it is far longer than the right one.
    pub wrong_output: Option<WrongOutput>,
    /// Kept for a crash, unless it is very long.
    pub stderr: String,
}

#[derive(Clone)]
pub struct WrongOutput {
    pub printed: Vec<u8>,
    /// What the checker was given of that, which may be without the prompts.
    pub judged: Vec<u8>,
}

impl RunRecord {
    pub fn of(case: &Case, run: &Run) -> Self {
        let parts = case.keystrokes().map_or(0, |ends| ends.len());
        let own = &run.stdout[..own_output(case, &run.stdout).end];
        let late = run.reads.get(parts).and_then(|&at| own.get(at..));
        let has_read_all =
            run.reads.len() > parts || run.notes.end_of_input || case.stdin.is_empty();
        let timed_out = matches!(run.end, End::Stopped(Limit::Computing | Limit::Sleeping));
        let tail = &own[own.len().saturating_sub(1000)..];
        let pauses = without_last_request(&as_text(tail)).is_some();
        let reply = case
            .call()
            .map(|_| Reply::parse(&run.stdout))
            .unwrap_or_default();
        Self {
            input: run.input.clone(),
            digest: Some(run.digest()),
            end: Some(run.end),
            seconds: run.seconds,
            was_forked: run.was_forked,
            was_killed: run.end == End::Signalled(Signal::KILL.as_raw()),
            timed_out,
            ended_by_itself: !matches!(run.end, End::Stopped(_))
                && !run.notes.out_of_memory
                && run.unbuilt.is_none(),
            left_processes: run.left_processes,
            prompted: case.is_plain() && run.reads.first().is_some_and(|&printed| printed > 0),
            wanted_more: case.is_plain() && has_read_all && (!timed_out || pauses),
            pauses,
            printed_number_late: late.is_some_and(|it| it.iter().any(u8::is_ascii_digit)),
            has_begun: reply.has_begun,
            has_top_level: reply.has_top_level,
            failed_cells: run.failed_cells(),
            ..Self::default()
        }
    }

    pub fn keep_wrong_output(&mut self, printed: &[u8], judged: &[u8]) {
        let is_kept = printed.len() < 2 * self.input.expected_bytes + MOST_EXCESS_BYTES;
        self.wrong_output = is_kept.then(|| WrongOutput {
            printed: printed.to_vec(),
            judged: judged.to_vec(),
        });
    }

    pub fn keep_stderr(&mut self, stderr: &str) {
        if stderr.len() < MOST_EXCESS_BYTES {
            self.stderr = stderr.to_owned();
        }
    }
}
