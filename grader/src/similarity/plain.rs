//! Reads a program in a language that has no grammar.

use regex::Regex;

use super::details::Kind;
use super::token::{Token, hash};
use super::tokens::Tokens;
use crate::language::{Comments, Language};

/// Each line is a statement, and each word is a name unless the language has it as a keyword.
pub fn read<'a>(
    language: &Language,
    texts: impl IntoIterator<Item = &'a str>,
) -> (Tokens, Comments) {
    let pattern = lexer(&language.comment);
    let (mut tokens, mut comments) = (Tokens::default(), Comments::default());
    for (file, text) in (0..).zip(texts) {
        let (mut end, mut row, mut before, mut is_opening) = (0, 0, "", true);
        for found in pattern.find_iter(text) {
            let (word, gap) = (found.as_str(), &text[end..found.start()]);
            let starts_statement = end == 0 || gap.contains('\n');
            (end, row) = (found.end(), row + gap.matches('\n').count() as u32);
            let first = word.chars().next().unwrap_or_default();
            let (class, name) = match first {
                _ if !language.comment.is_empty() && word.starts_with(&language.comment) => {
                    tokens.details.add_comment(word);
                    let prose = word
                        .trim_start_matches(|c| language.comment.contains(c))
                        .trim();
                    match is_opening {
                        true => comments.opening.push(prose.to_owned()),
                        false => comments.later.push(prose.to_owned()),
                    }
                    continue;
                }
                '"' | '\'' if word.len() > 1 => {
                    tokens.details.add(Kind::Text, hash(word), word);
                    ("<text>", 0)
                }
                '0'..='9' => ("<number>", 0),
                _ if (first.is_alphabetic() || first == '_') && !language.keywords.has(word) => {
                    tokens.details.add(Kind::Name, hash(word), word);
                    ("<name>", hash(word))
                }
                _ => (word, 0),
            };
            tokens.details.add_gap(before, gap, class);
            (before, is_opening) = (class, false);
            tokens.code.push(Token {
                class: hash(class),
                name,
                file,
                row,
                starts_statement,
            });
        }
    }
    tokens.details.finish();
    (tokens, comments)
}

/// `$#` is one mark, so that it starts no comment in a shell script.
fn lexer(comment: &str) -> Regex {
    let comment = match comment {
        "" => String::new(),
        start => format!(r"{}[^\r\n]*|", regex::escape(start)),
    };
    let rest = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|\$\{?#|[-+*/%:=!<>]=|\+\+|\S"#;
    Regex::new(&(comment + rest)).expect("the pattern is valid")
}
