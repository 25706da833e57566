//! Says where two texts first differ, and shows the lines there as a diff.

use super::alignment::{ChangeKind, Outputs, common_prefix, hunks};
use super::difference::Difference;
use crate::model::{DiffLine, Evidence, Side};
use crate::text::{as_text, count, fully_revealed, revealed, shortened};

const CONTEXT_LINES: usize = 2;
/// Only this many lines are lined up, which keeps the time linear however long the texts are.
const COMPARED_LINES: usize = 30;
/// Of each side.
const SHOWN_LINES: usize = 5;
const WIDTH: usize = 100;
/// They show what was cut off or typed, so they are never spelt out.
const OWN_MARKS: [char; 3] = ['…', '«', '»'];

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
    let at = common_prefix(expected, actual);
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
    let common = Outputs { expected, actual }.first_difference();
    let start = line_start(expected, common);
    let number = 1 + expected[..start].matches('\n').count();
    let (want, got) = (first_line(&expected[start..]), first_line(&actual[start..]));
    let lines = Outputs {
        expected: want,
        actual: got,
    };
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
    } else {
        let column = 1 + expected[start..common].chars().count();
        match lines.kind() {
            ChangeKind::Spacing => format!("Line {number} differs only in its spacing."),
            ChangeKind::Capitals => format!("Line {number} differs only in capital letters."),
            _ => format!("Line {number} differs, from column {column}."),
        }
    };
    Difference::new(message).showing(at(expected, common, actual, common))
}

/// The lines round a difference that lies at these offsets: those that lead to it, the first hunk,
/// and the line after that.
pub fn at(expected: &str, expected_at: usize, actual: &str, actual_at: usize) -> Evidence {
    let want = Excerpt::new(expected, expected_at);
    let got = Excerpt::new(actual, actual_at);
    let (missing, extra) = match hunks(&want.lines, &got.lines).first() {
        // Where lines are only missing, the student's own line in their place is shown too.
        Some(hunk) if hunk.actual.end == 0 && hunk.expected.start == 0 && !got.lines.is_empty() => {
            (want.lines.len().min(hunk.expected.end + 1), 1)
        }
        Some(hunk) if hunk.expected.start == 0 => (hunk.expected.end, hunk.actual.end),
        // They differ in their newline alone.
        _ if first_line(want.text) != first_line(got.text) => (1, 1),
        _ => (0, 0),
    };
    let first = [want.first_line(), got.first_line()];
    let is_hard_to_see = is_hard_to_see(first);
    let pair = |index: usize| {
        if index == 0 {
            return shown_pair(first, is_hard_to_see);
        }
        let expected = want.lines[..missing].get(index).unwrap_or(&"");
        let actual = got.lines[..extra].get(index).unwrap_or(&"");
        let lines = Outputs { expected, actual };
        let at = lines.first_difference();
        let spell_out = is_hard_to_see || lines.kind() == ChangeKind::Spacing;
        shown_pair([(expected, at), (actual, at)], spell_out)
    };
    let mut shown = (missing.min(SHOWN_LINES), extra.min(SHOWN_LINES));
    let pairs = Vec::from_iter((0..shown.0.max(shown.1)).map(pair));

    let mut lines = Vec::new();
    let mut add = |side, number, text| lines.push(DiffLine { side, number, text });
    let context = |line: &str| revealed(&around(line, 0));
    let before = actual[..line_start(actual, actual_at)].lines().rev();
    let before = Vec::from_iter(before.take(CONTEXT_LINES));
    for (back, line) in before.into_iter().enumerate().rev() {
        add(Side::Both, got.number - 1 - back, context(line));
    }
    for (index, [line, _]) in pairs[..shown.0].iter().enumerate() {
        add(Side::Expected, want.number + index, line.clone());
    }
    for (index, [_, line]) in pairs[..shown.1].iter().enumerate() {
        add(Side::Actual, got.number + index, line.clone());
    }
    if let Some(line) = got.lines.get(extra)
        && want.lines.get(missing) == Some(line)
        && shown == (missing, extra)
    {
        add(Side::Both, got.number + extra, context(line));
        shown = (missing + 1, extra + 1);
    }
    if !want.lines_after(shown.0).eq(got.lines_after(shown.1)) {
        add(Side::Both, 0, "… more lines differ below".to_owned());
    }
    Evidence::Diff { lines }
}

/// An expected line and the actual one, each with the offset at which it differs.
type LinePair<'a> = [(&'a str, usize); 2];

/// Blanks of any kind look alike, and so may letters from different alphabets.
fn is_hard_to_see(pair: LinePair) -> bool {
    let [one, other] = pair.map(|(line, _)| {
        let seen = line.chars().filter(|c| !c.is_whitespace());
        seen.map(|c| if c.is_ascii() { c } else { '?' })
    });
    let is_foreign = |(line, at): (&str, usize)| {
        line[at..].starts_with(|c: char| !c.is_ascii() && !OWN_MARKS.contains(&c))
    };
    one.eq(other) || pair.into_iter().any(is_foreign)
}

/// Each line, cut down to the part that differs if it is long.
fn shown_pair(pair: LinePair, spell_out: bool) -> [String; 2] {
    let is_unended = |(line, _): (&str, usize)| !line.is_empty() && !line.ends_with('\n');
    let shows_newline = spell_out && pair.into_iter().any(is_unended);
    pair.map(|(line, at)| {
        let column = line[..at].chars().count();
        let text = match shows_newline {
            true => around(line, column),
            false => around(line.trim_end_matches('\n'), column),
        };
        match spell_out {
            true => OWN_MARKS.iter().fold(fully_revealed(&text), |text, mark| {
                text.replace(&mark.escape_unicode().to_string(), &mark.to_string())
            }),
            false => revealed(&text),
        }
    })
}

/// A text from the line of a difference on.
struct Excerpt<'a> {
    text: &'a str,
    /// The first few, without their newlines.
    lines: Vec<&'a str>,
    /// Of the first line.
    number: usize,
    /// Where the first line differs.
    offset: usize,
}

impl<'a> Excerpt<'a> {
    fn new(whole: &'a str, at: usize) -> Self {
        let (before, text) = whole.split_at(line_start(whole, at));
        Self {
            text,
            lines: text.split_terminator('\n').take(COMPARED_LINES).collect(),
            number: 1 + before.matches('\n').count(),
            offset: at - before.len(),
        }
    }

    fn first_line(&self) -> (&'a str, usize) {
        (first_line(self.text), self.offset)
    }

    fn lines_after(&self, shown: usize) -> impl Iterator<Item = &'a str> {
        self.text.lines().skip(shown)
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
    fn both_sides_are_shown_however_many_lines_differ() {
        for length in 1..=40 {
            let (_, lines) = shown(&"right\n".repeat(length), &"wrong\n".repeat(length));
            for sign in ['-', '+'] {
                let count = lines.iter().filter(|line| line.starts_with(sign)).count();
                assert_eq!(count, length.min(SHOWN_LINES), "{lines:?}");
            }
        }
    }

    #[test]
    fn the_students_line_is_shown_where_lines_are_missing() {
        assert_eq!(
            shown("a\nb\nc\n", "b\nc\n").1,
            ["-1 a", "-2 b", "+1 b", "=2 c"]
        );
        let (_, lines) = shown("1\n2\n3\n4\n5\n6\n7\n8\n", "7\n8\n");
        assert_eq!(lines[4..], ["-5 5", "+1 7", "=0 … more lines differ below"]);
    }

    #[test]
    fn differences_that_cannot_be_seen_are_spelt_out() {
        assert_eq!(shown("a b\n", "a\tb\n").1, ["-1 a·b", "+1 a\\tb"]);
        assert_eq!(shown("a «1»\n", "a«1»\n").1, ["-1 a·«1»", "+1 a«1»"]);
        assert_eq!(shown("a\n", "a").1, ["-1 a\\n", "+1 a"]);
        assert_eq!(shown("1\na b\n", "2\na  b\n").1[3], "+2 a··b");
        assert_eq!(
            shown("a", "a\nb").1,
            ["-1 a", "+1 a\\n", "=0 … more lines differ below"]
        );
        assert_eq!(shown("cat\n", "c\u{430}t\n").1, ["-1 cat", "+1 c\\u{430}t"]);
    }

    #[test]
    fn each_long_line_is_shown_where_it_differs() {
        let long = "x".repeat(500);
        let (_, lines) = shown(
            &format!("{long}a\n{long}b\n"),
            &format!("{long}c\n{long}d\n"),
        );
        let ends = Vec::from_iter(lines.iter().map(|line| &line[line.len() - 2..]));
        assert_eq!(ends, ["xa", "xb", "xc", "xd"]);
        assert!(lines.iter().all(|line| line.len() < 60), "{lines:?}");
    }
}
