//! Starts a program by forking a runtime that has already started, which is quicker than `exec`.
//!
//! A server has never seen a student's code, so every child starts from the same clean state.

use std::fs::File;
use std::io::{IoSlice, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::{files, syscalls};
use crate::sandbox::job::{Launch, Server};

pub const FORK_SERVER_SOURCE: &str = include_str!("fork_server.c");

/// Within what fork_server.c has room for.
const MOST_BYTES: usize = 120 * 1024;
const MOST_WORDS: usize = 1000;
const PATIENCE: Duration = Duration::from_secs(20);

/// All that is fixed when a server starts: its command, its environment and its stack.
type Setting = (Server, Vec<(String, String)>, u64);

/// A supervisor's servers. One that has failed is not tried again.
#[derive(Default)]
pub struct ForkServers(Vec<(Setting, Option<Running>)>);

struct Running {
    process: Child,
    socket: UnixStream,
}

impl ForkServers {
    /// The child, and where it says why it could not be confined. `None` if the program has to be
    /// started in the usual way.
    pub fn start(
        &mut self,
        launch: &Launch,
        streams: [BorrowedFd; 3],
        limits: &[(Resource, Rlimit)],
    ) -> Option<(Pid, File)> {
        let is_confined = launch.landlock.is_some() && launch.seccomp;
        let server = launch.server.clone().filter(|_| is_confined)?;
        let is_fixed = |(name, _): &&(String, String)| !["HOME", "TMPDIR"].contains(&&**name);
        let environment = launch.environment.iter().filter(is_fixed).cloned();
        let setting = (server, environment.collect(), launch.limits.stack);
        let known = self.0.iter().position(|(other, _)| *other == setting);
        let index = known.unwrap_or_else(|| {
            let running = Running::start(&setting).ok();
            self.0.push((setting, running));
            self.0.len() - 1
        });
        let ((server, ..), running) = &mut self.0[index];
        let Ok((pid, channel)) = running.as_ref()?.fork() else {
            *running = None;
            return None;
        };
        let arguments = &launch.command[server.own_words..];
        if give_order(launch, pid, &channel, arguments, streams, limits).is_err() {
            let _ = process::kill_process(pid, Signal::KILL);
            let _ = process::waitpid(Some(pid), WaitOptions::empty());
            return None;
        }
        Some((pid, OwnedFd::from(channel).into()))
    }
}

impl Running {
    fn start((server, environment, stack): &Setting) -> Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        // Where a process's memory lies depends on the limit on its stack as it starts.
        let usual = process::getrlimit(Resource::Stack);
        let current = Some(usual.maximum.map_or(*stack, |most| most.min(*stack)));
        process::setrlimit(Resource::Stack, Rlimit { current, ..usual })?;
        let spawned = Command::new(&server.command[0])
            .args(&server.command[1..])
            .env_clear()
            .envs(environment.iter().cloned())
            .env("HOME", &server.folder)
            .current_dir(&server.folder)
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn();
        process::setrlimit(Resource::Stack, usual)?;
        Ok(Self {
            process: spawned?,
            socket,
        })
    }

    fn fork(&self) -> Result<(Pid, UnixStream)> {
        let (mut channel, far_end) = UnixStream::pair()?;
        send(&self.socket, b"+", &[far_end.as_fd()])?;
        drop(far_end);
        channel.set_read_timeout(Some(PATIENCE))?;
        let mut pid = [0; 4];
        channel.read_exact(&mut pid)?;
        let pid = Pid::from_raw(i32::from_ne_bytes(pid)).context("it gave no process id")?;
        Ok((pid, channel))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn give_order(
    launch: &Launch,
    pid: Pid,
    channel: &UnixStream,
    arguments: &[String],
    streams: [BorrowedFd; 3],
    limits: &[(Resource, Rlimit)],
) -> Result<()> {
    let number = pid.as_raw_pid().cast_unsigned();
    for &(resource, limit) in limits {
        process::prlimit(Some(pid), resource, limit)?;
    }
    let ruleset: Option<OwnedFd> = files::rules(launch, number)?.into();
    let ruleset = ruleset.context("Landlock made no ruleset")?;
    let filter = syscalls::filter(
        launch.limits.processes,
        files::keeps_signals_inside(launch),
        number,
    )?;
    let id_of = |pid| launch.ids.map_or(0, |ids| ids.of_process(pid));
    let header = [
        std::process::id(),
        id_of(number),
        id_of(launch.grader),
        filter.len() as u32,
    ];
    let mut order = header.map(u32::to_ne_bytes).concat();
    for instruction in &filter {
        order.extend(instruction.code.to_ne_bytes());
        order.extend([instruction.jt, instruction.jf]);
        order.extend(instruction.k.to_ne_bytes());
    }
    let folder = launch.folder.as_os_str().as_encoded_bytes();
    for word in [folder]
        .into_iter()
        .chain(arguments.iter().map(String::as_bytes))
    {
        ensure!(!word.contains(&0), "an argument has a zero byte");
        order.extend(word);
        order.push(0);
    }
    ensure!(
        order.len() <= MOST_BYTES && arguments.len() <= MOST_WORDS,
        "its arguments are too long"
    );
    send(
        channel,
        &order,
        &[&streams[..], &[ruleset.as_fd()]].concat(),
    )?;
    Ok(channel.shutdown(Shutdown::Write)?)
}

fn send(mut socket: &UnixStream, bytes: &[u8], files: &[BorrowedFd]) -> Result<()> {
    let mut room = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(4))];
    let mut control = SendAncillaryBuffer::new(&mut room);
    ensure!(
        control.push(SendAncillaryMessage::ScmRights(files)),
        "too many files"
    );
    let sent = sendmsg(
        socket,
        &[IoSlice::new(bytes)],
        &mut control,
        SendFlags::NOSIGNAL,
    )?;
    Ok(socket.write_all(&bytes[sent..])?)
}
