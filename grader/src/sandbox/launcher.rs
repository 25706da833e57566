//! The grader started anew as a small launcher, which confines itself and then becomes the program.
//!
//! Confining a child between `fork` and `exec` would need `unsafe`. A process of its own does not.
//! The launcher's stdin starts as a socket to the grader, and carries its [`Report`].

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rustix::fs::Mode;
use rustix::process::{self, Resource, Rlimit, Signal, WaitOptions};
use serde::{Deserialize, Serialize};

use super::{End, Ids, Limits, MB, Profile, os};

/// The launcher's only argument, and the variable that holds its [`Launch`].
pub const MARK: &str = "__GRADER_LAUNCH";

const STACK: u64 = 64 * MB;
/// Address space on top of the memory limit, for what is reserved and never used: threads' stacks.
const RESERVED: u64 = 1024 * MB;

#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub command: Vec<String>,
    pub environment: Vec<(String, String)>,
    pub folder: PathBuf,
    pub stdin: Option<PathBuf>,
    pub readable: Vec<PathBuf>,
    pub profile: Profile,
    pub limits: Limits,
    pub max_tasks: Option<u64>,
    pub parent: u32,
    pub ids: Option<Ids>,
    pub landlock: Option<u32>,
    pub seccomp: bool,
}

/// A launcher that became the program reports nothing.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Failed(String),
    Ended { end: End, left_processes: bool },
}

/// Does not return if this process was started as a launcher.
pub fn launch_if_asked() {
    if std::env::args_os().nth(1).is_none_or(|argument| argument != MARK) {
        return;
    }
    if let Ok(mut channel) = io::stdin().as_fd().try_clone_to_owned().map(File::from) {
        let report = launch(&channel).unwrap_or_else(|error| Report::Failed(format!("{error:#}")));
        // If this fails the grader is gone, and nobody is left to tell.
        let _ = serde_json::to_vec(&report).map(|json| channel.write_all(&json));
    }
    std::process::exit(2);
}

fn launch(channel: &File) -> Result<Report> {
    let launch: Launch = serde_json::from_str(&std::env::var(MARK)?)?;
    rustix::stdio::dup2_stdin(File::open(launch.stdin.as_deref().unwrap_or(Path::new("/dev/null")))?)?;
    // So that a second uid can open /dev/stdout. Not every system lets a pipe's mode be changed.
    for pipe in [rustix::stdio::stdout(), rustix::stdio::stderr()] {
        let _ = rustix::fs::fchmod(pipe, Mode::from_raw_mode(0o666));
    }
    process::umask(Mode::from_raw_mode(0o022));
    std::env::set_current_dir(&launch.folder)?;

    let mut command = Command::new(&launch.command[0]);
    command.args(&launch.command[1..]).env_clear().envs(launch.environment.iter().cloned());
    if launch.limits.processes || !os::CAN_DIE_WITH_PARENT {
        return supervise(&launch, command, channel.try_clone()?);
    }
    set_limits(&launch)?;
    os::confine(&launch, true)?;
    Ok(Report::Failed(retried(|| Err::<(), _>(command.exec())).err().context("exec returned")?.to_string()))
}

/// A program's own children would outlive a killed grader. So this launcher stays, to kill them.
fn supervise(launch: &Launch, mut command: Command, mut channel: File) -> Result<Report> {
    os::adopt_orphans();
    thread::Builder::new().spawn(move || {
        // The grader never writes, so this returns only when the grader has gone.
        let _ = channel.read_to_end(&mut Vec::new());
        process::kill_current_process_group(Signal::KILL)
    })?;
    // Confinement applies to a thread and to what it starts, and so leaves the supervisor out of reach.
    let start = || -> Result<Child> {
        set_limits(launch)?;
        os::confine(launch, false)?;
        Ok(retried(|| command.spawn())?)
    };
    let mut child =
        thread::scope(|scope| scope.spawn(start).join()).map_err(|_| anyhow!("the launcher panicked"))??;
    let end = end_of(child.wait()?);
    let mut after_the_dead =
        std::iter::repeat_with(|| process::wait(WaitOptions::NOHANG)).skip_while(|next| matches!(next, Ok(Some(_))));
    Ok(Report::Ended { end, left_processes: matches!(after_the_dead.next(), Some(Ok(None))) })
}

pub fn end_of(status: ExitStatus) -> End {
    status.signal().map_or(End::Exited(status.code().unwrap_or(0)), End::Signalled)
}

/// A file that the grader has just written is busy until its other children have let go of it.
fn retried<T>(mut start: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..100 {
        match start() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => thread::sleep(Duration::from_millis(20)),
            other => return other,
        }
    }
    start()
}

fn set_limits(launch: &Launch) -> Result<()> {
    let limits = launch.limits;
    let set = |resource, soft: u64, hard: u64| {
        let ceiling = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let limit = Rlimit { current: Some(soft.min(ceiling)), maximum: Some(hard.min(ceiling)) };
        process::setrlimit(resource, limit).with_context(|| format!("cannot limit {resource:?}"))
    };
    // The grader stops a program sooner where it can watch it. This one holds whatever happens.
    let seconds = limits.seconds.ceil() as u64 + u64::from(os::CAN_SAMPLE);
    set(Resource::Cpu, seconds, seconds + 1)?;
    let address_space = limits.limit_address_space && os::CAN_LIMIT_ADDRESS_SPACE;
    let fixed = [
        (Resource::Core, Some(0)),
        (Resource::Fsize, Some(limits.file_size)),
        (Resource::Nofile, Some(if launch.profile == Profile::Build { 256 } else { 128 })),
        (Resource::Stack, Some(STACK)),
        (Resource::Nproc, launch.max_tasks),
        (Resource::As, address_space.then_some(limits.memory + RESERVED)),
    ];
    fixed.into_iter().try_for_each(|(resource, limit)| limit.map_or(Ok(()), |limit| set(resource, limit, limit)))
}
