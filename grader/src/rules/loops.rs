//! The rule that there are no loops.

use std::collections::HashSet;

use super::code::Code;
use super::source::constant;
use super::verdict::{RuleVerdict, broken, doubt};
use crate::language::{Node, words_of};

pub fn none(code: &Code) -> RuleVerdict {
    let grammar = code.tree.grammar;
    let mut labels = HashSet::new();
    for node in code.tree.nodes() {
        let label = || Some((code.function_of(node), node.child("label")?.text()));
        let what = match node.kind() {
            "labeled_statement" => {
                labels.extend(label());
                continue;
            }
            "goto_statement" if label().is_some_and(|label| labels.contains(&label)) => {
                "this `goto` jumps backwards, which makes a loop"
            }
            "for_in_clause" => "the `for` in this comprehension is a loop",
            kind if grammar.loops.has(kind) && can_repeat(node) => {
                if is_from_macro(code, node) {
                    "a macro on this line turns into a loop"
                } else {
                    "this line has one"
                }
            }
            _ if is_loop_in_macro(node) && code.can_run(node) => {
                "this line has a loop inside a macro"
            }
            _ => continue,
        };
        let message = format!("This problem must be solved without loops, but {what}.");
        return broken(message, code.location(node));
    }
    let is_library_loop = |name| grammar.looping_calls.has(name) && !code.named.contains_key(name);
    let mut mentions = code.mentions.iter();
    match mentions.find(|mention| mention.call.is_some() && is_library_loop(mention.node.text())) {
        Some(call) => doubt(
            &format!("`{}` may be doing the work of a loop.", call.node.text()),
            code.location(call.node),
        ),
        None => RuleVerdict::Kept,
    }
}

/// `do { … } while (0)` is how a macro is made into one statement.
fn can_repeat(node: Node) -> bool {
    node.child("condition").and_then(constant) != Some(false)
}

/// The insides of a Rust macro are only tokens, in which `for` may also belong to an `impl`.
fn is_loop_in_macro(node: Node) -> bool {
    let mut following = node.later_siblings().take(8);
    matches!(node.parent_kind(), "token_tree" | "token_repetition")
        && match node.kind() {
            "while" | "loop" => true,
            "for" => following.any(|next| next.text() == "in"),
            _ => false,
        }
}

fn is_from_macro(code: &Code, node: Node) -> bool {
    let keyword = node.children().next().map_or("", Node::text);
    let line = code.location(node).and_then(|location| {
        let file = code.files.iter().find(|file| file.name == location.file)?;
        file.text.lines().nth(location.line.checked_sub(1)?)
    });
    line.is_some_and(|line| words_of(line).all(|word| word != keyword))
}
