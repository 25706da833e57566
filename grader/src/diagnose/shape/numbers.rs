//! Differences in the numbers: how they are written, and how wrong ones stand to the right ones.

use std::sync::LazyLock;

use regex::Regex;

use super::edit::{Aspect, Shape, quoted};
use crate::compare::alignment::{Edit, Outputs};
use crate::compare::numbers;
use crate::text::count;

/// A number that is printed with an exponent, or as no number at all.
pub fn notation(outputs: Outputs) -> Option<Shape> {
    static ODD: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"(?-u)-?\b(?:(?<none>nan|NaN|inf|Infinity)|[0-9][0-9.]*(?:e[-+]|E-?)[0-9]+)\b";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let found = ODD.captures(outputs.actual)?;
    let (id, why) = match found.name("none") {
        _ if ODD.is_match(outputs.expected) => return None,
        Some(_) => (
            "not-a-number",
            "That comes from dividing by zero, or from the root of a negative number",
        ),
        None => (
            "exponent-notation",
            "A very large or very small number is written so unless its decimals are set",
        ),
    };
    let does = format!("prints {}. {why}", quoted(&found[0]));
    Some(Shape::new(id, Aspect::Answer, does, outputs.whole()))
}

/// A list of right numbers that has one too few or one too many, at either end.
pub fn miscounted(outputs: Outputs) -> Option<Shape> {
    let [expected, actual] = [outputs.expected, outputs.actual]
        .map(|text| Vec::from_iter(numbers(text).into_iter().map(|range| &text[range])));
    let (id, does) = match (&expected[..], &actual[..]) {
        ([], _) | (_, []) => return None,
        ([rest @ .., last], given) if rest == given => (
            "missing-number",
            format!("leaves out the last number, {last}"),
        ),
        ([first, rest @ ..], given) if rest == given => (
            "missing-number",
            format!("leaves out the first number, {first}"),
        ),
        (wanted, [rest @ .., last]) if rest == wanted => (
            "extra-number",
            format!("prints one number too many at the end, {last}"),
        ),
        (wanted, [first, rest @ ..]) if rest == wanted => (
            "extra-number",
            format!("prints one number too many at the start, {first}"),
        ),
        _ => return None,
    };
    Some(Shape::new(id, Aspect::Answer, does, outputs.whole()))
}

#[derive(Clone, Copy)]
struct Number<'a> {
    text: &'a str,
    value: f64,
    decimals: usize,
}

impl<'a> Number<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            value: text.parse().unwrap_or(f64::NAN),
            decimals: text.split_once('.').map_or(0, |(_, digits)| digits.len()),
        }
    }

    /// What 1 in its last place is worth.
    fn unit(self) -> f64 {
        0.1_f64.powi(self.decimals as i32)
    }
}

/// An id, a test of the expected number and the printed one, and the explanation.
type Relation = (&'static str, fn(Number, Number) -> bool, &'static str);

const RELATIONS: [Relation; 8] = [
    (
        "fraction-lost",
        |wanted, given| wanted.value.trunc() == given.value,
        "the part after the point is lost, as when one whole number is divided by another",
    ),
    (
        "one-too-high",
        |wanted, given| (given.value - wanted.value - 1.0).abs() < 1e-9,
        "one too high",
    ),
    (
        "one-too-low",
        |wanted, given| (given.value - wanted.value + 1.0).abs() < 1e-9,
        "one too low",
    ),
    (
        "wrong-sign",
        |wanted, given| given.value == -wanted.value,
        "the sign is wrong",
    ),
    (
        "wrong-rounding",
        |wanted, given| {
            let leeway = 1.5 * wanted.unit() + 1e-7 * wanted.value.abs();
            wanted.decimals > 0 && (given.value - wanted.value).abs() < leeway
        },
        "only the last digits differ, as when a number is cut off, rounded too early or kept with \
         too little precision",
    ),
    (
        "twice-too-high",
        |wanted, given| given.value == 2.0 * wanted.value,
        "twice as much",
    ),
    (
        "half-too-low",
        |wanted, given| 2.0 * given.value == wanted.value,
        "half as much",
    ),
    (
        "always-zero",
        |_, given| given.value == 0.0,
        "the result may never be stored, or may be stuck at its first value",
    ),
];

/// `pairs` are the numbers that differ.
pub fn shapes(outputs: Outputs, pairs: &[Edit]) -> Vec<Shape> {
    let (mut found, mut wrong) = (Vec::new(), Vec::new());
    for edit in pairs {
        let (wanted, given) = outputs.sides(edit);
        let (wanted, given) = (Number::new(wanted), Number::new(given));
        match written_otherwise(wanted, given) {
            Some((id, why)) => {
                let does = format!("{}: {why}", instead(wanted, given));
                found.push(Shape::new(id, Aspect::Notation, does, edit.clone()));
            }
            None => wrong.push((edit, wanted, given)),
        }
    }
    found.extend(of_wrong_values(&wrong));
    found
}

fn instead(wanted: Number, given: Number) -> String {
    let (wanted, given) = (quoted(wanted.text), quoted(given.text));
    format!("prints {given} where {wanted} is expected")
}

/// `5` for `5.40` does not count, since it is more often a whole number's division than a format.
fn written_otherwise(wanted: Number, given: Number) -> Option<(&'static str, String)> {
    let apart = (wanted.value - given.value).abs();
    if wanted.decimals == given.decimals {
        let digits = |number: Number| number.text.trim_start_matches('0').to_owned();
        let (id, why) = match wanted.text.len() > given.text.len() {
            true => ("missing-zeros", "the zeros in front are missing"),
            false => ("extra-zeros", "there should be no zeros in front"),
        };
        return (digits(wanted) == digits(given)).then(|| (id, why.to_owned()));
    }
    let leeway = match given.decimals {
        0 => 0.0,
        _ => 0.501 * wanted.unit().max(given.unit()),
    };
    let why = match wanted.decimals {
        0 => "the number should have no decimals".to_owned(),
        some => format!("the number should have {}", count(some, "decimal")),
    };
    (apart <= leeway).then_some(("wrong-decimals", why))
}

fn of_wrong_values(wrong: &[(&Edit, Number, Number)]) -> Option<Shape> {
    let &(_, wanted, given) = wrong.first()?;
    let (mut expected, mut actual): (Vec<&str>, Vec<&str>) =
        wrong.iter().map(|(_, a, b)| (a.text, b.text)).unzip();
    expected.sort_unstable();
    actual.sort_unstable();
    let (id, why) = if expected == actual {
        ("wrong-order", "the numbers are right, but in another order")
    } else {
        let holds = |(_, test, _): &&Relation| wrong.iter().all(|(_, a, b)| test(*a, *b));
        RELATIONS.iter().find(holds).map(|it| (it.0, it.2))?
    };
    Some(Shape {
        id,
        aspect: Aspect::Answer,
        does: format!("{}: {why}", instead(wanted, given)),
        edits: wrong.iter().map(|(edit, ..)| (*edit).clone()).collect(),
    })
}
