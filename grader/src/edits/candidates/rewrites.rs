//! The slips that are particular to a language, from its `rewrites`.

use regex::regex;

use super::changes::{Changes, distinct};
use crate::language::{Edit, Node, Slip, fill};

pub fn add(changes: &mut Changes) {
    let code = changes.code;
    let fractions = regex!(r"[0-9]\.([0-9]+)").captures_iter(&changes.clue.wanted);
    let decimals = distinct(2, fractions.map(|it| it[1].len().to_string()));
    let is_head = |it: &Node| {
        let has_head = |outer| code.is_loop(outer) || code.is_function(outer);
        it.parent().is_some_and(has_head) && !it.is_leaf() && !matches!(it.field(), "body" | "type")
    };
    let mut nodes = code.statements.clone();
    nodes.retain(|it| code.is_simple(*it) || code.is_declaration(*it));
    nodes.extend(&code.conditions);
    nodes.extend(code.tree.nodes().filter(is_head));
    let strings = Vec::from_iter(code.tree.nodes().filter(|it| it.is_quoted()));
    for rewrite in &code.fixes.rewrites {
        let nodes = if rewrite.in_strings { &strings } else { &nodes };
        let with_decimals = |to: &String| match to.contains("{decimals}") {
            true => Vec::from_iter(decimals.iter().map(|it| fill(to, &[("decimals", it)]))),
            false => vec![to.clone()],
        };
        for to in rewrite.to.iter().flat_map(with_decimals) {
            let rank = if rewrite.slip == Slip::WrongOperator {
                3.6
            } else {
                1.4
            };
            let mut together = Vec::new();
            for &node in nodes.iter().filter(|it| rewrite.from.is_match(it.text())) {
                // Later lines come first: a format belongs where it is needed, not earlier.
                let (text, rank) = (node.text(), rank - node.row() as f32 / 10_000.0);
                for found in rewrite.from.captures_iter(text).take(6) {
                    let whole = found.get_match();
                    let mut new = text[..whole.start()].to_owned();
                    found.expand(&to, &mut new);
                    changes.replace(rewrite.slip, rank, node, new + &text[whole.end()..]);
                }
                let all = rewrite.from.replace_all(text, &to);
                changes.replace(rewrite.slip, rank + 0.1, node, all.clone());
                let prints = code
                    .statement_around(node)
                    .is_some_and(|it| code.prints(it));
                together.extend((prints && all != text).then(|| (node, Edit::of(node, all))));
            }
            if let [(first, _), _, ..] = together[..] {
                let edits = together.into_iter().map(|it| it.1).collect();
                changes.add(rewrite.slip, rank + 0.5, first, edits);
            }
        }
    }
}
