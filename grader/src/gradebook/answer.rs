//! What a team is graded on: for each problem, one member's files.

use std::collections::BTreeSet;

use super::people::People;
use crate::intake::{Attempt, HandedFile, Selection, Submission, files_named, related_files};
use crate::language::{Program, SourceFile};
use crate::model::{Assignment, Problem};
use crate::store::Upload;
use crate::text::{digest, listed, paths};

#[derive(Default)]
pub struct Answer {
    /// After a repair, its program is the repaired one.
    pub selection: Selection,
    /// The member whose submission it comes from.
    pub handed_by: Option<usize>,
    /// The text files that a manual problem asks for.
    pub to_read: Vec<SourceFile>,
    /// The rest of what its marker reads.
    pub attached: Vec<Upload>,
    /// What stands for the content of each of those.
    contents: Vec<String>,
    /// Those of them that may be the answer under another name, each with when it first came.
    pub unnamed: Vec<(String, Attempt)>,
    /// The files that a manual problem asks for and that are not there, in words.
    pub lacks: Option<String>,
    /// Whether it has a program, or a file that its problem asks for.
    pub is_named: bool,
    /// A digest of the files as they were handed in. Empty if there are none.
    pub source: String,
    /// The same with `attached`.
    pub work: String,
    /// See `Basis::uploads`.
    pub uploads: Option<String>,
    pub repair: Option<Repair>,
    /// The files in `fixes/` that it uses.
    pub fixes: Vec<String>,
    /// Those that were made for an earlier submission, and are not used.
    pub outdated_fixes: Vec<String>,
}

pub struct Repair {
    /// In unified form.
    pub diff: String,
    /// A digest of the repaired files.
    pub content: String,
    /// The program as it was handed in.
    pub original: Option<Program>,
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
        for (answer, other) in answers.iter_mut().zip(others) {
            if !other.is_named {
                // Where no file is the answer by its name, any member's may be.
                let (owner, own) = (
                    other.handed_by.map_or("", |it| &people.students[it].id),
                    answer.contents.clone(),
                );
                if !answer.is_named {
                    let (own, theirs) = (&mut answer.selection, &other.selection);
                    own.time = own.time.into_iter().chain(theirs.time).min();
                    own.late = own.late.into_iter().chain(theirs.late).min();
                    answer.unnamed.extend(other.unnamed);
                }
                let files = other
                    .attached
                    .into_iter()
                    .zip(other.contents)
                    .filter(|it| !answer.is_named && !own.contains(&it.1));
                let files = Vec::from_iter(files.map(|(it, content)| {
                    (
                        Upload {
                            name: format!("{owner}/{}", it.name),
                            ..it
                        },
                        content,
                    )
                }));
                answer.attach(files.into_iter());
                continue;
            }
            let is_earlier = other
                .selection
                .time
                .zip(answer.selection.time)
                .is_some_and(|(other, own)| other < own)
                || (other.selection.late, answer.selection.late) == (Some(false), Some(true));
            let gives_way =
                !answer.is_named || (answer.selection.not_begun && !other.selection.not_begun);
            if gives_way || (answer.work == other.work && is_earlier) {
                *answer = other;
            } else if answer.work != other.work && !other.selection.not_begun {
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
        let is_own = |file: &&HandedFile| asked().flat_map(named).any(|it| it.path == file.path);
        let is_anothers = |file: &&HandedFile| {
            let mut all_named = assignment
                .problems
                .iter()
                .flat_map(|it| &it.files)
                .flat_map(named);
            (assignment.languages.is_code(&file.path) && assignment.automatic().count() > 0)
                || all_named.any(|it| it.path == file.path)
        };
        // The student may have chosen another name.
        let related =
            Vec::from_iter(asked().flat_map(|it| related_files(assignment, submission, it)));
        let attached = Vec::from_iter(submission.files.iter().filter(|file| match is_own(file) {
            true => file.text.is_none(),
            false => {
                problem.manual
                    && (problem.files.is_empty()
                        || !(absent.is_empty() || is_anothers(file))
                        || related.contains(file))
            }
        }));
        let is_named = !source.is_empty() || absent.len() < asked().count();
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
        let unnamed = attached.iter().filter(|it| {
            !is_own(it) && (!problem.files.is_empty() || !assignment.languages.is_code(&it.path))
        });
        let mut answer = Self {
            unnamed: unnamed.map(|it| (it.path.clone(), it.first)).collect(),
            selection,
            uploads: problem.manual.then(|| digest(uploads)),
            handed_by: Some(member),
            to_read,
            lacks,
            is_named,
            source,
            ..Self::default()
        };
        answer.attach(attached.into_iter().map(|it| {
            let content = it.text.as_ref().or(it.revision.as_ref());
            (Upload::from(it), content.unwrap_or(&it.path).clone())
        }));
        answer
    }

    /// Adds files, each with what stands for its content.
    fn attach(&mut self, files: impl Iterator<Item = (Upload, String)>) {
        for (file, content) in files {
            self.attached.push(file);
            self.contents.push(content);
        }
        self.work = match self.contents.is_empty() {
            true => self.source.clone(),
            false => digest(
                [&self.source]
                    .into_iter()
                    .chain(BTreeSet::from_iter(&self.contents)),
            ),
        };
    }

    /// What its marker is shown, after any repair.
    pub fn files(&self) -> Vec<Upload> {
        let program = self.selection.program.as_ref();
        let texts = program.map_or(&self.to_read, |it| &it.files).iter();
        texts
            .map(Upload::from)
            .chain(self.attached.iter().cloned())
            .collect()
    }

    /// The id of those files.
    pub fn version(&self) -> String {
        version_id(&self.work, self.repair.as_ref().map(|it| &*it.content))
    }
}

/// It starts with a letter, so that no spreadsheet takes it for a number.
pub fn version_id(work: &str, repair: Option<&str>) -> String {
    match repair {
        Some(repair) => format!("v{work:.12}-{repair:.6}"),
        None => format!("v{work:.12}"),
    }
}

pub fn digest_of(files: &[SourceFile]) -> String {
    digest(files.iter().flat_map(|file| [&file.name, &file.text]))
}

/// Whether two paths end in the same file name, in any case.
pub fn same_name(a: &str, b: &str) -> bool {
    paths::base(a).to_lowercase() == paths::base(b).to_lowercase()
}
