//! Rust.

// It is compiled here only to be linted.
#[cfg(test)]
#[expect(dead_code)]
mod probe;

use super::edit::{Edit, apply_edits};
use super::frontend::Frontend;
use super::harness::{CallDriver, Callee};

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
    repeatable: None,
    shortcut_files: &[],
    frameworks: &[],
};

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
    callee.provide(&[(&COLLECTIONS, "use std::collections::{word};")]);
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
