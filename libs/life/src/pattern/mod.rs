//! Pattern files: RLE and plaintext `.cells`, told apart by their content.

mod cells;
mod rle;

use anyhow::{Result, bail};
#[cfg(feature = "cli")]
pub(crate) use rle::area_to_rle;
pub use rle::to_rle;

use crate::Board;

/// Reads a pattern onto a board of its own size. Returns `None` if the text is in neither
/// format; an error, which names the line, if it is in one of them but is wrong.
pub fn parse(text: &str) -> Result<Option<Board>> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let foreign = |line: &&str| {
        ["#Life 1.0", "#MCell", "[M2]"]
            .iter()
            .any(|mark| line.starts_with(mark))
    };
    if let Some(mark) = lines().next().filter(foreign) {
        bail!(
            "line 1: the format {:?} is not supported; save the pattern as RLE",
            excerpt(mark)
        );
    }
    match lines().find(|line| !line.starts_with('#')) {
        Some(first) if cells::starts_with(first) => cells::parse(text).map(Some),
        Some(first) if rle::starts_with(first) => rle::parse(text).map(Some),
        _ => Ok(None),
    }
}

/// As much of a user's text as fits in a message.
fn excerpt(text: &str) -> String {
    text.trim().chars().take(40).collect()
}
