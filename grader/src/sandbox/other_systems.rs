//! What stands in for `linux/` on other systems, where only the resource limits apply.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;

use anyhow::Result;
use rustix::process::{Pid, Resource, Rlimit};

use super::job::{Launch, Layers, Limits, Profile, Usage};

pub const CAN_LIMIT_ADDRESS_SPACE: bool = false;
pub const CAN_SAMPLE: bool = false;

pub const FORK_SERVER_SOURCE: &str = "#error Fork servers need Linux.";

#[derive(Default)]
pub struct ForkServers(());

impl ForkServers {
    pub fn start(
        &mut self,
        _: &Launch,
        _streams: [BorrowedFd; 3],
        _limits: &[(Resource, Rlimit)],
    ) -> Option<(Pid, File)> {
        None
    }
}

pub fn available_layers() -> Layers {
    Layers::default()
}

pub fn confine(_: &Launch, _supervisor: u32) -> Result<()> {
    Ok(())
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn prepare_supervisor() {}

pub fn exit_notice(_: Pid) -> Option<OwnedFd> {
    None
}

pub fn is_ignored(_signal: i32) -> bool {
    false
}

pub fn inherited_memory() -> Option<u64> {
    None
}

pub fn peak_of_children() -> u64 {
    0
}

pub fn task_limit(_second_uid: bool, _: Profile, _: Limits) -> Option<u64> {
    None
}

pub fn usage(_leader: Pid, _whole_group: bool, _max_processes: usize) -> Option<Usage> {
    None
}

pub fn waits_for_input(_: Pid, _has_children: bool) -> bool {
    true
}

pub fn reads_so_far(_: Pid) -> Option<(u64, u64)> {
    None
}

pub fn repeats_its_state(_: Pid) -> bool {
    false
}
