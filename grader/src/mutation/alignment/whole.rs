//! All the differences between two programs.

use std::collections::HashSet;
use std::ops::Range;

use super::aligner::Aligner;
use super::difference::{Difference, Kind};
use super::functions::{Twins, pair_functions};
use super::names::Renaming;
use crate::edits::code::Code;
use crate::edits::tokens::tokens;
use crate::language::Tree;

/// How often the names are chosen again, without the pairs of variables that did not fit.
const MOST_RENAMINGS: usize = 4;

#[derive(Default, PartialEq)]
pub struct Alignment {
    /// One that holds others comes after them.
    pub differences: Vec<Difference>,
    /// The body of each of the student's functions that has a twin, and the differences in it.
    pub bodies: Vec<(Range<usize>, Range<usize>)>,
    /// Those that use a word which neither program defines, and the student's lacks.
    may_need_import: HashSet<usize>,
}

impl Alignment {
    /// What it adds outside functions has names that end with `suffix`, where the student's program
    /// is built with several alignments at once.
    pub fn new(own: &Code, correct: &Code, suffix: &str) -> Option<Self> {
        let twins = pair_functions(own, correct);
        let mut renaming = Renaming::new(own, correct, &twins, suffix);
        for _ in 0..MOST_RENAMINGS {
            let tree = Tree::parse(correct.tree.grammar, [renaming.text().as_str()]);
            let renamed = Code::new(&tree, own.fixes);
            let mut aligner = Aligner::new(own, &renamed);
            let bodies = aligner.align_program(&Twins::in_renamed(&twins, &renamed)?);
            if aligner.misfits.is_empty() {
                return Some(Self::of(own, aligner.differences, bodies));
            }
            renaming.unpair(&aligner.misfits);
        }
        None
    }

    fn of(
        own: &Code,
        differences: Vec<Difference>,
        bodies: Vec<(Range<usize>, Range<usize>)>,
    ) -> Self {
        let mut known = HashSet::<&str>::from_iter(tokens(own.text()));
        for difference in &differences {
            if let Kind::Declares(names) = &difference.kind {
                known.extend(names.iter().map(String::as_str));
            }
        }
        let has_new_word = |&at: &usize| differences[at].words().any(|it| !known.contains(it));
        let mut alignment = Self {
            may_need_import: (0..differences.len()).filter(has_new_word).collect(),
            differences,
            bodies,
        };
        // A declaration that nothing needs could only clash with a name of the student's.
        let needed = alignment.with_declarations(&alignment.switched());
        for (number, difference) in alignment.differences.iter_mut().enumerate() {
            difference.edits.retain(|_| needed.contains(&number));
        }
        alignment
    }

    /// The numbers of those that can be left out one by one.
    pub fn switched(&self) -> Vec<usize> {
        let is_switched = |&at: &usize| matches!(self.differences[at].kind, Kind::Switched(..));
        (0..self.differences.len()).filter(is_switched).collect()
    }

    /// With the declarations that they need, in order.
    pub fn with_declarations(&self, chosen: &[usize]) -> Vec<usize> {
        let mut all = chosen.to_vec();
        let mut words = HashSet::new();
        let mut read = 0;
        while read < all.len() {
            words.extend(
                all[read..]
                    .iter()
                    .flat_map(|&it| self.differences[it].words()),
            );
            read = all.len();
            for (number, difference) in self.differences.iter().enumerate() {
                let is_needed = match &difference.kind {
                    Kind::Switched(..) => false,
                    Kind::Declares(names) if names.is_empty() => {
                        all.iter().any(|it| self.may_need_import.contains(it))
                    }
                    Kind::Declares(names) => names.iter().any(|it| words.contains(it.as_str())),
                };
                if is_needed && !all.contains(&number) {
                    all.push(number);
                }
            }
        }
        all.sort_unstable();
        all
    }

    pub fn size(&self, numbers: &[usize]) -> usize {
        numbers.iter().map(|&it| self.differences[it].size).sum()
    }
}
