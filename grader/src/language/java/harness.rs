//! Opens a Java program to calls.

use std::collections::BTreeMap;

use crate::language::edit::{Edit, apply_edits};
use crate::language::harness::{CallDriver, Callee, called_in};
use crate::language::syntax::Node;

const SHOW: (&str, &str) = (
    "grader_harness/GraderShow.java",
    include_str!("GraderShow.java"),
);

pub const DRIVER: CallDriver = CallDriver {
    start: "GraderCalls.java",
    files: &[SHOW],
    generated: ("GraderCalls.java", include_str!("calls.jinja")),
    is_compiled: true,
    flags: &[],
    adapt,
};

/// The driver joins the program's package. A call may leave out the class of a static method, and
/// that may be private.
fn adapt(callee: &mut Callee) {
    let (language, called) = (callee.language, callee.called_names());
    let mut classes = BTreeMap::new();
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
        for method in tree.nodes().filter(|it| it.kind() == "method_declaration") {
            let Some(name) = method.child("name").filter(|it| called.contains(it.text())) else {
                continue;
            };
            let around = method.ancestors().filter_map(|it| it.child("name"));
            let mut path = Vec::from_iter(around.map(Node::text));
            path.reverse();
            let modifiers = method.parts().filter(|it| it.kind() == "modifiers");
            let modifiers = Vec::from_iter(modifiers.flat_map(Node::children));
            let private = modifiers.iter().find(|it| it.kind() == "private");
            edits.extend(private.map(|it| Edit::of(*it, "       ")));
            let owner = match modifiers.iter().any(|it| it.kind() == "static") {
                true => format!("{}.", path.join(".")),
                false => format!("new {}().", path.join(".")),
            };
            classes.entry(name.text().to_owned()).or_insert(owner);
        }
        file.text = apply_edits(&file.text, &edits);
    }
    for snippet in &mut callee.snippets {
        let qualify = |(at, name): (usize, &str)| {
            let before = snippet[..at].trim_end();
            let is_bare = !before.ends_with('.') && !before.ends_with("new");
            Some(Edit::insert(at, classes.get(name).filter(|_| is_bare)?))
        };
        let edits = Vec::from_iter(called_in(snippet).into_iter().filter_map(qualify));
        **snippet = apply_edits(snippet, &edits);
    }
}
