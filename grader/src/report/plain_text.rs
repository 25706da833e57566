//! A student's graded report as plain text, for where a page would not open.

use super::terminal;
use crate::model::{Adjustment, SubmissionResult};
use crate::text::{printable, shown_score, without_escapes};

pub fn report(title: &str, name: &str, result: &SubmissionResult) -> String {
    let heading = format!(
        "This is the report on your work, and not a copy of it.\n\n{title}\n{name}: {} / {}{}\n\n",
        shown_score(result.score),
        result.max_score,
        if result.is_provisional() {
            " so far"
        } else {
            ""
        }
    );
    let steps = result
        .problems
        .iter()
        .map(|it| (&*it.name, &it.adjustments));
    let steps = steps
        .chain([("total", &result.adjustments)])
        .filter(|(_, steps)| !steps.is_empty());
    let steps: String = steps
        .map(|(name, steps)| {
            format!(
                "\nMarks and comments on {name}\n{}",
                steps.iter().map(step).collect::<String>()
            )
        })
        .collect();
    printable(&heading) + &without_escapes(&terminal::render(result, false)) + &printable(&steps)
}

fn step(step: &Adjustment) -> String {
    let points = if step.score == 0.0 {
        String::new()
    } else {
        format!("{:+}", step.score)
    };
    let place = step.lines.as_ref().map(|it| match it.first == it.last {
        true => format!("{}, line {}: ", it.file, it.first),
        false => format!("{}, lines {} to {}: ", it.file, it.first, it.last),
    });
    format!(
        "  {points:>6}  {}{}\n",
        place.unwrap_or_default(),
        step.message.replace('\n', "\n          ")
    )
}
