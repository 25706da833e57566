//! `grader check`: one submission.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;

use crate::assignment::{Assignment, MANIFEST, Problem};
use crate::intake::{self, Selection};
use crate::judge::{DEFAULT_SEED, Judge, Options};
use crate::language::Language;
use crate::report::{junit, terminal};
use crate::result::{ProblemResult, SubmissionResult};

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 for full marks, 1 for less, 2 if it could not grade.")]
pub struct Args {
    /// A built-in assignment's name, or a folder [default: the starter kit that you are in]
    assignment: Option<PathBuf>,
    /// The submission: a folder, a file or an archive [default: .]
    path: Option<PathBuf>,
    /// Check only this problem
    #[arg(long, value_name = "P")]
    problem: Option<String>,
    /// Check the built programs in this folder, on the cases alone
    #[arg(long, value_name = "DIR", conflicts_with = "path")]
    bin_dir: Option<PathBuf>,
    /// Make the fresh cases from this seed
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Skip the sanitizer pass
    #[arg(long)]
    no_sanitize: bool,
    /// Show the details of hidden cases too
    #[arg(long)]
    show_hidden: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (source, default_path) = match &args.assignment {
        Some(source) => (source.clone(), PathBuf::from(".")),
        None => enclosing_kit().map(|kit| (kit.clone(), kit))?,
    };
    let mut assignment = Assignment::open(&source)?;
    let only = args.problem.as_deref().map(|name| assignment.problem(name)).transpose()?.map(|only| only.name.clone());
    let one_source = args.path.as_ref().is_some_and(|path| Language::of_file(&path.to_string_lossy()).is_some());
    if let Some(only) = only.as_ref().filter(|_| one_source) {
        // With no other problem to be the answer to, the file may have any name.
        assignment.problems.retain(|problem| problem.name == *only);
    }
    let judge =
        Judge::new(&assignment, Options { seed: args.seed, sanitize: !args.no_sanitize, allow_unconfined: true })?;
    if !judge.layers().protect_files() {
        super::tell(
            "warning: on this machine the program can reach your files, as it could if you ran it yourself. `grader doctor` says more.",
        );
    }
    let submission = match args.bin_dir {
        Some(_) => intake::Submission::default(),
        None => intake::read_one(args.path.as_ref().unwrap_or(&default_path), &assignment)?,
    };
    let chosen = assignment.problems.iter().zip(intake::select(&assignment, &submission));
    let (manual, automatic): (Vec<_>, Vec<_>) = chosen
        .filter(|(problem, _)| only.as_ref().is_none_or(|only| *only == problem.name))
        .partition(|(problem, _)| problem.manual);

    let grade = |(problem, selection): (&Problem, Selection)| match &args.bin_dir {
        Some(folder) => judge.grade_binary(problem, folder),
        None => grade_selection(&judge, problem, selection),
    };
    let mut result = SubmissionResult::new(&assignment.name, args.seed, in_parallel(automatic, grade)?);
    result.notes = submission.notes.into_iter().chain(submission.refused).chain(submission.flags).collect();
    result.notes.extend(manual.iter().map(|(problem, _)| {
        format!("{} ({} points) is marked by hand, and is not counted here.", problem.name, problem.points)
    }));
    if !args.show_hidden {
        result.problems.iter_mut().for_each(ProblemResult::conceal_hidden_cases);
    }

    super::print(&match args.format {
        Format::Text if assignment.kit => {
            terminal::render(&result, true) + "\nThis was only a check, on the public cases. Nothing was handed in.\n"
        }
        Format::Text => terminal::render(&result, false),
        Format::Json => serde_json::to_string_pretty(&result)? + "\n",
        Format::Junit => junit::render(&result)?,
    })?;
    // A problem with no points, as in a kit with no public case, can still fail.
    let full = |problem: &ProblemResult| {
        problem.score >= problem.max_score + problem.extra_credit
            && (problem.max_score > 0.0 || problem.failures().next().is_none())
    };
    Ok(if result.problems.iter().all(full) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

pub(super) fn grade_selection(judge: &Judge, problem: &Problem, selection: Selection) -> Result<ProblemResult> {
    let mut result = match &selection.program {
        Some(program) => judge.grade(problem, program)?,
        None => ProblemResult::missing(&problem.name, problem.points, selection.missing),
    };
    result.notes.splice(0..0, selection.notes);
    result.flags.splice(0..0, selection.flags);
    Ok(result)
}

/// The results in order, or the first error.
pub(super) fn in_parallel<Item: Send, Done: Send>(
    items: Vec<Item>,
    work: impl Fn(Item) -> Result<Done> + Send + Sync,
) -> Result<Vec<Done>> {
    use rayon::prelude::*;
    items.into_par_iter().with_max_len(1).map(work).collect::<Vec<_>>().into_iter().collect()
}

fn enclosing_kit() -> Result<PathBuf> {
    let here = std::env::current_dir().context("cannot find the current folder")?;
    let depth = here.ancestors().position(|folder| folder.join(MANIFEST).is_file());
    let depth = depth.ok_or_else(|| {
        anyhow!(
            "there is no {MANIFEST} here. Name the assignment, as in `grader check cs113-hw4`; `grader list` shows them"
        )
    })?;
    Ok(if depth == 0 { PathBuf::from(".") } else { std::iter::repeat_n(Path::new(".."), depth).collect() })
}
