//! A program's comments as prose: those that open each file, and the rest.

use super::tree::{Node, Tree};

#[derive(Default)]
pub struct Comments {
    /// The lines of every comment above the first function's body, without their markers.
    pub opening: Vec<String>,
    pub later: Vec<String>,
}

impl Comments {
    pub fn of(tree: &Tree) -> Self {
        let mut comments = Self::default();
        let (mut opening, mut skip_to, mut follows_code) = (true, 0, false);
        for node in tree.nodes() {
            if node.index < skip_to {
                continue;
            }
            if node.parent().is_none() {
                opening = true;
            } else if node.is_prose() {
                let lines = if opening {
                    &mut comments.opening
                } else {
                    &mut comments.later
                };
                // No sentence runs on from one comment to another across code.
                if std::mem::take(&mut follows_code) && !lines.is_empty() {
                    lines.push(String::new());
                }
                lines.extend(node.text().lines().map(without_markers).map(str::to_owned));
                skip_to = node.end();
            } else if is_function_body(tree, node) {
                opening = false;
            } else {
                follows_code |= node.is_leaf();
            }
        }
        comments
    }
}

/// In C the function round a block may not have been recognised, if it has no type.
fn is_function_body(tree: &Tree, node: Node) -> bool {
    node.kind() == "compound_statement"
        || (node.field() == "body" && tree.grammar.functions.has(node.parent_kind()))
}

fn without_markers(line: &str) -> &str {
    let line = line
        .trim()
        .trim_start_matches("\"\"\"")
        .trim_end_matches("\"\"\"")
        .trim_matches('\'');
    line.trim_matches(|c: char| c.is_whitespace() || "/*#=|".contains(c))
        .trim_start_matches(['!', ' '])
}
