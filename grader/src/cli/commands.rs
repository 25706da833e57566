//! The commands and their arguments. The doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};

use super::{check, grade};
use crate::model::DEFAULT_SEED;
use crate::report::export::Target;

/// Grades first-year programming homework, safely and by meaning.
#[derive(Parser)]
#[command(
    version,
    after_help = "Start with `grader demo`. An ASSIGNMENT is a built-in name, as `grader list` \
                            shows, or a folder."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Grade a small sample class, to see what the grader does
    Demo {
        /// Where the sample class and its results go
        #[arg(long, value_name = "DIR", default_value = "demo-results")]
        out: PathBuf,
    },
    /// List the built-in assignments
    List,
    /// Show what this machine can compile and confine
    Doctor {
        /// Look only for what this assignment needs, and exit with 1 if something is missing
        assignment: Option<PathBuf>,
    },
    /// Write the kit that students start from
    Starter {
        /// A built-in assignment's name, or a folder
        assignment: PathBuf,
        /// The folder to make
        dir: PathBuf,
        /// The language of the stubs, such as c, c++, rust, python or java [default: each problem's
        /// first]
        #[arg(long, value_name = "L")]
        language: Option<String>,
        /// Put a copy of this program in the kit, for students on the same kind of machine
        #[arg(long)]
        with_grader: bool,
    },
    /// Check one submission, and say what is wrong with it
    Check(check::Args),
    /// Grade a whole class, and write its grades and reports
    Grade(grade::Args),
    /// Grade what has changed in a whole term, and write its sheet and pages
    Course(super::course::Args),
    /// Let students check their work in a browser, on the public cases
    Serve(super::serve::Args),
    /// Mark by hand in the browser, with a rubric and comments on lines
    Mark {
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
    },
    /// Fill in the course site's gradebook, and pack the reports for its bulk upload
    #[command(after_help = "Examples:
  grader export results --to canvas --sheet gradebook.csv > upload.csv
  grader export results --to moodle --sheet worksheet.csv --feedback reports.zip > upload.csv")]
    Export {
        /// The folder that `grader grade --out` wrote, or a course's results
        dir: PathBuf,
        /// The course site. It may be left out if only --feedback is wanted
        #[arg(long, value_name = "SITE", required_unless_present = "feedback")]
        to: Option<Target>,
        /// The site's own gradebook or grading worksheet. It is printed with the grades filled in
        #[arg(long, value_name = "SHEET", requires = "to")]
        sheet: Option<PathBuf>,
        /// The column to fill in, where several could be meant
        #[arg(long, value_name = "TITLE", requires = "sheet")]
        column: Option<String>,
        /// If the sheet's maximum is not the assignment's, scale the scores to it
        #[arg(long, requires = "sheet")]
        scale: bool,
        /// If the sheet's maximum is not the assignment's, fill in the scores as they are
        #[arg(long, requires = "sheet", conflicts_with = "scale")]
        no_scale: bool,
        /// Write every report to this zip, named for the site's bulk upload, or else by student
        #[arg(long, value_name = "ZIP")]
        feedback: Option<PathBuf>,
    },
    /// Find the submissions that are too alike
    Similarity {
        /// A built-in assignment's name, or a folder
        assignment: PathBuf,
        /// The course site's download, a mailbox, or a folder with one folder for each student
        submissions: PathBuf,
        /// Where similarity.html and similarity.csv go: a new folder, or the one that `grade` wrote
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// An earlier year's submissions or results folder, to compare with too. May be repeated
        #[arg(long, value_name = "DIR")]
        also: Vec<PathBuf>,
    },
    /// Start an assignment: from a model solution, as a small example, or as a copy or an import
    #[command(after_help = "Examples:
  grader new hw --from leap.py --example 2024
  grader new hw --from stats.py --example 'top([1, 5])'")]
    New {
        /// The folder to make
        dir: PathBuf,
        /// A model solution's file, an assignment to copy, a Kattis problem package, a folder of
        /// inputs and outputs, or a solution with its test files
        #[arg(long, value_name = "SOURCE")]
        from: Option<PathBuf>,
        /// An input for the model, with \n between its lines, or a call. May be repeated
        #[arg(long, value_name = "TEXT", requires = "from", num_args = 1.., allow_negative_numbers = true)]
        example: Vec<String>,
        /// Start a course, and not an assignment
        #[arg(long, conflicts_with = "from")]
        course: bool,
    },
    /// Offer the cases that an assignment lacks, and record those that you take
    Suggest {
        /// The assignment's folder
        assignment: PathBuf,
        /// Only for this problem
        #[arg(long, value_name = "P")]
        problem: Option<String>,
        /// A folder that `grader grade --out` wrote. Also offer cases that its passing programs fail
        #[arg(long, value_name = "DIR")]
        class: Option<PathBuf>,
        /// Take the cases that the evidence shows to be fair, and ask nothing
        #[arg(long, short)]
        yes: bool,
    },
    /// Write an assignment's expected outputs from its model solutions
    #[command(
        after_help = "Exit status: 0 when every output is up to date, 1 if changes were shown and \
                      not written, 2 for an error."
    )]
    Record {
        /// The assignment's folder
        dir: PathBuf,
        /// Overwrite outputs that have changed without asking
        #[arg(long, short)]
        yes: bool,
    },
    /// Test an assignment's tests, on its models, changes to them, starters, known mistakes and samples
    #[command(
        after_help = "Exit status: 0 if the assignment has no fault, 1 if a test of its tests failed, \
                      2 if it cannot be used at all."
    )]
    Verify {
        /// A built-in assignment's name, or a folder
        assignment: PathBuf,
        /// Verify only this problem
        #[arg(long, value_name = "P")]
        problem: Option<String>,
        /// Make the fresh cases from this seed
        #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
        seed: u64,
        /// Also exit with 1 if the cases miss a change to the model
        #[arg(long)]
        strict: bool,
    },
    /// Pack an assignment and the grader as an autograder to upload
    Bundle {
        /// A built-in assignment's name, or a folder
        assignment: PathBuf,
        /// The site that will run it
        #[arg(long = "for", value_enum, value_name = "SITE")]
        site: AutograderSite,
        /// The file to write
        #[arg(long, short, value_name = "ZIP")]
        out: PathBuf,
        /// Make the fresh cases from this seed [default: a new one for each submission]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Pack this build of the same version of the grader [default: the one that is running]
        #[arg(long, value_name = "FILE")]
        binary: Option<PathBuf>,
    },
    /// What a bundle's scripts run
    #[command(hide = true)]
    Autograde {
        assignment: PathBuf,
        /// Without it, only the models are run
        submission: Option<PathBuf>,
        #[arg(long)]
        seed: Option<u64>,
        /// Do not look for where the mistakes are
        #[arg(long)]
        no_diagnose: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum AutograderSite {
    Gradescope,
}
