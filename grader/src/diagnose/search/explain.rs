//! Puts a patch into words: where each mistake is and why, and apart from that, what to change.

use std::collections::HashSet;

use super::change::{line_end, line_start};
use super::counterexample::Counterexample;
use super::patch::{Patch, Step};
use crate::language::{Edit, Location, Slip, SourceFile, apply_edits_in, fill};
use crate::model::{Evidence, Finding};
use crate::run::Failure;
use crate::text::{excerpt, shortened};

/// Those that fail a case come first, and of those the likeliest.
pub fn findings(
    file: &SourceFile,
    patch: &Patch,
    counterexample: Option<Counterexample>,
    is_fix: bool,
) -> Vec<Finding> {
    let mut steps = Vec::from_iter(patch.steps());
    steps.sort_by(|a, b| a.0.rank.total_cmp(&b.0.rank));
    steps.sort_by_key(|(step, _)| patch.is_beyond_cases(step));
    // A change that is no fix may hold guesses, which only happen to help.
    steps.retain(|(step, _)| {
        is_fix || step.slip.is_about_text() || step.slip == Slip::UnsetVariable
    });
    let is_whole = patch.steps().count() == 1;
    let mut lines = HashSet::new();
    steps.retain(|(step, _)| lines.insert(step.line));
    let mut findings = Vec::from_iter(steps.iter().map(|(step, edit)| {
        let mut finding = finding(file, step, edit, is_fix);
        if patch.is_beyond_cases(step) {
            finding.text += " It matters for inputs other than those of the cases.";
        }
        finding
    }));
    let Some((first, (step, _))) = findings.first_mut().zip(steps.first()) else {
        return findings;
    };
    let others = patch.lines_of(&file.text, step);
    if step.slip.is_about_text() && !others.is_empty() {
        let lines = crate::text::listed(others.iter().map(usize::to_string));
        first.text += &format!(
            " The same goes for line{} {lines}.",
            if others.len() > 1 { "s" } else { "" }
        );
    }
    if let Some(counterexample) = counterexample {
        if is_whole {
            first.text.extend(
                counterexample
                    .sentence
                    .clone()
                    .or_else(|| example(&counterexample))
                    .map(|it| format!(" {it}")),
            );
        }
        let title = "The smallest input found that goes wrong".to_owned();
        let has_input = !counterexample.input.trim().is_empty();
        first.evidence.extend(has_input.then(|| Evidence::Text {
            title,
            text: excerpt(&counterexample.input, 12),
        }));
        first.evidence.extend(counterexample.evidence);
    }
    findings
}

fn quoted(code: &str) -> String {
    let code = code
        .trim()
        .lines()
        .next()
        .unwrap_or_default()
        .trim_end_matches([' ', '{', ';', '\r']);
    format!("`{}`", shortened(&code.replace('`', "'"), 60))
}

fn finding(file: &SourceFile, step: &Step, edit: &Edit, is_fix: bool) -> Finding {
    let text = &file.text;
    // A long statement is quoted by the line of it that changes.
    let rows = |end: usize| text[..end].matches('\n').count() + 1;
    let is_elsewhere = step.slip == Slip::WrongStatement && rows(step.about.start) != step.line;
    let about = match step.about.is_empty() || is_elsewhere {
        true => text.lines().nth(step.line - 1).unwrap_or_default(),
        false => &text[step.about.clone()],
    };
    let is_new = edit.range.is_empty();
    let place = match (is_new, edit.text.starts_with('\n')) {
        (true, true) => format!("after line {}", step.line - 1),
        (true, false) => format!("before line {}", step.line),
        (false, _) => format!("next to line {}", step.line),
    };
    let values = [
        ("code", &*quoted(about)),
        ("line", &step.line.to_string()),
        ("place", &place),
    ];
    let is_array = text[step.about.end..].trim_start().starts_with('[');
    let sentence = match step.slip {
        Slip::UnsetVariable if is_array => UNSET_ARRAY,
        slip => sentence(slip, is_new),
    };
    let id = serde_json::to_value(step.slip).ok();
    Finding {
        id: id
            .as_ref()
            .and_then(|it| it.as_str())
            .unwrap_or_default()
            .to_owned(),
        text: fill(sentence, &values),
        location: Some(Location {
            file: file.name.clone(),
            line: step.line.min(text.lines().count()),
        }),
        fix_text: is_fix.then(|| fix_text(text, step, edit)),
        ..Finding::default()
    }
}

fn fix_text(text: &str, step: &Step, edit: &Edit) -> String {
    let lines = line_start(text, edit.range.start)..line_end(text, edit.range.end);
    let (old, new) = (
        &text[lines.clone()],
        apply_edits_in(text, lines.clone(), [edit]),
    );
    let added = new
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && old.lines().all(|it| it.trim() != *line));
    let added = shortened(&Vec::from_iter(added).join(" ").replace('`', "'"), 160);
    match step.slip {
        Slip::MisplacedStatement => "The suggested fix shows where it belongs.".to_owned(),
        _ if edit.range.is_empty() => format!("Add `{}`.", edit.text.trim().replace('\n', " ")),
        _ if added.is_empty() => "Take it out.".to_owned(),
        _ => format!("Write `{added}`."),
    }
}

const UNSET_ARRAY: &str = "Part of {code}, declared on line {line}, is read before it is given a value. \
    If it holds a string, check that the string is given its end.";

fn sentence(slip: Slip, is_new: bool) -> &'static str {
    match slip {
        Slip::WrongComparison => {
            "The comparison in {code} on line {line} is not the one that is needed. Try it by hand with a smaller, an equal and a larger value."
        }
        Slip::LoopEndsEarly => {
            "The loop on line {line} stops one turn too early, because of {code}."
        }
        Slip::LoopEndsLate => {
            "The loop on line {line} goes on for one turn too many, because of {code}."
        }
        Slip::WrongOperator => "{code} on line {line} has the wrong operator.",
        Slip::AssignmentForComparison => {
            "{code} on line {line} stores a value, where it should compare two. One `=` never compares."
        }
        Slip::ChainedComparison => {
            "{code} on line {line} does not mean what it does in mathematics. Each comparison needs its own two sides."
        }
        Slip::WrongConstant => {
            "A fixed value in {code} on line {line} is not the one that is needed."
        }
        Slip::WrongVariable => "{code} on line {line} uses the wrong variable.",
        Slip::OffByOne => "A value in {code} on line {line} is off by one.",
        Slip::WrongExpression => {
            "{code} on line {line} does not work out the value that is needed there."
        }
        Slip::SwappedValues => "The values in {code} on line {line} are in the wrong order.",
        Slip::WrongBrackets => {
            "The steps of {code} on line {line} are not done in the order that you need. Check which operator goes first."
        }
        Slip::IntegerDivision => {
            "{code} on line {line} is a division of whole numbers, so the fraction is lost."
        }
        Slip::WrongFirstValue => "{code} on line {line} starts from the wrong value.",
        Slip::UnsetVariable => {
            "{code}, declared on line {line}, is used before it is given a value, so it holds whatever was in memory."
        }
        Slip::WrongType => "{code} on line {line} has a type that does not suit its values.",
        Slip::ChangesACopy if is_new => {
            "{code} inside this function is a variable of its own, and not the one of that name outside it."
        }
        Slip::ChangesACopy => "{code} on line {line} works on a copy, so the change is lost.",
        Slip::WrongCondition => {
            "The condition in {code} on line {line} does not pick the right cases."
        }
        Slip::MissingCondition => {
            "The condition {code} on line {line} is not complete: one more thing has to be checked there."
        }
        Slip::RunsTooOften => {
            "{code} on line {line} also runs at a time when it should not. It needs a condition."
        }
        Slip::WrongElse => {
            "The branches around line {line} are joined wrongly. Check which of them should exclude each other."
        }
        Slip::MissingElse => "Nothing is done when {code} is false, and something has to be.",
        Slip::LastItemLeftOut => {
            "The loop {code} can end with one item still to be dealt with. A step is missing {place}."
        }
        Slip::WrongLoop => "The loop {code} on line {line} does not go through the right values.",
        Slip::WrongStatement => "{code} on line {line} does not do what is needed at that point.",
        Slip::MissingStatement => "A step is missing {place}.",
        Slip::MissingOutput => "Something more has to be printed {place}.",
        Slip::ExtraStatement => {
            "{code} on line {line} does something that should not happen there."
        }
        Slip::ExtraOutput => {
            "{code} on line {line} prints something that the assignment does not ask for."
        }
        Slip::MisplacedStatement => {
            "{code} on line {line} is in the wrong place, so it runs too early, too late, or the wrong number of times."
        }
        Slip::StraySemicolon => {
            "The `;` on line {line} ends the statement early, so the code below it is not its body."
        }
        Slip::MissingNewline if is_new => {
            "The line of output is not ended {place}: a newline is missing."
        }
        Slip::MissingNewline => {
            "{code} on line {line} does not end the line of output where it should: a newline is missing."
        }
        Slip::ExtraNewline => {
            "{code} on line {line} starts a new line of output where there should be none."
        }
        Slip::WrongSpacing => {
            "{code} on line {line} does not print the same spaces as the expected output."
        }
        Slip::ExtraSeparator => {
            "{code} on line {line} prints its separator with every item. It belongs only between two items."
        }
        Slip::WrongText => "The text in {code} on line {line} is not what the expected output has.",
        Slip::WrongFormat => {
            "{code} on line {line} writes or reads a value in the wrong format. Check its type, width and decimals."
        }
        Slip::WrongReading => {
            "{code} on line {line} does not read the input as it is typed. Check what happens to spaces and line ends."
        }
        Slip::PrintedNotReturned => {
            "{code} on line {line} only shows its value. The code that calls this function needs it returned."
        }
        Slip::ErrorNotRaised => {
            "{code} on line {line} makes an error, but does not raise it, so nobody who calls the function is stopped."
        }
        Slip::WrongCall => {
            "{code} on line {line} calls a function that does not do what is needed."
        }
    }
}

/// One sentence on a short input, where the difference can be seen in a line.
fn example(counterexample: &Counterexample) -> Option<String> {
    let lines = Vec::from_iter(
        counterexample
            .input
            .lines()
            .filter(|it| !it.trim().is_empty()),
    );
    if lines.is_empty()
        || lines.len() > 3
        || counterexample.input.len() > 48
        || counterexample.input.contains('`')
    {
        return None;
    }
    let input = Vec::from_iter(lines.iter().map(|it| format!("`{it}`"))).join(" then ");
    let outcome = match &counterexample.printed {
        Err(Failure::Endless | Failure::Stuck | Failure::ReadsForever | Failure::TooMuchOutput) => {
            "never ends".to_owned()
        }
        Err(_) => "crashes".to_owned(),
        Ok(_) if counterexample.wanted.is_empty() => return None,
        Ok(printed) => {
            let (mut printed, mut wanted) = (printed.lines(), counterexample.wanted.lines());
            let mut pairs = std::iter::from_fn(|| {
                Some((printed.next(), wanted.next())).filter(|it| *it != (None, None))
            });
            let shown = |line: Option<&str>| {
                line.map(str::trim)
                    .filter(|it| !it.is_empty() && it.len() <= 48 && !it.contains('`'))
                    .map(str::to_owned)
            };
            match pairs.find(|(a, b)| a != b)? {
                (None, wanted) => format!("never prints `{}`", shown(wanted)?),
                (printed, None) => format!("also prints `{}`", shown(printed)?),
                (a, b) => {
                    let (a, b) = shown(a)
                        .zip(shown(b))
                        .filter(|(a, b)| !a.split_whitespace().eq(b.split_whitespace()))?;
                    format!("prints `{a}` where it should print `{b}`")
                }
            }
        }
    };
    Some(format!("With the input {input}, the program {outcome}."))
}
