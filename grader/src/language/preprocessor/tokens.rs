//! C and C++ as the preprocessor sees them: words, literals and single marks, with no comments.

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub line: usize,
    /// Whether white space or a comment comes before it.
    pub spaced: bool,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.bytes().all(is_word_byte) && !self.text.starts_with(|c: char| c.is_ascii_digit())
    }
}

/// The text must have no backslash at the end of a line: see [`spliced`].
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut at, mut line, mut starts_line) = (0, 1, true);
    std::iter::from_fn(move || {
        let mut spaced = false;
        loop {
            let rest = &text[at..];
            let (length, blank) = match rest.as_bytes() {
                [] => return None,
                [b'/', b'/', ..] => (rest.find('\n').unwrap_or(rest.len()), true),
                [b'/', b'*', ..] => (rest[2..].find("*/").map_or(rest.len(), |end| end + 4), true),
                [b' ' | b'\t'..=b'\r' | 0, ..] => (1, true),
                _ => (token_length(rest), false),
            };
            let token = Token {
                text: undigraphed(&rest[..length]),
                line,
                spaced,
                starts_line,
            };
            at += length;
            line += rest[..length].bytes().filter(|&byte| byte == b'\n').count();
            if !blank {
                starts_line = false;
                return Some(token);
            }
            spaced = true;
            starts_line |= rest.starts_with('\n');
        }
    })
}

/// Joins each line that ends in a backslash to the next. Later lines keep their numbers.
pub fn spliced(text: &str) -> String {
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

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$' || !byte.is_ascii()
}

fn token_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let word = bytes.iter().take_while(|&&byte| is_word_byte(byte)).count();
    match bytes {
        [b'"' | b'\'', ..] => quoted_length(bytes),
        [b'<', b':', b':', ..] => 1,
        [b'<', b'%' | b':', ..] | [b'%', b'>' | b':', ..] | [b':', b'>' | b':', ..] => 2,
        [b'.', b'.', b'.', ..] => 3,
        // A quote inside a number separates its digits.
        [b'0'..=b'9', ..] => (1..bytes.len())
            .find(|&at| {
                !is_word_byte(bytes[at + usize::from(bytes[at] == b'\'' && at + 1 < bytes.len())])
            })
            .unwrap_or(bytes.len()),
        _ if matches!(&text[..word], "R" | "LR" | "uR" | "UR" | "u8R") => {
            word + raw_length(&text[word..]).unwrap_or(0)
        }
        _ => word.max(1),
    }
}

/// A quote that is never closed runs to the end of its line.
fn quoted_length(bytes: &[u8]) -> usize {
    let mut escaped = false;
    for (at, &byte) in bytes.iter().enumerate().skip(1) {
        match byte {
            b'\n' => return at,
            _ if byte == bytes[0] && !escaped => return at + 1,
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    bytes.len()
}

fn raw_length(text: &str) -> Option<usize> {
    let open = text
        .strip_prefix('"')?
        .bytes()
        .take(17)
        .position(|byte| byte == b'(')?;
    let close = format!("){}\"", &text[1..=open]);
    Some(text.find(&close).map_or(text.len(), |at| at + close.len()))
}

fn undigraphed(text: &str) -> &str {
    match text {
        "<%" => "{",
        "%>" => "}",
        "<:" => "[",
        ":>" => "]",
        "%:" => "#",
        other => other,
    }
}
