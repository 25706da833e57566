//! What one source holds, in brief: enough to tell programs apart and to see which files refer to
//! which. The source need not compile.

use std::collections::BTreeSet;
use std::ops::Range;

use super::tree::{Node, Tree};

#[derive(Debug, Default)]
pub struct Outline {
    pub without_comments: String,
    /// Without what is between quotes, either.
    pub bare: String,
    pub has_entry: bool,
    /// The path in each `#include`, and whether it was in quotes.
    pub includes: Vec<(String, bool)>,
    /// The system headers that it includes before anything else, each with its angle brackets.
    pub leading_includes: Vec<String>,
    /// The names by which it may refer to other files, or to what they define.
    pub imports: BTreeSet<String>,
    /// The functions or classes that it gives to other files.
    pub defines: Vec<String>,
    /// The name that its file must have.
    pub file_name: Option<String>,
    /// The package that it declares, and the class to start, where a program is started by class.
    pub package: Option<String>,
    pub main_class: Option<String>,
}

impl Outline {
    pub fn of(tree: &Tree) -> Self {
        let (mut outline, text, mut copied) = (Self::default(), tree.text(), 0);
        for node in tree.nodes() {
            let (hidden, kept, bare) = match disabled_part(node) {
                _ if node.bytes().start < copied => continue,
                Some(part) => (part, " ", " "),
                None if node.is_comment() => (node.bytes(), " ", " "),
                None if node.is_quoted() => (node.bytes(), node.text(), "\"\""),
                None => continue,
            };
            outline.push(&text[copied..hidden.start], kept, bare);
            copied = hidden.end;
        }
        outline.push(&text[copied..], "", "");
        outline
    }

    /// With no grammar, any word may name another file.
    pub fn unparsed(text: &str) -> Self {
        let mut outline = Self::default();
        outline.push(text, "", "");
        outline.imports = outline.words().map(str::to_owned).collect();
        outline
    }

    fn push(&mut self, code: &str, kept: &str, bare: &str) {
        self.without_comments.extend([code, kept]);
        self.bare.extend([code, bare]);
    }

    pub fn is_blank(&self) -> bool {
        self.bare.trim().is_empty()
    }

    /// Whether the two differ only in comments and white space.
    pub fn is_like(&self, other: &Self) -> bool {
        let visible = |byte: &u8| !byte.is_ascii_whitespace();
        let [ours, theirs] = [self, other].map(|it| it.without_comments.bytes().filter(visible));
        ours.eq(theirs)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        words_of(&self.bare)
    }

    /// Notes every name in the statements of these kinds as an import.
    pub fn import_from(&mut self, tree: &Tree, is_import: impl Fn(Node) -> bool) {
        let statements = tree.nodes().filter(|&node| is_import(node));
        for name in statements
            .flat_map(Node::descendants)
            .filter(|it| it.is_name())
        {
            self.imports.insert(name.text().to_owned());
        }
    }
}

/// The runs of letters, digits and `_`, even inside quotes.
pub fn words_of(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty())
}

/// What a preprocessor passes over: an `#if 0` up to its `#else`, and a comment after a macro.
pub fn disabled_part(node: Node) -> Option<Range<usize>> {
    let Range { start, end } = node.bytes();
    match node.kind() {
        "preproc_if" if node.child("condition")?.text() == "0" => {
            let alternative = node.children().find(|child| child.field() == "alternative");
            Some(start..alternative.map_or(end, |it| it.bytes().start))
        }
        "preproc_arg" if !node.text().contains('"') => Some(start + node.text().find("//")?..end),
        _ => None,
    }
}
