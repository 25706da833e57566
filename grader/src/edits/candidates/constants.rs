//! A number or a character that is not the one that is needed.

use super::changes::{Changes, distinct};
use super::operands::{bracketed_if, is_character, is_operation, mixes};
use crate::edits::code::{Code, escaped};
use crate::edits::values::{EXTREME, ValueKind};
use crate::language::{Node, Slip};

/// The program's own characters, and the marks in the wanted output.
pub fn characters(changes: &Changes) -> Vec<String> {
    let Changes { code, clue, .. } = changes;
    let own = code.tree.nodes().filter(|it| is_character(*it));
    let is_mark = |c: &char| c.is_ascii_punctuation() && *c != '\'';
    let marks = clue.wanted.chars().filter(is_mark);
    let marks = distinct(3, marks).into_iter().chain(['\n', ' ']);
    let marks = marks.map(|c| format!("'{}'", escaped(&c.to_string())));
    let ends = code.fixes.constant.iter().flat_map(|_| ["EOF", "'\\0'"]);
    let written = ends.chain(own.map(Node::text)).map(str::to_owned);
    distinct(12, marks.chain(written))
}

fn is_first_value(code: &Code, node: Node) -> bool {
    let is_assigned =
        matches!(node.field(), "value" | "right") && !node.parent().is_some_and(is_operation);
    let is_plain = node.parent().is_some_and(|it| it.has_token(&["="]));
    let repeats = code.loop_around(node).and_then(|it| it.child("body"));
    is_assigned && is_plain && repeats.is_none_or(|body| body.bytes().start > node.bytes().start)
}

fn is_size(node: Node) -> bool {
    node.field() == "size" || node.parent_kind() == "dimensions_expr"
}

pub fn change_number<'t>(changes: &mut Changes<'_, 't>, node: Node<'t>, others: &[&str]) {
    let code = changes.code;
    let Ok(value) = node.text().trim().parse::<f64>() else {
        return;
    };
    let slip = if is_first_value(code, node) {
        Slip::WrongFirstValue
    } else {
        Slip::WrongConstant
    };
    let ending = if node.text().contains('.') { ".0" } else { "" };
    let near = [
        (1.6, value + 1.0),
        (1.6, value - 1.0),
        (2.2, 0.0),
        (2.2, 1.0),
        (3.0, 2.0),
        (3.2, -1.0),
        (3.4, value * 10.0),
        (3.6, value * 2.0),
        (3.6, (value / 10.0).round()),
    ];
    let near = near
        .into_iter()
        .filter(|(_, it)| it.fract() == 0.0 && it.abs() < 2e9);
    let mut values = Vec::from_iter(near.map(|(rank, it)| (rank, format!("{it}{ending}"))));
    if is_size(node) {
        let larger = format!("{}", value + 1000.0);
        changes.replace_part(Slip::ArrayTooSmall, 1.5, node, larger);
    } else if node.kind() == "preproc_arg" {
        let name = node.parent().and_then(|it| it.child("name"));
        let mut sizes = code.tree.nodes().filter(|it| is_size(*it));
        let slip = match sizes.any(|it| Some(it.text()) == name.map(Node::text)) {
            true => Slip::ArrayTooSmall,
            false => slip,
        };
        changes.replace_part(slip, 1.5, node, format!("{}", value + 1000.0));
    }
    let others = others
        .iter()
        .filter(|it| it.contains('.') == node.text().contains('.'));
    values.extend(others.map(|it| (3.4, (*it).to_owned())));
    if slip == Slip::WrongFirstValue {
        let lists = code
            .visible_at(node.bytes().start)
            .filter(|it| !matches!(it.holds, ValueKind::Integer | ValueKind::Fraction));
        values.extend(lists.take(3).map(|it| (2.6, format!("{}[0]", it.text()))));
        values.extend(["", "-"].map(|sign| (2.8, format!("{sign}{EXTREME}{ending}"))));
    }
    let visible = code
        .visible_at(node.bytes().start)
        .filter(|it| mixes(code, &code.kind_of(node), &it.holds));
    values.extend(visible.take(10).map(|it| (3.8, it.text().to_owned())));
    let is_operand = node
        .parent()
        .is_some_and(|it| is_operation(it) || it.kind().contains("unary"));
    for (rank, text) in values {
        let text = bracketed_if(is_operand && text.starts_with('-'), &text);
        changes.replace_part(slip, rank, node, text);
    }
}
