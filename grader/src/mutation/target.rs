//! The program that is searched, and how versions of it are built.

use anyhow::Result;

use super::alignment::Pool;
use super::budget::Budget;
use super::schema::Schema;
use super::trial_build::{TrialBuild, Versions, prepared};
use crate::builtin::checker_of;
use crate::edits::change::Change;
use crate::edits::code::Code;
use crate::edits::gaps::Gap;
use crate::judge::Setup;
use crate::language::{FixRules, Node, Program, Switch};
use crate::model::Case;
use crate::run::{Build, BuildKind, BuildSpec, Built, TrialEnd};

/// How often a build is tried again without the changes that it failed on.
const MOST_BUILDS: usize = 6;

/// A program and the one of its files that is changed.
pub struct Target<'a> {
    pub setup: &'a Setup<'a>,
    /// The whole program, with the recipe that builds it.
    pub spec: BuildSpec,
    pub file: usize,
    pub fixes: &'static FixRules,
    /// Whether each version has to be built and run as any program is.
    pub is_plain: bool,
}

/// The file that does most of the work.
pub fn longest_file(program: &Program) -> usize {
    let files = program.files.iter().enumerate();
    let code = files.filter(|(_, it)| program.language.is_source(&it.name));
    code.max_by_key(|(_, file)| file.text.len())
        .map_or(0, |(index, _)| index)
}

impl<'a> Target<'a> {
    /// `None` in a language that cannot be searched.
    pub fn new(setup: &'a Setup<'a>, spec: &BuildSpec, file: usize) -> Option<Self> {
        let fixes = spec.program.language.fixes()?;
        let writes_files = |case: &Case| {
            let traits = checker_of(&case.checker).traits();
            !case.expected_files.is_empty()
                || !traits.reads_extensions.is_empty()
                || traits.is_interactive
        };
        let mut program = spec.program.clone();
        program.surroundings.originals.clear();
        Some(Self {
            setup,
            spec: spec.with_program(program),
            file,
            fixes,
            is_plain: setup.problem.cases.iter().any(writes_files)
                || setup.problem.suites().any(|(_, suite)| suite.forks()),
        })
    }

    pub fn text(&self) -> &str {
        &self.spec.program.files[self.file].text
    }

    /// As many steps as take a twentieth of a second.
    pub fn most_fuel(&self) -> u64 {
        50_000_000 / self.fixes.costs.thousand_steps
    }

    pub fn with_text(&self, text: &str) -> Program {
        let mut program = self.spec.program.clone();
        text.clone_into(&mut program.files[self.file].text);
        program
    }

    /// The program as it is, with the statements watched. Where the driver cannot run it, this and
    /// all later builds are plain.
    pub fn first_build(&mut self, case: &Case, budget: &mut Budget) -> Result<Option<TrialBuild>> {
        let text = self.text().to_owned();
        if !self.is_plain
            && let Some(tree) = self.spec.program.language.parse([text.as_str()])
        {
            let code = Code::new(&tree, self.fixes);
            if let Some(build) = self.watched_build(&code, &[], budget)?
                && let runs = build.run_unchanged(self.setup, &[(case, 1)], budget)?
                // The case may never come to this file.
                && (runs[0].trial.steps > 0 || runs[0].trial.end != TrialEnd::Crashed)
            {
                return Ok(Some(build));
            }
        }
        self.is_plain = true;
        self.build_alone(&text, budget)
    }

    /// The statements whose running a trial can report.
    pub fn watched<'t>(code: &Code<'t>) -> Vec<Node<'t>> {
        let gaps = Gap::all(code).into_iter();
        let before = gaps.filter(|gap| code.is_in_block(gap.beside) && !gap.is_after);
        before.map(|gap| gap.beside).collect()
    }

    pub fn watched_build(
        &self,
        code: &Code,
        changes: &[Change],
        budget: &mut Budget,
    ) -> Result<Option<TrialBuild>> {
        let watched = Vec::from_iter(Self::watched(code).iter().map(|it| it.bytes().start));
        self.shared(code, changes, &watched, budget)
    }

    /// One version, by itself. `None` if it does not build.
    pub fn build_alone(&self, text: &str, budget: &mut Budget) -> Result<Option<TrialBuild>> {
        if self.is_plain {
            budget.spend_on_build(self.fixes, text.len());
            let changed = self.spec.with_program(self.with_text(text));
            let built = changed.into_built(&self.setup.runner, BuildKind::Plain)?;
            return Ok(built.map(|built| self.trial_build(built, text, Versions::Plain)));
        }
        match self.spec.program.language.parse([text]) {
            Some(tree) => self.shared(&Code::new(&tree, self.fixes), &[], &[], budget),
            None => Ok(None),
        }
    }

    /// Holds as many of the changes as build.
    pub fn shared(
        &self,
        code: &Code,
        changes: &[Change],
        watched: &[usize],
        budget: &mut Budget,
    ) -> Result<Option<TrialBuild>> {
        let schema = |switch: &Switch, held: &[usize]| {
            let held = Vec::from_iter(held.iter().map(|&it| (it, &changes[it])));
            Schema::new(code, switch, &held, watched)
        };
        self.build_what_builds(code, changes.len(), schema, budget)
    }

    /// Holds as many of the alignments as build.
    pub fn pooled(
        &self,
        code: &Code,
        pool: &Pool,
        budget: &mut Budget,
    ) -> Result<Option<TrialBuild>> {
        let schema = |switch: &Switch, held: &[usize]| pool.schema(code, switch, held);
        self.build_what_builds(code, pool.alignments.len(), schema, budget)
    }

    /// `schema` writes the source that holds some of `count` changes, or alignments.
    fn build_what_builds(
        &self,
        code: &Code,
        count: usize,
        schema: impl Fn(&Switch, &[usize]) -> Schema,
        budget: &mut Budget,
    ) -> Result<Option<TrialBuild>> {
        let Some(switch) = &self.fixes.trial.switch else {
            let built = self.build_text(code.text(), budget)?.and_then(Build::built);
            let versions = Versions::Texts(self.fixes);
            return Ok(built.map(|it| self.trial_build(it, code.text(), versions)));
        };
        let mut held = Vec::from_iter(0..count);
        for _ in 0..MOST_BUILDS {
            let schema = schema(switch, &held);
            let failure = match self.build_text(&schema.text, budget)? {
                Some(Build::Built(built)) => {
                    let (choices, starts) = (schema.choices, schema.starts);
                    let versions = Versions::Switched { choices, starts };
                    return Ok(Some(self.trial_build(built, code.text(), versions)));
                }
                Some(Build::Failed(failure)) if !held.is_empty() && !budget.is_spent() => failure,
                _ => break,
            };
            let name = &self.spec.program.files[self.file].name;
            let places = failure.whole_log.error_locations(&self.spec.program);
            let lines = places
                .iter()
                .filter(|at| at.file == *name)
                .map(|at| at.line - 1);
            let blamed = schema.blame(&lines.collect());
            if blamed.is_empty() {
                held.truncate(held.len() / 3);
            }
            held.retain(|number| !blamed.contains(number));
        }
        Ok(None)
    }

    fn build_text(&self, text: &str, budget: &mut Budget) -> Result<Option<Build>> {
        let program = self.with_text(&prepared(self.fixes, text.to_owned()));
        let changed = self.spec.with_program(program);
        let build = changed.build_uncached(&self.setup.runner, BuildKind::Trials)?;
        // A build that fails generates no code, and costs less.
        let is_built = matches!(build, Some(Build::Built(_)));
        let share = if is_built { 1 } else { 3 };
        for _ in 0..self.spec.recipe.harnesses.len().max(1) {
            budget.spend_on_build(self.fixes, text.len() / share);
        }
        Ok(build)
    }

    pub fn trial_build(&self, built: Built, text: &str, versions: Versions) -> TrialBuild {
        TrialBuild {
            built,
            file: self.spec.program.files[self.file].name.clone(),
            text: text.to_owned(),
            costs: self.fixes.costs,
            versions,
        }
    }
}
