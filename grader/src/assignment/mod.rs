//! `assignment.toml` and its folders, read into a validated [`Assignment`].

mod cases;
mod fault;
mod load;
mod mistakes;
mod policy;
mod problem;
mod samples;
mod spec;
mod tree;
mod workplace;

use std::sync::Arc;

use regex::Regex;

pub use self::cases::split_arguments;
pub use self::fault::Place;
pub use self::load::MANIFEST;
pub use self::policy::{LatePolicy, RepairPolicy};
pub use self::problem::{PRIVATE_FOLDERS, usable_name};
pub use self::samples::{Outcome, Sample};
pub use self::spec::Shorthand;
pub use self::tree::{BUILT_IN, Tree};
pub use self::workplace::Workplace;
use crate::language::Language;
use crate::program::{Program, SourceFile};

/// The version of `assignment.toml`.
pub const FORMAT: u32 = 1;

pub type Bytes = Arc<[u8]>;

#[derive(Debug)]
pub struct Assignment {
    /// A built-in assignment's name, or the folder's.
    pub name: String,
    pub title: String,
    pub problems: Vec<Problem>,
    pub late: Option<LatePolicy>,
    pub repairs: RepairPolicy,
    /// Whether this is a student's starter kit, which has only the public cases.
    pub kit: bool,
    /// Every file of the assignment, as it was read.
    pub tree: Tree,
}

#[derive(Debug)]
pub struct Problem {
    pub name: String,
    pub place: Place,
    pub points: f64,
    /// Given on top of `points` where the checker finds the harder version done.
    pub extra_credit: f64,
    /// Marked by hand. It has no languages and no cases.
    pub manual: bool,
    pub languages: Vec<&'static Language>,
    /// The names that students are asked to use, for all the languages together. Empty: any name.
    pub files: Vec<String>,
    /// Lets a file of any name be the answer, by what is in it.
    pub recognise: Option<Recognise>,
    /// What students are told beyond the handout.
    pub instructions: Option<String>,

    /// The instructor's files, built with every submission. They replace a student's of the same name.
    pub support: Vec<DataFile>,
    /// Where each of them lies in the assignment's folder.
    pub support_paths: Vec<String>,
    /// Extra compiler flags, each for one language or for all.
    pub flags: Vec<(Option<&'static Language>, String)>,
    /// Replaces the language's way to build and run.
    pub custom: Option<CustomBuild>,
    /// The name of the built program, for `--bin-dir`.
    pub binary: Option<String>,
    pub limits: Limits,

    pub checker: Checker,
    pub cases: Vec<Case>,
    pub rules: Vec<RuleSet>,
    /// The percentage that a memory error costs, or `None` for no sanitizer pass.
    pub memory_penalty: Option<f64>,
    pub wording_penalty: f64,

    pub model: Option<Program>,
    pub starter: Vec<DataFile>,
    pub mistakes: Vec<Mistake>,
    pub generator: Option<Generator>,
    pub checker_program: Option<Program>,
    /// Whether a starter kit may hold the checker program.
    pub public_checker: bool,
    pub samples: Vec<Sample>,
    pub workplace: Workplace,
    /// Changes whenever anything does that this problem's results depend on.
    pub fingerprint: blake3::Hash,
}

/// Patterns tried on a source file's text, with its comments left out.
#[derive(Debug)]
pub struct Recognise {
    pub has: Option<Regex>,
    pub lacks: Option<Regex>,
}

/// A file that need not be text. Its name is a relative path with `/` between the parts.
#[derive(Clone, Debug, PartialEq)]
pub struct DataFile {
    pub name: String,
    pub bytes: Bytes,
}

#[derive(Debug)]
pub struct CustomBuild {
    /// A shell command, run in the folder that holds the sources.
    pub build: String,
    /// The program that it makes, and any first arguments.
    pub run: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub seconds: f64,
    pub memory_mb: u64,
    pub stack_mb: u64,
    pub output_mb: u64,
    pub processes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Checker {
    Exact,
    Lines,
    Tokens(TokenOptions),
    Regex,
    /// The problem's checker program, with these arguments.
    Program(Vec<String>),
    Koch,
    Madlib,
    Cs113Life,
    Cs1312Life,
}

impl Checker {
    /// As written in `assignment.toml`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Lines => "lines",
            Self::Tokens(_) => "tokens",
            Self::Regex => "regex",
            Self::Program(_) => "program",
            Self::Koch => "koch",
            Self::Madlib => "madlib",
            Self::Cs113Life => "cs113-life",
            Self::Cs1312Life => "cs1312-life",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenOptions {
    pub ignore_case: bool,
    pub exact_spacing: bool,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub arguments: Vec<String>,
    pub stdin: Bytes,
    /// Put in the program's working folder.
    pub files: Vec<DataFile>,
    pub expected: Bytes,
    /// The files that the program must write.
    pub expected_files: Vec<DataFile>,
    pub status: Option<i32>,
    pub checker: Checker,
    pub weight: f64,
    pub hint: Option<String>,
    pub hidden: bool,
    /// Made from the seed, not stored.
    pub fresh: bool,
}

/// Rules that share one deduction: breaking any or all of them costs `penalty` percent once.
#[derive(Debug)]
pub struct RuleSet {
    pub rules: Vec<Rule>,
    pub penalty: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    NoLoops,
    Recursion,
    DynamicAllocation,
    Pledge,
    Collaboration,
    RequireCall(String),
    ForbidCall(String),
    RequireInclude(String),
    ForbidInclude(String),
}

impl Rule {
    /// The name of its check.
    pub fn name(&self) -> String {
        match self {
            Self::NoLoops => "no-loops".to_owned(),
            Self::Recursion => "recursion".to_owned(),
            Self::DynamicAllocation => "dynamic-allocation".to_owned(),
            Self::Pledge => "pledge".to_owned(),
            Self::Collaboration => "collaboration".to_owned(),
            Self::RequireCall(name) => format!("calls-{name}"),
            Self::ForbidCall(name) => format!("no-call-{name}"),
            Self::RequireInclude(name) => format!("includes-{name}"),
            Self::ForbidInclude(name) => format!("no-include-{name}"),
        }
    }
}

/// A hint, and the model solution as it would be with the mistake made in each of the usual ways.
#[derive(Debug)]
pub struct Mistake {
    pub id: String,
    pub hint: String,
    pub ways: Vec<Way>,
}

#[derive(Debug)]
pub struct Way {
    pub name: String,
    pub place: Place,
    pub program: Program,
}

/// A program that makes a case's input from a seed.
#[derive(Debug)]
pub struct Generator {
    pub program: Program,
    /// What each fresh case starts from: its name and its settings.
    pub cases: Vec<Case>,
}

impl Problem {
    /// The asked-for names that apply to an answer in this language.
    pub fn files_in(&self, language: &Language) -> impl Iterator<Item = &str> {
        let applies = move |name: &&str| Language::of_file(name).is_none_or(|other| other == language);
        self.files.iter().map(String::as_str).filter(applies)
    }

    pub fn flags_in(&self, language: &Language) -> Vec<&str> {
        let applying = self.flags.iter().filter(|(only, _)| only.is_none_or(|only| only == language));
        applying.map(|(_, flag)| flag.as_str()).collect()
    }

    /// The starter as an answer in this language, if it has a source in it.
    pub fn starter_in(&self, language: &'static Language) -> Option<Program> {
        let files = self.starter.iter().filter(|file| language.goes_with(&file.name));
        let program = Program { language, files: files.filter_map(DataFile::as_source).collect() };
        program.sources().next().is_some().then(|| program.clone())
    }
}

impl DataFile {
    /// `None` if it is not text.
    pub fn as_source(&self) -> Option<SourceFile> {
        let text = course_textio::decode(&self.bytes);
        (!text.contains('\0')).then(|| SourceFile { name: self.name.clone(), text })
    }
}
