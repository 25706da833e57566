//! Turns the bytes of a text file into text, whichever editor saved it.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8 or UTF-16 (with or without a byte order mark), or failing
/// those Windows-1252. CRLF and CR become `\n`; nothing else changes.
///
/// ```
/// assert_eq!(course_textio::decode(b"caf\xE9\r\n"), "café\n");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = detect(bytes);
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

/// Replaces ranges of the text that [`decode`] gives, and returns the whole file in its own
/// encoding, with its own mark and line ends. The ranges must be in order, and must not overlap.
///
/// ```
/// let edited = course_textio::splice(b"caf\xE9\r\n1\r\n", &[(6..7, "2".into())]);
/// assert_eq!(edited, b"caf\xE9\r\n2\r\n");
/// ```
pub fn splice(bytes: &[u8], edits: &[(Range<usize>, String)]) -> Vec<u8> {
    let (encoding, mark) = detect(bytes);
    let (whole, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // The decoded text is one byte shorter for each CRLF before a place.
    let crlfs = whole.match_indices("\r\n").enumerate();
    let newlines: Vec<usize> = crlfs.map(|(earlier, (at, _))| at - earlier).collect();
    let place = |at: usize| at + newlines.partition_point(|&newline| newline < at);
    let (mut text, mut copied) = (String::new(), 0);
    for (range, new) in edits {
        text += &whole[copied..place(range.start)];
        text += new;
        copied = place(range.end);
    }
    text += &whole[copied..];
    let body = if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(&text).0.into_owned()
    };
    [&bytes[..mark], &body].concat()
}

/// The encoding, and the length of its byte order mark.
///
/// A statistical detector such as chardetng does not know UTF-16 without a mark, and takes short
/// Western texts for other scripts: `áéíóú` for Hebrew, even when told to expect Western Europe.
fn detect(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (without_mark(bytes), 0))
}

fn without_mark(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16 every ASCII character has one zero byte, always on the same
    // side. Text in any other encoding has no zeros, or a stray one.
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let little = pairs.iter().filter(|[a, b]| *a != 0 && *b == 0).count();
    let big = pairs.iter().filter(|[a, b]| *a == 0 && *b != 0).count();
    let shows = |this: usize, other: usize| {
        odd_byte.is_empty() && this * 3 > pairs.len() && this > other * 4
    };
    if shows(little, big) {
        UTF_16LE
    } else if shows(big, little) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    const TEXT: &str = "Zoë’s café\t \n\nend";

    #[test]
    fn unicode_reads_the_same_with_or_without_a_mark() {
        for text in [TEXT.to_owned(), format!("\u{FEFF}{TEXT}")] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes), TEXT);
            }
        }
    }

    #[test]
    fn other_bytes_are_windows_1252() {
        assert_eq!(decode(b"Zo\xEB\x92s caf\xE9\t \n\nend"), TEXT);
    }

    #[test]
    fn short_western_text_is_not_taken_for_another_script() {
        for text in ["Anaïs", "Eirik Bøe", "£5", "5 µs", "áéíóú", "½¼¾"] {
            let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(text);
            assert_eq!(decode(&bytes), text);
        }
    }

    #[test]
    fn every_line_ending_becomes_a_newline() {
        assert_eq!(decode(b"a\r\nb\rc\n\r\r\n"), "a\nb\nc\n\n\n");
    }

    #[test]
    fn a_stray_zero_byte_is_not_utf_16() {
        assert_eq!(decode(b"int main;\0"), "int main;\0");
        assert_eq!(decode(b""), "");
    }
}
