//! An assignment from nbgrader's source notebooks. Each gives a problem for its tests, and one that
//! is marked by hand for each of its written questions.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::regex;
use serde_json::json;
use toml::Value;

use super::draft::Draft;
use crate::language::DataFile;
use crate::language::notebook::{Cell, Notebook, is_notebook};
use crate::model::{FileTree, MANIFEST, round_score, usable_name};
use crate::text::{count, listed, paths};

const CODE_STUB: &str = "# YOUR CODE HERE\nraise NotImplementedError()";
const TEXT_STUB: &str = "YOUR ANSWER HERE";

/// `None` unless the path is such a notebook, or a folder that has one at its top.
pub fn import(source: &Path, title: &str) -> Result<Option<Draft>> {
    let (folder, mut paths) = match source.read_dir() {
        Ok(entries) => (
            source,
            Vec::from_iter(entries.flatten().map(|it| it.path())),
        ),
        Err(_) => (source.parent().unwrap_or(source), vec![source.to_owned()]),
    };
    paths.retain(|it| it.is_file() && is_notebook(&it.to_string_lossy()));
    paths.sort();
    let mut notebooks = Vec::new();
    for path in paths {
        let bytes =
            std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let notebook = Notebook::read(&bytes).map_err(|why| anyhow!("{}:{why}", path.display()))?;
        notebooks.extend(
            notebook
                .cells
                .iter()
                .any(is_graded)
                .then_some((path, notebook)),
        );
    }
    let (mut draft, mut tables) = (Draft::default(), String::new());
    for (path, notebook) in &notebooks {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let prefix = match notebooks.len() {
            1 => String::new(),
            _ => format!("{}-", problem_name(paths::stem(&file))),
        };
        let beside = Beside::of(notebook, folder).with_context(|| path.display().to_string())?;
        let added = add_problems(&file, notebook, &prefix, &beside.hidden, &mut draft);
        let (problem, added) = added.with_context(|| path.display().to_string())?;
        tables += &added;
        draft
            .tree
            .extend(&format!("{problem}/solution"), beside.models);
        let support = beside.public;
        if !support.is_empty() {
            let names = listed(support.iter().map(|it| &it.name));
            draft.notes.push(format!(
                "{file} names {names}, which students will get too."
            ));
        }
        draft.tree.extend(&format!("{problem}/support"), support);
    }
    let manifest = format!("format = 1\ntitle = {}\n{tables}", Value::from(title));
    draft.tree.insert(MANIFEST, manifest.into_bytes());
    Ok((!notebooks.is_empty()).then_some(draft))
}

fn problem_name(stem: &str) -> String {
    regex!("-+")
        .replace_all(&usable_name(stem), "-")
        .into_owned()
}

fn is_graded(cell: &Cell) -> bool {
    cell.has_flag("grade") || cell.has_flag("task")
}

/// Returns the name of the one that has the notebook's files, and the tables of them all.
fn add_problems(
    file: &str,
    source: &Notebook,
    prefix: &str,
    hidden_files: &[DataFile],
    draft: &mut Draft,
) -> Result<(String, String)> {
    let (name, files) = (problem_name(paths::stem(file)), Value::from(vec![file]));
    let mut first_question = None;
    let [mut model, mut starter, mut public, mut hidden] = [(); 4].map(|()| source.clone());
    let (mut questions, mut described, mut points) = (String::new(), String::new(), 0.0);
    for (at, cell) in source.cells.iter().enumerate() {
        let versions = Versions::of(cell).with_context(|| format!("cell {}", at + 1))?;
        let is_the_courses = cell.is_code()
            && !cell.has_flag("solution")
            && (cell.is_test() || cell.has_flag("locked"));
        let has_hidden = cell.is_test() && versions.whole.trim_end() != versions.solved.trim_end();
        let cells =
            [&mut model, &mut starter, &mut public, &mut hidden].map(|it| &mut it.cells[at]);
        let of_course = |text: &str| {
            if is_the_courses {
                text.to_owned()
            } else {
                String::new()
            }
        };
        let texts = [
            versions.solved.clone(),
            versions.released.clone(),
            of_course(&versions.released),
            of_course(&versions.whole),
        ];
        for (cell, text) in cells.into_iter().zip(texts) {
            cell.source = text;
            cell.clear_outputs();
            drop_unused_attachments(cell);
        }
        // A test with a hidden part earns its points only as a whole.
        match has_hidden {
            true => public.cells[at].metadata["nbgrader"]["points"] = json!(0),
            false if cell.is_test() => {
                hidden.cells[at].metadata["nbgrader"]["grade"] = json!(false)
            }
            false => {}
        }
        let id = Value::from(cell.name());
        described.extend(has_hidden.then(|| format!("cases.{id}.description = {id}\n")));
        match cell.points().filter(|_| is_graded(cell)) {
            Some(own) if cell.is_test() => points += own,
            Some(own) => {
                let name = usable_name(&format!("{prefix}{}", cell.name()));
                first_question.get_or_insert(name.clone());
                let name = Value::from(name);
                questions += &format!(
                    "\n[[problem]]\nname = {name}\npoints = {own}\nmanual = true\nfiles = {files}\n"
                );
            }
            None => {}
        }
    }
    let has_tests = source.cells.iter().any(Cell::is_test);
    let name = first_question.filter(|_| !has_tests).unwrap_or(name);
    let mut table = format!(
        "\n[[problem]]\nname = {}\npoints = {}\nfiles = {files}\n",
        Value::from(&*name),
        round_score(points)
    );
    draft
        .tree
        .insert(&format!("{name}/starter/{file}"), starter.to_bytes());
    draft
        .tree
        .insert(&format!("{name}/solution/{file}"), model.to_bytes());
    if !has_tests {
        return Ok((name, questions));
    }
    table += "limits = { seconds = 30, memory_mb = 2048 }    # the seconds are for each cell\n";
    table += &described;
    let mut secrecy = "hidden = true\n".to_owned();
    if !hidden_files.is_empty() && !described.is_empty() {
        let names = Vec::from_iter(hidden_files.iter().map(|it| &*it.name));
        draft.notes.push(format!(
            "Only hidden tests name {}, which students will not get.",
            listed(&names)
        ));
        secrecy += &format!("files = {}\n", Value::from(names));
        draft.tree.extend(&name, hidden_files.to_vec());
    }
    for (mut tests, kind, setting) in [(public, "tests", ""), (hidden, "hidden-tests", &*secrecy)] {
        tests.cells.retain(|it| !it.name().is_empty());
        tests
            .cells
            .iter_mut()
            .for_each(|it| drop(it.rest.remove("attachments")));
        let number = tests
            .cells
            .iter()
            .filter(|it| it.is_test() && !it.source.trim().is_empty())
            .count();
        if number > 0 {
            let path = format!("{name}-{kind}.ipynb");
            draft
                .notes
                .push(format!("{name}/{path} has {}.", count(number, "test cell")));
            draft
                .tree
                .insert(&format!("{name}/{path}"), tests.to_bytes());
            table += &format!(
                "\n[[problem.suite]]\nframework = \"nbgrader\"\npath = {}\n{setting}",
                Value::from(path)
            );
        }
    }
    Ok((name, table + &questions))
}

/// A picture goes with the answer or the mark scheme that showed it.
fn drop_unused_attachments(cell: &mut Cell) {
    let text = cell.source.replace("%20", " ");
    if let Some(all) = cell
        .rest
        .get_mut("attachments")
        .and_then(|it| it.as_object_mut())
    {
        all.retain(|name, _| text.contains(&format!("attachment:{}", name.replace("%20", " "))));
    }
}

/// A cell's text, for each who reads it.
#[derive(Default)]
struct Versions {
    /// Without solutions, hidden tests and mark schemes.
    released: String,
    /// With its solutions.
    solved: String,
    /// With its hidden tests too.
    whole: String,
}

impl Versions {
    fn of(cell: &Cell) -> Result<Self> {
        ensure!(
            !regex!(r"(?m)^\s*### *(HASHED +)?AUTOTEST").is_match(&cell.source),
            "AUTOTEST lines cannot be read. Run `nbgrader generate_assignment --source_with_tests`, and import what that writes"
        );
        ensure!(
            !is_graded(cell) || (cell.points().is_some() && !cell.name().is_empty()),
            "a graded cell needs its points and an id"
        );
        let stub = if cell.is_code() { CODE_STUB } else { TEXT_STUB };
        let (mut versions, mut region, mut has_solution) = (Self::default(), None, false);
        for line in cell.source.lines() {
            let mark = regex!(r"(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)").captures(line);
            match (mark.map(|it| it.extract().1), region) {
                (Some(["BEGIN", new]), None) => {
                    let indent = &line[..line.len() - line.trim_start().len()];
                    let stub = stub.lines().filter(|_| new == "SOLUTION");
                    versions
                        .released
                        .extend(stub.map(|it| format!("{indent}{it}\n")));
                    (region, has_solution) = (Some(new), has_solution || new == "SOLUTION");
                }
                (Some(["END", old]), Some(open)) if old == open => region = None,
                (Some([word, kind]), _) => bail!("`{word} {kind}` is out of place"),
                (None, _) => {
                    let readers = [
                        region.is_none(),
                        matches!(region, None | Some("SOLUTION")),
                        true,
                    ];
                    let texts = [
                        &mut versions.released,
                        &mut versions.solved,
                        &mut versions.whole,
                    ];
                    for (text, _) in texts.into_iter().zip(readers).filter(|it| it.1) {
                        *text += &format!("{line}\n");
                    }
                }
            }
        }
        ensure!(
            region.is_none(),
            "`END {}` is missing",
            region.unwrap_or_default()
        );
        if cell.has_flag("solution") && !has_solution {
            stub.clone_into(&mut versions.released);
        }
        for text in [
            &mut versions.released,
            &mut versions.solved,
            &mut versions.whole,
        ] {
            text.truncate(text.trim_end_matches('\n').len());
        }
        Ok(versions)
    }
}

/// The files beside a notebook that it needs.
struct Beside {
    public: Vec<DataFile>,
    /// Only its hidden tests or its mark schemes name these.
    hidden: Vec<DataFile>,
    /// The code and the pictures that only its solutions name.
    models: Vec<DataFile>,
}

impl Beside {
    fn of(notebook: &Notebook, folder: &Path) -> Result<Self> {
        // `add_problems` reports a cell that cannot be read.
        let versions = Vec::from_iter(notebook.cells.iter().flat_map(Versions::of));
        let open = String::from_iter(versions.iter().flat_map(|it| [&*it.solved, "\n"]));
        let whole = String::from_iter(versions.iter().flat_map(|it| [&*it.whole, "\n"]));
        let openly_named = files_named_in(&open, folder)?;
        // A folder may hold files of both kinds.
        let (public, hidden): (Vec<_>, _) =
            files_named_in(&whole, folder)?
                .into_iter()
                .partition(|file: &DataFile| {
                    let base = paths::base(&file.name);
                    let is_in = |text: &str| {
                        text.match_indices(base).any(|(at, _)| {
                            !text[..at].ends_with(|c: char| c.is_alphanumeric() || "_-".contains(c))
                        })
                    };
                    is_in(&open) || (openly_named.contains(file) && !is_in(&whole))
                });
        let released = String::from_iter(versions.iter().flat_map(|it| [&*it.released, "\n"]));
        // Students need the data that a solution reads, whether or not the task names the file.
        let is_an_answer = |file: &DataFile| {
            let extension = paths::extension(&file.name);
            let name = if extension == "py" {
                paths::stem(&file.name)
            } else {
                paths::base(&file.name)
            };
            let is_shown = regex::Regex::new(&format!(
                r#"(\]\(|src=["'])(\./)?{}"#,
                regex::escape(&file.name)
            ))
            .is_ok_and(|it| it.is_match(&open));
            (extension == "py" && !file.name.contains('/') || is_shown) && !released.contains(name)
        };
        let (models, public) = public.into_iter().partition(is_an_answer);
        Ok(Self {
            public,
            hidden,
            models,
        })
    }
}

/// The files and folders in `folder` that a text names or imports.
fn files_named_in(text: &str, folder: &Path) -> Result<Vec<DataFile>> {
    let folder = if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    };
    let mut tree = FileTree::default();
    for entry in folder.read_dir()?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let (whole, module) = (
            regex::escape(&name),
            regex::escape(name.trim_end_matches(".py")),
        );
        let pattern =
            format!(r#"(?m)["'(](\./)?{whole}["')/]|^\s*(from|import) +([\w.]+, *)*{module}\b"#);
        if !is_notebook(&name)
            && !name.starts_with('.')
            && regex::Regex::new(&pattern)?.is_match(text)
        {
            tree.read(folder, &name)?;
        }
    }
    Ok(tree.under(""))
}
