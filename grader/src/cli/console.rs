//! Shows a workflow's events on the terminal, and turns its answer into an exit status.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::text::{count, printable};
use crate::workflow::{DIAGNOSING, Event};

/// The exit status when the grader itself could not do its job.
pub const COULD_NOT_GRADE: u8 = 2;

/// It draws nothing unless stderr is a terminal.
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::no_length);

/// The seconds until the first line of progress, and between the later ones.
const PROGRESS_SECONDS: [u64; 2] = [5, 20];

pub fn show(event: Event) -> Result<()> {
    match event {
        Event::Progress(text) => {
            return print(&mut anstream::stdout(), (printable(text) + "\n").as_bytes());
        }
        Event::Report(text) => return print(&mut anstream::stdout(), text.as_bytes()),
        Event::File(bytes) => return print(&mut io::stdout(), bytes),
        // There is nowhere left to report a failure to write to stderr.
        Event::Trouble(text) => drop(writeln!(io::stderr(), "{}", printable(text))),
        Event::Starting(work, programs) => {
            BAR.set_style(ProgressStyle::with_template(
                "{prefix} {bar:40} {pos}/{len} programs, {eta} left",
            )?);
            BAR.set_prefix(work);
            BAR.set_length(programs as u64);
            BAR.reset();
            keep_showing_progress(work == DIAGNOSING);
        }
        Event::OneDone => BAR.inc(1),
        Event::AllDone => {
            keep_showing_progress(false);
            BAR.finish_and_clear();
        }
    }
    Ok(())
}

/// While one program takes long, the bar is still drawn. Where there is no bar, stderr gets a line
/// now and then.
fn keep_showing_progress(is_on: bool) {
    static RUNNING: Mutex<Option<Sender<()>>> = Mutex::new(None);
    let (sender, stop) = channel();
    // Dropping a sender ends its thread.
    *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) = is_on.then_some(sender);
    if is_on && !BAR.is_hidden() {
        BAR.enable_steady_tick(Duration::from_millis(500));
    } else if is_on {
        std::thread::spawn(move || {
            let [mut wait, later] = PROGRESS_SECONDS.map(Duration::from_secs);
            while stop.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let all = count(BAR.length().unwrap_or(0) as usize, "program");
                let line = format!("{} {all}: {} done.", BAR.prefix(), BAR.position());
                drop(writeln!(io::stderr(), "{line}"));
                wait = later;
            }
        });
    }
}

/// A closed pipe is not an error.
fn print(stdout: &mut dyn Write, bytes: &[u8]) -> Result<()> {
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write the output"),
    }
}

/// `None` at the end of the input.
pub fn ask(question: &str) -> Result<Option<String>> {
    write!(io::stderr(), "{}", printable(question))?;
    let mut answer = String::new();
    let has_answer = io::stdin().read_line(&mut answer)? > 0;
    if !has_answer || !io::stdin().is_terminal() {
        writeln!(io::stderr())?;
    }
    Ok(has_answer.then_some(answer))
}

/// Asks whether to overwrite. Without a terminal the answer is no.
pub fn confirmed() -> Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    let answer = ask("Overwrite them? [y/N] ")?.unwrap_or_default();
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}

pub fn succeeded((): ()) -> ExitCode {
    ExitCode::SUCCESS
}

pub fn passed_status(passed: bool) -> ExitCode {
    ExitCode::from(u8::from(!passed))
}

pub fn graded_status(all_graded: bool) -> ExitCode {
    ExitCode::from(if all_graded { 0 } else { COULD_NOT_GRADE })
}
