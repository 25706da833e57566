//! `[[problem.suite]]` tables and the `requires` key.

use toml::Spanned;

use super::reader::Reader;
use super::spec::{ProblemSpec, SuiteSpec};
use crate::language::Framework;
use crate::language::notebook::{as_script, is_notebook};
use crate::language::{DataFile, Language};
use crate::model::{
    CustomBuild, PRIVATE_FOLDERS, PUBLIC_FOLDERS, Requirements, Suite, TEST_LIST, TestList,
    TestRunner,
};
use crate::text::{paths, unknown};

/// Where Debian's packages put their jars.
const SYSTEM_JARS: &str = "/usr/share/java";

/// Where the examples that are taken from the model's docstrings lie, in a run and in a kit.
const EXAMPLES: &str = "doctests";

fn out_of_solution(path: &str) -> String {
    match path.strip_prefix("solution") {
        Some(rest) if rest.is_empty() || rest.starts_with('/') => format!("{EXAMPLES}{rest}"),
        _ => path.to_owned(),
    }
}

impl Reader<'_> {
    pub fn suites(&mut self, spec: &ProblemSpec, languages: &[&'static Language]) -> Vec<Suite> {
        let tables = spec.suite.iter();
        let suites = Vec::from_iter(tables.filter_map(|it| self.suite(spec, it, languages)));
        for (index, suite) in suites.iter().enumerate() {
            if suites[..index].iter().any(|it| it.name == suite.name) {
                self.fault(
                    &spec.name,
                    format!("there are two suites of {}", suite.name),
                );
            }
        }
        suites
    }

    fn suite(
        &mut self,
        problem: &ProblemSpec,
        table: &Spanned<SuiteSpec>,
        languages: &[&'static Language],
    ) -> Option<Suite> {
        let spec = table.get_ref();
        let mut path = spec.path.as_ref().map(|it| self.inner_path(it));
        let mut files = spec
            .path
            .as_ref()
            .map_or(Vec::new(), |it| self.suite_files(problem, spec, it));
        for file in &files {
            let shown = self.tree.shown(&format!("{}/{}", problem.name, file.name));
            self.faults
                .note(as_script(file).map_err(|why| format!("{shown}:{why}")));
        }
        let runner = self.test_runner(spec, &files, languages)?;
        if let TestRunner::Framework(language, framework) = &runner
            && let Some(only_tests) = framework.only_tests
        {
            path = path.map(|it| out_of_solution(&it));
            for file in &mut files {
                file.name = out_of_solution(&file.name);
                let text = course_textio::decode(&file.bytes);
                let is_helper = !text.contains(">>>") && !file.name.starts_with(EXAMPLES);
                if language.is_source(&file.name)
                    && !is_helper
                    && let Some(tree) = language.parse([text.as_str()])
                {
                    file.bytes = only_tests(&tree).into_bytes().into();
                }
            }
        }
        if let (TestRunner::Framework(_, framework), Some(path)) = (&runner, &path) {
            let folders = std::iter::successors(Some(paths::folder(path)), |it| {
                (!it.is_empty()).then(|| paths::folder(it))
            });
            for folder in folders {
                for name in framework.settings.iter().map(|it| paths::join(folder, it)) {
                    files.extend(self.file_as(&format!("{}/{name}", problem.name), &name));
                }
            }
        }
        let is_test = |file: &&DataFile| match &runner {
            TestRunner::Framework(language, it) => {
                let is_text = it.name == "doctest"
                    && ["txt", "md", "rst"].contains(&&*paths::extension(&file.name));
                language.is_source(&file.name)
                    || it.settings.contains(&paths::base(&file.name))
                    || is_text
                    || Some(&file.name) == path.as_ref()
            }
            TestRunner::Command(_) => false,
        };
        let test_files = files
            .iter()
            .filter(is_test)
            .map(|it| it.name.clone())
            .collect();
        for path in &spec.files {
            files.extend(self.suite_files(problem, spec, path));
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup();
        if let Some(own) = problem
            .files
            .iter()
            .find(|own| files.iter().any(|it| it.name == *own.get_ref()))
        {
            self.fault(
                own,
                format!("`{own}` is also a suite's file, which would replace the student's"),
            );
        }
        Some(Suite {
            name: path
                .or(spec.command.as_ref().map(|it| it.get_ref().clone()))
                .unwrap_or_default(),
            settings: self.settings(&spec.weight, spec.hidden, &spec.hint, &None, &spec.seconds),
            runner,
            files,
            test_files,
            answers: problem
                .files
                .iter()
                .map(|it| it.get_ref().clone())
                .collect(),
            left_out: spec.leave_out.clone(),
        })
    }

    /// A file, or those of a folder that are not another suite's.
    fn suite_files(
        &mut self,
        problem: &ProblemSpec,
        suite: &SuiteSpec,
        at: &Spanned<String>,
    ) -> Vec<DataFile> {
        let path = self.inner_path(at);
        let whole = format!("{}/{path}", problem.name);
        let top = path.split('/').next().unwrap_or_default();
        let is_hidden = suite.hidden == Some(true);
        let is_cut_down = top == "solution"
            && suite.framework.get_ref() == "doctest"
            && suite.path.as_ref().is_some_and(|it| std::ptr::eq(it, at));
        if is_hidden && PUBLIC_FOLDERS.contains(&top) {
            self.fault(
                at,
                format!("{top}/ goes in the starter kit, so a hidden suite cannot lie there"),
            );
        } else if !is_hidden && PRIVATE_FOLDERS.contains(&top) && !is_cut_down {
            self.fault(at, format!("a public suite goes in the starter kit, and {top}/ is not public. Move it, or set hidden = true"));
        }
        if let Some(file) = self.file_as(&whole, &path) {
            return vec![file];
        }
        let others = problem
            .suite
            .iter()
            .map(Spanned::get_ref)
            .filter(|it| !std::ptr::eq(*it, suite));
        let others = others.flat_map(|it| {
            it.path.iter().chain(
                it.files
                    .iter()
                    .filter(|_| it.hidden == Some(true) && !is_hidden),
            )
        });
        let inner = Vec::from_iter(
            others
                .map(|it| format!("{}/", it.get_ref().trim_end_matches('/')))
                .filter(|it| it.len() > path.len() + 1),
        );
        let named = self.tree.under(&whole).into_iter().map(|it| DataFile {
            name: format!("{path}/{}", it.name),
            ..it
        });
        let files = Vec::from_iter(named.filter(|file| {
            !inner
                .iter()
                .any(|it| format!("{}/", file.name).starts_with(it))
        }));
        if files.is_empty() {
            self.fault(
                at,
                format!("there is no file or folder {}", self.tree.shown(&whole)),
            );
        }
        files
    }

    fn test_runner(
        &mut self,
        spec: &SuiteSpec,
        files: &[DataFile],
        languages: &[&'static Language],
    ) -> Option<TestRunner> {
        let name = &spec.framework;
        if name.get_ref() == "command" {
            let run = spec
                .command
                .as_ref()
                .and_then(|it| shlex::split(it.get_ref()))
                .filter(|it| !it.is_empty());
            if run.is_none() {
                self.fault(name, "this suite needs a `command` that writes JUnit XML or TAP, with its quotes closed");
            }
            return Some(TestRunner::Command(CustomBuild {
                build: spec.build.clone().unwrap_or_default(),
                run: run?,
            }));
        }
        let of = |language: &'static Language| {
            language.frameworks().iter().map(move |it| (language, it))
        };
        let all: Vec<(&Language, &Framework)> = self.languages.iter().flat_map(of).collect();
        let has_sign = |sign: &str| {
            sign.is_empty()
                || files
                    .iter()
                    .any(|it| course_textio::decode(&it.bytes).contains(sign))
        };
        let is_named = |it: &Framework| {
            it.name == name.get_ref() || it.aliases.contains(&name.get_ref().as_str())
        };
        let can_test = |framework: &Framework, other: &Language| {
            framework
                .linking
                .is_some_and(|it| it.also_tests == other.name)
        };
        let found = all.iter().find(|(_, it)| is_named(it) && has_sign(it.sign));
        let why = match found {
            None => {
                let mut names =
                    Vec::from_iter(all.iter().map(|(_, it)| it.name).chain(["command"]));
                names.dedup();
                unknown("framework", name.get_ref(), names)
            }
            Some(_) if spec.path.is_none() => {
                "this suite needs a `path`: its test file or their folder, in the problem's folder"
                    .to_owned()
            }
            Some((_, it))
                if it.name == "nbgrader" && !matches!(files, [only] if is_notebook(&only.name)) =>
            {
                "this suite's `path` must be one notebook".to_owned()
            }
            Some(_) if spec.command.is_some() || spec.build.is_some() => {
                "only framework = \"command\" has a `command` or a `build`".to_owned()
            }
            Some((language, framework))
                if languages
                    .iter()
                    .any(|it| it != language && !can_test(framework, it)) =>
            {
                format!(
                    "{name} tests {} alone, and this problem accepts another language",
                    language.title
                )
            }
            Some(&(language, framework)) => {
                return Some(TestRunner::Framework(language, framework));
            }
        };
        self.fault(name, why);
        None
    }

    /// With what the frameworks need, and the jars that lie in the assignment.
    pub fn requirements(
        &mut self,
        spec: &ProblemSpec,
        suites: &[Suite],
    ) -> (Requirements, Vec<(String, DataFile)>) {
        let (own, mut found, mut files) = (&spec.requires, Requirements::default(), Vec::new());
        for (names, list) in [(&own.pip, &mut found.pip), (&own.apt, &mut found.apt)] {
            for name in names {
                let text = name.get_ref();
                if !text.starts_with(char::is_alphanumeric)
                    || !text
                        .chars()
                        .all(|c| c.is_ascii_alphanumeric() || "-_.+=<>~!,[]".contains(c))
                {
                    self.fault(name, format!("`{text}` is not the name of one package"));
                }
                list.push(text.clone());
            }
        }
        for jar in &own.jars {
            if jar.get_ref().starts_with('/') {
                found.jars.push(jar.get_ref().clone());
                continue;
            }
            let name = self.inner_path(jar);
            let path = format!("{}/{name}", spec.name);
            match self.file_as(&path, &name) {
                Some(file) => files.push((path, file)),
                None => self.fault(jar, format!("there is no file {}", self.tree.shown(&path))),
            }
        }
        let has_own = |word: &str| {
            own.jars
                .iter()
                .any(|it| paths::base(it.get_ref()).starts_with(word))
        };
        for suite in suites {
            let TestRunner::Framework(language, framework) = suite.runner else {
                continue;
            };
            if let Some(linking) = framework.linking {
                let sources = suite.files.iter().filter_map(DataFile::as_source);
                let texts = sources.map(|it| (it.name, it.text)).collect();
                let packages = (linking.runner_source)(&texts).packages;
                found.apt.extend(packages.iter().map(|it| it.to_string()));
                found.apt.extend(language.packages.clone());
            }
            found
                .pip
                .extend(framework.pip.iter().map(|it| it.to_string()));
            if let Some((package, jars)) = framework.jars.filter(|_| !has_own(framework.name)) {
                found.apt.push(package.to_owned());
                found
                    .jars
                    .extend(jars.iter().map(|jar| format!("{SYSTEM_JARS}/{jar}.jar")));
            }
        }
        for list in [&mut found.pip, &mut found.apt, &mut found.jars] {
            list.sort();
            list.dedup();
        }
        (found, files)
    }

    pub fn test_list(&mut self, problem: &str) -> Option<TestList> {
        if !self.kit {
            return None;
        }
        let advice = "Get a new copy of the kit";
        let read = self.json(&format!("{problem}/{TEST_LIST}"), advice);
        self.faults.note(read)?
    }
}
