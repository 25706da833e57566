//! Chooses the correct programs that a diagnosis may learn from.
//!
//! The choice depends on the class alone, so every shard and every run makes the same one. In a
//! large class a late submission seldom changes it.

use std::collections::{HashMap, HashSet};

use super::queue::GradingQueue;
use crate::diagnose::Peers;
use crate::gradebook::Class;
use crate::language::Program;
use crate::text::digest;

/// How many teams are looked at. A shard has to know all their results.
const SAMPLE: usize = 120;
/// For one problem in one language.
const MOST_PROGRAMS: usize = 40;

/// A team has one program for a problem, so a wrong program's own authors are never among these.
pub struct Classmates(HashMap<(usize, &'static str), Chosen>);

#[derive(Default)]
struct Chosen {
    peers: Peers,
    digest: String,
}

impl Classmates {
    /// The teams to choose from, in an order that is as good as random.
    pub fn sample(class: &Class) -> Vec<usize> {
        let mut teams = class.shard(0, 1);
        teams.sort_by_cached_key(|&team| digest(class.ids(team)));
        teams.truncate(SAMPLE);
        teams
    }

    /// `graded` has the results of [`Self::sample`].
    pub fn choose(class: &Class, graded: &GradingQueue) -> Self {
        let (mut classmates, mut seen) = (Self(HashMap::new()), HashSet::new());
        for language in class.assignment.languages.names() {
            let problems = 0..class.assignment.problems.len();
            classmates
                .0
                .extend(problems.map(|problem| ((problem, language), Chosen::default())));
        }
        for team in Self::sample(class) {
            for problem in 0..class.assignment.problems.len() {
                if let Some((key, summary)) = graded.summary((team, problem))
                    && let Some(program) = class.program(team, problem)
                    && summary.has_full_marks
                    && seen.insert(key)
                {
                    let chosen = classmates
                        .0
                        .entry((problem, &program.language.name))
                        .or_default();
                    if chosen.peers.programs.len() < MOST_PROGRAMS {
                        chosen.peers.programs.push(program.clone());
                        chosen.digest = digest([&chosen.digest, key]);
                    }
                }
            }
        }
        classmates
    }

    /// Those for a program's problem and language, and a digest of them all.
    pub fn of(&self, problem: usize, program: &Program) -> (&Peers, &str) {
        let language: &'static str = &program.language.name;
        let chosen = &self.0[&(problem, language)];
        (&chosen.peers, &chosen.digest)
    }
}
