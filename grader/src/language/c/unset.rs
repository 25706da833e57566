//! Proves of a simple C or C++ program that it cannot read an unset variable unseen: each is given
//! a value first, or is an array whose reads the sanitizer's host watches.
//!
//! What an unset variable holds differs from build to build. So only for such a program can one
//! build's verdicts stand for another's. Anything that is not understood counts against the proof.

use std::ops::Range;

use crate::language::edit::Edit;
use crate::language::frontend::{DoubtfulVariable, UnsetReads};
use crate::language::syntax::{Declaration, Node, Scopes, Tree};

pub const ANALYSIS: UnsetReads = UnsetReads {
    hides_none: hides_no_unset_read,
    doubtful_variables: |tree| {
        let described = |declarator| describe(tree, declarator);
        doubtful_variables(tree).filter_map(described).collect()
    },
};

/// Kinds of node that bring memory with no value, or a path that the proof does not follow.
const UNCLEAR_KINDS: [&str; 9] = [
    "field_declaration_list",
    "new_expression",
    "goto_statement",
    "preproc_function_def",
    "preproc_if",
    "preproc_ifdef",
    "template_declaration",
    "type_definition",
    "alias_declaration",
];
const UNCLEAR_NAMES: [&str; 8] = [
    "malloc",
    "calloc",
    "realloc",
    "alloca",
    "aligned_alloc",
    "reserve",
    "unique_ptr",
    "asm",
];
/// The library's types that start empty.
const SELF_SETTING: [&str; 16] = [
    "string",
    "vector",
    "map",
    "set",
    "multiset",
    "unordered_map",
    "unordered_set",
    "deque",
    "list",
    "stack",
    "queue",
    "pair",
    "stringstream",
    "istringstream",
    "ostringstream",
    "priority_queue",
];

pub fn hides_no_unset_read(tree: &Tree) -> bool {
    let scopes = Scopes::of(tree);
    let is_clear = |node: Node| match node.kind() {
        "declaration" => doubtful_in(node, &scopes).all(|it| is_watched_array(it, &scopes)),
        "preproc_include" => node
            .child("path")
            .is_some_and(|path| path.kind() == "system_lib_string"),
        "preproc_def" => node
            .child("value")
            .is_none_or(|value| is_constant(value.text())),
        kind => {
            let is_unclear = |name: &str| name.starts_with("__") || UNCLEAR_NAMES.contains(&name);
            !(UNCLEAR_KINDS.contains(&kind) || node.is_leaf() && is_unclear(node.text()))
        }
    };
    tree.first_error().is_none() && !tree.incomplete && tree.nodes().all(is_clear)
}

/// The declarators of the local variables that may be read before they are set.
pub fn doubtful_variables(tree: &Tree) -> impl Iterator<Item = Node<'_>> {
    let scopes = Scopes::of(tree);
    let declarations = tree.nodes().filter(|node| node.kind() == "declaration");
    Vec::from_iter(declarations.flat_map(|it| doubtful_in(it, &scopes))).into_iter()
}

fn describe(tree: &Tree, declarator: Node) -> Option<DoubtfulVariable> {
    let mut names = declarator.descendants().filter(|it| it.is_name());
    let name = names.next()?;
    let is_macro = |name: Node| tree.text().contains(&format!("define {}", name.text()));
    Some(DoubtfulVariable {
        name: name.text().to_owned(),
        line: name.row() + 1,
        zeroing: Edit::insert(declarator.bytes().end, " = {0}"),
        is_plain: declarator.is_leaf(),
        has_varying_size: !names.all(is_macro),
    })
}

fn is_constant(text: &str) -> bool {
    text.trim().parse::<f64>().is_ok()
}

fn doubtful_in<'t>(declaration: Node<'t>, scopes: &Scopes) -> impl Iterator<Item = Node<'t>> {
    let is_static = declaration.parent_kind() == "translation_unit"
        || declaration.children().any(|word| word.text() == "static");
    let type_name = declaration.child("type").map_or("", |it| it.text());
    let type_name = type_name.trim_start_matches("std::").split('<').next();
    let sets_itself = type_name.is_some_and(|name| SELF_SETTING.contains(&name.trim()));
    let is_set = move |declarator: Node| match declarator.kind() {
        _ if is_static => true,
        _ if declaration.parent_kind() == "case_statement" => false,
        "init_declarator" => !reads_itself(declarator),
        // `vector<int> v(n)` looks like this too.
        "function_declarator" => true,
        "identifier" => sets_itself || scopes.resolve(declarator).is_some_and(is_written_first),
        _ => false,
    };
    declaration
        .parts()
        .filter(move |it| it.field() == "declarator" && !is_set(*it))
}

/// The compiler checks an array's reads only if it needs its address: to pass it to a function, or
/// for an index that varies.
fn is_watched_array(declarator: Node, scopes: &Scopes) -> bool {
    let own = declarator
        .descendants()
        .find(|it| it.kind() == "identifier");
    let Some(array) = own.and_then(|it| scopes.resolve(it)) else {
        return false;
    };
    let names = || {
        array
            .block
            .descendants()
            .filter(|it| it.kind() == "identifier")
    };
    let varies = |name: Node| {
        names().any(|it| it.text() == name.text() && it.parent_kind() == "update_expression")
    };
    let needs_address = |name: Node| match name.parent() {
        Some(whole) if whole.kind() == "subscript_expression" && name.field() == "argument" => {
            whole.descendants().any(varies)
        }
        _ => name.parent_kind() == "argument_list",
    };
    declarator.kind() == "array_declarator"
        && array.block.kind() != "case_statement"
        && array.namesakes().all(|it| !it.is_binding())
        && array.namesakes().any(needs_address)
}

fn reads_itself(declarator: Node) -> bool {
    let mut names = declarator
        .descendants()
        .filter(|it| it.kind() == "identifier");
    names
        .next()
        .is_some_and(|own| names.any(|name| name.text() == own.text()))
}

/// Whether every use of the variable comes after a write to it that is sure to have been done.
/// Declaring another of its name counts as a read, since that one would take the writes for itself.
fn is_written_first(variable: &Declaration) -> bool {
    let mut set_in: Vec<Range<usize>> = Vec::new();
    for name in variable.namesakes() {
        if !set_in.iter().any(|it| it.contains(&name.bytes().start)) {
            match written_by(name).and_then(follows) {
                Some(range) => set_in.push(range),
                None => return false,
            }
        }
    }
    true
}

/// The expression that gives this name a value without reading it: `x = 1`, `cin >> x` or
/// `scanf("%d", &x)`.
fn written_by(name: Node) -> Option<Node> {
    let parent = name.parent()?;
    let operator = parent.child("operator").map(|it| it.text());
    match (parent.kind(), operator, name.field()) {
        ("assignment_expression", Some("="), "left") => Some(parent),
        ("binary_expression", Some(">>"), "right") => {
            let first = parent.descendants().find(|it| it.kind() == "identifier")?;
            (first.text() == "cin").then_some(parent)
        }
        ("pointer_expression", Some("&"), _) => {
            let call = parent.parent()?.parent()?;
            (call.child("function")?.text() == "scanf").then_some(call)
        }
        _ => None,
    }
}

/// The part of the text that can be reached only after this expression.
fn follows(expression: Node) -> Option<Range<usize>> {
    let (start, mut inner) = (expression.bytes().end, expression);
    loop {
        let outer = inner.parent()?;
        let is_skippable = inner.field() == "right"
            && outer
                .child("operator")
                .is_some_and(|it| ["&&", "||", "and", "or"].contains(&it.text()));
        let is_always_run = match outer.kind() {
            "expression_statement"
            | "parenthesized_expression"
            | "condition_clause"
            | "unary_expression"
            | "comma_expression"
            | "assignment_expression"
            | "binary_expression" => !is_skippable,
            "if_statement" | "while_statement" => inner.field() == "condition",
            "for_statement" => inner.field() == "initializer",
            "compound_statement" => return Some(start..outer.bytes().end),
            _ => false,
        };
        if !is_always_run {
            return Some(start..inner.bytes().end);
        }
        inner = outer;
    }
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    fn is_proven(body: &str) -> bool {
        let language = Languages::shipped().named("c++").unwrap();
        let text = format!("int total;\nint main() {{ {body} }}");
        language.hides_no_unset_read(&text)
    }

    #[test]
    fn a_variable_that_is_read_in_or_assigned_first_is_set() {
        for body in [
            "int a, b; std::cin >> a >> b; return a + b;",
            "int n; if (scanf(\"%d\", &n) != 1) return 1; return n;",
            "int i; for (i = 0; i < 3; i++) total += i; return i;",
            "int x; while (cin >> x) total += x;",
            "int x; for (int i = 0; i < 3; i++) { cin >> x; total += x; }",
            "int a[9][9]; for (int i = 0; i < 9; i++) cin >> a[i][0]; return a[0][0];",
            "char line[80]; fgets(line, 80, stdin); return line[0];",
            "std::vector<int> v; string s; int a[3] = {0}; static int k; return k;",
        ] {
            assert!(is_proven(body), "{body}");
        }
    }

    #[test]
    fn any_path_that_may_read_an_unset_value_spoils_the_proof() {
        for body in [
            "int sum; sum += 1;",
            "int sum; sum = sum + 1;",
            "int sum = sum + 1;",
            "int most; if (total > 0) most = 1; return most;",
            "int x; for (int i = 0; i < total; i++) { cin >> x; } return x;",
            "bool found; if (total && (found = true)) total++; return found;",
            "int x; total ? x = 1 : 0; return x;",
            "int x; do { if (total) break; x = 1; } while (0); return x;",
            "int x; { int x; x = 1; } return x;",
            "int x; return 8 >> x;",
            "int x, y = x; return y;",
            "if (int x; total) return x;",
            "unused: int x; return x;",
            "int a[3]; a[0] = 1; return a[1];",
            "const int k = 1; int a[3]; return a[k];",
            "char a[3]; { char a[3] = {0}; puts(a); } return a[1];",
            "int *p = new int; return *p;",
            "struct P { int x; }; P p = P(); return p.x;",
            "int x; switch (total) { case 0: x = 1; case 1: return x; }",
        ] {
            assert!(!is_proven(body), "{body}");
        }
    }
}
