//! `grader new --from`, on a solution with its test files.

use crate::support::Course;

const TESTS: &str = "import unittest\nfrom leap import is_leap\nclass T(unittest.TestCase):
    def test_years(self):
        for line in open('years.txt'): self.assertTrue(is_leap(int(line)))\n";
const SOLUTION: &str = "def is_leap(year):\n    return year % 4 == 0\n";

#[test]
#[ignore = "needs Python"]
fn an_autograder_is_imported_without_the_tests_that_need_its_site() {
    let course = Course::new();
    let needs_site = "import os, unittest\nclass T(unittest.TestCase):\n    def test_files(self): os.listdir('/autograder')\n";
    course.write_all(
        "grader",
        &[
            ("run_autograder", "python3 run_tests.py"),
            ("run_tests.py", "import unittest"),
            ("years.txt", "4\n8\n"),
            ("solution/leap.py", SOLUTION),
            ("incorrect/leap.py", "def is_leap(year): pass"),
            ("tests/__init__.py", ""),
            ("tests/test_leap.py", TESTS),
            ("tests/test_site.py", needs_site),
        ],
    );
    let run = course.run("new leap --from grader").succeeds();
    run.says("tests/test_site.py is left out")
        .says("The solution passes 1 test.");
    assert_eq!(course.read("leap/leap/tests/test_leap.py"), TESTS);
    course.run("verify leap").succeeds();
    assert_eq!(course.checked("leap grader/incorrect")[0]["score"], 0.0);
}

#[test]
#[ignore = "needs Python and pytest"]
fn a_solution_beside_its_tests_is_imported() {
    let course = Course::new();
    course.write_all(
        "old",
        &[
            ("leap.py", SOLUTION),
            (
                "test_leap.py",
                "import leap\ndef test_4(): assert leap.is_leap(4)\n",
            ),
        ],
    );
    course
        .run("new a --from old")
        .succeeds()
        .says("The solution passes 1 test.");
    assert_contains!(course.read("a/assignment.toml"), "framework = \"pytest\"");
}

#[test]
#[ignore = "needs Node.js"]
fn a_file_of_data_stays_beside_its_test() {
    let course = Course::new();
    let test = "const { sum } = require('../sum.js');\nrequire('node:test')('a', () => sum(require('./pair.json')));";
    let files = [
        ("sum.js", "exports.sum = ([a, b]) => a + b;"),
        ("test/sum.test.js", test),
        ("test/pair.json", "[1, 2]"),
    ];
    course.write_all("old", &files);
    course
        .run("new a --from old")
        .succeeds()
        .says("The solution passes 1 test.");
}

#[test]
#[ignore = "needs Java and JUnit"]
fn an_exercise_is_imported_with_what_it_gives_and_every_test() {
    let course = Course::new();
    course.copy_in("grader/tests/junit/exercise", "exercise");
    let run = course.run("new a --from exercise").succeeds();
    run.says("The solution passes 4 tests.")
        .says("Skipped with the solution, and so not graded: onMars.")
        .says("The tests in src/test/java/YearTest.java are left out.");
    assert_contains!(course.read("a/a/starter/Leap.java"), "throw");
    assert_contains!(course.read("a/a/solution/Rule.java"), "% 4");
    assert_contains!(course.read("a/a/support/Year.java"), "class Year");
    assert_contains!(course.read("a/a/tests/proxy/Leap.java"), "package proxy");
}

#[test]
#[ignore = "needs C++ and GoogleTest"]
fn an_exercise_in_cpp_is_imported_with_all_its_tests() {
    let course = Course::new();
    let config = r#"{"files": {"solution": ["two.cpp"], "example": [".meta/example.cpp"]}}"#;
    let tests = "#include <gtest/gtest.h>\nint two();\nTEST(Two, A) { EXPECT_GT(two(), 0); }\n\
        #if defined(EXERCISM_RUN_ALL_TESTS)\nTEST(Two, B) { EXPECT_EQ(two(), 2); }\n#endif\n\
        #ifdef SLOW\nTEST(Two, C) {}\n#endif\n";
    course.write_all(
        "old",
        &[
            (".meta/config.json", config),
            (".meta/example.cpp", "int two() { return 2; }"),
            ("two.cpp", ""),
            ("two_test.cpp", tests),
        ],
    );
    let run = course.run("new two --from old").succeeds();
    run.says("The solution passes 2 tests.")
        .says("two_test.cpp are disabled, hidden or under an #if");
}

#[test]
#[ignore = "needs Node.js"]
fn a_module_beside_its_node_tests_is_imported() {
    let course = Course::new();
    let tests = "const square = require('./math');\n\
        require('node:test')('nine', () => require('node:assert').equal(square(3), 9));";
    let module = ("math.js", "module.exports = (x) => x * x;");
    course.write_all("old", &[module, ("math.test.js", tests)]);
    let run = course.run("new math --from old").succeeds();
    run.says("The solution passes 1 test.");
}
