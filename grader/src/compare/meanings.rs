//! Words whose meaning is known: units, and the usual names of results.
//!
//! Each line of `meanings.txt` is a family, whose meanings are divided by `|`. The words of one
//! meaning may stand for each other. One meaning in place of another of its family is suspect.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::words::singular;
use crate::text::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meaning {
    pub family: &'static str,
    /// The first of its words.
    pub name: &'static str,
}

impl Meaning {
    pub fn is_unit(self) -> bool {
        let names = [
            "statistic",
            "measure",
            "outcome",
            "contest",
            "truth",
            "parity",
            "sign",
            "direction",
            "word",
        ];
        !names.contains(&self.family)
    }
}

pub fn meanings(word: &str) -> &'static [Meaning] {
    static ALL: LazyLock<HashMap<&str, Vec<Meaning>>> = LazyLock::new(|| {
        let mut all = HashMap::<_, Vec<_>>::new();
        let lines = include_str!("meanings.txt").lines();
        for (family, meanings) in lines.filter_map(|it| it.split_once(": ")) {
            for words in meanings.split(" | ") {
                let name = words.split(' ').next().unwrap_or_default();
                for word in words.split(' ') {
                    let meaning = Meaning { family, name };
                    all.entry(singular(word)).or_default().push(meaning);
                }
            }
        }
        all
    });
    let found = ALL.get(singular(&word.to_lowercase()));
    found.map_or(&[], Vec::as_slice)
}

/// Whether one text says high and the other low.
pub fn point_opposite_ways(one: &str, other: &str) -> bool {
    let direction = |text: &str| {
        let words = words(text);
        let mut all = words.iter().flat_map(|it| meanings(it));
        all.find(|it| it.family == "direction").copied()
    };
    direction(one)
        .zip(direction(other))
        .is_some_and(|(a, b)| a != b)
}
