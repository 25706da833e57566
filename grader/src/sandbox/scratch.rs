//! The folders that programs are built and run in.

use std::borrow::Cow;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use super::cleanup;
use super::cleanup::{remove, set_mode};
use super::job::MB;

const PREFIX: &str = "grader-scratch-";
/// With less free space than this, a failure may be the disk's and not the student's.
const MIN_FREE: u64 = 16 * MB;
/// Names that cannot be guessed keep runs apart even where there is no Landlock.
const NAME_LENGTH: usize = 12;

/// A program may print where it ran, which means nothing to its author. That folder becomes `.`.
pub fn without_scratch_paths(text: &str) -> Cow<'_, str> {
    regex::regex!(r"(/[\w.-]+)*/grader-scratch-\w*(/[A-Za-z0-9]{12})?").replace_all(text, ".")
}

/// The one folder that holds all of a grader's scratch folders.
pub struct Root {
    path: PathBuf,
    /// Held for as long as the grader lives, to tell this folder from one that a killed grader
    /// left.
    _lock: File,
}

impl Root {
    /// `group` is the group that programs run in, if they do not run as this user.
    pub fn new(group: Option<u32>) -> Result<Self> {
        let create = || -> io::Result<Self> {
            let parent = std::env::temp_dir().canonicalize()?;
            remove_abandoned(&parent);
            let mut live = cleanup::live();
            let path = tempfile::Builder::new()
                .prefix(PREFIX)
                .tempdir_in(parent)?
                .keep();
            live.roots.push(path.clone());
            let lock = File::open(&path)?;
            // Without locks on this file system, no other grader can take one and sweep either.
            let _ = lock.lock_shared();
            chown(&path, None, group)?;
            set_mode(&path, if group.is_some() { 0o710 } else { 0o700 })?;
            Ok(Self { path, _lock: lock })
        };
        let root = create().with_context(cannot_write)?;
        root.check_room()?;
        Ok(root)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn folder(&self) -> Result<Folder> {
        let made = tempfile::Builder::new()
            .prefix("")
            .rand_bytes(NAME_LENGTH)
            .tempdir_in(&self.path);
        let folder = Folder(made.with_context(cannot_write)?.keep());
        set_mode(&folder.0, 0o777).with_context(cannot_write)?;
        Ok(folder)
    }

    pub fn file(&self, bytes: &[u8]) -> Result<TempPath> {
        let write = || -> io::Result<TempPath> {
            let mut file = tempfile::Builder::new()
                .rand_bytes(NAME_LENGTH)
                .tempfile_in(&self.path)?;
            file.write_all(bytes)?;
            file.as_file()
                .set_permissions(Permissions::from_mode(0o444))?;
            Ok(file.into_temp_path())
        };
        write().with_context(cannot_write)
    }

    pub fn check_room(&self) -> Result<()> {
        ensure!(
            !is_short_of_room(&self.path, 1),
            "the disk that holds {} is full. Free some space, or set TMPDIR to a folder on \
             another disk",
            std::env::temp_dir().display()
        );
        Ok(())
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        let mut live = cleanup::live();
        remove(&self.path);
        live.roots.retain(|root| *root != self.path);
    }
}

#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Puts a file here for a program to read, change or execute. Only for use before anything
    /// untrusted has run in the folder, since it follows links.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
            fs::write(&path, bytes)?;
            path.ancestors()
                .take_while(|part| *part != self.0)
                .try_for_each(|part| set_mode(part, 0o777))
        };
        write().with_context(|| format!("{name}: {}", cannot_write()))
    }

    /// What a program left under this name, if it is a regular file and no link leads to it.
    pub fn read(&self, name: &str, max_bytes: u64) -> Option<Vec<u8>> {
        let path = self.0.join(name);
        let linked = path
            .ancestors()
            .take_while(|part| *part != self.0)
            .any(Path::is_symlink);
        if linked || !path.is_file() {
            return None;
        }
        let mut bytes = Vec::new();
        File::open(path)
            .ok()?
            .take(max_bytes)
            .read_to_end(&mut bytes)
            .ok()?;
        Some(bytes)
    }

    /// The regular files below this folder, by name.
    pub fn files(&self) -> Vec<String> {
        let regular = entries(&self.0)
            .into_iter()
            .filter(|(_, metadata)| metadata.is_file());
        let mut names: Vec<String> = regular
            .filter_map(|(path, _)| Some(path.strip_prefix(&self.0).ok()?.to_str()?.to_owned()))
            .collect();
        names.sort();
        names
    }

    /// Leaves only the folders, and what is no regular file.
    pub fn remove_files(&self) -> io::Result<()> {
        self.files()
            .iter()
            .try_for_each(|name| fs::remove_file(self.0.join(name)))
    }

    /// Makes what a build left executable, which the linker is not allowed to do, and closes the
    /// folder to writing by other users.
    pub fn seal(&self) -> Result<()> {
        let mut paths = self
            .files()
            .into_iter()
            .map(|name| self.0.join(name))
            .chain([self.0.clone()]);
        paths
            .try_for_each(|path| set_mode(&path, 0o755))
            .with_context(cannot_write)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        remove(&self.0);
    }
}

/// Whether the disk has less than so many times the least room that runs need.
pub fn is_short_of_room(path: &Path, times: u64) -> bool {
    rustix::fs::statvfs(path).is_ok_and(|disk| {
        let short_of_space =
            disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < times * MIN_FREE;
        short_of_space || (disk.f_files > 0 && disk.f_favail < times * 32)
    })
}

const MAX_ENTRIES: usize = 2000;

/// Whether a folder holds too many files, or more than `max_bytes` in all.
pub fn is_overfull(folder: &Path, max_bytes: u64) -> bool {
    let entries = entries(folder);
    entries.len() > MAX_ENTRIES
        || entries
            .iter()
            .map(|(_, metadata)| metadata.blocks() * 512)
            .sum::<u64>()
            > max_bytes
}

/// What is below a folder, up to just past [`MAX_ENTRIES`]. Links are not followed.
fn entries(folder: &Path) -> Vec<(PathBuf, fs::Metadata)> {
    let (mut found, mut pending) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .take(MAX_ENTRIES + 1 - found.len())
        {
            let Ok(metadata) = entry.metadata() else {
                continue;
            };
            if metadata.is_dir() {
                pending.push(entry.path());
            }
            found.push((entry.path(), metadata));
        }
    }
    found
}

/// Removes this user's scratch folders whose grader was killed outright.
fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if !entry.file_name().to_string_lossy().starts_with(PREFIX) {
            continue;
        }
        let Ok(metadata) = entry.metadata() else {
            continue;
        };
        // A new folder is unlocked for an instant.
        let old = metadata
            .modified()
            .is_ok_and(|time| time.elapsed().is_ok_and(|age| age.as_secs() > 60));
        let mine = metadata.is_dir() && metadata.uid() == rustix::process::geteuid().as_raw();
        if old && mine && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok()) {
            remove(&entry.path());
        }
    }
}

fn cannot_write() -> String {
    format!(
        "cannot use {} for scratch files (TMPDIR chooses another folder)",
        std::env::temp_dir().display()
    )
}
