//! Has loops and recursive functions report how often they go round, and with which values.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use super::editor::{Editor, edit_files};
use crate::language::source::{Location, Program};
use crate::language::syntax::{Node, Tree};

/// As many as the libraries have room for.
const MOST_SITES: usize = 256;
const MOST_NAMES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Loop,
    Recursion,
}

pub struct Site {
    /// Of the loop, or of a function's only recursive call, or else of the function.
    pub location: Location,
    /// Empty for a loop.
    pub function: String,
    /// Whether it is what the loop reads that could end it.
    pub reads_input: bool,
}

/// A program may not build `with_values`, since a name can be out of reach or have no value yet.
pub fn watch_repeats(
    program: &Program,
    repeat: Repeat,
    with_values: bool,
) -> Option<(Program, Vec<Site>)> {
    let mut sites = Vec::new();
    let watched = edit_files(program, |editor| {
        let tree = editor.tree;
        let found = match repeat {
            Repeat::Loop => loops(tree),
            Repeat::Recursion => recursions(tree),
        };
        for mut watch in found.into_iter().take(MOST_SITES - sites.len()) {
            let reads_input = watch.depends_on_input(&editor.probes.reads);
            watch.names.truncate(MOST_NAMES * usize::from(with_values));
            watch.insert(editor, sites.len(), repeat);
            let function = watch.whole.function_name().map(Node::text);
            sites.push(Site {
                location: editor.location(watch.blamed),
                function: function.unwrap_or_default().to_owned(),
                reads_input,
            });
        }
    })?;
    Some((watched, sites))
}

struct Watch<'t> {
    whole: Node<'t>,
    body: Node<'t>,
    blamed: Node<'t>,
    names: Vec<&'t str>,
}

impl Watch<'_> {
    fn depends_on_input(&self, reads: &Regex) -> bool {
        let condition = self.whole.child("condition").map_or("", Node::text);
        let lines = (self.whole.row()..).zip(self.whole.text().lines());
        let reading = BTreeSet::from_iter(lines.filter(|it| reads.is_match(it.1)).map(|it| it.0));
        let is_tested = |it: Node| self.names.is_empty() || self.names.contains(&it.text());
        let mut names = self.whole.descendants().filter(|it| it.is_name());
        reads.is_match(condition) || names.any(|it| reading.contains(&it.row()) && is_tested(it))
    }

    fn insert(&self, editor: &mut Editor, site: usize, repeat: Repeat) {
        let (probes, site) = (editor.probes, site.to_string());
        if repeat == Repeat::Loop {
            // A label must stay next to its loop.
            let labelled = self.whole.parent();
            let labelled = labelled.filter(|it| it.kind() == "labeled_statement");
            let enter = probes.enter.replace("{site}", &site);
            editor.surround(labelled.unwrap_or(self.whole), &enter, None);
        }
        let value = |name: &&str| probes.value.replace("{name}", name);
        let values: String = self.names.iter().map(value).collect();
        let turn = probes.turn.replace("{site}", &site);
        let first = self.body.parts().next().filter(|_| probes.indented);
        let start = first.unwrap_or(self.body);
        editor.surround(start, &turn.replace("{values}", &values), None);
        editor.needs_library = true;
    }
}

fn loops(tree: &Tree) -> Vec<Watch<'_>> {
    let declared: BTreeSet<&str> = bindings(tree.nodes()).collect();
    let all = tree.nodes().filter(|it| tree.grammar.loops.has(it.kind()));
    all.filter_map(|whole| {
        let body = whole.child("body")?;
        let variables = |condition| variables_in(condition).filter(|it| declared.contains(it));
        let mut names = Vec::from_iter(whole.child("condition").into_iter().flat_map(variables));
        if names.is_empty() {
            let inner: BTreeSet<&str> = bindings(body.descendants()).collect();
            names.extend(ways_out(body).flat_map(variables));
            names.retain(|name| tree.grammar.script || !inner.contains(name));
        }
        Some(Watch {
            whole,
            body,
            blamed: whole,
            names: distinct(names),
        })
    })
    .collect()
}

/// The conditions under which a body leaves its loop.
fn ways_out(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let leaves = |node: Node| node.is_leaf() && matches!(node.text(), "break" | "return");
    let branches = body.descendants().filter(|it| it.kind().starts_with("if_"));
    let leaving = branches.filter(move |it| it.descendants().any(leaves));
    leaving.filter_map(|it| it.child("condition"))
}

fn recursions(tree: &Tree) -> Vec<Watch<'_>> {
    let is_function = |node: &Node| tree.grammar.functions.has(node.kind());
    let functions = tree.nodes().filter(is_function);
    let functions = functions.filter_map(|it| Some((it.function_name()?, it, it.child("body")?)));
    let functions: Vec<_> = functions.take(MOST_SITES).collect();
    let mut callees: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (name, _, body) in &functions {
        let called = calls_in(*body).map(Node::text);
        callees.entry(name.text()).or_default().extend(called);
    }
    let reached: BTreeMap<&str, BTreeSet<&str>> = callees
        .keys()
        .map(|name| (*name, reached_from(name, &callees)))
        .collect();
    let mut watches = Vec::new();
    for (name, whole, body) in functions {
        let comes_back = |call: &Node| {
            let from_there = reached.get(call.text());
            from_there.is_some_and(|it| it.contains(name.text()))
        };
        let calls: Vec<Node> = calls_in(body).filter(comes_back).collect();
        let (Some(first), Some(last)) = (calls.first(), calls.last()) else {
            continue;
        };
        let parameters = whole.descendants().find(|it| it.field() == "parameters");
        let is_one_line = first.row() == last.row();
        watches.push(Watch {
            whole,
            body,
            blamed: if is_one_line { *first } else { name },
            names: bindings(parameters.into_iter().flat_map(Node::descendants)).collect(),
        });
    }
    watches
}

fn reached_from<'t>(
    start: &str,
    callees: &BTreeMap<&'t str, BTreeSet<&'t str>>,
) -> BTreeSet<&'t str> {
    let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(&callees[start]));
    while let Some(name) = pending.pop() {
        if reached.insert(*name) {
            pending.extend(callees.get(name).into_iter().flatten());
        }
    }
    reached
}

fn bindings<'t>(nodes: impl Iterator<Item = Node<'t>>) -> impl Iterator<Item = &'t str> {
    let names = nodes.filter(|it| it.is_name() && it.is_binding());
    names.map(Node::text)
}

fn calls_in(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.descendants().filter(|it| it.is_called())
}

fn variables_in(node: Node<'_>) -> impl Iterator<Item = &str> {
    let variables = node.descendants().filter(|it| it.is_variable());
    variables.map(Node::text)
}

fn distinct(mut names: Vec<&str>) -> Vec<&str> {
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(*name));
    names
}
