//! Lists assignments, starts one, and makes a starter kit of one.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::event::{Ask, Event, Listener, report_made};
use super::from_model::assignment_from_model;
use crate::authoring::{self, GRADER, ModelFile, folder_name, kit, nbgrader};
use crate::builtin::BUILT_IN;
use crate::load;
use crate::model::{COURSE_MANIFEST, FileTree, MANIFEST};
use crate::text::{count, listed, unknown};

pub fn list_built_in(listener: Listener) -> Result<()> {
    let mut text = String::new();
    for name in BUILT_IN {
        let assignment = load::open(Path::new(name))?;
        writeln!(text, "{name}: {}", assignment.title)?;
        for problem in &assignment.problems {
            let extra = if problem.extra_credit > 0.0 {
                format!(" + {}", problem.extra_credit)
            } else {
                String::new()
            };
            let points = format!("{}{extra} points", problem.points);
            writeln!(
                text,
                "  {:<8} {points:<15} {}",
                problem.name,
                problem.files.join(" or ")
            )?;
        }
    }
    listener(Event::Report(&text))
}

pub fn new_assignment(
    folder: &Path,
    from: Option<&Path>,
    examples: &[String],
    ask: Ask,
    listener: Listener,
) -> Result<()> {
    // Before the import too, which may take a while.
    FileTree::check_unused(folder)?;
    let title = folder_name(folder);
    let may_import = from.filter(|it| !it.join(MANIFEST).exists());
    let imported = may_import
        .map(|it| nbgrader::import(it, &title))
        .transpose()?
        .flatten();
    if imported.is_none()
        && let Some(model) = from.map(ModelFile::read).transpose()?.flatten()
    {
        return assignment_from_model(folder, &model, examples, ask, listener);
    }
    ensure!(
        examples.is_empty() || from.is_some_and(|it| !it.exists()),
        "--example needs --from with one source file, the model solution"
    );
    let draft = imported.map_or_else(|| authoring::draft(&title, from), Ok)?;
    draft.tree.write_to_new(folder)?;
    let problems = load::open_to_record(folder)?.problems;
    let problems = problems
        .iter()
        .map(|problem| match problem.suites().count() {
            suites @ 1.. if problem.cases.is_empty() => {
                format!("{} ({})", problem.name, count(suites, "suite"))
            }
            _ if problem.manual => format!("{} (marked by hand)", problem.name),
            _ => format!("{} ({})", problem.name, count(problem.cases.len(), "case")),
        });
    let shown = folder.to_string_lossy();
    let next = format!(
        "Next, edit {} and run `grader verify {}`.",
        folder.join(MANIFEST).display(),
        shlex::try_quote(&shown)?
    );
    report_made(
        listener,
        &format!("Wrote {shown}, with {}.", listed(problems)),
        &draft.notes,
        &next,
    )
}

/// The folder may hold assignments already.
pub fn new_course(folder: &Path, listener: Listener) -> Result<()> {
    let path = folder.join(COURSE_MANIFEST);
    ensure!(!path.exists(), "{} is already there", path.display());
    let mut tree = FileTree::default();
    tree.insert(COURSE_MANIFEST, authoring::COURSE_TEMPLATE.as_bytes());
    tree.write_to(folder)?;
    let next = format!(
        "Next, edit it and run `grader course {}`.",
        shlex::try_quote(&folder.to_string_lossy())?
    );
    report_made(listener, &format!("Wrote {}.", path.display()), &[], &next)
}

pub fn write_kit(
    source: &Path,
    folder: &Path,
    language: Option<&str>,
    with_grader: bool,
    listener: Listener,
) -> Result<()> {
    let assignment = load::open(source)?;
    let known = &assignment.languages;
    let language = language.map(|name| {
        known
            .named(name)
            .with_context(|| unknown("language", name, known.names()))
    });
    let draft = kit::draft(&assignment, language.transpose()?)?;
    ensure!(
        !draft.tree.entries("").contains_key(GRADER),
        "a kit keeps the name `{GRADER}` for the grader, and the assignment has a file or folder \
         of that name. Rename it"
    );
    draft.tree.write_to_new(folder)?;
    if with_grader {
        let copy = folder.join(GRADER);
        std::fs::copy(std::env::current_exe()?, &copy)
            .with_context(|| format!("cannot write {}", copy.display()))?;
    }
    let check = if with_grader {
        "./grader check"
    } else {
        "grader check"
    };
    let lead = format!(
        "Wrote {}. In it, complete the files that the README names, and run `{check}`.",
        folder.display()
    );
    report_made(listener, &lead, &draft.notes, "")
}
