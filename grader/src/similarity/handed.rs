//! Finds code that was plainly handed out, though it is in no starter: most of the class has it word
//! for word, and has added code of its own.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::fingerprints::{Fingerprints, LONG_RUN};
use super::token::{Token, hash, mix};
use super::tokens::Tokens;
use crate::language::SourceFile;

/// Independent programs share a line or two, but not so many in a row.
const BLOCK_LINES: usize = 5;
/// Three may be friends.
const FEWEST_HOLDERS: usize = 4;
/// Less than this may be the obvious way to start, and is weighed as any common code is.
const FEWEST_TOKENS: usize = 60;

pub struct HandedCode {
    /// Its fingerprints and its wording.
    pub hashes: HashSet<u64>,
    /// A typical program that has it, and how many of its lines that is.
    pub example: (usize, usize),
}

/// A file, and a row in it.
type Place = (u32, u32);

pub fn find(files: &[Vec<&SourceFile>], programs: &[&Tokens]) -> Option<HandedCode> {
    let fewest = FEWEST_HOLDERS.max(programs.len() / 2 + 1);
    let blocks: Vec<_> = files.par_iter().map(|it| blocks_of(it)).collect();
    let common = held_by(
        fewest,
        blocks.iter().map(|own| own.iter().map(|it| it.0).collect()),
    );
    let handed_rows = |own: &Vec<(u64, [Place; BLOCK_LINES])>| {
        HashSet::<Place>::from_iter(
            own.iter()
                .filter(|it| common.contains(&it.0))
                .flat_map(|it| it.1),
        )
    };
    let rows = Vec::from_iter(blocks.iter().map(handed_rows));
    let is_handed =
        |program: usize, token: &Token| rows[program].contains(&(token.file, token.row));
    let handed = |program: usize| {
        programs[program]
            .code
            .iter()
            .filter(|it| is_handed(program, it))
            .count()
    };
    let mut holders = Vec::from_iter((0..programs.len()).filter(|&it| handed(it) >= FEWEST_TOKENS));
    // A whole program that most have is a shared solution.
    let has_own_code = |it: &&usize| programs[**it].code.len() - handed(**it) >= LONG_RUN;
    if holders.len() < fewest || 2 * holders.iter().filter(has_own_code).count() < holders.len() {
        return None;
    }
    let of_program = |&program: &usize| {
        let stretches = programs[program].code.split(|it| !is_handed(program, it));
        Vec::from_iter(stretches.flat_map(|it| Fingerprints::of(it).all))
    };
    let mut hashes: HashSet<u64> = holders.par_iter().flat_map_iter(of_program).collect();
    hashes.extend(held_by(
        fewest,
        programs
            .iter()
            .map(|it| it.details.wording().into_iter().collect()),
    ));
    holders.sort_by_key(|&it| rows[it].len());
    let typical = holders[holders.len() / 2];
    Some(HandedCode {
        hashes,
        example: (typical, rows[typical].len()),
    })
}

/// Each run of lines that are not blank, as a hash and their places.
fn blocks_of(files: &[&SourceFile]) -> Vec<(u64, [Place; BLOCK_LINES])> {
    let mut blocks = Vec::new();
    for (number, file) in (0..).zip(files) {
        let lines = (0..)
            .zip(file.text.lines().map(str::trim))
            .filter(|it| !it.1.is_empty());
        let lines = Vec::from_iter(lines.map(|(row, text)| ((number, row), hash(text))));
        blocks.extend(lines.windows(BLOCK_LINES).map(|block| {
            (
                block.iter().map(|it| it.1).fold(0, mix),
                std::array::from_fn(|at| block[at].0),
            )
        }));
    }
    blocks
}

fn held_by(fewest: usize, programs: impl Iterator<Item = HashSet<u64>>) -> HashSet<u64> {
    let mut holders = HashMap::<u64, usize>::new();
    programs
        .flatten()
        .for_each(|it| *holders.entry(it).or_default() += 1);
    holders
        .into_iter()
        .filter(|it| it.1 >= fewest)
        .map(|it| it.0)
        .collect()
}
