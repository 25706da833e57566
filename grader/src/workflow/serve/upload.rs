//! The practice page's form, read as a submission.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use anyhow::Result;

use crate::intake::{self, Submission};
use crate::model::Assignment;
use crate::report::html::PracticeForm;
use crate::text::{as_text, paths, shortened};
use crate::workflow::http::Field;

/// What the student typed, and what the page carries from the last check.
pub fn form_of(fields: &[Field]) -> PracticeForm {
    let text = |name: &str| {
        let field = fields
            .iter()
            .find(|it| it.name == name && it.file_name.is_none());
        field.map(|it| as_text(&it.bytes)).unwrap_or_default()
    };
    PracticeForm {
        name: text("name"),
        code: text("code").replace("\r\n", "\n"),
        before: text("before"),
        error: String::new(),
    }
}

/// The inner error is for the student. The files are on the disk only while they are read. Pasted code
/// is saved as `usual_name` if the form gives it none.
pub fn submission_of(
    fields: &[Field],
    form: &PracticeForm,
    usual_name: &str,
    assignment: &Assignment,
) -> Result<Result<Submission, String>> {
    let code = format!("{}\n", form.code.trim_end());
    let name = if form.name.is_empty() {
        usual_name
    } else {
        &form.name
    };
    let pasted = (code != "\n").then_some((name, code.as_bytes()));
    let chosen = fields
        .iter()
        .filter_map(|it| Some((it.file_name.as_deref()?, &it.bytes[..])));
    // A file input that was left empty has no name.
    let mut files = Vec::from_iter(chosen.filter(|it| !it.0.is_empty()));
    let is_pasted_too = |file: &str| pasted.is_some() && paths::base(file) == paths::base(name);
    let mut names = HashSet::new();
    if let Some((twice, _)) = files
        .iter()
        .find(|it| !names.insert(it.0) || is_pasted_too(it.0))
    {
        return Ok(Err(format!(
            "You sent two versions of {}. Remove one of them.",
            shortened(twice, 80)
        )));
    }
    if pasted.is_some() && name.is_empty() {
        return Ok(Err("This work cannot be pasted. Send its file.".to_owned()));
    }
    files.extend(pasted);
    if files.is_empty() {
        return Ok(Err("Choose your files, or paste your code.".to_owned()));
    }
    let private = tempfile::Builder::new()
        .permissions(fs::Permissions::from_mode(0o700))
        .tempdir()?;
    let top = private.path().join("upload");
    for (name, bytes) in files {
        let parts = name
            .split(['/', '\\'])
            .filter(|it| !["", ".", ".."].contains(it));
        let path = parts.fold(top.clone(), |path, part| path.join(part));
        let written = fs::create_dir_all(path.parent().unwrap_or(&top))
            .and_then(|()| fs::write(&path, bytes));
        match written {
            Err(error) if error.kind() == std::io::ErrorKind::StorageFull => {
                return Err(error.into());
            }
            Ok(()) if path != top => {}
            _ => {
                return Ok(Err(format!(
                    "A file cannot have the name `{}`. Rename it.",
                    shortened(name, 80)
                )));
            }
        }
    }
    // The report's commands are for the inside of the student's folder. One that is named for a problem says whose its files are.
    let top = match &Vec::from_iter(fs::read_dir(&top)?.flatten())[..] {
        [only]
            if only.path().is_dir()
                && assignment
                    .problem(&only.file_name().to_string_lossy())
                    .is_err() =>
        {
            only.path()
        }
        _ => top,
    };
    let unreadable =
        |error: anyhow::Error| format!("{error:#}.").replace(&*top.to_string_lossy(), "The upload");
    Ok(intake::read_one(&top, assignment).map_err(unreadable))
}
