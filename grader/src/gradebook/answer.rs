//! What a team is graded on: for each problem, one member's files.

use super::people::People;
use crate::intake::{HandedFile, Selection, Submission, files_named};
use crate::language::SourceFile;
use crate::model::{Assignment, Problem};
use crate::text::{digest, listed, paths};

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
    /// For a manual problem, a digest of all that a marker may have opened, text or not.
    pub uploads: Option<String>,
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
    let mut handed = members.iter().filter_map(|&member| {
        let submission = people.students[member].submission?;
        let selections = assignment.problems.iter().zip(select(submission));
        Some(selections.map(move |(problem, selection)| {
            Answer::new(assignment, problem, selection, submission, member)
        }))
    });
    let Some(mut answers) = handed.next().map(Vec::from_iter) else {
        let mut answers = Vec::from_iter(assignment.problems.iter().map(|_| Answer::default()));
        for answer in &mut answers {
            answer.selection.missing = "Nothing was handed in.".to_owned();
        }
        return answers;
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
        assignment: &Assignment,
        problem: &Problem,
        selection: Selection,
        submission: &Submission,
        member: usize,
    ) -> Self {
        let asked = || problem.files.iter().filter(|_| problem.manual);
        let named = |name: &String| files_named(assignment, submission, name);
        let text = |file: &HandedFile| {
            Some(SourceFile {
                name: file.path.clone(),
                text: file.text.clone()?,
            })
        };
        let mut to_read = Vec::from_iter(asked().flat_map(named).filter_map(text));
        to_read.sort_by(|a, b| a.name.cmp(&b.name));
        to_read.dedup();
        let files = selection
            .program
            .as_ref()
            .map_or(&to_read, |program| &program.files);
        let source = if files.is_empty() {
            String::new()
        } else {
            digest_of(files)
        };
        let absent = Vec::from_iter(asked().filter(|name| named(name).is_empty()));
        let lacks = (!absent.is_empty()).then(|| listed(absent));
        let may_be_opened = |file: &&HandedFile| {
            problem.files.is_empty()
                || (to_read.is_empty() && asked().flat_map(named).any(|it| it.path == file.path))
        };
        let uploads = submission.files.iter().filter(may_be_opened);
        let uploads = uploads.flat_map(|it| {
            let content = it.text.as_deref().or(it.revision.as_deref());
            [&*it.path, content.unwrap_or_default()]
        });
        Self {
            selection,
            uploads: problem.manual.then(|| digest(uploads)),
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
    paths::base(a).to_lowercase() == paths::base(b).to_lowercase()
}
