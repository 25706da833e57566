//! A program's variables: what each holds, and where a change may use it.

use std::ops::Range;

use super::values::ValueKind;
use crate::language::{Declaration, FixRules, Node, Scopes, Tree};

#[derive(Clone)]
pub struct Variable<'t> {
    pub name: Node<'t>,
    pub holds: ValueKind<'t>,
    pub type_name: Option<Node<'t>>,
    pub scope: Range<usize>,
    /// Whether it is a local variable that is declared without a value.
    pub is_unset: bool,
    pub is_constant: bool,
}

impl<'t> Variable<'t> {
    pub fn all(tree: &'t Tree, fixes: &FixRules) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for declaration in &Scopes::of(tree).declarations {
            let mut variable = Self::new(declaration, tree, fixes);
            if variable.holds == ValueKind::Unknown {
                variable.holds = variable.guess(&all, tree, fixes);
            }
            let is_same = |it: &Self| it.text() == variable.text() && it.scope == variable.scope;
            if !all.iter().any(is_same) {
                all.push(variable);
            }
        }
        all
    }

    /// Of those of that name that can be used there, the last to be declared.
    pub fn named<'a>(all: &'a [Self], name: &str, at: usize) -> Option<&'a Self> {
        all.iter()
            .rfind(|it| it.text() == name && it.is_visible_at(at))
    }

    /// What an expression holds, where these are the variables.
    pub fn kind_of(node: Node<'t>, all: &[Self], fixes: &FixRules) -> ValueKind<'t> {
        let variable = |name: Node<'t>| {
            Self::named(all, name.text(), name.bytes().start)
                .map_or(ValueKind::Unknown, |it| it.holds.clone())
        };
        ValueKind::of(node, &variable, fixes)
    }

    /// From its first value, where no type is written.
    fn guess(&self, earlier: &[Self], tree: &Tree, fixes: &FixRules) -> ValueKind<'t> {
        let setter = self
            .name
            .parent()
            .filter(|it| !it.kind().contains("pattern"));
        let value = setter.and_then(|it| it.child("value").or(it.child("right")));
        let (Some(setter), Some(value)) = (setter, value) else {
            return ValueKind::Unknown;
        };
        let counts = value.text().starts_with("range(") || value.text().contains("..");
        let is_loop = tree.grammar.loops.has(setter.kind());
        match Self::kind_of(value, earlier, fixes) {
            _ if is_loop && counts => ValueKind::Integer,
            _ if is_loop => ValueKind::Unknown,
            // A script's variable may hold anything later.
            ValueKind::Integer | ValueKind::Fraction if tree.grammar.script => ValueKind::Unknown,
            holds => holds,
        }
    }

    fn new(declaration: &Declaration<'t>, tree: &Tree, fixes: &FixRules) -> Self {
        let (name, block, grammar) = (declaration.name, declaration.block, tree.grammar);
        let around = Vec::from_iter(name.ancestors().take_while(|it| it.index != block.index));
        let holders = around.iter().chain([&block]);
        let typed = holders.filter(|it| !grammar.functions.has(it.kind()));
        let type_name = typed.take(4).find_map(|it| it.child("type"));
        let is_indirect = |it: &&Node| {
            matches!(it.kind(), "array_declarator" | "pointer_declarator")
                || it.child("dimensions").is_some()
        };
        let depth = around.iter().take(3).filter(is_indirect).count();
        let holds = type_name.map_or(ValueKind::Unknown, |it| {
            ValueKind::named(it.text(), depth, fixes)
        });
        let head = around
            .last()
            .map_or("", |it| &tree.text()[it.bytes().start..name.bytes().start]);
        let has_word = |word| head.split_whitespace().any(|it| it == word);
        let is_declaration = |it: &Node| grammar.declarations.has(it.kind());
        let statement = around.iter().copied().find(is_declaration);
        let has_no_value = |statement: Node| {
            let mut parts = around.iter().take_while(|it| it.index >= statement.index);
            parts.all(|it| it.child("value").is_none())
        };
        let start = match statement {
            // Only in C may a change use it in the rest of its own declaration.
            Some(statement) if !grammar.plain_pointers => statement.bytes().end,
            None if grammar.loops.has(block.kind()) => declaration.scope.start,
            _ => declaration.scope.start.min(name.bytes().end),
        };
        Self {
            name,
            holds,
            is_constant: has_word("const")
                || has_word("final")
                || (fixes.tail_values && !has_word("mut")),
            type_name,
            scope: start..block.bytes().end,
            is_unset: statement.is_some_and(has_no_value) && block.parent().is_some(),
        }
    }

    pub fn text(&self) -> &'t str {
        self.name.text()
    }

    pub fn is_visible_at(&self, at: usize) -> bool {
        (self.scope.start..=self.scope.end).contains(&at)
    }

    pub fn may_be_number(&self) -> bool {
        self.holds.may_be_number()
    }

    pub fn may_be_integer(&self) -> bool {
        matches!(self.holds, ValueKind::Integer | ValueKind::Unknown)
    }

    /// Whether one is likely to build where the other does.
    pub fn is_like(&self, other: &Variable) -> bool {
        self.holds == other.holds
            || self.holds == ValueKind::Unknown
            || other.holds == ValueKind::Unknown
    }
}
