//! Explains recorded output. The ignored tests put every kind's example through the real tool.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::process::Command;

use rayon::prelude::*;

use super::catalogue::{Catalogue, Kind, Severity};
use super::matching::PLACEHOLDER;
use super::{Explanation, explain_exception};
use crate::language::{BuildLog, Language, Languages, Program, SourceFile, Template};
use crate::text::excerpt;

const MARK: &str = "<--";
const STRICT: [&str; 5] = [
    "-Wall",
    "-Wextra",
    "-Werror",
    "-pedantic",
    "-Wno-newline-eof",
];

fn language(name: &str) -> &'static Language {
    Languages::shipped().named(name).unwrap()
}

fn program(language: &'static Language, text: &str) -> Program {
    let name = format!("Main.{}", language.extensions[0]);
    let text = text.to_owned();
    Program::new(language, vec![SourceFile { name, text }])
}

/// A program in a folder of its own.
struct Trial<'a> {
    tool: &'a str,
    program: Program,
    folder: tempfile::TempDir,
}

impl<'a> Trial<'a> {
    fn new(tool: &'a str, program: Program, input: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = &program.files[0];
        std::fs::write(folder.path().join(&file.name), &file.text).unwrap();
        std::fs::write(folder.path().join("input"), input).unwrap();
        Self {
            tool,
            program,
            folder,
        }
    }

    /// Whether it succeeded, and its stderr.
    fn run(&self, command: &Template, flags: Vec<String>) -> (bool, String) {
        let one = |word: &str| vec![word.to_owned()];
        let source = &self.program.files[0].name;
        let words = command.fill(&[
            ("{tool}", one(self.tool)),
            ("{flags}", flags),
            ("{sources}", one(source)),
            ("{main}", one(source)),
            ("{class}", one("Main")),
            ("{dir}", one(".")),
            ("{memory}", one("64")),
            ("{objects}", Vec::new()),
            ("{path_flags}", Vec::new()),
        ]);
        let beside = |name| Path::new(self.tool).with_file_name(name);
        let start = words[0]
            .strip_prefix("{bin}/")
            .map_or(words[0].clone().into(), beside);
        let folder: &Path = self.folder.path();
        let made = words[0].strip_prefix("./").map(|name| folder.join(name));
        let output = Command::new(made.unwrap_or(start))
            .args(&words[1..])
            .current_dir(folder)
            .env("LC_ALL", "C.UTF-8")
            .env_remove("RUST_BACKTRACE")
            .stdin(File::open(folder.join("input")).unwrap())
            .output()
            .unwrap();
        (output.status.success(), BuildLog::new(&output.stderr).0)
    }

    fn build(&self, more: &[Vec<String>]) -> (bool, BuildLog) {
        let language = self.program.language;
        let flags = [language.flags.clone(), more.concat()].concat();
        let (built, log) = self.run(language.build.as_ref().unwrap(), flags);
        (built, BuildLog(log))
    }

    /// What is said about the example, and what the tool printed.
    fn explain(
        &self,
        kind: &Kind,
        is_exception: bool,
        version: &str,
    ) -> (Vec<Explanation>, String) {
        let (program, language) = (&self.program, self.program.language);
        let flags = match kind.severity {
            Severity::Error => language.lenient.clone(),
            Severity::Bug => language.warnings.clone(),
            Severity::Warning | Severity::Style => STRICT.map(str::to_owned).into(),
        };
        let (built, log) = self.build(&[flags, kind.example.flags.clone()]);
        if is_exception && built {
            let (_, stderr) = self.run(&language.run, Vec::new());
            (Vec::from_iter(explain_exception(&stderr, program)), stderr)
        } else if kind.severity == Severity::Bug && built {
            (log.explain_warnings(program), log.0)
        } else if kind.severity == Severity::Bug {
            (Vec::new(), log.0)
        } else {
            // As it is stored with the results.
            let stored = BuildLog(excerpt(&log.0, 30));
            (stored.explain_errors(program, version), log.0)
        }
    }
}

/// Each with whether it is an exception.
fn kinds(catalogue: &Catalogue) -> impl Iterator<Item = (&Kind, bool)> {
    let messages = catalogue.messages.iter().map(|kind| (kind, false));
    messages.chain(catalogue.exceptions.iter().map(|kind| (kind, true)))
}

/// The id and the line of each.
fn places(found: &[Explanation]) -> Vec<(&str, Option<usize>)> {
    let line = |it: &Explanation| it.location.as_ref().map(|at| at.line);
    found.iter().map(|it| (it.id.as_str(), line(it))).collect()
}

/// Each example has one mistake, so it must get one explanation: its own, at the marked line.
fn check_examples(name: &str, tool: &str) {
    check_examples_as(name, tool, tool);
}

/// `known_as` is what an example's `except` calls the tool.
fn check_examples_as(name: &str, tool: &str, known_as: &str) {
    let language = language(name);
    let catalogue = Catalogue::of(language).unwrap();
    let kinds: Vec<_> = kinds(catalogue)
        .filter(|(kind, _)| !kind.example.except.iter().any(|it| it == known_as))
        .collect();
    let version = Command::new(tool).arg("--version").output().unwrap().stdout;
    let version = String::from_utf8_lossy(&version);
    let version = version.lines().next().unwrap();
    let fault = |&(kind, is_exception): &(&Kind, bool)| {
        let example = &kind.example;
        let framed = catalogue.frame.replace("{above}", &example.above);
        let framed = framed.replace("{body}", &example.body);
        let text = example.program.clone().unwrap_or(framed);
        let line = text.lines().position(|it| it.ends_with(MARK));
        let text = text.replace(&format!(" {MARK}"), "");
        let trial = Trial::new(tool, program(language, &text), &example.input);
        let (found, printed) = trial.explain(kind, is_exception, version);
        if kind.is_accepted_by(version) {
            return (!printed.is_empty())
                .then(|| format!("{version} refuses {}\n{printed}", kind.id));
        }
        let expected = [(kind.id.as_str(), line.map(|index| index + 1))];
        let places = places(&found);
        let printed = excerpt(&printed, 8);
        (places != expected).then(|| format!("expected {expected:?}, got {places:?}\n{printed}"))
    };
    let faults: Vec<String> = kinds.par_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn recorded_output_is_explained() {
    let recorded: toml::Table = include_str!("../../../tests/recorded-gcc.toml")
        .parse()
        .unwrap();
    for recording in recorded["recording"].as_array().unwrap() {
        let text = |key: &str| recording[key].as_str().unwrap();
        let program = program(language("c"), text("program"));
        let log = BuildLog::new(text("stderr").as_bytes());
        let found = match text("source") {
            "errors" => log.explain_errors(&program, ""),
            "warnings" => log.explain_warnings(&program),
            _ => Vec::from_iter(explain_exception(&log.0, &program)),
        };
        let line = recording.get("line").and_then(toml::Value::as_integer);
        assert_eq!(places(&found), [(text("id"), line.map(|it| it as usize))]);
    }
}

#[test]
#[ignore = "runs the C compiler about 200 times"]
fn c_examples_are_explained() {
    let version = Command::new("cc").arg("--version").output().unwrap().stdout;
    let is_clang = String::from_utf8_lossy(&version).contains("clang");
    check_examples("c", if is_clang { "clang" } else { "cc" });
}

#[test]
#[ignore = "needs clang"]
fn c_examples_are_explained_with_clang() {
    check_examples("c", "clang");
}

#[test]
#[ignore = "needs g++"]
fn cpp_examples_are_explained_with_gcc() {
    check_examples("c++", "g++");
}

#[test]
#[ignore = "needs clang"]
fn cpp_examples_are_explained_with_clang() {
    check_examples("c++", "clang++");
}

#[test]
#[ignore = "needs Python 3.10 or later"]
fn python_examples_are_explained() {
    check_examples("python", "python3");
}

#[test]
#[ignore = "needs a JDK"]
fn java_examples_are_explained() {
    check_examples("java", "javac");
}

#[test]
#[ignore = "needs gcc 15, Python 3.14 and JDK 25 in NEWEST_TOOLS"]
fn examples_are_explained_with_the_newest_tools() {
    let tools = std::env::var("NEWEST_TOOLS").expect("NEWEST_TOOLS is set, as in .ci/run");
    let all = [
        ("c", "gcc", "cc"),
        ("c++", "g++", "g++"),
        ("python", "python3", "python3"),
        ("java", "javac", "javac-25"),
    ];
    let passes = |&(name, tool, known_as): &(&str, &str, &str)| {
        let check = || check_examples_as(name, &format!("{tools}/bin/{tool}"), known_as);
        std::panic::catch_unwind(check).is_ok()
    };
    assert_eq!(all.each_ref().map(passes), [true; 4]);
}

#[test]
#[ignore = "runs rustc dozens of times"]
fn rust_examples_are_explained() {
    check_examples("rust", "rustc");
}

#[test]
fn only_an_older_tool_is_said_to_be_too_old() {
    let program = program(language("python"), "match n:\n    case 3: pass\n");
    let log =
        "  File \"Main.py\", line 1\n    match n:\n          ^\nSyntaxError: invalid syntax\n";
    for (version, is_too_old) in [("Python 3.9.2", true), ("Python 3.10.0", false)] {
        let found = BuildLog::new(log.as_bytes()).explain_errors(&program, version);
        assert_eq!(places(&found) == [("newer-match", Some(1))], is_too_old);
    }
}

#[test]
fn every_pattern_compiles_and_every_id_is_its_own() {
    for language in Languages::shipped().iter() {
        let catalogue = Catalogue::of(language).unwrap();
        let mut seen = BTreeSet::new();
        for (kind, is_exception) in kinds(catalogue) {
            let id = &kind.id;
            let is_new = seen.insert((id, is_exception));
            assert!(is_new, "{} has {id} twice", language.name);
            let is_kebab = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
            assert!(id.chars().all(is_kebab), "{id}");
            let conditions = kind.when.values().chain(kind.unless.values());
            for pattern in kind.patterns.iter().chain(conditions) {
                catalogue.compile(&PLACEHOLDER.replace_all(pattern, "name"));
            }
        }
    }
}
