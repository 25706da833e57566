//! A student's own tests as a suite, fitted to the program that they are to run on.

use anyhow::Result;

use super::setup::Setup;
use crate::language::{DataFile, Program, SourceFile};
use crate::model::{StudentTests, Suite};
use crate::text::as_text;

/// Tells `grader_reports.py` that the program is the course's.
const IS_MODEL: &str = "grader_harness/is_model.txt";

pub struct StudentSuite<'a> {
    table: &'a StudentTests,
    /// The asked-for file, and then the tests, fixtures and helpers that go with it.
    pub sources: Vec<SourceFile>,
    with_tests: &'a [DataFile],
    /// Where Java's tests look for the program.
    package: Option<String>,
    /// The same for tests that do the same on the model.
    pub key: String,
}

impl<'a> StudentSuite<'a> {
    /// `program` is the student's answer, and `file` is in it.
    pub fn new(table: &'a StudentTests, file: &SourceFile, program: &'a Program) -> Self {
        let with_tests = program.surroundings.with_tests.get(&table.file);
        let with_tests = with_tests.map_or(&[][..], Vec::as_slice);
        let package_of = |file: &SourceFile| table.language.outline(&file.text).package;
        let own = program
            .sources()
            .filter_map(package_of)
            .find(|it| file.text.contains(it));
        let package = own.or_else(|| package_of(file));
        let mut key = blake3::Hasher::new();
        key.update(format!("{file:?} {package:?}").as_bytes());
        for DataFile { name, bytes } in with_tests {
            key.update(name.as_bytes())
                .update(blake3::hash(bytes).as_bytes());
        }
        let code = with_tests
            .iter()
            .filter(|it| table.language.is_source(&it.name));
        let sources = [file.clone()]
            .into_iter()
            .chain(code.filter_map(DataFile::as_source));
        Self {
            table,
            sources: sources.collect(),
            with_tests,
            package,
            key: key.finalize().to_string(),
        }
    }

    /// No file of the tests' replaces one of the program's or the course's.
    pub fn for_program(&self, setup: &Setup, program: &Program) -> Result<Suite> {
        let mut suite = self.table.suite(&self.sources[0], &setup.problem.files);
        let support = &setup.recipe(program.language)?.support;
        for file in self.with_tests {
            let mut taken = suite
                .files
                .iter()
                .chain(support.iter())
                .map(|it| &it.name)
                .chain(program.files.iter().map(|it| &it.name));
            if !taken.any(|it| *it == file.name) {
                let is_test = self.table.holds_tests(&file.name, &as_text(&file.bytes))
                    && !file.name.ends_with("conftest.py");
                suite.test_files.extend(is_test.then(|| file.name.clone()));
                suite.files.push(file.clone());
            }
        }
        Ok(suite)
    }

    /// For the wrong programs too.
    pub fn for_model(&self, setup: &Setup, model: &Program) -> Result<Suite> {
        let own = setup.problem.without_student_tests(model);
        let mut suite = self.for_program(setup, &own)?;
        let is_models = |name: &String| own.surroundings.beside.iter().any(|it| it.name == *name);
        suite
            .files
            .retain(|it| suite.test_files.contains(&it.name) || !is_models(&it.name));
        suite.files.push(DataFile::new(IS_MODEL, b""));
        let support = setup.recipe(model.language)?.support.iter();
        let moved = support
            .filter_map(DataFile::as_source)
            .filter_map(|it| self.moved(&it));
        suite
            .files
            .extend(moved.map(|it| DataFile::new(&it.name, it.text.as_bytes())));
        Ok(suite)
    }

    pub fn in_their_package(&self, program: &Program) -> Program {
        let moved = |file: &SourceFile| self.moved(file).unwrap_or_else(|| file.clone());
        Program {
            files: program.files.iter().map(moved).collect(),
            ..program.clone()
        }
    }

    /// `None` if the tests find this file of the course's where it is.
    fn moved(&self, file: &SourceFile) -> Option<SourceFile> {
        let language = self.table.language;
        let package = self
            .package
            .as_ref()
            .filter(|_| language.is_source(&file.name))?;
        let old = language.outline(&file.text).package;
        let is_found = old.is_some_and(|it| self.sources[0].text.contains(&format!(" {it}")));
        let rest = regex::regex!(r"(?m)^[ \t]*package [\w.]+;").replace(&file.text, "");
        (!is_found).then(|| SourceFile {
            name: file.name.clone(),
            text: format!("package {package}; {rest}"),
        })
    }
}
