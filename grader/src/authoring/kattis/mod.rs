//! A Kattis problem package, legacy or 2025-09, as an assignment of one problem.

mod constants;
mod flags;
mod manifest;
mod package;
mod programs;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use self::constants::fill_in;
use self::flags::{Settings, default_validator, text_in, words, yaml};
use self::manifest::{ImportedCase, manifest};
use self::package::Package;
use self::programs::{include_folders, language_of, older_version, renamed};
use crate::authoring::draft::Draft;
use crate::authoring::samples;
use crate::language::Languages;
use crate::load;
use crate::model::{CheckerChoice, Expectation, FileTree, INPUT_VALIDATORS, MANIFEST, usable_name};
use crate::text::{listed, paths};

const PROBLEM_YAML: &str = "problem.yaml";
const DOMJUDGE: &str = "domjudge-problem.ini";

const PARTS: [&str; 10] = [
    PROBLEM_YAML,
    ".timelimit",
    DOMJUDGE,
    "data",
    "submissions",
    "output_validator",
    "output_validators",
    "input_validators",
    "input_format_validators",
    "include",
];

/// The time limit while the accepted submissions are timed.
const TRIAL_SECONDS: f64 = 20.0;
/// The time limit if the package states none, and no submission passes.
const UNKNOWN_SECONDS: f64 = 5.0;
struct Import {
    source: FileTree,
    package: Package,
    name: String,
    draft: Draft,
    cases: Vec<ImportedCase>,
}

/// DOMjudge lets a package do without `problem.yaml`.
pub fn is_package(folder: &Path) -> bool {
    [PROBLEM_YAML, DOMJUDGE]
        .iter()
        .any(|name| folder.join(name).is_file())
}

pub fn import(folder: &Path) -> Result<Draft> {
    let mut source = FileTree::new(&folder.to_string_lossy());
    for part in PARTS {
        source.read(folder, part)?;
    }
    let package: Package = yaml(&source, PROBLEM_YAML)?;
    if let Some(constants) = &package.constants {
        fill_in(&mut source, constants);
    }
    let mut import = Import {
        package,
        source,
        name: usable_name(&load::folder_name(folder)),
        draft: Draft::default(),
        cases: Vec::new(),
    };
    import.check_kind()?;
    let custom = import.validator()?;
    import.cases(custom)?;
    import.submissions();
    import.included_files();
    for folder in ["input_validators", "input_format_validators"] {
        let (from, to) = (
            import.source.under(folder),
            format!("{}/{INPUT_VALIDATORS}", import.name),
        );
        import.draft.tree.extend(&to, renamed(from));
    }
    import.finish()
}

impl Import {
    fn check_kind(&mut self) -> Result<()> {
        let kinds = self.package.kinds();
        let refused = ["multi-pass", "submit-answer"];
        if let Some(kind) = kinds.iter().find(|kind| refused.contains(&kind.as_str())) {
            bail!(
                "{}: {kind} problems cannot be imported. A case here is one run of a program",
                self.source.shown(PROBLEM_YAML)
            );
        }
        // A misspelt `custom` must not turn into the default validator.
        let known = [
            "pass-fail",
            "scoring",
            "score",
            "default",
            "custom",
            "interactive",
        ];
        if let Some(kind) = kinds.iter().find(|kind| !known.contains(&kind.as_str())) {
            bail!(
                "{}: `{kind}` is not a known `type` or `validation`",
                self.source.shown(PROBLEM_YAML)
            );
        }
        if kinds
            .iter()
            .any(|kind| kind == "scoring" || kind == "score")
        {
            self.draft.notes.push(
                "The package's scoring is not imported: all cases weigh the same, and one that \
                 the validator accepts earns its whole weight, whatever its score."
                    .to_owned(),
            );
        }
        Ok(())
    }

    /// Copies the custom validator, if the package uses one.
    fn validator(&mut self) -> Result<bool> {
        let validation = words(&self.package.validation);
        let has = |folder: &&str| !self.source.under(folder).is_empty();
        let found = ["output_validator", "output_validators"]
            .into_iter()
            .find(has);
        let custom = match &validation[..] {
            _ if self.package.is_interactive() => true,
            [] => found.is_some_and(|folder| {
                !self.package.is_legacy()
                    || folder == "output_validator"
                    || self.source.get(PROBLEM_YAML).is_none()
            }),
            kinds => kinds.iter().any(|kind| kind == "custom"),
        };
        if !custom {
            let unused = |folder| {
                format!(
                    "{folder}/ is not used, since {PROBLEM_YAML} does not say `validation: custom`."
                )
            };
            self.draft.notes.extend(found.map(unused));
            return Ok(false);
        }
        let folder = found.with_context(|| {
            format!(
                "{}: this problem has its own validator, but there is no output_validators/",
                self.source.shown(PROBLEM_YAML)
            )
        })?;
        let shown = self.source.shown(folder);
        let mut files = renamed(self.source.under(folder));
        if !files.iter().any(|file| {
            !file.name.contains('/') && Languages::shipped().of_file(&file.name).is_some()
        }) {
            let mut programs: Vec<_> = self
                .source
                .entries(folder)
                .into_values()
                .map(renamed)
                .filter(|files| language_of(files).is_some())
                .collect();
            ensure!(
                programs.len() < 2,
                "{shown} holds {} validators, and a problem can have only one",
                programs.len()
            );
            let titles = listed(Languages::shipped().iter().map(|language| &language.title))
                .replace(" and ", " or ");
            files = programs
                .pop()
                .with_context(|| format!("{shown} holds no validator in {titles}"))?;
        }
        if let Some(older) = older_version(&files) {
            let name = &self.name;
            self.draft.notes.push(format!(
                "The validator seems to be in {older}, and will be run by a later version. \
                 Check {name}/checker/."
            ));
        }
        if files
            .iter()
            .any(|file| file.name == "build" || file.name == "run")
        {
            self.draft.notes.push(
                "The validator's `build` and `run` scripts are not used: its sources are built \
                 together."
                    .to_owned(),
            );
        }
        self.draft
            .tree
            .extend(&format!("{}/checker", self.name), files);
        Ok(true)
    }

    fn cases(&mut self, custom: bool) -> Result<()> {
        let (source, is_interactive) = (&self.source, self.package.is_interactive());
        let mut inputs = Vec::new();
        for group in ["sample", "secret"] {
            for file in source.under(&format!("data/{group}")) {
                if let Some(stem) = file.name.strip_suffix(".in")
                    && !file.name.contains(".files/")
                {
                    inputs.push((format!("{group}/{stem}"), file.bytes));
                }
            }
        }
        for (name, input) in inputs {
            let from = format!("data/{name}");
            let to = format!("{}/cases/{name}", self.name);
            let answer = source.get(&format!("{from}.ans"));
            ensure!(
                answer.is_some() || is_interactive,
                "{}.in has no .ans file beside it",
                source.shown(&from)
            );
            let Settings {
                flags: (own_flags, flags_file),
                arguments,
                hint,
            } = Settings::of(source, &from)?;
            let tree = &mut self.draft.tree;
            tree.insert(&format!("{to}.in"), input);
            if let Some(answer) = answer {
                tree.insert(&format!("{to}.out"), answer.clone());
            }
            let files = source.under(&format!("{from}.files"));
            tree.extend(&format!("{to}.files"), files);
            if !arguments.is_empty() {
                let line = shlex::try_join(arguments.iter().map(String::as_str))
                    .with_context(|| source.shown(&from))?;
                tree.insert(&format!("{to}.args"), format!("{line}\n").into_bytes());
            }
            let common = words(&self.package.validator_flags);
            let flags = [common.clone(), own_flags].concat();
            let checker = if custom {
                let kind = if is_interactive {
                    "interactive"
                } else {
                    "program"
                };
                CheckerChoice {
                    arguments: flags,
                    ..CheckerChoice::named(kind)
                }
            } else {
                default_validator(&common).with_context(|| source.shown(PROBLEM_YAML))?;
                default_validator(&flags).with_context(|| source.shown(&flags_file))?
            };
            self.cases.push(ImportedCase {
                name,
                checker,
                hint,
            });
        }
        ensure!(
            !self.cases.is_empty(),
            "{} has no NAME.in in sample/ or secret/",
            source.shown("data")
        );
        Ok(())
    }

    fn included_files(&mut self) {
        let (source, tree) = (&self.source, &mut self.draft.tree);
        let support = format!("{}/support", self.name);
        tree.extend(&support, renamed(source.under("include/default")));
        let used = Vec::from_iter(include_folders(source).into_values());
        for folder in &used {
            tree.extend(folder, renamed(source.under(folder)));
        }
        let all = source.entries("include").into_keys();
        let all = all.map(|name| format!("include/{name}"));
        let others = listed(all.filter(|it| it != "include/default" && !used.contains(it)));
        if !others.is_empty() {
            let note = format!("Left out, as not for a language that is graded here: {others}.");
            self.draft.notes.push(note);
        }
    }

    fn submissions(&mut self) {
        let mut left_out = BTreeMap::<String, Vec<String>>::new();
        for verdict in self.source.entries("submissions").into_keys() {
            let folder = format!("submissions/{verdict}");
            for (name, files) in self.source.entries(&folder) {
                let files = renamed(files);
                let why = match language_of(&files) {
                    _ if Expectation::of_folder(&verdict).is_none() => {
                        "their folders name no verdict that is known here"
                    }
                    None => "their languages are not graded here",
                    Some(_) if let Some(older) = older_version(&files) => {
                        &format!("they seem to be in {older}")
                    }
                    Some(_) => {
                        let is_file = self.source.get(&format!("{folder}/{name}")).is_some();
                        let inner = paths::join(&folder, if is_file { "" } else { &name });
                        self.draft
                            .tree
                            .extend(&paths::join(&self.name, &inner), files);
                        continue;
                    }
                };
                left_out
                    .entry(why.to_owned())
                    .or_default()
                    .push(format!("{verdict}/{name}"));
            }
        }
        for (why, names) in left_out {
            let names = listed(names);
            let note = format!("These submissions are left out, since {why}: {names}.");
            self.draft.notes.push(note);
        }
    }

    /// From the package, or from the files that contest systems keep beside it.
    fn stated_seconds(&self) -> Option<f64> {
        let text = |name| text_in(&self.source, name);
        let number = |text: &str| {
            text.trim_matches(|c: char| c.is_whitespace() || "='\"".contains(c))
                .parse()
                .ok()
        };
        (self.package.limits.and_then(|limits| limits.time_limit))
            .or_else(|| number(&text(".timelimit")?))
            .or_else(|| {
                text(DOMJUDGE)?
                    .lines()
                    .find_map(|line| number(line.strip_prefix("timelimit")?))
            })
    }

    /// Chooses the model and the time limit, which take a run of the accepted submissions.
    fn finish(mut self) -> Result<Draft> {
        let stated = self.stated_seconds();
        self.write_manifest(stated.unwrap_or(TRIAL_SECONDS));
        let assignment = load::in_memory(self.draft.tree.clone())?;
        let problem = &assignment.problems[0];
        let accepted = problem
            .samples
            .iter()
            .filter(|sample| sample.expectation == Expectation::Accepted);
        let accepted: Vec<_> = accepted
            .map(|it| (format!("accepted/{}", it.name), it.files.clone()))
            .collect();
        let passed = samples::try_out(&assignment, problem, &accepted, &mut self.draft.notes);
        let note = samples::adopt_model(&mut self.draft.tree, &self.name, &passed);
        self.draft.notes.push(note);
        if stated.is_none() {
            let limits = self.package.limits.unwrap_or_default();
            let multiplier = limits
                .time_multiplier
                .or(limits.time_multipliers.and_then(|it| it.ac_to_time_limit));
            let multiplier = multiplier.unwrap_or(if self.package.is_legacy() { 5.0 } else { 2.0 });
            let (seconds, why) = match passed.iter().map(|it| it.seconds).reduce(f64::max) {
                Some(slowest) => (
                    (slowest * multiplier).ceil().max(1.0),
                    format!("{multiplier} times the slowest accepted submission, rounded up"),
                ),
                None => (UNKNOWN_SECONDS, "a guess".to_owned()),
            };
            self.draft.notes.push(format!(
                "The package states no time limit. It is set to {seconds} s: {why}."
            ));
            self.write_manifest(seconds);
        }
        Ok(self.draft)
    }

    fn write_manifest(&mut self, seconds: f64) {
        let included = include_folders(&self.source);
        let text = manifest(&self.package, &self.name, &self.cases, included, seconds);
        self.draft.tree.insert(MANIFEST, text.into_bytes());
    }
}
