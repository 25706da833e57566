//! Puts statements before and after the nodes of a source.

use super::definition::Probes;
use crate::language::edit::{Edit, apply_edits};
use crate::language::source::{Location, Program};
use crate::language::syntax::{Node, Tree};

/// What every name in a library starts with. Each file gets a copy under a name of its own.
const LIBRARY_NAME: &str = "grader_probe";

pub struct Editor<'a> {
    pub probes: &'a Probes,
    pub tree: &'a Tree,
    file: &'a str,
    insertions: Vec<Edit>,
    pub needs_library: bool,
}

/// A copy of the program, with what `edit` puts into each file. `None` if that is nothing.
pub fn edit_files(program: &Program, mut edit: impl FnMut(&mut Editor)) -> Option<Program> {
    let (language, mut edited) = (program.language, program.clone());
    let (probes, library) = Probes::of(language)?;
    let files = edited.files.iter_mut().enumerate();
    for (index, file) in files.filter(|(_, it)| language.is_code(&it.name)) {
        let tree = language.parse([file.text.as_str()])?;
        let mut editor = Editor {
            probes: &probes,
            tree: &tree,
            file: &file.name,
            insertions: Vec::new(),
            needs_library: false,
        };
        edit(&mut editor);
        let own = |code: &str| code.replace(LIBRARY_NAME, &format!("{LIBRARY_NAME}{index}"));
        for insertion in &mut editor.insertions {
            insertion.text = own(&insertion.text);
        }
        let text = apply_edits(&file.text, &editor.insertions);
        file.text = match editor.needs_library {
            true => probes.with_library(&text, &own(library)),
            false => text,
        };
    }
    (edited.files != program.files).then_some(edited)
}

impl Editor<'_> {
    pub fn location(&self, node: Node) -> Location {
        Location::new(self.file, node.row() + 1)
    }

    /// Makes an expression the last argument of the call to the library that `start` opens.
    pub fn call_with(&mut self, node: Node, start: &str) {
        self.insertions
            .push(Edit::insert(node.bytes().start, start));
        self.insertions.push(Edit::insert(node.bytes().end, ")"));
        self.needs_library = true;
    }

    /// Has `before` run before a statement or a block, and `after` after a simple statement.
    pub fn surround(&mut self, node: Node, before: &str, after: Option<&str>) {
        let bytes = node.bytes();
        let (open, close) = if self.probes.indented {
            let line = self.tree.text()[..bytes.start].rsplit('\n').next();
            let open = match line.filter(|start| start.trim().is_empty()) {
                Some(indent) => format!("{before}\n{indent}"),
                None => format!("{before}; "),
            };
            (open, after.map(|after| format!("; {after}")))
        } else {
            let after = after.map(|after| format!("{} {after}", self.probes.terminator));
            let close = format!("{} }}", after.unwrap_or_default());
            (format!("{{ {before} "), Some(close))
        };
        self.insertions.push(Edit::insert(bytes.start, open));
        self.insertions
            .extend(close.map(|it| Edit::insert(bytes.end, it)));
    }
}
