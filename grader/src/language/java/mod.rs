//! Java, where a file is named after its class and a program is started by its class.

use super::frontend::Frontend;
use super::syntax::{Node, Outline, Tree};

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    parser: || tree_sitter_java::LANGUAGE.into(),
    highlights: &[tree_sitter_java::HIGHLIGHTS_QUERY],
    outline,
    preload: None,
};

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
