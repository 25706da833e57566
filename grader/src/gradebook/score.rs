//! The arithmetic: the one place where a problem's final score is put together.
//!
//! 1. The checks' score, on the repair if there is one, or a higher one that is kept. A manual problem
//!    has none.
//! 2. The repair's penalty, as a percentage of that, but never below the score without the repair.
//! 3. Marks by hand.
//! 4. No score is below 0.
//! 5. The late penalty, as a percentage of what there is by then.
//! 6. An override replaces the result.
//!
//! Late days are each student's own, so they give points back to the total, and not to a problem.

use super::late::Lateness;
use super::marks::Mark;
use crate::model::{Adjustment, Step, round_score};

/// What staff and the calendar have decided about one answer.
pub struct Decisions<'a> {
    /// What the program earned from an earlier version of the assignment.
    pub kept: Option<f64>,
    /// The percentage that the repair costs.
    pub repair: Option<f64>,
    /// What the program earns without its repair.
    pub unrepaired: Option<f64>,
    pub marks: &'a [Mark],
    pub lateness: Option<&'a Lateness>,
    pub overridden: Option<&'a Mark>,
}

/// A score, and the steps that led to it.
pub struct Sum {
    /// `None` if the grader failed and nobody has overridden that.
    pub score: Option<f64>,
    pub steps: Vec<Adjustment>,
}

impl Sum {
    pub fn of_problem(automatic: Option<f64>, decisions: &Decisions) -> Self {
        let mut sum = Self {
            score: automatic,
            steps: Vec::new(),
        };
        if let Some((kept, now)) = decisions
            .kept
            .zip(automatic)
            .filter(|(kept, now)| kept > now)
        {
            let message = format!(
                "The assignment has changed. You keep the {kept} that your program earned before."
            );
            sum.add(Step::Kept, kept - now, message);
        }
        if let Some(percent) = decisions.repair {
            let (score, why) = (
                sum.score.unwrap_or(0.0),
                "Staff repaired your program, and the repair was graded.",
            );
            let gain = score - decisions.unrepaired.unwrap_or(0.0);
            if round_score(score * percent / 100.0) > round_score(gain) {
                sum.add(
                    Step::Repair,
                    -gain,
                    format!("{why} You keep what your own program earns."),
                );
            } else {
                sum.take_share(Step::Repair, percent, why);
            }
        }
        for mark in decisions.marks {
            if let Some(step) = sum.add(Step::Mark, mark.points, mark.comment.clone()) {
                (step.item, step.lines) = (mark.item.clone(), mark.lines.clone());
            }
        }
        if let Some(below) = sum.score.filter(|score| *score < 0.0) {
            sum.add(Step::Floor, -below, "No problem goes below 0.".to_owned());
        }
        if let Some(lateness) = decisions.lateness {
            sum.take_share(Step::Late, lateness.percent, &lateness.message);
        }
        sum.replace(decisions.overridden);
        sum
    }

    /// `refund` is what late days give back, and why.
    pub fn of_total(
        problems: Option<f64>,
        refund: Option<(f64, String)>,
        overridden: Option<&Mark>,
    ) -> Self {
        let mut sum = Self {
            score: problems,
            steps: Vec::new(),
        };
        if let Some((points, why)) = refund {
            sum.add(Step::LateDays, points, why);
        }
        sum.replace(overridden);
        sum
    }

    fn add(&mut self, kind: Step, points: f64, message: String) -> Option<&mut Adjustment> {
        let (score, points) = (self.score.as_mut()?, round_score(points));
        *score = round_score(*score + points);
        self.steps.push(Adjustment {
            kind,
            score: points,
            message,
            item: None,
            lines: None,
        });
        self.steps.last_mut()
    }

    fn take_share(&mut self, kind: Step, percent: f64, why: &str) {
        let score = self.score.unwrap_or(0.0);
        let cost = if percent > 0.0 {
            format!(" That costs {}% of {score}.", round_score(percent))
        } else {
            String::new()
        };
        self.add(kind, -score * percent / 100.0, format!("{why}{cost}"));
    }

    fn replace(&mut self, overridden: Option<&Mark>) {
        if let Some(mark) = overridden {
            let before = *self.score.get_or_insert(0.0);
            let message = format!("Set to {}. {}", mark.points, mark.comment);
            self.add(
                Step::Override,
                mark.points - before,
                message.trim_end().to_owned(),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mark(points: f64) -> Mark {
        Mark {
            points,
            ..Mark::default()
        }
    }

    fn late(percent: f64) -> Lateness {
        Lateness {
            days: 1,
            percent,
            message: String::new(),
            policy: None,
        }
    }

    fn steps(sum: &Sum) -> Vec<(Step, f64)> {
        sum.steps
            .iter()
            .map(|step| (step.kind, step.score))
            .collect()
    }

    const NONE: Decisions = Decisions {
        kept: None,
        repair: None,
        unrepaired: None,
        marks: &[],
        lateness: None,
        overridden: None,
    };

    #[test]
    fn the_repair_comes_off_before_marks_and_lateness_after_them() {
        let decisions = Decisions {
            repair: Some(25.0),
            marks: &[mark(5.0), mark(-2.0)],
            lateness: Some(&late(10.0)),
            ..NONE
        };
        let sum = Sum::of_problem(Some(20.0), &decisions);
        assert_eq!(
            steps(&sum),
            [
                (Step::Repair, -5.0),
                (Step::Mark, 5.0),
                (Step::Mark, -2.0),
                (Step::Late, -1.8)
            ]
        );
        assert_eq!(sum.score, Some(16.2));
    }

    #[test]
    fn no_score_goes_below_zero_and_lateness_cannot_raise_one() {
        let decisions = Decisions {
            marks: &[mark(-5.0)],
            lateness: Some(&late(50.0)),
            ..NONE
        };
        let sum = Sum::of_problem(Some(3.0), &decisions);
        assert_eq!(
            steps(&sum),
            [(Step::Mark, -5.0), (Step::Floor, 2.0), (Step::Late, 0.0)]
        );
        assert_eq!(sum.score, Some(0.0));
    }

    #[test]
    fn the_steps_that_are_shown_add_up_to_the_score() {
        let decisions = Decisions {
            repair: Some(33.3),
            lateness: Some(&late(12.5)),
            ..NONE
        };
        let sum = Sum::of_problem(Some(6.67), &decisions);
        assert_eq!(steps(&sum), [(Step::Repair, -2.22), (Step::Late, -0.56)]);
        assert_eq!(sum.score, Some(3.89));
    }

    #[test]
    fn an_override_replaces_everything_before_it() {
        let decisions = Decisions {
            lateness: Some(&late(100.0)),
            overridden: Some(&mark(7.0)),
            ..NONE
        };
        assert_eq!(Sum::of_problem(Some(10.0), &decisions).score, Some(7.0));
        assert_eq!(
            steps(&Sum::of_total(Some(30.0), None, Some(&mark(25.0)))),
            [(Step::Override, -5.0)]
        );
    }

    #[test]
    fn a_score_that_is_unknown_stays_so_until_it_is_overridden() {
        let decisions = Decisions {
            marks: &[mark(4.0)],
            lateness: Some(&late(10.0)),
            ..NONE
        };
        let sum = Sum::of_problem(None, &decisions);
        assert_eq!((sum.score, sum.steps.len()), (None, 0));
        assert_eq!(Sum::of_total(None, None, None).score, None);
        assert_eq!(Sum::of_total(None, None, Some(&mark(9.0))).score, Some(9.0));
    }
}
