//! C, and what C++ shares with it.

mod calls;
mod structs;
mod unset;

pub use self::calls::DRIVER;
pub(super) use self::calls::{include_what_is_called, macros, usual_headers};
use super::frontend::Frontend;
use super::syntax::{Node, Outline, Tree, disabled_part};

pub const FRONTEND: Frontend = Frontend {
    definition: include_str!("language.toml"),
    explanations: &[include_str!("explanations.toml")],
    probes: Some([include_str!("probes.toml"), include_str!("probe.c")]),
    fixes: &[include_str!("fixes.toml")],
    trial_driver: Some(("trial.c", include_str!("trial.c"))),
    parser: || tree_sitter_c::LANGUAGE.into(),
    highlights: &[tree_sitter_c::HIGHLIGHT_QUERY],
    outline,
    unset_reads: Some(unset::ANALYSIS),
    preload: Some(concat!(
        include_str!("companion.c"),
        include_str!("leaks.c")
    )),
    helper: None,
    modules: &[],
    repeatable: None,
    shortcut_files: &[
        ("host.c", include_str!("host.c")),
        ("memory_use.c", include_str!("memory_use.c")),
    ],
};

fn outline(tree: &Tree, outline: &mut Outline) {
    // Nothing that starts before this offset is seen by other files.
    let (mut disabled, mut private) = (0, 0);
    for node in tree.nodes() {
        let start = node.bytes().start;
        if start < disabled {
            continue;
        } else if let Some(part) = disabled_part(node) {
            disabled = part.end;
        } else if let Some(path) = node
            .child("path")
            .filter(|_| node.kind() == "preproc_include")
        {
            let written = path.text().trim_matches(['"', '<', '>']);
            outline
                .includes
                .push((written.to_owned(), path.is_quoted()));
        } else if node.kind() == "function_definition" && start >= private {
            private = node.bytes().end;
            let is_static = node.children().any(|child| child.text() == "static");
            let name = node.function_name().filter(|_| !is_static);
            let qualified = |name: Node| match name.parent() {
                Some(whole) if whole.kind() == "qualified_identifier" => whole.text().to_owned(),
                _ => name.text().to_owned(),
            };
            outline.defines.extend(name.map(qualified));
        } else if node.kind() == "field_declaration_list" {
            private = private.max(node.bytes().end);
        }
    }
    outline.leading_includes = leading_includes(tree);
    // A function that is called or declared may be another file's.
    let leaves: Vec<Node> = tree.nodes().filter(|node| node.is_leaf()).collect();
    let applied = leaves
        .windows(2)
        .filter(|pair| pair[0].is_name() && pair[1].kind() == "(");
    outline
        .imports
        .extend(applied.map(|pair| pair[0].text().to_owned()));
}

fn leading_includes(tree: &Tree) -> Vec<String> {
    let header = |node: Node| {
        let path = node
            .child("path")
            .filter(|path| path.kind() == "system_lib_string")?;
        Some(path.text().to_owned())
    };
    tree.node(0).parts().map_while(header).collect()
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    fn outline(language: &str, text: &str) -> super::Outline {
        Languages::shipped().named(language).unwrap().outline(text)
    }

    #[test]
    fn comments_and_disabled_code_go_and_strings_stay() {
        let text = "char *a = /* rand() */ \"/* //\"; // rand()\n#define N 1 // rand()\n\
                    #if 0\nint main() { rand(); }\n#include \"old.h\"\n#else\nint c;\n#endif\n\
                    /*\n#include \"older.h\"\n*/\n#include \"new.h\"\n";
        let outline = outline("c", text);
        assert!(
            outline.without_comments.contains("\"/* //\"")
                && !outline.without_comments.contains("rand")
        );
        assert!(!outline.has_entry && outline.words().any(|word| word == "c"));
        assert_eq!(outline.includes, [("new.h".to_owned(), true)]);
    }

    #[test]
    fn only_functions_that_other_files_can_call_are_listed() {
        let text = "int a(void);\nstatic int b() {}\nstruct s { int f() {} };\nint t[] = {1};\n\
                    char *c\n(int x) { if (x) {} }\nnamespace n { void Board::step() const {} }";
        assert_eq!(outline("c++", text).defines, ["c", "Board::step"]);
    }

    #[test]
    fn a_program_that_does_not_compile_still_has_its_entry() {
        assert!(outline("c", "int x\nint main( { puts(\"a\") \n").has_entry);
    }
}
