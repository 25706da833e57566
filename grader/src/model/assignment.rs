//! An assignment and its problems.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use regex::Regex;

use super::case::{Case, CaseSettings, CheckerChoice, CustomBuild, Limits};
use super::dialogue::Recording;
use super::file_tree::FileTree;
use super::finding::Show;
use super::harness::Harness;
use super::kit_layout::KitLayout;
use super::policy::{LatePolicy, RepairPolicy, RubricItem};
use super::refusal::Refusal;
use super::rule::RuleSet;
use super::sample::Sample;
use super::scoring::round_score;
use super::suite::{Requirements, StudentTests, Suite, TestList};
use super::wording_decisions::WordingDecisions;
use crate::language::notebook::script_name;
use crate::language::{DataFile, Language, Languages, Location, Program};
use crate::text::{paths, unknown};

/// The version of `assignment.toml`.
pub const ASSIGNMENT_FORMAT: u32 = 1;
/// What fresh cases are made from, unless another seed is given.
pub const DEFAULT_SEED: u64 = 1;

#[derive(Debug)]
pub struct Assignment {
    /// A built-in assignment's name, or the folder's.
    pub name: String,
    pub title: String,
    pub problems: Vec<Problem>,
    pub languages: Languages,
    pub late: Option<LatePolicy>,
    pub repairs: RepairPolicy,
    /// How much of a diagnosis students get.
    pub show: Show,
    /// About how long the search for one program's fix may take.
    pub search_seconds: f64,
    /// Whether this is a student's starter kit, which has only the public cases.
    pub kit: bool,
    /// Every file of the assignment, as it was read.
    pub tree: FileTree,
}

#[derive(Debug)]
pub struct Problem {
    pub name: String,
    pub place: Location,
    pub points: f64,
    /// Given on top of `points` where the checker finds the harder version done.
    pub extra_credit: f64,
    /// Marked by hand. It has no languages and no cases.
    pub manual: bool,
    /// Whether a manual problem's marks are added to its points, and not to 0.
    pub starts_full: bool,
    /// What a results folder's rubric starts from.
    pub rubric: Vec<RubricItem>,
    pub languages: Vec<&'static Language>,
    /// All the assignment's, by which a file is known for code in a language that is not accepted.
    pub known_languages: Languages,
    /// The names that students are asked to use, for all the languages together. Empty: any name.
    pub files: Vec<String>,
    /// Those that are asked for as notebooks. In `files` each has the name of its script.
    pub notebooks: Vec<String>,
    /// Lets a file of any name be the answer, by what is in it.
    pub recognise: Option<Recognise>,
    /// What students are told beyond the handout.
    pub instructions: Option<String>,

    /// The instructor's files, built with every submission. They replace a student's of the same
    /// name. An answer gets those of [`Self::support_in`] its language.
    pub support: Vec<DataFile>,
    /// One for each of them.
    pub support_origins: Vec<SupportOrigin>,
    /// Extra compiler flags, each for one language or for all.
    pub flags: Vec<(Option<&'static Language>, String)>,
    /// Replaces the language's way to build and run.
    pub custom: Option<CustomBuild>,
    /// The name of the built program, for `--bin-dir`.
    pub binary: Option<String>,
    pub limits: Limits,

    pub checker: CheckerChoice,
    /// Those that are written down. A suite's are known only once the model has run it.
    pub cases: Vec<Case>,
    /// On the practice page: the hidden cases, on which no answer is run. The checkers still learn from
    /// them, and findings avoid their inputs.
    pub withheld: Vec<Case>,
    pub harnesses: Vec<Harness>,
    /// Their files are not among `files`.
    pub student_tests: Vec<StudentTests>,
    /// Set in a kit, which may lack the calls and suites that show that no `main` is needed.
    pub is_library: bool,
    /// For a suite's cases: each pattern of names with its keys, the vaguest first.
    pub case_settings: Vec<(String, CaseSettings)>,
    pub test_list: Option<TestList>,
    pub requirements: Requirements,
    pub rules: Vec<RuleSet>,
    /// The percentage that a memory error costs, or `None` for no sanitizer pass.
    pub memory_penalty: Option<f64>,
    pub wording_penalty: f64,
    /// The assignment's own. They are applied to the judge's results, and are not in `fingerprint`.
    pub wordings: WordingDecisions,
    pub leak_penalty: f64,
    pub warning_penalty: f64,

    pub model: Option<Program>,
    pub starter: Vec<DataFile>,
    pub mistakes: Vec<Mistake>,
    pub generator: Option<Generator>,
    /// Whether the language's linter is run.
    pub style: bool,
    /// `None` stands for one in a language that the grader does not know.
    pub input_validators: Vec<Option<Program>>,
    /// No result depends on these, so they are not in `fingerprint`.
    pub refused: Vec<Refusal>,
    pub checker_program: Option<Program>,
    /// Whether a starter kit may hold the checker program.
    pub public_checker: bool,
    pub samples: Vec<Sample>,
    pub recording: Option<Recording>,
    /// For `verify`: the keys that are set and can have no effect.
    pub idle_keys: Vec<String>,
    pub kit_layout: KitLayout,
    /// Changes whenever anything does that this problem's results depend on.
    pub fingerprint: blake3::Hash,
}

#[derive(Debug)]
pub struct SupportOrigin {
    /// In the assignment's folder.
    pub path: String,
    /// `None` for a file that is for all languages.
    pub language: Option<&'static Language>,
}

/// Patterns tried on a source file's text, with its comments left out.
#[derive(Debug)]
pub struct Recognise {
    pub has: Option<Regex>,
    pub lacks: Option<Regex>,
}

/// A hint, and the model solution as it would be with the mistake made in each of the usual ways.
#[derive(Debug)]
pub struct Mistake {
    pub id: String,
    pub hint: String,
    pub variants: Vec<Variant>,
}

#[derive(Debug)]
pub struct Variant {
    pub name: String,
    pub place: Location,
    pub program: Program,
}

/// A program that makes a case's input from a seed.
#[derive(Debug)]
pub struct Generator {
    pub program: Program,
    /// What each fresh case starts from: its name and its settings.
    pub cases: Vec<Case>,
}

impl Assignment {
    /// Without extra credit.
    pub fn max_score(&self) -> f64 {
        round_score(self.problems.iter().map(|problem| problem.points).sum())
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        let names = self.problems.iter().map(|problem| problem.name.as_str());
        self.problems
            .iter()
            .find(|problem| problem.name == name)
            .with_context(|| unknown("problem", name, names))
    }

    /// Those that are not marked by hand.
    pub fn automatic(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| !problem.manual)
    }
}

impl Problem {
    /// Whether grading it goes by what is learnt from the model's runs and from all the outputs
    /// together.
    pub fn is_lenient(&self) -> bool {
        self.cases.iter().any(Case::sets_prompts_apart)
    }

    /// Each with the number of its harness.
    pub fn suites(&self) -> impl Iterator<Item = (usize, &Suite)> {
        let harnesses = self.harnesses.iter().enumerate();
        harnesses.filter_map(|(index, harness)| match harness {
            Harness::Suite(suite) => Some((index, &**suite)),
            Harness::Calls(_) => None,
        })
    }

    /// The files of which a submission may hold copies: the support files and the test files.
    pub fn course_files(&self) -> impl Iterator<Item = &DataFile> {
        // A test's helper may have the name of one of the student's.
        let is_test = |file: &&DataFile| paths::base(&file.name).to_lowercase().contains("test");
        let tests = self.suites().flat_map(|(_, suite)| &suite.files);
        self.support.iter().chain(tests.filter(is_test))
    }

    /// Those of its answers, its checker program and its generator.
    pub fn all_languages(&self) -> impl Iterator<Item = &'static Language> {
        let tools = self
            .checker_program
            .iter()
            .chain(self.generator.iter().map(|it| &it.program));
        self.languages
            .iter()
            .copied()
            .chain(tools.map(|tool| tool.language))
    }

    /// Whether an answer has to run by itself.
    pub fn needs_main(&self) -> bool {
        let runs_main = |case: &Case| case.entry.harness().is_none();
        (self.harnesses.is_empty() && !self.is_library && self.student_tests.is_empty())
            || self.generator.is_some()
            || self.cases.iter().any(runs_main)
    }

    pub fn is_student_test(&self, name: &str) -> bool {
        self.student_tests.iter().any(|it| it.file == name)
    }

    /// An answer holds the student's tests too, which are not built with it.
    pub fn without_student_tests(&self, program: &Program) -> Program {
        let mut program = program.clone();
        program.files.retain(|it| !self.is_student_test(&it.name));
        program
            .surroundings
            .beside
            .retain(|it| !self.is_student_test(&it.name));
        program
    }

    /// One of `files` as students know it.
    pub fn asked_name<'a>(&'a self, name: &'a str) -> &'a str {
        let notebook = self.notebooks.iter().find(|it| script_name(it) == name);
        notebook.map_or(name, |it| it)
    }

    /// The asked-for names that apply to an answer in this language.
    pub fn files_in(&self, language: &Language) -> impl Iterator<Item = &str> {
        let applies = move |name: &&str| {
            self.known_languages
                .of_file(name)
                .is_none_or(|other| other == language)
        };
        self.files.iter().map(String::as_str).filter(applies)
    }

    /// The support files of an answer in this language.
    pub fn support_in(&self, language: &Language) -> Vec<DataFile> {
        let files = self.support_and_paths(Some(language));
        files.map(|(file, _)| file.clone()).collect()
    }

    /// Those of one language or of any, each with its path in the assignment. A language's own file
    /// replaces one that is for all.
    pub fn support_and_paths(
        &self,
        language: Option<&Language>,
    ) -> impl Iterator<Item = (&DataFile, &str)> {
        let all = self.support.iter().zip(&self.support_origins);
        let own = all
            .clone()
            .filter(|(_, it)| it.language.is_some() && it.language == language);
        let own = BTreeSet::from_iter(own.map(|(file, _)| &file.name));
        let applies = move |(file, origin): &(&DataFile, &SupportOrigin)| match origin.language {
            None => !own.contains(&file.name),
            Some(only) => language.is_none_or(|it| it == only),
        };
        all.filter(applies).map(|(file, it)| (file, &*it.path))
    }

    pub fn flags_in(&self, language: &Language) -> Vec<&str> {
        let applying = self
            .flags
            .iter()
            .filter(|(only, _)| only.is_none_or(|only| only == language));
        applying.map(|(_, flag)| flag.as_str()).collect()
    }

    /// The starter as an answer in this language, if it has a source in it.
    pub fn starter_in(&self, language: &'static Language) -> Option<Program> {
        let files = self
            .starter
            .iter()
            .filter(|file| self.known_languages.goes_with(language, &file.name));
        let program = Program::new(language, files.filter_map(DataFile::as_source).collect());
        program.sources().next().is_some().then(|| program.clone())
    }
}
