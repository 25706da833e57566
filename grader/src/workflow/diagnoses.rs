//! Diagnoses a class's wrong programs, as far as the cache lacks their diagnoses.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::classmates::Classmates;
use super::event::{DIAGNOSING, Event, Listener};
use super::guarded::diagnose_guarded;
use super::queue::{GradingQueue, Slot};
use crate::diagnose::Diagnosis;
use crate::gradebook::{Class, GradedFix, Judged};
use crate::language::SourceFile;
use crate::store::{ResultsFolder, SUGGESTED_FIXES};
use crate::text::count;

pub struct DiagnosisQueue<'a> {
    class: &'a Class<'a>,
    folder: &'a ResultsFolder,
    pub graded: &'a GradingQueue<'a>,
    classmates: Classmates,
    known: HashMap<Slot, Diagnosis>,
    /// By key, so that identical programs are diagnosed once.
    pending: BTreeMap<String, Vec<Slot>>,
}

impl<'a> DiagnosisQueue<'a> {
    /// With `afresh`, what is cached does not count.
    pub fn plan(
        class: &'a Class<'a>,
        folder: &'a ResultsFolder,
        graded: &'a GradingQueue<'a>,
        classmates: Classmates,
        teams: &[usize],
        afresh: bool,
    ) -> Self {
        let mut queue = Self {
            class,
            folder,
            graded,
            classmates,
            known: HashMap::new(),
            pending: BTreeMap::new(),
        };
        let problems = 0..class.assignment.problems.len();
        let slots: Vec<Slot> = teams
            .iter()
            .flat_map(|&team| problems.clone().map(move |problem| (team, problem)))
            .collect();
        let look_up = |&slot: &Slot| {
            let [alone, with_classmates] = queue.keys(slot)?;
            let cached = folder
                .cached(&alone)
                .or_else(|_| folder.cached(&with_classmates));
            Some((slot, alone, cached.ok().filter(|_| !afresh)))
        };
        for (slot, key, cached) in slots.par_iter().filter_map(look_up).collect::<Vec<_>>() {
            match cached {
                Some(diagnosis) => drop(queue.known.insert(slot, diagnosis)),
                None => queue.pending.entry(key).or_default().push(slot),
            }
        }
        queue
    }

    /// The cache's keys for a diagnosis that does not rest on the classmates, and for one that
    /// does. `None` if there is nothing to diagnose.
    fn keys(&self, (team, problem): Slot) -> Option<[String; 2]> {
        let (key, summary) = self.graded.summary((team, problem))?;
        let (_, classmates) = self
            .classmates
            .of(problem, self.class.program(team, problem)?);
        let seconds = self.class.assignment.search_seconds;
        let alone = format!("diagnosis of {key} {} in {seconds}", summary.verdicts);
        let with_classmates = format!("{alone} among {classmates}");
        (!summary.has_full_marks && self.class.is_begun(team, problem))
            .then_some([alone, with_classmates])
    }

    /// Returns the teams that have a new diagnosis. Each is cached as soon as it is made. One that
    /// fails is a warning, and is tried again by the next run.
    pub fn run(&mut self, listener: Listener) -> Result<Vec<usize>> {
        let pending = Vec::from_iter(std::mem::take(&mut self.pending).into_values());
        if pending.is_empty() {
            return Ok(Vec::new());
        }
        listener(Event::Progress(&format!(
            "Looking for the mistakes in {}. The grades are done, so this can be stopped.",
            count(pending.len(), "program")
        )))?;
        listener(Event::Starting(DIAGNOSING, pending.len()))?;
        let run_one = |slots: Vec<Slot>| {
            let diagnosis = self.diagnose(slots[0]);
            listener(Event::OneDone).map(|()| (slots, diagnosis))
        };
        let done: Result<Vec<_>> = pending.into_iter().par_bridge().map(run_one).collect();
        listener(Event::AllDone)?;

        let (mut teams, mut failures, mut explained, mut fixed) = (Vec::new(), Vec::new(), 0, 0);
        for (slots, diagnosis) in done? {
            match diagnosis {
                Ok(diagnosis) => {
                    explained += usize::from(!diagnosis.findings.is_empty());
                    fixed += usize::from(diagnosis.fix.is_some());
                    teams.extend(slots.iter().map(|(team, _)| *team));
                    self.known
                        .extend(slots.into_iter().map(|slot| (slot, diagnosis.clone())));
                }
                Err(error) => failures.push((slots[0], error)),
            }
        }
        if let Some(((team, problem), error)) = failures.iter().min_by_key(|(slot, _)| slot) {
            listener(Event::Trouble(&format!(
                "warning: {} could not be diagnosed, which changes no grade.\n{} {}: {error:#}",
                count(failures.len(), "program"),
                self.class.ids(*team).join(", "),
                self.class.assignment.problems[*problem].name
            )))?;
        }
        let fixes = match fixed {
            0 => String::new(),
            _ => format!(", and a fix for {fixed}, in {SUGGESTED_FIXES}/"),
        };
        listener(Event::Progress(&format!(
            "Found a mistake in {}{fixes}.",
            count(explained, "program")
        )))?;
        teams.sort_unstable();
        teams.dedup();
        Ok(teams)
    }

    fn diagnose(&self, (team, problem): Slot) -> Result<Diagnosis> {
        let program = self
            .class
            .program(team, problem)
            .context("there is no program")?;
        let graded = self.graded.take_record((team, problem))?;
        let (peers, _) = self.classmates.of(problem, program);
        let diagnosis = diagnose_guarded(&graded, peers, self.class.assignment.search_seconds)?;
        if let Some(keys) = self.keys((team, problem)) {
            self.folder.cache(
                &keys[usize::from(diagnosis.rests_on_classmates)],
                &diagnosis,
            )?;
        }
        Ok(diagnosis)
    }

    /// The judge's result, with its diagnosis if there is one yet.
    pub fn judged(&self, team: usize, problem: usize) -> Judged {
        let mut judged = self.graded.judged(team, problem);
        if let (Judged::Graded(result), Some(diagnosis)) =
            (&mut judged, self.known.get(&(team, problem)))
        {
            diagnosis.add_to(result);
        }
        judged
    }

    pub fn graded_fix(&self, team: usize, problem: usize) -> Option<GradedFix<'_>> {
        let diagnosis = self.known.get(&(team, problem))?;
        diagnosis
            .fix
            .as_deref()
            .zip(diagnosis.fixed_result.as_ref())
    }

    /// A team's fixed files, named as they would be in `fixes/STUDENT/`.
    pub fn fixes(&self, team: usize) -> Vec<SourceFile> {
        let mut files: Vec<SourceFile> = Vec::new();
        for problem in 0..self.class.assignment.problems.len() {
            let fix = self
                .known
                .get(&(team, problem))
                .and_then(|it| it.fix.as_ref());
            // A decision on a wording may have made it needless.
            let decided = || self.class.decided(problem, self.judged(team, problem));
            let fix = fix.filter(|_| decided().is_some_and(|it| it.suggested_fix.is_some()));
            for file in fix.into_iter().flatten() {
                let name = self.class.name_in_fixes(team, problem, &file.name);
                // A file that serves two problems can hold only one of their fixes.
                if files.iter().all(|other| other.name != name) {
                    files.push(SourceFile {
                        name,
                        text: file.text.clone(),
                    });
                }
            }
        }
        files
    }
}
