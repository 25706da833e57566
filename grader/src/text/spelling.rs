//! How close two spellings are, to suggest what a mistyped name was meant to be.

use rapidfuzz::distance::{jaro_winkler, osa};

/// How many characters must be added, dropped, changed or swapped with a neighbour.
pub fn edit_distance(one: &str, other: &str) -> usize {
    osa::distance(one.chars(), other.chars())
}

/// The index of the candidate most like `word`, if its Jaro-Winkler similarity, which runs from 0
/// to 1, is above `threshold`.
pub fn closest<T: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = T>,
    threshold: f64,
) -> Option<usize> {
    let similarity = |it: T| jaro_winkler::similarity(word.chars(), it.as_ref().chars());
    let scores = candidates.into_iter().map(similarity).enumerate();
    let (index, best) = scores.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (best > threshold).then_some(index)
}
