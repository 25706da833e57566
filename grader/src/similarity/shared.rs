//! Finds a solution that much of the class has. The scores cannot, since to them it is common code.

use std::collections::HashSet;

use super::fingerprints::Fingerprints;
use super::token::mix;
use super::tokens::Tokens;

const FEWEST_MEMBERS: usize = 5;
/// Two sets are nearly the same if their intersection is this share of their union.
const NEARLY_ALL: f32 = 0.8;
/// With fewer long runs than this, a program may be the one obvious answer, whoever has it.
const OBVIOUS: usize = 60;
/// So many programs are tried as a group's centre. One that a tenth of the class has is then all
/// but sure to be among them.
const MOST_TRIES: usize = 100;

/// Each group's centre comes first. A program with `long_enough` runs need only have the centre's
/// code. A shorter one must have its names, strings and comments too.
pub fn solutions(
    programs: &[&Tokens],
    fingerprints: &[Fingerprints],
    starter: &HashSet<u64>,
    long_enough: usize,
) -> Vec<Vec<usize>> {
    let own =
        |hashes: &[u64]| Vec::from_iter(hashes.iter().copied().filter(|it| !starter.contains(it)));
    let code = Vec::from_iter(fingerprints.iter().map(|it| own(&it.long)));
    let wording = Vec::from_iter(programs.iter().map(|it| own(&it.details.wording())));
    let mut free = Vec::from_iter((0..programs.len()).filter(|&it| code[it].len() >= OBVIOUS));
    free.sort_by_key(|&it| mix(0, it as u64));
    let mut groups = Vec::new();
    for centre in Vec::from_iter(free.iter().copied().take(MOST_TRIES)) {
        let is_member = |&other: &usize| {
            are_nearly_same(&code[centre], &code[other])
                && (code[centre].len() >= long_enough
                    || are_nearly_same(&wording[centre], &wording[other]))
        };
        let mut group = Vec::from_iter(free.iter().copied().filter(is_member));
        if group.len() >= FEWEST_MEMBERS.max(programs.len() / 10) && group.contains(&centre) {
            free.retain(|it| !group.contains(it));
            group.sort_by_key(|&it| (it != centre, it));
            groups.push(group);
        }
    }
    groups
}

/// Both are sorted.
fn are_nearly_same(a: &[u64], b: &[u64]) -> bool {
    let allowed = ((a.len() + b.len()) as f32 * (1.0 - NEARLY_ALL) / (1.0 + NEARLY_ALL)) as usize;
    let (mut i, mut j, mut both) = (0, 0, 0);
    while i < a.len() && j < b.len() && i + j - 2 * both <= allowed {
        both += usize::from(a[i] == b[j]);
        (i, j) = (i + usize::from(a[i] <= b[j]), j + usize::from(b[j] <= a[i]));
    }
    a.len() + b.len() - 2 * both <= allowed
}
