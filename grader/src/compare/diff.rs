//! Shows where two texts first differ, so that the difference can be seen.

use similar::{Algorithm, ChangeTag, capture_diff_slices};

use super::difference::Difference;
use crate::model::{DiffLine, Evidence, Side};
use crate::text::{as_text, count, fully_revealed, revealed, shortened};

const CONTEXT_LINES: usize = 2;
/// Only this many lines are lined up, which keeps the time linear however long the texts are.
const COMPARED_LINES: usize = 30;
const SHOWN_LINES: usize = 5;
const WIDTH: usize = 100;

/// Without trailing blanks, carriage returns and final blank lines. Every line ends in a newline.
pub fn tidy(text: &str) -> String {
    let lines = text.trim_end_matches([' ', '\t', '\r', '\n']).lines();
    lines
        .map(|line| line.trim_end_matches([' ', '\t', '\r']).replace('\r', "\n") + "\n")
        .collect()
}

/// Explains two files that are known to differ and are not text, with the bytes round the first
/// difference.
pub fn in_hex(expected: &[u8], actual: &[u8]) -> Difference {
    const ROW: usize = 16;
    let at = expected
        .iter()
        .zip(actual)
        .take_while(|(a, b)| a == b)
        .count();
    let message = match (expected.get(at), actual.get(at)) {
        (Some(want), Some(got)) => {
            format!("The byte at offset {at} is {got:#04x}, and should be {want:#04x}.")
        }
        _ => format!(
            "There are {}, and should be {}. They agree up to offset {at}.",
            count(actual.len(), "byte"),
            expected.len()
        ),
    };
    let start = at / ROW * ROW;
    let row = |name: &str, bytes: &[u8]| {
        let shown = bytes
            .iter()
            .skip(start)
            .take(ROW)
            .map(|byte| format!(" {byte:02x}"));
        format!("{name:>8}{}\n", shown.collect::<String>())
    };
    let text = row("expected", expected)
        + &row("yours", actual)
        + &" ".repeat(9 + 3 * (at - start))
        + "^^";
    Difference::new(message).showing(Evidence::Text {
        title: format!("The bytes from offset {start}, in hex"),
        text,
    })
}

/// Both as text, or `None` if they are the same bytes.
pub fn as_texts(expected: &[u8], actual: &[u8]) -> Option<(String, String)> {
    // Output in a legacy encoding is taken as such only where the expected text is in one too.
    let is_legacy = str::from_utf8(expected).is_err() && str::from_utf8(actual).is_err();
    let read = if is_legacy {
        course_textio::decode
    } else {
        as_text
    };
    (expected != actual).then(|| (course_textio::decode(expected), read(actual)))
}

/// Compares all but trailing blanks and final blank lines.
pub fn by_lines(expected: &[u8], actual: &[u8]) -> Result<(), Difference> {
    match as_texts(expected, actual).map(|(expected, actual)| (tidy(&expected), tidy(&actual))) {
        Some((expected, actual)) if expected != actual => Err(between(&expected, &actual)),
        _ => Ok(()),
    }
}

/// Explains two texts that are known to differ.
pub fn between(expected: &str, actual: &str) -> Difference {
    let common = expected.floor_char_boundary(
        expected
            .bytes()
            .zip(actual.bytes())
            .take_while(|(a, b)| a == b)
            .count(),
    );
    let start = line_start(expected, common);
    let number = 1 + expected[..start].matches('\n').count();
    let (want, got) = (first_line(&expected[start..]), first_line(&actual[start..]));
    let squeezed = |line: &str| line.split_whitespace().collect::<String>();
    let message = if actual.is_empty() {
        "The program printed nothing.".to_owned()
    } else if got.is_empty() {
        format!("The output ends too soon: line {number} is missing.")
    } else if want.is_empty() {
        format!("The output goes on after its end: line {number} should not be there.")
    } else if want.strip_suffix('\n') == Some(got) {
        format!("Line {number} lacks the newline at its end.")
    } else if got.strip_suffix('\n') == Some(want) {
        format!("Line {number} should not end in a newline.")
    } else if squeezed(want) == squeezed(got) {
        format!("Line {number} differs only in its spacing.")
    } else if want.to_lowercase() == got.to_lowercase() {
        format!("Line {number} differs only in capital letters.")
    } else {
        format!(
            "Line {number} differs, from column {}.",
            1 + expected[start..common].chars().count()
        )
    };
    Difference::new(message).showing(at(expected, common, actual, common))
}

/// The lines round a difference that lies at these offsets.
pub fn at(expected: &str, expected_at: usize, actual: &str, actual_at: usize) -> Evidence {
    let (want, got) = (
        Excerpt::new(expected, expected_at),
        Excerpt::new(actual, actual_at),
    );
    // Blanks of any kind look alike, and so may letters from different alphabets.
    let look = |line: Option<&&str>| -> String {
        let seen = line
            .into_iter()
            .flat_map(|line| line.chars())
            .filter(|c| !c.is_whitespace());
        seen.map(|c| if c.is_ascii() { c } else { '?' }).collect()
    };
    let (first_wanted, first_got) = (want.lines.first(), got.lines.first());
    let foreign = |text: &str, at: usize| text[at..].chars().next().is_some_and(|c| !c.is_ascii());
    let alike = look(first_wanted) == look(first_got)
        || foreign(expected, expected_at)
        || foreign(actual, actual_at);
    let unended = [first_wanted, first_got]
        .into_iter()
        .flatten()
        .any(|line| !line.ends_with('\n'));
    let line = |side, number, text: &str, column| {
        let text = around(
            if alike && unended {
                text
            } else {
                text.trim_end_matches('\n')
            },
            column,
        );
        DiffLine {
            side,
            number,
            text: if alike && side != Side::Both {
                fully_revealed(&text)
            } else {
                revealed(&text)
            }
            .replace("\\u{2026}", "…"),
        }
    };

    let before = actual[..line_start(actual, actual_at)]
        .lines()
        .rev()
        .take(CONTEXT_LINES)
        .enumerate();
    let mut lines: Vec<DiffLine> = before
        .map(|(back, text)| line(Side::Both, got.number - 1 - back, text, 0))
        .collect();
    lines.reverse();
    let operations = capture_diff_slices(Algorithm::Myers, &want.lines, &got.lines);
    // Only the first stretch of changes: a later one might show lines whose difference is out of
    // view.
    let changes = operations.iter().flat_map(|operation| {
        operation
            .iter_changes(&want.lines, &got.lines)
            .take(SHOWN_LINES)
    });
    // The lines of each side that have been shown.
    let mut passed = [0, 0];
    for change in changes {
        passed = [
            change.old_index().map_or(passed[0], |it| it + 1),
            change.new_index().map_or(passed[1], |it| it + 1),
        ];
        let (side, excerpt, index) = match change.tag() {
            ChangeTag::Delete => (Side::Expected, &want, change.old_index()),
            ChangeTag::Insert => (Side::Actual, &got, change.new_index()),
            ChangeTag::Equal => (Side::Both, &got, change.new_index()),
        };
        let index = index.unwrap_or(0);
        let shown = line(
            side,
            excerpt.number + index,
            change.value(),
            if index == 0 { excerpt.column } else { 0 },
        );
        let twin =
            |earlier: &DiffLine| earlier.side == Side::Expected && earlier.text == shown.text;
        if let Some(twin) = lines.iter().position(twin).filter(|_| side == Side::Actual) {
            lines.remove(twin);
            continue;
        }
        lines.push(shown);
        if side == Side::Both {
            break;
        }
    }
    let rest = |text: &str, at: usize, shown: usize| {
        text[line_start(text, at)..]
            .lines()
            .skip(shown)
            .map(str::to_owned)
            .take(10_000)
            .collect::<Vec<_>>()
    };
    if rest(expected, expected_at, passed[0]) != rest(actual, actual_at, passed[1]) {
        lines.push(DiffLine {
            side: Side::Both,
            number: 0,
            text: "… more lines differ below".to_owned(),
        });
    }
    Evidence::Diff { lines }
}

/// The lines of a text from a difference on, with their newlines.
struct Excerpt<'a> {
    lines: Vec<&'a str>,
    number: usize,
    column: usize,
}

impl<'a> Excerpt<'a> {
    fn new(text: &'a str, at: usize) -> Self {
        let start = line_start(text, at);
        Self {
            lines: text[start..]
                .split_inclusive('\n')
                .take(COMPARED_LINES)
                .collect(),
            number: 1 + text[..start].matches('\n').count(),
            column: text[start..at].chars().count(),
        }
    }
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

fn first_line(text: &str) -> &str {
    text.split_inclusive('\n').next().unwrap_or_default()
}

/// The part of a long line that holds the column.
fn around(line: &str, column: usize) -> String {
    let skipped = if column < WIDTH - 20 {
        0
    } else {
        column - WIDTH / 3
    };
    let rest: String = line.chars().skip(skipped).take(WIDTH + 1).collect();
    format!(
        "{}{}",
        if skipped > 0 { "…" } else { "" },
        shortened(&rest, WIDTH)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(expected: &str, actual: &str) -> (String, Vec<String>) {
        let difference = between(expected, actual);
        let Evidence::Diff { lines } = &difference.evidence[0] else {
            panic!("not a diff")
        };
        let sign = |side| ["=", "-", "+"][side as usize];
        (
            difference.message,
            lines
                .iter()
                .map(|line| format!("{}{} {}", sign(line.side), line.number, line.text))
                .collect(),
        )
    }

    #[test]
    fn the_first_difference_is_shown_with_what_leads_to_it() {
        let (message, lines) = shown("a\nb\nc\nsum 3\ne\nf\n", "a\nb\nc\nsum 4\ne\ng\n");
        assert_eq!(message, "Line 4 differs, from column 5.");
        assert_eq!(
            lines,
            [
                "=2 b",
                "=3 c",
                "-4 sum 3",
                "+4 sum 4",
                "=5 e",
                "=0 … more lines differ below"
            ]
        );
    }

    #[test]
    fn differences_that_cannot_be_seen_are_spelt_out() {
        assert_eq!(shown("a b\n", "a\tb\n").1, ["-1 a·b", "+1 a\\tb"]);
        assert_eq!(shown("a\n", "a").1, ["-1 a\\n", "+1 a"]);
        assert_eq!(shown("cat\n", "c\u{430}t\n").1, ["-1 cat", "+1 c\\u{430}t"]);
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let (_, lines) = shown(
            &format!("{}a\n", "x".repeat(500)),
            &format!("{}b\n", "x".repeat(500)),
        );
        assert!(
            lines[0].ends_with("xa") && lines[1].ends_with("xb") && lines[0].len() < 60,
            "{lines:?}"
        );
    }
}
