//! An operator that is the wrong one, or has the wrong operands.

use regex::regex;

use super::changes::Changes;
use super::operands::{comparison, is_operation, operator_of, quoted};
use crate::edits::values::ValueKind;
use crate::language::{Edit, Node, Slip, fill};

pub fn swap_token<'t>(changes: &mut Changes<'_, 't>, node: Node<'t>) {
    let (code, token) = (changes.code, node.text());
    let Some(parent) = node.parent() else { return };
    // The marks in these kinds of node cannot be swapped for others.
    let syntax = regex!("declarat|template|type_|preproc|pointer|unary|keyword|let_|parameter");
    if !node.is_name() && syntax.is_match(parent.kind()) && !matches!(token, "true" | "false") {
        return;
    }
    let is_spaced = code.text()[node.bytes().end..].starts_with(' ');
    let is_between_others =
        is_operation(parent) && parent.parts().any(|it| !code.kind_of(it).may_be_number());
    let is_logic = token == code.fixes.write.and || token == code.fixes.write.or;
    if !node.is_name() && parent.kind() == "token_tree" && !is_spaced
        || (is_between_others && !is_logic && code.fixes.checks_flow && !token.ends_with('='))
    {
        return;
    }
    let condition = parent.and_ancestors().find(|it| code.is_condition(*it));
    if token == "=" && condition.is_some() {
        let edit = Edit::of(node, "==");
        changes.add_one(Slip::AssignmentForComparison, 0.3, parent, edit);
    } else if token == "==" && parent.parent_kind() == "expression_statement" {
        changes.add(Slip::WrongOperator, 0.3, parent, vec![Edit::of(node, "=")]);
    }
    let holder = condition.and_then(|it| it.ancestors().find(|it| it.child("condition").is_some()));
    let is_equality = |token: &str| matches!(token, "==" | "!=");
    let has_character = parent
        .children()
        .any(|it| it.is_quoted() || it.text() == "EOF");
    let ends_loop = holder.is_some_and(|it| code.is_loop(it));
    for swap in code.fixes.swaps.iter().filter(|it| it.tokens.has(token)) {
        for other in &swap.tokens.0 {
            let is_wider =
                other.strip_suffix('=') == Some(token) && token.contains(['<', '>', '.']);
            let is_narrower =
                token.strip_suffix('=') == Some(other) && token.contains(['<', '>', '.']);
            let is_bound = ends_loop || parent.parent().is_some_and(|it| code.is_loop(it));
            let (slip, rank) = match (is_wider, is_narrower) {
                (true, _) if is_bound => (Slip::LoopEndsEarly, 1.0),
                (_, true) if is_bound => (Slip::LoopEndsLate, 1.0),
                (false, false)
                    if other.len() == 2
                        && other.ends_with(['='])
                        && swap.slip == Slip::WrongOperator
                        && !other.starts_with(['+', '=']) =>
                {
                    (swap.slip, 4.0)
                }
                (false, false) if swap.slip == Slip::WrongOperator => (swap.slip, 2.4),
                // `<` or `>` in place of `==` often passes the cases by luck.
                (false, false) if is_equality(token) && !is_equality(other) => {
                    (swap.slip, if has_character { 5.5 } else { 3.0 })
                }
                (false, false) => (swap.slip, 1.8),
                _ => (swap.slip, 1.0),
            };
            changes.replace_part(slip, rank, node, other);
        }
    }
    // A student who forgets that values can be equal writes `<` for `<=` in every comparison.
    if let ("<" | ">", Some(_), false) = (token, condition, ends_loop) {
        let is_in_branch = |it: &Node| {
            code.loop_around(*it)
                .and_then(|it| it.child("body"))
                .is_none_or(|body| body.bytes().start < it.bytes().start)
        };
        for scope in condition.into_iter().chain([code.function_around(node)]) {
            let operators = scope.descendants().filter_map(comparison).map(|it| it[1]);
            let strict = operators.filter(|it| it.text().len() == 1);
            let strict = Vec::from_iter(strict.filter(is_in_branch));
            if strict.len() > 1 && strict[0].index == node.index {
                let edits = strict
                    .iter()
                    .map(|it| Edit::of(*it, format!("{}=", it.text())));
                changes.add(Slip::WrongComparison, 1.8, parent, edits.collect());
            }
        }
    }
}

/// A term too many, two in the wrong order, wrong brackets, or a division that drops the fraction.
pub fn restructure<'t>(changes: &mut Changes<'_, 't>, node: Node<'t>) {
    let code = changes.code;
    let parts = Vec::from_iter(node.parts());
    let exchange = |a: Node, b: Node| vec![Edit::of(a, b.text()), Edit::of(b, a.text())];
    if let "argument_list" | "arguments" | "expression_list" = node.kind() {
        let about = quoted(code, node);
        for pair in parts.windows(2).filter(|pair| !pair[0].is_quoted()) {
            changes.add(Slip::SwappedValues, 2.2, about, exchange(pair[0], pair[1]));
        }
        if let [_, first, _, last] = parts[..] {
            changes.add(Slip::SwappedValues, 2.4, about, exchange(first, last));
        }
    }
    let is_unary = node.kind().contains("unary") || node.kind() == "not_operator";
    if is_unary && let [only] = parts[..] {
        changes.replace(Slip::WrongExpression, 2.8, node, only.text());
    }
    let (&[left, right], true) = (&parts[..], is_operation(node)) else {
        return;
    };
    let operator = operator_of(node);
    if comparison(node).is_some() || matches!(operator, "<<" | ">>") {
        return;
    }
    let is_logic = operator == code.fixes.write.and || operator == code.fixes.write.or;
    let slip = match right.text() {
        _ if is_logic => Slip::WrongCondition,
        "1" => Slip::OffByOne,
        _ => Slip::WrongExpression,
    };
    let rank = if slip == Slip::OffByOne { 1.6 } else { 2.7 };
    changes.replace(slip, rank, node, left.text());
    changes.replace(slip, 3.0, node, right.text());
    if matches!(operator, "-" | "/" | "%" | "+") || is_logic {
        changes.add(Slip::SwappedValues, 2.4, node, exchange(left, right));
    }
    let text = |from: Node, to: Node| &code.text()[from.bytes().start..to.bytes().end];
    if let [a, b] = Vec::from_iter(right.parts())[..]
        && is_operation(right)
    {
        let new = format!("({}) {} {}", text(left, a), operator_of(right), b.text());
        changes.replace(Slip::WrongBrackets, 2.0, node, new);
    }
    if let [a, b] = Vec::from_iter(left.parts())[..]
        && is_operation(left)
        && comparison(left).is_none()
    {
        let new = format!("{} {} ({})", a.text(), operator_of(left), text(b, right));
        changes.replace(Slip::WrongBrackets, 2.0, node, new);
    }
    let is_index = |it: Node| it.field() == "index" || it.kind().starts_with("subscript_arg");
    let is_whole = |it: Node<'t>| {
        let set = ["left", "name", "declarator"]
            .into_iter()
            .find_map(|field| it.child(field));
        let set = set.and_then(|name| code.variables.iter().rfind(|it| it.text() == name.text()));
        is_index(it)
            || (!is_operation(it)
                && code.fixes.checks_flow
                && set.is_some_and(|it| it.holds == ValueKind::Integer))
    };
    let mut around = node
        .and_ancestors()
        .take_while(|it| !code.is_statement(*it));
    let drops_fraction = operator == "/" && code.kind_of(node) != ValueKind::Fraction;
    if drops_fraction && !code.fixes.write.as_fraction.is_empty() && !around.any(is_whole) {
        let converted = fill(&code.fixes.write.as_fraction, &[("value", left.text())]);
        changes.add_one(Slip::IntegerDivision, 0.9, node, Edit::of(left, converted));
    }
}
