//! Chooses each problem's main file, with all the problems in view.

use super::file::SubmittedFile;
use super::rank::{self, Candidate, Naming};
use crate::intake::Submission;
use crate::model::{Assignment, Problem};

fn best<'a, 'b: 'a>(candidates: impl Iterator<Item = &'a Candidate<'b>>) -> Option<Candidate<'b>> {
    candidates.copied().max_by(Candidate::order)
}

/// Each problem's main file, and the others that could have been it.
pub struct Chooser<'a> {
    pub assignment: &'a Assignment,
    pub submission: &'a Submission,
    pub submitted_files: &'a [SubmittedFile<'a>],
    /// Both by problem.
    pub candidates: Vec<Vec<Candidate<'a>>>,
    pub chosen: Vec<Option<Candidate<'a>>>,
}

impl<'a> Chooser<'a> {
    pub fn choose(
        assignment: &'a Assignment,
        submission: &'a Submission,
        submitted_files: &'a [SubmittedFile<'a>],
    ) -> Self {
        let programs = rank::programs(submitted_files);
        let of = |problem| rank::candidates(assignment, problem, submitted_files, &programs);
        let candidates = Vec::from_iter(assignment.problems.iter().map(of));
        let chosen = candidates
            .iter()
            .map(|all| best(all.iter().filter(|it| it.is_eligible())))
            .collect();
        let mut chooser = Self {
            assignment,
            submission,
            submitted_files,
            candidates,
            chosen,
        };
        chooser.separate();
        chooser.place_strays();
        for (problem, chosen) in assignment.problems.iter().zip(&mut chooser.chosen) {
            let is_its =
                |it: &Candidate| rank::naming(assignment, problem, it.submitted) == it.naming;
            *chosen = chosen.or_else(|| rank::asked_part(problem, submitted_files).filter(is_its));
        }
        chooser
    }

    /// The other problems for which this file was chosen.
    pub fn sharers(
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
                    it.plausible
                        && it.fit == chosen.fit
                        && self.sharers(index, it.submitted).next().is_none()
                };
                self.chosen[index] =
                    best(self.candidates[index].iter().filter(is_free)).or(Some(chosen));
            }
        }
    }

    /// The sources that nothing ties to any problem.
    pub fn strays(&self, index: usize) -> Vec<&Candidate<'a>> {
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
        if strays.iter().any(|it| it.plausible) || self.chosen.iter().any(Option::is_some) {
            strays.retain(|it| it.plausible);
        }
        strays
    }

    /// A program under another name answers the only problem that it can.
    fn place_strays(&mut self) {
        let open: Vec<usize> = (0..self.chosen.len())
            .filter(|&index| !self.chosen[index].is_some_and(|it| it.plausible))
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
}
