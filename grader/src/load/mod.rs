//! Opens an assignment by name or folder, and checks everything that can be checked without running
//! it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml::Spanned;

pub use self::cases::split_arguments;
pub use self::course::open_course;
use self::fault::{Faults, TomlFile};
pub use self::manifest::folder_name;
use self::manifest::read_format;
use self::reader::{Reader, stays_inside};
use self::spec::AssignmentSpec;
pub use self::spec::Shorthand;
use crate::builtin;
use crate::builtin::BUILT_IN;
use crate::language::Languages;
use crate::language::notebook::{is_notebook, script_name};
use crate::model::{Assignment, FileTree, MANIFEST, Problem, arrange_kit};
use crate::text::unknown;

mod building;
mod calls;
mod cases;
mod checker;
mod coherence;
mod course;
mod fault;
mod input_rules;
mod languages;
mod manifest;
mod mistakes;
mod policy;
mod problem;
mod reader;
mod rules;
mod samples;
mod spec;
mod student_tests;
mod suites;
pub mod wordings;

/// `source` is a built-in assignment's name or a folder.
pub fn open(source: &Path) -> Result<Assignment> {
    from_tree(&folder_name(source), read_tree(source)?, false)
}

/// Like `open`, but refuses a starter kit.
pub fn open_whole(source: &Path) -> Result<Assignment> {
    let assignment = open(source)?;
    ensure!(
        !assignment.kit,
        "{} is a starter kit, with only the public cases. Give the assignment itself",
        source.display()
    );
    Ok(assignment)
}

/// Like `open`, but a case may still lack its expected output.
pub fn open_to_record(folder: &Path) -> Result<Assignment> {
    from_tree(&folder_name(folder), read_tree(folder)?, true)
}

/// An assignment that has not been written to a folder yet.
pub fn in_memory(tree: FileTree) -> Result<Assignment> {
    from_tree("", tree, false)
}

/// An assignment that was checked when it was whole, and has since had some files emptied.
pub fn unchecked(name: &str, tree: FileTree) -> Result<Assignment> {
    Ok(with_faults(name, tree, false)?.0)
}

fn from_tree(name: &str, tree: FileTree, recording: bool) -> Result<Assignment> {
    let (assignment, faults) = with_faults(name, tree, recording)?;
    faults.into_result("assignment").map(|()| assignment)
}

fn with_faults(name: &str, tree: FileTree, recording: bool) -> Result<(Assignment, Faults)> {
    let (manifest, spec) = parse_manifest(&tree)?;
    let tables: toml::Table = manifest.parse()?;
    let mut reader = Reader {
        tree: &tree,
        manifest: &manifest,
        faults: Faults::default(),
        recording,
        kit: spec.kit,
        languages: Languages::shipped().clone(),
    };
    for (name, table) in &spec.language {
        reader.define_language(name, table);
    }
    if spec.problem.get_ref().is_empty() {
        reader.fault(
            &spec.problem,
            "the assignment has no problems. Add a [[problem]]",
        );
    }
    let own_languages = tables
        .get("language")
        .map(toml::Value::to_string)
        .unwrap_or_default();
    let mut problems: Vec<Problem> = Vec::new();
    for (index, problem) in spec.problem.get_ref().iter().enumerate() {
        let name = &problem.get_ref().name;
        if problems
            .iter()
            .any(|earlier| earlier.name.eq_ignore_ascii_case(name.get_ref()))
        {
            reader.fault(name, format!("there are two problems named `{name}`"));
        }
        // No program's result depends on the rubric.
        let mut settings = tables["problem"][index].clone();
        settings.as_table_mut().map(|it| it.remove("rubric"));
        problems.push(reader.problem(problem, &format!("{settings}{own_languages}")));
    }
    let late = spec.late.as_ref().map(|late| reader.late_policy(late));
    let repairs = spec.repairs.as_ref().map(|it| reader.repair_policy(it));
    let seconds = &spec.diagnosis.search_seconds;
    let search_seconds = reader.number_or(seconds, "search_seconds", 0.0..=120.0, 10.0);
    let Reader {
        mut faults,
        languages,
        ..
    } = reader;
    faults.note(wordings::add_to(&mut problems, &tree));
    arrange_kit(&mut problems, spec.kit);
    let name = spec.name.unwrap_or_else(|| name.to_owned());
    let title = spec.title.unwrap_or_else(|| name.clone());
    let assignment = Assignment {
        name,
        title,
        problems,
        languages,
        late,
        repairs: repairs.unwrap_or_default(),
        show: spec.diagnosis.show,
        search_seconds,
        kit: spec.kit,
        tree,
    };
    Ok((assignment, faults))
}

/// Reads only what the manifest names, so that submissions and results may lie beside it.
fn read_tree(source: &Path) -> Result<FileTree> {
    let folder = match source.parent() {
        Some(parent) if source.ends_with(MANIFEST) && parent.as_os_str().is_empty() => {
            Path::new(".")
        }
        Some(parent) if source.ends_with(MANIFEST) => parent,
        _ => source,
    };
    let shown = folder.to_string_lossy();
    if !folder.join(MANIFEST).is_file() {
        return match builtin::assignment(&shown) {
            Some(tree) => Ok(tree),
            None if folder.is_dir() => {
                bail!("{shown} has no {MANIFEST}. `grader new DIR` starts an assignment")
            }
            None => {
                bail!(
                    "{} (An assignment is a built-in name or a folder.)",
                    unknown("assignment", &shown, BUILT_IN)
                )
            }
        };
    }
    let mut tree = FileTree::new(&shown);
    tree.read(folder, MANIFEST)?;
    wordings::read_file(&mut tree, folder)?;
    let (_, spec) = parse_manifest(&tree)?;
    for problem in spec.problem.get_ref().iter().map(Spanned::get_ref) {
        let support = problem.support.iter().flat_map(|it| it.get_ref().lists());
        for name in support.flat_map(|it| it.1).chain([problem.name.get_ref()]) {
            if stays_inside(name) {
                tree.read(folder, name.trim_end_matches('/'))?;
            }
        }
    }
    Ok(tree)
}

fn parse_manifest(tree: &FileTree) -> Result<(TomlFile, AssignmentSpec)> {
    let bytes = tree
        .get(MANIFEST)
        .with_context(|| format!("{} is missing", tree.shown(MANIFEST)))?;
    let manifest = TomlFile::new(tree.shown(MANIFEST), bytes);
    read_format(&manifest, "assignment")?;
    let mut spec: AssignmentSpec = manifest.parse()?;
    for problem in spec.problem.get_mut().iter_mut().map(Spanned::get_mut) {
        for name in problem
            .files
            .iter_mut()
            .map(Spanned::get_mut)
            .filter(|it| is_notebook(it))
        {
            problem
                .notebooks
                .push(std::mem::replace(name, script_name(name)));
        }
        let tests = &problem.student_tests;
        problem
            .files
            .retain(|name| tests.iter().all(|it| it.get_ref().file != *name));
    }
    Ok((manifest, spec))
}
