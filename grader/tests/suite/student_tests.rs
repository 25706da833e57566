//! Tests that students write, graded on the model and on wrong programs.

use serde_json::Value;

use crate::support::{Course, failures};

const MODEL: &str = "def sign(n):\n    # sealed\n    if n > 0:\n        return 1\n    return 0\n";
const MISTAKES: &str = "hint = 'Is 0 above 0?'\n\
    [[way]]\nedits = [{ old = 'n > 0', new = 'n >= 0' }]\n\
    [[way]]\nedits = [{ old = 'return 1', new = 'return 2' }]";

/// The calls and the tests are worth 6 points each.
fn course(framework: &str) -> Course {
    let keys = format!(
        "files = ['p.py', 'test_p.py']\n\
         call = [{{ call = 'sign(5)', returns = '1' }}, {{ call = 'sign(0)', returns = '0' }}]\n\
         student_tests = [{{ framework = '{framework}', file = 'test_p.py', weight = 2 }}]"
    );
    Course::with_problem(
        &keys,
        &[("solution/p.py", MODEL), ("mistakes/zero.toml", MISTAKES)],
    )
}

fn graded(course: &Course, program: &str, tests: &str) -> Value {
    let tests = format!("import p, pytest\nfrom p import sign\n{tests}\n");
    course.result_of(&[("p.py", program), ("test_p.py", &tests)])
}

#[test]
#[ignore = "needs Python and pytest"]
fn only_a_test_that_passes_the_model_catches_anything() {
    let (course, own) = (course("pytest"), "def sign(n):\n    return int(n > 0)\n");
    let five = "def test_five(): assert sign(5) == 1\n";
    let both = format!("{five}def test_zero(): assert sign(0) == 0");
    assert_eq!(graded(&course, own, &both)["score"], 12.0);
    assert_eq!(
        graded(&course, own, "def test_nothing(): assert True")["score"],
        6.0
    );
    assert_eq!(graded(&course, "def sign(n:", &both)["score"], 6.0);
    assert_eq!(course.result_of(&[("p.py", own)])["score"], 6.0);
    assert_eq!(
        course.result_of(&[("my_tests.py", &format!("from p import *\n{both}"))])["score"],
        6.0
    );

    let result = graded(
        &course,
        own,
        &format!("{five}def test_never(): assert False"),
    );
    assert_eq!(
        (&result["score"], failures(&result).len()),
        (&9.0.into(), 1)
    );
    assert_contains!(
        result["notes"].to_string(),
        "count for nothing: `test_never`"
    );
    assert_contains!(result["checks"].to_string(), "Is 0 above 0?");
}

#[test]
#[ignore = "needs Python and pytest"]
fn no_test_can_show_the_model_and_a_kit_runs_tests_on_the_students_code() {
    let course = course("pytest");
    let prying = "text = open(p.__file__).read()\nword = text.split()[3]\nprint(text)\n\
        globals()['test_' + word] = lambda: 1 / 0\n\
        @pytest.mark.parametrize('it', [text])\ndef test_pry(it): raise Exception(it)";
    for tests in [prying, "raise Exception(open(p.__file__).read())"] {
        assert_lacks!(
            graded(&course, "def sign(n): return 0 # mine", tests).to_string(),
            "sealed"
        );
    }
    course.run("starter a kit").succeeds();
    course.write("kit/p.py", "def sign(n): return 1");
    course.write(
        "kit/test_p.py",
        "from p import sign\ndef test_zero(): assert sign(0) == 0",
    );
    let checks = course.checked("kit kit").remove(0)["checks"].to_string();
    assert_contains!(checks, "The test `test_zero` failed");
    assert_lacks!(course.everything_in("kit"), "n >= 0");
}

#[test]
#[ignore = "needs Python"]
fn a_fix_to_the_program_leaves_the_score_of_its_tests() {
    let course = course("unittest");
    let tests = "import unittest, p\nclass T(unittest.TestCase):\n    def test_five(self): self.assertEqual(p.sign(5), 1)\n";
    course.write_all(
        "class/ann",
        &[
            ("p.py", &MODEL.replace("return 1", "return -1")),
            ("test_p.py", tests),
        ],
    );
    course.diagnose_class();
    assert_eq!(course.result("ann")["score"], 6.0);
    assert_eq!(
        course.result("ann")["problems"][0]["findings"][0]["location"]["line"],
        4
    );
}

#[test]
#[ignore = "needs Java and JUnit"]
fn junit_tests_of_either_version_catch_changes_that_the_calls_prove_wrong() {
    let model =
        "public class P { static int max(int a, int b) { if (a > b) return a; return b; } }";
    let keys = "files = ['P.java']\nstudent_tests = [{ framework = 'junit', file = 'PTest.java' }]\n\
        call = [{ call = 'P.max(1, 2)', returns = '2', weight = 0 }, { call = 'P.max(2, 1)', returns = '2', weight = 0 }]";
    let course = Course::with_problem(keys, &[("solution/P.java", model)]);
    let score = |package: &str, assert: &str, body: &str| {
        let tests = format!(
            "import {package}.Test; import static {package}.{assert}.*;\n\
             public class PTest {{ @Test public void larger() {{ {body} }} }}"
        );
        course.result_of(&[("PTest.java", &tests)])["score"]
            .as_f64()
            .unwrap()
    };
    let one = "assertEquals(2, P.max(1, 2));";
    assert_eq!(
        score(
            "org.junit.jupiter.api",
            "Assertions",
            &format!("{one} assertEquals(2, P.max(2, 1));")
        ),
        12.0
    );
    assert!((0.1..11.9).contains(&score("org.junit", "Assert", one)));
}

#[test]
#[ignore = "needs Python and pytest"]
fn tests_bring_their_own_files_to_a_model_that_reads_input() {
    let course = course("pytest");
    course.write(
        "a/p/solution/p.py",
        format!("{MODEL}print(sign(int(input())))\n"),
    );
    let mut files = vec![
        ("p_jo.py", "def sign(n):\n    return int(n > 0)\n"),
        (
            "conftest.py",
            "import pytest\n@pytest.fixture\ndef five(): return int(open('five.txt').read())",
        ),
        ("five.txt", "5"),
        ("values.py", "ZERO = 0"),
        (
            "test_p.py",
            "from p_jo import sign\ndef test_five(five): assert sign(five) == 1",
        ),
        (
            "test_edges.py",
            "import p_jo, values\ndef test_zero(): assert p_jo.sign(values.ZERO) == 0",
        ),
    ];
    let result = course.result_of(&files);
    assert_eq!(result["score"], 12.0, "{result}");
    assert_lacks!(result["notes"].to_string(), "Not part of");
    files[5].1 = "import p_jo\ndef test_zero(): assert (";
    assert_eq!(course.result_of(&files)["score"], 9.0);
}

#[test]
#[ignore = "needs Java and JUnit"]
fn junit_tests_find_the_model_in_the_students_package() {
    let model = "public class P { public static int one() { return 1; } }";
    let mistake = "hint = 'One.'\n[[way]]\nedits = [{ old = '1', new = '2' }]";
    let keys = "files = ['P.java']\nstudent_tests = [{ framework = 'junit', file = 'PTest.java' }]\n\
        call = [{ call = 'P.one()', returns = '1' }]";
    let course = Course::with_problem(
        keys,
        &[("solution/P.java", model), ("mistakes/two.toml", mistake)],
    );
    let tests = "package hw;\nimport static hw.P.*;\n\
        public class MyTests { @org.junit.Test public void it() { org.junit.Assert.assertEquals(1, one()); } }";
    let result = course.result_of(&[
        ("hw/P.java", &format!("package hw;\n{model}")),
        ("hw/MyTests.java", tests),
    ]);
    assert_eq!(result["score"], 12.0, "{result}");
}

#[test]
#[ignore = "needs Python"]
fn a_models_own_checks_catch_nothing_for_a_student() {
    let keys = "files = ['p.py']\nstudent_tests = [{ framework = 'unittest', file = 'test_p.py' }]\n\
        call = [{ call = 'fee(11)', returns = 5, weight = 0 }, { call = 'fee(12)', returns = 10, weight = 0 }]";
    let model =
        "def fee(age):\n    return 5 if age < 12 else 10\nassert (fee(11), fee(12)) == (5, 10)\n";
    let course = Course::with_problem(keys, &[("solution/p.py", model)]);
    let tests = "import unittest\nfrom p import fee\nclass T(unittest.TestCase):\n    def test_a(self): pass\n";
    assert_eq!(
        course.result_of(&[("p.py", model), ("test_p.py", tests)])["score"],
        0.0
    );
    assert_lacks!(course.run("verify a").stdout, "catch 0 of");
}
