//! Runs the judge on whatever the cache lacks.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::event::{Event, Listener};
use super::parallel::in_parallel;
use crate::gradebook::{Class, Judged};
use crate::judge::Judge;
use crate::model::ProblemResult;
use crate::store::ResultsFolder;
use crate::text::count;

/// A team and a problem.
type Slot = (usize, usize);

pub struct GradingQueue<'a> {
    class: &'a Class<'a>,
    judge: &'a Judge<'a>,
    folder: &'a ResultsFolder,
    /// The cache's key for each program, or why the grader failed on it. A failure is never cached.
    keys: HashMap<Slot, Result<String, String>>,
    /// One for each key that the cache lacks: identical programs are graded once.
    pending: Vec<(Slot, String)>,
}

impl<'a> GradingQueue<'a> {
    /// With `afresh`, what is cached does not count.
    pub fn plan(
        class: &'a Class<'a>,
        judge: &'a Judge<'a>,
        folder: &'a ResultsFolder,
        teams: &[usize],
        afresh: bool,
    ) -> Self {
        let problems = &class.assignment.problems;
        let slots: Vec<Slot> = teams
            .iter()
            .flat_map(|&team| (0..problems.len()).map(move |problem| (team, problem)))
            .collect();
        let look_up = |&(team, problem): &Slot| {
            let key = judge
                .of(&problems[problem])
                .key(class.program(team, problem)?);
            let is_lacking = |key: &&String| {
                afresh
                    || !folder
                        .cached(key)
                        .is_ok_and(|it: ProblemResult| !it.lacks_a_library())
            };
            let lacking = key.as_ref().ok().filter(is_lacking).cloned();
            Some((
                (team, problem),
                key.map_err(|error| format!("{error:#}")),
                lacking,
            ))
        };
        let mut queue = Self {
            class,
            judge,
            folder,
            keys: HashMap::new(),
            pending: Vec::new(),
        };
        let mut planned = HashSet::new();
        for (slot, key, lacking) in slots.par_iter().filter_map(look_up).collect::<Vec<_>>() {
            queue.pending.extend(
                lacking
                    .filter(|key| planned.insert(key.clone()))
                    .map(|key| (slot, key)),
            );
            queue.keys.insert(slot, key);
        }
        queue
    }

    /// Runs the model of each problem that has work, so that a broken one stops the run before any
    /// student is graded.
    pub fn prepare(&self) -> Result<()> {
        let problems = BTreeSet::from_iter(self.pending.iter().map(|((_, problem), _)| *problem));
        let prepare = |problem: usize| {
            self.judge
                .of(&self.class.assignment.problems[problem])
                .prepare()
                .map(drop)
        };
        in_parallel(Vec::from_iter(problems), prepare).map(drop)
    }

    /// Fails only if the cache cannot be written.
    pub fn run(&mut self, listener: Listener) -> Result<()> {
        let crowded_out = Mutex::new(Vec::new());
        let run_one = |work: &'_ (Slot, String), is_alone: bool| {
            let ((team, problem), key) = work;
            let program = self
                .class
                .program(*team, *problem)
                .context("there is no program")?;
            let crowded_before = self.judge.crowded_runs();
            let result = self
                .judge
                .of(&self.class.assignment.problems[*problem])
                .grade(program);
            // A classmate's program may have filled the disk.
            let is_in_doubt = !is_alone
                && !result.as_ref().is_ok_and(|it| {
                    it.has_full_marks() || self.judge.crowded_runs() == crowded_before
                });
            if is_in_doubt {
                crowded_out
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(work.clone());
                return Ok(None);
            }
            let failure = match result {
                Ok(result) => self.folder.cache(key, &result).map(|()| None)?,
                Err(error) => Some((key.clone(), format!("{error:#}"))),
            };
            listener(Event::Graded).map(|()| failure)
        };
        listener(Event::Grading(self.pending.len()))?;
        // Taken one at a time, since an endless loop costs a hundred times what a right answer
        // does.
        let together = self
            .pending
            .iter()
            .par_bridge()
            .map(|work| run_one(work, false))
            .collect::<Result<Vec<_>>>();
        let again =
            std::mem::take(&mut *crowded_out.lock().unwrap_or_else(PoisonError::into_inner));
        let failures = together.and_then(|first| {
            first
                .into_iter()
                .map(Ok)
                .chain(again.iter().map(|work| run_one(work, true)))
                .collect::<Result<Vec<_>>>()
        });
        listener(Event::AllGraded)?;
        let failures: HashMap<String, String> = failures?.into_iter().flatten().collect();
        for key in self.keys.values_mut() {
            if let Some(failure) = key.as_ref().ok().and_then(|key| failures.get(key)) {
                *key = Err(failure.clone());
            }
        }
        let (graded, known) = (
            count(self.pending.len(), "program"),
            self.keys.len() - self.pending.len(),
        );
        listener(Event::Progress(&format!(
            "Graded {graded}; {known} already known."
        )))
    }

    pub fn judged(&self, team: usize, problem: usize) -> Judged {
        match self.keys.get(&(team, problem)) {
            None => Judged::NoProgram,
            Some(Err(failure)) => Judged::Failed(failure.clone()),
            Some(Ok(key)) => self
                .folder
                .cached(key)
                .map_or_else(|error| Judged::Failed(format!("{error:#}")), Judged::Graded),
        }
    }
}
