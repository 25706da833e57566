//! One `[[problem]]` table and its folder, read into a [`Problem`].

use regex::Regex;
use toml::Spanned;

use super::fault::unknown;
use super::load::Reader;
use super::spec::{CheckerSpec, FlagsSpec, LimitsSpec, ProblemSpec, RuleSpec, Shorthand};
use super::{Checker, CustomBuild, DataFile, Limits, Problem, Recognise, Rule, RuleSet, TokenOptions, Workplace};
use crate::language::{LANGUAGES, Language};
use crate::program::{Program, SourceFile};

/// The other columns of `grades.csv`.
const RESERVED_NAMES: [&str; 4] = ["student", "name", "total", "max"];
/// The folders of a problem that students may have, and those that they may not.
const PUBLIC_FOLDERS: [&str; 3] = ["cases", "starter", "support"];
pub const PRIVATE_FOLDERS: [&str; 5] = ["solution", "mistakes", "generator", "checker", "submissions"];
const PERCENT: std::ops::RangeInclusive<f64> = 0.0..=100.0;

impl Reader<'_> {
    pub fn problem(&mut self, spanned: &Spanned<ProblemSpec>, table: &toml::Value) -> Problem {
        let spec = spanned.get_ref();
        let name = self.problem_name(&spec.name);
        let languages = self.languages(spec);
        let checker = spec.checker.as_ref().map_or(Checker::Lines, |checker| self.checker(checker));
        let (support_paths, support): (Vec<_>, Vec<_>) = self.support(spec).into_iter().unzip();
        self.check_folders(spec);
        let model = self.program(spec, "solution");
        let memory_penalty = self.number_or(&spec.memory_penalty, "memory_penalty", PERCENT, 10.0);
        let (cases, generator) = self.cases(spec, &checker);
        let problem = Problem {
            place: self.manifest.place(&spec.name.span()),
            points: self.number(&spec.points, "points", 0.0..=1e6),
            extra_credit: self.number_or(&spec.extra_credit, "extra_credit", 0.0..=1e6, 0.0),
            manual: spec.manual,
            files: self.files(spec, &languages),
            recognise: spec.recognise.as_ref().map(|patterns| Recognise {
                has: patterns.has.as_ref().and_then(|pattern| self.regex(pattern)),
                lacks: patterns.lacks.as_ref().and_then(|pattern| self.regex(pattern)),
            }),
            instructions: spec.instructions.clone(),
            flags: self.flags(spec),
            custom: self.custom_build(spec),
            binary: spec.binary.as_ref().map(|binary| self.inner_path(binary)),
            limits: self.limits(&spec.limits),
            rules: spec.rule.iter().map(|rule| self.rules(rule)).collect(),
            memory_penalty: spec.memory.unwrap_or(true).then_some(memory_penalty),
            wording_penalty: self.number_or(&spec.wording_penalty, "wording_penalty", PERCENT, 10.0),
            starter: self.tree.under(&format!("{name}/starter")),
            mistakes: self.mistakes(&name, model.as_ref()),
            checker_program: self.program(spec, "checker"),
            public_checker: spec.public_checker,
            samples: self.samples(&name),
            workplace: Workplace::default(),
            fingerprint: fingerprint(table, &self.tree.under(&name), &support),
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
        problem
    }

    /// Faults that lie between two keys, or between a key and a folder.
    fn check_together(&mut self, spec: &ProblemSpec, problem: &Problem) {
        let name = &problem.name;
        if let Some(extra) = &spec.extra_credit
            && problem.extra_credit > 0.0
            && problem.checker != Checker::Cs113Life
        {
            self.fault(extra, "this extra credit cannot be earned: only the `cs113-life` checker gives any");
        }
        if problem.manual {
            if !problem.cases.is_empty() {
                self.fault(
                    &spec.name,
                    format!("`{name}` is marked by hand, so the cases in {name}/cases would never run"),
                );
            }
            return;
        }
        if problem.cases.iter().any(|case| matches!(case.checker, Checker::Program(_)))
            && problem.checker_program.is_none()
        {
            self.fault(&spec.name, format!("the `program` checker needs its source in {name}/checker/"));
        }
        match &problem.model {
            Some(model) if !problem.languages.is_empty() && !problem.languages.contains(&model.language) => {
                let title = model.language.title;
                self.fault(
                    &spec.name,
                    format!("the model in {name}/solution is in {title}, which `language` does not list"),
                );
            }
            None if problem.generator.is_some() => {
                self.fault(
                    &spec.name,
                    format!("fresh cases get their answers from a model. Put one in {name}/solution/"),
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
        for folder in entries.keys().filter(|name| self.tree.get(&format!("{}/{name}", spec.name)).is_none()) {
            let is_meant =
                |name: &&str| strsim::osa_distance(&folder.to_lowercase(), name) <= 1 && !entries.contains_key(*name);
            if let Some(meant) = known().find(is_meant) {
                let shown = self.tree.shown(&format!("{}/{folder}", spec.name));
                self.faults.add(format!("{shown}: nothing reads this folder. Did you mean `{meant}`?"));
            }
        }
    }

    fn problem_name(&mut self, name: &Spanned<String>) -> String {
        let text = name.get_ref();
        if !text.starts_with(char::is_alphanumeric) || !text.chars().all(is_in_name) {
            self.fault(name, "a problem's name is also its folder's: use letters, digits, `-`, `_` and `.`, and start with a letter or digit");
        } else if RESERVED_NAMES.contains(&text.as_str()) {
            self.fault(name, format!("`{text}` is already a column of grades.csv. Choose another name"));
        }
        text.clone()
    }

    fn language<T>(&mut self, at: &Spanned<T>, name: &str) -> Option<&'static Language> {
        let language = Language::named(name);
        if language.is_none() {
            // `cpp` is nearer to `c` in spelling.
            let message = match Language::of_file(&format!("a.{name}")) {
                Some(meant) => format!("unknown language `{name}`. Did you mean `{}`?", meant.name),
                None => unknown("language", name, LANGUAGES.map(|language| language.name)),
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
        let listed = spec.language.as_ref().filter(|names| !names.get_ref().0.is_empty());
        if let Some(names) = listed {
            return names.get_ref().0.iter().filter_map(|name| self.language(names, name)).collect();
        }
        let named = |language: &&Language| spec.files.iter().any(|file| language.is_source(file.get_ref()));
        let languages: Vec<_> = LANGUAGES.into_iter().filter(named).collect();
        if languages.is_empty() {
            self.fault(&spec.name, "this problem needs a `language`, such as language = \"c\"");
        }
        languages
    }

    fn files(&mut self, spec: &ProblemSpec, languages: &[&Language]) -> Vec<String> {
        for file in &spec.files {
            if file.get_ref().split([',', ' ']).filter(|part| Language::of_file(part).is_some()).count() > 1 {
                self.fault(file, "this looks like several names. Give each its own quotes: [\"a.c\", \"b.c\"]");
            }
            if let Some(language) = Language::of_file(file.get_ref())
                && !languages.is_empty()
                && !languages.contains(&language)
            {
                self.fault(file, format!("`{file}` is a {} file, which `language` does not list", language.title));
            }
        }
        for language in languages {
            if let Some(first) = spec.files.first()
                && !spec.files.iter().any(|file| language.is_source(file.get_ref()))
            {
                let (title, extension) = (language.title, language.extensions[0]);
                self.fault(first, format!("{title} is accepted, but `files` names no .{extension} file"));
            }
        }
        spec.files.iter().map(|file| self.inner_path(file)).collect()
    }

    fn regex(&mut self, pattern: &Spanned<String>) -> Option<Regex> {
        Regex::new(pattern.get_ref()).inspect_err(|error| self.fault(pattern, error.to_string())).ok()
    }

    /// Each file, after its path in the assignment.
    fn support(&mut self, spec: &ProblemSpec) -> Vec<(String, DataFile)> {
        let tree = self.tree;
        let under = |folder: &str| -> Vec<_> {
            tree.under(folder).into_iter().map(|file| (format!("{folder}/{}", file.name), file)).collect()
        };
        let mut support = under(&format!("{}/support", spec.name));
        for entry in &spec.support {
            let path = self.inner_path(entry);
            let name = path.rsplit('/').next().unwrap_or_default().to_owned();
            let files = match self.tree.get(&path) {
                Some(bytes) => vec![(path.clone(), DataFile { name, bytes: bytes.clone() })],
                None => under(&path),
            };
            if files.is_empty() {
                self.fault(entry, format!("there is no file or folder {}", self.tree.shown(&path)));
            }
            for (path, file) in files {
                match support.iter().find(|(_, other)| other.name == file.name) {
                    Some((other, _)) if *other == path => {}
                    Some((other, _)) => {
                        self.fault(entry, format!("{path} and {other} would have the same name in the build"))
                    }
                    None => support.push((path, file)),
                }
            }
        }
        for file in &spec.files {
            if support.iter().any(|(_, support)| support.name == *file.get_ref()) {
                self.fault(file, format!("`{file}` is also a support file, which would replace the student's"));
            }
        }
        support
    }

    /// The program in one of the problem's folders, if there is one.
    pub fn program(&mut self, spec: &ProblemSpec, folder: &str) -> Option<Program> {
        let folder = format!("{}/{folder}", spec.name);
        let files: Vec<SourceFile> = self.tree.under(&folder).iter().filter_map(DataFile::as_source).collect();
        let language = Language::of_program(&files);
        if language.is_none() && !files.is_empty() && !spec.manual {
            self.fault(&spec.name, format!("{} holds no source file in a known language", self.tree.shown(&folder)));
        }
        Some(Program { language: language?, files })
    }

    fn flags(&mut self, spec: &ProblemSpec) -> Vec<(Option<&'static Language>, String)> {
        let Some(flags) = &spec.flags else { return Vec::new() };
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
                return Some(CustomBuild { build: build.get_ref().clone(), run: words? });
            }
            (Some(build), None) => self.fault(build, "`build` needs `run`, the program that it makes: run = \"./sum\""),
            (None, Some(run)) => self.fault(run, "`run` needs `build`, the command that makes it: build = \"make\""),
            (None, None) => {}
        }
        None
    }

    fn limits(&mut self, spec: &LimitsSpec) -> Limits {
        Limits {
            seconds: self.number_or(&spec.seconds, "seconds", 0.1..=600.0, 2.0),
            memory_mb: self.number_or(&spec.memory_mb, "memory_mb", 16.0..=65536.0, 512.0) as u64,
            stack_mb: self.number_or(&spec.stack_mb, "stack_mb", 8.0..=512.0, 64.0) as u64,
            output_mb: self.number_or(&spec.output_mb, "output_mb", 1.0..=1024.0, 4.0) as u64,
            processes: spec.processes,
        }
    }

    pub fn checker(&mut self, spanned: &Spanned<Shorthand<CheckerSpec>>) -> Checker {
        let spec = &spanned.get_ref().0;
        let mut tolerance =
            |value: &Option<Spanned<f64>>, key| value.as_ref().map(|value| self.number(value, key, 0.0..=1e9));
        let options = TokenOptions {
            ignore_case: spec.ignore_case.unwrap_or(false),
            exact_spacing: spec.exact_spacing.unwrap_or(false),
            absolute_tolerance: tolerance(&spec.absolute_tolerance, "absolute_tolerance"),
            relative_tolerance: tolerance(&spec.relative_tolerance, "relative_tolerance"),
        };
        let known = [
            Checker::Exact,
            Checker::Lines,
            Checker::Tokens(options),
            Checker::Regex,
            Checker::Program(spec.args.clone().unwrap_or_default()),
            Checker::Koch,
            Checker::Madlib,
            Checker::Cs113Life,
            Checker::Cs1312Life,
        ];
        let Some(checker) = known.iter().find(|checker| checker.name() == spec.kind) else {
            self.fault(spanned, unknown("checker", &spec.kind, known.iter().map(Checker::name)));
            return Checker::Lines;
        };
        if spec.kind != "tokens" && options != TokenOptions::default() {
            self.fault(spanned, "only the `tokens` checker has options for case, spacing and tolerance");
        }
        if spec.kind != "program" && spec.args.is_some() {
            self.fault(spanned, "only the `program` checker has `args`");
        }
        checker.clone()
    }

    fn rules(&mut self, spanned: &Spanned<RuleSpec>) -> RuleSet {
        let spec = spanned.get_ref();
        let plain = [Rule::NoLoops, Rule::Recursion, Rule::DynamicAllocation, Rule::Pledge, Rule::Collaboration];
        let names = plain.each_ref().map(Rule::name);
        let mut rules = Vec::new();
        if let Some(required) = &spec.require {
            for name in &required.get_ref().0 {
                match names.iter().position(|known| known == name) {
                    Some(index) => rules.push(plain[index].clone()),
                    None => self.fault(required, unknown("rule", name, names.iter().map(String::as_str))),
                }
            }
        }
        rules.extend(spec.require_calls.iter().cloned().map(Rule::RequireCall));
        rules.extend(spec.forbid_calls.iter().cloned().map(Rule::ForbidCall));
        rules.extend(spec.require_includes.iter().cloned().map(Rule::RequireInclude));
        rules.extend(spec.forbid_includes.iter().cloned().map(Rule::ForbidInclude));
        if rules.is_empty() && spec.require.is_none() {
            self.fault(spanned, "this rule asks for nothing. Give it `require`, `require_calls`, `forbid_calls`, `require_includes` or `forbid_includes`");
        }
        let required = [(&spec.require_calls, &spec.forbid_calls), (&spec.require_includes, &spec.forbid_includes)];
        for name in
            required.iter().flat_map(|(required, forbidden)| required.iter().filter(|name| forbidden.contains(name)))
        {
            self.fault(spanned, format!("this rule cannot be kept: it both requires and forbids `{name}`"));
        }
        RuleSet { rules, penalty: self.number(&spec.penalty, "penalty", PERCENT) }
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "-_.".contains(c)
}

/// The nearest name that a problem may have.
pub fn usable_name(text: &str) -> String {
    let name = text.replace(|c| !is_in_name(c), "-");
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    if name.is_empty() || RESERVED_NAMES.contains(&name) { "problem".to_owned() } else { name.to_owned() }
}

fn fingerprint(table: &toml::Value, own: &[DataFile], support: &[DataFile]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    let table = table.to_string();
    let own = own.iter().filter(|file| !file.name.starts_with("submissions/"));
    let files = own.chain(support).flat_map(|file| [file.name.as_bytes(), &file.bytes]);
    for part in [table.as_bytes()].into_iter().chain(files) {
        hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
    }
    hasher.finalize()
}
