//! The arithmetic: the one place where a problem's final score is put together.
//!
//! 1. The checks' score, on the repair if there is one. A manual problem starts from 0.
//! 2. The repair's penalty, as a percentage of that.
//! 3. Marks by hand.
//! 4. No score is below 0.
//! 5. The late penalty, as a percentage of what there is by then.
//! 6. An override replaces the result.

use super::late::Lateness;
use super::marks::Mark;
use crate::result::{Adjustment, Step, round_score};

/// What staff and the calendar have decided about one answer.
pub struct Decisions<'a> {
    /// The percentage that the repair costs.
    pub repair: Option<f64>,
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
        let mut sum = Self { score: automatic, steps: Vec::new() };
        if let Some(percent) = decisions.repair {
            sum.take_share(Step::Repair, percent, "Staff repaired your program, and the repair was graded.");
        }
        for mark in decisions.marks {
            sum.add(Step::Mark, mark.points, mark.comment.clone());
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

    pub fn of_total(problems: Option<f64>, overridden: Option<&Mark>) -> Self {
        let mut sum = Self { score: problems, steps: Vec::new() };
        sum.replace(overridden);
        sum
    }

    fn add(&mut self, kind: Step, points: f64, message: String) {
        if let Some(score) = &mut self.score {
            let points = round_score(points);
            *score = round_score(*score + points);
            self.steps.push(Adjustment { kind, score: points, message });
        }
    }

    fn take_share(&mut self, kind: Step, percent: f64, why: &str) {
        let score = self.score.unwrap_or(0.0);
        let cost =
            if percent > 0.0 { format!(" That costs {}% of {score}.", round_score(percent)) } else { String::new() };
        self.add(kind, -score * percent / 100.0, format!("{why}{cost}"));
    }

    fn replace(&mut self, overridden: Option<&Mark>) {
        if let Some(mark) = overridden {
            let before = *self.score.get_or_insert(0.0);
            let message = format!("Set to {}. {}", mark.points, mark.comment);
            self.add(Step::Override, mark.points - before, message.trim_end().to_owned());
        }
    }
}
