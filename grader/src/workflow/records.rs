//! Keeps the records of programs from their grading until their diagnosis or the check of the class, within limits.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::judge::GradedProgram;

/// Each record keeps its builds on the disk.
const MOST_RECORDS: usize = 400;
const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct KeptRecords<'a>(Mutex<Kept<'a>>);

#[derive(Default)]
struct Kept<'a> {
    /// By the cache's key.
    records: HashMap<String, GradedProgram<'a>>,
    bytes: usize,
}

impl<'a> KeptRecords<'a> {
    /// A record that does not fit is dropped.
    pub fn offer(&self, key: &str, graded: GradedProgram<'a>) {
        let has_room = graded.setup().runner.sandbox.has_spare_room();
        let mut kept = self.lock();
        let bytes = kept.bytes + graded.bytes();
        if has_room && kept.records.len() < MOST_RECORDS && bytes <= MOST_BYTES {
            kept.bytes = bytes;
            kept.records.insert(key.to_owned(), graded);
        }
    }

    pub fn take(&self, key: &str) -> Option<GradedProgram<'a>> {
        self.lock().records.remove(key)
    }

    fn lock(&self) -> MutexGuard<'_, Kept<'a>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
