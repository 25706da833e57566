//! Reads from a source which of its fixed texts come just before a read.

use super::definition::Probes;
use super::prints::texts_of;
use crate::language::source::Program;
use crate::language::syntax::Node;

/// Where a print statement stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PrintPlace {
    /// A read follows it in its own block.
    BeforeRead,
    /// In a branch or a loop that reads nothing after it.
    Conditional,
}

/// The lines of fixed text in a program's print statements.
#[derive(Default)]
pub struct PrintedTexts {
    lines: Vec<(String, Option<PrintPlace>)>,
    /// The pieces of each statement that comes before a read and ends no line.
    open_prompts: Vec<Vec<String>>,
}

impl PrintedTexts {
    /// Empty for a language that has no probes, and for a program whose reads cannot be seen.
    pub fn of(program: &Program) -> Self {
        let language = program.language;
        let files = program.files.iter().filter(|it| language.is_code(&it.name));
        let parsed = Probes::of(language).zip(language.parse(files.map(|it| &*it.text)));
        let Some(((probes, _), tree)) = parsed.filter(|it| it.0.0.reads.is_match(it.1.text()))
        else {
            return Self::default();
        };
        let is_reader =
            |it: &Node| tree.grammar.functions.has(it.kind()) && probes.reads.is_match(it.text());
        let readers = tree.nodes().filter(is_reader);
        let readers = Vec::from_iter(readers.filter_map(|it| Some(it.function_name()?.text())));
        let reads = |node: Node| {
            let is_call = |it: Node| it.is_name() && readers.contains(&it.text());
            probes.reads.is_match(node.text()) || node.descendants().any(is_call)
        };
        let mut texts = Self::default();
        for statement in tree.nodes().filter(|it| it.kind() == probes.statement) {
            let mut kinds = probes.prints.iter();
            let Some(kind) = kinds.find(|it| it.pattern.is_match(statement.text())) else {
                continue;
            };
            let place = place_of(statement, &reads);
            let pieces = Vec::from_iter(texts_of(statement).into_iter().map(|it| it.0));
            for text in &pieces {
                let lines = text.lines().map(str::trim);
                let lines = lines.filter(|it| it.contains(char::is_alphabetic));
                texts.lines.extend(lines.map(|it| (it.to_owned(), place)));
            }
            let is_open = !kind.ends_line.is_match(statement.text())
                && pieces
                    .last()
                    .is_some_and(|it| it.trim_end_matches(' ').ends_with([':', '?', '>']));
            if is_open && place == Some(PrintPlace::BeforeRead) {
                texts.open_prompts.push(pieces);
            }
        }
        texts
    }

    /// How much of the start of a line is a prompt that ends no line.
    pub fn prompt_length(&self, line: &str) -> Option<usize> {
        let length = |pieces: &Vec<String>| {
            let first = line.starts_with(&pieces[0]).then_some(pieces[0].len())?;
            let next =
                |done: usize, piece: &String| Some(done + line[done..].find(piece)? + piece.len());
            pieces[1..].iter().try_fold(first, next)
        };
        self.open_prompts.iter().filter_map(length).max()
    }

    /// The place of the statements whose text makes up most of this line, if they agree.
    pub fn place_of(&self, line: &str) -> Option<PrintPlace> {
        let letters = |text: &str| text.matches(char::is_alphabetic).count();
        let fitting = || self.lines.iter().filter(|(text, _)| line.contains(text));
        let longest = fitting().map(|(text, _)| letters(text)).max()?;
        let mut best = fitting().filter(|(text, _)| letters(text) == longest);
        let place = best.next()?.1;
        place.filter(|_| 2 * longest > letters(line) && best.all(|it| it.1 == place))
    }

    /// Whether the line is written out whole in the source.
    pub fn has(&self, line: &str) -> bool {
        self.lines
            .iter()
            .any(|(text, _)| text.contains(line.trim()))
    }
}

fn place_of(print: Node, reads: &dyn Fn(Node) -> bool) -> Option<PrintPlace> {
    let chooses = |it: Node| matches!(it.kind(), "conditional_expression" | "ternary_expression");
    if print.descendants().any(chooses) {
        return Some(PrintPlace::Conditional);
    }
    let grammar = print.grammar();
    for node in print.and_ancestors() {
        let parent = node.parent()?;
        let is_branch = parent.kind().starts_with("if_")
            || matches!(parent.kind(), "elif_clause" | "else_clause" | "match_arm")
            || grammar.cases.has(node.kind());
        if grammar.functions.has(parent.kind()) || grammar.lambdas.has(parent.kind()) {
            return None;
        } else if is_branch {
            return Some(PrintPlace::Conditional);
        } else if grammar.loops.has(parent.kind()) {
            return (!reads(parent)).then_some(PrintPlace::Conditional);
        }
        let mut rest = std::iter::successors(Some(node), |it| it.next_sibling());
        if grammar.blocks.has(parent.kind()) && rest.any(reads) {
            return Some(PrintPlace::BeforeRead);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::PrintPlace::{BeforeRead, Conditional};
    use super::*;
    use crate::language::{Languages, SourceFile};

    #[test]
    fn a_text_comes_before_a_read_or_under_a_condition() {
        let python = "def ask():\n  return input()\nwhile True:\n  print('Amount')\n  n = ask()\n  \
            if n: print('Too low')\n  print('Next turn')\n";
        let c = "int main() { for (;;) { puts(\"Amount\"); scanf(\"%d\", &n); \
            if (n) puts(\"Too low\"); puts(\"Next turn\"); } }";
        for (language, name, text) in [("python", "p.py", python), ("c", "p.c", c)] {
            let program = Program {
                language: Languages::shipped().named(language).unwrap(),
                files: vec![SourceFile {
                    name: name.to_owned(),
                    text: text.to_owned(),
                }],
                surroundings: Default::default(),
            };
            let texts = PrintedTexts::of(&program);
            let places = ["Amount\n", "Too low\n", "Next turn\n"].map(|it| texts.place_of(it));
            assert_eq!(places, [Some(BeforeRead), Some(Conditional), None]);
        }
    }
}
