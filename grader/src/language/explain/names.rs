//! The name that a misspelt one was meant to be. Compilers suggest one too, but theirs is often far
//! off, such as `ynf` for `inf`.

use std::collections::BTreeSet;

use rapidfuzz::distance::osa;

/// The one candidate that differs from `name` only in case or by a slip of the finger.
pub fn meant<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let candidates: BTreeSet<&str> = candidates.filter(|it| *it != name).collect();
    let allowed = match name.len() {
        0..=3 => 0,
        4..=8 => 1,
        _ => 2,
    };
    // `row1` and `row2` are two names, and not one that is misspelt.
    let letters = |it: &str| it.replace(|c: char| c.is_ascii_digit(), "");
    let close = candidates
        .into_iter()
        .filter(|it| it.len().abs_diff(name.len()) <= allowed && letters(it) != letters(name));
    let distance = |it: &str| osa::distance(it.to_lowercase().chars(), name.to_lowercase().chars());
    let mut ranked: Vec<_> = close.map(|it| (distance(it), it)).collect();
    ranked.retain(|(distance, _)| *distance <= allowed);
    ranked.sort_unstable();
    match ranked[..] {
        [(first, _), (second, _), ..] if first == second => None,
        _ => ranked.first().map(|(_, nearest)| *nearest),
    }
}

/// The words of a source whose comments and literals are blank.
pub fn words(code: &[u8]) -> impl Iterator<Item = &str> {
    code.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_' && byte.is_ascii())
        .filter(|word| word.first().is_some_and(|first| !first.is_ascii_digit()))
        .filter_map(|word| str::from_utf8(word).ok())
}

#[cfg(test)]
mod tests {
    use super::meant;

    #[test]
    fn only_a_name_that_is_near_and_alone_is_suggested() {
        let of = |name, known: &[&'static str]| meant(name, known.iter().copied());
        assert_eq!(of("toatl", &["total", "toatl", "count"]), Some("total"));
        assert_eq!(of("N", &["n", "m"]), Some("n"));
        assert_eq!(of("j", &["i"]), None);
        assert_eq!(of("row2", &["row1"]), None);
        assert_eq!(of("cast", &["cost", "last"]), None);
    }
}
