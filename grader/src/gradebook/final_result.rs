//! One team's final result: the judge's, with staff's decisions applied and whatever needs a human
//! look noted.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::answer::Answer;
use super::brief::in_brief;
use super::class::Class;
use super::late::Lateness;
use super::marks::{Mark, MarkKind};
use super::score::{Decisions, Sum};
use crate::model::{Check, Kind, Note, ProblemResult, Step, SubmissionResult, Verdict};
use crate::store::{
    Basis, Concern, Decision, Ledger, ProblemRecord, ReviewItem, StudentRecord, StudentSummary,
};
use crate::text::digest;

/// What the judge made of one answer.
pub enum Judged {
    NoProgram,
    Graded(Box<ProblemResult>),
    /// Why the grader failed.
    Failed(String),
}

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

    /// The result as it may be handed to one member.
    pub fn for_student(&self, class: &Class, record: &StudentRecord) -> SubmissionResult {
        let overridden = class
            .people
            .with_id(record.id())
            .and_then(|student| class.total_override(student));
        let total = Sum::of_total(self.result.score, overridden);
        let mut result = SubmissionResult {
            score: total.score,
            adjustments: total.steps,
            ..self.result.clone()
        };
        for problem in &mut result.problems {
            problem.conceal(class.assignment.show);
            problem.flags.clear();
        }
        result
    }
}

impl Class<'_> {
    /// `judged` is asked for each problem in turn. `last` is the run before this one.
    pub fn final_result(
        &self,
        team: usize,
        judged: impl Fn(usize) -> Judged,
        last: &Ledger,
    ) -> FinalResult {
        let members = &self.teams.members[team];
        let mut review_items = Vec::new();
        let (problems, cells): (Vec<_>, Vec<_>) = (0..self.assignment.problems.len())
            .map(|problem| {
                self.scorer((team, problem), last, &mut review_items)
                    .score(judged(problem))
            })
            .unzip();
        let mut result = SubmissionResult::new(&self.assignment.name, self.options.seed, problems);
        let mut flag = |concern, text: &str| {
            review_items.push(ReviewItem {
                concern,
                problem: None,
                text: text.to_owned(),
            })
        };
        for submission in members
            .iter()
            .filter_map(|&member| self.people.students[member].submission)
        {
            result
                .notes
                .extend(submission.notes.iter().chain(&submission.refused).cloned());
            submission
                .refused
                .iter()
                .for_each(|why| flag(Concern::Unreadable, why));
            submission
                .flags
                .iter()
                .for_each(|why| flag(Concern::Flagged, why));
        }
        let records = members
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

    /// The final score that an answer would have, if a repair of it had this result.
    pub(super) fn score_if_repaired(
        &self,
        slot: (usize, usize),
        repaired: Judged,
        last: &Ledger,
    ) -> Option<f64> {
        let review_items = &mut Vec::new();
        let scorer = AnswerScorer {
            is_repaired: true,
            ..self.scorer(slot, last, review_items)
        };
        scorer.score(repaired).0.score
    }

    fn scorer<'s>(
        &'s self,
        (team, problem): (usize, usize),
        last: &'s Ledger,
        review_items: &'s mut Vec<ReviewItem>,
    ) -> AnswerScorer<'s> {
        let answer = &self.answers[team][problem];
        let mut owners = answer.handed_by.iter().chain(&self.teams.members[team]);
        let before = owners.find_map(|&member| last.record(&self.people.students[member].id));
        let before = before.and_then(|record| record.cell(&self.assignment.problems[problem].name));
        AnswerScorer {
            class: self,
            team,
            problem,
            answer,
            is_repaired: answer.repair.is_some(),
            before: before.map(|cell| &cell.basis),
            review_items,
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
        let others = self.teams.members[team]
            .iter()
            .map(|&it| &self.people.students[it]);
        let partners = Vec::from_iter(
            others
                .filter(|it| !it.is_group && it.id != student.id)
                .map(|it| it.id.clone()),
        );
        // One member returns the group's report.
        let group = self
            .group_of(member)
            .filter(|_| partners.iter().all(|it| student.id < *it));
        let work = student
            .submission
            .or(group.and_then(|it| self.people.students[it].submission));
        let mut review_items = review_items.to_vec();
        review_items.retain(|item| item.concern != Concern::Unmarked || overridden.is_none());
        let unmarked = review_items
            .iter()
            .filter(|item| item.concern == Concern::Unmarked);
        let unmarked = unmarked.filter_map(|item| item.problem.clone()).collect();
        let mut flag = |concern, text: &str| {
            review_items.push(ReviewItem {
                concern,
                problem: None,
                text: text.to_owned(),
            })
        };
        let has_work = self.answers[team]
            .iter()
            .any(|answer| answer.handed_by.is_some());
        if !has_work {
            flag(Concern::Missing, "Nothing was handed in.");
        }
        if student.unlisted {
            flag(Concern::NotOnRoster, "Handed in, but is not on the roster.");
        }
        if let Some(name) = student
            .clashing_name
            .as_ref()
            .filter(|_| partners.is_empty())
        {
            let text = format!(
                "The download calls this student `{name}`, which is not the name on the roster. If that is a \
                 group, list its members in groups.csv."
            );
            flag(Concern::Flagged, &text);
        }
        let most: f64 = self
            .assignment
            .problems
            .iter()
            .map(|problem| problem.points + problem.extra_credit)
            .sum();
        if overridden.is_some_and(|mark| mark.points > most) {
            flag(
                Concern::AboveMaximum,
                "The total is overridden with more than the assignment is worth.",
            );
        }
        let summary = StudentSummary {
            student: student.id.clone(),
            name: student.name.clone(),
            score: Sum::of_total(result.score, overridden).score,
            handed_in: has_work
                || overridden.is_some()
                || cells.iter().any(|cell| !cell.basis.decisions.is_empty()),
            unmarked,
            site: student.site,
            person: student.person.clone(),
            feedback_prefix: work.and_then(|it| it.feedback_prefix.clone()),
            feedback_name: work.and_then(|it| it.feedback_name.clone()),
            needs_a_look: Vec::from_iter(
                review_items
                    .iter()
                    .filter(|it| it.concern != Concern::Missing)
                    .map(|it| it.concern)
                    .collect::<BTreeSet<_>>(),
            ),
        };
        StudentRecord {
            summary,
            partners,
            problems: cells.to_vec(),
            total_override: overridden.map(|mark| mark.points),
            review_items,
        }
    }
}

/// One answer, on its way to a score.
struct AnswerScorer<'a> {
    class: &'a Class<'a>,
    team: usize,
    problem: usize,
    answer: &'a Answer,
    is_repaired: bool,
    /// What the score rested on in the last run.
    before: Option<&'a Basis>,
    review_items: &'a mut Vec<ReviewItem>,
}

impl AnswerScorer<'_> {
    fn score(mut self, judged: Judged) -> (ProblemResult, ProblemRecord) {
        let (class, answer, slot) = (self.class, self.answer, (self.team, self.problem));
        let problem = &class.assignment.problems[self.problem];
        let mut result = self.automatic(judged);
        let automatic = result.score;
        let (worksheet_time, worksheet) = self.worksheet_time();
        let stated = self.stated_time();
        let lateness = self.lateness(stated.as_ref().map(|(_, time)| *time), worksheet_time);
        let best = self.best_score(automatic);
        let decisions = Decisions {
            kept: best
                .as_ref()
                .filter(|_| class.options.keep_higher)
                .and_then(|(program, score)| {
                    (program == self.program_digest())
                        .then_some(score.min(problem.points + problem.extra_credit))
                }),
            repair: self.is_repaired.then_some(class.assignment.repairs.penalty),
            // Marks that markers disagree on do not count yet.
            marks: (class.marks.added.get(&slot))
                .filter(|_| !class.marks.disputes.contains_key(&slot))
                .map_or(&[], Vec::as_slice),
            lateness: lateness.as_ref(),
            overridden: class.marks.overrides.get(&slot),
        };
        let sum = Sum::of_problem(automatic, &decisions);
        let by_hand = decisions.marks.iter().any(|it| it.kind != MarkKind::Remark)
            || decisions.overridden.is_some();
        let unmarked = problem.manual && !by_hand && answer.handed_by.is_some();
        if unmarked {
            let absent = answer
                .lacks
                .as_ref()
                .map_or(String::new(), |names| format!(" No file is named {names}."));
            self.flag(
                Concern::Unmarked,
                &format!(
                    "Has no mark yet. Run `grader mark`, or fill in the sheet in to-mark/.{absent}"
                ),
            );
            result
                .notes
                .push(Note::Text("This has not been marked yet.".to_owned()));
        }
        if by_hand
            && sum
                .score
                .is_some_and(|score| score > problem.points + problem.extra_credit)
        {
            self.flag(
                Concern::AboveMaximum,
                "A mark or an override gives more than the problem is worth.",
            );
        }
        let basis = Basis {
            source: answer.source.clone(),
            uploads: answer.uploads.clone(),
            problem: digest([problem.fingerprint.as_bytes()]),
            seed: class.options.seed,
            sanitize: class.options.sanitize,
            automatic,
            best,
            decisions: self.recorded(&decisions),
            worksheet,
            stated,
        };
        let days_late = lateness.as_ref().map_or(0, |lateness| lateness.days);
        let cell = ProblemRecord {
            score: sum.score.filter(|_| !unmarked),
            days_late,
            basis,
            ..in_brief(&result)
        };
        (
            ProblemResult {
                score: sum.score,
                adjustments: sum.steps,
                ..result
            },
            cell,
        )
    }

    fn program_digest(&self) -> &String {
        let repair = self
            .answer
            .repair
            .as_ref()
            .filter(|_| !self.answer.source.is_empty());
        match repair {
            Some(repair) => &repair.content,
            None if self.is_repaired => const { &String::new() },
            None => &self.answer.source,
        }
    }

    /// The highest score that this program has had from any version of the assignment. A repair's
    /// does not take the place of a better one, since the repair may be taken back.
    fn best_score(&self, automatic: Option<f64>) -> Option<(String, f64)> {
        let earlier = self.before.and_then(|basis| {
            let is_plain = !basis.decisions.contains_key(&Step::Repair);
            basis.best.clone().or(basis
                .automatic
                .filter(|_| is_plain)
                .map(|it| (basis.source.clone(), it)))
        });
        let now = automatic.map(|score| (self.program_digest().clone(), score));
        let is_current = |(program, _): &(String, f64)| {
            [self.program_digest(), &self.answer.source].contains(&program)
        };
        let earlier = earlier
            .filter(is_current)
            .filter(|(program, _)| !program.is_empty());
        now.into_iter()
            .chain(earlier)
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn flag(&mut self, concern: Concern, text: &str) {
        let problem = Some(self.class.assignment.problems[self.problem].name.clone());
        self.review_items.push(ReviewItem {
            concern,
            problem,
            text: text.to_owned(),
        });
    }

    /// The result before any of staff's decisions.
    fn automatic(&mut self, judged: Judged) -> ProblemResult {
        let (problem, selection) = (
            &self.class.assignment.problems[self.problem],
            &self.answer.selection,
        );
        let empty = ProblemResult::new(&problem.name, problem.points);
        let mut result = match judged {
            Judged::Graded(result) => *result,
            // The error itself may quote a hidden case, so it is for staff alone.
            Judged::Failed(error) => {
                self.flag(Concern::GraderError, &error);
                let message = "The grader failed on this problem. That is not a mark against you: \
                    staff will grade it.";
                let checks = vec![Check::new(
                    "grader",
                    Kind::Case,
                    Verdict::GraderError,
                    message,
                )];
                let sources = selection
                    .program
                    .iter()
                    .flat_map(|program| program.files.clone())
                    .collect();
                ProblemResult {
                    score: None,
                    checks,
                    sources,
                    ..empty
                }
            }
            Judged::NoProgram if problem.manual && self.answer.handed_by.is_some() => {
                ProblemResult {
                    sources: self.answer.to_read.clone(),
                    ..empty
                }
            }
            Judged::NoProgram => {
                ProblemResult::missing(&problem.name, problem.points, selection.missing.clone())
            }
        };
        selection.annotate(&mut result);
        result
            .flags
            .iter()
            .for_each(|flag| self.flag(Concern::Flagged, flag));
        result
    }

    /// Moodle's worksheet has one time for all of a student's files: that of the last change. So a
    /// file keeps the first time that it was seen with, and a changed file cannot have the time
    /// that the old one had.
    fn worksheet_time(&self) -> (Option<Timestamp>, Option<(String, Timestamp)>) {
        let source = &self.answer.source;
        let now = (self.class.calendar.as_ref().zip(self.answer.handed_by))
            .and_then(|(calendar, member)| calendar.worksheet.get(&member).copied());
        let first = self.before.and_then(|basis| basis.worksheet.clone());
        let time = match (&first, now) {
            (Some((same, first)), _) if same == source => {
                Some(now.map_or(*first, |now| now.min(*first)))
            }
            (Some((_, first)), Some(now)) if now <= *first => None,
            _ => now,
        };
        (time, time.map(|time| (source.clone(), time)).or(first))
    }

    /// The time in `times.csv`, and the source that it was first given for.
    fn stated_time(&mut self) -> Option<(String, Timestamp)> {
        let members = [
            self.answer.handed_by.as_slice(),
            &self.class.teams.members[self.team],
        ]
        .concat();
        let time = self
            .class
            .calendar
            .as_ref()?
            .stated_time(&members, self.problem)?;
        let same = self
            .before
            .and_then(|basis| basis.stated.as_ref())
            .filter(|(_, first)| *first == time);
        let source = same.map_or(&self.answer.source, |(source, _)| source);
        // Under an override the time decides nothing.
        if *source != self.answer.source
            && !self
                .class
                .marks
                .overrides
                .contains_key(&(self.team, self.problem))
        {
            let text = "The submission has changed since its time was put in times.csv. Give the \
                new time. The old one still counts.";
            self.flag(Concern::Outdated, text);
        }
        Some((source.clone(), time))
    }

    fn lateness(
        &mut self,
        stated: Option<Timestamp>,
        worksheet_time: Option<Timestamp>,
    ) -> Option<Lateness> {
        let (class, selection) = (self.class, &self.answer.selection);
        let is_manual =
            class.assignment.problems[self.problem].manual && self.answer.handed_by.is_some();
        if selection.program.is_none() && !is_manual {
            return None;
        }
        let members = &class.teams.members[self.team];
        let timed = class.calendar.as_ref().and_then(|calendar| {
            Some((
                calendar,
                stated
                    .or_else(|| calendar.moment(selection.time?))
                    .or(worksheet_time)?,
            ))
        });
        let text = match (timed, selection.late) {
            (Some((calendar, time)), _) => return calendar.lateness(members, self.problem, time),
            (None, Some(true)) if class.calendar.is_some() => {
                "Canvas marks this late, but not by how much. Nothing is taken off until its \
                 time is in times.csv."
            }
            (None, Some(true)) => {
                "Canvas marks this late, but not by how much. Nothing is taken off until there \
                 is a --due and a time in times.csv."
            }
            (None, None) if class.calendar.is_some() => {
                "When this came is not known, so nothing is taken off. Put the time in \
                 times.csv, or save Moodle's current worksheet as worksheet.csv."
            }
            (None, _) => return None,
        };
        self.flag(Concern::TimeUnknown, text);
        None
    }

    /// Ties each decision to the source that it was made about, and notes those whose source has
    /// changed since.
    fn recorded(&mut self, decisions: &Decisions) -> BTreeMap<Step, Decision> {
        let rows = |marks: &[Mark]| {
            // A new price for an item does not confirm that the item still applies.
            let row = |it: &Mark| {
                it.item
                    .clone()
                    .unwrap_or(format!("{} {}", it.points, it.comment))
            };
            digest(marks.iter().map(row))
        };
        let contents = [
            (
                Step::Repair,
                self.answer
                    .repair
                    .as_ref()
                    .map(|repair| repair.content.clone()),
                "repair was made. Redo or remove it",
            ),
            (
                Step::Mark,
                Some(decisions.marks)
                    .filter(|marks| !marks.is_empty())
                    .map(rows),
                "mark was given. Edit its row to confirm it",
            ),
            (
                Step::Late,
                decisions
                    .lateness
                    .filter(|late| late.percent > 0.0)
                    .map(|late| late.percent.to_string()),
                "",
            ),
            (
                Step::Override,
                decisions.overridden.map(std::slice::from_ref).map(rows),
                "override was made. Edit its row to confirm it",
            ),
        ];
        let mut recorded = BTreeMap::new();
        for (step, content, since) in contents {
            let Some(content) = content else { continue };
            let same = self
                .before
                .and_then(|basis| basis.decisions.get(&step))
                .filter(|old| old.content == content);
            // A new decision was made on the last run's report, even if a new download comes with
            // it.
            let source = same
                .map(|old| &old.source)
                .or(self.before.map(|basis| &basis.source))
                .unwrap_or(&self.answer.source);
            let uploads = same
                .map(|old| &old.uploads)
                .or(self.before.map(|basis| &basis.uploads));
            let uploads = uploads.cloned().flatten().or(self.answer.uploads.clone());
            if (*source != self.answer.source || uploads != self.answer.uploads)
                && step != Step::Late
            {
                self.flag(
                    Concern::Outdated,
                    &format!("The submission has changed since the {since}. It still counts."),
                );
            }
            recorded.insert(
                step,
                Decision {
                    content,
                    source: source.clone(),
                    uploads,
                },
            );
        }
        recorded
    }
}
