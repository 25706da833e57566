//! Where a wrong result leaves the program, and what the variables hold there. That is true of any
//! wrong answer, so it is told when nothing shows the cause.

use anyhow::Result;

use super::example::{Example, wrong_line};
use super::output::{compared, minds};
use super::printer::Printers;
use super::seen::seen_on;
use super::shape::{Aspect, Edit, Shape};
use super::values::{Recorder, Visit, names_in, table, values_in};
use crate::compare::alignment::common_prefix;
use crate::edits::code::Code;
use crate::judge::GradedProgram;
use crate::language::Location;
use crate::model::{Case, Finding, Verdict};
use crate::mutation::target::longest_file;
use crate::text::printable;

/// `tell` gets the student's code, and the points that a run on the case passes.
fn with_visits<T>(
    graded: &GradedProgram,
    file: usize,
    case: &Case,
    tell: impl FnOnce(&Code, &[Visit]) -> Option<T>,
) -> Result<Option<T>> {
    let program = graded.program();
    let tree = program.language.parse([program.files[file].text.as_str()]);
    let Some(code) = tree
        .as_ref()
        .zip(program.language.fixes())
        .map(|(tree, fixes)| Code::new(tree, fixes))
    else {
        return Ok(None);
    };
    let recording = Recorder::new(graded, file, &code)?
        .map(|it| it.record(case))
        .transpose()?;
    Ok(recording
        .filter(|it| it.is_whole)
        .and_then(|it| tell(&code, &it.visits)))
}

fn finding(case: &Case, example: Example, location: Location) -> Finding {
    Finding {
        evidence: example.evidence,
        ..seen_on(
            case,
            Finding::WRONG_RESULT,
            example.sentence,
            Some(location),
        )
    }
}

/// Of the first line of output that differs, if the checker minds that. Where the line is missing, of
/// the last choice that the program makes.
pub fn printed(graded: &GradedProgram) -> Result<Option<Finding>> {
    let Some((case, output)) = graded.wrong_outputs().find(|(case, _)| case.is_plain()) else {
        return Ok(None);
    };
    let [expected, actual] = compared(case, output);
    let pairs = expected
        .split_inclusive('\n')
        .zip(actual.split_inclusive('\n'));
    let same = pairs
        .take_while(|(a, b)| a.trim_end() == b.trim_end())
        .count();
    let line = |text: &str| {
        let start = text
            .split_inclusive('\n')
            .take(same)
            .map(str::len)
            .sum::<usize>();
        start..start + text.split_inclusive('\n').nth(same).map_or(0, str::len)
    };
    let (wanted, got) = (line(&expected), line(&actual));
    let edit = Edit {
        expected: wanted.clone(),
        actual: got.clone(),
    };
    let only_that = Shape::new(Finding::WRONG_RESULT, Aspect::Answer, String::new(), edit);
    if !minds(graded, case, &only_that, [&expected, &actual])? {
        return Ok(None);
    }
    let does = wrong_line(&actual, &expected, "s").map(|it| format!("the program {it}"));
    let mut example = Example::new(case, &does.unwrap_or("the output is not right".to_owned()));
    let files = &graded.program().files;
    if got.is_empty() {
        let file = longest_file(graded.program());
        let tell = |code: &Code, visits: &[Visit]| {
            let chooses = |it: &Visit| {
                !code
                    .bodies_of(code.unwrapped(code.tree.node(it.point.node.index)))
                    .is_empty()
            };
            let at = visits.iter().rposition(chooses)?;
            let (statement, line) = (visits[at].point.node, visits[at].point.node.row() + 1);
            example.sentence += &format!(" Its last choice is made on line {line}.");
            example
                .evidence
                .extend(table(code, visits, &names_in(code, statement, &visits[at])));
            Some(finding(
                case,
                example,
                Location::new(&files[file].name, line),
            ))
        };
        return with_visits(graded, file, case, tell);
    }
    let same_bytes = common_prefix(expected[wanted].as_bytes(), actual[got.clone()].as_bytes());
    let printers = Printers::watch(graded)?;
    let traced = printers
        .as_ref()
        .map(|it| it.trace(graded, case, output))
        .transpose()?
        .flatten();
    let Some(location) =
        traced.and_then(|it| it.printer_of(got.start + same_bytes.min(got.len() - 1)))
    else {
        return Ok(None);
    };
    let tell = |code: &Code, visits: &[Visit]| {
        let is_there = |it: &Visit| {
            it.point.after.is_none()
                && it.point.line() == location.line
                && code.is_simple(it.point.node)
        };
        // Of several turns, nothing says which printed it.
        let at = visits
            .iter()
            .position(is_there)
            .filter(|&at| !visits[at + 1..].iter().any(is_there))?;
        let (statement, visit) = (visits[at].point.node, &visits[at]);
        Some((
            values_in(code, statement, visit),
            table(code, &visits[..=at], &names_in(code, statement, visit)),
        ))
    };
    let file = files.iter().position(|it| it.name == location.file);
    let values = file
        .map(|file| with_visits(graded, file, case, tell))
        .transpose()?;
    let (values, table) = values.flatten().unwrap_or_default();
    example.sentence += &format!(
        " The first difference is printed by line {}{values}.",
        location.line
    );
    example.evidence.extend(table);
    Ok(Some(finding(case, example, location)))
}

/// Of the statement with which a function gave the wrong answer to a call or a test. `None` if one of
/// the findings so far is on a line that the call runs, and so may be the cause.
pub fn returned(graded: &GradedProgram, so_far: &[Finding]) -> Result<Option<Finding>> {
    let minds_result = |case: &Case| {
        case.tests().is_some()
            || case
                .call()
                .is_some_and(|it| (it.minds_result || !it.leaves.is_empty()) && !it.minds_printing)
    };
    let mut wrong = graded
        .failed()
        .filter(|it| it.check.verdict == Verdict::WrongOutput);
    let Some(failed) = wrong.find(|it| minds_result(it.case)) else {
        return Ok(None);
    };
    let (case, file) = (failed.case, longest_file(graded.program()));
    let tell = |code: &Code, visits: &[Visit]| {
        let name = |visit: &Visit| {
            code.function_around(code.tree.node(visit.point.node.index))
                .function_name()
                .map(|it| it.text())
        };
        let is_asked = |name: &&str| {
            case.call().is_none_or(|it| {
                it.expression.starts_with(&format!("{name}("))
                    || it.expression.contains(&format!(".{name}("))
            })
        };
        let mut called = Vec::from_iter(visits.iter().filter_map(name).filter(is_asked));
        called.dedup();
        // A test that calls one function after another may blame any of them.
        let function = *called
            .first()
            .filter(|first| case.call().is_some() || called.last() == Some(first))?;
        let at = visits.iter().rposition(|it| name(it) == Some(function))?;
        let (visit, statement) = (&visits[at], code.tree.node(visits[at].point.node.index));
        let line = visit.point.line();
        let file = graded.program().files[file].name.clone();
        let is_told = |visit: &Visit| {
            let mut places = so_far
                .iter()
                .filter(|it| !it.for_staff)
                .flat_map(|it| &it.location);
            places.any(|it| it.file != file || it.line == visit.point.line())
        };
        if visits.iter().any(is_told) {
            return None;
        }
        let around = code
            .outer_statement(statement)
            .filter(|_| names_in(code, statement, visit).is_empty());
        let (does, about) = match visit.point.after {
            None if statement.text().starts_with("return") => {
                ("returns", around.unwrap_or(statement))
            }
            _ => ("ends", statement),
        };
        let clause = format!(
            "`{}` {does} on line {line}{}",
            printable(function),
            values_in(code, about, visit)
        );
        let mut example = Example::new(case, &format!("{clause}, and the test fails"));
        if let Some(told) = failed
            .check
            .message
            .lines()
            .next()
            .filter(|_| case.call().is_some())
        {
            example.sentence = format!("{told} {clause}.");
        }
        example
            .evidence
            .extend(table(code, &visits[..=at], &names_in(code, about, visit)));
        Some(finding(case, example, Location::new(&file, line)))
    };
    with_visits(graded, file, case, tell)
}
