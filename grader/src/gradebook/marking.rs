//! One problem across the class, as a marker sees it.

use std::collections::HashMap;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::brief::in_brief;
use super::class::Class;
use super::scorer::Judged;
use super::staff::{PROBLEM, STUDENT};
use super::versions::PlacedRow;
use super::wordings::{ClassWording, wordings_of};
use crate::model::{Finding, RubricItem, StyleNote, Wording};
use crate::sheet::{Column, Columns};
use crate::similarity::same_code_digest;
use crate::store::{Ledger, StoredFix, StoredResults};
use crate::text::digest;

pub const MARKER: Column = &["marker"];
pub const SHARE_COLUMNS: Columns = Columns {
    required: &[STUDENT, MARKER],
    optional: &[PROBLEM],
};

/// What is known of an answer whatever its marks are.
#[derive(Serialize)]
pub struct AnswerSummary {
    #[serde(skip)]
    team: usize,
    /// The first member's.
    id: String,
    name: String,
    /// The words to hide along with the name.
    known_as: Vec<String>,
    /// Orders the answers while their names are hidden.
    order: String,
    /// Answers that have one of these in common can be marked together.
    finding: Option<String>,
    output: Option<String>,
    code: Option<String>,
    fix: Option<FixState>,
    style: Vec<StyleNote>,
    version: String,
    outdated_fixes: Vec<String>,
    /// Those of the program that is graded.
    #[serde(skip)]
    wordings: Vec<Wording>,
    #[serde(skip)]
    lacks_wordings: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FixState {
    Offered,
    Accepted,
}

#[derive(Serialize)]
pub struct Marking<'a> {
    name: &'a str,
    points: f64,
    manual: bool,
    starts_full: bool,
    rubric: &'a [RubricItem],
    answers: Vec<MarkedAnswer<'a>>,
    wording_penalty: f64,
    wordings: Vec<ClassWording>,
    /// Whether some answers must be graded again before theirs are known.
    lacks_wordings: bool,
}

#[derive(Serialize)]
struct MarkedAnswer<'a> {
    #[serde(flatten)]
    summary: &'a AnswerSummary,
    /// The marker whom it was given to.
    share: String,
    rows: Vec<PlacedRow<'a>>,
    disputed: bool,
    overridden: bool,
}

impl Class<'_> {
    /// One for each team that handed anything in.
    pub fn summaries(&self, problem: usize) -> Result<Vec<AnswerSummary>> {
        let teams =
            (0..self.team_count()).filter(|&team| self.answers[team][problem].handed_by.is_some());
        Vec::from_iter(teams)
            .into_par_iter()
            .map(|team| self.summary(team, problem))
            .collect()
    }

    fn summary(&self, team: usize, problem: usize) -> Result<AnswerSummary> {
        let (stored, answer) = (self.stored(team)?, &self.answers[team][problem]);
        let members = || self.members(team);
        let known_as = members().flat_map(|it| it.names().chain(&it.person.number));
        // An answer stays in its groups once it is fixed.
        let handed_in = self.as_handed_in(&stored, team, problem);
        let brief = handed_in.as_ref().map(in_brief).unwrap_or_default();
        let finding = brief
            .known_mistake()
            .map(|it| &it.id)
            .or(Finding::mistake_among(&brief.findings).map(|it| &it.id));
        let files = handed_in.as_ref().map_or(&answer.to_read, |it| &it.sources);
        let graded = match self.judged(&stored, team, problem) {
            Judged::Graded(result) => Some(result),
            _ => None,
        };
        let id = self.ids(team)[0].to_owned();
        Ok(AnswerSummary {
            team,
            name: Vec::from_iter(members().map(|it| &*it.name)).join(" and "),
            known_as: known_as.cloned().collect(),
            order: digest([&self.assignment.problems[problem].name, &id])[..12].to_owned(),
            id,
            finding: finding.cloned(),
            output: brief.wrong_output.clone(),
            code: (!files.is_empty() && answer.attached.is_empty()).then(|| {
                same_code_digest(self.program(team, problem).map(|it| it.language), files)
            }),
            fix: self
                .suggested_fix(&stored, team, problem)
                .map(|(_, state)| state),
            version: answer.version(),
            outdated_fixes: answer.outdated_fixes.clone(),
            lacks_wordings: self.lacks_wordings(&stored, team, problem),
            wordings: graded.as_deref().map(wordings_of).unwrap_or_default(),
            style: graded.map(|it| it.style).unwrap_or_default(),
        })
    }

    /// The fix that diagnosis found, unless staff have made another repair of their own.
    pub(super) fn suggested_fix<'s>(
        &self,
        stored: &'s StoredResults,
        team: usize,
        problem: usize,
    ) -> Option<(&'s StoredFix, FixState)> {
        let fix = stored
            .results
            .get(&self.key_as_handed_in(team, problem))?
            .fix
            .as_ref()?;
        match &self.answers[team][problem].repair {
            // A decision on a wording may have made it needless.
            None => (self.as_handed_in(stored, team, problem)?.suggested_fix)
                .map(|_| (fix, FixState::Offered)),
            Some(repair) => {
                (self.key(problem, &repair.content) == fix.key).then_some((fix, FixState::Accepted))
            }
        }
    }

    pub fn marking<'s>(
        &'s self,
        problem: usize,
        summaries: &'s [AnswerSummary],
        last: &Ledger,
    ) -> Result<Marking<'s>> {
        let (spec, mut shares) = (&self.assignment.problems[problem], self.shares(problem)?);
        let answer = |summary: &'s AnswerSummary| {
            let slot = (summary.team, problem);
            MarkedAnswer {
                summary,
                share: shares.remove(&summary.team).unwrap_or_default(),
                rows: self.placed_rows(slot, self.earlier(slot, last)),
                disputed: self.marks.disputes.contains_key(&slot),
                overridden: self.marks.overrides.contains_key(&slot),
            }
        };
        Ok(Marking {
            name: &spec.name,
            points: spec.points,
            manual: spec.manual,
            starts_full: spec.starts_full,
            rubric: &self.marks.rubric[problem],
            answers: summaries.iter().map(answer).collect(),
            lacks_wordings: summaries.iter().any(|it| it.lacks_wordings),
            wording_penalty: spec.wording_penalty,
            wordings: self
                .class_wordings(problem, summaries.iter().map(|it| (it.team, &*it.wordings))),
        })
    }

    /// `shares.csv`, by team. A row that names the problem wins over one that names none.
    pub(super) fn shares(&self, problem: usize) -> Result<HashMap<usize, String>> {
        let (staff, mut shares) = (self.staff(), HashMap::new());
        let Some(sheet) = staff.sheet("shares")? else {
            return Ok(shares);
        };
        for record in sheet.records(SHARE_COLUMNS.required)? {
            let team = self.teams.of[staff.student(&record)?];
            let marker = record.get(MARKER).to_owned();
            match staff.some_problem(&record)? {
                None => drop(shares.entry(team).or_insert(marker)),
                Some(own) if own == problem => drop(shares.insert(team, marker)),
                Some(_) => {}
            }
        }
        Ok(shares)
    }
}
