//! The scores that a program has had from each version of the assignment, for `--keep-higher`.

use crate::model::{Scoring, Step, Wording, WordingDecision, round_score};
use crate::store::Basis;

/// Each with a digest of its program. [`Basis`] stores and describes them.
#[derive(Default)]
pub struct KeptScores {
    pub best: Option<(String, f64)>,
    pub before_wordings: Option<(String, f64)>,
    pub scorings: Vec<(String, Scoring)>,
}

impl KeptScores {
    /// Those of the program that is graded, and of the one that was handed in, since a repair may
    /// be taken back.
    pub fn of<'b>(earlier: impl Iterator<Item = &'b Basis>, programs: [&str; 2]) -> Self {
        let is_current = |program: &str| !program.is_empty() && programs.contains(&program);
        let mut kept = Self::default();
        for basis in earlier {
            let is_only_score = basis.best.is_none()
                && basis.scorings.is_empty()
                && !basis.decisions.contains_key(&Step::Repair);
            let only = basis.automatic.filter(|_| is_only_score);
            let only = only.map(|it| (basis.source.clone(), it));
            let old = basis.best_before_wordings.clone().or(only);
            raise(
                &mut kept.before_wordings,
                old.filter(|it| is_current(&it.0)),
            );
            raise(
                &mut kept.best,
                basis.best.clone().filter(|it| is_current(&it.0)),
            );
            for (program, scoring) in basis.scorings.iter().filter(|it| is_current(&it.0)) {
                kept.add(program, None, Some(scoring));
            }
        }
        kept
    }

    /// `scoring` is what the score was made from, if it rests on wordings.
    pub fn add(&mut self, program: &str, score: Option<f64>, scoring: Option<&Scoring>) {
        match scoring.map(|it| (program.to_owned(), it.clone())) {
            Some(new) if self.scorings.contains(&new) => {}
            Some(new) => self.scorings.push(new),
            None => raise(&mut self.best, score.map(|it| (program.to_owned(), it))),
        }
    }

    pub fn highest(
        &self,
        program: &str,
        decided: impl Fn(&Wording) -> Option<WordingDecision> + Copy,
    ) -> Option<f64> {
        let own =
            |best: &Option<(String, f64)>| Some(best.as_ref().filter(|it| it.0 == program)?.1);
        let scorings = self.scorings.iter().filter(|it| it.0 == program);
        let old = own(&self.before_wordings).map(|score| match scorings.clone().next() {
            Some((_, first)) => after_decisions(score, first, decided),
            None => score,
        });
        let scores = scorings.map(|(_, it)| it.score_under(decided));
        scores.chain(old).chain(own(&self.best)).reduce(f64::max)
    }
}

fn raise(best: &mut Option<(String, f64)>, new: Option<(String, f64)>) {
    let both = new.into_iter().chain(best.take());
    *best = both.max_by(|a, b| a.1.total_cmp(&b.1));
}

/// A score that came without its wordings loses what the decisions take off the same program's
/// `scoring`. It may have paid the default cost already, but not if it is too near full marks.
fn after_decisions(
    score: f64,
    scoring: &Scoring,
    decided: impl Fn(&Wording) -> Option<WordingDecision> + Copy,
) -> f64 {
    let now = scoring.score_under(decided);
    let beyond_default = (scoring.score_under(|_| None) - now).max(0.0);
    let whole_cost = scoring.score_under(|it| decided(it).map(|_| WordingDecision::Right)) - now;
    let most = score.max(scoring.points) - whole_cost;
    round_score((score - beyond_default).min(most).max(0.0))
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    #[test]
    fn a_score_from_before_wordings_loses_what_a_decision_takes_off_and_no_more() {
        use WordingDecision::{Right, Wording, Wrong};
        let gallons = json!({
            "text": "gallons", "model": "litres", "example": "", "decision": "wording", "undecided": true
        });
        for (key, old, failed_weight, decision, kept) in [
            ("best", 9.0, 0, None, 9.0),
            ("best", 9.0, 0, Some(Wrong), 0.0),
            ("best", 9.0, 0, Some(Right), 10.0),
            ("best", 10.0, 0, None, 10.0),
            ("best", 10.0, 0, Some(Wording), 9.0),
            ("best", 10.0, 0, Some(Wrong), 0.0),
            ("best", 9.0, 1, Some(Wording), 9.0),
            ("best", 9.0, 1, Some(Wrong), 4.5),
            // The model said `gallons` too when this was earned.
            ("best_without_wordings", 10.0, 0, Some(Wrong), 10.0),
        ] {
            let cases =
                json!([{ "weight": 1, "wordings": [gallons] }, { "weight": failed_weight }]);
            let scoring = json!({ "points": 10, "wording_penalty": 10, "cases": cases });
            let basis = json!({ key: ["p", old], "scorings": [["p", scoring]] });
            let scores = KeptScores::of([&from_value(basis).unwrap()].into_iter(), ["p"; 2]);
            let highest = scores.highest("p", |_| decision);
            assert_eq!(highest, Some(kept), "{key} {old} {decision:?}");
        }
    }
}
