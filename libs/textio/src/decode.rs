//! Turns the bytes of a text file into text, whichever editor saved it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8 or UTF-16 (with or without a byte order mark), or failing
/// those Windows-1252. CRLF and CR become `\n`; nothing else changes.
///
/// ```
/// assert_eq!(course_textio::decode(b"caf\xE9\r\n"), "café\n");
/// ```
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// The encoding of a file that has no byte order mark.
fn guess(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16 every ASCII character has one zero byte, always on the same
    // side. Text in any other encoding has no zeros, or a stray one.
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let little = pairs.iter().filter(|[a, b]| *a != 0 && *b == 0).count();
    let big = pairs.iter().filter(|[a, b]| *a == 0 && *b != 0).count();
    let shows = |this: usize, other: usize| odd_byte.is_empty() && this * 3 > pairs.len() && this > other * 4;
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
    fn every_line_ending_becomes_a_newline() {
        assert_eq!(decode(b"a\r\nb\rc\n\r\r\n"), "a\nb\nc\n\n\n");
    }

    #[test]
    fn a_stray_zero_byte_is_not_utf_16() {
        assert_eq!(decode(b"int main;\0"), "int main;\0");
        assert_eq!(decode(b""), "");
    }
}
