//! A course: a term's assignments, and what holds for them all.

use std::path::PathBuf;

use super::policy::LatePolicy;
use crate::language::Location;

pub const COURSE_MANIFEST: &str = "course.toml";

#[derive(Debug)]
pub struct Course {
    pub folder: PathBuf,
    pub title: String,
    pub roster: Option<PathBuf>,
    /// Free days for each student, for the whole term.
    pub late_days: u32,
    pub drop_lowest: usize,
    /// For the assignments that have none of their own.
    pub late: Option<LatePolicy>,
    /// As they are listed.
    pub assignments: Vec<CourseAssignment>,
}

#[derive(Debug)]
pub struct CourseAssignment {
    /// Its `path`, as it is written.
    pub name: String,
    /// What opens it: a folder, or a built-in name.
    pub source: PathBuf,
    /// The name of its folder in the course's results.
    pub results: String,
    pub submissions: Option<PathBuf>,
    /// Each as it is written, with its place.
    pub due: Option<(String, Location)>,
    pub opens: Option<(String, Location)>,
    pub weight: f64,
    /// Its title in the course site's gradebook, where that is not plain.
    pub column: Option<String>,
}

impl Course {
    pub fn results(&self) -> PathBuf {
        self.folder.join("results")
    }
}

impl CourseAssignment {
    /// Whether staff mean it by this name.
    pub fn is_called(&self, name: &str) -> bool {
        [&self.name, &self.results]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(name))
    }
}
