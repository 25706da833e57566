//! What a student is shown of a result that rests on the public cases alone.

use crate::model::{Assignment, Finding, Kind, Problem, ProblemResult, SubmissionResult};

/// All that the practice page tells of a result goes through this.
pub fn for_student(mut result: SubmissionResult, assignment: &Assignment) -> SubmissionResult {
    for own in &mut result.problems {
        own.conceal(assignment.show);
        own.flags.clear();
        if let Ok(problem) = assignment.problem(&own.name) {
            drop_unsure_explanations(own, problem);
            tell_of_limits(own, problem);
        }
    }
    result
}

/// Where only hidden cases reach a branch, other mistakes give the same output on the public ones.
fn drop_unsure_explanations(result: &mut ProblemResult, problem: &Problem) {
    if problem.withheld.is_empty() {
        return;
    }
    let texts = Vec::from_iter(problem.model.iter().flat_map(|it| it.literals()));
    let blames_right_text = |finding: &Finding| {
        let line = finding.location.as_ref().and_then(|at| {
            let file = result.sources.iter().find(|it| it.name == at.file)?;
            file.text.lines().nth(file.line_at(at)? - 1)
        });
        let line = line.unwrap_or_default().replace('\'', "\"");
        finding.id == "wrong-text"
            && texts
                .iter()
                .any(|it| line.contains(&it.replace('\'', "\"")))
    };
    if result.findings.iter().any(blames_right_text) {
        (result.findings, result.suggested_fix) = (Vec::new(), None);
    }
    let is_known = |id: &str| problem.mistakes.iter().any(|it| it.id == id);
    for hint in result.hints.iter_mut().filter(|it| is_known(&it.id)) {
        hint.text = format!(
            "This may or may not be your mistake, since the public cases cannot tell it from others: {}",
            hint.text
        );
    }
}

fn tell_of_limits(result: &mut ProblemResult, problem: &Problem) {
    let has_cases = result.checks.iter().any(|it| it.kind == Kind::Case);
    let limits = [
        (
            !has_cases && !result.sources.is_empty(),
            "No case of this problem can be tried here, so your program was not run.",
        ),
        (
            !problem.student_tests.is_empty(),
            "Your tests are not in this score. Here they run only on your own code. When they are \
             graded, they earn a share for each wrong program that they catch.",
        ),
        (
            result.suggested_fix.is_some(),
            "The fix passes the public cases. Others may still fail.",
        ),
        (
            result.undecided,
            "Staff decide on such a line only once the work is handed in.",
        ),
    ];
    let notes = limits.iter().filter(|it| it.0);
    result.notes.extend(notes.map(|it| it.1.to_owned().into()));
}
