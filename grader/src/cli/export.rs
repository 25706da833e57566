//! `grader export`: a results folder, made ready for the course site.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::console::{show, succeeded};
use crate::report::export::Target;
use crate::workflow::export::{ExportRequest, export_results};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  grader export results --to canvas --sheet gradebook.csv > upload.csv
  grader export results --to moodle --sheet worksheet.csv --feedback reports.zip > upload.csv")]
pub struct Args {
    /// The folder that `grader grade --out` wrote
    dir: PathBuf,
    /// The course site
    #[arg(long, value_name = "SITE")]
    to: Target,
    /// The site's own gradebook or grading worksheet. It is printed with the grades filled in
    #[arg(long, value_name = "SHEET")]
    sheet: Option<PathBuf>,
    /// The column to fill in, where several could be meant
    #[arg(long, value_name = "TITLE", requires = "sheet")]
    column: Option<String>,
    /// Write every report to this zip, named for the site's bulk upload
    #[arg(long, value_name = "ZIP")]
    feedback: Option<PathBuf>,
}

pub fn run(
    Args {
        dir,
        to,
        sheet,
        column,
        feedback,
    }: Args,
) -> Result<ExitCode> {
    export_results(
        &ExportRequest {
            dir,
            to,
            sheet,
            column,
            feedback,
        },
        &show,
    )
    .map(succeeded)
}
