//! Decides which of a submission's files answer which problem, and says why wherever it had to
//! choose.

mod chooser;
mod dependencies;
mod explain;
mod file;
mod named;
mod parts;
mod rank;
mod selection;
mod student_tests;
mod surroundings;
#[cfg(test)]
mod tests;

use self::chooser::Chooser;
use self::file::SubmittedFile;
pub use self::named::{files_named, related_files};
use self::parts::Parts;
use self::rank::Naming;
pub use self::selection::Selection;
use super::{Attempt, HandedFile, Submission, names};
use crate::model::{Assignment, Problem};
use crate::text::{listed, paths};

/// One selection for each problem, in order.
pub fn select(assignment: &Assignment, submission: &Submission) -> Vec<Selection> {
    let (submitted_files, support_copies) = SubmittedFile::all(assignment, submission);
    let (tests, submitted_files) = student_tests::set_apart(assignment, submitted_files);
    let chooser = Chooser::choose(assignment, submission, &submitted_files);
    let problems = &assignment.problems;

    let mut used = Vec::new();
    let mut selections: Vec<_> = (0..problems.len())
        .map(|index| chooser.selection(index, &mut used))
        .collect();
    for (problem, selection) in problems.iter().zip(&mut selections) {
        let handed = student_tests::Handed {
            assignment,
            submission,
            tests: &tests,
            others: &submitted_files,
        };
        handed.add_tests(problem, selection);
    }
    let is_told = |path: &str| {
        selections
            .iter()
            .any(|it| it.named.iter().any(|named| named == path))
    };
    let is_for_a_marker = |submitted: &SubmittedFile| {
        problems.iter().any(|problem| {
            problem.manual && problem.files.iter().any(|name| submitted.is_named(name))
        })
    };
    let unused = submitted_files.iter().filter(|submitted| {
        !used.contains(&submitted.path) && !is_told(submitted.path) && !is_for_a_marker(submitted)
    });
    let is_graded = |submitted: &&SubmittedFile| {
        submitted_files
            .iter()
            .any(|other| used.contains(&other.path) && other.text == submitted.text)
    };
    let unused = listed(
        unused
            .filter(|submitted| !is_graded(submitted))
            .map(|submitted| submitted.path),
    );
    if let Some(first) = selections
        .iter_mut()
        .find(|selection| selection.program.is_some())
    {
        if !unused.is_empty() {
            first
                .notes
                .push(format!("Not part of any problem's answer: {unused}."));
        }
        if !support_copies.is_empty() {
            let copies = listed(support_copies.iter().map(|submitted| submitted.path));
            first.say(
                false,
                format!("The course's own files were used in place of {copies}."),
            );
        }
    }
    selections
}

impl<'a> Chooser<'a> {
    fn selection(&self, index: usize, used: &mut Vec<&'a str>) -> Selection {
        let problem = &self.assignment.problems[index];
        let mut selection = Selection::default();
        let Some(chosen) = self.chosen[index] else {
            if problem.manual {
                self.date_manual(problem, &mut selection)
            } else {
                self.explain_missing(index, &mut selection)
            }
            return selection;
        };
        let (main, language) = (chosen.submitted, chosen.language);
        let usual = rank::main_name(problem, language);
        let mut names = usual.into_iter().chain(problem.files_in(language));
        let asked = names.find(|name| main.is_named(name)).or(usual);
        let name = main
            .outline
            .file_name
            .clone()
            .filter(|name| asked.is_none_or(|asked| paths::base(asked) != name));
        let name = name
            .as_deref()
            .or(asked)
            .map_or_else(|| parts::safe(&main.name), parts::safe);
        let mut parts = Parts::new(main, name, language, self.submitted_files);
        let languages = &self.assignment.languages;
        for name in problem
            .files_in(language)
            .filter(|name| Some(*name) != asked && languages.goes_with(language, name))
        {
            let is_mine = |submitted: &SubmittedFile| {
                rank::naming(self.assignment, problem, submitted) != Naming::ForAnother
            };
            let is_binary = || {
                self.submission.files.iter().any(|file| {
                    file.text.is_none()
                        && names::same_name(languages, paths::base(&file.path), paths::base(name))
                })
            };
            if !parts.add_asked(name, is_mine) && !is_binary() {
                selection.say(
                    true,
                    format!(
                        "{} was asked for, but was not handed in.",
                        problem.asked_name(name)
                    ),
                );
            }
        }
        parts.complete();
        // Only what the program is made of decides its time, so that one late file does not cost
        // the others.
        let attempts: Vec<Attempt> = parts
            .parts
            .iter()
            .map(|part| self.first_attempt(part.submitted))
            .collect();
        selection.date(&attempts);
        if problem.custom.is_some() {
            parts.take_everything(problem);
        }

        self.explain_choice(index, &chosen, &parts, &mut selection);
        for (taken, rival) in &parts.rivals {
            let doubt = !rival.untouched && taken.recency(rival).is_le();
            selection.say_of(
                rival.path,
                doubt,
                format!("{} was used, and not {}.", taken.path, rival.path),
            );
        }
        used.extend(parts.parts.iter().map(|part| part.submitted.path));
        let is_foreign = |path: &str| {
            let mut mains = self
                .chosen
                .iter()
                .flatten()
                .map(|chosen| chosen.submitted.path);
            path != main.path && mains.any(|other| other == path)
        };
        let surroundings = surroundings::of(&parts, problem, self.submission, is_foreign);
        selection.program = Some(parts.into_program(surroundings, &mut selection.notes));
        selection
    }

    /// When this text first came, under whatever name.
    fn first_attempt(&self, submitted: &SubmittedFile) -> Attempt {
        let mut first = submitted.file.first;
        for other in self.submitted_files {
            if other.text == submitted.text && other.file.first.order(&first).is_lt() {
                first = other.file.first;
            }
        }
        first
    }

    /// A problem that names no files is given the submission's first time, which cannot make it
    /// late unfairly.
    fn date_manual(&self, problem: &Problem, selection: &mut Selection) {
        let files = &self.submission.files;
        let asked = problem
            .files
            .iter()
            .flat_map(|name| files_named(self.assignment, self.submission, name));
        let first_came = |file: &HandedFile| {
            let copies = files.iter().filter(|it| it.is_same_as(file));
            let attempts = [file.first].into_iter().chain(copies.map(|it| it.first));
            attempts.min_by(Attempt::order)
        };
        let mut attempts = Vec::from_iter(asked.filter_map(first_came));
        if attempts.is_empty() {
            attempts.extend(files.iter().map(|file| file.first).min_by(Attempt::order));
        }
        selection.date(&attempts);
    }
}
