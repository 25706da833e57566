//! Fills in a course site's gradebook for every assignment of a course.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::grade::FAILED;
use super::plan::Plan;
use crate::gradebook::Term;
use crate::load;
use crate::report::csv;
use crate::report::export::{self, Target};
use crate::sheet::Sheet;
use crate::store::Summary;
use crate::workflow::event::{Event, Listener};
use crate::workflow::mark::bring_up_to_date;

pub fn export_course(
    folder: &Path,
    to: Target,
    sheet: Option<&Path>,
    scale: Option<bool>,
    listener: Listener,
) -> Result<()> {
    let course = load::open_course(folder)?;
    let failed = std::fs::read_to_string(course.results().join(FAILED)).unwrap_or_default();
    ensure!(
        failed.is_empty(),
        "the last run could not grade {failed}. Mend that, and run `grader course` again"
    );
    let plan = Plan::of(&course)?;
    let term = plan.stored_term(None, |folder| bring_up_to_date(folder, listener).map(drop))?;
    ensure!(
        term.columns.iter().any(|it| it.results.is_some()),
        "nothing is graded yet. Run `grader course` first"
    );
    let (bytes, remarks) = match (to, sheet) {
        (Target::Moodle, None) => csv::moodle_gradebook(&term)?,
        (Target::Moodle, Some(_)) => bail!(
            "a course's export for Moodle is a new sheet, for its gradebook's import. Leave out --sheet"
        ),
        (_, None) => bail!("the site's own gradebook is needed. Give it with --sheet"),
        (_, Some(path)) => fill_all(&plan, &term, to, Sheet::read(path)?.calculated()?, scale)?,
    };
    listener(Event::File(&bytes))?;
    remarks
        .iter()
        .try_for_each(|it| listener(Event::Trouble(it)))
}

fn fill_all(
    plan: &Plan,
    term: &Term,
    to: Target,
    mut sheet: Sheet,
    scale: Option<bool>,
) -> Result<(Vec<u8>, Vec<String>)> {
    let (mut bytes, mut remarks, mut owners) = (Vec::new(), Vec::new(), HashMap::new());
    for column in term.columns.iter().filter(|it| it.results.is_some()) {
        let (entry, name) = (column.assignment, &column.assignment.name);
        let mut summary = Summary::load(&plan.folder_of(entry))?;
        summary.is_one_of_many = true;
        // A copy of another assignment may still have its title.
        if plan
            .course
            .assignments
            .iter()
            .any(|it| it.name != *name && it.is_called(&summary.title))
        {
            summary.title.clone_from(name);
        }
        summary.hold_back(&term.waiting(column));
        summary.students.extend(term.absent_from(column));
        let filled = export::fill(&summary, to, &sheet, entry.column.as_deref(), scale);
        let filled =
            filled.map_err(|error| anyhow!(format!("{error:#}").replace("--column ", "column = ")));
        let filled = filled.with_context(|| format!("for {name} in course.toml"))?;
        if let Some(other) = owners.insert(filled.column.clone(), name) {
            bail!(
                "{other} and {name} would both fill \"{}\". Give each its `column` in course.toml",
                filled.column
            );
        }
        remarks.extend(
            filled
                .remarks
                .into_iter()
                .chain(export::unreviewed(&summary)),
        );
        sheet = Sheet::parse(&sheet.name, &filled.bytes)?;
        bytes = filled.bytes;
    }
    Ok((bytes, remarks))
}
