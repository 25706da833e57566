//! What a language's tree-sitter grammar calls things: the `[syntax]` table of its definition.

use std::sync::OnceLock;

use serde::Deserialize;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Names(pub Vec<String>);

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|known| known == name)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grammar {
    pub functions: Names,
    /// Functions that have a name only if they are stored in a variable.
    pub lambdas: Names,
    /// A function inside one of these is a method.
    pub classes: Names,
    pub loops: Names,
    /// The kinds of node whose parts are statements.
    pub blocks: Names,
    /// Those of them that are one case of a switch.
    pub cases: Names,
    /// The statements that declare variables.
    pub declarations: Names,
    /// Besides functions and loops, what can declare a variable for itself alone.
    pub binders: Names,
    /// Whether a name keeps its old meaning to the end of the statement that declares it anew.
    pub shadows_after_declaration: bool,
    /// Library functions that do a loop's work.
    pub looping_calls: Names,
    pub imports: Names,
    /// Packages whose names need no import.
    pub prelude: Vec<Vec<String>>,
    /// Where a name is declared, not used: the parent's kind and the field, with `*` for any.
    pub bindings: Vec<(String, String)>,
    /// Starts of the names of methods that the runtime or the library calls.
    pub called_implicitly: Vec<String>,
    /// Whether the program is the statements outside any function, and not `main`.
    pub script: bool,
    /// Names that put data on the heap. Empty where everything is there anyway.
    pub allocators: Names,
    /// Whether memory is reached only through plain pointers, and allocated only by name.
    pub plain_pointers: bool,
    /// Whether a declaration may leave out its type, as before 1989.
    pub implicit_int: bool,
    /// Whether two functions may have one name.
    pub overloads: bool,
    /// The stem of the file that stands for its folder in an import.
    pub package_file: Option<String>,
    /// Whether a file is named after its class.
    pub class_files: bool,
    #[serde(skip)]
    pub parser: Option<fn() -> tree_sitter::Language>,
    #[serde(skip)]
    loaded: OnceLock<Loaded>,
}

/// A parser with its names looked up once.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub language: tree_sitter::Language,
    pub kinds: Vec<String>,
    pub fields: Vec<String>,
}

impl Grammar {
    pub fn loaded(&self) -> &Loaded {
        self.loaded.get_or_init(|| {
            let language = self.parser.expect("every grammar has a parser")();
            let owned = |name: Option<&str>| name.unwrap_or_default().to_owned();
            Loaded {
                kinds: (0..language.node_kind_count() as u16)
                    .map(|id| owned(language.node_kind_for_id(id)))
                    .collect(),
                fields: (0..=language.field_count() as u16)
                    .map(|id| owned(language.field_name_for_id(id)))
                    .collect(),
                language,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    #[test]
    fn every_kind_that_a_language_names_is_in_its_grammar() {
        for language in Languages::shipped().iter() {
            let grammar = language.syntax.as_ref().unwrap();
            let lists = [
                &grammar.functions,
                &grammar.lambdas,
                &grammar.classes,
                &grammar.loops,
                &grammar.imports,
                &grammar.blocks,
                &grammar.cases,
                &grammar.declarations,
                &grammar.binders,
            ];
            let parents = grammar.bindings.iter().map(|(kind, _)| kind);
            let parents = parents.filter(|kind| *kind != "*");
            for kind in lists.into_iter().flat_map(|names| &names.0).chain(parents) {
                let is_known = grammar.loaded().kinds.contains(kind);
                assert!(is_known, "{} has no {kind}", language.title);
            }
        }
    }
}
