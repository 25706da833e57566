//! Changes are tried many to a process, whatever builds and runs the program.

use crate::support::{Course, Runnable};

/// `files` are the model's and the problem's. The student's are the model's, with `<` for `<=`.
#[track_caller]
fn assert_fixed_by_trials(keys: &str, files: &[(&str, &str)]) {
    assert_fixed_with(&[], keys, files);
}

#[track_caller]
fn assert_fixed_with(environment: &[(&str, &str)], keys: &str, files: &[(&str, &str)]) {
    let course = Course::with_problem(keys, files);
    let own = files
        .iter()
        .filter_map(|(name, text)| Some((name.strip_prefix("solution/")?, text)));
    for (name, text) in own.clone() {
        course.write(&format!("class/s/{name}"), text.replace("<=", "<"));
    }
    let mut grade = course.as_typed("grade a class --out out");
    grade.envs(environment.iter().copied());
    let log = course.path("trials.log");
    grade.env("GRADER_TRIAL_LOG", log).run().succeeds();
    for (name, text) in own.filter(|(_, text)| text.contains("<=")) {
        assert_eq!(course.read(&format!("out/suggested-fixes/s/{name}")), *text);
    }
    let log = course.read("trials.log");
    let mut counts = log
        .lines()
        .filter_map(|it| it.split(' ').nth(1)?.parse::<u32>().ok());
    assert!(counts.any(|it| it > 10), "{log}");
}

const SUM_C: &str = "/* The longest of a program's files is searched first. */
int sum(int n) {
    int total = 0;
    for (int i = 1; i <= n; i++) total += i;
    return total;
}
";

#[test]
fn a_makefile_builds_the_trials_with_its_own_flags() {
    let main = "#include <stdio.h>\nint sum(int);\n\
        int main(void) { int n; return scanf(FORMAT, &n) != 1 || printf(FORMAT, sum(n)) < 0; }\n";
    let makefile = "CFLAGS = -Wall -Werror '-DFORMAT=\"%d\"'\np: main.o sum.o\n\t$(CC) *.o -o p\n";
    assert_fixed_by_trials(
        "files = ['sum.c', 'main.c', 'Makefile']\nbuild = 'make'\nrun = './p'",
        &[
            ("solution/sum.c", SUM_C),
            ("solution/main.c", main),
            ("solution/Makefile", makefile),
            ("cases/a.in", "4\n"),
            ("cases/a.out", "10"),
            ("cases/b.in", "9\n"),
            ("cases/b.out", "45"),
        ],
    );
}

#[test]
#[ignore = "needs GoogleTest and Catch2"]
fn the_tests_of_googletest_and_catch2_are_tried_in_one_process() {
    let googletest = "#include <gtest/gtest.h>\nint sum(int);\n\
        TEST(Sum, Four) { EXPECT_EQ(sum(4), 10); }\nTEST(Sum, Nine) { EXPECT_EQ(sum(9), 45); }\n";
    let catch2 = "#include <catch2/catch.hpp>\nint sum(int);\n\
        TEST_CASE(\"4\") { REQUIRE(sum(4) == 10); }\nTEST_CASE(\"9\") { REQUIRE(sum(9) == 45); }\n";
    for (framework, tests) in [("googletest", googletest), ("catch2", catch2)] {
        assert_fixed_by_trials(
            &format!(
                "files = ['sum.cpp']\nsuite = [{{ framework = '{framework}', path = 'tests' }}]"
            ),
            &[("solution/sum.cpp", SUM_C), ("tests/sum_test.cpp", tests)],
        );
    }
}

#[test]
#[ignore = "needs pytest"]
fn pytests_tests_are_collected_once_and_see_each_version() {
    let sum = "def up_to(n):\n    total, i = 0, 1\n    while i <= n:\n        total += i\n        i += 1\n    return total\n";
    let fixtures =
        "import pytest\nfrom sums import up_to\n@pytest.fixture\ndef ten(): return up_to(4)\n";
    let tests = "import pytest\nfrom sums import up_to\ndef test_small(ten): assert ten == 10
@pytest.mark.parametrize('n, sum', [(1, 1), (9, 45)])\ndef test_more(n, sum): assert up_to(n) == sum\n";
    assert_fixed_by_trials(
        "files = ['sums.py']\nsuite = [{ framework = 'pytest', path = 'tests' }]",
        &[
            ("solution/sums.py", sum),
            ("tests/conftest.py", fixtures),
            ("tests/test_sums.py", tests),
        ],
    );
}

#[test]
#[ignore = "needs Java and JUnit"]
fn junits_tests_are_tried_in_one_process_with_or_without_its_runner() {
    let sum = "package shop;
public class Sum {
    static int total;
    static int upTo(int n) {
        for (int i = Start.AT; i <= n; i++) {
            total += i;
        }
        return total;
    }
}
";
    let four = "import org.junit.*; import static org.junit.Assert.*;";
    let five = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;";
    let rule = "@Rule public org.junit.rules.TestName name = new org.junit.rules.TestName();";
    for (imports, before, test, more) in [
        (four, "@Before", "@Test(timeout = 2000)", ""),
        (four, "@Before", "@Test(timeout = 2000)", rule),
        (five, "@BeforeEach", "@Test @Timeout(2)", ""),
        (five, "@BeforeEach", "@RepeatedTest(1)", ""),
    ] {
        let tests = format!(
            "package shop; {imports} public class SumTest {{ {more} int four;
            {before} public void start() {{ four = 4; }}
            @After public void end() {{ Sum.total = Sum.total > 0 ? 0 : 1; }}
            {test} public void small() {{ assertEquals(10, Sum.upTo(four)); }}
            {test} public void large() {{ assertEquals(45, Sum.upTo(9)); }} }}"
        );
        assert_fixed_by_trials(
            "files = ['Sum.java', 'Start.java']\nsuite = [{ framework = 'junit', path = 'tests' }]",
            &[
                ("solution/Sum.java", sum),
                (
                    "solution/Start.java",
                    "package shop; class Start { static final int AT = 1; }",
                ),
                (
                    "tests/SumTest.java",
                    &tests.replace("@After", &before.replace("Before", "After")),
                ),
            ],
        );
    }
}

#[test]
#[ignore = "needs JDK 25 in NEWEST_TOOLS"]
fn an_instance_main_that_reads_with_io_is_tried_in_one_process() {
    let sum = "void main() {
    int n = Integer.parseInt(IO.readln());
    int total = 0;
    for (int i = 1; i <= n; i++) {
        total += i;
    }
    IO.println(total);
}
";
    let tools = std::env::var("NEWEST_TOOLS").expect("NEWEST_TOOLS is set, as in .ci/run");
    assert_fixed_with(
        &[("JAVAC", &format!("{tools}/bin/javac"))],
        "files = ['Sum.java']",
        &[
            ("solution/Sum.java", sum),
            ("cases/a.in", "4\nnever read\n"),
            ("cases/a.out", "10\n"),
            ("cases/b.in", "9\n"),
            ("cases/b.out", "45\n"),
        ],
    );
}
