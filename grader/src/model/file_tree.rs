//! An assignment's files, held in memory whether they came from a folder or from the binary.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use include_dir::Dir;

use crate::language::{Bytes, DataFile};

const MAX_BYTES: u64 = 1 << 30;
const MAX_DEPTH: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct FileTree {
    /// How messages refer to the folder.
    root: String,
    files: BTreeMap<String, Bytes>,
    bytes: u64,
}

impl FileTree {
    pub fn new(root: &str) -> Self {
        Self {
            root: root.trim_end_matches('/').to_owned(),
            ..Self::default()
        }
    }

    /// A folder that is embedded in the binary.
    pub fn embedded(top: &Dir) -> Self {
        let (mut pending, name) = (vec![top], top.path());
        let mut tree = Self::new(&name.to_string_lossy());
        while let Some(folder) = pending.pop() {
            pending.extend(folder.dirs());
            for file in folder.files() {
                let path = file.path().strip_prefix(name).unwrap_or(file.path());
                tree.insert(&path.to_string_lossy(), file.contents());
            }
        }
        tree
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
            Err(error) if error.kind() == std::io::ErrorKind::NotFound && !path.is_symlink() => {
                return Ok(());
            }
            other => other.with_context(cannot_read)?,
        };
        if metadata.is_file() {
            if !self.files.contains_key(name) {
                self.bytes += metadata.len();
                ensure!(
                    self.bytes <= MAX_BYTES,
                    "{}: an assignment may hold at most 1 GB of files",
                    path.display()
                );
                self.insert(name, fs::read(&path).with_context(cannot_read)?);
            }
        } else if metadata.is_dir() {
            if name.split('/').count() > MAX_DEPTH {
                bail!(
                    "{}: folders may be nested at most {MAX_DEPTH} deep",
                    path.display()
                );
            }
            for entry in fs::read_dir(&path).with_context(cannot_read)? {
                let child = entry.with_context(cannot_read)?.file_name();
                let child = child.to_str().with_context(|| {
                    format!(
                        "{}: this name is not UTF-8. Rename it",
                        path.join(&child).display()
                    )
                })?;
                if !is_litter(child) {
                    self.read(root, format!("{name}/{child}").trim_start_matches('/'))?;
                }
            }
        }
        Ok(())
    }

    /// Puts these files in a folder.
    pub fn extend(&mut self, folder: &str, files: impl IntoIterator<Item = DataFile>) {
        for file in files {
            let name = format!("{folder}/{}", file.name);
            self.insert(name.trim_start_matches('/'), file.bytes);
        }
    }

    /// What is directly in a folder, by name: a file as itself, and a folder as the files below it.
    pub fn entries(&self, folder: &str) -> BTreeMap<String, Vec<DataFile>> {
        let mut entries = BTreeMap::<_, Vec<_>>::new();
        for file in self.under(folder) {
            let (entry, name) = file
                .name
                .split_once('/')
                .unwrap_or((&file.name, &file.name));
            entries.entry(entry.to_owned()).or_default().push(DataFile {
                name: name.to_owned(),
                bytes: file.bytes,
            });
        }
        entries
    }

    pub fn get(&self, name: &str) -> Option<&Bytes> {
        self.files.get(name)
    }

    /// The files below a folder, named from there. `""` is the whole tree.
    pub fn under(&self, folder: &str) -> Vec<DataFile> {
        let prefix = if folder.is_empty() {
            String::new()
        } else {
            format!("{}/", folder.trim_end_matches('/'))
        };
        self.files
            .range(prefix.clone()..)
            .map_while(|(name, bytes)| {
                Some(DataFile {
                    name: name.strip_prefix(&prefix)?.to_owned(),
                    bytes: bytes.clone(),
                })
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
                course_textio::write(&path, bytes)
            };
            write().with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    /// Like `write_to`, but only where nothing can be overwritten.
    pub fn write_to_new(&self, folder: &Path) -> Result<()> {
        Self::check_unused(folder)?;
        self.write_to(folder)
    }

    pub fn check_unused(folder: &Path) -> Result<()> {
        let visible = |entry: std::io::Result<fs::DirEntry>| {
            entry.is_ok_and(|entry| !is_litter(&entry.file_name().to_string_lossy()))
        };
        let unused =
            !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| !entries.any(visible));
        ensure!(
            unused,
            "{} is already there, and is not an empty folder. Choose another name",
            folder.display()
        );
        Ok(())
    }
}

/// What editors and file managers leave behind.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#'])
        || name.ends_with('~')
        || name.ends_with(":Zone.Identifier")
        || ["__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}
