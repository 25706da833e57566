//! Has each print statement mark its part of the output.

use std::ops::Range;

use super::editor::edit_files;
use crate::language::literals::fixed_pieces;
use crate::language::source::{Location, Program};
use crate::language::syntax::Node;

/// The site of the mark that follows a statement.
const END: &str = "-1";

/// A statement that prints.
pub struct Print {
    pub location: Location,
    /// The fixed text in its literals, between the placeholders, each piece with its line.
    pub texts: Vec<(String, usize)>,
    /// Whether it adds a newline of its own accord.
    pub ends_line: bool,
}

/// What one statement printed in one go.
#[derive(Debug, PartialEq)]
pub struct Printed {
    /// The index of its [`Print`].
    pub site: usize,
    pub bytes: Range<usize>,
}

pub fn watch_prints(program: &Program) -> Option<(Program, Vec<Print>)> {
    let mut prints = Vec::new();
    let watched = edit_files(program, |editor| {
        let (probes, tree) = (editor.probes, editor.tree);
        for node in tree.nodes().filter(|it| it.kind() == probes.statement) {
            let mut kinds = probes.prints.iter();
            let found = kinds.find_map(|it| Some((it, it.pattern.captures(node.text())?)));
            let Some((kind, groups)) = found else {
                continue;
            };
            let stream = groups.name("to").map_or("", |it| it.as_str());
            let mark = |site: &str| kind.mark.replace("{site}", site).replace("{to}", stream);
            editor.surround(node, &mark(&prints.len().to_string()), Some(&mark(END)));
            prints.push(Print {
                location: editor.location(node),
                texts: texts_of(node),
                ends_line: kind.ends_line.is_match(node.text()),
            });
        }
    })?;
    Some((watched, prints))
}

pub(super) fn texts_of(statement: Node) -> Vec<(String, usize)> {
    let (mut texts, mut done) = (Vec::new(), 0);
    for literal in statement.descendants().filter(|it| it.is_quoted()) {
        if literal.index >= done {
            done = literal.end();
            let pieces = fixed_pieces(literal.text()).into_iter();
            texts.extend(pieces.map(|it| (it, literal.row() + 1)));
        }
    }
    texts
}

/// A watched program's output without its marks, and who printed which part of that.
pub fn attribute(marked: &str) -> (String, Vec<Printed>) {
    let mut parts = marked.split('\x01');
    let mut text = parts.next().unwrap_or_default().to_owned();
    // A statement's arguments may call a function that prints.
    let (mut open, mut printed) = (Vec::new(), Vec::new());
    for part in parts {
        let (site, rest) = part.split_once('\x02').unwrap_or((END, part));
        match site.parse() {
            Ok(site) => open.push(site),
            Err(_) => drop(open.pop()),
        }
        let bytes = text.len()..text.len() + rest.len();
        text += rest;
        if let Some(&site) = open.last().filter(|_| !rest.is_empty()) {
            printed.push(Printed { site, bytes });
        }
    }
    (text, printed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_belongs_to_the_innermost_statement() {
        let (text, printed) = attribute("a\x010\x02\x011\x02b\x01-1\x02cd\x01-1\x02e");
        assert_eq!(text, "abcde");
        let owners = Vec::from_iter(printed.into_iter().map(|it| (it.site, it.bytes)));
        assert_eq!(owners, [(1, 1..2), (0, 2..4)]);
    }
}
