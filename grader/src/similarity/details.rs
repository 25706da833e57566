//! What a program has besides its code: things that a careful disguise changes, and that
//! independent programs seldom share.

use super::token::{hash, mix};
use crate::text::shortened;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Name,
    Text,
    Comment,
    Layout,
    /// The layout of the whole program, token for token.
    WholeLayout,
    Mistake,
}

pub struct Detail {
    pub kind: Kind,
    pub hash: u64,
    /// For the space between two tokens, those tokens. It can be rare only among the programs that
    /// have them side by side.
    pub setting: Option<u64>,
    /// What to show of it.
    pub text: String,
}

/// Once finished, each detail is here once, in the order of their hashes.
#[derive(Default)]
pub struct Details {
    all: Vec<Detail>,
    whole_layout: u64,
    /// Of the line that is being read.
    indent: String,
}

impl Details {
    pub fn add(&mut self, kind: Kind, key: u64, text: &str) {
        self.all.push(Detail {
            kind,
            hash: mix(key, kind as u64),
            setting: None,
            text: shortened(text, 60),
        });
    }

    /// Every three words in a row are a detail, so that an edit leaves the rest.
    pub fn add_comment(&mut self, text: &str) {
        for line in text.lines() {
            let lower = line.to_lowercase();
            let words = lower.split(|c: char| !c.is_alphanumeric());
            let words = Vec::from_iter(words.filter(|it| !it.is_empty()).map(hash));
            let shown = line.trim_matches(|c: char| !c.is_alphanumeric());
            for three in words.windows(words.len().clamp(1, 3)) {
                self.add(Kind::Comment, three.iter().copied().fold(0, mix), shown);
            }
        }
    }

    /// The white space between two tokens. Of an indent only the step counts, or one habit would
    /// count again at every depth.
    pub fn add_gap(&mut self, before: &str, gap: &str, after: &str) {
        let (gap, setting) = (gap.replace('\r', ""), mix(hash(before), hash(after)));
        self.whole_layout = mix(mix(self.whole_layout, setting), hash(&gap));
        let Some((line_ends, indent)) = gap.rsplit_once('\n') else {
            return self.all.push(Detail {
                kind: Kind::Layout,
                hash: mix(setting, hash(&gap)),
                setting: Some(setting),
                text: String::new(),
            });
        };
        self.add(Kind::Layout, hash(line_ends), "");
        if let Some(step) = indent.strip_prefix(&self.indent) {
            self.add(Kind::Layout, !hash(step), "");
        }
        indent.clone_into(&mut self.indent);
    }

    pub fn finish(&mut self) {
        self.add(Kind::WholeLayout, self.whole_layout, "");
        self.all.sort_by_key(|it| it.hash);
        self.all.dedup_by_key(|it| it.hash);
        self.all.shrink_to_fit();
    }

    pub fn iter(&self) -> impl Iterator<Item = &Detail> {
        self.all.iter()
    }

    /// The hashes of the names, strings and comments.
    pub fn wording(&self) -> Vec<u64> {
        let is_wording = |it: &&Detail| matches!(it.kind, Kind::Name | Kind::Text | Kind::Comment);
        self.iter().filter(is_wording).map(|it| it.hash).collect()
    }

    pub fn shared_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Detail> {
        self.iter().filter(|it| {
            other
                .all
                .binary_search_by_key(&it.hash, |it| it.hash)
                .is_ok()
        })
    }
}
