//! The command line: each command is its arguments, and one call to `workflow`.

mod bundle;
mod check;
mod console;
mod demo;
mod export;
mod grade;
mod mark;
mod new;
mod record;
mod similarity;
mod starter;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::console::{COULD_NOT_GRADE, passed_status, show, succeeded};
use crate::workflow::Event;
use crate::workflow::authoring::list_built_in;
use crate::workflow::doctor::examine_machine;

/// Grades first-year programming homework, safely and by meaning.
#[derive(Parser)]
#[command(
    version,
    after_help = "Start with `grader demo`. An ASSIGNMENT is a built-in name, as `grader list` \
        shows, or a folder."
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
    Doctor {
        /// Look only for what this assignment needs, and exit with 1 if something is missing
        assignment: Option<PathBuf>,
    },
    /// Write the kit that students start from
    Starter(starter::Args),
    /// Check one submission, and say what is wrong with it
    Check(check::Args),
    /// Grade a whole class, and write its grades and reports
    Grade(grade::Args),
    /// Mark by hand in the browser, with a rubric and comments on lines
    Mark(mark::Args),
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

pub fn main() -> ExitCode {
    let outcome = match course_textio::cli::parse::<Cli>().command {
        Command::Demo(args) => demo::run(args),
        Command::List => list_built_in(&show).map(succeeded),
        Command::Doctor { assignment } => {
            examine_machine(assignment.as_deref(), &show).map(passed_status)
        }
        Command::Starter(args) => starter::run(args),
        Command::Check(args) => check::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Mark(args) => mark::run(args),
        Command::Export(args) => export::run(args),
        Command::Similarity(args) => similarity::run(args),
        Command::New(args) => new::run(args),
        Command::Record(args) => record::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::Autograde(args) => bundle::autograde(args),
    };
    outcome.unwrap_or_else(|error| {
        let _ = show(Event::Trouble(&format!("error: {error:#}")));
        ExitCode::from(COULD_NOT_GRADE)
    })
}
