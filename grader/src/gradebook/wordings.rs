//! The wordings of a class: who prints what, and a marker's decisions on them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::class::Class;
use super::staff::PROBLEM;
use super::wording_sheet::SHEET;
use crate::load::wordings::{self, COLUMNS, DECISION, WORDING};
use crate::model::{ProblemResult, Wording, WordingDecision, wording_key};
use crate::sheet::{Edit, Record, Sheet};
use crate::text::{count, listed, shortened};

/// One wording, across the class.
#[derive(Serialize)]
pub struct ClassWording {
    /// As the judge found it. Its `decision` is the default.
    #[serde(flatten)]
    wording: Wording,
    students: usize,
    /// By its own row in the results folder.
    decided: Option<WordingDecision>,
    /// By the row that covers it otherwise: the assignment's, or one for a shorter text.
    inherited: Option<WordingDecision>,
}

/// A result's wordings, each once. One that is undecided anywhere is so here.
pub fn wordings_of(result: &ProblemResult) -> Vec<Wording> {
    let mut all = Vec::from_iter(result.rescoring.iter().flat_map(|it| it.scoring.wordings()));
    all.sort_by_key(|it| (&it.text, Reverse((it.undecided, it.decision))));
    all.dedup_by_key(|it| it.text.clone());
    all.into_iter().cloned().collect()
}

impl Class<'_> {
    /// From each team's wordings. The undecided come first, and then the commonest.
    pub(super) fn class_wordings<'w>(
        &self,
        problem: usize,
        by_team: impl Iterator<Item = (usize, &'w [Wording])>,
    ) -> Vec<ClassWording> {
        let mut by_key = BTreeMap::<String, (&Wording, usize)>::new();
        for (team, wordings) in by_team {
            for new in wordings {
                let (kept, students) = by_key.entry(wording_key(&new.text)).or_insert((new, 0));
                *students += self.ids(team).len();
                if (new.undecided, new.decision) > (kept.undecided, kept.decision) {
                    *kept = new;
                }
            }
        }
        let own = &self.wordings.own[problem];
        let rows = [
            &self.assignment.problems[problem].wordings,
            &self.wordings.all[problem],
        ];
        let entry = |(key, (wording, students)): (String, (&Wording, usize))| {
            let mut inherited = wording
                .keys()
                .zip(rows)
                .filter_map(|(key, rows)| rows.0.get(&key));
            ClassWording {
                decided: own.0.get(&key).map(|it| it.decision),
                inherited: inherited.next().map(|it| it.decision),
                wording: wording.clone(),
                students,
            }
        };
        let mut all = Vec::from_iter(by_key.into_iter().map(entry));
        all.sort_by_key(|it| {
            let waits = it.wording.undecided && it.decided.or(it.inherited).is_none();
            Reverse((waits, it.students))
        });
        all
    }

    /// The sheet's path and its new text. `was` is the row that the marker saw, so that nobody
    /// replaces a decision unawares. `None` stands for no row.
    pub(super) fn with_wording(
        &self,
        problem: usize,
        text: &str,
        was: Option<WordingDecision>,
        decision: Option<WordingDecision>,
    ) -> Result<(String, String)> {
        let (staff, key, problems) = (self.staff(), wording_key(text), &self.assignment.problems);
        let (path, sheet) = staff.to_edit("", SHEET)?;
        let now = wordings::parse(&sheet, problems)?[problem]
            .0
            .get(&key)
            .map(|it| it.decision);
        ensure!(
            now == was || now == decision,
            "someone else has just made `{}` {}",
            shortened(&key, 60),
            now.map_or("undecided", WordingDecision::word)
        );
        let cells = decision.map(|it| {
            vec![
                (PROBLEM, problems[problem].name.clone()),
                (WORDING, key.clone()),
                (DECISION, it.word().to_owned()),
            ]
        });
        let edit = |record: &Record| {
            let is_it = staff.problem(record).is_ok_and(|it| it == problem)
                && wording_key(record.get(WORDING)) == key;
            match is_it {
                true => cells.clone().map_or(Edit::Remove, Edit::Set),
                false => Edit::Keep,
            }
        };
        let added = cells.clone().filter(|_| now.is_none());
        let text = sheet.edited(&COLUMNS, edit, added.as_slice())?;
        wordings::parse(&Sheet::parse(&path, text.as_bytes())?, problems)?;
        Ok((path, text))
    }

    /// Whether a problem that has decisions has a result to which they cannot be applied.
    pub fn has_unapplied_wordings(&self) -> Result<bool> {
        let problems = self.wordings.all.iter().enumerate();
        for (problem, _) in problems.filter(|(_, rows)| !rows.0.is_empty()) {
            for team in 0..self.team_count() {
                if self.lacks_wordings(&self.stored(team)?, team, problem) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// A warning about the rows that cover nothing in the stored results.
    pub fn unmatched_wordings(&self) -> Result<Option<String>> {
        let all = &self.wordings.all;
        let mut unmatched = Vec::from_iter(all.iter().map(|it| it.0.clone()));
        for team in 0..self.team_count() {
            if unmatched.iter().all(BTreeMap::is_empty) {
                break;
            }
            let stored = self.stored(team)?;
            for result in stored.results.values().flat_map(|it| &it.result) {
                let wordings = wordings_of(result);
                let keys = BTreeSet::from_iter(wordings.iter().flat_map(Wording::keys));
                let rows = self.assignment.problems.iter().zip(&mut unmatched);
                for (_, rows) in rows.filter(|(it, _)| it.name == result.name) {
                    rows.retain(|key, _| !keys.contains(key));
                }
            }
        }
        let rows = unmatched.iter().flatten();
        let rows = Vec::from_iter(
            rows.map(|(key, it)| format!("{} (`{}`)", it.place, shortened(key, 40))),
        );
        Ok((!rows.is_empty()).then(|| {
            format!(
                "nobody prints the wording of {}: {}. `grader mark` lists the wordings as they are spelt.",
                count(rows.len(), "row"),
                listed(&rows)
            )
        }))
    }
}
