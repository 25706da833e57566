//! What the course sites' sheets have in common.

use crate::gradebook::student;
use crate::intake::Site;
use crate::sheet::Row;
use crate::store::StudentSummary;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Target {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

impl Target {
    pub fn site(self) -> Site {
        match self {
            Self::Canvas => Site::Canvas,
            Self::Moodle => Site::Moodle,
            Self::Blackboard => Site::Blackboard,
            Self::Brightspace => Site::Brightspace,
        }
    }
}

/// A site's sheet, as far as filling it in needs.
pub struct Gradebook<'a> {
    pub header: &'a Row,
    pub column: usize,
    pub entries: Vec<GradebookEntry<'a>>,
    /// What the site says that the assignment is worth.
    pub maximum: Option<f64>,
    /// Whether the site skips a grade above that.
    pub capped: bool,
    /// The columns that hold logins, addresses and student numbers.
    pub identifying: Vec<usize>,
    /// For each student in the results, the entries that are theirs by the site's own rules. Where there
    /// are none, `identifying` is tried.
    pub site_matches: Vec<Vec<usize>>,
}

/// One student's row.
pub struct GradebookEntry<'a> {
    pub row: &'a Row,
    pub shown: String,
    /// Empty if the sheet has none.
    pub name: String,
    /// Why its grade must stay as it is.
    pub locked: Option<&'static str>,
}

/// An id without the marks that keep a cell text, and in the form that the gradebook compares.
pub fn plain(id: &str) -> String {
    let id = id.trim_start_matches(['\'', '=', '"', '#']);
    student::plain(id.trim_end_matches('"'))
}

pub fn shown(student: &StudentSummary) -> String {
    if student.name == student.student {
        student.name.clone()
    } else {
        format!("{} ({})", student.name, student.student)
    }
}

pub fn warning(heading: &str, names: &[String]) -> String {
    names
        .iter()
        .fold(format!("warning: {heading}:"), |text, name| {
            format!("{text}\n  {}", name.replace('\n', " "))
        })
}
