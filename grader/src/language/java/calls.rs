//! Opens a Java program to calls.

use std::collections::{BTreeMap, BTreeSet};

use crate::language::edit::{Edit, apply_edits};
use crate::language::harness::{CallDriver, Callee, called_in};
use crate::language::syntax::{Node, Tree};
use crate::text::paths;

pub const DRIVER: CallDriver = CallDriver {
    start: "GraderCalls.java",
    files: &[(
        "grader_harness/GraderShow.java",
        include_str!("GraderShow.java"),
    )],
    generated: ("GraderCalls.java", include_str!("calls.jinja")),
    is_compiled: true,
    flags: &[],
    adapt,
};

/// The library's classes whose static members a call may use, by their packages.
const STATIC_CLASSES: [(&str, &[&str]); 2] = [
    (
        "java.lang.",
        &[
            "Character",
            "Double",
            "Integer",
            "Long",
            "Math",
            "String",
            "System",
        ],
    ),
    (
        "java.util.",
        &[
            "Arrays",
            "Collections",
            "List",
            "Map",
            "Objects",
            "Optional",
            "Set",
        ],
    ),
];

/// The driver joins the program's package. A call may leave out the class of a method, and that
/// may be private.
fn adapt(callee: &mut Callee) {
    let (language, called, words) = (callee.language, callee.called_names(), callee.words());
    let (mut owners, mut imports) = (BTreeMap::new(), BTreeMap::new());
    let classes = BTreeSet::from_iter(
        callee
            .files
            .iter()
            .flat_map(|it| language.outline(&it.text).defines),
    );
    for file in callee
        .files
        .iter_mut()
        .filter(|it| language.is_source(&it.name))
    {
        let Some(tree) = language.parse([file.text.as_str()]) else {
            continue;
        };
        let package = language.outline(&file.text).package;
        if let Some(package) = package.filter(|_| file.name == callee.main) {
            callee.head = format!("package {package};");
        }
        let mut edits = Vec::new();
        for method in tree
            .nodes()
            .filter(|it| it.grammar().functions.has(it.kind()))
        {
            let Some(name) = method
                .child("name")
                .map(Node::text)
                .filter(|it| called.contains(*it))
            else {
                continue;
            };
            let around = method.ancestors().filter_map(|it| it.child("name"));
            let mut path = Vec::from_iter(around.map(Node::text));
            path.reverse();
            for class in classes
                .intersection(&words)
                .filter(|it| !path.contains(&it.as_str()))
            {
                imports.extend(library_class(&tree, method, class).map(|it| (class, it)));
            }
            if method.kind() != "method_declaration" {
                continue;
            }
            let modifiers = method.parts().filter(|it| it.kind() == "modifiers");
            let modifiers = Vec::from_iter(modifiers.flat_map(Node::children));
            let private = modifiers.iter().find(|it| it.kind() == "private");
            edits.extend(private.map(|it| Edit::of(*it, "       ")));
            let (class, is_static) = (
                path.join("."),
                modifiers.iter().any(|it| it.kind() == "static"),
            );
            // A helper class may have a method of the same name.
            let rank = (class != paths::stem(&callee.main), !is_static, path.len());
            let owner = if is_static {
                format!("{class}.")
            } else {
                format!("new {class}().")
            };
            let known = owners
                .entry(name.to_owned())
                .or_insert((rank, owner.clone()));
            if rank < known.0 {
                *known = (rank, owner);
            }
        }
        file.text = apply_edits(&file.text, &edits);
    }
    callee.imports = imports.values().map(|it| format!("import {it};")).collect();
    qualify_hidden_classes(callee, &classes);
    for snippet in &mut callee.snippets {
        let qualify = |(at, name): (usize, &str)| {
            let before = snippet[..at].trim_end();
            let is_bare = !before.ends_with('.') && !before.ends_with("new");
            Some(Edit::insert(at, &owners.get(name).filter(|_| is_bare)?.1))
        };
        let edits = Vec::from_iter(called_in(snippet).into_iter().filter_map(qualify));
        **snippet = apply_edits(snippet, &edits);
    }
}

/// `List.of` is the library's, if the program has a helper named `List` and no `of`.
fn qualify_hidden_classes(callee: &mut Callee, classes: &BTreeSet<String>) {
    let members = callee.names_of(&["method_declaration", "variable_declarator", "enum_constant"]);
    let main = paths::stem(&callee.main);
    for snippet in &mut callee.snippets {
        let qualify = |found: regex::Captures| {
            let (class, member) = (found.get(1)?, found.get(2)?.as_str());
            let (package, _) = STATIC_CLASSES
                .iter()
                .find(|it| it.1.contains(&class.as_str()))?;
            let is_hidden = classes.contains(class.as_str()) && class.as_str() != main;
            (is_hidden && !members.contains(member)).then(|| Edit::insert(class.start(), *package))
        };
        let uses = regex::regex!(r#"(?:^|[^\w."])([A-Z]\w*)\.(\w+)"#).captures_iter(snippet);
        let edits = Vec::from_iter(uses.filter_map(qualify));
        **snippet = apply_edits(snippet, &edits);
    }
}

/// The library's class of this name, if the method means that one and not the student's.
fn library_class(tree: &Tree, method: Node, class: &str) -> Option<String> {
    let imports = tree
        .node(0)
        .parts()
        .filter(|it| it.kind() == "import_declaration");
    let signature = method.parts().filter(|it| it.field() != "body");
    let mut names = imports
        .chain(signature)
        .flat_map(Node::descendants)
        .map(Node::text);
    let is_its = |it: &&str| it.starts_with("java.") && it.ends_with(&format!(".{class}"));
    names.find(is_its).map(str::to_owned)
}
