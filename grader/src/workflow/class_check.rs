//! Tries the programs that pass every case on made inputs, beside the model.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::event::{Event, Listener};
use super::parallel::in_parallel;
use super::queue::GradingQueue;
use crate::gradebook::Class;
use crate::judge::{Judge, ProblemJudge};
use crate::language::Program;
use crate::model::Problem;
use crate::store::{ProblemCheck, ResultsFolder, build_id};
use crate::suggest::{Ballot, Depth, Poll, Pool, Vote};
use crate::text::{count, digest};

/// With fewer, there is no majority to be in.
const FEWEST_PROGRAMS: usize = 2;
pub const TRYING: &str = "Trying more inputs on";

/// Each program's votes, as far as the cache lacks them.
pub fn collect_votes(
    (judge, folder): (&ProblemJudge, &ResultsFolder),
    ballot: &Ballot,
    programs: &[&Program],
    graded: Option<&GradingQueue>,
    listener: Listener,
) -> Result<Vec<Vec<Vote>>> {
    let inputs = ballot.digest();
    let votes_of = |program: &&Program| {
        let key = judge.key(program)?;
        let judged = graded.and_then(|it| it.take_build(&key));
        let key = format!("votes of {key} on {inputs}");
        let votes = folder.cached(&key).or_else(|_| {
            let votes = ballot.votes_of(program, judged)?;
            folder.cache(&key, &votes).map(|()| votes)
        })?;
        listener(Event::OneDone).map(|()| votes)
    };
    in_parallel(programs.iter().collect(), votes_of)
}

fn problem_digest(problem: &Problem) -> String {
    digest([
        problem.fingerprint.as_bytes(),
        format!("{:?}", problem.refused).as_bytes(),
    ])
}

/// Drops what was found under other cases, since a new one may be the very input.
pub fn forget_outdated(class: &Class) -> Result<()> {
    let mut checks = class.checks().clone();
    let is_current = |name: &str, check: &ProblemCheck| {
        class
            .assignment
            .problem(name)
            .is_ok_and(|it| problem_digest(it) == check.problem)
    };
    checks
        .problems
        .retain(|name, check| is_current(name, check));
    class.store_checks(checks)
}

/// By their keys, so that copies count once. Each has its teams, and whether those have full marks.
type Passing<'p> = BTreeMap<&'p str, (&'p Program, Vec<usize>, bool)>;

pub struct ClassChecker<'a> {
    pub class: &'a Class<'a>,
    pub judge: &'a Judge<'a>,
    pub folder: &'a ResultsFolder,
    pub graded: &'a GradingQueue<'a>,
    /// As they were typed: the assignment and the results folder.
    pub paths: [&'a Path; 2],
}

impl ClassChecker<'_> {
    /// Returns whether it found anything new. A failure is a warning, since no grade rests on this.
    pub fn run(&self, listener: Listener) -> Result<bool> {
        let mut checks = self.class.checks().clone();
        let mut is_new = false;
        let problems = &self.class.assignment.problems;
        let passing = Vec::from_iter((0..problems.len()).map(|it| self.passing(it)));
        listener(Event::Starting(
            TRYING,
            passing.iter().map(BTreeMap::len).sum(),
        ))?;
        let check = |(index, passing): (usize, _)| {
            let old = checks.problems.get(&problems[index].name);
            Ok(self.check(index, passing, old, listener))
        };
        let all = in_parallel(passing.into_iter().enumerate().collect(), check)?;
        listener(Event::AllDone)?;
        for (problem, new) in problems.iter().zip(all) {
            let old = checks.problems.remove(&problem.name).unwrap_or_default();
            let new = new.or_else(|error| {
                let name = &problem.name;
                let warning = format!("warning: {name} was not tried on more inputs, which changes no grade: {error:#}");
                listener(Event::Trouble(&warning)).map(|()| None)
            })?;
            let found = new.clone().unwrap_or_default();
            is_new |= (found.failures, found.doubtful_failures, found.against_model)
                != (old.failures, old.doubtful_failures, old.against_model);
            checks
                .problems
                .extend(new.map(|it| (problem.name.clone(), it)));
        }
        self.class.store_checks(checks)?;
        Ok(is_new)
    }

    fn passing(&self, index: usize) -> Passing<'_> {
        let (class, mut passing) = (self.class, Passing::new());
        for team in 0..class.team_count() {
            if let Some((key, summary)) = self.graded.summary((team, index))
                && let Some(program) = class.program(team, index).filter(|_| summary.passes_cases)
            {
                passing
                    .entry(key)
                    .or_insert((program, Vec::new(), summary.has_full_marks))
                    .1
                    .push(team);
            }
        }
        passing
    }

    fn check(
        &self,
        index: usize,
        passing: Passing,
        old: Option<&ProblemCheck>,
        listener: Listener,
    ) -> Result<Option<ProblemCheck>> {
        let (class, problem) = (self.class, &self.class.assignment.problems[index]);
        if passing.len() < FEWEST_PROGRAMS || problem.model.is_none() {
            return Ok(None);
        }
        let [assignment, results] = self.paths.map(|it| it.to_string_lossy());
        let command = shlex::try_join([
            "grader",
            "suggest",
            &assignment,
            "--problem",
            &problem.name,
            "--class",
            &results,
        ])?;
        let teams = format!(
            "{:?}",
            Vec::from_iter(passing.values().map(|it| it.1.len()))
        );
        let mut check = ProblemCheck {
            problem: problem_digest(problem),
            class: digest(
                [build_id(), &command, &teams]
                    .into_iter()
                    .chain(passing.keys().copied()),
            ),
            ..ProblemCheck::default()
        };
        if let Some(old) = old.filter(|it| it.class == check.class) {
            return Ok(Some(old.clone()));
        }
        let judge = self.judge.of(problem);
        let Ok(mut pool) = Pool::explore(judge, Depth::Fairness)? else {
            return Ok(Some(check));
        };
        let passing = Vec::from_iter(passing.into_values());
        let (ballot, programs) = (
            Ballot::new(&pool),
            Vec::from_iter(passing.iter().map(|it| it.0)),
        );
        let votes = collect_votes(
            (judge, self.folder),
            &ballot,
            &programs,
            Some(self.graded),
            listener,
        )?;
        let found = Poll::new(&pool, &ballot, &programs, &votes).check(&mut pool, false)?;
        for exposure in found.exposures {
            let exposed = || exposure.programs.iter().map(|&it| &passing[it]);
            let teams = Vec::from_iter(exposed().flat_map(|it| &it.1));
            let lead = match (exposed().all(|it| it.2), teams.len()) {
                (true, 1) => "with full marks is",
                (true, _) => "with full marks are",
                (false, 1) => "that passes every case is",
                (false, _) => "that pass every case are",
            };
            let doubt = exposure
                .doubt
                .as_ref()
                .map(|it| format!(", if the task allows that input ({it})"));
            let text = format!(
                "{} {lead} wrong on {}{}. No score changes until you add the case: `{command}`",
                count(teams.len(), "program"),
                exposure.input,
                doubt.unwrap_or_default()
            );
            let digests = teams
                .into_iter()
                .filter_map(|&team| class.program_digest(team, index));
            let failures = match exposure.doubt {
                Some(_) => &mut check.doubtful_failures,
                None => &mut check.failures,
            };
            failures.push((text, digests.collect()));
        }
        check.against_model = found.against_model;
        Ok(Some(check))
    }
}
