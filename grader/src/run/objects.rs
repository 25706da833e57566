//! Object files that many builds share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::once::Once;
use crate::language::{BuildLog, Bytes};
use crate::sandbox::End;

/// Each takes a few MB of memory.
const MOST_KEPT: usize = 48;

/// The object, or how the compiler ended and what it said.
pub type Compiled = Result<Bytes, (End, Arc<BuildLog>)>;

type Entry = Arc<Once<Compiled>>;

#[derive(Default)]
pub struct Objects(Mutex<HashMap<(blake3::Hash, bool), Entry>>);

impl Objects {
    /// By a digest of the command and the sources. One that is not pinned may be forgotten.
    pub fn entry(&self, digest: blake3::Hash, is_pinned: bool) -> Entry {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() > MOST_KEPT {
            kept.retain(|(_, is_pinned), _| *is_pinned);
        }
        kept.entry((digest, is_pinned)).or_default().clone()
    }
}
