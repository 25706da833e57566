//! Slow pieces of work, done side by side.

use anyhow::Result;
use rayon::prelude::*;

/// The results in order, or the first error.
pub fn in_parallel<Item: Send, Done: Send>(
    items: Vec<Item>,
    work: impl Fn(Item) -> Result<Done> + Send + Sync,
) -> Result<Vec<Done>> {
    items
        .into_par_iter()
        .with_max_len(1)
        .map(work)
        .collect::<Vec<_>>()
        .into_iter()
        .collect()
}
