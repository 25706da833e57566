//! `grades.csv`.

use crate::assignment::Assignment;
use crate::class::{Standing, Summary};
use crate::sheet;

/// The last two names have spaces, so that no problem can have them. A score that is not known is left empty.
pub fn grades(assignment: &Assignment, summary: &Summary, standings: &[Standing]) -> String {
    let problems = assignment.problems.iter().map(|problem| problem.name.as_str());
    let mut text = sheet::line(["student", "name"].into_iter().chain(problems).chain([
        "total",
        "max",
        "days late",
        "needs a look",
    ]));
    for standing in standings {
        let scores =
            standing.problems.iter().map(|cell| cell.score).chain([standing.summary.score, Some(summary.max_score)]);
        let mut cells = vec![standing.id().to_owned(), standing.summary.name.clone()];
        cells.extend(scores.map(|score| score.map(|score| score.to_string()).unwrap_or_default()));
        cells.extend([standing.days_late().to_string(), standing.concerns().join(" / ")]);
        text += &sheet::line(cells);
    }
    text
}
