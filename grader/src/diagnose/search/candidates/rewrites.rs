//! The slips that are particular to a language, from its `rewrites`.

use std::sync::LazyLock;

use regex::Regex;

use super::changes::{Changes, distinct};
use crate::language::{Edit, Node, Slip, fill};

pub fn add(changes: &mut Changes) {
    static DECIMALS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[0-9]\.([0-9]+)").expect("the pattern is valid"));
    let code = changes.code;
    let decimals = DECIMALS
        .captures_iter(&changes.clue.wanted)
        .map(|it| it[1].len());
    let decimals = distinct(2, decimals).into_iter().map(|it| it.to_string());
    let decimals = Vec::from_iter(decimals);
    let is_head = |it: &Node| {
        it.parent()
            .is_some_and(|outer| code.is_loop(outer) || code.is_function(outer))
            && it.field() != "body"
            && !it.is_leaf()
            && it.field() != "type"
    };
    let plain = code
        .statements
        .iter()
        .filter(|it| code.is_simple(**it) || code.is_declaration(**it));
    let nodes = plain
        .chain(&code.conditions)
        .copied()
        .chain(code.tree.nodes().filter(is_head));
    let nodes = Vec::from_iter(nodes);
    let strings = Vec::from_iter(code.tree.nodes().filter(|it| it.is_quoted()));
    for rewrite in &code.fixes.rewrites {
        let nodes = if rewrite.in_strings { &strings } else { &nodes };
        let with_decimals = |to: &String| match to.contains("{decimals}") {
            true => decimals
                .iter()
                .map(|it| fill(to, &[("decimals", it)]))
                .collect(),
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
                changes.add(
                    rewrite.slip,
                    rank + 0.5,
                    first,
                    together.into_iter().map(|it| it.1).collect(),
                );
            }
        }
    }
}
