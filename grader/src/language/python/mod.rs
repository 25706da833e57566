//! Python.

use super::frontend::Frontend;

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    explanations: &[include_str!("explanations.toml")],
    probes: [include_str!("probes.toml"), include_str!("probe.py")],
    repair: &[include_str!("repair.toml")],
    trial_driver: ("grader_trial.py", include_str!("grader_trial.py")),
    parser: || tree_sitter_python::LANGUAGE.into(),
    highlights: &[tree_sitter_python::HIGHLIGHTS_QUERY],
    outline: |tree, outline| {
        outline.import_from(tree, |node| tree.grammar.imports.has(node.kind()))
    },
    preload: None,
    helper: Some(("sitecustomize.py", include_str!("sitecustomize.py"))),
    repeatable: None,
    shortcut_files: &[
        ("serve.py", include_str!("serve.py")),
        ("check.py", include_str!("check.py")),
    ],
};
