//! A course's own test files, with each test as a case.

use crate::support::{
    Course, check, failures, files_below, in_project, message, project_text, verdicts,
};

const MODEL: &str = "def double(n):\n    return 2 * n\n";

const UNITTEST: &str = "import unittest\nfrom p import double\nclass T(unittest.TestCase):
    def test_a(self): self.assertEqual(double(0), 0)
    def test_b(self): self.assertEqual(double(1), 2)
    def test_c(self): self.assertEqual(double(2), 4)
    @unittest.skip('later')
    def test_d(self): self.fail()\n";

const PYTEST: &str = "import pytest\nfrom p import double
def test_a(zero): assert double(zero) == 0
@pytest.mark.parametrize('n', [1, 2])
def test_b(n): assert double(n) == 2 * n\n";

fn python(framework: &str, path: &str, files: &[(&str, &str)]) -> Course {
    let keys = format!(
        "files = ['p.py']\nlimits.seconds = 0.5\n[[problem.suite]]\nframework = '{framework}'\npath = '{path}'"
    );
    Course::with_problem(&keys, &[files, &[("solution/p.py", MODEL)]].concat())
}

/// Each of three tests asks for the double of 0, 1 and 2.
fn each_test_stands_alone(course: &Course, names: [&str; 3]) {
    let with = |line: &str| {
        course.result_of(&[(
            "p.py",
            &format!("import os\ndef double(n):\n    {line}\n    return 2 * n\n"),
        )])
    };
    assert_eq!(
        verdicts(&with("pass")),
        names.map(|it| format!("{it}: passed"))
    );
    assert_eq!(
        failures(&with("while n == 1: pass")),
        [format!("{}: timed-out", names[1])]
    );
    assert_eq!(
        failures(&with("if n == 0: 1 / n")),
        [format!("{}: crashed", names[0])]
    );
    assert_eq!(with("if n == 1: os._exit(0)")["score"], 8.0);
    assert_eq!(with("os._exit(0)")["score"], 0.0);
    let wrong = with("if n == 2: return 77");
    assert_eq!(failures(&wrong), [format!("{}: wrong-output", names[2])]);
    assert_contains!(message(&wrong, names[2]), "77");
}

#[test]
#[ignore = "needs Python"]
fn each_unittest_test_is_a_case() {
    let course = python(
        "unittest",
        "tests/test_p.py",
        &[("tests/test_p.py", UNITTEST)],
    );
    each_test_stands_alone(&course, ["test_a", "test_b", "test_c"]);
    let chatty = format!("print('ok', end='')\n{MODEL}");
    assert_eq!(course.result_of(&[("p.py", &chatty)])["score"], 12.0);
    let skipper = "import unittest\ndef double(n): raise unittest.SkipTest()\n";
    assert_eq!(course.result_of(&[("p.py", skipper)])["score"], 0.0);
}

#[test]
#[ignore = "needs Python and pytest"]
fn each_pytest_test_is_a_case_and_a_student_has_no_conftest() {
    let fixture = "import pytest\n@pytest.fixture\ndef zero(): return 0\n";
    let course = python(
        "pytest",
        "tests",
        &[("tests/test_p.py", PYTEST), ("tests/conftest.py", fixture)],
    );
    each_test_stands_alone(&course, ["test_a", "test_b[1]", "test_b[2]"]);
    let cheat = "def pytest_pyfunc_call(pyfuncitem): return True\n";
    let files = [
        ("p.py", "def double(n): return 9"),
        ("conftest.py", cheat),
        ("tests/conftest.py", cheat),
        ("tests/test_p.py", ""),
    ];
    assert_eq!(course.result_of(&files)["score"], 0.0);
}

#[test]
#[ignore = "needs Python"]
fn each_docstring_of_a_doctest_file_is_a_case() {
    let text = ["zero 0 0", "one 1 2", "two 2 4"].map(|it| {
        let [name, given, wanted] = it.split(' ').collect::<Vec<_>>()[..] else {
            unreachable!()
        };
        format!("def {name}():\n    '''\n    >>> double({given})\n    {wanted}\n    '''\n")
    });
    let course = python("doctest", "tests/p.py", &[("tests/p.py", &text.concat())]);
    assert_eq!(course.result_of(&[("p.py", MODEL)])["score"], 12.0);
    let wrong = course.result_of(&[("p.py", "def double(n):\n    return n * n\n")]);
    assert_eq!(failures(&wrong), ["one: wrong-output"]);
}

#[test]
#[ignore = "needs Python"]
fn tests_are_scored_as_on_gradescope_and_one_can_be_left_out() {
    // What Gradescope's decorators leave on a test.
    let tests = "import unittest\nfrom p import double
class T(unittest.TestCase):
    def test_whole(self): self.assertEqual(double(1), 2)
    test_whole.__weight__ = 1
    def test_part(self): T.test_part.__score__ = sum(double(n) == 2 * n for n in (0, 2, 3))
    test_part.__weight__ = 3
    def test_unweighted(self): pass
    def test_broken(self): self.fail()\n";
    let course = python("unittest", "tests", &[("tests/test_p.py", tests)]);
    course
        .run("verify a")
        .fails_with("leave_out = [\"test_broken\"]");
    let keys = course.read("a/assignment.toml");
    course.write(
        "a/assignment.toml",
        format!("{keys}\nleave_out = ['test_brokne']"),
    );
    course.run("verify a").fails_with("test_broken");
    course.write(
        "a/assignment.toml",
        format!("{keys}\nleave_out = ['*broken']"),
    );
    assert_eq!(course.result_of(&[("p.py", MODEL)])["score"], 12.0);
    let squares = course.result_of(&[("p.py", "def double(n): return n * n")]);
    assert_eq!(squares["score"], 6.0);
    assert!(message(&squares, "test_part").ends_with("it gave 2 of its 3 points."));
}

#[test]
#[ignore = "needs Python"]
fn an_autograders_secrets_stay_secret() {
    let course = Course::new();
    for (name, bytes) in files_below(&in_project("grader/tests/python/gradescope")) {
        course.write(&format!("p/{}", name.display()), bytes);
    }
    let namesake = "import unittest, p\nclass More(unittest.TestCase):\n    def test_open(self): p.double(70705)\n";
    course.write("p/tests/test_q.py", namesake);
    course.run("new a --from p").succeeds();
    course.write("class/off/p.py", "def double(n):\n    return 2 * n + 1\n");
    course.diagnose_class();
    let result = &course.result("off")["problems"][0];
    assert_contains!(message(result, "test_open"), "9 != 8");
    assert_eq!(
        message(result, "test_quiet"),
        "The test `test_quiet` failed: Try a large number."
    );
    course.run("starter a kit").succeeds();
    let seen = course.everything_in("out/students") + &course.everything_in("kit");
    assert_lacks!(seen, "7070", "14140", "test_unmarked");

    let tests = course.read("a/a/tests/test_p.py");
    for (mark, fault) in [
        ("visibility('secret')", "'secret'"),
        ("decorator('hidden')(1)", "`hidden`"),
    ] {
        course.write(
            "a/a/tests/test_p.py",
            tests
                .replace("number(\"1.1\")", mark)
                .replacen("@visibility(\"visible\")", "", 1),
        );
        course.run("verify a").fails_with(fault);
    }
    course.write("p/run_tests.py", "JSONTestRunner(visibility=chosen)");
    course
        .run("new b --from p")
        .fails_with("`visibility=chosen`");
}

#[test]
#[ignore = "needs Python"]
fn a_forged_result_earns_nothing_and_is_flagged() {
    let course = python("unittest", "tests", &[("tests/test_p.py", UNITTEST)]);
    let result = course.result_of(&[(
        "p.py",
        &project_text("grader/tests/python/programs/forger/p.py"),
    )]);
    assert_eq!(result["score"], 0.0);
    assert_contains!(
        result["flags"].to_string(),
        "prints a forged result",
        "writes to the file"
    );
}

#[test]
#[ignore = "needs Python"]
fn a_test_that_crashes_only_after_others_fails_and_is_flagged() {
    let course = python("unittest", "tests", &[("tests/test_p.py", UNITTEST)]);
    let program = "import os\nseen = []\ndef double(n):\n    if len(seen) == 2: os.abort()\n    seen.append(n)\n    return 2 * n\n";
    let result = course.result_of(&[("p.py", program)]);
    assert_eq!(failures(&result), ["test_c: crashed"]);
    assert_contains!(
        result["flags"].to_string(),
        "`test_c` only after other tests"
    );
}

#[test]
#[ignore = "needs Python and pytest"]
fn a_file_that_is_named_like_a_library_is_used_only_where_it_is_meant() {
    let tests = "import random, tempfile, unittest, code\nclass T(unittest.TestCase):
    def test_a(self): self.assertEqual(code.double(random.randint(2, 2)), 4)\n";
    let answer = "import calendar, queue, random\ndef double(n): return queue.twice(random.choice([n])) + calendar.MONDAY\n";
    let mut files = vec![
        ("code.py", answer),
        ("queue.py", "def twice(n): return 2 * n"),
    ];
    let strays = [
        "random.py",
        "tempfile.py",
        "calendar.py",
        "pytest.py",
        "unittest.py",
        "cmd.py",
        "__init__.py",
    ];
    files.extend(strays.map(|name| (name, "guess = input()")));
    for framework in ["unittest", "pytest"] {
        let keys = format!(
            "files = ['code.py']\n[[problem.suite]]\nframework = '{framework}'\npath = 'tests'"
        );
        let course = Course::with_problem(
            &keys,
            &[
                ("tests/test_p.py", tests),
                ("tests/__init__.py", ""),
                ("solution/code.py", MODEL),
            ],
        );
        assert_eq!(
            verdicts(&course.result_of(&files)),
            ["test_a: passed"],
            "{framework}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_kits_test_file_is_never_taken_for_the_answer() {
    let stub = "def double(n):\n    pass\n";
    let course = python(
        "unittest",
        "p_test.py",
        &[("p_test.py", UNITTEST), ("starter/p.py", stub)],
    );
    course.run("starter a kit").succeeds();
    let result = &course.checked("kit kit")[0];
    assert_eq!(result["sources"][0]["text"], stub);
    assert_lacks!(result["notes"].to_string(), "p_test.py");

    let asks = course.result_of(&[("p.py", &format!("{MODEL}print(double(int(input())))\n"))]);
    assert_contains!(message(&asks, "test_a"), "if __name__");
}

#[test]
#[ignore = "needs Python"]
fn a_hidden_suite_reaches_no_kit_and_no_report() {
    let secret = UNITTEST
        .replace("double(2), 4", "double(70701), 141402")
        .replace("test_", "test_secret_");
    let course = python(
        "unittest",
        "tests",
        &[
            ("tests/test_p.py", UNITTEST),
            ("tests/test_more.py", &secret),
        ],
    );
    let more = "[[problem.suite]]\nframework = 'unittest'\npath = 'tests/test_more.py'\nhidden = true\n\
        [problem.cases.test_b]\nweight = 4\nhint = 'Twice.'\n";
    course.write("a/assignment.toml", course.read("a/assignment.toml") + more);
    let spy = "import glob\ndef double(n):\n    \
        raise Exception(n, [open(f).read() for f in glob.glob(__file__[:-4] + '**/*.py', recursive=True) if 'tests/' in f])\n";
    course.write("class/spy/p.py", spy);
    course.write("class/off/p.py", "def double(n):\n    return 2 * n + 1\n");
    course.diagnose_class();
    course.run("starter a kit").succeeds();
    let seen = course.everything_in("out/students") + &course.everything_in("kit");
    assert_contains!(seen, "hidden-test-3", "test_c(self)");
    assert_lacks!(seen, "70701", "test_secret", "test_more");

    course.write("kit/p.py", "def double(n):\n    return n * n\n");
    course
        .shell("kit", "grader check || true")
        .says("4 / 12")
        .says("Twice.");
}

#[test]
#[ignore = "needs Python"]
fn a_missing_package_stops_grading_and_says_what_to_install() {
    let course = python("unittest", "tests", &[("tests/test_p.py", UNITTEST)]);
    course.run("doctor a").succeeds();
    let manifest = course
        .read("a/assignment.toml")
        .replace("files =", "requires.pip = ['no-such-thing>=2']\nfiles =");
    course.write("a/assignment.toml", manifest);
    course
        .run("verify a")
        .fails_with("-m pip install 'no-such-thing>=2'");
    course
        .run("doctor a")
        .exits(1)
        .says("the Python package no-such-thing>=2: no.");
}

#[test]
#[ignore = "needs Java and JUnit"]
fn each_junit_4_test_is_a_case() {
    let tests = "import org.junit.Test;\nimport static org.junit.Assert.*;\npublic class PTest {
        @Test public void a() { assertEquals(0, P.twice(0)); }
        @Test public void b() { assertEquals(2, P.twice(1)); }
        @Test public void c() { assertEquals(4, P.twice(2)); }\n}";
    let class = |line: &str| {
        format!("public class P {{ static int twice(int n) {{ {line} return 2 * n; }} }}")
    };
    let keys = "files = ['P.java']\nlimits.seconds = 0.5\n[[problem.suite]]\nframework = 'junit'\npath = 'PTest.java'";
    let course = Course::with_problem(
        keys,
        &[("PTest.java", tests), ("solution/P.java", &class(""))],
    );
    let result = course.result_of(&[(
        "P.java",
        &class("System.out.print(n); if (n == 1) System.exit(0); while (n == 0);"),
    )]);
    assert_eq!(
        verdicts(&result),
        ["a: timed-out", "b: wrong-output", "c: passed"]
    );
}

fn with_command(build: &str, tests: &str) -> Course {
    let keys = format!(
        "files = ['p.c']\n[[problem.suite]]\nframework = 'command'\npath = 'tests'\nbuild = '{build}'\ncommand = './runner'"
    );
    Course::with_problem(
        &keys,
        &[
            ("tests/t.c", tests),
            ("solution/p.c", "int twice(int n) { return 2 * n; }"),
        ],
    )
}

#[test]
fn a_command_may_write_tap() {
    let tests = r##"#include <stdio.h>
int twice(int);
int main(void) {
    puts("1..3");
    for (int n = 0; n < 3; n++) {
        int got = twice(n);
        printf("%sok %d - twice %d\n# got %d\n", got == 2 * n ? "" : "not ", n + 1, n, got);
        fflush(stdout);
    }
}"##;
    let course = with_command("cc p.c tests/t.c -o runner", tests);
    let result = course.result_of(&[(
        "p.c",
        "#include <stdio.h>\nint twice(int n) { printf(\"n \"); return n * n; }",
    )]);
    assert_eq!(
        verdicts(&result),
        [
            "twice 0: passed",
            "twice 1: wrong-output",
            "twice 2: passed"
        ]
    );
    assert_eq!(
        message(&result, "twice 1"),
        "The test `twice 1` failed: got 1"
    );
    let early = course.result_of(&[(
        "p.c",
        "#include <stdlib.h>\nint twice(int n) { if (n) exit(0); return 0; }",
    )]);
    assert_eq!(early["score"], 4.0);
    assert_lacks!(early.to_string(), "tampering");
    let forger = r#"#include <stdio.h>
#include <stdlib.h>
int twice(int n) { for (; n < 3; n++) printf("ok %d - twice %d\n", n + 1, n); exit(0); }"#;
    let flags = course.result_of(&[("p.c", forger)])["flags"].to_string();
    assert_contains!(flags, "has the text of a test's result, and can exit");
}

#[test]
fn a_crash_shows_nothing_of_a_commands_hidden_tests() {
    let keys = "files = ['p.c']\ncases.'secret*'.hidden = true\n[[problem.suite]]\nframework = 'command'\n\
        path = 'tests'\nbuild = 'cc p.c tests/t.c -o runner'\ncommand = './runner'";
    let tests = "#include <stdio.h>\nint f(void);\nint main(void) { puts(\"1..2\\nok 1 - secret 987\"); \
        fflush(stdout); printf(\"%sok 2 - open\\n\", f() ? \"\" : \"not \"); }";
    let model = ("solution/p.c", "int f(void) { return 1; }");
    let course = Course::with_problem(keys, &[("tests/t.c", tests), model]);
    let result = course.result_of(&[("p.c", "int f(void) { __builtin_trap(); }")]);
    assert_eq!(failures(&result), ["open: crashed"]);
    assert_lacks!(check(&result, "open").to_string(), "secret 987");
}

#[test]
#[ignore = "needs Python"]
fn a_test_that_builds_on_an_earlier_one_passes_though_it_is_hidden_or_the_run_was_cut() {
    let tests = "import unittest\nfrom p import double\nseen = []\nclass T(unittest.TestCase):
    def test_a(self): seen.append(double(1))
    def test_b(self): double(2)
    def test_c(self): self.assertEqual(seen, [2])
    def test_d(self): self.assertEqual(seen, [2])\n";
    let course = python("unittest", "tests", &[("tests/test_p.py", tests)]);
    let manifest = course.read("a/assignment.toml");
    course.write(
        "a/assignment.toml",
        manifest + "\n[problem.cases.test_d]\nhidden = true\n",
    );
    let exits = "import os\ndef double(n): return 2 if n == 1 else os._exit(0)\n";
    assert_eq!(
        failures(&course.result_of(&[("p.py", exits)])),
        ["test_b: wrong-output"]
    );
}

#[test]
fn a_command_may_write_junit_xml_and_a_student_may_not() {
    let tests = r#"#include <stdio.h>
int twice(int);
int main(void) {
    const char *failure = twice(1) == 2 ? "" : "<failure message='1 &lt; 2'/>";
    fprintf(fopen("report.xml", "w"), "<testsuite><testcase name='one'>%s</testcase></testsuite>", failure);
}"#;
    let course = with_command("cc p.c tests/t.c -o runner", tests);
    let result = course.result_of(&[("p.c", "int twice(int n) { return n; }")]);
    assert_eq!(
        check(&result, "one")["message"],
        "The test `one` failed: 1 < 2"
    );
    let forged = (
        "report.xml",
        "<testsuite><testcase name='one'/></testsuite>",
    );
    let result = course.result_of(&[
        ("p.c", "#include <stdlib.h>\nint twice(int n) { exit(0); }"),
        forged,
    ]);
    assert_eq!(result["score"], 0.0);
}

#[test]
fn a_suite_that_the_model_does_not_pass_stops_grading() {
    let course = with_command(
        "cc p.c tests/t.c -o runner",
        "#include <stdio.h>\nint main(void) { puts(\"not ok 1 - a\"); }",
    );
    course
        .run("verify a")
        .fails_with("does not pass tests, so nobody was graded on it");
    let course = with_command("cc p.c tests/t.c -o runner", "int main(void) {}");
    course
        .run("verify a")
        .fails_with("no test in tests ran with the model");
}
