//! Assignments, cases and results, as plain data.

mod assignment;
mod call;
mod case;
mod cell_locations;
mod course;
mod dialogue;
mod evidence;
mod file_tree;
mod finding;
mod harness;
mod kit_layout;
mod kit_paths;
mod policy;
mod refusal;
mod result;
mod rule;
mod sample;
mod scoring;
mod suite;
mod value;
mod verdicts;
mod wording;
mod wording_decisions;

pub use self::assignment::{
    ASSIGNMENT_FORMAT, Assignment, DEFAULT_SEED, Generator, Mistake, Problem, Recognise,
    SupportOrigin, Variant,
};
pub use self::call::{Call, MARK, Reply, without_records};
pub use self::case::{
    Aspects, Case, CaseSettings, CheckerChoice, CustomBuild, Entry, Limits, OtherAnswers,
    TestChoice, Tests, TokenOptions, name_fits, table_fits,
};
pub use self::course::{COURSE_MANIFEST, Course, CourseAssignment};
pub use self::dialogue::{RECORDING, Recording, Turn};
pub use self::evidence::{DiffLine, Evidence, Grid, Picture, Side};
pub use self::file_tree::FileTree;
pub use self::finding::{Finding, Show, StyleNote};
pub use self::harness::Harness;
pub use self::kit_layout::{
    CHECK_RECIPE, Elsewhere, KIT_VARIABLE, KitLayout, MANIFEST, PRIVATE_FOLDERS, PUBLIC_FOLDERS,
    RESERVED_NAMES, is_in_name, usable_name,
};
pub use self::kit_paths::arrange_kit;
pub use self::policy::{LatePolicy, RepairPolicy, RubricItem};
pub use self::refusal::{INPUT_VALIDATORS, REFUSALS, Refusal, Refusals};
pub use self::result::{
    Adjustment, Check, Hint, Kind, Lines, Note, ProblemResult, Rescoring, Step, SubmissionResult,
    Verdict,
};
pub use self::rule::{Rule, RuleSet};
pub use self::sample::{Expectation, Sample};
pub use self::scoring::{CaseScoring, Scoring, round_score};
pub use self::suite::{
    Requirements, StudentTests, Suite, TEST_LIST, TEST_PLACEHOLDER, TEST_RESULTS, TestList,
    TestOutcome, TestReport, TestRunner, command_test_id, filter_in, name_and_place_in,
    split_test_results,
};
pub use self::value::Value;
pub use self::wording::{NOTHING, Wording, WordingDecision};
pub use self::wording_decisions::{WORDINGS, WordingDecisions, WordingRow, wording_key};
