//! Statements that are extra, missing or in the wrong place.

use super::atoms::atoms;
use super::changes::{Changes, distinct, missing};
use crate::edits::change::holds;
use crate::edits::gaps::Gap;
use crate::language::{Edit, Node, Slip, fill};

pub fn add(changes: &mut Changes) {
    let code = changes.code;
    for &statement in &code.statements {
        if !code.is_declaration(statement) && !code.is_tail_value(statement) {
            remove(changes, statement);
            move_around(changes, statement);
            take_next_as_body(changes, statement);
        }
    }
    let own = Vec::from_iter(code.simple_statements().filter(|it| !code.is_jump(*it)));
    for gap in changes.gaps.clone() {
        add_missing(changes, gap, &own);
    }
}

pub fn remove<'t>(changes: &mut Changes<'_, 't>, statement: Node<'t>) {
    let code = changes.code;
    let (slip, rank) = match (code.is_simple(statement), code.prints(statement)) {
        (true, true) => (Slip::ExtraOutput, 1.5),
        (true, false) => (Slip::ExtraStatement, 2.4),
        (false, _) => (Slip::ExtraStatement, 3.2),
    };
    changes.add(slip, rank, statement, vec![code.replaced(statement, &[])]);
}

fn move_around<'t>(changes: &mut Changes<'_, 't>, statement: Node<'t>) {
    let code = changes.code;
    if statement.text().len() > 160 {
        return;
    }
    let text = code.unindented(statement);
    let function = code.function_around(statement).index;
    let outer = code.outer_statement(statement);
    let removal = [code.replaced(statement, &[])];
    let is_neighbour = |other: Node| {
        let mut gaps = changes.gaps.iter();
        gaps.any(|it| it.touches(statement) && it.touches(other))
    };
    let rank_of = |gap: Gap<'t>| {
        let holder = code.outer_statement(gap.beside);
        if outer.is_some_and(|it| gap.touches(it)) {
            2.2
        } else if holder.is_some_and(|it| is_neighbour(it) && gap.is_at_an_end()) {
            2.5
        } else if is_neighbour(gap.beside) || gap.previous.is_some_and(is_neighbour) {
            2.9
        } else {
            5.2
        }
    };
    let is_possible = |gap: &Gap<'t>| {
        let leaves_loop = code.is_jump(statement) && code.loop_around(gap.beside).is_none();
        let is_lost = leaves_loop && !text.starts_with("return");
        let is_within = holds(&statement.bytes(), &gap.beside.bytes());
        let is_around =
            !code.is_in_block(gap.beside) && holds(&gap.beside.bytes(), &statement.bytes());
        !(gap.touches(statement) || is_within || is_lost || is_around)
            && code.function_around(gap.beside).index == function
            && code.fits_at(statement, gap.at())
    };
    let places = changes.gaps.iter().copied().filter(is_possible);
    for (gap, rank) in Vec::from_iter(places.map(|gap| (gap, rank_of(gap)))) {
        if code.is_simple(statement) || rank < 3.0 {
            let edits = gap.insert(code, &text, &removal);
            let rank = rank + if code.is_simple(statement) { 0.0 } else { 0.8 };
            changes.add(Slip::MisplacedStatement, rank, statement, edits);
        }
    }
}

/// `for (...);`
fn take_next_as_body<'t>(changes: &mut Changes<'_, 't>, statement: Node<'t>) {
    let code = changes.code;
    let is_body = statement.parent().is_some_and(|it| !code.is_block(it));
    let outer = code.outer_statement(statement).into_iter();
    let following = outer.flat_map(Node::later_siblings);
    let mut following = following.filter(|it| code.is_statement(*it) || code.is_block(*it));
    if let (";", true, Some(next)) = (statement.text(), is_body, following.next()) {
        let range = statement.bytes().start..next.bytes().end;
        let text = code.text()[range.start + 1..range.end].to_owned();
        changes.add_one(Slip::StraySemicolon, 0.3, statement, Edit::new(range, text));
    }
}

fn add_missing<'t>(changes: &mut Changes<'_, 't>, gap: Gap<'t>, own: &[Node<'t>]) {
    let code = changes.code;
    let function = code.function_around(gap.beside);
    let around = code.loop_around(gap.beside);
    let is_at_an_end = gap.is_at_an_end() || code.is_jump(gap.beside);
    let far = if is_at_an_end { 0.0 } else { 0.8 };

    let copies = own
        .iter()
        .filter(|it| code.function_around(**it).index == function.index);
    let copies = copies.filter(|it| code.fits_at(**it, gap.at()));
    let copies = copies.map(|it| (code.unindented(*it), code.prints(*it)));
    for (text, prints) in distinct(14, copies) {
        changes.insert(missing(prints), 3.8 + far, gap, &text);
    }
    let mut ancestors = gap.beside.ancestors();
    let is_in_switch = ancestors.any(|it| it.kind().starts_with("switch"));
    for jump in code.fixes.jumps.iter().filter(|_| gap.is_after) {
        let returns_value = function.text().contains("return ");
        let is_allowed = match jump.trim_end_matches(';') {
            "break" => around.is_some() || is_in_switch,
            "continue" => around.is_some(),
            "return" => !returns_value && function.index > 0,
            _ => returns_value,
        };
        if is_allowed {
            changes.insert(Slip::MissingStatement, 3.0, gap, jump);
        }
    }
    if around.is_some() && is_at_an_end {
        let atoms = atoms(changes, gap.beside);
        for atom in atoms.iter().filter(|it| !it.is_borrowed).take(24) {
            let leave = code.guarded(&atom.text, &code.fixes.jumps[0]);
            changes.insert(Slip::MissingStatement, 5.0 + atom.rank, gap, &leave);
        }
    }
    let visible = code.visible_at(gap.at());
    let numbers = visible.filter(|it| it.may_be_integer() && !it.is_constant);
    for name in distinct(8, numbers.rev().map(|it| it.text())) {
        let outside = if around.is_some() { 0.0 } else { 0.6 };
        for (rank, operator, value) in [
            (3.6, "=", "0"),
            (4.2, "=", "1"),
            (3.9, "+=", "1"),
            (4.6, "-=", "1"),
        ] {
            let statement = code.assignment(name, operator, value);
            let rank = rank + far + outside;
            changes.insert(Slip::MissingStatement, rank, gap, &statement);
        }
        let print = fill(&code.fixes.write.print_number, &[("name", name)]);
        changes.insert(Slip::MissingOutput, 4.4 + far, gap, &print);
    }
}
