//! The `[late]` and `[repairs]` tables, read into policies.

use super::reader::Reader;
use super::spec::{LateSpec, RepairSpec};
use crate::model::{LatePolicy, RepairPolicy};

impl Reader<'_> {
    pub fn late_policy(&mut self, spec: &LateSpec) -> LatePolicy {
        const WEEK: u32 = 7 * 24 * 60;
        if let Some(grace) = spec
            .grace_minutes
            .as_ref()
            .filter(|minutes| *minutes.get_ref() > WEEK)
        {
            self.fault(grace, format!("`grace_minutes` must be from 0 to {WEEK}"));
        }
        LatePolicy {
            penalty_per_day: self.number(&spec.penalty_per_day, "penalty_per_day", 0.0..=100.0),
            max_penalty: self.number_or(&spec.max_penalty, "max_penalty", 0.0..=100.0, 100.0),
            max_days: spec.max_days.as_ref().map(|days| *days.get_ref()),
            grace_minutes: spec
                .grace_minutes
                .as_ref()
                .map_or(0, |minutes| *minutes.get_ref()),
        }
    }

    pub fn repair_policy(&mut self, spec: &RepairSpec) -> RepairPolicy {
        RepairPolicy {
            penalty: self.number(&spec.penalty, "penalty", 0.0..=100.0),
        }
    }
}
