//! The `[late]`, `[repairs]` and `[[problem.rubric]]` tables, read into policies.

use super::reader::Reader;
use super::spec::{LateSpec, ProblemSpec, RepairSpec};
use crate::model::{LatePolicy, RepairPolicy, RubricItem};

impl Reader<'_> {
    pub fn late_policy(&mut self, spec: &LateSpec) -> LatePolicy {
        const WEEK: u32 = 7 * 24 * 60;
        let minutes = spec.grace_minutes.as_ref();
        if let Some(grace) = minutes.filter(|it| *it.get_ref() > WEEK) {
            self.fault(grace, format!("`grace_minutes` must be from 0 to {WEEK}"));
        }
        LatePolicy {
            penalty_per_day: self.number(&spec.penalty_per_day, "penalty_per_day", 0.0..=100.0),
            max_penalty: self.number_or(&spec.max_penalty, "max_penalty", 0.0..=100.0, 100.0),
            max_days: spec.max_days.as_ref().map(|days| *days.get_ref()),
            grace_minutes: minutes.map_or(0, |it| *it.get_ref()),
        }
    }

    pub fn rubric(&mut self, problem: &ProblemSpec) -> Vec<RubricItem> {
        let mut items = Vec::<RubricItem>::new();
        for spec in &problem.rubric {
            let item = spec.item.get_ref().trim().to_owned();
            if item.is_empty() || items.iter().any(|it| it.item.eq_ignore_ascii_case(&item)) {
                self.fault(&spec.item, "each rubric item needs a name of its own");
            }
            items.push(RubricItem {
                points: self.number(&spec.points, "points", -1e6..=1e6),
                text: spec.text.clone().unwrap_or(item.clone()),
                item,
            });
        }
        items
    }

    pub fn starts_full(&mut self, problem: &ProblemSpec) -> bool {
        let key = problem.starts_full.as_ref().filter(|it| *it.get_ref());
        if let Some(key) = key.filter(|_| !problem.manual) {
            self.fault(key, "`starts_full` needs manual = true. Any other problem starts from what its cases earn");
        }
        key.is_some()
    }

    pub fn repair_policy(&mut self, spec: &RepairSpec) -> RepairPolicy {
        RepairPolicy {
            penalty: self.number(&spec.penalty, "penalty", 0.0..=100.0),
        }
    }
}
