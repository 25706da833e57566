//! The checkers that compare text: exactly, by lines, by tokens, in part, or with a pattern.

use anyhow::Result;
use regex::Regex;

use super::checker::{Checker, Review, Setting, Traits};
use super::diff::tidy;
use super::difference::{Difference, Output};
use super::{contains, diff};
use crate::model::{Case, Evidence, TokenOptions};
use crate::text::{as_text, excerpt, fully_revealed, shortened};

#[derive(PartialEq)]
pub enum TextChecker {
    Exact,
    Lines,
    Tokens,
    Contains,
    Regex,
}

impl Checker for TextChecker {
    fn name(&self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Lines => "lines",
            Self::Tokens => "tokens",
            Self::Contains => "contains",
            Self::Regex => "regex",
        }
    }

    fn traits(&self) -> Traits {
        Traits {
            reads_dialogue: true,
            takes_options: *self == Self::Tokens,
            expects_own_work: matches!(self, Self::Contains | Self::Regex),
            expects_pattern: *self == Self::Regex,
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, _: Setting) -> Result<Review> {
        let result = match self {
            Self::Contains => return Ok(contains::review(case, &output.plain_text())),
            Self::Regex => compare_to_pattern(&case.expected, &output.stdout),
            _ => self.compare_text(case, &case.expected, &output.stdout),
        };
        Ok(result.into())
    }

    fn compare_text(&self, case: &Case, expected: &[u8], actual: &[u8]) -> Result<(), Difference> {
        match self {
            Self::Exact => compare_bytes(expected, actual),
            // Only the expected stdout is a pattern, and not a file or another program's output.
            Self::Lines | Self::Regex => diff::by_lines(expected, actual),
            Self::Tokens => match diff::as_texts(expected, actual) {
                Some((expected, actual)) => {
                    compare_tokens(case.checker.options, &expected, &actual)
                }
                None => Ok(()),
            },
            Self::Contains => contains::find_lines(expected, &as_text(actual), &[]).map(drop),
        }
    }

    fn validate(&self, case: &Case) -> Result<(), String> {
        match self {
            Self::Regex => pattern(&case.expected).map(drop),
            _ => Ok(()),
        }
    }
}

fn compare_bytes(expected: &[u8], actual: &[u8]) -> Result<(), Difference> {
    if expected == actual {
        return Ok(());
    }
    let is_utf_16 = [&b"\xFF\xFE"[..], b"\xFE\xFF"]
        .iter()
        .any(|mark| expected.starts_with(mark));
    let is_binary = expected
        .iter()
        .any(|byte| byte.is_ascii_control() && !b"\t\n\r\x0C\x1B\x07\x08".contains(byte));
    if is_binary && !is_utf_16 {
        return Err(diff::in_hex(expected, actual));
    }
    // An editor's encoding and line ends are undone, unless the file has a carriage return in
    // the middle of a line, which the program must then print too.
    let may_decode = is_utf_16
        || !expected
            .windows(2)
            .any(|pair| pair[0] == b'\r' && pair[1] != b'\n')
        || (expected.ends_with(b"\r") && !expected.contains(&b'\n'));
    let (decoded, got) = (course_textio::decode(expected), as_text(actual));
    if may_decode && decoded == got {
        return Ok(());
    }
    let is_as_decoded = may_decode && (is_utf_16 || str::from_utf8(actual).is_ok());
    Err(diff::between(
        &if is_as_decoded {
            decoded
        } else {
            as_text(expected)
        },
        &got,
    ))
}

/// The expected file as a pattern for the whole of the tidied output.
fn pattern(expected: &[u8]) -> Result<Regex, String> {
    let text = tidy(&course_textio::decode(expected));
    let text = text.trim_end_matches('\n');
    // Alone first, so that the message quotes what the instructor wrote.
    let whole = Regex::new(text).and_then(|_| Regex::new(&format!(r"\A(?:{text})\n?\z")));
    whole.map_err(|error| format!("this is not a regular expression. {error}"))
}

fn compare_to_pattern(expected: &[u8], actual: &[u8]) -> Result<(), Difference> {
    let actual = tidy(&as_text(actual));
    if pattern(expected)
        .map_err(Difference::new)?
        .is_match(&actual)
    {
        return Ok(());
    }
    let title = "The pattern, as a regular expression".to_owned();
    let pattern = Evidence::Text {
        title,
        text: excerpt(&course_textio::decode(expected), 16),
    };
    Err(
        Difference::new("The output does not have the expected form.")
            .showing(pattern)
            .quoting(&actual),
    )
}

/// Words, and with `exact_spacing` the runs of white space between them, each with its offset.
fn tokens(text: &str, exact_spacing: bool) -> impl Iterator<Item = (usize, &str)> {
    let is_space = |byte: &u8| byte.is_ascii_whitespace() || *byte == 0x0B;
    let runs = text
        .as_bytes()
        .chunk_by(move |a, b| is_space(a) == is_space(b));
    runs.scan(0, |offset, run| {
        Some((std::mem::replace(offset, *offset + run.len()), run))
    })
    .filter(move |(_, run)| exact_spacing || !is_space(&run[0]))
    .map(|(start, run)| (start, &text[start..start + run.len()]))
}

pub fn compare_tokens(
    options: TokenOptions,
    expected: &str,
    actual: &str,
) -> Result<(), Difference> {
    let (mut wanted, mut given) = (
        tokens(expected, options.exact_spacing),
        tokens(actual, options.exact_spacing),
    );
    let quoted = |token: &str| format!("`{}`", fully_revealed(&shortened(token, 60)));
    let (message, expected_at, actual_at) = loop {
        match (wanted.next(), given.next()) {
            (None, None) => return Ok(()),
            (Some((_, want)), Some((_, got))) if tokens_match(options, want, got) => {}
            (Some((expected_at, want)), Some((actual_at, got))) => {
                let line = 1 + actual[..actual_at].matches('\n').count();
                let message = match (quoted(want), quoted(got)) {
                    (want, got) if want == got => {
                        format!("Line {line} has a long word that differs from the expected one.")
                    }
                    (want_quoted, got) => {
                        format!(
                            "Line {line} has {got} where {want_quoted} was expected{}.",
                            leeway(options, want)
                        )
                    }
                };
                break (message, expected_at, actual_at);
            }
            (Some(_), None) if actual.trim().is_empty() => return Err(diff::between(expected, "")),
            (Some((at, want)), None) => {
                break (
                    format!("The output ends where {} was expected.", quoted(want)),
                    at,
                    actual.len(),
                );
            }
            (None, Some((at, got))) => {
                break (
                    format!("The output goes on after its end, with {}.", quoted(got)),
                    expected.len(),
                    at,
                );
            }
        }
    };
    Err(Difference::new(message).showing(diff::at(expected, expected_at, actual, actual_at)))
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}

/// How far a number may be from this one. Either tolerance suffices.
fn tolerance(options: TokenOptions, want: f64) -> Option<f64> {
    let relative = options.relative_tolerance.map(|share| share * want.abs());
    options
        .absolute_tolerance
        .into_iter()
        .chain(relative)
        .reduce(f64::max)
}

pub fn tokens_match(options: TokenOptions, want: &str, got: &str) -> bool {
    // 0.3 - 0.2 is a hair more or less than 0.1 in binary, which must not decide a grade.
    let close = |(want, got): (f64, f64)| {
        tolerance(options, want).is_some_and(|most| {
            (want - got).abs() <= most + (2.0 * f64::EPSILON * want.abs()).min(most)
        })
    };
    want == got
        || (options.ignore_case && want.to_lowercase() == got.to_lowercase())
        || number(want).zip(number(got)).is_some_and(close)
}

fn leeway(options: TokenOptions, want: &str) -> String {
    number(want)
        .and_then(|want| tolerance(options, want))
        .map_or(String::new(), |most| format!(" (give or take {most:.1e})"))
}

#[cfg(test)]
mod tests {
    use super::TextChecker::{Contains, Exact, Lines, Tokens};
    use super::*;

    fn passes(checker: &dyn Checker, expected: &str, actual: &str) -> bool {
        checker
            .compare_text(&Case::default(), expected.as_bytes(), actual.as_bytes())
            .is_ok()
    }

    #[test]
    fn lines_ignores_only_what_trails() {
        assert!(passes(&Lines, "a b\nc\n", "a b \t\r\nc\n\n\n"));
        assert!(passes(&Lines, "a\n", "a"));
        for wrong in [
            " a b\nc\n",
            "a  b\nc\n",
            "a b\n\nc\n",
            "\na b\nc\n",
            "a b\nC\n",
            "a b\nc\0\n",
            "",
        ] {
            assert!(!passes(&Lines, "a b\nc\n", wrong), "{wrong:?}");
        }
    }

    #[test]
    fn an_expected_file_may_be_saved_on_windows() {
        for checker in [&Exact as &dyn Checker, &Lines, &Tokens] {
            assert!(
                passes(checker, "\u{FEFF}a\r\nb\r\n", "a\nb\n"),
                "{}",
                checker.name()
            );
            assert!(
                checker
                    .compare_text(&Case::default(), b"caf\xE9\n", "café\n".as_bytes())
                    .is_ok()
            );
        }
        assert!(compare_to_pattern(b"\xEF\xBB\xBFa\\d+\r\nb\r\n", b"a12\nb\n").is_ok());
    }

    #[test]
    fn exact_counts_every_byte() {
        for wrong in ["a", "a \n", "a\r\n", "a\n\n"] {
            assert!(!passes(&Exact, "a\n", wrong), "{wrong:?}");
        }
    }

    #[test]
    fn tokens_follow_their_options() {
        let plain = TokenOptions::default();
        let check = |options, expected, actual| compare_tokens(options, expected, actual).is_ok();
        assert!(check(plain, "a b\n", " a\n\nb"));
        assert!(
            !check(plain, "a 1", "A 1") && !check(plain, "1", "1.0") && !check(plain, "a", "a b")
        );
        assert!(check(
            TokenOptions {
                ignore_case: true,
                ..plain
            },
            "Yes",
            "YES"
        ));
        assert!(!check(
            TokenOptions {
                exact_spacing: true,
                ..plain
            },
            "a b\n",
            "a  b\n"
        ));

        let near = TokenOptions {
            absolute_tolerance: Some(0.1),
            relative_tolerance: Some(0.01),
            ..plain
        };
        assert!(check(near, "1.0 1000", "1.1 1.01e3"));
        for wrong in ["1.11 1000", "1 1011", "nan 1000", "inf 1000", "one 1000"] {
            assert!(!check(near, "1.0 1000", wrong), "{wrong:?}");
        }
    }

    #[test]
    fn a_pattern_must_match_the_whole_output() {
        assert!(compare_to_pattern(b"yes|no\n", b"no \n").is_ok());
        assert!(compare_to_pattern(b"yes|no\n", b"yes no\n").is_err());
        assert!(pattern(b"(").is_err());
    }

    #[test]
    fn exact_tells_a_carriage_return_from_a_newline_and_shows_binary_output_in_hex() {
        assert!(!passes(&Exact, "a\rb\n", "a\nb\n") && !passes(&Exact, "a\rb", "a\nb"));
        let fault = |expected, actual| {
            Exact
                .compare_text(&Case::default(), expected, actual)
                .unwrap_err()
                .message
        };
        assert_eq!(
            fault(b"\0\xFF\x01", b"\0\xFF\x02"),
            "The byte at offset 2 is 0x02, and should be 0x01."
        );
        assert_eq!(
            fault(b"\xE9\nab\n", b"\xE9\nax\n"),
            "Line 2 differs, from column 2."
        );
    }

    #[test]
    fn contains_wants_each_line_in_order_and_whole() {
        assert!(passes(
            &Contains,
            "Sum: 5\nyes\n",
            "Hi\nThe Sum: 5.\nI say yes!\n"
        ));
        for wrong in [
            "yes\nSum: 5\n",
            "Sum: 50\nyes\n",
            "Sum: 5.5\nyes\n",
            "Sum: 5\neyes\n",
        ] {
            assert!(!passes(&Contains, "Sum: 5\nyes\n", wrong), "{wrong}");
        }
        assert!(!passes(&Contains, "5\n", "-5\n") && !passes(&Contains, " #\n##\n", "#\n##\n"));
    }
}
