//! Runs the judge on whatever the cache lacks. The cache is one file for each result, named by all that went into it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;

use anyhow::{Context, Result, bail};
use blake3::Hash;
use rayon::prelude::*;

use super::Class;
use crate::judge::Judge;
use crate::result::{ProblemResult, Verdict};

/// A team and a problem.
type Slot = (usize, usize);

pub struct Work<'a> {
    class: &'a Class<'a>,
    judge: &'a Judge<'a>,
    keys: HashMap<Slot, Result<Hash, String>>,
    /// One for each key that the cache lacks: identical programs are graded once.
    pending: Vec<(Slot, Hash)>,
    /// The grader's own failures, which are never cached.
    failures: HashMap<Hash, String>,
}

impl<'a> Work<'a> {
    /// With `afresh`, what is cached does not count.
    pub fn plan(class: &'a Class<'a>, judge: &'a Judge<'a>, teams: &[usize], afresh: bool) -> Self {
        let problems = &class.assignment.problems;
        let slots: Vec<Slot> =
            teams.iter().flat_map(|&team| (0..problems.len()).map(move |problem| (team, problem))).collect();
        let mut work = Self { class, judge, keys: HashMap::new(), pending: Vec::new(), failures: HashMap::new() };
        let look_up = |&(team, problem): &Slot| {
            let program = class.answers[team][problem].selection.program.as_ref()?;
            let key = judge.key(&problems[problem], program).map_err(|error| format!("{error:#}"));
            let lacking = key.as_ref().ok().copied().filter(|key| afresh || work.cached(key).is_err());
            Some(((team, problem), key, lacking))
        };
        let found: Vec<_> = slots.par_iter().filter_map(look_up).collect();
        let mut planned = HashSet::new();
        for (slot, key, lacking) in found {
            work.pending.extend(lacking.filter(|key| planned.insert(*key)).map(|key| (slot, key)));
            work.keys.insert(slot, key);
        }
        work
    }

    /// The number of programs.
    pub fn total(&self) -> usize {
        self.keys.len()
    }

    /// The number of programs that must be run.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Runs the model of each problem that has work, so that a broken one stops the run before any student is graded.
    pub fn prepare(&self) -> Result<()> {
        let problems = BTreeSet::from_iter(self.pending.iter().map(|((_, problem), _)| *problem));
        let prepare = |&problem: &usize| self.judge.prepare(&self.class.assignment.problems[problem]);
        problems.par_iter().map(prepare).collect::<Vec<_>>().into_iter().collect()
    }

    /// Fails only if the cache cannot be written. `done` is called after each program.
    pub fn run(&mut self, done: impl Fn() + Sync) -> Result<()> {
        let run_one = |&(slot, key): &(Slot, Hash)| {
            let failure = match self.grade(slot) {
                Ok(result) => {
                    self.class.folder.write(&cache_file(&key), serde_json::to_vec(&result)?).map(|()| None)?
                }
                Err(error) => Some((key, format!("{error:#}"))),
            };
            done();
            Ok(failure)
        };
        // Taken one at a time, since an endless loop costs a hundred times what a right answer does.
        let failures: Vec<_> = self.pending.iter().par_bridge().map(run_one).collect::<Result<_>>()?;
        self.failures = failures.into_iter().flatten().collect();
        Ok(())
    }

    /// Why the grader failed on this program, if it did.
    pub fn failure(&self, team: usize, problem: usize) -> Option<&String> {
        match self.keys.get(&(team, problem))? {
            Ok(key) => self.failures.get(key),
            Err(error) => Some(error),
        }
    }

    /// `None` where there is no program. The error is the grader's.
    pub(super) fn result(&self, team: usize, problem: usize) -> Option<Result<ProblemResult, String>> {
        if let Some(failure) = self.failure(team, problem) {
            return Some(Err(failure.clone()));
        }
        let key = self.keys.get(&(team, problem))?.as_ref().ok()?;
        Some(self.cached(key).map_err(|error| format!("{error:#}")))
    }

    fn grade(&self, (team, problem): Slot) -> Result<ProblemResult> {
        let program = self.class.answers[team][problem].selection.program.as_ref().context("there is no program")?;
        let result = self.judge.grade(&self.class.assignment.problems[problem], program)?;
        if let Some(check) = result.checks.iter().find(|check| check.verdict == Verdict::GraderError) {
            bail!("{}: {}", check.name, check.message);
        }
        Ok(result)
    }

    /// A file that is damaged counts as absent.
    fn cached(&self, key: &Hash) -> Result<ProblemResult> {
        let path = self.class.folder.path(&cache_file(key));
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(&path)?)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}

fn cache_file(key: &Hash) -> String {
    format!("cache/{}.json", key.to_hex())
}
