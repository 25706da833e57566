//! One source file, seen as statements, conditions and variables, in any language.

use std::ops::Range;

use super::change::{holds, line_start};
use super::values::ValueKind;
use super::variables::Variable;
use crate::language::{Edit, FixRules, Node, Pattern, Tree, fill};

pub struct Code<'t> {
    pub tree: &'t Tree,
    pub fixes: &'static FixRules,
    /// In the order in which they start, as are the conditions.
    pub statements: Vec<Node<'t>>,
    /// Without the brackets that the statement needs around them.
    pub conditions: Vec<Node<'t>>,
    pub variables: Vec<Variable<'t>>,
    /// Each name with its value.
    pub constants: Vec<(&'t str, &'t str)>,
}

impl<'t> Code<'t> {
    pub fn new(tree: &'t Tree, fixes: &'static FixRules) -> Self {
        let defined = fixes.constant.iter();
        let defined = defined.flat_map(|it| it.captures_iter(tree.text()));
        let mut code = Self {
            tree,
            fixes,
            statements: Vec::new(),
            conditions: Vec::new(),
            variables: Variable::all(tree, fixes),
            constants: defined.map(|it| it.extract::<2>().1.into()).collect(),
        };
        code.statements = tree.nodes().flat_map(|it| code.statements_of(it)).collect();
        code.statements.sort_by_key(|node| node.index);
        let conditions = tree.nodes().filter_map(|it| code.condition_of(it));
        code.conditions = conditions.collect();
        code.conditions.sort_by_key(|node| node.index);
        code
    }

    pub fn text(&self) -> &'t str {
        self.tree.text()
    }

    pub fn is_block(&self, node: Node) -> bool {
        self.tree.grammar.blocks.has(node.kind())
    }

    pub fn is_in_block(&self, node: Node) -> bool {
        node.parent().is_some_and(|it| self.is_block(it))
    }

    pub fn is_loop(&self, node: Node) -> bool {
        self.tree.grammar.loops.has(node.kind())
    }

    pub fn is_function(&self, node: Node) -> bool {
        self.tree.grammar.functions.has(node.kind())
    }

    pub fn is_declaration(&self, node: Node) -> bool {
        self.tree.grammar.declarations.has(node.kind())
    }

    pub fn is_statement(&self, node: Node) -> bool {
        is_among(&self.statements, node)
    }

    pub fn is_condition(&self, node: Node) -> bool {
        is_among(&self.conditions, node)
    }

    /// A statement that holds no other, and declares nothing.
    pub fn is_simple(&self, node: Node) -> bool {
        let nests = |it: Node| self.is_block(it) || self.is_statement(it);
        !self.is_declaration(node) && !node.descendants().skip(1).any(nests)
    }

    /// Whether it is a block's value, which no other statement can stand for.
    pub fn is_tail_value(&self, statement: Node) -> bool {
        self.fixes.tail_values && !statement.text().ends_with([';', '}'])
    }

    pub fn simple_statements(&self) -> impl Iterator<Item = Node<'t>> {
        let is_simple = |it: &Node| self.is_simple(*it) && !self.is_tail_value(*it);
        self.statements.iter().copied().filter(is_simple)
    }

    pub fn prints(&self, node: Node) -> bool {
        finds(&self.fixes.prints, node)
    }

    pub fn reads(&self, node: Node) -> bool {
        finds(&self.fixes.reads, node)
    }

    pub fn is_jump(&self, node: Node) -> bool {
        let first = node.descendants().find(|it| it.is_leaf());
        first.is_some_and(|it| matches!(it.text(), "return" | "break" | "continue" | "throw"))
    }

    /// The statements of a block, or those that are a loop's or a branch's body without one.
    pub fn statements_of(&self, node: Node<'t>) -> Vec<Node<'t>> {
        let grammar = self.tree.grammar;
        if !self.is_block(node) {
            let unbraced = self.bodies_of(node).into_iter();
            return unbraced.filter(|it| !self.is_block(*it)).collect();
        }
        let is_statement = |it: &Node| {
            let kind = it.kind();
            let defines = kind.ends_with("_definition") || grammar.imports.has(kind);
            let is_other = kind.starts_with("preproc") || matches!(kind, "switch_label" | "ERROR");
            !(self.is_block(*it) || defines || is_other || it.field() == "value")
        };
        node.parts().filter(is_statement).collect()
    }

    /// What a loop or a branch runs: blocks, or single statements.
    pub fn bodies_of(&self, node: Node<'t>) -> Vec<Node<'t>> {
        let has_bodies = self.is_loop(node) || self.fixes.branches.has(node.kind());
        let is_value = matches!(node.kind(), "conditional_expression" | "ternary_expression");
        if !has_bodies || is_value {
            return Vec::new();
        }
        let body = |part: Node<'t>| match part.kind() {
            "else_clause" | "elif_clause" => part.parts().last(),
            _ => Some(part),
        };
        let is_body = |it: &Node| matches!(it.field(), "body" | "consequence" | "alternative");
        node.parts().filter(is_body).filter_map(body).collect()
    }

    /// The loop or the branch that a statement is, where the grammar wraps that in another node.
    pub fn unwrapped(&self, statement: Node<'t>) -> Node<'t> {
        let is_wrapper = statement.kind() == "expression_statement";
        let inner = statement.parts().next().filter(|_| is_wrapper);
        inner
            .filter(|it| !self.bodies_of(*it).is_empty())
            .unwrap_or(statement)
    }

    fn condition_of(&self, node: Node<'t>) -> Option<Node<'t>> {
        if node.is_leaf() || !(self.is_loop(node) || self.fixes.branches.has(node.kind())) {
            return None;
        }
        let mut condition = node.child("condition")?;
        if let "parenthesized_expression" | "condition_clause" = condition.kind() {
            condition = condition.parts().last()?;
        }
        let binds = condition.kind().starts_with("let_") || self.is_declaration(condition);
        // Where flow is checked, the compiler must go on knowing that such a loop never ends.
        let is_fixed = self.fixes.checks_flow && condition.text() == "true";
        (!binds && !is_fixed).then_some(condition)
    }

    /// The innermost node that holds a range.
    pub fn node_around(&self, range: &Range<usize>) -> Node<'t> {
        let inner = |node: &Node<'t>| node.children().find(|it| holds(&it.bytes(), range));
        let nested = std::iter::successors(Some(self.tree.node(0)), inner);
        nested.last().unwrap_or(self.tree.node(0))
    }

    pub fn statement_around(&self, node: Node<'t>) -> Option<Node<'t>> {
        node.and_ancestors().find(|it| self.is_statement(*it))
    }

    /// The statement that this one is part of.
    pub fn outer_statement(&self, statement: Node<'t>) -> Option<Node<'t>> {
        self.statement_around(statement.parent()?)
    }

    pub fn loop_around(&self, node: Node<'t>) -> Option<Node<'t>> {
        node.ancestors().find(|it| self.is_loop(*it))
    }

    /// Whether an edit puts a `break` or a `continue` where there is no loop to leave.
    pub fn strands_jump(&self, edit: &Edit) -> bool {
        let has = |words: &[&str]| words.iter().any(|word| edit.text.contains(word));
        let takes =
            |it: Node| self.is_loop(it) || (it.kind().starts_with("switch") && !has(&["continue"]));
        let is_outside = || {
            let around = self.node_around(&edit.range);
            let is_replaced = around.bytes() == edit.range;
            !around.and_ancestors().skip(is_replaced.into()).any(takes)
        };
        has(&["break", "continue"]) && !has(&["for", "while", "loop", "switch"]) && is_outside()
    }

    /// Or else the whole file.
    pub fn function_around(&self, node: Node<'t>) -> Node<'t> {
        let function = node.and_ancestors().find(|it| self.is_function(*it));
        function.unwrap_or(self.tree.node(0))
    }

    pub fn visible_at(&self, at: usize) -> impl DoubleEndedIterator<Item = &Variable<'t>> + Clone {
        self.variables.iter().filter(move |it| it.is_visible_at(at))
    }

    /// The variable that this name stands for.
    pub fn variable(&self, name: Node) -> Option<&Variable<'t>> {
        let is_member = ["function", "name", "field", "attribute", "macro"].contains(&name.field());
        Variable::named(&self.variables, name.text(), name.bytes().start)
            .filter(|_| name.kind() == "identifier" && !is_member)
    }

    pub fn names_constant(&self, node: Node) -> bool {
        self.constants.iter().any(|(name, _)| *name == node.text())
    }

    pub fn kind_of(&self, node: Node<'t>) -> ValueKind<'t> {
        Variable::kind_of(node, &self.variables, self.fixes)
    }

    /// Whether all the variables that a node uses can be used at another place.
    pub fn fits_at(&self, node: Node, at: usize) -> bool {
        // A format may name them too.
        let is_in_format = |it: &&Variable| node.text().contains(&format!("{{{}", it.text()));
        let in_formats = self.visible_at(node.bytes().start).filter(is_in_format);
        let used = node.descendants().filter_map(|it| self.variable(it));
        let mut used = used.chain(in_formats);
        used.all(|it| it.is_visible_at(at) || holds(&node.bytes(), &it.name.bytes()))
    }

    /// The white space in front of a node that starts its line.
    pub fn indentation(&self, node: Node) -> Option<&'t str> {
        let start = node.bytes().start;
        Some(&self.text()[line_start(self.text(), start)..start]).filter(|it| it.trim().is_empty())
    }

    /// A node's text, as if it stood at the left margin.
    pub fn unindented(&self, node: Node) -> String {
        let margin = format!("\n{}", self.indentation(node).unwrap_or_default());
        node.text().replace(&margin, "\n")
    }

    /// Statements from the left margin, laid out to start where `beside` does.
    pub fn laid_out(&self, beside: Node, statements: &[&str]) -> String {
        match self.indentation(beside) {
            Some(margin) => statements.join("\n").replace('\n', &format!("\n{margin}")),
            None => statements.join(if self.fixes.indented { "; " } else { " " }),
        }
    }

    /// Puts any number of statements, from the left margin, in the place of one.
    pub fn replaced(&self, statement: Node<'t>, statements: &[&str]) -> Edit {
        let block = statement.parent().filter(|it| self.is_block(*it));
        let is_alone = block.is_some_and(|it| self.fixes.indented && it.parts().count() == 1);
        let text = self.laid_out(statement, statements);
        let is_plain =
            statements.len() == 1 && !text.starts_with("if") && text.matches(';').count() < 2;
        let text = match block {
            _ if statements.is_empty() && (block.is_none() || is_alone) => {
                self.fixes.write.nothing.clone()
            }
            None if !is_plain || self.fixes.tail_values => format!("{{ {text} }}"),
            _ => text,
        };
        Edit::of(statement, text)
    }

    pub fn guarded(&self, condition: &str, statement: &str) -> String {
        let statement = if self.fixes.indented && statement.contains(['\n', ':']) {
            format!("\n{statement}").replace('\n', "\n    ")
        } else {
            statement.to_owned()
        };
        let values = [("condition", condition), ("statement", &statement)];
        fill(&self.fixes.write.guard, &values).replace(": \n", ":\n")
    }

    pub fn assignment(&self, name: &str, operator: &str, value: &str) -> String {
        let values = [("name", name), ("operator", operator), ("value", value)];
        fill(&self.fixes.write.assign, &values)
    }

    /// What a variable can start with, in a language where it must have a value.
    pub fn default_value(&self, variable: &Variable) -> Option<&'static str> {
        let defaults = &self.fixes.write.defaults;
        let other = defaults.get("*")?;
        match variable.holds {
            ValueKind::Integer | ValueKind::Fraction => Some("0"),
            ValueKind::Other(name, 0) => Some(defaults.get(name).unwrap_or(other)),
            ValueKind::Other(..) => Some(other),
            ValueKind::Unknown => None,
        }
    }

    /// A statement that prints this text.
    pub fn print(&self, text: &str) -> String {
        fill(&self.fixes.write.print, &[("text", &escaped(text))])
    }
}

/// As it is written between quotes.
pub fn escaped(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"");
    text.replace('\n', "\\n").replace('\t', "\\t")
}

fn is_among(nodes: &[Node], node: Node) -> bool {
    let place = nodes.binary_search_by_key(&node.index, |it| it.index);
    place.is_ok()
}

fn finds(pattern: &Option<Pattern>, node: Node) -> bool {
    pattern.as_ref().is_some_and(|it| it.is_match(node.text()))
}
