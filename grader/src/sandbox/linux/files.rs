//! Landlock: which files a program may touch, and on newer kernels its TCP and signals too.

use std::path::Path;

use anyhow::{Result, ensure};
use landlock::{
    ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetStatus, Scope, path_beneath_rules,
};

use crate::sandbox::job::{Launch, Profile};

/// The first version of Landlock that keeps signals inside.
const SCOPES_SIGNALS: u32 = 6;
/// What is asked for. An older kernel gives what it has.
const WANTED: ABI = ABI::V6;

// Not the whole of /usr, where a course's own files may live (/usr/src, /usr/local/share).
const LIBRARIES: [&str; 9] = [
    "/usr/share/zoneinfo",
    "/usr/lib",
    "/usr/lib64",
    "/lib",
    "/lib64",
    "/usr/local/lib",
    "/etc/ld.so.cache",
    "/dev/urandom",
    "/dev/random",
];
const TOOLS: [&str; 7] = [
    "/usr/bin",
    "/bin",
    "/usr/libexec",
    "/usr/include",
    "/usr/local/bin",
    "/usr/local/libexec",
    "/usr/local/include",
];
const SINKS: [&str; 2] = ["/dev/null", "/dev/zero"];

/// Confines the calling thread, to learn whether that works.
pub fn version() -> Option<u32> {
    let ruleset = Ruleset::default()
        .handle_access(AccessFs::Execute)
        .ok()?
        .create()
        .ok()?;
    match ruleset.restrict_self().ok()?.landlock {
        LandlockStatus::Available { effective_abi, .. } => Some(effective_abi as u32),
        _ => None,
    }
}

/// Whether a second uid or Landlock keeps a program from signalling others.
pub fn keeps_signals_inside(launch: &Launch) -> bool {
    launch.ids.is_some() || launch.landlock >= Some(SCOPES_SIGNALS)
}

/// For the process `pid`.
pub fn rules(launch: &Launch, pid: u32) -> Result<RulesetCreated> {
    let processes = launch.limits.processes;
    let tools = if processes { &TOOLS[..] } else { &[] };
    // The sanitizer reads its own memory map.
    let own_map = format!("/proc/{pid}");
    let own_map = (launch.profile == Profile::Sanitize).then_some(own_map.as_str());
    let system = LIBRARIES.iter().chain(tools).chain(&own_map).map(Path::new);
    let readable = system.chain(launch.readable.iter().map(|path| path.as_path()));
    Ok(Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .handle_access(AccessNet::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(
            SINKS,
            AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate,
        ))?
        .add_rules(path_beneath_rules(
            [&launch.folder],
            AccessFs::from_all(WANTED),
        ))?)
}

pub fn restrict(rules: RulesetCreated) -> Result<()> {
    ensure!(
        rules.restrict_self()?.ruleset != RulesetStatus::NotEnforced,
        "the kernel did not enforce it"
    );
    Ok(())
}
