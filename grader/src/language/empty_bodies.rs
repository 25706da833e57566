//! A copy of a program whose functions have no work in them.

use super::edit::{Edit, apply_edits};
use super::source::Program;
use super::syntax::{Node, words_of};

/// The types of C++ and of Rust that have an empty value, besides C++'s own numbers.
const WITH_EMPTY_VALUE: &str = "array deque list map optional pair set string tuple unordered_map \
    unordered_set vector bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize str \
    BTreeMap BTreeSet HashMap HashSet Option String Vec VecDeque";

impl Program {
    /// Each function returns nothing, or the zero of its type. One whose type may have no zero
    /// fails. A script keeps only its definitions. `None` if the program has no function.
    pub fn with_empty_bodies(&self) -> Option<Self> {
        let (language, mut copy, mut has_functions) = (self.language, self.clone(), false);
        for file in copy.files.iter_mut() {
            let tree = language.parse([file.text.as_str()])?;
            if tree.incomplete || !language.is_code(&file.name) {
                continue;
            }
            let bodies = Vec::from_iter(tree.nodes().filter_map(empty_body));
            has_functions |= !bodies.is_empty();
            let removed = tree.nodes().filter(|it| is_work(*it) || needs_a_value(*it));
            let mut edits = Vec::from_iter(removed.map(|it| Edit::of(it, "")).chain(bodies));
            edits.sort_by_key(|it| it.range.start);
            edits.dedup_by(|inner, outer| inner.range.start < outer.range.end);
            file.text = apply_edits(&file.text, &edits);
        }
        has_functions.then_some(copy)
    }
}

/// A script's top-level statement that defines nothing.
fn is_work(node: Node) -> bool {
    let is_assignment = |it: Node| it.kind().starts_with("assignment");
    node.grammar().script
        && node.parent().is_some_and(|it| it.index == 0)
        && node.kind().ends_with("_statement")
        && !node.kind().contains("port_")
        && !node.parts().next().is_some_and(is_assignment)
}

/// The `final` of a Java field that an empty constructor would leave unset.
fn needs_a_value(node: Node) -> bool {
    let is_field = |it: &Node| it.kind() == "field_declaration";
    let is_unset = |it: Node| it.kind() == "variable_declarator" && it.child("value").is_none();
    let field = || node.ancestors().nth(1).filter(is_field);
    node.kind() == "final" && field().is_some_and(|it| it.parts().any(is_unset))
}

fn empty_body(function: Node) -> Option<Edit> {
    let (grammar, kind) = (function.grammar(), function.kind());
    let is_function = grammar.functions.has(kind) || (grammar.script && grammar.lambdas.has(kind));
    let body = function.child("body").filter(|_| is_function)?;
    let returned = function.child("type").or(function.child("return_type"));
    let type_name = returned.map_or("void", Node::text);
    let has_empty_value = words_of(type_name)
        .find(|it| *it != "std")
        .is_some_and(|word| WITH_EMPTY_VALUE.split_whitespace().any(|it| it == word));
    let statement = match (kind, body.kind()) {
        ("function_definition", "block") | ("lambda", _) => return Some(Edit::of(body, "None")),
        ("function_definition", _) => c_statement(function, returned, has_empty_value),
        ("constructor_declaration", _) => {
            let is_kept = |it: &Node| it.kind() == "explicit_constructor_invocation";
            body.parts().find(is_kept).map_or("", Node::text).to_owned()
        }
        _ if type_name == "void" => String::new(),
        ("function_item", _) if has_empty_value => "Default::default()".to_owned(),
        ("function_item", _) => "unimplemented!()".to_owned(),
        _ => match returned?.kind() {
            "boolean_type" => "return false;".to_owned(),
            "integral_type" | "floating_point_type" => "return 0;".to_owned(),
            _ => "return null;".to_owned(),
        },
    };
    Some(Edit::of(body, format!("{{ {statement} }}")))
}

fn c_statement(function: Node, returned: Option<Node>, has_empty_value: bool) -> String {
    let declarator = function.child("declarator").map_or("", Node::kind);
    let is_number = |it: Node| matches!(it.kind(), "primitive_type" | "sized_type_specifier");
    match returned {
        _ if declarator == "pointer_declarator" => "return 0;".to_owned(),
        Some(it) if it.text() == "void" => String::new(),
        Some(it) if !function.grammar().overloads => format!("return ({}){{0}};", it.text()),
        Some(it) if declarator != "reference_declarator" && (is_number(it) || has_empty_value) => {
            "return {};".to_owned()
        }
        Some(_) => "throw 0;".to_owned(),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use crate::language::{Languages, Program, SourceFile};

    #[test]
    fn a_function_keeps_its_signature_and_loses_its_work() {
        for row in [
            "a.py   | N = 2\ndef f(): return lambda: 1\nf()  | N = 2\ndef f(): None\n",
            "a.c    | char *f() { g(); } P g() { f(); }      | char *f() { return 0; } P g() { return (P){0}; }",
            "a.cpp  | std::set<P> f() { g(); } P g() { f(); } | std::set<P> f() { return {}; } P g() { throw 0; }",
            "A.java | class A { final int n; A() { n = 1; } int[] f() { g(); } } \
                    | class A {  int n; A() {  } int[] f() { return null; } }",
            "a.rs   | fn f() -> u8 { 1 } fn g() -> P { P }   | fn f() -> u8 { Default::default() } fn g() -> P { unimplemented!() }",
        ] {
            let cells = Vec::from_iter(row.split('|').map(|it| it.trim_matches(' ').to_owned()));
            let language = Languages::shipped().of_file(&cells[0]).unwrap();
            let (name, text) = (cells[0].clone(), cells[1].clone());
            let program = Program::new(language, vec![SourceFile { name, text }]);
            assert_eq!(program.with_empty_bodies().unwrap().files[0].text, cells[2]);
        }
    }
}
