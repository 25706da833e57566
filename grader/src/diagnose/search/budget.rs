//! How much work a search may do. Builds, trials and their steps are counted, and no clock is read,
//! so a search ends at the same candidate on every machine.

use crate::language::Repair;

/// In microseconds, by the estimates in a language's `costs`.
pub struct Budget(u64);

impl Budget {
    pub fn seconds(seconds: f64) -> Self {
        Self((seconds * 1e6) as u64)
    }

    pub fn left(&self) -> u64 {
        self.0
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    pub fn spend(&mut self, microseconds: u64) {
        self.0 = self.0.saturating_sub(microseconds);
    }

    pub fn spend_on_build(&mut self, repair: &Repair, bytes: usize) {
        self.spend(repair.costs.build + repair.costs.build_kilobyte * bytes as u64 / 1000);
    }

    pub fn keep_at_most(&mut self, microseconds: u64) {
        self.0 = self.0.min(microseconds);
    }
}
