//! Conditions that are reversed, incomplete or missing, and branches that are joined wrongly.

use super::atoms::atoms;
use super::borrowed::{Fragment, Role};
use super::changes::{Changes, distinct};
use super::operands::{bracketed_if, comparison};
use crate::edits::code::Code;
use crate::language::{Edit, Node, Slip, fill};

pub fn add(changes: &mut Changes) {
    let code = changes.code;
    for &condition in &code.conditions {
        let reversed = fill(&code.fixes.write.not, &[("value", condition.text())]);
        changes.replace(Slip::WrongCondition, 2.6, condition, reversed);
        condition
            .descendants()
            .for_each(|node| unchain(changes, node));
        extend(changes, condition);
    }
    for &statement in &code.statements {
        guard(changes, statement);
        rejoin(changes, statement);
        add_else(changes, statement);
    }
    changes.are_secret = false;
}

/// `a < b < c`, and `x == 1 || 2`.
fn unchain(changes: &mut Changes, node: Node) {
    let write = &changes.code.fixes.write;
    if let Some([left, operator, right]) = comparison(node)
        && let Some([.., middle]) = comparison(left)
    {
        let second = [middle, operator, right].map(Node::text).join(" ");
        let both = format!("{} {} {second}", left.text(), write.and);
        changes.replace(Slip::ChainedComparison, 0.5, node, both);
    }
    if let (Some(left), Some(right)) = (node.child("left"), node.child("right"))
        && let Some([subject, operator, _]) = comparison(left)
        && comparison(node).is_none()
        && (right.is_leaf() || right.is_quoted())
    {
        let second = [subject, operator, right].map(Node::text).join(" ");
        changes.add_one(Slip::ChainedComparison, 0.8, node, Edit::of(right, second));
    }
}

fn extend<'t>(changes: &mut Changes<'_, 't>, condition: Node<'t>) {
    let write = &changes.code.fixes.write;
    let text = condition.text();
    let tight = bracketed_if(text.contains(&write.or), text);
    for atom in atoms(changes, condition) {
        changes.are_secret = atom.is_borrowed;
        let mut add =
            |slip, rank: f32, text| changes.replace(slip, rank + atom.rank, condition, text);
        let both = format!("{tight} {} {}", write.and, atom.text);
        let either = format!("{text} {} {}", write.or, atom.text);
        add(Slip::MissingCondition, 3.2, both);
        add(Slip::MissingCondition, 3.6, either);
        add(Slip::WrongCondition, 3.8, atom.text.clone());
    }
}

fn guard<'t>(changes: &mut Changes<'_, 't>, statement: Node<'t>) {
    let code = changes.code;
    if !code.is_simple(statement) || code.reads(statement) || code.is_tail_value(statement) {
        return;
    }
    let rank = if code.prints(statement) { 2.8 } else { 4.6 };
    let text = code.unindented(statement);
    for atom in atoms(changes, statement) {
        changes.are_secret = atom.is_borrowed;
        let edit = code.replaced(statement, &[&code.guarded(&atom.text, &text)]);
        changes.add_one(Slip::RunsTooOften, rank + 1.2 * atom.rank, statement, edit);
    }
}

/// Whether an `else` could follow this branch, or the chain of them.
fn lacks_else<'t>(code: &Code<'t>, branch: Node<'t>) -> bool {
    let alternatives = branch.parts().filter(|it| it.field() == "alternative");
    match (alternatives.last(), code.bodies_of(branch).last()) {
        (None, _) => true,
        (Some(last), _) if last.kind() == "elif_clause" => true,
        (Some(_), Some(body)) => code.fixes.branches.has(body.kind()) && lacks_else(code, *body),
        (Some(_), None) => false,
    }
}

/// Gives a branch the `else` that it lacks.
fn add_else<'t>(changes: &mut Changes<'_, 't>, statement: Node<'t>) {
    let code = changes.code;
    let (branch, at) = (code.unwrapped(statement), statement.bytes().start);
    let is_branch = code.fixes.branches.has(branch.kind()) && branch.text().len() < 400;
    if !is_branch || !code.is_in_block(statement) || !lacks_else(code, branch) {
        return;
    }
    let own = code
        .simple_statements()
        .filter(|it| code.fits_at(*it, at) && !code.is_jump(*it));
    let own = distinct(8, own.map(|it| (code.unindented(it), false)));
    let is_short = |it: &&Fragment| {
        it.role == Role::Statement
            && it.fits_at(at)
            && it.tokens.len() < 10
            && !it.text.contains('\n')
            && !it.leaves_loop()
    };
    let borrowed = changes.fragments.iter().filter(is_short).take(12);
    let borrowed = borrowed.map(|it| (it.text.clone(), true));
    for (text, is_borrowed) in own.into_iter().chain(borrowed) {
        let other = if code.fixes.indented {
            format!("else: {text}")
        } else {
            format!("else {{ {text} }}")
        };
        changes.are_secret = is_borrowed;
        let whole = code.laid_out(statement, &[&code.unindented(statement), &other]);
        changes.replace(Slip::MissingElse, 4.4, statement, whole);
    }
}

/// `if` for `else if` or `while`, an `else` too many, and a condition that is not needed.
pub fn rejoin<'t>(changes: &mut Changes<'_, 't>, statement: Node<'t>) {
    let code = changes.code;
    changes.are_secret = false;
    let branch = code.unwrapped(statement);
    let (text, start) = (code.text(), statement.bytes().start);
    // Rewrites the source from the statement's start up to `end`, with `word` for `from..to`.
    let rewritten = |from: usize, to: usize, word: &str, end: usize| {
        let new = [&text[start..from], word, &text[to..end]].concat();
        Edit::new(start..end, new)
    };
    let end = statement.bytes().end;
    if statement.text().starts_with("while") {
        let edit = rewritten(start, start + 5, "if", end);
        changes.add_one(Slip::WrongStatement, 3.5, statement, edit);
    }
    if !statement.text().starts_with("if") || code.bodies_of(branch).is_empty() {
        return;
    }
    if let [body] = code.bodies_of(branch)[..] {
        let edit = rewritten(start, start + 2, "while", end);
        changes.add_one(Slip::WrongStatement, 3.0, statement, edit);
        let inner = if code.is_block(body) {
            code.statements_of(body)
        } else {
            vec![body]
        };
        let inner = Vec::from_iter(inner.into_iter().map(|it| code.unindented(it)));
        let edit = code.replaced(statement, &Vec::from_iter(inner.iter().map(String::as_str)));
        changes.add(Slip::WrongCondition, 3.4, statement, vec![edit]);
    }
    let is_in_block = code.is_in_block(statement);
    let next = statement.later_siblings().find(|it| code.is_statement(*it));
    if let Some(next) = next.filter(|_| is_in_block && lacks_else(code, branch)) {
        let at = next.bytes().start;
        let word = match (code.fixes.indented, next.text().starts_with("if")) {
            (true, true) => "el",
            (true, false) => "else: ",
            (false, _) => "else ",
        };
        if !code.is_declaration(next) && (next.text().starts_with("if") || !code.fixes.tail_values)
        {
            let edit = rewritten(at, at, word, next.bytes().end);
            changes.add_one(Slip::WrongElse, 2.6, next, edit);
        }
    }
    let with_first_child = |it: Node<'t>| [it].into_iter().chain(it.children().next());
    let words = branch.children().flat_map(with_first_child);
    for word in words.filter(|it| it.is_leaf() && matches!(it.text(), "else" | "elif")) {
        let (from, to) = (word.bytes().start, word.bytes().end);
        let plain = if word.text() == "elif" { "if" } else { "" };
        if is_in_block && (plain == "if" || !code.fixes.indented) {
            let edit = rewritten(from, to, plain, end);
            changes.add_one(Slip::WrongElse, 2.8, word, edit);
        }
    }
}
