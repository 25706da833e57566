//! Finds the solution, the test files and what they use, in a folder such as a Gradescope
//! autograder or an Exercism exercise.

use std::path::Path;

use anyhow::{Context, Result};
use regex::Regex;
use serde::Deserialize;

use super::samples::MODEL_WORDS;
use crate::language::harness::words_of;
use crate::language::{DataFile, Framework, Language, Languages};
use crate::model::FileTree;
use crate::text::{mentions, paths};

const EXERCISM: &str = ".meta/config.json";
const STARTER_WORDS: [&str; 4] = ["starter", "skeleton", "stub", "template"];
const TEST_WORDS: [&str; 2] = ["test", "tests"];

/// Each file is named by its path in the folder, but for the model's, which are named as a
/// student's.
pub struct TestSources {
    /// Whether the folder says that it is an autograder or an exercise.
    pub is_declared: bool,
    pub is_exercise: bool,
    pub language: &'static Language,
    pub framework: &'static Framework,
    pub tests: Vec<DataFile>,
    pub model: Vec<DataFile>,
    pub starter: Vec<DataFile>,
    /// What the model uses, and what only the tests use.
    pub support: Vec<DataFile>,
    pub helpers: Vec<DataFile>,
    pub others: Vec<DataFile>,
}

#[derive(Deserialize)]
struct Exercise {
    files: ExerciseFiles,
}

#[derive(Deserialize)]
struct ExerciseFiles {
    /// The stubs.
    solution: Vec<String>,
    #[serde(alias = "exemplar")]
    example: Vec<String>,
    #[serde(default)]
    test: Vec<String>,
    /// What a student is given besides.
    #[serde(default)]
    editor: Vec<String>,
}

impl ExerciseFiles {
    /// Where the example's own version of a stub lies, if the config forgets to name it.
    fn beside_example(&self, stub: &str) -> String {
        let folder = self.example.first().map_or("", |it| paths::folder(it));
        paths::join(folder, paths::base(stub))
    }

    /// A file such as `example.py` stands for the only stub of its kind.
    fn name_as_students<'a>(&'a self, example: &'a str) -> &'a str {
        let is_named = |names: &[String], name: &str| {
            names.iter().any(|it| paths::base(it) == paths::base(name))
        };
        let is_alike = |it: &&String| paths::extension(it) == paths::extension(example);
        let mut stubs = Vec::from_iter(self.solution.iter().filter(is_alike));
        stubs.retain(|it| !is_named(&self.example, it));
        let is_only = self.example.iter().filter(is_alike).count() == 1;
        match stubs[..] {
            [stub] if is_only && !is_named(&self.solution, example) => paths::base(stub),
            _ => paths::base(example),
        }
    }
}

pub fn text_of(file: &DataFile) -> String {
    course_textio::decode(&file.bytes)
}

/// `None` if there is no test file, or no solution.
pub fn find(source: &mut FileTree, folder: &Path) -> Result<Option<TestSources>> {
    let exercise = read_exercise(source, folder)?;
    let mut others = source.under("");
    let Some((language, framework, mut tests)) = take_tests(&mut others)? else {
        return Ok(None);
    };
    // An exercise may also have tests of the code that it gives, which any stub passes.
    let is_listed = |file: &DataFile| exercise.iter().any(|it| it.test.contains(&file.name));
    if tests.iter().any(is_listed) {
        others.extend(tests.extract_if(.., |it| !is_listed(it)));
    }
    let is_declared = exercise.is_some()
        || others
            .iter()
            .any(|it| paths::base(&it.name) == "run_autograder");
    let mut take =
        |wanted: &dyn Fn(&DataFile) -> bool| Vec::from_iter(others.extract_if(.., |it| wanted(it)));
    let other_language = framework
        .linking
        .and_then(|it| Languages::shipped().named(it.also_tests));
    let is_code = |file: &DataFile| {
        language.is_code(&file.name) || other_language.is_some_and(|it| it.is_code(&file.name))
    };
    // The course's copy of the framework goes with the tests, wherever it lies.
    let library = take(&|it| {
        framework.linking.is_some() && framework.settings.contains(&paths::base(&it.name))
    });
    let lies_in = |file: &DataFile, words: &[&str]| {
        words
            .iter()
            .any(|word| mentions(paths::folder(&file.name), word))
    };
    let (starter, mut model, mut support) = match &exercise {
        Some(named) => (
            take(&|it| named.solution.contains(&it.name)),
            take(&|it| named.example.contains(&it.name)),
            take(&|it| is_code(it) && named.editor.contains(&it.name)),
        ),
        None => (
            take(&|it| is_code(it) && lies_in(it, &STARTER_WORDS)),
            take(&|it| is_code(it) && lies_in(it, &MODEL_WORDS)),
            Vec::new(),
        ),
    };
    if model.is_empty() && exercise.is_none() {
        let is_with_tests = |file: &DataFile| {
            tests.iter().all(|it| lies_in(it, &TEST_WORDS)) && lies_in(file, &TEST_WORDS)
        };
        model = take_used(&mut others, &tests, &|it| is_code(it) && !is_with_tests(it));
        // Tests that are linked may declare a function, and name no file.
        let called = Vec::from_iter(
            tests
                .iter()
                .flat_map(|it| language.outline(&text_of(it)).imports),
        );
        let is_called = |file: &mut DataFile| {
            let defined = || language.outline(&text_of(file)).defines;
            let is_linked = framework.linking.is_some() && is_code(file) && !is_with_tests(file);
            is_linked
                && defined()
                    .iter()
                    .any(|it| it != "main" && called.contains(it))
        };
        model.extend(others.extract_if(.., is_called));
    }
    for file in &mut model {
        let name = match &exercise {
            Some(named) => named.name_as_students(&file.name),
            None => paths::base(&file.name),
        };
        file.name = name.to_owned();
    }
    model.retain(|file| support.iter().all(|it| paths::base(&it.name) != file.name));
    if let Some(named) = exercise.as_ref().filter(|_| !model.is_empty()) {
        for stub in &starter {
            let (name, beside) = (paths::base(&stub.name), named.beside_example(&stub.name));
            let own = others.extract_if(.., |it| it.name == beside).next();
            if model.iter().all(|it| it.name != name) {
                model.push(DataFile::new(name, &own.as_ref().unwrap_or(stub).bytes));
            }
        }
    }
    // Another file of a model's name is a stub or a sample answer, unless it is in another package.
    let package = |file: &DataFile| language.outline(&text_of(file)).package;
    let is_other = |file: &DataFile| {
        let mut namesakes = model.iter().filter(|it| it.name == paths::base(&file.name));
        namesakes.all(|it| lies_in(file, &TEST_WORDS) && package(it) != package(file))
    };
    let is_for_model = |file: &DataFile| model.iter().all(|it| it.name != paths::base(&file.name));
    support.extend(take_used(&mut others, &model, &is_for_model));
    let mut helpers = [take_used(&mut others, &tests, &is_other), library].concat();
    // A test that goes through a folder of data would pass with any program if it found none.
    let texts: String = tests.iter().map(text_of).collect();
    let folder = regex::regex!(r#"["'/]([\w-]+)(?:/\w*[*{%]|/?["'])"#);
    let folders = Vec::from_iter(folder.captures_iter(&texts).map(|it| it[1].to_owned()));
    helpers.extend(others.extract_if(.., |file| {
        let is_named = |name: &str| folders.iter().any(|it| it == name);
        let is_data =
            Languages::all().of_code(&file.name).is_none() && !lies_in(file, &MODEL_WORDS);
        is_data && paths::folder(&file.name).split('/').any(is_named)
    }));
    let found = TestSources {
        is_declared,
        is_exercise: exercise.is_some(),
        language,
        framework,
        tests,
        model,
        starter,
        support,
        helpers,
        others,
    };
    Ok(Some(found).filter(|it| !it.model.is_empty()))
}

/// Also reads the example that it names, which lies in a hidden folder.
fn read_exercise(source: &mut FileTree, folder: &Path) -> Result<Option<ExerciseFiles>> {
    let mut config = FileTree::default();
    config.read(folder, EXERCISM)?;
    let Some(bytes) = config.get(EXERCISM) else {
        return Ok(None);
    };
    let Exercise { files } = serde_json::from_str(&course_textio::decode(bytes))
        .with_context(|| source.shown(EXERCISM))?;
    let beside = files.solution.iter().map(|it| files.beside_example(it));
    for name in files.example.iter().cloned().chain(beside) {
        if name.starts_with(".meta/") && !name.contains("..") {
            source.read(folder, &name)?;
        }
    }
    Ok(Some(files))
}

/// Of a language's frameworks, a later one also runs an earlier one's tests.
fn take_tests(
    files: &mut Vec<DataFile>,
) -> Result<Option<(&'static Language, &'static Framework, Vec<DataFile>)>> {
    for language in Languages::all().iter() {
        let (mut chosen, mut tests) = (None, Vec::new());
        for framework in language.frameworks() {
            let Some(mark) = framework.mark.map(Regex::new).transpose()? else {
                continue;
            };
            let is_test = |file: &DataFile| {
                let folder = paths::folder(&file.name);
                let is_placed = paths::base(&file.name).to_lowercase().contains("test")
                    || TEST_WORDS.iter().any(|word| mentions(folder, word));
                language.is_source(&file.name) && is_placed && mark.is_match(&text_of(file))
            };
            tests.extend(files.extract_if(.., |it| is_test(it)));
            chosen = tests.iter().any(is_test).then_some(framework).or(chosen);
        }
        if let Some(framework) = chosen {
            return Ok(Some((language, framework, tests)));
        }
    }
    Ok(None)
}

/// Whatever its name, and in any language.
pub fn holds_tests(file: &DataFile) -> bool {
    let language = Languages::all().of_code(&file.name);
    let frameworks = language.into_iter().flat_map(Language::frameworks);
    let mut marks = frameworks.filter_map(|it| Regex::new(it.mark?).ok());
    marks.any(|mark| mark.is_match(&text_of(file)))
}

/// The files that `users` name, and those that these name in turn. Code is named without its
/// extension.
pub fn take_used(
    files: &mut Vec<DataFile>,
    users: &[DataFile],
    may_take: &dyn Fn(&DataFile) -> bool,
) -> Vec<DataFile> {
    let (mut unread, mut taken) = (users.to_vec(), Vec::new());
    while let Some(user) = unread.pop() {
        let Some(language) = Languages::all().of_code(&user.name) else {
            continue;
        };
        let text = text_of(&user);
        let outline = language.outline(&text);
        let imported = outline.includes.iter().flat_map(|(path, _)| words_of(path));
        let words = Vec::from_iter(
            outline
                .words()
                .chain(imported)
                .chain(outline.imports.iter().map(String::as_str)),
        );
        let is_named = |file: &DataFile| match language.is_code(&file.name) {
            true => words.contains(&paths::stem(&file.name)),
            false => ['"', '\'']
                .iter()
                .any(|quote| text.contains(&format!("{}{quote}", paths::base(&file.name)))),
        };
        let found = Vec::from_iter(files.extract_if(.., |it| may_take(it) && is_named(it)));
        unread.extend(found.clone());
        taken.extend(found);
    }
    taken
}
