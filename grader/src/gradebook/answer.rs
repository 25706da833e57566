//! What a team is graded on: for each problem, one member's files.

use super::people::People;
use crate::intake::{HandedFile, Selection, Submission};
use crate::language::SourceFile;
use crate::model::{Assignment, Problem};
use crate::text::{digest, listed};

#[derive(Default)]
pub struct Answer {
    /// After a repair, its program is the repaired one.
    pub selection: Selection,
    /// The member whose submission it comes from.
    pub handed_by: Option<usize>,
    /// What a manual problem's marker reads.
    pub to_read: Vec<SourceFile>,
    /// The files that a manual problem asks for and that are not there, in words.
    pub lacks: Option<String>,
    /// A digest of the files as they were handed in. Empty if there are none.
    pub source: String,
    pub repair: Option<Repair>,
}

pub struct Repair {
    /// In unified form.
    pub diff: String,
    /// A digest of the repaired files.
    pub content: String,
}

/// One answer for each problem: that of the first member who has one. An unchanged starter gives
/// way to any work.
pub fn of(
    assignment: &Assignment,
    people: &People,
    members: &[usize],
    select: impl Fn(&Submission) -> Vec<Selection>,
) -> Vec<Answer> {
    let mut handed =
        members.iter().filter_map(|&member| {
            let submission = people.students[member].submission?;
            let selections = assignment.problems.iter().zip(select(submission));
            Some(selections.map(move |(problem, selection)| {
                Answer::new(problem, selection, submission, member)
            }))
        });
    let Some(mut answers) = handed.next().map(Vec::from_iter) else {
        let nothing = || Selection {
            missing: "Nothing was handed in.".to_owned(),
            ..Selection::default()
        };
        return assignment
            .problems
            .iter()
            .map(|_| Answer {
                selection: nothing(),
                ..Answer::default()
            })
            .collect();
    };
    for others in handed {
        for (answer, other) in answers
            .iter_mut()
            .zip(others)
            .filter(|(_, other)| !other.source.is_empty())
        {
            let is_earlier = other
                .selection
                .time
                .zip(answer.selection.time)
                .is_some_and(|(other, own)| other < own)
                || (other.selection.late, answer.selection.late) == (Some(false), Some(true));
            let gives_way = answer.source.is_empty()
                || (answer.selection.not_begun && !other.selection.not_begun);
            if gives_way || (answer.source == other.source && is_earlier) {
                *answer = other;
            } else if answer.source != other.source && !other.selection.not_begun {
                let flag = "The group handed in different answers. The one graded is that of the \
                    member listed first in groups.csv.";
                answer.selection.flags.push(flag.to_owned());
            }
        }
    }
    answers
}

impl Answer {
    fn new(
        problem: &Problem,
        selection: Selection,
        submission: &Submission,
        member: usize,
    ) -> Self {
        let asked = |file: &&HandedFile| {
            problem.manual && problem.files.iter().any(|name| same_name(name, &file.path))
        };
        let text = |file: &HandedFile| {
            Some(SourceFile {
                name: file.path.clone(),
                text: file.text.clone()?,
            })
        };
        let to_read: Vec<SourceFile> = submission
            .files
            .iter()
            .filter(asked)
            .filter_map(text)
            .collect();
        let files = selection
            .program
            .as_ref()
            .map_or(&to_read, |program| &program.files);
        let source = if files.is_empty() {
            String::new()
        } else {
            digest_of(files)
        };
        let is_absent = |name: &&String| {
            problem.manual
                && !submission
                    .files
                    .iter()
                    .any(|file| same_name(name, &file.path))
        };
        let absent: Vec<&String> = problem.files.iter().filter(is_absent).collect();
        let lacks = (!absent.is_empty()).then(|| listed(absent));
        Self {
            selection,
            handed_by: Some(member),
            to_read,
            lacks,
            source,
            repair: None,
        }
    }
}

pub fn digest_of(files: &[SourceFile]) -> String {
    digest(files.iter().flat_map(|file| [&file.name, &file.text]))
}

/// Whether two paths end in the same file name, in any case.
pub fn same_name(a: &str, b: &str) -> bool {
    let name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_lowercase();
    name(a) == name(b)
}
