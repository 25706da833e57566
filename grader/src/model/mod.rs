//! Assignments, cases and results, as plain data.

mod assignment;
mod case;
mod evidence;
mod file_tree;
mod finding;
mod kit_layout;
mod kit_paths;
mod policy;
mod result;
mod rule;
mod sample;

pub use self::assignment::{
    ASSIGNMENT_FORMAT, Assignment, CustomBuild, DEFAULT_SEED, Generator, Mistake, Problem,
    Recognise, Variant,
};
pub use self::case::{
    Case, CheckerChoice, Limits, RECORDING, Recording, TokenOptions, Turn, Vocabulary,
};
pub use self::evidence::{DiffLine, Evidence, Grid, Side};
pub use self::file_tree::FileTree;
pub use self::finding::{Finding, Show};
pub use self::kit_layout::{
    Elsewhere, KIT_VARIABLE, KitLayout, MANIFEST, PRIVATE_FOLDERS, PUBLIC_FOLDERS, RESERVED_NAMES,
    is_in_name, usable_name,
};
pub use self::kit_paths::arrange_kit;
pub use self::policy::{LatePolicy, RepairPolicy};
pub use self::result::{
    Adjustment, Check, Hint, Kind, Note, ProblemResult, Step, SubmissionResult, Verdict,
    round_score,
};
pub use self::rule::{Rule, RuleSet};
pub use self::sample::{Expectation, Sample};
