//! Says, in a first-year student's words, why a program did not end as it should.

use rustix::process::Signal;

use super::run::Run;
use crate::assignment::Case;
use crate::language::Language;
use crate::result::Verdict;
use crate::sandbox::{End, Limit};
use crate::visible::{harmless, shortened};

const NO_PROCESSES: &str =
    "It tried to start another process with fork, which is not allowed here, so fork returned -1.";
const AFTER_INPUT: &str =
    "It had read all of its input and asked for more. A loop that reads must stop at the end of the input (EOF).";
const STACK: &str = "The program ran out of stack. Usually a function calls itself without ever reaching its base case; \
                     a huge local array does it too.";

/// The verdict and the message, unless the program ended in good order.
pub fn mishap(run: &Run, case: &Case, language: &Language) -> Option<(Verdict, String)> {
    let (verdict, message) = match run.end {
        End::Stopped(limit) => stopped(run, case, limit),
        End::Exited(0) => return None,
        End::Exited(_) => (
            Verdict::Crashed,
            uncaught(run, language).filter(|_| case.status.is_none_or(|status| run.end != End::Exited(status)))?,
        ),
        End::Signalled(signal) => (Verdict::Crashed, uncaught(run, language).unwrap_or_else(|| signalled(run, signal))),
    };
    Some((verdict, with_causes(message, run)))
}

/// Adds what the program ran into, which it may not have noticed.
pub fn with_causes(message: String, run: &Run) -> String {
    if run.noted("fork") && !run.limits.processes { format!("{message} {NO_PROCESSES}") } else { message }
}

fn stopped(run: &Run, case: &Case, limit: Limit) -> (Verdict, String) {
    let seconds = format!("{} s", crate::result::round_score(run.limits.seconds));
    let or_input = |usual: &'static str| if run.noted("end-of-input") { AFTER_INPUT } else { usual };
    // Printing a little at a time is slow, so an endless printer may meet the time limit first.
    let flood = run.printed.iter().position(|&bytes| bytes > 2 * case.expected.len() as u64 + 200_000);
    let limit = match (limit, flood) {
        (Limit::Computing | Limit::Sleeping, Some(stream)) => [Limit::Stdout, Limit::Stderr][stream],
        (Limit::Computing, None) if run.noted("out-of-memory") => Limit::Memory,
        (limit, _) => limit,
    };
    match limit {
        Limit::Computing => {
            let advice = or_input("Look for a loop whose condition never becomes false.");
            (Verdict::TimedOut, format!("The program was still running after {seconds}, and was stopped. {advice}"))
        }
        Limit::Sleeping => {
            let advice = "Take out any sleep or pause: nobody is there to wait for.";
            (
                Verdict::TimedOut,
                format!("The program was asleep or waiting for most of {seconds}, and was stopped. {advice}"),
            )
        }
        Limit::Stdout => {
            let advice = or_input("Look for a loop that prints and never ends.");
            (
                Verdict::TooMuchOutput,
                format!("The program printed far more than the answer needs, and was stopped. {advice}"),
            )
        }
        Limit::Stderr => {
            let advice = or_input("Look for a loop that prints an error or a debugging line and never ends.");
            (Verdict::TooMuchOutput, format!("The program printed far too much on stderr, and was stopped. {advice}"))
        }
        Limit::Files => {
            let advice = "Look for a loop that writes to a file and never ends.";
            (Verdict::TooMuchOutput, format!("The program wrote far too much to files, and was stopped. {advice}"))
        }
        Limit::Memory => (Verdict::Crashed, out_of_memory(run)),
        Limit::Processes => (
            Verdict::Crashed,
            "The program started too many processes or threads, and was stopped. Look for a fork in a loop.".to_owned(),
        ),
    }
}

fn out_of_memory(run: &Run) -> String {
    let limit = run.limits.memory_mb;
    format!(
        "The program asked for more than its {limit} MB of memory. Look for an allocation in an endless loop, or one of the wrong size."
    )
}

/// An error that the language's run-time reported as it ended the program.
fn uncaught(run: &Run, language: &Language) -> Option<String> {
    let stderr = run.stderr();
    let shows = |marks: &[&str]| marks.iter().any(|mark| stderr.contains(mark));
    if shows(language.out_of_memory_marks) {
        return Some(out_of_memory(run));
    }
    if shows(language.stack_overflow_marks) {
        return Some(STACK.to_owned());
    }
    // What follows the mark and is not part of an indented trace says what went wrong.
    let lines = stderr.lines().skip_while(|line| !language.crash_marks.iter().any(|mark| line.contains(mark)));
    let summary =
        lines.filter(|line| !line.is_empty() && !line.starts_with([' ', '\t']) && !line.starts_with("note:")).last()?;
    Some(format!("The program stopped with an error: {}", harmless(&shortened(summary, 200))))
}

fn signalled(run: &Run, signal: i32) -> String {
    let message = match Signal::from_named_raw(signal) {
        _ if run.noted("out-of-memory") => return out_of_memory(run),
        _ if run.noted("stack-overflow") => STACK,
        _ if run.noted("null-pointer") => {
            "The program used a null pointer (a segmentation fault). Check that every pointer is set, and that fopen and malloc succeeded."
        }
        Some(Signal::SEGV | Signal::BUS) => {
            "The program used memory that is not its own (a segmentation fault). Look for an index out of range, a pointer that was never set, or a missing & in scanf."
        }
        Some(Signal::FPE) => "The program divided a whole number by zero, with / or %.",
        Some(Signal::ABORT)
            if ["stack smashing", "free()", "malloc()", "realloc()", "corrupt", "munmap_chunk"]
                .iter()
                .any(|word| run.stderr().contains(word)) =>
        {
            "The C library stopped the program because its memory was damaged. Look for a write past the end of an array, or a block freed twice."
        }
        Some(Signal::ABORT) => {
            "The program aborted: it called abort, an assert failed, or an exception was not caught."
        }
        Some(Signal::ILL | Signal::TRAP) => {
            "The program reached code that cannot run. Does a function end without returning its value?"
        }
        _ => return format!("The program was killed by signal {signal}."),
    };
    message.to_owned()
}
