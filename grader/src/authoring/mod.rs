//! Makes assignments, and makes other things of them: imports, starter kits and autograders.

pub mod autograder;
mod draft;
mod from_model;
mod glibc;
mod kattis;
pub mod kit;
pub mod nbgrader;
mod pairs;
mod runner_visibility;
mod samples;
mod test_import;
mod test_sources;

use std::path::Path;

use anyhow::{Result, bail};

use self::draft::Draft;

pub use self::from_model::ModelFile;
pub use self::kit::GRADER;
pub use self::samples::answer;
use crate::builtin::BUILT_IN;
pub use crate::load::folder_name;
use crate::model::{FileTree, MANIFEST};
use crate::{builtin, load};

/// What `grader new --course` writes.
pub const COURSE_TEMPLATE: &str = include_str!("course_template.toml");

/// A new assignment that will be called `name`.
pub fn draft(name: &str, source: Option<&Path>) -> Result<Draft> {
    let whole = |tree| {
        Ok(Draft {
            tree,
            notes: Vec::new(),
        })
    };
    let Some(source) = source else {
        return whole(builtin::template());
    };
    if source.join(MANIFEST).is_file()
        || source.ends_with(MANIFEST)
        || BUILT_IN.iter().any(|name| source == *name)
    {
        whole(load::open_to_record(source)?.tree)
    } else if kattis::is_package(source) {
        kattis::import(source)
    } else if source.is_dir() {
        let mut inner = source.read_dir()?.flatten().map(|entry| entry.path());
        if let Some(package) = inner.find(|folder| kattis::is_package(folder)) {
            bail!(
                "{} holds Kattis packages. Import one at a time, such as {}",
                source.display(),
                package.display()
            );
        }
        let mut files = FileTree::new(&source.to_string_lossy());
        files.read(source, "")?;
        let tests = test_sources::find(&mut files, source)?;
        match tests {
            Some(tests) if tests.is_declared => test_import::import(tests, name),
            _ => match (pairs::import(&files, name)?, tests) {
                (Some(draft), _) => Ok(draft),
                (None, Some(tests)) => test_import::import(tests, name),
                (None, None) => bail!(
                    "{} has no assignment.toml, no problem.yaml, and no pairs such as 1.in and 1.out, or \
                     input1.txt and output1.txt. Nor has it a solution with tests for unittest, pytest, JUnit, GoogleTest, Catch2 or node:test",
                    source.display()
                ),
            },
        }
    } else if source.exists() {
        bail!(
            "{} is a file in no known language. --from takes a model solution or a folder. If it is an archive, unpack it first",
            source.display()
        )
    } else {
        bail!(
            "there is no folder {}, and the built-in assignments are {}",
            source.display(),
            BUILT_IN.join(" and ")
        )
    }
}
