//! What a result says beyond its verdicts: notes, flags, and what the compiler found.

use super::case_result::CaseResult;
use super::tampering::flag_for_tampering;
use super::test_runs::SHARED_STATE;
use crate::compare::Leniency;
use crate::language::{Program, explain_exception};
use crate::model::{Finding, Note, ProblemResult, WordingDecision};
use crate::run::Build;
use crate::text::{listed, printable};

const NEEDS_NEWER_VERSION: &str = "It uses something that only a newer version of the language \
    accepts. If the course allows that, grade again with that version.";

/// Why the program does not build, or else its warnings that mean a bug. `version` is the tool's.
pub fn explain_build(build: &Build, program: &Program, version: &str, result: &mut ProblemResult) {
    let explanations = match build {
        Build::Built(built) => built.log.explain_warnings(program),
        Build::Failed(failure) => failure.whole_log.explain_errors(program, version),
    };
    if explanations.iter().any(|it| it.needs_newer_version()) {
        result.flags.push(NEEDS_NEWER_VERSION.to_owned());
    }
    let findings = explanations.into_iter().map(|explanation| Finding {
        id: explanation.id,
        text: explanation.text,
        location: explanation.location,
        ..Finding::default()
    });
    result.findings = findings.collect();
}

/// An older version may build a program, and then refuse to start it.
pub fn flag_refusal_to_start(cases: &[CaseResult], program: &Program, result: &mut ProblemResult) {
    let failed = cases.iter().find(|it| !it.passed());
    let explanation = failed.and_then(|it| explain_exception(&it.run.stderr, program));
    if explanation.is_some_and(|it| it.needs_newer_version()) {
        result.flags.push(NEEDS_NEWER_VERSION.to_owned());
    }
}

/// What the student or the instructor should know, beyond the verdicts.
pub fn observe(cases: &[CaseResult], result: &mut ProblemResult) {
    result
        .flags
        .extend(flag_for_tampering(cases, &result.sources));
    let after_others = cases
        .iter()
        .filter(|it| it.check.cause.as_deref() == Some(SHARED_STATE));
    let names = listed(after_others.map(|it| format!("`{}`", printable(&it.case.name))));
    if !names.is_empty() {
        result.flags.push(format!(
            "Shared state: it fails {names} only after other tests, and passes when a test is run \
             alone. The verdict is the one that the framework gives."
        ));
    }

    let guessed = cases
        .iter()
        .filter(|it| it.case.call().is_some() && it.check.staff_message.is_some());
    let names = listed(guessed.map(|it| format!("`{}`", printable(&it.case.name))));
    if !names.is_empty() {
        result.flags.push(format!(
            "Its objects' fields have other names than the expected ones, so the verdict on \
             {names} is a guess. Read the code."
        ));
    }

    if cases.iter().any(|case| case.run.left_processes) {
        let note = "The program ended while a process that it had started was still running, and \
            that was stopped. Use wait.";
        result.notes.push(Note::Text(note.to_owned()));
    }

    if cases.iter().any(|it| it.case.fresh)
        && cases.iter().any(CaseResult::passed)
        && cases.iter().all(|it| it.passed() != it.case.fresh)
    {
        result.flags.push(
            "It passes every stored case and no fresh one. It may print stored answers.".to_owned(),
        );
    }
}

pub fn flag_missing_library(result: &mut ProblemResult) {
    if result.lacks_a_library() {
        let flag = "It uses a library or a file that was not handed in and that this machine \
            lacks. If the course allows it, install it and grade again.";
        result.flags.push(flag.to_owned());
    }
}

/// Whether a case fails only by added lines that hold values.
fn shows_values(result: &CaseResult) -> bool {
    let wordings = result.check.wordings.iter();
    let wrong = Vec::from_iter(wordings.filter(|it| it.decision == WordingDecision::Wrong));
    wrong.iter().any(|it| it.text.contains('_')) && wrong.iter().all(|it| it.model.is_empty())
}

/// Where every failed case is wrong only in its prompts or its wording, the student and the
/// instructor are told just that.
pub fn tell_of_leniency(cases: &mut [CaseResult], result: &mut ProblemResult) {
    let needs: Option<Vec<Leniency>> = cases
        .iter()
        .filter(|it| !it.passed())
        .map(|it| {
            it.leniency
                .or(shows_values(it).then_some(Leniency::ShownValues))
        })
        .collect();
    let (cause, told, flag) = match needs.and_then(|needs| needs.into_iter().max()) {
        None => return,
        // The student is told the difference itself, which may be a mistake.
        Some(Leniency::PerhapsValues) => {
            let flag = "The values are right, and the words, capitals or layout differ. If those \
                are free, set `checker = \"values\"` in the problem.";
            return result.flags.push(flag.to_owned());
        }
        Some(Leniency::FreePrompts) => (
            "only-prompts",
            "The results are right, and only the prompts differ. This assignment wants them \
             exactly as it gives them, and no others.",
            "Only the prompts differ from the expected output. `prompts = \"free\"` in the \
             problem would accept that.",
        ),
        Some(Leniency::ShownValues) => (
            "extra-values",
            "The expected results are there, but so are others. A line or a prompt that holds a \
             computed value counts as a result.",
            "It has the expected results, and shows further values, such as a running total. To \
             accept such a line, decide its wording on the marking page.",
        ),
        Some(Leniency::Values) => (
            "only-wording",
            "The values are right, and only the words round them differ. This assignment wants \
             its own wording exactly.",
            "Only the wording differs from the expected output. `checker = \"values\"` with \
             `prompts = \"free\"` would accept that, less `wording_penalty`.",
        ),
    };
    for check in cases
        .iter_mut()
        .filter(|it| !it.passed())
        .map(|it| &mut it.check)
    {
        (check.cause, check.message) =
            (Some(cause.to_owned()), format!("{told} {}", check.message));
    }
    result.flags.push(flag.to_owned());
}
