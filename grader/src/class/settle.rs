//! One team's final result: the judge's, with staff's decisions applied and whatever needs a human look noted.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::answer::Answer;
use super::folder::digest;
use super::late::Lateness;
use super::marks::Mark;
use super::score::{Decisions, Sum};
use super::standing::{Basis, Cell, Concern, Decision, Ledger, Look, Standing};
use super::summary::StudentSummary;
use super::{Class, Work};
use crate::result::{Check, Evidence, Kind, ProblemResult, Step, SubmissionResult, Verdict};
use crate::visible::shortened;

/// Stands for a score that is not known. JSON has it as `null`.
const NO_SCORE: f64 = f64::NAN;

pub struct Settled {
    /// Holds hidden cases' details, and flags.
    result: SubmissionResult,
    /// For each problem, its repair as a unified diff.
    pub repairs: Vec<Option<String>>,
    /// One for each member.
    pub standings: Vec<Standing>,
}

impl Settled {
    pub fn for_staff(&self) -> &SubmissionResult {
        &self.result
    }

    /// The result as it may be handed to one member.
    pub fn for_student(&self, class: &Class, standing: &Standing) -> SubmissionResult {
        let overridden = class.people.with_id(standing.id()).and_then(|student| class.marks.totals.get(&student));
        let total = Sum::of_total(known(self.result.score), overridden);
        let mut result = SubmissionResult {
            score: total.score.unwrap_or(NO_SCORE),
            adjustments: total.steps,
            ..self.result.clone()
        };
        for problem in &mut result.problems {
            problem.conceal_hidden_cases();
            problem.flags.clear();
        }
        result
    }
}

impl Class<'_> {
    /// `last` is the run before this one.
    pub fn settle(&self, team: usize, work: &Work, last: &Ledger) -> Settled {
        let members = &self.teams.members[team];
        let mut looks = Vec::new();
        let (problems, cells): (Vec<_>, Vec<_>) = (self.assignment.problems.iter().enumerate())
            .map(|(problem, spec)| {
                let mut owners = self.answers[team][problem].handed_by.iter().chain(members);
                let before = owners.find_map(|&member| last.standing(&self.people.students[member].id));
                let before = before.and_then(|standing| standing.cell(&spec.name)).map(|cell| &cell.basis);
                Settling { class: self, team, problem, answer: &self.answers[team][problem], before, looks: &mut looks }
                    .settle(work)
            })
            .unzip();
        let mut result = SubmissionResult::new(&self.assignment.name, self.options.seed, problems);
        let mut look = |concern, text: &str| looks.push(Look { concern, problem: None, text: text.to_owned() });
        for submission in members.iter().filter_map(|&member| self.people.students[member].submission) {
            result.notes.extend(submission.notes.iter().chain(&submission.refused).cloned());
            submission.refused.iter().for_each(|why| look(Concern::Unreadable, why));
            submission.flags.iter().for_each(|flag| look(Concern::Flagged, flag));
        }
        let standings = members.iter().map(|&member| self.standing(member, &result, &cells, &looks)).collect();
        let repairs = self.answers[team].iter().map(|answer| Some(answer.repair.as_ref()?.diff.clone())).collect();
        Settled { result, repairs, standings }
    }

    fn standing(&self, member: usize, result: &SubmissionResult, cells: &[Cell], looks: &[Look]) -> Standing {
        let (student, team) = (&self.people.students[member], self.teams.of[member]);
        let overridden = self.marks.totals.get(&member);
        let mut looks = looks.to_vec();
        looks.retain(|look| look.concern != Concern::Unmarked || overridden.is_none());
        let unmarked = looks.iter().filter(|look| look.concern == Concern::Unmarked);
        let unmarked = unmarked.filter_map(|look| look.problem.clone()).collect();
        let mut look = |concern, text: &str| looks.push(Look { concern, problem: None, text: text.to_owned() });
        let has_work = self.answers[team].iter().any(|answer| answer.handed_by.is_some());
        if !has_work {
            look(Concern::Missing, "Nothing was handed in.");
        }
        if student.unlisted {
            look(Concern::NotOnRoster, "Handed in, but is not on the roster.");
        }
        let most: f64 = self.assignment.problems.iter().map(|problem| problem.points + problem.extra_credit).sum();
        if overridden.is_some_and(|mark| mark.points > most) {
            look(Concern::AboveMaximum, "The total is overridden with more than the assignment is worth.");
        }
        let summary = StudentSummary {
            student: student.id.clone(),
            name: student.name.clone(),
            score: Sum::of_total(known(result.score), overridden).score,
            handed_in: has_work || overridden.is_some() || cells.iter().any(|cell| !cell.basis.decisions.is_empty()),
            unmarked,
            site: student.site,
            person: student.person.clone(),
            feedback_prefix: student.submission.and_then(|submission| submission.feedback_prefix.clone()),
        };
        let partners = self.ids(team).into_iter().filter(|id| *id != student.id).map(str::to_owned).collect();
        Standing {
            summary,
            partners,
            problems: cells.to_vec(),
            total_override: overridden.map(|mark| mark.points),
            looks,
        }
    }
}

/// One answer, on its way to a score.
struct Settling<'a> {
    class: &'a Class<'a>,
    team: usize,
    problem: usize,
    answer: &'a Answer,
    /// What the score rested on in the last run.
    before: Option<&'a Basis>,
    looks: &'a mut Vec<Look>,
}

impl Settling<'_> {
    fn settle(mut self, work: &Work) -> (ProblemResult, Cell) {
        let (class, answer, slot) = (self.class, self.answer, (self.team, self.problem));
        let problem = &class.assignment.problems[self.problem];
        let mut result = self.judged(work);
        let automatic = known(result.score);
        let (worksheet_time, worksheet) = self.worksheet_time();
        let stated = self.stated_time();
        let lateness = self.lateness(stated.as_ref().map(|(_, time)| *time), worksheet_time);
        let decisions = Decisions {
            repair: answer.repair.as_ref().map(|_| class.assignment.repairs.penalty),
            marks: class.marks.added.get(&slot).map_or(&[], Vec::as_slice),
            lateness: lateness.as_ref(),
            overridden: class.marks.overrides.get(&slot),
        };
        let sum = Sum::of_problem(automatic, &decisions);
        let by_hand = !decisions.marks.is_empty() || decisions.overridden.is_some();
        let unmarked = problem.manual && !by_hand && answer.handed_by.is_some();
        if unmarked {
            let absent = answer.lacks.as_ref().map_or(String::new(), |names| format!(" No file is named {names}."));
            self.look(Concern::Unmarked, &format!("Has no mark yet. The sheet to fill in is in to-mark/.{absent}"));
            result.notes.push("This has not been marked yet.".to_owned());
        }
        if by_hand && sum.score.is_some_and(|score| score > problem.points + problem.extra_credit) {
            self.look(Concern::AboveMaximum, "A mark or an override gives more than the problem is worth.");
        }
        let basis = Basis {
            source: answer.source.clone(),
            problem: digest([problem.fingerprint.as_bytes()]),
            seed: class.options.seed,
            sanitize: class.options.sanitize,
            automatic,
            decisions: self.recorded(&decisions),
            worksheet,
            stated,
        };
        let days_late = lateness.as_ref().map_or(0, |lateness| lateness.days);
        let cell = Cell { score: sum.score.filter(|_| !unmarked), days_late, basis, ..in_brief(&result) };
        (ProblemResult { score: sum.score.unwrap_or(NO_SCORE), adjustments: sum.steps, ..result }, cell)
    }

    fn look(&mut self, concern: Concern, text: &str) {
        let problem = Some(self.class.assignment.problems[self.problem].name.clone());
        self.looks.push(Look { concern, problem, text: text.to_owned() });
    }

    /// The result before any of staff's decisions.
    fn judged(&mut self, work: &Work) -> ProblemResult {
        let (problem, selection) = (&self.class.assignment.problems[self.problem], &self.answer.selection);
        let empty = ProblemResult::new(&problem.name, problem.points);
        let mut result = match work.result(self.team, self.problem) {
            Some(Ok(result)) => result,
            // The error itself may quote a hidden case, so it is for staff alone.
            Some(Err(error)) => {
                self.look(Concern::GraderError, &error);
                let message = "The grader failed on this problem. That is not a mark against you: staff will grade it.";
                let checks = vec![Check::new("grader", Kind::Case, Verdict::GraderError, message)];
                let sources = selection.program.iter().flat_map(|program| program.files.clone()).collect();
                ProblemResult { score: NO_SCORE, checks, sources, ..empty }
            }
            None if problem.manual && self.answer.handed_by.is_some() => {
                ProblemResult { sources: self.answer.to_read.clone(), ..empty }
            }
            None => ProblemResult::missing(&problem.name, problem.points, selection.missing.clone()),
        };
        result.notes.splice(0..0, selection.notes.iter().cloned());
        result.flags.splice(0..0, selection.flags.iter().cloned());
        result.flags.iter().for_each(|flag| self.look(Concern::Flagged, flag));
        result
    }

    /// Moodle's worksheet has one time for all of a student's files: that of the last change. So a file keeps
    /// the first time that it was seen with, and a changed file cannot have the time that the old one had.
    fn worksheet_time(&self) -> (Option<Timestamp>, Option<(String, Timestamp)>) {
        let source = &self.answer.source;
        let now = (self.class.calendar.as_ref().zip(self.answer.handed_by))
            .and_then(|(calendar, member)| calendar.worksheet.get(&member).copied());
        let first = self.before.and_then(|basis| basis.worksheet.clone());
        let time = match (&first, now) {
            (Some((same, first)), _) if same == source => Some(now.map_or(*first, |now| now.min(*first))),
            (Some((_, first)), Some(now)) if now <= *first => None,
            _ => now,
        };
        (time, time.map(|time| (source.clone(), time)).or(first))
    }

    /// The time in `times.csv`, and the source that it was first given for.
    fn stated_time(&mut self) -> Option<(String, Timestamp)> {
        let members = [self.answer.handed_by.as_slice(), &self.class.teams.members[self.team]].concat();
        let time = self.class.calendar.as_ref()?.stated_time(&members, self.problem)?;
        let same = self.before.and_then(|basis| basis.stated.as_ref()).filter(|(_, first)| *first == time);
        let source = same.map_or(&self.answer.source, |(source, _)| source);
        // Under an override the time decides nothing.
        if *source != self.answer.source && !self.class.marks.overrides.contains_key(&(self.team, self.problem)) {
            let text = "The submission has changed since its time was put in times.csv. Give the new time. The old one still counts.";
            self.look(Concern::Outdated, text);
        }
        Some((source.clone(), time))
    }

    fn lateness(&mut self, stated: Option<Timestamp>, worksheet_time: Option<Timestamp>) -> Option<Lateness> {
        let (class, selection) = (self.class, &self.answer.selection);
        let is_manual = class.assignment.problems[self.problem].manual && self.answer.handed_by.is_some();
        if selection.program.is_none() && !is_manual {
            return None;
        }
        let members = &class.teams.members[self.team];
        let timed = class.calendar.as_ref().and_then(|calendar| {
            Some((calendar, stated.or_else(|| calendar.moment(selection.time?)).or(worksheet_time)?))
        });
        let text = match (timed, selection.late) {
            (Some((calendar, time)), _) => return calendar.lateness(members, self.problem, time),
            (None, Some(true)) if class.calendar.is_some() => {
                "Canvas marks this late, but not by how much. Nothing is taken off until its time is in times.csv."
            }
            (None, Some(true)) => {
                "Canvas marks this late, but not by how much. Nothing is taken off until there is a --due and a time in times.csv."
            }
            (None, None) if class.calendar.is_some() => {
                "When this came is not known, so nothing is taken off. Put the time in times.csv, or save Moodle's current worksheet as worksheet.csv."
            }
            (None, _) => return None,
        };
        self.look(Concern::TimeUnknown, text);
        None
    }

    /// Ties each decision to the source that it was made about, and notes those whose source has changed since.
    fn recorded(&mut self, decisions: &Decisions) -> BTreeMap<Step, Decision> {
        let rows = |marks: &[Mark]| digest(marks.iter().map(|mark| format!("{} {}", mark.points, mark.comment)));
        let contents = [
            (
                Step::Repair,
                self.answer.repair.as_ref().map(|repair| repair.content.clone()),
                "repair was made. Redo or remove it",
            ),
            (
                Step::Mark,
                Some(decisions.marks).filter(|marks| !marks.is_empty()).map(rows),
                "mark was given. Edit its row to confirm it",
            ),
            (Step::Late, decisions.lateness.filter(|late| late.percent > 0.0).map(|late| late.percent.to_string()), ""),
            (
                Step::Override,
                decisions.overridden.map(std::slice::from_ref).map(rows),
                "override was made. Edit its row to confirm it",
            ),
        ];
        let mut recorded = BTreeMap::new();
        for (step, content, since) in contents {
            let Some(content) = content else { continue };
            let same = self.before.and_then(|basis| basis.decisions.get(&step)).filter(|old| old.content == content);
            // A new decision was made on the last run's report, even if a new download comes with it.
            let source =
                same.map(|old| &old.source).or(self.before.map(|basis| &basis.source)).unwrap_or(&self.answer.source);
            if *source != self.answer.source && step != Step::Late {
                self.look(
                    Concern::Outdated,
                    &format!("The submission has changed since the {since}. It still counts."),
                );
            }
            recorded.insert(step, Decision { content, source: source.clone() });
        }
        recorded
    }
}

fn known(score: f64) -> Option<f64> {
    Some(score).filter(|score| !score.is_nan())
}

fn in_brief(result: &ProblemResult) -> Cell {
    let failed = |wanted: fn(&Check) -> bool| {
        result.failures().filter(|check| wanted(check)).map(|check| check.name.clone()).collect()
    };
    let is_case = |check: &Check| check.kind == Kind::Case && check.verdict != Verdict::GraderError;
    Cell {
        name: result.name.clone(),
        verdict: result.failures().next().map(|check| check.verdict),
        ran_cases: result.checks.iter().any(|check| is_case(check) && check.verdict != Verdict::Skipped),
        failed_cases: failed(is_case),
        deductions: failed(|check| matches!(check.kind, Kind::Rule | Kind::Memory | Kind::Wording)),
        hints: result.hints.clone(),
        build_error: result.failures().find(|check| check.verdict == Verdict::BuildFailed).map(first_error),
        ..Cell::default()
    }
}

fn first_error(check: &Check) -> String {
    let texts = check.evidence.iter().filter_map(|evidence| match evidence {
        Evidence::Text { text, .. } => Some(text),
        _ => None,
    });
    let marks = ["error:", "error[", "Error:", "undefined reference", "multiple definition"];
    let error = texts.flat_map(|text| text.lines()).find(|line| marks.iter().any(|mark| line.contains(mark)));
    shortened(error.or(check.message.lines().next()).unwrap_or_default().trim(), 200)
}
