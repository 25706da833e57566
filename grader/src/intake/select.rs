//! Decides which of a submission's files answer which problem.

use super::{Submission, When};
use crate::assignment::{Assignment, Problem};
use crate::program::{Program, SourceFile};

/// The answer to one problem.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// `None` when nothing answers the problem, and for a problem that is marked by hand.
    pub program: Option<Program>,
    /// For the student: what was chosen or left out.
    pub notes: Vec<String>,
    /// For the instructor: why the choice needs a human look.
    pub flags: Vec<String>,
    /// What to tell the student when there is no program. Empty otherwise.
    pub missing: String,
    /// When the last of the program's files was handed in, if the download says.
    pub time: Option<When>,
    /// Whether Canvas marked any of them `LATE`. `None` for every other site.
    pub late: Option<bool>,
}

/// One selection for each problem, in order.
pub fn select(assignment: &Assignment, submission: &Submission) -> Vec<Selection> {
    let answer = |problem: &Problem| {
        let program = problem.languages.iter().find_map(|&language| {
            let asked = |name: &str| problem.files.is_empty() || problem.files_in(language).any(|file| file == name);
            let files = submission.files.iter().filter(|file| asked(&file.path));
            let files = files.filter_map(|file| Some(SourceFile { name: file.path.clone(), text: file.text.clone()? }));
            Some(Program { language, files: files.collect() }).filter(|program| program.sources().next().is_some())
        });
        let missing =
            if program.is_none() { format!("No answer to {} was handed in.", problem.name) } else { String::new() };
        Selection { program, missing, ..Selection::default() }
    };
    assignment.problems.iter().map(answer).collect()
}
