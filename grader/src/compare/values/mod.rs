//! The `values` checker: the right values in order, with their meaning kept, in any words.

mod alternatives;
mod beside;
mod commands;
mod context;
mod doubts;
mod extras;
mod faults;
mod input;
mod items;
mod labels;
mod lines;
mod notation;
mod pairing;
mod reading;
mod reconcile;
mod refusals;
mod repeats;
#[cfg(test)]
mod tests;
mod vocabulary;
mod wordings;

use std::collections::BTreeSet;

use anyhow::Result;

use self::context::{Context, quoted};
pub use self::input::Input;
use self::items::{Kind, items};
use self::pairing::Paired;
use self::reading::Role;
pub use self::reading::{blanked, literals_of};
pub use self::reconcile::reconcile;
pub use self::vocabulary::Vocabulary;
use super::checker::{Checker, Review, Setting, Traits};
use super::diff;
use super::diff::tidy;
use super::difference::{Comparison, Difference, Output};
use super::general::compare_tokens;
use super::rewording::Rewording;
use crate::model::Case;
use crate::text::{as_text, is_stray_byte};

const OTHER_LAYOUT: &str = "(values in other rows or columns)";
pub const OTHER_DECIMALS: &str = "(another number of decimals)";
const OTHER_ROUNDING: &str = "(a last decimal that is off by one)";

/// With what was learnt from the problem's cases.
pub struct Values(pub Vocabulary);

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

    fn compare(&self, case: &Case, output: &Output, setting: Setting) -> Result<Review> {
        let expected = course_textio::decode(&case.expected);
        let literals = || setting.source.map(literals_of);
        Ok(self.judge(case, &expected, &output.plain_text(), &literals))
    }

    fn compare_text(&self, case: &Case, expected: &[u8], actual: &[u8]) -> Result<(), Difference> {
        let (expected, actual) = (course_textio::decode(expected), as_text(actual));
        let review = self.judge(case, &expected, &actual, &|| None);
        // Nobody is asked about a file, so only what surely has the same meaning passes.
        let mut doubts = review.rewordings.iter().filter(|it| it.wording.undecided);
        let doubt = doubts.find(|it| it.blanked != OTHER_DECIMALS);
        match (review.comparison, doubt) {
            (Comparison::Different(difference), _) => Err(difference),
            (Comparison::Wording(difference), Some(doubt)) => Err(Difference {
                message: doubt.wording.reason.clone(),
                ..difference
            }),
            _ => Ok(()),
        }
    }
}

impl Vocabulary {
    /// Each case comes with its results. Without the model's `literals`, a word counts as fixed if
    /// several cases print it.
    pub fn learn(
        cases: &[(&Case, String)],
        literals: Option<BTreeSet<String>>,
        recorded_choices: &BTreeSet<String>,
    ) -> Self {
        let mut learnt = Self::of_cases(cases, literals, recorded_choices);
        learnt.commanded = commands::commanded(&learnt, cases);
        learnt
    }
}

impl Values {
    fn judge(
        &self,
        case: &Case,
        expected: &str,
        actual: &str,
        literals: &dyn Fn() -> Option<BTreeSet<String>>,
    ) -> Review {
        let in_words = compare_tokens(case.checker.options, expected, actual);
        let (expected, actual) = (tidy(expected), tidy(actual));
        if expected == actual {
            return Comparison::Same.into();
        }
        let in_lines = diff::between(&expected, &actual);
        let [expected, actual] = repeats::without_repeats(case.checker.options, &expected, &actual);
        let (input, literals) = (Input::of(case), literals());
        let context = Context {
            case,
            vocabulary: &self.0,
            input: &input,
            literals: literals.as_ref(),
            groups: true,
            from_start: false,
        };
        let has_only_labels = || {
            let lines = self.0.read(expected.lines(), &input, true);
            (lines.iter().flat_map(|it| &it.items)).all(|it| it.1 == Role::Label)
        };
        if actual.is_empty() {
            return Comparison::Different(in_lines).into();
        } else if !self.0.is_informed && has_only_labels() {
            // There is nothing to go by but the words.
            return in_words.into();
        }
        let found = in_any_reading(&context, &expected, &actual);
        // Other spacing is no other wording.
        let counts = |it: &Rewording| in_words.is_err() || it.blanked == OTHER_LAYOUT;
        let found = found.map(|all| Vec::from_iter(all.into_iter().filter(counts)));
        match found {
            Err(message) => Comparison::Different(Difference {
                message,
                ..in_lines
            })
            .into(),
            Ok(found) if found.is_empty() => Comparison::Same.into(),
            Ok(found) => Review::from(Comparison::Wording(in_lines)).with(found),
        }
    }
}

/// An `Err` is a sentence for the student.
fn in_any_reading(
    context: &Context,
    expected: &str,
    actual: &str,
) -> Result<Vec<Rewording>, String> {
    let is_stray =
        |c: char| is_stray_byte(c) || c == '\u{FFFD}' || (c.is_control() && !c.is_whitespace());
    if let Some(stray) = actual
        .chars()
        .find(|&c| is_stray(c) && !expected.contains(c))
    {
        return Err(format!(
            "The output has a stray byte: {}.",
            quoted(&stray.to_string())
        ));
    }
    let ungrouped = Context {
        groups: false,
        ..*context
    };
    let from_start = Context {
        from_start: true,
        ..*context
    };
    let read = Paired::read(context, expected, actual);
    let has_groups = |text| regex::regex!("[0-9],[0-9]{3}").is_match(text);
    let without_groups = || {
        let read = (has_groups(expected) || has_groups(actual))
            .then(|| Paired::read(&ungrouped, expected, actual))?;
        rewordings(&ungrouped, read).ok()
    };
    rewordings(context, read.clone())
        .or_else(|fault| rewordings(&from_start, read.clone()).map_err(|_| fault))
        .or_else(|fault| without_groups().ok_or(fault))
        .or_else(|fault| if_rounded_otherwise(context, [expected, actual], read, fault))
}

fn rewordings(context: &Context, mut paired: Paired) -> Result<Vec<Rewording>, String> {
    let is_paired = paired.pair(context);
    if !is_paired && (context.from_start || !context.groups) {
        // Only the first try explains a fault.
        return Err(String::new());
    } else if !is_paired {
        return Err(faults::first_fault(context, &paired));
    }
    notation::fault(context, &paired).map_or(Ok(()), Err)?;
    let doubts = labels::check(context, &paired)?;
    let mut found = wordings::of(context, &paired, &lines::align(&paired), doubts)?;
    if let Some(reason) = notation::other_decimals(context, &paired) {
        let own = Rewording::outside_results(OTHER_DECIMALS.to_owned(), "", None);
        found.push(own.undecided(reason));
    }
    if notation::has_other_layout(&paired) {
        let own = Rewording::outside_results(OTHER_LAYOUT.to_owned(), "", None);
        found.push(
            own.failing_until_decided("The values are not in the expected rows and columns."),
        );
    }
    Ok(found)
}

/// Two right formulas may put 1157.625 on either side of the half. A tolerance settles that.
fn if_rounded_otherwise(
    context: &Context,
    [expected, actual]: [&str; 2],
    read: Paired,
    fault: String,
) -> Result<Vec<Rewording>, String> {
    let decimals = |text| {
        regex::regex!(r"\.[0-9]+")
            .find_iter(text)
            .map(|it| it.len() - 1)
            .max()
    };
    let mut case = context.case.clone();
    let options = &mut case.checker.options;
    match (
        decimals(expected),
        options.absolute_tolerance.or(options.relative_tolerance),
    ) {
        (Some(places @ 2..10), None) if decimals(actual) == Some(places) => {
            options.absolute_tolerance = Some(1.001 * 0.1_f64.powi(places as i32));
        }
        _ => return Err(fault),
    }
    let own = Rewording::outside_results(OTHER_ROUNDING.to_owned(), "", None);
    let own = own.failing_until_decided(&format!("{fault} It may be rounded in another way."));
    let found = rewordings(
        &Context {
            case: &case,
            ..*context
        },
        read,
    );
    Ok([found.map_err(|_| fault)?, vec![own]].concat())
}

/// Whether a line has a number or a choice that is in the model's result.
pub fn holds_a_value_of(vocabulary: &Vocabulary, result: &str, line: &str) -> bool {
    let values = |text: &str| {
        let all = text.lines().take(100).flat_map(|it| items(it, true));
        let values = all
            .map(|it| vocabulary.with_role(it))
            .filter_map(|(item, role)| match item.kind {
                Kind::Number => Some(item.value()),
                _ => (role == Role::Choice).then(|| item.stem()),
            });
        BTreeSet::from_iter(values)
    };
    !values(result).is_disjoint(&values(line))
}
