//! A source that may not parse, made fit for patterns: its comments and literals are blanked.

use std::ops::Range;

use super::catalogue::Scope;
use crate::language::lexer::{Lexicon, TokenKind};
use crate::language::source::{Location, SourceFile};

/// Every offset means the same place in the file and in both of its copies.
pub struct Code<'a> {
    file: &'a SourceFile,
    without_comments: Vec<u8>,
    /// Also without what is between a literal's quotes.
    pub bare: Vec<u8>,
}

/// Where a tool points.
pub struct Spot<'a> {
    pub code: &'a Code<'a>,
    pub line: usize,
    bytes: Range<usize>,
    /// The start of the token at the caret, or of the next one, which may be on a later line.
    caret: Option<usize>,
}

impl<'a> Code<'a> {
    pub fn new(file: &'a SourceFile, lexicon: &Lexicon) -> Self {
        let text = file.text.as_bytes();
        let (mut without_comments, mut bare) = (text.to_vec(), text.to_vec());
        let blank = |bytes: &mut [u8], filler: u8| {
            let visible = bytes.iter_mut().filter(|byte| **byte != b'\n');
            visible.for_each(|byte| *byte = filler);
        };
        // A quote or a comment that is never closed must stay in sight, since it is the mistake.
        let mut lexicon = lexicon.clone();
        lexicon.unclosed_runs_on = false;
        for token in lexicon.tokens(&file.text) {
            let (start, end) = (token.start, token.end());
            match token.kind {
                TokenKind::Comment => {
                    blank(&mut without_comments[start..end], b' ');
                    blank(&mut bare[start..end], b' ');
                }
                TokenKind::Quoted => {
                    let prefix = token.text.find(|c: char| !c.is_alphanumeric()).unwrap_or(0);
                    blank(&mut bare[start + prefix + 1..end - 1], b'~');
                }
                _ => {}
            }
        }
        Self {
            file,
            without_comments,
            bare,
        }
    }

    pub fn name(&self) -> &str {
        &self.file.name
    }

    pub fn text(&self, range: Range<usize>) -> String {
        String::from_utf8_lossy(&self.without_comments[range]).into_owned()
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.bare[..offset].split(|it| *it == b'\n').count()
    }

    pub fn location(&self, line: usize) -> Location {
        Location::new(&self.file.name, line)
    }

    /// A line past the end, where tools report the end of the file, counts as the last one.
    pub fn spot(&self, line: usize, left_of_caret: Option<&str>) -> Option<Spot<'_>> {
        let lines = self.file.text.split_inclusive('\n').take(line);
        let (index, text) = lines.clone().enumerate().last()?;
        let start = lines.map(str::len).sum::<usize>() - text.len();
        let text = text.trim_end_matches('\n');
        let next_token = |column: usize| {
            let rest = &self.bare[start + column..];
            self.bare.len() - rest.trim_ascii_start().len()
        };
        let column = left_of_caret.and_then(|left| length_of(left, text));
        Some(Spot {
            code: self,
            line: index + 1,
            bytes: start..start + text.len(),
            caret: column.map(next_token),
        })
    }
}

impl<'a> Spot<'a> {
    /// The offset at which a part of the file starts, and that part.
    pub fn part(&self, scope: Scope) -> Option<(usize, &'a [u8])> {
        let (code, line) = (self.code, self.bytes.clone());
        Some(match scope {
            Scope::Message => return None,
            Scope::Line => (line.start, &code.without_comments[line]),
            Scope::After => (self.caret?, &code.bare[self.caret?..]),
            Scope::Before => (0, &code.bare[..self.caret?]),
            Scope::Above => (0, &code.bare[..line.start]),
            Scope::File => (0, &code.bare),
        })
    }
}

/// How much of `line` was quoted as `start`, by a tool that may have changed its white space.
fn length_of(start: &str, line: &str) -> Option<usize> {
    let mut rest = line;
    for word in start.split_whitespace() {
        rest = rest.trim_start().strip_prefix(word)?;
    }
    Some(line.len() - rest.len())
}
