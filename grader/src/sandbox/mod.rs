//! Runs one command, confined and within limits, and says how it ended.
//!
//! Whatever the command does is a [`JobResult`]. An `Err` always means that the grader failed.

mod cleanup;
mod job;
mod keyboard;
mod launcher;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other_systems.rs")]
mod os;
mod relay;
mod resident;
mod scratch;
mod supervisor;
mod watch;

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use tempfile::TempPath;

pub use self::job::{
    End, Exchange, JobResult, Layers, Limit, Limits, Link, MB, Profile, Server, Typing,
};
use self::job::{Ids, Launch};
pub use self::launcher::inherited_limits;
pub use self::os::{FORK_SERVER_SOURCE, own_executable};
pub use self::resident::Resident;
use self::scratch::Root;
pub use self::scratch::{Folder, without_scratch_paths};
use self::supervisor::Supervisor;
pub use self::supervisor::supervise_if_asked;

pub struct Sandbox {
    /// There come to be as many supervisors as there have been runs at once. Each has its last
    /// outcome's peak.
    idle: Mutex<Vec<(Supervisor, u64)>>,
    root: Root,
    pub layers: Layers,
    crowded_runs: AtomicUsize,
}

pub struct Job<'a> {
    pub command: Vec<String>,
    /// A quicker way to start the command, which is taken if it works.
    pub server: Option<Server>,
    /// The working folder, and the only place that it can write to.
    pub folder: &'a Folder,
    pub stdin: &'a [u8],
    /// Without it, the input is a file.
    pub typing: Option<Typing>,
    /// With it, the input is another program's output.
    pub link: Option<Link>,
    pub environment: Vec<(String, String)>,
    /// What it may read and execute besides the system's libraries.
    pub readable: Vec<PathBuf>,
    pub profile: Profile,
    pub limits: Limits,
}

impl Sandbox {
    pub fn new() -> Result<Self> {
        let layers = os::available_layers();
        let group = layers
            .second_uid
            .map(|ids| ids.of_process(std::process::id()));
        cleanup::start()?;
        Ok(Self {
            idle: Mutex::default(),
            root: Root::new(group)?,
            layers,
            crowded_runs: AtomicUsize::new(0),
        })
    }

    /// A fresh, empty folder, removed when it is dropped.
    pub fn folder(&self) -> Result<Folder> {
        self.root.folder()
    }

    /// A named pipe for a [`Link`], which keeps what is in it as long as the file is held.
    pub fn pipe(&self) -> Result<(TempPath, std::fs::File)> {
        let path = self.root.file(&[])?;
        std::fs::remove_file(&path)?;
        nix::unistd::mkfifo(&*path, nix::sys::stat::Mode::S_IRWXU)?;
        let held = std::fs::File::options()
            .read(true)
            .write(true)
            .open(&path)?;
        Ok((path, held))
    }

    /// With the file that holds its input.
    fn launch_of(&self, job: Job) -> Result<(Launch, Option<TempPath>)> {
        let mut readable = job.readable;
        let stdin = (!job.stdin.is_empty())
            .then(|| self.root.file(job.stdin))
            .transpose()?;
        readable.extend(stdin.as_deref().map(Path::to_owned));

        let folder = job.folder.path();
        let mut environment: Vec<_> = ["HOME", "TMPDIR"]
            .map(|name| (name.to_owned(), folder.display().to_string()))
            .into();
        // Each of glibc's further arenas would take 64 MB of the address space.
        let fixed = [
            ("PATH", "/usr/bin:/bin"),
            ("LC_ALL", "C.UTF-8"),
            ("TZ", "UTC"),
            ("MALLOC_ARENA_MAX", "1"),
        ];
        environment.extend(fixed.map(|(name, value)| (name.to_owned(), value.to_owned())));
        environment.extend(job.environment);

        let ids = self.second_uid_for(folder, &readable)?;
        let launch = Launch {
            command: job.command,
            server: job.server,
            environment,
            folder: folder.to_owned(),
            stdin: stdin.as_deref().map(Path::to_owned),
            readable,
            typing: job.typing.filter(|_| os::CAN_SAMPLE),
            link: job.link,
            profile: job.profile,
            limits: job.limits,
            max_tasks: os::task_limit(ids.is_some(), job.profile, job.limits),
            grader: std::process::id(),
            ids,
            landlock: self.layers.landlock,
            seccomp: self.layers.seccomp,
        };
        Ok((launch, stdin))
    }

    /// Starts a tool that has no input, and leaves it running.
    pub fn keep_running(&self, job: Job) -> Result<Resident> {
        Resident::start(&self.launch_of(job)?.0)
    }

    pub fn run(&self, job: Job) -> Result<JobResult> {
        let (launch, _input) = self.launch_of(job)?;
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        // Under an earlier peak that is past this limit, this program's own could not be seen.
        let waiting = waiting
            .filter(|(_, peak)| *peak <= launch.limits.memory)
            .map(|(supervisor, _)| supervisor);
        let supervisor = waiting.map_or_else(Supervisor::start, Ok)?;
        let outcome = supervisor
            .run(&launch)
            .with_context(|| format!("cannot run {}", launch.command[0]))?;
        idle().push((supervisor, outcome.peak));
        self.crowded_runs
            .fetch_add(outcome.disk_was_short.into(), Relaxed);
        self.root.check_room()?;
        Ok(outcome)
    }

    /// How many runs so far have seen the disk nearly full.
    pub fn crowded_runs(&self) -> usize {
        self.crowded_runs.load(Relaxed)
    }

    /// Whether the disk has room for files that only save time.
    pub fn has_spare_room(&self) -> bool {
        !scratch::is_short_of_room(self.root.path(), 64)
    }

    /// Fails unless a large file can be written now. Unlike free space, this sees a quota.
    pub fn check_quota(&self) -> Result<()> {
        self.root.file(&vec![1; 8 * MB as usize]).map(drop)
    }

    /// A toolchain in root's home is out of a second uid's reach. Landlock then has to do alone.
    fn second_uid_for(&self, folder: &Path, readable: &[PathBuf]) -> Result<Option<Ids>> {
        let Some(ids) = self.layers.second_uid else {
            return Ok(None);
        };
        let paths = readable.iter().map(PathBuf::as_path).chain([folder]);
        let closed = |path: &&Path| {
            *path != self.root.path()
                && path
                    .metadata()
                    .is_ok_and(|m| m.is_dir() && m.mode() & 1 == 0)
        };
        match paths.flat_map(Path::ancestors).find(closed) {
            None => Ok(Some(ids)),
            Some(_) if self.layers.landlock.is_some() => Ok(None),
            Some(path) => bail!(
                "this kernel has no Landlock, so programs run as a second user, who cannot enter \
                 {}. Use a compiler and a TMPDIR outside it, or let everyone enter it (chmod o+x)",
                path.display()
            ),
        }
    }
}
