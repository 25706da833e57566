//! Makes assignments, and makes other things of them: imports, starter kits and autograders.

pub mod autograder;
mod glibc;
mod kattis;
mod kattis_constants;
mod kattis_flags;
pub mod kit;
mod kit_pages;
mod pairs;
mod samples;

use std::path::Path;

use anyhow::{Result, bail};
use toml::{Table, Value};

pub use self::samples::answer;
use crate::assignment::{Assignment, BUILT_IN, Checker, MANIFEST, TokenOptions, Tree};

/// A folder that is still to be written.
pub struct Draft {
    pub tree: Tree,
    /// For the instructor: what was chosen or left out.
    pub notes: Vec<String>,
}

/// A new assignment that will be called `name`.
pub fn draft(name: &str, source: Option<&Path>) -> Result<Draft> {
    let whole = |tree| Ok(Draft { tree, notes: Vec::new() });
    let Some(source) = source else { return whole(Tree::embedded("template")) };
    if source.join(MANIFEST).is_file() || source.ends_with(MANIFEST) || BUILT_IN.iter().any(|name| source == *name) {
        whole(Assignment::open_to_record(source)?.tree)
    } else if kattis::is_package(source) {
        kattis::import(source)
    } else if source.is_dir() {
        let mut inner = source.read_dir()?.flatten().map(|entry| entry.path());
        if let Some(package) = inner.find(|folder| kattis::is_package(folder)) {
            bail!("{} holds Kattis packages. Import one at a time, such as {}", source.display(), package.display());
        }
        pairs::import(source, name)
    } else if source.exists() {
        bail!("{} is a file, and --from takes a folder. If it is an archive, unpack it first", source.display())
    } else {
        bail!("there is no folder {}, and the built-in assignments are {}", source.display(), BUILT_IN.join(" and "))
    }
}

/// The last part of a folder's name, even if it is given as `.`.
pub fn folder_name(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A checker as `assignment.toml` spells it.
fn checker_value(checker: &Checker) -> Value {
    let mut table = Table::new();
    match checker {
        Checker::Tokens(TokenOptions { ignore_case, exact_spacing, absolute_tolerance, relative_tolerance }) => {
            let options = [
                ("ignore_case", ignore_case.then_some(true.into())),
                ("exact_spacing", exact_spacing.then_some(true.into())),
                ("absolute_tolerance", absolute_tolerance.map(Value::from)),
                ("relative_tolerance", relative_tolerance.map(Value::from)),
            ];
            table.extend(options.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
        }
        Checker::Program(arguments) if !arguments.is_empty() => {
            table.insert("args".to_owned(), arguments.clone().into());
        }
        _ => {}
    }
    if table.is_empty() {
        return checker.name().into();
    }
    table.insert("kind".to_owned(), checker.name().into());
    table.into()
}

/// The key that accepts every language.
fn any_language() -> String {
    format!("language = {}", Value::from(crate::language::LANGUAGES.map(|language| language.name).to_vec()))
}
