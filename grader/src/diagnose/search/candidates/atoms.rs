//! The simple conditions that could stand at a place.

use super::borrowed::Role;
use super::changes::{Changes, distinct};
use super::operands::comparison;
use crate::diagnose::search::code::Code;
use crate::diagnose::search::tokens::tokens;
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
        own.extend(
            turns(code, *around)
                .into_iter()
                .map(|it| (0.6 * depth as f32, it)),
        );
    }
    let function = code.function_around(place);
    let compared = function
        .descendants()
        .filter(|it| code.fits_at(*it, at) && !code.reads(*it));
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

    let numbers = code
        .visible_at(at)
        .filter(|it| it.may_be_number())
        .map(|it| it.text());
    let numbers = distinct(8, numbers.rev());
    let is_counter = |name: &str| {
        let head = loops.first().and_then(|it| it.text().lines().next());
        head.is_some_and(|it| tokens(it).contains(&name))
    };
    for (index, name) in numbers.iter().enumerate() {
        let rank = if is_counter(name) { 1.2 } else { 2.0 };
        own.extend(
            ["!= 0", "== 0", "> 1", "== 1"].map(|test| (rank + 0.2, format!("{name} {test}"))),
        );
        for other in &numbers[..index] {
            let rank = rank.min(if is_counter(other) { 1.2 } else { 2.6 });
            own.extend(
                ["!=", "==", "<", ">"].map(|it| (rank + 0.3, format!("{name} {it} {other}"))),
            );
            own.extend(
                [(name, other), (other, name)].map(|(a, b)| (rank + 1.0, format!("{a} < {b} - 1"))),
            );
        }
    }
    // What is compared with one character may need comparing with another.
    let with_characters = function.descendants().filter(|it| code.fits_at(*it, at));
    let is_character = |it: Node| it.kind().starts_with("char") || it.text() == "EOF";
    let subjects = with_characters
        .filter_map(comparison)
        .filter(|it| is_character(it[2]));
    let subject = |[left, ..]: [Node<'_>; 3]| match code.reads(left) {
        true => left
            .descendants()
            .find(|it| code.variable(*it).is_some())
            .map(|it| it.text().to_owned()),
        false => Some(left.text().to_owned()),
    };
    for subject in distinct(3, subjects.filter_map(subject)) {
        let is_native = code.fixes.constant.is_some();
        let ends = ["'\\n'", "' '", "EOF", "'\\0'"]
            .into_iter()
            .take(if is_native { 4 } else { 2 });
        own.extend(
            ends.flat_map(|end| ["!=", "=="].map(|it| (1.4, format!("{subject} {it} {end}")))),
        );
    }

    let atom = |(rank, text)| Atom {
        text,
        rank,
        is_borrowed: false,
    };
    let mut all = Vec::from_iter(own.into_iter().map(atom));
    let borrowed = changes
        .fragments
        .iter()
        .filter(|it| it.role == Role::Condition);
    all.extend(
        borrowed
            .filter(|it| it.fits_at(at) && !it.has_effect)
            .map(|it| Atom {
                text: if it.text.contains(&code.fixes.write.or) {
                    format!("({})", it.text)
                } else {
                    it.text.clone()
                },
                rank: 1.7 + it.rank,
                is_borrowed: true,
            }),
    );
    all.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    let mut seen = std::collections::HashSet::new();
    all.retain(|it| seen.insert(it.text.replace(' ', "")));
    all.truncate(MOST);
    all
}

/// Conditions that tell a loop's first or last turn from the others.
fn turns(code: &Code, around: Node) -> Vec<String> {
    let mut tests = Vec::new();
    let condition = around
        .child("condition")
        .into_iter()
        .flat_map(Node::descendants);
    for [left, operator, right] in condition
        .filter(|it| !code.reads(*it))
        .filter_map(comparison)
    {
        let (left, right) = (left.text(), right.text());
        let (before_last, last) = match operator.text() {
            "<=" => (format!("{left} < {right}"), format!("{left} == {right}")),
            ">=" => (format!("{left} > {right}"), format!("{left} == {right}")),
            ">" => (
                format!("{left} > {right} + 1"),
                format!("{left} == {right} + 1"),
            ),
            _ => (
                format!("{left} < {right} - 1"),
                format!("{left} == {right} - 1"),
            ),
        };
        tests.extend([before_last, last]);
    }
    let start = around.child("initializer").or(around.child("init"));
    for part in start.into_iter().flat_map(Node::descendants) {
        let sides = [
            ("left", "right"),
            ("declarator", "value"),
            ("name", "value"),
        ];
        let set = sides
            .iter()
            .find_map(|(name, value)| part.child(name).zip(part.child(value)));
        let is_set = part.children().any(|it| it.text() == "=");
        tests.extend(
            set.filter(|_| is_set)
                .map(|(name, value)| format!("{} != {}", name.text(), value.text())),
        );
    }
    tests
}
