//! Changes that make a program more like the correct ones that are nearest to it.

use std::ops::Range;

use super::borrowed::{Fragment, LONGEST_RUN, Role, is_result, loop_head, neighbours};
use super::changes::{Changes, missing};
use super::operands::comparison;
use crate::edits::change::MOST_TOKENS;
use crate::edits::tokens::{distance, fingerprints, in_the_layout_of, unlikeness};
use crate::language::{Edit, Node, Slip, fixed_pieces};

/// For one piece of the student's code.
const MOST_REPLACEMENTS: usize = 10;

pub fn add(changes: &mut Changes) {
    let code = changes.code;
    changes.are_secret = true;
    for node in code.tree.nodes() {
        if let Some(head) = loop_head(code, node) {
            replace(changes, Role::LoopHead, node, head);
        }
        if code.is_statement(node) && !code.is_declaration(node) {
            replace_runs(changes, node);
        } else if code.is_condition(node) || comparison(node).is_some() {
            replace(changes, Role::Condition, node, node.bytes());
        } else if is_result(code, node) {
            replace(changes, Role::Value, node, node.bytes());
        }
    }
    for gap in changes.gaps.clone() {
        let next = Some(gap.beside).filter(|_| !gap.is_after);
        let around = neighbours(code, gap.previous, next, gap.beside).map(fingerprints);
        let is_in_loop = code.loop_around(gap.beside).is_some();
        let fits = |it: &&Fragment| {
            it.role == Role::Statement && it.fits_at(gap.at()) && it.tokens.len() <= MOST_TOKENS
        };
        let fitting = changes.fragments.iter().filter(fits);
        for fragment in fitting.filter(|it| is_in_loop || !it.leaves_loop()) {
            let statement_ends = fragment.text.matches(['\n', ';']).count();
            let [before, after] =
                [0, 1].map(|side| unlikeness(&around[side], &fragment.neighbours[side]));
            let rank = 2.8
                + fragment.rank
                + 0.04 * fragment.tokens.len() as f32
                + 0.6 * statement_ends.saturating_sub(1).min(4) as f32
                + 2.0 * before.min(after)
                + before.max(after);
            changes.insert(missing(fragment.prints), rank, gap, &fragment.text);
        }
    }
    changes.are_secret = false;
}

/// The fragments that are most like some of the student's code, each with its rank.
fn nearest<'a>(
    changes: &Changes<'a, '_>,
    role: Role,
    text: &str,
    at: usize,
) -> Vec<(f32, &'a Fragment)> {
    let own = fingerprints(text);
    let is_possible = |it: &&Fragment| {
        it.role == role && it.fits_at(at) && it.tokens.len().abs_diff(own.len()) <= MOST_TOKENS
    };
    let possible = changes.fragments.iter().filter(is_possible);
    let mut near = Vec::from_iter(possible.map(|it| (distance(&own, &it.tokens), it)));
    near.retain(|(distance, _)| (1..=MOST_TOKENS).contains(distance));
    near.sort_by_key(|(distance, _)| *distance);
    let ranked = |(distance, fragment): (usize, &'a Fragment)| {
        let apart = distance as f32 / own.len().max(fragment.tokens.len()) as f32;
        let rank = 2.4 + fragment.rank + 0.12 * distance as f32 + 2.0 * apart;
        (rank, fragment)
    };
    near.truncate(MOST_REPLACEMENTS);
    near.into_iter().map(ranked).collect()
}

fn replace<'t>(changes: &mut Changes<'_, 't>, role: Role, node: Node<'t>, range: Range<usize>) {
    let old = &changes.code.text()[range.clone()];
    let (slip, inside) = match role {
        Role::LoopHead => (Slip::WrongLoop, range.end),
        Role::Condition => (Slip::WrongCondition, range.start),
        Role::Value | Role::Statement => (Slip::WrongExpression, range.start),
    };
    for (rank, fragment) in nearest(changes, role, old, inside) {
        let text = in_the_layout_of(old, &fragment.text);
        changes.add(slip, rank, node, vec![Edit::new(range.clone(), text)]);
    }
}

/// Whether a statement prints words that are not in the output that was judged, as a free prompt's
/// are not. Such a statement cannot be what is wrong.
fn prints_unjudged_words(changes: &Changes, statement: Node) -> bool {
    let code = changes.code;
    let literals = statement.descendants().filter(|it| it.is_quoted());
    let mut pieces = literals.flat_map(|it| fixed_pieces(it.text()));
    let is_unjudged =
        |it: String| it.contains(char::is_alphabetic) && !changes.clue.printed.contains(it.trim());
    code.is_simple(statement)
        && code.prints(statement)
        && !code.reads(statement)
        && pieces.any(is_unjudged)
}

/// Replaces a statement, or it and the next few.
fn replace_runs<'t>(changes: &mut Changes<'_, 't>, first: Node<'t>) {
    let code = changes.code;
    if changes.clue.has_free_prompts && prints_unjudged_words(changes, first) {
        return;
    }
    let later = first.later_siblings().filter(|_| code.is_in_block(first));
    let following = std::iter::once(first)
        .chain(later)
        .filter(|it| code.is_statement(*it))
        .take_while(|it| !code.is_declaration(*it));
    let following = Vec::from_iter(following.take(LONGEST_RUN));
    for run in (1..=following.len()).map(|length| &following[..length]) {
        let range = first.bytes().start..run[run.len() - 1].bytes().end;
        let old = &code.text()[range.clone()];
        let kept = if run.len() == 1 { MOST_REPLACEMENTS } else { 4 };
        let near = nearest(changes, Role::Statement, old, range.start);
        for (rank, fragment) in near.into_iter().take(kept) {
            let new = code.replaced(first, &[&fragment.text]).text;
            let text = if code.fixes.indented {
                new
            } else {
                let margin = format!("\n{}", code.indentation(first).unwrap_or_default());
                in_the_layout_of(&(margin.clone() + old), &(margin + &new))
            };
            let rank = rank + 0.5 * (run.len() - 1) as f32;
            // A statement that stays as it is must not be called wrong.
            let (old, new) = (fingerprints(old), fingerprints(&text));
            let slip = match new.starts_with(&old) || new.ends_with(&old) {
                true => Slip::MissingStatement,
                false => Slip::WrongStatement,
            };
            changes.add_one(slip, rank, first, Edit::new(range.clone(), text));
        }
    }
}
