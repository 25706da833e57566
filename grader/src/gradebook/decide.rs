//! Writes what a marker has decided into staff's files.
//!
//! A decision that is made twice counts once, so one whose fate is not known can be sent again.
//! Each says what the marker was shown, so that it overwrites nothing that has changed since.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::class::Class;
use super::marking::{FixState, MARKER, SHARE_COLUMNS};
use super::marks::{self, MarkRow, Marks, marker_of};
use super::rubric;
use super::staff::{PROBLEM, STUDENT};
use crate::model::{RubricItem, WordingDecision};
use crate::sheet::{Cells, Edit, Record, Sheet};
use crate::store::{Ledger, RepairRecord};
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
    /// Only the fields that differ from `was` are saved. Without it, the item is new.
    SetItem {
        #[serde(flatten)]
        item: RubricItem,
        was: Option<RubricItem>,
    },
    RemoveItem {
        item: String,
        was: Option<RubricItem>,
    },
    AcceptFixes {
        students: Vec<String>,
        /// The versions that were shown, by student.
        #[serde(default)]
        versions: BTreeMap<String, String>,
    },
    RemoveOutdatedFixes {
        student: String,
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
        #[serde(default)]
        was: BTreeMap<String, String>,
    },
}

/// What a decision comes to. Nothing has been written yet.
#[derive(Default)]
pub struct FileChanges {
    /// By their paths in the results folder. `None` removes one.
    pub files: Vec<(String, Option<String>)>,
    pub note: Option<String>,
    /// The students for whom it changes nothing.
    pub skipped: Vec<String>,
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
            Decision::SetItem { item, was } => {
                self.with_item(problem, &item.item, was.as_ref(), Some(item))?
            }
            Decision::RemoveItem { item, was } => {
                let was = was
                    .as_ref()
                    .or(rubric::find(&self.marks.rubric[problem], item));
                self.with_item(problem, item, was, None)?
            }
            Decision::Share { markers, was } => return self.with_shares(problem, markers, was),
            Decision::Wording {
                text,
                was,
                decision,
            } => self.with_wording(problem, text, *was, *decision)?,
            Decision::AcceptFixes { students, versions } => {
                return self.with_fixes(problem, students, Some(versions), last);
            }
            Decision::WithdrawFixes { students } => {
                return self.with_fixes(problem, students, None, last);
            }
            Decision::RemoveOutdatedFixes { student } => {
                let answers = &self.answers[self.team_of(student)?];
                let paths = &answers[problem].outdated_fixes;
                for (answer, other) in answers.iter().zip(&self.assignment.problems) {
                    ensure!(
                        !answer.fixes.iter().any(|it| paths.contains(it)),
                        "the repair still counts for `{}`, which has the same file. Edit it in \
                         fixes/ instead",
                        other.name
                    );
                }
                return Ok(FileChanges {
                    files: paths.iter().map(|it| (it.clone(), None)).collect(),
                    ..FileChanges::default()
                });
            }
        };
        Ok(FileChanges {
            files: vec![(path, Some(text))],
            ..FileChanges::default()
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
        let own = Vec::from_iter(
            sheet
                .records(marks::COLUMNS.required)?
                .iter()
                .filter_map(row_in),
        );
        add.retain(|it| remove.contains(it) || !own.contains(it));
        let is_replaced = |old: &(usize, MarkRow)| add.iter().any(|it| it.0 == old.0);
        ensure!(
            remove.iter().all(|it| own.contains(it) || !is_replaced(it)),
            "that mark has just been changed, in another tab or in {path}"
        );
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
        let marks = Marks::of_sheets(&self.staff(), &self.teams, rubric, &[new])?;
        let is_new_dispute =
            |slot| marks.disputes.contains_key(&slot) && !self.marks.disputes.contains_key(&slot);
        ensure!(
            !add.iter().any(|it| is_new_dispute((it.0, problem))),
            "you have just given this answer another mark, in another tab or in {path}"
        );
        Ok((path, text))
    }

    fn with_item(
        &self,
        problem: usize,
        name: &str,
        was: Option<&RubricItem>,
        wanted: Option<&RubricItem>,
    ) -> Result<(String, String)> {
        let now = rubric::find(&self.marks.rubric[problem], name);
        let [was, wanted, now] = [was, wanted, now].map(|it| it.map(rubric::as_in_sheet));
        let item = rubric::merged_item(&was, &wanted, &now).with_context(|| {
            format!(
                "someone else has just changed that item. It is now {}",
                rubric::in_words(&now)
            )
        })?;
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
        let spec = &self.assignment.problems[problem];
        let cells = item.map(|it| rubric::cells_of(&spec.name, &it, &sheet));
        let edit = |record: &Record| match rubric::is_item(&staff, record, problem, name) {
            true => cells.clone().map_or(Edit::Remove, Edit::Set),
            false => Edit::Keep,
        };
        let added = cells.clone().filter(|_| now.is_none());
        let text = sheet.edited(&rubric::COLUMNS, edit, added.as_slice())?;
        rubric::parse(&staff, &Sheet::parse(&path, text.as_bytes())?)?;
        Ok((path, text))
    }

    fn with_shares(
        &self,
        problem: usize,
        wanted: &BTreeMap<String, String>,
        was: &BTreeMap<String, String>,
    ) -> Result<FileChanges> {
        let (shares, mut markers) = (self.shares(problem)?, BTreeMap::new());
        let (mut skipped, mut moved) = (Vec::new(), 0);
        for (student, marker) in wanted {
            let team = self.team_of(student)?;
            let now = shares.get(&team).map_or("", String::as_str);
            if now != marker && was.get(student).is_none_or(|it| it == now) {
                markers.insert(team, marker);
            } else {
                skipped.push(student.clone());
                moved += usize::from(now != marker);
            }
        }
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
        let note = format!(
            "Someone else has just shared out {}, and that stands.",
            count(moved, "answer")
        );
        Ok(FileChanges {
            files: vec![(path, Some(sheet.edited(&SHARE_COLUMNS, edit, &added)?))],
            note: (moved > 0).then_some(note),
            skipped,
        })
    }

    /// Accepts them for the `shown` versions, or without those takes them back.
    fn with_fixes(
        &self,
        problem: usize,
        students: &[String],
        shown: Option<&BTreeMap<String, String>>,
        last: &Ledger,
    ) -> Result<FileChanges> {
        let (mut files, mut skipped) = (Vec::new(), students.to_vec());
        let (accept, mut no_better, mut changed) = (shown.is_some(), 0, 0);
        for student in students {
            let team = self.team_of(student)?;
            let stored = self.stored(team)?;
            let fix = match self.suggested_fix(&stored, team, problem) {
                Some((fix, FixState::Offered)) if accept => fix,
                Some((fix, FixState::Accepted)) if !accept => fix,
                _ => continue,
            };
            let answer = &self.answers[team][problem];
            let seen = shown.and_then(|it| it.get(student));
            if seen.is_some_and(|it| it.split('-').next() != Some(&answer.version())) {
                changed += 1;
                continue;
            }
            let view = self.view(team, problem, last)?;
            if accept && view.score_if_fixed <= view.result.score {
                no_better += 1;
                continue;
            }
            skipped.retain(|it| it != student);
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
                    // Another copy of the folder may have newer work by the time that it gets this.
                    let name = self.assignment.problems[problem].name.clone();
                    let record =
                        RepairRecord::new(&paths[0], [(name, answer.source.clone())].into());
                    let place = RepairRecord::place(&paths[0], &file.text);
                    files.push((place, Some(serde_json::to_string(&record)? + "\n")));
                    files.push((paths[0].clone(), Some(file.text.clone())));
                } else {
                    let path = present.first().with_context(|| {
                        format!("the fix is not in {}. Remove it by hand", paths[0])
                    })?;
                    files.push(((*path).clone(), None));
                }
            }
        }
        let reasons = [
            (no_better, "would not raise the score of"),
            (changed, "was for an earlier version of"),
        ];
        let notes = reasons.iter().filter(|it| it.0 > 0).map(|(answers, why)| {
            format!(
                "The fix {why} {}, so it was not accepted there.",
                count(*answers, "answer")
            )
        });
        Ok(FileChanges {
            files,
            note: notes.reduce(|one, other| format!("{one} {other}")),
            skipped,
        })
    }
}
