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
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Fill in the course site's gradebook, and pack the reports for its bulk upload
    Export(export::Args),
    /// Check one submission, and say what is wrong with it
    Check(check::Arguments),
    /// List the built-in assignments
    List,
    /// Show what this machine can compile and confine
    Doctor,
    /// Start an assignment: a small example, or a copy or an import of another
    New(new::Arguments),
    /// Write the kit that students start from
    Starter(starter::Arguments),
    /// Pack an assignment and the grader as an autograder to upload
    Bundle(bundle::Arguments),
    /// What a bundle's scripts run
    #[command(hide = true)]
    Autograde(bundle::Autograde),
    /// Write an assignment's expected outputs from its model solutions
    Record(record::Arguments),
    /// Test an assignment's tests, on its models, starters, known mistakes and sample submissions
    Verify(verify::Arguments),
    /// Grade a small sample class, to see what the grader does
    Demo(demo::Args),
    /// Grade a whole class, and write its grades and reports
    Grade(grade::Args),
    /// Find the submissions that are too alike
    Similarity(similarity::Args),
}

/// The exit status when the grader itself could not do its job.
const COULD_NOT_GRADE: u8 = 2;

pub fn main() -> ExitCode {
    let outcome = match course_textio::cli::parse::<Cli>().command {
        Command::Export(args) => export::run(&args),
        Command::Check(arguments) => check::run(arguments),
        Command::List => list::run(),
        Command::Doctor => doctor::run(),
        Command::New(arguments) => new::run(&arguments),
        Command::Starter(arguments) => starter::run(&arguments),
        Command::Bundle(arguments) => bundle::run(&arguments),
        Command::Autograde(arguments) => bundle::autograde(&arguments),
        Command::Record(arguments) => record::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Demo(args) => demo::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Similarity(args) => similarity::run(&args),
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
