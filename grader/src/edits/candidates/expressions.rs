//! The usual slips inside an expression: an operator, a constant, a variable, or off by one.

use super::changes::{Changes, distinct};
use super::constants::{change_number, characters};
use super::operands::{
    bracketed_if, comparison, is_character, is_number, is_operation, is_value, mixes, quoted,
};
use super::operators::{restructure, swap_token};
use crate::edits::values::ValueKind;
use crate::language::{Edit, Node, Slip};

pub fn add(changes: &mut Changes) {
    let code = changes.code;
    let numbers = code.tree.nodes().filter(|it| is_number(*it));
    let numbers = distinct(6, numbers.map(Node::text));
    let characters = characters(changes);
    for node in code.tree.nodes().filter(|it| !is_in_text(*it)) {
        if is_number(node) || node.kind() == "preproc_arg" {
            change_number(changes, node, &numbers);
        } else if is_character(node) {
            changes.are_secret = changes.clue.is_hidden;
            let slip = match code.statement_around(node) {
                Some(it) if code.is_simple(it) && code.prints(it) => Slip::WrongText,
                _ => Slip::WrongConstant,
            };
            for other in &characters {
                changes.replace_part(slip, 2.8, node, other);
            }
            changes.are_secret = false;
        } else if node.is_leaf() {
            swap_token(changes, node);
            swap_name(changes, node);
        } else {
            restructure(changes, node);
        }
        adjust(changes, node);
    }
}

fn is_in_text(node: Node) -> bool {
    node.is_comment() || node.parent().is_some_and(Node::is_quoted)
}

fn swap_name(changes: &mut Changes, node: Node) {
    let code = changes.code;
    if code.names_constant(node) && code.statement_around(node).is_some() {
        for (other, _) in code.constants.iter().take(8) {
            changes.replace_part(Slip::WrongConstant, 2.6, node, *other);
        }
    }
    let is_declared = node.is_binding() && !code.tree.grammar.script;
    let Some(variable) = code.variable(node).filter(|_| !is_declared) else {
        return;
    };
    let is_set = node.parent_kind().contains("update")
        || (node.field() == "left" && node.parent_kind().contains("assignment"));
    let others = code
        .visible_at(node.bytes().start)
        .filter(|it| it.is_like(variable) && !(is_set && it.is_constant));
    let others = distinct(10, others.rev().map(|it| it.text()));
    let statement = code
        .statement_around(node)
        .filter(|it| code.is_simple(*it) || code.is_loop(*it));
    for other in others {
        changes.replace_part(Slip::WrongVariable, 2.5, node, other);
        let same = statement.into_iter().flat_map(Node::descendants);
        let same = Vec::from_iter(same.filter(|it| it.is_name() && it.text() == node.text()));
        if (2..=4).contains(&same.len()) && same[0].index == node.index {
            let edits = same.iter().map(|it| Edit::of(*it, other)).collect();
            changes.add(Slip::WrongVariable, 3.4, quoted(code, node), edits);
        }
    }
    if mixes(code, &ValueKind::Integer, &variable.holds) && is_value(code, node) {
        for constant in ["0", "1"] {
            changes.replace_part(Slip::WrongExpression, 4.2, node, constant);
        }
    }
}

/// A value that is one too large or too small, or lacks a term.
fn adjust<'t>(changes: &mut Changes<'_, 't>, node: Node<'t>) {
    let code = changes.code;
    if !is_value(code, node) || comparison(node).is_some() {
        return;
    }
    let holds = code.kind_of(node);
    if !mixes(code, &holds, &holds) {
        return;
    }
    let point = if holds == ValueKind::Fraction {
        ".0"
    } else {
        ""
    };
    let text = node.text();
    let ends_range = node.parent().is_some_and(|list| {
        let call = list.parent().filter(|it| it.text().starts_with("range("));
        call.is_some_and(|it| it.parent().is_some_and(|it| code.is_loop(it)))
            && list.parts().count() < 3
            && list.parts().last().is_some_and(|it| it.index == node.index)
    });
    for (sign, bound) in [("+", Slip::LoopEndsEarly), ("-", Slip::LoopEndsLate)] {
        let slip = if ends_range { bound } else { Slip::OffByOne };
        changes.replace_part(slip, 2.3, node, format!("{text} {sign} 1{point}"));
    }
    let tight = bracketed_if(is_operation(node), text);
    let terms = [
        (4.6, "* 2"),
        (4.6, "/ 2"),
        (5.0, "% 10"),
        (5.2, "- 2"),
        (5.2, "+ 2"),
    ];
    let mut values = Vec::from(terms.map(|(rank, term)| (rank, format!("{tight} {term}{point}"))));
    values.push((5.0, format!("0{point} - {tight}")));
    if code.fixes.constant.is_some() {
        values.extend(["-", "+"].map(|sign| (4.4, format!("{text} {sign} '0'"))));
    }
    let names = code
        .visible_at(node.bytes().start)
        .filter(|it| mixes(code, &holds, &it.holds));
    for name in names.take(6).map(|it| it.text()) {
        values.extend([
            (5.4, format!("{text} + {name}")),
            (5.4, format!("{text} - {name}")),
            (6.0, format!("{tight} / {name}")),
            (6.4, format!("{tight} * {name}")),
        ]);
    }
    for (rank, value) in values {
        changes.replace_part(Slip::WrongExpression, rank, node, value);
    }
}
