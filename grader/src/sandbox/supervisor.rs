//! The grader started anew as a supervisor: a small process that runs programs for it, one at a
//! time.
//!
//! It is a process of its own for three reasons. It has a single thread, so it may fork, and the
//! child may confine itself at leisure before it becomes the program. Forking it costs far less
//! than starting the grader's binary for every case. And it outlives a grader that is killed
//! outright, for just long enough to kill the program and all of its children.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use rustix::process::Pid;

use super::job::{JobResult, Launch};
use super::{cleanup, os, watch};

/// The supervisor's only argument.
const MARK: &str = "__supervise";

/// An outcome and the length of its stdout, which follows it as it is; or why the run failed.
type Reply = Result<(JobResult, usize), String>;

/// The grader's end. A supervisor ends when its socket is closed.
pub struct Supervisor {
    process: Child,
    socket: Arc<UnixStream>,
}

impl Supervisor {
    pub fn start() -> Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        let mut live = cleanup::live();
        // In a group of its own, a signal to the grader's whole group does not end it first.
        let process = Command::new(os::own_executable()?)
            .arg(MARK)
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .context("cannot start a supervisor")?;
        let socket = Arc::new(socket);
        live.supervisors
            .push((Pid::from_child(&process), socket.clone()));
        Ok(Self { process, socket })
    }

    /// Has it start a program, and does not wait for the outcome.
    pub fn send(&self, launch: &Launch) -> Result<()> {
        Ok((&*self.socket).write_all((serde_json::to_string(launch)? + "\n").as_bytes())?)
    }

    /// Becomes readable when the program has ended.
    pub fn socket(&self) -> &UnixStream {
        &self.socket
    }

    pub fn run(&self, launch: &Launch) -> Result<JobResult> {
        self.send(launch)?;
        let (mut replies, mut line) = (BufReader::new(&*self.socket), String::new());
        replies.read_line(&mut line)?;
        let reply: Reply = serde_json::from_str(&line).context("its supervisor was killed")?;
        let (mut outcome, length) = reply.map_err(|why| anyhow!(why))?;
        outcome.stdout = vec![0; length];
        replies.read_exact(&mut outcome.stdout)?;
        Ok(outcome)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let pid = Pid::from_child(&self.process);
        cleanup::live()
            .supervisors
            .retain(|(other, _)| *other != pid);
        cleanup::dismiss(pid, &self.socket);
    }
}

/// Does not return if this process was started as a supervisor.
pub fn supervise_if_asked() {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|argument| argument == MARK)
    {
        // Serving fails only when the grader has gone, and then nobody is left to tell.
        std::process::exit(i32::from(serve().is_err()));
    }
}

fn serve() -> Result<()> {
    let grader = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    os::prepare_supervisor();
    let mut servers = os::ForkServers::default();
    for line in BufReader::new(&grader).lines() {
        let mut stdout = Vec::new();
        let outcome = watch::run(&serde_json::from_str(&line?)?, &grader, &mut servers)
            .map_err(|error| format!("{error:#}"));
        let reply: Reply = outcome.map(|mut outcome| {
            stdout = std::mem::take(&mut outcome.stdout);
            (outcome, stdout.len())
        });
        let mut bytes = serde_json::to_vec(&reply)?;
        bytes.push(b'\n');
        (&grader).write_all(&[bytes, stdout].concat())?;
    }
    Ok(())
}
