//! `grader export`: a results folder, made ready for the course site.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::class::Summary;
use crate::report::export::{self, Target};
use crate::sheet::Sheet;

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
    #[arg(long, value_name = "CSV")]
    sheet: Option<PathBuf>,
    /// The column to fill in, where several could be meant
    #[arg(long, value_name = "TITLE", requires = "sheet")]
    column: Option<String>,
    /// Write every report to this zip, named for the site's bulk upload
    #[arg(long, value_name = "ZIP")]
    feedback: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let summary = Summary::load(&args.dir)?;
    export::ensure_marked(&summary)?;
    let mut remarks = Vec::new();
    let sheet = match (&args.sheet, &args.feedback) {
        (Some(path), _) => Some(Sheet::read(path)?),
        (None, Some(_)) => None,
        (None, None) => {
            remarks.push(match args.to {
                Target::Canvas => "This is a new sheet, so Canvas will ask which assignment it is for.".to_owned(),
                Target::Moodle => "warning: this new sheet suits only an English Moodle, and no group assignment. \
                                   Otherwise give the grading worksheet with --sheet."
                    .to_owned(),
            });
            Some(export::new_sheet(&summary, args.to)?)
        }
    };
    let filled = sheet.map(|sheet| export::fill(&summary, args.to, &sheet, args.column.as_deref())).transpose()?;
    let feedback =
        args.feedback.as_ref().map(|path| export::write_feedback(&summary, args.to, &args.dir, path)).transpose()?;
    if let Some(filled) = filled {
        // The sheet keeps its own encoding, so it is written as bytes.
        let mut stdout = io::stdout().lock();
        match stdout.write_all(&filled.bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
            other => other.context("cannot write the sheet")?,
        }
        remarks.splice(0..0, filled.remarks);
    }
    remarks.extend(feedback.into_iter().flatten().chain(export::edits_since_grading(&args.dir)));
    remarks.iter().for_each(|remark| super::tell(remark));
    Ok(ExitCode::SUCCESS)
}
