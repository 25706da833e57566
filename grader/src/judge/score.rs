//! Gives a result its checks and its score, from how the cases went.

use std::collections::{BTreeMap, BTreeSet};

use super::case_result::CaseResult;
use crate::builtin::checker_of;
use crate::model::{
    Case, CaseScoring, Check, Problem, ProblemResult, Rescoring, Scoring, WordingDecision,
};

/// How many cases of one kind keep their evidence.
const MOST_SHOWN: usize = 20;

/// A check, and the percentage that it costs.
pub type Deduction = (Check, f64);

/// The cases' evidence moves to the result. `flags` are those that rest on which cases failed.
pub fn add_checks<'r, 'c: 'r>(
    result: &mut ProblemResult,
    problem: &Problem,
    cases: impl Iterator<Item = &'r mut CaseResult<'c>>,
    deductions: Vec<Deduction>,
    flags: Vec<String>,
    command: impl Fn(&Case) -> Option<String>,
) {
    let (mut scored, mut differences, mut seen) = (Vec::new(), BTreeMap::new(), BTreeSet::new());
    for (index, it) in cases.enumerate() {
        let (case, passed, difference) = (it.case, it.passed(), it.wording.take());
        let check = &mut it.check;
        // No decision can mend a case that failed for another reason.
        if !passed
            && check
                .wordings
                .iter()
                .all(|it| it.decision != WordingDecision::Wrong)
        {
            check.wordings.clear();
        }
        scored.push(CaseScoring {
            weight: case.weight,
            passed,
            is_reworded: difference.is_some(),
            wordings: check.wordings.clone(),
            partial_credit: it.partial_credit,
            extra_credit: it.extra_credit,
        });
        if passed && (difference.is_some() || !check.wordings.is_empty()) {
            let texts = Vec::from_iter(check.wordings.iter().map(|it| it.text.clone()));
            if seen.insert((case.hidden, texts)) || differences.len() < MOST_SHOWN {
                let (message, evidence) = difference
                    .map(|it| (it.message, it.evidence))
                    .unwrap_or_default();
                let shown = Check {
                    command: command(case),
                    evidence,
                    ..Check::new("", check.kind, check.verdict, message)
                };
                differences.insert(index, shown);
            }
        }
        result.checks.push(Check {
            command: check.verdict.is_failure().then(|| command(case)).flatten(),
            evidence: std::mem::take(&mut check.evidence),
            ..check.clone()
        });
    }
    let (checks, penalties): (Vec<_>, Vec<_>) = deductions.into_iter().unzip();
    result.checks.extend(checks);
    result.score_with(Rescoring {
        scoring: Scoring {
            points: problem.points,
            extra_credit: problem.extra_credit,
            wording_penalty: problem.wording_penalty,
            cases: scored,
            penalties,
        },
        differences,
        flags,
        findings: result.findings.clone(),
    });
}

/// Finds the smallest case that failed in each way, public and hidden. Of the others that failed in
/// that way, only so many keep their evidence.
pub fn keep_smallest_evidence(cases: &mut [CaseResult]) {
    let size = |case: &Case| match checker_of(&case.checker).traits().cases_in_order {
        true => 0,
        false => case.size(),
    };
    let mut by_size: Vec<&mut CaseResult> = cases
        .iter_mut()
        .filter(|it| !it.check.evidence.is_empty())
        .collect();
    by_size.sort_by_key(|it| size(it.case));
    let mut seen = Vec::new();
    for it in by_size {
        let kind = (it.check.verdict, it.check.hidden);
        let smaller = seen.iter().filter(|it| **it == kind).count();
        it.check.larger = smaller > 0;
        if smaller >= MOST_SHOWN {
            it.check.evidence.clear();
        }
        seen.push(kind);
    }
}
