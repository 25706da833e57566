//! One team's final result: the judge's, with staff's decisions applied and whatever needs a human
//! look noted.

use std::collections::BTreeSet;

use super::class::Class;
use super::marks::Mark;
use super::score::Sum;
use super::scorer::Judged;
use crate::model::SubmissionResult;
use crate::store::{Concern, Ledger, ProblemRecord, ReviewItem, StudentRecord, StudentSummary};

pub struct FinalResult {
    /// Holds hidden cases' details, and flags.
    result: SubmissionResult,
    /// For each problem, its repair as a unified diff.
    pub repairs: Vec<Option<String>>,
    /// One for each member.
    pub records: Vec<StudentRecord>,
}

impl FinalResult {
    pub fn for_staff(&self) -> &SubmissionResult {
        &self.result
    }

    /// Its members' names.
    pub fn names(&self) -> Vec<&str> {
        self.records.iter().map(|it| &*it.summary.name).collect()
    }

    /// The result as it may be handed to one member.
    pub fn for_student(&self, class: &Class, record: &StudentRecord) -> SubmissionResult {
        let overridden = class
            .people
            .with_id(record.id())
            .and_then(|student| class.total_override(student));
        let refund = record.term.as_ref().and_then(|it| it.refund());
        let total = Sum::of_total(self.result.score, refund, overridden);
        let mut result = SubmissionResult {
            score: total.score,
            adjustments: total.steps,
            ..self.result.clone()
        };
        result
            .notes
            .extend(record.term.as_ref().and_then(|it| class.late_days_note(it)));
        result.notes.extend(
            record
                .summary
                .excused
                .then(|| "You are excused from this assignment, so it does not count.".to_owned()),
        );
        for problem in &mut result.problems {
            problem.undecided &= overridden.is_none();
        }
        concealed(result, class)
    }

    /// What the members share. `None` if that is all that any of them is told.
    pub fn for_group(&self, class: &Class) -> Option<SubmissionResult> {
        let has_own = |it: &StudentRecord| it.total_override.is_some() || it.term.is_some();
        (self.records.len() > 1 && self.records.iter().any(has_own)).then(|| {
            let mut result = self.result.clone();
            result.notes.push("This is your group's result. Your own grade may differ, by late days or a decision of staff.".to_owned());
            concealed(result, class)
        })
    }
}

fn concealed(mut result: SubmissionResult, class: &Class) -> SubmissionResult {
    for problem in &mut result.problems {
        problem.conceal(class.assignment.show);
        problem.conceal_case_names();
        problem.flags.clear();
    }
    result
}

impl Class<'_> {
    /// `judged` is asked for each problem in turn. `last` is the run before this one.
    pub fn final_result(
        &self,
        team: usize,
        judged: impl Fn(usize) -> Judged,
        last: &Ledger,
    ) -> FinalResult {
        let mut review_items = Vec::new();
        let (problems, cells): (Vec<_>, Vec<_>) = (0..self.assignment.problems.len())
            .map(|problem| {
                self.scorer((team, problem), last, &mut review_items)
                    .score(judged(problem))
            })
            .unzip();
        let mut result = SubmissionResult::new(&self.assignment.name, self.options.seed, problems);
        let mut flag = |concern, text: &str| review_items.push(ReviewItem::general(concern, text));
        for submission in self.members(team).filter_map(|it| it.submission) {
            result.notes.extend_from_slice(&submission.notes);
            if let Some(why) = &submission.refused {
                result.notes.push(why.clone());
                flag(Concern::Unreadable, why);
            }
            for why in &submission.flags {
                flag(Concern::Flagged, why);
            }
        }
        let records = self.teams.members[team]
            .iter()
            .filter(|&&member| !self.people.students[member].is_group)
            .map(|&member| self.record(member, &result, &cells, &review_items))
            .collect();
        let repairs = self.answers[team]
            .iter()
            .map(|answer| Some(answer.repair.as_ref()?.diff.clone()))
            .collect();
        FinalResult {
            result,
            repairs,
            records,
        }
    }

    /// The Moodle group whose work a member has, if any.
    fn group_of(&self, member: usize) -> Option<usize> {
        let mut team = self.teams.members[self.teams.of[member]].iter().copied();
        team.find(|&it| self.people.students[it].is_group)
    }

    fn total_override(&self, member: usize) -> Option<&Mark> {
        self.marks
            .totals
            .get(&member)
            .or_else(|| self.marks.totals.get(&self.group_of(member)?))
    }

    fn record(
        &self,
        member: usize,
        result: &SubmissionResult,
        cells: &[ProblemRecord],
        review_items: &[ReviewItem],
    ) -> StudentRecord {
        let (student, team) = (&self.people.students[member], self.teams.of[member]);
        let overridden = self.total_override(member);
        let others = self.ids(team).into_iter().filter(|id| *id != student.id);
        let partners = Vec::from_iter(others.map(str::to_owned));
        // One member returns the group's report.
        let group = self
            .group_of(member)
            .filter(|_| partners.iter().all(|it| student.id < *it));
        let work = student
            .submission
            .or(group.and_then(|it| self.people.students[it].submission));
        let mut review_items = review_items.to_vec();
        let is_open =
            |item: &ReviewItem| matches!(item.concern, Concern::Unmarked | Concern::Undecided);
        review_items
            .retain(|item| !is_open(item) || overridden.is_none() && !self.is_excused(member));
        let unmarked = review_items
            .iter()
            .filter(|item| item.concern == Concern::Unmarked);
        let unmarked = unmarked.filter_map(|item| item.problem.clone()).collect();
        let mut flag = |concern, text: &str| review_items.push(ReviewItem::general(concern, text));
        let has_work = self.has_work(team);
        let (term, excused) = (
            self.term_record(member, cells, overridden.is_some()),
            self.is_excused(member),
        );
        if !has_work && !excused {
            flag(Concern::Missing, "Nothing was handed in.");
        }
        if student.unlisted {
            flag(Concern::NotOnRoster, "Handed in, but is not on the roster.");
        }
        if let Some(name) = &student.clashing_name
            && partners.is_empty()
        {
            let text = format!(
                "The download calls this student `{name}`, which is not the name on the roster. If that is a \
                 group, list its members in groups.csv."
            );
            flag(Concern::Flagged, &text);
        }
        let named_with = student
            .partner_in
            .iter()
            .filter_map(|it| self.people.with_id(it));
        for owner in named_with
            .filter(|it| self.teams.of[*it] != team && !partners.is_empty())
            .map(|it| &self.people.students[it])
        {
            let text = format!(
                "The site has this student in the work of {}, and groups.csv has them in another group, which counts.",
                owner.name
            );
            flag(Concern::Flagged, &text);
        }
        for double in student.doubles.iter().filter(|it| !partners.contains(it)) {
            let text = format!(
                "This may be the same person as {double}. If so, make the two a group in \
                 groups.csv, with the later work first."
            );
            flag(Concern::Flagged, &text);
        }
        let problems = self.assignment.problems.iter();
        let most: f64 = problems.map(|it| it.points + it.extra_credit).sum();
        if overridden.is_some_and(|mark| mark.points > most) {
            flag(
                Concern::AboveMaximum,
                "The total is overridden with more than the assignment is worth.",
            );
        }
        let mut concerns = BTreeSet::from_iter(review_items.iter().map(|it| it.concern));
        concerns.remove(&Concern::Missing);
        let summary = StudentSummary {
            student: student.id.clone(),
            name: student.name.clone(),
            score: Sum::of_total(
                result.score,
                term.as_ref().and_then(|it| it.refund()),
                overridden,
            )
            .score,
            excused,
            is_waiting: false,
            handed_in: has_work
                || overridden.is_some()
                || cells.iter().any(|cell| !cell.basis.decisions.is_empty()),
            unmarked,
            site: student.site,
            person: student.person.clone(),
            feedback_prefix: work.and_then(|it| it.feedback_prefix.clone()),
            feedback_name: work.and_then(|it| it.feedback_name.clone()),
            needs_a_look: Vec::from_iter(concerns),
        };
        StudentRecord {
            summary,
            partners,
            term,
            problems: cells.to_vec(),
            total_override: overridden.map(|mark| mark.points),
            review_items,
        }
    }
}
