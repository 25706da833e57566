//! The zip that returns every student's report in one upload.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::site_sheet::{Target, shown, warning};
use crate::store::Summary;
use crate::text::count;

/// Follows the prefix that the site gave to the student's own files.
const REPORT: &str = "report.html";

/// Returns remarks for the instructor. The zip appears whole or not at all.
pub fn write_feedback(
    summary: &Summary,
    target: Target,
    results: &Path,
    path: &Path,
) -> Result<Vec<String>> {
    ensure!(
        !path.exists() || holds_only_reports(path),
        "{} exists, and is not an earlier feedback zip. Give --feedback another name",
        path.display()
    );
    let cannot_write = || format!("cannot write {}", path.display());
    let folder = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let mut staged = tempfile::Builder::new()
        .make_in(folder, |path| File::create_new(path))
        .with_context(cannot_write)?;
    let mut zip = ZipWriter::new(BufWriter::new(staged.as_file_mut()));
    let (mut written, mut unnamed, mut ungraded) = (0, Vec::new(), Vec::new());
    for student in summary.students.iter().filter(|student| student.handed_in) {
        let Some(prefix) = student
            .feedback_prefix
            .as_ref()
            .filter(|_| student.site == target.site())
        else {
            unnamed.push(shown(student));
            continue;
        };
        if student.score.is_none() {
            ungraded.push(shown(student));
            continue;
        }
        let is_plain = |name: &str| {
            matches!(
                Path::new(name).components().collect::<Vec<_>>()[..],
                [Component::Normal(_)]
            )
        };
        let name = format!("{prefix}{REPORT}");
        ensure!(
            is_plain(&student.student) && is_plain(&name),
            "the results name a student by a path: {}",
            student.student
        );
        let report = student.report(results);
        let page = fs::read(&report).with_context(|| {
            format!("cannot read {}. Run `grader grade` again", report.display())
        })?;
        zip.start_file(name, SimpleFileOptions::default())
            .with_context(cannot_write)?;
        zip.write_all(&page).with_context(cannot_write)?;
        written += 1;
    }
    ensure!(
        written > 0,
        "no report can be returned: a bulk upload goes by the file names of {}, and no graded \
         student has any",
        target.site().title()
    );
    zip.finish()
        .with_context(cannot_write)?
        .flush()
        .with_context(cannot_write)?;
    staged.persist(path).with_context(cannot_write)?;

    let mut remarks = vec![format!(
        "Wrote {} to {}.",
        count(written, "report"),
        path.display()
    )];
    for (heading, names) in [
        (
            "No file of their own in the download, so their reports must be returned by hand",
            unnamed,
        ),
        (
            "Could not be graded, so their reports were left out",
            ungraded,
        ),
    ] {
        remarks.extend((!names.is_empty()).then(|| warning(heading, &names)));
    }
    Ok(remarks)
}

/// Keeps a slip of the hand from replacing the download itself.
fn holds_only_reports(path: &Path) -> bool {
    let zip = File::open(path)
        .ok()
        .and_then(|file| ZipArchive::new(file).ok());
    zip.is_some_and(|zip| {
        zip.file_names_raw()
            .all(|name| name.ends_with(REPORT.as_bytes()))
    }) || fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0)
}
