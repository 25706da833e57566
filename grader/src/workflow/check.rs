//! Checks one submission.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::event::{DIAGNOSING, Event, Listener};
use super::guarded::diagnose_guarded;
use super::parallel::in_parallel;
use crate::builtin::BUILT_IN;
use crate::diagnose::Peers;
use crate::intake::{Selection, Submission};
use crate::judge::{GradedProgram, Judge, Options};
use crate::model::{
    Assignment, Elsewhere, KIT_VARIABLE, MANIFEST, Problem, ProblemResult, SubmissionResult,
};
use crate::report::{html, junit, terminal};
use crate::run::on_path;
use crate::{intake, load};

pub struct CheckRequest {
    /// `None` for the starter kit that the current folder is in.
    pub assignment: Option<PathBuf>,
    pub path: Option<PathBuf>,
    pub problem: Option<String>,
    /// A folder of built programs, to check in place of sources.
    pub bin_dir: Option<PathBuf>,
    pub seed: u64,
    pub sanitize: bool,
    pub diagnose: bool,
    pub show_hidden: bool,
    pub format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Html,
}

/// Returns whether it has full marks.
pub fn check_one(args: &CheckRequest, listener: Listener) -> Result<bool> {
    let (source, default_path) = match &args.assignment {
        Some(source) => (source.clone(), PathBuf::from(".")),
        None => enclosing_kit().map(|kit| (kit.clone(), kit))?,
    };
    let mut assignment = load::open(&source)?;
    let only = args
        .problem
        .as_deref()
        .map(|name| assignment.problem(name))
        .transpose()?
        .map(|only| only.name.clone());
    let one_source = args.path.as_ref().is_some_and(|path| {
        assignment
            .languages
            .of_file(&path.to_string_lossy())
            .is_some()
    });
    if let Some(only) = only.as_ref().filter(|_| one_source) {
        // With no other problem to be the answer to, the file may have any name.
        assignment.problems.retain(|problem| problem.name == *only);
    }
    if !assignment.kit {
        let elsewhere = elsewhere(&source)?;
        assignment
            .problems
            .iter_mut()
            .for_each(|problem| problem.kit_layout.elsewhere = Some(elsewhere.clone()));
    }
    let judge = Judge::new(
        &assignment,
        Options {
            seed: args.seed,
            sanitize: args.sanitize,
            allow_unconfined: true,
        },
    )?;
    judge.use_spare_cores();
    if !judge.layers().protect_files() {
        listener(Event::Trouble(
            "warning: on this machine the program can reach your files, as it could if you ran \
             it yourself. `grader doctor` says more.",
        ))?;
    }
    if let Err(why) = judge.check_inherited_limits() {
        listener(Event::Trouble(&format!("warning: {why}")))?;
    }
    let submission = match args.bin_dir {
        Some(_) => Submission::default(),
        None => intake::read_one(args.path.as_ref().unwrap_or(&default_path), &assignment)?,
    };
    let chosen = assignment
        .problems
        .iter()
        .zip(intake::select(&assignment, &submission));
    let (manual, automatic): (Vec<_>, Vec<_>) = chosen
        .filter(|(problem, _)| only.as_ref().is_none_or(|only| *only == problem.name))
        .partition(|(problem, _)| problem.manual);

    let grade = |(problem, selection): (&Problem, Selection)| match &args.bin_dir {
        Some(folder) => judge.of(problem).grade_binary(folder),
        None => grade_selection(
            &judge,
            problem,
            selection,
            args.diagnose.then_some(&assignment),
            listener,
        ),
    };
    let problems = in_parallel(automatic, grade)?;
    let manual = manual.iter().map(|it| it.0);
    let mut result = whole_result(&assignment, &submission, args.seed, problems, manual);
    if !args.show_hidden {
        for problem in &mut result.problems {
            problem.conceal(assignment.show);
            problem.conceal_case_names();
        }
    }

    let report = match args.format {
        Format::Text if assignment.kit => {
            terminal::render(&result, true)
                + "\nThis was only a check, on the public cases. Nothing was handed in.\n"
        }
        Format::Text => terminal::render(&result, false),
        Format::Json => serde_json::to_string_pretty(&result)? + "\n",
        Format::Html => html::check_page(&assignment, &result)?,
        Format::Junit => junit::render(&result)?,
    };
    listener(Event::Report(&report))?;
    Ok(result.problems.iter().all(ProblemResult::has_full_marks))
}

/// With what there is to say of the submission, and of the problems that are marked by hand.
pub(super) fn whole_result<'a>(
    assignment: &Assignment,
    submission: &Submission,
    seed: u64,
    problems: Vec<ProblemResult>,
    manual: impl Iterator<Item = &'a Problem>,
) -> SubmissionResult {
    let notes = submission
        .notes
        .iter()
        .chain(&submission.refused)
        .chain(&submission.flags);
    let by_hand = |it: &Problem| {
        format!(
            "{} ({} points) is marked by hand, and is not counted here.",
            it.name, it.points
        )
    };
    SubmissionResult {
        notes: notes.cloned().chain(manual.map(by_hand)).collect(),
        ..SubmissionResult::new(&assignment.name, seed, problems)
    }
}

/// One problem of a submission, with its verdicts. Its findings can follow.
pub(super) enum Checked<'j> {
    Missing(Box<ProblemResult>),
    Graded(Box<GradedProgram<'j>>),
}

impl<'j> Checked<'j> {
    pub fn new(judge: &'j Judge, problem: &Problem, selection: &Selection) -> Result<Self> {
        let Some(program) = &selection.program else {
            let mut result =
                ProblemResult::missing(&problem.name, problem.points, selection.missing.clone());
            selection.annotate(&mut result);
            return Ok(Self::Missing(result.into()));
        };
        let mut graded = judge.of(problem).grade_and_flag(program)?;
        selection.annotate(&mut graded.result);
        Ok(Self::Graded(graded.into()))
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Graded(_)) && !self.result().has_full_marks()
    }

    /// If that fails, it is only a warning.
    pub fn diagnose(&mut self, search_seconds: f64, listener: Listener) -> Result<()> {
        if let Self::Graded(graded) = self {
            match diagnose_guarded(graded, &Peers::default(), search_seconds) {
                Ok(diagnosis) => diagnosis.add_to(&mut graded.result),
                Err(error) => listener(Event::Trouble(&format!(
                    "warning: {} could not be diagnosed, which changes no score: {error:#}",
                    graded.result.name
                )))?,
            }
        }
        Ok(())
    }

    pub fn result(&self) -> ProblemResult {
        match self {
            Self::Missing(result) => (**result).clone(),
            Self::Graded(graded) => {
                let mut result = graded.result.clone();
                result.decide_wordings(&graded.setup().problem.wordings);
                result.locate_in_cells();
                result
            }
        }
    }
}

/// `diagnosed` is the problem's assignment, if mistakes are to be looked for.
pub(super) fn grade_selection(
    judge: &Judge,
    problem: &Problem,
    selection: Selection,
    diagnosed: Option<&Assignment>,
    listener: Listener,
) -> Result<ProblemResult> {
    let mut checked = Checked::new(judge, problem, &selection)?;
    if let Some(assignment) = diagnosed.filter(|_| checked.is_wrong()) {
        listener(Event::Starting(DIAGNOSING, 1))?;
        checked.diagnose(assignment.search_seconds, listener)?;
        listener(Event::AllDone)?;
    }
    Ok(checked.result())
}

/// Where the commands in a report can find the assignment's own files.
fn elsewhere(source: &Path) -> Result<Elsewhere> {
    if let Ok(path) = source.canonicalize().map(|path| {
        if path.is_file() {
            path.with_file_name("")
        } else {
            path
        }
    }) && path.join(MANIFEST).is_file()
    {
        return Ok(Elsewhere {
            folder: path.display().to_string().trim_end_matches('/').to_owned(),
            setup: None,
        });
    }
    let own = std::env::current_exe()?;
    let is_on_path =
        on_path("grader").is_some_and(|found| found.canonicalize().ok() == own.canonicalize().ok());
    let grader = if is_on_path {
        "grader".into()
    } else {
        own.to_string_lossy()
    };
    let setup = format!(
        "kit=$(mktemp -d) && {} starter {} \"$kit\" >/dev/null",
        shlex::try_quote(&grader)?,
        source.display()
    );
    Ok(Elsewhere {
        folder: KIT_VARIABLE.to_owned(),
        setup: Some(setup),
    })
}

fn enclosing_kit() -> Result<PathBuf> {
    let here = std::env::current_dir().context("cannot find the current folder")?;
    let depth = here
        .ancestors()
        .position(|folder| folder.join(MANIFEST).is_file());
    let depth = depth.ok_or_else(|| {
        anyhow!(
            "there is no {MANIFEST} here. Name the assignment, as in `grader check {}`; `grader \
             list` shows them",
            BUILT_IN[0]
        )
    })?;
    Ok(if depth == 0 {
        PathBuf::from(".")
    } else {
        std::iter::repeat_n(Path::new(".."), depth).collect()
    })
}
