//! `course.toml`, read into a [`Course`].

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use toml::Spanned;

use super::fault::{Faults, TomlFile};
use super::manifest::{folder_name, read_format};
use super::reader::Reader;
use super::spec::LateSpec;
use crate::builtin::BUILT_IN;
use crate::language::Languages;
use crate::model::{COURSE_MANIFEST, Course, CourseAssignment, FileTree};
use crate::text::paths;

/// The other columns of `term.csv`, and the other things in the course's results.
const TAKEN: [&str; 7] = [
    "student",
    "name",
    "percent",
    "students",
    "grader-state",
    "term.csv",
    "index.html",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CourseSpec {
    #[serde(rename = "format")]
    _format: u32,
    title: Option<String>,
    roster: Option<Spanned<String>>,
    late_days: Option<Spanned<u32>>,
    #[serde(default)]
    drop_lowest: u32,
    late: Option<LateSpec>,
    assignment: Vec<AssignmentSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AssignmentSpec {
    path: Spanned<String>,
    submissions: Option<Spanned<String>>,
    #[serde(default)]
    shared: bool,
    due: Option<Spanned<String>>,
    opens: Option<Spanned<String>>,
    weight: Option<Spanned<f64>>,
    column: Option<String>,
}

/// `source` is the course's folder, or its manifest.
pub fn open_course(source: &Path) -> Result<Course> {
    let folder = source
        .parent()
        .filter(|_| source.ends_with(COURSE_MANIFEST))
        .unwrap_or(source);
    let folder = if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    };
    let path = folder.join(COURSE_MANIFEST);
    ensure!(
        path.exists(),
        "{} has no {COURSE_MANIFEST}. `grader new DIR --course` starts a course",
        folder.display()
    );
    let bytes = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let manifest = TomlFile::new(path.display().to_string(), &bytes);
    read_format(&manifest, "course")?;
    let spec: CourseSpec = manifest.parse()?;
    let mut reader = Reader {
        tree: &FileTree::default(),
        manifest: &manifest,
        faults: Faults::default(),
        recording: false,
        kit: false,
        languages: Languages::shipped().clone(),
    };
    if let Some(roster) = spec
        .roster
        .as_ref()
        .filter(|it| !folder.join(it.get_ref()).is_file())
    {
        reader.fault(
            roster,
            format!(
                "there is no file {}",
                folder.join(roster.get_ref()).display()
            ),
        );
    }
    if let Some(days) = spec.late_days.as_ref().filter(|it| *it.get_ref() > 365) {
        reader.fault(days, "`late_days` must be from 0 to 365");
    }
    let mut assignments: Vec<CourseAssignment> = Vec::new();
    for table in &spec.assignment {
        let name = table.path.get_ref().trim_end_matches('/');
        let (results, own) = (paths::base(name), folder.join(name));
        if ["", ".", ".."].contains(&results) || TAKEN.contains(&&*results.to_lowercase()) {
            reader.fault(
                &table.path,
                format!("its results cannot be kept under the name `{results}`. Rename its folder"),
            );
        } else if assignments.iter().any(|it| it.is_called(results)) {
            reader.fault(
                &table.path,
                format!("two assignments would share results/{results}. Rename one's folder"),
            );
        }
        let submissions = table
            .submissions
            .as_ref()
            .map(|it| folder.join(it.get_ref()));
        // A results folder keeps all the work that it is given, so a slip here could not be taken back.
        if let Some(written) = table.submissions.as_ref().filter(|_| !table.shared)
            && let Some(other) = assignments.iter().find(|it| it.submissions == submissions)
        {
            reader.fault(written, format!("this is the download of {} too. If it holds the work of both, add `shared = true` here", other.name));
        }
        let placed =
            |time: &Spanned<String>| (time.get_ref().clone(), manifest.place(&time.span()));
        assignments.push(CourseAssignment {
            name: name.to_owned(),
            source: if BUILT_IN.contains(&name) && !own.exists() {
                name.into()
            } else {
                own
            },
            results: results.to_owned(),
            submissions,
            due: table.due.as_ref().map(placed),
            opens: table.opens.as_ref().map(placed),
            weight: reader.number_or(&table.weight, "weight", 0.0..=1e6, 1.0),
            column: table.column.clone(),
        });
    }
    let course = Course {
        folder: folder.to_owned(),
        title: spec.title.unwrap_or_else(|| folder_name(folder)),
        roster: spec.roster.map(|it| folder.join(it.get_ref())),
        late_days: spec.late_days.map_or(0, Spanned::into_inner),
        drop_lowest: spec.drop_lowest as usize,
        late: spec.late.as_ref().map(|it| reader.late_policy(it)),
        assignments,
    };
    reader.faults.into_result("course").map(|()| course)
}
