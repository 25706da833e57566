//! The simple conditions that could stand at a place.

use super::borrowed::Role;
use super::changes::{Changes, distinct};
use super::operands::{bracketed_if, comparison};
use crate::edits::code::Code;
use crate::edits::tokens::tokens;
use crate::language::Node;

const MOST: usize = 90;

pub struct Atom {
    pub text: String,
    /// From 0, for a loop's last turn, to about 4.
    pub rank: f32,
    pub is_borrowed: bool,
}

/// The likeliest first.
pub fn atoms(changes: &Changes, place: Node) -> Vec<Atom> {
    let (code, at) = (changes.code, place.bytes().start);
    let mut own = Vec::new();
    let loops = Vec::from_iter(place.ancestors().filter(|it| code.is_loop(*it)));
    for (depth, around) in loops.iter().enumerate() {
        let rank = 0.6 * depth as f32;
        own.extend(turn_tests(code, *around).into_iter().map(|it| (rank, it)));
    }
    let function = code.function_around(place);
    let usable = || function.descendants().filter(|it| code.fits_at(*it, at));
    let compared = usable().filter(|it| !code.reads(*it));
    for [left, operator, right] in compared.filter_map(comparison) {
        let opposite = match operator.text() {
            "<" => ">=",
            "<=" => ">",
            ">" => "<=",
            ">=" => "<",
            "==" => "!=",
            _ => "==",
        };
        let sides = |operator| format!("{} {operator} {}", left.text(), right.text());
        own.extend([(1.6, sides(operator.text())), (1.6, sides(opposite))]);
    }

    let numbers = code.visible_at(at).filter(|it| it.may_be_number());
    let numbers = distinct(8, numbers.rev().map(|it| it.text()));
    let is_counter = |name: &str| {
        let head = loops.first().and_then(|it| it.text().lines().next());
        head.is_some_and(|it| tokens(it).contains(&name))
    };
    for (index, name) in numbers.iter().enumerate() {
        let rank = if is_counter(name) { 1.2 } else { 2.0 };
        let tests = ["!= 0", "== 0", "> 1", "== 1"];
        own.extend(tests.map(|test| (rank + 0.2, format!("{name} {test}"))));
        for other in &numbers[..index] {
            let rank = rank.min(if is_counter(other) { 1.2 } else { 2.6 });
            let operators = ["!=", "==", "<", ">"];
            own.extend(operators.map(|it| (rank + 0.3, format!("{name} {it} {other}"))));
            own.push((rank + 1.0, format!("{name} < {other} - 1")));
            own.push((rank + 1.0, format!("{other} < {name} - 1")));
        }
    }
    // What is compared with one character may need comparing with another.
    let is_character = |it: Node| it.kind().starts_with("char") || it.text() == "EOF";
    let comparisons = usable().filter_map(comparison);
    let subjects = comparisons.filter_map(|[left, _, right]| match code.reads(left) {
        _ if !is_character(right) => None,
        true => left.descendants().find(|it| code.variable(*it).is_some()),
        false => Some(left),
    });
    let is_native = code.fixes.constant.is_some();
    let ends = &["'\\n'", "' '", "EOF", "'\\0'"][..if is_native { 4 } else { 2 }];
    for subject in distinct(3, subjects.map(Node::text)) {
        for end in ends {
            own.extend(["!=", "=="].map(|it| (1.4, format!("{subject} {it} {end}"))));
        }
    }

    let atom = |(rank, text)| Atom {
        text,
        rank,
        is_borrowed: false,
    };
    let mut all = Vec::from_iter(own.into_iter().map(atom));
    for it in changes.fragments {
        if it.role == Role::Condition && it.fits_at(at) && !it.has_effect {
            all.push(Atom {
                text: bracketed_if(it.text.contains(&code.fixes.write.or), &it.text),
                rank: 1.7 + it.rank,
                is_borrowed: true,
            });
        }
    }
    all.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    let mut seen = std::collections::HashSet::new();
    all.retain(|it| seen.insert(it.text.replace(' ', "")));
    all.truncate(MOST);
    all
}

/// Conditions that tell a loop's first or last turn from the others.
fn turn_tests(code: &Code, around: Node) -> Vec<String> {
    let mut tests = Vec::new();
    let condition = around.child("condition").into_iter();
    let parts = condition.flat_map(Node::descendants);
    for [left, operator, right] in parts.filter(|it| !code.reads(*it)).filter_map(comparison) {
        let (left, right) = (left.text(), right.text());
        let (towards, last) = match operator.text() {
            "<=" => ("<", right.to_owned()),
            ">=" => (">", right.to_owned()),
            ">" => (">", format!("{right} + 1")),
            _ => ("<", format!("{right} - 1")),
        };
        tests.extend([towards, "=="].map(|it| format!("{left} {it} {last}")));
    }
    let start = around.child("initializer").or(around.child("init"));
    for part in start.into_iter().flat_map(Node::descendants) {
        let sides = [
            ("left", "right"),
            ("declarator", "value"),
            ("name", "value"),
        ];
        let children = |(name, value)| part.child(name).zip(part.child(value));
        if part.has_token(&["="])
            && let Some((name, value)) = sides.into_iter().find_map(children)
        {
            tests.push(format!("{} != {}", name.text(), value.text()));
        }
    }
    tests
}
