//! `grader new`: the template, copies, Kattis packages, and folders of inputs and outputs.

use std::os::unix::fs::symlink;

use crate::support::{Course, c, files_below, in_project, program, verdicts};

#[test]
fn the_template_is_sound_and_overwrites_nothing() {
    let course = Course::new();
    course.run("new fresh").succeeds();
    course
        .run("verify fresh")
        .succeeds()
        .says("the model gets 10 of 10")
        .says("keeps-last-number");
    let before = course.files("hw");
    course.run("new hw").fails_with("hw is already there");
    assert_eq!(course.files("hw"), before);
}

#[test]
fn a_copy_has_every_file_of_its_source() {
    let course = Course::new();
    course.run("new built-in --from cs1312-hw9").succeeds();
    assert_eq!(
        course.files("built-in"),
        files_below(&in_project("grader/assignments/cs1312-hw9"))
    );
    course.run("new again --from hw").succeeds();
    assert_eq!(course.files("again"), course.files("hw"));
    course
        .run("new none --from nowhere")
        .fails_with("there is no folder nowhere");
}

#[test]
fn each_submission_of_a_legacy_package_gets_the_verdict_of_its_folder() {
    let course = Course::new();
    symlink(in_project("examples/kattis/midpoint"), course.path("link")).unwrap();
    course
        .run("new a --from link")
        .succeeds()
        .says("is the model solution of midpoint");
    course
        .run("verify a")
        .succeeds()
        .says("accepted/off-to-the-side.c: full marks")
        .says("accepted/two-decimals.c: full marks")
        .says("whole-numbers.c: wrong output on secret/rough/nested/1")
        .says("never-meets.c: timed out on secret/whole/1")
        .says("exits-with-one.c: wrong output on sample/1");
}

#[test]
fn a_2025_package_keeps_its_inherited_flags_arguments_files_and_limits() {
    let course = Course::new();
    let echo = r#"if (argc > 1) freopen(argv[1], "r", stdin); for (int c; (c = getchar()) != EOF;) putchar(c);"#;
    course.write_all(
        "Echo back",
        &[
            (
                "problem.yaml",
                "\u{FEFF}problem_format_version: 2025-09\r\nname: {sv: Eko, en: Echo}\r\n\
                 type: [pass-fail]\r\nlimits: {time_limit: 1.5, memory: 300}\r\n",
            ),
            ("data/sample/1.in", "YES"),
            ("data/sample/1.ans", "yes"),
            ("data/sample/1.png", ""),
            ("data/sample/1.interaction", ""),
            ("data/sample/test_group.yaml", "# nothing\n"),
            (
                "data/secret/test_group.yaml",
                "output_validator_args: [float_tolerance, 1e-1]",
            ),
            ("data/secret/a/test_group.yaml", "max_score: 3"),
            ("data/secret/a/b/near.in", "1.05"),
            ("data/secret/a/b/near.ans", "1"),
            ("data/secret/a/b/near.desc", ""),
            (
                "data/secret/a/b/strict.yaml",
                "output_validator_args: [case_sensitive]\nhint: Mind the digits.",
            ),
            ("data/secret/file.in", ""),
            ("data/secret/file.ans", "x"),
            ("data/secret/file.yaml", "args: [my file.in, 007]"),
            ("data/secret/file.files/my file.in", "x"),
            ("data/invalid_input/1.in", ""),
            ("submissions/submissions.yaml", ""),
            ("submissions/accepted/echo.go", "package main"),
            ("submissions/accepted/old.py", "x = input()\nif x: print x"),
            ("submissions/accepted/folder/echo.c", &c(echo)),
            ("submissions/partially_accepted/p.c", ""),
        ],
    );
    for extension in ["in", "ans"] {
        symlink(
            format!("near.{extension}"),
            course.path(&format!("Echo back/data/secret/a/b/strict.{extension}")),
        )
        .unwrap();
    }
    course
        .shell("", "grader new a --from 'Echo back'")
        .succeeds()
        .says("Echo-back (4 cases)")
        .says("not graded here: accepted/echo.go")
        .says("Python 2: accepted/old.py")
        .says("accepted/folder does not pass every case")
        .says("has no model solution");
    let manifest = course.read("a/assignment.toml");
    assert_contains!(
        manifest,
        "title = \"Echo\"",
        "seconds = 1.5, memory_mb = 300"
    );
    assert_eq!(
        course.read("a/Echo-back/cases/secret/file.args"),
        "'my file.in' 007\n"
    );

    let result = course.answer(echo);
    let wanted = [
        "sample/1: passed",
        "hidden-case-1: passed",
        "hidden-case-2: wrong-output",
        "hidden-case-3: passed",
    ];
    assert_eq!(verdicts(&result), wanted);
    assert_eq!(result["hints"][0]["text"], "Mind the digits.");
    assert_lacks!(result.to_string(), "1.05", "strict");
}

#[test]
fn a_time_limit_that_is_not_stated_comes_from_the_accepted_submissions() {
    let course = Course::new();
    let slow = format!(
        "#include <time.h>\n{}",
        c("while (clock() < 0.3 * CLOCKS_PER_SEC); puts(\"1\");")
    );
    let files = [
        ("problem.yaml", "limits:\n  time_multiplier: 100\n"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", "1"),
    ];
    course.write_all("k", &files);
    course.write_all(
        "k/submissions/accepted",
        &[("a-slow.c", &slow), ("quick.c", &c("puts(\"1\");"))],
    );
    course
        .run("new a --from k")
        .succeeds()
        .says("100 times the slowest");
    let manifest: toml::Table = course.read("a/assignment.toml").parse().unwrap();
    assert!(
        manifest["problem"][0]["limits"]["seconds"].as_integer() >= Some(10),
        "{manifest}"
    );
    course.write("k/.timelimit", "7\n");
    course.run("new b --from k").succeeds();
    assert_contains!(course.read("b/assignment.toml"), "seconds = 7,");
}

#[test]
fn a_packages_constants_and_included_data_reach_its_programs() {
    let course = Course::new();
    let body =
        r#"int z[1][1] = {{0}}; printf("%c {{big}} {{big.words}}", getc(fopen("data.txt", "r")));"#;
    let files = [
        (
            "problem.yaml",
            "problem_format_version: 2025-09\nconstants: {big: {value: 1000, words: thousand}}",
        ),
        ("data/secret/1.in", "{{big}}"),
        ("data/secret/1.ans", "x 1000 thousand"),
        ("include/default/data.txt", "x"),
        ("submissions/accepted/a.c", &c(body)),
    ];
    course.write_all("k", &files);
    course
        .run("new a --from k")
        .succeeds()
        .says("accepted/a.c is the model");
    assert_eq!(course.read("a/k/cases/secret/1.in"), "{{big}}");
}

#[test]
fn a_domjudge_package_needs_no_yaml_and_a_contest_is_not_taken_for_one_problem() {
    let course = Course::new();
    let files = [
        ("domjudge-problem.ini", "timelimit='3'"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", "1"),
    ];
    course.write_all("contest/k", &files);
    course
        .run("new a --from contest")
        .fails_with("Import one at a time, such as contest/k");
    course.run("new a --from contest/k").succeeds();
    assert_contains!(course.read("a/assignment.toml"), "seconds = 3,");
}

#[test]
fn a_package_that_cannot_be_graded_is_refused_by_name_and_nothing_is_written() {
    for (file, text, message) in [
        (
            "problem.yaml",
            "validation: custom interactive",
            "k/problem.yaml: this problem has its own validator, but there is no",
        ),
        (
            "problem.yaml",
            "type: [scoring, multi-pass]",
            "multi-pass problems cannot be imported",
        ),
        (
            "problem.yaml",
            "validation: Custom",
            "`Custom` is not a known `type` or `validation`",
        ),
        (
            "problem.yaml",
            "validation: custom",
            "there is no output_validators/",
        ),
        ("problem.yaml", "name: x\nlimits:\n  memory: lots", "line 3"),
        (
            "problem.yaml",
            "validator_flags: float_tolerance",
            "k/problem.yaml: `float_tolerance` needs a number",
        ),
        (
            "data/testdata.yaml",
            "output_validator_flags: loose",
            "k/data/testdata.yaml: the default validator has no flag `loose`",
        ),
        (
            "data/secret/2.in",
            "",
            "k/data/secret/2.in has no .ans file",
        ),
        (
            "output_validator/v.hs",
            "",
            "holds no validator in C, C++, Rust, Python or Java",
        ),
    ] {
        let course = Course::new();
        course.write_all(
            "k",
            &[
                ("problem.yaml", ""),
                ("data/secret/1.in", ""),
                ("data/secret/1.ans", "1"),
                (file, text),
            ],
        );
        course.run("new a --from k").fails_with(message);
        assert!(!course.path("a").exists());
    }
}

#[test]
#[ignore = "needs g++ and Python"]
fn a_validator_may_be_several_files_of_cpp_or_python() {
    let cpp = [
        (
            "v/check.cc",
            "#include \"v.h\"\nint main() { int n = 0; std::cin >> n; return n % 2 ? 42 : 43; }",
        ),
        ("v/v.h", "#include <iostream>"),
    ];
    let python = [
        (
            "__main__.py",
            "import a\nexit(a.verdict(int(open(0).read() or 0)))",
        ),
        ("a.py", "def verdict(n): return 43 - n % 2"),
    ];
    for validator in [cpp, python] {
        let course = Course::new();
        course.write_all(
            "k",
            &[
                ("problem.yaml", "validation: custom"),
                ("data/sample/1.in", ""),
                ("data/sample/1.ans", "1"),
            ],
        );
        course.write_all("k/output_validators", &validator);
        course.write_all(
            "k/submissions",
            &[
                ("accepted/odd.py3", "print(3)"),
                ("wrong_answer/even.py", "print(2)"),
            ],
        );
        course
            .shell("", "grader new a --from k; grader verify a")
            .succeeds()
            .says("odd.py: full marks")
            .says("even.py: wrong output");
    }
}

#[test]
fn pairs_become_one_problem_that_takes_a_file_of_any_name() {
    let course = Course::new();
    let files = [
        ("ex01_0.in", "1 2"),
        ("ex01_0.out", "3\r\n"),
        ("secret/input1.txt", "5 6"),
        ("secret/output1.txt", "11"),
        ("ex01_9.in", ""),
        ("notes.pdf", ""),
        ("solution.c", &program("a + b")),
        ("student.c", &program("a")),
    ];
    course.write_all("tests", &files);
    course
        .run("new a --from tests")
        .succeeds()
        .says("a (2 cases)")
        .says("no expected output: ex01_9.in")
        .says("what they are: notes.pdf")
        .says("solution.c is the model");
    course.write("ex01-stu_002-sub_001.c", program("a + 2"));
    let result = course.checked("a ex01-stu_002-sub_001.c").remove(0);
    assert_eq!(
        verdicts(&result),
        ["ex01_0: passed", "hidden-case-1: wrong-output"]
    );
    assert_contains!(result.to_string(), "This case is hidden");

    course.write("tests/ex01_0.ans", "4");
    course
        .run("new b --from tests")
        .fails_with("tests/ex01_0.ans and tests/ex01_0.out differ");
    course
        .run("new b --from tmp")
        .fails_with("no pairs such as 1.in and 1.out");
}

#[test]
fn the_tests_of_several_exercises_become_several_problems() {
    let course = Course::new();
    for (case, output) in [
        ("ex01/ex01_0", "5"),
        ("ex01/ex01_1", "5"),
        ("ex02/ex02_0", "6"),
    ] {
        course.write(&format!("tests/lab02/{case}.in"), "2 3");
        course.write(&format!("tests/lab02/{case}.out"), output);
    }
    course
        .run("new a --from tests")
        .succeeds()
        .says("ex01 (2 cases) and ex02 (1 case)");
    course.write_all(
        "work",
        &[("ex01.c", &program("a + b")), ("ex02.c", &program("a * b"))],
    );
    course
        .run("check a work --no-sanitize")
        .succeeds()
        .says("200 / 200");

    // With one case each, these are only the names of cases.
    course.write_all(
        "few",
        &[
            ("p1_small.in", ""),
            ("p1_small.out", ""),
            ("p2_big.in", ""),
            ("p2_big.out", ""),
        ],
    );
    course
        .run("new b --from few")
        .succeeds()
        .says("b (2 cases)");
}

#[test]
fn a_languages_include_folder_is_for_that_language_alone() {
    let course = Course::new();
    let files = [
        ("problem.yaml", "limits:\n  time_limit: 5\n"),
        ("data/sample/1.in", "\n"),
        ("data/sample/1.ans", "ab\n"),
        ("include/default/one", "a"),
        ("include/default/two", "x"),
        ("include/c/two", "b"),
        ("include/cpp/one", "y"),
        ("include/cpp/two", "z"),
    ];
    course.write_all("k", &files);
    course.run("new a --from k").succeeds();
    let body = "putchar(getc(fopen(\"one\", \"r\"))); putchar(getc(fopen(\"two\", \"r\")));";
    assert_eq!(course.answer(body)["score"], 100.0);
    course.run("starter a kit").succeeds();
    assert_eq!(course.read("kit/two"), "b");
}
