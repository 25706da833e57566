//! One try at turning a program's source into something that runs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::recipe::Recipe;
use super::runner::Runner;
use super::sources::{Sources, argument};
use super::toolchain::on_path;
use crate::language::{
    BuildLog, CompilerError, Language, Languages, Location, Program, RunNeeds, Template,
};
use crate::sandbox::{End, Folder, Limit, Outcome};
use crate::text::excerpt;

pub enum Build {
    Built(Built),
    Failed(BuildFailure),
}

pub struct Built {
    pub language: &'static Language,
    pub folder: Folder,
    /// `{dir}` and `{memory}` are still to be filled in.
    pub command: Template,
    /// What it may read, besides its folder.
    pub readable: Vec<PathBuf>,
    pub sanitized: bool,
}

pub struct BuildFailure {
    pub cause: BuildCause,
    pub errors: Vec<CompilerError>,
    pub log: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum BuildCause {
    /// The compiler refused it.
    Errors,
    /// A name is too long, or is both a file's and a folder's.
    BadFileName,
    Stopped(Limit),
    /// The build ended well, but did not make this file.
    NothingMade(String),
}

impl BuildFailure {
    fn new(cause: BuildCause, log: String) -> Self {
        Self {
            cause,
            errors: Vec::new(),
            log,
        }
    }

    pub fn id(&self) -> &str {
        match self.cause {
            BuildCause::Errors => self.errors.first().map_or("other", |error| &error.id),
            BuildCause::BadFileName => "bad-file-name",
            BuildCause::Stopped(_) => "build-stopped",
            BuildCause::NothingMade(_) => "nothing-made",
        }
    }

    pub fn location(&self) -> Option<Location> {
        self.errors.first()?.location.clone()
    }
}

pub fn build_once(runner: &Runner, program: &Program, recipe: &Recipe) -> Result<Build> {
    let language = program.language;
    let toolchain = runner.toolchain(language)?;
    let folder = match recipe.lay_out(runner, program) {
        Err(error) if is_a_bad_name(&error) => {
            let log = error.root_cause().to_string();
            return Ok(Build::Failed(BuildFailure::new(
                BuildCause::BadFileName,
                log,
            )));
        }
        other => other?,
    };
    let sources = Sources::of(program, recipe.support);
    let support = if recipe.library.is_some() {
        &[]
    } else {
        &sources.support[..]
    };
    let compiled = sources
        .own
        .iter()
        .chain(support)
        .map(|file| argument(&file.name));
    let mut values = recipe.placeholders(runner, language)?;
    values.extend([
        ("{sources}", compiled.collect()),
        ("{class}", vec![sources.main_class()]),
    ]);
    let with = |more: &[(&'static str, String)]| {
        let more = more
            .iter()
            .map(|(name, value)| (*name, vec![value.clone()]));
        values.iter().cloned().chain(more).collect::<Vec<_>>()
    };
    let command = match (recipe.custom, &language.build) {
        (Some(custom), _) => Some(["/bin/sh", "-c", &custom.build].map(str::to_owned).into()),
        (None, template) => {
            let values = with(&[
                ("{main}", argument(&sources.main.name)),
                ("{dir}", ".".to_owned()),
            ]);
            template
                .as_ref()
                .map(|template| with_program_found(template.fill(&values)))
                .transpose()?
        }
    };
    if let Some(command) = command {
        let outcome = runner.link(language, command, &folder, &recipe.readable())?;
        if outcome.end != End::Exited(0) {
            return Ok(Build::Failed(failure(&outcome, program, &folder, recipe)));
        }
    }
    folder.seal()?;

    let mut words = match recipe.custom {
        Some(custom) => custom.run.clone(),
        None => language
            .run
            .fill(&with(&[("{main}", format!("./{}", sources.main.name))])),
    };
    // `run = "sum"` means what was built, and not the system's program of that name.
    let is_made = |name: &str| !name.starts_with('/') && folder.read(name, 1).is_some();
    if is_made(&words[0])
        && !words[0].starts_with("./")
        && program.files.iter().all(|file| file.name != words[0])
    {
        words[0].insert_str(0, "./");
    }
    if let Some(name) = words[0].strip_prefix("./").filter(|name| !is_made(name)) {
        return Ok(Build::Failed(BuildFailure::new(
            BuildCause::NothingMade(name.to_owned()),
            String::new(),
        )));
    }
    let words = with_program_found(words)?;
    let mut readable = toolchain.readable.clone();
    readable.retain(|path| match language.run_needs {
        RunNeeds::Nothing => false,
        RunNeeds::Libraries => path.is_dir(),
        RunNeeds::Tool => true,
    });
    readable.extend(words[0].starts_with('/').then(|| PathBuf::from(&words[0])));
    // Programs run in a folder of their own, so `./` is made to lead to the build's.
    let located = |word: String| {
        word.strip_prefix("./")
            .map_or(word.clone(), |name| format!("{{dir}}/{name}"))
    };
    let command = Template(words.into_iter().map(located).collect());
    Ok(Build::Built(Built {
        language,
        folder,
        command,
        readable,
        sanitized: false,
    }))
}

/// A program that was built elsewhere. It is run as those of a language that stand alone are.
pub fn adopt(runner: &Runner, binary: &Path) -> Result<Built> {
    let language = Languages::shipped()
        .iter()
        .find(|language| language.run_needs == RunNeeds::Nothing);
    let language = language.context("no language makes programs that stand alone")?;
    let cannot_read = || {
        format!(
            "cannot read {}. Has it been built? Try `cargo build --release`",
            binary.display()
        )
    };
    let folder = runner.sandbox.folder()?;
    folder.write("program", &std::fs::read(binary).with_context(cannot_read)?)?;
    folder.seal()?;
    let command = Template(vec!["{dir}/program".to_owned()]);
    Ok(Built {
        language,
        command,
        readable: Vec::new(),
        folder,
        sanitized: false,
    })
}

/// With the whole path of a program that is named without one.
fn with_program_found(mut words: Vec<String>) -> Result<Vec<String>> {
    let name = &words[0];
    if !name.starts_with(['/', '.', '{']) {
        let found =
            on_path(name).with_context(|| format!("`run` names `{name}`, which is not on PATH"))?;
        words[0] = found.display().to_string();
    }
    Ok(words)
}

fn is_a_bad_name(error: &anyhow::Error) -> bool {
    use std::io::ErrorKind::{
        AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory,
    };
    let kind = error
        .downcast_ref::<std::io::Error>()
        .map(std::io::Error::kind);
    matches!(
        kind,
        Some(AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory)
    )
}

fn failure(outcome: &Outcome, program: &Program, folder: &Folder, recipe: &Recipe) -> BuildFailure {
    let mut log = BuildLog::new(&outcome.stderr);
    if log.0.trim().is_empty() {
        log = BuildLog::new(&outcome.stdout);
    }
    for path in recipe
        .readable()
        .iter()
        .map(PathBuf::as_path)
        .chain([folder.path()])
    {
        log.0 = log.0.replace(&format!("{}/", path.display()), "");
    }
    let cause = match outcome.end {
        End::Stopped(Limit::Stdout | Limit::Stderr) | End::Exited(_) | End::Signalled(_) => {
            BuildCause::Errors
        }
        End::Stopped(limit) => BuildCause::Stopped(limit),
    };
    BuildFailure {
        cause,
        errors: log.errors(program),
        log: excerpt(&log.0, 30),
    }
}
