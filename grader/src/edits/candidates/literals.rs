//! The strings that a program may print.

use std::ops::Range;

use crate::edits::code::Code;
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
            let pattern = code.fixes.placeholder.iter();
            let found = pattern.flat_map(|it| it.find_iter(body));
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
        let strings = code.tree.nodes().filter(is_string);
        let strings = strings.filter(|it| !it.is_prose());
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
    pub fn is_sole_argument(&self) -> bool {
        let parent = self.node.parent();
        let arguments = parent.filter(|it| it.kind().starts_with("argument"));
        self.placeholders.is_empty() && arguments.is_some_and(|it| it.parts().count() == 1)
    }

    pub fn with_body(&self, body: &str) -> Edit {
        let text = self.node.text();
        let (opening, closing) = (&text[..self.opening], &text[text.len() - 1..]);
        Edit::of(self.node, [opening, body, closing].concat())
    }

    pub fn values(&self) -> Vec<&'t str> {
        let places = self.placeholders.iter();
        places.map(|it| &self.body[it.clone()]).collect()
    }

    /// The stretches before, between and after its placeholders.
    pub fn texts(&self) -> Vec<Range<usize>> {
        around(&self.placeholders, self.body.len())
    }

    pub fn spliced(&self, range: Range<usize>, text: &str) -> String {
        [&self.body[..range.start], text, &self.body[range.end..]].concat()
    }
}

/// The stretches of a text of this length that lie before, between and after some parts of it.
pub fn around(parts: &[Range<usize>], length: usize) -> Vec<Range<usize>> {
    let starts = [0].into_iter().chain(parts.iter().map(|it| it.end));
    let ends = parts.iter().map(|it| it.start).chain([length]);
    starts.zip(ends).map(|(start, end)| start..end).collect()
}

/// White space, as it is written between quotes.
const BLANKS: [&str; 3] = ["\\n", "\\t", " "];

pub fn trim_end(body: &str) -> &str {
    let shorter = BLANKS.iter().find_map(|it| body.strip_suffix(it));
    shorter.map_or(body, trim_end)
}

pub fn trim_start(body: &str) -> &str {
    let shorter = BLANKS.iter().find_map(|it| body.strip_prefix(it));
    shorter.map_or(body, trim_start)
}
