//! Cuts a source down to its doctest examples, with stubs around them.
//!
//! Examples are usually written in the model solution. Neither a kit nor a student's run may have
//! the rest of that file.

use std::collections::BTreeSet;

use crate::language::syntax::{Node, Tree, words_of};

const INDENT: &str = "    ";

pub fn examples_in_stubs(tree: &Tree) -> String {
    let module = tree.node(0);
    let texts = tree.nodes().filter(|it| it.is_quoted()).map(Node::text);
    let examples = texts.flat_map(str::lines).map(str::trim_start);
    let examples = examples.filter(|it| it.starts_with(">>>") || it.starts_with("..."));
    let examples = Vec::from_iter(examples);
    let used = BTreeSet::from_iter(examples.iter().copied().flat_map(words_of));

    let mut parts = Vec::from_iter(docstring(module).map(|it| format!("{it}\n")));
    // A stub loads only after what its header names, which may have a header too.
    let mut in_headers = BTreeSet::new();
    let (definitions, needed) = loop {
        let needed = &used | &in_headers;
        let definitions = stubs(module, &needed, &in_headers, "");
        let headers = tree.nodes().filter(|it| {
            ["parameters", "return_type", "superclasses"].contains(&it.field())
                && definitions.iter().any(|stub| stub.contains(it.text()))
        });
        let is_read = |it: &Node| {
            it.kind() == "identifier"
                && !matches!(it.parent_kind(), "parameters" | "typed_parameter")
                && it.field() != "name"
        };
        let names = headers.flat_map(Node::descendants).filter(is_read);
        let known = in_headers.len();
        in_headers.extend(names.map(Node::text));
        if in_headers.len() == known {
            break (definitions, needed);
        }
    };
    let imports = statements(module).into_iter();
    let imports = imports.filter(|it| is_needed_import(*it, &needed));
    let imports: String = imports.map(|it| format!("{}\n", it.text())).collect();
    parts.extend((!imports.is_empty()).then_some(imports));
    let data = module.parts().filter(|it| is_example_data(*it, &examples));
    parts.extend(data.map(|it| format!("{}\n", it.text())));
    parts.extend(definitions);
    parts.extend(module.parts().filter_map(further_examples));
    parts.extend(option_flags(tree).map(|flags| {
        format!(
            "if __name__ == \"__main__\":\n{INDENT}import doctest\n\n\
             {INDENT}doctest.testmod(optionflags={flags})\n"
        )
    }));
    parts.join("\n\n")
}

/// As `SAMPLE = [1, 2]` is for `>>> total(SAMPLE)`: a literal that only the examples use, as an
/// argument of the model's functions. No student could know it otherwise.
fn is_example_data(statement: Node, examples: &[&str]) -> bool {
    let left = statement.parts().next().and_then(|it| it.child("left"));
    let (Some(name), Some(module)) = (left.map(Node::text), statement.parent()) else {
        return false;
    };
    let is_name = |it: &Node| it.kind() == "identifier";
    let defined = Vec::from_iter(
        statements(module)
            .into_iter()
            .filter(|it| it.child("body").is_some())
            .filter_map(|it| it.child("name"))
            .map(Node::text),
    );
    let is_argument = |(before, after): (&str, &str)| {
        words_of(before).any(|it| defined.contains(&it)) && words_of(after).any(|it| it == name)
    };
    statement.descendants().filter(is_name).count() == 1
        && module
            .descendants()
            .filter(|it| is_name(it) && it.text() == name)
            .count()
            == 1
        && examples
            .iter()
            .flat_map(|line| line.match_indices('(').map(|it| line.split_at(it.0)))
            .any(is_argument)
}

fn docstring(block: Node<'_>) -> Option<&str> {
    let statement = block.parts().next()?;
    let first = statement.parts().next()?;
    let is_text = first.is_quoted() || first.kind() == "concatenated_string";
    (statement.kind() == "expression_statement" && is_text).then(|| first.text())
}

/// Those of a module or a class, also under its `if` and `try`, but not under `if __name__`.
fn statements(block: Node<'_>) -> Vec<Node<'_>> {
    let mut found = Vec::new();
    for part in block.parts() {
        match part.kind() {
            "if_statement" if part.text().starts_with("if __name__") => {}
            "if_statement"
            | "elif_clause"
            | "else_clause"
            | "try_statement"
            | "except_clause"
            | "block"
            | "decorated_definition" => found.extend(statements(part)),
            _ => found.push(part),
        }
    }
    found
}

fn is_needed_import(statement: Node, needed: &BTreeSet<&str>) -> bool {
    let mut names = statement.children().filter(|it| it.field() == "name");
    statement.kind() == "future_import_statement"
        || statement.grammar().imports.has(statement.kind())
            && (statement.text().ends_with('*')
                || names.any(|it| words_of(it.text()).any(|word| needed.contains(word))))
}

/// For each function and class that has examples, or that an example uses.
fn stubs(
    block: Node,
    used: &BTreeSet<&str>,
    in_headers: &BTreeSet<&str>,
    indent: &str,
) -> Vec<String> {
    let stub = |definition: Node| {
        if definition.kind() == "expression_statement" {
            return constant(definition.parts().next()?, in_headers)
                .map(|it| format!("{indent}{it}\n"));
        }
        let (name, body) = (definition.child("name")?.text(), definition.child("body")?);
        let inner_indent = format!("{indent}{INDENT}");
        let docstring = docstring(body);
        let members = match definition.kind() {
            "class_definition" => stubs(body, used, in_headers, &inner_indent),
            _ => Vec::new(),
        };
        let has_examples = docstring.is_some_and(|it| it.contains(">>>"))
            || members.iter().any(|it| it.contains(">>>"));
        if !has_examples && !used.contains(name) && name != "__init__" {
            return None;
        }
        let mut text = String::new();
        let siblings = definition.parent()?.parts();
        for decorator in siblings
            .filter(|it| it.kind() == "decorator")
            .map(Node::text)
        {
            match decorator.split('#').next()?.trim() {
                kind @ ("@staticmethod" | "@classmethod" | "@property") => {
                    text += &format!("{indent}{kind}\n");
                }
                // It would replace the property, whose docstring counts.
                other if other.ends_with(".setter") || other.ends_with(".deleter") => return None,
                _ => {}
            }
        }
        let colon = definition.children().find(|it| it.kind() == ":")?;
        let header = &definition.text()[..colon.bytes().end - definition.bytes().start];
        text += &format!("{indent}{header}\n");
        text.extend(docstring.map(|it| format!("{inner_indent}{it}\n")));
        text.extend(members.is_empty().then(|| format!("{inner_indent}pass\n")));
        text.extend(members.iter().map(|it| format!("\n{it}")));
        Some(text)
    };
    statements(block).into_iter().filter_map(stub).collect()
}

/// For a name in a header. Only a plain value is given, since any other is the model's work.
fn constant(assignment: Node, in_headers: &BTreeSet<&str>) -> Option<String> {
    let (left, right) = (assignment.child("left")?, assignment.child("right")?);
    let names = Vec::from_iter(words_of(left.text()));
    let is_plain = right
        .descendants()
        .all(|it| !["identifier", "pair", "list"].contains(&it.kind()));
    let is_type = names
        .iter()
        .all(|it| it.starts_with(char::is_uppercase) && it.contains(char::is_lowercase));
    let is_needed =
        assignment.kind() == "assignment" && names.iter().any(|it| in_headers.contains(it));
    is_needed.then(|| match is_plain {
        true => format!("{} = {}", left.text(), right.text()),
        false => format!(
            "{} = {}",
            names.join(" = "),
            if is_type { "object" } else { "..." }
        ),
    })
}

/// `__test__ = {...}`.
fn further_examples(statement: Node) -> Option<String> {
    let assignment = statement.parts().next()?;
    (assignment.child("left")?.text() == "__test__").then(|| format!("{}\n", assignment.text()))
}

/// Those with which the file runs its own examples.
fn option_flags(tree: &Tree) -> Option<String> {
    let is_flags = |it: &Node| {
        it.child("name")
            .is_some_and(|it| it.text() == "optionflags")
    };
    let mut arguments = tree.nodes().filter(|it| it.kind() == "keyword_argument");
    let names = words_of(arguments.find(is_flags)?.child("value")?.text());
    let flags = names.filter(|it| *it != "doctest");
    Some(Vec::from_iter(flags.map(|it| format!("doctest.{it}"))).join(" | "))
}
