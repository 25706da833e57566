//! An assignment's files, held in memory whether they came from a folder or from the binary.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};

use super::{Bytes, DataFile};

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assignments");

pub const BUILT_IN: [&str; 2] = ["cs113-hw4", "cs1312-hw9"];

const MAX_BYTES: u64 = 1 << 30;
const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// How messages refer to the folder.
    root: String,
    files: BTreeMap<String, Bytes>,
    bytes: u64,
}

impl Tree {
    pub fn new(root: &str) -> Self {
        Self { root: root.trim_end_matches('/').to_owned(), ..Self::default() }
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let mut pending = vec![EMBEDDED.get_dir(BUILT_IN.into_iter().find(|known| *known == name)?)?];
        let mut tree = Self::new(name);
        while let Some(folder) = pending.pop() {
            pending.extend(folder.dirs());
            for file in folder.files() {
                let path = file.path().strip_prefix(name).ok()?.to_string_lossy();
                tree.insert(&path, file.contents());
            }
        }
        Some(tree)
    }

    pub fn insert(&mut self, name: &str, bytes: impl Into<Bytes>) {
        self.files.insert(name.to_owned(), bytes.into());
    }

    /// Reads the file or folder `name` below `root`, if it is there. Hidden files and editors'
    /// backups are left out.
    pub fn read(&mut self, root: &Path, name: &str) -> Result<()> {
        let path = root.join(name);
        let cannot_read = || format!("cannot read {}", path.display());
        let metadata = match fs::metadata(&path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound && !path.is_symlink() => return Ok(()),
            other => other.with_context(cannot_read)?,
        };
        if metadata.is_file() {
            if !self.files.contains_key(name) {
                self.bytes += metadata.len();
                ensure!(self.bytes <= MAX_BYTES, "{}: an assignment may hold at most 1 GB of files", path.display());
                self.insert(name, fs::read(&path).with_context(cannot_read)?);
            }
        } else if metadata.is_dir() {
            if name.split('/').count() > MAX_DEPTH {
                bail!("{}: folders may be nested at most {MAX_DEPTH} deep", path.display());
            }
            for entry in fs::read_dir(&path).with_context(cannot_read)? {
                let child = entry.with_context(cannot_read)?.file_name().to_string_lossy().into_owned();
                if !child.starts_with('.') && !child.ends_with('~') && child != "__pycache__" {
                    self.read(root, format!("{name}/{child}").trim_start_matches('/'))?;
                }
            }
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&Bytes> {
        self.files.get(name)
    }

    /// The files below a folder, named from there. `""` is the whole tree.
    pub fn under(&self, folder: &str) -> Vec<DataFile> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{}/", folder.trim_end_matches('/')) };
        self.files
            .range(prefix.clone()..)
            .map_while(|(name, bytes)| {
                Some(DataFile { name: name.strip_prefix(&prefix)?.to_owned(), bytes: bytes.clone() })
            })
            .collect()
    }

    /// A file's name as messages show it.
    pub fn shown(&self, name: &str) -> String {
        format!("{}/{name}", self.root)
    }

    /// Writes every file below `folder`.
    pub fn write_to(&self, folder: &Path) -> Result<()> {
        for (name, bytes) in &self.files {
            let path = folder.join(name);
            let write = || {
                fs::create_dir_all(path.parent().unwrap_or(folder))?;
                fs::write(&path, bytes)
            };
            write().with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}
