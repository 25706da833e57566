//! The grader: one binary that grades first-year programming homework.
//!
//! docs/architecture.md gives the layers that these modules stand in.

mod authoring;
mod builtin;
mod cli;
mod compare;
mod diagnose;
mod edits;
mod gradebook;
mod inputs;
mod intake;
mod judge;
mod language;
mod load;
mod model;
mod mutation;
mod picture;
mod report;
mod rules;
mod run;
mod sandbox;
mod sheet;
mod similarity;
mod store;
mod style;
mod suggest;
mod text;
mod workflow;

use std::process::ExitCode;

fn main() -> ExitCode {
    sandbox::supervise_if_asked();
    cli::main()
}
