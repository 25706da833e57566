//! Has an operation that fails silently end the program instead. Its trace then has the values
//! `site` and `detail`.

use super::editor::edit_files;
use crate::language::source::{Location, Program};
use crate::language::syntax::Node;

/// A longer left operand is not worth a copy.
const MOST_COPIED: usize = 200;

/// The detail of a failed read is what comes next in the input.
pub fn watch_scans(program: &Program) -> Option<(Program, Vec<Location>)> {
    let mut sites = Vec::new();
    let watched = edit_files(program, |editor| {
        let (probes, tree) = (editor.probes, editor.tree);
        for node in tree.nodes().filter(|it| it.kind() == probes.statement) {
            let mut kinds = probes.scans.iter();
            let Some(kind) = kinds.find(|it| it.pattern.is_match(node.text())) else {
                continue;
            };
            let arguments = node.parts().find_map(|call| call.child("arguments"));
            let count = arguments.map_or(0, |list| list.parts().skip(1).count());
            let after = kind.after.replace("{site}", &sites.len().to_string());
            let after = after.replace("{count}", &count.to_string());
            editor.surround(node, &kind.before, Some(&after));
            editor.needs_library = true;
            sites.push(editor.location(node));
        }
    })?;
    Some((watched, sites))
}

/// The detail of an overflow is the calculation, such as `479001600 * 13`.
pub fn watch_arithmetic(program: &Program) -> Option<(Program, Vec<Location>)> {
    let mut sites = Vec::new();
    let watched = edit_files(program, |editor| {
        let (Some(template), tree) = (&editor.probes.operand, editor.tree) else {
            return;
        };
        for (left, sign, right) in tree.nodes().filter_map(calculation) {
            let code = template.replace("{site}", &sites.len().to_string());
            let code = code.replace("{sign}", sign).replace("{left}", left.text());
            editor.call_with(right, &code);
            sites.push(editor.location(right));
        }
    })?;
    Some((watched, sites))
}

/// A sum or a product of variables, whose left side can be worked out twice.
fn calculation(node: Node<'_>) -> Option<(Node<'_>, &str, Node<'_>)> {
    let sign = node.child("operator")?.text().trim_end_matches('=');
    let (left, right) = (node.child("left")?, node.child("right")?);
    let acts = |it: Node| it.is_called() || matches!(it.text(), "++" | "--" | "=" | "+=" | "-=");
    let is_watched = matches!(sign, "+" | "*")
        && left.text().len() <= MOST_COPIED
        && !left.descendants().any(|it| acts(it) || it.is_quoted())
        && !right.is_quoted()
        && node.descendants().any(Node::is_variable);
    is_watched.then_some((left, sign, right))
}
