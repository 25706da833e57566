//! Says on which case a finding was seen.

use crate::language::Location;
use crate::model::{Case, Finding};
use crate::text::{printable, shortened};

/// What a run on this case showed. No student gets what comes from a hidden one.
pub fn seen_on(case: &Case, id: &str, text: String, location: Option<Location>) -> Finding {
    Finding {
        id: id.to_owned(),
        text,
        location,
        hidden: case.hidden,
        for_staff: case.hidden,
        ..Finding::default()
    }
}

/// Starts a sentence: "With the input `3`", or "In case `long`".
pub fn on_case(case: &Case) -> String {
    if let Some(call) = case.call() {
        return format!(
            "In the call `{}`",
            printable(&shortened(&call.expression.replace('`', "'"), 60))
        );
    } else if let Some(tests) = case.tests() {
        return format!("In the test `{}`", printable(&tests.title));
    }
    let input = str::from_utf8(&case.stdin).unwrap_or_default();
    let input = input.trim_end_matches('\n');
    let is_all = case.is_plain() && case.arguments.is_empty() && case.files.is_empty();
    let is_plain = input.trim() == input && !input.contains(['\n', '`']);
    if is_all && is_plain && (1..=30).contains(&input.len()) {
        format!("With the input `{}`", printable(input))
    } else {
        format!("In case `{}`", printable(&case.name))
    }
}
