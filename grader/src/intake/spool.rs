//! Holds the files that are not kept as text, from when a download is read until they are stored. A
//! class's PDFs need not fit in memory.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::text::digest;

/// The default one only gives digests.
#[derive(Default)]
pub struct Spool {
    /// It has no name, so a killed run leaves nothing behind.
    file: Option<File>,
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    /// An offset and a length, by digest.
    places: HashMap<String, (u64, usize)>,
    /// A full disk is no fault of the student whose file was being read, so it is told later.
    failure: Option<io::Error>,
}

impl Spool {
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        Ok(Self {
            file: Some(tempfile::tempfile_in(folder)?),
            ..Self::default()
        })
    }

    fn index(&self) -> MutexGuard<'_, Index> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the digest by which to get it back.
    pub(super) fn add(&self, bytes: &[u8]) -> String {
        let (key, mut index) = (digest([bytes]), self.index());
        if let Some(mut file) = self.file.as_ref()
            && !index.places.contains_key(&key)
        {
            let start = file.stream_position();
            match start.and_then(|start| file.write_all(bytes).map(|()| start)) {
                Ok(start) => drop(index.places.insert(key.clone(), (start, bytes.len()))),
                Err(error) => index.failure = Some(error),
            }
        }
        key
    }

    pub fn ensure_whole(&self) -> io::Result<()> {
        self.index().failure.take().map_or(Ok(()), Err)
    }

    /// `None` for a file that was not in this download.
    pub fn get(&self, digest: &str) -> io::Result<Option<Vec<u8>>> {
        let place = self.index().places.get(digest).copied();
        let Some((file, (start, length))) = self.file.as_ref().zip(place) else {
            return Ok(None);
        };
        let mut bytes = vec![0; length];
        file.read_exact_at(&mut bytes, start)?;
        Ok(Some(bytes))
    }
}
