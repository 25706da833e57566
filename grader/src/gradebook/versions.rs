//! Ties each mark to the version of the answer that its marker saw.
//!
//! A row that the grader wrote names that version. A typed row is taken to be about the version that
//! the folder showed when the row first appeared, which the ledger then remembers.

use anyhow::Result;
use serde::Serialize;

use super::answer::{Answer, version_id};
use super::class::Class;
use super::follow::follow;
use super::marks::MarkRow;
use crate::language::SourceFile;
use crate::model::{Lines, Step};
use crate::store::{Basis, Earlier, Ledger, Upload};
use crate::text::digest;

/// A row, as it stands to the answer that is there now.
#[derive(Serialize)]
pub struct PlacedRow<'a> {
    pub marker: &'a str,
    #[serde(flatten)]
    pub row: &'a MarkRow,
    /// The version in which its `lines` are counted.
    pub written_on: String,
    /// The last version that its marker saw: that one, or one for which they confirmed it.
    pub seen: String,
    /// Where its lines are now, unless they are gone.
    pub now: Option<Lines>,
    pub changed: bool,
    #[serde(skip)]
    pub key: String,
}

impl Answer {
    /// What `basis` means by `seen`, as [`Answer::work`] would have it. A grader that kept no versions
    /// told the work by `source` and `uploads`.
    pub fn work_in<'a>(
        &'a self,
        basis: &Basis,
        seen: &'a str,
        uploads: &Option<String>,
    ) -> &'a str {
        let is_same = seen == self.source && (uploads.is_none() || *uploads == self.uploads);
        match basis.work.is_none() && is_same {
            true => &self.work,
            false => seen,
        }
    }

    /// The work that the last run showed.
    pub fn last_work<'a>(&'a self, basis: &'a Basis) -> &'a str {
        let work = basis.work.as_deref();
        work.unwrap_or_else(|| self.work_in(basis, &basis.source, &basis.uploads))
    }
}

impl Class<'_> {
    pub(super) fn earlier<'l>(
        &self,
        (team, problem): (usize, usize),
        last: &'l Ledger,
    ) -> Earlier<'l> {
        let owners = self.answers[team][problem].handed_by.iter();
        let owners = owners.chain(&self.teams.members[team]);
        let ids = Vec::from_iter(owners.map(|&it| &*self.people.students[it].id));
        Earlier::of(last, &ids, &self.assignment.problems[problem].name)
    }

    pub fn keep_versions(&self, team: usize) -> Result<()> {
        for answer in &self.answers[team] {
            if let Some(member) = answer.handed_by {
                let id = &self.people.students[member].id;
                self.folder
                    .keep_version(id, &answer.version(), answer.files())?;
            }
        }
        Ok(())
    }

    pub(super) fn version(&self, team: usize, id: &str) -> Option<Vec<Upload>> {
        let mut members = self.members(team);
        members.find_map(|it| self.folder.version(&it.id, id))
    }

    /// In the order of `Marks::rows`.
    pub(super) fn placed_rows(&self, slot: (usize, usize), earlier: Earlier) -> Vec<PlacedRow<'_>> {
        let Some(rows) = self.marks.rows.get(&slot) else {
            return Vec::new();
        };
        let answer = &self.answers[slot.0][slot.1];
        let (current, keys) = (
            answer.version(),
            Vec::from_iter(rows.iter().map(|it| key_of(&it.1))),
        );
        let mut placed = Vec::new();
        for ((marker, row), key) in rows.iter().zip(&keys) {
            let known = earlier.both().find_map(|it| it.marks.get(key)).cloned();
            let seen = known.unwrap_or_else(|| self.first_seen(slot, row, &keys, earlier));
            let written_on = row.version.split(' ').find(|it| !it.is_empty());
            let written_on = written_on.unwrap_or(&seen).to_owned();
            let (now, is_intact) = match &row.lines {
                Some(lines) => self.lines_now(slot, lines, &written_on).unzip(),
                None => (None, Some(true)),
            };
            let is_other_work = seen.split('-').next() != current.split('-').next();
            placed.push(PlacedRow {
                changed: is_other_work || (seen != current && is_intact != Some(true)),
                key: key.clone(),
                marker,
                row,
                written_on,
                seen,
                now,
            });
        }
        placed
    }

    fn lines_now(
        &self,
        slot: (usize, usize),
        lines: &Lines,
        written_on: &str,
    ) -> Option<(Lines, bool)> {
        let answer = &self.answers[slot.0][slot.1];
        let is_current = written_on == answer.version();
        // The same PDF or Word file under another name is the same version.
        let may_be_renamed =
            !answer.attached.is_empty() && answer.files().iter().all(|it| it.name != lines.file);
        if is_current && !may_be_renamed {
            return Some((lines.clone(), true));
        }
        let (old, new) = (
            self.version(slot.0, written_on)?,
            self.folder.texts_of(&answer.files()),
        );
        let renamed = |it: &SourceFile| {
            (
                Lines {
                    file: it.name.clone(),
                    ..lines.clone()
                },
                true,
            )
        };
        match &new[..] {
            [only] if is_current => Some(renamed(only)),
            _ => follow(lines, &self.folder.texts_of(&old), &new),
        }
    }

    /// The version for a row that no run has met. `keys` are those of all the answer's rows.
    fn first_seen(
        &self,
        slot: (usize, usize),
        row: &MarkRow,
        keys: &[String],
        earlier: Earlier,
    ) -> String {
        let answer = &self.answers[slot.0][slot.1];
        let stated = row.version.split(' ').rfind(|it| !it.is_empty());
        let Some(basis) = earlier.before else {
            return stated.map_or_else(|| answer.version(), str::to_owned);
        };
        // Editing a row by hand confirms it.
        let place = place_of(row);
        let mut gone = basis.marks.keys().filter(|it| !keys.contains(it));
        if let Some(stated) = stated.filter(|_| !gone.any(|it| it.starts_with(&place))) {
            return stated.to_owned();
        }
        if let Some(version) = &basis.version {
            return version.clone();
        }
        // A grader that kept no versions had one record for all of an answer's marks.
        let marks = self
            .marks
            .added
            .get(&slot)
            .map(|it| super::marks::digest_of(it));
        let work = match basis.decisions.get(&Step::Mark) {
            Some(old) if Some(&old.content) == marks.as_ref() => {
                answer.work_in(basis, &old.source, &old.uploads)
            }
            _ => answer.last_work(basis),
        };
        match work == answer.work {
            true => answer.version(),
            false => version_id(work, None),
        }
    }
}

/// What stays of a row when its points or its comment are edited. [`Basis::marks`] has the form.
fn place_of(row: &MarkRow) -> String {
    let lines = row
        .lines
        .as_ref()
        .map(|it| format!("{} {} {}", it.file, it.first, it.last));
    let place = digest([row.item.to_lowercase(), lines.unwrap_or_default()]);
    format!("{}/{}/", row.version, &place[..8])
}

fn key_of(row: &MarkRow) -> String {
    let points = row.points.map(|it| it.to_string()).unwrap_or_default();
    let words = digest([&*points].into_iter().chain(row.comment.split_whitespace()));
    place_of(row) + &words[..8]
}
