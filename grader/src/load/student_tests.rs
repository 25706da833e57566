//! `[[problem.student_tests]]` tables.

use toml::Spanned;

use super::reader::Reader;
use super::spec::{ProblemSpec, StudentTestsSpec};
use crate::language::Language;
use crate::model::StudentTests;
use crate::text::unknown;

const FRAMEWORKS: [&str; 3] = ["pytest", "unittest", "junit"];

impl Reader<'_> {
    pub fn student_tests(
        &mut self,
        spec: &ProblemSpec,
        languages: &[&'static Language],
    ) -> Vec<StudentTests> {
        let tables = spec.student_tests.iter();
        tables
            .filter_map(|it| self.student_tests_in(it, languages))
            .collect()
    }

    fn student_tests_in(
        &mut self,
        table: &Spanned<StudentTestsSpec>,
        languages: &[&'static Language],
    ) -> Option<StudentTests> {
        let StudentTestsSpec {
            framework,
            file,
            weight,
        } = table.get_ref();
        if !FRAMEWORKS.contains(&framework.get_ref().as_str()) {
            self.fault(
                framework,
                unknown("framework", framework.get_ref(), FRAMEWORKS),
            );
            return None;
        }
        let language = self.languages.of_file(file.get_ref());
        let frameworks = language.iter().flat_map(|it| it.frameworks());
        let frameworks = Vec::from_iter(frameworks.filter(|it| it.name == framework.get_ref()));
        if frameworks.is_empty() || languages.iter().any(|it| Some(*it) != language) {
            self.fault(file, format!("{framework} must be able to run `{file}`, and the problem may accept no other language"));
            return None;
        }
        Some(StudentTests {
            file: self.inner_path(file),
            language: language?,
            frameworks,
            weight: self.number_or(weight, "weight", 0.0..=1e6, 1.0),
        })
    }
}
