//! A value that is worked out at most once, by whichever thread needs it first, and may fail.

use std::sync::OnceLock;

use anyhow::{Result, anyhow};

pub struct Once<T>(OnceLock<Result<T, String>>);

impl<T> Default for Once<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Once<T> {
    /// The value, if it has been worked out already.
    pub fn known(&self) -> Option<&T> {
        self.0.get()?.as_ref().ok()
    }

    pub fn into_known(self) -> Option<T> {
        self.0.into_inner()?.ok()
    }

    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        self.0
            .get_or_init(|| make().map_err(|error| format!("{error:#}")))
            .as_ref()
            .map_err(|why| anyhow!("{why}"))
    }
}
