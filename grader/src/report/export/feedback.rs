//! The zip that returns every student's report in one upload.

use std::fs::{self, File};
use std::io::{BufWriter, Cursor, Write};
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::site_sheet::{Target, shown, warning};
use crate::intake::{ReportForm, Site};
use crate::report::plain_text;
use crate::store::{StudentSummary, Summary, read_json};
use crate::text::{count, paths};

/// Follows the prefix that the site gave to the student's own files.
const REPORT: &str = "report";
const PAGE: &str = "report.html";

/// Returns remarks for the instructor. The zip appears whole or not at all.
pub fn write_feedback(
    summary: &Summary,
    target: Option<Target>,
    results: &Path,
    path: &Path,
) -> Result<Vec<String>> {
    // Only Canvas and Moodle take a bulk upload, and only under the prefixes of their own download.
    let prefixed = summary
        .students
        .iter()
        .find(|it| it.feedback_prefix.is_some());
    let bulk_site = prefixed
        .map(|it| target.map_or(it.site, Target::site))
        .filter(|it| matches!(it, Site::Canvas | Site::Moodle));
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
    let (mut written, mut unnamed, mut ungraded, mut unfit) =
        (0, Vec::new(), Vec::new(), Vec::new());
    for student in summary.students.iter().filter(|student| student.handed_in) {
        let prefix = match bulk_site {
            Some(site) => student
                .feedback_prefix
                .clone()
                .filter(|_| student.site == site),
            None => Some(format!("{}_", student.student)),
        };
        let Some(prefix) = prefix else {
            unnamed.push(shown(student));
            continue;
        };
        if student.score.is_none() {
            ungraded.push(shown(student));
            continue;
        }
        let is_plain = |name: &str| {
            let parts = Vec::from_iter(Path::new(name).components());
            matches!(parts[..], [Component::Normal(_)])
        };
        // Canvas shows the file under the name of the student's upload.
        let shown_as = match bulk_site {
            Some(Site::Canvas) => student.feedback_name.as_deref().unwrap_or("report.txt"),
            _ => PAGE,
        };
        let Some(form) = ReportForm::under(shown_as) else {
            unfit.push(format!("{}: {shown_as}", shown(student)));
            continue;
        };
        let extension = Some(paths::extension(shown_as)).filter(|it| !it.is_empty());
        let name = format!("{prefix}{REPORT}.{}", extension.as_deref().unwrap_or("txt"));
        ensure!(
            is_plain(&student.student) && is_plain(&name),
            "the results name a student by a path: {}",
            student.student
        );
        let page = student.report(results, bulk_site.is_some());
        let page = report_as(form, summary, student, &page)
            .with_context(|| format!("cannot read {}. Run `grader grade` again", page.display()))?;
        zip.start_file(name, SimpleFileOptions::default())
            .with_context(cannot_write)?;
        zip.write_all(&page).with_context(cannot_write)?;
        written += 1;
    }
    if let Some(site) = bulk_site {
        ensure!(
            written > 0,
            "no report can be returned: a bulk upload goes by the file names of {}, and no graded \
             student has any",
            site.title()
        );
    }
    ensure!(
        written > 0,
        "no student has been graded, so there is no report to pack"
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
    if bulk_site.is_none() {
        let advice = "They are named by student, to be handed out one by one. A bulk upload needs \
            the names of a download from Canvas or Moodle.";
        remarks.push(advice.to_owned());
    }
    for (heading, names) in [
        (
            "No file of their own in the download. Unless their group's reaches them, their reports must be returned by hand",
            unnamed,
        ),
        (
            "Could not be graded, so their reports were left out",
            ungraded,
        ),
        (
            "No report would open under the name of their upload, so it must be returned by hand",
            unfit,
        ),
    ] {
        remarks.extend((!names.is_empty()).then(|| warning(heading, &names)));
    }
    Ok(remarks)
}

fn report_as(
    form: ReportForm,
    summary: &Summary,
    student: &StudentSummary,
    path: &Path,
) -> Result<Vec<u8>> {
    let page = fs::read(path)?;
    let tar = || {
        let (mut tar, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
        header.set_size(page.len() as u64);
        header.set_mode(0o644);
        tar.append_data(&mut header, PAGE, &page[..])?;
        tar.into_inner()
    };
    Ok(match form {
        ReportForm::Page => page,
        ReportForm::Text => {
            let result = read_json(&path.with_file_name("result.json"))?
                .context("result.json is missing")?;
            plain_text::report(&summary.title, &student.name, &result).into_bytes()
        }
        ReportForm::Zip => {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            zip.start_file(PAGE, SimpleFileOptions::default())?;
            zip.write_all(&page)?;
            zip.finish()?.into_inner()
        }
        ReportForm::Tar => tar()?,
        ReportForm::GzippedTar => {
            let mut packed = GzEncoder::new(Vec::new(), Compression::default());
            packed.write_all(&tar()?)?;
            packed.finish()?
        }
    })
}

/// Only such a zip, or an empty file, is overwritten, so that a mistyped name cannot destroy the
/// download.
fn holds_only_reports(path: &Path) -> bool {
    let zip = File::open(path)
        .ok()
        .and_then(|file| ZipArchive::new(file).ok());
    zip.is_some_and(|zip| {
        zip.file_names_raw().all(|name| {
            paths::stem(&String::from_utf8_lossy(name)).ends_with(&format!("_{REPORT}"))
        })
    }) || fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.len() == 0)
}
