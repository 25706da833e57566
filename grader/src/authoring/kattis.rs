//! A Kattis problem package, legacy or 2025-09, as an assignment of one problem.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::Value;

use super::draft::{Draft, any_language, checker_value, folder_name};
use super::kattis_constants::{Constants, fill_in};
use super::kattis_flags::{Settings, Words, default_validator, words, yaml};
use super::kattis_programs::{included, language_of, older_version, renamed};
use super::samples;
use crate::language::{DataFile, Languages};
use crate::load;
use crate::model::{ASSIGNMENT_FORMAT, CheckerChoice, Expectation, FileTree, usable_name};
use crate::text::listed;

const MANIFEST: &str = "problem.yaml";
const DOMJUDGE: &str = "domjudge-problem.ini";

const PARTS: [&str; 8] = [
    MANIFEST,
    ".timelimit",
    DOMJUDGE,
    "data",
    "submissions",
    "output_validator",
    "output_validators",
    "include",
];

/// The limit while accepted submissions are timed, and the limit when there is nothing to go by.
const TRIAL_SECONDS: f64 = 20.0;
const UNKNOWN_SECONDS: f64 = 5.0;
/// Judges let the stack take all of the memory. This is the most that an assignment may ask for.
const MAX_STACK_MB: f64 = 512.0;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    problem_format_version: Option<String>,
    /// One name, or one for each language.
    name: serde_json::Value,
    r#type: Words,
    validation: Words,
    validator_flags: Words,
    limits: Option<Limits>,
    constants: Option<Constants>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Limits {
    time_limit: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    memory: Option<f64>,
    output: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

struct Import {
    source: FileTree,
    package: Package,
    name: String,
    draft: Draft,
    /// Each case's name, checker and hint.
    cases: Vec<(String, CheckerChoice, Option<String>)>,
}

/// DOMjudge lets a package do without `problem.yaml`.
pub fn is_package(folder: &Path) -> bool {
    [MANIFEST, DOMJUDGE]
        .iter()
        .any(|name| folder.join(name).is_file())
}

pub fn import(folder: &Path) -> Result<Draft> {
    let mut source = FileTree::new(&folder.to_string_lossy());
    PARTS
        .iter()
        .try_for_each(|part| source.read(folder, part))?;
    let package: Package = yaml(&source, MANIFEST)?;
    package
        .constants
        .iter()
        .for_each(|constants| fill_in(&mut source, constants));
    let mut import = Import {
        package,
        source,
        name: usable_name(&folder_name(folder)),
        draft: Draft {
            tree: FileTree::default(),
            notes: Vec::new(),
        },
        cases: Vec::new(),
    };
    import.check_kind()?;
    let custom = import.validator()?;
    import.cases(custom)?;
    import.submissions();
    import.draft.tree.extend(
        &format!("{}/support", import.name),
        included(&import.source),
    );
    import.finish()
}

impl Import {
    fn is_legacy(&self) -> bool {
        self.package
            .problem_format_version
            .as_ref()
            .is_none_or(|version| version.starts_with("legacy"))
    }

    fn kinds(&self) -> Vec<String> {
        [words(&self.package.r#type), words(&self.package.validation)].concat()
    }

    fn is_interactive(&self) -> bool {
        self.kinds().iter().any(|kind| kind == "interactive")
    }

    fn check_kind(&mut self) -> Result<()> {
        let kinds = self.kinds();
        let refused = ["multi-pass", "submit-answer"];
        if let Some(kind) = kinds.iter().find(|kind| refused.contains(&kind.as_str())) {
            bail!(
                "{}: {kind} problems cannot be imported. A case here is one run of a program",
                self.source.shown(MANIFEST)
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
                self.source.shown(MANIFEST)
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
            _ if self.is_interactive() => true,
            [] => found.is_some_and(|folder| {
                !self.is_legacy()
                    || folder == "output_validator"
                    || self.source.get(MANIFEST).is_none()
            }),
            kinds => kinds.iter().any(|kind| kind == "custom"),
        };
        if !custom {
            let unused = |folder| {
                format!(
                    "{folder}/ is not used, since {MANIFEST} does not say `validation: custom`."
                )
            };
            self.draft.notes.extend(found.map(unused));
            return Ok(false);
        }
        let folder = found.with_context(|| {
            format!(
                "{}: this problem has its own validator, but there is no output_validators/",
                self.source.shown(MANIFEST)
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
        let (source, is_interactive) = (&self.source, self.is_interactive());
        let inputs = ["sample", "secret"].into_iter().flat_map(|group| {
            source
                .under(&format!("data/{group}"))
                .into_iter()
                .filter(|file| !file.name.contains(".files/"))
                .filter_map(move |file| {
                    Some((
                        format!("{group}/{}", file.name.strip_suffix(".in")?),
                        file.bytes,
                    ))
                })
        });
        // An included file that is not code is there for the program to open.
        let data: Vec<DataFile> = included(source)
            .filter(|file| !Languages::shipped().is_code(&file.name))
            .collect();
        for (name, input) in inputs {
            let (from, to) = (
                format!("data/{name}"),
                format!("{}/cases/{name}", self.name),
            );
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
            answer
                .into_iter()
                .for_each(|it| tree.insert(&format!("{to}.out"), it.clone()));
            tree.extend(
                &format!("{to}.files"),
                data.iter()
                    .cloned()
                    .chain(source.under(&format!("{from}.files"))),
            );
            if !arguments.is_empty() {
                let line = shlex::try_join(arguments.iter().map(String::as_str))
                    .with_context(|| source.shown(&from))?;
                tree.insert(&format!("{to}.args"), format!("{line}\n").into_bytes());
            }
            let common = words(&self.package.validator_flags);
            let flags = [common.clone(), own_flags].concat();
            let checker = if custom {
                CheckerChoice {
                    arguments: flags,
                    ..CheckerChoice::named(if is_interactive {
                        "interactive"
                    } else {
                        "program"
                    })
                }
            } else {
                default_validator(&common).with_context(|| source.shown(MANIFEST))?;
                default_validator(&flags).with_context(|| source.shown(&flags_file))?
            };
            self.cases.push((name, checker, hint));
        }
        ensure!(
            !self.cases.is_empty(),
            "{} has no NAME.in in sample/ or secret/",
            source.shown("data")
        );
        Ok(())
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
                        let inner = if is_file {
                            String::new()
                        } else {
                            format!("/{name}")
                        };
                        self.draft
                            .tree
                            .extend(&format!("{}/{folder}{inner}", self.name), files);
                        continue;
                    }
                };
                left_out
                    .entry(why.to_owned())
                    .or_default()
                    .push(format!("{verdict}/{name}"));
            }
        }
        let note = |(why, names)| {
            format!(
                "These submissions are left out, since {why}: {}.",
                listed(names)
            )
        };
        self.draft.notes.extend(left_out.into_iter().map(note));
    }

    /// From the package, or from the files that contest systems keep beside it.
    fn stated_seconds(&self) -> Option<f64> {
        let text = |name| {
            self.source
                .get(name)
                .map(|bytes| course_textio::decode(bytes))
        };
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
            let multiplier = multiplier.unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 });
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
        let names = &self.package.name;
        let first = names.as_object().and_then(|names| names.values().next());
        let title = [Some(names), names.get("en"), first]
            .into_iter()
            .find_map(|name| name?.as_str());
        let limits = self.package.limits.unwrap_or_default();
        let (usual, memory) = (
            &self.cases[0].1,
            limits.memory.unwrap_or(2048.0).clamp(16.0, 65536.0),
        );
        let flags = Languages::shipped()
            .iter()
            .filter_map(|it| Some((it.name.clone(), it.kattis.as_ref()?.flags.clone())));
        let flags = Value::from(
            flags
                .filter(|(_, flags)| !flags.is_empty())
                .collect::<BTreeMap<_, _>>(),
        );
        let text = format!(
            "# Imported from a Kattis problem package.\nformat = {}\ntitle = {}\n\n[[problem]]\n\
             name = {}\npoints = 100\n{}\nflags = {flags}\n\
             limits = {{ seconds = {}, memory_mb = {memory}, stack_mb = {}, output_mb = {} }}\n\
             checker = {}\nmemory = false\n\n# Any other exit status is a run-time error.\n\
             [problem.cases.\"*\"]\nstatus = 0\n{}",
            ASSIGNMENT_FORMAT,
            Value::from(title.unwrap_or(&self.name)),
            Value::from(self.name.as_str()),
            any_language(),
            seconds.clamp(0.1, 600.0),
            memory.min(MAX_STACK_MB),
            limits.output.unwrap_or(8.0).clamp(1.0, 1024.0),
            checker_value(usual),
            self.case_tables(usual),
        );
        self.draft
            .tree
            .insert(crate::model::MANIFEST, text.into_bytes());
    }

    /// One table for the largest group whose cases all have the same checker, and else one for the
    /// case.
    fn case_tables(&self, usual: &CheckerChoice) -> String {
        let mut tables = BTreeMap::<String, BTreeMap<&str, Value>>::new();
        let mut set = |pattern: &str, key, value| {
            tables
                .entry(pattern.to_owned())
                .or_default()
                .insert(key, value)
        };
        for (name, checker, hint) in &self.cases {
            if name.starts_with("secret/") {
                set("secret/*", "hidden", true.into());
            }
            if checker != usual {
                let agrees = |group: &&str| {
                    self.cases
                        .iter()
                        .all(|it| !it.0.starts_with(group) || it.1 == *checker)
                };
                let group = name
                    .match_indices('/')
                    .map(|(end, _)| &name[..=end])
                    .find(agrees);
                set(
                    &group.map_or(name.clone(), |group| format!("{group}*")),
                    "checker",
                    checker_value(checker),
                );
            }
            if let Some(hint) = hint {
                set(name, "hint", hint.trim().into());
            }
        }
        let table = |(pattern, keys): (String, BTreeMap<&str, Value>)| {
            let lines: String = keys
                .iter()
                .map(|(key, value)| format!("{key} = {value}\n"))
                .collect();
            format!("\n[problem.cases.{}]\n{lines}", Value::from(pattern))
        };
        tables.into_iter().map(table).collect()
    }
}
