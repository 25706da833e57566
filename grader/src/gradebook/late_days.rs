//! Spends a student's free late days on one assignment.

use super::class::Class;
use crate::model::round_score;
use crate::store::{ProblemRecord, TermRecord};
use crate::text::count;

/// The fewest days that give the best total, and the points that they save. Each problem has its
/// score with no day spent, with one, and so on for as long as that can change it.
fn best_spending(scores: &[&[f64]], days_left: u32) -> (u32, f64) {
    let total = |days: u32| {
        let each = scores
            .iter()
            .filter_map(|it| it.get(days as usize).or(it.last()));
        round_score(each.sum())
    };
    let best = (0..=days_left)
        .rev()
        .max_by(|a, b| total(*a).total_cmp(&total(*b)));
    let days = best.unwrap_or(0);
    (days, round_score(total(days) - total(0)))
}

impl Class<'_> {
    /// `None` outside a course. No day is spent on a total that staff have set.
    pub(super) fn term_record(
        &self,
        student: usize,
        cells: &[ProblemRecord],
        is_overridden: bool,
    ) -> Option<TermRecord> {
        let (course, member) = (
            self.options.course.as_ref()?,
            self.term_members.get(student)?.clone()?,
        );
        let days_left = match is_overridden || self.is_excused(student) {
            true => 0,
            false => course.late_days.saturating_sub(member.late_days_used),
        };
        let scores = Vec::from_iter(cells.iter().map(|it| &it.scores_with_late_days[..]));
        let (late_days_spent, saved) = best_spending(&scores, days_left);
        let team = &self.teams.members[self.teams.of[student]];
        let deadlines = self
            .calendar
            .iter()
            .flat_map(|it| (0..cells.len()).map(|problem| it.deadline(team, problem)));
        Some(TermRecord {
            member,
            late_days_spent,
            saved,
            due: deadlines.map(|it| it.0.timestamp()).max(),
        })
    }

    pub(super) fn is_excused(&self, student: usize) -> bool {
        self.excused.contains(&student)
    }

    /// For a student's report, where the course gives any.
    pub(super) fn late_days_note(&self, term: &TermRecord) -> Option<String> {
        let bank = Some(self.options.course.as_ref()?.late_days).filter(|it| *it > 0)?;
        let (before, now) = (term.member.late_days_used, term.late_days_spent);
        Some(format!(
            "Late days: {now} used on this assignment, {before} used before it, and {} left.",
            bank.saturating_sub(before + now)
        ))
    }
}

impl TermRecord {
    /// What the days add to the total, and why.
    pub(super) fn refund(&self) -> Option<(f64, String)> {
        let days = count(self.late_days_spent as usize, "late day");
        let message = format!("You used {days}, so the work counts as that much less late.");
        (self.late_days_spent > 0).then_some((self.saved, message))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::best_spending;
    use crate::model::LatePolicy;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_term_spends_no_more_than_the_bank_and_no_day_in_vain(
            bank in 0..6_u32,
            penalty_per_day in 0..60_u32,
            max_penalty in 0..=100_u32,
            max_days in prop::option::of(0..4_u32),
            term in prop::collection::vec(prop::collection::vec((0..11_u32, 0..6_u32), 1..4), 1..6),
        ) {
            let policy = LatePolicy {
                penalty_per_day: penalty_per_day.into(),
                max_penalty: max_penalty.into(),
                max_days,
                grace_minutes: 0,
            };
            let mut left = bank;
            for problems in term {
                let scores = |&(score, late): &(u32, u32)| {
                    let after = |spent| f64::from(score) * (100.0 - policy.penalty(late - spent)) / 100.0;
                    Vec::from_iter((0..=late).map(after))
                };
                let scores = Vec::from_iter(problems.iter().map(scores));
                let scores = Vec::from_iter(scores.iter().map(Vec::as_slice));
                let (spent, saved) = best_spending(&scores, left);
                prop_assert!(spent <= left && problems.iter().any(|it| spent <= it.1));
                prop_assert!(saved >= 0.0 && (saved > 0.0) == (spent > 0));
                prop_assert!(spent == 0 || best_spending(&scores, spent - 1).1 < saved);
                left -= spent;
            }
        }
    }

    #[test]
    fn no_day_is_spent_on_work_that_would_still_be_too_late() {
        let five_days_late = [0.0, 0.0, 0.0, 8.0, 9.0, 10.0];
        assert_eq!(best_spending(&[&five_days_late], 2), (0, 0.0));
        assert_eq!(best_spending(&[&five_days_late, &[3.0]], 4), (4, 9.0));
    }
}
