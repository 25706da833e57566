//! The usual slips, made in a correct program to see whether the cases notice them.

use std::collections::HashMap;

use super::changes::{Changes, Clue};
use super::operands::{comparison, is_character, is_number, operator_of};
use super::{conditions, expressions, statements};
use crate::edits::change::Change;
use crate::edits::code::Code;
use crate::language::{Node, Slip, fill};

/// Of one kind in one place.
const MOST_ALIKE: usize = 2;

/// What it says of an input, if the change alters the answer to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    None,
    /// The change takes out a step or moves a boundary, so the program provides for that input.
    HandledOnPurpose,
    /// The answer rests on which of two equal values is taken.
    Tie,
    /// The same, where the best so far is kept. What is equal need not be in the input, as with counts.
    Selection,
    /// The answer rests on the last digits of a fraction.
    Rounding,
}

pub struct Mutation {
    pub change: Change,
    pub evidence: Evidence,
    /// False for one that is made only for its evidence.
    pub is_slip: bool,
}

/// The likeliest first.
pub fn usual_slips(code: &Code) -> Vec<Mutation> {
    let clue = Clue::default();
    let mut changes = Changes::new(code, &clue, &[]);
    expressions::add(&mut changes);
    for &statement in &code.statements {
        if !code.is_declaration(statement) && !code.is_tail_value(statement) {
            statements::remove(&mut changes, statement);
        }
        conditions::rejoin(&mut changes, statement);
    }
    code.tree
        .nodes()
        .for_each(|node| add_omissions(&mut changes, node));
    let mut all = changes.finish();
    all.retain(|it| is_usual(code, it));
    all.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    let mut counts = HashMap::new();
    all.retain(|it| {
        let count = counts
            .entry((it.edits[0].range.clone(), it.slip))
            .or_insert(0);
        *count += 1;
        *count <= MOST_ALIKE + usize::from(it.slip == Slip::WrongFirstValue)
    });
    let slips = all.into_iter().map(|change| Mutation {
        evidence: evidence_of(code, &change),
        change,
        is_slip: true,
    });
    arbitrary_choices(code, &clue)
        .into_iter()
        .chain(slips)
        .collect()
}

/// A call such as `abs` or a remainder that is left out, and a first value that is just 0.
fn add_omissions<'t>(changes: &mut Changes<'_, 't>, node: Node<'t>) {
    let code = changes.code;
    let arguments = node.child("arguments").filter(|it| it.parts().count() < 2);
    for (from, to) in code.fixes.omissions.iter().filter(|_| arguments.is_some()) {
        let without = from.replace(node.text(), to);
        changes.replace(Slip::MissingStatement, 2.0, node, without);
    }
    let is_compared = node.parent().and_then(comparison).is_some();
    if let Some(left) = node
        .parts()
        .next()
        .filter(|_| operator_of(node) == "%" && !is_compared)
    {
        changes.replace(Slip::MissingStatement, 2.0, node, left.text());
    }
    let is_assigned = matches!(node.field(), "value" | "right")
        && node.parent().is_some_and(|it| it.has_token(&["="]));
    let is_start = regex::regex!(r"^\w+\[0\]$|(?i)inf|_MAX|_MIN|(MIN|MAX)_VALUE|::(MIN|MAX)$");
    if is_assigned && node.text().len() < 24 && is_start.is_match(node.text()) {
        changes.replace(Slip::WrongFirstValue, 2.0, node, "0");
    }
}

fn is_usual(code: &Code, change: &Change) -> bool {
    let edit = &change.edits[0];
    let node = code.node_around(&edit.range);
    let is_read =
        |it: Node| code.reads(it) && !it.descendants().skip(1).any(|it| code.is_statement(it));
    let is_size = node.and_ancestors().take(2).any(|it| it.field() == "size");
    // `int(input()) >= 60` is about the task, and `scanf(…) == 2` only about the reading.
    let is_threshold = |it: &Node| it.text().parse::<f64>().is_ok_and(|it| it > 4.0);
    let compared = node.parent().and_then(comparison);
    let has_threshold = node.is_leaf() && compared.is_some_and(|it| it.iter().any(is_threshold));
    let changes_reading = code.statement_around(node).is_some_and(is_read) && !has_threshold;
    if changes_reading || is_size || node.is_prose() {
        return false;
    }
    match change.slip {
        Slip::WrongType | Slip::WrongText | Slip::WrongReading | Slip::SwappedValues => false,
        Slip::ArrayTooSmall => false,
        Slip::WrongStatement => node.is_leaf() || node.text().starts_with("while"),
        Slip::ExtraStatement => true,
        // Moving the number itself does the same.
        Slip::OffByOne
            if node
                .parent()
                .and_then(comparison)
                .is_some_and(|it| it.iter().any(|it| is_number(*it))) =>
        {
            false
        }
        _ => change.rank <= 3.0 && change.edits.len() == 1,
    }
}

fn evidence_of(code: &Code, change: &Change) -> Evidence {
    let edit = &change.edits[0];
    let node = code.node_around(&edit.range);
    let is_constant = |it: &Node| {
        let is_capitals =
            it.is_name() && !it.text().contains(char::is_lowercase) && it.text().len() > 1;
        is_number(*it) || is_character(*it) || code.names_constant(*it) || is_capitals
    };
    let compared = node.parent().and_then(comparison);
    let is_case = node.parent().is_some_and(|it| it.has_token(&["case"]));
    // A macro's arguments are only a row of tokens.
    let is_own_bound = |sign: Node| {
        let is_own = |it: Node| is_constant(&it) && [it.index, sign.index].contains(&node.index);
        matches!(sign.text(), "<" | "<=" | ">" | ">=" | "==" | "!=")
            && sign.next_sibling().is_some_and(is_own)
    };
    let is_in_macro = node
        .parent()
        .is_some_and(|it| it.kind() == "token_tree" && it.children().any(is_own_bound));
    let has_constant =
        is_case || is_in_macro || compared.is_some_and(|it| it.iter().any(is_constant));
    let moves_bound = edit.text.trim_end_matches('=') == node.text().trim_end_matches('=');
    match change.slip {
        // Leaving a loop early may rest on a promise of the task's, such as that a list is sorted.
        Slip::ExtraStatement if node.text().contains("break") => Evidence::None,
        Slip::ExtraStatement | Slip::ExtraOutput | Slip::MissingStatement => {
            Evidence::HandledOnPurpose
        }
        _ if operator_of(node) == "%" && node.text().starts_with(&edit.text) => {
            Evidence::HandledOnPurpose
        }
        Slip::WrongCondition => Evidence::HandledOnPurpose,
        // A first value, a divisor or an item of a table is no boundary.
        Slip::WrongConstant
            if is_number(node)
                && change.rank < 2.0
                && (has_constant || node.is_named_constant()) =>
        {
            Evidence::HandledOnPurpose
        }
        Slip::OffByOne if has_constant => Evidence::HandledOnPurpose,
        Slip::WrongComparison if moves_bound && has_constant => Evidence::HandledOnPurpose,
        Slip::WrongComparison if moves_bound && keeps_the_best(code, node) => Evidence::Selection,
        Slip::WrongComparison if moves_bound => Evidence::Tie,
        _ => Evidence::None,
    }
}

/// Whether this comparison decides an `if` that sets one of the variables in it.
fn keeps_the_best(code: &Code, operator: Node) -> bool {
    let (Some(comparison), Some(statement)) = (operator.parent(), code.statement_around(operator))
    else {
        return false;
    };
    let is_compared = |name: Node| {
        comparison
            .descendants()
            .any(|it| it.is_name() && it.text() == name.text())
    };
    // `day = 1` starts again, and keeps nothing.
    let keeps = |it: &Node| it.has_token(&["="]) && !it.child("right").is_some_and(is_number);
    let assignments = statement.descendants().filter(keeps);
    let mut targets = assignments
        .filter_map(|it| it.child("left"))
        .flat_map(|it| it.descendants().chain([it]));
    !code.is_loop(statement) && targets.any(is_compared)
}

/// Changes that a right program could have too.
fn arbitrary_choices(code: &Code, clue: &Clue) -> Vec<Mutation> {
    let [mut ties, mut roundings] = [(); 2].map(|()| Changes::new(code, clue, &[]));
    for node in code.tree.nodes() {
        for (from, to) in code
            .fixes
            .ties
            .iter()
            .filter(|_| node.child("arguments").is_some())
        {
            ties.replace(Slip::WrongCall, 1.0, node, from.replace(node.text(), to));
        }
        let may_be_fraction =
            operator_of(node) == "/" || operator_of(node) == "*" && node.text().contains('.');
        for nudge in code.fixes.nudges.iter().filter(|_| may_be_fraction) {
            let nudged = fill(nudge, &[("value", node.text())]);
            roundings.replace(Slip::WrongExpression, 1.0, node, nudged);
        }
    }
    let all = [(ties, Evidence::Selection), (roundings, Evidence::Rounding)].into_iter();
    let mutations = |(changes, evidence): (Changes, Evidence)| {
        changes.finish().into_iter().map(move |change| Mutation {
            change,
            evidence,
            is_slip: false,
        })
    };
    all.flat_map(mutations).collect()
}
