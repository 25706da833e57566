//! A whole class: its people, their answers, and what staff have decided about them.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::RwLock;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;

use super::answer::Answer;
use super::course_extensions::add_course_extensions;
use super::groups::Teams;
use super::late::Calendar;
use super::marks::Marks;
use super::members::{add_earlier_rosters, members_for};
use super::people::People;
use super::staff::{STUDENT, Staff};
use super::student::Student;
use super::time::Deadline;
use super::wording_sheet::Wordings;
use super::worksheet::Worksheet;
use super::{answer, fixes, roster, rubric, time, to_mark};
use crate::intake::{Selection, Submission};
use crate::language::Program;
use crate::model::{Assignment, Finding};
use crate::sheet::Sheet;
use crate::similarity::Entry;
use crate::store::{
    Archive, ClassChecks, Ledger, Member, RepairRecord, ResultsFolder, SavedOptions, StudentRecord,
    find_record,
};
use crate::text::names_clash;

/// Everything that decides a class's grades, apart from running the programs.
pub struct Class<'a> {
    pub assignment: &'a Assignment,
    /// For the instructor, about the run as a whole.
    pub warnings: Vec<String>,
    pub(super) folder: &'a ResultsFolder,
    pub(super) options: &'a SavedOptions,
    pub(super) people: People<'a>,
    pub(super) teams: Teams,
    pub(super) marks: Marks,
    pub(super) wordings: Wordings,
    pub(super) calendar: Option<Calendar>,
    /// In a course: who each student is through the term, and the students who are excused.
    pub(super) term_members: Vec<Option<Member>>,
    pub(super) excused: Vec<usize>,
    pub(super) checks: RwLock<ClassChecks>,
    /// By team, then by problem.
    pub(super) answers: Vec<Vec<Answer>>,
    new_repairs: Vec<(String, RepairRecord)>,
}

impl<'a> Class<'a> {
    /// Reads and checks all the instructor's files. It writes nothing, so a bad row loses nothing.
    pub fn read(
        assignment: &'a Assignment,
        folder: &'a ResultsFolder,
        options: &'a SavedOptions,
        archive: &'a Archive,
        select: impl Fn(&Submission) -> Vec<Selection> + Sync,
    ) -> Result<Self> {
        let roster = options
            .roster
            .as_ref()
            .map(|copy| Sheet::parse(&copy.name, copy.text.as_bytes()))
            .transpose()?;
        // The worksheet's groups are needed to tell who is in the class, so it is read without people.
        let nobody = People::new(std::iter::empty(), None, &HashMap::new(), &[]);
        let staff = Staff {
            folder,
            assignment,
            people: &nobody,
            warnings: RefCell::default(),
        };
        let worksheet = staff.sheet("worksheet")?;
        let worksheets = worksheet.iter().chain(&roster).filter_map(Worksheet::of);
        let mut groupings = worksheets.map(|it| it.groups()).filter(|it| !it.is_empty());
        let groups = groupings.next().unwrap_or_default();
        let own = worksheet.as_ref().and_then(Worksheet::of);
        let participants = Vec::from_iter(
            own.iter()
                .flat_map(|it| it.rows.iter().map(|row| it.person(row))),
        );
        let (course, mut entries) = (
            options.course.as_ref(),
            roster.as_ref().map(roster::read).transpose()?,
        );
        if let Some((entries, course)) = entries.as_mut().zip(course) {
            add_earlier_rosters(entries, course, &staff)?;
        }
        let people = People::new(archive.submissions(), entries, &groups, &participants);
        let staff = Staff {
            people: &people,
            warnings: RefCell::default(),
            ..staff
        };
        let mut warnings = staff.overlooked()?;
        if groupings.any(|other| other != groups) {
            warnings.push(
                "The roster and worksheet.csv have different groups. Those of worksheet.csv count."
                    .to_owned(),
            );
        }
        let teams = Teams::read(&staff, &mut warnings)?;
        let marks = Marks::read(&staff, &teams)?;
        let wordings = Wordings::read(&staff)?;

        let mut calendar = Calendar::read(
            &staff,
            deadline_of(options)?,
            course.and_then(|it| it.late),
            &mut warnings,
        )?;
        let term_members = course.map_or(Vec::new(), |it| {
            members_for(&people.students, it, &assignment.name)
        });
        let mut excused = Vec::new();
        if let Some((name, text)) = course.and_then(|it| it.extensions.as_ref()) {
            let sheet = Sheet::parse(name, text.as_bytes())?;
            excused = add_course_extensions(
                &sheet,
                &term_members,
                &staff,
                calendar.as_mut(),
                &mut warnings,
            )?;
        }
        let mut answers: Vec<_> = teams
            .members
            .par_iter()
            .map(|members| answer::of(assignment, &people, members, &select))
            .collect();
        let new_repairs = fixes::apply(&staff, &teams, &mut answers)?;
        warnings.extend(staff.warnings.take());
        Ok(Self {
            assignment,
            warnings,
            folder,
            options,
            people,
            teams,
            marks,
            wordings,
            calendar,
            term_members,
            excused,
            checks: ClassChecks::read(folder)?.into(),
            answers,
            new_repairs,
        })
    }

    pub(super) fn staff(&self) -> Staff<'_> {
        Staff {
            folder: self.folder,
            assignment: self.assignment,
            people: &self.people,
            warnings: RefCell::default(),
        }
    }

    /// Returns whether a decision on a wording has changed.
    pub fn read_marks_again(&mut self) -> Result<bool> {
        self.marks = Marks::read(&self.staff(), &self.teams)?;
        let wordings = Wordings::read(&self.staff())?;
        Ok(std::mem::replace(&mut self.wordings, wordings) != self.wordings)
    }

    /// Fails if a sheet has an id that a new roster or download has passed to another student since `last`.
    pub fn ensure_ids_have_not_moved(&self, last: &Ledger) -> Result<()> {
        let (staff, students) = (self.staff(), &self.people.students);
        let names = HashSet::<&String>::from_iter(students.iter().map(|it| &it.name));
        for name in ["overrides", "groups", "extensions", "times"] {
            let sheet = staff.sheet(name)?;
            for record in sheet
                .iter()
                .flat_map(|it| it.records(&[STUDENT]).unwrap_or_default())
            {
                let id = record.get(STUDENT);
                if let Some((was, now)) = last
                    .record(id)
                    .map(|it| &it.summary)
                    .zip(self.people.with_id(id).map(|it| &students[it]))
                    && was.name != now.name
                    && was.name != id
                    && (names.contains(&was.name)
                        || !was.handed_in && names_clash(&was.name, &now.name))
                {
                    bail!(record.error(format!("`{id}` was {} in the last run, and is now {}. Write the name or the address", was.name, now.name)));
                }
            }
        }
        Ok(())
    }

    /// Fails where two markers give one answer different marks.
    pub fn ensure_agreed(&self) -> Result<()> {
        let first = self.marks.disputes.values().next();
        first.map_or(Ok(()), |it| bail!("{it}"))
    }

    /// A team is a group, or a student who worked alone. They are numbered in order of id.
    pub fn team_count(&self) -> usize {
        self.teams.members.len()
    }

    pub fn team_of(&self, student: &str) -> Result<usize> {
        Ok(self.teams.of[self.people.find(student)?])
    }

    pub(super) fn members(&self, team: usize) -> impl Iterator<Item = &Student<'a>> {
        let members = self.teams.members[team].iter();
        members.map(|&member| &self.people.students[member])
    }

    /// Whether any member handed anything in.
    pub(super) fn has_work(&self, team: usize) -> bool {
        self.answers[team].iter().any(|it| it.handed_by.is_some())
    }

    /// What the team is graded on, after any repair.
    pub fn program(&self, team: usize, problem: usize) -> Option<&Program> {
        self.answers[team][problem].selection.program.as_ref()
    }

    /// Whether the answer is more than the starter.
    pub fn is_begun(&self, team: usize, problem: usize) -> bool {
        let answer = &self.answers[team][problem];
        !answer.selection.not_begun || answer.repair.is_some()
    }

    /// The name under which a copy of one of a program's files belongs in `fixes/STUDENT/`. Where
    /// two problems have different files of one name, that is its path in the submission.
    pub fn name_in_fixes(&self, team: usize, problem: usize, name: &str) -> String {
        let programs = || (0..self.answers[team].len()).filter_map(|it| self.program(team, it));
        let namesakes = programs()
            .flat_map(|it| &it.files)
            .filter(|file| file.name == name);
        let own_path = self
            .program(team, problem)
            .and_then(|program| program.surroundings.own_paths.get(name))
            .filter(|_| namesakes.count() > 1);
        own_path.map_or(name, String::as_str).to_owned()
    }

    /// The answers as similarity compares them: one for each team, so that partners are never a
    /// pair. `records` have their findings.
    pub fn entries(&self, problem: usize, records: &[StudentRecord]) -> Vec<Entry<'_>> {
        let entry = |team: usize| {
            let answer = &self.answers[team][problem];
            let id = &self.people.students[answer.handed_by?].id;
            let finding = find_record(records, id)
                .and_then(|record| record.cell(&self.assignment.problems[problem].name))
                .filter(|cell| cell.basis.source == answer.source)
                .and_then(|cell| Finding::mistake_among(&cell.findings));
            Some(Entry {
                id: id.clone(),
                mistake: finding.and_then(|it| Some((it.id.clone(), it.location.clone()?))),
                name: Vec::from_iter(self.members(team).map(|it| &*it.name)).join(" & "),
                known_as: self
                    .members(team)
                    .flat_map(Student::names)
                    .cloned()
                    .collect(),
                earlier: false,
                program: self.program(team, problem)?,
            })
        };
        (0..self.team_count()).filter_map(entry).collect()
    }

    /// The ids of a team's students. A Moodle group is in its team, but is not a student.
    pub fn ids(&self, team: usize) -> Vec<&str> {
        let students = self.members(team).filter(|it| !it.is_group);
        students.map(|it| it.id.as_str()).collect()
    }

    /// Every `count`th team that handed something in, starting from `index`.
    pub fn shard(&self, index: usize, count: usize) -> Vec<usize> {
        let teams = (0..self.team_count()).filter(|&team| self.has_work(team));
        teams.skip(index).step_by(count).collect()
    }

    /// The deadline as reports show it.
    pub fn due(&self) -> Option<String> {
        self.calendar
            .as_ref()
            .map(|calendar| time::shown(&calendar.due.0))
    }

    /// Stores the assignment in the folder, and in `rubric.csv` what has changed in its rubric.
    pub fn save_assignment(&self) -> Result<()> {
        let _lock = self.folder.lock_sheets();
        rubric::save_updates(&self.staff())?;
        self.folder.save_outline(self.assignment)
    }

    /// Notes what each new repair was made for.
    pub fn save_repairs(&self) -> Result<()> {
        let _lock = self.folder.lock_sheets();
        for (place, record) in &self.new_repairs {
            self.folder.keep_json(place, record)?;
        }
        self.folder.forget_old_repairs()
    }

    /// Starts the files that staff fill in. Returns what they should be told about them.
    pub fn offer_sheets(&self, records: &[StudentRecord]) -> Result<Vec<String>> {
        let is_overrides = |name: &String| name.to_lowercase().starts_with("overrides.");
        if !self.folder.list("")?.iter().any(is_overrides) {
            self.folder
                .offer("overrides.csv", "student,problem,score,comment\n")?;
        }
        if self.marks.rubric.iter().any(|it| !it.is_empty())
            && self.staff().sheet("rubric")?.is_none()
        {
            self.folder
                .offer("rubric.csv", rubric::first_version(self.assignment))?;
        }
        // Moodle's groups are the worksheet's to change.
        if !self.teams.from_file
            && self.people.students.iter().all(|it| !it.is_group)
            && let Some(groups) = self.teams.as_sheet(&self.people)
        {
            self.folder.offer("groups.csv", &groups)?;
        }
        to_mark::offer(self.folder, self.assignment, records)
    }
}

pub fn deadline_of(options: &SavedOptions) -> Result<Option<Deadline>> {
    options
        .due
        .as_deref()
        .map(|text| Deadline::with_zone(text).context("--due"))
        .transpose()
}
