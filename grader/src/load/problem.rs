//! One `[[problem]]` table and its folder, read into a [`Problem`].

use regex::Regex;
use toml::Spanned;

use super::checker::checkers_that;
use super::reader::Reader;
use super::spec::{FlagsSpec, LimitsSpec, ProblemSpec, RuleSpec};
use crate::builtin::checker_of;
use crate::compare::Traits;
use crate::language::{DataFile, Language, Languages};
use crate::model::{
    Case, CheckerChoice, CustomBuild, Harness, KitLayout, Limits, PRIVATE_FOLDERS, PUBLIC_FOLDERS,
    Problem, RECORDING, RESERVED_NAMES, Recognise, Recording, Rule, RuleSet, is_in_name,
};
use crate::text::unknown;

const PERCENT: std::ops::RangeInclusive<f64> = 0.0..=100.0;

impl Reader<'_> {
    pub fn problem(&mut self, spanned: &Spanned<ProblemSpec>, settings: &str) -> Problem {
        let spec = spanned.get_ref();
        let name = self.problem_name(&spec.name);
        let languages = self.languages(spec);
        let checker = spec
            .checker
            .as_ref()
            .map_or(CheckerChoice::named("lines"), |checker| {
                self.checker(checker)
            });
        let suites = self.suites(spec, &languages);
        let (requirements, jars) = self.requirements(spec, &suites);
        let class_path = Vec::from_iter(
            jars.iter()
                .map(|(_, it)| &*it.name)
                .chain(requirements.jars.iter().map(|it| &**it)),
        );
        let flags = with_class_path(self.flags(spec), &languages, &class_path);
        let (support_paths, support): (Vec<_>, Vec<_>) =
            self.support(spec).into_iter().chain(jars).unzip();
        self.check_folders(spec);
        let model = self.program(spec, "solution");
        let memory_penalty = self.number_or(&spec.memory_penalty, "memory_penalty", PERCENT, 10.0);
        let (calls, mut harnesses) = self.calls(spec);
        harnesses.extend(suites.into_iter().map(Harness::Suite));
        let (cases, generator) = self.cases(spec, &checker, calls);
        let problem = Problem {
            place: self.manifest.place(&spec.name.span()),
            points: self.number(&spec.points, "points", 0.0..=1e6),
            extra_credit: self.number_or(&spec.extra_credit, "extra_credit", 0.0..=1e6, 0.0),
            manual: spec.manual,
            files: self.files(spec, &languages),
            recognise: spec.recognise.as_ref().map(|patterns| Recognise {
                has: patterns
                    .has
                    .as_ref()
                    .and_then(|pattern| self.regex(pattern)),
                lacks: patterns
                    .lacks
                    .as_ref()
                    .and_then(|pattern| self.regex(pattern)),
            }),
            instructions: spec.instructions.clone(),
            flags,
            is_library: spec.library,
            harnesses,
            requirements,
            case_settings: self.case_settings(spec),
            test_list: self.test_list(&name),
            leak_penalty: self.number_or(&spec.leak_penalty, "leak_penalty", PERCENT, 0.0),
            warning_penalty: self.number_or(&spec.warning_penalty, "warning_penalty", PERCENT, 0.0),
            custom: self.custom_build(spec),
            binary: spec.binary.as_ref().map(|binary| self.inner_path(binary)),
            limits: self.limits(&spec.limits),
            rules: spec.rule.iter().map(|rule| self.rules(rule)).collect(),
            memory_penalty: spec.memory.unwrap_or(true).then_some(memory_penalty),
            wording_penalty: self.number_or(
                &spec.wording_penalty,
                "wording_penalty",
                PERCENT,
                10.0,
            ),
            starter: self.tree.under(&format!("{name}/starter")),
            mistakes: self.mistakes(&name, model.as_ref()),
            checker_program: self.program(spec, "checker"),
            public_checker: spec.public_checker,
            samples: self.samples(&name),
            kit_layout: KitLayout::default(),
            recording: self.recording_of(&name),
            idle_keys: Vec::new(),
            known_languages: self.languages.clone(),
            fingerprint: fingerprint(settings, &self.tree.under(&name), &support),
            name,
            languages,
            checker,
            support,
            support_paths,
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
        let name = format!("{problem}/{RECORDING}");
        let read = serde_json::from_str(&course_textio::decode(self.tree.get(&name)?));
        let shown = self.tree.shown(&name);
        let damaged = |error: &serde_json::Error| {
            format!(
                "{shown}:{}: this file is damaged. Run `grader record`",
                error.line()
            )
        };
        // `record` is about to write it anew.
        read.inspect_err(|error| {
            if !self.recording {
                self.faults.add(damaged(error));
            }
        })
        .ok()
    }

    /// The keys that are set and can have no effect, each with its place and why.
    fn idle_keys(&self, spec: &ProblemSpec, problem: &Problem) -> Vec<String> {
        let fresh = problem
            .generator
            .iter()
            .flat_map(|generator| &generator.cases);
        let cases: Vec<&Case> = problem.cases.iter().chain(fresh).collect();
        let any = |wanted: fn(Traits) -> bool| {
            cases
                .iter()
                .any(|case| !case.any_output && wanted(checker_of(&case.checker).traits()))
        };
        let is_sanitized = problem.memory_penalty.is_some()
            && problem.languages.iter().any(|it| it.can_sanitize());
        let is_free = cases.iter().any(|case| case.free_prompts);
        let wording = format!(
            "only the {} checker reports other wording",
            checkers_that(|it| it.gives_wording)
        );
        let keys = [
            (
                "wording_penalty",
                spec.wording_penalty.as_ref().map(Spanned::span),
                !any(|it| it.gives_wording),
                &*wording,
            ),
            (
                "memory_penalty",
                spec.memory_penalty.as_ref().map(Spanned::span),
                !is_sanitized,
                "this problem has no sanitizer pass",
            ),
            (
                "leak_penalty",
                spec.leak_penalty.as_ref().map(Spanned::span),
                !is_sanitized,
                "this problem has no sanitizer pass",
            ),
            (
                "warning_penalty",
                spec.warning_penalty.as_ref().map(Spanned::span),
                problem.languages.iter().all(|it| it.all_warnings.is_none()),
                "its language has no compiler that warns",
            ),
            (
                "prompts",
                spec.prompts.as_ref().map(Spanned::span),
                is_free && !any(|it| it.reads_dialogue),
                "its checker has its own rules for prompts, or no output counts",
            ),
            (
                "flags",
                spec.flags.as_ref().map(Spanned::span),
                problem.custom.is_some()
                    && problem.rules.is_empty()
                    && problem.harnesses.is_empty(),
                "`build` is the whole command",
            ),
        ];
        let idle = keys.into_iter().filter(|(_, _, is_idle, _)| *is_idle);
        idle.filter_map(|(key, span, _, why)| {
            Some(format!(
                "{}: `{key}` has no effect, since {why}",
                self.manifest.place(&span?)
            ))
        })
        .collect()
    }

    /// Faults that lie between two keys, or between a key and a folder.
    fn check_together(&mut self, spec: &ProblemSpec, problem: &Problem) {
        let name = &problem.name;
        if let Some(extra) = &spec.extra_credit
            && problem.extra_credit > 0.0
            && !checker_of(&problem.checker).traits().gives_extra_credit
        {
            let only = checkers_that(|traits| traits.gives_extra_credit);
            self.fault(
                extra,
                format!("this extra credit cannot be earned: only the {only} checker gives any"),
            );
        }
        if let Some(rule) = spec
            .rule
            .first()
            .filter(|_| problem.languages.iter().all(|it| it.syntax.is_none()))
            && let Some(language) = problem.languages.first()
        {
            self.fault(
                rule,
                format!("rules need a grammar, and {} has none", language.title),
            );
        }
        if let Some((call, language)) = spec
            .call
            .first()
            .zip(problem.languages.iter().find(|it| it.frontend.is_none()))
        {
            self.fault(
                call,
                format!(
                    "functions in {} cannot be called. Use a suite with framework = \"command\"",
                    language.title
                ),
            );
        }
        if let Some(suite) = spec
            .suite
            .first()
            .filter(|_| problem.model.is_none() && problem.test_list.is_none())
        {
            self.fault(suite, format!("a suite's tests are found by running them on a model. Put one in {name}/solution/"));
        }
        if problem.manual {
            if !problem.cases.is_empty() {
                self.fault(
                    &spec.name,
                    format!(
                        "`{name}` is marked by hand, so the cases in {name}/cases would never run"
                    ),
                );
            }
            return;
        }
        let judged = problem
            .cases
            .iter()
            .find(|case| checker_of(&case.checker).traits().runs_program);
        if let Some(case) = judged.filter(|_| problem.checker_program.is_none()) {
            self.fault(
                &spec.name,
                format!(
                    "the `{}` checker needs its source in {name}/checker/",
                    case.checker.name
                ),
            );
        }
        match &problem.model {
            Some(model)
                if !problem.languages.is_empty()
                    && !problem.languages.contains(&model.language) =>
            {
                let title = &model.language.title;
                self.fault(
                    &spec.name,
                    format!(
                        "the model in {name}/solution is in {title}, which `language` does not list"
                    ),
                );
            }
            None if problem.generator.is_some() => {
                self.fault(
                    &spec.name,
                    format!(
                        "fresh cases get their answers from a model. Put one in {name}/solution/"
                    ),
                );
            }
            _ => {}
        }
    }

    /// A misspelt folder would otherwise be passed over in silence.
    fn check_folders(&mut self, spec: &ProblemSpec) {
        if self.kit {
            return;
        }
        let known = || PUBLIC_FOLDERS.into_iter().chain(PRIVATE_FOLDERS);
        let entries = self.tree.entries(spec.name.get_ref());
        for folder in entries
            .keys()
            .filter(|name| self.tree.get(&format!("{}/{name}", spec.name)).is_none())
        {
            let is_meant = |name: &&str| {
                strsim::osa_distance(&folder.to_lowercase(), name) <= 1
                    && !entries.contains_key(*name)
            };
            if let Some(meant) = known().find(is_meant) {
                let shown = self.tree.shown(&format!("{}/{folder}", spec.name));
                self.faults.add(format!(
                    "{shown}: nothing reads this folder. Did you mean `{meant}`?"
                ));
            }
        }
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

    fn language<T>(&mut self, at: &Spanned<T>, name: &str) -> Option<&'static Language> {
        Languages::further()
            .named(name)
            .into_iter()
            .for_each(|it| self.languages.add(it));
        let (language, all) = (self.languages.named(name), Languages::all());
        if language.is_none() {
            // `cpp` is nearer to `c` in spelling.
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
        let listed = spec
            .language
            .as_ref()
            .filter(|names| !names.get_ref().0.is_empty());
        if let Some(names) = listed {
            return names
                .get_ref()
                .0
                .iter()
                .filter_map(|name| self.language(names, name))
                .collect();
        }
        let named = |language: &&Language| {
            spec.files
                .iter()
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
            if file
                .get_ref()
                .split([',', ' '])
                .filter(|part| self.languages.of_file(part).is_some())
                .count()
                > 1
            {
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
            if let Some(first) = spec.files.first()
                && !spec
                    .files
                    .iter()
                    .any(|file| language.is_source(file.get_ref()))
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

    fn regex(&mut self, pattern: &Spanned<String>) -> Option<Regex> {
        Regex::new(pattern.get_ref())
            .inspect_err(|error| self.fault(pattern, error.to_string()))
            .ok()
    }

    /// Each file, after its path in the assignment.
    fn support(&mut self, spec: &ProblemSpec) -> Vec<(String, DataFile)> {
        let tree = self.tree;
        let under = |folder: &str| -> Vec<_> {
            tree.under(folder)
                .into_iter()
                .map(|file| (format!("{folder}/{}", file.name), file))
                .collect()
        };
        let mut support = under(&format!("{}/support", spec.name));
        for entry in &spec.support {
            let path = self.inner_path(entry);
            let name = path.rsplit('/').next().unwrap_or_default().to_owned();
            let files = match self.tree.get(&path) {
                Some(bytes) => vec![(
                    path.clone(),
                    DataFile {
                        name,
                        bytes: bytes.clone(),
                    },
                )],
                None => under(&path),
            };
            if files.is_empty() {
                self.fault(
                    entry,
                    format!("there is no file or folder {}", self.tree.shown(&path)),
                );
            }
            for (path, file) in files {
                match support.iter().find(|(_, other)| other.name == file.name) {
                    Some((other, _)) if *other == path => {}
                    Some((other, _)) => self.fault(
                        entry,
                        format!("{path} and {other} would have the same name in the build"),
                    ),
                    None => support.push((path, file)),
                }
            }
        }
        for file in &spec.files {
            if support
                .iter()
                .any(|(_, support)| support.name == *file.get_ref())
            {
                self.fault(
                    file,
                    format!("`{file}` is also a support file, which would replace the student's"),
                );
            }
        }
        support
    }

    fn flags(&mut self, spec: &ProblemSpec) -> Vec<(Option<&'static Language>, String)> {
        let Some(flags) = &spec.flags else {
            return Vec::new();
        };
        match flags.get_ref() {
            FlagsSpec::All(all) => all.iter().map(|flag| (None, flag.clone())).collect(),
            FlagsSpec::ByLanguage(table) => (table.iter())
                .flat_map(|(name, list)| {
                    let language = self.language(flags, name);
                    list.iter().map(move |flag| (language, flag.clone()))
                })
                .collect(),
        }
    }

    fn custom_build(&mut self, spec: &ProblemSpec) -> Option<CustomBuild> {
        match (&spec.build, &spec.run) {
            (Some(build), Some(run)) => {
                let words = shlex::split(run.get_ref()).filter(|words| !words.is_empty());
                if words.is_none() {
                    self.fault(run, "`run` must be a command, with its quotes closed");
                }
                return Some(CustomBuild {
                    build: build.get_ref().clone(),
                    run: words?,
                });
            }
            // Calls and suites run no program of the student's own.
            (Some(build), None) if !spec.suite.is_empty() || !spec.call.is_empty() => self.fault(
                build,
                "`build` and `run` are for cases that run the whole program. A suite's own `build` goes in its table",
            ),
            (Some(build), None) => self.fault(
                build,
                "`build` needs `run`, the program that it makes: run = \"./sum\"",
            ),
            (None, Some(run)) => self.fault(
                run,
                "`run` needs `build`, the command that makes it: build = \"make\"",
            ),
            (None, None) => {}
        }
        None
    }

    fn limits(&mut self, spec: &LimitsSpec) -> Limits {
        let seconds = self.number_or(&spec.seconds, "seconds", 0.1..=600.0, 2.0);
        Limits {
            seconds,
            usual_seconds: seconds,
            memory_mb: self.number_or(&spec.memory_mb, "memory_mb", 16.0..=65536.0, 512.0) as u64,
            stack_mb: self.number_or(&spec.stack_mb, "stack_mb", 8.0..=512.0, 64.0) as u64,
            output_mb: self.number_or(&spec.output_mb, "output_mb", 1.0..=1024.0, 4.0) as u64,
            processes: spec.processes,
        }
    }

    fn rules(&mut self, spanned: &Spanned<RuleSpec>) -> RuleSet {
        let spec = spanned.get_ref();
        let plain = [
            Rule::NoLoops,
            Rule::Recursion,
            Rule::DynamicAllocation,
            Rule::Pledge,
            Rule::Collaboration,
        ];
        let names = plain.each_ref().map(Rule::name);
        let mut rules = Vec::new();
        if let Some(required) = &spec.require {
            for name in &required.get_ref().0 {
                match names.iter().position(|known| known == name) {
                    Some(index) => rules.push(plain[index].clone()),
                    None => self.fault(
                        required,
                        unknown("rule", name, names.iter().map(String::as_str)),
                    ),
                }
            }
        }
        rules.extend(spec.require_calls.iter().cloned().map(Rule::RequireCall));
        rules.extend(spec.forbid_calls.iter().cloned().map(Rule::ForbidCall));
        rules.extend(
            spec.require_includes
                .iter()
                .cloned()
                .map(Rule::RequireInclude),
        );
        rules.extend(
            spec.forbid_includes
                .iter()
                .cloned()
                .map(Rule::ForbidInclude),
        );
        if rules.is_empty() && spec.require.is_none() {
            self.fault(
                spanned,
                "this rule asks for nothing. Give it `require`, `require_calls`, \
                 `forbid_calls`, `require_includes` or `forbid_includes`",
            );
        }
        let required = [
            (&spec.require_calls, &spec.forbid_calls),
            (&spec.require_includes, &spec.forbid_includes),
        ];
        for name in required.iter().flat_map(|(required, forbidden)| {
            required.iter().filter(|name| forbidden.contains(name))
        }) {
            self.fault(
                spanned,
                format!("this rule cannot be kept: it both requires and forbids `{name}`"),
            );
        }
        RuleSet {
            rules,
            penalty: self.number(&spec.penalty, "penalty", PERCENT),
        }
    }
}

/// The flags, with these jars added to the search path of each language that has one.
fn with_class_path(
    mut flags: Vec<(Option<&'static Language>, String)>,
    languages: &[&'static Language],
    jars: &[&str],
) -> Vec<(Option<&'static Language>, String)> {
    for &language in languages.iter().filter(|_| !jars.is_empty()) {
        let Some(flag) = language.path_flags.first() else {
            continue;
        };
        let own = language
            .search_path(&Vec::from_iter(flags.iter().map(|(_, it)| it.as_str())))
            .pop();
        let path = Vec::from_iter(own.as_deref().into_iter().chain(jars.iter().copied())).join(":");
        flags.extend([flag.clone(), path].map(|word| (Some(language), word)));
    }
    flags
}

/// `settings` is all that the manifest says about the problem and about languages.
fn fingerprint(settings: &str, own: &[DataFile], support: &[DataFile]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    let own = own
        .iter()
        .filter(|file| !file.name.starts_with("submissions/"));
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
