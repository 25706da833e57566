//! tree-sitter's trees, copied into one flat list, so that nothing has to recurse to walk them.

use std::iter::successors;
use std::ops::{ControlFlow, Range};

use tree_sitter::{ParseOptions, ParseState, Parser};

use super::grammar::{Grammar, Loaded};

/// The files of one program. Nodes are in the order in which they start, parents first.
pub struct Tree {
    pub grammar: &'static Grammar,
    loaded: &'static Loaded,
    text: String,
    entries: Vec<Entry>,
    /// Whether a file was left out for being too large or too tangled.
    pub incomplete: bool,
}

struct Entry {
    kind: u16,
    field: u16,
    named: bool,
    faulty: bool,
    file: u32,
    row: u32,
    bytes: Range<u32>,
    parent: Option<u32>,
    /// The index after its last descendant.
    end: u32,
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    pub index: usize,
}

impl Tree {
    /// No program is parsed beyond this many bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    pub fn parse<'a>(grammar: &'static Grammar, texts: impl IntoIterator<Item = &'a str>) -> Self {
        let loaded = grammar.loaded();
        let mut tree = Self {
            grammar,
            loaded,
            text: String::new(),
            entries: Vec::new(),
            incomplete: false,
        };
        for (file, text) in texts.into_iter().enumerate() {
            let fits = tree.text.len() + text.len() <= Self::MAX_BYTES;
            match fits.then(|| parse(loaded, text)).flatten() {
                Some(parsed) => tree.append(&parsed, file as u32, text),
                None => tree.incomplete = true,
            }
        }
        tree
    }

    fn append(&mut self, parsed: &tree_sitter::Tree, file: u32, text: &str) {
        let offset = self.text.len();
        self.text.push_str(text);
        self.entries.reserve(parsed.root_node().descendant_count());
        let mut cursor = parsed.walk();
        let mut parent = None;
        loop {
            let (node, index) = (cursor.node(), self.entries.len() as u32);
            self.entries.push(Entry {
                kind: node.kind_id(),
                field: cursor.field_id().map_or(0, u16::from),
                named: node.is_named(),
                faulty: node.is_error() || node.is_missing(),
                file,
                row: node.start_position().row as u32,
                bytes: (offset + node.start_byte()) as u32..(offset + node.end_byte()) as u32,
                parent,
                end: index + 1,
            });
            if cursor.goto_first_child() {
                parent = Some(index);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(finished) = parent else { return };
                cursor.goto_parent();
                self.entries[finished as usize].end = self.entries.len() as u32;
                parent = self.entries[finished as usize].parent;
            }
        }
    }

    /// All the parsed texts, joined.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        (0..self.entries.len()).map(|index| self.node(index))
    }

    /// The first place that the grammar could not make sense of.
    pub fn first_error(&self) -> Option<Node<'_>> {
        self.nodes().find(|node| node.entry().faulty)
    }
}

/// Gives up after a number of steps, not of seconds, so that a busy machine changes no verdict.
fn parse(loaded: &Loaded, text: &str) -> Option<tree_sitter::Tree> {
    let mut parser = Parser::new();
    parser.set_language(&loaded.language).ok()?;
    let mut reports_left = 1000 + text.len() / 10;
    let mut progress = |_: &ParseState| {
        reports_left = reports_left.saturating_sub(1);
        if reports_left == 0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let mut read = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(&mut read, None, Some(options))
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index]
    }

    pub fn grammar(self) -> &'static Grammar {
        self.tree.grammar
    }

    pub fn kind(self) -> &'static str {
        let name = self.tree.loaded.kinds.get(usize::from(self.entry().kind));
        name.map_or("ERROR", String::as_str)
    }

    /// What it is to its parent, or "".
    pub fn field(self) -> &'static str {
        &self.tree.loaded.fields[usize::from(self.entry().field)]
    }

    pub fn text(self) -> &'t str {
        self.tree.text.get(self.bytes()).unwrap_or_default()
    }

    /// Where it lies in [`Tree::text`].
    pub fn bytes(self) -> Range<usize> {
        self.entry().bytes.start as usize..self.entry().bytes.end as usize
    }

    /// A string or a character in quotes.
    pub fn is_quoted(self) -> bool {
        matches!(
            self.kind(),
            "string"
                | "string_literal"
                | "raw_string_literal"
                | "char_literal"
                | "character_literal"
        )
    }

    /// Whether it is the value of a macro, or of a name in capitals.
    pub fn is_named_constant(self) -> bool {
        let assignment = self.parent().filter(|it| it.has_token(&["="]));
        let name = assignment.and_then(|it| it.parts().find(|it| it.is_name()));
        self.kind() == "preproc_arg"
            || name.is_some_and(|it| it.text().len() > 1 && !it.text().contains(char::is_lowercase))
    }

    /// Which of the parsed texts it is in.
    pub fn file(self) -> usize {
        self.entry().file as usize
    }

    /// The line that it starts on, counted from 0.
    pub fn row(self) -> usize {
        self.entry().row as usize
    }

    /// The index after its last descendant.
    pub fn end(self) -> usize {
        self.entry().end as usize
    }

    /// Whether the other is this node, or lies inside it.
    pub fn holds(self, other: Node) -> bool {
        (self.index..self.end()).contains(&other.index)
    }

    pub fn is_leaf(self) -> bool {
        self.end() == self.index + 1
    }

    pub fn is_comment(self) -> bool {
        self.kind().ends_with("comment")
    }

    pub fn is_name(self) -> bool {
        self.is_leaf() && self.kind().ends_with("identifier")
    }

    /// Whether this name is being declared, not used.
    pub fn is_binding(self) -> bool {
        let is = |pattern: &str, found: &str| pattern == "*" || pattern == found;
        let mut bindings = self.grammar().bindings.iter();
        bindings.any(|(kind, field)| is(field, self.field()) && is(kind, self.parent_kind()))
    }

    /// A comment, or a string that Python takes for one.
    pub fn is_prose(self) -> bool {
        self.is_comment()
            || (self.tree.grammar.script
                && self.kind() == "string"
                && self.parent_kind() == "expression_statement")
    }

    /// A statement that is only such a string.
    pub fn is_docstring(self) -> bool {
        self.parts().next().is_some_and(Self::is_prose)
    }

    /// If this defines a function that has a name, that name.
    pub fn function_name(self) -> Option<Self> {
        let (node, grammar) = (self, self.tree.grammar);
        let holder = match node.kind() {
            _ if node.is_leaf() => return None,
            kind if grammar.functions.has(kind) => node,
            kind if grammar.lambdas.has(kind) && matches!(node.field(), "value" | "right") => {
                node.parent()?
            }
            _ => return None,
        };
        let inner = |node: &Node<'t>| match node.kind() {
            "reference_declarator" | "parenthesized_declarator" => node.parts().next(),
            _ => ["name", "declarator", "pattern", "left"]
                .into_iter()
                .find_map(|field| node.child(field)),
        };
        successors(inner(&holder), inner).last()
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.tree.node(self.entry().parent? as usize))
    }

    /// Its parent, then that one's, and so on.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        successors(self.parent(), |node| node.parent())
    }

    pub fn and_ancestors(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |node| node.parent())
    }

    pub fn parent_kind(self) -> &'static str {
        self.parent().map_or("", Self::kind)
    }

    pub fn next_sibling(self) -> Option<Self> {
        (self.end() < self.parent()?.end()).then(|| self.tree.node(self.end()))
    }

    pub fn later_siblings(self) -> impl Iterator<Item = Self> {
        successors(self.next_sibling(), |node| node.next_sibling())
    }

    /// Whether a child, such as an operator or a keyword, is one of these.
    pub fn has_token(self, tokens: &[&str]) -> bool {
        self.children().any(|child| tokens.contains(&child.text()))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let first = (!self.is_leaf()).then(|| self.tree.node(self.index + 1));
        successors(first, |child| child.next_sibling())
    }

    /// Its children but for punctuation, keywords and comments.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children()
            .filter(|child| child.entry().named && !child.is_comment())
    }

    /// Fields come early. Stopping there keeps this quick in a list of any length.
    pub fn child(self, field: &str) -> Option<Self> {
        self.children()
            .take(64)
            .find(|child| child.field() == field)
    }

    /// Itself and all that is inside it.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.index..self.end()).map(move |index| self.tree.node(index))
    }

    /// A name that is followed by a `(`.
    pub fn is_called(self) -> bool {
        let after = &self.tree.text[self.bytes().end..];
        self.is_name() && after.trim_start().starts_with('(')
    }

    /// A name that is used for its value, and is no member of something else.
    pub fn is_variable(self) -> bool {
        let before = self.tree.text[..self.bytes().start].trim_end();
        let is_member = before.ends_with('.') && !before.ends_with("..");
        self.kind() == "identifier" && !is_member && !self.is_called() && !self.is_binding()
    }
}
