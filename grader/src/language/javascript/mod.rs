//! JavaScript, as Node runs it.

mod calls;

pub use self::calls::DRIVER;
use super::framework::Framework;
use super::frontend::Frontend;
use super::syntax::{Node, Outline, Tree};
use crate::text::paths;

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    explanations: &[],
    probes: None,
    fixes: &[],
    trial_driver: None,
    parser: || tree_sitter_javascript::LANGUAGE.into(),
    highlights: &[tree_sitter_javascript::HIGHLIGHT_QUERY],
    outline,
    unset_reads: None,
    preload: None,
    helper: Some(("repeatable.cjs", include_str!("repeatable.cjs"))),
    modules: &[],
    repeatable: None,
    shortcut_files: &[],
};

pub const NODE_TEST: Framework = Framework {
    name: "node:test",
    aliases: &["node"],
    sign: "",
    mark: Some(r#"(require\(|from)\s*["']node:test["']"#),
    libraries: &[],
    files: &[(
        "grader_harness/node_test.cjs",
        include_str!("node_test.cjs"),
    )],
    start_seconds: 1.0,
    forks_for: &[""],
    settings: &["package.json"],
    pip: &[],
    jars: None,
    adapter: None,
    only_tests: None,
    linking: None,
};

/// Another file is named in quotes, after `from` or in `require(...)`.
fn outline(tree: &Tree, outline: &mut Outline) {
    let is_required = |node: &Node| {
        let call = node.parent().and_then(Node::parent);
        call.and_then(|it| it.child("function"))
            .is_some_and(|it| matches!(it.text(), "require" | "import"))
    };
    let names_a_file =
        |node: &Node| node.kind() == "string" && (node.field() == "source" || is_required(node));
    let stem = |node: Node| paths::stem(node.text().trim_matches(['"', '\''])).to_owned();
    outline
        .imports
        .extend(tree.nodes().filter(names_a_file).map(stem));
}
