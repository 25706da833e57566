//! Grades one program on one problem, and returns the result as data.
//!
//! A student's failure is a value. An `Err` is always the grader's or the assignment's.

mod asks_again;
mod case_result;
mod cases;
mod dialogues;
mod doubts;
mod failed_cells;
mod fresh;
mod grade;
mod graded;
mod hints;
mod leaks;
mod memory;
mod missing_input;
mod other_answers;
mod problem_judge;
mod remarks;
mod reproduce;
mod requirements;
mod retries;
mod review;
mod run_record;
mod score;
mod screen;
pub mod sentences;
mod setup;
mod source_rules;
mod student_suite;
mod student_tests;
mod suites;
mod tampering;
mod test_runs;
mod together;
mod unset;
mod versions;
mod warnings;
mod wrong_programs;

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::sync::Arc;

use anyhow::{Result, ensure};

pub use self::case_result::{CaseResult, WRONG_STATUS};
pub use self::doubts::ensure_memory_checked;
pub use self::graded::GradedProgram;
pub use self::problem_judge::ProblemJudge;
pub use self::reproduce::ByHand;
pub use self::requirements::requirements;
pub use self::run_record::WrongOutput;
pub use self::setup::{Options, Setup};
pub use self::unset::UNSET_MEMORY;
use crate::language::{DataFile, Language};
use crate::model::{Assignment, Problem};
use crate::run::{Runner, check_inherited_limits};
use crate::sandbox::Layers;

pub struct Judge<'a> {
    /// By name.
    problems: BTreeMap<&'a str, ProblemJudge<'a>>,
    runner: Arc<Runner>,
}

impl<'a> Judge<'a> {
    pub fn new(assignment: &'a Assignment, options: Options) -> Result<Self> {
        let runner = Arc::new(Runner::new(&assignment.languages)?);
        ensure!(
            options.allow_unconfined || runner.sandbox.layers.protect_files(),
            "nothing on this machine can keep a submission away from your files: there is no \
             Landlock, and no second user to run it as. `grader doctor` says more. To grade all \
             the same, in a virtual machine or an empty account, add --unconfined"
        );
        let mut shared = HashMap::new();
        let judge = |problem: &'a Problem| {
            let library = |language: &'static Language| {
                (
                    language.name.as_str(),
                    Arc::clone(shared.entry(library_inputs(problem, language)).or_default()),
                )
            };
            let libraries = assignment.languages.iter().map(library).collect();
            let setup = Setup::new(problem, options, runner.clone(), libraries);
            (problem.name.as_str(), ProblemJudge::new(setup))
        };
        Ok(Self {
            problems: assignment.problems.iter().map(judge).collect(),
            runner,
        })
    }

    /// For when one person waits for one submission, and no class keeps the other cores busy.
    pub fn use_spare_cores(&self) {
        // Each may run a program that takes all the memory that it is allowed.
        const MOST: usize = 3;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.runner.spare.add((cores - 1).min(MOST));
    }

    pub fn layers(&self) -> Layers {
        self.runner.sandbox.layers
    }

    /// How many runs so far have seen the disk nearly full.
    pub fn crowded_runs(&self) -> usize {
        self.runner.sandbox.crowded_runs()
    }

    /// Fails if the grader was started under limits that could fail a right program.
    pub fn check_inherited_limits(&self) -> Result<()> {
        self.problems
            .values()
            .try_for_each(|judge| check_inherited_limits(judge.setup.problem.limits))
    }

    /// Fails if this machine lacks the language's compiler or interpreter.
    pub fn find_tool(&self, language: &Language) -> Result<()> {
        self.runner.toolchain(language).map(drop)
    }

    /// Runs every model, so that a broken assignment is found before a student finds it.
    pub fn prepare_all(&self, assignment: &Assignment) -> Result<()> {
        assignment
            .automatic()
            .try_for_each(|it| self.of(it).prepare().map(drop))
    }

    pub fn of(&self, problem: &Problem) -> &ProblemJudge<'a> {
        &self.problems[problem.name.as_str()]
    }
}

/// All that a problem's compiled support files depend on. Problems that agree in it share them.
fn library_inputs<'a>(
    problem: &'a Problem,
    language: &'static Language,
) -> impl Eq + Hash + use<'a> {
    let is_seen = |file: &&DataFile| {
        problem
            .known_languages
            .of_file(&file.name)
            .is_none_or(|other| other.preprocess.is_some())
    };
    let files: Vec<_> = problem
        .support_and_paths(Some(language))
        .map(|(file, _)| file)
        .filter(is_seen)
        .map(|file| (&file.name, &file.bytes))
        .collect();
    (
        &language.name,
        files,
        problem.flags_in(language),
        problem.custom.is_some() || !problem.harnesses.is_empty(),
        problem.support_in(language).is_empty(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn problems_with_the_same_support_files_share_one_compiled_library() {
        let [first, second] =
            crate::builtin::BUILT_IN.map(|name| crate::load::open(name.as_ref()).unwrap());
        let c = first.problems[0].languages[0];
        let [koch, madlib, life] = [0, 1, 2].map(|index| library_inputs(&first.problems[index], c));
        assert!(koch == madlib && madlib == life);
        assert!(library_inputs(&second.problems[0], c) != library_inputs(&second.problems[1], c));
    }
}
