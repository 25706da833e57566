//! What grading found, as data: the contents of `result.json`.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::finding::{Finding, Show, StyleNote};
use super::scoring::{Scoring, round_score};
use super::wording::Wording;
use crate::language::{CompilerError, Location, MISSING_LIBRARY, SourceFile};

/// The version of `result.json`. Keys may be added under the same number.
const FORMAT: u32 = 1;

/// Something for the student to know. JSON has it as its sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Note {
    /// The answer is the starter, unchanged.
    NotBegun,
    Text(String),
}

impl From<String> for Note {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Note> for String {
    fn from(note: Note) -> Self {
        match note {
            Note::NotBegun => {
                "This is still the starter, as it was handed out. Everyone begins there: the \
                 kit's README says what to write."
                    .to_owned()
            }
            Note::Text(text) => text,
        }
    }
}

/// One submission's result on a whole assignment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub format: u32,
    pub assignment: String,
    /// Includes extra credit, which `max_score` does not. `None` if the grader failed on a problem.
    pub score: Option<f64>,
    pub max_score: f64,
    /// What the fresh cases were made from.
    pub seed: u64,
    /// For the student, about the submission as a whole.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub problems: Vec<ProblemResult>,
    /// What staff changed in the total, after the problems were added up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<Adjustment>,
}

impl SubmissionResult {
    pub fn new(assignment: &str, seed: u64, problems: Vec<ProblemResult>) -> Self {
        Self {
            format: FORMAT,
            assignment: assignment.to_owned(),
            score: problems
                .iter()
                .map(|problem| problem.score)
                .sum::<Option<f64>>()
                .map(round_score),
            max_score: round_score(problems.iter().map(|problem| problem.max_score).sum()),
            seed,
            notes: Vec::new(),
            problems,
            adjustments: Vec::new(),
        }
    }

    /// Whether a mark by hand is still to come, and no override of the total has made that moot.
    pub fn is_provisional(&self) -> bool {
        self.adjustments.iter().all(|it| it.kind != Step::Override)
            && self.problems.iter().any(|it| it.unmarked)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProblemResult {
    pub name: String,
    /// `None` if the grader failed, which is never a zero.
    pub score: Option<f64>,
    pub max_score: f64,
    pub extra_credit: f64,
    /// Whether it still waits for a mark by hand. Its score is then only where marking starts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unmarked: bool,
    /// Whether its score rests on a wording that staff have yet to decide.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undecided: bool,
    /// Only in the judge's own result, and only if it has wordings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rescoring: Option<Box<Rescoring>>,
    pub hints: Vec<Hint>,
    /// At most [`Finding::MOST`], the surest first.
    #[serde(default)]
    pub findings: Vec<Finding>,
    /// The most useful first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub style: Vec<StyleNote>,
    /// A change that makes the program pass, as a unified diff.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggested_fix: Option<String>,
    /// Whether the fix holds code of the model's or a classmate's, or text of a hidden case. No
    /// student gets it then, nor any finding's `fix_text`.
    #[serde(skip)]
    pub fix_is_for_staff: bool,
    /// A digest that programs share if they fail the same cases with the same output.
    #[serde(skip)]
    pub wrong_output: Option<String>,
    pub checks: Vec<Check>,
    /// For the student: what the grader chose or left out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// For the instructor: why this needs a human look.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// The files that were graded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceFile>,
    /// For a page: the script of each notebook that was handed in, and where its file is kept.
    #[serde(skip)]
    pub notebooks: Vec<(String, PathBuf)>,
    /// What a class's results folder changed in the score, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<Adjustment>,
}

/// What it takes to score a result again under other decisions on its wordings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Rescoring {
    pub scoring: Scoring,
    /// By the index of a case that passed in other words: the message, evidence and command that
    /// show how.
    pub differences: BTreeMap<usize, Check>,
    /// The flags that rest on which cases failed.
    pub flags: Vec<String>,
    /// The findings that do not.
    pub findings: Vec<Finding>,
}

impl ProblemResult {
    pub const CELL_LACKS_LIBRARY: &str = "A cell imports a library that this machine lacks, which \
        may have cost points. If the course allows it, install it and grade again.";

    /// A problem with no checks and no points yet.
    pub fn new(name: &str, max_score: f64) -> Self {
        Self {
            name: name.to_owned(),
            score: Some(0.0),
            max_score,
            ..Self::default()
        }
    }

    /// The result for a problem that has no file to grade.
    pub fn missing(name: &str, max_score: f64, message: String) -> Self {
        let check = Check::new("file", Kind::File, Verdict::Missing, message);
        Self {
            checks: vec![check],
            ..Self::new(name, max_score)
        }
    }

    pub fn failures(&self) -> impl Iterator<Item = &Check> {
        self.checks
            .iter()
            .filter(|check| check.verdict.is_failure())
    }

    /// Whether it failed for want of a library, which may yet be installed.
    pub fn lacks_a_library(&self) -> bool {
        self.flags.iter().any(|it| it == Self::CELL_LACKS_LIBRARY)
            || self
                .checks
                .iter()
                .any(|check| check.cause.as_deref() == Some(MISSING_LIBRARY))
    }

    /// Whether it earned all that it could. A problem with no points, as in a kit with no public
    /// case, can still fail.
    pub fn has_full_marks(&self) -> bool {
        self.score >= Some(self.max_score + self.extra_credit)
            && (self.max_score > 0.0 || self.failures().next().is_none())
    }

    /// Whether it was run on cases, and passed them all.
    pub fn passes_cases(&self) -> bool {
        let mut cases = self
            .checks
            .iter()
            .filter(|it| it.kind == Kind::Case)
            .peekable();
        cases.peek().is_some() && cases.all(|it| it.verdict == Verdict::Passed)
    }

    /// Whether it builds and passes the public cases, and goes wrong on a hidden one.
    pub fn fails_only_hidden_cases(&self) -> bool {
        let is_public =
            |check: &Check| !check.hidden && matches!(check.kind, Kind::Case | Kind::Build);
        self.failures().any(|check| check.hidden) && !self.failures().any(is_public)
    }

    /// Leaves only what the student may see.
    pub fn conceal(&mut self, show: Show) {
        self.conceal_hidden_cases();
        self.style.truncate(StyleNote::MOST_SHOWN);
        self.findings
            .retain(|finding| show != Show::None && !finding.for_staff);
        if show != Show::Fix || self.fix_is_for_staff {
            self.suggested_fix = None;
            for finding in &mut self.findings {
                finding.fix_text = None;
            }
        }
    }

    /// Numbers the hidden cases, since a name such as `all-negative` gives a case away. A suite's hidden
    /// tests have numbers already.
    pub fn conceal_case_names(&mut self) {
        let is_named = |it: &&mut Check| {
            it.hidden && it.kind == Kind::Case && !it.name.starts_with("hidden-test-")
        };
        let mut numbered = HashMap::new();
        for (number, check) in (1..).zip(self.checks.iter_mut().filter(is_named)) {
            let name = format!("hidden-case-{number}");
            numbered.insert(std::mem::replace(&mut check.name, name.clone()), name);
        }
        for hint in &mut self.hints {
            if let Some(name) = numbered.remove(&hint.id) {
                hint.id = name;
            }
        }
    }

    /// Removes all that could give away a hidden case, so that the student may see the rest.
    fn conceal_hidden_cases(&mut self) {
        self.rescoring = None;
        for check in self.checks.iter_mut().filter(|check| check.hidden) {
            check.command = None;
            (check.cause, check.larger) = (None, false);
            check.evidence.clear();
            check.wordings.clear();
            let message = match check.kind {
                Kind::Case if check.verdict != Verdict::Passed => {
                    "This case is hidden, so its details are not shown."
                }
                Kind::Wording => "On a hidden case, the wording is not the handout's.",
                // A memory error's message speaks only of the student's own line.
                _ => continue,
            };
            check.message = message.to_owned();
        }
        self.checks
            .iter_mut()
            .for_each(|check| check.staff_message = None);
    }
}

/// One step from the score that the checks gave to the final one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Adjustment {
    pub kind: Step,
    /// The points added, or taken off if negative.
    pub score: f64,
    pub message: String,
    /// The rubric item that a mark applies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<String>,
    /// What a mark is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lines: Option<Lines>,
}

/// Some lines of a file, counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lines {
    pub file: String,
    pub first: usize,
    pub last: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Step {
    /// A higher score from before the assignment changed.
    Kept,
    Repair,
    Mark,
    Floor,
    Late,
    /// What free late days give back of the total.
    LateDays,
    Override,
}

/// The name of a known mistake, and what to do about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub id: String,
    pub text: String,
}

/// One thing that was looked at. A deduction has a negative `score`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    /// Shown in place of the name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub kind: Kind,
    pub verdict: Verdict,
    pub score: f64,
    pub max_score: f64,
    pub message: String,
    /// The stable id of what went wrong in a build or a run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// Those of a build that failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<CompilerError>,
    /// Whether the command and the evidence come from a hidden case.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// Shell commands that reproduce the failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Evidence>,
    /// Whether a smaller case failed in the same way, and is the one to look at first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub larger: bool,
    /// What a checker program said for staff alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub staff_message: Option<String>,
    /// What the program words otherwise on this case. If there is any, the verdict rests on these
    /// alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wordings: Vec<Wording>,
}

impl Check {
    /// What a report calls it.
    pub fn title(&self) -> &str {
        self.description.as_deref().unwrap_or(&self.name)
    }
    pub fn new(name: &str, kind: Kind, verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            description: None,
            kind,
            verdict,
            score: 0.0,
            max_score: 0.0,
            message: message.into(),
            cause: None,
            errors: Vec::new(),
            hidden: false,
            location: None,
            command: None,
            evidence: Vec::new(),
            larger: false,
            staff_message: None,
            wordings: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    File,
    Build,
    Case,
    Wording,
    Rule,
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Passed,
    WrongOutput,
    Crashed,
    TimedOut,
    TooMuchOutput,
    BuildFailed,
    Missing,
    RuleBroken,
    MemoryError,
    /// The student's tests pass a wrong program.
    NotCaught,
    Skipped,
    GraderError,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Passed | Self::Skipped)
    }

    /// The verdict as it is written in a sentence or a table.
    pub fn words(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongOutput => "wrong output",
            Self::Crashed => "crashed",
            Self::TimedOut => "timed out",
            Self::TooMuchOutput => "too much output",
            Self::BuildFailed => "build failed",
            Self::Missing => "missing",
            Self::RuleBroken => "rule broken",
            Self::MemoryError => "memory error",
            Self::NotCaught => "not caught",
            Self::Skipped => "skipped",
            Self::GraderError => "grader error",
        }
    }
}
