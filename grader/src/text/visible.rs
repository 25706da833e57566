//! Makes untrusted text safe to show, and makes differences that cannot be seen visible.

use std::fmt::Write;

use super::phrases::{count, shortened};

/// Replaces whatever a terminal would act on, or would use to reorder text. Tabs and newlines stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unseen(c) && c != '\n' && c != '\t' {
            escape(c, &mut shown);
        } else {
            shown.push(c);
        }
    }
    shown
}

/// One line with tabs, trailing spaces and invisible characters spelt out.
pub fn revealed(line: &str) -> String {
    spelt(
        line,
        |c| is_unseen(c) || (c.is_whitespace() && c != ' '),
        line.trim_end_matches(' ').len(),
    )
}

/// One line with every space and everything outside ASCII spelt out too, for when two lines that
/// differ might still look alike.
pub fn fully_revealed(line: &str) -> String {
    spelt(&line.replace('\\', "\\\\"), |c| !c.is_ascii_graphic(), 0)
}

/// Output as text. A byte that is not UTF-8 becomes a private-use character, which is shown as
/// `\xNN`.
pub fn as_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(
            chunk
                .invalid()
                .iter()
                .filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte))),
        );
    }
    text
}

/// Whether it is no text in any usual encoding.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.contains(&0) && course_textio::decode(bytes).contains('\0')
}

/// Whether this is a stray byte from [`as_text`].
pub fn is_stray_byte(c: char) -> bool {
    (STRAY_BYTES..=STRAY_BYTES + 0xFF).contains(&u32::from(c))
}

/// The start of a text: at most so many lines, none of them overlong.
pub fn excerpt(text: &str, max_lines: usize) -> String {
    let mut lines: Vec<String> = text
        .lines()
        .take(max_lines)
        .map(|line| printable(&shortened(line, 240)))
        .collect();
    match text.lines().count().saturating_sub(max_lines) {
        0 => {}
        more => lines.push(format!("… and {}", count(more, "more line"))),
    }
    lines.join("\n")
}

/// The start and the end of a text, as for a trace, whose last line says what went wrong.
pub fn both_ends(text: &str, max_lines: usize) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let (half, left_out) = (max_lines / 2, lines.len().saturating_sub(max_lines));
    if left_out < 2 {
        return excerpt(text, usize::MAX);
    }
    let [start, end] = [&lines[..half], &lines[half + left_out..]]
        .map(|part| excerpt(&part.join("\n"), usize::MAX));
    format!("{start}\n… {} left out …\n{end}", count(left_out, "line"))
}

/// The text without the escapes that colour a terminal or clear it.
pub fn without_escapes(text: &str) -> String {
    // Only a stretch that has an escape is stripped, since stripping also drops other control
    // characters, which may be the very mistake.
    let strip = |line: &str| match line.contains("\x1b[") {
        true => anstream::adapter::strip_str(line).to_string(),
        false => line.to_owned(),
    };
    text.split_inclusive('\n').map(strip).collect()
}

const STRAY_BYTES: u32 = 0x10_FF00;

fn is_unseen(c: char) -> bool {
    c.is_control()
        || is_stray_byte(c)
        || matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

fn spelt(line: &str, needs_escape: impl Fn(char) -> bool, dots_from: usize) -> String {
    let mut shown = String::with_capacity(line.len());
    for (index, c) in line.char_indices() {
        match c {
            ' ' if index >= dots_from => shown.push('·'),
            c if needs_escape(c) => escape(c, &mut shown),
            c => shown.push(c),
        }
    }
    shown
}

fn escape(c: char, shown: &mut String) {
    // Writing to a string cannot fail.
    let _ = match c {
        '\t' | '\r' | '\n' | '\0' => write!(shown, "{}", c.escape_debug()),
        c if c.is_ascii() || is_stray_byte(c) => write!(shown, "\\x{:02x}", u32::from(c) & 0xFF),
        c => write!(shown, "{}", c.escape_unicode()),
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_escapes_and_stray_bytes_are_spelt_out() {
        assert_eq!(
            printable(&as_text(b"\x1b[2Ja\tb\xff\0\n")),
            "\\x1b[2Ja\tb\\xff\\0\n"
        );
    }

    #[test]
    fn blanks_that_cannot_be_seen_are_revealed() {
        assert_eq!(revealed("a b\tc\u{a0}  "), "a b\\tc\\u{a0}··");
        assert_eq!(fully_revealed("а a"), "\\u{430}·a");
    }
}
