//! `grader serve`: the practice page.

use std::net::IpAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{show, succeeded};
use crate::workflow::serve::{ServeRequest, serve_practice};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in assignment's name, an assignment's folder or a course's
    assignment: PathBuf,
    /// The address to listen on. 0.0.0.0 lets in other machines, without HTTPS
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: IpAddr,
    /// The port [default: 7312, or any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Where the secret and the counts are kept [default: a folder in ~/.local/state/grader]
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Make a new secret, so that the old address stops working
    #[arg(long)]
    renew: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let request = ServeRequest {
        source: args.assignment,
        listen: args.listen,
        port: args.port,
        state: args.state,
        renew: args.renew,
    };
    serve_practice(&request, &show).map(succeeded)
}
