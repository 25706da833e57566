//! Why a run did not end in good order, as data.

use rustix::process::Signal;

use super::built::Unbuilt;
use super::execute::Run;
use crate::language::sanitizer::SanitizerReport;
use crate::language::{Language, MISSING_LIBRARY, RuntimeError, runtime_error};
use crate::model::{Case, Limits};
use crate::sandbox::{End, Limit, MB, inherited_limits};

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Endless,
    /// It came back to a state that it had been in.
    Stuck,
    ReadsForever,
    ReadPastEnd,
    NoDisplay,
    MissingLibrary(String),
    Asleep,
    /// In a dialogue, it waited for the checker program, which waited for it.
    Deadlock,
    Unflushed,
    Unbuilt(Unbuilt),
    TooMuchOutput,
    TooMuchStderr,
    TooMuchInFiles,
    OutOfMemory,
    TooManyProcesses,
    StackOverflow,
    NullPointer,
    BadAddress,
    DivisionByZero,
    HeapDamaged,
    Aborted,
    IllegalInstruction,
    Killed(i32),
    /// With the runtime's own line.
    Uncaught(String),
}

impl From<RuntimeError> for Failure {
    fn from(error: RuntimeError) -> Self {
        match error {
            RuntimeError::OutOfMemory => Self::OutOfMemory,
            RuntimeError::StackOverflow => Self::StackOverflow,
            RuntimeError::NoDisplay => Self::NoDisplay,
            RuntimeError::EndOfInput => Self::ReadPastEnd,
            RuntimeError::MissingLibrary(name) => Self::MissingLibrary(name),
            RuntimeError::Other(line) => Self::Uncaught(line),
        }
    }
}

impl Failure {
    /// `None` if the program ended in good order, whatever its exit status. An uncaught error is
    /// a failure even if the case expects the status that it leaves.
    pub fn of(run: &Run, case: &Case, language: &Language) -> Option<Self> {
        if let Some(why) = &run.unbuilt {
            return Some(Self::Unbuilt(why.clone()));
        } else if run.was_rejected_first() {
            return None;
        }
        let uncaught = Self::uncaught(run, language).map(Self::from);
        match run.end {
            End::Stopped(limit) => Some(Self::stopped(run, case, limit)),
            End::Exited(0) => None,
            End::Exited(status) if case.status == Some(status) => {
                let is_the_runtimes = run.notes.uncaught.is_some()
                    || language.crash.status.is_none_or(|it| it == status);
                let uncaught = uncaught.filter(|_| is_the_runtimes && !run.notes.own_exit);
                uncaught.or_else(|| Self::caught_by_sanitizer(run))
            }
            // A driver ends the program itself, after it has printed the error.
            End::Exited(_) => uncaught.filter(|_| !run.notes.own_exit || !case.is_plain()),
            End::Signalled(signal) => uncaught.or_else(|| Some(Self::signalled(run, signal))),
        }
    }

    /// The noted error may be missing from stderr, and other lines may follow it there.
    fn uncaught(run: &Run, language: &Language) -> Option<RuntimeError> {
        let Some(line) = &run.notes.uncaught else {
            return runtime_error(&run.stderr, language);
        };
        let mut lines = Vec::from_iter(run.stderr.lines());
        match lines
            .iter()
            .rposition(|it| !it.starts_with(' ') && it.contains(line))
        {
            Some(at) => lines.truncate(at + 1),
            None => lines = vec![line],
        }
        let error = runtime_error(&(lines.join("\n") + "\n"), language);
        error.or_else(|| Some(RuntimeError::Other(line.clone())))
    }

    /// A problem's own flags may add a sanitizer, which exits with 1.
    fn caught_by_sanitizer(run: &Run) -> Option<Self> {
        SanitizerReport::parse(&run.stderr).map(|_| Self::BadAddress)
    }

    /// The flag of an inherited `ulimit` that is lower than the run's own limit, and could have
    /// caused this.
    pub fn inherited_limit(&self, run: &Run, language: &Language) -> Option<&'static str> {
        // A runtime that reports an overflow and exits has a stack of its own. One that crashes
        // without the companion library leaves no sign of why.
        let overflowed = matches!(run.end, End::Signalled(_))
            && (*self == Self::StackOverflow
                || (*self == Self::BadAddress && !language.can_sanitize()));
        let may_be_cause = |flag: &&str| match *flag {
            "-s" => overflowed,
            "-v" | "-d" => overflowed || *self == Self::OutOfMemory,
            "-f" => *self == Self::TooMuchInFiles,
            "-t" => matches!(self, Self::Endless | Self::Killed(_)),
            _ => false,
        };
        let Limits {
            stack_mb, seconds, ..
        } = run.limits;
        let short = inherited_limits(stack_mb * MB, run.file_size, seconds);
        short.into_iter().find(may_be_cause)
    }

    fn stopped(run: &Run, case: &Case, limit: Limit) -> Self {
        // Printing a little at a time is slow, so an endless printer may meet the time limit first.
        let flood = run
            .printed
            .iter()
            .position(|&bytes| bytes > 2 * case.expected.len() as u64 + 200_000);
        match (limit, flood) {
            (Limit::Stdout, _) | (Limit::Computing | Limit::Sleeping, Some(0)) => {
                Self::TooMuchOutput
            }
            (Limit::Stderr, _) | (Limit::Computing | Limit::Sleeping, Some(_)) => {
                Self::TooMuchStderr
            }
            (Limit::Computing, None) if !run.notes.out_of_memory => Self::Endless,
            (Limit::Computing | Limit::Memory, _) => Self::OutOfMemory,
            (Limit::Sleeping, None) => Self::Asleep,
            (Limit::Deadlock | Limit::Dismissal, _) => Self::Deadlock,
            (Limit::Unflushed, _) => Self::Unflushed,
            (Limit::Repetition, _) => Self::Stuck,
            (Limit::Input, _) => Self::ReadsForever,
            (Limit::Files, _) => Self::TooMuchInFiles,
            (Limit::Processes, _) => Self::TooManyProcesses,
        }
    }

    fn signalled(run: &Run, signal: i32) -> Self {
        const DAMAGE: [&str; 6] = [
            "stack smashing",
            "free()",
            "malloc()",
            "realloc()",
            "corrupt",
            "munmap_chunk",
        ];
        match Signal::from_named_raw(signal) {
            _ if run.notes.out_of_memory => Self::OutOfMemory,
            _ if run.notes.stack_overflow => Self::StackOverflow,
            _ if run.notes.null_pointer => Self::NullPointer,
            Some(Signal::SEGV | Signal::BUS) => Self::BadAddress,
            Some(Signal::FPE) => Self::DivisionByZero,
            Some(Signal::ABORT) if DAMAGE.iter().any(|word| run.stderr.contains(word)) => {
                Self::HeapDamaged
            }
            Some(Signal::ABORT) => Self::Aborted,
            Some(Signal::ILL | Signal::TRAP) => Self::IllegalInstruction,
            _ => Self::Killed(signal),
        }
    }

    /// Its `cause` in `result.json`.
    pub fn id(&self) -> &'static str {
        match self {
            Self::Endless => "endless",
            Self::Stuck => "stuck",
            Self::ReadsForever => "reads-forever",
            Self::ReadPastEnd => "read-past-end",
            Self::NoDisplay => "no-display",
            Self::MissingLibrary(_) => MISSING_LIBRARY,
            Self::Asleep => "asleep",
            Self::Deadlock => "waits-for-input",
            Self::Unflushed => "not-flushed",
            Self::Unbuilt(Unbuilt::Missing { .. }) => "missing-function",
            Self::Unbuilt(Unbuilt::Refused { .. }) => "case-does-not-build",
            Self::TooMuchOutput => "too-much-output",
            Self::TooMuchStderr => "too-much-stderr",
            Self::TooMuchInFiles => "too-much-in-files",
            Self::OutOfMemory => "out-of-memory",
            Self::TooManyProcesses => "too-many-processes",
            Self::StackOverflow => "stack-overflow",
            Self::NullPointer => "null-pointer",
            Self::BadAddress => "bad-address",
            Self::DivisionByZero => "division-by-zero",
            Self::HeapDamaged => "heap-damaged",
            Self::Aborted => "aborted",
            Self::IllegalInstruction => "illegal-instruction",
            Self::Killed(_) => "killed",
            Self::Uncaught(_) => "uncaught-error",
        }
    }
}
