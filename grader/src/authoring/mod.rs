//! Makes assignments, and makes other things of them: imports, starter kits and autograders.

pub mod autograder;
mod draft;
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

use self::draft::Draft;
pub use self::draft::folder_name;
pub use self::kit_pages::GRADER;
pub use self::samples::answer;
use crate::builtin::BUILT_IN;
use crate::model::MANIFEST;
use crate::{builtin, load};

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
        pairs::import(source, name)
    } else if source.exists() {
        bail!(
            "{} is a file, and --from takes a folder. If it is an archive, unpack it first",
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
