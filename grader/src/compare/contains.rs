//! The `contains` checker: each expected line is somewhere in the output.

use std::ops::Range;

use super::checker::Review;
use super::diff::tidy;
use super::difference::Difference;
use super::words::denies;
use crate::model::Case;
use crate::text::{revealed, shortened};

/// An output that also holds another case's answer passes, since that may be part of a prompt. Staff
/// are told.
pub fn review(case: &Case, actual: &str) -> Review {
    let (others, wrong) = match &case.other_answers {
        Some(it) if it.are_wrong => (&it.lines[..], &it.lines[..]),
        Some(it) => (&it.lines[..], &[][..]),
        None => (&[][..], &[][..]),
    };
    let found = find_lines(&case.expected, actual, wrong);
    let mut review = Review::from(found.as_ref().map(drop).map_err(Clone::clone));
    if let Ok(starts) = found {
        let (actual, own) = (tidy(actual), expected_lines(&case.expected));
        let has = |line: &&String| has_line(&actual, line, &own);
        review.staff_message = others.iter().find(has).map(|line| {
            format!(
                "The output also has {}, which another case expects.",
                quoted(line)
            )
        });
        let follows_denial = |at: usize| {
            let before = actual[..at].rsplit(['\n', '.', ',', ':', '?', '!']).next();
            before.is_some_and(denies)
        };
        // Where it was found comes first, which nearly always saves a search of the whole output.
        let is_denied = |&(line, start): &(&String, usize)| {
            follows_denial(start)
                && !denies(line)
                && places(&actual, line, 0).all(|it| follows_denial(it.start))
        };
        let denial = denies(&actual).then(|| own.iter().zip(starts).find(is_denied));
        let denial = (denial.flatten())
            .map(|(line, _)| format!("The output has {} only after a denial.", quoted(line)));
        review.staff_message = review.staff_message.or(denial);
    }
    review
}

pub fn expected_lines(expected: &[u8]) -> Vec<String> {
    let text = tidy(&course_textio::decode(expected));
    Vec::from_iter(text.lines().filter(|it| !it.is_empty()).map(str::to_owned))
}

/// Whether `line` is in the text, other than inside the case's `own` lines: `not prime` is one answer,
/// and not `prime` too.
pub fn has_line(text: &str, line: &str, own: &[String]) -> bool {
    find_apart(text, line, 0, own).is_some()
}

/// Where each line starts in the tidied output. They must come in order. One that is only part of a
/// `wrong` answer does not count.
pub fn find_lines(
    expected: &[u8],
    actual: &str,
    wrong: &[String],
) -> Result<Vec<usize>, Difference> {
    let actual = tidy(actual);
    let (mut from, mut starts) = (0, Vec::new());
    for line in expected_lines(expected) {
        let Some(found) = find_apart(&actual, &line, from, wrong) else {
            let place = if places(&actual, &line, from).next().is_some() {
                ", except as part of a different answer"
            } else if from > 0 {
                " after the lines before it"
            } else {
                ""
            };
            let message = format!("The output does not have {}{place}.", quoted(&line));
            return Err(Difference::new(message).quoting(&actual));
        };
        from = found.end;
        starts.push(found.start);
    }
    Ok(starts)
}

fn quoted(line: &str) -> String {
    format!("`{}`", revealed(&shortened(line, 100)))
}

/// The first place of `line` that is not inside one of the `longer` lines.
fn find_apart(text: &str, line: &str, from: usize, longer: &[String]) -> Option<Range<usize>> {
    let offsets = Vec::from_iter(
        longer
            .iter()
            .filter(|it| it.contains(line))
            .flat_map(|it| it.match_indices(line).map(move |(offset, _)| (it, offset))),
    );
    places(text, line, from).find(|place| {
        !offsets.iter().any(|&(whole, offset)| {
            let start = place.start.checked_sub(offset);
            let range = start.map(|it| it..it + whole.len());
            range.is_some_and(|it| text.get(it.clone()) == Some(whole) && stands_alone(text, &it))
        })
    })
}

fn places(text: &str, line: &str, from: usize) -> impl Iterator<Item = Range<usize>> {
    let found = text[from..].match_indices(line);
    found
        .map(move |(at, line)| from + at..from + at + line.len())
        .filter(|place| stands_alone(text, place))
}

/// An expected line may be part of a longer one, but not of a longer word or number. One that is
/// indented keeps its indent.
fn stands_alone(text: &str, place: &Range<usize>) -> bool {
    let line = &text[place.clone()];
    !runs_on(&text[..place.start], line) && !runs_on(line, &text[place.end..])
}

/// Whether one word, one number or one run of a symbol goes on from the first text into the second.
fn runs_on(first: &str, second: &str) -> bool {
    let (mut before, mut after) = (first.chars().rev(), second.chars());
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    match (before.next(), after.next()) {
        (Some(a), Some(b)) if a.is_alphanumeric() && b.is_alphanumeric() => true,
        (Some('-'), b @ Some(_)) => {
            is_digit(b) && !before.next().is_some_and(char::is_alphanumeric)
        }
        (Some('.'), b @ Some(_)) => is_digit(b) && is_digit(before.next()),
        (a @ Some(_), Some('.')) => is_digit(a) && is_digit(after.next()),
        (Some(a), Some(b)) => a == b && a != '\n',
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::OtherAnswers;

    /// Whether the output passes, and whether staff are told of it.
    fn judged(expected: &str, other: &str, are_wrong: bool, actual: &str) -> (bool, bool) {
        let case = Case {
            expected: expected.as_bytes().into(),
            other_answers: Some(OtherAnswers {
                lines: vec![other.to_owned()],
                are_wrong,
            }),
            ..Case::default()
        };
        let review = review(&case, actual);
        (!review.is_wrong(), review.staff_message.is_some())
    }

    #[test]
    fn a_part_of_another_answer_is_no_answer() {
        assert_eq!(
            judged("prime", "not prime", true, "7 is not prime"),
            (false, false)
        );
        assert_eq!(
            judged("prime", "not prime", true, "7 is prime"),
            (true, false)
        );
        assert_eq!(
            judged("prime", "not prime", true, "a knot prime"),
            (true, false)
        );
        assert_eq!(
            judged("not prime", "prime", true, "8 is not prime"),
            (true, false)
        );
    }

    #[test]
    fn an_output_with_two_answers_is_left_to_staff() {
        assert_eq!(
            judged("Pass", "Fail", true, "You did not Pass"),
            (true, true)
        );
        assert_eq!(judged("yes", "no", true, "yes no"), (true, true));
        assert_eq!(
            judged("not prime", "prime", true, "not prime\nprime"),
            (true, true)
        );
        assert_eq!(judged("Total", "Total: 5", false, "Total: 5"), (true, true));
    }
}
