//! What part a node plays in an expression.

use crate::edits::code::Code;
use crate::edits::values::ValueKind;
use crate::language::Node;

pub fn is_number(node: Node) -> bool {
    node.is_leaf() && !node.is_comment() && node.text().parse::<f64>().is_ok_and(f64::is_finite)
}

/// Whether one number may stand for, or be added to, another.
pub fn mixes(code: &Code, one: &ValueKind, other: &ValueKind) -> bool {
    match code.fixes.checks_flow {
        true => one == other && matches!(one, ValueKind::Integer | ValueKind::Fraction),
        false => {
            one.may_be_number()
                && other.may_be_number()
                && (*one != ValueKind::Integer || *other != ValueKind::Fraction)
        }
    }
}

pub fn is_operation(node: Node) -> bool {
    let kind = node.kind();
    kind.contains("binary") || matches!(kind, "boolean_operator" | "comparison_operator")
}

/// An expression as the operand of another.
pub fn bracketed_if(is_needed: bool, text: &str) -> String {
    match is_needed {
        true => format!("({text})"),
        false => text.to_owned(),
    }
}

pub fn is_character(node: Node) -> bool {
    node.is_quoted() && node.kind().starts_with("char")
}

pub fn operator_of<'t>(node: Node<'t>) -> &'t str {
    let operator = node.children().nth(1).filter(|_| is_operation(node));
    operator.map_or("", Node::text)
}

/// What a finding about one token quotes.
pub fn quoted<'t>(code: &Code<'t>, node: Node<'t>) -> Node<'t> {
    node.parent()
        .filter(|it| !code.is_block(*it) && it.text().len() < 50)
        .unwrap_or(node)
}

/// Whether it is a whole value: a side of a comparison, an index, an argument or what is assigned.
pub fn is_value(code: &Code, node: Node) -> bool {
    let Some(parent) = node.parent() else {
        return false;
    };
    let is_name_of_something =
        node.is_leaf() && code.variable(node).is_none() && !code.names_constant(node);
    let is_odd = node.is_quoted()
        || node.text().starts_with(['&', '{', '['])
        || node.kind().contains("list")
        || node.kind().contains("keyword");
    if is_name_of_something || is_odd || code.variable(node).is_some_and(|it| !it.may_be_number()) {
        return false;
    }
    let is_assigned = matches!(node.field(), "value" | "right")
        && !is_operation(parent)
        && !code.is_loop(parent)
        && !parent.kind().contains("subscript");
    let is_argument = matches!(
        parent.kind(),
        "argument_list" | "arguments" | "subscript_argument_list"
    );
    is_assigned
        || is_argument
        || comparison(parent).is_some()
        || matches!(node.field(), "index" | "subscript")
        || ["return_statement", "range_expression", "slice"].contains(&parent.kind())
        || (parent.kind() == "index_expression" && parent.bytes().start < node.bytes().start)
        || (operator_of(parent) == "<<" && node.field() == "right")
}

/// A comparison's two sides and its operator.
pub fn comparison(node: Node) -> Option<[Node; 3]> {
    let mut children = node.children();
    let parts = [children.next()?, children.next()?, children.next()?];
    let compares = matches!(parts[1].text(), "<" | "<=" | ">" | ">=" | "==" | "!=");
    let is_expression = node.kind().contains("binary") || node.kind().contains("comparison");
    (compares && is_expression && children.next().is_none()).then_some(parts)
}
