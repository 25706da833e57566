//! One `[[problem]]` table and its folder, read into a [`Problem`].

use regex::Regex;
use toml::Spanned;

use super::building::with_class_path;
use super::reader::{PERCENT, Reader};
use super::spec::{LimitsSpec, ProblemSpec};
use crate::language::{DataFile, Language, Languages};
use crate::model::{
    CheckerChoice, Harness, KitLayout, Limits, Problem, RECORDING, REFUSALS, RESERVED_NAMES,
    Recognise, Recording, StudentTests, SupportOrigin, WordingDecisions, is_in_name,
};
use crate::text::unknown;

impl Reader<'_> {
    pub fn problem(&mut self, spanned: &Spanned<ProblemSpec>, settings: &str) -> Problem {
        let spec = spanned.get_ref();
        let name = self.problem_name(&spec.name);
        let languages = self.languages(spec);
        let checker = match &spec.checker {
            Some(checker) => self.checker(checker),
            None => CheckerChoice::named("lines"),
        };
        let suites = self.suites(spec, &languages);
        let student_tests = self.student_tests(spec, &languages);
        let possible = student_tests.iter().flat_map(StudentTests::possible_suites);
        let (requirements, jars) =
            self.requirements(spec, &Vec::from_iter(possible.chain(suites.clone())));
        let mut class_path = Vec::from_iter(jars.iter().map(|(_, it)| &*it.name));
        class_path.extend(requirements.jars.iter().map(String::as_str));
        let flags = with_class_path(self.flags(spec), &languages, &class_path);
        let for_all = |path| SupportOrigin {
            path,
            language: None,
        };
        let jars = jars.into_iter().map(|(path, file)| (for_all(path), file));
        let (support_origins, support): (Vec<_>, Vec<_>) =
            self.support(spec).into_iter().chain(jars).unzip();
        self.check_folders(spec);
        let model = self.program(spec, "solution");
        let memory_penalty = self.number_or(&spec.memory_penalty, "memory_penalty", PERCENT, 10.0);
        let support_names = Vec::from_iter(support.iter().map(|it| &*it.name));
        let (calls, mut harnesses) = self.calls(spec, model.as_ref(), &support_names);
        harnesses.extend(suites.into_iter().map(Box::new).map(Harness::Suite));
        let (cases, generator) = self.cases(spec, &checker, calls);
        // matplotlib or pandas alone takes a second to import.
        let is_slow =
            !spec.notebooks.is_empty() || cases.iter().any(|it| it.checker.name == "plot");
        let usual_seconds = if is_slow { 10.0 } else { 2.0 };
        let problem = Problem {
            place: self.manifest.place(&spec.name.span()),
            points: self.number(&spec.points, "points", 0.0..=1e6),
            extra_credit: self.number_or(&spec.extra_credit, "extra_credit", 0.0..=1e6, 0.0),
            manual: spec.manual,
            starts_full: self.starts_full(spec),
            rubric: self.rubric(spec),
            files: self.files(spec, &languages),
            notebooks: spec.notebooks.clone(),
            recognise: spec.recognise.as_ref().map(|patterns| Recognise {
                has: self.regex(&patterns.has),
                lacks: self.regex(&patterns.lacks),
            }),
            instructions: spec.instructions.clone(),
            flags,
            is_library: spec.library,
            withheld: Vec::new(),
            harnesses,
            student_tests,
            requirements,
            case_settings: self.case_settings(spec),
            test_list: self.test_list(&name),
            style: spec.style.as_ref().is_some_and(|it| *it.get_ref()),
            leak_penalty: self.number_or(&spec.leak_penalty, "leak_penalty", PERCENT, 0.0),
            warning_penalty: self.number_or(&spec.warning_penalty, "warning_penalty", PERCENT, 0.0),
            custom: self.custom_build(spec),
            binary: spec.binary.as_ref().map(|binary| self.inner_path(binary)),
            limits: self.limits(&spec.limits, usual_seconds),
            rules: spec.rule.iter().map(|rule| self.rules(rule)).collect(),
            memory_penalty: spec.memory.unwrap_or(true).then_some(memory_penalty),
            wording_penalty: self.number_or(
                &spec.wording_penalty,
                "wording_penalty",
                PERCENT,
                10.0,
            ),
            starter: self.sources_under(&format!("{name}/starter")),
            mistakes: self.mistakes(&name, model.as_ref()),
            checker_program: self.program(spec, "checker"),
            input_validators: self.input_validators(&name),
            refused: self.refusals(&name),
            public_checker: spec.public_checker,
            samples: self.samples(&name),
            kit_layout: KitLayout::default(),
            recording: self.recording_of(&name),
            idle_keys: Vec::new(),
            wordings: WordingDecisions::default(),
            known_languages: self.languages.clone(),
            fingerprint: fingerprint(settings, &self.tree.under(&name), &support),
            name,
            languages,
            checker,
            support,
            support_origins,
            model,
            cases,
            generator,
        };
        self.check_together(spec, &problem);
        Problem {
            idle_keys: self.idle_keys(spec, &problem),
            ..problem
        }
    }

    fn recording_of(&mut self, problem: &str) -> Option<Recording> {
        let read = self.json(&format!("{problem}/{RECORDING}"), "Run `grader record`");
        // `record` is about to write it anew.
        if self.recording {
            return read.ok()?;
        }
        self.faults.note(read)?
    }

    fn problem_name(&mut self, name: &Spanned<String>) -> String {
        let text = name.get_ref();
        if !text.starts_with(char::is_alphanumeric) || !text.chars().all(is_in_name) {
            self.fault(
                name,
                "a problem's name is also its folder's: use letters, digits, `-`, `_` and \
                 `.`, and start with a letter or digit",
            );
        } else if RESERVED_NAMES.contains(&text.as_str()) {
            self.fault(
                name,
                format!("`{text}` is already a column of grades.csv. Choose another name"),
            );
        }
        text.clone()
    }

    pub fn language<T>(&mut self, at: &Spanned<T>, name: &str) -> Option<&'static Language> {
        if let Some(further) = Languages::further().named(name) {
            self.languages.add(further);
        }
        let (language, all) = (self.languages.named(name), Languages::all());
        if language.is_none() {
            // Try it as an extension first: by spelling, `cpp` would suggest `c` and not `c++`.
            let file = format!("a.{name}");
            let own = self
                .languages
                .names()
                .into_iter()
                .filter(|it| all.named(it).is_none());
            let message = match self.languages.of_file(&file).or(all.of_file(&file)) {
                Some(meant) => format!("unknown language `{name}`. Did you mean `{}`?", meant.name),
                None => unknown("language", name, all.names().into_iter().chain(own)),
            };
            self.fault(at, message);
        }
        language
    }

    /// Without the key, the languages are those of the files.
    fn languages(&mut self, spec: &ProblemSpec) -> Vec<&'static Language> {
        if spec.manual {
            return Vec::new();
        }
        if let Some(names) = &spec.language
            && !names.get_ref().0.is_empty()
        {
            let listed = names.get_ref().0.iter();
            return listed.filter_map(|it| self.language(names, it)).collect();
        }
        let named = |language: &&Language| {
            let tests = spec.student_tests.iter().map(|it| &it.get_ref().file);
            spec.files
                .iter()
                .chain(tests)
                .any(|file| language.is_source(file.get_ref()))
        };
        if !self.languages.iter().any(|it| named(&it)) {
            Languages::further()
                .iter()
                .filter(named)
                .for_each(|it| self.languages.add(it));
        }
        let languages: Vec<_> = self.languages.iter().filter(named).collect();
        if languages.is_empty() {
            self.fault(
                &spec.name,
                "this problem needs a `language`, such as language = \"c\"",
            );
        }
        languages
    }

    fn files(&mut self, spec: &ProblemSpec, languages: &[&Language]) -> Vec<String> {
        for file in &spec.files {
            let words = file.get_ref().split([',', ' ']);
            if words.filter_map(|it| self.languages.of_file(it)).count() > 1 {
                self.fault(
                    file,
                    "this looks like several names. Give each its own quotes: [\"a.c\", \"b.c\"]",
                );
            }
            if let Some(language) = self.languages.of_file(file.get_ref())
                && !languages.is_empty()
                && !languages.contains(&language)
            {
                self.fault(
                    file,
                    format!(
                        "`{file}` is a {} file, which `language` does not list",
                        language.title
                    ),
                );
            }
        }
        for language in languages {
            let is_source = |file: &Spanned<String>| language.is_source(file.get_ref());
            if let Some(first) = spec.files.first()
                && !spec.files.iter().any(is_source)
            {
                let (title, extension) = (&language.title, &language.extensions[0]);
                self.fault(
                    first,
                    format!("{title} is accepted, but `files` names no .{extension} file"),
                );
            }
        }
        spec.files
            .iter()
            .map(|file| self.inner_path(file))
            .collect()
    }

    fn regex(&mut self, pattern: &Option<Spanned<String>>) -> Option<Regex> {
        let pattern = pattern.as_ref()?;
        Regex::new(pattern.get_ref())
            .inspect_err(|error| self.fault(pattern, error.to_string()))
            .ok()
    }

    fn limits(&mut self, spec: &LimitsSpec, usual_seconds: f64) -> Limits {
        let seconds = self.number_or(&spec.seconds, "seconds", 0.1..=600.0, usual_seconds);
        Limits {
            seconds,
            usual_seconds: seconds,
            memory_mb: self.number_or(&spec.memory_mb, "memory_mb", 16.0..=65536.0, 512.0) as u64,
            stack_mb: self.number_or(&spec.stack_mb, "stack_mb", 8.0..=512.0, 64.0) as u64,
            output_mb: self.number_or(&spec.output_mb, "output_mb", 1.0..=1024.0, 4.0) as u64,
            processes: spec.processes,
        }
    }
}

/// `settings` is all that the manifest says about the problem and about languages.
fn fingerprint(settings: &str, own: &[DataFile], support: &[DataFile]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    let own = own
        .iter()
        .filter(|file| !file.name.starts_with("submissions/") && file.name != REFUSALS);
    let files = own
        .chain(support)
        .flat_map(|file| [file.name.as_bytes(), &file.bytes]);
    for part in [settings.as_bytes()].into_iter().chain(files) {
        hasher
            .update(&(part.len() as u64).to_le_bytes())
            .update(part);
    }
    hasher.finalize()
}
