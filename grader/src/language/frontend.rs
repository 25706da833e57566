//! The part of a shipped language that cannot be data.

use super::syntax::{Outline, Tree};

#[derive(Debug)]
pub struct Frontend {
    /// The text of its `language.toml`.
    pub definition: &'static str,
    pub parser: fn() -> tree_sitter::Language,
    /// Queries for tree-sitter-highlight. A later one wins.
    pub highlights: &'static [&'static str],
    /// Adds what a source defines and refers to.
    pub outline: fn(&Tree, &mut Outline),
    /// C source for a library that is loaded into every program.
    pub preload: Option<&'static str>,
}
