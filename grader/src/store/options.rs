//! The options that a results folder remembers, so that a forgotten flag changes no mark.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::course::CourseSettings;
use super::folder::{ResultsFolder, STORE_FORMAT, read_json};
use crate::model::{Assignment, DEFAULT_SEED};

const OPTIONS: &str = "grader-state/options.json";

/// The value of `--due` or `--roster` that forgets it.
const NONE: &str = "none";

/// What this run's command line says.
#[derive(Default)]
pub struct Given {
    pub seed: Option<u64>,
    pub sanitize: Option<bool>,
    pub keep_higher: Option<bool>,
    pub due: Option<String>,
    pub roster: Option<PathBuf>,
    pub course: Option<CourseSettings>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedOptions {
    format: u32,
    assignment: String,
    pub seed: u64,
    /// Whether none has been given, and no problem has needed one yet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    lacks_seed: bool,
    pub sanitize: bool,
    #[serde(default)]
    pub keep_higher: bool,
    pub due: Option<String>,
    pub roster: Option<RosterCopy>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub course: Option<CourseSettings>,
}

/// The roster itself is kept, since the file may move or change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RosterCopy {
    pub name: String,
    pub text: String,
}

impl SavedOptions {
    pub fn stored(folder: &ResultsFolder) -> Result<Option<Self>> {
        read_json(&folder.path(OPTIONS))
    }

    /// What the folder remembers, or the defaults in a new one.
    pub fn remembered(folder: &ResultsFolder, assignment: &Assignment) -> Result<Self> {
        let name = &assignment.name;
        let new = Self {
            format: STORE_FORMAT,
            assignment: name.clone(),
            seed: DEFAULT_SEED,
            lacks_seed: true,
            sanitize: true,
            keep_higher: false,
            due: None,
            roster: None,
            course: None,
        };
        let options: Self = Self::stored(folder)?.unwrap_or(new);
        ensure!(
            options.assignment == *name,
            "{} holds the results of `{old}`, not of `{name}`. Give another --out, or, if the \
             assignment was only renamed, put name = \"{old}\" at the top of its assignment.toml",
            folder.path("").display(),
            old = options.assignment,
        );
        Ok(options)
    }

    pub fn with(&self, given: &Given) -> Result<Self> {
        let mut options = self.clone();
        options.seed = given.seed.unwrap_or(self.seed);
        options.lacks_seed &= given.seed.is_none();
        options.sanitize = given.sanitize.unwrap_or(self.sanitize);
        options.keep_higher = given.keep_higher.unwrap_or(self.keep_higher);
        // What a course has set goes when the course drops it.
        if let Some(old) = self.course.as_ref().filter(|_| given.course.is_some()) {
            options.due.take_if(|_| old.due.is_some());
            options.roster.take_if(|_| old.roster_rows > 0);
        }
        if let Some(due) = &given.due {
            options.due = (due != NONE).then(|| due.to_owned());
        }
        if let Some(path) = given.roster.as_deref() {
            options.roster = (path != NONE).then(|| RosterCopy::of(path)).transpose()?;
        }
        let has_same_roster =
            options.roster.as_ref().map(|it| &it.text) == self.roster.as_ref().map(|it| &it.text);
        match (&given.course, &mut options.course) {
            (Some(course), own) => *own = Some(course.clone()),
            // The course's members are no longer the rows of this roster, and are matched by their ids.
            (None, Some(own)) if !has_same_roster => (own.roster_rows, own.former_rows) = (0, 0),
            _ => {}
        }
        Ok(options)
    }

    /// The first run that has fresh cases to make fixes the folder's seed.
    pub fn choose_seed(&mut self, assignment: &Assignment, choose: impl FnOnce() -> u64) {
        if self.lacks_seed && assignment.problems.iter().any(|it| it.generator.is_some()) {
            (self.seed, self.lacks_seed) = (choose(), false);
        }
    }

    /// The flags that apply though they were not given, as they would be typed.
    pub fn implied(&self, given: &Given) -> Vec<String> {
        let due = self.due.as_ref().filter(|_| given.due.is_none());
        let roster = self.roster.as_ref().filter(|_| given.roster.is_none());
        let flags = [
            (given.seed.is_none() && self.seed != DEFAULT_SEED)
                .then(|| format!("--seed {}", self.seed)),
            (given.sanitize.is_none() && !self.sanitize).then(|| "--no-sanitize".to_owned()),
            (given.keep_higher.is_none() && self.keep_higher).then(|| "--keep-higher".to_owned()),
            due.map(|due| format!("--due '{due}'")),
            roster.map(|roster| format!("--roster {} (as it was then)", roster.name)),
        ];
        let course = (given.course.is_none() && self.course.is_some())
            .then(|| "(and the course's late days and extensions)".to_owned());
        flags.into_iter().flatten().chain(course).collect()
    }

    pub fn save(&self, folder: &ResultsFolder) -> Result<()> {
        folder.keep_json(OPTIONS, self)
    }
}

impl RosterCopy {
    fn of(path: &Path) -> Result<Self> {
        let sheet = crate::sheet::Sheet::read(path)?.calculated()?;
        Ok(Self {
            text: sheet.text().to_owned(),
            name: sheet.name,
        })
    }
}
