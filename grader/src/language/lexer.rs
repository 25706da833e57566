//! Splits text into tokens where no syntax tree can be had: in a language with no grammar, in code
//! that does not compile, in a fragment, or before the preprocessor.

use serde::Deserialize;

use super::syntax::Names;
use super::template::Pattern;

/// How tokens are written: the `[lexicon]` table of a language's definition.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lexicon {
    /// What opens each kind of comment, and what closes it.
    pub comments: Vec<(String, String)>,
    /// The first that fits is taken, here and in `operators`.
    quotes: Vec<(String, Reach)>,
    /// The words that start a raw string, as in `R"end(text)end"`.
    raw_prefixes: Names,
    /// Whether a literal that is never closed takes the rest of its line, and such a comment the
    /// rest of the text. Otherwise only marks are made of what opens them.
    pub unclosed_runs_on: bool,
    /// The marks that have more than one character.
    operators: Vec<String>,
    /// Matches a number that is more than one run of digits and letters. It must start with `^`.
    number: Option<Pattern>,
    /// What a word may hold besides letters, digits and `_`.
    word_marks: String,
    /// Whether each letter outside ASCII is a mark.
    ascii_words: bool,
}

/// How far a literal may go before its closing quote.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Reach {
    OneCharacter,
    Line,
    /// On to the next line after a backslash.
    ContinuedLine,
    Lines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Word,
    Number,
    /// A string or a character, with its quotes.
    Quoted,
    Comment,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// Its offset in the text.
    pub start: usize,
    /// Counted from 1.
    pub line: usize,
    /// Whether white space or a comment comes before it.
    pub spaced: bool,
    /// Whether only white space and comments come before it on its line.
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

impl Lexicon {
    /// From a table that is part of the grader.
    pub fn read(table: &str) -> Self {
        toml::from_str(table).expect("it is a lexicon")
    }

    pub fn tokens<'a>(&self, text: &'a str) -> impl Iterator<Item = Token<'a>> {
        let newlines = |part: &str| part.bytes().filter(|&byte| byte == b'\n').count();
        let (mut done, mut line) = (0, 1);
        let (mut after_comment, mut starts_line) = (false, true);
        std::iter::from_fn(move || {
            let rest = text[done..].trim_start_matches(|c: char| c.is_whitespace() || c == '\0');
            let (kind, length) = self.first_token(rest)?;
            let start = text.len() - rest.len();
            let skipped_lines = newlines(&text[done..start]);
            let token = Token {
                kind,
                text: &rest[..length],
                start,
                line: line + skipped_lines,
                spaced: after_comment || start > done,
                starts_line: starts_line || skipped_lines > 0,
            };
            (done, line) = (token.end(), token.line + newlines(token.text));
            after_comment = kind == TokenKind::Comment;
            starts_line = after_comment && token.starts_line;
            Some(token)
        })
    }

    /// Its kind and its length.
    fn first_token(&self, text: &str) -> Option<(TokenKind, usize)> {
        let first = text.chars().next()?;
        if let Some(length) = self.comment_length(text) {
            return Some((TokenKind::Comment, length));
        }
        let word = text.find(|c| !self.is_in_word(c)).unwrap_or(text.len());
        Some(if first.is_ascii_digit() {
            let number = self.number.as_ref().and_then(|it| it.find(text));
            (TokenKind::Number, number.map_or(word, |it| it.end()))
        } else if let Some(length) = self.quoted_length(text, word) {
            (TokenKind::Quoted, length)
        } else if word > 0 {
            (TokenKind::Word, word)
        } else {
            let operator = self.operators.iter().find(|it| text.starts_with(*it));
            (
                TokenKind::Mark,
                operator.map_or(first.len_utf8(), String::len),
            )
        })
    }

    fn is_in_word(&self, c: char) -> bool {
        let is_letter = c.is_alphanumeric() && (c.is_ascii() || !self.ascii_words);
        is_letter || c == '_' || self.word_marks.contains(c)
    }

    /// A newline that closes a comment is no part of it.
    fn comment_length(&self, text: &str) -> Option<usize> {
        let (open, close) = self.comments.iter().find(|it| text.starts_with(&it.0))?;
        let end = text[open.len()..].find(close).map(|at| open.len() + at);
        match end {
            _ if close == "\n" => end.or(Some(text.len())),
            Some(end) => Some(end + close.len()),
            None => self.unclosed_runs_on.then_some(text.len()),
        }
    }

    /// `word` is the length of the word that the text starts with.
    fn quoted_length(&self, text: &str, word: usize) -> Option<usize> {
        if word > 0 {
            let raw = text[word..].strip_prefix('"');
            let raw = raw.filter(|_| self.raw_prefixes.has(&text[..word]))?;
            return Some(word + 1 + raw_length(raw)?);
        }
        self.quotes.iter().find_map(|(quote, reach)| {
            let inside = text.strip_prefix(quote)?;
            let length = match closing_quote(inside, quote, *reach) {
                Some(at) => at + quote.len(),
                None if self.unclosed_runs_on => inside.find('\n').unwrap_or(inside.len()),
                None => return None,
            };
            Some(quote.len() + length)
        })
    }
}

fn closing_quote(inside: &str, quote: &str, reach: Reach) -> Option<usize> {
    let mut characters = inside.char_indices();
    while let Some((at, mut c)) = characters.next() {
        if inside[at..].starts_with(quote) {
            return Some(at);
        }
        let is_escaped = c == '\\';
        if is_escaped {
            (_, c) = characters.next()?;
        }
        let goes_on = match reach {
            Reach::OneCharacter => at == 0 && c != '\n',
            Reach::Line => c != '\n',
            Reach::ContinuedLine => c != '\n' || is_escaped,
            Reach::Lines => true,
        };
        if !goes_on {
            return None;
        }
    }
    None
}

/// Of what follows a raw string's opening quote. Its delimiter has at most 16 characters.
fn raw_length(text: &str) -> Option<usize> {
    let open = text.bytes().take(17).position(|byte| byte == b'(')?;
    let close = format!("){}\"", &text[..open]);
    Some(text.find(&close).map_or(text.len(), |at| at + close.len()))
}

#[cfg(test)]
mod tests {
    use crate::language::Languages;

    #[test]
    fn each_language_has_its_own_comments_and_quotes() {
        for (language, text, expected) in [
            (
                "c",
                r#"a$"/*\""/* " */1'000// b"#,
                r#"a$|"/*\""|/* " */|1'000|// b"#,
            ),
            ("c", "don't /*\nx", "don|'t /*|x"),
            ("c++", r#"R"x(a)")x"::b"#, r#"R"x(a)")x"|::|b"#),
            ("python", "'''a\n'b'''//é# it's", "'''a\n'b'''|/|/|é|# it's"),
            ("rust", r"<'a,'b>'\'' 'é'", r"<|'|a|,|'|b|>|'\''|'é'"),
            ("java", "\"open\n\"b\"", "\"|open|\"b\""),
        ] {
            let lexicon = &Languages::shipped().named(language).unwrap().lexicon;
            let tokens = Vec::from_iter(lexicon.tokens(text).map(|it| it.text));
            assert_eq!(tokens.join("|"), expected);
        }
    }

    #[test]
    fn a_comment_counts_as_white_space() {
        let lexicon = &Languages::shipped().named("c").unwrap().lexicon;
        let words = lexicon
            .tokens("a/*\n*/b\n/**/c(d")
            .filter(|it| it.is_word());
        assert_eq!(
            Vec::from_iter(words.map(|it| (it.line, it.spaced, it.starts_line))),
            [
                (1, false, true),
                (2, true, false),
                (3, true, true),
                (3, false, false)
            ]
        );
    }
}
