//! Folders of things that make builds and runs quicker, each made once enough work has asked for
//! it to be worth its cost.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Result, bail};

use crate::sandbox::Folder;

const VARIABLE: &str = "GRADER_SHORTCUTS";

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Never,
    WhenWorthwhile,
    Always,
}

#[derive(Default)]
struct Entry {
    requests: usize,
    folder: Arc<OnceLock<Option<Folder>>>,
}

pub struct Prepared {
    usage: Use,
    entries: Mutex<HashMap<Vec<String>, Entry>>,
}

impl Prepared {
    pub fn new() -> Result<Self> {
        let usage = match std::env::var(VARIABLE).as_deref() {
            Ok("never") => Use::Never,
            Ok("always") => Use::Always,
            Ok("") | Err(_) => Use::WhenWorthwhile,
            Ok(other) => bail!("{VARIABLE} is `{other}`, and may be only `never` or `always`"),
        };
        Ok(Self {
            usage,
            entries: Mutex::default(),
        })
    }

    /// The folder, which is made at the request with the number `due`. Nobody waits for it, and a
    /// failure is no error, since the plain way is still open.
    pub fn request(
        &self,
        key: Vec<String>,
        due: usize,
        make: impl FnOnce() -> Result<Folder>,
    ) -> Option<PathBuf> {
        let (requests, folder) = {
            let mut entries = self.entries();
            let entry = entries.entry(key).or_default();
            entry.requests += 1;
            (entry.requests, entry.folder.clone())
        };
        let made = match self.usage {
            Use::Never => None,
            Use::WhenWorthwhile if requests != due => folder.get(),
            Use::WhenWorthwhile | Use::Always => Some(folder.get_or_init(|| make().ok())),
        };
        Some(made?.as_ref()?.path().to_owned())
    }

    /// The folders so far whose keys start like this, each with the rest of its key.
    pub fn made(&self, start: &[String]) -> Vec<(Vec<String>, PathBuf)> {
        let made = |(key, entry): (&Vec<String>, &Entry)| {
            let folder = entry.folder.get()?.as_ref()?;
            Some((key.strip_prefix(start)?.to_vec(), folder.path().to_owned()))
        };
        self.entries().iter().filter_map(made).collect()
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<Vec<String>, Entry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
