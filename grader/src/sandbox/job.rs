//! What a run is given, and what comes of it, as data.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub const MB: u64 = 1 << 20;

/// The ways of confining that work on this machine, for this user.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layers {
    /// The version of Landlock's interface.
    pub landlock: Option<u32>,
    pub seccomp: bool,
    /// Unused user ids to run as. Only root has any.
    pub second_uid: Option<Ids>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ids {
    pub first: u32,
    pub count: u32,
}

impl Ids {
    /// The id that goes with a process, so that no two at once have the same.
    pub fn of_process(self, pid: u32) -> u32 {
        self.first + pid % self.count
    }
}

impl Layers {
    /// Whether anything keeps a program away from the user's files.
    pub fn protect_files(self) -> bool {
        self.landlock.is_some() || self.second_uid.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Profile {
    /// Starts processes, and reads the system's tools and headers.
    Build,
    Run,
    /// Like `Run`, but with the address space and the view of itself that AddressSanitizer needs.
    Sanitize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// Time spent computing or asleep. Time spent waiting for a busy machine does not count.
    pub seconds: f64,
    pub memory: u64,
    pub limit_address_space: bool,
    pub stack: u64,
    /// Bytes on stdout, and as many again on stderr.
    pub output: u64,
    pub file_size: u64,
    pub processes: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct JobResult {
    pub end: End,
    /// Only its start, if the program was stopped for printing too much.
    pub stdout: Vec<u8>,
    /// The start and the end of it.
    pub stderr: Vec<u8>,
    /// How many bytes it wrote to each.
    pub printed: [u64; 2],
    /// With [`Typing`], the length of stdout each time that it waited for input.
    pub reads: Vec<usize>,
    /// Whether the disk was seen to be nearly full while it ran.
    pub disk_was_short: bool,
    /// As last sampled, so 0 for a quick program.
    pub seconds: f64,
    /// Whether it left processes running, which were then killed.
    pub left_processes: bool,
    /// The most memory that it, or any earlier program of its supervisor, had at once.
    pub peak: u64,
    /// Whether it was started by its [`Server`].
    pub was_forked: bool,
    /// Only with a [`Link`].
    pub exchange: Exchange,
}

/// A program's end of a dialogue with another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub incoming: PathBuf,
    pub outgoing: PathBuf,
    /// A judge waits as long as it must, and its end may stop the other.
    pub is_judge: bool,
    /// The judge's status after which the other goes on.
    pub approval: i32,
    pub has_children: bool,
    /// Whether the program writes out its buffered output on SIGWINCH.
    pub flushes_on_signal: bool,
}

/// A dialogue, as one of its two programs had it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Exchange {
    /// The first few and the last few.
    pub turns: Vec<Utterance>,
    /// How many lay between those.
    pub left_out: usize,
    /// Whether it was told that its input had ended.
    pub saw_the_end: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Utterance {
    pub is_own: bool,
    /// Only the start of a long one.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    Stopped(Limit),
}

/// Reads on from "it".
impl std::fmt::Display for End {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Exited(status) => write!(f, "exited with status {status}"),
            Self::Signalled(signal) => write!(f, "was killed by signal {signal}"),
            Self::Stopped(limit) => write!(
                f,
                "was stopped at its limit on {}",
                format!("{limit:?}").to_lowercase()
            ),
        }
    }
}

/// Why a program was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Computing,
    /// It came back to a state that it had been in, and so would never end.
    Repetition,
    /// It kept on reading after its input had ended.
    Input,
    Sleeping,
    /// It waited for its judge, which waited for it.
    Deadlock,
    /// The same, with output in its buffer.
    Unflushed,
    /// Its judge ended, and did not approve.
    Dismissal,
    Memory,
    Stdout,
    Stderr,
    Files,
    Processes,
}

#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub command: Vec<String>,
    pub server: Option<Server>,
    pub environment: Vec<(String, String)>,
    pub folder: PathBuf,
    pub stdin: Option<PathBuf>,
    pub typing: Option<Typing>,
    pub link: Option<Link>,
    pub readable: Vec<PathBuf>,
    pub profile: Profile,
    pub limits: Limits,
    pub max_tasks: Option<u64>,
    /// The grader's process id.
    pub grader: u32,
    pub ids: Option<Ids>,
    pub landlock: Option<u32>,
    pub seccomp: bool,
}

/// What a run has used so far, over all its processes.
#[derive(Default)]
pub struct Usage {
    pub cpu_seconds: f64,
    /// Whether any thread is running or ready to.
    pub awake: bool,
    pub memory: u64,
    pub processes: usize,
    /// The processes that have not yet ended.
    pub living: usize,
    pub threads: usize,
}

/// Input that arrives as from a keyboard: each part only when the program waits for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Typing {
    /// Where each part of the input ends.
    pub ends: Vec<usize>,
    /// Whether the program writes out its buffered output on SIGWINCH.
    pub flushes_on_signal: bool,
}

/// A runtime that is started once, unconfined, and calls `grader_serve` in fork_server.c. It must
/// be the grader's own code or the toolchain's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Server {
    pub command: Vec<String>,
    pub folder: PathBuf,
    /// How many words of a program's command it stands for. Its child is given the rest.
    pub own_words: usize,
}
