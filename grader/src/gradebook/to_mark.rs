//! `to-mark/PROBLEM.csv`: a blank sheet of the students who still lack a mark for a manual problem.

use anyhow::Result;

use super::staff::{COMMENT, POINTS, STUDENT};
use crate::model::Assignment;
use crate::sheet::{self, Sheet};
use crate::store::{ResultsFolder, StudentRecord};
use crate::text::count;

/// Returns what is left to do.
pub fn offer(
    folder: &ResultsFolder,
    assignment: &Assignment,
    records: &[StudentRecord],
) -> Result<Vec<String>> {
    let mut advice = Vec::new();
    for problem in assignment.problems.iter().filter(|problem| problem.manual) {
        let name = format!("to-mark/{}.csv", problem.name);
        let (path, marks) = (folder.path(&name), folder.path("marks"));
        // A group is marked once.
        let speaks_for_group = |record: &&StudentRecord| {
            record
                .partners
                .iter()
                .all(|other| record.id() < other.as_str())
        };
        let waiting = records
            .iter()
            .filter(|record| record.summary.unmarked.contains(&problem.name));
        let rows: Vec<String> = (waiting.filter(speaks_for_group))
            .map(|record| {
                let version = record
                    .cell(&problem.name)
                    .and_then(|it| it.basis.version.as_deref());
                sheet::line([
                    record.id(),
                    &problem.name,
                    "",
                    "",
                    &record.summary.name,
                    version.unwrap_or_default(),
                ])
            })
            .collect();
        if path.exists() && !Sheet::read(&path).is_ok_and(|sheet| is_blank(&sheet)) {
            if !rows.is_empty() {
                advice.push(format!(
                    "{} has been written in. Move it into {}/ for it to count.",
                    path.display(),
                    marks.display()
                ));
            }
        } else if rows.is_empty() {
            folder.remove(&name)?;
        } else {
            folder.write(
                &name,
                sheet::line(["student", "problem", "points", "comment", "name", "version"])
                    + &rows.concat(),
            )?;
            advice.push(format!(
                "`{}` lacks {}. Run `grader mark`, or fill in a copy of {} and save it in {}/.",
                problem.name,
                count(rows.len(), "mark"),
                path.display(),
                marks.display()
            ));
        }
    }
    Ok(advice)
}

fn is_blank(sheet: &Sheet) -> bool {
    let records = sheet.records(&[STUDENT, POINTS]);
    records.is_ok_and(|records| {
        records
            .iter()
            .all(|record| record.get(POINTS).is_empty() && record.get(COMMENT).is_empty())
    })
}
