//! Finds the files that hold a student's own tests, and adds them to the answer.

use super::file::SubmittedFile;
use super::parts::safe;
use super::selection::Selection;
use crate::intake::Submission;
use crate::language::{DataFile, Program, SourceFile, words_of};
use crate::model::{Assignment, Problem, StudentTests};
use crate::text::paths;

/// Where pytest looks for fixtures.
const FIXTURES: &str = "conftest.py";

/// Under the name that was asked for, or under another with `test` in it.
fn may_be(table: &StudentTests, submitted: &SubmittedFile) -> bool {
    submitted.is_named(&table.file)
        || (submitted.name != FIXTURES && table.holds_tests(&submitted.name, submitted.text))
}

/// The tests, and the other files.
pub fn set_apart<'a>(
    assignment: &Assignment,
    files: Vec<SubmittedFile<'a>>,
) -> (Vec<SubmittedFile<'a>>, Vec<SubmittedFile<'a>>) {
    let problems = &assignment.problems;
    files.into_iter().partition(|file| {
        let is_answer = problems
            .iter()
            .flat_map(|it| &it.files)
            .any(|it| file.is_named(it));
        !is_answer
            && problems
                .iter()
                .flat_map(|it| &it.student_tests)
                .any(|it| may_be(it, file))
    })
}

pub struct Handed<'a> {
    pub assignment: &'a Assignment,
    pub submission: &'a Submission,
    pub tests: &'a [SubmittedFile<'a>],
    pub others: &'a [SubmittedFile<'a>],
}

impl<'a> Handed<'a> {
    /// With no other answer, the tests are the whole of it.
    pub fn add_tests(&self, problem: &Problem, selection: &mut Selection) {
        for table in &problem.student_tests {
            let mut own = Vec::from_iter(self.tests.iter().filter(|it| may_be(table, it)));
            let merit = |it: &SubmittedFile| {
                (
                    !it.untouched,
                    it.is_named(&table.file),
                    it.is_filed_under(problem),
                )
            };
            own.sort_by(|a, b| {
                merit(a)
                    .cmp(&merit(b))
                    .then(a.recency(b))
                    .then(a.tidiness().cmp(&b.tidiness()))
            });
            let Some(chosen) = own.pop() else {
                continue;
            };
            if paths::base(chosen.path) != paths::base(&table.file) {
                selection.say(
                    !chosen.is_named(&table.file),
                    format!("{} was graded as {}.", chosen.path, table.file),
                );
            }
            let mut running = vec![chosen];
            own.retain(|it| !it.untouched && it.text != chosen.text);
            for other in own.into_iter().rev() {
                let mut tables = self
                    .assignment
                    .problems
                    .iter()
                    .flat_map(|it| &it.student_tests);
                if tables.any(|it| it.file != table.file && other.is_named(&it.file)) {
                    continue;
                }
                let is_copy =
                    other.is_named(&table.file) || running.iter().any(|it| it.key == other.key);
                if !is_copy && self.is_about_answer(other, problem, selection) {
                    selection.say(
                        false,
                        format!("{} was run with {}.", other.path, chosen.path),
                    );
                    running.push(other);
                } else {
                    let doubt = merit(other) == merit(chosen);
                    selection.say(
                        doubt,
                        format!("{} was used, and not {}.", chosen.path, other.path),
                    );
                }
            }
            let with_tests = self.files_for(running, table, problem, selection);
            let (first, has_answer) = (chosen.file.first, selection.program.is_some());
            selection.time = first
                .time
                .filter(|_| !has_answer || selection.time.is_some())
                .max(selection.time);
            selection.late = selection.late.max(first.late);
            selection.not_begun &= chosen.untouched;
            selection.missing.clear();
            let program = selection
                .program
                .get_or_insert_with(|| Program::new(table.language, Vec::new()));
            program.files.push(SourceFile {
                name: table.file.clone(),
                text: chosen.text.to_owned(),
            });
            program
                .surroundings
                .with_tests
                .insert(table.file.clone(), with_tests);
        }
    }

    fn is_about_answer(
        &self,
        tests: &SubmittedFile,
        problem: &Problem,
        selection: &Selection,
    ) -> bool {
        let own = self
            .others
            .iter()
            .filter(|it| graded_as(it, problem, selection).is_some());
        let mut names = problem.files.iter().chain(own.map(|it| &it.name));
        names.any(|name| uses(tests, paths::stem(name)))
    }

    /// What must lie beside the first of these test files: the others, their fixtures, their helpers
    /// and their data.
    fn files_for(
        &self,
        mut running: Vec<&'a SubmittedFile<'a>>,
        table: &StudentTests,
        problem: &Problem,
        selection: &mut Selection,
    ) -> Vec<DataFile> {
        let home = running[0].folder();
        let names_of = |path: &str| {
            let below = [home, paths::folder(home)].map(|root| paths::below(path, root));
            Vec::from_iter(
                below
                    .into_iter()
                    .flatten()
                    .map(|it| safe(&paths::join(paths::folder(&table.file), it))),
            )
        };
        let name_of = |file: &SubmittedFile| {
            let base = file.outline.file_name.as_ref().unwrap_or(&file.name);
            names_of(&paths::join(file.folder(), base))
                .into_iter()
                .next()
        };
        let (mut files, mut done) = (Vec::<DataFile>::new(), 0);
        while let Some(&user) = running.get(done) {
            done += 1;
            for other in self.others.iter().chain(self.tests) {
                let Some(name) = name_of(other).filter(|_| other.language == Some(table.language))
                else {
                    continue;
                };
                let mut parts = name.split('/').map(paths::stem);
                match graded_as(other, problem, selection) {
                    // The tests know the answer by the student's name for it.
                    Some(asked)
                        if table.language.scripted
                            && asked != name
                            && parts.all(|it| uses(user, it)) =>
                    {
                        let module = asked.trim_end_matches(".py").replace('/', ".");
                        let alias =
                            format!("import sys, {module}\nsys.modules[__name__] = {module}\n");
                        files.push(DataFile::new(&name, alias.as_bytes()));
                    }
                    None if (other.name == FIXTURES || uses(user, paths::stem(&name)))
                        && !other.is_named(&table.file)
                        && !running.iter().any(|it| it.text == other.text) =>
                    {
                        running.push(other)
                    }
                    _ => {}
                }
            }
        }
        for file in &running[1..] {
            let name = name_of(file).unwrap_or_else(|| safe(&file.name));
            files.push(DataFile::new(&name, file.text.as_bytes()));
            selection.named.push(file.path.to_owned());
        }
        let data = self.submission.files.iter();
        for file in data.filter(|it| !problem.known_languages.is_code(&it.path)) {
            let text = || Some(file.text.as_ref()?.as_bytes().into());
            if let Some(bytes) = file.bytes.clone().or_else(text) {
                let named = |name| DataFile {
                    name,
                    bytes: bytes.clone(),
                };
                files.extend(names_of(&file.path).into_iter().map(named));
                let is_used = running
                    .iter()
                    .any(|it| it.text.contains(paths::base(&file.path)));
                selection.named.extend(is_used.then(|| file.path.clone()));
            }
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup_by(|a, b| a.name == b.name);
        files
    }
}

/// The name of the model's file that it stands for, if it is the answer or a copy of that.
fn graded_as<'s>(
    file: &SubmittedFile,
    problem: &Problem,
    selection: &'s Selection,
) -> Option<&'s str> {
    let mut files = selection
        .program
        .iter()
        .flat_map(|it| &it.files)
        .enumerate();
    let found = files
        .find(|(at, it)| it.text == file.text && (*at == 0 || problem.files.contains(&it.name)));
    found.map(|it| &*it.1.name)
}

/// Whether it imports this module, or names this class.
fn uses(file: &SubmittedFile, name: &str) -> bool {
    match file.language.is_some_and(|it| it.scripted) {
        true => file.outline.imports.contains(name),
        false => words_of(file.text).any(|it| it == name),
    }
}
