//! Starts a program: the supervisor forks, and the child confines itself and then becomes the
//! program.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fork::Fork;
use rustix::fs::Mode;
use rustix::process::{self, Pid, Resource, Rlimit};

use super::job::{Launch, MB, Profile};
use super::os;

/// Address space on top of the memory limit, for what is reserved and never used: threads' stacks.
const RESERVED: u64 = 1024 * MB;

pub struct Started {
    /// Also the number of its process group.
    pub pid: Pid,
    pub stdout: PipeReader,
    pub stderr: PipeReader,
    /// Closed by a successful `exec`. Anything in it is the grader's failure, not the program's.
    failure: File,
    pub was_forked: bool,
}

impl Started {
    /// For when the child has ended.
    pub fn check_launch(&self) -> Result<()> {
        let mut why = String::new();
        (&self.failure).read_to_string(&mut why)?;
        ensure!(why.is_empty(), "{why}");
        Ok(())
    }
}

/// Only for a process with one thread, whose child is then free to allocate.
pub fn start(
    launch: &Launch,
    keyboard: Option<PipeReader>,
    servers: &mut os::ForkServers,
) -> Result<Started> {
    let ((stdout, out), (stderr, err)) = (io::pipe()?, io::pipe()?);
    // So that a second uid can open /dev/stdout. Not every system lets a pipe's mode be changed.
    let modes = [(out.as_fd(), 0o666), (err.as_fd(), 0o666)];
    for (pipe, mode) in modes
        .into_iter()
        .chain(keyboard.as_ref().map(|it| (it.as_fd(), 0o444)))
    {
        let _ = rustix::fs::fchmod(pipe, Mode::from_raw_mode(mode));
    }
    let input: OwnedFd = match keyboard {
        Some(pipe) => pipe.into(),
        None => File::open(launch.stdin.as_deref().unwrap_or(Path::new("/dev/null")))?.into(),
    };
    let streams = [input.as_fd(), out.as_fd(), err.as_fd()];
    let forked = servers.start(launch, streams, &resource_limits(launch));
    let was_forked = forked.is_some();
    let (pid, failure) = forked.map_or_else(|| fork_and_exec(launch, streams), Ok)?;
    Ok(Started {
        pid,
        stdout,
        stderr,
        failure,
        was_forked,
    })
}

fn fork_and_exec(launch: &Launch, streams: [BorrowedFd; 3]) -> Result<(Pid, File)> {
    let (failure, mut report) = io::pipe()?;
    let supervisor = std::process::id();
    match fork::fork().context("cannot start a process")? {
        Fork::Parent(pid) => {
            let pid = Pid::from_raw(pid).context("fork returned no process id")?;
            // Both sides do this, so that the group exists whichever runs first.
            let _ = process::setpgid(Some(pid), Some(pid));
            Ok((pid, OwnedFd::from(failure).into()))
        }
        Fork::Child => {
            let Err(error) = become_program(launch, supervisor, streams);
            let _ = write!(report, "{error:#}");
            std::process::exit(2)
        }
    }
}

fn become_program(
    launch: &Launch,
    supervisor: u32,
    [stdin, stdout, stderr]: [BorrowedFd; 3],
) -> Result<Infallible> {
    process::setpgid(None, None)?;
    rustix::stdio::dup2_stdin(stdin)?;
    rustix::stdio::dup2_stdout(stdout)?;
    rustix::stdio::dup2_stderr(stderr)?;
    process::umask(Mode::from_raw_mode(0o022));
    std::env::set_current_dir(&launch.folder)?;

    let mut command = Command::new(&launch.command[0]);
    command
        .args(&launch.command[1..])
        .env_clear()
        .envs(launch.environment.iter().cloned());
    for (resource, limit) in resource_limits(launch) {
        process::setrlimit(resource, limit)
            .with_context(|| format!("cannot limit {resource:?}"))?;
    }
    os::confine(launch, supervisor)?;
    // A file that the grader has just written is busy until a process that it was starting lets go
    // of it.
    for _ in 0..100 {
        match command.exec() {
            error if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(20))
            }
            error => return Err(error.into()),
        }
    }
    Err(command.exec().into())
}

/// The flags of `ulimit` whose hard limits, as the grader inherited them, are below what these
/// need.
pub fn inherited_limits(stack: u64, file_size: u64, seconds: f64) -> Vec<&'static str> {
    // A sanitizer or a virtual machine reserves far more address space than any limit allows.
    let needs = [
        ("-s", Resource::Stack, stack - MB),
        ("-v", Resource::As, u64::MAX),
        ("-d", Resource::Data, u64::MAX),
        ("-f", Resource::Fsize, file_size),
        ("-t", Resource::Cpu, seconds.ceil() as u64 + 2),
        ("-n", Resource::Nofile, 256),
    ];
    let is_short = |resource, need| {
        process::getrlimit(resource)
            .maximum
            .is_some_and(|most| most < need)
    };
    needs
        .into_iter()
        .filter(|&(_, resource, need)| is_short(resource, need))
        .map(|(flag, ..)| flag)
        .collect()
}

fn resource_limits(launch: &Launch) -> Vec<(Resource, Rlimit)> {
    let limits = launch.limits;
    let capped = |resource, soft: u64, hard: u64| {
        let ceiling = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let limit = Rlimit {
            current: Some(soft.min(ceiling)),
            maximum: Some(hard.min(ceiling)),
        };
        (resource, limit)
    };
    // The supervisor stops a program sooner where it can watch it. This one holds whatever happens.
    let seconds = limits.seconds.ceil() as u64 + u64::from(os::CAN_SAMPLE);

    let address_space = limits.limit_address_space && os::CAN_LIMIT_ADDRESS_SPACE;
    let fixed = [
        (Resource::Core, Some(0)),
        (Resource::Fsize, Some(limits.file_size)),
        (
            Resource::Nofile,
            Some(if launch.profile == Profile::Build {
                256
            } else {
                128
            }),
        ),
        (Resource::Stack, Some(limits.stack)),
        (Resource::Nproc, launch.max_tasks),
        (
            Resource::As,
            os::CAN_LIMIT_ADDRESS_SPACE.then_some(if address_space {
                limits.memory + RESERVED
            } else {
                u64::MAX
            }),
        ),
        (
            Resource::Data,
            os::CAN_LIMIT_ADDRESS_SPACE.then_some(u64::MAX),
        ),
    ];
    let fixed = fixed
        .into_iter()
        .filter_map(|(resource, limit)| Some(capped(resource, limit?, limit?)));
    fixed
        .chain([capped(Resource::Cpu, seconds, seconds + 1)])
        .collect()
}
