//! Judges a call of a student's function: what it returned, raised, changed and printed.

use anyhow::{Context, Result};

use super::alignment::common_prefix;
use super::checker::{Checker, Review, Setting};
use super::diff;
use super::difference::{Difference, Output};
use super::equality::{Equality, Renamed};
use super::mismatch::Mismatch;
use crate::model::{Call, Case, Evidence, Reply, Value};
use crate::text::{both_ends, printable, shortened};

pub struct CallChecker;

impl Checker for CallChecker {
    fn name(&self) -> &'static str {
        "call"
    }

    fn compare(&self, case: &Case, output: &Output, _: Setting) -> Result<Review> {
        let call = case.call().context("this case is no call")?;
        let mut verdict = self.compare_text(case, &case.expected, &output.stdout);
        let (expected, actual) = (Reply::parse(&case.expected), Reply::parse(&output.stdout));
        let other_way = match verdict {
            Ok(()) => Renamed::Refuse,
            Err(_) => Renamed::Accept,
        };
        let is_guess = compare(call, &expected, &actual, other_way).is_ok() != verdict.is_ok();
        if is_guess && let Err(difference) = &mut verdict {
            difference.message +=
                " Its fields have other names, so the grader may have misread it.";
        }
        let note =
            "Its fields have other names than the expected ones, so this verdict is a guess.";
        Ok(Review {
            staff_message: is_guess.then(|| note.to_owned()),
            ..verdict.into()
        })
    }

    fn compare_text(&self, case: &Case, expected: &[u8], actual: &[u8]) -> Result<(), Difference> {
        let Some(call) = case.call() else {
            return diff::by_lines(expected, actual);
        };
        let (expected, actual) = (Reply::parse(expected), Reply::parse(actual));
        let with_context = |mut difference: Difference| {
            difference.evidence.extend(setup_of(call));
            let is_shown = call.minds_printing || actual.printed.trim().is_empty();
            difference
                .evidence
                .extend((!is_shown).then(|| Evidence::Text {
                    title: "What it printed, which does not count".to_owned(),
                    text: both_ends(&actual.printed, 12),
                }));
            difference
        };
        compare(call, &expected, &actual, Renamed::Guess).map_err(with_context)
    }

    fn validate(&self, case: &Case) -> Result<(), String> {
        let reply = Reply::parse(&case.expected);
        let result = reply
            .returned
            .iter()
            .filter(|it| !it.is_empty() && case.call().is_some_and(|it| it.minds_result));
        match result
            .chain(&reply.left)
            .find(|it| Value::parse(it).is_none())
        {
            Some(value) => Err(format!("{} is no plain value", shown(value))),
            None if reply.returned.is_none() && reply.raised.is_none() => {
                Err("the call did not return".to_owned())
            }
            None => Ok(()),
        }
    }
}

fn code(text: &str) -> String {
    format!(
        "`{}`",
        printable(&shortened(
            &text.trim().replace('`', "'").replace('\n', " "),
            100
        ))
    )
}

fn shown(value: &str) -> String {
    if value.trim().is_empty() {
        "nothing".to_owned()
    } else {
        printable(&shortened(value.trim(), 100))
    }
}

fn has_short_setup(call: &Call) -> bool {
    let setup = call.setup.trim();
    !setup.is_empty() && setup.len() <= 60 && !setup.contains('\n')
}

/// Starts a sentence about the call.
pub fn call_in_words(call: &Call) -> String {
    match has_short_setup(call) {
        true => format!("After {}, {}", code(&call.setup), code(&call.expression)),
        false => code(&call.expression),
    }
}

/// The call's input, and its setup if that is too long for [`call_in_words`].
pub fn setup_of(call: &Call) -> impl Iterator<Item = Evidence> {
    let setup = if has_short_setup(call) {
        ""
    } else {
        call.setup.trim()
    };
    let parts = [
        ("Before the call", setup),
        ("Its input", call.input.trim_end()),
    ];
    let parts = parts.into_iter().filter(|(_, text)| !text.is_empty());
    parts.map(|(title, text)| Evidence::Text {
        title: title.to_owned(),
        text: both_ends(text, 16),
    })
}

fn compare(
    call: &Call,
    expected: &Reply,
    actual: &Reply,
    renamed: Renamed,
) -> Result<(), Difference> {
    let values = expected.returned.iter().chain(&expected.left);
    let mut reals = values.flat_map(|it| regex::regex!(r"\d+\.\d+([eE][-+]?\d+)?").find_iter(it));
    let equality = Equality {
        has_ordinary_number: reals.any(|it| it.as_str().parse().is_ok_and(|it: f64| it > 1e-6)),
        is_strict: actual.is_strict,
        is_typed: actual.is_typed,
        is_single: expected.is_single || actual.is_single,
        tolerance: call.tolerance,
        renamed,
    };
    let wrong = |what: String| Err(Difference::new(format!("{} {what}", call_in_words(call))));
    let raised = |(types, message): &(Vec<&str>, &str)| {
        let said = if message.is_empty() {
            String::new()
        } else {
            format!(" with the message \"{}\"", shown(message))
        };
        format!("{}{said}", shown(types.first().unwrap_or(&"something")))
    };
    let wanted = expected.returned.as_deref().unwrap_or_default();
    let holds = |at: usize, wanted: &str, got: &str| {
        let own_words = actual.written.get(&at);
        equality.holds(wanted, got)
            || !actual.constants.is_empty()
                && equality.holds(
                    &actual.with_own_numbers(wanted),
                    actual.numbered.get(&at).map_or(got, |it| it),
                )
            || own_words.is_some_and(|it| {
                equality.holds(wanted, it) && !has_wrong_field(equality, wanted, got)
            })
    };
    let readable = |at: usize, got: &str| match actual.written.get(&at) {
        Some(own_words) if got.starts_with('<') => shown(own_words),
        _ => shown(got),
    };
    match (expected.error(), actual.error(), &actual.returned) {
        (_, Some(got), _) if !actual.has_begun => {
            return wrong(format!(
                "was not reached: what comes before it raised {}.",
                raised(&got)
            ));
        }
        (_, Some(got), Some(_)) => {
            return wrong(format!(
                "returned, but what comes after it raised {}.",
                raised(&got)
            ));
        }
        (None, None, None) if call.only_prints() && actual.has_begun => {}
        (_, None, None) => return wrong("ended the program, and did not return.".to_owned()),
        (Some(want), Some(got), _) => {
            let is_its_type = want.0.first().is_some_and(|it| got.0.contains(it));
            if is_its_type
                && want.1.is_empty()
                && actual.is_accident(call, want.0.first() == got.0.first())
            {
                return wrong(format!(
                    "raised {}. That is the language's own error, not the {} that it should raise.",
                    raised(&got),
                    raised(&want)
                ));
            }
            if !is_its_type || (!want.1.is_empty() && want.1 != got.1) {
                return wrong(format!(
                    "raised {}, and should raise {}.",
                    raised(&got),
                    raised(&want)
                ));
            }
        }
        (Some(want), None, Some(got)) => {
            return wrong(format!(
                "returned {}, and should raise {}.",
                shown(got),
                raised(&want)
            ));
        }
        (None, Some(got), _) => {
            return wrong(format!(
                "raised {}, and should return {}.",
                raised(&got),
                shown(wanted)
            ));
        }
        (None, None, Some(got)) if call.minds_result && !holds(0, wanted, got) => {
            let why = remark(equality, "result", wanted, got, &actual.printed);
            return wrong(format!(
                "returned {}, and should return {}.{why}",
                readable(0, got),
                shown(wanted)
            ));
        }
        (None, None, Some(_)) => {}
    }
    for (at, (name, wanted)) in call.leaves.iter().zip(&expected.left).enumerate() {
        let got = actual.left.get(at).map_or("", String::as_str);
        if !holds(at + 1, wanted, got) {
            let why = remark(equality, name, wanted, got, "");
            return wrong(format!(
                "left {} as {}, and should leave it as {}.{why}",
                code(name),
                readable(at + 1, got),
                shown(wanted)
            ));
        }
    }
    if !call.minds_printing {
        return Ok(());
    }
    diff::by_lines(expected.printed.as_bytes(), actual.printed.as_bytes()).map_err(|difference| {
        Difference {
            message: format!(
                "{} did not print what it should. {}",
                call_in_words(call),
                difference.message
            ),
            ..difference
        }
    })
}

/// An object's own words count only where its fields cannot be compared.
fn has_wrong_field(equality: Equality, expected: &str, actual: &str) -> bool {
    let [wanted, got] = Value::parse_pair(expected, actual, !equality.is_strict);
    wanted
        .zip(got)
        .is_some_and(|(a, b)| Mismatch::find(equality, &a, &b).is_in_field)
}

/// What a beginner may not see in the two values, which `name` holds.
fn remark(equality: Equality, name: &str, expected: &str, actual: &str, printed: &str) -> String {
    let [Some(wanted), got] = Value::parse_pair(expected, actual, !equality.is_strict) else {
        return String::new();
    };
    let is_written_as = |text: &str| {
        matches!(&wanted, Value::Text(it) if it == text)
            || text.parse().is_ok_and(|it| wanted == Value::Char(it))
            || equality.holds(expected, text)
    };
    let is_single = |it: &Value| it.items().is_none() && !it.may_have_fields();
    let got = got.filter(|it| !it.is_nothing());
    match (&wanted, &got) {
        (_, None | Some(Value::Opaque(_))) if printed.lines().last().is_some_and(is_written_as) => {
            " It printed the answer, but it must return it.".to_owned()
        }
        (_, Some(Value::Text(text))) if is_written_as(text) => {
            " What it gave is a string.".to_owned()
        }
        (_, Some(Value::Char(it))) if is_written_as(&it.to_string()) => {
            " What it gave is a character.".to_owned()
        }
        (Value::List(_), Some(Value::Set(_))) => " A set is not a list.".to_owned(),
        (Value::List(_), Some(Value::Tuple(_))) if equality.is_strict => {
            " A tuple is not a list.".to_owned()
        }
        (Value::Tuple(_), Some(Value::List(_))) if equality.is_strict => {
            " A list is not a tuple.".to_owned()
        }
        (Value::Text(a), Some(Value::Text(b))) if a.len() > 40 => {
            format!(
                " They first differ at index {}.",
                common_prefix(a.chars(), b.chars())
            )
        }
        (Value::List(a) | Value::Tuple(a), Some(Value::List(_) | Value::Tuple(_)))
            if a.len() <= 8 && a.iter().all(is_single) =>
        {
            String::new()
        }
        (_, Some(got)) => {
            let is_python =
                regex::regex!(r"\b(True|False|None)\b").is_match(&[expected, actual].join(" "));
            let found = Mismatch::find(equality, &wanted, got).sentence(name, is_python);
            found.map_or(String::new(), |it| format!(" {it}"))
        }
        _ => String::new(),
    }
}
