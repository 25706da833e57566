//! What can be worked out again: one file for each value, named by all that went into it.

use std::sync::LazyLock;
use std::time::SystemTime;
use std::{fs, io};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::folder::ResultsFolder;
use crate::sandbox::own_executable;
use crate::text::digest;

/// A hash of the running binary. A value must not outlive a change to anything that the grader is
/// built from, even one that keeps its version number.
pub fn build_id() -> &'static str {
    static ID: LazyLock<String> = LazyLock::new(|| {
        let hash = || {
            Ok(blake3::Hasher::new()
                .update_reader(fs::File::open(own_executable()?)?)?
                .finalize())
        };
        // A binary that cannot be read shares nothing with any other run.
        let unique = |_: io::Error| format!("{:?} {}", SystemTime::now(), std::process::id());
        hash().map_or_else(unique, |hash| hash.to_string())
    });
    &ID
}

impl ResultsFolder {
    /// Fails if the value is absent or damaged.
    pub fn cached<T: DeserializeOwned>(&self, key: &str) -> Result<T> {
        let path = self.path(&file_of(key));
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(&path)?)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn cache(&self, key: &str, value: &impl Serialize) -> Result<()> {
        self.write(&file_of(key), serde_json::to_vec(value)?)
    }

    /// Writes a page, unless the one that is there was made from the same `inputs`.
    pub fn write_page(
        &self,
        name: &str,
        inputs: &str,
        render: impl FnOnce() -> Result<String>,
    ) -> Result<()> {
        let stamp = format!("<!-- {} -->\n", digest([build_id(), inputs]));
        if fs::read(self.path(name)).is_ok_and(|page| page.ends_with(stamp.as_bytes())) {
            return Ok(());
        }
        self.write(name, render()? + &stamp)
    }
}

fn file_of(key: &str) -> String {
    format!("cache/{}.json", digest([build_id(), key]))
}
