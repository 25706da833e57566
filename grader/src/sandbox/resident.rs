//! A confined tool that keeps running, and answers one request after another.

use std::fs::File;
use std::io::{Read, Write};
use std::time::Duration;

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::cleanup::set_mode;
use super::job::Launch;
use super::supervisor::Supervisor;

/// Named pipes in its folder. A request is a line, and its reply is one byte.
const PIPES: [&str; 2] = [".requests", ".replies"];

/// Dropping it ends the tool.
pub struct Resident {
    supervisor: Supervisor,
    requests: File,
    replies: File,
}

impl Resident {
    pub(super) fn start(launch: &Launch) -> Result<Self> {
        let [requests, replies] = PIPES.map(|name| -> Result<File> {
            let path = launch.folder.join(name);
            nix::unistd::mkfifo(&path, nix::sys::stat::Mode::empty())?;
            set_mode(&path, 0o666)?;
            // Opened both ways, so as not to wait for the other end.
            Ok(File::options().read(true).write(true).open(path)?)
        });
        let (requests, replies, supervisor) = (requests?, replies?, Supervisor::start()?);
        supervisor.send(launch)?;
        Ok(Self {
            supervisor,
            requests,
            replies,
        })
    }

    /// `None` if it has ended, or does not answer in time. It is then of no more use.
    pub fn ask(&mut self, request: &str, patience: Duration) -> Option<u8> {
        // More than this could fill the pipe, and wait for ever.
        const MOST_BYTES: usize = 4000;
        let line = Some(format!("{request}\n")).filter(|line| line.len() <= MOST_BYTES)?;
        self.requests.write_all(line.as_bytes()).ok()?;
        let mut waiting = [
            PollFd::new(&self.replies, PollFlags::IN),
            PollFd::new(self.supervisor.socket(), PollFlags::IN),
        ];
        poll(&mut waiting, Some(&Timespec::try_from(patience).ok()?)).ok()?;
        let mut reply = [0];
        let has_replied = !waiting[0].revents().is_empty();
        (has_replied && self.replies.read_exact(&mut reply).is_ok()).then_some(reply[0])
    }
}
