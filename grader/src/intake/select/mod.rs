//! Decides which of a submission's files answer which problem, and says why wherever it had to
//! choose.

mod file;
mod named;
mod parts;
mod rank;
mod surroundings;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::file::SubmittedFile;
pub use self::named::files_named;
use self::parts::Parts;
use self::rank::{Candidate, Fit, Naming};
use super::{Attempt, Site, Submission, When, names};
use crate::language::Program;
use crate::model::{Assignment, Note, Problem, ProblemResult};
use crate::text::{listed, mentions, paths};

/// The answer to one problem.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Selection {
    /// `None` when nothing answers the problem, and for a problem that is marked by hand.
    #[serde(skip)]
    pub program: Option<Program>,
    /// For the student: what was chosen or left out.
    pub notes: Vec<String>,
    /// For the instructor: why the choice needs a human look.
    pub flags: Vec<String>,
    /// What to tell the student when there is no program. Empty otherwise.
    pub missing: String,
    /// When the last of the program's files was handed in, if the download says.
    pub time: Option<When>,
    /// Whether Canvas marked any of them `LATE`. `None` for every other site.
    pub late: Option<bool>,
    /// Whether the program is the starter, unchanged.
    pub not_begun: bool,
    /// The files that are not part of the program, and that a note or `missing` names.
    #[serde(skip)]
    pub named: Vec<String>,
}

/// Past this, the files that were passed over are only listed.
const MOST_NOTES: usize = 10;

impl Selection {
    /// Puts what it has to say at the head of a result.
    pub fn annotate(&self, result: &mut ProblemResult) {
        let notes = self.notes.iter().cloned().map(Note::Text);
        result
            .notes
            .splice(0..0, notes.chain(self.not_begun.then_some(Note::NotBegun)));
        result.flags.splice(0..0, self.flags.iter().cloned());
    }

    /// Like `say`, about a file that was passed over.
    fn say_of(&mut self, path: &str, doubt: bool, message: String) {
        let before = self.notes.len();
        self.say(doubt, message);
        self.named
            .extend((self.notes.len() > before).then(|| path.to_owned()));
    }

    /// Tells the student, and the instructor too if there is doubt.
    fn say(&mut self, doubt: bool, message: String) {
        let has_room = self.notes.len() < MOST_NOTES || doubt && self.flags.is_empty();
        if has_room && !self.notes.contains(&message) {
            self.flags.extend(doubt.then(|| message.clone()));
            self.notes.push(message);
        }
    }

    fn date(&mut self, attempts: &[Attempt]) {
        self.time = attempts
            .iter()
            .map(|attempt| attempt.time)
            .collect::<Option<Vec<_>>>()
            .and_then(|times| times.into_iter().max());
        self.late = attempts.iter().filter_map(|attempt| attempt.late).max();
    }
}

/// One selection for each problem, in order.
pub fn select(assignment: &Assignment, submission: &Submission) -> Vec<Selection> {
    let (submitted_files, support_copies) = SubmittedFile::all(assignment, submission);
    let programs = rank::programs(&submitted_files);
    let problems = &assignment.problems;
    let candidates: Vec<_> = problems
        .iter()
        .map(|problem| rank::candidates(assignment, problem, &submitted_files, &programs))
        .collect();
    let mut chooser = Chooser {
        assignment,
        submission,
        submitted_files: &submitted_files,
        chosen: Vec::new(),
        candidates,
    };
    chooser.chosen = chooser
        .candidates
        .iter()
        .map(|all| best(all.iter().filter(|it| it.is_eligible())))
        .collect();
    chooser.separate();
    chooser.place_strays();

    let mut used = Vec::new();
    let mut selections: Vec<_> = (0..problems.len())
        .map(|index| chooser.selection(index, &mut used))
        .collect();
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

fn best<'a, 'b: 'a>(candidates: impl Iterator<Item = &'a Candidate<'b>>) -> Option<Candidate<'b>> {
    candidates.copied().max_by(Candidate::order)
}

struct Chooser<'a> {
    assignment: &'a Assignment,
    submission: &'a Submission,
    submitted_files: &'a [SubmittedFile<'a>],
    /// Both by problem.
    candidates: Vec<Vec<Candidate<'a>>>,
    chosen: Vec<Option<Candidate<'a>>>,
}

impl<'a> Chooser<'a> {
    /// The other problems for which this file was chosen.
    fn sharers(
        &self,
        index: usize,
        submitted: &'a SubmittedFile,
    ) -> impl Iterator<Item = (&Problem, &Candidate<'a>)> {
        let others = self
            .assignment
            .problems
            .iter()
            .zip(&self.chosen)
            .enumerate()
            .filter(move |(other, _)| *other != index);
        others
            .filter_map(|(_, (problem, chosen))| Some((problem, chosen.as_ref()?)))
            .filter(|(_, chosen)| chosen.submitted.is(submitted))
    }

    /// Where content gave two problems one file, the one that it is not named for takes another
    /// that fits as well.
    fn separate(&mut self) {
        for index in (0..self.chosen.len()).rev() {
            let Some(chosen) = self.chosen[index].filter(|chosen| chosen.naming < Naming::Similar)
            else {
                continue;
            };
            if self
                .sharers(index, chosen.submitted)
                .any(|(_, other)| other.fit >= chosen.fit)
            {
                let is_free = |it: &&Candidate<'a>| {
                    it.serious
                        && it.fit == chosen.fit
                        && self.sharers(index, it.submitted).next().is_none()
                };
                self.chosen[index] =
                    best(self.candidates[index].iter().filter(is_free)).or(Some(chosen));
            }
        }
    }

    /// The sources that nothing ties to any problem.
    fn strays(&self, index: usize) -> Vec<&Candidate<'a>> {
        let is_tied = |submitted: &SubmittedFile| {
            self.candidates
                .iter()
                .flatten()
                .any(|it| it.submitted.is(submitted) && it.is_eligible())
        };
        let mut strays: Vec<_> = self.candidates[index]
            .iter()
            .filter(|it| it.naming == Naming::Silent && !is_tied(it.submitted))
            .collect();
        if strays.iter().any(|it| it.serious) || self.chosen.iter().any(Option::is_some) {
            strays.retain(|it| it.serious);
        }
        strays
    }

    /// A program under another name answers the only problem that it can.
    fn place_strays(&mut self) {
        let open: Vec<usize> = (0..self.chosen.len())
            .filter(|&index| !self.chosen[index].is_some_and(|it| it.serious))
            .collect();
        let placed = |&index: &usize| {
            let strays = self.strays(index);
            let stray = best(strays.iter().copied())?;
            let wants = |&other: &usize| {
                other != index
                    && self
                        .strays(other)
                        .iter()
                        .any(|it| it.submitted.is(stray.submitted))
            };
            let is_lone = strays.iter().all(|it| {
                it.submitted.key == stray.submitted.key || it.submitted.text == stray.submitted.text
            });
            let any_name = self.assignment.problems[index].files.is_empty();
            (!open.iter().any(wants) && (is_lone || any_name)).then_some((index, stray))
        };
        for (index, stray) in open.iter().filter_map(placed).collect::<Vec<_>>() {
            self.chosen[index] = Some(stray);
        }
    }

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
        let asked = rank::main_name(problem, language);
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
                    format!("{name} was asked for, but was not handed in."),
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
        let copies = self
            .submitted_files
            .iter()
            .filter(|other| other.text == submitted.text)
            .map(|other| other.file.first);
        copies.fold(submitted.file.first, |first, other| {
            if other.order(&first).is_lt() {
                other
            } else {
                first
            }
        })
    }

    fn explain_choice(
        &self,
        index: usize,
        chosen: &Candidate<'a>,
        parts: &Parts,
        selection: &mut Selection,
    ) {
        let problem = &self.assignment.problems[index];
        let (path, name) = (chosen.submitted.path, &problem.name);
        let many = self
            .assignment
            .problems
            .iter()
            .filter(|problem| !problem.manual)
            .count()
            > 1;
        for part in parts
            .parts
            .iter()
            .filter(|part| problem.files.contains(&part.name))
        {
            let given = paths::base(part.submitted.path);
            // Canvas's suffix is not the student's doing.
            let resubmitted = self.submission.site == Site::Canvas
                && part.submitted.copy == 0
                && part.submitted.name == part.name
                && given.ends_with(&paths::extension(&part.name));
            if given != paths::base(&part.name) && !resubmitted {
                let doubt = many && part.submitted.is(chosen.submitted) && !chosen.is_eligible();
                selection.say(
                    doubt,
                    format!("{} was graded as {}.", part.submitted.path, part.name),
                );
            }
        }
        if chosen.fit > Fit::No && chosen.naming == Naming::ForAnother {
            selection.say(
                true,
                format!(
                    "{path} is named for another problem, but was graded for {name} \
                     because of what is in it."
                ),
            );
        } else if problem.files.is_empty() && many && !chosen.is_eligible() {
            selection.say(
                true,
                format!("{path} was graded for {name}, the only problem left for it."),
            );
        }
        if let Some((other, _)) = self
            .sharers(index, chosen.submitted)
            .find(|(_, other)| other.naming.min(chosen.naming) < Naming::AsAsked)
        {
            selection.say(
                true,
                format!("{path} was graded for both {name} and {}.", other.name),
            );
        }
        selection.not_begun = parts.parts.iter().all(|part| part.submitted.untouched)
            && !chosen.submitted.outline.is_blank();
        let strays = if chosen.is_eligible() && chosen.serious {
            Vec::new()
        } else {
            self.strays(index)
        };
        for rival in self.candidates[index]
            .iter()
            .filter(|it| it.is_eligible())
            .chain(strays)
        {
            let other = rival.submitted.path;
            if rival.submitted.text == chosen.submitted.text
                || parts.has(rival.submitted)
                || self.sharers(index, rival.submitted).next().is_some()
            {
                continue;
            }
            let is_newer = rival.submitted.recency(chosen.submitted).is_gt();
            let is_better_named = rival.label() > chosen.label();
            let is_close = rival.serious && (is_newer || is_better_named || !chosen.serious);
            let (doubt, message) = if rival.submitted.untouched {
                (
                    false,
                    format!("{path} was graded, since {other} has no code of the student's own."),
                )
            } else if chosen.merit(rival).is_eq() || is_close {
                (
                    true,
                    format!(
                        "Both {path} and {other} could be the answer to {name}. {path} was graded."
                    ),
                )
            } else if chosen.submitted.recency(rival.submitted).is_gt() {
                (
                    false,
                    format!("{path} was graded, since it came later than {other}."),
                )
            } else {
                (
                    false,
                    format!("{path} was graded for {name}, and not {other}."),
                )
            };
            selection.say_of(other, doubt, message);
        }
    }

    fn explain_missing(&self, index: usize, selection: &mut Selection) {
        let problem = &self.assignment.problems[index];
        let asked: Vec<&str> = problem
            .languages
            .iter()
            .filter_map(|language| rank::main_name(problem, language))
            .collect();
        let titles: Vec<&str> = problem
            .languages
            .iter()
            .map(|language| language.title.as_str())
            .collect();
        let (titles, name) = (titles.join(" or "), &problem.name);
        let mut message = match (asked.is_empty(), &problem.recognise) {
            (false, None) => format!("{} was not handed in.", asked.join(" or ")),
            (false, Some(_)) => {
                format!(
                    "No program for {name} was handed in, as {} or under another name.",
                    asked.join(" or ")
                )
            }
            (true, _) => format!("No {titles} program for {name} was handed in."),
        };
        let is_for_this = |submitted: &&SubmittedFile| {
            rank::naming(self.assignment, problem, submitted) >= Naming::Similar
                || self.chosen.len() == 1
        };
        let foreign = self
            .submitted_files
            .iter()
            .filter(is_for_this)
            .find_map(|submitted| {
                Some((
                    submitted.path,
                    &submitted
                        .language
                        .filter(|language| !problem.languages.contains(language))?
                        .title,
                ))
            });
        let strays: Vec<&str> = self
            .strays(index)
            .iter()
            .map(|it| it.submitted.path)
            .collect();
        let stem = |path: &str| {
            asked
                .iter()
                .any(|asked| mentions(paths::base(path), paths::stem(asked)))
        };
        let nameless = self
            .submission
            .files
            .iter()
            .filter(|file| file.text.is_none() && stem(&file.path));
        let nameless = listed(nameless.map(|file| &file.path));
        let languages = &self.assignment.languages;
        let unreadable = self.submission.files.iter().find(|file| {
            file.text.is_none()
                && asked.iter().any(|asked| {
                    names::same_name(
                        languages,
                        &names::tidy(languages, paths::base(&file.path), false).name,
                        asked,
                    )
                })
        });
        let reason = if let Some(why) = &self.submission.refused {
            message = format!("{message} {why}");
            None
        } else if let Some(file) = unreadable {
            Some(format!("{} could not be used as a source file.", file.path))
        } else if let Some((path, title)) = foreign {
            selection.named.push(path.to_owned());
            Some(format!(
                "{path} is in {title}, but {name} must be in {titles}."
            ))
        } else if !strays.is_empty() {
            selection
                .named
                .extend(strays.iter().take(4).map(|&path| path.to_owned()));
            Some(format!(
                "There is no telling whether {} is meant for {name}.",
                strays[..strays.len().min(4)].join(" or ")
            ))
        } else {
            (!nameless.is_empty())
                .then(|| format!("Only a source file can be graded, not {nameless}."))
        };
        if let Some(reason) = reason {
            message = format!("{message} {reason}");
            selection.flags.push(message.clone());
        }
        selection.missing = message;
    }

    /// A problem that names no files is given the submission's first time, which cannot make it
    /// late unfairly.
    fn date_manual(&self, problem: &Problem, selection: &mut Selection) {
        let files = &self.submission.files;
        let asked = problem
            .files
            .iter()
            .flat_map(|name| files_named(self.assignment, self.submission, name));
        let mut attempts = Vec::from_iter(asked.map(|file| file.first));
        if attempts.is_empty() {
            attempts.extend(files.iter().map(|file| file.first).min_by(Attempt::order));
        }
        selection.date(&attempts);
    }
}
