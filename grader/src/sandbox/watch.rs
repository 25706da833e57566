//! The supervisor's part in a run: reads the output, watches the limits, and kills what is left.

use std::io::{PipeReader, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::job::{End, JobResult, Launch, Limit, Profile, Usage};
use super::keyboard::Keyboard;
use super::launcher::{self, Started};
use super::relay::Relay;
use super::{os, scratch};

const TICK: Duration = Duration::from_millis(20);
/// Looking at a group of processes is slow, and most builds are over before this.
const BUILD_TICK: Duration = Duration::from_millis(250);
/// How long a stopped program has to say where it was.
const GRACE: Duration = Duration::from_millis(60);
const MAX_PROCESSES: usize = 64;
const MAX_THREADS: usize = 512;
/// How much is kept of each end of stderr, and of the start of output that was too long.
const KEPT: usize = 16 * 1024;

pub fn run(
    launch: &Launch,
    grader: &UnixStream,
    servers: &mut os::ForkServers,
) -> Result<JobResult> {
    let (mut keyboard, mut stdin) = (None, None);
    if let Some((typing, path)) = launch.typing.as_ref().zip(launch.stdin.as_ref()) {
        let (reader, writer) = std::io::pipe()?;
        (keyboard, stdin) = (
            Some(Keyboard::new(writer, std::fs::read(path)?, typing)),
            Some(reader),
        );
    }
    let mut relay = None;
    if let Some(link) = &launch.link {
        let (reader, writer) = std::io::pipe()?;
        (relay, stdin) = (Some(Relay::new(link, writer)?), Some(reader));
    }
    let started = launcher::start(launch, stdin, servers)?;
    let mut watch = Watch {
        keyboard,
        relay,
        ..Watch::new(launch, &started, grader)
    };
    let stopped = watch.until_over();

    // The leader is reaped only after the kill, so that its number cannot yet be another group's.
    let others =
        || os::usage(started.pid, true, MAX_PROCESSES).is_some_and(|usage| usage.living > 0);
    let left_processes = launch.limits.processes
        && launch.profile == Profile::Run
        && matches!(stopped, Ok(None))
        && others();
    let _ = process::kill_process_group(started.pid, Signal::KILL);
    let (_, status) = process::waitpid(Some(started.pid), WaitOptions::empty())?
        .context("the program was not there")?;
    while process::waitpgid(started.pid, WaitOptions::empty()).is_ok() {}

    let stopped = stopped?;
    started.check_launch()?;
    while watch.over_output_limit().is_none() && watch.read(Duration::ZERO)? {}
    let peak = os::peak_of_children();
    let end = status.terminating_signal().map_or(
        End::Exited(status.exit_status().unwrap_or(0)),
        End::Signalled,
    );
    let end = match (stopped.or(watch.over_output_limit()), end) {
        (Some(limit), _) => End::Stopped(limit),
        (None, End::Signalled(signal)) if signal == Signal::XCPU.as_raw() => {
            End::Stopped(Limit::Computing)
        }
        (None, End::Signalled(signal)) if signal == Signal::XFSZ.as_raw() => {
            End::Stopped(Limit::Files)
        }
        (None, End::Exited(_)) if went_over_unseen(launch, peak) => End::Stopped(Limit::Memory),
        (None, end) => end,
    };
    let exchange = watch.relay.take().map(|mut relay| {
        relay.end(status.exit_status().filter(|_| stopped.is_none()));
        std::mem::take(&mut relay.exchange)
    });
    let seconds = watch.cpu_seconds + watch.asleep.as_secs_f64();
    let [mut stdout, stderr] = watch.streams;
    if matches!(end, End::Stopped(_)) {
        stdout.kept.truncate(KEPT);
        stdout.kept.shrink_to_fit();
    }
    Ok(JobResult {
        end,
        printed: [stdout.total, stderr.total],
        reads: watch
            .keyboard
            .map(|keyboard| keyboard.reads)
            .unwrap_or_default(),
        disk_was_short: watch.disk_was_short || scratch::is_short_of_room(&launch.folder, 4),
        stdout: stdout.kept,
        stderr: stderr.kept,
        seconds,
        left_processes,
        peak,
        was_forked: started.was_forked,
        exchange: exchange.unwrap_or_default(),
    })
}

/// Whether it passed its limit on memory between two samples. Before its `exec` it was a copy of
/// the supervisor.
fn went_over_unseen(launch: &Launch, peak: u64) -> bool {
    peak > launch.limits.memory
        && os::inherited_memory().is_some_and(|it| it <= launch.limits.memory)
}

struct Stream<'a> {
    /// `None` once it has been closed.
    pipe: Option<&'a PipeReader>,
    kept: Vec<u8>,
    total: u64,
}

struct Watch<'a> {
    launch: &'a Launch,
    pid: Pid,
    /// Becomes readable when the program ends.
    exit: Option<OwnedFd>,
    /// Becomes readable only when the grader has gone, or wants the run to end.
    grader: &'a UnixStream,
    streams: [Stream<'a>; 2],
    tick: Duration,
    cpu_seconds: f64,
    asleep: Duration,
    keyboard: Option<Keyboard<'a>>,
    relay: Option<Relay<'a>>,
    /// Whether what it prints is no longer its own doing, and so is not passed on.
    is_stopping: bool,
    disk_was_short: bool,
    /// Its count of reads when one last brought anything, and its count of bytes.
    fruitful_reads: (u64, u64),
    /// How often it has been traced, and the time that this cost it.
    traces: (u32, f64),
}

impl<'a> Watch<'a> {
    fn new(launch: &'a Launch, started: &'a Started, grader: &'a UnixStream) -> Self {
        Self {
            launch,
            pid: started.pid,
            exit: os::exit_notice(started.pid),
            grader,
            streams: [&started.stdout, &started.stderr].map(|pipe| Stream {
                pipe: Some(pipe),
                kept: Vec::new(),
                total: 0,
            }),
            tick: if launch.profile == Profile::Build {
                BUILD_TICK
            } else {
                TICK
            },
            cpu_seconds: 0.0,
            asleep: Duration::ZERO,
            keyboard: None,
            relay: None,
            is_stopping: false,
            disk_was_short: false,
            fruitful_reads: (0, 0),
            traces: (0, 0.0),
        }
    }

    /// Returns the limit that the program ran into, if it did not end by itself.
    fn until_over(&mut self) -> Result<Option<Limit>> {
        let started = Instant::now();
        let (mut sampled, mut printed) = (started, 0);
        while !self.has_ended()? {
            let pause = self
                .keyboard
                .as_ref()
                .and_then(Keyboard::pause)
                .or_else(|| self.relay.as_ref()?.pause())
                .unwrap_or(self.tick);
            self.read(self.tick.saturating_sub(sampled.elapsed()).min(pause))?;
            self.type_if_awaited()?;
            let is_dismissed = self.relay.as_ref().is_some_and(Relay::is_dismissed);
            let mut limit = self
                .over_output_limit()
                .or(is_dismissed.then_some(Limit::Dismissal));
            if limit.is_none() && sampled.elapsed() >= self.tick {
                let total = self.streams[0].total + self.streams[1].total;
                limit = self.sample(sampled.elapsed(), total - printed);
                (sampled, printed) = (Instant::now(), total);
                let patience = 60.0 + 30.0 * self.launch.limits.seconds;
                ensure!(
                    self.waited(started) < patience,
                    "the machine is too busy to time it fairly. Try again with fewer jobs"
                );
            }
            if let Some(limit) = limit {
                self.is_stopping = true;
                let limit = self.name_deadlock(limit)?;
                self.ask_to_stop()?;
                return Ok(Some(limit));
            }
        }
        Ok(None)
    }

    /// A program in a dialogue that has slept its time away may have been waiting. What it writes
    /// out when it is asked to shows why.
    fn name_deadlock(&mut self, limit: Limit) -> Result<Limit> {
        let is_waiting = |relay: &&Relay| limit == Limit::Sleeping && relay.is_deadlocked(self.pid);
        let Some(relay) = self.relay.as_ref().filter(is_waiting) else {
            return Ok(limit);
        };
        let (asked, before) = (Instant::now(), self.streams[0].total);
        if relay.link.flushes_on_signal && process::kill_process(self.pid, Signal::WINCH).is_ok() {
            while asked.elapsed() < 5 * GRACE && self.streams[0].total == before {
                self.read(TICK)?;
            }
        }
        Ok(if self.streams[0].total > before {
            Limit::Unflushed
        } else {
            Limit::Deadlock
        })
    }

    fn type_if_awaited(&mut self) -> Result<()> {
        let (pid, has_children) = (self.pid, self.launch.limits.processes);
        let outputs = self.streams.each_ref().map(|it| it.pipe);
        if self
            .keyboard
            .as_mut()
            .is_some_and(|keyboard| keyboard.is_awaited(pid, has_children, outputs))
        {
            while self.over_output_limit().is_none() && self.read(Duration::ZERO)? {}
            let printed = self.streams[0].kept.len();
            self.keyboard
                .iter_mut()
                .for_each(|keyboard| keyboard.type_next(printed));
        }
        Ok(())
    }

    /// How a lone program is known to be stuck, if it is. Only then may it be stopped before its
    /// time.
    fn stuck(&mut self, usage: &Usage) -> Option<Limit> {
        const EMPTY_READS: u64 = 20_000;
        let limits = self.launch.limits;
        if limits.processes || !usage.awake {
            return None;
        }
        if let Some((reads, bytes)) = os::reads_so_far(self.pid) {
            if bytes != self.fruitful_reads.1 {
                self.fruitful_reads = (reads, bytes);
            } else if reads - self.fruitful_reads.0 > EMPTY_READS
                && self.cpu_seconds > limits.seconds / 8.0
            {
                return Some(Limit::Input);
            }
        }
        // Twice: soon, and once more for a loop that takes a while to settle.
        let due = [0.05, 0.3].get(self.traces.0 as usize)? * limits.seconds;
        if usage.threads > 1 || self.cpu_seconds < due {
            return None;
        }
        let repeats = os::repeats_its_state(self.pid);
        let after =
            os::usage(self.pid, false, 1).map_or(usage.cpu_seconds, |after| after.cpu_seconds);
        self.traces = (self.traces.0 + 1, self.traces.1 + after - usage.cpu_seconds);
        repeats.then_some(Limit::Repetition)
    }

    fn waited(&self, since: Instant) -> f64 {
        since.elapsed().as_secs_f64() - self.cpu_seconds - self.asleep.as_secs_f64()
    }

    fn has_ended(&self) -> Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.pid), options)?.is_some())
    }

    /// Waits up to `timeout` for output or for the end. Returns whether there was any output.
    fn read(&mut self, timeout: Duration) -> Result<bool> {
        let pipes = self
            .streams
            .iter()
            .filter_map(|stream| stream.pipe.map(AsFd::as_fd));
        let mut waiting: Vec<_> = pipes
            .chain(self.exit.as_ref().map(OwnedFd::as_fd))
            .chain(self.relay.as_ref().map(Relay::news))
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN))
            .collect();
        let timeout = if waiting.is_empty() {
            timeout.min(Duration::from_millis(1))
        } else {
            timeout
        };
        waiting.push(PollFd::new(self.grader, PollFlags::IN));
        match poll(&mut waiting, Some(&Timespec::try_from(timeout)?)) {
            Err(rustix::io::Errno::INTR) => return Ok(true),
            other => other?,
        };
        let ready: Vec<bool> = waiting.iter().map(|fd| !fd.revents().is_empty()).collect();

        ensure!(ready.last() == Some(&false), "the grader has gone");

        let (mut buffer, mut any) = ([0; 32 * 1024], false);
        let open = self
            .streams
            .iter_mut()
            .enumerate()
            .filter(|(_, stream)| stream.pipe.is_some());
        for ((index, stream), _) in open.zip(ready).filter(|(_, ready)| *ready) {
            let length = stream
                .pipe
                .map_or(Ok(0), |mut pipe| pipe.read(&mut buffer))?;
            if length == 0 {
                stream.pipe = None;
            }
            any |= length > 0;
            stream.total += length as u64;
            if let Some(relay) = self
                .relay
                .as_mut()
                .filter(|_| index == 0 && !self.is_stopping)
            {
                relay.tell(&buffer[..length]);
            }
            if index == 1 || stream.total <= self.launch.limits.output {
                stream.kept.extend_from_slice(&buffer[..length]);
            }
            if index == 1 && stream.kept.len() > 4 * KEPT {
                stream.kept.drain(KEPT..stream.kept.len() - KEPT);
            }
        }
        self.relay.iter_mut().for_each(|relay| relay.pump(self.pid));
        Ok(any)
    }

    fn over_output_limit(&self) -> Option<Limit> {
        let over = self
            .streams
            .iter()
            .position(|stream| stream.total > self.launch.limits.output)?;
        Some([Limit::Stdout, Limit::Stderr][over])
    }

    fn sample(&mut self, elapsed: Duration, printed: u64) -> Option<Limit> {
        let limits = self.launch.limits;
        let usage = os::usage(self.pid, limits.processes, MAX_PROCESSES).unwrap_or_default();
        self.cpu_seconds = self.cpu_seconds.max(usage.cpu_seconds - self.traces.1);
        self.disk_was_short |= scratch::is_short_of_room(&self.launch.folder, 4);
        if self
            .relay
            .as_mut()
            .is_some_and(|relay| relay.is_held_up(self.pid))
        {
            // The other program's time is not this one's.
        } else if usage.processes == 0 {
            // Nothing tells sleep from a busy machine here, so the clock gets five times the limit.
            self.asleep += elapsed / 5;
        } else if !usage.awake && printed < KEPT as u64 {
            // A program that prints fast waits to be read. And one look at it says little about a
            // long gap, in which the supervisor may not have had its turn.
            self.asleep += elapsed.min(2 * self.tick);
        }
        let asleep = self.asleep.as_secs_f64();
        if usage.processes > MAX_PROCESSES || usage.threads > MAX_THREADS {
            Some(Limit::Processes)
        } else if usage.memory > limits.memory {
            Some(Limit::Memory)
        } else if scratch::is_overfull(&self.launch.folder, 4 * limits.file_size) {
            Some(Limit::Files)
        } else if self.cpu_seconds + asleep > limits.seconds {
            Some(if asleep > self.cpu_seconds {
                Limit::Sleeping
            } else {
                Limit::Computing
            })
        } else {
            self.stuck(&usage)
        }
    }

    /// Gives a lone program a moment to write out its buffered output and its last words.
    fn ask_to_stop(&mut self) -> Result<()> {
        let asked = Instant::now();
        if !self.launch.limits.processes && process::kill_process(self.pid, Signal::XCPU).is_ok() {
            while asked.elapsed() < GRACE && !self.has_ended()? {
                self.read(TICK)?;
            }
        }
        Ok(())
    }
}
