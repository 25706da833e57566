//! What the ledger keeps of the judge's result on one problem.

use crate::model::{Check, Finding, Kind, ProblemResult, Verdict};
use crate::store::ProblemRecord;

pub fn in_brief(result: &ProblemResult) -> ProblemRecord {
    let is_case = |check: &Check| check.kind == Kind::Case && check.verdict != Verdict::GraderError;
    let is_deduction =
        |check: &Check| matches!(check.kind, Kind::Rule | Kind::Memory | Kind::Wording);
    let without_evidence = |finding: &Finding| Finding {
        evidence: Vec::new(),
        ..finding.clone()
    };
    let failed_cases = || result.failures().filter(|it| is_case(it));
    let deductions = || result.failures().filter(|it| is_deduction(it));
    ProblemRecord {
        name: result.name.clone(),
        verdict: result.failures().next().map(|check| check.verdict),
        ran_cases: result
            .checks
            .iter()
            .any(|check| is_case(check) && check.verdict != Verdict::Skipped),
        failed_cases: failed_cases().map(|it| it.name.clone()).collect(),
        descriptions: failed_cases()
            .filter_map(|it| Some((it.name.clone(), it.description.clone()?)))
            .collect(),
        case_costs: failed_cases().map(|it| it.max_score - it.score).collect(),
        deductions: deductions().map(|it| it.name.clone()).collect(),
        // Adding zero turns -0 into 0.
        costs: deductions().map(|it| -it.score + 0.0).collect(),
        findings: result.findings.iter().map(without_evidence).collect(),
        suggested_fix: result.suggested_fix.clone(),
        wrong_output: result.wrong_output.clone(),
        hints: result.hints.clone(),
        build_error: result
            .failures()
            .find(|check| check.verdict == Verdict::BuildFailed)
            .map(first_error),
        ..ProblemRecord::default()
    }
}

fn first_error(check: &Check) -> String {
    check
        .errors
        .first()
        .map_or(&check.message, |error| &error.line)
        .clone()
}
