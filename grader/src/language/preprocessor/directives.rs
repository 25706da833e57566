//! What preprocessing removes from a C or C++ file: its includes, macros, conditions and line
//! directives.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::language::lexer::{Lexicon, Token, TokenKind};

#[derive(Default)]
pub struct Directives {
    pub includes: Vec<Written>,
    /// Every word outside a directive that a `(` follows.
    pub applied: Vec<Written>,
    pub words: HashSet<String>,
    /// The words in each macro's replacement.
    pub macros: HashMap<String, Vec<String>>,
    /// Whether a directive changes the line numbers.
    pub renumbers: bool,
    /// The names in line markers that pretend to enter another file.
    pub forged: HashSet<String>,
    groups: Vec<Group>,
}

pub struct Written {
    /// Empty for a header that a macro names.
    pub name: String,
    pub line: usize,
    /// The innermost conditional group round it.
    group: Option<usize>,
}

/// The lines from one `#if`, `#elif` or `#else` to the next of them or to `#endif`.
struct Group {
    lines: std::ops::Range<usize>,
    never: bool,
}

impl Directives {
    pub fn of(lexicon: &Lexicon, text: &str) -> Self {
        let text = spliced(text);
        let tokens: Vec<Token> = code_tokens(lexicon, &text).collect();
        let mut found = Self::default();
        let mut open = Vec::new();
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            if let [Token { text: "#", .. }, name, rest @ ..] = line {
                found.directive(name, rest, &mut open);
                continue;
            }
            let group = open.last().copied();
            let applied = line
                .windows(2)
                .filter(|pair| pair[0].is_word() && pair[1].text == "(");
            found.applied.extend(applied.map(|pair| Written {
                name: pair[0].text.into(),
                line: pair[0].line,
                group,
            }));
            found.words.extend(words(line));
        }
        found
    }

    fn directive(&mut self, name: &Token, rest: &[Token], open: &mut Vec<usize>) {
        let line = name.line;
        if (name.text.starts_with("el") || name.text == "endif")
            && let Some(group) = open.pop()
        {
            self.groups[group].lines.end = line;
        }
        let group = open.last().copied();
        let never = group.is_some_and(|group| self.groups[group].never);
        match name.text {
            "if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "else" => {
                open.push(self.groups.len());
                let never = never || matches!(rest, [Token { text: "0", .. }]);
                self.groups.push(Group {
                    lines: line..usize::MAX,
                    never,
                });
            }
            _ if never => {}
            "include" | "include_next" | "import" => {
                let written: String = rest.iter().map(|token| token.text).collect();
                let name = written
                    .strip_prefix(['<', '"'])
                    .and_then(|name| name.split(['>', '"']).next());
                self.includes.push(Written {
                    name: name.unwrap_or_default().to_owned(),
                    line,
                    group,
                });
            }
            "define" if !rest.is_empty() => {
                let replacement = self.macros.entry(rest[0].text.to_owned()).or_default();
                replacement.extend(words(&rest[1..]));
            }
            "line" => self.renumbers = true,
            number if number.starts_with(|c: char| c.is_ascii_digit()) => {
                self.renumbers = true;
                let file = rest.first().map(|it| it.text.trim_matches('"'));
                self.forged.extend(file.map(str::to_owned));
            }
            _ => {}
        }
    }

    /// Whether the compiler saw this, given the lines that left something in the preprocessor's
    /// output. `None` if a condition round it left no trace either way.
    pub fn is_compiled(&self, written: &Written, live_lines: &BTreeSet<usize>) -> Option<bool> {
        match written.group.map(|group| &self.groups[group]) {
            None => Some(true),
            Some(group) if group.never => Some(false),
            Some(_) if self.renumbers => None,
            Some(group) => live_lines.range(group.lines.clone()).next().map(|_| true),
        }
    }
}

/// The tokens that the compiler sees: without comments, and with digraphs spelt as usual.
pub fn code_tokens<'a>(lexicon: &Lexicon, text: &'a str) -> impl Iterator<Item = Token<'a>> {
    let code = lexicon
        .tokens(text)
        .filter(|it| it.kind != TokenKind::Comment);
    code.map(|token| {
        let text = match token.text {
            "<%" => "{",
            "%>" => "}",
            "<:" => "[",
            ":>" => "]",
            "%:" => "#",
            other => other,
        };
        Token { text, ..token }
    })
}

/// Joins each line that ends in a backslash to the next. Later lines keep their numbers.
fn spliced(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    let mut owed = 0;
    for line in text.lines() {
        owed += 1;
        match line.trim_end().strip_suffix('\\') {
            Some(start) => joined.push_str(start),
            None => {
                joined.push_str(line);
                joined.extend(std::iter::repeat_n('\n', std::mem::take(&mut owed)));
            }
        }
    }
    joined
}

fn words(tokens: &[Token]) -> impl Iterator<Item = String> {
    let words = tokens.iter().filter(|token| token.is_word());
    words.map(|token| token.text.to_owned())
}
