//! The results folder: whose it is, and how its files are read and replaced.
//!
//! Every file is written aside and renamed into place. So neither a killed run nor two runs at once
//! leave half a file. The one lock ends with its process, so none is ever left behind.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

/// The version of the results folder. Keys may be added under the same number.
pub const STORE_FORMAT: u32 = 1;

/// What the grader remembers. It is made before anything else, and marks the folder as the
/// grader's.
pub const STATE: &str = "grader-state";

/// Staff's sheets and folders that hold marks, or say who gives them.
pub const MARKING_FILES: [&str; 5] = ["marks", "rubric", "shares", "overrides", "wordings"];
/// Those that decide what is graded, for whom, and how late it is.
pub const CLASS_FILES: [&str; 5] = ["fixes", "groups", "extensions", "times", "worksheet"];

/// Whether a file has one of these names, whatever its case and its extensions.
pub fn is_one_of(file: &str, names: &[&str]) -> bool {
    names.contains(&before_dot(&file.to_lowercase()))
}

fn before_dot(file: &str) -> &str {
    file.split('.').next().unwrap_or_default()
}

pub struct ResultsFolder {
    root: PathBuf,
}

/// While this is held, other runs in the folder wait.
pub struct Turn {
    _lock: Option<fs::File>,
    /// The folder, if it was made only to be locked.
    made: Option<PathBuf>,
}

impl Drop for Turn {
    fn drop(&mut self) {
        // This succeeds only after a run that wrote nothing.
        let _ = self.made.as_ref().map(fs::remove_dir);
    }
}

impl ResultsFolder {
    /// Two runs at once would each leave the other's download out. Where the file system has no
    /// locks, the run goes ahead.
    pub fn wait_for_turn(&self, say: impl FnOnce(&str) -> Result<()>) -> Result<Turn> {
        let made = (!self.root.exists()).then(|| self.root.clone());
        let folder = fs::create_dir_all(&self.root).and_then(|()| fs::File::open(&self.root));
        if let Ok(folder) = &folder
            && let Err(fs::TryLockError::WouldBlock) = folder.try_lock()
        {
            say("Waiting for another run in this results folder to write its grades.")?;
            let _ = folder.lock();
        }
        Ok(Turn {
            _lock: folder.ok(),
            made,
        })
    }

    /// Held from reading a sheet that markers share until it is written, so that none loses a row.
    pub fn lock_sheets(&self) -> Option<fs::File> {
        let state = fs::File::open(self.path(STATE)).ok();
        state.filter(|it| it.lock().is_ok())
    }

    /// Whatever it holds.
    pub fn at(root: &Path) -> Self {
        Self {
            root: root.to_owned(),
        }
    }

    /// Whether staff have written a sheet or a repair since then. The sheets that a first run starts
    /// were written with its other files, and hold nothing new.
    pub fn was_edited_since(&self, time: SystemTime) -> bool {
        fn is_newer(path: &Path, time: SystemTime) -> bool {
            let mut inside = fs::read_dir(path).into_iter().flatten().flatten();
            let facts = path
                .metadata()
                .and_then(|it| Ok((it.modified()?, it.is_dir())));
            facts.is_ok_and(|(modified, is_folder)| !is_folder && modified > time)
                || inside.any(|it| is_newer(&it.path(), time))
        }
        let graded = self
            .path("class.json")
            .metadata()
            .and_then(|it| it.modified());
        let first_run_end = graded.map_or(time, |it| time.max(it + Duration::from_secs(2)));
        let names = self.list("").unwrap_or_default();
        let mut own = names
            .iter()
            .filter(|it| is_one_of(it, &MARKING_FILES) || is_one_of(it, &CLASS_FILES));
        own.any(|name| {
            let may_be_started = is_one_of(name, &["overrides", "rubric", "groups"]);
            is_newer(
                &self.path(name),
                if may_be_started { first_run_end } else { time },
            )
        })
    }

    /// Writes nothing. Refuses a folder that holds other things.
    pub fn open(root: &Path) -> Result<Self> {
        let folder = Self::at(root);
        ensure!(
            !root.is_file(),
            "{} is a file. Give --out a new or empty folder",
            root.display()
        );
        let names = folder.list("")?;
        // These may be there before the first run.
        let prepared = [&MARKING_FILES[..], &CLASS_FILES, &["roster", "similarity"]].concat();
        let other = names.iter().find(|it| !prepared.contains(&before_dot(it)));
        // Asked after the listing, since another run may be claiming the folder just now.
        if let Some(other) = other.filter(|_| !folder.path(STATE).is_dir()) {
            bail!(
                "{} holds other things, such as {other}, and is not a results folder. Give --out \
                 a new or empty folder",
                root.display()
            );
        }
        Ok(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        if name.is_empty() {
            self.root.clone()
        } else {
            self.root.join(name)
        }
    }

    /// The names in one of its folders, sorted, without hidden files, lock files and editors'
    /// backups.
    pub fn list(&self, name: &str) -> Result<Vec<String>> {
        let path = self.path(name);
        let cannot_read = || format!("cannot read {}", path.display());
        let entries = match fs::read_dir(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            other => other.with_context(cannot_read)?,
        };
        let mut names = Vec::new();
        for entry in entries {
            let name = entry
                .with_context(cannot_read)?
                .file_name()
                .to_string_lossy()
                .into_owned();
            let litter = matches!(name.as_str(), "Thumbs.db" | "desktop.ini" | "__MACOSX");
            if !(litter
                || name.starts_with('.')
                || name.starts_with("~$")
                || name.ends_with(['~', '#']))
            {
                names.push(name);
            }
        }
        names.sort();
        Ok(names)
    }

    /// Replaces a file, unless it already holds just this.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.replace(name, bytes.as_ref(), false)
    }

    /// Like `write`, for what cannot be made again: it survives a power cut.
    pub fn keep(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.replace(name, bytes.as_ref(), true)
    }

    pub fn keep_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.keep(name, serde_json::to_string(value)? + "\n")
    }

    /// Starts a file that is the instructor's from then on. One that exists is left alone.
    pub fn offer(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(name);
        if path.exists() {
            return Ok(());
        }
        match self
            .staged(&path, bytes.as_ref())
            .and_then(|file| Ok(file.persist_noclobber(&path).map(drop)?))
        {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
            other => other.with_context(|| format!("cannot write {}", path.display())),
        }
    }

    /// Removes one of the grader's files, and its folder if that leaves it empty.
    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.path(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            other => other.with_context(|| format!("cannot remove {}", path.display()))?,
        }
        // This fails, as it should, on a folder that holds anything more.
        let _ = path.parent().map(fs::remove_dir);
        Ok(())
    }

    /// Removes what killed runs were writing. Anything recent may be another run's.
    pub fn sweep(&self) {
        const DAY: Duration = Duration::from_secs(24 * 60 * 60);
        for entry in fs::read_dir(self.staging()).into_iter().flatten().flatten() {
            let modified = entry.metadata().and_then(|metadata| metadata.modified());
            if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > DAY)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn staging(&self) -> PathBuf {
        self.path(STATE).join("tmp")
    }

    fn replace(&self, name: &str, bytes: &[u8], durably: bool) -> Result<()> {
        let path = self.path(name);
        if fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        let write = || {
            let file = self.staged(&path, bytes)?;
            if durably {
                file.as_file().sync_data()?;
            }
            io::Result::Ok(file.persist(&path).map(drop)?)
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    fn staged(&self, path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
        fs::create_dir_all(self.staging())?;
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        // Made like any other file, so that the umask decides whether assistants can read it.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new()
            .rand_bytes(12)
            .make_in(self.staging(), create)?;
        file.write_all(bytes)?;
        Ok(file)
    }
}

/// Reads a JSON file that states its format. `None` if there is no such file.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    /// Read before the rest, since a newer format may have another shape.
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let name = path.display();
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        other => other.with_context(|| format!("cannot read {name}"))?,
    };
    let damaged =
        || format!("{name} is damaged, or was not written by the grader. Restore it from a copy");
    let Version { format } = serde_json::from_slice(&bytes).with_context(damaged)?;
    ensure!(
        format <= STORE_FORMAT,
        "{name} has format {format}, and this grader reads format {STORE_FORMAT}. It needs a \
         newer grader"
    );
    serde_json::from_slice(&bytes)
        .map(Some)
        .with_context(damaged)
}
