//! A whole class: the results folder, the instructor's files in it, and how scores are put together.
//!
//! A run reads a [`Class`], has [`Work`] fill the cache, and then settles one team at a time, so that
//! no more than a few whole results are ever in memory.

mod answer;
mod archive;
mod changes;
mod entries;
mod fixes;
mod folder;
mod groups;
mod late;
mod marks;
mod options;
mod people;
mod roster;
mod score;
mod settle;
mod staff;
mod standing;
mod summary;
mod time;
mod to_mark;
mod work;

use anyhow::Result;
use rayon::prelude::*;

use self::answer::Answer;
pub use self::archive::{Archive, origin};
pub use self::changes::{Change, changes};
pub use self::folder::{FORMAT, Folder, STATE, digest, read_json};
use self::groups::Teams;
use self::late::Calendar;
use self::marks::Marks;
pub use self::options::{Given, Options};
use self::people::People;
pub use self::settle::Settled;
use self::staff::Staff;
pub use self::standing::{Concern, Ledger, Standing};
pub use self::summary::{StudentSummary, Summary};
pub use self::work::Work;
use crate::assignment::Assignment;
use crate::sheet::Sheet;

/// Everything that decides a class's grades, apart from running the programs.
pub struct Class<'a> {
    pub assignment: &'a Assignment,
    /// For the instructor, about the run as a whole.
    pub warnings: Vec<String>,
    folder: &'a Folder,
    options: &'a Options,
    people: People<'a>,
    teams: Teams,
    marks: Marks,
    calendar: Option<Calendar>,
    /// By team, then by problem.
    answers: Vec<Vec<Answer>>,
}

impl<'a> Class<'a> {
    /// Reads and checks all the instructor's files. It writes nothing, so a bad row loses nothing.
    pub fn read(
        assignment: &'a Assignment,
        folder: &'a Folder,
        options: &'a Options,
        archive: &'a Archive,
    ) -> Result<Self> {
        let roster = options.roster.as_ref().map(|copy| roster::read(&Sheet::parse(&copy.name, copy.text.as_bytes())?));
        let people = People::new(archive.submissions(), roster.transpose()?);
        let staff = Staff { folder, assignment, people: &people };
        let mut warnings = staff.overlooked()?;
        let teams = Teams::read(&staff, &mut warnings)?;
        let marks = Marks::read(&staff, &teams)?;
        let calendar = Calendar::read(&staff, options.due()?, &mut warnings)?;
        let mut answers: Vec<_> =
            teams.members.par_iter().map(|members| answer::of(assignment, &people, members)).collect();
        fixes::apply(&staff, &teams, &mut answers)?;
        Ok(Self { assignment, warnings, folder, options, people, teams, marks, calendar, answers })
    }

    /// A team is a group, or a student who worked alone. They are numbered in order of id.
    pub fn team_count(&self) -> usize {
        self.teams.members.len()
    }

    pub fn team_of(&self, student: &str) -> Result<usize> {
        Ok(self.teams.of[self.people.find(student)?])
    }

    pub fn ids(&self, team: usize) -> Vec<&str> {
        self.teams.members[team].iter().map(|&student| self.people.students[student].id.as_str()).collect()
    }

    /// Every `count`th team that handed something in, starting from `index`.
    pub fn shard(&self, index: usize, count: usize) -> Vec<usize> {
        let has_work = |team: &usize| self.answers[*team].iter().any(|answer| answer.handed_by.is_some());
        (0..self.team_count()).filter(has_work).skip(index).step_by(count).collect()
    }

    /// The deadline as reports show it.
    pub fn due(&self) -> Option<String> {
        self.calendar.as_ref().map(|calendar| time::shown(&calendar.due.0))
    }

    /// Starts the files that staff fill in. Returns what they should be told about them.
    pub fn offer_sheets(&self, standings: &[Standing]) -> Result<Vec<String>> {
        if !self.folder.list("")?.iter().any(|name| name.to_lowercase().starts_with("overrides.")) {
            self.folder.offer("overrides.csv", "student,problem,score,comment\n")?;
        }
        if !self.teams.from_file
            && let Some(groups) = self.teams.as_sheet(&self.people)
        {
            self.folder.offer("groups.csv", &groups)?;
        }
        to_mark::offer(self.folder, self.assignment, standings)
    }
}
