//! A program's variables: what each holds, and where it can be used.

use std::iter::successors;
use std::ops::Range;

use super::values::Holds;
use crate::language::{FixRules, Node, Tree};

#[derive(Clone)]
pub struct Variable<'t> {
    pub name: Node<'t>,
    pub holds: Holds<'t>,
    pub type_name: Option<Node<'t>>,
    pub scope: Range<usize>,
    /// Whether it is a local variable that is declared without a value.
    pub is_unset: bool,
    pub is_constant: bool,
}

pub fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    successors(node.parent(), |node| node.parent())
}

impl<'t> Variable<'t> {
    pub fn all(tree: &'t Tree, fixes: &FixRules) -> Vec<Self> {
        let names = tree.nodes().filter(|node| node.kind() == "identifier");
        let mut all: Vec<Self> = Vec::new();
        for mut variable in names.filter_map(|name| Self::declared_by(name, tree, fixes)) {
            if variable.holds == Holds::Unknown {
                variable.holds = variable.guess(&all, tree, fixes);
            }
            let is_same = |it: &Self| it.text() == variable.text() && it.scope == variable.scope;
            if !all.iter().any(is_same) {
                all.push(variable);
            }
        }
        all
    }

    /// What an expression holds, where these are the variables.
    pub fn holds_of(node: Node<'t>, all: &[Self], fixes: &FixRules) -> Holds<'t> {
        let variable = |name: Node<'t>| {
            let is_it =
                |it: &&Self| it.text() == name.text() && it.is_visible_at(name.bytes().start);
            all.iter()
                .rfind(is_it)
                .map_or(Holds::Unknown, |it| it.holds.clone())
        };
        Holds::of(node, &variable, fixes)
    }

    /// From its first value, where no type is written.
    fn guess(&self, earlier: &[Self], tree: &Tree, fixes: &FixRules) -> Holds<'t> {
        let setter = self
            .name
            .parent()
            .filter(|it| !it.kind().contains("pattern"));
        let Some((setter, value)) =
            setter.and_then(|it| Some((it, it.child("value").or(it.child("right"))?)))
        else {
            return Holds::Unknown;
        };
        let counts = value.text().starts_with("range(") || value.text().contains("..");
        match Self::holds_of(value, earlier, fixes) {
            _ if tree.grammar.loops.has(setter.kind()) => {
                if counts {
                    Holds::Integer
                } else {
                    Holds::Unknown
                }
            }
            // A script's variable may hold anything later.
            Holds::Integer | Holds::Fraction if tree.grammar.script => Holds::Unknown,
            holds => holds,
        }
    }

    fn declared_by(name: Node<'t>, tree: &Tree, fixes: &FixRules) -> Option<Self> {
        let grammar = tree.grammar;
        let is_no_variable = [
            "function_declarator",
            "keyword_argument",
            "class_definition",
        ];
        let is_in_pattern = matches!(
            name.parent_kind(),
            "slice_pattern" | "tuple_struct_pattern" | "reference_pattern"
        ) && name.field() != "type";
        if !(name.is_binding() || is_in_pattern) || is_no_variable.contains(&name.parent_kind()) {
            return None;
        }
        let is_function = |node: &Node| grammar.functions.has(node.kind());
        let is_scope = |node: &Node| {
            let kind = node.kind();
            let is_inner = fixes.blocks.has(kind) || grammar.loops.has(kind);
            is_function(node)
                || grammar.lambdas.has(kind)
                || grammar.classes.has(kind)
                || kind.ends_with("comprehension")
                || node.parent().is_none()
                || (is_inner && !grammar.script)
        };
        let holder = ancestors(name).find(is_scope)?;
        let around: Vec<Node> = ancestors(name).take_while(|it| !is_scope(it)).collect();
        let is_in_prototype = around.iter().any(|it| it.kind() == "function_declarator");
        if is_in_prototype && !is_function(&holder) {
            return None;
        }

        let typed = around.iter().chain([&holder]).filter(|it| !is_function(it));
        let type_name = typed.take(4).find_map(|it| it.child("type"));
        let is_indirect = |it: &&Node| {
            matches!(it.kind(), "array_declarator" | "pointer_declarator")
                || it.child("dimensions").is_some()
        };
        let depth = around.iter().take(3).filter(is_indirect).count();
        let holds = type_name.map_or(Holds::Unknown, |it| Holds::named(it.text(), depth, fixes));
        let head = around
            .last()
            .map_or("", |it| &tree.text()[it.bytes().start..name.bytes().start]);
        let has_word = |word| head.split_whitespace().any(|it| it == word);
        let declaration = around
            .iter()
            .position(|it| fixes.declarations.has(it.kind()));
        let has_no_value = |&at: &usize| around[..=at].iter().all(|it| it.child("value").is_none());
        let start = match declaration {
            _ if grammar.script || grammar.classes.has(holder.kind()) => holder.bytes().start,
            Some(at) if grammar.plain_pointers => around[at].bytes().start.max(name.bytes().end),
            Some(at) => around[at].bytes().end,
            None if grammar.loops.has(holder.kind()) => holder.child("body")?.bytes().start,
            None => name.bytes().end,
        };
        Some(Self {
            name,
            holds,
            is_constant: has_word("const")
                || has_word("final")
                || (fixes.tail_values && !has_word("mut")),
            type_name,
            scope: start..holder.bytes().end,
            is_unset: declaration.filter(has_no_value).is_some() && holder.parent().is_some(),
        })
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
        matches!(self.holds, Holds::Integer | Holds::Unknown)
    }

    /// Whether one is likely to build where the other does.
    pub fn is_like(&self, other: &Variable) -> bool {
        self.holds == other.holds || self.holds == Holds::Unknown || other.holds == Holds::Unknown
    }
}
