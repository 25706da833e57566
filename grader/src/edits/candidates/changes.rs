//! What the candidates are made from, and the list that they go into.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::borrowed::Fragment;
use super::operands::quoted;
use crate::edits::change::{Change, collide};
use crate::edits::code::Code;
use crate::edits::gaps::Gap;
use crate::language::{Edit, Node, Slip};

/// A long program could have millions.
const MOST: usize = 60_000;

/// How the program fails one input.
#[derive(Default)]
pub struct Clue {
    pub printed: String,
    pub wanted: String,
    /// What the public cases want.
    pub also_wanted: Vec<String>,
    pub is_hidden: bool,
    /// Whether `printed` and `wanted` are without their prompts.
    pub has_free_prompts: bool,
}

pub struct Changes<'a, 't> {
    pub code: &'a Code<'t>,
    pub clue: &'a Clue,
    pub fragments: &'a [Fragment],
    pub gaps: Vec<Gap<'t>>,
    /// Whether those that are added now hold what a student may not see.
    pub are_secret: bool,
    list: Vec<Change>,
    known: HashMap<Vec<Edit>, usize>,
}

impl<'a, 't> Changes<'a, 't> {
    pub fn new(code: &'a Code<'t>, clue: &'a Clue, fragments: &'a [Fragment]) -> Self {
        Self {
            code,
            clue,
            fragments,
            gaps: Gap::all(code),
            are_secret: false,
            list: Vec::new(),
            known: HashMap::new(),
        }
    }

    /// A change that is there already keeps the better rank.
    pub fn add(&mut self, slip: Slip, rank: f32, about: Node, mut edits: Vec<Edit>) {
        edits.retain(|edit| self.code.text()[edit.range.clone()] != edit.text);
        let overlaps =
            |(at, a): (usize, &Edit)| edits[..at].iter().any(|b| collide(&a.range, &b.range));
        let is_invalid = edits.iter().any(|it| self.code.strands_jump(it))
            || edits.iter().enumerate().any(overlaps);
        if edits.is_empty() || is_invalid || self.list.len() >= MOST {
            return;
        }
        // Reading into other variables can make up for a mistake that is further down.
        use Slip::{SwappedValues, WrongStatement, WrongVariable};
        let is_read = |it| self.code.reads(it) && self.code.is_simple(it);
        let moves_input = matches!(slip, SwappedValues | WrongVariable | WrongStatement)
            && self.code.statement_around(about).is_some_and(is_read);
        let rank = rank + if moves_input { 1.5 } else { 0.0 };
        let change = Change {
            edits: edits.clone(),
            slip,
            about: about.bytes(),
            rank,
            is_secret: self.are_secret,
        };
        match self.known.entry(edits) {
            Entry::Occupied(known) => {
                let known = &mut self.list[*known.get()];
                known.rank = known.rank.min(rank);
                known.is_secret &= change.is_secret;
            }
            Entry::Vacant(new) => {
                new.insert(self.list.len());
                self.list.push(change);
            }
        }
    }

    pub fn add_one(&mut self, slip: Slip, rank: f32, about: Node, edit: Edit) {
        self.add(slip, rank, about, vec![edit]);
    }

    pub fn replace(&mut self, slip: Slip, rank: f32, node: Node, text: impl Into<String>) {
        self.add(slip, rank, node, vec![Edit::of(node, text)]);
    }

    /// For a node that says too little alone: a finding quotes the code around it.
    pub fn replace_part(&mut self, slip: Slip, rank: f32, node: Node, text: impl Into<String>) {
        let about = quoted(self.code, node);
        self.add(slip, rank, about, vec![Edit::of(node, text)]);
    }

    pub fn insert(&mut self, slip: Slip, rank: f32, gap: Gap<'t>, statement: &str) {
        let edits = gap.insert(self.code, statement, &[]);
        self.add(slip, rank, gap.beside, edits);
    }

    pub fn finish(self) -> Vec<Change> {
        self.list
    }
}

/// The slip of leaving out a statement.
pub fn missing(prints: bool) -> Slip {
    match prints {
        true => Slip::MissingOutput,
        false => Slip::MissingStatement,
    }
}

/// Each once, in the order in which they come, and at most so many.
pub fn distinct<T: PartialEq>(most: usize, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() < most && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
