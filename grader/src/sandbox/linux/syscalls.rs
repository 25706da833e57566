//! seccomp: the system calls that a program may make. Any other fails with "Operation not
//! permitted".
//!
//! Left out on purpose, because Landlock does not cover them: sockets, `chown`, `truncate`, hard
//! links, `ptrace`, and `setsid` and `setpgid`, which would escape the kill of the group. Nor does
//! it cover a file's mode and dates. Every library sets those when it copies a file, so such calls
//! report success and are not made.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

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
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_getoverrun, SYS_timer_delete,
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
    SYS_epoll_create, SYS_eventfd, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_arch_prctl,
];
#[cfg(target_arch = "x86_64")]
const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
/// `renameat` and `getrlimit`, which the libc crate does not name here.
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[c_long] = &[38, 163];
#[cfg(not(target_arch = "x86_64"))]
const FORKS: &[c_long] = &[];
const SENDFILE: c_long = if cfg!(target_arch = "x86_64") { 40 } else { 71 };

/// `posix_spawn` sets its ids to what they are, and rustc talks to its children over a socket pair.
const WITH_PROCESSES: &[c_long] = &[
    SYS_clone,
    SYS_setresuid,
    SYS_setresgid,
    SYS_socketpair,
    SYS_recvfrom,
];
const SIGNALS: &[c_long] = &[SYS_kill, SYS_tgkill];

/// Confines the calling thread. `signals_stay_inside` says that another layer sees to that.
pub fn restrict(processes: bool, signals_stay_inside: bool) -> Result<()> {
    let program = filter(processes, signals_stay_inside, std::process::id())?;
    Ok(seccompiler::apply_filter(&program)?)
}

/// For the process `pid`.
pub fn filter(processes: bool, signals_stay_inside: bool, pid: u32) -> Result<BpfProgram> {
    let argument = |index, test: SeccompCmpOp, value| {
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value)
    };
    let one_of = |index, values: &[u64]| -> Result<Vec<SeccompRule>> {
        values
            .iter()
            .map(|&value| Ok(SeccompRule::new(vec![argument(index, Eq, value)?])?))
            .collect()
    };
    let null = |index| -> Result<Vec<SeccompRule>> {
        Ok(vec![SeccompRule::new(vec![SeccompCondition::new(
            index,
            SeccompCmpArgLen::Qword,
            Eq,
            0,
        )?])?])
    };
    let own = u64::from(pid);
    let thread = CLONE_THREAD as u64;
    // F_SETOWN and F_SETOWN_EX would have the kernel signal another process.
    let not_an_owner = vec![argument(1, Ne, F_SETOWN as u64)?, argument(1, Ne, 15)?];
    let queries = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX]
        .map(|request| u64::from(request as u32));

    let mut rules = BTreeMap::from([
        (
            SYS_clone,
            vec![SeccompRule::new(vec![argument(
                0,
                MaskedEq(thread),
                thread,
            )?])?],
        ),
        (SYS_kill, one_of(0, &[own, 0])?),
        (SYS_tgkill, one_of(0, &[own])?),
        // Java makes a pair of joined streams before it opens any file. They lead nowhere else.
        (SYS_socketpair, one_of(1, &[SOCK_STREAM as u64])?),
        (SYS_prlimit64, one_of(0, &[0])?),
        (
            SYS_prctl,
            one_of(
                0,
                &[PR_SET_NAME as u64, PR_GET_NAME as u64, PR_SET_VMA as u64],
            )?,
        ),
        (SYS_ioctl, one_of(1, &queries)?),
        (SYS_fcntl, vec![SeccompRule::new(not_an_owner)?]),
    ]);
    let mut unconditional = [ALWAYS, OLDER].concat();
    if processes {
        // With no address and no path, these reach only what is already open.
        rules.extend([(SYS_sendto, null(4)?), (SYS_utimensat, null(1)?)]);
        unconditional.extend(
            [
                WITH_PROCESSES,
                FORKS,
                if signals_stay_inside { SIGNALS } else { &[] },
            ]
            .concat(),
        );
    }
    rules.retain(|call, _| !unconditional.contains(call));

    let refuse = SeccompAction::Errno(EPERM as u32);
    let filter = SeccompFilter::new(
        rules,
        refuse,
        SeccompAction::Allow,
        std::env::consts::ARCH.try_into()?,
    )?;
    let mut program = BpfProgram::try_from(filter)?;
    program.splice(
        AFTER_LOADING_THE_CALL..AFTER_LOADING_THE_CALL,
        [ignore_given_dates(processes), shortcuts(&unconditional)].concat(),
    );
    Ok(program)
}

/// seccompiler's programs check the architecture in three instructions, then load the call's
/// number.
const AFTER_LOADING_THE_CALL: usize = 4;

/// Calls that are answered and not made: with success, or as if the system did not have them, so
/// that their callers use others. A filter cannot read the flags of `clone3`, and `fallocate` can
/// take space past the limit on a file's size.
const ABSENT: &[(c_long, c_int)] = &[
    (SYS_clone3, ENOSYS),
    (SYS_fallocate, EOPNOTSUPP),
    (SENDFILE, EINVAL),
    (SYS_copy_file_range, ENOSYS),
    (SYS_listxattr, EOPNOTSUPP),
    (SYS_llistxattr, EOPNOTSUPP),
    (SYS_fchmod, 0),
    (SYS_fchmodat, 0),
    #[cfg(target_arch = "x86_64")]
    (SYS_chmod, 0),
];

/// Answers a `utimensat` that has dates with success. One without them must fail, since
/// `touch` takes its success to mean that the file is there.
fn ignore_given_dates(may_date_open_files: bool) -> BpfProgram {
    let load = |offset| instruction(BPF_LD | BPF_ABS, offset, 0, 0);
    vec![
        instruction(BPF_JMP | BPF_JEQ, SYS_utimensat as u32, 0, 6),
        // The low halves of its second and third arguments.
        load(24),
        instruction(BPF_JMP | BPF_JEQ, 0, 3 * u8::from(may_date_open_files), 0),
        load(32),
        instruction(BPF_JMP | BPF_JEQ, 0, 1, 0),
        instruction(BPF_RET, SECCOMP_RET_ERRNO, 0, 0),
        load(0),
    ]
}

/// What goes before seccompiler's own instructions: the absent calls, and those that are always
/// allowed.
///
/// The kernel compiles the filter anew for every run. With seccompiler's five instructions for each
/// call, that takes as long as a small program does. So these calls are bits in a few words.
fn shortcuts(calls: &[c_long]) -> BpfProgram {
    let mut words: BTreeMap<u32, u32> = BTreeMap::new();
    calls
        .iter()
        .for_each(|&call| *words.entry(call as u32 / 32).or_default() |= 1 << (call % 32));
    let plain = |code, k| instruction(code, k, 0, 0);
    let load_call = || plain(BPF_LD | BPF_ABS, 0);

    let mut program = Vec::new();
    for (call, error) in ABSENT.iter().copied() {
        program.extend([
            instruction(BPF_JMP | BPF_JEQ, call as u32, 0, 1),
            plain(BPF_RET, SECCOMP_RET_ERRNO | error as u32),
        ]);
    }
    // X = 1 << (call % 32), and A = call / 32.
    program.extend([
        plain(BPF_ALU | BPF_AND, 31),
        plain(COPY_A_TO_X, 0),
        plain(BPF_LD | BPF_IMM, 1),
    ]);
    program.extend([
        plain(BPF_ALU | BPF_LSH | BPF_X, 0),
        plain(COPY_A_TO_X, 0),
        load_call(),
        plain(BPF_ALU | BPF_RSH, 5),
    ]);
    // A = that word, or 0.
    for (later, (&word, &bits)) in (0..words.len() as u32).rev().zip(&words) {
        program.extend([
            instruction(BPF_JMP | BPF_JEQ, word, 0, 2),
            plain(BPF_LD | BPF_IMM, bits),
            plain(BPF_JMP | BPF_JA, 3 * later + 1),
        ]);
    }
    program.extend([
        plain(BPF_LD | BPF_IMM, 0),
        instruction(BPF_JMP | BPF_JSET | BPF_X, 0, 0, 1),
    ]);
    program.extend([plain(BPF_RET, SECCOMP_RET_ALLOW), load_call()]);
    program
}

const COPY_A_TO_X: u32 = BPF_MISC;

fn instruction(code: u32, k: u32, jt: u8, jf: u8) -> seccompiler::sock_filter {
    seccompiler::sock_filter {
        code: code as u16,
        jt,
        jf,
        k,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the instructions return for a call, or `None` if they go on to seccompiler's.
    fn answer(program: &BpfProgram, call: u32) -> Option<u32> {
        let (mut at, mut a, mut x) = (0, call, 0);
        while let Some(step) = program.get(at) {
            let jump = |test: bool| usize::from(if test { step.jt } else { step.jf });
            match u32::from(step.code) {
                BPF_RET => return Some(step.k),
                COPY_A_TO_X => x = a,
                code if code == BPF_LD | BPF_ABS => a = call,
                code if code == BPF_LD | BPF_IMM => a = step.k,
                code if code == BPF_ALU | BPF_AND => a &= step.k,
                code if code == BPF_ALU | BPF_RSH => a >>= step.k,
                code if code == BPF_ALU | BPF_LSH | BPF_X => a <<= x,
                code if code == BPF_JMP | BPF_JA => at += step.k as usize,
                code if code == BPF_JMP | BPF_JEQ => at += jump(a == step.k),
                code if code == BPF_JMP | BPF_JSET | BPF_X => at += jump(a & x != 0),
                code => panic!("unknown instruction {code:#x}"),
            }
            at += 1;
        }
        assert_eq!(
            (at, a),
            (program.len(), call),
            "seccompiler's instructions expect the call's number"
        );
        None
    }

    #[test]
    fn the_shortcuts_allow_exactly_the_calls_that_they_are_given() {
        let calls = [ALWAYS, OLDER, WITH_PROCESSES].concat();
        let program = shortcuts(&calls);
        for call in (0..600).chain([0x4000_0001]) {
            let absent = ABSENT
                .iter()
                .find(|(absent, _)| *absent == call)
                .map(|(_, error)| SECCOMP_RET_ERRNO | *error as u32);
            assert_eq!(
                answer(&program, call as u32),
                absent.or(calls.contains(&call).then_some(SECCOMP_RET_ALLOW)),
                "call {call}"
            );
        }
    }
}
