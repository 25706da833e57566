//! Finds where a wrong program's mistake is, and why. Nothing here changes a score.
//!
//! The same program should get the same findings on every machine, so budgets count work. The clock
//! only stops a search whose runs are far slower than that count suggests.

mod crash;
mod endless;
mod example;
mod operands;
mod output;
mod printer;
mod probed;
mod search;
mod seen;
mod shape;
mod silent;
mod values;
mod wrong_result;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use similar::TextDiff;

pub use self::search::Peers;
use crate::judge::GradedProgram;
use crate::language::SourceFile;
use crate::model::{Finding, Note, ProblemResult};
use crate::text::digest;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Diagnosis {
    /// The surest first, with those that the result already had.
    pub findings: Vec<Finding>,
    /// Those of the student's files that change, in a version that passes every case.
    pub fix: Option<Vec<SourceFile>>,
    /// That version's result, for a marker who accepts the fix.
    pub fixed_result: Option<ProblemResult>,
    /// See [`ProblemResult::fix_is_for_staff`].
    pub fix_is_for_staff: bool,
    /// See [`ProblemResult::wrong_output`].
    pub wrong_output: Option<String>,
    /// Must be set by whatever looks at the classmates' programs, even to find that there are
    /// none. A diagnosis without it stays cached when the class changes.
    pub rests_on_classmates: bool,
}

pub fn diagnose(graded: &GradedProgram, peers: &Peers, search_seconds: f64) -> Result<Diagnosis> {
    let (mut diagnosis, result) = (Diagnosis::default(), &graded.result);
    if result.has_full_marks() || result.notes.contains(&Note::NotBegun) {
        diagnosis.findings.clone_from(&result.findings);
        return Ok(diagnosis);
    }
    let (mut proven, mut observed) = (Vec::new(), Vec::new());
    if graded.failed().next().is_some() || graded.memory_error().is_some() {
        diagnosis.wrong_output = digest_of_wrong_outputs(graded);
        // A known mistake has its hint already, so only a quick fix is worth looking for.
        let mistakes = &graded.setup().problem.mistakes;
        let mut hints = result.hints.iter();
        let is_known = hints.any(|hint| mistakes.iter().any(|it| it.id == hint.id));
        let search_seconds = search_seconds * if is_known { 0.2 } else { 1.0 };
        diagnosis.rests_on_classmates = search_seconds > 0.0;
        let (mut has_values, mut doubtful) = (false, Vec::new());
        if search_seconds > 0.0
            && let Some(searched) = search::search(graded, peers, search_seconds)?
        {
            let fix = searched.fix.map(|(file, result)| (vec![file], result));
            (diagnosis.fix, diagnosis.fixed_result) = fix.unzip();
            (proven, diagnosis.fix_is_for_staff) = (searched.findings, searched.is_secret);
            has_values = searched.has_values;
            if searched.is_doubtful {
                doubtful = std::mem::take(&mut proven);
            }
        }
        // A fix says all that there is to say of an output, but a crash may add its values.
        if proven.is_empty() || (diagnosis.fix.is_none() && !has_values) {
            observed = [observe(graded)?, doubtful].concat();
        } else if !has_values {
            observed = crash::findings(graded)?;
        }
    }
    let fixed = diagnosis
        .fixed_result
        .as_ref()
        .filter(|_| !proven.is_empty());
    diagnosis.findings = surest(proven, observed, result, fixed);
    Ok(diagnosis)
}

fn digest_of_wrong_outputs(graded: &GradedProgram) -> Option<String> {
    let names = graded.failed().map(|it| it.case.name.as_bytes());
    let outputs = Vec::from_iter(graded.wrong_outputs().map(|(_, it)| it.judged.as_slice()));
    (!outputs.is_empty()).then(|| digest(names.chain(outputs)))
}

/// What the program's own runs show, the surest first.
fn observe(graded: &GradedProgram) -> Result<Vec<Finding>> {
    let output = output::findings(graded)?;
    let mut found = Vec::new();
    if !output.is_only_form {
        found.extend(silent::failed_read(graded)?);
    }
    // Whatever goes wrong after a failed read follows from it.
    if found.is_empty() {
        found = crash::findings(graded)?;
    }
    if found.is_empty() && !output.is_only_form && graded.wrong_outputs().next().is_some() {
        found.extend(crash::behind_wrong_answer(graded)?);
        found.extend(silent::overflow(graded)?);
    }
    // Such a cause is also why the output is as it is.
    let is_explained = !found.is_empty();
    found.extend(output.placed);
    let is_placed = found
        .iter()
        .any(|it| it.location.is_some() && !it.for_staff);
    if !is_placed {
        found.extend(wrong_result::printed(graded)?);
    }
    found.extend(wrong_result::returned(graded, &found)?);
    found.extend(output.unplaced.filter(|_| !is_explained));
    Ok(found)
}

/// The first few findings, each once. Those that a fix has `proven` come before those that were only
/// `observed`. The result's own are warnings. One leads only on a line that is known to go wrong, since
/// any other may have cost no points.
fn surest(
    mut proven: Vec<Finding>,
    mut observed: Vec<Finding>,
    result: &ProblemResult,
    fixed: Option<&ProblemResult>,
) -> Vec<Finding> {
    let is_on_line_of = |finding: &Finding, others: &[Finding]| {
        finding.location.is_some() && others.iter().any(|it| it.location == finding.location)
    };
    observed.retain(|it| fixed.is_some() || !is_on_line_of(it, &proven));
    // A warning that the fix takes away names the mistake better than the change does.
    let count =
        |result: &ProblemResult, id: &str| result.findings.iter().filter(|it| it.id == id).count();
    let is_mended =
        |it: &&Finding| fixed.is_some_and(|fixed| count(fixed, &it.id) < count(result, &it.id));
    for warning in result.findings.iter().filter(is_mended) {
        if let Some(finding) = proven.iter_mut().find(|it| it.location == warning.location) {
            (finding.id, finding.text) = (warning.id.clone(), warning.text.clone());
            finding.evidence.clear();
        }
    }
    // So does one on the line of a crash, as in `scanf("%d", n)`.
    let (causes, mut warnings): (Vec<_>, Vec<_>) = result
        .findings
        .iter()
        .cloned()
        .partition(|it| is_on_line_of(it, &observed));
    observed.retain(|it| !is_on_line_of(it, &causes));
    let (placed, unplaced): (Vec<_>, Vec<_>) =
        observed.into_iter().partition(|it| it.location.is_some());
    warnings.retain(|warning| placed.iter().all(|it| it.for_staff || it.id != warning.id));

    let is_hidden = result.fails_only_hidden_cases();
    let of_runs = |finding: Finding| Finding {
        hidden: finding.hidden || is_hidden,
        ..finding
    };
    let surest = proven.into_iter().map(of_runs).chain(causes);
    let observed = placed.into_iter().chain(unplaced).map(of_runs);
    let mut all = Vec::from_iter(surest.chain(observed).chain(warnings));
    // What is for staff alone must not take the place of what the student can have.
    all.sort_by_key(|finding| finding.for_staff);
    let mut kept: Vec<Finding> = Vec::new();
    for finding in all {
        let is_same =
            |other: &Finding| other.id == finding.id && other.location == finding.location;
        if kept.len() < Finding::MOST && !kept.iter().any(is_same) {
            kept.push(finding);
        }
    }
    kept
}

impl Diagnosis {
    /// The result then holds what is for staff alone, until it is concealed.
    pub fn add_to(&self, result: &mut ProblemResult) {
        let diff = |fixed: &SourceFile| {
            let before = result.sources.iter().find(|file| file.name == fixed.name);
            TextDiff::from_lines(before.map_or("", |file| &file.text), &fixed.text)
                .unified_diff()
                .context_radius(1)
                .missing_newline_hint(false)
                .header(&fixed.name, &fixed.name)
                .to_string()
        };
        result.suggested_fix = self.fix.as_ref().map(|fix| fix.iter().map(diff).collect());
        result.fix_is_for_staff = self.fix_is_for_staff;
        result.findings.clone_from(&self.findings);
        result.wrong_output.clone_from(&self.wrong_output);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Show;

    #[test]
    fn a_student_gets_only_a_fix_that_is_allowed_and_borrows_nothing() {
        let shown = |show, fix_is_for_staff| {
            let finding = Finding {
                fix_text: Some("Write `<=`.".to_owned()),
                ..Finding::default()
            };
            let diagnosis = Diagnosis {
                findings: vec![finding],
                fix: Some(vec![SourceFile::default()]),
                fix_is_for_staff,
                ..Diagnosis::default()
            };
            let mut result = ProblemResult::new("p", 1.0);
            diagnosis.add_to(&mut result);
            result.conceal(show);
            let fix_text = result.findings[0].fix_text.is_some();
            [result.suggested_fix.is_some(), fix_text]
        };
        assert_eq!(shown(Show::Fix, false), [true, true]);
        assert_eq!(shown(Show::Fix, true), [false, false]);
        assert_eq!(shown(Show::Line, false), [false, false]);
    }
}
