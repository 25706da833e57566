//! A loop that deals with an item only when the next one starts, and so leaves out the last.

use super::atoms::atoms;
use super::changes::{Changes, distinct};
use super::operands::comparison;
use crate::edits::gaps::Gap;
use crate::language::{Node, Slip};

pub fn add(changes: &mut Changes) {
    let code = changes.code;
    for gap in changes.gaps.clone() {
        if let Some(around) = gap.previous.filter(|it| code.is_loop(code.unwrapped(*it))) {
            repeat_after(changes, around, gap);
        }
    }
    changes.are_secret = false;
}

fn repeat_after<'t>(changes: &mut Changes<'_, 't>, around: Node<'t>, gap: Gap<'t>) {
    let code = changes.code;
    let is_inside = |it: &Node| (around.index..around.end()).contains(&it.index);
    let is_repeatable =
        |it: &Node| !code.reads(*it) && !code.is_jump(*it) && code.fits_at(*it, gap.at());
    let inside = code.simple_statements().filter(is_inside);
    let mut statements = Vec::from_iter(inside.filter(is_repeatable));
    statements.sort_by_key(|it| !code.prints(*it));
    let others = atoms(changes, gap.beside);
    for statement in statements.into_iter().take(8) {
        let holders = statement.ancestors().take_while(is_inside);
        let branches = holders.filter(|it| !code.is_loop(*it));
        let conditions = branches.filter_map(|it| it.child("condition"));
        let is_test = |it: &Node| comparison(*it).is_some() || code.is_condition(*it);
        let own = conditions.flat_map(Node::descendants).filter(is_test);
        let own = distinct(6, own.filter(|it| is_repeatable(it)).map(Node::text));
        let mut tests = Vec::from_iter(own.iter().map(|it| (3.0, (*it).to_owned(), false)));
        for (at, first) in own.iter().enumerate() {
            let both = |second| format!("{first} {} {second}", code.fixes.write.and);
            tests.extend(own[at + 1..].iter().map(|it| (3.6, both(it), false)));
        }
        let rank = if code.prints(statement) { 3.0 } else { 5.0 };
        for atom in others.iter().take(40) {
            tests.push((rank + atom.rank, atom.text.clone(), atom.is_borrowed));
        }
        let text = code.unindented(statement);
        for (rank, test, is_borrowed) in tests {
            changes.are_secret = is_borrowed;
            let edits = gap.insert(code, &code.guarded(&test, &text), &[]);
            changes.add(Slip::LastItemLeftOut, rank, around, edits);
        }
    }
}
