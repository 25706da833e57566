//! The strings that a program may print.

use std::ops::Range;

use crate::diagnose::search::code::Code;
use crate::language::{Edit, Node};

/// A string that may be printed.
pub struct Literal<'t> {
    pub node: Node<'t>,
    pub statement: Node<'t>,
    /// What is between its quotes.
    pub body: &'t str,
    opening: usize,
    placeholders: Vec<Range<usize>>,
}

impl<'t> Literal<'t> {
    pub fn all(code: &Code<'t>) -> Vec<Self> {
        let literal = |node: Node<'t>| {
            let statement = code.statement_around(node)?;
            let opening = node.text().find(['"', '\''])? + 1;
            let body = node.text().get(opening..node.text().len() - 1)?;
            let found = code
                .fixes
                .placeholder
                .iter()
                .flat_map(|it| it.find_iter(body));
            let is_input = code.reads(statement) && !code.prints(statement);
            (!is_input && !body.starts_with(['"', '\''])).then(|| Self {
                node,
                statement,
                body,
                opening,
                placeholders: found.map(|it| it.range()).collect(),
            })
        };
        let is_string = |node: &Node| node.is_quoted() && node.kind().contains("string");
        let strings = code
            .tree
            .nodes()
            .filter(|it| is_string(it) && !it.is_prose());
        strings.filter_map(literal).collect()
    }

    /// What a finding about it quotes.
    pub fn quoted(&self) -> Node<'t> {
        let text = self.statement.text();
        if text.len() <= 60 && !text.contains('\n') {
            self.statement
        } else {
            self.node
        }
    }

    /// Whether its statement is there only to print it.
    pub fn is_all(&self) -> bool {
        let arguments = self
            .node
            .parent()
            .filter(|it| it.kind().starts_with("argument"));
        self.placeholders.is_empty() && arguments.is_some_and(|it| it.parts().count() == 1)
    }

    pub fn with_body(&self, body: &str) -> Edit {
        let text = self.node.text();
        let (opening, closing) = (&text[..self.opening], &text[text.len() - 1..]);
        Edit::of(self.node, [opening, body, closing].concat())
    }

    pub fn values(&self) -> Vec<&'t str> {
        self.placeholders
            .iter()
            .map(|it| &self.body[it.clone()])
            .collect()
    }

    /// The stretches before, between and after its placeholders.
    pub fn texts(&self) -> Vec<Range<usize>> {
        let starts = [0]
            .into_iter()
            .chain(self.placeholders.iter().map(|it| it.end));
        let ends = self
            .placeholders
            .iter()
            .map(|it| it.start)
            .chain([self.body.len()]);
        starts.zip(ends).map(|(start, end)| start..end).collect()
    }

    pub fn spliced(&self, range: Range<usize>, text: &str) -> String {
        [&self.body[..range.start], text, &self.body[range.end..]].concat()
    }
}

pub fn trim_end(body: &str) -> &str {
    let shorter = ["\\n", "\\t", " "]
        .iter()
        .find_map(|it| body.strip_suffix(it));
    shorter.map_or(body, trim_end)
}

pub fn trim_start(body: &str) -> &str {
    let shorter = ["\\n", "\\t", " "]
        .iter()
        .find_map(|it| body.strip_prefix(it));
    shorter.map_or(body, trim_start)
}
