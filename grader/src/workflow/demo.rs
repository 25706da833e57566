//! Grades a small sample class, and says what to try next.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Result, ensure};

use super::event::{Event, Listener};
use super::grade::{GradeRequest, grade_class};
use crate::builtin::Demo;
use crate::run::{Runner, SanitizerState, sanitizer_state};
use crate::store::{Given, ResultsFolder};
use crate::{builtin, load};

/// Returns whether everyone has a grade.
pub fn run_demo(out: &Path, listener: Listener) -> Result<bool> {
    let Demo {
        assignment,
        files,
        mistaken,
        unbuilt: (unbuilt, file),
    } = builtin::demo();
    let folder = ResultsFolder::open(out)?;
    let class = folder.path("sample-class");
    let is_new = folder.list("")?.is_empty();
    let only_samples = folder
        .list("students")?
        .iter()
        .all(|id| id.starts_with("sample-"));
    ensure!(
        is_new || (class.is_dir() && only_samples),
        "{} holds a class that is not the demo's. Give another --out",
        out.display()
    );
    files
        .under("")
        .iter()
        .try_for_each(|file| folder.offer(&file.name, &file.bytes))?;
    let request = GradeRequest {
        assignment: assignment.into(),
        submissions: Some(class),
        out: out.to_owned(),
        given: Given {
            roster: Some(folder.path("roster.csv")),
            sanitize: lacks_sanitizer(assignment)
                .unwrap_or(false)
                .then_some(false),
            ..Given::default()
        },
        // The samples are the grader's own, so they need no confinement where there is none.
        unconfined: true,
        ..GradeRequest::default()
    };
    let all_graded = grade_class(&request, listener)?;
    let quoted = |name: &str| {
        let path = folder.path(name).display().to_string();
        shlex::try_quote(&path).map_or(path.clone(), Cow::into_owned)
    };
    let (results, class, fix) = (
        quoted(""),
        quoted("sample-class"),
        quoted(&format!("fixes/{unbuilt}")),
    );
    listener(Event::Progress(&format!(
        "
Then try:
  See what a student sees:
    grader check {assignment} {class}/{mistaken}
  Repair a program that did not build. Copy it, put in the missing semicolon, and grade again:
    mkdir -p {fix} && cp {class}/{unbuilt}/{file} {fix}
    grader grade {assignment} {class} --out {results}
  Start an assignment of your own:
    grader new my-assignment
  Let students check their work in a browser:
    grader serve {assignment}
  Mark the class's style by hand, in your browser:
    grader mark {results} --as me"
    )))?;
    Ok(all_graded)
}

/// The samples' grades count for nothing, so the demo can do without it.
fn lacks_sanitizer(assignment: &str) -> Result<bool> {
    let assignment = load::open(assignment.as_ref())?;
    let runner = Runner::new(&assignment.languages)?;
    let state = sanitizer_state(&runner, assignment.problems[0].languages[0])?;
    Ok(!matches!(state, SanitizerState::Works))
}
