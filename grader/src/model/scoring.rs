//! The arithmetic of one problem. Cases earn the points, and each deduction is a share of what they
//! earned.

use serde::{Deserialize, Serialize};

use super::wording::{Wording, WordingDecision};

/// Scores are kept to hundredths, so that what is shown is what is added up.
pub fn round_score(score: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (score * 100.0).round() / 100.0 + 0.0
}

/// All that a program's score is worked out from, but for the decisions on its wordings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoring {
    pub points: f64,
    /// What the harder version earns.
    pub extra_credit: f64,
    pub wording_penalty: f64,
    pub cases: Vec<CaseScoring>,
    /// The percentage that each of the other deductions costs.
    pub penalties: Vec<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseScoring {
    pub weight: f64,
    /// These two count only if it has no `wordings`.
    pub passed: bool,
    pub is_reworded: bool,
    pub wordings: Vec<Wording>,
    /// The share of its points that a failed test gives all the same.
    pub partial_credit: f64,
    pub extra_credit: bool,
}

/// What a [`Scoring`] comes to.
pub struct Points {
    pub score: f64,
    pub extra_credit: f64,
    pub cases: Vec<CasePoints>,
    /// What other wording costs, if it is charged.
    pub wording: Option<f64>,
    /// One for each penalty.
    pub costs: Vec<f64>,
}

pub struct CasePoints {
    pub outcome: WordingDecision,
    pub score: f64,
    pub max_score: f64,
}

impl CaseScoring {
    fn outcome(&self, decide: impl Fn(&Wording) -> WordingDecision) -> WordingDecision {
        let unlisted = match (self.passed, self.is_reworded) {
            (false, _) => WordingDecision::Wrong,
            (true, true) => WordingDecision::Wording,
            (true, false) => WordingDecision::Right,
        };
        self.wordings.iter().map(decide).max().unwrap_or(unlisted)
    }
}

impl Scoring {
    pub fn wordings(&self) -> impl Iterator<Item = &Wording> {
        self.cases.iter().flat_map(|it| &it.wordings)
    }

    /// A wording on which there is no decision counts at its default.
    pub fn score_under(&self, decided: impl Fn(&Wording) -> Option<WordingDecision>) -> f64 {
        self.add_up(|it| decided(it).unwrap_or(it.decision)).score
    }

    pub fn add_up(&self, decide: impl Fn(&Wording) -> WordingDecision) -> Points {
        let unscored = |case: &CaseScoring| CasePoints {
            outcome: case.outcome(&decide),
            score: 0.0,
            max_score: 0.0,
        };
        let mut cases = Vec::from_iter(self.cases.iter().map(unscored));
        let has = |outcome| cases.iter().any(|it| it.outcome == outcome);
        let is_charged = has(WordingDecision::Wording) && self.wording_penalty > 0.0;
        let is_harder = !has(WordingDecision::Wrong) && self.cases.iter().any(|it| it.extra_credit);
        let extra_credit = if is_harder { self.extra_credit } else { 0.0 };
        let earned = self.award(&mut cases) + extra_credit;

        let mut left = round_score(earned);
        // A deduction that costs anything costs a hundredth at least.
        let mut charge = |percent: f64| {
            let least = if percent > 0.0 { 0.01 } else { 0.0 };
            let cost = round_score(earned * percent / 100.0).max(least).min(left);
            left = round_score(left - cost);
            cost
        };
        let wording = is_charged.then(|| charge(self.wording_penalty));
        let costs = self.penalties.iter().copied().map(charge).collect();
        Points {
            score: left,
            extra_credit,
            cases,
            wording,
            costs,
        }
    }

    /// Shares the points out by weight, in hundredths that add up exactly. Returns what was earned.
    fn award(&self, cases: &mut [CasePoints]) -> f64 {
        let total: f64 = self.cases.iter().map(|it| it.weight).sum();
        if total <= 0.0 {
            return 0.0;
        }
        // The passed cases are served first, so that their sum does not depend on the order of the
        // cases.
        let mut in_turn = Vec::from_iter(self.cases.iter().zip(cases));
        in_turn.sort_by_key(|(_, it)| it.outcome == WordingDecision::Wrong);
        let (mut weight, mut given, mut earned, mut most) = (0.0, 0.0, 0.0, self.points);
        for (case, it) in in_turn {
            weight += case.weight;
            it.max_score = round_score(round_score(self.points * weight / total) - given);
            given += it.max_score;
            it.score = it.max_score;
            if it.outcome == WordingDecision::Wrong && case.weight > 0.0 {
                it.score = round_score(it.max_score * case.partial_credit);
                // However many cases there are, rounding never turns a failed one into full marks.
                most = (self.points - 0.01).max(0.0);
            }
            earned += it.score;
        }
        round_score(earned.min(most))
    }

    /// One that always gives the same score, with the cases that are alike made one.
    pub fn compacted(&self) -> Self {
        let mut cases: Vec<CaseScoring> = Vec::new();
        for mut case in self.cases.iter().cloned() {
            for wording in &mut case.wordings {
                (wording.example, wording.reason) = Default::default();
            }
            let weight = case.weight;
            let is_alike = |it: &&mut CaseScoring| {
                let same_weight = CaseScoring {
                    weight,
                    ..(**it).clone()
                };
                same_weight == case
            };
            // Partial credit is rounded case by case.
            let can_merge = self.cases.iter().all(|it| it.partial_credit == 0.0);
            match cases.iter_mut().filter(|_| can_merge).find(is_alike) {
                Some(alike) => alike.weight += weight,
                None => cases.push(case),
            }
        }
        Self {
            cases,
            penalties: self.penalties.clone(),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Cases of these weights, for 10 points. A negative weight is a failed case's.
    fn scoring(weights: &[f64]) -> Scoring {
        let case = |weight: &f64| CaseScoring {
            weight: weight.abs(),
            passed: *weight > 0.0,
            ..CaseScoring::default()
        };
        Scoring {
            points: 10.0,
            cases: weights.iter().map(case).collect(),
            ..Scoring::default()
        }
    }

    fn points(scoring: &Scoring) -> Points {
        scoring.add_up(|it| it.decision)
    }

    #[test]
    fn shares_add_up_and_a_failed_case_never_rounds_to_full_marks() {
        let Points { score, cases, .. } = points(&scoring(&[1.0, 1.0, 1.0]));
        let shares = cases.iter().map(|it| it.max_score).sum();
        assert_eq!((score, round_score(shares)), (10.0, 10.0));
        assert_eq!(points(&scoring(&[3.0, -1.0])).score, 7.5);
        assert_eq!(points(&scoring(&[1e6, -1.0])).score, 9.99);
    }

    #[test]
    fn each_deduction_is_a_share_of_what_was_earned_and_stops_at_zero() {
        let Points { score, costs, .. } = points(&Scoring {
            penalties: vec![10.0, 0.0, 95.0],
            ..scoring(&[4.0, -1.0])
        });
        assert_eq!((score, costs), (0.0, vec![0.8, 0.0, 7.2]));
    }

    #[test]
    fn neither_the_order_of_the_cases_nor_compacting_them_changes_a_score() {
        use proptest::prelude::*;
        let config = ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let weights = prop::collection::vec((-9..10).prop_map(f64::from), 1..12);
        proptest!(config, |((one, other) in weights.prop_flat_map(|all| (Just(all.clone()), Just(all).prop_shuffle())))| {
            let score = points(&scoring(&one)).score;
            prop_assert_eq!(score, points(&scoring(&other)).score);
            prop_assert_eq!(score, points(&scoring(&one).compacted()).score);
        });
    }
}
