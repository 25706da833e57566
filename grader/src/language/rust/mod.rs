//! Rust.

// It is compiled here only to be linted.
#[cfg(test)]
#[expect(dead_code)]
mod probe;

use super::edit::{Edit, apply_edits};
use super::frontend::{Frontend, Replacement};
use super::harness::{CallDriver, Callee};
use super::syntax::{Node, Tree};

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    explanations: &[include_str!("explanations.toml")],
    probes: Some([include_str!("probes.toml"), include_str!("probe.rs")]),
    fixes: &[include_str!("fixes.toml")],
    trial_driver: super::c::FRONTEND.trial_driver,
    parser: || tree_sitter_rust::LANGUAGE.into(),
    highlights: &[tree_sitter_rust::HIGHLIGHTS_QUERY],
    outline: |tree, outline| {
        outline.import_from(tree, |node| {
            node.parent_kind() == "mod_item" && node.is_name()
        })
    },
    unset_reads: None,
    // It gives hash maps the same order in every run.
    preload: super::c::FRONTEND.preload,
    helper: None,
    modules: &[],
    repeatable: Some(note_returned_error),
    shortcut_files: &[],
};

/// An `Err` that `main` returns ends the program just as `exit(1)` does, so only the program itself
/// can tell the two apart.
fn note_returned_error(tree: &Tree) -> Vec<Replacement> {
    let can_fail = |it: Node| {
        !["ExitCode", "()", "!"].contains(&it.text().rsplit("::").next().unwrap_or_default())
    };
    let functions = tree
        .node(0)
        .parts()
        .filter(|it| it.child("return_type").is_some_and(can_fail));
    let mut names = functions.filter_map(Node::function_name);
    let Some(main) = names.find(|it| it.text() == "main") else {
        return Vec::new();
    };
    let end = tree.text().len();
    vec![
        (main.bytes(), "grader_own_main"),
        (end..end, include_str!("noting_main.txt")),
    ]
}

pub const DRIVER: CallDriver = CallDriver {
    start: "",
    files: &[],
    generated: ("grader_calls.rs", include_str!("calls.jinja")),
    is_compiled: true,
    flags: &[],
    adapt,
};

/// The driver becomes a module of the program's, and so sees what is private there.
fn adapt(callee: &mut Callee) {
    const COLLECTIONS: [&str; 5] = ["BTreeMap", "BTreeSet", "HashMap", "HashSet", "VecDeque"];
    callee.head = callee.needs(&[(&COLLECTIONS, "use ::std::collections::{word};")]);
    // `Debug` does not tell an `f32` from an `f64`.
    let is_single = callee.files.iter().any(|it| it.text.contains("f32"));
    let precision = if is_single { "single" } else { "" };
    callee.head += &format!("const GRADER_PRECISION: &str = {precision:?};\n");
    // `let` cannot hide a constant or a static. A function can, and `let` can hide that.
    let constants = callee.names_of(&["const_item", "static_item"]);
    for name in constants.intersection(&callee.variables("fn f()")) {
        callee.head += &format!("fn {name}() {{}}\n");
    }
    let language = callee.language;
    let Some(file) = callee.files.iter_mut().find(|it| it.name == callee.main) else {
        return;
    };
    let renaming = language.parse([file.text.as_str()]).and_then(|tree| {
        let mut names = tree.node(0).parts().filter_map(|it| it.function_name());
        Some(Edit::of(
            names.find(|it| it.text() == "main")?,
            "grader_main",
        ))
    });
    file.text = apply_edits(&file.text, &renaming);
    let up = "../".repeat(file.name.matches('/').count());
    file.text += &format!(
        "\n#[path = \"{up}grader_calls.rs\"] mod grader_calls; fn main() {{ grader_calls::serve() }}\n"
    );
}
