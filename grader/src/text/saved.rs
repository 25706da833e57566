//! Saves new text in the way that a person's editor saved the old.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

/// `text` in the encoding and with the line ends of the file `old`. Unchanged lines keep their bytes.
pub fn saved_like(old: &[u8], text: &str) -> Vec<u8> {
    let before = course_textio::decode(old);
    let count = |byte: u8| old.iter().filter(|it| **it == byte).count();
    let line_end = match (count(b'\r'), count(b'\n')) {
        (1.., 0) => "\r",
        (returns, feeds) if 2 * returns > feeds => "\r\n",
        _ => "\n",
    };
    let [was, is] = [&*before, text].map(|it| Vec::from_iter(it.split_inclusive('\n')));
    let mut starts = vec![0];
    for line in &was {
        starts.push(starts[starts.len() - 1] + line.len());
    }
    let diff = capture_diff_slices_deadline(
        Algorithm::Myers,
        &was,
        &is,
        Instant::now().checked_add(Duration::from_secs(1)),
    );
    let changes = diff.iter().filter(|it| it.tag() != DiffTag::Equal);
    let edits = Vec::from_iter(changes.map(|it| {
        let (lines, new) = (it.old_range(), is[it.new_range()].concat());
        (
            starts[lines.start]..starts[lines.end],
            new.replace('\n', line_end),
        )
    }));
    let saved = course_textio::splice(old, &edits);
    // A legacy encoding may lack one of the new characters.
    match course_textio::decode(&saved) == text {
        true => saved,
        false => text.replace('\n', line_end).into_bytes(),
    }
}

#[cfg(test)]
mod tests {
    use super::saved_like;

    #[test]
    fn the_mark_the_encoding_and_each_line_end_stay() {
        for (old, text, new) in [
            (
                &b"\xEF\xBB\xBFa\r\nb\r\n"[..],
                "c\nb\nd\n",
                &b"\xEF\xBB\xBFc\r\nb\r\nd\r\n"[..],
            ),
            (b"caf\xE9\r\n1\n2\n", "café\n1\n3\n", b"caf\xE9\r\n1\n3\n"),
            (b"\xFF\xFEa\0\r\0\n\0", "b\n", b"\xFF\xFEb\0\r\0\n\0"),
            (b"caf\xE9\r\n", "café\nπ\n", "café\r\nπ\r\n".as_bytes()),
            (b"", "a", b"a"),
        ] {
            assert_eq!(saved_like(old, text), new, "{text}");
        }
    }
}
