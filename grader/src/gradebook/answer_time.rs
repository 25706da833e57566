//! When an answer came, and so how late it is.

use jiff::Timestamp;

use super::late::Lateness;
use super::scorer::AnswerScorer;
use crate::intake::{Attempt, When};
use crate::store::{Basis, Concern};

impl AnswerScorer<'_> {
    /// An answer that is only whatever was handed in keeps its first time, so that no other file can
    /// make it late.
    fn timed_work(&self) -> String {
        Some(self.answer)
            .filter(|it| it.is_named)
            .map(|it| it.work.clone())
            .unwrap_or_default()
    }

    fn timed(
        &self,
        basis: &Basis,
        first: &Option<(String, Timestamp)>,
    ) -> Option<(String, Timestamp)> {
        let (seen, time) = first.as_ref()?;
        let work = match self.answer.is_named {
            true => self.answer.work_in(basis, seen, &basis.uploads),
            false => seen,
        };
        Some((work.to_owned(), *time))
    }

    /// Moodle's worksheet has one time for all of a student's files: that of the last change. So a
    /// file keeps the first time that it was seen with, and a changed file cannot have the time
    /// that the old one had.
    pub(super) fn worksheet_time(&self) -> (Option<Timestamp>, Option<(String, Timestamp)>) {
        let source = &self.timed_work();
        let now = (self.class.calendar.as_ref().zip(self.answer.handed_by))
            .and_then(|(calendar, member)| calendar.worksheet.get(&member).copied());
        let firsts = self
            .earlier()
            .filter_map(|it| self.timed(it, &it.worksheet));
        let first = firsts.min_by_key(|(seen, _)| seen != source);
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
    pub(super) fn stated_time(&mut self) -> Option<(String, Timestamp)> {
        let (class, slot) = (self.class, (self.team, self.problem));
        let mut members = Vec::from_iter(self.answer.handed_by);
        members.extend(&class.teams.members[self.team]);
        let calendar = class.calendar.as_ref()?;
        let time = calendar.stated_time(&members, self.problem)?;
        let same = self
            .earlier()
            .filter_map(|it| self.timed(it, &it.stated))
            .find(|(_, first)| *first == time);
        let source = same.map_or(self.timed_work(), |(source, _)| source);
        // Under an override the time decides nothing.
        if source != self.timed_work() && !class.marks.overrides.contains_key(&slot) {
            let text = "The submission has changed since its time was put in times.csv. Give the \
                new time. The old one still counts.";
            self.flag(Concern::Outdated, text);
        }
        Some((source, time))
    }

    /// Only a person can tell a late answer under another name from a doctor's note.
    fn flag_later_files(&mut self) {
        let (class, selection) = (self.class, &self.answer.selection);
        let days = |when: Option<When>| {
            let calendar = class.calendar.as_ref()?;
            let late = calendar.lateness(
                &class.teams.members[self.team],
                self.problem,
                calendar.moment(when?)?,
            )?;
            Some(late.days).filter(|it| *it > 0)
        };
        let is_later = |it: &&(String, Attempt)| {
            days(it.1.time) > days(selection.time)
                || (it.1.late, selection.late) == (Some(true), Some(false))
        };
        if let Some((name, _)) = self.answer.unnamed.iter().find(is_later) {
            let text = format!(
                "{name} came late, and may be this answer. Nothing is taken off for that until the answer's time is in times.csv."
            );
            self.flag(Concern::TimeUnknown, &text);
        }
    }

    pub(super) fn lateness(
        &mut self,
        stated: Option<Timestamp>,
        worksheet_time: Option<Timestamp>,
    ) -> Option<Lateness> {
        let (class, selection) = (self.class, &self.answer.selection);
        let is_manual = self.spec.manual && self.answer.handed_by.is_some();
        if selection.program.is_none() && !is_manual {
            return None;
        }
        let members = &class.teams.members[self.team];
        if stated.is_none() {
            self.flag_later_files();
        }
        let timed = class.calendar.as_ref().and_then(|calendar| {
            let time = stated.or_else(|| calendar.moment(selection.time?));
            Some((calendar, time.or(worksheet_time)?))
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
}
