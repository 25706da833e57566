//! `grader mark`: the page for marking by hand.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{show, succeeded};
use crate::workflow::mark::{MarkRequest, serve_marking};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that `grader grade --out` wrote
    dir: PathBuf,
    /// Who is marking. Your marks go in marks/NAME.csv
    #[arg(long = "as", value_name = "NAME")]
    marker: String,
    /// The port on 127.0.0.1 [default: 7311, or any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the page's address, and start no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let request = MarkRequest {
        dir: args.dir,
        marker: args.marker,
        port: args.port,
        open_browser: !args.no_open,
    };
    serve_marking(&request, &show).map(succeeded)
}
