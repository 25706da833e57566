//! Each student's result in brief: enough for the class's files, and for the next run to say what
//! changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::basis::Basis;
use super::course::TermRecord;
use super::folder::{ResultsFolder, STORE_FORMAT, read_json};
use super::history::History;
use crate::intake::{LeftOut, Person, Site};
use crate::model::{Finding, Hint, Verdict};

pub const LEDGER: &str = "grader-state/ledger.json";

/// What the last run of `grader grade` gave each student.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Ledger {
    format: u32,
    /// In order of id.
    #[serde(rename = "standings")]
    pub records: Vec<StudentRecord>,
    /// By download.
    pub left_out: BTreeMap<String, Vec<LeftOut>>,
    /// In a copy of the folder it may be newer than the records, or all there is.
    #[serde(skip)]
    pub history: History,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StudentRecord {
    pub summary: StudentSummary,
    /// The other members of the group.
    pub partners: Vec<String>,
    pub problems: Vec<ProblemRecord>,
    pub total_override: Option<f64>,
    /// Only in a course.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub term: Option<TermRecord>,
    #[serde(rename = "looks")]
    pub review_items: Vec<ReviewItem>,
}

/// One student's result on one problem.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ProblemRecord {
    pub name: String,
    /// `None` after a grader error, and until a manual problem is marked.
    pub score: Option<f64>,
    /// That of the first check that failed.
    pub verdict: Option<Verdict>,
    pub ran_cases: bool,
    pub failed_cases: Vec<String>,
    /// The descriptions of those that have one, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub descriptions: BTreeMap<String, String>,
    /// What each of them cost.
    pub case_costs: Vec<f64>,
    /// The names of the other checks that failed and cost points.
    pub deductions: Vec<String>,
    pub hints: Vec<Hint>,
    /// What each of `deductions` cost.
    pub costs: Vec<f64>,
    /// Without their evidence.
    pub findings: Vec<Finding>,
    /// As a unified diff.
    pub suggested_fix: Option<String>,
    /// A digest that programs share if they fail the same cases with the same output.
    pub wrong_output: Option<String>,
    /// The compiler's first error.
    pub build_error: Option<String>,
    pub days_late: u32,
    /// Its score with no late day spent, with one, and so on. Empty where lateness costs nothing.
    #[serde(skip)]
    pub scores_with_late_days: Vec<f64>,
    pub basis: Basis,
}

/// A reason for a human to look at a student. It never reaches the student.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ReviewItem {
    pub concern: Concern,
    pub problem: Option<String>,
    pub text: String,
}

impl ReviewItem {
    /// One that is about no problem in particular.
    pub fn general(concern: Concern, text: &str) -> Self {
        Self {
            concern,
            problem: None,
            text: text.to_owned(),
        }
    }
}

/// The most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    GraderError,
    Unreadable,
    Outdated,
    AboveMaximum,
    Unmarked,
    Undecided,
    ProbablyWrong,
    WrongIfAllowed,
    TimeUnknown,
    NotOnRoster,
    Missing,
    Flagged,
}

impl Concern {
    pub fn words(self) -> &'static str {
        match self {
            Self::GraderError => "grader error",
            Self::Unreadable => "unreadable",
            Self::Outdated => "source changed",
            Self::AboveMaximum => "above maximum",
            Self::Unmarked => "unmarked",
            Self::Undecided => "undecided",
            Self::ProbablyWrong => "probably wrong",
            Self::WrongIfAllowed => "probably wrong if the input is allowed",
            Self::TimeUnknown => "time unknown",
            Self::NotOnRoster => "not on roster",
            Self::Missing => "missing",
            Self::Flagged => "flagged",
        }
    }
}

impl Ledger {
    /// An empty one before the first run.
    pub fn read(folder: &ResultsFolder) -> Result<Self> {
        Ok(Self {
            format: STORE_FORMAT,
            history: History::read(folder)?,
            ..read_json(&folder.path(LEDGER))?.unwrap_or_default()
        })
    }

    pub fn save(&self, folder: &ResultsFolder) -> Result<()> {
        folder.keep_json(LEDGER, self)?;
        folder.forget_unfinished_grades()
    }

    /// Takes these students' new records into the history, and saves that.
    pub fn remember(&mut self, folder: &ResultsFolder, records: &[StudentRecord]) -> Result<()> {
        for record in records {
            for cell in &record.problems {
                self.history.set(record.id(), &cell.name, &cell.basis);
            }
        }
        self.history.save(folder)
    }

    /// Whether no other run has saved another since.
    pub fn is_saved(&self, folder: &ResultsFolder) -> Result<bool> {
        let saved = std::fs::read(folder.path(LEDGER)).unwrap_or_default();
        Ok(saved.trim_ascii_end() == serde_json::to_vec(self)?)
    }

    pub fn record(&self, id: &str) -> Option<&StudentRecord> {
        find_record(&self.records, id)
    }
}

/// `records` are in order of id.
pub fn find_record<'a>(records: &'a [StudentRecord], id: &str) -> Option<&'a StudentRecord> {
    records
        .binary_search_by(|record| record.id().cmp(id))
        .ok()
        .map(|index| &records[index])
}

impl StudentRecord {
    pub fn id(&self) -> &str {
        &self.summary.student
    }

    /// The id, and the name too where the id is only a number.
    pub fn label(&self) -> String {
        let (id, name) = (self.id(), &self.summary.name);
        if id == name || id.contains(char::is_alphabetic) {
            id.to_owned()
        } else {
            format!("{id} {name}")
        }
    }

    pub fn cell(&self, problem: &str) -> Option<&ProblemRecord> {
        self.problems.iter().find(|cell| cell.name == problem)
    }

    pub fn days_late(&self) -> u32 {
        self.problems
            .iter()
            .map(|cell| cell.days_late)
            .max()
            .unwrap_or(0)
    }

    /// Each kind of concern once, in words.
    pub fn concerns(&self) -> Vec<&'static str> {
        let mut kinds: std::collections::BTreeSet<Concern> =
            self.review_items.iter().map(|item| item.concern).collect();
        if kinds.contains(&Concern::ProbablyWrong) {
            kinds.remove(&Concern::WrongIfAllowed);
        }
        kinds.into_iter().map(Concern::words).collect()
    }
}

impl ProblemRecord {
    /// What reports call a failed case.
    pub fn title_of<'a>(&'a self, case: &'a String) -> &'a String {
        self.descriptions.get(case).unwrap_or(case)
    }

    /// Whether it still waits for a mark by hand. After a grader error, no score is known at all.
    pub fn is_unmarked(&self) -> bool {
        self.score.is_none() && self.basis.automatic.is_some()
    }

    /// The instructor's known mistake that it makes. The other hints are those of its cases.
    pub fn known_mistake(&self) -> Option<&Hint> {
        let mut hints = self.hints.iter();
        hints.find(|hint| !self.failed_cases.contains(&hint.id))
    }

    /// The main thing that went wrong, in a word or two.
    pub fn main_fault(&self) -> Option<&str> {
        let is_wording = self.verdict == Some(Verdict::WrongOutput) && self.failed_cases.is_empty();
        let is_named = is_wording || self.verdict == Some(Verdict::RuleBroken);
        let rule = self.deductions.first().filter(|_| is_named);
        let named = self.known_mistake().map(|hint| &hint.id).or(rule);
        self.verdict.map(|verdict| {
            named
                .filter(|_| self.ran_cases)
                .map_or(verdict.words(), String::as_str)
        })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StudentSummary {
    /// The `student` of `grades.csv`.
    pub student: String,
    /// The name to show: the roster's if there is one.
    pub name: String,
    /// The final score. `None` while the grader could not grade this student, which is never a
    /// zero.
    pub score: Option<f64>,
    /// False for a student on the roster who has no work of their own or of their group, and no
    /// mark by hand.
    pub handed_in: bool,
    /// Whether the course leaves this assignment out for them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub excused: bool,
    /// For a course's export: whether their work is not yet due or marked.
    #[serde(skip)]
    pub is_waiting: bool,
    /// The manual problems that still lack a mark.
    pub unmarked: Vec<String>,
    pub site: Site,
    /// What the download says, with the roster filling its gaps.
    pub person: Person,
    /// How a file's name must start for the site's bulk upload to return it to this student.
    pub feedback_prefix: Option<String>,
    /// The name under which Canvas will show that file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback_name: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs_a_look: Vec<Concern>,
}

/// In a student's folder: the report for their whole group, if the members' own differ from it.
pub const GROUP: &str = "group";

impl StudentSummary {
    /// The student's page, or the one that their partners may see too.
    pub fn report(&self, folder: &Path, is_shared: bool) -> PathBuf {
        let own = folder.join("students").join(&self.student);
        let shared =
            Some(own.join(GROUP).join("report.html")).filter(|it| is_shared && it.exists());
        shared.unwrap_or_else(|| own.join("report.html"))
    }
}

/// What earlier runs knew of one answer.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    /// What the score rested on in the last run.
    pub before: Option<&'a Basis>,
    /// The same for the last `grader grade`, which may have been run in another copy of the folder.
    pub history: Option<&'a Basis>,
}

impl<'a> Earlier<'a> {
    /// `ids` are those of a team, with the member who handed in first.
    pub fn of(last: &'a Ledger, ids: &[&str], problem: &str) -> Self {
        let record = ids.iter().find_map(|id| last.record(id));
        let history = ids.iter().find_map(|id| last.history.basis(id, problem));
        let before = record.and_then(|it| Some(&it.cell(problem)?.basis));
        Self {
            before: before.or(history),
            history,
        }
    }

    pub fn both(self) -> impl Iterator<Item = &'a Basis> {
        self.history.into_iter().chain(self.before)
    }
}
