//! The structs, classes and enums of a C or C++ file, for a driver that prints their fields and names.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::language::syntax::{Node, Tree};

#[derive(Serialize)]
pub struct Struct {
    name: String,
    /// As the driver writes it, without a template's arguments.
    r#type: String,
    is_template: bool,
    /// The types of those that are the student's too.
    bases: Vec<String>,
    fields: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    name: String,
    is_bits: bool,
}

/// Those that code at the end of the files can surely name. A wrong guess would fail the build.
pub fn structs_in(tree: &Tree) -> Vec<Struct> {
    let mut all: Vec<Struct> = Vec::new();
    for node in tree.nodes().filter(|it| is_struct(*it)) {
        let found = read(node).filter(|new| all.iter().all(|it| it.r#type != new.r#type));
        all.extend(found);
    }
    let types = BTreeMap::from_iter(all.iter().map(|it| (it.name.clone(), it.r#type.clone())));
    for one in &mut all {
        let known = one.bases.iter().filter_map(|it| types.get(it));
        one.bases = known.filter(|it| **it != one.r#type).cloned().collect();
    }
    all
}

#[derive(Serialize)]
pub struct Enum {
    r#type: String,
    constants: Vec<String>,
}

pub fn enums_in(tree: &Tree) -> Vec<Enum> {
    let read = |node: Node| {
        let constants = node
            .child("body")?
            .parts()
            .filter(|it| it.kind() == "enumerator");
        let constants = constants.filter_map(|it| Some(it.child("name")?.text().to_owned()));
        Some(Enum {
            r#type: name_of(node, node, "enum")?.1,
            constants: constants.collect(),
        })
    };
    let mut all = Vec::from_iter(
        tree.nodes()
            .filter(|it| it.kind() == "enum_specifier")
            .filter_map(read),
    );
    all.sort_by(|a, b| a.r#type.cmp(&b.r#type));
    all.dedup_by(|a, b| a.r#type == b.r#type);
    all
}

fn is_struct(node: Node) -> bool {
    matches!(node.kind(), "struct_specifier" | "class_specifier") && node.child("body").is_some()
}

/// Its own name, and its type as the driver writes it. `whole` is it with any `template` line.
fn name_of<'t>(node: Node<'t>, whole: Node<'t>, keyword: &str) -> Option<(&'t str, String)> {
    let is_cpp = node.grammar().overloads;
    let alias = node.parent().filter(|it| it.kind() == "type_definition");
    let tag = node.child("name");
    let name = tag
        .or_else(|| alias?.child("declarator"))
        .filter(|it| it.is_name())?
        .text();
    let mut path = vec![name];
    for outer in whole.ancestors() {
        match outer.kind() {
            "namespace_definition" => path.extend(outer.child("name").map(Node::text)),
            _ if is_struct(outer) && is_cpp => path.push(outer.child("name")?.text()),
            "preproc_ifdef" if outer.has_token(&["#ifndef"]) => {}
            "translation_unit"
            | "declaration"
            | "type_definition"
            | "declaration_list"
            | "field_declaration"
            | "field_declaration_list" => {}
            _ => return None,
        }
    }
    path.extend(is_cpp.then_some(""));
    path.reverse();
    // A variable or a function of the same name would hide it without the keyword.
    let keyword = if tag.is_some() { keyword } else { "" };
    Some((name, format!("{keyword} {}", path.join("::"))))
}

fn read(node: Node) -> Option<Struct> {
    let template = node
        .parent()
        .filter(|it| it.kind() == "template_declaration");
    let mut parameters = template
        .and_then(|it| it.child("parameters"))
        .into_iter()
        .flat_map(Node::parts);
    if !parameters.all(|it| it.kind().ends_with("type_parameter_declaration")) {
        return None;
    }
    let (name, r#type) = name_of(node, template.unwrap_or(node), "struct")?;
    let named = node
        .parts()
        .filter(|it| it.kind() == "base_class_clause")
        .flat_map(Node::parts);
    let members = node
        .child("body")?
        .parts()
        .filter(|it| it.kind() == "field_declaration");
    Some(Struct {
        name: name.to_owned(),
        r#type,
        is_template: template.is_some(),
        bases: named.map(|it| it.text().to_owned()).collect(),
        fields: members.flat_map(fields_of).collect(),
    })
}

/// Without methods, static members, and an array that has no size.
fn fields_of(member: Node) -> Vec<Field> {
    let is_field = |declarator: &Node| {
        let has_no_value = |it: Node| match it.kind() {
            "array_declarator" => it.child("size").is_none(),
            kind => kind == "function_declarator" || kind == "ERROR",
        };
        declarator.field() == "declarator" && !declarator.descendants().any(has_no_value)
    };
    let declarators = member
        .parts()
        .filter(is_field)
        .filter(|_| !member.has_token(&["static"]));
    let field = |declarator: Node| {
        let name = declarator
            .descendants()
            .find(|it| it.kind() == "field_identifier")?;
        Some(Field {
            name: name.text().to_owned(),
            is_bits: declarator
                .next_sibling()
                .is_some_and(|it| it.kind() == "bitfield_clause"),
        })
    };
    declarators.filter_map(field).collect()
}
