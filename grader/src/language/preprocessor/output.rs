//! The student's own code in the output of `cc -E`, with the file and line of every part.
//!
//! Whose code a line is follows from the markers that enter and leave files, never from the name in
//! the latest marker: `#line` changes that name, and gcc gives macros from system headers their own
//! markers.

use std::collections::BTreeSet;

use super::directives::{Directives, code_tokens};
use super::old_c::{Lexeme, modernised};
use crate::language::lexer::Token;
use crate::language::source::{Location, Program};

pub struct Preprocessed {
    /// Each source's own code, ready to parse.
    pub texts: Vec<String>,
    /// For each row of each text, the index of its file in the program, and its line there.
    origins: Vec<Vec<(usize, usize)>>,
    /// One for each file of the program.
    pub files: Vec<OwnFile>,
    /// The path of every header that was read.
    pub headers: BTreeSet<String>,
}

#[derive(Default)]
pub struct OwnFile {
    name: String,
    /// Empty if the compiler never read the file.
    pub directives: Directives,
    read: bool,
    /// The lines that left code in the output, or brought a header in.
    pub live_lines: BTreeSet<usize>,
    /// The headers that it brought in, each with the line of its directive.
    pub headers: Vec<(String, usize)>,
}

impl Preprocessed {
    pub fn new(program: &Program, outputs: &[String]) -> Self {
        let files = program.files.iter().map(|file| OwnFile {
            name: file.name.clone(),
            ..OwnFile::default()
        });
        let mut all = Self {
            texts: Vec::new(),
            origins: Vec::new(),
            files: files.collect(),
            headers: BTreeSet::new(),
        };
        let sources = (0..program.files.len())
            .filter(|&index| program.language.is_source(&program.files[index].name));
        for (source, output) in sources.zip(outputs) {
            let lexemes = all.own_lexemes(program, source, output);
            all.lay_out(&modernised(&lexemes, has_implicit_int(program)));
        }
        all
    }

    /// Where a row of one of the texts came from.
    pub fn location(&self, text: usize, row: usize) -> Option<Location> {
        let &(file, line) = self.origins.get(text)?.get(row)?;
        let file = &self.files[file];
        (line > 0 && !file.directives.renumbers).then(|| file.location(line))
    }

    fn open(&mut self, program: &Program, file: usize) {
        if !std::mem::replace(&mut self.files[file].read, true) {
            self.files[file].directives =
                Directives::of(&program.language.lexicon, &program.files[file].text);
        }
    }

    fn own_lexemes<'a>(
        &mut self,
        program: &Program,
        source: usize,
        output: &'a str,
    ) -> Vec<Lexeme<'a>> {
        self.open(program, source);
        let (mut lexemes, mut support) = (Vec::new(), Vec::new());
        // The files that are open, innermost last: the student's by index, any other as `None`.
        // With each, its path and whether it is the system's.
        let mut open = vec![(Some(source), "", false)];
        // A line of the output, and the line of the source that it stands for.
        let mut anchor = (1, 1);
        let mut tokens = code_tokens(&program.language.lexicon, output).peekable();
        while let Some(token) = tokens.next() {
            let (current, path, is_system) = open[open.len() - 1];
            if !(token.text == "#" && token.starts_line) {
                let lexeme = |origin| Lexeme {
                    text: token.text,
                    spaced: token.spaced,
                    origin,
                };
                if let Some(file) = current {
                    let line = (token.line - anchor.0).saturating_add(anchor.1);
                    lexemes.push(lexeme((file, line)));
                } else if !is_system && has_implicit_int(program) {
                    support.push(lexeme((source, 0)));
                }
                continue;
            }
            let words: Vec<Token> =
                std::iter::from_fn(|| tokens.next_if(|next| !next.starts_line)).collect();
            let [number, name, flags @ ..] = &words[..] else {
                continue;
            };
            let Ok(line) = number.text.parse::<usize>() else {
                continue;
            };
            let (name, has) = (name.text.trim_matches('"'), |flag| {
                flags.iter().any(|token| token.text == flag)
            });
            anchor = (token.line + 1, line);
            if has("1") {
                let forged =
                    current.filter(|&file| self.files[file].directives.forged.contains(name));
                let entered = forged.or_else(|| own_file(program, name, has("3")));
                entered.inspect(|&file| self.open(program, file));
                self.headers.insert(name.to_owned());
                open.push((entered, name, has("3")));
            } else if has("2") && open.len() > 1 {
                open.pop();
                if let (Some(file), ..) = open[open.len() - 1] {
                    let line = line.saturating_sub(1);
                    self.files[file].headers.push((path.to_owned(), line));
                    self.files[file].live_lines.insert(line);
                }
            }
        }
        [type_definitions(&support), lexemes].concat()
    }

    fn lay_out(&mut self, lexemes: &[Lexeme]) {
        let (mut text, mut origins) = (String::new(), Vec::new());
        for row in lexemes.chunk_by(|a, b| a.origin == b.origin) {
            for lexeme in row {
                text.push_str(if lexeme.spaced { " " } else { "" });
                let spans_lines = lexeme.text.contains('\n');
                text.push_str(if spans_lines { "\"\"" } else { lexeme.text });
            }
            text.push('\n');
            let (file, line) = row[0].origin;
            origins.push((file, line));
            self.files[file].live_lines.insert(line);
        }
        self.texts.push(text);
        self.origins.push(origins);
    }
}

impl OwnFile {
    pub fn location(&self, line: usize) -> Location {
        Location::new(&self.name, line)
    }
}

fn has_implicit_int(program: &Program) -> bool {
    let grammar = program.language.syntax.as_ref();
    grammar.is_some_and(|grammar| grammar.implicit_int)
}

/// The types in the instructor's headers, without which the student's pointers could not be
/// followed.
fn type_definitions<'a>(header: &[Lexeme<'a>]) -> Vec<Lexeme<'a>> {
    let (mut depth, mut previous, mut in_function) = (0, "", false);
    let statements = header.split_inclusive(|lexeme| {
        if lexeme.text == "{" && depth == 0 {
            in_function = previous == ")";
        }
        previous = lexeme.text;
        depth += i32::from(lexeme.text == "{") - i32::from(lexeme.text == "}");
        depth == 0 && (lexeme.text == ";" || (lexeme.text == "}" && in_function))
    });
    let defines_type = |statement: &&[Lexeme]| {
        matches!(statement[0].text, "typedef" | "struct")
            && statement[statement.len() - 1].text == ";"
    };
    statements.filter(defines_type).flatten().copied().collect()
}

/// Which of the student's files a marker names, however the path to it was spelt.
fn own_file(program: &Program, path: &str, system: bool) -> Option<usize> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    let plain = parts.join("/");
    let from_outside = path.starts_with('/') || path.contains("..");
    let names = || program.files.iter().map(|file| file.name.as_str());
    (names().position(|name| name == plain)).or_else(|| {
        names().position(|name| from_outside && !system && plain.ends_with(&format!("/{name}")))
    })
}
