//! What each language's tree-sitter grammar calls things, one row of data each.

use std::sync::OnceLock;

use crate::language::Language;

type Kinds = &'static [&'static str];

pub struct Grammar {
    load: fn() -> tree_sitter::Language,
    pub functions: Kinds,
    /// Functions that have a name only if they are stored in a variable.
    pub lambdas: Kinds,
    /// A function inside one of these is a method.
    pub classes: Kinds,
    pub loops: Kinds,
    /// Library functions that do a loop's work.
    pub looping_calls: Kinds,
    pub imports: Kinds,
    /// Packages whose names need no import.
    pub prelude: &'static [Kinds],
    /// Where a name is declared, not used: the parent's kind and the field, with `*` for any.
    pub bindings: &'static [(&'static str, &'static str)],
    /// Starts of the names of methods that the runtime or the library calls.
    pub called_implicitly: Kinds,
    /// Whether the program is the statements outside any function, and not `main`.
    pub script: bool,
    /// Names that put data on the heap. Empty where everything is there anyway.
    pub allocators: Kinds,
}

/// A grammar with its names looked up once.
pub(super) struct Loaded {
    pub language: tree_sitter::Language,
    pub kinds: Vec<String>,
    pub fields: Vec<String>,
}

const NAMES: [&str; 5] = ["c", "c++", "rust", "python", "java"];
static GRAMMARS: [Grammar; 5] = [C, CPP, RUST, PYTHON, JAVA];
static LOADED: [OnceLock<Loaded>; 5] = [const { OnceLock::new() }; 5];

const C: Grammar = Grammar {
    load: || tree_sitter_c::LANGUAGE.into(),
    functions: &["function_definition"],
    lambdas: &[],
    classes: &[],
    loops: &["for_statement", "while_statement", "do_statement"],
    looping_calls: &["longjmp", "siglongjmp"],
    imports: &[],
    prelude: &[],
    bindings: &[("*", "declarator"), ("parenthesized_declarator", "*"), ("enumerator", "name")],
    called_implicitly: &[],
    script: false,
    allocators: &["malloc", "calloc", "realloc", "reallocarray", "aligned_alloc", "GetBlock"],
};

const CPP: Grammar = Grammar {
    load: || tree_sitter_cpp::LANGUAGE.into(),
    lambdas: &["lambda_expression"],
    classes: &["class_specifier", "struct_specifier"],
    loops: &["for_statement", "for_range_loop", "while_statement", "do_statement"],
    looping_calls: &["longjmp", "for_each", "for_each_n"],
    imports: &["using_declaration"],
    // An argument's type finds a function in `std` without any `using`.
    prelude: &[&["std"]],
    bindings: &[
        ("*", "declarator"),
        ("parenthesized_declarator", "*"),
        ("reference_declarator", "*"),
        ("structured_binding_declarator", "*"),
        ("field_initializer", "*"),
        ("enumerator", "name"),
    ],
    called_implicitly: &["operator", "~", "begin", "end", "what"],
    allocators: &[
        "new",
        "malloc",
        "calloc",
        "realloc",
        "GetBlock",
        "make_unique",
        "make_shared",
        "vector",
        "deque",
        "list",
        "set",
        "map",
        "unordered_set",
        "unordered_map",
    ],
    ..C
};

const RUST: Grammar = Grammar {
    load: || tree_sitter_rust::LANGUAGE.into(),
    functions: &["function_item", "macro_definition"],
    lambdas: &["closure_expression"],
    classes: &["impl_item", "trait_item"],
    loops: &["for_expression", "while_expression", "loop_expression"],
    looping_calls: &["for_each", "try_for_each", "fold", "try_fold"],
    imports: &["use_declaration"],
    prelude: &[&["std"]],
    bindings: &[
        ("*", "pattern"),
        ("tuple_pattern", "*"),
        ("mut_pattern", "*"),
        ("closure_parameters", "*"),
        ("field_declaration", "name"),
        ("function_signature_item", "name"),
    ],
    called_implicitly: &["fmt", "drop", "next", "eq", "cmp", "partial_cmp", "from", "add", "sub", "mul", "index"],
    script: false,
    allocators: &[
        "vec",
        "Box",
        "Rc",
        "VecDeque",
        "HashSet",
        "HashMap",
        "BTreeSet",
        "BTreeMap",
        "with_capacity",
        "push",
        "resize",
        "extend",
        "to_vec",
        "alloc",
    ],
};

const PYTHON: Grammar = Grammar {
    load: || tree_sitter_python::LANGUAGE.into(),
    functions: &["function_definition"],
    lambdas: &["lambda"],
    classes: &["class_definition"],
    loops: &["for_statement", "while_statement", "for_in_clause"],
    looping_calls: &[],
    imports: &["import_statement", "import_from_statement"],
    prelude: &[&["builtins"]],
    bindings: &[
        ("assignment", "left"),
        ("for_statement", "left"),
        ("for_in_clause", "left"),
        ("pattern_list", "*"),
        ("tuple_pattern", "*"),
        ("parameters", "*"),
        ("lambda_parameters", "*"),
        ("typed_parameter", "*"),
        ("as_pattern_target", "*"),
        ("default_parameter", "name"),
        ("typed_default_parameter", "name"),
        ("keyword_argument", "name"),
        ("class_definition", "name"),
    ],
    called_implicitly: &["__"],
    script: true,
    allocators: &[],
};

const JAVA: Grammar = Grammar {
    load: || tree_sitter_java::LANGUAGE.into(),
    functions: &["method_declaration", "constructor_declaration"],
    lambdas: &["lambda_expression"],
    classes: &["class_body", "interface_body", "enum_body"],
    loops: &["for_statement", "enhanced_for_statement", "while_statement", "do_statement"],
    looping_calls: &["forEach", "forEachOrdered"],
    imports: &["import_declaration"],
    prelude: &[&["java", "lang"]],
    bindings: &[
        ("variable_declarator", "name"),
        ("formal_parameter", "name"),
        ("enhanced_for_statement", "name"),
        ("record_declaration", "name"),
        ("inferred_parameters", "*"),
        ("lambda_expression", "parameters"),
    ],
    called_implicitly: &["toString", "equals", "hashCode", "compare", "run", "call", "iterator", "next", "hasNext"],
    script: false,
    allocators: &[],
};

impl Grammar {
    pub fn of(language: &Language) -> &'static Self {
        &GRAMMARS[row(language)]
    }
}

impl Loaded {
    pub fn of(language: &Language) -> &'static Self {
        LOADED[row(language)].get_or_init(|| {
            let language = (Grammar::of(language).load)();
            let owned = |name: Option<&str>| name.unwrap_or_default().to_owned();
            Self {
                kinds: (0..language.node_kind_count() as u16).map(|id| owned(language.node_kind_for_id(id))).collect(),
                fields: (0..=language.field_count() as u16).map(|id| owned(language.field_name_for_id(id))).collect(),
                language,
            }
        })
    }
}

fn row(language: &Language) -> usize {
    NAMES.iter().position(|name| *name == language.name).expect("every language has a grammar")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::LANGUAGES;

    #[test]
    fn every_kind_that_is_named_here_is_in_its_grammar() {
        for language in LANGUAGES {
            let (grammar, loaded) = (Grammar::of(language), Loaded::of(language));
            let lists = [grammar.functions, grammar.lambdas, grammar.classes, grammar.loops, grammar.imports];
            let parents = grammar.bindings.iter().map(|(kind, _)| kind).filter(|kind| **kind != "*");
            for kind in lists.into_iter().flatten().chain(parents) {
                assert!(loaded.kinds.iter().any(|known| known == kind), "{} has no {kind}", language.title);
            }
        }
    }
}
