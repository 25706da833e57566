//! The seed of the fresh cases, when staff give none.

use crate::intake::Submission;
use crate::text::digest;

/// Small enough for a generator to read as a 32-bit integer.
const SEEDS: u64 = 1_000_000_000;

/// It is made from the work itself, so no program can hold the answers to its own fresh cases. Yet
/// every run on the same work agrees on it, as shards and dry runs must.
pub fn seed_from<'a>(work: impl IntoIterator<Item = &'a Submission>) -> u64 {
    let files = work.into_iter().flat_map(|it| &it.files);
    let contents = files.flat_map(|it| {
        let text = it.text.as_deref().unwrap_or_default();
        [text.as_bytes(), it.bytes.as_deref().unwrap_or_default()]
    });
    let digits = digest(contents);
    let digits = digits.chars().filter_map(|it| it.to_digit(16));
    digits.fold(0, |seed, digit| (seed * 16 + u64::from(digit)) % SEEDS)
}
