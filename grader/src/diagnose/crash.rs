//! Runs that do not end in good order, and operations that C leaves undefined.

use anyhow::Result;

use super::endless::{endless_loop, endless_recursion};
use super::operands::with_operands;
use super::probed::{probed_spec, run_probed};
use super::seen::{on_case, seen_on};
use crate::judge::{CaseResult, GradedProgram, sentences};
use crate::language::probe::{Wanted, watch_operations};
use crate::language::sanitizer::{Overrun, SanitizerReport};
use crate::language::{Explanation, explain_exception};
use crate::model::{Case, Check, Finding, Verdict};
use crate::run::{BuildKind, Failure, blame};
use crate::text::count;

/// On how many cases a sanitized copy is run.
const MOST_CHECKED: usize = 12;

/// The cause of the memory error, of the first crash and of the first run that was stopped.
pub fn findings(graded: &GradedProgram) -> Result<Vec<Finding>> {
    let mut found = Vec::new();
    let first = |verdicts: &[Verdict]| {
        graded
            .failed()
            .find(|it| verdicts.contains(&it.check.verdict))
    };
    if let Some(check) = graded.memory_error() {
        found.extend(memory_error(graded, check)?);
    }
    // A crash for want of input has been explained, and is no misuse of memory.
    let crashed = first(&[Verdict::Crashed]).filter(|it| !it.lacks_input);
    if let Some(crashed) = crashed.filter(|_| found.is_empty()) {
        found.extend(crash(graded, crashed)?);
    }
    if let Some(stopped) = first(&[Verdict::TimedOut, Verdict::TooMuchOutput])
        && !is_caused_by(&stopped.check, Failure::Asleep)
    {
        found.extend(endless_loop(graded, stopped.case)?);
    }
    Ok(found)
}

/// An overflow, or a container's index out of range, in a run whose answer is wrong.
pub fn behind_wrong_answer(graded: &GradedProgram) -> Result<Option<Finding>> {
    let cases = graded.wrong_outputs().map(|(case, _)| case);
    first_bad_operation(graded, cases, true)
}

fn is_caused_by(check: &Check, failure: Failure) -> bool {
    check.cause.as_deref() == Some(failure.id())
}

/// With the values if a run shows them, or else as the check has it.
fn memory_error(graded: &GradedProgram, check: &Check) -> Result<Option<Finding>> {
    let is_unset = check.cause.as_deref() == Some(crate::judge::UNSET_MEMORY);
    if !is_unset {
        let ended = graded
            .failed()
            .filter(|it| it.check.verdict != Verdict::TimedOut && !it.lacks_input);
        let all = ended.map(|it| it.case).chain(graded.passed());
        let public = all.filter(|case| !case.hidden);
        if let Some(finding) = first_bad_operation(graded, public, false)? {
            return Ok(Some(finding));
        }
    }
    let id = if is_unset {
        "unset-variable"
    } else {
        "memory-error"
    };
    Ok(check.location.is_some().then(|| Finding {
        id: id.to_owned(),
        text: check.message.clone(),
        location: check.location.clone(),
        hidden: check.hidden,
        for_staff: check.hidden,
        ..Finding::default()
    }))
}

fn crash(graded: &GradedProgram, crashed: &CaseResult) -> Result<Option<Finding>> {
    let (case, check) = (crashed.case, &crashed.check);
    let repeating = if is_caused_by(check, Failure::StackOverflow) {
        endless_recursion(graded, case)?
    } else if is_caused_by(check, Failure::OutOfMemory) {
        endless_loop(graded, case)?
    } else {
        None
    };
    if repeating.is_some() {
        return Ok(repeating);
    }
    if let Some(finding) = first_bad_operation(graded, [case], false)? {
        return Ok(Some(finding));
    }
    let explanation = explain_exception(&crashed.run.stderr, &graded.spec.as_compiled());
    explanation
        .map(|it| finding_of(graded, case, it))
        .transpose()
}

fn finding_of(graded: &GradedProgram, case: &Case, explanation: Explanation) -> Result<Finding> {
    let Explanation { id, text, location } = with_operands(graded, case, explanation)?;
    let text = continuing(&text, &graded.program().language.title);
    let text = format!("{}, {text}", on_case(case));
    Ok(seen_on(case, &id, text, location))
}

/// A sentence, to follow a comma. A language's name keeps its capital.
fn continuing(sentence: &str, language: &str) -> String {
    let mut rest = sentence.chars();
    match rest.next() {
        Some(first) if !sentence.starts_with(language) => {
            format!("{}{}", first.to_lowercase(), rest.as_str())
        }
        _ => sentence.to_owned(),
    }
}

/// What first stops a sanitized copy, in a language that has a sanitizer.
fn first_bad_operation<'c>(
    graded: &GradedProgram,
    cases: impl IntoIterator<Item = &'c Case>,
    overflow: bool,
) -> Result<Option<Finding>> {
    let (setup, recipe) = (graded.setup(), &graded.spec.recipe);
    let wanted = Wanted {
        overflow,
        containers: recipe.library.is_none(),
    };
    let mut cases = cases.into_iter().take(MOST_CHECKED).peekable();
    let may = setup.options.sanitize && recipe.custom.is_none() && cases.peek().is_some();
    let Some((copy, flags)) = watch_operations(&graded.spec.as_compiled(), wanted).filter(|_| may)
    else {
        return Ok(None);
    };
    let mut spec = probed_spec(graded, copy);
    spec.recipe.flags.extend(flags.iter().cloned());
    let copy = &spec.program;
    let Some(built) = spec.built(&setup.runner, BuildKind::Sanitized)? else {
        return Ok(None);
    };
    for case in cases {
        let run = run_probed(graded, built, case)?;
        let report = SanitizerReport::parse(&run.stderr);
        let part = built.part_for(case).unwrap_or(built);
        let blamed = report.as_ref().and_then(|it| blame(it, part, copy));
        let explanation = explain_exception(&run.stderr, copy).or_else(|| {
            let report = report.filter(|it| !it.ran_data)?;
            explain_report(&report, &run.stderr)
        });
        if let Some(mut explanation) = explanation {
            explanation.location = explanation.location.or(blamed);
            let placed = Some(explanation).filter(|it| it.location.is_some());
            return placed.map(|it| finding_of(graded, case, it)).transpose();
        }
    }
    Ok(None)
}

fn explain_report(report: &SanitizerReport, stderr: &str) -> Option<Explanation> {
    let error = report.error?;
    let (id, text) = match Overrun::parse(stderr) {
        Some(overrun) => ("index-out-of-range", tell_overrun(&overrun, report.writes)),
        None => {
            let sentence = sentences::memory_error(error, report.writes, None);
            let text = sentence.replacen("The program", "This line", 1);
            ("memory-error", text)
        }
    };
    Some(Explanation {
        id: id.to_owned(),
        text,
        location: None,
    })
}

fn tell_overrun(overrun: &Overrun, writes: bool) -> String {
    let uses = if writes { "writes" } else { "reads" };
    let side = if overrun.is_before {
        "before the start"
    } else {
        "past the end"
    };
    let what = overrun.variable.as_ref();
    let what = what.map_or("a block of memory".to_owned(), |name| format!("`{name}`"));
    let room = match overrun.value_bytes {
        Some(size) if overrun.bytes.is_multiple_of(size) => format!(
            "room for {} of this size. Indexes start at 0",
            count((overrun.bytes / size) as usize, "value")
        ),
        _ => format!(
            "{}. A string must end with a '\\0', and have room for it",
            count(overrun.bytes as usize, "byte")
        ),
    };
    format!("This line {uses} {side} of {what}, which has {room}.")
}
