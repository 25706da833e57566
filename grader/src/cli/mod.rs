//! The command line: one small file for each command, which wires the other modules together.

mod export;
mod list;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Grades first-year programming homework, safely and by meaning.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Fill in the course site's gradebook, and pack the reports for its bulk upload
    Export(export::Args),
    /// List the built-in assignments
    List,
}

/// The exit status when the grader itself could not do its job.
const COULD_NOT_GRADE: u8 = 2;

pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Export(args) => export::run(&args),
        Command::List => list::run(),
    };
    outcome.unwrap_or_else(|error| {
        tell(&format!("error: {error:#}"));
        ExitCode::from(COULD_NOT_GRADE)
    })
}

/// Writes to stdout, with colour only where it is wanted. A closed pipe is not an error.
fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write the output"))
        }
        _ => Ok(()),
    }
}

/// Writes a line to stderr. It may quote a student's file, so control characters are made harmless.
fn tell(line: &str) {
    // There is nowhere left to report a failure to write to stderr.
    let _ = writeln!(io::stderr(), "{}", crate::visible::harmless(line));
}
