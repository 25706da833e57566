//! The steps of a block, and the cheapest way to pair those of two blocks.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::edits::code::Code;
use crate::edits::tokens::{distance, token_nodes};
use crate::edits::variables::Variable;
use crate::language::Node;

/// Steps that differ in more than this share of their tokens are not paired.
const MOST_UNLIKE: f32 = 0.65;

/// One variable of a declaration.
#[derive(Clone, Copy)]
pub struct Declared<'c, 't> {
    pub variable: &'c Variable<'t>,
    pub statement: Node<'t>,
    pub value: Option<Node<'t>>,
}

/// A statement, or the first value of one variable.
pub struct Item<'c, 't> {
    pub statement: Node<'t>,
    pub declared: Option<Declared<'c, 't>>,
    pub tokens: Vec<u32>,
}

pub enum Pairing {
    Both(usize, usize),
    OnlyOwn(usize),
    OnlyCorrect(usize),
}

/// Without comments and braces. A string is one token, and a named constant counts as its value.
pub fn tokens_of<'t>(code: &Code<'t>, nodes: impl IntoIterator<Item = Node<'t>>) -> Vec<u32> {
    let is_brace = |it: Node| matches!(it.text(), "{" | "}");
    let value = |token: Node| {
        let constant = code.constants.iter().find(|it| it.0 == token.text());
        hash(constant.map_or(token.text(), |it| it.1))
    };
    let tokens = nodes.into_iter().flat_map(|it| token_nodes(it, is_brace));
    tokens.map(value).collect()
}

fn hash(token: &str) -> u32 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(token) as u32
}

impl<'c, 't> Declared<'c, 't> {
    pub fn all(code: &'c Code<'t>, statement: Node<'t>) -> Vec<Self> {
        let declared = |variable: &'c Variable<'t>| {
            let around = variable.name.ancestors();
            let mut around = around.take_while(|it| it.index >= statement.index);
            let value = around.find_map(|it| it.child("value"));
            Self {
                variable,
                statement,
                value,
            }
        };
        let inside = code.variables.iter().filter(|it| statement.holds(it.name));
        let is_its_own = |it: &Self| !it.value.is_some_and(|value| value.holds(it.variable.name));
        inside.map(declared).filter(is_its_own).collect()
    }

    /// Whether it does not matter when its value is worked out.
    pub fn is_fixed(&self, code: &Code) -> bool {
        let mut parts = self.value.into_iter().flat_map(Node::descendants);
        !parts.any(|it| it.is_called() || code.variable(it).is_some() || it.kind().contains("call"))
    }

    /// Whether an assignment could give it its value just as well.
    pub fn is_assignable(&self) -> bool {
        let is_list = |it: Node| it.kind().ends_with("list") || it.kind().ends_with("initializer");
        let is_bound = matches!(
            self.variable.name.parent_kind(),
            "array_declarator" | "reference_declarator"
        );
        !(self.value.is_some_and(is_list)
            || is_bound
            || self.variable.is_constant
            || self.statement.text().starts_with("static"))
    }

    /// As a statement of its own, with its value or without.
    pub fn alone(&self, code: &Code<'t>, with_value: bool) -> String {
        let mut parts = self
            .statement
            .parts()
            .filter(|it| it.field() == "declarator")
            .peekable();
        let Some(first) = parts.peek().copied() else {
            return code.unindented(self.statement);
        };
        let head = &code.text()[self.statement.bytes().start..first.bytes().start];
        let own = parts
            .find(|it| it.holds(self.variable.name))
            .unwrap_or(first);
        let bare = self.value.map_or(own.text(), |it| {
            &code.text()[own.bytes().start..it.bytes().start]
        });
        match (with_value, code.default_value(self.variable)) {
            (true, _) if self.value.is_some() => format!("{head}{};", own.text()),
            (_, Some(value)) => format!("{head}{} = {value};", bare.trim_end_matches([' ', '='])),
            _ => format!("{head}{};", bare.trim_end_matches([' ', '='])),
        }
    }
}

impl<'c, 't> Item<'c, 't> {
    pub fn of_statement(code: &Code<'t>, statement: Node<'t>) -> Self {
        Self {
            statement,
            declared: None,
            tokens: tokens_of(code, [statement]),
        }
    }

    /// It has the tokens of an assignment.
    pub fn of_value(code: &Code<'t>, declared: Declared<'c, 't>) -> Self {
        let start = [declared.variable.text(), "="].map(hash);
        let tokens = start
            .into_iter()
            .chain(tokens_of(code, declared.value))
            .chain([hash(";")]);
        Self {
            statement: declared.statement,
            declared: Some(declared),
            tokens: tokens.collect(),
        }
    }

    /// What it assigns.
    pub fn value(&self) -> Option<Node<'t>> {
        match self.declared {
            Some(declared) => declared.value,
            None => self
                .statement
                .parts()
                .next()
                .filter(|it| it.kind().contains("assignment"))?
                .child("right"),
        }
    }
}

/// `nests` tells whether two statements hold others that can be paired in turn.
pub fn pair_items<'t>(
    own: &[Item<'t, 't>],
    correct: &[Item<'t, 't>],
    nests: impl Fn(&Item<'t, 't>, &Item<'t, 't>) -> bool,
) -> Vec<Pairing> {
    let pair_cost = |a: &Item<'t, 't>, b: &Item<'t, 't>| {
        let apart = distance(&a.tokens, &b.tokens);
        let sets_the_same = a.tokens.get(..2) == b.tokens.get(..2) && b.value().is_some();
        let is_alike = apart as f32 <= MOST_UNLIKE * a.tokens.len().max(b.tokens.len()) as f32;
        match a.declared {
            Some(_) => sets_the_same.then_some(apart),
            None if nests(a, b) => Some(apart),
            None => (is_alike || sets_the_same).then_some(apart + usize::from(apart > 0)),
        }
    };
    // For each two ends of the blocks: the least cost, and how many of each its first step takes.
    let mut best = vec![vec![(0_usize, (0_usize, 0_usize)); correct.len() + 1]; own.len() + 1];
    for a in (0..=own.len()).rev() {
        for b in (0..=correct.len()).rev() {
            let (ours, theirs) = (own.get(a), correct.get(b));
            let steps = [
                (ours.zip(theirs).and_then(|(a, b)| pair_cost(a, b)), (1, 1)),
                (ours.map(|it| it.tokens.len()), (1, 0)),
                (theirs.map(|it| it.tokens.len()), (0, 1)),
            ];
            let whole = |(cost, (x, y)): (Option<usize>, (usize, usize))| {
                Some((cost? + best[a + x][b + y].0, (x, y)))
            };
            best[a][b] = steps
                .into_iter()
                .filter_map(whole)
                .min_by_key(|it| it.0)
                .unwrap_or_default();
        }
    }
    let (mut a, mut b) = (0, 0);
    let next = || {
        let (x, y): (usize, usize) = best[a][b].1;
        let pairing = match (x, y) {
            (1, 1) => Pairing::Both(a, b),
            (1, 0) => Pairing::OnlyOwn(a),
            (0, 1) => Pairing::OnlyCorrect(b),
            _ => return None,
        };
        (a, b) = (a + x, b + y);
        Some(pairing)
    };
    std::iter::from_fn(next).collect()
}
