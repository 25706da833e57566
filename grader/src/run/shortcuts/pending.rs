//! What a shortcut is told of a build.

use crate::language::{Program, SourceFile};
use crate::run::recipe::Recipe;
use crate::sandbox::Folder;

/// A build that is about to be run.
pub struct PendingBuild<'a> {
    pub program: &'a Program,
    pub recipe: &'a Recipe,
    /// Those that the command names.
    pub sources: &'a [&'a SourceFile],
    pub command: &'a [String],
    pub folder: &'a Folder,
}

/// A build that a shortcut has done.
pub struct Finished {
    pub is_built: bool,
    /// Its warnings, or its errors.
    pub printed: Vec<u8>,
}
