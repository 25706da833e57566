//! Conditions that are reversed, incomplete or missing, and branches that are joined wrongly.

use super::atoms::atoms;
use super::borrowed::{Fragment, Role};
use super::changes::{Changes, distinct};
use super::operands::comparison;
use crate::diagnose::search::code::Code;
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
        let words = [
            left.text(),
            &write.and,
            middle.text(),
            operator.text(),
            right.text(),
        ];
        changes.replace(Slip::ChainedComparison, 0.5, node, words.join(" "));
    }
    if let (Some(left), Some(right)) = (node.child("left"), node.child("right"))
        && let Some([subject, operator, _]) = comparison(left)
        && comparison(node).is_none()
        && (right.is_leaf() || right.is_quoted())
    {
        let edit = Edit::of(
            right,
            [subject.text(), operator.text(), right.text()].join(" "),
        );
        changes.add(Slip::ChainedComparison, 0.8, node, vec![edit]);
    }
}

fn extend<'t>(changes: &mut Changes<'_, 't>, condition: Node<'t>) {
    let write = &changes.code.fixes.write;
    let (text, is_loose) = (condition.text(), condition.text().contains(&write.or));
    let tight = if is_loose {
        format!("({text})")
    } else {
        text.to_owned()
    };
    for atom in atoms(changes, condition) {
        changes.are_secret = atom.is_borrowed;
        let mut add =
            |slip, rank: f32, text| changes.replace(slip, rank + atom.rank, condition, text);
        add(
            Slip::MissingCondition,
            3.2,
            format!("{tight} {} {}", write.and, atom.text),
        );
        add(
            Slip::MissingCondition,
            3.6,
            format!("{text} {} {}", write.or, atom.text),
        );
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
        changes.add(
            Slip::RunsTooOften,
            rank + 1.2 * atom.rank,
            statement,
            vec![edit],
        );
    }
}

/// Whether an `else` could follow this branch, or the chain of them.
fn lacks_else<'t>(code: &Code<'t>, branch: Node<'t>) -> bool {
    let last = branch
        .parts()
        .filter(|it| it.field() == "alternative")
        .last();
    match (last, code.bodies_of(branch).last()) {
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
    if !is_branch
        || !statement.parent().is_some_and(|it| code.is_block(it))
        || !lacks_else(code, branch)
    {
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
    let borrowed = changes
        .fragments
        .iter()
        .filter(is_short)
        .take(12)
        .map(|it| (it.text.clone(), true));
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
fn rejoin<'t>(changes: &mut Changes<'_, 't>, statement: Node<'t>) {
    let code = changes.code;
    changes.are_secret = false;
    let branch = code.unwrapped(statement);
    let (text, start) = (code.text(), statement.bytes().start);
    let through = |from: usize, to: usize, word: &str, end: usize| {
        Edit::new(
            start..end,
            [&text[start..from], word, &text[to..end]].concat(),
        )
    };
    let end = statement.bytes().end;
    if statement.text().starts_with("while") {
        changes.add(
            Slip::WrongStatement,
            3.5,
            statement,
            vec![through(start, start + 5, "if", end)],
        );
    }
    if !statement.text().starts_with("if") || code.bodies_of(branch).is_empty() {
        return;
    }
    if let [body] = code.bodies_of(branch)[..] {
        changes.add(
            Slip::WrongStatement,
            3.0,
            statement,
            vec![through(start, start + 2, "while", end)],
        );
        let inner = if code.is_block(body) {
            code.statements_of(body)
        } else {
            vec![body]
        };
        let inner = Vec::from_iter(inner.into_iter().map(|it| code.unindented(it)));
        let edit = code.replaced(statement, &Vec::from_iter(inner.iter().map(String::as_str)));
        changes.add(Slip::WrongCondition, 3.4, statement, vec![edit]);
    }
    let is_in_block = statement.parent().is_some_and(|it| code.is_block(it));
    let mut following = std::iter::successors(statement.next_sibling(), |it| it.next_sibling());
    let is_open = is_in_block && lacks_else(code, branch);
    if let Some(next) = following
        .find(|it| code.is_statement(*it))
        .filter(|_| is_open)
    {
        let at = next.bytes().start;
        let word = match (code.fixes.indented, next.text().starts_with("if")) {
            (true, true) => "el",
            (true, false) => "else: ",
            (false, _) => "else ",
        };
        if !code.is_declaration(next) && (next.text().starts_with("if") || !code.fixes.tail_values)
        {
            changes.add(
                Slip::WrongElse,
                2.6,
                next,
                vec![through(at, at, word, next.bytes().end)],
            );
        }
    }
    let words = branch
        .children()
        .flat_map(|it| [Some(it), it.children().next()])
        .flatten();
    for word in words.filter(|it| it.is_leaf() && matches!(it.text(), "else" | "elif")) {
        let (from, to) = (word.bytes().start, word.bytes().end);
        let plain = if word.text() == "elif" { "if" } else { "" };
        if is_in_block && (plain == "if" || !code.fixes.indented) {
            changes.add(
                Slip::WrongElse,
                2.8,
                word,
                vec![through(from, to, plain, end)],
            );
        }
    }
}
