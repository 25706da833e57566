//! The few checks that a linter lacks, and its notes that are untrue, found on the syntax tree.

use std::collections::HashSet;

use super::notes::{note, subject};
use crate::language::{Location, Node, Program};
use crate::model::StyleNote;

const JUMPS: [&str; 4] = [
    "return_statement",
    "break_statement",
    "continue_statement",
    "raise_statement",
];

pub fn amend(notes: &mut Vec<StyleNote>, program: &Program, wanted: &[String]) {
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
        return;
    };
    let place = |at: Node| Location::new(&files[at.file()].name, at.row() + 1);
    let excused = tree
        .nodes()
        .filter_map(|it| Some((excuse(it)?, place(it).to_string(), it.text())));
    let excused = HashSet::<_>::from_iter(excused);
    notes.retain(|it| {
        let subject = subject(it).trim_start_matches(['-', '+']);
        let (id, place) = (&*it.id, it.location.to_string());
        !excused.contains(&(id, place.clone(), subject))
            && !excused.contains(&(id, place, &*format!("-{subject}")))
    });
    if wanted.iter().any(|it| it == "indentation") {
        let lines = Vec::from_iter(files.iter().map(|it| Vec::from_iter(it.text.lines())));
        let odd = odd_steps(tree.nodes(), &lines).into_iter();
        notes.extend(odd.map(|at| note("indentation", "", place(at))));
    }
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
            notes.extend(find(node).map(|at| note(id, at.text(), place(at))));
        }
    }
}

/// The kind of note that would be untrue of this number or name: a declaration gives the number its
/// name, and a `final` field may be written as a constant.
fn excuse(node: Node) -> Option<&'static str> {
    const AROUND: [&str; 3] = ["unary_expression", "initializer_list", "array_initializer"];
    if node.is_name() {
        let field = node.parent()?.parent()?;
        let is_final =
            field.kind() == "field_declaration" && field.parts().next()?.has_token(&["final"]);
        return (is_final && !node.text().contains(char::is_lowercase)).then_some("name-case");
    }
    let value = Some(node)
        .filter(|it| it.kind().ends_with("_literal"))?
        .and_ancestors()
        .find(|it| !AROUND.contains(&it.parent_kind()))?;
    let declaration = value.parent().filter(|it| {
        [
            "init_declarator",
            "variable_declarator",
            "field_declaration",
        ]
        .contains(&it.kind())
    })?;
    let name = declaration
        .child("declarator")
        .or(declaration.child("name"))?;
    let name = name.descendants().find(|it| it.is_name())?;
    (name.text().len() > 1).then_some("bare-number")
}

/// Python's blocks that are not indented by the program's usual step, whatever that is.
fn odd_steps<'t>(nodes: impl Iterator<Item = Node<'t>>, lines: &[Vec<&str>]) -> Vec<Node<'t>> {
    let indent = |at: Node| {
        let line = *lines[at.file()].get(at.row())?;
        line.strip_suffix(line.trim_start_matches([' ', '\t']))
    };
    let blocks = nodes.filter(|it| it.grammar().script && it.kind() == "block");
    let steps = Vec::from_iter(blocks.filter_map(|block| {
        let first = block.parts().next()?;
        let step = indent(first)?.strip_prefix(indent(block.parent()?)?)?;
        (!step.is_empty()).then_some((step, first))
    }));
    let mut sorted = Vec::from_iter(steps.iter().map(|it| it.0));
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b);
    let usual = runs.max_by_key(|it| (it.len(), it[0] == "    ", it[0] == steps[0].0));
    let odd = steps
        .iter()
        .filter(|it| Some(it.0) != usual.map(|it| it[0]));
    odd.map(|it| it.1).collect()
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
/// indent, or of a tab in the student's editor.
fn out_of_line(block: Node) -> Option<Node> {
    out_of_line_at(block, 8).and(out_of_line_at(block, 4))
}

fn out_of_line_at(block: Node, tab: usize) -> Option<Node> {
    if !["block", "compound_statement"].contains(&block.kind()) {
        return None;
    }
    let indent = |statement: &Node| {
        let before = &block.text()[..statement.bytes().start - block.bytes().start];
        let start = before.rsplit_once('\n')?.1;
        start.trim().is_empty().then(|| {
            start
                .chars()
                .fold(0, |at, it| at + if it == '\t' { tab - at % tab } else { 1 })
        })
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
