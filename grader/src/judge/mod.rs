//! Grades one program on one problem, and returns the result as data.
//!
//! A student's failure is a value. An `Err` is always the grader's or the assignment's.

mod build;
mod cases;
mod dialects;
mod ending;
mod fresh;
mod hints;
mod leash;
mod memory;
mod once;
mod reproduce;
mod run;
mod score;
mod sources;
mod toolchain;
mod trial;
mod validator;
mod workshop;

use std::collections::HashMap;
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use self::build::{Built, Library, Recipe};
use self::hints::Edited;
use self::once::Once;
pub use self::reproduce::ByHand;
pub use self::workshop::Workshop;
use crate::assignment::{Assignment, Case, Checker, Problem};
use crate::language::{LANGUAGES, Language};
use crate::program::Program;
use crate::result::ProblemResult;
use crate::sandbox::Layers;

pub const DEFAULT_SEED: u64 = 1;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: u64,
    pub sanitize: bool,
    /// Go on even if nothing keeps a program away from the user's files.
    pub allow_unconfined: bool,
}

pub struct Judge<'a> {
    problems: Vec<ProblemJudge<'a>>,
    workshop: Arc<Workshop>,
}

/// One problem, and all that is made for it once and then shared by every student.
struct ProblemJudge<'a> {
    problem: &'a Problem,
    options: Options,
    /// For each language. Problems with the same support files and flags share one.
    libraries: [Arc<Once<Option<Library>>>; LANGUAGES.len()],
    model: Once<Built>,
    validator: Once<Built>,
    /// The stored cases and then the fresh ones, once the model has passed them all.
    cases: Once<Vec<Case>>,
    edited: Vec<Edited<'a>>,
    workshop: Arc<Workshop>,
}

impl<'a> Judge<'a> {
    pub fn new(assignment: &'a Assignment, options: Options) -> Result<Self> {
        let workshop = Arc::new(Workshop::new()?);
        ensure!(
            options.allow_unconfined || workshop.sandbox.layers.protect_files(),
            "nothing on this machine can keep a submission away from your files: there is no Landlock, and no second user to run \
             it as. `grader doctor` says more. To grade all the same, in a virtual machine or an empty account, add --unconfined"
        );
        let mut libraries = HashMap::new();
        let judge = |problem: &'a Problem| ProblemJudge {
            problem,
            options,
            libraries: LANGUAGES
                .map(|language| Arc::clone(libraries.entry(library_inputs(problem, language)).or_default())),
            model: Once::default(),
            validator: Once::default(),
            cases: Once::default(),
            edited: Edited::all(
                &problem.mistakes,
                problem.cases.len() + problem.generator.as_ref().map_or(0, |fresh| fresh.cases.len()),
            ),
            workshop: workshop.clone(),
        };
        Ok(Self { problems: assignment.problems.iter().map(judge).collect(), workshop })
    }

    pub fn layers(&self) -> Layers {
        self.workshop.sandbox.layers
    }

    /// Differs whenever the result of [`Self::grade`] might.
    pub fn key(&self, problem: &Problem, program: &Program) -> Result<blake3::Hash> {
        let Options { seed, sanitize, .. } = self.of(problem)?.options;
        let settings = format!("{} {} {seed} {sanitize}", env!("GRADER_BUILD"), program.language.name);
        let compiler = &self.workshop.toolchain(program.language)?.version;
        let files = program.files.iter().flat_map(|file| [&file.name, &file.text]);
        let mut hasher = blake3::Hasher::new_keyed(problem.fingerprint.as_bytes());
        for part in [&settings, compiler].into_iter().chain(files) {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part.as_bytes());
        }
        Ok(hasher.finalize())
    }

    /// Makes the fresh cases and runs the model as a canary, once.
    pub fn prepare(&self, problem: &Problem) -> Result<()> {
        self.of(problem)?.cases().map(drop)
    }

    /// The result still holds the details of hidden cases.
    pub fn grade(&self, problem: &Problem, program: &Program) -> Result<ProblemResult> {
        let judge = self.of(problem)?;
        judge.grade(program, judge.options.sanitize)
    }

    pub fn grade_without_sanitizer(&self, problem: &Problem, program: &Program) -> Result<ProblemResult> {
        self.of(problem)?.grade(program, false)
    }

    /// Grades the program that the problem names as its `binary`, on the cases alone.
    pub fn grade_binary(&self, problem: &Problem, folder: &Path) -> Result<ProblemResult> {
        let name = problem
            .binary
            .as_ref()
            .with_context(|| format!("{}: --bin-dir needs a `binary` key in this problem", problem.place))?;
        self.of(problem)?.grade_binary(&folder.join(name))
    }

    /// The case with what the model prints and writes as its expected output.
    pub fn answered(&self, problem: &Problem, case: &Case) -> Result<Case> {
        self.of(problem)?.answered(case.clone())
    }

    fn of(&self, problem: &Problem) -> Result<&ProblemJudge<'a>> {
        self.problems
            .iter()
            .find(|judge| judge.problem.name == problem.name)
            .context("the problem is not this assignment's")
    }
}

/// All that a problem's compiled support files depend on.
fn library_inputs<'a>(problem: &'a Problem, language: &'static Language) -> impl Eq + Hash + use<'a> {
    let seen = problem
        .support
        .iter()
        .filter(|file| Language::of_file(&file.name).is_none_or(|other| other == language || other.c_family));
    let files: Vec<_> = seen.map(|file| (&file.name, &file.bytes)).collect();
    (language.name, files, problem.flags_in(language), problem.custom.is_some(), problem.support.is_empty())
}

impl ProblemJudge<'_> {
    fn recipe(&self, language: &'static Language) -> Result<Recipe<'_>> {
        let problem = self.problem;
        let recipe = Recipe {
            support: &problem.support,
            library: None,
            flags: problem.flags_in(language),
            custom: problem.custom.as_ref(),
        };
        let library = self.libraries[language.index()]
            .get(|| self.workshop.library(language, &recipe).context(problem.place.clone()))?;
        Ok(Recipe { library: library.as_ref(), ..recipe })
    }

    fn cases(&self) -> Result<&[Case]> {
        let problem = self.problem;
        let prepare = || {
            if let Some(tool) = problem
                .custom
                .as_ref()
                .and_then(|custom| custom.build.split_whitespace().next())
                .filter(|tool| ["make", "cmake"].contains(tool))
            {
                ensure!(
                    toolchain::on_path(tool).is_some(),
                    "{}: `build` needs `{tool}`, which is not on PATH",
                    problem.place
                );
            }
            let cases = [problem.cases.clone(), self.fresh_cases()?].concat();
            // With no model, nothing else would try the support files and the checker before a student does.
            for language in problem.languages.iter().filter(|it| it.c_family && !problem.support.is_empty()) {
                if self.workshop.toolchain(language).is_ok() {
                    self.recipe(language)?;
                }
            }
            if cases.iter().any(|case| matches!(case.checker, Checker::Program(_))) {
                validator::built(self)?;
            }
            let Some(model) = self.model()? else { return Ok(cases) };
            if let Some(failed) =
                self.try_cases(model, problem.model.as_ref(), &cases)?.0.iter().find(|tried| !tried.passed())
            {
                self.workshop.prove(model.language)?;
                bail!(
                    "{}: the model solution of `{}` fails case `{}`, so nobody was graded on it. {}\n\
                     Mend the model, or if the model is right, run `grader record`",
                    problem.place,
                    problem.name,
                    failed.case.name,
                    failed.check.message
                );
            }
            Ok(cases)
        };
        self.cases.get(prepare).map(Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::C;

    #[test]
    fn problems_with_the_same_support_files_share_one_compiled_library() {
        let assignment = Assignment::open(Path::new("cs113-hw4")).unwrap();
        let [koch, madlib, life] = [0, 1, 2].map(|index| library_inputs(&assignment.problems[index], &C));
        assert!(koch == madlib && madlib == life);
        let other = Assignment::open(Path::new("cs1312-hw9")).unwrap();
        assert!(library_inputs(&other.problems[0], &C) != library_inputs(&other.problems[1], &C));
    }
}
