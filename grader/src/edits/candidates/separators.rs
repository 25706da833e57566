//! A loop that prints a separator with every item, where it belongs only between two.

use super::atoms::atoms;
use super::changes::Changes;
use super::literals::Literal;
use crate::edits::change::holds;
use crate::edits::gaps::Gap;
use crate::language::{Edit, Node, Slip, fill};

const SEPARATORS: [&str; 7] = [", ", " - ", " + ", " ", "\\t", ",", "\\n"];

pub fn add(changes: &mut Changes) {
    let code = changes.code;
    let literals = Literal::all(code);
    for literal in literals.iter().filter(|it| code.prints(it.statement)) {
        let Some(around) = code.loop_around(literal.statement) else {
            continue;
        };
        // A statement that prints only the separator just needs a condition.
        if literal.is_sole_argument() && SEPARATORS.contains(&literal.body) {
            continue;
        }
        let is_trailing = [true, false].into_iter();
        let found = is_trailing.flat_map(|at_end| SEPARATORS.map(|it| (it, at_end)));
        let bare = |literal: &Literal, (separator, at_end): (&str, bool)| {
            let body = match at_end {
                true => literal.body.strip_suffix(separator),
                false => literal.body.strip_prefix(separator),
            };
            body.map(|body| literal.with_body(body))
        };
        let Some((separator, own)) = found.filter_map(|it| Some((it, bare(literal, it)?))).next()
        else {
            continue;
        };
        let mut beside = changes.gaps.clone();
        beside.retain(|gap| gap.touches(literal.statement));
        add_guarded(changes, literal.quoted(), separator.0, &[own], &beside);

        // Each branch of the loop may print its own.
        let is_inside = |it: &&Literal| holds(&around.bytes(), &it.node.bytes());
        let inside = literals.iter().filter(is_inside);
        let all = Vec::from_iter(inside.filter_map(|it| bare(it, separator)));
        if all.len() > 1 && all[0].range == literal.node.bytes() {
            let is_at_an_end = |gap: &&Gap| {
                let block = gap.beside.parent().filter(|it| code.is_block(*it));
                let body = block.unwrap_or(gap.beside);
                let is_direct = body.parent().is_some_and(|it| it.index == around.index);
                is_direct && gap.is_at_an_end()
            };
            let ends = Vec::from_iter(changes.gaps.iter().filter(is_at_an_end).copied());
            add_guarded(changes, literal.quoted(), separator.0, &all, &ends);
        }
    }
}

fn add_guarded<'t>(
    changes: &mut Changes<'_, 't>,
    about: Node,
    separator: &str,
    bare: &[Edit],
    gaps: &[Gap<'t>],
) {
    let code = changes.code;
    let print = fill(&code.fixes.write.print, &[("text", separator)]);
    for &gap in gaps {
        let atoms = atoms(changes, gap.beside);
        for atom in atoms.iter().filter(|it| it.rank < 2.5) {
            let edits = gap.insert(code, &code.guarded(&atom.text, &print), bare);
            changes.are_secret = atom.is_borrowed;
            changes.add(Slip::ExtraSeparator, 1.8 + 1.5 * atom.rank, about, edits);
        }
    }
    changes.are_secret = false;
}
