//! What an assignment says about lateness and repairs.

use serde::Deserialize;
use toml::Spanned;

use super::Assignment;
use super::load::Reader;
use crate::result::round_score;

/// The `[late]` table, as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LateSpec {
    penalty_per_day: Spanned<f64>,
    max_penalty: Option<Spanned<f64>>,
    max_days: Option<Spanned<u32>>,
    grace_minutes: Option<Spanned<u32>>,
}

/// The `[repairs]` table, as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RepairSpec {
    penalty: Spanned<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct LatePolicy {
    /// Percent of the score, for each day or part of one.
    penalty_per_day: f64,
    max_penalty: f64,
    /// Work that is later than this earns nothing.
    max_days: Option<u32>,
    /// Added to every deadline.
    pub grace_minutes: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct RepairPolicy {
    /// Percent of the score.
    pub penalty: f64,
}

impl Assignment {
    /// Without extra credit.
    pub fn max_score(&self) -> f64 {
        round_score(self.problems.iter().map(|problem| problem.points).sum())
    }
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

impl Reader<'_> {
    pub fn late_policy(&mut self, spec: &LateSpec) -> LatePolicy {
        const WEEK: u32 = 7 * 24 * 60;
        if let Some(grace) = spec.grace_minutes.as_ref().filter(|minutes| *minutes.get_ref() > WEEK) {
            self.fault(grace, format!("`grace_minutes` must be from 0 to {WEEK}"));
        }
        LatePolicy {
            penalty_per_day: self.number(&spec.penalty_per_day, "penalty_per_day", 0.0..=100.0),
            max_penalty: self.number_or(&spec.max_penalty, "max_penalty", 0.0..=100.0, 100.0),
            max_days: spec.max_days.as_ref().map(|days| *days.get_ref()),
            grace_minutes: spec.grace_minutes.as_ref().map_or(0, |minutes| *minutes.get_ref()),
        }
    }

    pub fn repair_policy(&mut self, spec: &RepairSpec) -> RepairPolicy {
        RepairPolicy { penalty: self.number(&spec.penalty, "penalty", 0.0..=100.0) }
    }
}
