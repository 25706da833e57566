//! Confinement on Linux: a second uid, Landlock and seccomp.

mod files;
mod fork_server;
mod processes;
#[cfg(all(target_arch = "x86_64", target_env = "gnu"))]
mod repetition;
mod syscalls;

use std::io;
use std::os::fd::OwnedFd;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use nix::sys::personality::{self, Persona};
use rustix::process::{self, Gid, Pid, PidfdFlags, Signal, Uid};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

pub use self::fork_server::{FORK_SERVER_SOURCE, ForkServers};
pub use self::processes::{
    inherited_memory, is_ignored, peak_of_children, reads_so_far, task_limit, usage,
    waits_for_input,
};
#[cfg(all(target_arch = "x86_64", target_env = "gnu"))]
pub use self::repetition::repeats_its_state;
use super::job::{Ids, Launch, Layers};

pub const CAN_LIMIT_ADDRESS_SPACE: bool = true;
pub const CAN_SAMPLE: bool = true;

/// Far above any real user's id; or, in a container that has only 65,536 ids, near their top.
const ID_RANGES: [Ids; 2] = [
    Ids {
        first: 1 << 30,
        count: 1 << 22,
    },
    Ids {
        first: 30_000,
        count: 30_000,
    },
];

/// Tries each layer for real, in a thread that is then thrown away.
pub fn available_layers() -> Layers {
    let try_all = || Layers {
        second_uid: ID_RANGES
            .into_iter()
            .find(|&ids| become_other_user(ids, std::process::id()).is_ok()),
        landlock: files::version(),
        seccomp: syscalls::restrict(false, false).is_ok(),
    };
    std::thread::spawn(try_all).join().unwrap_or_default()
}

/// Confines the calling process and all that it starts. `confine` in fork_server.c takes the same
/// steps.
pub fn confine(launch: &Launch, supervisor: u32) -> Result<()> {
    // The rules are opened while everything that they name can still be reached.
    let rules = launch
        .landlock
        .map(|_| files::rules(launch, std::process::id()))
        .transpose()
        .context("cannot set up Landlock")?;
    if let Some(ids) = launch.ids {
        become_other_user(ids, launch.grader).context("cannot change to a second user")?;
    }
    let none = CapabilitySet::empty();
    thread::set_capabilities(
        None,
        CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        },
    )?;
    thread::set_no_new_privs(true)?;
    // Only now, since a change of uid clears it.
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    ensure!(
        std::os::unix::process::parent_id() == supervisor,
        "the supervisor has gone"
    );
    if let Some(rules) = rules {
        files::restrict(rules).context("cannot apply Landlock")?;
    }
    if launch.seccomp {
        syscalls::restrict(launch.limits.processes, files::keeps_signals_inside(launch))
            .context("cannot apply seccomp")?;
    }
    Ok(())
}

/// The uid is this run's alone. The gid is the grader's, and opens its scratch folder.
fn become_other_user(ids: Ids, grader: u32) -> io::Result<()> {
    let (uid, gid) = (
        Uid::from_raw(ids.of_process(std::process::id())),
        Gid::from_raw(ids.of_process(grader)),
    );
    thread::set_thread_groups(&[])?;
    thread::set_thread_res_gid(gid, gid, gid)?;
    Ok(thread::set_thread_res_uid(uid, uid, uid)?)
}

/// This stays right even if the binary is replaced during a run.
pub fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// Neither of these is needed for safety, and some containers refuse them.
pub fn prepare_supervisor() {
    // Orphans become its children, so that it can wait until they are gone.
    let _ = process::set_child_subreaper(Some(process::getpid()));
    // A program that reads a variable before setting it then finds the same addresses there on
    // every run, and gets the same grade. Older sanitizers also fail at random with the widest
    // randomisation.
    let _ =
        personality::get().and_then(|usual| personality::set(usual | Persona::ADDR_NO_RANDOMIZE));
}

pub fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    process::pidfd_open(pid, PidfdFlags::empty()).ok()
}

#[cfg(not(all(target_arch = "x86_64", target_env = "gnu")))]
pub fn repeats_its_state(_: Pid) -> bool {
    false
}
