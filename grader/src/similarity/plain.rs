//! Reads a program in a language that has no grammar.

use super::details::Kind;
use super::token::{Token, hash};
use super::tokens::Tokens;
use crate::language::{Comments, Language, Lexicon, TokenKind};

/// Each line is a statement, and each word is a name unless the language has it as a keyword.
pub fn read<'a>(
    language: &Language,
    texts: impl IntoIterator<Item = &'a str>,
) -> (Tokens, Comments) {
    let lexicon = lexicon(&language.comment);
    let (mut tokens, mut comments) = (Tokens::default(), Comments::default());
    for (file, text) in (0..).zip(texts) {
        let (mut end, mut before, mut is_opening) = (0, "", true);
        for token in lexicon.tokens(text) {
            let (word, gap) = (token.text, &text[end..token.start]);
            end = token.end();
            let (class, name) = match token.kind {
                TokenKind::Comment => {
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
                TokenKind::Quoted => {
                    tokens.details.add(Kind::Text, hash(word), word);
                    ("<text>", 0)
                }
                TokenKind::Number => ("<number>", 0),
                TokenKind::Word if !language.keywords.has(word) => {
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
                row: token.line as u32 - 1,
                starts_statement: token.starts_line,
            });
        }
    }
    tokens.details.finish();
    (tokens, comments)
}

/// Rules that are near enough for any language whose comments start so.
fn lexicon(comment: &str) -> Lexicon {
    let mut lexicon = Lexicon::read(
        r##"
        quotes = [['"', "line"], ["'", "line"]]
        # As one mark, `$#` starts no comment in a shell script.
        operators = ["$#", "${#", "++", "+=", "-=", "*=", "/=", "%=", ":=", "==", "!=", "<=", ">="]
        "##,
    );
    if !comment.is_empty() {
        lexicon.comments.push((comment.to_owned(), "\n".to_owned()));
    }
    lexicon
}
