//! Finds the files that hold a student's own tests, and adds them to the answer.

use regex::Regex;

use super::file::SubmittedFile;
use super::selection::Selection;
use crate::language::{Program, SourceFile};
use crate::model::{Assignment, Problem, StudentTests};
use crate::text::paths;

/// Under the name that was asked for, or under another with `test` in it.
fn may_be(table: &StudentTests, submitted: &SubmittedFile) -> bool {
    let has_tests = || {
        let marks = table.language.frameworks().iter().filter_map(|it| it.mark);
        marks
            .flat_map(Regex::new)
            .any(|it| it.is_match(submitted.text))
    };
    let is_like = submitted.language == Some(table.language)
        && submitted.name.to_lowercase().contains("test");
    submitted.is_named(&table.file) || (is_like && has_tests())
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

/// With no other answer, the tests are the whole of it.
pub fn add(problem: &Problem, tests: &[SubmittedFile], selection: &mut Selection) {
    for table in &problem.student_tests {
        let mut own = Vec::from_iter(tests.iter().filter(|it| may_be(table, it)));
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
        for rival in own
            .iter()
            .filter(|it| it.text != chosen.text && !it.untouched && merit(it) == merit(chosen))
        {
            selection.say(
                true,
                format!("{} was used, and not {}.", chosen.path, rival.path),
            );
        }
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
    }
}
