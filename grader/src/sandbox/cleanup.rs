//! Leaves no process and no scratch folder behind when the grader is interrupted.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

pub struct Live {
    pub groups: Vec<Pid>,
    pub roots: Vec<PathBuf>,
}

/// The signal thread takes this lock and never gives it back. So a worker whose program was killed
/// by the clean-up stops here, and cannot go on to record the death as the student's crash.
pub fn live() -> MutexGuard<'static, Live> {
    static LIVE: Mutex<Live> = Mutex::new(Live { groups: Vec::new(), roots: Vec::new() });
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn start() -> io::Result<()> {
    static STARTED: AtomicBool = AtomicBool::new(false);
    if STARTED.swap(true, Ordering::SeqCst) {
        return Ok(());
    }
    super::os::adopt_orphans();
    // Under nohup, a hang-up is to stay ignored.
    let mut signals =
        Signals::new([SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !super::os::is_ignored(signal)))?;
    std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        let live = live();
        for &group in &live.groups {
            kill(group);
            reap(group);
        }
        for root in &live.roots {
            // Renamed first, so that workers can add nothing to it meanwhile.
            let doomed = root.with_extension("old");
            super::scratch::remove(if std::fs::rename(root, &doomed).is_ok() { &doomed } else { root });
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    })?;
    Ok(())
}

pub fn kill(group: Pid) {
    // The only failure is that nothing is left to kill.
    let _ = kill_process_group(group, Signal::KILL);
}

/// Waits until every process of a killed group is gone.
pub fn reap(group: Pid) {
    while matches!(waitpgid(group, WaitOptions::empty()), Ok(_) | Err(rustix::io::Errno::INTR)) {}
}
