//! The arithmetic of one problem. Cases earn the points, and each deduction is a share of what they
//! earned.

use super::case_result::CaseResult;
use crate::builtin::checker_of;
use crate::model::{Case, Check, round_score};

/// Shares the points out by weight, in hundredths that add up exactly. Returns what was earned.
pub fn award(cases: &mut [CaseResult], points: f64) -> f64 {
    let total: f64 = cases.iter().map(|it| it.case.weight).sum();
    let passed: f64 = cases
        .iter()
        .filter(|it| it.passed())
        .map(|it| it.case.weight)
        .sum();
    // The passed cases are served first, so that their sum does not depend on the order of the
    // cases.
    let mut in_turn: Vec<&mut CaseResult> = cases.iter_mut().collect();
    in_turn.sort_by_key(|it| !it.passed());
    let (mut weight, mut given) = (0.0, 0.0);
    for it in in_turn {
        weight += it.case.weight;
        it.check.max_score = round_score(round_score(points * weight / total) - given);
        given += it.check.max_score;
        it.check.score = if it.passed() { it.check.max_score } else { 0.0 };
    }
    let mut partly = 0.0;
    for it in cases.iter_mut().filter(|it| !it.passed()) {
        it.check.score = round_score(it.check.max_score * it.partial_credit);
        partly += it.check.score;
    }
    let earned = if total > 0.0 {
        round_score(points * passed / total) + partly
    } else {
        0.0
    };
    // However many cases there are, rounding never turns a failed one into full marks.
    let failed = cases.iter().any(|it| !it.passed() && it.case.weight > 0.0);
    round_score(if failed {
        earned.min(points - 0.01).max(0.0)
    } else {
        earned
    })
}

/// A check, and the percentage that it costs.
pub type Deduction = (Check, f64);

/// What is left of `earned`, and each check with its cost. One that costs anything costs a
/// hundredth at least.
pub fn deduct(earned: f64, deductions: Vec<Deduction>) -> (f64, Vec<Check>) {
    let mut left = round_score(earned);
    let charge = |(check, percent): Deduction| {
        let cost = if percent > 0.0 {
            round_score(earned * percent / 100.0).max(0.01).min(left)
        } else {
            0.0
        };
        left = round_score(left - cost);
        Check {
            score: round_score(-cost),
            ..check
        }
    };
    let checks = deductions.into_iter().map(charge).collect();
    (left, checks)
}

/// Finds the smallest case that failed in each way, public and hidden. Of the others that failed in
/// that way, only so many keep their evidence.
pub fn keep_smallest_evidence(cases: &mut [CaseResult]) {
    const MOST_SHOWN: usize = 20;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Kind, Verdict};

    /// What cases of these weights earn of 10 points, and each one's share. A negative weight is a
    /// failed case's.
    fn awarded(weights: &[f64]) -> (f64, Vec<f64>) {
        let cases: Vec<Case> = weights
            .iter()
            .map(|weight| Case {
                weight: weight.abs(),
                ..Case::default()
            })
            .collect();
        let mut results: Vec<_> = cases
            .iter()
            .map(|case| CaseResult::skipped(case, ""))
            .collect();
        for (result, _) in results
            .iter_mut()
            .zip(weights)
            .filter(|(_, weight)| **weight > 0.0)
        {
            result.check.verdict = Verdict::Passed;
        }
        (
            award(&mut results, 10.0),
            results
                .iter()
                .map(|result| result.check.max_score)
                .collect(),
        )
    }

    #[test]
    fn shares_add_up_and_a_failed_case_never_rounds_to_full_marks() {
        let (earned, shares) = awarded(&[1.0, 1.0, 1.0]);
        assert_eq!((earned, round_score(shares.iter().sum())), (10.0, 10.0));
        assert_eq!(awarded(&[3.0, -1.0]).0, 7.5);
        assert_eq!(awarded(&[1e6, -1.0]).0, 9.99);
    }

    #[test]
    fn each_deduction_is_a_share_of_what_was_earned_and_stops_at_zero() {
        let check = || Check::new("rule", Kind::Rule, Verdict::RuleBroken, "");
        let (left, checks) = deduct(8.0, vec![(check(), 10.0), (check(), 0.0), (check(), 95.0)]);
        assert_eq!(
            (left, Vec::from_iter(checks.iter().map(|check| check.score))),
            (0.0, vec![-0.8, 0.0, -7.2])
        );
    }

    #[test]
    fn the_order_of_the_cases_changes_no_score() {
        use proptest::prelude::*;
        let config = ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let weights = prop::collection::vec((-9..10).prop_map(f64::from), 1..12);
        proptest!(config, |((one, other) in weights.prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle())))| {
            prop_assert_eq!(awarded(&one).0, awarded(&other).0);
        });
    }
}
