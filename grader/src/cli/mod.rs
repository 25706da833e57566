//! The command line: one small file for each command, which wires the other modules together.

mod bundle;
mod check;
mod demo;
mod doctor;
mod export;
mod grade;
mod list;
mod new;
mod record;
mod similarity;
mod starter;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Grades first-year programming homework, safely and by meaning.
#[derive(Parser)]
#[command(
    version,
    after_help = "Start with `grader demo`. An ASSIGNMENT is a built-in name, as `grader list` shows, or a folder."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Grade a small sample class, to see what the grader does
    Demo(demo::Args),
    /// List the built-in assignments
    List,
    /// Show what this machine can compile and confine
    Doctor,
    /// Write the kit that students start from
    Starter(starter::Args),
    /// Check one submission, and say what is wrong with it
    Check(check::Args),
    /// Grade a whole class, and write its grades and reports
    Grade(grade::Args),
    /// Fill in the course site's gradebook, and pack the reports for its bulk upload
    Export(export::Args),
    /// Find the submissions that are too alike
    Similarity(similarity::Args),
    /// Start an assignment: a small example, or a copy or an import of another
    New(new::Args),
    /// Write an assignment's expected outputs from its model solutions
    Record(record::Args),
    /// Test an assignment's tests, on its models, starters, known mistakes and sample submissions
    Verify(verify::Args),
    /// Pack an assignment and the grader as an autograder to upload
    Bundle(bundle::Args),
    /// What a bundle's scripts run
    #[command(hide = true)]
    Autograde(bundle::Autograde),
}

/// The exit status when the grader itself could not do its job.
const COULD_NOT_GRADE: u8 = 2;

pub fn main() -> ExitCode {
    let outcome = match course_textio::cli::parse::<Cli>().command {
        Command::Demo(args) => demo::run(&args),
        Command::List => list::run(),
        Command::Doctor => doctor::run(),
        Command::Starter(args) => starter::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Similarity(args) => similarity::run(&args),
        Command::New(args) => new::run(&args),
        Command::Record(args) => record::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Bundle(args) => bundle::run(&args),
        Command::Autograde(args) => bundle::autograde(&args),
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

/// What a command that made something says at its end.
fn print_with_notes(lead: &str, notes: &[String], next: &str) -> Result<ExitCode> {
    let notes: String = notes.iter().map(|note| format!("  {note}\n")).collect();
    print(&crate::visible::harmless(&format!("{}\n", format!("{lead}\n{notes}{next}").trim_end())))?;
    Ok(ExitCode::SUCCESS)
}

/// Writes a line to stderr. It may quote a student's file, so control characters are made harmless.
fn tell(line: &str) {
    // There is nowhere left to report a failure to write to stderr.
    let _ = writeln!(io::stderr(), "{}", crate::visible::harmless(line));
}
