//! The fixed text in a program's string literals.

use regex::regex;

use super::lexer::TokenKind;
use super::source::Program;

impl Program {
    /// What each literal holds, with its placeholders. In a language whose literals the grader does
    /// not know, each line of the source.
    pub fn literals(&self) -> Vec<&str> {
        let files = self
            .files
            .iter()
            .filter(|it| self.language.is_code(&it.name));
        let tokens = files
            .clone()
            .flat_map(|it| self.language.lexicon.tokens(&it.text));
        let quoted = tokens.filter(|it| it.kind == TokenKind::Quoted);
        let quoted = Vec::from_iter(quoted.map(|it| it.text));
        match quoted.is_empty() && self.language.syntax.is_none() {
            true => files.flat_map(|it| it.text.lines()).collect(),
            false => quoted,
        }
    }
}

/// The text that a quoted literal prints between its placeholders.
pub fn fixed_pieces(literal: &str) -> Vec<String> {
    let placeholder = regex!(r"%[-+#0-9.*,]*(?:hh|ll|[hlLz])?[a-zA-Z]|\{[^{}]*\}");
    let quoted = literal.trim_start_matches(char::is_alphabetic);
    let inner = quoted.trim_matches(|it| quoted.starts_with(it));
    let inner = inner.replace("%%", "\0").replace("%n", "\\n");
    let pieces = placeholder.split(&inner).filter(|it| !it.is_empty());
    pieces.map(unescaped).collect()
}

pub fn unescaped(text: &str) -> String {
    let (mut rest, mut plain) = (text.chars(), String::new());
    while let Some(next) = rest.next() {
        plain.extend(match next {
            '\0' => Some('%'),
            '\\' => rest.next().map(|escaped| match escaped {
                'n' => '\n',
                't' => '\t',
                other => other,
            }),
            other => Some(other),
        });
    }
    plain
}
