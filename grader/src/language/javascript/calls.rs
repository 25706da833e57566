//! Opens a JavaScript file to calls, whether or not it exports anything.

use std::collections::BTreeSet;

use crate::language::edit::{Edit, apply_edits};
use crate::language::harness::{CallDriver, Callee};
use crate::language::source::SourceFile;
use crate::language::syntax::{Node, Tree};

const START: &str = "grader_harness/calls.cjs";

pub const DRIVER: CallDriver = CallDriver {
    start: START,
    files: &[(START, include_str!("calls.cjs"))],
    generated: ("grader_harness/file.txt", "{{ head }}"),
    is_compiled: false,
    flags: &[],
    adapt,
};

/// Every line stays where it was.
fn adapt(callee: &mut Callee) {
    let (language, called) = (callee.language, callee.called_names());
    let defined = |file: &SourceFile| callee.definitions(file).intersection(&called).count();
    let is_chosen = |&index: &usize| language.is_source(&callee.files[index].name);
    let Some(index) = (0..callee.own_count)
        .filter(is_chosen)
        .rev()
        .max_by_key(|&index| {
            let file = &callee.files[index];
            (defined(file), file.name == callee.main)
        })
    else {
        return;
    };
    let words = callee.words();
    let file = &mut callee.files[index];
    let Some(tree) = language.parse([file.text.as_str()]) else {
        return;
    };
    let mut edits = Vec::new();
    for statement in tree.node(0).parts() {
        edits.extend(keep_overwritten(&tree, statement, &words));
        guard(
            statement,
            &|name| words.contains(name) || is_needed(&tree, name),
            &mut edits,
        );
    }
    file.text = apply_edits(&file.text, &edits);
    file.text += "\n;graderOpen((graderCode) => eval(graderCode));\n";
    callee.head = file.name.clone();
    let is_module = |it: Node| matches!(it.kind(), "import_statement" | "export_statement");
    let kind = if tree.node(0).parts().any(is_module) {
        "module"
    } else {
        "commonjs"
    };
    callee.files.retain(|file| file.name != "package.json");
    callee.files.push(SourceFile {
        name: "package.json".to_owned(),
        text: format!("{{ \"type\": \"{kind}\" }}"),
    });
}

/// Before `total = total(a)`, the driver is given the function, to put it back for the call. One
/// that neither a call nor another function needs is left as it is.
fn keep_overwritten(tree: &Tree, statement: Node, wanted: &BTreeSet<String>) -> Option<Edit> {
    let is_in_function = |node: Node| {
        let grammar = node.grammar();
        node.ancestors()
            .any(|it| grammar.functions.has(it.kind()) || grammar.lambdas.has(it.kind()))
    };
    let keep = |node: Node| {
        let (name, value) = match node.kind() {
            "assignment_expression" => (node.child("left")?, node.child("right")?),
            "variable_declarator" => (node.child("name")?, node.child("value")?),
            _ => return None,
        };
        let name = Some(name)
            .filter(|it| it.is_name() && !is_in_function(*it))?
            .text();
        let is_used =
            |it: Node| it.field() == "function" && it.text() == name && is_in_function(it);
        let is_own_result = value.child("function").is_some_and(|it| it.text() == name)
            && !tree.nodes().any(is_used);
        (wanted.contains(name) || tree.nodes().any(is_used))
            .then(|| format!(";graderKeep(\"{name}\", () => {name}, {is_own_result});"))
    };
    let code = String::from_iter(statement.descendants().filter_map(keep));
    (!code.is_empty()).then(|| Edit::insert(statement.bytes().start, code))
}

/// Whether a function or another variable's first value uses it.
fn is_needed(tree: &Tree, name: &str) -> bool {
    let uses = tree
        .nodes()
        .filter(|it| it.is_leaf() && it.text() == name && it.field() != "name");
    let mut around = uses.flat_map(Node::ancestors);
    around.any(|it| it.function_name().is_some() || it.kind() == "variable_declarator")
}

/// Keeps a top-level statement from ending the program, and leaves it out of a bare run.
fn guard(statement: Node, is_needed: &dyn Fn(&str) -> bool, edits: &mut Vec<Edit>) {
    let text = statement.text();
    match statement.kind() {
        "lexical_declaration" | "variable_declaration" => {
            for declarator in statement.parts() {
                let (Some(name), Some(value)) =
                    (declarator.child("name"), declarator.child("value"))
                else {
                    continue;
                };
                let code = value.text();
                let guarded = match value.kind() {
                    "arrow_function" | "function_expression" | "class" => continue,
                    _ if value
                        .descendants()
                        .any(|it| it.kind() == "await_expression") =>
                    {
                        format!("(graderIsBare ? [] : ({code}))")
                    }
                    _ => {
                        let is_kept = name.descendants().any(|it| is_needed(it.text()));
                        format!("graderValue({is_kept}, () => ({code}))")
                    }
                };
                edits.push(Edit::of(value, guarded));
            }
        }
        "import_statement" | "export_statement" => {}
        kind if kind.ends_with("_statement") => {
            let first = statement.parts().next().map_or("", Node::kind);
            let condition = match first {
                "string" => return,
                "assignment_expression" => "true",
                _ => "graderRuns()",
            };
            let guarded = format!("try {{ if ({condition}) {{ {text} }} }} catch {{}}");
            edits.push(Edit::of(statement, guarded));
        }
        _ => {}
    }
}
