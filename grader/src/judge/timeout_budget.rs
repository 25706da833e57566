//! Keeps a program that hangs from costing a full time limit on every case.

/// After this many time-outs, the remaining cases get less time.
const FULL_HANGS: u32 = 2;
/// After this many, with no case finished, the rest are not run. All of them fit in three limits.
const MOST_HANGS: u32 = 7;

pub struct TimeoutBudget {
    limit: f64,
    hangs: u32,
    /// The longest that a finished case took.
    slowest: Option<f64>,
}

impl TimeoutBudget {
    pub fn new(limit: f64) -> Self {
        Self {
            limit,
            hangs: 0,
            slowest: None,
        }
    }

    /// The time limit for the next case, or `None` if it is not to be run.
    pub fn next(&self) -> Option<f64> {
        match self.slowest {
            _ if self.hangs < FULL_HANGS => Some(self.limit),
            Some(slowest) => Some((5.0 * slowest).clamp(self.limit / 4.0, self.limit)),
            None => (self.hangs < MOST_HANGS).then_some(self.limit / 20.0),
        }
    }

    pub fn hung(&mut self) {
        self.hangs += 1;
    }

    pub fn finished(&mut self, seconds: f64) {
        self.slowest = Some(self.slowest.map_or(seconds, |slowest| slowest.max(seconds)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_always_hangs_costs_less_than_three_limits() {
        let mut budget = TimeoutBudget::new(2.0);
        let spent: f64 = std::iter::from_fn(|| budget.next().inspect(|_| budget.hung()))
            .take(1000)
            .sum();
        assert!((4.0..5.0).contains(&spent), "{spent}");
    }

    #[test]
    fn a_program_that_finishes_some_cases_is_run_on_all_and_a_slow_one_keeps_its_time() {
        let mut budget = TimeoutBudget::new(2.0);
        budget.finished(0.0);
        (0..100).for_each(|_| budget.hung());
        assert_eq!(budget.next(), Some(0.5));
        budget.finished(0.45);
        assert_eq!(budget.next(), Some(2.0));
    }
}
