//! The names of an assignment's files and folders, and where a problem's files lie in a starter
//! kit.

use std::collections::BTreeSet;

use crate::text::paths::stem;

pub const MANIFEST: &str = "assignment.toml";

#[derive(Clone, Debug)]
pub struct Elsewhere {
    /// A folder, or [`KIT_VARIABLE`].
    pub folder: String,
    /// The shell command that makes it.
    pub setup: Option<String>,
}

pub const KIT_VARIABLE: &str = "$kit";

#[derive(Debug, Default)]
pub struct KitLayout {
    /// The problem's own folder, where its files would clash with others at the top of the kit.
    pub folder: Option<String>,
    pub in_kit: bool,
    /// Where the kit's files are to be had, for a student who is known not to work in one.
    pub elsewhere: Option<Elsewhere>,
    /// Whether the grader writes the kit's Makefile. It does not where a problem with a build of its
    /// own lies at the top of the kit.
    pub has_makefile: bool,
    /// In lower case, what a built program cannot be called.
    pub taken: BTreeSet<String>,
}

impl KitLayout {
    /// `sum.c` builds `sum`, unless that is a folder of the kit.
    pub fn program_name(&self, main_file: &str) -> String {
        let name = usable_name(stem(main_file));
        if self.taken.contains(&name.to_lowercase()) {
            format!("{name}-program")
        } else {
            name
        }
    }

    /// A path in the kit, as it is written from here.
    pub fn relative_path(&self, path: &str) -> String {
        if let Some(elsewhere) = &self.elsewhere {
            return format!("{}/{path}", elsewhere.folder);
        }
        let Some(folder) = &self.folder else {
            return path.to_owned();
        };
        path.strip_prefix(&format!("{folder}/"))
            .map_or_else(|| format!("../{path}"), str::to_owned)
    }
}

/// The other columns of `grades.csv`.
pub const RESERVED_NAMES: [&str; 4] = ["student", "name", "total", "max"];

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "-_.".contains(c)
}

/// The nearest name that a problem may have.
pub fn usable_name(text: &str) -> String {
    let name = text.replace(|c| !is_in_name(c), "-");
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    if name.is_empty() || RESERVED_NAMES.contains(&name) {
        "problem".to_owned()
    } else {
        name.to_owned()
    }
}

/// The folders of a problem that students may have, and those that they may not.
pub const PUBLIC_FOLDERS: [&str; 3] = ["cases", "starter", "support"];
pub const PRIVATE_FOLDERS: [&str; 6] = [
    super::refusal::INPUT_VALIDATORS,
    "solution",
    "mistakes",
    "generator",
    "checker",
    "submissions",
];

/// The recipe of `make check`, by which the Makefile that the grader wrote is known.
pub const CHECK_RECIPE: &str = "@$(GRADER) check";
