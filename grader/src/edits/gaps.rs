//! The places where a statement can be added.

use super::change::holds;
use super::code::Code;
use crate::language::{Edit, Node, apply_edits_in};

/// Just before a statement, or just after one that ends its block.
#[derive(Clone, Copy)]
pub struct Gap<'t> {
    pub beside: Node<'t>,
    pub is_after: bool,
    /// The statement before it in its block.
    pub previous: Option<Node<'t>>,
}

impl<'t> Gap<'t> {
    pub fn all(code: &Code<'t>) -> Vec<Self> {
        let mut gaps = Vec::new();
        for holder in code.tree.nodes().filter(|node| !node.is_leaf()) {
            let statements = code.statements_of(holder);
            let lists = statements.chunks(if code.is_block(holder) { usize::MAX } else { 1 });
            lists.for_each(|list| gaps.extend(Self::among(code, list)));
        }
        // Nothing after a jump would run.
        gaps.retain(|gap| gap.previous.is_none_or(|it| !code.is_jump(it)));
        gaps
    }

    fn among(code: &Code<'t>, statements: &[Node<'t>]) -> Vec<Self> {
        let gap = |at: usize| Self {
            beside: statements[at.min(statements.len() - 1)],
            is_after: at == statements.len(),
            previous: at.checked_sub(1).map(|at| statements[at]),
        };
        // Old C wants a block's declarations before its other statements.
        let leading = statements.iter().take_while(|it| code.is_declaration(**it));
        let first = if code.tree.grammar.implicit_int {
            leading.count()
        } else {
            0
        };
        let ends_in_value = statements.last().is_some_and(|it| may_be_value(code, *it));
        let end = statements.len() + usize::from(!ends_in_value);
        (first..end).map(gap).collect()
    }

    pub fn at(self) -> usize {
        let bytes = self.beside.bytes();
        if self.is_after {
            bytes.end
        } else {
            bytes.start
        }
    }

    /// Whether it is the first or the last in its block.
    pub fn is_at_an_end(self) -> bool {
        self.is_after || self.previous.is_none()
    }

    pub fn touches(self, statement: Node) -> bool {
        self.beside.index == statement.index
            || self.previous.is_some_and(|it| it.index == statement.index)
    }

    /// The edits that add a statement here, together with `others`.
    pub fn insert(mut self, code: &Code<'t>, statement: &str, others: &[Edit]) -> Vec<Edit> {
        // A new statement goes on the line below the one before it, above any blank lines.
        let ends_line = |it: &Node| {
            code.text()[it.bytes().end..].starts_with('\n') && code.indentation(*it).is_some()
        };
        if !self.is_after
            && !code.fixes.indented
            && let Some(previous) = self.previous.filter(ends_line)
        {
            (self.beside, self.is_after) = (previous, true);
        }
        let order = |old| match self.is_after {
            true => [old, statement],
            false => [statement, old],
        };
        let bytes = self.beside.bytes();
        if code.is_in_block(self.beside) {
            let text = code.laid_out(self.beside, &order(""));
            return [others, &[Edit::insert(self.at(), text)]].concat();
        }
        let is_inner = |it: &Edit| holds(&bytes, &it.range);
        let (inner, mut edits): (Vec<_>, Vec<_>) = others.iter().cloned().partition(is_inner);
        let old = apply_edits_in(code.text(), bytes, &inner);
        let whole = Edit::of(self.beside, format!("{{ {} }}", order(&old).join(" ")));
        edits.insert(if inner.is_empty() { edits.len() } else { 0 }, whole);
        edits
    }
}

/// Whether the last statement of a block may be the block's value.
fn may_be_value(code: &Code, last: Node) -> bool {
    let is_loop_body = last.ancestors().nth(1).is_some_and(|it| code.is_loop(it));
    let returns = code.function_around(last).child("return_type").is_some();
    let is_assigned = code.outer_statement(last);
    let is_assigned = is_assigned.is_some_and(|it| code.is_declaration(it));
    let is_done = last.text().ends_with(';') || code.is_loop(code.unwrapped(last));
    code.fixes.tail_values
        && !is_done
        && (!last.text().ends_with('}') || (!is_loop_body && (returns || is_assigned)))
}
