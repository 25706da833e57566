//! The part of a shipped language that cannot be data.

use std::ops::Range;

use super::edit::Edit;
use super::syntax::{Outline, Tree};

/// A range of a source, and what replaces it.
pub type Replacement = (Range<usize>, &'static str);

#[derive(Debug)]
pub struct Frontend {
    /// The text of its `language.toml`.
    pub definition: &'static str,
    /// The text of its `explanations.toml`, then that of the language that it extends.
    pub explanations: &'static [&'static str],
    /// The text of its `probes.toml`, and the library that its probes call.
    pub probes: Option<[&'static str; 2]>,
    /// The text of the `fixes.toml` of the language that it extends, then that of its own.
    pub fixes: &'static [&'static str],
    /// The program that runs many versions of a student's, by name and text.
    pub trial_driver: Option<(&'static str, &'static str)>,
    pub parser: fn() -> tree_sitter::Language,
    /// Queries for tree-sitter-highlight. A later one wins.
    pub highlights: &'static [&'static str],
    /// Adds what a source defines and refers to.
    pub outline: fn(&Tree, &mut Outline),
    /// For a language in which a variable can be read before it has a value.
    pub unset_reads: Option<UnsetReads>,
    /// C source for a library that is loaded into every program.
    pub preload: Option<&'static str>,
    /// A file, by name and text, that makes random numbers the same in every run, and shows how
    /// a program ends. It lies in the folder `{helper}`, or is built with a program that has
    /// `repeatable` edits.
    pub helper: Option<(&'static str, &'static str)>,
    /// Further files in the folder `{helper}`, which a program loads if it needs them.
    pub modules: &'static [(&'static str, &'static str)],
    /// Edits that have a source call the helper in place of the library, in order.
    pub repeatable: Option<fn(&Tree) -> Vec<Replacement>>,
    /// The files that its `shortcuts` and its `watcher` need, by name and text.
    pub shortcut_files: &'static [(&'static str, &'static str)],
}

/// What a source shows about reads of variables that have no value yet.
#[derive(Clone, Copy, Debug)]
pub struct UnsetReads {
    pub hides_none: fn(&Tree) -> bool,
    pub doubtful_variables: fn(&Tree) -> Vec<DoubtfulVariable>,
}

/// A local variable that may be read before it is set.
pub struct DoubtfulVariable {
    pub name: String,
    /// Counted from 1.
    pub line: usize,
    /// Gives it zeros as its first value.
    pub zeroing: Edit,
    /// Whether it is neither an array nor a pointer.
    pub is_plain: bool,
    /// Such an array can have no first value.
    pub has_varying_size: bool,
}
