//! Runs the rules on the examples in `tests/rules/` and on the corpus of submissions.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

use super::allocation::Watch;
use super::{Circumstances, RuleVerdict, check, needs_preprocessing};
use crate::language::{Language, Languages, Program, SourceFile};
use crate::model::Rule;
use crate::run::MemoryUse;

fn language(name: &str) -> &'static Language {
    Languages::shipped().named(name).unwrap()
}

fn verdicts(
    rules: &[Rule],
    program: &Program,
    preprocessed: Option<&[String]>,
    watch: Option<Watch>,
) -> Vec<RuleVerdict> {
    let circumstances = Circumstances {
        preprocessed,
        library: &crate::builtin::LIBRARY_EFFECTS,
        watch,
        ..Circumstances::default()
    };
    check(&Vec::from_iter(rules), program, circumstances)
}

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn rule(name: &str) -> Rule {
    let (kind, argument) = name.split_once('(').unwrap_or((name, ""));
    let argument = argument.trim_end_matches(')').to_owned();
    match kind {
        "no-loops" => Rule::NoLoops,
        "recursion" => Rule::Recursion,
        "dynamic-allocation" => Rule::DynamicAllocation,
        "pledge" => Rule::Pledge,
        "collaboration" => Rule::Collaboration,
        "calls" => Rule::RequireCall(argument),
        "no-call" => Rule::ForbidCall(argument),
        "includes" => Rule::RequireInclude(argument),
        "no-include" => Rule::ForbidInclude(argument),
        other => panic!("no rule is called {other}"),
    }
}

/// A line `--- NAME` starts another file.
fn program(language: &'static Language, text: &str) -> Program {
    let text = format!("main.{}\n{text}", language.extensions[0]);
    let file = |part: &str| {
        let (name, text) = part.split_once('\n').unwrap();
        let (name, text) = (name.to_owned(), format!("{text}\n"));
        SourceFile { name, text }
    };
    Program::new(language, text.split("\n--- ").map(file).collect())
}

fn lay_out(program: &Program) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in &program.files {
        fs::write(folder.path().join(&file.name), &file.text).unwrap();
    }
    folder
}

/// The program gets two games of Life in turn, each as its argument and as its input.
fn watch(program: &Program, compiler: &str) -> Option<MemoryUse> {
    let (folder, language) = (lay_out(program), program.language);
    let games = ["01-one-cell", "20-large"].map(|it| {
        in_crate(&format!(
            "assignments/cs113-hw4/life/cases/{it}.files/game.txt"
        ))
    });
    let family = if compiler == "clang" {
        compiler
    } else {
        "default"
    };
    let flags = [
        &language.flags,
        &language.lenient,
        &language.watch,
        &language.compilers[family].watch,
    ];
    let flags = flags.map(|it| it.join(" ")).join(" ");
    let script = format!(
        "{compiler} -w -c \"$1\" \"$2\"/genlib.c \"$2\"/simpio.c \"$2\"/strlib.c
         {compiler} {flags} -I\"$2\" *.c *.o -lm
         for game in \"$3\" \"$4\"; do ./a.out \"$game\" <\"$game\" || true; done"
    );
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", &script, "sh"])
        .current_dir(&folder)
        .env("HOME", folder.path());
    shell.args(
        [
            "src/language/c/memory_use.c",
            "assignments/cs113-hw4/library",
        ]
        .map(in_crate),
    );
    let output = shell.args(games).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let notes = fs::read_to_string(folder.path().join(".grader-notes")).ok()?;
    let is_partial = notes.lines().count() < 2;
    MemoryUse::parse(&notes).map(|it| MemoryUse { is_partial, ..it })
}

fn preprocess(program: &Program, compiler: &str) -> Vec<String> {
    let folder = lay_out(program);
    let outputs = program.sources().map(|source| {
        let output = Command::new(compiler)
            .current_dir(&folder)
            .args(["-E", "-I.", "-I"])
            .arg(in_crate("assignments/cs113-hw4/library"))
            .arg(&program.language.flags[0])
            .arg(format!("./{}", source.name))
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    });
    outputs.collect()
}

/// Checks expectations such as `kept:recursion` or `broken@3:no-loops`, and describes those that
/// fail.
fn mismatches(title: &str, program: &Program, expectations: &str, compiler: &str) -> Vec<String> {
    let words = expectations.split_whitespace();
    let expected: Vec<_> = words.map(|it| it.split_once(':').unwrap()).collect();
    let rules: Vec<Rule> = expected.iter().map(|(_, name)| rule(name)).collect();
    let preprocesses =
        program.language.preprocess.is_some() && rules.iter().any(needs_preprocessing);
    let preprocessed = preprocesses.then(|| preprocess(program, compiler));
    let watch = || watch(program, compiler);
    let findings = verdicts(&rules, program, preprocessed.as_deref(), Some(&watch));
    assert_eq!(findings.len(), rules.len());
    let differs = |((verdict, name), finding): (&(&str, &str), &RuleVerdict)| {
        let found = match finding {
            RuleVerdict::Kept => "kept".to_owned(),
            RuleVerdict::Broken {
                location: Some(location),
                ..
            } => format!("broken@{}", location.line),
            RuleVerdict::Broken { .. } => "broken".to_owned(),
            RuleVerdict::Doubtful(_) => "doubtful".to_owned(),
            RuleVerdict::NotApplicable => "not-applicable".to_owned(),
        };
        let agrees = found == *verdict || found.starts_with(&format!("{verdict}@"));
        (!agrees).then(|| format!("{title}: {name} should be {verdict}, not {finding:?}"))
    };
    expected.iter().zip(&findings).filter_map(differs).collect()
}

fn check_examples(file: &str, language: &str, compiler: &str) {
    let text = fs::read_to_string(in_crate("tests/rules").join(file)).unwrap();
    let examples: Vec<&str> = text.split("\n=== ").skip(1).collect();
    assert!(!examples.is_empty());
    let failures: Vec<String> = (examples.par_iter())
        .flat_map(|example| {
            let [title, expectations, source] = example.splitn(3, '\n').collect::<Vec<_>>()[..]
            else {
                panic!("{example}")
            };
            let program = program(self::language(language), source);
            mismatches(title, &program, expectations, compiler)
        })
        .collect();
    assert!(failures.is_empty(), "in {file}:\n{}", failures.join("\n"));
}

fn check_corpus(compiler: &str) {
    let problems = [
        "cs113-hw4/koch     kept:no-loops kept:recursion",
        "cs113-hw4/life     kept:dynamic-allocation broken:no-loops",
        "cs113-hw4/madlib   kept:no-call(system)",
        "cs1312-hw9/life    kept:pledge kept:collaboration broken:no-loops",
        "cs1312-hw9/random  kept:pledge kept:collaboration kept:calls(rand)",
    ];
    let exceptions = [
        // Where a pointer leads is not followed, and a doubt costs nothing.
        "correct--function-pointer-table             kept:no-loops doubtful:recursion",
        "correct--helper-chain-walks-backwards       kept:no-loops doubtful:recursion",
        "other--backward-goto                        broken:no-loops",
        "other--for-over-the-sides                   broken:no-loops",
        "other--loop-inside-a-macro                  broken:no-loops",
        "other--repeat-over-a-table-of-turns         broken:no-loops",
        "other--fixed-size-board-with-unused-malloc  broken:dynamic-allocation",
        "other--no-pledge                            broken:pledge broken:collaboration",
    ];
    let exceptions = HashMap::from(exceptions.map(|row| row.split_once(' ').unwrap()));
    for (folder, usual) in problems.map(|row| row.split_once(' ').unwrap()) {
        let paths: Vec<_> = fs::read_dir(in_crate("tests/corpus").join(folder))
            .unwrap()
            .map(|it| it.unwrap().path())
            .collect();
        let failures = paths
            .par_iter()
            .filter(|path| path.extension().is_some_and(|it| it == "c"))
            .flat_map(|path| {
                let name = path.file_stem().unwrap().to_str().unwrap();
                let expected = match exceptions.get(name) {
                    None if name.starts_with("other--") => return Vec::new(),
                    exception => exception.unwrap_or(&usual),
                };
                let program = program(language("c"), &fs::read_to_string(path).unwrap());
                mismatches(name, &program, expected, compiler)
            });
        let failures: Vec<String> = failures.collect();
        assert!(failures.is_empty(), "in {folder}:\n{}", failures.join("\n"));
    }
}

#[test]
fn c_examples_get_their_findings() {
    check_examples("c.txt", "c", "cc");
}

#[test]
fn allocation_examples_get_their_findings() {
    check_examples("allocation.txt", "c", "cc");
}

#[test]
fn statements_are_found_in_any_words() {
    check_examples("statements.txt", "c", "cc");
}

#[test]
fn examples_in_rust_python_and_java_get_their_findings() {
    for language in ["rust", "python", "java"] {
        check_examples(&format!("{language}.txt"), language, "");
    }
}

#[test]
fn the_corpus_gets_its_labels() {
    check_corpus("cc");
}

#[test]
#[ignore = "needs g++"]
fn cpp_examples_get_their_findings() {
    check_examples("c++.txt", "c++", "g++");
}

#[test]
#[ignore = "needs clang"]
fn clang_gives_the_same_findings() {
    check_examples("c.txt", "c", "clang");
    check_examples("allocation.txt", "c", "clang");
    check_examples("c++.txt", "c++", "clang++");
    check_corpus("clang");
}

fn check_everything(language: &'static Language, text: &str) -> Vec<RuleVerdict> {
    let names = "no-loops recursion dynamic-allocation pledge collaboration calls(f) no-call(a.f) \
        includes(a) no-include()";
    let rules: Vec<Rule> = names.split(' ').map(rule).collect();
    let (name, text) = (format!("a.{}", language.extensions[0]), text.to_owned());
    let texts = [text.clone()];
    let program = Program::new(language, vec![SourceFile { name, text }]);
    let preprocessed = language.preprocess.as_ref().map(|_| &texts[..]);
    verdicts(&rules, &program, preprocessed, None)
}

#[test]
fn deep_nesting_hides_no_loop_and_overflows_no_stack() {
    for (open, middle, close) in [
        ("{", "", "}"),
        ("f(", "1", ")"),
        ("(", "*p", ")"),
        ("if (0) ", "f()", ""),
        ("p->", "p", ""),
    ] {
        let nested = open.repeat(5000) + middle + &close.repeat(5000);
        let text = format!("int main() {{ {nested};\nfor (;;); }}");
        let no_loops = &check_everything(language("c"), &text)[0];
        assert!(matches!(no_loops, RuleVerdict::Broken { .. }), "{open}");
    }
}

#[test]
fn a_huge_source_is_doubtful() {
    let text = format!("char *s = \"{}\";", "x".repeat(1 << 20));
    for verdict in &check_everything(language("c"), &text)[..7] {
        assert!(matches!(verdict, RuleVerdict::Doubtful(_)), "{verdict:?}");
    }
}

const FRAGMENTS: &str = "f a main int char * & ( ) { } [ ] ; , . -> :: = : 0 é \" ' \\ \n \n\
    # # /* */ // R\"( for goto return malloc struct def fn use import as ! < > if 1 2 \
    \"a.c\" typedef sizeof ... case";

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gets_one_finding_for_each_rule(
        words in prop::collection::vec(prop::sample::select(FRAGMENTS.split(' ').collect::<Vec<_>>()), 0..40),
        gap in prop::sample::select(vec!["", " "]),
    ) {
        for language in Languages::shipped().iter() {
            prop_assert_eq!(check_everything(language, &words.join(gap)).len(), 9);
        }
    }
}
