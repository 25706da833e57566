//! Decides which of a submission's files answer which problem, and says why wherever it had to choose.

mod parts;
mod piece;
mod rank;
#[cfg(test)]
mod tests;

use self::parts::Parts;
use self::piece::Piece;
use self::rank::{Candidate, Fit, Naming};
use super::names::{self, listed};
use super::{Attempt, Site, Submission, When};
use crate::assignment::{Assignment, Problem};
use crate::language::LANGUAGES;
use crate::program::Program;
use crate::result::STILL_THE_STARTER;

/// The answer to one problem.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// `None` when nothing answers the problem, and for a problem that is marked by hand.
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
}

/// Past this, the files that were passed over are only listed.
const MOST_NOTES: usize = 10;

impl Selection {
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
    let (pieces, support_copies) = Piece::all(assignment, submission);
    let programs = rank::programs(&pieces);
    let problems = &assignment.problems;
    let candidates: Vec<_> =
        problems.iter().map(|problem| rank::candidates(assignment, problem, &pieces, &programs)).collect();
    let mut chooser = Chooser { assignment, submission, pieces: &pieces, chosen: Vec::new(), candidates };
    chooser.chosen = chooser.candidates.iter().map(|all| best(all.iter().filter(|it| it.is_eligible()))).collect();
    chooser.separate();
    chooser.place_strays();

    let mut used = Vec::new();
    let mut selections: Vec<_> = (0..problems.len()).map(|index| chooser.selection(index, &mut used)).collect();
    let is_told = |path: &str| {
        selections.iter().any(|it| it.missing.contains(path) || it.notes.iter().any(|note| note.contains(path)))
    };
    let is_for_a_marker = |piece: &Piece| {
        problems.iter().any(|problem| problem.manual && problem.files.iter().any(|name| piece.is_named(name)))
    };
    let unused =
        pieces.iter().filter(|piece| !used.contains(&piece.path) && !is_told(piece.path) && !is_for_a_marker(piece));
    let is_graded = |piece: &&Piece| pieces.iter().any(|other| used.contains(&other.path) && other.text == piece.text);
    let unused = listed(unused.filter(|piece| !is_graded(piece)).map(|piece| piece.path));
    if let Some(first) = selections.iter_mut().find(|selection| selection.program.is_some()) {
        if !unused.is_empty() {
            first.notes.push(format!("Not part of any problem's answer: {unused}."));
        }
        if !support_copies.is_empty() {
            let copies = listed(support_copies.iter().map(|piece| piece.path));
            first.say(false, format!("The course's own files were used in place of {copies}."));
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
    pieces: &'a [Piece<'a>],
    /// Both by problem.
    candidates: Vec<Vec<Candidate<'a>>>,
    chosen: Vec<Option<Candidate<'a>>>,
}

impl<'a> Chooser<'a> {
    /// The other problems for which this file was chosen.
    fn sharers(&self, index: usize, piece: &'a Piece) -> impl Iterator<Item = (&Problem, &Candidate<'a>)> {
        let others =
            self.assignment.problems.iter().zip(&self.chosen).enumerate().filter(move |(other, _)| *other != index);
        others
            .filter_map(|(_, (problem, chosen))| Some((problem, chosen.as_ref()?)))
            .filter(|(_, chosen)| chosen.piece.is(piece))
    }

    /// Where content gave two problems one file, the one that it is not named for takes another that fits as well.
    fn separate(&mut self) {
        for index in (0..self.chosen.len()).rev() {
            let Some(chosen) = self.chosen[index].filter(|chosen| chosen.naming < Naming::Similar) else { continue };
            if self.sharers(index, chosen.piece).any(|(_, other)| other.fit >= chosen.fit) {
                let is_free = |it: &&Candidate<'a>| {
                    it.serious && it.fit == chosen.fit && self.sharers(index, it.piece).next().is_none()
                };
                self.chosen[index] = best(self.candidates[index].iter().filter(is_free)).or(Some(chosen));
            }
        }
    }

    /// The sources that nothing ties to any problem.
    fn strays(&self, index: usize) -> Vec<&Candidate<'a>> {
        let is_tied = |piece: &Piece| self.candidates.iter().flatten().any(|it| it.piece.is(piece) && it.is_eligible());
        let mut strays: Vec<_> =
            self.candidates[index].iter().filter(|it| it.naming == Naming::Silent && !is_tied(it.piece)).collect();
        if strays.iter().any(|it| it.serious) || self.chosen.iter().any(Option::is_some) {
            strays.retain(|it| it.serious);
        }
        strays
    }

    /// A program under another name answers the only problem that it can.
    fn place_strays(&mut self) {
        let open: Vec<usize> =
            (0..self.chosen.len()).filter(|&index| !self.chosen[index].is_some_and(|it| it.serious)).collect();
        let placed = |&index: &usize| {
            let strays = self.strays(index);
            let stray = best(strays.iter().copied())?;
            let wants = |&other: &usize| other != index && self.strays(other).iter().any(|it| it.piece.is(stray.piece));
            let is_lone = strays.iter().all(|it| it.piece.key == stray.piece.key || it.piece.text == stray.piece.text);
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
        let (main, language) = (chosen.piece, chosen.language);
        let asked = rank::main_name(problem, language);
        let name = main.java_name().filter(|name| asked.is_none_or(|asked| names::base(asked) != name));
        let name = name.as_deref().or(asked).map_or_else(|| parts::safe(&main.name), parts::safe);
        let mut parts = Parts::new(main, name, language, self.pieces);
        let is_foreign_header =
            |name: &str| !language.is_header(name) && LANGUAGES.iter().any(|other| other.is_header(name));
        for name in problem.files_in(language).filter(|name| Some(*name) != asked && !is_foreign_header(name)) {
            let is_mine = |piece: &Piece| rank::naming(self.assignment, problem, piece) != Naming::ForAnother;
            let is_binary = || {
                self.submission
                    .files
                    .iter()
                    .any(|file| file.text.is_none() && names::same_name(names::base(&file.path), names::base(name)))
            };
            if !parts.add_asked(name, is_mine) && !is_binary() {
                selection.say(true, format!("{name} was asked for, but was not handed in."));
            }
        }
        parts.complete();
        // Only what the program is made of decides its time, so that one late file does not cost the others.
        let attempts: Vec<Attempt> = parts.parts.iter().map(|part| self.first_attempt(part.piece)).collect();
        selection.date(&attempts);
        if problem.custom.is_some() {
            parts.take_everything(problem);
        }

        self.explain_choice(index, &chosen, &parts, &mut selection);
        for (taken, rival) in &parts.rivals {
            let doubt = !rival.untouched && taken.recency(rival).is_le();
            selection.say(doubt, format!("{} was used, and not {}.", taken.path, rival.path));
        }
        used.extend(parts.parts.iter().map(|part| part.piece.path));
        selection.program = Some(parts.into_program(&mut selection));
        selection
    }

    /// When this text first came, under whatever name.
    fn first_attempt(&self, piece: &Piece) -> Attempt {
        let copies = self.pieces.iter().filter(|other| other.text == piece.text).map(|other| other.file.first);
        copies.fold(piece.file.first, |first, other| if other.order(&first).is_lt() { other } else { first })
    }

    fn explain_choice(&self, index: usize, chosen: &Candidate<'a>, parts: &Parts, selection: &mut Selection) {
        let problem = &self.assignment.problems[index];
        let (path, name) = (chosen.piece.path, &problem.name);
        let many = self.assignment.problems.iter().filter(|problem| !problem.manual).count() > 1;
        for part in parts.parts.iter().filter(|part| problem.files.contains(&part.name)) {
            let given = names::base(part.piece.path);
            // Canvas's suffix is not the student's doing.
            let resubmitted = self.submission.site == Site::Canvas
                && part.piece.copy == 0
                && part.piece.name == part.name
                && given.ends_with(&names::extension(&part.name));
            if given != names::base(&part.name) && !resubmitted {
                let doubt = many && part.piece.is(chosen.piece) && !chosen.is_eligible();
                selection.say(doubt, format!("{} was graded as {}.", part.piece.path, part.name));
            }
        }
        if chosen.fit > Fit::No && chosen.naming == Naming::ForAnother {
            selection.say(
                true,
                format!("{path} is named for another problem, but was graded for {name} because of what is in it."),
            );
        } else if problem.files.is_empty() && many && !chosen.is_eligible() {
            selection.say(true, format!("{path} was graded for {name}, the only problem left for it."));
        }
        if let Some((other, _)) =
            self.sharers(index, chosen.piece).find(|(_, other)| other.naming.min(chosen.naming) < Naming::AsAsked)
        {
            selection.say(true, format!("{path} was graded for both {name} and {}.", other.name));
        }
        if parts.parts.iter().all(|part| part.piece.untouched) && !chosen.piece.code().bare.trim().is_empty() {
            selection.say(false, STILL_THE_STARTER.to_owned());
        }
        let strays = if chosen.is_eligible() && chosen.serious { Vec::new() } else { self.strays(index) };
        for rival in self.candidates[index].iter().filter(|it| it.is_eligible()).chain(strays) {
            let other = rival.piece.path;
            if rival.piece.text == chosen.piece.text
                || parts.has(rival.piece)
                || self.sharers(index, rival.piece).next().is_some()
            {
                continue;
            }
            let is_newer = rival.piece.recency(chosen.piece).is_gt();
            let is_better_named = rival.label() > chosen.label();
            if rival.piece.untouched {
                selection.say(false, format!("{path} was graded, since {other} has no code of the student's own."));
            } else if chosen.merit(rival).is_eq() || rival.serious && (is_newer || is_better_named || !chosen.serious) {
                selection
                    .say(true, format!("Both {path} and {other} could be the answer to {name}. {path} was graded."));
            } else if chosen.piece.recency(rival.piece).is_gt() {
                selection.say(false, format!("{path} was graded, since it came later than {other}."));
            } else {
                selection.say(false, format!("{path} was graded for {name}, and not {other}."));
            }
        }
    }

    fn explain_missing(&self, index: usize, selection: &mut Selection) {
        let problem = &self.assignment.problems[index];
        let asked: Vec<&str> =
            problem.languages.iter().filter_map(|language| rank::main_name(problem, language)).collect();
        let titles: Vec<&str> = problem.languages.iter().map(|language| language.title).collect();
        let (titles, name) = (titles.join(" or "), &problem.name);
        let mut message = match (asked.is_empty(), &problem.recognise) {
            (false, None) => format!("{} was not handed in.", asked.join(" or ")),
            (false, Some(_)) => {
                format!("No program for {name} was handed in, as {} or under another name.", asked.join(" or "))
            }
            (true, _) => format!("No {titles} program for {name} was handed in."),
        };
        let is_for_this =
            |piece: &&Piece| rank::naming(self.assignment, problem, piece) >= Naming::Similar || self.chosen.len() == 1;
        let foreign = self.pieces.iter().filter(is_for_this).find_map(|piece| {
            Some((piece.path, piece.language.filter(|language| !problem.languages.contains(language))?.title))
        });
        let strays: Vec<&str> = self.strays(index).iter().map(|it| it.piece.path).collect();
        let stem = |path: &str| asked.iter().any(|asked| names::mentions(names::base(path), names::stem(asked)));
        let nameless = self.submission.files.iter().filter(|file| file.text.is_none() && stem(&file.path));
        let nameless = listed(nameless.map(|file| &file.path));
        let unreadable = self.submission.files.iter().find(|file| {
            file.text.is_none()
                && asked.iter().any(|asked| names::same_name(&names::tidy(names::base(&file.path), false).name, asked))
        });
        let reason = if let Some(why) = &self.submission.refused {
            message = format!("{message} {why}");
            None
        } else if let Some(file) = unreadable {
            Some(format!("{} could not be used as a source file.", file.path))
        } else if let Some((path, title)) = foreign {
            Some(format!("{path} is in {title}, but {name} must be in {titles}."))
        } else if !strays.is_empty() {
            Some(format!(
                "There is no telling whether {} is meant for {name}.",
                strays[..strays.len().min(4)].join(" or ")
            ))
        } else {
            (!nameless.is_empty()).then(|| format!("Only a source file can be graded, not {nameless}."))
        };
        if let Some(reason) = reason {
            message = format!("{message} {reason}");
            selection.flags.push(message.clone());
        }
        selection.missing = message;
    }

    /// A problem that names no files is given the submission's first time, which cannot make it late unfairly.
    fn date_manual(&self, problem: &Problem, selection: &mut Selection) {
        let files = &self.submission.files;
        let is_asked = |path: &str| {
            let tidy = |from_canvas| names::tidy(names::base(path), from_canvas).name;
            let spellings = [tidy(false), tidy(self.submission.site == Site::Canvas)];
            problem.files.iter().any(|asked| spellings.iter().any(|name| names::same_name(names::base(asked), name)))
        };
        let mut attempts: Vec<Attempt> =
            files.iter().filter(|file| is_asked(&file.path)).map(|file| file.first).collect();
        if attempts.is_empty() {
            attempts.extend(files.iter().map(|file| file.first).min_by(Attempt::order));
        }
        selection.date(&attempts);
    }
}
