//! One problem, and the programs of the instructor's that are built once for all its students.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, Result, bail};

use super::sentences;
use crate::builtin::checker_of;
use crate::compare::{Checker, UNINFORMED, Values};
use crate::language::{Language, Program};
use crate::model::{Case, DEFAULT_SEED, Entry, Problem, TestList};
use crate::rules::needs_preprocessing;
use crate::run::{
    Build, BuildSpec, Built, Library, Once, Recipe, Run, Runner, build_tool, execute, prove,
};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: u64,
    pub sanitize: bool,
    /// Go on even if nothing keeps a program away from the user's files.
    pub allow_unconfined: bool,
}

impl Options {
    /// For running the instructor's own programs.
    pub const FOR_AUTHORING: Self = Self {
        seed: DEFAULT_SEED,
        sanitize: false,
        allow_unconfined: true,
    };
}

/// The compiled support files, by the language's name.
type Libraries = HashMap<&'static str, Arc<Once<Option<Arc<Library>>>>>;

pub struct Setup<'a> {
    pub problem: &'a Problem,
    pub options: Options,
    pub runner: Arc<Runner>,
    libraries: Libraries,
    /// By the language's name.
    recipes: HashMap<&'static str, Once<Recipe>>,
    model: Once<BuildSpec>,
    checker_program: Once<Arc<Built>>,
    pub(super) test_list: Once<TestList>,
    /// The cases as they would be if prompts were free.
    pub freed_cases: Once<Vec<Case>>,
    pub(super) values: OnceLock<Values>,
    /// Whether the model asks again, by a digest of each run that has shown it.
    asks_again: Mutex<HashMap<String, bool>>,
}

impl<'a> Setup<'a> {
    pub fn new(
        problem: &'a Problem,
        options: Options,
        runner: Arc<Runner>,
        libraries: Libraries,
    ) -> Self {
        Self {
            problem,
            options,
            runner,
            recipes: libraries.keys().map(|&it| (it, Once::default())).collect(),
            libraries,
            model: Once::default(),
            checker_program: Once::default(),
            test_list: Once::default(),
            freed_cases: Once::default(),
            values: OnceLock::new(),
            asks_again: Mutex::default(),
        }
    }

    /// How an error names one of the instructor's programs, such as the "generator".
    pub fn name_of(&self, program: &str) -> String {
        format!(
            "{}: the {program} of `{}`",
            self.problem.place, self.problem.name
        )
    }

    pub fn recipe(&self, language: &'static Language) -> Result<&Recipe> {
        self.recipes[language.name.as_str()].get(|| self.make_recipe(language))
    }

    fn make_recipe(&self, language: &'static Language) -> Result<Recipe> {
        let problem = self.problem;
        let fresh = problem.generator.iter().flat_map(|it| &it.cases);
        let dialogue = problem
            .cases
            .iter()
            .chain(fresh)
            .find(|it| matches!(it.entry, Entry::Dialogue));
        let recipe = Recipe {
            support: problem.support_in(language).into(),
            harnesses: problem.harnesses[..].into(),
            is_library: !problem.needs_main(),
            judge: dialogue
                .map(|case| self.checker_program(case))
                .transpose()?
                .flatten()
                .cloned(),
            flags: Vec::from_iter(problem.flags_in(language).into_iter().map(str::to_owned)),
            custom: problem.custom.clone(),
            keep_preprocessed: problem
                .rules
                .iter()
                .flat_map(|set| &set.rules)
                .any(needs_preprocessing),
            ..Recipe::default()
        };
        let compile = || {
            let library = recipe.compile_support(&self.runner, language);
            Ok(library.context(problem.place.clone())?.map(Arc::new))
        };
        let library = self.libraries[language.name.as_str()].get(compile)?.clone();
        Ok(Recipe { library, ..recipe })
    }

    /// With the problem's own recipe. Nothing is built yet.
    pub fn spec(&self, program: &Program) -> Result<BuildSpec> {
        let recipe = self.recipe(program.language)?;
        let own =
            Some(self.problem.without_student_tests(program)).filter(|it| !it.files.is_empty());
        Ok(BuildSpec::new(
            own.unwrap_or_else(|| program.clone()),
            recipe.clone(),
        ))
    }

    /// With the recipe that builds it, if any does.
    pub fn build(&self, program: &Program) -> Result<BuildSpec> {
        self.spec(program)?.with_fallbacks(&self.runner)
    }

    pub fn model_spec(&self) -> Result<Option<&BuildSpec>> {
        let model = self.problem.model.as_ref();
        model
            .map(|it| self.model.get(|| self.build(it)))
            .transpose()
    }

    pub fn model(&self) -> Result<Option<&Built>> {
        let Some(spec) = self.model_spec()? else {
            return Ok(None);
        };
        let failure = match spec.plain(&self.runner)? {
            Build::Built(built) => return Ok(Some(built)),
            Build::Failed(failure) => failure,
        };
        prove(&self.runner, spec.program.language)?;
        let at = failure.location().map_or(String::new(), |at| {
            format!(" ({}/solution/{at})", self.problem.name)
        });
        let why = sentences::build_failure(failure, self.problem, spec.program.language);
        bail!(
            "{} does not build{at}. {why}\n{}",
            self.name_of("model solution"),
            failure.log
        )
    }

    /// Runs with the problem's limits, but for at most so many seconds.
    pub fn run_briefly(&self, built: &Built, case: &Case, seconds: f64) -> Result<Run> {
        let mut limits = self.problem.limits;
        limits.seconds = limits.seconds.min(seconds);
        execute(&self.runner, built, case, limits)
    }

    /// The checker program, if this case needs it.
    pub fn checker_program(&self, case: &Case) -> Result<Option<&Arc<Built>>> {
        let program = self
            .problem
            .checker_program
            .as_ref()
            .filter(|_| checker_of(&case.checker).traits().runs_program);
        let build = |program| {
            build_tool(&self.runner, program)
                .map(Arc::new)
                .with_context(|| self.name_of("checker program"))
        };
        program
            .map(|program| self.checker_program.get(|| build(program)))
            .transpose()
    }

    /// The `values` checker, with what it has learnt once the cases are prepared.
    pub fn values(&self) -> &Values {
        self.values.get().unwrap_or(&UNINFORMED)
    }

    pub fn checker(&self, case: &Case) -> &(dyn Checker + 'static) {
        match case.judges_values() {
            true => self.values(),
            false => checker_of(&case.checker),
        }
    }

    pub(super) fn known_asks(&self) -> MutexGuard<'_, HashMap<String, bool>> {
        self.asks_again
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
