//! Runs the judge on whatever the cache lacks.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::event::{Event, Listener};
use super::parallel::in_parallel;
use super::records::KeptRecords;
use crate::gradebook::{Class, Judged};
use crate::judge::{GradedProgram, Judge, ensure_memory_checked};
use crate::language::Program;
use crate::model::ProblemResult;
use crate::run::Built;
use crate::store::ResultsFolder;
use crate::suggest::reuses_judged_build;
use crate::text::{count, digest};

/// A team and a problem.
pub type Slot = (usize, usize);

/// What is kept in memory of a result that is in the cache.
#[derive(Clone)]
pub struct ResultSummary {
    pub has_full_marks: bool,
    pub passes_cases: bool,
    /// A digest of its checks' verdicts, which may change when a program is graded again.
    pub verdicts: String,
}

impl ResultSummary {
    fn of(result: &ProblemResult) -> Self {
        Self {
            has_full_marks: result.has_full_marks(),
            passes_cases: result.passes_cases(),
            verdicts: digest(result.checks.iter().map(|check| check.verdict.words())),
        }
    }
}

pub struct GradingQueue<'a> {
    class: &'a Class<'a>,
    judge: &'a Judge<'a>,
    folder: &'a ResultsFolder,
    /// The cache's key for each program, or why the grader failed on it. A failure is never cached.
    keys: HashMap<Slot, Result<String, String>>,
    /// One for each key that the cache lacks: identical programs are graded once.
    pending: Vec<(Slot, String)>,
    /// By key.
    summaries: HashMap<String, ResultSummary>,
    records: KeptRecords<'a>,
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
            let cached = key.as_ref().ok().filter(|_| !afresh);
            let summary = cached
                .and_then(|key| folder.cached::<ProblemResult>(key).ok())
                .filter(|result| !result.lacks_a_library())
                .map(|result| ResultSummary::of(&result));
            Some((
                (team, problem),
                key.map_err(|error| format!("{error:#}")),
                summary,
            ))
        };
        let mut queue = Self {
            class,
            judge,
            folder,
            keys: HashMap::new(),
            pending: Vec::new(),
            summaries: HashMap::new(),
            records: KeptRecords::default(),
        };
        let mut planned = HashSet::new();
        for (slot, key, summary) in slots.par_iter().filter_map(look_up).collect::<Vec<_>>() {
            match (&key, summary) {
                (Ok(key), Some(summary)) => drop(queue.summaries.insert(key.clone(), summary)),
                (Ok(key), None) if planned.insert(key.clone()) => {
                    queue.pending.push((slot, key.clone()))
                }
                _ => {}
            }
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
            let (slot, key) = work;
            let crowded_before = self.judge.crowded_runs();
            let graded = self.grade(*slot);
            // A classmate's program may have filled the disk.
            let is_in_doubt = !is_alone
                && !graded.as_ref().is_ok_and(|it| {
                    it.result.has_full_marks() || self.judge.crowded_runs() == crowded_before
                });
            if is_in_doubt {
                crowded_out
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(work.clone());
                return Ok(None);
            }
            let summary = match graded {
                Ok(graded) => {
                    self.folder.cache(key, &graded.result)?;
                    let summary = ResultSummary::of(&graded.result);
                    if !summary.has_full_marks || reuses_judged_build(&graded.spec) {
                        self.records.offer(key, graded);
                    }
                    Ok(summary)
                }
                Err(error) => Err(format!("{error:#}")),
            };
            listener(Event::OneDone).map(|()| Some((key.clone(), summary)))
        };
        listener(Event::Starting("Grading", self.pending.len()))?;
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
        let graded = together.and_then(|first| {
            first
                .into_iter()
                .map(Ok)
                .chain(again.iter().map(|work| run_one(work, true)))
                .collect::<Result<Vec<_>>>()
        });
        listener(Event::AllDone)?;
        let mut failures = HashMap::new();
        for (key, summary) in graded?.into_iter().flatten() {
            match summary {
                Ok(summary) => drop(self.summaries.insert(key, summary)),
                Err(failure) => drop(failures.insert(key, failure)),
            }
        }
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

    fn grade(&self, (team, problem): Slot) -> Result<GradedProgram<'a>> {
        let program = self.class.program(team, problem);
        let problem = &self.class.assignment.problems[problem];
        let judge = self.judge.of(problem);
        let graded = judge.grade_and_flag(program.context("there is no program")?)?;
        ensure_memory_checked(problem, &graded.result).map(|()| graded)
    }

    /// The result of a program that is not in the queue.
    pub fn grade_also(&self, problem: usize, program: &Program) -> Result<ProblemResult> {
        let judge = self.judge.of(&self.class.assignment.problems[problem]);
        Ok(judge.grade_and_flag(program)?.result)
    }

    /// A wrong program's record. One that was not kept, or whose result came from the cache, is
    /// made again.
    pub fn take_record(&self, slot: Slot) -> Result<GradedProgram<'a>> {
        let kept = self
            .summary(slot)
            .and_then(|(key, _)| self.records.take(key));
        kept.map_or_else(|| self.grade(slot), Ok)
    }

    /// The build of a program with full marks, if it was kept for the check of the class.
    pub fn take_build(&self, key: &str) -> Option<Built> {
        self.summaries.get(key).filter(|it| it.has_full_marks)?;
        self.records.take(key)?.spec.into_judged()
    }

    /// The key and the summary of a program that has been graded.
    pub fn summary(&self, slot: Slot) -> Option<(&str, &ResultSummary)> {
        let key = self.keys.get(&slot)?.as_ref().ok()?;
        Some((key, self.summaries.get(key)?))
    }

    pub fn has_wrong_programs(&self) -> bool {
        self.summaries
            .values()
            .any(|summary| !summary.has_full_marks)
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
