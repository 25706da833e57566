//! seccomp: the system calls that a program may make. Any other fails with "Operation not permitted".
//!
//! Left out on purpose, because Landlock does not cover them: sockets, `chmod`, `chown`, `truncate`,
//! hard links, `ptrace`, and `setsid` and `setpgid`, which would escape the kill of the group.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule};

#[rustfmt::skip]
const ALWAYS: &[c_long] = &[
    // Files. Landlock decides which.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_openat, SYS_close, SYS_close_range,
    SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2,
    SYS_symlinkat, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_umask, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ppoll,
    SYS_pselect6, SYS_eventfd2, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    // Threads, and its own life and death.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_getcpu, SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4,
    SYS_waitid, SYS_personality,
    // Signals to itself, and time.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    SYS_restart_syscall, SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
    SYS_times, SYS_getitimer, SYS_setitimer,
    // Questions about itself.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getrusage, SYS_getrandom, SYS_uname, SYS_sysinfo,
];

/// Older forms of the above, which newer architectures do not have.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_renameat, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_pause, SYS_alarm,
    SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_arch_prctl,
];
#[cfg(target_arch = "x86_64")]
const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
/// `renameat` and `getrlimit`, which the libc crate does not name here.
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[c_long] = &[38, 163];
#[cfg(not(target_arch = "x86_64"))]
const FORKS: &[c_long] = &[];

/// `posix_spawn` sets its ids to what they are, and rustc talks to its children over a socket pair.
const WITH_PROCESSES: &[c_long] = &[SYS_clone, SYS_setresuid, SYS_setresgid, SYS_socketpair, SYS_recvfrom];
const SIGNALS: &[c_long] = &[SYS_kill, SYS_tgkill];

/// Confines the calling thread. `signals_stay_inside` says that another layer sees to that.
pub fn restrict(processes: bool, signals_stay_inside: bool) -> Result<()> {
    let argument =
        |index, test: SeccompCmpOp, value| SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value);
    let one_of = |index, values: &[u64]| -> Result<Vec<SeccompRule>> {
        values.iter().map(|&value| Ok(SeccompRule::new(vec![argument(index, Eq, value)?])?)).collect()
    };
    let null = |index| -> Result<Vec<SeccompRule>> {
        Ok(vec![SeccompRule::new(vec![SeccompCondition::new(index, SeccompCmpArgLen::Qword, Eq, 0)?])?])
    };
    let own = u64::from(std::process::id());
    let thread = CLONE_THREAD as u64;
    // F_SETOWN and F_SETOWN_EX would have the kernel signal another process.
    let not_an_owner = vec![argument(1, Ne, F_SETOWN as u64)?, argument(1, Ne, 15)?];
    let queries = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| u64::from(request as u32));

    let mut rules = BTreeMap::from([
        (SYS_clone, vec![SeccompRule::new(vec![argument(0, MaskedEq(thread), thread)?])?]),
        (SYS_kill, one_of(0, &[own, 0])?),
        (SYS_tgkill, one_of(0, &[own])?),
        (SYS_prlimit64, one_of(0, &[0])?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME as u64, PR_GET_NAME as u64, PR_SET_VMA as u64])?),
        (SYS_ioctl, one_of(1, &queries)?),
        (SYS_fcntl, vec![SeccompRule::new(not_an_owner)?]),
    ]);
    let mut unconditional = [ALWAYS, OLDER].concat();
    if processes {
        // With no address and no path, these reach only what is already open.
        rules.extend([(SYS_sendto, null(4)?), (SYS_utimensat, null(1)?)]);
        unconditional.extend([WITH_PROCESSES, FORKS, if signals_stay_inside { SIGNALS } else { &[] }].concat());
    }
    rules.retain(|call, _| !unconditional.contains(call));

    let refuse = SeccompAction::Errno(EPERM as u32);
    let filter = SeccompFilter::new(rules, refuse, SeccompAction::Allow, std::env::consts::ARCH.try_into()?)?;
    let mut program = BpfProgram::try_from(filter)?;
    program.splice(AFTER_LOADING_THE_CALL..AFTER_LOADING_THE_CALL, shortcuts(unconditional));
    Ok(seccompiler::apply_filter(&program)?)
}

/// seccompiler's programs check the architecture in three instructions, then load the call's number.
const AFTER_LOADING_THE_CALL: usize = 4;

/// Calls that are answered as if the system did not have them, so that their callers use others. A filter
/// cannot read the flags of `clone3`, and `fallocate` can take space past the limit on a file's size.
const ABSENT: [(c_long, c_int); 2] = [(SYS_clone3, ENOSYS), (SYS_fallocate, EOPNOTSUPP)];

/// What goes before seccompiler's own instructions: the absent calls, and those that are always allowed.
fn shortcuts(mut calls: Vec<c_long>) -> BpfProgram {
    calls.sort_unstable();
    let ranges: Vec<&[c_long]> = calls.chunk_by(|a, b| a + 1 == *b).collect();
    let absent = ABSENT.into_iter().flat_map(|(call, error)| {
        [
            instruction(BPF_JMP | BPF_JEQ, call as u32, 0, 1),
            instruction(BPF_RET, SECCOMP_RET_ERRNO | error as u32, 0, 0),
        ]
    });
    absent.chain(search(&ranges, 0)).collect()
}

/// A binary search that allows a call in one of the ranges, and otherwise skips the `rest` of the search.
///
/// For every run the kernel tries the filter on every call that there is. On seccompiler's list, one
/// call after another, that takes as long as a small program does.
fn search(ranges: &[&[c_long]], rest: usize) -> BpfProgram {
    if let [range] = ranges {
        return vec![
            instruction(BPF_JMP | BPF_JGT, range[range.len() - 1] as u32, 2, 0),
            instruction(BPF_JMP | BPF_JGE, range[0] as u32, 0, 1),
            instruction(BPF_RET, SECCOMP_RET_ALLOW, 0, 0),
            instruction(BPF_JMP | BPF_JA, rest as u32, 0, 0),
        ];
    }
    let (low, high) = ranges.split_at(ranges.len() / 2);
    let upper = search(high, rest);
    let lower = search(low, rest + upper.len());
    let over_lower = u8::try_from(lower.len()).expect("there are under a hundred ranges");
    [vec![instruction(BPF_JMP | BPF_JGE, high[0][0] as u32, over_lower, 0)], lower, upper].concat()
}

fn instruction(code: u32, k: u32, jt: u8, jf: u8) -> seccompiler::sock_filter {
    seccompiler::sock_filter { code: code as u16, jt, jf, k }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_allows_exactly_the_calls_that_it_is_given() {
        let calls = [ALWAYS, OLDER, WITH_PROCESSES].concat();
        let program = shortcuts(calls.clone());
        for call in
            (0..600).chain([0x4000_0001]).filter(|call| ABSENT.iter().all(|(absent, _)| *absent as u32 != *call))
        {
            let mut at = 0;
            while let Some(step) = program.get(at).filter(|step| u32::from(step.code) != BPF_RET) {
                let taken = |test: bool| usize::from(if test { step.jt } else { step.jf });
                at += 1 + match u32::from(step.code) & !BPF_JMP {
                    BPF_JEQ => taken(call == step.k),
                    BPF_JGT => taken(call > step.k),
                    BPF_JGE => taken(call >= step.k),
                    _ => step.k as usize,
                };
            }
            let expected = calls.contains(&call.into()).then_some(SECCOMP_RET_ALLOW);
            assert!(at <= program.len() && program.get(at).map(|step| step.k) == expected, "call {call}");
        }
    }
}
