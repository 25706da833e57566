//! What an assignment says about lateness, repairs and marking by hand.

use serde::{Deserialize, Serialize};

/// A reason to add or take off points, which markers apply to many answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RubricItem {
    /// The name by which marks refer to it.
    pub item: String,
    pub points: f64,
    /// What the student reads.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LatePolicy {
    /// Percent of the score, for each day or part of one.
    pub penalty_per_day: f64,
    pub max_penalty: f64,
    /// Work that is later than this earns nothing.
    pub max_days: Option<u32>,
    /// Added to every deadline.
    pub grace_minutes: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RepairPolicy {
    /// Percent of the score.
    pub penalty: f64,
}

impl LatePolicy {
    /// The percentage that work this many days late loses.
    pub fn penalty(&self, days: u32) -> f64 {
        if self.max_days.is_some_and(|most| days > most) {
            return 100.0;
        }
        (self.penalty_per_day * f64::from(days)).min(self.max_penalty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_late_penalty_grows_to_its_cap_and_is_everything_after_the_last_day() {
        let policy = LatePolicy {
            penalty_per_day: 15.0,
            max_penalty: 40.0,
            max_days: Some(4),
            grace_minutes: 0,
        };
        assert_eq!(
            [0, 1, 2, 3, 4, 5].map(|days| policy.penalty(days)),
            [0.0, 15.0, 30.0, 40.0, 40.0, 100.0]
        );
    }
}
