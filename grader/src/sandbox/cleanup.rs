//! Leaves no process and no scratch folder behind when the grader is interrupted.

use std::fs::Permissions;
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use rustix::process::{Pid, WaitOptions, waitpid};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

pub struct Live {
    pub supervisors: Vec<(Pid, Arc<UnixStream>)>,
    pub roots: Vec<PathBuf>,
}

/// The signal thread takes this lock and never gives it back. So a worker whose run was cut short
/// by the clean-up stops here, and cannot go on to report that as a failure.
pub fn live() -> MutexGuard<'static, Live> {
    static LIVE: Mutex<Live> = Mutex::new(Live {
        supervisors: Vec::new(),
        roots: Vec::new(),
    });
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn start() -> io::Result<()> {
    static STARTED: AtomicBool = AtomicBool::new(false);
    if STARTED.swap(true, Ordering::SeqCst) {
        return Ok(());
    }

    // Under nohup, a hang-up is to stay ignored.
    let mut signals = Signals::new(
        [SIGINT, SIGTERM, SIGHUP]
            .into_iter()
            .filter(|&signal| !super::os::is_ignored(signal)),
    )?;
    std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else {
            return;
        };
        let live = live();
        live.supervisors
            .iter()
            .for_each(|(pid, socket)| dismiss(*pid, socket));
        for root in &live.roots {
            // Renamed first, so that workers can add nothing to it meanwhile.
            let doomed = root.with_extension("old");
            remove(if std::fs::rename(root, &doomed).is_ok() {
                &doomed
            } else {
                root
            });
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    })?;
    Ok(())
}

/// Tells a supervisor to end, and waits until it has, and all that it started.
pub fn dismiss(supervisor: Pid, socket: &UnixStream) {
    // This fails only if it has ended already.
    let _ = socket.shutdown(Shutdown::Both);
    while matches!(
        waitpid(Some(supervisor), WaitOptions::empty()),
        Err(rustix::io::Errno::INTR)
    ) {}
}

/// Removes a folder however deep a program nested it, and whatever permissions it gave the parts.
/// Subfolders are moved up to the top instead of being entered, so paths stay short.
pub fn remove(top: &Path) {
    let (mut pending, mut moved) = (vec![top.to_owned()], 0_u64);
    while let Some(folder) = pending.pop() {
        let listing: Vec<_> = fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        for entry in listing {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let _ = set_mode(&entry.path(), 0o700);
                let unused = (moved..)
                    .find(|number| top.join(format!(".{number}")).symlink_metadata().is_err());
                moved = unused.unwrap_or(moved);
                let target = top.join(format!(".{moved}"));
                if fs::rename(entry.path(), &target).is_ok() {
                    pending.push(target);
                } else {
                    let _ = fs::remove_dir_all(entry.path());
                }
            } else {
                let _ = fs::remove_file(entry.path());
            }
        }
        if folder != top {
            let _ = fs::remove_dir(folder);
        }
    }
    let _ = fs::remove_dir(top);
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}
