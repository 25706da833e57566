//! Joins a program to another that a second supervisor runs: what each prints is the other's input.
//!
//! The two supervisors talk through named pipes. Besides the data, each says when its program waits
//! with nothing left to read, and when it has ended. So waiting for the other costs no time, and
//! waiting for each other can be told from being slow.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, ErrorKind, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::process::Pid;

use super::job::{Exchange, Link, Utterance};
use super::os;

/// Each message is one of these and a number: of bytes that follow, of bytes read so far, or 1 for
/// an end after which the other may go on.
const DATA: u8 = 0;
const WAITING: u8 = 1;
const ENDED: u8 = 2;
const HEAD: usize = 9;

/// How much of a dialogue is kept: so many turns at each end, and so much of each.
const KEPT_TURNS: usize = 10;
const KEPT_BYTES: usize = 400;

pub struct Relay<'a> {
    pub link: &'a Link,
    incoming: File,
    outgoing: File,
    /// `None` once the input has ended.
    stdin: Option<PipeWriter>,
    unparsed: VecDeque<u8>,
    for_program: VecDeque<u8>,
    for_other: VecDeque<u8>,
    sent: u64,
    received: u64,
    other_waits: bool,
    other_end: Option<bool>,
    has_ended: bool,
    pub exchange: Exchange,
}

impl<'a> Relay<'a> {
    pub fn new(link: &'a Link, stdin: PipeWriter) -> io::Result<Self> {
        let flags = OFlags::RDWR | OFlags::NONBLOCK | OFlags::CLOEXEC;
        let open = |path| rustix::fs::open(path, flags, Mode::empty()).map(File::from);
        rustix::io::ioctl_fionbio(&stdin, true)?;
        Ok(Self {
            link,
            incoming: open(&link.incoming)?,
            outgoing: open(&link.outgoing)?,
            stdin: Some(stdin),
            unparsed: VecDeque::new(),
            for_program: VecDeque::new(),
            for_other: VecDeque::new(),
            sent: 0,
            received: 0,
            other_waits: false,
            other_end: None,
            has_ended: false,
            exchange: Exchange::default(),
        })
    }

    /// Readable when the other has said something.
    pub fn news(&self) -> BorrowedFd<'_> {
        self.incoming.as_fd()
    }

    /// How long until there is more to do, whatever the other says.
    pub fn pause(&self) -> Option<Duration> {
        let is_closing = self.other_end.is_some() && self.stdin.is_some();
        let is_busy = is_closing || !self.for_program.is_empty() || !self.for_other.is_empty();
        is_busy.then_some(Duration::from_millis(1))
    }

    /// Passes on what the program has printed.
    pub fn tell(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.say(DATA, bytes.len() as u64);
            self.for_other.extend(bytes);
            (self.sent, self.other_waits) = (self.sent + bytes.len() as u64, false);
            self.note(true, bytes);
        }
    }

    /// Moves all that can be moved now. A judge's input ends only when it asks for more, which
    /// shows whether its verdict came first.
    pub fn pump(&mut self, pid: Pid) {
        self.swap_messages();
        let written = self
            .stdin
            .as_ref()
            .map(|mut pipe| pipe.write(self.for_program.as_slices().0));
        match written {
            Some(Ok(length)) => drop(self.for_program.drain(..length)),
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {}
            _ => self.for_program.clear(),
        }
        let is_over = self.other_end.is_some() && self.for_program.is_empty();
        if is_over && (!self.link.is_judge || !os::CAN_SAMPLE || self.waits(pid)) {
            self.exchange.saw_the_end |= self.stdin.take().is_some();
        }
    }

    /// Whether the program waits for input that has not come.
    fn waits(&self, pid: Pid) -> bool {
        let is_read = |pipe: &PipeWriter| rustix::io::ioctl_fionread(pipe) == Ok(0);
        self.for_program.is_empty()
            && self.stdin.as_ref().is_some_and(is_read)
            && os::waits_for_input(pid, self.link.has_children)
    }

    /// Whether it is the other's turn, so that this program's waiting is not its own fault.
    pub fn is_held_up(&mut self, pid: Pid) -> bool {
        let waits = self.waits(pid);
        if waits && self.link.is_judge && self.for_other.is_empty() {
            self.say(WAITING, self.received);
        }
        waits && !self.other_waits
    }

    pub fn is_deadlocked(&self, pid: Pid) -> bool {
        self.other_waits && self.waits(pid)
    }

    /// Whether the judge has ended, and wants no more of this program.
    pub fn is_dismissed(&self) -> bool {
        self.other_end == Some(false)
    }

    /// Says that the program has ended, and with which status if by itself.
    pub fn end(&mut self, status: Option<i32>) {
        if !std::mem::replace(&mut self.has_ended, true) {
            let may_go_on = !self.link.is_judge || status == Some(self.link.approval);
            self.say(ENDED, may_go_on.into());
            self.swap_messages();
            // The other supervisor reads as long as it lives, so this is only a last resort.
            for _ in 0..30_000 {
                if self.for_other.is_empty() {
                    break;
                }
                std::thread::sleep(Duration::from_millis(1));
                self.swap_messages();
            }
        }
    }

    fn say(&mut self, kind: u8, number: u64) {
        self.for_other
            .extend([kind].into_iter().chain(number.to_le_bytes()));
    }

    fn swap_messages(&mut self) {
        while let Ok(length @ 1..) = self.outgoing.write(self.for_other.as_slices().0) {
            self.for_other.drain(..length);
        }
        let mut buffer = [0; 32 * 1024];
        while let Ok(length @ 1..) = self.incoming.read(&mut buffer) {
            self.unparsed.extend(&buffer[..length]);
        }
        while self.unparsed.len() >= HEAD {
            let number = u64::from_le_bytes(std::array::from_fn(|at| self.unparsed[1 + at]));
            let kind = self.unparsed[0];
            let length = if kind == DATA { number as usize } else { 0 };
            if self.unparsed.len() < HEAD + length {
                break;
            }
            let data = Vec::from_iter(self.unparsed.drain(..HEAD + length).skip(HEAD));
            self.other_waits = kind == WAITING && number == self.sent;
            match kind {
                DATA => {
                    self.received += number;
                    self.note(false, &data);
                    self.for_program.extend(data);
                }
                ENDED => self.other_end = Some(number == 1),
                _ => {}
            }
        }
        if self.other_end.is_some() {
            self.for_other.clear();
        }
    }

    fn note(&mut self, is_own: bool, bytes: &[u8]) {
        let Exchange {
            turns, left_out, ..
        } = &mut self.exchange;
        if turns.last().is_none_or(|last| last.is_own != is_own) {
            if turns.len() == 2 * KEPT_TURNS {
                turns.remove(KEPT_TURNS);
                *left_out += 1;
            }
            turns.push(Utterance {
                is_own,
                bytes: Vec::new(),
            });
        }
        if let Some(Utterance { bytes: kept, .. }) = turns.last_mut() {
            kept.extend(bytes.iter().take(KEPT_BYTES - kept.len()));
        }
    }
}

/// The other must not be left waiting by a run that failed.
impl Drop for Relay<'_> {
    fn drop(&mut self) {
        self.end(None);
    }
}
