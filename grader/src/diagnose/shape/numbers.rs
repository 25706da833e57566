//! Differences in the numbers: how they are written, and how wrong ones stand to the right ones.

use regex::regex;

use super::edit::{Aspect, Shape, quoted};
use crate::compare::alignment::{Edit, Outputs};
use crate::compare::numbers;
use crate::text::count;

/// A number that is printed with an exponent, or as no number at all.
pub fn notation(outputs: Outputs) -> Option<Shape> {
    let odd =
        regex!(r"(?-u)-?\b(?:(?<none>nan|NaN|inf|Infinity)|[0-9][0-9.]*(?:e[-+]|E-?)[0-9]+)\b");
    let found = odd.captures(outputs.actual)?;
    let (id, why) = match found.name("none") {
        _ if odd.is_match(outputs.expected) => return None,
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
    let missing = |which, number| {
        let does = format!("leaves out the {which} number, {number}");
        ("missing-number", does)
    };
    let extra = |side, number| {
        let does = format!("prints one number too many at the {side}, {number}");
        ("extra-number", does)
    };
    let (id, does) = match (&expected[..], &actual[..]) {
        ([], _) | (_, []) => return None,
        ([rest @ .., last], given) if rest == given => missing("last", last),
        ([first, rest @ ..], given) if rest == given => missing("first", first),
        (wanted, [rest @ .., last]) if rest == wanted => extra("end", last),
        (wanted, [first, rest @ ..]) if rest == wanted => extra("start", first),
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

/// A way in which every wrong number stands to its right one: an id, and the explanation.
fn relation(wrong: &[(&Edit, Number, Number)]) -> Option<(&'static str, &'static str)> {
    let all = |test: fn(f64, f64) -> bool| wrong.iter().all(|(_, a, b)| test(a.value, b.value));
    let is_near = |(_, wanted, given): &(&Edit, Number, Number)| {
        let leeway = 1.5 * wanted.unit() + 1e-7 * wanted.value.abs();
        wanted.decimals > 0 && (given.value - wanted.value).abs() < leeway
    };
    Some(if all(|wanted, given| wanted.trunc() == given) {
        let why =
            "the part after the point is lost, as when one whole number is divided by another";
        ("fraction-lost", why)
    } else if all(|wanted, given| (given - wanted - 1.0).abs() < 1e-9) {
        ("one-too-high", "one too high")
    } else if all(|wanted, given| (given - wanted + 1.0).abs() < 1e-9) {
        ("one-too-low", "one too low")
    } else if all(|wanted, given| given == -wanted) {
        ("wrong-sign", "the sign is wrong")
    } else if wrong.iter().all(is_near) {
        let why = "only the last digits differ, as when a number is cut off, rounded too early or \
            kept with too little precision";
        ("wrong-rounding", why)
    } else if all(|wanted, given| given == 2.0 * wanted) {
        ("twice-too-high", "twice as much")
    } else if all(|wanted, given| 2.0 * given == wanted) {
        ("half-too-low", "half as much")
    } else if all(|_, given| given == 0.0) {
        let why = "the result may never be stored, or may be stuck at its first value";
        ("always-zero", why)
    } else {
        return None;
    })
}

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
        relation(wrong)?
    };
    Some(Shape {
        id,
        aspect: Aspect::Answer,
        does: format!("{}: {why}", instead(wanted, given)),
        edits: wrong.iter().map(|(edit, ..)| (*edit).clone()).collect(),
    })
}
