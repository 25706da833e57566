//! A course with its roster and its extensions read, and its assignments in the order of their deadlines.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use jiff::Timestamp;

use crate::gradebook::{
    ColumnResults, CourseExtensions, SheetFolder, Term, members_on_roster, moment_at,
};
use crate::model::{Course, CourseAssignment, Show};
use crate::sheet::Sheet;
use crate::store::{CourseSettings, Ledger, Member, ResultsFolder, StudentRecord, Summary};

pub struct Plan<'c> {
    pub course: &'c Course,
    /// Each with its deadline. Those that have none come last.
    pub assignments: Vec<(&'c CourseAssignment, Option<Timestamp>)>,
    pub extensions: Option<CourseExtensions>,
    pub warnings: Vec<String>,
    roster: Vec<Member>,
}

impl<'c> Plan<'c> {
    pub fn of(course: &'c Course) -> Result<Self> {
        let with_deadline = |it: &'c CourseAssignment| {
            moment_at(&it.opens)
                .and(moment_at(&it.due))
                .map(|due| (it, due))
        };
        let mut assignments: Vec<_> = course
            .assignments
            .iter()
            .map(with_deadline)
            .collect::<Result<_>>()?;
        assignments.sort_by_key(|it| (it.1.is_none(), it.1));
        let roster = course
            .roster
            .as_ref()
            .map(|it| members_on_roster(&Sheet::read(it)?.calculated()?));
        let (folder, warnings) = (ResultsFolder::at(&course.folder), RefCell::default());
        let sheet = SheetFolder {
            folder: &folder,
            warnings: &warnings,
        }
        .sheet("extensions")?;
        Ok(Self {
            course,
            assignments,
            extensions: sheet
                .map(|it| CourseExtensions::new(it, course))
                .transpose()?,
            warnings: warnings.take(),
            roster: roster.transpose()?.unwrap_or_default(),
        })
    }

    pub fn empty_term(&self) -> Term<'c> {
        Term::new(self.course, self.roster.clone(), Timestamp::now())
    }

    /// For the assignment that comes next in this term.
    pub fn settings(&self, term: &Term, assignment: &CourseAssignment) -> Result<CourseSettings> {
        let extensions = self
            .extensions
            .as_ref()
            .map(|it| it.for_assignment(assignment));
        Ok(term.settings(extensions.transpose()?.flatten()))
    }

    pub fn folder_of(&self, assignment: &CourseAssignment) -> PathBuf {
        self.course.results().join(&assignment.results)
    }

    /// What its results folder holds, if a course has ever graded that.
    pub fn stored_results(
        &self,
        assignment: &CourseAssignment,
        due: Option<Timestamp>,
        show: Show,
    ) -> Result<Option<ColumnResults>> {
        let path = self.folder_of(assignment);
        let records = Ledger::read(&ResultsFolder::at(&path))?.records;
        if records.iter().all(|it| it.term.is_none()) {
            return Ok(None);
        }
        let max_score = Summary::load(&path)
            .with_context(|| assignment.name.clone())?
            .max_score;
        Ok(Some(column_results(records, max_score, due, show)))
    }
}

pub fn column_results(
    records: Vec<StudentRecord>,
    max_score: f64,
    due: Option<Timestamp>,
    show: Show,
) -> ColumnResults {
    let keyed = |record: StudentRecord| Some((record.term.as_ref()?.member.id.clone(), record));
    ColumnResults {
        max_score,
        due,
        shows_findings: show != Show::None,
        records: HashMap::from_iter(records.into_iter().filter_map(keyed)),
    }
}
