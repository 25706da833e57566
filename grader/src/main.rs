//! The grader: one binary that grades first-year programming homework.

mod assignment;
mod authoring;
mod checker;
mod class;
mod cli;
mod intake;
mod judge;
mod language;
mod program;
mod report;
mod result;
mod rules;
mod sandbox;
mod sheet;
mod similarity;
mod syntax;
mod visible;

use std::process::ExitCode;

fn main() -> ExitCode {
    sandbox::supervise_if_asked();
    cli::main()
}
