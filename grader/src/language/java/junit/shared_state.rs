//! Finds the static fields in which one test can leave something for the next.

use crate::language::syntax::{Node, Tree};

/// Nothing changes an object of these.
const VALUES: [&str; 13] = [
    "String",
    "Integer",
    "Long",
    "Double",
    "Boolean",
    "Character",
    "BigDecimal",
    "BigInteger",
    "Pattern",
    "LocalDate",
    "DateTimeFormatter",
    "Comparator",
    "Locale",
];
/// What the names of methods that change nothing start with.
const READING: [&str; 11] = [
    "get", "contains", "size", "is", "indexOf", "stream", "equals", "toString", "format", "length",
    "keySet",
];

/// Each as `static Class.field`. Those that hold on to a standard stream come first.
pub fn fields(tree: &Tree) -> Vec<String> {
    let mut found = Vec::new();
    for field in tree.nodes().filter(|it| is_static_field(*it)) {
        let class = field.ancestors().find_map(|it| it.child("name"));
        for variable in field.parts().filter(|it| it.field() == "declarator") {
            let (Some(class), Some(name)) = (class, variable.child("name")) else {
                continue;
            };
            let streams = ["System.in", "System.out", "System.err"];
            let holds_stream = streams.iter().any(|it| variable.text().contains(it));
            let is_mutable = is_mutable(field, variable);
            let mut uses = tree.nodes().filter(|it| is_use(*it, class, name));
            if holds_stream || uses.any(|it| may_change(it, is_mutable)) {
                found.push((
                    !holds_stream,
                    format!("static {}.{}", class.text(), name.text()),
                ));
            }
        }
    }
    found.sort_by_key(|(is_later, _)| *is_later);
    found.into_iter().map(|(_, name)| name).collect()
}

fn is_static_field(node: Node) -> bool {
    let is_static = |it: Node| it.kind() == "modifiers" && it.has_token(&["static"]);
    node.kind() == "constant_declaration"
        || (node.kind() == "field_declaration" && node.parts().any(is_static))
}

fn is_mutable(field: Node, variable: Node) -> bool {
    let kind = field.child("type").map_or("", Node::text);
    let name = kind.split('<').next().unwrap_or_default();
    let is_value = VALUES.contains(&name) || name.chars().all(|c| c.is_ascii_lowercase());
    let value = variable.child("value").map_or("", Node::text);
    let is_frozen = regex::regex!(r"^(List|Set|Map)\.(of|copyOf)|^Collections\.unmodifiable");
    (!is_value || variable.child("dimensions").is_some()) && !is_frozen.is_match(value)
}

/// What a static initializer does happens once, before any test sees it.
fn is_use(node: Node, class: Node, name: Node) -> bool {
    let is_named = node.kind() == "identifier" && node.text() == name.text();
    if !is_named || node.is_binding() || node.is_called() {
        return false;
    }
    let runs_later = |it: Node| it.function_name().is_some() || it.kind() == "lambda_expression";
    let is_in_reach = node.file() == class.file() || node.field() == "field";
    is_in_reach && node.ancestors().any(runs_later)
}

fn may_change(name: Node, is_mutable: bool) -> bool {
    let is_part = |it: &Node| {
        it.parent_kind() == "field_access"
            || (it.parent_kind(), it.field()) == ("array_access", "array")
    };
    let whole = name.and_ancestors().find(|it| !is_part(it)).unwrap_or(name);
    let is_itself = whole.text().ends_with(name.text());
    match (whole.parent_kind(), whole.field()) {
        ("update_expression", _) | ("assignment_expression", "left") => true,
        ("method_invocation", "object") => {
            let method = whole.parent().and_then(|it| it.child("name"));
            let method = method.map_or("", Node::text);
            is_mutable && is_itself && !READING.iter().any(|it| method.starts_with(it))
        }
        ("enhanced_for_statement" | "binary_expression", _) => false,
        // It is handed on, and may be changed under another name.
        _ => is_mutable && is_itself,
    }
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    #[test]
    fn only_fields_that_can_change_are_named_and_streams_come_first() {
        let text = r#"class A {
            static final int MOST = 3; static int count, unused; static String greeting = "hi";
            static final int[] DAYS = {31, 28}; static int[] seen = new int[9];
            static final List<String> NAMES = new ArrayList<>(), LOG = new ArrayList<>();
            static Scanner in = new Scanner(System.in); int own;
            static { NAMES.add("a"); }
            int f(int i) {
                A.count++; own++; seen[i] = DAYS[i] + DAYS.length; LOG.add(greeting.trim());
                return NAMES.get(MOST).length();
            } }"#;
        let tree = Languages::shipped().named("java").unwrap().parse([text]);
        assert_eq!(
            super::fields(&tree.unwrap()),
            ["A.in", "A.count", "A.seen", "A.LOG"].map(|it| format!("static {it}"))
        );
    }
}
