//! `grader demo`: grades a small sample class, and says what to try next.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};

use super::{grade, print};
use crate::class::Folder;
use crate::visible::harmless;

/// Laid out like the results folder that it starts.
static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/demo");

const ASSIGNMENT: &str = "cs113-hw4";

#[derive(clap::Args)]
pub struct Args {
    /// Where the sample class and its results go
    #[arg(long, value_name = "DIR", default_value = "demo-results")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let folder = Folder::open(&args.out)?;
    let (out, class) = (args.out.display(), folder.path("sample-class"));
    let is_new = folder.list("")?.is_empty();
    let only_samples = folder.list("students")?.iter().all(|id| id.starts_with("sample-"));
    ensure!(
        is_new || (class.is_dir() && only_samples),
        "{out} holds a class that is not the demo's. Give another --out"
    );
    let mut pending = vec![&SAMPLES];
    while let Some(samples) = pending.pop() {
        pending.extend(samples.dirs());
        for file in samples.files() {
            folder.offer(&file.path().to_string_lossy(), file.contents())?;
        }
    }
    let status = grade::run(&grade::Args {
        assignment: ASSIGNMENT.into(),
        submissions: class.clone(),
        out: args.out.clone(),
        roster: Some(folder.path("roster.csv")),
        // The samples are the grader's own, so they need no confinement where there is none.
        unconfined: true,
        ..grade::Args::default()
    })?;
    let quoted = |name: &str| {
        let path = folder.path(name).display().to_string();
        shlex::try_quote(&path).map_or(path.clone(), |quoted| harmless(&quoted))
    };
    let (results, class, fix) = (quoted(""), quoted("sample-class"), quoted("fixes/sample-07"));
    print(&format!(
        "
Then try:
  See what a student sees:
    grader check {ASSIGNMENT} {class}/sample-03
  Repair a program that did not build. Copy it, put in the missing semicolon, and grade again:
    mkdir -p {fix} && cp {class}/sample-07/hw4-madlib.c {fix}
    grader grade {ASSIGNMENT} {class} --out {results}
  Start an assignment of your own:
    grader new my-assignment
"
    ))?;
    Ok(status)
}
