//! Has a statement that reads tell when the input does not fit it.

use super::editor::edit_files;
use crate::language::source::{Location, Program};

/// The trace of a failed read has the values `site` and `next`.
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
