//! What the course sites' sheets have in common.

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
    pub seats: Vec<Seat<'a>>,
    /// What the site says that the assignment is worth.
    pub maximum: Option<f64>,
    /// Whether the site skips a grade above that.
    pub capped: bool,
    /// The columns that hold logins, addresses and student numbers.
    pub identifying: Vec<usize>,
}

/// One student's row.
pub struct Seat<'a> {
    pub row: &'a Row,
    pub shown: String,
    /// Empty if the sheet has none.
    pub name: String,
    /// Why its grade must stay as it is.
    pub locked: Option<&'static str>,
}

/// An id as it is once a spreadsheet has been at it.
pub fn plain(id: &str) -> String {
    let id = id
        .trim_start_matches(['\'', '=', '"', '#'])
        .trim_end_matches('"');
    let digits = id.strip_suffix(".0").unwrap_or(id);
    if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        digits.trim_start_matches('0')
    } else {
        id
    }
    .to_lowercase()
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
