//! The `values` checker: the right values in order, with none added, in any words.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use super::checker::{Checker, Review, Setting, Traits};
use super::diff;
use super::diff::tidy;
use super::difference::{Comparison, Difference, Output};
use super::general::{compare_tokens, tokens_match};
use super::vocabulary::singular;
use super::words::{Item, is_filler, items};
use crate::model::Case;
use crate::text::{as_text, revealed, shortened};

pub struct Values;

impl Checker for Values {
    fn name(&self) -> &'static str {
        "values"
    }

    fn traits(&self) -> Traits {
        Traits {
            takes_options: true,
            reads_dialogue: true,
            reads_values: true,
            gives_wording: true,
            ..Traits::default()
        }
    }

    fn compare(&self, case: &Case, output: &Output, _: Setting) -> Result<Review> {
        Ok(compare_values(
            case,
            &course_textio::decode(&case.expected),
            &output.plain_text(),
        )
        .into())
    }

    fn compare_text(&self, case: &Case, expected: &[u8], actual: &[u8]) -> Result<(), Difference> {
        match compare_values(case, &course_textio::decode(expected), &as_text(actual)) {
            Comparison::Different(difference) => Err(difference),
            _ => Ok(()),
        }
    }
}

pub fn compare_values(case: &Case, expected: &str, actual: &str) -> Comparison {
    let in_words = compare_tokens(case.checker.options, expected, actual);
    let (expected, actual) = (tidy(expected), tidy(actual));
    if expected == actual {
        return Comparison::Same;
    }
    let in_lines = diff::between(&expected, &actual);
    let faults = [true, false].map(|groups| {
        fault(
            &ValueReader::new(case, &expected, groups),
            &expected,
            &actual,
        )
    });
    match faults {
        [Some(Fault::NoValues), _] => in_words.into(),
        [Some(Fault::Wrong(_)), Some(_)] if actual.is_empty() => Comparison::Different(in_lines),
        [Some(Fault::Wrong(message)), Some(_)] => Comparison::Different(Difference {
            message,
            ..in_lines
        }),
        _ if in_words.is_ok() => Comparison::Same,
        _ => Comparison::Wording(in_lines),
    }
}

/// Whether a line has a word that is a value in this case.
pub fn has_value_word(case: &Case, line: &str) -> bool {
    let reader = ValueReader::new(case, "", true);
    items(line, true)
        .into_iter()
        .any(|item| matches!(item, Item::Word(word) if reader.is_value(word)))
}

enum Fault {
    /// There is nothing to go by but the words.
    NoValues,
    Wrong(String),
}

struct ValueReader<'a> {
    case: &'a Case,
    groups: bool,
    /// In lower case: the vocabulary's values, and the input's words where the answer is made of
    /// those.
    words: HashSet<String>,
    /// The expected output's other words.
    wording: HashSet<String>,
}

impl<'a> ValueReader<'a> {
    fn new(case: &'a Case, expected: &str, groups: bool) -> Self {
        let words_of = |text: &str| -> Vec<String> {
            let words = text
                .lines()
                .flat_map(|line| items(line, true))
                .filter(|item| matches!(item, Item::Word(_)));
            words.map(|word| word.text().to_owned()).collect()
        };
        let typed = words_of(&format!(
            "{} {}",
            as_text(&case.stdin),
            case.arguments.join(" ")
        ));
        let (values, wording): (Vec<_>, Vec<_>) = words_of(expected)
            .into_iter()
            .partition(|word| case.vocabulary.values.contains(word));
        let echoes_input = values.iter().any(|word| typed.contains(word));
        // Where the answer is a word of the input, the other cases' answers mean nothing here.
        let words = if echoes_input {
            [typed, values].concat()
        } else {
            Vec::from_iter(case.vocabulary.values.iter().cloned())
        };
        let lower = |words: Vec<String>| words.iter().map(|word| folded(word)).collect();
        Self {
            case,
            groups,
            words: lower(words),
            wording: lower(wording),
        }
    }

    fn is_value(&self, word: &str) -> bool {
        let word = folded(word);
        word == "not" || self.words.contains(&word)
    }

    fn items<'t>(&self, text: &'t str) -> Vec<Item<'t>> {
        text.lines()
            .flat_map(|line| items(line, self.groups))
            .collect()
    }

    fn counts(&self, item: Item) -> bool {
        matches!(item, Item::Number(_)) || self.is_value(item.text())
    }

    /// Whether a word that could be a value may also be just a word of a sentence.
    fn may_be_wording(&self, item: Item) -> bool {
        let is_grade = |word: &str| word.len() == 1 && self.case.vocabulary.values.contains(word);
        matches!(item, Item::Word(word) if (is_filler(word) && !is_grade(word)) || self.wording.contains(&folded(word)))
    }

    fn are_equal(&self, want: Item, got: Item) -> bool {
        let options = self.case.checker.options;
        match (want, got) {
            (Item::Number(want), Item::Number(got)) => {
                tokens_match(options, &plain_number(want), &plain_number(got))
            }
            // A capital at the start of a sentence is wording, but not in a word that was typed or
            // in a single letter.
            (Item::Word(want), Item::Word(got)) => {
                let was_typed = as_text(&self.case.stdin)
                    .to_lowercase()
                    .contains(&want.to_lowercase());
                let rest = |word: &str| word.chars().skip(1).collect::<String>();
                let is_alike = !was_typed && (rest(want) == rest(got) || folded(want) == "not");
                tokens_match(options, want, got) || (is_alike && folded(want) == folded(got))
            }
            _ => false,
        }
    }
}

/// In lower case, but for a single letter, and with `isn't` as `not`.
fn folded(word: &str) -> String {
    match word.to_lowercase() {
        lower if lower.ends_with("n't") || lower.ends_with("n’t") => "not".to_owned(),
        _ if word.chars().count() == 1 => word.to_owned(),
        lower => lower,
    }
}

/// One spelling for `$1,000.50` and `01000.5`, exact however many digits there are.
fn plain_number(text: &str) -> String {
    if text.contains(['e', 'E']) {
        return text
            .parse::<f64>()
            .map_or(text.to_owned(), |number| number.to_string());
    }
    let digits: String = text
        .chars()
        .filter(|c| c.is_ascii_digit() || *c == '.')
        .collect();
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let (whole, fraction) = (
        whole.trim_start_matches('0'),
        fraction.trim_end_matches('0'),
    );
    let sign = if text.starts_with('-') && whole.len() + fraction.len() > 0 {
        "-"
    } else {
        ""
    };
    format!("{sign}{whole:0>1}.{fraction}")
        .trim_end_matches('.')
        .to_owned()
}

fn fault(reader: &ValueReader, expected: &str, actual: &str) -> Option<Fault> {
    let (expected, actual) = (reader.items(expected), reader.items(actual));
    let wanted: Vec<Item> = expected
        .iter()
        .copied()
        .filter(|&item| reader.counts(item))
        .collect();
    // Where the model says nothing, any words will do that are no values.
    let is_silent = expected.is_empty() && reader.case.vocabulary.is_informed;
    if wanted.is_empty() && !is_silent {
        return Some(Fault::NoValues);
    }
    let quoted = |item: &Item| format!("`{}`", revealed(&shortened(item.text(), 60)));
    let mut found = 0;
    for got in actual.iter().filter(|&&item| reader.counts(item)) {
        match wanted.get(found) {
            Some(&want) if reader.are_equal(want, *got) => found += 1,
            _ if reader.may_be_wording(*got) => {}
            Some(want) => {
                return Some(Fault::Wrong(format!(
                    "The output has {} where the value {} was expected.",
                    quoted(got),
                    quoted(want)
                )));
            }
            None => {
                return Some(Fault::Wrong(format!(
                    "The output has a value too many: {}.",
                    quoted(got)
                )));
            }
        }
    }
    if let Some(want) = wanted.get(found) {
        return Some(Fault::Wrong(format!(
            "The output ends where the value {} was expected.",
            quoted(want)
        )));
    }
    // Right numbers under each other's labels are wrong.
    let (ours, theirs) = (labels(reader, &actual), labels(reader, &expected));
    let moved: Vec<_> = theirs
        .iter()
        .filter_map(|(label, from)| Some((label, from, ours.get(label).filter(|to| *to != from)?)))
        .take(100)
        .collect();
    let is_same_value = |a: usize, b: usize| {
        wanted
            .get(a)
            .zip(wanted.get(b))
            .is_some_and(|(a, b)| reader.are_equal(*a, *b))
    };
    let swapped = moved.iter().find_map(|(one, from, to)| {
        let other = moved.iter().find(|(_, other_from, other_to)| {
            other_from == to && other_to == from && !is_same_value(**from, **to)
        })?;
        Some(format!(
            "The labels `{one}` and `{}` stand by each other's values.",
            other.0
        ))
    });
    swapped.map(Fault::Wrong)
}

/// The words that stand once in a text, each with the number of values before it.
fn labels(reader: &ValueReader, items: &[Item]) -> BTreeMap<String, usize> {
    let (mut labels, mut values) = (BTreeMap::<String, Vec<usize>>::new(), 0);
    for &item in items {
        if reader.counts(item) && !reader.may_be_wording(item) {
            values += 1;
        } else if !is_filler(item.text()) {
            labels
                .entry(singular(&item.text().to_lowercase()).to_owned())
                .or_default()
                .push(values);
        }
    }
    labels
        .into_iter()
        .filter(|(_, places)| places.len() == 1)
        .map(|(label, places)| (label, places[0]))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::vocabulary::learn;

    /// On the first of the outputs.
    fn verdict(input: &str, outputs: &[&str], printed: &str) -> &'static str {
        let vocabulary = learn(
            &Vec::from_iter(outputs.iter().map(|&text| text.to_owned())),
            "",
        )
        .into();
        match compare_values(
            &Case {
                vocabulary,
                stdin: input.as_bytes().into(),
                ..Case::default()
            },
            outputs[0],
            printed,
        ) {
            Comparison::Wording(_) => "wording",
            Comparison::Different(_) => "wrong",
            _ => "same",
        }
    }

    #[test]
    fn right_values_in_other_words_are_only_wording_and_nothing_else_is() {
        for (input, outputs, right, wrong) in [
            (
                "",
                &["The average is 1.50", "The average is 2.00"][..],
                &["Average: 1.50", "1.5", "avg=1.50."][..],
                &["Average: 1.51", "1 1.50 2", "Average: -1.50", ""][..],
            ),
            (
                "",
                &["Change: $0.30, 1200 coins"],
                &["0.30 dollars (1,200)"],
                &["$30, 1200", "1200 0.30"],
            ),
            (
                "",
                &["9 is not prime", "7 is prime"],
                &["9 isn't a prime"],
                &["9 is prime", "9 is prime\n9 is not prime"],
            ),
            (
                "",
                &["7 is prime", "9 is not prime"],
                &["7: Prime!"],
                &["7 is not prime", "7 is composite"],
            ),
            ("", &["", "odd", "even"], &["Goodbye!"], &["odd", "0"]),
            (
                "",
                &["yes", "no"],
                &["The answer is yes."],
                &["yes no", "yes\nNO", "no", "maybe"],
            ),
            (
                "",
                &["Grade: A", "Grade: B"],
                &["You got an A"],
                &["You got a B", "A or B", "A-"],
            ),
            (
                "",
                &["Min: 1\nMax: 9", "Min: 0\nMax: 0"],
                &["1 is the min, 9 the max"],
                &["Max: 1\nMin: 9"],
            ),
            (
                "it is quick",
                &["Longest: quick", "Longest: word"],
                &["The longest word is quick"],
                &["Longest: it", "QUICK"],
            ),
            (
                "big quick fox",
                &["Longest: quick", "Longest: word"],
                &["quick"],
                &["big quick fox"],
            ),
            ("", &[" #\n##", "#"], &["Here:\n #\n##"], &["#\n##"]),
            (
                "",
                &["12345678901234567891"],
                &["n = 12345678901234567891"],
                &["12345678901234567890"],
            ),
        ] {
            assert_eq!(verdict(input, outputs, outputs[0]), "same");
            right.iter().for_each(|printed| {
                assert_eq!(verdict(input, outputs, printed), "wording", "{printed}")
            });
            wrong.iter().for_each(|printed| {
                assert_eq!(verdict(input, outputs, printed), "wrong", "{printed}")
            });
        }
    }
}
