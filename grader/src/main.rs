//! The grader: one binary that grades first-year programming homework.

mod assignment;
mod checker;
mod class;
mod cli;
mod intake;
mod language;
mod program;
mod report;
mod result;
mod rules;
mod sheet;
mod syntax;
mod visible;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::main()
}
