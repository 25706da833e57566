//! Writes what a marker has decided into staff's files.
//!
//! A decision that is made twice counts once, so one whose fate is not known can be sent again.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::class::Class;
use super::marking::{FixState, MARKER, SHARE_COLUMNS};
use super::marks::{self, MarkRow, Marks, marker_of};
use super::rubric;
use super::staff::{ITEM, PROBLEM, STUDENT};
use crate::model::{RubricItem, WordingDecision};
use crate::sheet::{Cells, Edit, Record, Sheet};
use crate::store::Ledger;
use crate::text::count;

/// One change that a marker makes to one problem on the marking page.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Decision {
    /// Rows of the marker's own sheet, each with its student.
    Rows {
        remove: Vec<(String, MarkRow)>,
        add: Vec<(String, MarkRow)>,
    },
    SetItem(RubricItem),
    RemoveItem {
        item: String,
    },
    AcceptFixes {
        students: Vec<String>,
    },
    WithdrawFixes {
        students: Vec<String>,
    },
    /// `None` stands for no row in `wordings.csv`.
    Wording {
        text: String,
        was: Option<WordingDecision>,
        decision: Option<WordingDecision>,
    },
    /// Each student's marker, or nothing.
    Share {
        markers: BTreeMap<String, String>,
    },
}

/// What a decision comes to. Nothing has been written yet.
#[derive(Default)]
pub struct FileChanges {
    /// By their paths in the results folder. `None` removes one.
    pub files: Vec<(String, Option<String>)>,
    pub note: Option<String>,
}

impl Class<'_> {
    /// A marker's name as their sheet spells it, if they have one.
    pub fn marker_named(&self, name: &str) -> Result<String> {
        Ok(marker_of(&self.staff().to_edit("marks", name)?.0).to_owned())
    }

    /// Fails if the files would then be refused.
    pub fn decide(
        &self,
        marker: &str,
        problem: usize,
        decision: &Decision,
        last: &Ledger,
    ) -> Result<FileChanges> {
        let (path, text) = match decision {
            Decision::Rows { remove, add } => self.with_rows(marker, problem, remove, add)?,
            Decision::SetItem(item) => self.with_item(problem, &item.item, Some(item))?,
            Decision::RemoveItem { item } => self.with_item(problem, item, None)?,
            Decision::Share { markers } => self.with_shares(problem, markers)?,
            Decision::Wording {
                text,
                was,
                decision,
            } => self.with_wording(problem, text, *was, *decision)?,
            Decision::AcceptFixes { students } => {
                return self.with_fixes(problem, students, true, last);
            }
            Decision::WithdrawFixes { students } => {
                return self.with_fixes(problem, students, false, last);
            }
        };
        Ok(FileChanges {
            files: vec![(path, Some(text))],
            note: None,
        })
    }

    /// A row's team, if the row is about this problem.
    fn team_in(&self, record: &Record, problem: usize) -> Option<usize> {
        let staff = self.staff();
        (staff.problem(record).ok()? == problem)
            .then_some(self.teams.of[staff.student(record).ok()?])
    }

    fn first_cells(&self, team: usize, problem: usize) -> Cells {
        vec![
            (STUDENT, self.ids(team)[0].to_owned()),
            (PROBLEM, self.assignment.problems[problem].name.clone()),
        ]
    }

    fn with_rows(
        &self,
        marker: &str,
        problem: usize,
        remove: &[(String, MarkRow)],
        add: &[(String, MarkRow)],
    ) -> Result<(String, String)> {
        let by_team = |rows: &[(String, MarkRow)]| -> Result<Vec<_>> {
            rows.iter()
                .map(|(student, row)| Ok((self.team_of(student)?, row.clone())))
                .collect()
        };
        let (remove, mut add) = (by_team(remove)?, by_team(add)?);
        let (path, sheet) = self.staff().to_edit("marks", marker)?;
        let row_in = |record: &Record| {
            self.team_in(record, problem)
                .zip(self.marks.row(record, problem).ok())
        };
        for record in sheet.records(marks::COLUMNS.required)? {
            let kept = row_in(&record).filter(|it| !remove.contains(it));
            add.retain(|it| Some(it) != kept.as_ref());
        }
        let edit = |record: &Record| match row_in(record).is_some_and(|it| remove.contains(&it)) {
            true => Edit::Remove,
            false => Edit::Keep,
        };
        let added = add
            .iter()
            .map(|(team, row)| [self.first_cells(*team, problem), row.cells(&sheet)].concat());
        let text = sheet.edited(&marks::COLUMNS, edit, &Vec::from_iter(added))?;
        let new = Sheet::parse(&path, text.as_bytes())?;
        let rubric = self.marks.rubric.clone();
        Marks::of_sheets(&self.staff(), &self.teams, rubric, &[new])?;
        Ok((path, text))
    }

    fn with_item(
        &self,
        problem: usize,
        name: &str,
        item: Option<&RubricItem>,
    ) -> Result<(String, String)> {
        let (staff, (path, mut sheet)) = (self.staff(), self.staff().to_edit("", "rubric")?);
        if !self.folder.path(&path).exists() {
            sheet = Sheet::parse(&path, rubric::first_version(self.assignment).as_bytes())?;
        }
        let is_used = |(slot, rows): &(&(usize, usize), &Vec<(String, MarkRow)>)| {
            slot.1 == problem
                && rows
                    .iter()
                    .any(|(_, row)| row.item.eq_ignore_ascii_case(name))
        };
        let uses = self.marks.rows.iter().filter(is_used).count();
        ensure!(
            item.is_some() || uses == 0,
            "the item cannot be removed, since it is given to {}",
            count(uses, "answer")
        );
        let cells =
            item.map(|it| rubric::cells_of(&self.assignment.problems[problem].name, it, &sheet));
        let edit = |record: &Record| {
            let is_it = staff.problem(record).is_ok_and(|it| it == problem)
                && record.get(ITEM).eq_ignore_ascii_case(name);
            if is_it {
                cells.clone().map_or(Edit::Remove, Edit::Set)
            } else {
                Edit::Keep
            }
        };
        let added = cells
            .clone()
            .filter(|_| rubric::find(&self.marks.rubric[problem], name).is_none());
        let text = sheet.edited(&rubric::COLUMNS, edit, added.as_slice())?;
        rubric::parse(&staff, &Sheet::parse(&path, text.as_bytes())?)?;
        Ok((path, text))
    }

    fn with_shares(
        &self,
        problem: usize,
        markers: &BTreeMap<String, String>,
    ) -> Result<(String, String)> {
        let by_team = markers
            .iter()
            .map(|(student, marker)| Ok((self.team_of(student)?, marker)));
        let markers: BTreeMap<usize, &String> = by_team.collect::<Result<_>>()?;
        let (path, sheet) = self.staff().to_edit("", "shares")?;
        let edit = |record: &Record| match self.team_in(record, problem) {
            Some(team) if markers.contains_key(&team) => Edit::Remove,
            _ => Edit::Keep,
        };
        let mut added = Vec::new();
        for (&team, &marker) in markers.iter().filter(|it| !it.1.is_empty()) {
            let mut cells = self.first_cells(team, problem);
            cells.push((MARKER, marker.clone()));
            added.push(cells);
        }
        Ok((path, sheet.edited(&SHARE_COLUMNS, edit, &added)?))
    }

    fn with_fixes(
        &self,
        problem: usize,
        students: &[String],
        accept: bool,
        last: &Ledger,
    ) -> Result<FileChanges> {
        let (mut files, mut no_better) = (Vec::new(), 0);
        for student in students {
            let team = self.team_of(student)?;
            let stored = self.stored(team)?;
            let fix = match self.suggested_fix(&stored, team, problem) {
                Some((fix, FixState::Offered)) if accept => fix,
                Some((fix, FixState::Accepted)) if !accept => fix,
                _ => continue,
            };
            let view = self.view(team, problem, last)?;
            if accept && view.score_if_fixed <= view.result.score {
                no_better += 1;
                continue;
            }
            for file in &fix.files {
                let ids = self.ids(team).into_iter();
                let paths = Vec::from_iter(ids.map(|id| format!("fixes/{id}/{}", file.name)));
                let is_there = |path: &&String| fs::exists(self.folder.path(path)).unwrap_or(true);
                let present = Vec::from_iter(paths.iter().filter(is_there));
                if accept {
                    ensure!(
                        present.is_empty(),
                        "{} is already there. Remove it first",
                        present[0]
                    );
                    files.push((paths[0].clone(), Some(file.text.clone())));
                } else {
                    let path = present.first().with_context(|| {
                        format!("the fix is not in {}. Remove it by hand", paths[0])
                    })?;
                    files.push(((*path).clone(), None));
                }
            }
        }
        let note = format!(
            "The fix would not raise the score of {}, so it was not accepted there.",
            count(no_better, "answer")
        );
        Ok(FileChanges {
            files,
            note: (no_better > 0).then_some(note),
        })
    }
}
