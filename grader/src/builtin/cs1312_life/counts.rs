//! Finds the counts of live cells, and their fractions, among the other numbers that a program
//! prints.

use std::collections::BTreeMap;
use std::ops::Range;

use regex::regex;

use crate::text::shortened;

/// How many kinds of line, and how many numbers on each, are tried as the count.
const MAX_TRIED: usize = 8;

#[derive(Clone, Debug)]
pub struct Count {
    pub live: i64,
    /// The numbers near it that could be its fraction.
    fractions: Vec<Fraction>,
}

#[derive(Clone, Debug)]
struct Fraction {
    text: String,
    value: f64,
    /// How far off it may be, given the digits that it was printed with.
    slack: f64,
}

impl Fraction {
    fn new(text: &str, percent: bool) -> Self {
        let digits =
            text.split_once('.').map_or(0, |(_, after)| after.len()) + if percent { 2 } else { 0 };
        let slack = match digits {
            0 => 1e-9,
            // The sixth digit is not held against anyone: `float` changes it.
            6.. => 0.95e-5,
            digits => 0.1_f64.powi(digits as i32),
        };
        let value = text.parse::<f64>().unwrap_or(f64::NAN) / if percent { 100.0 } else { 1.0 };
        Self {
            text: format!("{}{}", shortened(text, 30), if percent { "%" } else { "" }),
            value,
            slack,
        }
    }
}

/// The expected fraction and the printed one, if one was printed and it is wrong.
pub fn wrong_fraction<'a>(expected: &'a Count, actual: &'a Count) -> Option<(&'a str, &'a str)> {
    let (want, got) = (expected.fractions.first()?, actual.fractions.last()?);
    let is_right = |got: &Fraction| (got.value - want.value).abs() < got.slack;
    let right = actual.fractions.iter().any(is_right);
    (!right).then_some((&want.text, &got.text))
}

fn handout_parts(line: &str) -> Option<(&str, &str)> {
    let (live, rest) = line.trim_end().split_once(" live cells ")?;
    Some((live, rest.strip_suffix(')')?.split_once("(fraction ")?.1))
}

pub fn in_handout_wording(line: &str) -> Option<Count> {
    let (live, fraction) = handout_parts(line)?;
    fraction.parse::<f64>().ok()?;
    Some(Count {
        live: live.parse().ok()?,
        fractions: vec![Fraction::new(fraction, false)],
    })
}

/// The text with each six-digit fraction replaced by the expected one, once the values are known to
/// be right, so that what still differs is wording.
pub fn with_expected_fractions(actual: &str, expected: &str) -> String {
    let mut expected = expected.lines();
    let line = |line: &str| match (handout_parts(line), expected.next().and_then(handout_parts)) {
        (Some((_, ours)), Some((_, theirs))) if ours.len() == theirs.len() => {
            line.replace(ours, theirs) + "\n"
        }
        _ => format!("{line}\n"),
    };
    actual.lines().map(line).collect()
}

/// A line that has numbers on it.
#[derive(Default)]
struct Line {
    /// Its words, with `#` for each whole number, so that the lines of one `printf` have the same.
    shape: String,
    integers: Vec<i64>,
    fractions: Vec<Fraction>,
}

impl Line {
    fn new(text: &str) -> Option<Self> {
        let pieces = regex!(
            r"(?<number>-?(?:[0-9]*\.[0-9]+(?:e[-+]?[0-9]+)?|[0-9]+))(?<percent> ?%| percent)?|(?<word>[a-z]+)"
        );
        let mut line = Self::default();
        let lower = text.to_lowercase();
        let mut previous = "";
        for piece in pieces.captures_iter(&lower) {
            let percent = piece.name("percent").is_some();
            let text = piece.name("number").or(piece.name("word"))?.as_str();
            let is_word = piece.name("word").is_some() && !matches!(text, "nan" | "inf");
            match text.parse::<i64>() {
                Ok(integer) if !percent && previous != "fraction" => {
                    // A dash before a count is punctuation.
                    line.integers.push(integer.saturating_abs());
                    line.shape.push('#');
                }
                // "1 cell is" and "2 cells are" come from one place, as do "1st" and "2nd".
                _ if is_word && matches!(text, "is" | "are" | "st" | "nd" | "rd" | "th") => {}
                _ if is_word => line.shape.push_str(text.trim_end_matches('s')),
                _ => line.fractions.push(Fraction::new(
                    text,
                    percent || previous.starts_with("percent"),
                )),
            }
            previous = text;
        }
        (!line.integers.is_empty() || !line.fractions.is_empty()).then_some(line)
    }
}

/// A guess at where the counts are: for each, the index of its line and its value.
type Series = Vec<(usize, i64)>;

pub fn read(lines: &[&str], expected: &[Count]) -> Vec<Count> {
    if expected.is_empty() {
        return Vec::new();
    }
    let numbered = || {
        lines.iter().filter(|line| {
            line.contains(|c: char| c.is_ascii_digit()) && !line.starts_with("Board after step")
        })
    };
    if let Some(counts) = numbered().map(|line| in_handout_wording(line)).collect() {
        return counts;
    }
    let lines: Vec<Line> = lines.iter().filter_map(|line| Line::new(line)).collect();
    let merit = |series: &Series| {
        let pairs = series.iter().zip(expected);
        let right = pairs.filter(|((_, value), it)| *value == it.live).count();
        let follows = |pair: &[(usize, i64)]| pair[0].1.checked_add(1) == Some(pair[1].1);
        let counts_steps = series.len() > 2 && series[1..].windows(2).all(follows);
        let has_fraction = |(line, _): &(usize, i64)| !lines[*line].fractions.is_empty();
        let fit = 2 * right as i64 - series.len().abs_diff(expected.len()) as i64;
        (fit, !counts_steps, series.iter().all(has_fraction))
    };
    let guesses = guesses(&lines, expected[0].live);
    let Some(series) = guesses.into_iter().rev().max_by_key(merit) else {
        return Vec::new();
    };

    // A fraction is on its count's line or after it, or else all of them are before theirs.
    let with_fractions = |near: &dyn Fn(usize) -> Range<usize>| -> Vec<Count> {
        let count = |index: usize| {
            let fractions = lines[near(index)].iter().flat_map(|line| &line.fractions);
            let (live, fractions) = (series[index].1, fractions.cloned().collect());
            Count { live, fractions }
        };
        (0..series.len()).map(count).collect()
    };
    let line = |index: usize| series.get(index).map_or(lines.len(), |(line, _)| *line);
    let after = with_fractions(&|at| line(at)..line(at + 1));
    let before = with_fractions(&|at| at.checked_sub(1).map_or(0, |it| line(it) + 1)..line(at) + 1);
    let is_complete = |counts: &Vec<Count>| counts.iter().all(|it| !it.fractions.is_empty());
    let complete = [after, before].into_iter().find(is_complete);
    complete.unwrap_or_else(|| with_fractions(&|at| line(at)..line(at) + 1))
}

/// Each column of each kind of line, with and without a first count that is worded on its own.
fn guesses(lines: &[Line], expected_first: i64) -> Vec<Series> {
    let mut by_shape: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, line) in lines.iter().enumerate() {
        if !line.integers.is_empty() {
            by_shape.entry(&line.shape).or_default().push(index);
        }
    }
    let mut kinds: Vec<Vec<usize>> = by_shape.into_values().collect();
    kinds.sort_by_key(|kind| (std::cmp::Reverse(kind.len()), std::cmp::Reverse(kind[0])));

    let mut guesses = Vec::new();
    for kind in kinds.iter().take(MAX_TRIED) {
        let earlier = || {
            let above = lines[..kind[0]].iter().enumerate().rev();
            above.flat_map(|(index, line)| line.integers.iter().map(move |&value| (index, value)))
        };
        let first = earlier()
            .find(|(_, value)| *value == expected_first)
            .or(earlier().next());
        for column in 0..lines[kind[0]].integers.len().min(MAX_TRIED) {
            let series: Series = kind
                .iter()
                .filter_map(|&index| Some((index, *lines[index].integers.get(column)?)))
                .collect();
            guesses.extend(
                first.map(|first| [first].into_iter().chain(series.iter().copied()).collect()),
            );
            guesses.push(series);
        }
    }
    guesses
}
