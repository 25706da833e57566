//! The starter kit: an assignment of its own, with only what is public, and the student's stubs.

mod manifest;
mod model_code;
mod pages;
mod suites;
mod wordings;

use anyhow::{Result, bail, ensure};

use self::manifest::manifest;
pub use self::pages::{GRADER, further_instructions};
use self::pages::{KitProblem, checkable, public_cases};
use self::suites::{KitTests, add_suites, examples_for};
use crate::authoring::draft::Draft;
use crate::judge::{Judge, Options};
use crate::language::notebook::{Notebook, is_notebook, script_name};
use crate::language::{DataFile, Language, Program, SourceFile};
use crate::model::{
    Assignment, FileTree, INPUT_VALIDATORS, MANIFEST, PRIVATE_FOLDERS, Problem, RECORDING,
    Recording, WORDINGS,
};
use crate::text::{as_text, capitalised, paths};

/// Each problem is started in `wanted` if it accepts that, and otherwise in its first language.
pub fn draft(assignment: &Assignment, wanted: Option<&'static Language>) -> Result<Draft> {
    let draft = public_parts(assignment, wanted)?;
    model_code::ensure_absent(assignment, &draft.tree)?;
    Ok(draft)
}

/// A kit with the programs that help to judge and explain. It has no hidden case, but holds the
/// model, and so never leaves the instructor's machine.
pub fn with_model(mut assignment: Assignment) -> Result<FileTree> {
    for problem in &mut assignment.problems {
        problem.public_checker = problem.checker_program.is_some();
    }
    let mut tree = FileTree::new(&assignment.tree.shown(""));
    tree.extend("", public_parts(&assignment, None)?.tree.under(""));
    if let Some(all) = assignment.tree.get(WORDINGS) {
        tree.insert(WORDINGS, all.to_vec());
    }
    for problem in &assignment.problems {
        for folder in
            ["solution", "mistakes", INPUT_VALIDATORS].map(|it| format!("{}/{it}", problem.name))
        {
            tree.extend(&folder, assignment.tree.under(&folder));
        }
    }
    Ok(tree)
}

fn public_parts(assignment: &Assignment, wanted: Option<&'static Language>) -> Result<Draft> {
    if let Some(wanted) = wanted {
        let accepted = assignment
            .problems
            .iter()
            .any(|problem| problem.languages.contains(&wanted));
        ensure!(
            accepted,
            "no problem of {} accepts {}",
            assignment.name,
            wanted.title
        );
    }
    let mut draft = Draft::default();
    let mut parts = Vec::new();
    for problem in &assignment.problems {
        add_public_part(assignment, problem, &mut draft)?;
        let tests = add_suites(assignment, problem, &mut draft)?;
        if !problem.manual && tests.cases.is_empty() && public_cases(problem).next().is_none() {
            draft.notes.push(format!(
                "{} has no public case, so the kit checks only its build and its rules.",
                problem.name
            ));
        }
        let language = wanted
            .filter(|it| problem.languages.contains(it))
            .or(problem.languages.first().copied());
        let stubs = add_stubs(problem, language, &tests, &mut draft.tree)?;
        let files = stubs.iter().filter_map(DataFile::as_source).collect();
        let program = language.map(|language| Program::new(language, files));
        parts.push(KitProblem {
            problem,
            program,
            tests,
        });
    }
    wordings::add_wordings(assignment, &mut draft);
    let tree = &mut draft.tree;
    tree.insert(MANIFEST, manifest(assignment, &parts)?.into_bytes());
    let has_makefile = parts.iter().all(|it| it.problem.kit_layout.has_makefile);
    if has_makefile {
        tree.insert("Makefile", pages::makefile(&parts).into_bytes());
    }
    let name = match tree.get("README.md") {
        Some(_) => "GRADING.md",
        None => "README.md",
    };
    let readme = pages::readme(assignment, &parts, has_makefile);
    tree.insert(name, readme.into_bytes());
    Ok(draft)
}

/// Only what is named here goes in, so that nothing else in the instructor's folder can.
fn add_public_part(assignment: &Assignment, problem: &Problem, draft: &mut Draft) -> Result<()> {
    let (name, source, tree) = (&problem.name, &assignment.tree, &mut draft.tree);
    let public = || public_cases(problem);
    if problem.is_lenient() {
        // Where the model cannot be run, what `record` stored of it has to do.
        let judge = Judge::new(assignment, Options::FOR_AUTHORING)?;
        let is_public = |name: &String| public().any(|case| case.name == *name);
        let is_printed = |word: &&String| {
            public().any(|case| {
                as_text(&case.expected)
                    .to_lowercase()
                    .contains(&word.to_lowercase())
            })
        };
        let own = judge.of(problem);
        let recording = match (own.prepare(), &problem.recording) {
            (Ok(cases), _) => own.recording(
                cases.iter().filter(|it| !it.hidden),
                &own.setup().values().0,
            )?,
            (Err(_), Some(stored))
                if problem
                    .model
                    .as_ref()
                    .is_some_and(|model| judge.find_tool(model.language).is_err()) =>
            {
                Recording {
                    dialogues: stored
                        .dialogues
                        .clone()
                        .into_iter()
                        .filter(|(name, _)| is_public(name))
                        .collect(),
                    values: stored.values.iter().filter(is_printed).cloned().collect(),
                    literals: stored.literals.iter().filter(is_printed).cloned().collect(),
                }
            }
            (Err(error), _) => return Err(error),
        };
        if recording != Recording::default() {
            tree.insert(&format!("{name}/{RECORDING}"), recording.to_json());
        }
    }
    for stem in public().map(|case| format!("{name}/cases/{}", case.name)) {
        for file in ["in", "out", "args"].map(|extension| format!("{stem}.{extension}")) {
            if let Some(bytes) = source.get(&file) {
                tree.insert(&file, bytes.clone());
            }
        }
        for folder in ["files", "outfiles"].map(|extension| format!("{stem}.{extension}")) {
            tree.extend(&folder, source.under(&folder));
        }
    }
    for (file, path) in problem.support_and_paths(None) {
        let mut parts = path.split('/');
        let is_in_a_problem = parts
            .next()
            .is_some_and(|first| assignment.problem(first).is_ok());
        if is_in_a_problem
            && parts
                .next()
                .is_some_and(|it| it == "cases" || PRIVATE_FOLDERS.contains(&it))
        {
            bail!(
                "{}: the support file {path} would go in the kit, and that folder is not public",
                problem.place
            );
        }
        tree.insert(path, file.bytes.clone());
    }
    let folders = ["starter"]
        .into_iter()
        .chain(problem.public_checker.then_some("checker"));
    for folder in folders.map(|folder| format!("{name}/{folder}")) {
        tree.extend(&folder, source.under(&folder));
    }
    if checkable(problem).count() < public().count() {
        draft.notes.push(format!(
            "The checker program of {name} is left out, since it may give the answer away, so \
             the kit cannot judge the cases that need it. If it holds no secret, set \
             public_checker = true."
        ));
    }
    Ok(())
}

/// Puts the files that the student edits where they will work on them, and returns them.
fn add_stubs(
    problem: &Problem,
    language: Option<&'static Language>,
    tests: &KitTests,
    tree: &mut FileTree,
) -> Result<Vec<DataFile>> {
    let goes = |file: &&DataFile| {
        language.is_none_or(|language| problem.known_languages.goes_with(language, &file.name))
    };
    let mut stubs: Vec<DataFile> = problem.starter.iter().filter(goes).cloned().collect();
    if let Some(language) = language {
        let blank = blank_stubs(problem, language, &stubs, tests);
        // They go in starter/ too, so that `check` can tell that they are unchanged.
        let saved = blank.iter().map(|it| as_saved(problem, it, tree));
        tree.extend(&format!("{}/starter", problem.name), Vec::from_iter(saved));
        stubs.extend(blank);
    }
    let folder = problem.kit_layout.folder.as_deref().unwrap_or_default();
    let support = problem.support_beside(language).filter(goes);
    let saved = Vec::from_iter(stubs.iter().map(|it| as_saved(problem, it, tree)));
    tree.extend(folder, saved.iter().cloned().chain(support.cloned()));
    Ok(stubs)
}

/// A stub as students get it: the starter's own notebook, or a new one where that is asked for.
fn as_saved(problem: &Problem, stub: &DataFile, kit: &FileTree) -> DataFile {
    let mut starter = kit.under(&format!("{}/starter", problem.name)).into_iter();
    let name = problem.asked_name(&stub.name);
    match starter.find(|it| script_name(&it.name) == stub.name) {
        Some(own) => own,
        None if is_notebook(name) => DataFile::new(
            name,
            &Notebook::with_one_cell(&as_text(&stub.bytes)).to_bytes(),
        ),
        None => stub.clone(),
    }
}

/// For each asked-for source that the instructor wrote no starter for.
fn blank_stubs(
    problem: &Problem,
    language: &'static Language,
    given: &[DataFile],
    tests: &KitTests,
) -> Vec<DataFile> {
    let mut names: Vec<String> = problem
        .files_in(language)
        .filter(|name| language.is_code(name))
        .map(str::to_owned)
        .collect();
    if names.is_empty() && !given.iter().any(|file| language.is_source(&file.name)) {
        names.push(usual_name(problem, language));
    }
    names.extend(problem.student_tests.iter().map(|it| it.file.clone()));
    names.retain(|name| given.iter().all(|file| file.name != *name));
    let starts =
        |file: &SourceFile| language.is_source(&file.name) && language.may_start_in(&file.text);
    let has_start = given
        .iter()
        .chain(&problem.support_in(language))
        .filter_map(DataFile::as_source)
        .any(|file| starts(&file));
    let model_starts_in = |name: &str| {
        problem
            .model
            .iter()
            .flat_map(|model| &model.files)
            .any(|file| file.name == name && starts(file))
    };
    // In C, a stub's `main` would clash with that of the tests.
    let wants_start = !has_start && (problem.needs_main() || language.preprocess.is_none());
    let sources = names
        .iter()
        .filter(|name| language.is_source(name) && wants_start);
    let main = sources.min_by_key(|name| {
        (
            !model_starts_in(name),
            !name.to_lowercase().starts_with("main."),
        )
    });
    let stub = |name: &String| {
        if let Some(examples) = examples_for(problem, name, tests) {
            return DataFile::new(name, &examples.bytes);
        }
        let text = blank_stub(language, &problem.name, name, Some(name) == main);
        DataFile::new(name, text.as_bytes())
    };
    names.iter().map(stub).collect()
}

/// For an answer whose file may have any name.
pub fn usual_name(problem: &Problem, language: &Language) -> String {
    let stem = match &language.syntax {
        Some(grammar) if grammar.class_files => class_name(&problem.name),
        _ => problem.name.clone(),
    };
    format!("{stem}.{}", language.extensions[0])
}

pub fn blank_stub(language: &Language, problem: &str, file: &str, is_main: bool) -> String {
    let mut text = format!(
        "{} FIXME: write your answer to {problem} in this file.\n",
        language.comment
    );
    if is_main && !language.stub.is_empty() {
        text += &format!("\n{}", language.stub.replace("{name}", paths::stem(file)));
    }
    text
}

/// `word-count` gives `WordCount`.
fn class_name(problem: &str) -> String {
    let name: String = problem
        .split(|c: char| !c.is_alphanumeric())
        .map(capitalised)
        .collect();
    if name.starts_with(char::is_alphabetic) {
        name
    } else {
        format!("Problem{name}")
    }
}
