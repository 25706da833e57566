//! What `/proc` says about running processes.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use rustix::process::Pid;

use crate::sandbox::job::{Limits, Profile, Usage};

/// The fields of `/proc/PID/stat` that matter here.
struct Stat {
    awake: bool,
    ended: bool,
    group: u64,
    /// Its own, and those of the children that it has waited for.
    cpu_ticks: u64,
    threads: u64,
    resident_pages: u64,
}

fn stat(folder: &Path) -> Option<Stat> {
    let bytes = fs::read(folder.join("stat")).ok()?;
    // The second field is the program's name, which may hold any bytes at all.
    let after_name = str::from_utf8(bytes.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<&str> = after_name.split_ascii_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(Stat {
        awake: matches!(*fields.first()?, "R" | "D"),
        ended: matches!(*fields.first()?, "Z" | "X"),
        group: field(5)?,
        cpu_ticks: (14..=17).filter_map(field).sum(),
        threads: field(20)?,
        resident_pages: field(24)?,
    })
}

fn numbered_folders(parent: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().as_encoded_bytes()[0].is_ascii_digit())
        .map(|entry| entry.path())
}

/// What the leader uses, or its whole group. Counting stops past `max_processes`.
pub fn usage(leader: Pid, whole_group: bool, max_processes: usize) -> Option<Usage> {
    let leader = leader.as_raw_pid();
    let folders: Box<dyn Iterator<Item = PathBuf>> = if whole_group {
        Box::new(numbered_folders(Path::new("/proc")))
    } else {
        Box::new([PathBuf::from(format!("/proc/{leader}"))].into_iter())
    };
    let members = folders
        .filter_map(|folder| Some((stat(&folder)?, folder)))
        .filter(|(stat, _)| stat.group == leader as u64);
    let mut usage = Usage::default();
    for (process, folder) in members.take(max_processes + 1) {
        let any_thread_awake = || {
            numbered_folders(&folder.join("task"))
                .any(|task| stat(&task).is_some_and(|stat| stat.awake))
        };
        usage.awake = usage.awake || process.awake || (process.threads > 1 && any_thread_awake());
        usage.cpu_seconds +=
            process.cpu_ticks as f64 / rustix::param::clock_ticks_per_second() as f64;
        usage.memory += process.resident_pages * rustix::param::page_size() as u64;
        usage.processes += 1;
        usage.living += usize::from(!process.ended);
        usage.threads += process.threads as usize;
    }
    (usage.processes > 0).then_some(usage)
}

/// What a child of this process starts with. The pages of the grader's own file are not among it.
pub fn inherited_memory() -> Option<u64> {
    let pages = std::fs::read_to_string("/proc/self/statm").ok()?;
    let pages = |at| pages.split(' ').nth(at)?.parse::<u64>().ok();
    Some(pages(1)?.saturating_sub(pages(2)?) * rustix::param::page_size() as u64)
}

/// The most memory that any one of this process's ended descendants had at once.
pub fn peak_of_children() -> u64 {
    getrusage(UsageWho::RUSAGE_CHILDREN).map_or(0, |usage| usage.max_rss() as u64 * 1024)
}

/// A ceiling on processes and threads, which stops a fork bomb between two samples.
pub fn task_limit(second_uid: bool, profile: Profile, limits: Limits) -> Option<u64> {
    const OWN_UID: u64 = 600;
    if second_uid {
        return Some(OWN_UID);
    }
    // The kernel counts all of a user's tasks together. Builds get more room than programs, so that
    // one student's fork bomb cannot fail another's build.
    let cores = std::thread::available_parallelism;
    let room = || {
        (OWN_UID + 64 * cores().map_or(1, |cores| cores.get() as u64))
            * if profile == Profile::Build { 2 } else { 1 }
    };
    limits.processes.then(|| own_tasks() + room())
}

/// How many tasks this user has, counted at most once a second.
fn own_tasks() -> u64 {
    static COUNTED: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
    let mut counted = COUNTED.lock().unwrap_or_else(PoisonError::into_inner);
    let count = || {
        let uid = rustix::process::getuid().as_raw();
        let own = numbered_folders(Path::new("/proc"))
            .filter(|folder| folder.metadata().is_ok_and(|m| m.uid() == uid));
        (
            Instant::now(),
            own.filter_map(|folder| stat(&folder))
                .map(|stat| stat.threads)
                .sum(),
        )
    };
    let recent = counted.filter(|(when, _)| when.elapsed().as_secs() < 1);
    counted.insert(recent.unwrap_or_else(count)).1
}

/// Whether this is the hang-up signal, and this process was started with it ignored.
pub fn is_ignored(signal: i32) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    signal == libc::SIGHUP && mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// Whether a thread sleeps in reading a pipe, or in waiting for one to be readable. Where the
/// kernel does not say what it sleeps in, or a child may be the reader, any sleep of the whole
/// group counts.
pub fn waits_for_input(pid: Pid, has_children: bool) -> bool {
    let folder = PathBuf::from(format!("/proc/{}", pid.as_raw_pid()));
    let place = |task: &Path| fs::read_to_string(task.join("wchan")).unwrap_or_default();
    let is_epoll = |place: &str| place.contains("epoll") || place.contains("ep_poll");
    let is_reading = |place: &str| {
        ["pipe", "poll", "select"]
            .iter()
            .any(|it| place.contains(it))
            && !place.contains("write")
            && (!is_epoll(place) || watches_stdin(&folder).unwrap_or(true))
    };
    let is_asleep = || usage(pid, has_children, usize::MAX - 1).is_some_and(|usage| !usage.awake);
    match place(&folder).as_str() {
        own if is_reading(own) => true,
        // It may have woken or gone to sleep between the two looks, so it must be unknown twice. A
        // main thread that has ended while the others are ending is in no place either.
        "" | "0" => {
            stat(&folder).is_some_and(|it| !it.awake && !it.ended)
                && numbered_folders(&folder.join("task")).all(|task| place(&task).len() < 2)
                && is_asleep()
        }
        own if own.contains("futex") || is_epoll(own) => {
            numbered_folders(&folder.join("task")).any(|task| is_reading(&place(&task)))
                || (has_children && is_epoll(own) && is_asleep())
        }
        own => has_children && !own.contains("sleep") && is_asleep(),
    }
}

/// Whether one of its epoll sets has its input. A runtime such as Node.js always has a thread that
/// waits on a set, mostly for other things.
fn watches_stdin(process: &Path) -> Option<bool> {
    let inode = rustix::fs::stat(process.join("fd/0")).ok()?.st_ino;
    let mut texts = fs::read_dir(process.join("fdinfo"))
        .ok()?
        .filter_map(|it| fs::read_to_string(it.ok()?.path()).ok());
    Some(texts.any(|text| text.contains(&format!(" ino:{inode:x} "))))
}

/// How many times it has read, and how many bytes that brought.
pub fn reads_so_far(pid: Pid) -> Option<(u64, u64)> {
    let text = fs::read_to_string(format!("/proc/{}/io", pid.as_raw_pid())).ok()?;
    let field = |name: &str| {
        text.lines()
            .find_map(|line| line.strip_prefix(name)?.trim().parse().ok())
    };
    field("syscr:").zip(field("rchar:"))
}
