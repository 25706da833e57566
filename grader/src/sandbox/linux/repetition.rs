//! Proves that a program will never end: it comes back to the same registers and the same memory,
//! without having asked the system, the clock or the processor for anything on the way.

use std::fs::{self, File};
use std::ops::Range;
use std::os::unix::fs::FileExt;

use nix::sys::ptrace::{self, regset};
use nix::sys::signal::Signal;
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid};
use nix::unistd::Pid;

/// A loop is followed for this many instructions, and in this much writable memory.
const MAX_STEPS: usize = 4000;
const MAX_BYTES: u64 = 64 << 20;
/// The opcodes of `syscall`, `rdtsc`, `rdtscp` and `rdrand`.
const ASKING: [u16; 4] = [0x050F, 0x310F, 0x010F, 0xC70F];
/// The flags that tracing itself sets.
const TRACE_FLAGS: u64 = 0x1_0100;

/// For a process with one thread. False also where it cannot be traced.
pub fn repeats_its_state(pid: rustix::process::Pid) -> bool {
    let pid = Pid::from_raw(pid.as_raw_pid());
    if expects_a_timer(pid) || ptrace::seize(pid, ptrace::Options::empty()).is_err() {
        return false;
    }
    let mut tracer = Tracer { pid, signal: None };
    let repeats = ptrace::interrupt(pid)
        .ok()
        .and_then(|()| tracer.follow())
        .is_some();
    let _ = ptrace::detach(pid, tracer.signal);
    repeats
}

/// A signal's handler may end a loop that nothing else would.
fn expects_a_timer(pid: Pid) -> bool {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
    let caught = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigCgt:")?.trim(), 16).ok());
    let timers = [libc::SIGALRM, libc::SIGVTALRM, libc::SIGPROF];
    caught.is_none_or(|caught| timers.iter().any(|signal| caught >> (signal - 1) & 1 == 1))
}

struct Tracer {
    pid: Pid,
    /// One that came meanwhile, and is to be passed on.
    signal: Option<Signal>,
}

impl Tracer {
    /// `Some` if the state repeats.
    fn follow(&mut self) -> Option<()> {
        let start = self.stopped()?;
        let maps = fs::read_to_string(format!("/proc/{}/maps", self.pid)).ok()?;
        let clock = ranges(&maps, "[vdso]").next().unwrap_or_default();
        let (mut now, mut states) = (start, Vec::new());
        for _ in 0..MAX_STEPS {
            let opcode = ptrace::read(self.pid, now.rip as ptrace::AddressType).ok()? as u16;
            let is_in_a_call = now.orig_rax != u64::MAX;
            if is_in_a_call
                || ASKING.contains(&opcode)
                || clock.contains(&now.rip)
                || states.len() > 3
            {
                return None;
            }
            ptrace::step(self.pid, None).ok()?;
            now = self.stopped()?;
            if now == start {
                let state = self.memory(&maps)?;
                if states.contains(&state) {
                    return Some(());
                }
                states.push(state);
            }
        }
        None
    }

    /// Waits until it has stopped, and gives its registers.
    fn stopped(&mut self) -> Option<libc::user_regs_struct> {
        let flags = WaitPidFlag::WSTOPPED | WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT;
        let WaitStatus::PtraceEvent(_, signal, _) = waitid(Id::Pid(self.pid), flags).ok()? else {
            return None;
        };
        self.signal = Some(signal).filter(|signal| *signal != Signal::SIGTRAP);
        let registers = ptrace::getregs(self.pid)
            .ok()
            .filter(|_| self.signal.is_none())?;
        Some(libc::user_regs_struct {
            eflags: registers.eflags & !TRACE_FLAGS,
            ..registers
        })
    }

    /// A hash of all else that the program can change.
    fn memory(&self, maps: &str) -> Option<blake3::Hash> {
        let size: u64 = ranges(maps, " rw")
            .map(|range| range.end - range.start)
            .sum();
        let memory = File::open(format!("/proc/{}/mem", self.pid))
            .ok()
            .filter(|_| size <= MAX_BYTES)?;
        let mut hasher = blake3::Hasher::new();
        let floats = ptrace::getregset::<regset::NT_PRFPREG>(self.pid).ok()?;
        for word in floats.st_space.iter().chain(&floats.xmm_space) {
            hasher.update(&word.to_le_bytes());
        }
        for range in ranges(maps, " rw") {
            let mut bytes = vec![0; (range.end - range.start) as usize];
            memory.read_exact_at(&mut bytes, range.start).ok()?;
            hasher.update(&bytes);
        }
        Some(hasher.finalize())
    }
}

/// The addresses of the mappings whose lines have this mark.
fn ranges<'a>(maps: &'a str, mark: &'a str) -> impl Iterator<Item = Range<u64>> + 'a {
    maps.lines()
        .filter(move |line| line.contains(mark))
        .filter_map(|line| {
            let (start, end) = line.split(' ').next()?.split_once('-')?;
            Some(u64::from_str_radix(start, 16).ok()?..u64::from_str_radix(end, 16).ok()?)
        })
}
