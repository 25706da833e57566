//! Rust.

// It is compiled here only to be linted.
#[cfg(test)]
#[expect(dead_code)]
mod probe;

use super::frontend::Frontend;

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    explanations: &[include_str!("explanations.toml")],
    probes: [include_str!("probes.toml"), include_str!("probe.rs")],
    repair: &[include_str!("repair.toml")],
    trial_driver: super::c::FRONTEND.trial_driver,
    parser: || tree_sitter_rust::LANGUAGE.into(),
    highlights: &[tree_sitter_rust::HIGHLIGHTS_QUERY],
    outline: |tree, outline| {
        outline.import_from(tree, |node| {
            node.parent_kind() == "mod_item" && node.is_name()
        })
    },
    // It gives hash maps the same order in every run.
    preload: super::c::FRONTEND.preload,
    helper: None,
    repeatable: None,
    shortcut_files: &[],
};
