//! How much work a search may do. Builds, trials and their steps are counted, so a search usually
//! ends at the same candidate on every machine. It ends sooner if its runs really take longer than
//! the whole budget, as they may on a very slow or busy machine.

use crate::language::FixRules;

/// In microseconds, by the estimates in a language's `costs`.
pub struct Budget {
    left: u64,
    /// Of the time that runs really take. It runs out first only for a program that is far slower
    /// than its steps suggest.
    seconds_left: f64,
}

impl Budget {
    pub fn seconds(seconds: f64) -> Self {
        Self {
            left: (seconds * 1e6) as u64,
            seconds_left: seconds,
        }
    }

    /// With only this share of the work to do, in the same real time.
    pub fn part(mut self, share: f64) -> Self {
        self.left = (self.left as f64 * share) as u64;
        self
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0
    }

    pub fn spend(&mut self, microseconds: u64) {
        self.left = self.left.saturating_sub(microseconds);
    }

    pub fn note_run(&mut self, seconds: f64) {
        self.seconds_left -= seconds;
        if self.seconds_left < 0.0 {
            self.left = 0;
        }
    }

    pub fn spend_on_build(&mut self, fixes: &FixRules, bytes: usize) {
        self.spend(fixes.costs.build + fixes.costs.build_kilobyte * bytes as u64 / 1000);
    }

    pub fn keep_at_most(&mut self, microseconds: u64) {
        self.left = self.left.min(microseconds);
    }
}
