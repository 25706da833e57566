//! A program's variables: where each is declared and in scope, and which one a name refers to.

use std::collections::HashSet;
use std::ops::Range;

use super::tree::{Node, Tree};

/// The declarations of variables and parameters, in the order of the source.
pub struct Scopes<'t> {
    pub declarations: Vec<Declaration<'t>>,
    /// The names that a function leaves to the code around it, as with Python's `global`, each
    /// with the index of that function.
    shared: HashSet<(usize, &'t str)>,
}

#[derive(Clone)]
pub struct Declaration<'t> {
    pub name: Node<'t>,
    /// The innermost function, class, comprehension or file around it. Outside a script it may be
    /// a block or a loop too.
    pub block: Node<'t>,
    /// Where its name means it, unless another hides it.
    pub scope: Range<usize>,
}

impl<'t> Scopes<'t> {
    pub fn of(tree: &'t Tree) -> Self {
        let names = || tree.nodes().filter(|node| node.kind() == "identifier");
        let mut declarations = Vec::from_iter(names().filter_map(Declaration::of));
        // In a script, only the first assignment declares.
        let mut seen = HashSet::new();
        declarations.retain(|it| seen.insert((it.name.text(), it.scope.clone())));
        let shared = names()
            .filter(|it| matches!(it.parent_kind(), "global_statement" | "nonlocal_statement"))
            .filter_map(|name| Some((block_around(name)?.index, name.text())))
            .collect();
        Self {
            declarations,
            shared,
        }
    }

    /// The declaration that a name refers to, or is. `None` for anything but a variable.
    pub fn resolve(&self, name: Node) -> Option<&Declaration<'t>> {
        let is_member = matches!(name.field(), "name" | "field" | "attribute" | "macro");
        let is_meant = |it: &&Declaration| {
            let is_in_scope = !is_member && it.scope.contains(&name.bytes().start);
            it.name.text() == name.text()
                && (it.name.index == name.index || is_in_scope)
                && !self.shared.contains(&(it.block.index, name.text()))
        };
        let meant = self.declarations.iter().filter(is_meant);
        let innermost = meant.max_by_key(|it| (it.block.index, it.scope.start));
        innermost.filter(|_| name.kind() == "identifier")
    }
}

impl<'t> Declaration<'t> {
    fn of(name: Node<'t>) -> Option<Self> {
        let grammar = name.grammar();
        let declares = match name.parent_kind() {
            "function_declarator" | "keyword_argument" | "class_definition" => false,
            "slice_pattern" | "tuple_struct_pattern" | "reference_pattern" => {
                name.field() != "type"
            }
            _ => name.is_binding(),
        };
        let block = declares.then(|| block_around(name))??;
        let around = || name.ancestors().take_while(|it| it.index != block.index);
        let is_in_prototype = around().any(|it| it.kind() == "function_declarator");
        if is_in_prototype && !grammar.functions.has(block.kind()) {
            return None;
        }

        let is_binder = |node: &Node| grammar.binders.has(node.kind());
        let mut inside = around().take_while(|it| !is_binder(it));
        let statement = inside.find(|it| grammar.declarations.has(it.kind()));
        let holder = match around().find(is_binder) {
            Some(binder) => binder,
            // What one case declares, the later ones see.
            None if grammar.cases.has(block.kind()) => block.parent()?,
            None => block,
        };
        let (after_name, whole) = (name.bytes().end, holder.bytes());
        let scope = match (statement, holder.child("consequence")) {
            _ if grammar.script || grammar.classes.has(block.kind()) => whole,
            (Some(statement), _) if grammar.shadows_after_declaration => {
                statement.bytes().end..whole.end
            }
            (None, Some(branch)) => branch.bytes(),
            (None, _) if grammar.loops.has(holder.kind()) => holder.child("body")?.bytes(),
            _ => after_name..whole.end,
        };
        Some(Self { name, block, scope })
    }

    /// Every other use of its name in its scope, even where another declaration hides it.
    pub fn namesakes(&self) -> impl Iterator<Item = Node<'t>> {
        // The scope of a declaration in a case goes beyond that block.
        let holder = self.block.parent().unwrap_or(self.block);
        holder.descendants().filter(|it| {
            it.kind() == "identifier"
                && it.text() == self.name.text()
                && it.index != self.name.index
                && self.scope.contains(&it.bytes().start)
        })
    }
}

fn block_around(name: Node) -> Option<Node> {
    let grammar = name.grammar();
    name.ancestors().find(|node| {
        let kind = node.kind();
        let is_inner = grammar.blocks.has(kind) || grammar.loops.has(kind);
        grammar.functions.has(kind)
            || grammar.lambdas.has(kind)
            || grammar.classes.has(kind)
            || kind.ends_with("comprehension")
            || node.parent().is_none()
            || (is_inner && !grammar.script)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    /// For each `x`, which `x` declares it, counted from 1. `-` stands for none.
    fn resolved(language: &str, text: &str) -> String {
        let language = Languages::shipped().named(language).unwrap();
        let tree = language.parse([text]).unwrap();
        let scopes = Scopes::of(&tree);
        let names = Vec::from_iter(tree.nodes().filter(|it| it.is_name() && it.text() == "x"));
        let number = |name: &Node| {
            let declared = scopes.resolve(*name)?.name.index;
            Some(names.iter().position(|it| it.index == declared)? + 1)
        };
        let shown = |name| number(name).map_or("-".to_owned(), |it| it.to_string());
        names.iter().map(shown).collect()
    }

    #[test]
    fn a_name_refers_to_the_innermost_declaration_in_scope() {
        for row in [
            "c      | 12332-  | int x; int f(int x) { { int x = x; } x++; p.x; }",
            "c      | -22-    | int f(int x); void g() { for (int x;;) x++; x++; }",
            "c      | 11      | void f() { switch (1) { case 0:; int x; case 1: x++; } }",
            "c++    | 1221    | void f(int x) { if (int x = 1) x++; x++; }",
            "c++    | 1212    | void f(int x) { for (int x : x) x++; }",
            "java   | 522-5   | class A { void f() { x++; int x, y = x; this.x++; } int x; }",
            "python | 11445-5 | def f(x):\n x = [x for x in y]\nx = 1\ng(x=x)",
            "python | 333     | def f():\n global x\n x = 1\nx = 0",
            "rust   | 1214242 | fn f(x: u8) { let x = x; if let Some(x) = x { x } else { x } }",
            "rust   | 1221    | fn f(x: u8) { match y { Some(x) => x, _ => x } }",
        ] {
            let cells = Vec::from_iter(row.split('|').map(str::trim));
            assert_eq!(resolved(cells[0], cells[2]), cells[1], "{row}");
        }
    }
}
