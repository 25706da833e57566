//! The few checks that a linter lacks, made on the syntax tree.

use super::notes::note;
use crate::language::{Location, Node, Program};
use crate::model::StyleNote;

const JUMPS: [&str; 4] = [
    "return_statement",
    "break_statement",
    "continue_statement",
    "raise_statement",
];

pub fn notes(program: &Program, wanted: &[String]) -> Vec<StyleNote> {
    let files = Vec::from_iter(
        program
            .files
            .iter()
            .filter(|it| program.language.is_code(&it.name)),
    );
    let tree = program
        .language
        .parse(files.iter().map(|it| it.text.as_str()));
    let Some(tree) = tree.filter(|it| it.first_error().is_none()) else {
        return Vec::new();
    };
    let mut notes = Vec::new();
    for node in tree.nodes() {
        let found = [
            ("unreachable-code", after_jump as fn(Node) -> Option<Node>),
            ("repeated-branch", with_same_branches),
            ("unused-variable", unused_local),
            ("indentation", out_of_line),
        ];
        for (id, find) in found
            .into_iter()
            .filter(|it| wanted.iter().any(|id| id == it.0))
        {
            notes.extend(find(node).map(|at| {
                note(
                    id,
                    at.text(),
                    Location::new(&files[at.file()].name, at.row() + 1),
                )
            }));
        }
    }
    notes
}

fn after_jump(node: Node) -> Option<Node> {
    let jump = Some(node).filter(|it| JUMPS.contains(&it.kind()) && it.parent_kind() == "block")?;
    jump.later_siblings()
        .find(|it| it.kind().ends_with("_statement"))
}

fn with_same_branches(node: Node) -> Option<Node> {
    let node = Some(node).filter(|it| it.kind() == "if_statement")?;
    let (then, other) = (node.child("consequence")?, node.child("alternative")?);
    let other = other
        .child("body")
        .filter(|_| other.kind() == "else_clause")
        .unwrap_or(other);
    let is_same = then
        .text()
        .split_whitespace()
        .eq(other.text().split_whitespace());
    // Spaces inside a string, and how the parts nest, count too.
    let shape = |it: Node| {
        Vec::from_iter(it.descendants().map(|it| {
            (
                it.end() - it.index,
                it.is_quoted().then(|| it.text().to_owned()),
            )
        }))
    };
    (is_same && shape(then) == shape(other)).then_some(node)
}

fn unused_local(node: Node) -> Option<Node> {
    let declaration = node
        .parent()
        .filter(|it| it.kind() == "local_variable_declaration")?;
    let (name, block) = (
        node.child("name")?,
        declaration.parent().filter(|it| it.kind() == "block")?,
    );
    let uses = block
        .descendants()
        .filter(|it| it.is_name() && it.text() == name.text());
    (node.kind() == "variable_declarator" && uses.count() == 1).then_some(name)
}

/// The first statement of a block that does not start under the others, whatever the width of an
/// indent.
fn out_of_line(block: Node) -> Option<Node> {
    if !["block", "compound_statement"].contains(&block.kind()) {
        return None;
    }
    let indent = |statement: &Node| {
        let before = &block.text()[..statement.bytes().start - block.bytes().start];
        let start = before.rsplit_once('\n')?.1;
        start
            .trim()
            .is_empty()
            .then(|| start.replace('\t', "    ").len())
    };
    let is_statement = |it: &Node| {
        (it.kind().ends_with("statement") || it.kind().ends_with("declaration"))
            && !["labeled_statement", "case_statement"].contains(&it.kind())
    };
    let lines = Vec::from_iter(
        block
            .parts()
            .filter(is_statement)
            .filter_map(|it| Some((indent(&it)?, it))),
    );
    let mut indents = Vec::from_iter(lines.iter().map(|it| it.0));
    indents.sort_unstable();
    let usual = indents
        .chunk_by(|a, b| a == b)
        .max_by_key(|it| (it.len(), it[0] == lines[0].0))?[0];
    lines.into_iter().find(|it| it.0 != usual).map(|it| it.1)
}
