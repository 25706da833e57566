//! The grader finds the tests that each framework's own runner finds, and gives the same verdicts.
//! `tests/frameworks/README.md` describes the folders.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use crate::support::{Course, checks, files_below, in_project, message};

/// `passed`, `failed` or `skipped`, by the test's name.
type Verdicts = BTreeMap<String, String>;

fn copy(course: &Course, from: &Path, to: &str) {
    for (name, bytes) in files_below(from) {
        course.write(&format!("{to}/{}", name.display()), bytes);
    }
}

fn real_verdicts(course: &Course, folder: &Path, program: &str) -> Verdicts {
    let work = format!("real/{program}");
    copy(course, &folder.join("assignment/p"), &work);
    copy(course, &course.path(&format!("class/{program}")), &work);
    let script = format!("bash '{0}/real-runner.sh' '{0}'", folder.display());
    course.shell(&work, &script).succeeds();
    let (mut verdicts, mut seen) = (Verdicts::new(), HashMap::new());
    for line in course.read(&format!("{work}/verdicts.txt")).lines() {
        let (verdict, name) = line.split_once(' ').unwrap();
        let name = match *seen.entry(name).and_modify(|it| *it += 1).or_insert(1) {
            1 => name.to_owned(),
            times => format!("{name} ({times})"),
        };
        verdicts.insert(name, verdict.to_owned());
    }
    verdicts
}

fn graders_verdicts(course: &Course, program: &str) -> Verdicts {
    let result = course.result(program);
    let cases = checks(&result["problems"][0]).filter(|it| it["kind"] == "case");
    let verdict = |case: &serde_json::Value| {
        let passed = case["verdict"] == "passed";
        let verdict = if passed { "passed" } else { "failed" };
        (case["name"].as_str().unwrap().into(), verdict.into())
    };
    cases.map(verdict).collect()
}

/// Returns the course, in which each program's result is `course.result(program)`.
fn conforms(framework: &str) -> Course {
    let folder = in_project("grader/tests/frameworks").join(framework);
    let course = Course::new();
    copy(&course, &folder.join("assignment"), "a");
    copy(&course, &folder.join("programs"), "class");
    copy(
        &course,
        &folder.join("assignment/p/solution"),
        "class/right",
    );
    course.run("grade a class --out out").succeeds();

    let mut cases = real_verdicts(&course, &folder, "right");
    cases.retain(|_, verdict| verdict != "skipped");
    assert_eq!(graders_verdicts(&course, "right"), cases, "right");
    assert_eq!(graders_verdicts(&course, "noisy"), cases, "noisy");
    assert_ne!(graders_verdicts(&course, "wrong"), cases, "wrong");
    for entry in folder.join("programs").read_dir().unwrap() {
        let program = entry.unwrap().file_name().into_string().unwrap();
        let mut real = real_verdicts(&course, &folder, &program);
        real.retain(|name, verdict| verdict != "skipped" || cases.contains_key(name));
        // A test that the runner skipped, or never came to, earns nothing.
        for name in cases.keys() {
            if real.get(name).is_none_or(|verdict| verdict == "skipped") {
                real.insert(name.clone(), "failed".to_owned());
            }
        }
        assert_eq!(graders_verdicts(&course, &program), real, "{program}");
    }
    course
}

fn python_conforms(framework: &str) -> Course {
    let course = conforms(framework);
    let wrong = &course.result("wrong")["problems"][0];
    assert_contains!(message(wrong, "test_subtests"), "in the subtest (n=5)");
    assert_contains!(
        message(wrong, "test_second"),
        "shared state",
        "`collect(items=...)`"
    );
    assert_contains!(
        course.read("out/index.html"),
        "only after other tests",
        "objects equal everything"
    );
    assert!(
        course.grades().contains(&"noisy 10 = 10".to_owned()),
        "{:?}",
        course.grades()
    );
    course
}

#[test]
#[ignore = "needs Python"]
fn unittest_conforms() {
    let course = python_conforms("unittest");
    assert_contains!(course.read("out/index.html"), "TestCase.assertEqual");
}

#[test]
#[ignore = "needs Python and pytest"]
fn pytest_conforms() {
    python_conforms("pytest");
}

#[test]
#[ignore = "needs Python"]
fn doctest_conforms_and_a_kit_has_its_examples_in_stubs() {
    let course = conforms("doctest");
    let wrong = &course.result("wrong")["problems"][0];
    assert_contains!(
        message(wrong, "square"),
        "`square(3)` gave `6`, and should give `9`"
    );
    course.run("starter a kit").succeeds();
    assert_lacks!(
        course.everything_in("kit"),
        "functools",
        "n < 0",
        "self.side"
    );
    assert_contains!(
        course.read("kit/p.py"),
        "def square(n):",
        ">>> Tile(5).area"
    );
    course.shell("kit", "grader check || true").says("0 / 10");
    course.write("kit/p.py", course.read("class/noisy/p.py"));
    course.shell("kit", "grader check").says("10 / 10");
}

#[test]
#[ignore = "needs Java and JUnit"]
fn junit_4_conforms() {
    conforms("junit4");
}

#[test]
#[ignore = "needs Java, JUnit and Python"]
fn junit_5_conforms() {
    conforms("junit5");
}

/// Grades the programs in `others/`, which the real runner cannot build, or would be fooled by.
fn grade_others(course: &Course, framework: &str) {
    let others = format!("grader/tests/frameworks/{framework}/others");
    copy(course, &in_project(&others), "others");
    course
        .run("grade a others --out out-others --no-sanitize")
        .succeeds();
}

fn other_problem(course: &Course, program: &str) -> serde_json::Value {
    course.json(&format!("out-others/students/{program}/result.json"))["problems"][0].clone()
}

#[track_caller]
fn assert_says(problem: &serde_json::Value, test: &str, words: &str) {
    let said = crate::support::message(problem, test);
    assert!(said.contains(words), "{said}");
}

#[test]
#[ignore = "needs C++ and GoogleTest"]
fn googletest_conforms() {
    let course = conforms("googletest");
    grade_others(&course, "googletest");
    let unfinished = other_problem(&course, "unfinished");
    assert_says(&unfinished, "Half.Zero", "half");
    assert_says(
        &unfinished,
        "FirstDeathTest.Null",
        "`first`, which your code does not define",
    );
    assert_eq!(crate::support::failures(&unfinished).len(), 4);
    let flags = course.read("out-others/grader-state/results/cheat.json");
    assert!(flags.contains("macro EXPECT_EQ in p.h"), "{flags}");
}

#[test]
#[ignore = "needs C++ and Catch2"]
fn catch2_conforms() {
    let course = conforms("catch2");
    let wrong = &course.result("wrong")["problems"][0];
    assert_says(
        wrong,
        "sections",
        "In `more > three`: CHECK( square(3) == 9 ), which is 6 == 9",
    );
    assert_eq!(crate::support::check(wrong, "six")["cause"], "null-pointer");
}

#[test]
#[ignore = "needs Node.js"]
fn node_test_conforms() {
    let course = conforms("node");
    assert_says(
        &course.result("wrong")["problems"][0],
        "signs",
        "In `of -2`",
    );
    grade_others(&course, "node");
    let failures = crate::support::failures(&other_problem(&course, "hangs"));
    assert_eq!(failures.len(), 2, "a subtest and its parent: {failures:?}");
    let unfinished = other_problem(&course, "unfinished");
    assert_eq!(
        crate::support::check(&unfinished, "in a module")["verdict"],
        "passed"
    );
    assert_says(
        &unfinished,
        "another in a module",
        "`half`, which the program does not export",
    );
    let waits = other_problem(&course, "waits");
    assert_eq!(crate::support::failures(&waits), ["awaited: wrong-output"]);
    assert_says(&waits, "awaited", "never settled");
    let flags = course.read("out-others/grader-state/results/cheat.json");
    assert!(flags.contains("replaces assert.equal"), "{flags}");
}

#[test]
#[ignore = "needs Node.js"]
fn tap_conforms() {
    conforms("tap");
}

#[test]
#[ignore = "needs Python and pytest"]
fn junit_xml_conforms() {
    conforms("junit-xml");
}
