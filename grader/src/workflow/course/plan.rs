//! A course with its roster and its extensions read, and its assignments in the order of their deadlines.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use jiff::Timestamp;

use crate::gradebook::{
    ColumnResults, CourseExtensions, SheetFolder, Term, TermColumn, deadline_of, members_on_roster,
    moment_at,
};
use crate::load;
use crate::model::{COURSE_MANIFEST, Course, CourseAssignment, Show};
use crate::sheet::Sheet;
use crate::store::{
    CourseSettings, LEDGER, Ledger, Member, ResultsFolder, SavedOptions, StudentRecord, Summary,
};

pub struct Plan<'c> {
    pub course: &'c Course,
    /// Each with its deadline. Those that have none come last.
    pub assignments: Vec<(&'c CourseAssignment, Option<Timestamp>)>,
    pub extensions: Option<CourseExtensions>,
    pub warnings: Vec<String>,
    /// Everyone who is or was on the roster, and how many are now.
    roster: (Vec<Member>, usize),
}

impl<'c> Plan<'c> {
    pub fn of(course: &'c Course) -> Result<Self> {
        let with_deadline = |it: &'c CourseAssignment| {
            let due = moment_at(&it.opens).and(moment_at(&it.due))?;
            Ok((
                it,
                due.or_else(|| own_deadline(&course.results().join(&it.results))),
            ))
        };
        let mut assignments: Vec<_> = course
            .assignments
            .iter()
            .map(with_deadline)
            .collect::<Result<_>>()?;
        assignments.sort_by_key(|it| (it.1.is_none(), it.1));
        let roster = course.roster.as_ref().map(|it| {
            let earlier = ResultsFolder::at(&course.results()).members()?;
            members_on_roster(&Sheet::read(it)?.calculated()?, earlier)
        });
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

    /// So that those who leave the roster, or change on it, are still known.
    pub fn save_members(&self) -> Result<()> {
        match self.course.roster {
            Some(_) => {
                ResultsFolder::at(&self.course.results()).save_members(self.roster.0.clone())
            }
            None => Ok(()),
        }
    }

    pub fn empty_term(&self) -> Term<'_> {
        Term::new(
            self.course,
            self.extensions.as_ref(),
            self.roster.clone(),
            Timestamp::now(),
        )
    }

    /// For the assignment that comes next in this term.
    pub fn settings(&self, term: &Term, assignment: &CourseAssignment) -> Result<CourseSettings> {
        let extensions = self
            .extensions
            .as_ref()
            .map(|it| it.for_assignment(assignment));
        Ok(term.settings(assignment, extensions.transpose()?.flatten()))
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

    /// The term as its folders have it, up to and with `last`. Fails if what one of those rests on has
    /// changed since it was graded. `prepare` is given each before it is read.
    pub fn stored_term(
        &self,
        last: Option<&Path>,
        prepare: impl Fn(&Path) -> Result<()>,
    ) -> Result<Term<'_>> {
        let mut term = self.empty_term();
        for &(assignment, due) in &self.assignments {
            let folder = self.folder_of(assignment);
            let is_last = last.is_some_and(|it| it == folder);
            if let Some(options) = SavedOptions::stored(&ResultsFolder::at(&folder))?
                && (is_last || last.is_none() || self.course.late_days > 0)
            {
                ensure!(
                    options.course == Some(self.settings(&term, assignment)?),
                    "the course's people, deadlines, extensions or late days have changed since {} was graded. Run `grader course` first",
                    assignment.name
                );
                prepare(&folder)?;
            }
            let results = self.stored_results(assignment, due, Show::None)?;
            term.add(TermColumn {
                assignment,
                results,
                failure: None,
            });
            if is_last {
                break;
            }
        }
        Ok(term)
    }

    /// Fails if a folder that a course has graded belongs to no assignment now, since it may hold
    /// the marks of this one, which has no folder.
    pub fn ensure_not_renamed(&self, assignment: &CourseAssignment) -> Result<()> {
        if self.folder_of(assignment).join(LEDGER).exists()
            || !assignment
                .submissions
                .as_ref()
                .is_some_and(|it| it.exists())
        {
            return Ok(());
        }
        let results = ResultsFolder::at(&self.course.results());
        for name in results.list("")? {
            let is_listed = self.course.assignments.iter().any(|it| it.results == name);
            ensure!(
                is_listed || !results.path(&name).join(LEDGER).exists(),
                "{} belongs to no assignment. If that is now {new}, rename it {}, and put name = \"{name}\" at the top of its assignment.toml. If not, move it out of results/",
                results.path(&name).display(),
                self.folder_of(assignment).display(),
                new = assignment.name
            );
        }
        Ok(())
    }
}

/// That which a results folder was given before a course took it in.
fn own_deadline(folder: &Path) -> Option<Timestamp> {
    let options = SavedOptions::stored(&ResultsFolder::at(folder)).ok()??;
    let is_own = options.course.as_ref().is_none_or(|it| it.due.is_none());
    Some(
        deadline_of(&options)
            .ok()?
            .filter(|_| is_own)?
            .0
            .timestamp(),
    )
}

/// Fails if a results folder is a course's, and would now get other scores from that. Returns the
/// students whose scores the course does not count yet.
pub fn ensure_in_step_with_course(folder: &Path) -> Result<HashSet<String>> {
    let is_a_courses =
        SavedOptions::stored(&ResultsFolder::at(folder))?.is_some_and(|it| it.course.is_some());
    let folder = std::path::absolute(folder)?;
    let top = folder
        .ancestors()
        .nth(2)
        .filter(|it| is_a_courses && it.join(COURSE_MANIFEST).is_file());
    let Some(top) = top else {
        return Ok(HashSet::new());
    };
    let course = load::open_course(top)?;
    let plan = Plan::of(&course)?;
    let term = plan.stored_term(Some(&folder), |_| Ok(()))?;
    let own = term
        .columns
        .iter()
        .filter(|it| folder.ends_with(&it.assignment.results));
    Ok(own.flat_map(|it| term.waiting(it)).collect())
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
