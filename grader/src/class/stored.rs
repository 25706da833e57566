//! Reads the results folder's JSON files, each of which states its format.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The version of the results folder. Keys may be added under the same number.
pub const FORMAT: u32 = 1;

/// `None` if there is no such file.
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
    let damaged = || format!("{name} is damaged, or was not written by the grader. Restore it from a copy");
    let Version { format } = serde_json::from_slice(&bytes).with_context(damaged)?;
    ensure!(
        format <= FORMAT,
        "{name} has format {format}, and this grader reads format {FORMAT}. It needs a newer grader"
    );
    serde_json::from_slice(&bytes).map(Some).with_context(damaged)
}
