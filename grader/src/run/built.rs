//! What comes of a build.

use std::path::PathBuf;
use std::sync::Arc;

use elf::ElfBytes;
use elf::endian::AnyEndian;

use crate::language::{BuildLog, CompilerError, Language, Location, MISSING_LIBRARY, Template};
use crate::model::Case;
use crate::sandbox::{Folder, Limit, MB, Server};

pub enum Build {
    Built(Built),
    Failed(BuildFailure),
}

impl Build {
    pub fn as_built(&self) -> Option<&Built> {
        match self {
            Self::Built(built) => Some(built),
            Self::Failed(_) => None,
        }
    }

    /// All that the compiler printed.
    pub fn log(&self) -> &BuildLog {
        match self {
            Self::Built(built) => &built.log,
            Self::Failed(failure) => &failure.whole_log,
        }
    }

    pub fn built(self) -> Option<Built> {
        match self {
            Self::Built(built) => Some(built),
            Self::Failed(_) => None,
        }
    }
}

pub struct Built {
    pub language: &'static Language,
    pub folder: Folder,
    /// `{dir}` and `{memory}` are still to be filled in.
    pub command: Template,
    /// What it may read, besides its folder.
    pub readable: Vec<PathBuf>,
    pub sanitized: bool,
    /// What it needs of its folder to run in another: all but a compiled language's sources.
    pub needed: Vec<String>,
    /// Whether any of that is data, which must lie in the folder where it runs.
    pub has_data: bool,
    pub start: Start,
    /// The class and the file that it starts in.
    pub entry: [String; 2],
    /// For the cases that do not run this program as it is.
    pub parts: Vec<Part>,
    /// The checker program, for the cases that are a dialogue with it.
    pub judge: Option<Arc<Built>>,
    /// What the build printed.
    pub log: BuildLog,
}

/// What a built program's command is.
pub enum Start {
    /// Its language's `run`.
    Usual,
    /// The same, for the driver of trials. So many words follow its script.
    Driver(usize),
    Other,
    /// A shared object, which only this server can run.
    Loaded(Server),
}

pub struct BuildFailure {
    pub cause: BuildCause,
    pub errors: Vec<CompilerError>,
    /// The start of `whole_log`.
    pub log: String,
    pub whole_log: BuildLog,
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
    pub(super) fn new(cause: BuildCause, log: String) -> Self {
        Self {
            cause,
            errors: Vec::new(),
            log,
            whole_log: BuildLog::new(&[]),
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

    /// Whether the machine may be to blame: no error points to a line or to the linker, or a header
    /// is missing.
    pub fn is_doubtful(&self) -> bool {
        let is_plain = |error: &CompilerError| {
            error.id != MISSING_LIBRARY && (error.location.is_some() || error.id != "other")
        };
        matches!(self.cause, BuildCause::Errors | BuildCause::NothingMade(_))
            && !self.errors.iter().any(is_plain)
    }

    pub fn location(&self) -> Option<Location> {
        self.errors.first()?.location.clone()
    }
}

/// The program as it is built for some of the cases.
pub struct Part {
    /// `None` for the cases that run `main`.
    pub harness: Option<usize>,
    /// The numbers of the calls that it is for. `None` for all.
    pub calls: Option<Vec<usize>>,
    pub outcome: Result<Built, Unbuilt>,
}

/// Why some of the cases cannot be run, though the program's own code builds.
#[derive(Clone, Debug, PartialEq)]
pub enum Unbuilt {
    /// The program has no such name. It may have a similar one.
    Missing {
        name: String,
        similar: Option<String>,
    },
    /// The compiler's first error, and its log.
    Refused { error: String, log: String },
}

impl Built {
    /// What runs this case.
    pub fn part_for(&self, case: &Case) -> Result<&Self, &Unbuilt> {
        let number = case.call().map(|call| call.number);
        let fits = |part: &&Part| {
            let holds = |calls: &Vec<usize>| number.is_some_and(|it| calls.contains(&it));
            part.harness == case.entry.harness() && part.calls.as_ref().is_none_or(holds)
        };
        self.parts
            .iter()
            .find(fits)
            .map_or(Ok(self), |part| part.outcome.as_ref())
    }

    pub fn has_sanitized_part(&self) -> bool {
        let mut parts = self.parts.iter().flat_map(|it| &it.outcome);
        self.sanitized || parts.any(|it| it.sanitized)
    }

    /// Whether its code and global variables are far from any limit on address space, which a
    /// sanitized program runs without.
    pub fn is_small(&self) -> bool {
        let size = || {
            let bytes = self.folder.read("program", 64 * MB)?;
            let file = ElfBytes::<AnyEndian>::minimal_parse(&bytes).ok()?;
            Some(file.segments()?.iter().map(|it| it.p_memsz).sum::<u64>())
        };
        size().is_some_and(|size| size < 256 * MB)
    }

    pub fn sanitizes(&self, case: &Case) -> bool {
        self.part_for(case).is_ok_and(|part| part.sanitized)
    }
}
