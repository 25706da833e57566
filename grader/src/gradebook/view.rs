//! One answer in full, as its marker sees it: all that was handed in, and what earlier marks were
//! given for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use similar::TextDiff;

use super::class::Class;
use super::marking::FixState;
use super::stored::judged_under;
use crate::model::ProblemResult;
use crate::store::{Concern, Ledger, Upload};
use crate::text::listed;

/// Further files that are not text are only offered for download.
const MOST_OPENED: usize = 60;

/// It has hidden cases' details.
pub struct AnswerView {
    pub result: ProblemResult,
    pub is_unmarked: bool,
    /// As a unified diff.
    pub repair: Option<String>,
    /// The score that the answer would have with its suggested fix.
    pub score_if_fixed: Option<f64>,
    /// What needs a look.
    pub concerns: Vec<String>,
    pub version: String,
    /// Each has its text, if any can be read from it.
    pub files: Vec<Upload>,
    /// The rest of what the team handed in.
    pub others: Vec<Upload>,
    /// The files that the problem asks for and that are not there, in words.
    pub lacks: Option<String>,
    pub old_versions: Vec<OldVersion>,
}

/// What a mark was given for, before the answer changed.
pub struct OldVersion {
    /// In words.
    pub markers: String,
    /// `None` if the folder does not have them.
    pub files: Option<Vec<Upload>>,
    /// From those to the answer, in unified form.
    pub diff: String,
}

impl Class<'_> {
    pub fn view(&self, team: usize, problem: usize, last: &Ledger) -> Result<AnswerView> {
        let (stored, name) = (self.stored(team)?, &self.assignment.problems[problem].name);
        let mut whole = self.final_result(team, |it| self.judged(&stored, team, it), last);
        let fix = self.suggested_fix(&stored, team, problem);
        let fix = fix.filter(|it| it.1 == FixState::Offered);
        let (record, answer) = (&whole.records[0], &self.answers[team][problem]);
        let concerns = record.review_items.iter().filter(|it| {
            it.problem.as_ref().is_none_or(|own| own == name)
                && !matches!(it.concern, Concern::Unmarked | Concern::Undecided)
        });
        let files = self.opened(answer.files());
        Ok(AnswerView {
            result: ProblemResult {
                notebooks: self.notebooks(team),
                ..whole.for_staff().problems[problem].clone()
            },
            is_unmarked: record.summary.unmarked.contains(name),
            score_if_fixed: fix.and_then(|(fix, _)| {
                self.score_if_repaired((team, problem), judged_under(&stored, &fix.key), last)
            }),
            concerns: concerns.map(|it| it.text.clone()).collect(),
            repair: whole.repairs.swap_remove(problem),
            version: answer.version(),
            others: self.opened(self.other_files(team, problem)),
            lacks: answer.lacks.clone(),
            old_versions: self.old_versions((team, problem), &files, last),
            files,
        })
    }

    /// See [`ProblemResult::notebooks`].
    pub fn notebooks(&self, team: usize) -> Vec<(String, PathBuf)> {
        let files = self
            .members(team)
            .flat_map(|it| it.submission)
            .flat_map(|it| &it.files);
        let kept = files.filter_map(|it| {
            Some((
                self.folder.upload_path(it.digest.as_ref()?)?,
                it.text.clone()?,
            ))
        });
        kept.map(|(path, script)| (script, path)).collect()
    }

    fn opened(&self, mut files: Vec<Upload>) -> Vec<Upload> {
        for file in files
            .iter_mut()
            .filter(|it| it.text.is_none())
            .take(MOST_OPENED)
        {
            file.text = self.folder.text_of(file).map(|it| it.text);
        }
        files
    }

    fn other_files(&self, team: usize, problem: usize) -> Vec<Upload> {
        let answer = &self.answers[team][problem];
        let original = answer.repair.iter().flat_map(|it| &it.original);
        let mut shown = answer.files();
        shown.extend(original.flat_map(|it| &it.files).map(Upload::from));
        let own = shown.len();
        for file in self
            .members(team)
            .flat_map(|it| it.submission)
            .flat_map(|it| &it.files)
        {
            let file = Upload::from(file);
            // A program's file is shown under the name that it was built with.
            let is_built = |it: &Upload| {
                answer.selection.program.is_some() && it.text.is_some() && it.text == file.text
            };
            if !shown.contains(&file) && !shown[..own].iter().any(is_built) {
                shown.push(file);
            }
        }
        shown.split_off(own)
    }

    fn old_versions(&self, slot: (usize, usize), now: &[Upload], last: &Ledger) -> Vec<OldVersion> {
        let mut markers = BTreeMap::<String, BTreeSet<&str>>::new();
        for row in self.placed_rows(slot, self.earlier(slot, last)) {
            if row.changed {
                markers.entry(row.seen).or_default().insert(row.marker);
            }
        }
        let old_version = |(id, markers): (String, BTreeSet<&str>)| {
            let files = self.version(slot.0, &id).map(|it| self.opened(it));
            OldVersion {
                markers: listed(markers),
                diff: files.as_ref().map(|old| diff(old, now)).unwrap_or_default(),
                files,
            }
        };
        markers.into_iter().map(old_version).collect()
    }
}

fn diff<'a>(old: &'a [Upload], new: &'a [Upload]) -> String {
    let pairs = match (old, new) {
        ([old], [new]) => vec![(&new.name, Some(old), Some(new))],
        _ => {
            let names = BTreeSet::from_iter(old.iter().chain(new).map(|it| &it.name));
            let pair = |name: &'a String| {
                let [old, new] = [old, new].map(|files| files.iter().find(|it| it.name == *name));
                (name, old, new)
            };
            names.into_iter().map(pair).collect()
        }
    };
    let mut unified = String::new();
    for (name, old, new) in pairs.into_iter().filter(|(_, old, new)| old != new) {
        let [before, after] = [old, new].map(|it| {
            let lines = it.iter().flat_map(|it| &it.text).flat_map(|it| it.lines());
            String::from_iter(lines.flat_map(|it| [it, "\n"]))
        });
        let changes = TextDiff::from_lines(&before, &after);
        unified += &match (old, new) {
            _ if before != after => changes
                .unified_diff()
                .context_radius(2)
                .header(name, name)
                .to_string(),
            (None, _) => format!("@@ {name} is new\n"),
            (_, None) => format!("@@ {name} is no longer part of the answer\n"),
            _ => format!("@@ {name} was replaced\n"),
        };
    }
    unified
}
