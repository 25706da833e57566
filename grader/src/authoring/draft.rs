//! An assignment's folder that is still to be written, and parts of its manifest.

use std::path::Path;

use toml::{Table, Value};

use crate::language::Languages;
use crate::model::{CheckerChoice, FileTree, TokenOptions};

/// A folder that is still to be written.
pub struct Draft {
    pub tree: FileTree,
    /// For the instructor: what was chosen or left out.
    pub notes: Vec<String>,
}

/// The last part of a folder's name, even if it is given as `.`.
pub fn folder_name(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    whole
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// A checker as `assignment.toml` spells it.
pub fn checker_value(checker: &CheckerChoice) -> Value {
    let TokenOptions {
        ignore_case,
        exact_spacing,
        absolute_tolerance,
        relative_tolerance,
    } = checker.options;
    let keys = [
        ("ignore_case", ignore_case.then_some(true.into())),
        ("exact_spacing", exact_spacing.then_some(true.into())),
        ("absolute_tolerance", absolute_tolerance.map(Value::from)),
        ("relative_tolerance", relative_tolerance.map(Value::from)),
        (
            "args",
            (!checker.arguments.is_empty()).then(|| checker.arguments.clone().into()),
        ),
    ];
    let mut table: Table = keys
        .into_iter()
        .filter_map(|(key, value)| Some((key.to_owned(), value?)))
        .collect();
    if table.is_empty() {
        return checker.name.into();
    }
    table.insert("kind".to_owned(), checker.name.into());
    table.into()
}

/// The key that accepts every language.
pub fn any_language() -> String {
    format!("language = {}", Value::from(Languages::shipped().names()))
}
