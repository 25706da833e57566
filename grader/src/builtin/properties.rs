//! Every checker is fed arbitrary output: it must not panic, must not pass it, and must show a
//! difference.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{BUILT_IN, checker_of};
use crate::compare::{Checked, Comparison, Output, Setting};
use crate::language::DataFile;
use crate::model::{Case, CheckerChoice, Evidence, Side, TokenOptions};
use crate::text::as_text;

pub fn case(
    checker: &'static str,
    arguments: &[&str],
    stdin: &str,
    files: &[(&str, &str)],
    expected: &str,
) -> Case {
    Case {
        arguments: arguments.iter().map(|&it| it.to_owned()).collect(),
        stdin: stdin.as_bytes().into(),
        files: files
            .iter()
            .map(|(name, text)| DataFile::new(name, text.as_bytes()))
            .collect(),
        expected: expected.as_bytes().into(),
        ..Case::new("test", CheckerChoice::named(checker))
    }
}

pub fn printing(stdout: impl Into<Vec<u8>>) -> Output {
    Output {
        stdout: stdout.into(),
        ..Output::default()
    }
}

/// A case of middling size for each checker.
fn cases() -> Vec<Case> {
    let problems = BUILT_IN
        .iter()
        .flat_map(|name| crate::load::open(Path::new(name)).unwrap().problems);
    let tolerant = TokenOptions {
        ignore_case: true,
        absolute_tolerance: Some(0.01),
        ..TokenOptions::default()
    };
    let general = ["exact", "lines", "tokens", "regex"];
    let expected = "The total is 12345\nand the mean is 617\n";
    let mut general = general.map(|checker| case(checker, &[], "", &[], expected));
    general[2].checker.options = tolerant;
    problems
        .map(|problem| problem.cases[problem.cases.len() / 2].clone())
        .chain(general)
        .collect()
}

fn compare(case: &Case, output: &Output, version: usize) -> Comparison {
    let review = checker_of(&case.checker).review(
        case,
        output,
        Setting {
            version,
            ..Setting::default()
        },
    );
    review.unwrap().comparison
}

fn output_of(bytes: &[u8]) -> Output {
    Output {
        judgement: None,
        stdout: bytes.to_vec(),
        stderr: as_text(bytes),
        reads: Vec::new(),
        files: vec![DataFile::new("turtle.svg", bytes)],
    }
}

/// Raw bytes seldom get past the first step of a reader, so most inputs are made of its own words.
fn noise() -> impl Strategy<Value = Vec<u8>> {
    // The words have commas between them.
    let words = "t=,0,1,7,99999999999999999999,-,\n,\n, ,\t,.,o,O,:,|,é,\r,\x1b[,%,nan, live cells \
        at start (fraction ,),Initial board:\n,<path d=\"M0 0,L,M,1e308,1e-320,Z,\",<,>";
    let words = Vec::from_iter(words.split(','));
    let phrases = prop::collection::vec(prop::sample::select(words), 0..120)
        .prop_map(|words| words.concat().into_bytes());
    let paths = prop::collection::vec((-3..4, -3..4, -300..99), 0..6).prop_map(
        |points: Vec<(i32, i32, i32)>| {
            let data: String = points
                .iter()
                .map(|(x, y, exponent)| format!("L{x}e{exponent} {y}"))
                .collect();
            format!("<path d=\"M0 0{data}\"/>").into_bytes()
        },
    );
    prop_oneof![1 => prop::collection::vec(any::<u8>(), 0..400), 4 => phrases, 1 => paths]
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(113),
        failure_persistence: None,
        ..Config::default()
    }
}

#[test]
fn arbitrary_output_never_passes_or_panics() {
    let cases = cases();
    proptest!(seeded(400), |(bytes in noise(), other in noise())| {
        let (output, other) = (output_of(&bytes), output_of(&other));
        for case in &cases {
            let checker = checker_of(&case.checker);
            for version in 0..=checker.traits().other_versions {
                prop_assert!(matches!(compare(case, &output, version), Comparison::Different(_)), "{:?}", case.checker);
            }
            let [student, edited] = [&output, &other].map(|output| Checked { output, right: false });
            checker.agreement(case, student, edited);
            checker.mistake_across( &[(case, Some(student))]);
        }
    });
}

#[test]
fn damaged_output_never_panics_and_what_is_shown_looks_different() {
    let cases = cases();
    proptest!(seeded(300), |(at in any::<prop::sample::Index>(), cut in 0..6_usize, bytes in noise(), kept in 0..4_usize)| {
        for case in cases.iter().filter(|case| case.checker.name != "koch") {
            let mut stdout = case.expected.to_vec();
            let start = at.index(stdout.len());
            stdout.splice(start..(start + cut).min(stdout.len()), bytes.iter().copied().take(kept));
            let (Comparison::Different(difference) | Comparison::Wording(difference)) = compare(case, &output_of(&stdout), 0) else { continue };
            for evidence in difference.evidence {
                match evidence {
                    Evidence::Diff { lines } => {
                        let side = |side| lines.iter().filter(|line| line.side == side).map(|line| line.text.trim_end()).collect::<Vec<_>>();
                        prop_assert_ne!(side(Side::Expected), side(Side::Actual), "{:?}", case.checker);
                    }
                    Evidence::Boards { boards } => prop_assert_ne!(&boards[boards.len() - 2].rows, &boards[boards.len() - 1].rows),
                    _ => {}
                }
            }
        }
    });
}

/// A checker that took quadratic time would not finish these.
#[test]
fn long_repetitive_output_is_refused() {
    let cases = cases();
    for unit in [
        "t=1\no\n",
        "o ",
        "1 ",
        ".\n",
        "t=1 ",
        "t=1 o\n",
        "a 1\n",
        "x",
        "<path d=\"M0 0L90 1\"/>",
    ] {
        let output = output_of(unit.repeat(200_000 / unit.len()).as_bytes());
        for case in &cases {
            let is_refused = matches!(compare(case, &output, 0), Comparison::Different(_));
            assert!(is_refused, "{unit:?} {:?}", case.checker);
        }
    }
}
