//! Which function calls which: what the program can reach, and whether it recurses.

use super::source::{Mention, Source};
use super::verdict::{RuleVerdict, broken, doubt};
use crate::language::Node;

/// A name with more overloads than this is taken to mean one of the first of them.
const MAX_OVERLOADS: usize = 32;

/// The vertices are the functions, and one more that stands for any call through a variable.
pub struct Graph {
    edges: Vec<Vec<Edge>>,
    pub reached: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Edge {
    to: usize,
    certain: bool,
}

impl Edge {
    fn possible(to: usize) -> Self {
        Self { to, certain: false }
    }
}

impl Graph {
    pub fn new(code: &Source) -> Self {
        let indirect = code.functions.len();
        let mut edges = vec![Vec::new(); indirect + 1];
        let mut roots = Vec::new();
        // The names through which a function may be reached without being called in so many words.
        let mut mentioned = vec![Vec::new(); indirect + 1];
        for mention in code.mentions.iter().filter(|it| !code.is_dead(it.node)) {
            let from = code.function_of(mention.node);
            let named = code.functions_named(mention.node.text());
            let named = &named[..named.len().min(MAX_OVERLOADS)];
            from.map_or(&mut roots, |from| &mut mentioned[from])
                .extend(named);
            let is_variable = code.is_variable(mention);
            let is_plain_name = !mention.is_member && mention.node.kind() == "identifier";
            if mention.call.is_none() && !is_variable && is_plain_name {
                edges[indirect].extend(named.iter().copied().map(Edge::possible));
            }
            let Some(from) = from else { continue };
            if mention.call.is_some() {
                edges[from].extend(callees(code, mention, named, from));
            }
            if mention.call.is_some() && (is_variable || (mention.is_member && named.is_empty())) {
                edges[from].push(Edge::possible(indirect));
            }
        }
        for call in code.tree.nodes().filter(|node| node.field() == "function") {
            if let Some(from) = code.function_of(call)
                && matches!(
                    call.kind(),
                    "parenthesized_expression" | "subscript_expression" | "subscript"
                )
            {
                edges[from].push(Edge::possible(indirect));
            }
        }
        Self {
            edges,
            reached: reach(starts(code, roots), &mentioned),
        }
    }

    /// A function that is on a cycle of the given edges among the given functions.
    fn cycle(
        &self,
        among: impl Fn(usize) -> bool,
        follows: impl Fn(&Edge) -> bool,
    ) -> Option<usize> {
        let count = self.edges.len();
        let (mut seen, mut on_path) = (vec![false; count], vec![false; count]);
        for start in (0..count).filter(|&start| among(start)) {
            let mut path =
                Vec::from_iter((!seen[start]).then(|| (start, self.edges[start].iter())));
            while let Some((vertex, rest)) = path.last_mut() {
                let vertex = *vertex;
                (seen[vertex], on_path[vertex]) = (true, true);
                match rest.find(|edge| follows(edge) && among(edge.to)) {
                    Some(edge) if on_path[edge.to] => return Some(edge.to.min(vertex)),
                    Some(edge) if !seen[edge.to] => {
                        path.push((edge.to, self.edges[edge.to].iter()))
                    }
                    Some(_) => {}
                    None => {
                        on_path[vertex] = false;
                        path.pop();
                    }
                }
            }
        }
        None
    }
}

/// The functions that a call may mean, of those that have its name.
fn callees(code: &Source, mention: &Mention, named: &[usize], from: usize) -> Vec<Edge> {
    let qualifier = mention.path.iter().rev().nth(1).copied();
    let is_plain = matches!(qualifier, None | Some("self" | "this" | "Self" | "cls"));
    // In `def sort(items): items.sort()` the call is the list's, but `helpers.sort()` may be this
    // one.
    let on_object =
        mention.is_member && !qualifier.is_some_and(|name| code.imports.is_imported(name));
    let is_library = matches!(qualifier, Some("std" | "Math" | "math"))
        || (qualifier == Some("super") && on_object);
    let fits = |&to: &usize| !is_library && (code.functions[to].is_method || !on_object);
    let mut candidates: Vec<usize> = named.iter().copied().filter(fits).collect();
    if candidates.len() > 1 {
        let arguments = mention.call.and_then(Node::parent);
        let count = arguments.map(|it| it.parts().count());
        let takes_as_many = |&to: &usize| parameter_count(code.functions[to].node) == count;
        if candidates.iter().any(takes_as_many) {
            candidates.retain(takes_as_many);
        }
    }
    let certain = (is_plain && candidates.len() == 1) || code.functions[from].branches;
    Vec::from_iter(candidates.into_iter().map(|to| Edge { to, certain }))
}

fn parameter_count(function: Node) -> Option<usize> {
    let mut declarators = std::iter::successors(Some(function), |node| node.child("declarator"));
    let list = declarators.find_map(|node| node.child("parameters"))?;
    let is_passed = |part: &Node| part.text() != "void" && !part.text().ends_with("self");
    Some(list.parts().take(100).filter(is_passed).count())
}

/// Where running starts. Source with no start of its own is run by the instructor's, which may call
/// anything.
fn starts(code: &Source, mut roots: Vec<usize>) -> Vec<usize> {
    let grammar = code.tree.grammar;
    let main = code.named.get("main").filter(|_| !grammar.script);
    let has_start = !code.driven && (main.is_some() || (grammar.script && !roots.is_empty()));
    roots.extend(main.into_iter().flatten());
    roots.extend((0..code.functions.len()).filter(|&index| {
        let function = &code.functions[index];
        let name = function.name.text();
        let is_special = function.is_method || function.name.kind() == "operator_name";
        let mut implicit = grammar.called_implicitly.iter();
        !has_start
            || (is_special && implicit.any(|start| name.starts_with(start)))
            || function.node.text().starts_with("@Override")
    }));
    roots
}

fn reach(mut pending: Vec<usize>, mentioned: &[Vec<usize>]) -> Vec<bool> {
    let mut reached = vec![false; mentioned.len()];
    reached[mentioned.len() - 1] = true;
    while let Some(function) = pending.pop() {
        if !std::mem::replace(&mut reached[function], true) {
            pending.extend(&mentioned[function]);
        }
    }
    reached
}

pub fn recursion(code: &Source, graph: &Graph) -> RuleVerdict {
    let name = |function: usize| code.functions[function].name;
    let is_reached = |function: usize| graph.reached[function];
    if graph.cycle(is_reached, |edge| edge.certain).is_some() {
        return RuleVerdict::Kept;
    }
    if let Some(function) = graph.cycle(is_reached, |_| true) {
        let sentence = "A function may call itself through a variable or an object, but the source \
            does not show it.";
        let function = code.functions.get(function);
        return doubt(sentence, function.and_then(|it| code.location(it.name)));
    }
    let Some(unused) = graph.cycle(|_| true, |edge| edge.certain).map(name) else {
        let message = "This problem asks for recursion, but no function calls itself, directly \
            or through another.";
        return broken(message, None);
    };
    let (name, location) = (unused.text(), code.location(unused));
    let message =
        format!("This problem asks for recursion. `{name}` is recursive, but is never used.");
    broken(message, location)
}
