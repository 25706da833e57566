//! A program as the tokens that a disguise leaves alone, and the details that a disguise would
//! change.

use std::collections::HashSet;

use super::dead_code::without_dead_code;
use super::details::{Details, Kind};
use super::token::{Token, hash};
use crate::language::{Lexicon, Node, TokenKind, Tree};

#[derive(Default)]
pub struct Tokens {
    pub code: Vec<Token>,
    pub details: Details,
}

const NAME: u64 = hash("<name>");
const ASSIGN: u64 = hash("=");
const STEP: u64 = hash("++");

impl Tokens {
    pub fn of(tree: &Tree, lexicon: &Lexicon) -> Self {
        let own = own_names(tree);
        let mut tokens = Self::default();
        let (mut skip_to, mut starts, mut last) = (0, Vec::new(), None);
        for node in tree.nodes() {
            let kind = node.kind();
            if node.index < skip_to {
                continue;
            } else if is_statement(node) {
                starts.push(tokens.code.len());
            }
            if node.is_prose() {
                tokens.details.add_comment(node.text());
            } else if node.is_quoted() {
                tokens
                    .details
                    .add(Kind::Text, hash(node.text()), node.text());
                tokens.push(node, "<text>", 0);
            } else if kind == "preproc_arg" {
                tokens.add_macro(node, lexicon);
            } else if tree.grammar.imports.has(kind) || IGNORED.contains(&kind) {
                // Nothing inside it counts.
            } else if !node.is_leaf() {
                continue;
            } else if node.is_name() {
                tokens.add_name(tree, node, &own);
            } else if let Some(class) = class(node) {
                tokens.push(node, class, 0);
            }
            skip_to = node.end();
            let before: Option<Node> = last.replace(node);
            if let Some(before) = before.filter(|it| it.file() == node.file())
                && let Some(gap) = tree.text().get(before.bytes().end..node.bytes().start)
            {
                tokens.details.add_gap(before.kind(), gap, kind);
            }
        }
        for start in starts {
            if let Some(token) = tokens.code.get_mut(start) {
                token.starts_statement = true;
            }
        }
        tokens.code = without_dead_code(&tokens.code);
        tokens.details.finish();
        tokens
    }

    fn add_name(&mut self, tree: &Tree, node: Node, own: &HashSet<&str>) {
        let name = hash(node.text());
        let following = (node.end()..tree.nodes().len())
            .map(|index| tree.node(index))
            .find(|next| next.is_leaf());
        let is_set =
            node.field() == "attribute" && node.parent().is_some_and(|it| it.field() == "left");
        let is_dictated = DICTATED.contains(&node.text()) || node.text().starts_with("__");
        // A library's name is nobody's choice, however few use it.
        if (own.contains(node.text()) || is_set) && !is_dictated {
            self.details.add(Kind::Name, name, node.text());
        }
        if node.kind() == "type_identifier" {
            self.push(node, "<type>", 0);
        } else if following.is_some_and(|next| matches!(next.kind(), "(" | "!"))
            && !own.contains(node.text())
        {
            // The library's functions cannot be renamed.
            self.push(node, node.text(), 0);
        } else {
            self.push(node, "<name>", name);
        }
    }

    /// tree-sitter leaves a macro's replacement as one piece of text.
    fn add_macro(&mut self, node: Node, lexicon: &Lexicon) {
        for token in lexicon.tokens(node.text()).filter(|it| it.text != "\\") {
            match token.kind {
                TokenKind::Word => self.push(node, "<name>", hash(token.text)),
                TokenKind::Quoted => self.push(node, "<text>", 0),
                TokenKind::Number => self.push(node, "<number>", 0),
                TokenKind::Mark => self.push(node, token.text, 0),
                TokenKind::Comment => {}
            }
        }
    }

    /// Gives `++i`, `i++`, `i += 1` and `i = i + 1` one spelling, and likewise `x = x + y` and
    /// `x += y`.
    fn push(&mut self, node: Node, class: &str, name: u64) {
        let mut token = Token {
            class: hash(class),
            name,
            file: node.file() as u32,
            row: node.row() as u32,
            starts_statement: false,
        };
        let is_prefix_step = || {
            node.parent()
                .is_some_and(|it| it.kind() == "update_expression" && it.index + 2 == node.index)
        };
        let ends_expression = || {
            node.parent()
                .is_some_and(|parent| parent.end() == node.end() && parent.field() != "left")
        };
        match &mut self.code[..] {
            [.., step] if step.class == STEP && token.class == NAME && is_prefix_step() => {
                std::mem::swap(step, &mut token)
            }
            [.., target, assign, again]
                if matches!(class, "+" | "-" | "*" | "/")
                    && (assign.class, target.class, target.name) == (ASSIGN, NAME, again.name) =>
            {
                token.class = hash(&format!("{class}="));
                self.code.truncate(self.code.len() - 2);
            }
            [.., last]
                if [hash("+="), hash("-=")].contains(&last.class)
                    && node.text() == "1"
                    && ends_expression() =>
            {
                last.class = STEP;
                return;
            }
            _ => {}
        }
        self.code.push(token);
    }
}

/// Names that a program declares, but that a library or custom has chosen.
const DICTATED: [&str; 8] = [
    "args",
    "argc",
    "argv",
    "toString",
    "equals",
    "hashCode",
    "compareTo",
    "fmt",
];

const IGNORED: [&str; 9] = [
    "preproc_include",
    "package_declaration",
    "modifiers",
    "throws",
    "type_qualifier",
    "storage_class_specifier",
    "visibility_modifier",
    "mutable_specifier",
    "attribute_item",
];

fn is_statement(node: Node) -> bool {
    let endings = ["statement", "declaration", "definition", "_item", "else"];
    node.parent_kind() == "block"
        || (endings.iter().any(|it| node.kind().ends_with(it))
            && node.kind() != "parameter_declaration")
}

/// The names that the program declares, which a copier is free to change.
pub fn own_names(tree: &Tree) -> HashSet<&str> {
    tree.nodes()
        .filter_map(declared_name)
        .map(Node::text)
        .collect()
}

fn declared_name(node: Node) -> Option<Node> {
    if !node.is_name() || node.parent_kind() == "keyword_argument" {
        return node.function_name();
    }
    let is_defined = node.field() == "name"
        && !matches!(
            node.parent_kind(),
            "method_invocation"
                | "scoped_identifier"
                | "scoped_type_identifier"
                | "qualified_identifier"
                | "template_function"
                | "template_type"
                | "marker_annotation"
                | "annotation"
        );
    (is_defined || node.is_binding()).then_some(node)
}

/// `None` for what can be added or left out at will, as braces round one statement can.
fn class(node: Node) -> Option<&'static str> {
    Some(match node.kind() {
        _ if node.text().is_empty() => return None,
        "{" | "}" | ";" | "," | "\n" | "line_continuation" | "unsigned" | "signed" => return None,
        "(" | ")"
            if matches!(
                node.parent_kind(),
                "parenthesized_expression" | "for_statement" | "condition_clause"
            ) =>
        {
            return None;
        }
        "for" | "while" | "do" | "loop" => "<loop>",
        "<" | ">" | "<=" | ">=" => "<order>",
        "--" => "++",
        "->" => ".",
        "primitive_type" | "void_type" | "boolean_type" | "int" | "long" | "short" | "byte"
        | "char" | "float" | "double" => "<type>",
        "true" | "false" | "integer" => "<number>",
        kind if kind.ends_with("_literal") && kind != "null_literal" => "<number>",
        kind => kind,
    })
}
