//! Makes a results folder ready for the course site.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::event::{Event, Listener};
use crate::gradebook::keep_typed_scores;
use crate::model::COURSE_MANIFEST;
use crate::report::export;
use crate::report::export::Target;
use crate::sheet::Sheet;
use crate::store::{Ledger, ResultsFolder, Summary};

/// Fills in the site's `sheet`, or a new one, and writes the reports to the zip `feedback`.
pub fn export_results(
    dir: &Path,
    to: Option<Target>,
    sheet: Option<PathBuf>,
    column: Option<String>,
    scale: Option<bool>,
    feedback: Option<PathBuf>,
    listener: Listener,
) -> Result<()> {
    if let Some(course) = [
        dir.parent().unwrap_or(dir).to_owned(),
        dir.join(".."),
        dir.to_owned(),
    ]
    .iter()
    .find(|it| it.join(COURSE_MANIFEST).is_file() && !dir.join("class.json").exists())
    {
        ensure!(
            column.is_none(),
            "in a course, each assignment has its own `column` in {COURSE_MANIFEST}"
        );
        let to = to
            .filter(|_| feedback.is_none())
            .context("--feedback is for one assignment. Give its own results folder")?;
        return super::course::export_course(course, to, sheet.as_deref(), scale, listener);
    }
    super::course::ensure_in_step_with_course(dir)?;
    let is_current = super::mark::bring_up_to_date(dir, listener)?;
    let mut summary = Summary::load(dir)?;
    summary.hold_back(&super::course::ensure_in_step_with_course(dir)?);
    export::ensure_marked(&summary)?;
    let mut remarks = Vec::new();
    let sheet = match (&sheet, &feedback, to) {
        (Some(path), ..) => Some(Sheet::read(path)?.calculated()?),
        (None, None, Some(to)) => {
            let sheet = export::new_sheet(&summary, to)?;
            remarks.push(if to == Target::Canvas {
                "This is a new sheet, so Canvas will ask which assignment it is for.".to_owned()
            } else {
                "warning: this new sheet suits only an English Moodle, and no group assignment. Otherwise give the \
                 grading worksheet with --sheet."
                    .to_owned()
            });
            Some(sheet)
        }
        _ => None,
    };
    let filled = sheet
        .zip(to)
        .map(|(sheet, to)| export::fill(&summary, to, &sheet, column.as_deref(), scale))
        .transpose()?;
    let feedback = feedback
        .map(|path| export::write_feedback(&summary, to, dir, &path))
        .transpose()?;
    if let Some(filled) = filled {
        listener(Event::File(&filled.bytes))?;
        remarks.splice(0..0, filled.remarks);
    }
    remarks.extend(
        feedback
            .into_iter()
            .flatten()
            .chain(export::unreviewed(&summary))
            .chain((!is_current).then(|| typed_scores(dir)).flatten())
            .chain(export::edits_since_grading(dir).filter(|_| !is_current)),
    );
    remarks
        .iter()
        .try_for_each(|remark| listener(Event::Trouble(remark)))
}

/// An export needs only `class.json`, so the lack of anything else is no reason to refuse.
fn typed_scores(dir: &Path) -> Option<String> {
    let folder = ResultsFolder::open(dir).ok()?;
    let records = Ledger::read(&folder).ok()?.records;
    keep_typed_scores(&folder, &records, &records).ok()?
}
