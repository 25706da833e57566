//! Languages as data, their syntax trees, and their compilers' and runtimes' messages.
//!
//! Each shipped language has a folder: its `language.toml`, and whatever cannot be data. Other
//! modules ask what a language can do, and never which one it is.

mod c;
mod cpp;
mod definition;
mod edit;
mod empty_bodies;
mod explain;
mod fix_rules;
mod framework;
mod frontend;
pub mod harness;
mod java;
mod javascript;
mod lexer;
mod literals;
mod messages;
pub mod notebook;
mod preprocessor;
pub mod probe;
mod project;
mod python;
mod registry;
mod rust;
pub mod sanitizer;
mod source;
mod syntax;
mod template;

pub use self::cpp::{LinkedSources, stubs_for};
pub use self::definition::{CompilerFlags, Fallback, Language, RunNeeds, Shortcuts};
pub use self::edit::{Edit, apply_edits, apply_edits_in};
pub use self::explain::{Explanation, explain_exception};
pub use self::fix_rules::{Costs, FixRules, Slip, Switch, fill};
pub use self::framework::{Framework, Linking, RunnerSource, TestBuild};
pub use self::frontend::DoubtfulVariable;
pub use self::lexer::{Lexicon, TokenKind};
pub use self::literals::{fixed_pieces, unescaped};
pub use self::messages::{
    BuildLog, CompilerError, MISSING_LIBRARY, RuntimeError, Shortage, UNDEFINED, crash_location,
    locate, refused_path, runtime_error,
};
pub use self::preprocessor::Preprocessed;
pub use self::project::Project;
pub use self::registry::Languages;
pub use self::source::{Bytes, DataFile, Location, Program, SourceFile, Surroundings};
pub use self::syntax::{Comments, Declaration, Names, Node, Outline, Scopes, Tree, words_of};
pub use self::template::{Pattern, Template};
