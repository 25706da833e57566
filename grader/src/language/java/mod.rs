//! Java, where a file is named after its class and a program is started by its class.

mod calls;
mod junit;

use std::ops::Range;

pub use self::calls::DRIVER;
pub use self::junit::FRAMEWORKS;
use super::frontend::{Frontend, Replacement};
use super::syntax::{Node, Outline, Tree};

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    explanations: &[include_str!("explanations.toml")],
    probes: Some([include_str!("probes.toml"), include_str!("Probe.java")]),
    fixes: &[include_str!("fixes.toml")],
    trial_driver: Some(("GraderTrial.java", include_str!("GraderTrial.java"))),
    parser: || tree_sitter_java::LANGUAGE.into(),
    highlights: &[tree_sitter_java::HIGHLIGHTS_QUERY],
    outline,
    unset_reads: None,
    preload: None,
    helper: Some(("GraderHelper.java", include_str!("GraderHelper.java"))),
    modules: &[],
    repeatable: Some(repeatable),
    shortcut_files: &[(".ResidentCompiler", include_str!("ResidentCompiler.java"))],
};

/// The library's generators are seeded from the clock, in a place that nothing outside can reach. Nor
/// can anything outside see an uncaught exception, once a program closes stderr or redirects it.
fn repeatable(tree: &Tree) -> Vec<Replacement> {
    let edit = |node: Node| {
        if node.kind() == "field_access" && node.text() == "System.err" {
            let method = node.parent()?.child("name").map(Node::text);
            let may_close = match node.parent_kind() {
                "method_invocation" => method == Some("close"),
                _ => node.parent_kind() != "resource" || method.is_some(),
            };
            return may_close.then(|| (node.bytes(), "grader_helper.GraderHelper.err()"));
        }
        let arguments = node.child("arguments")?;
        let (Range { start, end }, given) = (node.bytes(), arguments.parts().count());
        let called: String = tree.text()[start..arguments.bytes().start]
            .split_whitespace()
            .collect();
        let is_clock = || {
            ["System.currentTimeMillis()", "System.nanoTime()"]
                .iter()
                .any(|it| arguments.text().contains(it))
        };
        match called
            .replace("java.util.", "")
            .replace("concurrent.", "")
            .as_str()
        {
            "newRandom" if given == 0 || is_clock() => Some((
                arguments.bytes(),
                "(grader_helper.GraderHelper.SHARED.nextLong())",
            )),
            "Math.random" => Some((start..end, "grader_helper.GraderHelper.SHARED.nextDouble()")),
            "ThreadLocalRandom.current" => Some((start..end, "grader_helper.GraderHelper.SHARED")),
            "Collections.shuffle" if given == 1 => {
                Some((end - 1..end, ", grader_helper.GraderHelper.SHARED)"))
            }
            "System.setErr" | "Thread.setDefaultUncaughtExceptionHandler" => {
                Some((node.child("object")?.bytes(), "grader_helper.GraderHelper"))
            }
            _ => None,
        }
    };
    let mut edits: Vec<Replacement> = tree.nodes().filter_map(edit).collect();
    edits.sort_by_key(|(range, _)| range.start);
    edits.dedup_by(|inner, outer| inner.0.start < outer.0.end);
    edits
}

const TYPES: [&str; 4] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
];

fn outline(tree: &Tree, outline: &mut Outline) {
    outline.import_from(tree, |node| node.is_name());
    let is_main = |node: Node| {
        node.function_name()
            .is_some_and(|name| name.text() == "main")
    };
    let (mut public, mut starting) = (None, Vec::new());
    for node in tree.node(0).parts() {
        if node.kind() == "package_declaration" {
            outline.package = node.parts().last().map(|name| name.text().to_owned());
        }
        let Some(name) = node.child("name").filter(|_| TYPES.contains(&node.kind())) else {
            continue;
        };
        let modifiers = node.parts().filter(|part| part.kind() == "modifiers");
        if modifiers
            .flat_map(Node::children)
            .any(|word| word.kind() == "public")
        {
            public = public.or(Some(name.text()));
        }
        starting.extend(node.descendants().any(is_main).then_some(name.text()));
        outline.defines.push(name.text().to_owned());
    }
    let main_class = public
        .filter(|name| starting.contains(name))
        .or(starting.first().copied());
    // With `main` outside any class, the file itself is the class.
    let is_compact = tree.node(0).parts().any(is_main);
    outline.main_class = main_class.filter(|_| !is_compact).map(str::to_owned);
    let only = main_class.filter(|_| outline.defines.len() == 1);
    outline.file_name = public
        .or(only)
        .filter(|_| !is_compact)
        .map(|class| format!("{class}.java"));
}
