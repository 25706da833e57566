//! The keys of `assignment.toml`, as they are written.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, de};
use toml::Spanned;

use crate::language::Template;
use crate::model::Show;

/// Read before the rest, since a newer format may have keys that this version does not know.
#[derive(Deserialize)]
pub struct Version {
    pub format: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AssignmentSpec {
    #[serde(rename = "format")]
    _format: u32,
    pub title: Option<String>,
    pub name: Option<String>,
    #[serde(default)]
    pub kit: bool,
    #[serde(default)]
    pub language: BTreeMap<Spanned<String>, LanguageSpec>,
    pub late: Option<LateSpec>,
    pub repairs: Option<RepairSpec>,
    #[serde(default)]
    pub diagnosis: DiagnosisSpec,
    pub problem: Spanned<Vec<Spanned<ProblemSpec>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProblemSpec {
    pub name: Spanned<String>,
    pub points: Spanned<f64>,
    pub extra_credit: Option<Spanned<f64>>,
    #[serde(default)]
    pub manual: bool,
    pub starts_full: Option<Spanned<bool>>,
    #[serde(default)]
    pub rubric: Vec<RubricSpec>,
    pub language: Option<Spanned<Shorthand<Vec<String>>>>,
    #[serde(default)]
    pub files: Vec<Spanned<String>>,
    /// Those of the `files` that were written as notebooks. In `files` each has its script's name.
    #[serde(skip)]
    pub notebooks: Vec<String>,
    pub recognise: Option<RecogniseSpec>,
    pub instructions: Option<String>,
    pub support: Option<Spanned<ListSpec>>,
    pub flags: Option<Spanned<ListSpec>>,
    pub build: Option<Spanned<String>>,
    pub run: Option<Spanned<String>>,
    pub binary: Option<Spanned<String>>,
    #[serde(default)]
    pub limits: LimitsSpec,
    pub checker: Option<Spanned<Shorthand<CheckerSpec>>>,
    #[serde(default)]
    pub public_checker: bool,
    pub prompts: Option<Spanned<PromptsSpec>>,
    pub pixel_tolerance: Option<Spanned<f64>>,
    pub memory: Option<bool>,
    pub memory_penalty: Option<Spanned<f64>>,
    pub wording_penalty: Option<Spanned<f64>>,
    pub style: Option<Spanned<bool>>,
    pub leak_penalty: Option<Spanned<f64>>,
    pub warning_penalty: Option<Spanned<f64>>,
    pub fresh_cases: Option<Spanned<u32>>,
    #[serde(default)]
    pub call: Vec<Spanned<CallSpec>>,
    #[serde(default)]
    pub suite: Vec<Spanned<SuiteSpec>>,
    #[serde(default)]
    pub student_tests: Vec<Spanned<StudentTestsSpec>>,
    #[serde(default)]
    pub requires: RequiresSpec,
    #[serde(default)]
    pub library: bool,
    #[serde(default)]
    pub cases: BTreeMap<Spanned<String>, CaseSpec>,
    #[serde(default)]
    pub rule: Vec<Spanned<RuleSpec>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RubricSpec {
    pub item: Spanned<String>,
    pub points: Spanned<f64>,
    pub text: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PromptsSpec {
    Exact,
    Free,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OutputSpec {
    Any,
    Expected,
}

/// The keys of a language that an assignment may set. [`Language`] says what each means.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageSpec {
    pub title: Option<String>,
    pub extensions: Option<Vec<String>>,
    pub comment: Option<String>,
    pub keywords: Option<Vec<String>>,
    pub flags: Option<Vec<String>>,
    pub build: Option<Template>,
    pub run: Option<Template>,
    pub linter: Option<Template>,
    pub reads: Vec<Spanned<String>>,
    pub environment: BTreeMap<String, String>,
    pub processes: Option<bool>,
    pub virtual_machine: Option<bool>,
    pub packages: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecogniseSpec {
    pub has: Option<Spanned<String>>,
    pub lacks: Option<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "write a list, or a table of lists by language")]
pub enum ListSpec {
    All(Vec<String>),
    ByLanguage(BTreeMap<String, Vec<String>>),
}

impl ListSpec {
    /// Each with the name of its language, unless it is for all.
    pub fn lists(&self) -> Vec<(Option<&str>, &[String])> {
        match self {
            Self::All(all) => vec![(None, all)],
            Self::ByLanguage(table) => (table.iter())
                .map(|(name, list)| (Some(&**name), &list[..]))
                .collect(),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitsSpec {
    pub seconds: Option<Spanned<f64>>,
    pub memory_mb: Option<Spanned<f64>>,
    pub stack_mb: Option<Spanned<f64>>,
    pub output_mb: Option<Spanned<f64>>,
    #[serde(default)]
    pub processes: bool,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckerSpec {
    pub kind: String,
    pub ignore_case: Option<bool>,
    pub exact_spacing: Option<bool>,
    pub absolute_tolerance: Option<Spanned<f64>>,
    pub relative_tolerance: Option<Spanned<f64>>,
    pub args: Option<Vec<String>>,
    pub place: Option<bool>,
    pub turn: Option<bool>,
    pub size: Option<bool>,
    #[serde(alias = "color")]
    pub colour: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CallSpec {
    pub call: Spanned<String>,
    pub name: Option<String>,
    #[serde(default)]
    pub setup: String,
    pub cleanup: Option<String>,
    #[serde(default)]
    pub input: String,
    pub returns: Option<Spanned<toml::Value>>,
    pub raises: Option<Spanned<String>>,
    pub prints: Option<String>,
    pub leaves: Option<Spanned<toml::Value>>,
    pub tolerance: Option<Spanned<f64>>,
    pub weight: Option<Spanned<f64>>,
    pub hidden: Option<bool>,
    pub hint: Option<String>,
    pub description: Option<String>,
    pub seconds: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SuiteSpec {
    pub framework: Spanned<String>,
    pub path: Option<Spanned<String>>,
    #[serde(default)]
    pub files: Vec<Spanned<String>>,
    #[serde(default)]
    pub leave_out: Vec<String>,
    pub command: Option<Spanned<String>>,
    pub build: Option<String>,
    pub weight: Option<Spanned<f64>>,
    pub hidden: Option<bool>,
    pub hint: Option<String>,
    pub seconds: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StudentTestsSpec {
    pub framework: Spanned<String>,
    pub file: Spanned<String>,
    pub weight: Option<Spanned<f64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RequiresSpec {
    pub pip: Vec<Spanned<String>>,
    pub apt: Vec<Spanned<String>>,
    pub jars: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseSpec {
    pub description: Option<String>,
    pub seconds: Option<Spanned<f64>>,
    pub weight: Option<Spanned<f64>>,
    pub hidden: Option<bool>,
    pub output: Option<OutputSpec>,
    pub hint: Option<String>,
    pub status: Option<Spanned<f64>>,
    pub output_files: Option<Vec<Spanned<String>>>,
    pub checker: Option<Spanned<Shorthand<CheckerSpec>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleSpec {
    pub require: Option<Spanned<Shorthand<Vec<String>>>>,
    #[serde(default)]
    pub require_calls: Vec<String>,
    #[serde(default)]
    pub forbid_calls: Vec<String>,
    #[serde(default)]
    pub require_includes: Vec<String>,
    #[serde(default)]
    pub forbid_includes: Vec<String>,
    pub penalty: Spanned<f64>,
}

/// A list or a table that may be written as a single word.
pub struct Shorthand<T>(pub T);

pub trait FromWord {
    const EXPECTED: &str;
    fn from_word(word: &str) -> Self;
}

impl FromWord for Vec<String> {
    const EXPECTED: &str = "a word in quotes, or a list of them";
    fn from_word(word: &str) -> Self {
        vec![word.to_owned()]
    }
}

impl FromWord for CheckerSpec {
    const EXPECTED: &str = "a checker's name in quotes, or a table with its `kind`";
    fn from_word(word: &str) -> Self {
        Self {
            kind: word.to_owned(),
            ..Self::default()
        }
    }
}

// An untagged enum would do the same, but would lose the line and the name of an unknown key.
impl<'de, T: FromWord + Deserialize<'de>> Deserialize<'de> for Shorthand<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: FromWord + Deserialize<'de>> de::Visitor<'de> for Either<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(T::EXPECTED)
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<T, E> {
                Ok(T::from_word(word))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
                T::deserialize(de::value::SeqAccessDeserializer::new(list))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<T, A::Error> {
                T::deserialize(de::value::MapAccessDeserializer::new(table))
            }
        }

        deserializer
            .deserialize_any(Either(PhantomData))
            .map(Shorthand)
    }
}

/// The `[late]` table, as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LateSpec {
    pub penalty_per_day: Spanned<f64>,
    pub max_penalty: Option<Spanned<f64>>,
    pub max_days: Option<Spanned<u32>>,
    pub grace_minutes: Option<Spanned<u32>>,
}

/// The `[diagnosis]` table, as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DiagnosisSpec {
    pub show: Show,
    pub search_seconds: Option<Spanned<f64>>,
}

/// The `[repairs]` table, as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RepairSpec {
    pub penalty: Spanned<f64>,
}

impl ProblemSpec {
    pub fn has_free_prompts(&self) -> bool {
        let prompts = self.prompts.as_ref();
        prompts.is_some_and(|it| *it.get_ref() == PromptsSpec::Free)
    }
}
