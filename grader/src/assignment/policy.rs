//! What an assignment says about lateness and repairs.

use serde::Deserialize;

/// The `[late]` table.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LatePolicy {
    /// Percent of the score, for each day or part of one.
    pub penalty_per_day: f64,
}

/// The `[repairs]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RepairPolicy {
    /// Percent of the score.
    pub penalty: f64,
}
